"""Textbook errors in sentences built from frames, for words and patterns that the correct text seldom has.

A file in frames/ has `[frames]`, lists by grammar point, and `[slots]`, words with spaces between them.
`{name}` is one of a slot's words, the same one throughout a sentence; slots may hold slots, and all files share those
of common.toml. `(a|b)` is either. `[wrong|also wrong>right]` is an error, and a sentence gets one of those it has.
A frame without an error shows where the suspect words are right.
"""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

_FOLDER = Path(__file__).with_name("frames")
_SLOT = re.compile(r"\{(\w+)\}")
_EITHER = re.compile(r"\(([^()]*)\)")
_ERROR = re.compile(r"\[([^\[\]>]*)>([^\[\]>]*)\]")


@dataclass(frozen=True)
class Frame:
    pattern: str
    slots: Mapping[str, list[str]]

    def build(self, rng: random.Random) -> tuple[str, str]:
        """(wrong, right), which are the same if the frame has no error."""
        chosen: dict[str, str] = {}

        def word(slot: re.Match[str]) -> str:
            if slot[1] not in chosen:
                chosen[slot[1]] = expand(rng.choice(self.slots[slot[1]]))
            return chosen[slot[1]]

        def expand(pattern: str) -> str:
            return _SLOT.sub(word, _EITHER.sub(lambda either: rng.choice(either[1].split("|")), pattern))

        marked = expand(self.pattern)
        if errors := list(_ERROR.finditer(marked)):
            error = rng.choice(errors)
            wrong = marked[: error.start()] + rng.choice(error[1].split("|")) + marked[error.end() :]
            return _ERROR.sub(r"\2", wrong), _ERROR.sub(r"\2", marked)
        return marked, marked


def bundled_frames(*, unseen: bool) -> Iterator[Frame]:
    """Those of unseen.toml, or all the others."""
    files = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(_FOLDER.glob("*.toml"))}
    common = files.pop("common")
    for own in (own for name, own in files.items() if (name == "unseen") == unseen):
        slots = {slot: words.split() for slot, words in (common["slots"] | own["slots"]).items()}
        yield from (Frame(pattern, slots) for listed in own["frames"].values() for pattern in listed)
