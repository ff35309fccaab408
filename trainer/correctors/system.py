"""Train a whole-sentence corrector from its recipe."""

import json
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from accelerate.utils import gather_object, set_seed

from cgec_desk.checker.papers.corrector import THRESHOLDS
from cgec_desk.files import write_atomically
from cgec_desk.models.manifest import MANIFEST, Manifest, checksums
from cgec_desk.models.papers.corrector import Corrector
from cgec_desk.progress import TerminalProgress
from trainer.correctors import networks
from trainer.correctors.learning import learn
from trainer.correctors.objective import Example, Objective, collate
from trainer.correctors.recipe import CorrectorRecipe, Source, require_sentences
from trainer.noise.back_translation import back_translate
from trainer.noise.maskgec import MaskGec
from trainer.readers import read_pairs
from trainer.stream import MixedStream, Stage

# (source, target)
Pair = tuple[str, str]


def train(table: dict[str, Any], data: Path, run: Path, accelerator: Accelerator) -> None:
    train_corrector(CorrectorRecipe.parse(table), data, run, run / "model", accelerator)


def train_corrector(recipe: CorrectorRecipe, data: Path, run: Path, model: Path, accelerator: Accelerator) -> None:
    pairs = {name: [(s.text, s.corrected) for s in sentences] for name, sentences in recipe.plan.read(data).items()}
    if recipe.back_translated:
        pairs |= _back_translated(recipe, pairs, run / "reverse", accelerator)
        recipe = replace(recipe, plan=recipe.plan.part(1 - recipe.back_translation.share))
    corrector = _fit(recipe, pairs, run, accelerator)
    if accelerator.is_main_process:
        corrector.save(model)
        write_manifest(model, "corrector", THRESHOLDS)
    accelerator.wait_for_everyone()


def write_manifest(folder: Path, kind: str, thresholds: dict[str, float]) -> None:
    names = sorted(path.name for path in folder.iterdir() if path.is_file() and path.name != MANIFEST)
    Manifest(kind, thresholds, files=checksums(folder, names)).write(folder)


def _fit(recipe: CorrectorRecipe, pairs: Mapping[str, list[Pair]], run: Path, accelerator: Accelerator) -> Corrector:
    plan, settings = recipe.plan, recipe.model

    def texts() -> Iterator[str]:
        return (text for corpus in pairs.values() for pair in corpus for text in pair)

    set_seed(plan.seed)
    corrector, pretrained = networks.build(settings, texts())
    noisy = any(source.noise.endswith("maskgec") for source in plan.sources.values())
    maskgec = MaskGec(texts() if noisy else [], recipe.maskgec)

    def make(name: str, pair: Pair, rng: random.Random) -> Example:
        source, target = pair
        if plan.sources[name].noise == "static-maskgec":
            source = maskgec.static(source, plan.seed)
        elif plan.sources[name].noise == "dynamic-maskgec":
            source = maskgec.dynamic(source, rng)
        longest = corrector.positions
        return Example(corrector.tokens.ids(source)[:longest], corrector.target_ids(target)[:longest])

    batches = MixedStream(pairs, plan.stages, make, collate, settings.batch_tokens, plan.seed, accelerator.device)
    objective = Objective(corrector.network, settings.label_smoothing)
    learn(objective, pretrained, settings, batches, plan.schedule, run, accelerator)
    return corrector


def _back_translated(
    recipe: CorrectorRecipe, pairs: Mapping[str, list[Pair]], run: Path, accelerator: Accelerator
) -> dict[str, list[Pair]]:
    """Made once a run: train the correct-to-wrong model, and have it write errors into the clean sources."""
    settings, seed = recipe.back_translation, recipe.plan.seed
    saved = {name: run / f"{name}.jsonl" for name in recipe.back_translated}
    if not all(path.exists() for path in saved.values()):
        # Unchanged pairs would only teach it to leave sentences alone.
        flipped = {"reversed": [(b, a) for name in settings.learn_from for a, b in pairs[name] if a != b]}
        require_sentences(flipped)
        plan = replace(
            recipe.plan.part(settings.share), sources={"reversed": Source([])}, stages=[Stage(1, {"reversed": 1})]
        )
        accelerator.print("training the correct-to-wrong model", flush=True)
        reverse = _fit(replace(recipe, plan=plan), flipped, run, accelerator)
        for name, path in saved.items():
            chosen = random.Random(seed).sample(pairs[name], min(settings.sentences, len(pairs[name])))
            own = [target for _, target in chosen[accelerator.process_index :: accelerator.num_processes]]
            rows, progress = [], TerminalProgress()
            for wrong, correct in back_translate(reverse, own, settings, seed + accelerator.process_index):
                rows.append(json.dumps({"source": wrong, "targets": [correct]}, ensure_ascii=False) + "\n")
                if accelerator.is_main_process:
                    progress(f"Back-translating {name}", len(rows), len(own))
            rows = gather_object(rows)
            if accelerator.is_main_process:
                write_atomically(path, "".join(rows).encode())
        accelerator.wait_for_everyone()
    return {name: list(read_pairs(path)) for name, path in saved.items()}
