"""What a pinyin keyboard produces: the wrong one of the characters or words with that sound."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable

from cgec_desk.language.sounds import blur, syllables
from cgec_desk.language.words import cut
from cgec_desk.text.sentences import has_chinese


class Keyboard:
    def __init__(self, texts: Iterable[str]) -> None:
        words = Counter(word for text in texts for word in cut(text) if has_chinese(word))
        counts = Counter({word: count for word, count in words.items() if len(word) == 2})
        for word, count in words.items():
            counts.update(dict.fromkeys(word, count))
        self._by_sound: defaultdict[tuple[bool, str], dict[str, float]] = defaultdict(dict)
        for text, count in counts.items():
            for near in (False, True):
                self._by_sound[near, _sound(text, near)][text] = count**0.7

    def mistype(self, text: str, rng: random.Random) -> str:
        words = cut(text)
        places = [index for index, word in enumerate(words) if has_chinese(word)]
        for index in rng.sample(places, len(places)):
            word = words[index]
            piece = word if len(word) == 2 and rng.random() < 0.4 else rng.choice(word)
            near = rng.random() < 0.25
            other = self._other(piece, near, rng)
            if not other and rng.random() < 0.3:
                # No other word has the sound, but each of its syllables has other characters.
                other = "".join(self._other(char, near, rng) or char for char in piece)
            # 他, 她 and 它 are mostly all possible, so swapping them would teach false alarms.
            if other not in ("", piece) and has_chinese(piece) and not set(piece) & set("他她它"):
                words[index] = word.replace(piece, other, 1)
                break
        return "".join(words)

    def _other(self, piece: str, near: bool, rng: random.Random) -> str:
        options = {o: w for o, w in self._by_sound.get((near, _sound(piece, near)), {}).items() if o != piece}
        return rng.choices(list(options), list(options.values()))[0] if options else ""


def _sound(text: str, near: bool) -> str:
    readings = [(syllables(char) or (char,))[0] for char in text]
    return " ".join(map(blur, readings) if near else readings)
