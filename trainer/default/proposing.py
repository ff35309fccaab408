"""Run the exported network, as users will, over many sentences, one process a core."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from cgec_desk.checker.default.engine import Proposal, Proposer
from cgec_desk.models.onnx_backend import OnnxBackend
from cgec_desk.models.runtime import VOCABULARY
from cgec_desk.models.tables import Tables
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.progress import Progress
from trainer.default.processes import in_processes

_SENTENCES_WORTH_A_PROCESS = 500
_MOST_PROCESSES = 16


def propose_all(model: Path, runtime: Path, texts: Sequence[str], progress: Progress) -> dict[str, list[Proposal]]:
    propose = partial(_propose, model, runtime)
    most = min(_MOST_PROCESSES, 1 + len(texts) // _SENTENCES_WORTH_A_PROCESS)
    return dict(in_processes(propose, texts, most, progress, "Proposing fixes for the ranker", chunk=16))


def _propose(model: Path, runtime: Path, text: str) -> list[Proposal]:
    return _proposer(model, runtime).propose(text, 0)


@cache
def _proposer(model: Path, runtime: Path) -> Proposer:
    return Proposer(OnnxBackend(runtime, threads=1), Vocabulary.read(runtime / VOCABULARY), Tables.read(model))
