"""Pseudo errors that look like learners' errors."""

import random
from collections.abc import Iterable, Mapping, Sequence

from cgec_desk.models.tables import Corrections
from cgec_desk.text.align import align, invert
from cgec_desk.text.findings import touch
from trainer.corpus import Sentence
from trainer.noise.framed import Frame
from trainer.noise.grammar import drills
from trainer.noise.keyboard import Keyboard
from trainer.noise.maskgec import MaskGec, MaskGecSettings
from trainer.noise.mined import MinedEdits
from trainer.noise.written import WrittenErrors

KINDS = ("keyboard", "mined", "maskgec", "back_translation")
_SENTENCES_FOR_WORD_COUNTS = 60_000
_LONGEST_DRILL = 48


def grammar_drills(correct: Sequence[Sentence], per_point: int, rng: random.Random) -> list[Sentence]:
    """Correct sentences, each given a textbook error by a rule."""
    short = (sentence.text for sentence in correct if len(sentence.text) <= _LONGEST_DRILL)
    return _with_correct_ones(((wrong, right) for _, wrong, right in drills(short, per_point, rng)), 1 / 3, rng)


def framed_drills(frames: Iterable[Frame], per_frame: int, seed: int) -> list[Sentence]:
    """A frame with little variety gives fewer sentences."""
    rng = random.Random(seed)
    pairs = dict.fromkeys(frame.build(rng) for frame in frames for _ in range(per_frame))
    # Frames have a style of their own, which must not look wrong.
    return _with_correct_ones(pairs, 1 / 2, rng)


def _with_correct_ones(pairs: Iterable[tuple[str, str]], share: float, rng: random.Random) -> list[Sentence]:
    """This share of the sentences also appears correct, or the pattern alone would look wrong."""
    sentences = []
    for wrong, right in pairs:
        sentences.append(Sentence(wrong, tuple(align(wrong, right))))
        if wrong != right and rng.random() < share:
            sentences.append(Sentence(right))
    return sentences


class LearnerNoise:
    def __init__(self, real: Sequence[Sentence]) -> None:
        self._mined = MinedEdits(Corrections.count([(s.corrected, invert(s.text, list(s.edits))) for s in real]))
        stride = 1 + len(real) // _SENTENCES_FOR_WORD_COUNTS
        self._keyboard = Keyboard(sentence.corrected for sentence in real[::stride])
        # Not the padding symbol, which no learner writes.
        strategies = MaskGecSettings(strategies=("random", "frequency", "homophone"))
        self._maskgec = MaskGec((sentence.corrected for sentence in real[::stride]), strategies)
        self.written = WrittenErrors({})

    def corrupt(self, text: str, rates: Mapping[str, float], rng: random.Random) -> Sentence:
        """`rates` gives the chance of each of `KINDS`; the rest stay correct."""
        kind = rng.choices([*rates, "none"], [*rates.values(), 1 - sum(rates.values())])[0]
        wrong = text
        if kind == "keyboard":
            wrong = self._keyboard.mistype(text, rng)
        elif kind == "mined" and (edit := self._mined.sample(text, rng)):
            wrong = edit.apply(text)
        elif kind == "maskgec":
            wrong = self._maskgec.dynamic(text, rng)
        elif kind == "back_translation":
            wrong = self.written.draw(text, rng)
        return Sentence(wrong, tuple(align(wrong, text))) if wrong else Sentence(text)

    def with_typo(self, sentence: Sentence, rng: random.Random) -> Sentence:
        """One more error, unless it would touch another. It keeps the length, so their places hold."""
        wrong = self._keyboard.mistype(sentence.text, rng)
        typos = align(wrong, sentence.text)
        if any(touch(typo, error) for typo in typos for error in sentence.errors):
            return sentence
        return Sentence(wrong, tuple(sorted((*sentence.edits, *typos), key=lambda edit: edit.start)), sentence.unfixed)
