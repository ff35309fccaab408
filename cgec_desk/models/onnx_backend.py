"""The default network on ONNX Runtime."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from cgec_desk.errors import CgecError
from cgec_desk.models.backend import Encoded, Integers
from cgec_desk.models.weights import Floats

ENCODER, DECODER = "encoder.onnx", "decoder.onnx"
# The same weights, widened as they are loaded, for providers that cannot multiply whole numbers.
FLOAT_ENCODER = "encoder-float.onnx"
ENCODER_INPUTS = ("ids", "positions", "visible")
DECODER_INPUTS = ("masks", "lengths", "written", "wanted")


class OnnxBackend:
    """`threads` of 0 means one a core."""

    device = "CPU"
    # A sentence is too small to keep every core busy, and some are always in Python.
    sentences_at_once = 4

    def __init__(self, runtime: Path, threads: int = 0) -> None:
        onnxruntime.disable_telemetry_events()
        self._encoder = self._open_encoder(runtime, threads)
        # The decoder is too small to gain from threads.
        self._decoder = _session(runtime / DECODER, 1)
        past_inputs = self._encoder.get_inputs()[len(ENCODER_INPUTS) :]
        self._past_names = [item.name for item in past_inputs]
        self._no_past = [np.zeros((1, 0, item.shape[2]), dtype=np.float32) for item in past_inputs]

    def _open_encoder(self, runtime: Path, threads: int) -> onnxruntime.InferenceSession:
        with ThreadPoolExecutor(1, initializer=_give_way) as opener:
            return opener.submit(_session, runtime / ENCODER, threads).result()

    def encode(self, ids: Integers, positions: Integers, visible: NDArray[np.bool_], past: Encoded | None) -> Encoded:
        inputs = dict(zip(ENCODER_INPUTS, (ids[None], positions[None], visible[None]), strict=True))
        inputs |= zip(self._past_names, past.memory if past else self._no_past, strict=True)
        scores, states, *memory = self._encoder.run(None, inputs)
        return Encoded(scores[0], states[0], memory)

    def decode(self, masks: Floats, lengths: Integers, written: Integers, wanted: Integers) -> Floats:
        inputs = dict(zip(DECODER_INPUTS, (masks, lengths, written, wanted), strict=True))
        result: Floats = self._decoder.run(None, inputs)[0]
        return result


def _give_way() -> None:
    """Threads that this one starts will take idle cores, but not interrupt the window or another sentence."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # A plan would be kept for every length of sentence and windows.
    options.enable_mem_pattern = False
    # A spinning thread gains nothing here, and takes a core from the window or from another sentence.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # The runtime's exceptions share no narrower base class.
        raise CgecError(f"the built model is damaged; delete {graph.parent} to have it built again") from error
