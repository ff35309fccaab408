"""Train a detector and its correction stage from their recipe."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from accelerate.utils import set_seed

from cgec_desk.checker.papers.detector import THRESHOLDS
from cgec_desk.models.papers.crf import labels_of
from cgec_desk.models.papers.features import Dependencies, Features, columns
from cgec_desk.models.papers.hub import locate
from cgec_desk.models.papers.pretrained import reading
from cgec_desk.models.papers.tagger import Tagger
from cgec_desk.models.papers.tokens import VOCABULARY
from cgec_desk.models.papers.trigrams import TRIGRAMS, write_trigrams
from cgec_desk.progress import TerminalProgress
from trainer.corpus import read_sentences
from trainer.correctors.learning import learn, read_bert
from trainer.correctors.recipe import CorrectorRecipe, Plan, require_sentences
from trainer.correctors.system import train_corrector, write_manifest
from trainer.detectors.conllu import read_dependencies
from trainer.detectors.labels import Labelled, read_labelled
from trainer.detectors.objective import Example, Objective, collate
from trainer.detectors.pair import write_pair
from trainer.detectors.recipe import DetectorRecipe, DetectorSettings
from trainer.noise.back_translation import BackTranslationSettings
from trainer.noise.maskgec import MaskGecSettings
from trainer.stream import MixedStream

_SENTENCES_FOR_VOCABULARIES = 60_000
_MOST_VALUES = 30_000


def train(table: dict[str, Any], data: Path, run: Path, accelerator: Accelerator) -> None:
    recipe, model = DetectorRecipe.parse(table), run / "model"
    if recipe.seq2seq is None:
        _train_detector(recipe, recipe.plan, data, run, model, accelerator)
        return
    share = recipe.seq2seq.share
    _train_detector(recipe, recipe.plan.part(1 - share), data, run, model / "detector", accelerator)
    corrector = CorrectorRecipe(recipe.plan.part(share), recipe.seq2seq, MaskGecSettings(), BackTranslationSettings())
    train_corrector(corrector, data, run / "seq2seq", model / "corrector", accelerator)
    if accelerator.is_main_process:
        write_pair(model, "detector", "corrector", THRESHOLDS)
    accelerator.wait_for_everyone()


def _train_detector(
    recipe: DetectorRecipe, plan: Plan, data: Path, run: Path, model: Path, accelerator: Accelerator
) -> None:
    settings = recipe.model
    dependencies = read_dependencies(data / settings.conllu) if settings.conllu else Dependencies()
    corpora = {name: read_labelled(data, source) for name, source in plan.sources.items()}
    require_sentences(corpora)
    # Read now, so that a wrong file name is found before the training and not after it.
    fluent = {sentence.corrected for sentence in read_sentences(data, recipe.trigram_files)}

    set_seed(plan.seed)
    texts = [sentence.text for sentences in corpora.values() for sentence in sentences]
    vocabularies, bert = _vocabularies(texts, settings, dependencies), None
    if settings.checkpoint:
        folder = locate(settings.checkpoint, TerminalProgress())
        # A frozen BERT cannot overfit much, and dropout is slow on a CPU.
        no_dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        bert = read_bert(folder, **(no_dropout if settings.adapter_rank else {}))
        with reading(folder):
            vocabularies["bert"] = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")
    tagger = Tagger(recipe.shape, Features(vocabularies, dependencies), bert)

    def make(name: str, sentence: Labelled, rng: random.Random) -> Example:
        return Example(tagger.features.ids(sentence.text), labels_of(len(sentence.text), sentence.spans))

    batches = MixedStream(corpora, plan.stages, make, collate, settings.batch_tokens, plan.seed, accelerator.device)
    learn(Objective(tagger, settings.false_alarm_weight), bert, settings, batches, plan.schedule, run, accelerator)
    if accelerator.is_main_process:
        model.mkdir(parents=True, exist_ok=True)
        tagger.save(model)
        write_trigrams(model / TRIGRAMS, fluent)
        write_manifest(model, "detector", THRESHOLDS)
    accelerator.wait_for_everyone()


def _vocabularies(texts: Sequence[str], settings: DetectorSettings, dependencies: Dependencies) -> dict[str, list[str]]:
    """Values seen only once are left out, so that the unknown value is trained too."""
    counts: dict[str, Counter[str]] = {name: Counter() for name in settings.features if name != "bert"}
    for text in texts[:: 1 + len(texts) // _SENTENCES_FOR_VOCABULARIES]:
        for name, values in columns(text, list(counts), dependencies).items():
            counts[name].update(sorted(set(values)))
    return {
        name: sorted(value for value, count in seen.most_common(_MOST_VALUES) if count > 1)
        for name, seen in counts.items()
    }
