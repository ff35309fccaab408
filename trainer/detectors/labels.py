"""Sentences with the spans that a detector should mark, bounded as CGED bounds them."""

from dataclasses import dataclass
from pathlib import Path

from cgec_desk.checker.default.bounds import whole_words
from cgec_desk.models.papers.crf import Span
from trainer.corpus import Sentence, deduplicate, read_sentences, read_unfixed
from trainer.correctors.recipe import Source


@dataclass(frozen=True, slots=True)
class Labelled:
    text: str
    spans: tuple[Span, ...]


def read_labelled(data: Path, source: Source) -> list[Labelled]:
    """Pairs are labelled by the aligner. A row with no corrected text has its corpus's own labels."""
    (sentences,) = deduplicate({"": [*read_sentences(data, source.files), *read_unfixed(data, source.files)]}).values()
    return [labelled for labelled in map(_labelled, sentences) if labelled.spans or not source.only_changed]


def _labelled(sentence: Sentence) -> Labelled:
    edits = [Span(e.start, e.end, e.type) for e in (whole_words(sentence.text, edit) for edit in sentence.edits)]
    return Labelled(sentence.text, (*edits, *(Span(span.start, span.end, span.type) for span in sentence.unfixed)))
