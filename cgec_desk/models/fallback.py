"""A GPU with the CPU behind it."""

import logging
import threading
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cgec_desk.models.backend import Backend, Encoded, Integers
from cgec_desk.models.papers.hub import first_line
from cgec_desk.models.weights import Floats

_log = logging.getLogger(__name__)


def one_line(error: Exception) -> str:
    """ONNX Runtime gives the cause last, after the paths of its own source files."""
    return first_line(error)[-200:]


@dataclass(frozen=True)
class _Pass:
    """A pass with its inputs, so that the CPU can repeat one whose memory is lost with the GPU."""

    inputs: tuple[Integers, Integers, NDArray[np.bool_], Encoded | None]
    result: Encoded
    on_gpu: bool


class FallbackBackend:
    """Runs on `gpu` until it first fails, and on `cpu` from then on."""

    def __init__(self, gpu: Backend, cpu: Backend) -> None:
        self._gpu: Backend | None = gpu
        self._cpu = cpu
        self._giving_up = threading.Lock()

    @property
    def device(self) -> str:
        return self._gpu.device if self._gpu else "CPU (the GPU failed)"

    @property
    def sentences_at_once(self) -> int:
        return (self._gpu or self._cpu).sentences_at_once

    def encode(self, ids: Integers, positions: Integers, visible: NDArray[np.bool_], past: Encoded | None) -> Encoded:
        inputs = ids, positions, visible, past
        if gpu := self._gpu:
            try:
                result = gpu.encode(ids, positions, visible, past.memory.result if past else None)
                _require_numbers(result.scores, result.states)
                return replace(result, memory=_Pass(inputs, result, on_gpu=True))
            except Exception as error:  # Drivers' failures share no narrower base class.
                self._give_up(error)
        if past and past.memory.on_gpu:
            past = self.encode(*past.memory.inputs)
        result = self._cpu.encode(ids, positions, visible, past.memory.result if past else None)
        return replace(result, memory=_Pass(inputs, result, on_gpu=False))

    def decode(self, masks: Floats, lengths: Integers, written: Integers, wanted: Integers) -> Floats:
        if gpu := self._gpu:
            try:
                result = gpu.decode(masks, lengths, written, wanted)
                _require_numbers(result)
                return result
            except Exception as error:
                self._give_up(error)
        return self._cpu.decode(masks, lengths, written, wanted)

    def _give_up(self, error: Exception) -> None:
        # A batch fails for all of its sentences at once.
        with self._giving_up:
            if self._gpu:
                _log.warning("The GPU failed, so checking carries on on the CPU: %s", one_line(error))
            self._gpu = None


def _require_numbers(*results: Floats) -> None:
    if not all(np.isfinite(result).all() for result in results):
        raise FloatingPointError("its results are not numbers")
