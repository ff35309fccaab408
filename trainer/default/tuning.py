"""A short, gentle run on a few hundred sentences. The ranker and the n-grams stay as they are."""

import shutil
from dataclasses import replace
from pathlib import Path

from cgec_desk.models.base import BaseModel
from cgec_desk.models.manifest import Manifest
from cgec_desk.models.ranker import RANKER
from cgec_desk.models.tables import Tables
from trainer.corpus import Sentence
from trainer.default.data import TrainingData
from trainer.default.model_folder import describe_folder, write_network
from trainer.default.network_training import read_trained, train_network
from trainer.default.recipe import NetworkSettings, Recipe, Source
from trainer.loop import Schedule, make_accelerator
from trainer.stream import Stage

# Few passes at low rates, or the network forgets more than one class can teach it.
_PASSES = 2
_SHARE_OF_RATE = 0.1
_BATCH_TOKENS = 600
_TOKENS_PER_CHARACTER = 1.6
_FEWEST_STEPS = 4


def tune(model: Path, manifest: Manifest, sentences: list[Sentence], minutes: float, run: Path, into: Path) -> None:
    base, network = BaseModel(**manifest.settings["base"]), NetworkSettings(**manifest.settings["network"])
    gentle = replace(network.with_rates_times(_SHARE_OF_RATE), batch_tokens=_BATCH_TOKENS)
    tokens = _PASSES * _TOKENS_PER_CHARACTER * sum(len(sentence.text) for sentence in sentences)
    schedule = Schedule(minutes, max(int(tokens / _BATCH_TOKENS), _FEWEST_STEPS), warm_up=0.1)
    recipe = Recipe(0, 0, base, gentle, schedule, {"class": Source([])}, [Stage(1, {"class": 1})], [], {})
    data = TrainingData.of({"class": sentences}, {}, sentences)
    write_network(into, train_network(recipe, data, read_trained(model), run, make_accelerator()), base)

    tables = Tables.read(model)
    replace(tables, corrections=tables.corrections.plus(data.corrections.counts)).write(into)
    shutil.copyfile(model / RANKER, into / RANKER)
    describe_folder(into, base, network, manifest.thresholds).write(into)
