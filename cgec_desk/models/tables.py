"""Counts from the training text: n-grams of correct Chinese, corrections in their contexts, and sounds."""

import json
import lzma
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cgec_desk.models.packed import PackedTable
from cgec_desk.models.weights import Floats
from cgec_desk.text.findings import Edit

NGRAMS, CORRECTIONS, SOUNDS = "ngrams.npz", "corrections.json.xz", "sounds.json"
LONGEST_NGRAM = 4
LONGEST_CORRECTION = 4
_LEVELS_PER_LOG = 4


def ngram_keys(ngrams: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter((zlib.crc32(ngram.encode()) for ngram in ngrams), dtype=np.uint32)


def padded(text: str) -> str:
    return f"^{text}$"


@dataclass(frozen=True)
class Ngrams:
    """Sorted hashes, each with its rounded log count."""

    keys: NDArray[np.uint32]
    levels: NDArray[np.uint8]

    @classmethod
    def count(cls, texts: Iterable[str]) -> Self:
        sizes = range(1, LONGEST_NGRAM + 1)
        ngrams = (t[at : at + size] for t in map(padded, texts) for size in sizes for at in range(len(t) - size + 1))
        keys, counts = np.unique(ngram_keys(ngrams), return_counts=True)
        return cls(keys[counts > 1], np.rint(np.log(counts[counts > 1]) * _LEVELS_PER_LOG).astype(np.uint8))

    def log_counts(self, ngrams: Iterable[str]) -> Floats:
        """0 for an n-gram seen less than twice."""
        keys = ngram_keys(ngrams)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return (np.where(self.keys[places] == keys, self.levels[places], 0) / _LEVELS_PER_LOG).astype(np.float32)

    def write(self, path: Path) -> None:
        # The steps between sorted hashes are small, and compress well byte by byte.
        steps = np.diff(self.keys, prepend=np.uint32(0)).astype("<u4")
        np.savez_compressed(path, steps=steps.view(np.uint8).reshape(-1, 4).T.copy(), levels=self.levels)

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            steps = np.ascontiguousarray(arrays["steps"].T).view("<u4")[:, 0]
            return cls(np.cumsum(steps, dtype=np.uint32), arrays["levels"])


def contexts(text: str, start: int, end: int) -> tuple[str, str, str, str]:
    """The span alone, with its left neighbour, with its right, and with both."""
    left, old, right = text[start - 1] if start else "^", text[start:end], text[end : end + 1] or "$"
    return f"[{old}]", f"{left}[{old}]", f"[{old}]{right}", f"{left}[{old}]{right}"


def short_spans(text: str) -> Iterator[tuple[int, int]]:
    for start in range(len(text) + 1):
        for end in range(start, min(start + LONGEST_CORRECTION, len(text)) + 1):
            yield start, end


@dataclass(frozen=True)
class Corrections:
    """For each context in which a span was ever replaced: how often it was seen, and each replacement's count.

    Entries stay as JSON until they are asked for, which makes loading quick and keeps memory low.
    """

    table: Mapping[str, str]

    @classmethod
    def count(cls, edited: Sequence[tuple[str, Sequence[Edit]]]) -> Self:
        made: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text, edits in edited:
            for edit in edits:
                if max(edit.end - edit.start, len(edit.replacement)) <= LONGEST_CORRECTION:
                    for context in contexts(text, edit.start, edit.end):
                        made[context][edit.replacement] += 1
        seen = Counter(
            context
            for text, _ in edited
            for start, end in short_spans(text)
            if f"[{text[start:end]}]" in made
            for context in contexts(text, start, end)
            if context in made
        )
        return cls({context: _entry(seen[context], counts) for context, counts in made.items()})

    def around(self, text: str, start: int, end: int) -> list[tuple[int, dict[str, int]]]:
        """The entry for each of the span's `contexts`, commonest replacement first."""
        return [self._look_up(context) for context in contexts(text, start, end)]

    def matches(self, text: str) -> Iterator[tuple[int, int, int, dict[str, int]]]:
        """Each span that was replaced beside the same left or right neighbour, with that entry."""
        for start, end in short_spans(text):
            if f"[{text[start:end]}]" in self.table:
                for seen, made in map(self._look_up, contexts(text, start, end)[1:3]):
                    if made:
                        yield start, end, seen, made

    def without_one_offs(self) -> Self:
        """Contexts seen only once are nearly half of the table, and tell the ranker nothing."""
        return type(self)({context: entry for context, entry in self.table.items() if _parse_entry(entry)[0] > 1})

    def plus(self, other: Self) -> Self:
        table = dict(self.table)
        for context in other.table:
            (seen, made), (more_seen, more_made) = self._look_up(context), other._look_up(context)
            table[context] = _entry(seen + more_seen, Counter(made) + Counter(more_made))
        return type(self)(table)

    def write(self, path: Path) -> None:
        path.write_bytes(lzma.compress(json.dumps(dict(self.table), ensure_ascii=False, sort_keys=True).encode()))

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(PackedTable(json.loads(lzma.decompress(path.read_bytes()))))

    def _look_up(self, context: str) -> tuple[int, dict[str, int]]:
        return _parse_entry(self.table.get(context, "[0,{}]"))


def _entry(seen: int, made: Counter[str]) -> str:
    return json.dumps([seen, dict(made.most_common())], ensure_ascii=False, separators=(",", ":"))


@lru_cache(4096)
def _parse_entry(entry: str) -> tuple[int, dict[str, int]]:
    seen, made = json.loads(entry)
    return seen, made


@dataclass(frozen=True)
class Tables:
    """`sounds` has the readings of each character that the decoder can write."""

    ngrams: Ngrams
    corrections: Corrections
    sounds: dict[str, list[str]]

    def write(self, folder: Path) -> None:
        self.ngrams.write(folder / NGRAMS)
        self.corrections.write(folder / CORRECTIONS)
        (folder / SOUNDS).write_bytes(json.dumps(self.sounds, ensure_ascii=False, separators=(",", ":")).encode())

    @classmethod
    def read(cls, folder: Path) -> Self:
        sounds = json.loads((folder / SOUNDS).read_bytes())
        return cls(Ngrams.read(folder / NGRAMS), Corrections.read(folder / CORRECTIONS), sounds)
