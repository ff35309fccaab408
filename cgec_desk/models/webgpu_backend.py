"""The default network's encoder on ONNX Runtime's WebGPU plugin, which needs only the GPU's own driver."""

import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from cgec_desk.models.backend import Encoded, Integers
from cgec_desk.models.onnx_backend import FLOAT_ENCODER, OnnxBackend

# The word table is in half precision, which many GPUs cannot read. The speller reads it in nine parts.
HALF_PRECISION_NODES = {
    "/words/Gather",
    "/Cast",
    "/speller/words/Gather",
    *(f"/speller/words_{part}/Gather" for part in range(1, 9)),
    *(f"/speller/Cast_{part}" for part in range(1, 10)),
}

# Two sessions that run at once crash the plugin.
_running = threading.Lock()


@cache
def webgpu_device() -> onnxruntime.OrtEpDevice | None:
    """Only lists the hardware: no driver is started."""
    if not find_spec("onnxruntime_ep_webgpu"):
        return None
    import onnxruntime_ep_webgpu as plugin  # type: ignore[import-untyped, import-not-found, unused-ignore]

    onnxruntime.register_execution_provider_library("webgpu", plugin.get_library_path())
    return next((device for device in onnxruntime.get_ep_devices() if device.ep_name == plugin.get_ep_name()), None)


class WebGpuBackend(OnnxBackend):
    """The decoder is small, and stays on the CPU."""

    device = "GPU (WebGPU)"
    sentences_at_once = 1

    def _open_encoder(self, runtime: Path, threads: int) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.add_provider_for_devices([webgpu_device()], {"forceCpuNodeNames": "\n".join(HALF_PRECISION_NODES)})
        # The runtime's own fallback would print to standard output, and still call itself a GPU.
        return onnxruntime.InferenceSession(runtime / FLOAT_ENCODER, options, enable_fallback=False)

    def encode(self, ids: Integers, positions: Integers, visible: NDArray[np.bool_], past: Encoded | None) -> Encoded:
        with _running:
            return super().encode(ids, positions, visible, past)
