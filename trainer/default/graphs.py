"""Export the network as ONNX graphs that hold no weights, only where each lies in the built weights file."""

import io
import json
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from cgec_desk.models.network import Attend, Network
from cgec_desk.models.onnx_backend import DECODER, DECODER_INPUTS, ENCODER, ENCODER_INPUTS, FLOAT_ENCODER
from cgec_desk.models.runtime import HALF_PRECISION, LAYOUT, WEIGHTS, runtime_weights
from cgec_desk.models.weights import Floats
from cgec_desk.models.windows import LONGEST_FIX

# The runtime maps weights into memory, which needs whole pages.
_ALIGNMENT = 4096


class _Int8Product(torch.autograd.Function):
    """One scale a token, so that no token's result depends on another's range."""

    @staticmethod
    def forward(context: Any, rows: Tensor, weight: Tensor, scale: Tensor) -> Tensor:
        return rows @ weight.float() * scale

    @staticmethod
    def symbolic(graph: Any, rows: Any, weight: Any, scale: Any) -> Any:
        def constant(value: float, dtype: torch.dtype = torch.float32) -> Any:
            return graph.op("Constant", value_t=torch.tensor(value, dtype=dtype))

        largest = graph.op("ReduceMax", graph.op("Abs", rows), constant([-1], torch.int64))  # type: ignore[arg-type]
        largest = graph.op("Max", largest, constant(1e-12))
        step, zero = constant(1 / 127), constant(128, torch.uint8)
        whole = graph.op("QuantizeLinear", graph.op("Div", rows, largest), step, zero)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", whole, weight, step, scale, zero)
        shape = [None] * (rows.type().dim() or 2)
        return graph.op("Mul", product.setType(rows.type().with_sizes(shape)), largest)


class _Int8Linear(nn.Module):
    def __init__(self, weight: Tensor, scale: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.scale, self.bias = (nn.Parameter(part, requires_grad=False) for part in (weight, scale, bias))
        self.as_float = True

    def forward(self, rows: Tensor) -> Tensor:
        if self.as_float:
            return rows @ (self.weight.float() * self.scale) + self.bias
        product: Tensor = _Int8Product.apply(rows, self.weight, self.scale)
        return product + self.bias


class _FusedAttention(torch.autograd.Function):
    """The runtime's own operator, which its optimiser does not find in these graphs by itself."""

    @staticmethod
    def forward(context: Any, query: Tensor, key: Tensor, value: Tensor, bias: Tensor, heads: int) -> Tensor:
        return query.clone()  # Tracing needs only the shape.

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, bias: Any, heads: int) -> Any:
        absent = graph.op("prim::Constant").setType(torch.OptionalType.ofTensor())
        mixed = graph.op(
            "com.microsoft::MultiHeadAttention", query, key, value, absent, absent, bias, num_heads_i=heads
        )
        return mixed.setType(query.type().with_sizes([None] * 3))


class _FusedAttend(Attend):
    def forward(self, query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
        mixed: Tensor = _FusedAttention.apply(query, key, value, bias, self.heads)
        return mixed


def write_graphs(weights: Mapping[str, Floats], heads: int, path: Path) -> None:
    stored = {name: torch.from_numpy(weight) for name, weight in runtime_weights(iter(weights.items()))}
    layout, offset = {}, 0
    for name, tensor in stored.items():
        layout[name] = offset, tensor.nbytes
        offset += -(-tensor.nbytes // _ALIGNMENT) * _ALIGNMENT
    network = _as_stored(Network(weights, heads).eval(), stored)

    width, depth = network.encoder.norm.normalized_shape[0], len(network.encoder.layers)
    tokens = torch.zeros(1, 5, dtype=torch.long)
    encoder_inputs = dict(zip(ENCODER_INPUTS, (tokens, tokens + 1, torch.ones(1, 5, 8, dtype=torch.bool)), strict=True))
    encoder_inputs |= {f"past{layer}": torch.zeros(1, 3, 2 * width) for layer in range(depth)}
    encoder_axes = {name: {1: "earlier"} for name in encoder_inputs}
    encoder_axes |= {"ids": {1: "tokens"}, "positions": {1: "tokens"}, "visible": {1: "tokens", 2: "all"}}
    written = torch.zeros(3, LONGEST_FIX, dtype=torch.long)
    decoder_example = torch.zeros(3, LONGEST_FIX, width), torch.ones(3, dtype=torch.long), written, torch.arange(2)
    decoder_inputs = dict(zip(DECODER_INPUTS, decoder_example, strict=True))
    decoder_axes = {name: {0: "places" if name == "wanted" else "fixes"} for name in decoder_inputs}
    files = {FLOAT_ENCODER: _trace(network, "encoder", encoder_inputs, encoder_axes, layout)}
    for module in network.modules():
        if isinstance(module, _Int8Linear):
            module.as_float = False
    for layer in network.encoder.layers:
        layer.set_submodule("attention.attend", _FusedAttend(heads))
    files |= {
        ENCODER: _trace(network, "encoder", encoder_inputs, encoder_axes, layout),
        DECODER: _trace(network, "decoder", decoder_inputs, decoder_axes, layout),
        LAYOUT: json.dumps(layout).encode(),
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _as_stored(network: Network, stored: Mapping[str, Tensor]) -> Network:
    for name in stored:
        module, _, part = name.rpartition(".")
        if part == "scale":
            layer = _Int8Linear(*(stored[f"{module}.{part}"] for part in ("weight", "scale", "bias")))
            network.set_submodule(module, layer)
        elif name in HALF_PRECISION:
            network.get_submodule(module).half().register_forward_hook(lambda _, __, output: output.float())
    return network


def _trace(
    network: Network,
    part: str,
    inputs: dict[str, Tensor],
    axes: dict[str, dict[int, str]],
    layout: Mapping[str, tuple[int, int]],
) -> bytes:
    module, buffer = network.get_submodule(part), io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # Only the tracing exporter can leave the weights out, as inputs, and needs no further package.
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=20,
            export_params=False,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    for weight in model.graph.input[len(inputs) :]:
        kind = weight.type.tensor_type
        tensor = model.graph.initializer.add(name=weight.name, data_type=kind.elem_type)
        tensor.dims.extend(dimension.dim_value for dimension in kind.shape.dim)
        tensor.data_location = onnx.TensorProto.EXTERNAL
        for key, value in zip(
            ("location", "offset", "length"), (WEIGHTS, *layout[f"{part}.{weight.name}"]), strict=True
        ):
            tensor.external_data.add(key=key, value=str(value))
    del model.graph.input[len(inputs) :]
    for output in model.graph.output:
        output.type.tensor_type.ClearField("shape")
    return bytes(model.SerializeToString())
