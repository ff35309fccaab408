"""The default network on torch, in float32, for GPUs. Sentences that are checked at the same time share passes."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from cgec_desk.models.backend import Encoded, Integers
from cgec_desk.models.batcher import Batcher
from cgec_desk.models.network import Network
from cgec_desk.models.weights import Floats
from cgec_desk.models.windows import LONGEST_FIX

_ToEncode = tuple[Integers, Integers, NDArray[np.bool_], Encoded | None]
_ToDecode = tuple[Floats, Integers, Integers, Integers]


class TorchBackend:
    sentences_at_once = 32

    def __init__(self, weights: Mapping[str, Floats], heads: int, device: str) -> None:
        self._device = device
        self._network = Network(weights, heads).to(device).eval()
        self._encode, self._decode = Batcher(self._encode_all), Batcher(self._decode_all)
        encoder = self._network.encoder
        self._no_memory = torch.zeros(0, len(encoder.layers), 2 * encoder.words.embedding_dim, device=device)

    @property
    def device(self) -> str:
        return "CPU (float32)" if self._device == "cpu" else f"GPU ({self._device.upper()})"

    def encode(self, ids: Integers, positions: Integers, visible: NDArray[np.bool_], past: Encoded | None) -> Encoded:
        return self._encode((ids, positions, visible, past))

    def decode(self, masks: Floats, lengths: Integers, written: Integers, wanted: Integers) -> Floats:
        return self._decode((masks, lengths, written, wanted))

    @torch.inference_mode()
    def _encode_all(self, requests: list[_ToEncode]) -> list[Encoded]:
        memories = [past.memory if past else self._no_memory for *_, past in requests]
        earlier = pad_sequence(memories, batch_first=True)  # [B, P, layers, 2D]
        sizes, start = [len(request[0]) for request in requests], earlier.shape[1]
        ids, positions = np.zeros((2, len(sizes), max(sizes)), dtype=np.int64)
        visible = np.zeros((len(sizes), max(sizes), start + max(sizes)), dtype=bool)
        for row, (size, (own_ids, own_positions, sees, _)) in enumerate(zip(sizes, requests, strict=True)):
            ids[row, :size], positions[row, :size] = own_ids, own_positions
            visible[row, :size, : len(memories[row])] = sees[:, :-size]
            visible[row, :size, start : start + size] = sees[:, -size:]
        past = earlier.unbind(2) if start else ()
        scores, states, *presents = self._network.encoder(*self._tensors(ids, positions, visible), *past)
        scores, states, memory = scores.cpu().numpy(), states.cpu().numpy(), torch.stack(presents, dim=2)
        return [Encoded(scores[row, :size], states[row, :size], memory[row, :size]) for row, size in enumerate(sizes)]

    @torch.inference_mode()
    def _decode_all(self, requests: list[_ToDecode]) -> list[Floats]:
        masks, lengths, written, wanted = zip(*requests, strict=True)
        starts = accumulate(map(len, masks), initial=0)
        places = [own + start * LONGEST_FIX for own, start in zip(wanted, starts, strict=False)]
        result = self._network.decoder(*self._tensors(*map(np.concatenate, (masks, lengths, written, places))))
        return np.split(result.cpu().numpy(), list(accumulate(map(len, wanted[:-1]))))

    def _tensors(self, *arrays: NDArray[Any]) -> list[torch.Tensor]:
        return [torch.from_numpy(array).to(self._device) for array in arrays]
