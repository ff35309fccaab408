"""The sentences that the ranker learns from, and how right each edit proposed for them is."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cgec_desk.checker.default.bounds import whole_words
from cgec_desk.checker.default.engine import Proposal
from cgec_desk.checker.default.features import Features
from cgec_desk.checker.view import View
from cgec_desk.text.findings import Edit, ErrorType, apply_edits, touch
from trainer.corpus import Sentence
from trainer.default.data import TrainingData
from trainer.default.recipe import Recipe


@dataclass(frozen=True)
class Lesson:
    """`other_fix_credit` is the chance that other words than the annotator's, in the same place, are right too."""

    sentence: Sentence
    other_fix_credit: float = 0.0

    def verdicts(self, proposals: Sequence[Proposal]) -> Iterator[tuple[Features, float]]:
        """An edit is right if the annotator made it, or if it is two of their neighbouring edits together."""
        text, made = self.sentence.text, self.sentence.edits
        right = {apply_edits(text, made[at : at + size]) for at in range(len(made)) for size in (1, 2)}
        for proposal in proposals:
            for edit, features in zip(proposal.edits, proposal.features, strict=True):
                if edit.apply(text) in right:
                    yield features, 1.0
                elif self.other_fix_credit and self._is_well_placed(edit):
                    # The credit is for the decoder's first choice, and less for the others.
                    yield features, self.other_fix_credit * math.exp(features["written"] - features["best_written"])
                else:
                    yield features, 0.0

    def _is_well_placed(self, edit: Edit) -> bool:
        def place(edit: Edit) -> tuple[int, int, ErrorType]:
            whole = whole_words(self.sentence.text, edit)
            return whole.start, whole.end, whole.type

        return edit.type in (ErrorType.SELECTION, ErrorType.MISSING) and any(
            touch(edit, made) and place(edit) == place(made) for made in self.sentence.edits
        )


def ranker_lessons(recipe: Recipe, prepared: TrainingData) -> list[Lesson]:
    """Half of a noised source stays correct, or the ranker would expect an error wherever the style is plain."""
    rng = random.Random(recipe.seed)
    lessons = []
    for name, source in recipe.sources.items():
        plain = [s for s in prepared.unseen[name] if _is_plain(s.text) and _is_plain(s.corrected) and not s.unfixed]
        drawn = rng.sample(plain, len(plain))[: source.ranker_sentences]
        sentences = drawn[::2] + [prepared.with_noise(source, sentence, rng) for sentence in drawn[1::2]]
        sentences += [Sentence(sentence.corrected) for sentence in plain[: source.ranker_corrected]]
        lessons += [Lesson(sentence, source.other_fix_credit) for sentence in sentences]
    return lessons


def _is_plain(text: str) -> bool:
    return bool(text) and View.of(text).text == text
