"""Everything that the default model learns from, prepared once a run."""

import pickle
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cgec_desk.files import write_atomically
from cgec_desk.models.tables import Corrections
from trainer.corpus import OWN_DATA, Sentence, deduplicate, hold_out, read_sentences, read_unfixed, unlike
from trainer.default.recipe import Recipe, Source
from trainer.noise.framed import bundled_frames
from trainer.noise.learner import LearnerNoise, framed_drills, grammar_drills
from trainer.noise.mined import MinedEdits


@dataclass(frozen=True)
class TrainingData:
    """The network and the tables learn from `seen`, and the ranker from `unseen`."""

    seen: dict[str, list[Sentence]]
    unseen: dict[str, list[Sentence]]
    noise: LearnerNoise
    corrections: MinedEdits

    @classmethod
    def of(cls, seen: dict[str, list[Sentence]], unseen: dict[str, list[Sentence]], real: list[Sentence]) -> Self:
        """`real` are the seen sentences that learners wrote."""
        corrections = Corrections.count([(sentence.text, sentence.edits) for sentence in real])
        return cls(seen, unseen, LearnerNoise(real), MinedEdits(corrections))

    def with_noise(self, source: Source, sentence: Sentence, rng: random.Random) -> Sentence:
        return self.noise.corrupt(sentence.corrected, source.noise, rng) if source.noise else sentence


def prepare(recipe: Recipe, data: Path, run: Path) -> TrainingData:
    """A resumed run reads its own copy back, so that the unseen sentences stay unseen."""
    saved = run / "data.pickle"
    if saved.exists():
        prepared: TrainingData = pickle.loads(saved.read_bytes())
        return prepared
    corpora = {name: _read(data, source) for name, source in recipe.sources.items()}
    seen, unseen = hold_out(deduplicate(corpora), recipe.held_out)
    _add_derived_sources(recipe, seen, 1)
    _add_derived_sources(recipe, unseen, recipe.held_out)
    for name, source in recipe.sources.items():
        if source.per_frame:
            # A frame's sentences are too much alike to be split, so whole frames are held out.
            seen[name], unseen[name] = (_from_frames(source, recipe.seed, unseen=held) for held in (False, True))
    real = [sentence for name, source in recipe.sources.items() if source.is_real for sentence in seen[name]]
    prepared = TrainingData.of(seen, unseen, real)
    write_atomically(saved, pickle.dumps(prepared))
    return prepared


def _read(data: Path, source: Source) -> list[Sentence]:
    if source.unfixed:
        return list(read_unfixed(data, source.files))
    return [sentence for sentence in read_sentences(data, source.files) if sentence.edits or source.trust == 1]


def _from_frames(source: Source, seed: int, *, unseen: bool) -> list[Sentence]:
    """A frame may hit on an evaluation sentence by chance."""
    built = framed_drills(bundled_frames(unseen=unseen), source.per_frame, seed)
    return unlike(built, read_sentences(OWN_DATA, ["*.jsonl"]))


def _add_derived_sources(recipe: Recipe, corpora: dict[str, list[Sentence]], share: float) -> None:
    rng = random.Random(recipe.seed)
    for name, source in recipe.sources.items():
        if source.corrected_from:
            texts = dict.fromkeys(s.corrected for other in source.corrected_from for s in corpora[other])
            corpora[name] = [Sentence(text) for text in texts if text]
    for name, source in recipe.sources.items():
        if source.drills_from:
            # The first source named is used up before the next.
            correct = [s for other in source.drills_from for s in rng.sample(corpora[other], len(corpora[other]))]
            corpora[name] = grammar_drills(correct, round(source.drills_per_point * share), rng)
