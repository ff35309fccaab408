"""Try a change without encoding the whole sentence again.

A window is the changed tokens with a few neighbours on each side. It attends to itself and to the rest of the
sentence, which never attends back. So any number of windows share one pass, in training and in checking.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.text.findings import Edit

LONGEST_FIX = 4


class Tag(IntEnum):
    """What the detector says of one character."""

    KEEP = 0
    DELETE = 1
    REPLACE = 2
    SWAP_FIRST = 3
    SWAP_SECOND = 4


# The detector's columns: the tag; how many characters are missing before this one; the length of the
# replacement that starts here; and the judge's vote on whether a window reads well.
TAG_COLUMNS = slice(0, len(Tag))
GAP_COLUMNS = slice(TAG_COLUMNS.stop, TAG_COLUMNS.stop + LONGEST_FIX + 1)
LENGTH_COLUMNS = slice(GAP_COLUMNS.stop, GAP_COLUMNS.stop + LONGEST_FIX)
JUDGE_COLUMN = LENGTH_COLUMNS.stop


@dataclass(frozen=True, slots=True)
class Window:
    """`tokens` in place of characters `start` to `end`, which a `hinted` window can still see."""

    start: int
    end: int
    tokens: tuple[int, ...]
    hinted: bool = False

    @classmethod
    def before_move(cls, move: Edit, vocabulary: Vocabulary) -> Self:
        """One mask, then the words as moved."""
        return cls(move.start, move.end, (vocabulary.mask, *vocabulary.ids(move.replacement)))

    @property
    def neighbours(self) -> int:
        """On each side. A hinted window has nothing to hide, so it needs them only to see that they have moved."""
        return int(len(self.tokens) != self.end - self.start) if self.hinted else 2


@dataclass(frozen=True)
class Layout:
    """Windows laid end to end. `visible` is [window tokens, sentence tokens + window tokens]."""

    ids: NDArray[np.int64]
    positions: NDArray[np.int64]
    visible: NDArray[np.bool_]
    whole: list[slice]
    changed: list[slice]

    @property
    def voting(self) -> list[slice]:
        """The judge's tokens. Not a window's first: the detector reads each token with whatever lies before it."""
        return [slice(rows.start + 1, rows.stop) for rows in self.whole]


def lay_out(sentence_ids: Sequence[int], windows: Sequence[Window]) -> Layout:
    """`sentence_ids` has its start and end tokens, so character `i` is token `i + 1`."""
    size = len(sentence_ids)
    ids: list[int] = []
    positions: list[int] = []
    whole, changed, hidden = [], [], []
    for window in windows:
        start, end = window.start + 1, window.end + 1
        left, right = max(start - window.neighbours, 0), min(end + window.neighbours, size)
        tokens = [*sentence_ids[left:start], *window.tokens, *sentence_ids[end:right]]
        first_changed = len(ids) + start - left
        whole.append(slice(len(ids), len(ids) + len(tokens)))
        changed.append(slice(first_changed, first_changed + len(window.tokens)))
        hidden.append(slice(left, right))
        ids += tokens
        positions += range(left, left + len(tokens))

    visible = np.zeros((len(ids), size + len(ids)), dtype=bool)
    visible[:, :size] = True
    for window, rows, replaced in zip(windows, whole, hidden, strict=True):
        visible[rows, replaced] = False
        visible[rows, window.start + 1 : window.end + 1] = window.hinted
        visible[rows, size + rows.start : size + rows.stop] = True
    return Layout(np.array(ids, dtype=np.int64), np.array(positions, dtype=np.int64), visible, whole, changed)
