"""The two calls that run the default network."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from cgec_desk.models.weights import Floats

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Encoded:
    """The detector's `scores` and the last `states`, a row a token. Only its own back end can read `memory`."""

    scores: Floats
    states: Floats
    memory: Any


class Backend(Protocol):
    @property
    def device(self) -> str: ...

    @property
    def sentences_at_once(self) -> int:
        """How many threads it takes to keep it busy."""

    def encode(self, ids: Integers, positions: Integers, visible: NDArray[np.bool_], past: Encoded | None) -> Encoded:
        """One row of tokens, which may attend to those of `past`."""

    def decode(self, masks: Floats, lengths: Integers, written: Integers, wanted: Integers) -> Floats:
        """See `network.Decoder.forward`."""
