"""From the detector's scores to the places worth trying. It proposes generously; the ranker decides."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from cgec_desk.models.weights import Floats
from cgec_desk.models.windows import GAP_COLUMNS, LENGTH_COLUMNS, LONGEST_FIX, TAG_COLUMNS, Tag
from cgec_desk.text.findings import ErrorType, touch

LEAST_SCORE = 0.035
_LONGEST_DELETION = 6
_LONGEST_SWAPPED_PART = 12
# A span whose neighbour is as suspect as itself keeps this share of its score.
_SHARE_FOR_LOOSE_BOUNDS = 0.25
_LEAST_SHARE_OF_RIVALS_SCORE = 0.2


@dataclass(frozen=True)
class Opinion:
    """The detector's probabilities, a row a token."""

    tags: Floats
    gaps: Floats
    lengths: Floats

    @classmethod
    def of(cls, scores: Floats) -> Self:
        return cls(*(_softmax(scores[:, columns]) for columns in (TAG_COLUMNS, GAP_COLUMNS, LENGTH_COLUMNS)))

    @property
    def wrong(self) -> Floats:
        return 1 - self.tags[:, Tag.KEEP]

    @property
    def missing(self) -> Floats:
        return 1 - self.gaps[:, 0]


@dataclass(frozen=True, slots=True)
class Place:
    """A span to replace with `length` characters. A swap is `cut` that far from its start."""

    type: ErrorType
    start: int
    end: int
    length: int
    cut: int = 0

    def own_fix(self, text: str) -> str | None:
        """A deletion's or a swap's replacement. The others' have to be written."""
        if self.type is ErrorType.WORD_ORDER:
            return text[self.start + self.cut : self.end] + text[self.start : self.start + self.cut]
        return "" if self.type is ErrorType.REDUNDANT else None


def propose(opinion: Opinion) -> list[dict[Place, float]]:
    """Groups of places that touch, each place with the detector's score.

    `opinion` has a row for each character, then one for the end.
    """
    size = len(opinion.tags) - 1
    scored = {
        place: _score(place, opinion) for place in (*_gaps(opinion), *_runs(opinion, size), *_swaps(opinion, size))
    }
    chosen: list[Place] = []
    for place in sorted(scored, key=lambda place: -scored[place]):
        if scored[place] < LEAST_SCORE or len(chosen) == 5 + size // 6:
            break
        if all(
            scored[place] >= _LEAST_SHARE_OF_RIVALS_SCORE * scored[other] for other in chosen if touch(place, other)
        ):
            chosen.append(place)
    groups: list[dict[Place, float]] = []
    for place in sorted(chosen, key=lambda place: place.start):
        if not groups or not any(touch(place, other) for other in groups[-1]):
            groups.append({})
        groups[-1][place] = scored[place]
    return groups


def _score(place: Place, opinion: Opinion) -> float:
    """A rough chance of exactly this span, type and length."""
    start, end = place.start, place.end
    match place.type:
        case ErrorType.MISSING:
            return float(opinion.gaps[start, place.length])
        case ErrorType.REDUNDANT:
            return _run_score(opinion.tags[:-1, Tag.DELETE], start, end)
        case ErrorType.SELECTION:
            length_chance = float(opinion.lengths[start, place.length - 1])
            return _run_score(opinion.tags[:-1, Tag.REPLACE], start, end) * length_chance
        case ErrorType.WORD_ORDER:
            first = _run_score(opinion.tags[:-1, Tag.SWAP_FIRST][: start + place.cut], start, start + place.cut)
            second = _run_score(opinion.tags[start + place.cut : -1, Tag.SWAP_SECOND], 0, end - start - place.cut)
            return float((first * second) ** 0.5)


def _run_score(chances: Floats, start: int, end: int) -> float:
    values = chances[max(start - 1, 0) : end + 1].tolist()
    before, after = values.pop(0) if start else 0.0, values.pop() if end < len(chances) else 0.0
    weakest: float = min(values)
    return weakest - (1 - _SHARE_FOR_LOOSE_BOUNDS) * min(max(before, after), weakest)


def _gaps(opinion: Opinion) -> Iterator[Place]:
    for at, length in np.argwhere(opinion.gaps[:, 1:] >= LEAST_SCORE).tolist():
        yield Place(ErrorType.MISSING, at, at, length + 1)


def _runs(opinion: Opinion, size: int) -> Iterator[Place]:
    for start, end in _suspect_spans(opinion.tags[:size, Tag.DELETE], _LONGEST_DELETION):
        yield Place(ErrorType.REDUNDANT, start, end, 0)
    for start, end in _suspect_spans(opinion.tags[:size, Tag.REPLACE], LONGEST_FIX):
        for length in range(max(end - start - 1, 1), min(end - start + 1, LONGEST_FIX) + 1):
            yield Place(ErrorType.SELECTION, start, end, length)


def _suspect_spans(chances: Floats, longest: int) -> Iterator[tuple[int, int]]:
    suspect = set(np.flatnonzero(chances >= LEAST_SCORE).tolist())
    for start in sorted(suspect):
        for end in range(start + 1, start + longest + 1):
            if end - 1 not in suspect:
                break
            yield start, end


def _swaps(opinion: Opinion, size: int) -> Iterator[Place]:
    """Around each likely cut, the two likeliest bounds on either side."""
    first, second = opinion.tags[:size, Tag.SWAP_FIRST], opinion.tags[:size, Tag.SWAP_SECOND]
    for cut in (np.flatnonzero(first[:-1] * second[1:] >= LEAST_SCORE**2) + 1).tolist():
        starts = range(max(cut - _LONGEST_SWAPPED_PART, 0), cut)
        ends = range(cut + 1, min(cut + _LONGEST_SWAPPED_PART, size) + 1)
        best_starts = sorted(starts, key=lambda start: -_run_score(first[:cut], start, cut))[:2]
        best_ends = sorted(ends, key=lambda end: -_run_score(second[cut:], 0, end - cut))[:2]
        for start in best_starts:
            for end in best_ends:
                yield Place(ErrorType.WORD_ORDER, start, end, end - start, cut - start)


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = raised / raised.sum(axis=1, keepdims=True)
    return chances
