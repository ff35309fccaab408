"""The default model's recipe file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from cgec_desk import Sensitivity
from cgec_desk.models.base import BaseModel
from trainer.loop import Schedule
from trainer.recipe_checks import parsing, require_sources
from trainer.stream import Stage


@dataclass(frozen=True)
class NetworkSettings:
    rank: int
    adapted_layers: int
    adapter_rate: float
    detector_rate: float
    decoder_rate: float
    batch_tokens: int


@dataclass(frozen=True)
class Source:
    """Files under the data folder, and how far their labels can be believed."""

    files: list[str] = field(default_factory=list)
    # In place of files: sources of correct text to put textbook errors into, this many for a grammar point.
    drills_from: list[str] = field(default_factory=list)
    drills_per_point: int = 0
    # Take the files' rows that mark errors without correcting them, and no others. They teach the detector alone.
    unfixed: bool = False
    # Below 1 for a corpus that is only partly corrected; its unchanged sentences are then left out.
    trust: float = 1.0
    # Rates of pseudo errors by kind, for a source of correct text.
    noise: dict[str, float] = field(default_factory=dict)
    # How many of its unseen sentences the ranker learns from, and how many more in their correct form.
    ranker_sentences: int = 0
    ranker_corrected: int = 0
    # The chance that other words than the annotator's, in the same place, are right too.
    other_fix_credit: float = 0.0

    @property
    def is_real(self) -> bool:
        """Whether it holds real corrections."""
        return not (self.noise or self.drills_from or self.unfixed)


@dataclass(frozen=True)
class Recipe:
    seed: int
    held_out: float
    base: BaseModel
    network: NetworkSettings
    schedule: Schedule
    sources: dict[str, Source]
    stages: list[Stage]
    # More correct text, for the n-gram counts alone.
    ngram_files: list[str]
    thresholds: dict[str, float]
    # A model folder whose weights training goes on from.
    start_from: Path | None = None
    # The finished weights are averaged with that model's, which have this share.
    start_share: float = 0.0

    @classmethod
    def parse(cls, table: dict[str, Any]) -> Self:
        with parsing(table) as rest:
            thresholds = rest.pop("thresholds")
            recipe = cls(
                seed=rest.pop("seed"),
                held_out=rest.pop("held_out"),
                base=BaseModel(**rest.pop("base")),
                network=NetworkSettings(**rest.pop("network")),
                schedule=Schedule(**rest.pop("schedule")),
                sources={name: Source(**source) for name, source in rest.pop("sources").items()},
                stages=[Stage(**stage) for stage in rest.pop("stages")],
                ngram_files=rest.pop("ngram_files", []),
                thresholds={str(name): thresholds[name] for name in Sensitivity},
                start_from=Path(rest.pop("start_from")) if "start_from" in rest else None,
                start_share=rest.pop("start_share", 0.0),
            )
            require_sources((name for stage in recipe.stages for name in stage.mix), recipe.sources)
            require_sources((name for source in recipe.sources.values() for name in source.drills_from), recipe.sources)
        return recipe
