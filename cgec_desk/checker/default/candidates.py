"""Candidate fixes for one sentence, with the network's evidence on each. Three passes: detect, write, judge."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import ne

import numpy as np

from cgec_desk.checker.default.beam import Blank, Guide, fill
from cgec_desk.checker.default.bounds import are_rivals
from cgec_desk.checker.default.places import Opinion, Place, propose
from cgec_desk.language.names import swaps_surnames
from cgec_desk.language.sounds import blur
from cgec_desk.models.backend import Backend, Encoded
from cgec_desk.models.tables import Tables
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.windows import JUDGE_COLUMN, Layout, Window, lay_out
from cgec_desk.text.align import PREPOSITIONS, trim
from cgec_desk.text.findings import Edit, ErrorType

# The least promise for a fix to be judged; for its span to be ranked at all; and for it to be a further suggestion.
_WORTH_JUDGING, _WORTH_RANKING, _WORTH_OFFERING = 0.035, 0.02, 0.003
# A fix is judged only while it has this share of its best rival's promise, and no more rivals than this ahead of it.
_SHARE_WORTH_JUDGING, _MOST_RIVALS_AHEAD = 0.25, 2
_REMEMBERED_FIXES = 3
# How much likelier a fix is for each character that it changes to one of the same sound.
_LIKENESS = 5
# A move needs a preposition if the detector sees a gap before it, and the decoder fills that gap with one.
_LEAST_CHANCE_OF_GAP, _LEAST_CHANCE_OF_PREPOSITION = 0.25, 0.4
_LEAST_SHARE_OF_FURTHER_PREPOSITION = 0.1


@dataclass(slots=True)
class Candidate:
    """One way to change the sentence. Log-probabilities and the judge's fields are None where not measured."""

    edit: Edit
    place: Place
    place_score: float
    # A first estimate of its chance, which decides whether judging it is worth the time.
    promise: float
    written: float = 0.0
    best_written: float = 0.0
    written_unhinted: float | None = None
    own_unhinted: float | None = None
    vote: float | None = None
    # The detector's chance of an error at each token, and each gap, of the window once the fix is made.
    wrong_after: Sequence[float] = ()
    missing_after: Sequence[float] = ()
    # For a move, what must then go before it, best first.
    prepositions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    """The candidates for places that touch, and the most confidence that any of them may have."""

    candidates: list[Candidate]
    ceiling: float


class CandidateFinder:
    def __init__(self, backend: Backend, vocabulary: Vocabulary, tables: Tables) -> None:
        self._backend, self._vocabulary, self._tables = backend, vocabulary, tables
        self._sounds = {char: set(map(blur, sounds)) for char, sounds in tables.sounds.items()}
        self._by_sound: defaultdict[str, list[int]] = defaultdict(list)
        for index, char in enumerate(vocabulary.writable):
            for sound in self._sounds.get(char, ()):
                self._by_sound[sound].append(index)
        self._preposition_guides = [self._exactly(word) for word in sorted(PREPOSITIONS) if vocabulary.can_write(word)]

    def find(self, text: str, least: float) -> tuple[Opinion, list[Group]]:
        """The groups whose ceiling is at least `least`."""
        ids = self._vocabulary.sentence_ids(text)
        size = len(ids)
        sentence = self._backend.encode(np.array(ids), np.arange(size), np.ones((size, size), dtype=bool), None)
        opinion = Opinion.of(sentence.scores[1:])
        proposed = [places for places in propose(opinion) if _ceiling(max(places.values())) >= least]
        fixes = self._write(text, ids, sentence, [place for places in proposed for place in places])
        groups = []
        for places in proposed:
            written = (c for place, score in places.items() for c in self._candidates(text, place, score, fixes[place]))
            if candidates := _worth_ranking(self._attested(text, _leaving_names(text, _merge(text, written)))):
                ceiling = _ceiling(min(max(places.values()), candidates[0].promise))
                groups += [Group(candidates, ceiling)] if ceiling >= least else []
        if judged := [candidate for group in groups for candidate in _worth_judging(group.candidates)]:
            self._judge(text, ids, sentence, judged)
        for move in (candidate for candidate in judged if candidate.edit.type is ErrorType.WORD_ORDER):
            if opinion.missing[move.edit.start] >= _LEAST_CHANCE_OF_GAP:
                move.prepositions = self._prepositions(ids, sentence, move.edit)
        return opinion, groups

    def _encode(self, ids: list[int], sentence: Encoded, windows: list[Window]) -> tuple[Layout, Encoded]:
        layout = lay_out(ids, windows)
        return layout, self._backend.encode(layout.ids, layout.positions, layout.visible, sentence)

    def _masked(self, place: Place, hinted: bool) -> Window:
        return Window(place.start, place.end, (self._vocabulary.mask,) * place.length, hinted)

    def _write(
        self, text: str, ids: list[int], sentence: Encoded, places: list[Place]
    ) -> dict[Place, dict[str, float]]:
        """Each place's fixes, with their log-probabilities."""
        fixes = {place: {fix: 0.0} for place in places if (fix := place.own_fix(text)) is not None}
        if to_fill := [place for place in places if place not in fixes]:
            layout, encoded = self._encode(ids, sentence, [self._masked(place, hinted=True) for place in to_fill])
            blanks = [
                Blank(encoded.states[masks], self._guides(text, place))
                for place, masks in zip(to_fill, layout.changed, strict=True)
            ]
            fixes |= zip(to_fill, self._fill(blanks), strict=True)
        return fixes

    def _candidates(self, text: str, place: Place, score: float, fixes: dict[str, float]) -> Iterator[Candidate]:
        old, best = text[place.start : place.end], max(fixes.values())
        remembered = self._tables.corrections.around(text, place.start, place.end)
        for fix, written in fixes.items():
            rate = max(made.get(fix, 0) / (seen + 8) for seen, made in remembered)
            # The decoder learns slowly that a fix tends to sound like the error.
            likeness = _LIKENESS ** sum(map(ne, old, fix)) if self._sound_alike(old, fix) else 1
            promise = score * min(likeness * math.exp(written), 1) + rate * (0.05 + score)
            if fix != old:
                edit = Edit(place.start, place.end, fix, place.type)
                yield Candidate(edit if place.cut else trim(text, edit), place, score, promise, written, best)

    def _attested(self, text: str, candidates: list[Candidate]) -> list[Candidate]:
        """Made to fill a blank that is too long, the decoder writes junk (问题题) that no text has."""
        counts = self._tables.ngrams.log_counts(candidate.edit.replacement for candidate in candidates)
        return [
            c
            for c, count in zip(candidates, counts, strict=True)
            if count
            or c.place.cut
            or len(c.edit.replacement) < 2
            or c.edit.replacement in self._tables.corrections.around(text, c.edit.start, c.edit.end)[0][1]
        ]

    def _guides(self, text: str, place: Place) -> list[Guide]:
        """Anything; what sounds like the learner's text; and what teachers wrote in its place before."""
        old = text[place.start : place.end]
        guides: list[Guide] = [None]
        if len(old) == place.length and all(alike := [self._sounding_like(char) for char in old]):
            guides.append(alike)
        remembered = []
        for _, made in reversed(self._tables.corrections.around(text, place.start, place.end)[not old :]):
            fitting = (fix for fix in made if len(fix) == place.length and self._vocabulary.can_write(fix))
            remembered += [fix for fix, _ in zip(fitting, range(_REMEMBERED_FIXES), strict=False)]
        return guides + [self._exactly(fix) for fix in list(dict.fromkeys(remembered))[: 2 * _REMEMBERED_FIXES]]

    def _sounding_like(self, char: str) -> list[int]:
        return sorted({index for sound in self._sounds.get(char, ()) for index in self._by_sound[sound]})

    def _sound_alike(self, old: str, new: str) -> bool:
        return len(old) == len(new) and all(
            a in self._sounds and not self._sounds[a].isdisjoint(self._sounds.get(b, ()))
            for a, b in zip(old, new, strict=True)
        )

    def _exactly(self, fix: str) -> Guide:
        return [[self._vocabulary.writable_index[char]] for char in fix]

    def _fill(self, blanks: list[Blank]) -> list[dict[str, float]]:
        writable = self._vocabulary.writable
        return [
            {"".join(writable[index] for index in fix): score for fix, score in found.items()}
            for found in fill(self._backend, blanks)
        ]

    def _prepositions(self, ids: list[int], sentence: Encoded, move: Edit) -> tuple[str, ...]:
        """Written with the move made: before 见面他 the decoder cannot tell that 跟 is wanted."""
        if not self._preposition_guides:
            return ()
        layout, encoded = self._encode(ids, sentence, [Window.before_move(move, self._vocabulary)])
        (scores,) = self._fill([Blank(encoded.states[layout.changed[0]][:1], self._preposition_guides)])
        chances = Counter({word: math.exp(score) for word, score in scores.items()})
        if chances.total() < _LEAST_CHANCE_OF_PREPOSITION:
            return ()
        least = _LEAST_SHARE_OF_FURTHER_PREPOSITION * max(chances.values())
        return tuple(word for word, chance in chances.most_common() if chance >= least)

    def _judge(self, text: str, ids: list[int], sentence: Encoded, candidates: list[Candidate]) -> None:
        """Read each fix in place; and where it sounds like the learner's text, compare the two without a hint."""
        compared: defaultdict[Place, list[Candidate]] = defaultdict(list)
        for candidate in candidates:
            edit = candidate.edit
            old = text[edit.start : edit.end]
            if edit.type is ErrorType.SELECTION and self._sound_alike(old, edit.replacement):
                compared[Place(edit.type, edit.start, edit.end, len(old))].append(candidate)
        windows = [
            Window(c.edit.start, c.edit.end, tuple(self._vocabulary.ids(c.edit.replacement))) for c in candidates
        ]
        layout, encoded = self._encode(ids, sentence, windows + [self._masked(p, hinted=False) for p in compared])

        after = Opinion.of(encoded.scores)
        wrong, missing = after.wrong, after.missing
        for candidate, rows, changed in zip(candidates, layout.voting, layout.changed, strict=False):
            candidate.vote = float(encoded.scores[rows, JUDGE_COLUMN].mean())
            # The start and end tokens have no tag.
            left, right = int(candidate.edit.start > 0), int(candidate.edit.end < len(text))
            candidate.wrong_after = wrong[changed.start - left : changed.stop + right].tolist()
            candidate.missing_after = missing[changed.start : changed.stop + 1].tolist()

        blanks = []
        for (place, group), masks in zip(compared.items(), layout.changed[len(candidates) :], strict=True):
            fixes = [text[place.start : place.end], *(candidate.edit.replacement for candidate in group)]
            blanks.append(Blank(encoded.states[masks], list(map(self._exactly, fixes))))
        for (place, group), scores in zip(compared.items(), self._fill(blanks), strict=True):
            for candidate in group:
                candidate.own_unhinted = scores[text[place.start : place.end]]
                candidate.written_unhinted = scores[candidate.edit.replacement]


def _ceiling(estimate: float) -> float:
    """The most confidence allowed to a group with this best score or promise.

    The ranker seldom says more. With a limit, a group that cannot be shown is known early and costs no more time.
    """
    return 0.08 + estimate + estimate**2


def _merge(text: str, candidates: Iterable[Candidate]) -> list[Candidate]:
    """One candidate for each resulting sentence, the most promising first."""
    merged: dict[str, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.promise):
        first = merged.setdefault(candidate.edit.apply(text), candidate)
        if first is not candidate:
            first.promise += candidate.promise
    return sorted(merged.values(), key=lambda candidate: -candidate.promise)


def _leaving_names(text: str, candidates: list[Candidate]) -> list[Candidate]:
    """BERT prefers common surnames, but only the writer knows who is meant."""
    return [c for c in candidates if not swaps_surnames(text, c.edit)]


def _worth_ranking(candidates: list[Candidate]) -> list[Candidate]:
    spans = {(c.place.start, c.place.end) for c in candidates if c.promise >= _WORTH_RANKING}
    return [c for c in candidates if (c.place.start, c.place.end) in spans and c.promise >= _WORTH_OFFERING]


def _worth_judging(candidates: list[Candidate]) -> Iterator[Candidate]:
    """`candidates` has the most promising first."""
    for rank, candidate in enumerate(takewhile(lambda c: c.promise >= _WORTH_JUDGING, candidates)):
        ahead = [other.promise for other in candidates[:rank] if are_rivals(other.edit, candidate.edit)]
        if len(ahead) <= _MOST_RIVALS_AHEAD and candidate.promise >= _SHARE_WORTH_JUDGING * max(ahead, default=0):
            yield candidate
