"""The default network with its adapters, and the losses that it learns from."""

from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from torch.nn import functional

from cgec_desk.models.base import BaseModel
from cgec_desk.models.network import Network
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.weights import Floats, merged_weights
from cgec_desk.models.windows import GAP_COLUMNS, JUDGE_COLUMN, LENGTH_COLUMNS, TAG_COLUMNS
from trainer.default.examples import IGNORED
from trainer.default.recipe import NetworkSettings

# Losses are sums over a batch, so that every error counts alike in short and long sentences.
_TOKENS_PER_UNIT_OF_LOSS = 25
_FILL_WEIGHT, _LENGTH_WEIGHT, _JUDGE_WEIGHT, _SPELLING_WEIGHT = 0.5, 0.3, 1.0, 0.3
# A handful of weights that have far to go.
_DOUBT_RATE_FACTOR = 4
_PRIOR_OF_PADDING = -30.0

CHOICES = "encoder.speller.choices"


class Objective(nn.Module):
    def __init__(self, base: BaseModel, vocabulary: Vocabulary, settings: NetworkSettings) -> None:
        super().__init__()
        self._settings = settings
        self.network = Network(dict(merged_weights(base.weights(), vocabulary, {})), base.attention_heads)
        depth = len(self.network.encoder.layers)
        adapted = "|".join(map(str, range(max(depth - settings.adapted_layers, 0), depth)))
        targets = rf"encoder\.layers\.({adapted})\..*\.(qkv|out|up|down)"
        config = LoraConfig(r=settings.rank, lora_alpha=settings.rank, target_modules=targets)
        inject_adapter_in_model(config, self.network)
        for name in self.network.untrained:
            self.network.get_parameter(name).requires_grad_()
        for layer in self.network.encoder.layers:
            for part in ("attention.out", "feed_forward.down"):
                layer.get_submodule(part).register_forward_hook(self._drop_out)
        self.network.encoder.speller.register_forward_hook(self._keep_spelling)

    def start_speller(self, choices: NDArray[Any], vocabulary: Vocabulary) -> None:
        """With these choices, and BERT's own masked-word head."""
        speller, decoder = self.network.encoder.speller, self.network.decoder
        speller.choices.copy_(torch.from_numpy(choices))
        speller.transform[0].load_state_dict(decoder.transform.state_dict())
        speller.transform[2].load_state_dict(decoder.transform_norm.state_dict())
        prior = speller.prior.weight.data[:, 0].zero_()
        prior[vocabulary.ids(vocabulary.writable)], prior[0] = decoder.output.bias, _PRIOR_OF_PADDING

    def _keep_spelling(self, _module: nn.Module, _inputs: object, output: Tensor) -> None:
        self._spelling = output.float()

    def _drop_out(self, _module: nn.Module, _inputs: object, output: Tensor) -> Tensor:
        return functional.dropout(output, self._settings.dropout, self.training)

    def parameter_groups(self) -> list[dict[str, Any]]:
        rates = {
            "encoder.layers.": self._settings.adapter_rate,
            "encoder.detector.": self._settings.detector_rate,
            "decoder.": self._settings.decoder_rate,
            "encoder.speller.": self._settings.decoder_rate,
            "encoder.effect_of_doubt": self._settings.detector_rate * _DOUBT_RATE_FACTOR,
        }
        return [
            {"params": [weight for name, weight in self._trained().items() if name.startswith(prefix)], "lr": rate}
            for prefix, rate in rates.items()
        ]

    def trained_weights(self) -> dict[str, Any]:
        """What a model folder stores."""
        stored = {name: weight.detach().cpu().half().numpy() for name, weight in self._trained().items()}
        return stored | {CHOICES: self.network.encoder.speller.choices.cpu().short().numpy()}

    def move_towards(self, trained: Mapping[str, Floats], share: float) -> None:
        for name, weight in self._trained().items():
            if name in trained:
                weight.data.lerp_(torch.from_numpy(trained[name]).to(weight), share)

    def _trained(self) -> dict[str, nn.Parameter]:
        weights = self.network.named_parameters()
        return {name.removesuffix(".default.weight"): weight for name, weight in weights if weight.requires_grad}

    def forward(self, **batch: Tensor) -> dict[str, Tensor]:
        scores, states, *_ = self.network.encoder(batch["ids"], batch["positions"], batch["visible"])
        scores, states = scores.flatten(0, 1).float(), states.flatten(0, 1)  # [B * T, ...]

        def detector_loss(columns: slice) -> Tensor:
            own, allowed = scores[:, columns], batch["allowed"][..., columns]  # allowed: [B, T, C]
            each: Tensor = own.logsumexp(-1) - own.masked_fill(~allowed.flatten(0, 1), -torch.inf).logsumexp(-1)
            return (each * torch.where(allowed[..., 0], batch["trust"][:, None], 1.0).flatten()).sum()

        # Only a token whose right character is among its choices teaches the speller.
        meant = self.network.encoder.speller.choices[batch["ids"]] == batch["meant"][..., None]  # [B, T, CHOICES]
        misspelling = -(self._spelling.log_softmax(-1) * meant).sum(-1)
        trust = torch.where(meant[..., 0], batch["trust"][:, None], 1.0)
        fixes, wanted = batch["fixes"], batch["wanted"]  # fixes: [N, L]
        lengths = (fixes != IGNORED).sum(-1)
        written = self.network.decoder(states[batch["masks"]], lengths, fixes.clamp(min=0), wanted)
        voting = batch["voters"] != IGNORED
        votes = (scores[:, JUDGE_COLUMN][batch["voters"].clamp(min=0)] * voting).sum(-1) / voting.sum(-1)
        losses = {
            "tags": detector_loss(TAG_COLUMNS),
            "gaps": detector_loss(GAP_COLUMNS),
            "lengths": _LENGTH_WEIGHT * detector_loss(LENGTH_COLUMNS),
            "spelling": _SPELLING_WEIGHT * (misspelling * trust).sum(),
            "fill": _FILL_WEIGHT * functional.nll_loss(written, fixes.flatten()[wanted], reduction="sum"),
            "judge": _JUDGE_WEIGHT
            * functional.binary_cross_entropy_with_logits(votes.float(), batch["verdicts"], reduction="sum"),
        }
        return {name: loss * _TOKENS_PER_UNIT_OF_LOSS / len(scores) for name, loss in losses.items()}
