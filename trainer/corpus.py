"""A data folder as labelled sentences: read, aligned, deduplicated, and split for the ranker."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from cgec_desk.errors import CgecError
from cgec_desk.formats import cged, jsonl
from cgec_desk.formats.records import Span
from cgec_desk.text.align import align
from cgec_desk.text.findings import Edit, apply_edits
from cgec_desk.text.sentences import has_chinese, split_sentences
from trainer.readers import read_pairs

_Error = TypeVar("_Error", Edit, Span)

# The project's own evaluation sets.
OWN_DATA = Path(__file__).with_name("data")

# The formats that can label an error without correcting it.
_LABEL_READERS = {".jsonl": jsonl.read_jsonl, ".xml": cged.read_cged}
_RUN = 8
_MOST_SHARED_RUNS = 0.25


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    edits: tuple[Edit, ...] = ()
    # Further errors, which the corpus marks but does not correct.
    unfixed: tuple[Span, ...] = ()

    @property
    def corrected(self) -> str:
        return apply_edits(self.text, self.edits)

    @property
    def errors(self) -> tuple[Edit | Span, ...]:
        return *self.edits, *self.unfixed


def sentences_of(source: str, target: str) -> Iterator[Sentence]:
    """The pair's sentences with their edits, less those that are rewritten rather than corrected."""
    for text, edits in _by_sentence(source, align(source, target)):
        changed = sum(max(e.end - e.start, len(e.replacement)) for e in edits if e.type != "W")
        if changed <= 2 + 0.4 * len(text) and all(len(edit.replacement) <= 32 for edit in edits):
            yield Sentence(text, edits)


def _by_sentence(source: str, errors: Sequence[_Error]) -> Iterator[tuple[str, tuple[_Error, ...]]]:
    """Each Chinese sentence with its own errors, less any sentence that an error runs out of."""
    for start, end in split_sentences(source):
        touching = [e for e in errors if (e.start < end or end == len(source)) and (e.end > start or e.start == start)]
        if all(start <= e.start and e.end <= end for e in touching) and has_chinese(source[start:end]):
            yield source[start:end], tuple(replace(e, start=e.start - start, end=e.end - start) for e in touching)


def read_sentences(data: Path, patterns: Iterable[str]) -> Iterator[Sentence]:
    """The sentences of every file that matches, in any format that the readers know."""
    for path in _matching(data, patterns):
        for source, target in read_pairs(path, most_targets=1):
            yield from sentences_of(source, target)


def read_unfixed(data: Path, patterns: Iterable[str]) -> Iterator[Sentence]:
    """The sentences of the rows that `read_sentences` leaves out: those whose labels give no corrected text."""
    for path in _matching(data, patterns):
        if read := next((_LABEL_READERS[suffix] for suffix in path.suffixes if suffix in _LABEL_READERS), None):
            # Bad rows are reported when the pairs are read.
            for record in read(path, lambda _: None):
                if record.spans and not record.corrections():
                    yield from (Sentence(text, (), spans) for text, spans in _by_sentence(record.source, record.spans))


def _matching(data: Path, patterns: Iterable[str]) -> Iterator[Path]:
    for pattern in patterns:
        paths = sorted(data.glob(pattern))
        if not paths:
            raise CgecError(f"{data} has no file that matches {pattern}")
        yield from paths


def deduplicate(corpora: dict[str, list[Sentence]]) -> dict[str, list[Sentence]]:
    """Keep each text once: its first labelling that has an edit, or else a marked error, or else its first."""

    def worth(sentence: Sentence) -> tuple[bool, bool]:
        return bool(sentence.edits), bool(sentence.unfixed)

    chosen: dict[str, tuple[str, Sentence]] = {}
    for name, sentences in corpora.items():
        for sentence in sentences:
            if sentence.text not in chosen or worth(sentence) > worth(chosen[sentence.text][1]):
                chosen[sentence.text] = name, sentence
    return {name: [sentence for owner, sentence in chosen.values() if owner == name] for name in corpora}


def hold_out(
    corpora: dict[str, list[Sentence]], share: float
) -> tuple[dict[str, list[Sentence]], dict[str, list[Sentence]]]:
    """Split into (seen, unseen). Corpora repeat each other's essays, so near copies of seen text count as seen."""
    drawn = {
        sentence.text
        for sentences in corpora.values()
        for sentence in sentences
        if zlib.crc32(sentence.text.encode()) % 1000 < share * 1000
    }
    unshared = {run for text in drawn for run in _runs(text)}
    for sentences in corpora.values():
        for sentence in sentences:
            if sentence.text not in drawn:
                unshared.difference_update(_runs(sentence.text))
    unseen = {
        text
        for text in drawn
        if sum(run not in unshared for run in _runs(text)) <= _MOST_SHARED_RUNS * len(_runs(text))
    }
    return (
        {name: [s for s in sentences if s.text not in unseen] for name, sentences in corpora.items()},
        {name: [s for s in sentences if s.text in unseen] for name, sentences in corpora.items()},
    )


def unlike(sentences: Iterable[Sentence], others: Iterable[Sentence]) -> list[Sentence]:
    """The sentences that share no run of characters with any of `others`, wrong or corrected."""

    def runs(sentence: Sentence) -> list[str]:
        return [run for text in (sentence.text, sentence.corrected) for run in _runs(text) or [text]]

    taken = {run for other in others for run in runs(other)}
    return [sentence for sentence in sentences if taken.isdisjoint(runs(sentence))]


def _runs(text: str) -> list[str]:
    return [text[start : start + _RUN] for start in range(len(text) - _RUN + 1)]
