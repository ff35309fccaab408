"""A labelled sentence as the network's input and labels, and a list of those as a batch."""

import random
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from cgec_desk.checker.default.bounds import introduces
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.windows import (
    GAP_COLUMNS,
    JUDGE_COLUMN,
    LENGTH_COLUMNS,
    LONGEST_FIX,
    TAG_COLUMNS,
    Layout,
    Tag,
    Window,
    lay_out,
)
from cgec_desk.text.align import swap_point
from cgec_desk.text.findings import Edit, ErrorType
from trainer.corpus import Sentence
from trainer.default.confusables import replaced_characters
from trainer.noise.mined import MinedEdits

IGNORED = -100
_HINTED_SHARE = 0.8
_PLAIN_MASK_SHARE = 0.2
_JUDGED_SHARE = 0.3


@dataclass(frozen=True)
class Example:
    """The layout's windows are those of `fixes`, then those of `verdicts`."""

    sentence: Sentence
    trust: float
    ids: list[int]
    # The token that should stand in each character's place, where there is exactly one.
    meant: list[int]
    layout: Layout
    fixes: list[list[int]]
    verdicts: list[bool]

    def __len__(self) -> int:
        return len(self.ids) + len(self.layout.ids)


def make_example(
    sentence: Sentence, trust: float, vocabulary: Vocabulary, corrections: MinedEdits, rng: random.Random
) -> Example:
    """`trust` is the weight of the characters that the annotator left alone."""
    text = sentence.text
    fills = [(e.start, e.end, e.replacement, rng.random() < _HINTED_SHARE) for e in sentence.edits if e.type in "SM"]
    if rng.random() < _PLAIN_MASK_SHARE and not sentence.unfixed:
        # Masking text that is right keeps the unhinted decoder a fair judge of the learner's own words.
        start = rng.randrange(len(text))
        end = min(start + rng.choice((1, 1, 2)), len(text))
        if all(edit.end < start or end < edit.start for edit in sentence.edits):
            fills.append((start, end, text[start:end], False))
    fills = [fill for fill in fills if len(fill[2]) <= LONGEST_FIX and vocabulary.can_write(fill[2])]
    judged = _edits_to_judge(sentence, corrections, rng)

    blanks = [(Window(start, end, (vocabulary.mask,) * len(fix), hinted), fix) for start, end, fix, hinted in fills]
    blanks += [
        (Window.before_move(move, vocabulary), added.replacement)
        for added, move in pairwise(sentence.edits)
        if introduces(added, move) and vocabulary.can_write(added.replacement)
    ]
    windows = [window for window, _ in blanks]
    windows += [Window(edit.start, edit.end, tuple(vocabulary.ids(edit.replacement))) for edit, _ in judged]
    ids = vocabulary.sentence_ids(text)
    fixes = [[vocabulary.writable_index[char] for char in fix] for _, fix in blanks]
    meant = _meant(sentence, vocabulary)
    return Example(sentence, trust, ids, meant, lay_out(ids, windows), fixes, [verdict for _, verdict in judged])


def _meant(sentence: Sentence, vocabulary: Vocabulary) -> list[int]:
    meant = vocabulary.ids(sentence.text)
    for error in sentence.errors:
        meant[error.start : error.end] = [IGNORED] * (error.end - error.start)
    for at, char in replaced_characters(sentence):
        (meant[at],) = vocabulary.ids(char)
    return meant


def _edits_to_judge(sentence: Sentence, corrections: MinedEdits, rng: random.Random) -> list[tuple[Edit, bool]]:
    """A real fix, and a fix that is often right elsewhere but is not the one made here."""
    if not sentence.edits or rng.random() > _JUDGED_SHARE:
        return []
    right = rng.choice(sentence.edits)
    wrong = corrections.rival(sentence.text, right, rng)
    if wrong is None or wrong.apply(sentence.text) in {edit.apply(sentence.text) for edit in sentence.edits}:
        return []
    return [(right, True), (wrong, False)]


def detector_labels(sentence: Sentence) -> NDArray[np.bool_]:
    """For each character and the end token, the detector's columns that may be right. Where all may, none is taught."""
    allowed = np.zeros((len(sentence.text) + 1, JUDGE_COLUMN), dtype=bool)
    tags, gaps, lengths = (allowed[:, columns] for columns in (TAG_COLUMNS, GAP_COLUMNS, LENGTH_COLUMNS))
    tags[:, Tag.KEEP] = tags[-1] = gaps[:, 0] = lengths[:] = True

    def allow(rows: NDArray[np.bool_], *columns: int) -> None:
        rows[...] = False
        rows[..., columns] = True

    for edit in sentence.edits:
        own, written = tags[edit.start : edit.end], min(len(edit.replacement), LONGEST_FIX)
        match edit.type:
            case ErrorType.MISSING:
                allow(gaps[edit.start], written)
            case ErrorType.REDUNDANT:
                allow(own, Tag.DELETE)
            case ErrorType.SELECTION:
                allow(own, Tag.REPLACE)
                allow(lengths[edit.start], written - 1)
            case ErrorType.WORD_ORDER:
                cut = swap_point(sentence.text[edit.start : edit.end], edit.replacement)
                allow(own[:cut], Tag.SWAP_FIRST)
                allow(own[cut:], Tag.SWAP_SECOND)
    for span in sentence.unfixed:
        own = tags[span.start : span.end]
        match span.type:
            case ErrorType.MISSING:
                allow(gaps[span.start], *range(1, LONGEST_FIX + 1))
            case ErrorType.REDUNDANT:
                allow(own, Tag.DELETE)
            case ErrorType.SELECTION:
                allow(own, Tag.REPLACE)
            case ErrorType.WORD_ORDER:
                allow(own, Tag.SWAP_FIRST, Tag.SWAP_SECOND)
                allow(own[:1], Tag.SWAP_FIRST)
                allow(own[-1:], Tag.SWAP_SECOND)
    return allowed


def collate(examples: list[Example]) -> dict[str, Tensor]:
    """Each row is a sentence and then its windows. `masks` and `voters` index the flattened rows."""
    rows, width = len(examples), max(map(len, examples))
    ids, positions = np.zeros((2, rows, width), dtype=np.int64)
    meant = np.full((rows, width), IGNORED)
    allowed = np.ones((rows, width, JUDGE_COLUMN), dtype=bool)
    visible = np.zeros((rows, width, width), dtype=bool)
    verdicts = [verdict for example in examples for verdict in example.verdicts]
    voters: list[range] = []
    # One empty fix, so that the decoder runs, and takes part in the gradient, in every batch.
    masks, fixes = [[0] * LONGEST_FIX], [[IGNORED] * LONGEST_FIX]
    for row, example in enumerate(examples):
        size, layout = len(example.ids), example.layout
        ids[row, : len(example)] = [*example.ids, *layout.ids]
        positions[row, : len(example)] = [*range(size), *layout.positions]
        allowed[row, 1:size] = detector_labels(example.sentence)
        meant[row, 1 : size - 1] = example.meant
        visible[row, :, :size] = True
        visible[row, size : len(example), : len(example)] = layout.visible
        offset = row * width + size
        for fix, place in zip(example.fixes, layout.changed, strict=False):
            masks.append([offset + min(place.start + step, place.stop - 1) for step in range(LONGEST_FIX)])
            fixes.append(fix + [IGNORED] * (LONGEST_FIX - len(fix)))
        voters += [range(offset + place.start, offset + place.stop) for place in layout.voting[len(example.fixes) :]]
    arrays = {"ids": ids, "positions": positions, "visible": visible, "allowed": allowed, "meant": meant}
    arrays["wanted"] = np.flatnonzero(np.array(fixes) != IGNORED)
    arrays["voters"] = np.full((len(voters), max(map(len, voters), default=1)), IGNORED)
    for padded, own in zip(arrays["voters"], voters, strict=True):
        padded[: len(own)] = own
    return {name: torch.from_numpy(array) for name, array in arrays.items()} | {
        "masks": torch.tensor(masks),
        "fixes": torch.tensor(fixes),
        "verdicts": torch.tensor(verdicts, dtype=torch.float32),
        "trust": torch.tensor([example.trust for example in examples]),
    }
