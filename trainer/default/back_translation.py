"""Back-translation for the default model: its own network, trained from correct to wrong, writes pseudo errors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator

from cgec_desk.models.base import BaseModel
from cgec_desk.models.network import Network
from cgec_desk.models.runtime import TRAINED, float_weights
from cgec_desk.models.tables import Corrections
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.progress import TerminalProgress, no_progress
from cgec_desk.text.align import align
from trainer.corpus import Sentence
from trainer.default.data import TrainingData
from trainer.default.error_writing import ErrorWriter
from trainer.default.network_training import train_network
from trainer.default.processes import in_processes
from trainer.default.recipe import Recipe
from trainer.noise.mined import MinedEdits
from trainer.noise.written import Error, WrittenErrors

_ERRORS = "errors.json.gz"
_BATCH_SENTENCES = 256
_BATCHES_WORTH_A_PROCESS, _MOST_PROCESSES = 20, 12


def back_translate(recipe: Recipe, data: TrainingData, run: Path, accelerator: Accelerator) -> WrittenErrors:
    """Made once a run. The network learns from the sources of `recipe`'s one stage, turned round."""
    folder = run / "reverse"
    if not (folder / _ERRORS).exists():
        flipped = {name: list(_turned_round(data.seen[name])) for name in recipe.stages[0].mix}
        reverse = replace(data, seen=flipped, corrections=MinedEdits(Corrections({})))
        trained = train_network(recipe, reverse, {}, folder, accelerator)
        if accelerator.is_main_process:
            np.savez(folder / TRAINED, allow_pickle=False, **trained)
            names = [name for name, source in recipe.sources.items() if "back_translation" in source.noise]
            texts = {s.corrected for name in names for s in (*data.seen[name], *data.unseen[name])}
            written = _write_errors(folder, recipe.base, accelerator.device, sorted(sorted(texts), key=len))
            WrittenErrors.of(written).write(folder / _ERRORS)
        accelerator.wait_for_everyone()
    return WrittenErrors.read(folder / _ERRORS)


def _turned_round(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    for sentence in sentences:
        if sentence.edits and (corrected := sentence.corrected):
            yield Sentence(corrected, tuple(align(corrected, sentence.text)))


def _write_errors(
    folder: Path, base: BaseModel, device: torch.device, texts: list[str]
) -> Iterator[tuple[str, list[Error]]]:
    """Sampling takes longer than a GPU's part, so several processes share it."""
    batches = [texts[start : start + _BATCH_SENTENCES] for start in range(0, len(texts), _BATCH_SENTENCES)]
    most = min(_MOST_PROCESSES, 1 + len(batches) // _BATCHES_WORTH_A_PROCESS)
    write = partial(_write, folder, base, device)
    for batch, errors in in_processes(write, batches, most, TerminalProgress(), "Writing errors"):
        yield from zip(batch, errors, strict=True)


def _write(folder: Path, base: BaseModel, device: torch.device, texts: list[str]) -> list[list[Error]]:
    return _writer(folder, base, device).write(texts)


@cache
def _writer(folder: Path, base: BaseModel, device: torch.device) -> ErrorWriter:
    torch.set_num_threads(1)
    torch.backends.cuda.enable_cudnn_sdp(False)
    network = Network(dict(float_weights(folder, base, no_progress)), base.attention_heads)
    return ErrorWriter(network, Vocabulary.read(base.vocabulary()), device)
