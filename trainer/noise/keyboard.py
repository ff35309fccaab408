"""What a pinyin keyboard produces: the wrong one of the characters or words with that sound, or shape."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from cgec_desk.language.sounds import blur, syllables
from cgec_desk.language.words import cut, dictionary_words
from cgec_desk.text.sentences import has_chinese

_SHAPE_SHARE, _WHOLE_WORD_SHARE, _NEAR_SOUND_SHARE = 0.1, 0.55, 0.25
# A keyboard also offers words that learners never use. The dictionary's counts are scaled down to theirs.
_LEAST_DICTIONARY_COUNT, _DICTIONARY_SCALE = 20, 1 / 100
# They are mostly all possible, so swapping them would teach false alarms.
_PRONOUNS = frozenset("他她它")


@cache
def look_alikes() -> dict[str, str]:
    """For each character, those that share a group with it in shapes.txt."""
    alike: defaultdict[str, str] = defaultdict(str)
    for group in Path(__file__).with_name("shapes.txt").read_text(encoding="utf-8").split():
        for char in group:
            alike[char] += group.replace(char, "")
    return dict(alike)


class Keyboard:
    def __init__(self, texts: Iterable[str]) -> None:
        words = Counter(word for text in texts for word in cut(text) if has_chinese(word))
        counts: defaultdict[str, float] = defaultdict(float)
        for word, count in dictionary_words():
            if len(word) == 2 and count >= _LEAST_DICTIONARY_COUNT:
                counts[word] = count * _DICTIONARY_SCALE
        for word, count in words.items():
            for piece in dict.fromkeys([*word, word] if len(word) == 2 else word):
                counts[piece] += count
        self._by_sound: defaultdict[tuple[bool, str], dict[str, float]] = defaultdict(dict)
        for text, total in counts.items():
            for near in (False, True):
                self._by_sound[near, _sound(text, near)][text] = total**0.7

    def mistype(self, text: str, rng: random.Random) -> str:
        shaped = [at for at, char in enumerate(text) if char in look_alikes() and char not in _PRONOUNS]
        if shaped and rng.random() < _SHAPE_SHARE:
            at = rng.choice(shaped)
            return text[:at] + rng.choice(look_alikes()[text[at]]) + text[at + 1 :]
        words = cut(text)
        places = [index for index, word in enumerate(words) if has_chinese(word)]
        # Longer words tend to come first: the few common ones of one character are soon learnt.
        for index in sorted(places, key=lambda index: rng.expovariate(len(words[index]))):
            word = words[index]
            piece = word if len(word) == 2 and rng.random() < _WHOLE_WORD_SHARE else rng.choice(word)
            near = rng.random() < _NEAR_SOUND_SHARE
            other = self._other(piece, near, rng)
            if not other and rng.random() < 0.3:
                # No other word has the sound, but each of its syllables has other characters.
                other = "".join(self._other(char, near, rng) or char for char in piece)
            if other not in ("", piece) and has_chinese(piece) and _PRONOUNS.isdisjoint(piece):
                words[index] = word.replace(piece, other, 1)
                break
        return "".join(words)

    def _other(self, piece: str, near: bool, rng: random.Random) -> str:
        options = {o: w for o, w in self._by_sound.get((near, _sound(piece, near)), {}).items() if o != piece}
        return rng.choices(list(options), list(options.values()))[0] if options else ""


def _sound(text: str, near: bool) -> str:
    readings = [(syllables(char) or (char,))[0] for char in text]
    return " ".join(map(blur, readings) if near else readings)
