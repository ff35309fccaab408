"""Textbook errors by grammar point. The rules are in grammar.toml, which explains their notation."""

import random
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from cgec_desk.language.words import MEASURE_WORDS, cut_short, part_of_speech

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_TAGS = {word: tag for tag, words in _TABLE["tags"].items() for word in words.split()}
_NUMERAL = re.compile("[一两二三四五六七八九十百千万几半0-9]+")
_DEGREE = frozenset(["很", "非常", "太", "特别", "十分", "真", "更", "挺", "比较"])
_MARKUP = re.compile("/[a-z]? ?| ")
_MOST_RULES_COUNTED = 36
_MOST_REPEATS = 3

Rule = tuple[re.Pattern[str], list[str]]


def _expand(pattern: str) -> str:
    pattern = re.sub(r"<([^<>!=][^<>]*)>", r"(?:(?:\1)/. )", pattern)
    return re.sub(r"\{([A-Z]+)\}", lambda name: f"(?:{_expand(_TABLE['classes'][name[1]])})", pattern)


def _swaps(groups: str) -> list[Rule]:
    members = [group.split() for group in groups.split(",")]
    return [(re.compile(f"(?<= ){one}/. "), [o for o in group if o != one]) for group in members for one in group]


@cache
def points() -> dict[str, list[Rule]]:
    """Each point's patterns, each with the replacements to choose from."""
    rules = {
        name: [(re.compile(f"(?<= ){_expand(pattern)}"), fixes.split("|")) for pattern, fixes in listed]
        for name, listed in _TABLE["points"].items()
    }
    for name, groups in _TABLE["confusable words"].items():
        rules[name] = _swaps(groups)
    return rules


def tag(text: str) -> str:
    """The sentence as rules see it: " 我/r 比/p 他/r 高/a 。/x "."""
    tagged: list[tuple[str, str]] = []
    for word in cut_short(text):
        previous, previous_tag = tagged[-1] if tagged else ("", "")
        kind = _TAGS.get(word) or part_of_speech(word)[0]
        if _NUMERAL.fullmatch(word):
            word, kind = (tagged.pop()[0] + word if _NUMERAL.fullmatch(previous) else word), "m"
        elif previous_tag in ("m", "k") and len(word) == 1 and word in MEASURE_WORDS:
            kind = "q"
        elif previous in _DEGREE and kind in "nv" and word not in _TAGS:
            kind = "a"
        tagged.append((word, kind))
    return " " + "".join(f"{word}/{kind} " for word, kind in tagged)


def break_point(tagged: str, point: str, rng: random.Random) -> str | None:
    """The sentence with one error of this point, if it allows one."""
    fitting = [(found, fixes) for pattern, fixes in points()[point] if (found := list(pattern.finditer(tagged)))]
    if not fitting:
        return None
    found, fixes = rng.choice(fitting)
    match = rng.choice(found)
    return _MARKUP.sub("", tagged[: match.start()] + match.expand(rng.choice(fixes)) + tagged[match.end() :])


def drills(texts: Iterable[str], per_point: int, rng: random.Random) -> Iterator[tuple[str, str, str]]:
    """(point, wrong, right), with rare points practised like common ones: `per_point`, times the root of its rules."""
    wanted = {
        point: round(per_point * min(len(rules), _MOST_RULES_COUNTED) ** 0.5) for point, rules in points().items()
    }
    used: dict[str, list[tuple[str, str]]] = {point: [] for point in wanted}
    for text in texts:
        if " " in text or "/" in text:
            continue
        tagged = tag(text)
        for point in sorted(filter(wanted.get, wanted), key=lambda point: -wanted[point]):
            wrong = break_point(tagged, point, rng)
            if wrong and wrong != text:
                wanted[point] -= 1
                used[point].append((tagged, text))
                yield point, wrong, text
                break
    # A point that few sentences allow goes through them again.
    for point, sentences in used.items():
        for tagged, text in (sentences * _MOST_REPEATS)[: wanted[point]]:
            if (wrong := break_point(tagged, point, rng)) and wrong != text:
                yield point, wrong, text
