"""The default model: a BART whose encoder is BERT's, with a detector on top and a one-layer decoder.

Shapes: B sentences, T tokens, P earlier tokens, N fixes, L characters of a fix, D width.
The layers are written out because transformers' BERT cannot attend to an earlier pass's keys and values.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from cgec_desk.models.weights import Floats
from cgec_desk.models.windows import GAP_COLUMNS, JUDGE_COLUMN, LONGEST_FIX, TAG_COLUMNS

_NORM_EPSILON = 1e-12


class Attend(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
        def by_head(states: Tensor) -> Tensor:
            return states.reshape(states.shape[0], states.shape[1], self.heads, -1).transpose(1, 2)

        mixed = functional.scaled_dot_product_attention(by_head(query), by_head(key), by_head(value), bias)
        return mixed.transpose(1, 2).flatten(2)


class SelfAttention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.width, self.attend = width, Attend(heads)
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width, _NORM_EPSILON)

    def forward(self, states: Tensor, bias: Tensor, past: Tensor | None = None) -> tuple[Tensor, Tensor]:
        query, present = self.qkv(states).split([self.width, 2 * self.width], dim=-1)  # present: [B, T, 2D]
        key, value = (present if past is None else torch.cat([past, present], dim=1)).split(self.width, dim=-1)
        return self.norm(states + self.out(self.attend(query, key, value, bias))), present


class FeedForward(nn.Module):
    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.up = nn.Linear(width, inner)
        self.down = nn.Linear(inner, width)
        self.norm = nn.LayerNorm(width, _NORM_EPSILON)

    def forward(self, states: Tensor) -> Tensor:
        result: Tensor = self.norm(states + self.down(functional.gelu(self.up(states))))
        return result


class EncoderLayer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int) -> None:
        super().__init__()
        self.attention = SelfAttention(width, heads)
        self.feed_forward = FeedForward(width, inner)

    def forward(self, states: Tensor, bias: Tensor, past: Tensor | None) -> tuple[Tensor, Tensor]:
        states, present = self.attention(states, bias, past)
        return self.feed_forward(states), present


class Speller(nn.Module):
    """BERT's masked-word head, asked without a mask whether a character or one confused with it fits better.

    BERT knows that 老室 is 老师, but a small detector cannot learn every word from the errors that it is shown.
    """

    CHOICES = 33
    # All of the choices' vectors at once would be the largest thing in a pass, and the runtime keeps that memory.
    _AT_ONCE = 4

    def __init__(self, tokens: int, width: int) -> None:
        super().__init__()
        # Each token's choices, itself first. Whole numbers, stored as floats like every other weight.
        self.choices: Tensor
        self.register_buffer("choices", torch.zeros(tokens, self.CHOICES))
        self.transform = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width, _NORM_EPSILON))
        self.prior = nn.Embedding(tokens, 1)

    def forward(self, states: Tensor, ids: Tensor, words: nn.Module) -> Tensor:
        """The score of each of each token's choices: [B, T, CHOICES]."""
        choices = functional.embedding(ids, self.choices).long()
        guess = self.transform(states).unsqueeze(-1)  # [B, T, D, 1]
        fits = [words(choices[..., at : at + self._AT_ONCE]) @ guess for at in range(0, self.CHOICES, self._AT_ONCE)]
        scores: Tensor = torch.cat(fits, dim=-2) + self.prior(choices)
        return scores.squeeze(-1)


class Encoder(nn.Module):
    """BERT, the speller and the detector."""

    # The speller's log-odds of another character matter only between these.
    _NO_DOUBT, _ALL_DOUBT = -8.0, 6.0

    def __init__(self, weights: Mapping[str, Floats], heads: int) -> None:
        super().__init__()
        inner, width = weights["encoder.layers.0.feed_forward.up.weight"].shape
        depth = sum(name.endswith("qkv.weight") and name.startswith("encoder.") for name in weights)
        self.words = nn.Embedding(len(weights["encoder.words.weight"]), width)
        self.positions = nn.Embedding(len(weights["encoder.positions.weight"]), width)
        self.norm = nn.LayerNorm(width, _NORM_EPSILON)
        self.layers = nn.ModuleList(EncoderLayer(width, inner, heads) for _ in range(depth))
        self.detector = nn.Sequential(nn.Linear(3 * width, 256), nn.GELU(), nn.Linear(256, JUDGE_COLUMN + 1))
        # Most characters are right, so the detector starts by saying so.
        self.detector.get_parameter("2.bias").data[[TAG_COLUMNS.start, GAP_COLUMNS.start]] = 4.5
        self.speller = Speller(self.words.num_embeddings, width)
        # A model that was trained without the speller keeps these zeros, and so its findings.
        self.effect_of_doubt = nn.Parameter(torch.zeros(JUDGE_COLUMN + 1))

    def forward(self, ids: Tensor, positions: Tensor, visible: Tensor, *past: Tensor) -> tuple[Tensor, ...]:
        """The detector's scores, the last states, then each layer's keys and values. `visible` is [B, T, P + T]."""
        bias = torch.where(visible, 0.0, -1e4)[:, None]
        states = middle = self.norm(self.words(ids) + self.positions(positions))
        presents = []
        for index, layer in enumerate(self.layers):
            states, present = layer(states, bias, past[index] if past else None)
            presents.append(present)
            if index + 1 == 2 * len(self.layers) // 3:
                middle = states
        # The middle layers know most about syntax, and a gap lies between two tokens.
        previous = torch.cat([states[:, :1], states[:, :-1]], dim=1)
        scores = self.detector(torch.cat([middle, previous, states], dim=-1))
        own, others = self.speller(states, ids, self.words).split([1, Speller.CHOICES - 1], dim=-1)
        doubt = (others.logsumexp(-1, keepdim=True) - own).clamp(self._NO_DOUBT, self._ALL_DOUBT) - self._NO_DOUBT
        return scores + doubt * self.effect_of_doubt, states, *presents


class Decoder(nn.Module):
    """One BART decoder layer that adjusts BERT's masked-word guess by the characters already written."""

    _WIDTH, _HEADS = 256, 4

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        super().__init__()
        writable, width = weights["decoder.output.weight"].shape
        self.characters = nn.Embedding(writable, width)
        self.steps = nn.Embedding(LONGEST_FIX, self._WIDTH)
        self.read_state = nn.Linear(width, self._WIDTH)
        self.read_previous = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, self._WIDTH))
        self.attention = SelfAttention(self._WIDTH, self._HEADS)
        self.cross_query = nn.Linear(self._WIDTH, self._WIDTH)
        self.cross_key_value = nn.Linear(self._WIDTH, 2 * self._WIDTH)
        self.cross_attend = Attend(self._HEADS)
        self.cross_norm = nn.LayerNorm(self._WIDTH)
        self.feed_forward = FeedForward(self._WIDTH, 2 * self._WIDTH)
        self.adjust = nn.Linear(self._WIDTH, width)
        self.transform = nn.Linear(width, width)
        self.transform_norm = nn.LayerNorm(width, _NORM_EPSILON)
        self.output = nn.Linear(width, writable)
        # With no adjustment at first, the decoder starts exactly as good as BERT.
        nn.init.zeros_(self.adjust.weight)
        nn.init.zeros_(self.adjust.bias)
        nn.init.normal_(self.steps.weight, std=0.1)

    def forward(self, masks: Tensor, lengths: Tensor, written: Tensor, wanted: Tensor) -> Tensor:
        """Log-probabilities of the characters at the `wanted` places, which index [N * L].

        `masks` [N, L, D] are the encoder's states at the masks, and `written` [N, L] the fixes so far.
        """
        steps = torch.arange(LONGEST_FIX, device=masks.device)
        memory = self.read_state(masks) + self.steps(steps)
        previous = functional.pad(self.read_previous(self.characters(written[:, :-1])), (0, 0, 1, 0))
        states, _ = self.attention(memory + previous, torch.where(steps <= steps[:, None], 0.0, -1e4))
        key, value = self.cross_key_value(memory).split(self._WIDTH, dim=-1)
        within = torch.where(steps < lengths[:, None], 0.0, -1e4)[:, None, None]
        states = self.cross_norm(states + self.cross_attend(self.cross_query(states), key, value, within))
        adjusted = masks.flatten(0, 1)[wanted] + self.adjust(self.feed_forward(states).flatten(0, 1)[wanted])
        return functional.log_softmax(self.output(self.transform_norm(functional.gelu(self.transform(adjusted)))), -1)


class Network(nn.Module):
    """`untrained` names the parameters that `weights` did not have."""

    def __init__(self, weights: Mapping[str, Floats], heads: int) -> None:
        super().__init__()
        self.encoder = Encoder(weights, heads)
        self.decoder = Decoder(weights)
        tensors = {name: torch.from_numpy(weight) for name, weight in weights.items()}
        self.load_state_dict(tensors, strict=False)
        self.untrained = [name for name, _ in self.named_parameters() if name not in weights]
