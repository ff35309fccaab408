"""What the ranker knows of a candidate. A model folder names the features that its ranker was fitted on."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice

from cgec_desk.checker.default.bounds import are_rivals
from cgec_desk.checker.default.candidates import Candidate
from cgec_desk.checker.default.places import Opinion
from cgec_desk.language.names import COMMON_SURNAMES
from cgec_desk.language.sounds import blur
from cgec_desk.language.words import cut, word_frequency
from cgec_desk.models.tables import LONGEST_NGRAM, Tables, padded
from cgec_desk.models.vocabulary import PUNCTUATION
from cgec_desk.models.windows import Tag
from cgec_desk.text.findings import Edit, ErrorType
from cgec_desk.text.sentences import count_chinese

Features = dict[str, float]

_CONTEXTS = ("alone", "left", "right", "both")
_WORD_REACH = 5
_LOG_DICTIONARY_SIZE = 18
# Changes that are often a matter of taste, or depend on other sentences.
_WORD_CLASSES = {"pronoun": "我你他她它您们", "de": "的", "le": "了", "adverb": "就也都还才又再", "modal": "会能要可以"}
_LIKENESSES: dict[str, Callable[[str], str]] = {
    "sound": str,
    "near_sound": blur,
    "initial": lambda syllable: syllable[0],
    "final": lambda syllable: syllable[-2:],
}


class Describer:
    """Describes the candidates of one sentence."""

    def __init__(self, text: str, opinion: Opinion, tables: Tables) -> None:
        self._text, self._opinion, self._tables = text, opinion, tables
        self._wrong, self._missing = opinion.wrong[:-1].tolist(), opinion.missing.tolist()

    def describe(self, candidates: Sequence[Candidate]) -> list[Features]:
        text, tables = self._text, self._tables
        return [
            _shape(text, candidate.edit)
            | _detector(candidate, self._opinion, self._wrong, self._missing)
            | _network(candidate, candidates)
            | _memory(text, candidate.edit, tables)
            | _fluency(text, candidate.edit, tables)
            | _words(text, candidate.edit, self._word_ends)
            | _sounds(text, candidate.edit, tables)
            for candidate in candidates
        ]

    @cached_property
    def _word_ends(self) -> set[int]:
        return {0, *accumulate(map(len, cut(self._text)))}


def _log(chance: float) -> float:
    return math.log(max(chance, 0) + 1e-4)


def _shape(text: str, edit: Edit) -> Features:
    before, old, after, new = text[: edit.start], text[edit.start : edit.end], text[edit.end :], edit.replacement
    near = text[max(edit.start - 2, 0) : edit.end + 2]
    features: Features = {f"type_{kind}": edit.type is kind for kind in ErrorType}
    for name, chars in _WORD_CLASSES.items():
        features[f"old_{name}"] = bool(old) and set(old) <= set(chars)
        features[f"new_{name}"] = bool(new) and set(new) <= set(chars)
    return features | {
        "old_length": math.log1p(len(old)),
        "new_length": math.log1p(len(new)),
        "same_length": len(old) == len(new),
        "sentence_length": math.log(len(text)),
        "at_start": not before,
        "at_end": not after,
        "unfinished": text[-1] not in "。！？”",
        "old_punctuation": any(char in PUNCTUATION for char in old),
        "new_punctuation": any(char in PUNCTUATION for char in new),
        "old_doubled": bool(old) and (before.endswith(old) or after.startswith(old)),
        "new_doubled": bool(new) and (before.endswith(new) or after.startswith(new)),
        "old_elsewhere": bool(old) and (old in before or old in after),
        "new_elsewhere": bool(new) and (new in before or new in after),
        "in_title": before.rfind("《") > before.rfind("》"),
        "in_quotes": before.rfind("“") > before.rfind("”"),
        "after_surname": not COMMON_SURNAMES.isdisjoint(text[max(edit.start - 2, 0) : edit.start + 1]),
        "near_foreign": sum(map(str.isalnum, near)) > count_chinese(near),
    }


def _detector(candidate: Candidate, opinion: Opinion, wrong: list[float], missing: list[float]) -> Features:
    start, end = candidate.edit.start, candidate.edit.end
    inside = wrong[start:end] or [missing[start]]
    tags = opinion.tags[start:end].mean(axis=0).tolist() if end > start else [0.0] * len(Tag)
    elsewhere = wrong[: max(start - 1, 0)] + wrong[end + 1 :] + missing[:start] + missing[end + 1 :]
    before = sum(wrong[max(start - 1, 0) : end + 1]) + sum(missing[start : end + 1])
    after = sum(candidate.wrong_after) + sum(candidate.missing_after)
    return {
        "place_score": _log(candidate.place_score),
        "place_chance": candidate.place_score,
        "trimmed": (start, end) != (candidate.place.start, candidate.place.end),
        "wrong_least": _log(min(inside)),
        "wrong_most": _log(max(inside)),
        "sure_wrong": _log(1 - max(inside)),
        "wrong_left": _log(wrong[start - 1] if start else 0),
        "wrong_right": _log(wrong[end] if end < len(wrong) else 0),
        "missing_left": _log(missing[start]),
        "missing_right": _log(missing[end]),
        "delete": _log(tags[Tag.DELETE]),
        "replace": _log(tags[Tag.REPLACE]),
        "swap": _log(tags[Tag.SWAP_FIRST] + tags[Tag.SWAP_SECOND]),
        "elsewhere_most": _log(max(elsewhere, default=0)),
        "elsewhere_mean": _log(sum(elsewhere) / (len(elsewhere) + 1)),
        "suspicion_before": _log(before),
        "suspicion_after": _log(after if candidate.vote is not None else before),
        "wrong_after": _log(max(candidate.wrong_after, default=0.1)),
        "missing_after": _log(max(candidate.missing_after, default=0.1)),
    }


def _network(candidate: Candidate, candidates: Sequence[Candidate]) -> Features:
    rivals = [other for other in candidates if other is not candidate and are_rivals(other.edit, candidate.edit)]
    votes = [rival.vote for rival in rivals if rival.vote is not None]
    own, unhinted = candidate.own_unhinted or 0, candidate.written_unhinted or 0
    return {
        "promise": _log(candidate.promise),
        "rival_promise": _log(max((rival.promise for rival in rivals), default=0)),
        "promise_share": candidate.promise / (candidate.promise + sum(rival.promise for rival in rivals)),
        "written": max(candidate.written, -15),
        "written_chance": math.exp(candidate.written),
        "best_written": candidate.best_written,
        "compared": candidate.own_unhinted is not None,
        "own_unhinted": max(own, -20),
        "written_unhinted": max(unhinted, -20),
        "unhinted_gain": math.tanh((unhinted - own) / 8),
        "judged": candidate.vote is not None,
        "vote": candidate.vote or 0,
        "vote_lead": candidate.vote - max(votes) if votes and candidate.vote is not None else 0,
    }


def _memory(text: str, edit: Edit, tables: Tables) -> Features:
    features = {}
    for name, (seen, made) in zip(_CONTEXTS, tables.corrections.around(text, edit.start, edit.end), strict=True):
        count, total = made.get(edit.replacement, 0), sum(made.values())
        features[f"{name}_count"] = math.log1p(count)
        features[f"{name}_rate"] = _log(count / (seen + 2))
        features[f"{name}_any_rate"] = _log(total / (seen + 2))
        features[f"{name}_share"] = count / (total + 1)
        features[f"{name}_seen"] = math.log1p(seen)
    return features


def _fluency(text: str, edit: Edit, tables: Tables) -> Features:
    """How common the n-grams are that the edit breaks, and those that it makes."""
    sides = {"old": (text, edit.end), "new": (edit.apply(text), edit.start + len(edit.replacement))}
    whole = {f"{side}_1": sentence[edit.start : end][:LONGEST_NGRAM] for side, (sentence, end) in sides.items()}
    crossing = {}
    for side, (sentence, end) in sides.items():
        chars = padded(sentence)
        for size in range(2, LONGEST_NGRAM + 1):
            starts = range(max(edit.start + 2 - size, 0), min(end, len(chars) - size) + 1)
            crossing[f"{side}_{size}"] = [chars[at : at + size] for at in starts]
    # One look-up for all of them takes little longer than one for each kind.
    found = iter(tables.ngrams.log_counts(chain(whole.values(), *crossing.values())).tolist())
    features = {name: next(found) for name in whole}
    for name, ngrams in crossing.items():
        counts = list(islice(found, len(ngrams))) or [0.0]
        features[f"{name}_mean"] = sum(counts) / len(counts)
        features[f"{name}_least"], features[f"{name}_most"] = min(counts), max(counts)
    return features


def _words(text: str, edit: Edit, word_ends: set[int]) -> Features:
    left = min(end for end in word_ends if end >= edit.start - _WORD_REACH)
    right = max(end for end in word_ends if end <= edit.end + _WORD_REACH)
    left, right = min(left, edit.start), max(right, edit.end)
    old_words, new_words = cut(text[left:right]), cut(edit.shifted(-left).apply(text[left:right]))
    new_ends = set(accumulate(map(len, new_words), initial=left))

    def log_chance(words: list[str]) -> float:
        return sum(math.log1p(word_frequency(word)) - _LOG_DICTIONARY_SIZE for word in words)

    return {
        "starts_word": edit.start in word_ends,
        "ends_word": edit.end in word_ends,
        "new_starts_word": edit.start in new_ends,
        "new_ends_word": edit.start + len(edit.replacement) in new_ends,
        "more_words": len(new_words) - len(old_words),
        "word_gain": math.tanh((log_chance(new_words) - log_chance(old_words)) / 20),
        "old_word": math.log1p(word_frequency(text[edit.start : edit.end])),
        "new_word": math.log1p(word_frequency(edit.replacement)),
    }


def _sounds(text: str, edit: Edit, tables: Tables) -> Features:
    old, new = text[edit.start : edit.end], edit.replacement
    comparable = edit.type is ErrorType.SELECTION and len(old) == len(new)
    pairs = [(tables.sounds.get(a, ()), tables.sounds.get(b, ())) for a, b in zip(old, new, strict=False)]
    features: Features = {
        f"same_{name}": comparable and all(set(map(part, ours)) & set(map(part, theirs)) for ours, theirs in pairs)
        for name, part in _LIKENESSES.items()
    }
    # Two syllables seldom match by chance.
    is_word = len(new) > 1 and word_frequency(new) > 0
    return features | {f"{name}_word": features[name] and is_word for name in ("same_sound", "same_near_sound")}
