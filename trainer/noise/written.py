"""Errors that a correct-to-wrong network wrote for each sentence, drawn a few at a time."""

import gzip
import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cgec_desk.files import write_atomically
from cgec_desk.text.align import make_edit
from cgec_desk.text.findings import Edit, apply_edits, touch

# About what learners make: one and a half errors in a wrong sentence of thirty characters.
_FURTHER_ERRORS_A_CHARACTER = 0.025

Error = tuple[int, int, str]


@dataclass(frozen=True)
class WrittenErrors:
    """A sentence's errors stay as JSON until they are asked for, since there are millions."""

    table: dict[str, str]

    @classmethod
    def of(cls, written: Iterable[tuple[str, Sequence[Error]]]) -> Self:
        return cls({text: json.dumps(own, ensure_ascii=False, separators=(",", ":")) for text, own in written})

    def draw(self, text: str, rng: random.Random) -> str:
        errors = json.loads(self.table.get(text, "[]"))
        count = 1 + sum(rng.random() < _FURTHER_ERRORS_A_CHARACTER for _ in text)
        chosen: list[Edit] = []
        for error in rng.sample(errors, min(count, len(errors))):
            edit = make_edit(text, *error)
            if not any(touch(edit, other) for other in chosen):
                chosen.append(edit)
        return apply_edits(text, chosen)

    def write(self, path: Path) -> None:
        write_atomically(path, gzip.compress(json.dumps(self.table, ensure_ascii=False).encode(), 1))

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(json.loads(gzip.decompress(path.read_bytes())))
