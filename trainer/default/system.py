"""The default model from start to finish: network, tables, then ranker."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from accelerate import Accelerator

from cgec_desk.language.sounds import syllables
from cgec_desk.models.manifest import MANIFEST, Manifest
from cgec_desk.models.ranker import RANKER
from cgec_desk.models.runtime import runtime_folder
from cgec_desk.models.tables import Ngrams, Tables
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.progress import TerminalProgress
from trainer.corpus import read_sentences
from trainer.default.back_translation import back_translate
from trainer.default.data import TrainingData, prepare
from trainer.default.model_folder import describe_folder, write_network
from trainer.default.network_training import read_trained, train_network
from trainer.default.proposing import propose_all
from trainer.default.ranker_data import ranker_lessons
from trainer.default.ranker_fitting import fit_ranker
from trainer.default.recipe import NetworkSettings, Recipe


def train(table: dict[str, Any], data: Path, run: Path, accelerator: Accelerator) -> None:
    recipe, progress = Recipe.parse(table), TerminalProgress()
    if recipe.start_from:
        theirs = NetworkSettings(**Manifest.read(recipe.start_from).settings["network"])
        recipe = replace(
            recipe, network=replace(recipe.network, rank=theirs.rank, adapted_layers=theirs.adapted_layers)
        )
    with accelerator.main_process_first():
        recipe.base.weights(progress)
        prepared = prepare(recipe, data, run)
    if recipe.back_translation:
        prepared.noise.written = back_translate(recipe.for_run(recipe.back_translation), prepared, run, accelerator)
    start = read_trained(recipe.start_from) if recipe.start_from else {}
    if recipe.pretraining:
        start = train_network(recipe.for_run(recipe.pretraining), prepared, {}, run / "pretraining", accelerator)
    trained = train_network(recipe.for_last_run(), prepared, start, run, accelerator)
    if not accelerator.is_main_process:
        return
    model = run / "model"
    (model / MANIFEST).unlink(missing_ok=True)
    write_network(model, trained, recipe.base)
    count_tables(recipe, prepared, data).write(model)

    runtime = runtime_folder(model, describe_folder(model, recipe.base, recipe.network, {}), progress)
    lessons = ranker_lessons(recipe, prepared)
    texts = list(dict.fromkeys(lesson.sentence.text for lesson in lessons))
    proposed = propose_all(model, runtime, texts, progress)
    fit_ranker(lessons, proposed, recipe.seed).write(model / RANKER)
    describe_folder(model, recipe.base, recipe.network, recipe.thresholds).write(model)


def count_tables(recipe: Recipe, prepared: TrainingData, data: Path) -> Tables:
    names = [name for name, source in recipe.sources.items() if source.trust == 1 and source.files]
    trusted = [sentence for name in names for sentence in prepared.seen[name] if not sentence.unfixed]
    correct = (sentence.corrected for sentence in (*trusted, *read_sentences(data, recipe.ngram_files)))
    sounds = {char: list(syllables(char)) for char in Vocabulary.read(recipe.base.vocabulary()).writable}
    return Tables(Ngrams.count(correct), prepared.corrections.counts.without_one_offs(), sounds)
