"""The result types. Offsets count code points from 0, end excluded."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol, Self


class ErrorType(StrEnum):
    """CGED's four error types."""

    REDUNDANT = "R"
    MISSING = "M"
    SELECTION = "S"
    WORD_ORDER = "W"


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    """Replace `text[start:end]` with `replacement`."""

    start: int
    end: int
    replacement: str
    type: ErrorType

    def shifted(self, offset: int) -> Self:
        return replace(self, start=self.start + offset, end=self.end + offset)

    def apply(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]


@dataclass(frozen=True, slots=True)
class Finding:
    """A likely error. Each suggestion replaces `text[start:end]`; the best comes first."""

    start: int
    end: int
    type: ErrorType
    suggestions: tuple[str, ...]
    confidence: float

    def shifted(self, offset: int) -> Self:
        return replace(self, start=self.start + offset, end=self.end + offset)

    def edit(self, choice: int = 0) -> Edit:
        return Edit(self.start, self.end, self.suggestions[choice], self.type)


class Span(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


def overlap(one: Span, other: Span) -> bool:
    """A gap overlaps the same gap, and a span that it lies strictly inside."""
    return (one.start < other.end and other.start < one.end) or (one.start, one.end) == (other.start, other.end)


def touch(one: Span, other: Span) -> bool:
    """Whether they overlap or meet."""
    return one.start <= other.end and other.start <= one.end


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap, all measured against `text`."""
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < done:
            raise ValueError(f"edits overlap at offset {edit.start}")
        pieces += [text[done : edit.start], edit.replacement]
        done = edit.end
    return "".join([*pieces, text[done:]])
