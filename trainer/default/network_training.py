"""Train the default model's detector and decoder."""

import random
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import numpy as np
from accelerate import Accelerator
from accelerate.utils import set_seed
from peft.helpers import disable_input_dtype_casting

from cgec_desk.models.runtime import TRAINED
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.weights import Floats
from trainer import loop
from trainer.corpus import Sentence
from trainer.default import int8
from trainer.default.confusables import confusable_ids
from trainer.default.data import TrainingData
from trainer.default.examples import Example, collate, make_example
from trainer.default.objective import CHOICES, Objective
from trainer.default.recipe import Recipe
from trainer.stream import MixedStream


def read_trained(model: Path) -> dict[str, Floats]:
    with np.load(model / TRAINED) as trained:
        return dict(trained)


def train_network(
    recipe: Recipe, data: TrainingData, start: Mapping[str, Floats], run: Path, accelerator: Accelerator
) -> dict[str, Floats]:
    """`start` has the trained weights to go on from, or none."""
    set_seed(recipe.seed)
    vocabulary = Vocabulary.read(recipe.base.vocabulary())
    objective = Objective(recipe.base, vocabulary, recipe.network)
    sentences, tokens = chain(*data.seen.values()), objective.network.encoder.words.num_embeddings
    choices = start[CHOICES] if CHOICES in start else confusable_ids(sentences, vocabulary, tokens)
    objective.start_speller(choices, vocabulary)
    objective.move_towards(start, 1.0)
    if int8.is_supported(accelerator.device):
        int8.freeze_in_int8(objective.network.encoder.layers)

    def make(name: str, sentence: Sentence, rng: random.Random) -> Example:
        source = recipe.sources[name]
        sentence = data.with_noise(source, sentence, rng)
        if rng.random() < source.typos:
            sentence = data.noise.with_typo(sentence, rng)
        return make_example(sentence, source.trust, vocabulary, data.corrections, rng)

    own_tokens = recipe.network.batch_tokens // accelerator.num_processes
    batches = MixedStream(data.seen, recipe.stages, make, collate, own_tokens, recipe.seed, accelerator.device)
    # Under mixed precision, peft would widen each adapter's input only for it to be narrowed again.
    with disable_input_dtype_casting(objective):
        loop.train(objective, objective.parameter_groups(), batches, recipe.schedule, run, accelerator)
    objective.move_towards(start, recipe.start_share)
    return objective.trained_weights()
