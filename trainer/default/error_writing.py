"""Sample errors for correct sentences from a network that was trained from correct to wrong."""

import random
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch

from cgec_desk.checker.default.places import Opinion, Place
from cgec_desk.language.words import short_bounds
from cgec_desk.models.network import Network
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.weights import Floats
from cgec_desk.models.windows import LONGEST_FIX, Tag, Window, lay_out
from cgec_desk.text.findings import ErrorType
from trainer.corpus import Sentence
from trainer.default.examples import Example, collate
from trainer.noise.written import Error

_LEAST_ERRORS, _CHARACTERS_AN_ERROR = 4, 2
_LONGEST_SWAPPED_PART = 10
# Characters this much less likely than the likeliest are junk rather than a learner's.
_LEAST_SHARE_OF_BEST = 0.005


class ErrorWriter:
    def __init__(self, network: Network, vocabulary: Vocabulary, device: torch.device) -> None:
        self._network, self._vocabulary, self._device = network.to(device).eval(), vocabulary, device

    @torch.inference_mode()
    def write(self, texts: Sequence[str]) -> list[list[Error]]:
        """For each text, errors in proportion to their chances, each written as if it were the only one."""
        rng = random.Random(texts[0])
        scores = self._encode([self._example(text, []) for text in texts])[0].cpu().numpy()
        places = [
            sample_places(text, Opinion.of(own[1 : len(text) + 2]), rng)
            for text, own in zip(texts, scores, strict=True)
        ]
        blanks = [[p for p in own if p.own_fix(text) is None] for text, own in zip(texts, places, strict=True)]
        fills = iter(self._fill(list(map(self._example, texts, blanks)), rng))

        def error(text: str, place: Place) -> Error:
            own = place.own_fix(text)
            return place.start, place.end, next(fills) if own is None else own

        written = [[error(text, place) for place in own] for text, own in zip(texts, places, strict=True)]
        return [[e for e in own if text[e[0] : e[1]] != e[2]] for text, own in zip(texts, written, strict=True)]

    def _example(self, text: str, blanks: list[Place]) -> Example:
        ids = self._vocabulary.sentence_ids(text)
        windows = [Window(p.start, p.end, (self._vocabulary.mask,) * p.length, hinted=True) for p in blanks]
        return Example(Sentence(text), 1, ids, ids[1:-1], lay_out(ids, windows), [[0] * p.length for p in blanks], [])

    def _encode(self, examples: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
        """The detector's scores, and the states at each blank's masks."""
        batch = {name: tensor.to(self._device) for name, tensor in collate(examples).items()}
        with torch.autocast("cuda", torch.bfloat16, enabled=self._device.type == "cuda"):
            scores, states, *_ = self._network.encoder(batch["ids"], batch["positions"], batch["visible"])
        return scores.float(), states.float().flatten(0, 1)[batch["masks"][1:]]

    def _fill(self, examples: list[Example], rng: random.Random) -> list[str]:
        sizes = [len(fix) for example in examples for fix in example.fixes]
        if not sizes:
            return []
        masks, lengths = self._encode(examples)[1], torch.tensor(sizes, device=self._device)
        written = torch.zeros(len(sizes), LONGEST_FIX, dtype=torch.long, device=self._device)
        generator = torch.Generator(self._device).manual_seed(rng.getrandbits(32))
        for step in range(max(sizes)):
            rows = (lengths > step).nonzero()[:, 0]
            wanted = torch.arange(len(rows), device=self._device) * LONGEST_FIX + step
            chances = self._network.decoder(masks[rows], lengths[rows], written[rows], wanted).exp()
            chances *= chances >= _LEAST_SHARE_OF_BEST * chances.amax(-1, keepdim=True)
            written[rows, step] = torch.multinomial(chances, 1, generator=generator)[:, 0]
        writable = self._vocabulary.writable
        return ["".join(writable[i] for i in row[:size]) for row, size in zip(written.tolist(), sizes, strict=True)]


def sample_places(text: str, opinion: Opinion, rng: random.Random) -> list[Place]:
    """Places in proportion to the detector's chances. They hold a word, a character of one, or a swap of words."""
    size, bounds = len(text), short_bounds(text)
    chances = {
        Place(ErrorType.MISSING, at, at, length): chance
        for at, row in enumerate(opinion.gaps[:, 1:].tolist())
        for length, chance in enumerate(row, 1)
        if chance > 1e-4
    }
    for kind, tag in ((ErrorType.REDUNDANT, Tag.DELETE), (ErrorType.SELECTION, Tag.REPLACE)):
        own = opinion.tags[:, tag].tolist()
        for start, end in pairwise(bounds):
            whole = min(own[start:end])
            chances[Place(kind, start, end, 0)] = whole
            if end - start > 1:
                chances |= {Place(kind, at, at + 1, 0): own[at] - whole for at in range(start, end)}
    first, second = opinion.tags[:size, Tag.SWAP_FIRST], opinion.tags[:size, Tag.SWAP_SECOND]
    cuts = np.minimum(first[:-1], second[1:]).tolist()
    chances |= {Place(ErrorType.WORD_ORDER, at, at, 0): cuts[at - 1] for at in bounds[1:-1]}

    def completed(place: Place) -> Place:
        start, end = place.start, place.end
        if place.type is ErrorType.SELECTION:
            (length,) = rng.choices(range(1, LONGEST_FIX + 1), opinion.lengths[start].tolist())
            return Place(place.type, start, end, length)
        if place.type is ErrorType.WORD_ORDER:
            left = _run_length(first[:start][::-1], [start - bound for bound in bounds], rng)
            right = _run_length(second[start:], [bound - start for bound in bounds], rng)
            return Place(place.type, start - left, start + right, left + right, left)
        return place

    count = _LEAST_ERRORS + size // _CHARACTERS_AN_ERROR
    return list(map(completed, rng.choices(list(chances), list(chances.values()), k=count)))


def _run_length(chances: Floats, word_ends: list[int], rng: random.Random) -> int:
    """How far a part reaches from the cut: most likely to where its tag's chance falls most."""
    values = [*chances.tolist(), 0.0]
    ends = [end for end in word_ends if 0 < end <= _LONGEST_SWAPPED_PART] or [1]
    return rng.choices(ends, [max(min(values[:end]) - values[end], 1e-9) for end in ends])[0]
