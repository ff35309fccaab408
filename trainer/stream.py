"""An endless, resumable stream of batches, mixed from several sources by stage."""

import os
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar

import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

Item = TypeVar("Item")
Example = TypeVar("Example", bound=Sized)

_BATCHES_PER_POOL, _LARGEST_POOL = 48, 6000
_TYPICAL_LENGTH = 36
_MOST_WORKERS = 4


@dataclass(frozen=True)
class Stage:
    """Until this share of the budget, draw from the sources in these proportions."""

    until: float
    mix: dict[str, float]


@dataclass(frozen=True)
class _Origin:
    """All that a pool depends on: how much of each source was drawn before it, and the progress then."""

    drawn: dict[str, int]
    progress: float


_Pool = tuple[_Origin, list[dict[str, NDArray[Any]]]]


class MixedStream(Dataset[_Pool], Generic[Item, Example]):
    """Draws each source without replacement, and batches examples of like length from a small pool."""

    def __init__(
        self,
        sources: Mapping[str, Sequence[Item]],
        stages: Sequence[Stage],
        make: Callable[[str, Item, random.Random], Example],
        collate: Callable[[list[Example]], dict[str, Tensor]],
        batch_tokens: int,
        seed: int,
        device: torch.device,
    ) -> None:
        self._sources = {name: random.Random(seed).sample(items, len(items)) for name, items in sources.items()}
        self._stages, self._make, self._collate = stages, make, collate
        self._batch_tokens, self._seed = batch_tokens, seed
        # One core cannot feed a GPU. Only forked workers can share `make`.
        self._workers = (
            min(os.cpu_count() or 1, _MOST_WORKERS) if (device.type, sys.platform) == ("cuda", "linux") else 0
        )
        self._origin, self._progress = _Origin(dict.fromkeys(sources, 0), 0.0), 0.0
        self._pool: list[dict[str, NDArray[Any]]] = []
        self._pools: Iterator[_Pool] | None = None

    def next(self, progress: float) -> dict[str, Tensor]:
        self._progress = progress
        if not self._pool:
            self._take_pool()
        return {name: torch.from_numpy(array) for name, array in self._pool.pop().items()}

    def state_dict(self) -> dict[str, Any]:
        return asdict(self._origin) | {"left": len(self._pool)}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._origin = _Origin(self._origin.drawn | state["drawn"], state["progress"])
        self._progress, self._pools = state["progress"], None
        self._take_pool()
        del self._pool[state["left"] :]

    def close(self) -> None:
        """Stop the workers."""
        self._pools = None

    def _take_pool(self) -> None:
        if self._pools is None:
            forking: dict[str, Any] = {"multiprocessing_context": "fork", "prefetch_factor": 1} if self._workers else {}
            loader = DataLoader(
                self, None, sampler=self._origins(), num_workers=self._workers, collate_fn=tuple, **forking
            )
            self._pools = iter(loader)
        self._origin, self._pool = next(self._pools)

    def _origins(self) -> Iterator[_Origin]:
        origin = self._origin
        while True:
            yield origin
            counts = Counter(self._draw(origin)[0])
            origin = _Origin({name: drawn + counts[name] for name, drawn in origin.drawn.items()}, self._progress)

    def _draw(self, origin: _Origin) -> tuple[list[str], random.Random]:
        """The source of each of the pool's examples."""
        rng = random.Random(f"{self._seed} {sum(origin.drawn.values())}")
        stage = next((stage for stage in self._stages if origin.progress < stage.until), self._stages[-1])
        mix = {name: share for name, share in stage.mix.items() if self._sources[name]}
        count = min(_BATCHES_PER_POOL * self._batch_tokens // _TYPICAL_LENGTH, _LARGEST_POOL)
        return rng.choices(list(mix), list(mix.values()), k=count), rng

    def __getitem__(self, origin: _Origin) -> _Pool:
        names, rng = self._draw(origin)
        drawn, examples = dict(origin.drawn), []
        for name in names:
            items = self._sources[name]
            examples.append(self._make(name, items[drawn[name] % len(items)], rng))
            drawn[name] += 1
        batches: list[list[Example]] = [[]]
        for example in sorted(examples, key=len):
            if batches[-1] and len(example) * (len(batches[-1]) + 1) > self._batch_tokens:
                batches.append([])
            batches[-1].append(example)
        rng.shuffle(batches)
        # As arrays, because tensors would come from a worker through shared memory, of which containers have little.
        return origin, [{name: tensor.numpy() for name, tensor in self._collate(own).items()} for own in batches]
