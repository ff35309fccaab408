"""What the checker needs of a model."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Protocol

from cgec_desk.text.findings import Finding

DEVICES = ("auto", "cpu", "gpu")


class Sensitivity(StrEnum):
    """Three cut-offs on confidence. Each shows all that the one before it shows."""

    CAREFUL = "careful"
    BALANCED = "balanced"
    THOROUGH = "thorough"


class Engine(Protocol):
    """Finds errors in one plain sentence: simplified, with no spaces or markup."""

    @property
    def thresholds(self) -> Mapping[str, float]:
        """The least confidence that each sensitivity shows."""

    @property
    def device(self) -> str:
        """Where the model is running now, for people to read."""

    @property
    def workers(self) -> int:
        """How many sentences it may be working on at once."""

    def find(self, sentence: str, least: float) -> list[Finding]:
        """Findings in any order. Where they overlap, the checker keeps the more confident.

        Those with a confidence under `least` may be left out, and the others are the same whatever `least` is.
        """
