"""Every back end runs the shipped weights to the same results, as far as a CPU can show it."""

from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import pytest

from cgec_desk import Checker
from cgec_desk.checker.default import engine
from cgec_desk.models.accelerators import LARGEST_DIFFERENCE
from cgec_desk.models.base import BaseModel
from cgec_desk.models.fallback import FallbackBackend
from cgec_desk.models.manifest import SHIPPED_MODEL, Manifest
from cgec_desk.models.onnx_backend import FLOAT_ENCODER, OnnxBackend
from cgec_desk.models.probe import difference, probe
from cgec_desk.models.runtime import VOCABULARY, float_weights, runtime_folder
from cgec_desk.models.torch_backend import TorchBackend
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.webgpu_backend import HALF_PRECISION_NODES, WebGpuBackend, webgpu_device
from cgec_desk.progress import no_progress

EASY_ERRORS = "他比我很高。我今天很高心。"


class FloatGraphOnCpu(OnnxBackend):
    def _open_encoder(self, runtime, threads):
        return onnxruntime.InferenceSession(runtime / FLOAT_ENCODER, providers=["CPUExecutionProvider"])


@pytest.fixture(scope="module")
def runtime():
    return runtime_folder(SHIPPED_MODEL, Manifest.read(SHIPPED_MODEL), no_progress)


@pytest.fixture(scope="module")
def vocabulary(runtime):
    return Vocabulary.read(runtime / VOCABULARY)


@pytest.fixture(scope="module")
def int8(runtime):
    return OnnxBackend(runtime)


@pytest.fixture(scope="module", params=["torch", "float graph", "WebGPU"])
def other(request, runtime):
    if request.param == "torch":
        base = BaseModel(**Manifest.read(SHIPPED_MODEL).settings["base"])
        return TorchBackend(dict(float_weights(SHIPPED_MODEL, base, no_progress)), base.attention_heads, "cpu")
    if request.param == "float graph":
        return FloatGraphOnCpu(runtime)
    return WebGpuBackend(runtime) if webgpu_device() else pytest.skip("the WebGPU plugin finds no GPU")


def best_fixes(backend, monkeypatch):
    monkeypatch.setattr(engine, "choose_backend", lambda *_: backend)
    findings = sorted(Checker().check(EASY_ERRORS, "thorough"), key=lambda finding: -finding.confidence)
    return {(finding.start, finding.end, finding.suggestions[0]) for finding in findings[:2]}


def test_results_are_well_within_what_a_trial_allows(other, int8, vocabulary):
    assert difference(probe(other, vocabulary), probe(int8, vocabulary)) < 0.8 * LARGEST_DIFFERENCE


def test_findings_are_the_same(other, int8, monkeypatch):
    expected = best_fixes(int8, monkeypatch)
    assert expected
    assert best_fixes(FallbackBackend(other, int8), monkeypatch) == expected


def test_sentences_that_share_a_pass_get_what_they_get_alone(runtime, monkeypatch):
    base = BaseModel(**Manifest.read(SHIPPED_MODEL).settings["base"])
    backend = TorchBackend(dict(float_weights(SHIPPED_MODEL, base, no_progress)), base.attention_heads, "cpu")
    monkeypatch.setattr(engine, "choose_backend", lambda *_: backend)
    checker = Checker(cache=False)
    texts = [
        f"{start}{error}" for start in ("", "大家都知道，") for error in ("他比我很高。", "我很高心。", "我买了三书。")
    ]
    together = [finding for findings in checker.check_each(texts, "thorough") for finding in findings]
    alone = [finding for text in texts for finding in checker.check(text, "thorough")]
    assert len(alone) >= len(texts)
    assert together == [replace(finding, confidence=pytest.approx(finding.confidence, abs=1e-3)) for finding in alone]


def test_a_trial_notices_a_back_end_that_forgets_the_sentence(runtime, int8, vocabulary):
    class Forgetful(OnnxBackend):
        def encode(self, ids, positions, visible, past):
            past = past and replace(past, memory=[np.zeros_like(layer) for layer in past.memory])
            return super().encode(ids, positions, visible, past)

    assert difference(probe(Forgetful(runtime), vocabulary), probe(int8, vocabulary)) > LARGEST_DIFFERENCE


def test_webgpu_leaves_every_half_precision_node_to_the_cpu(runtime):
    graph = onnx.load(runtime / FLOAT_ENCODER, load_external_data=False).graph
    halves = {tensor.name for tensor in graph.initializer if tensor.data_type == onnx.TensorProto.FLOAT16}
    readers = []
    for node in graph.node:
        if halves.intersection(node.input):
            readers.append(node.name)
            halves.update(() if node.op_type == "Cast" else node.output)
    assert set(readers) == HALF_PRECISION_NODES
