"""The default model's recipe file."""

import math
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, Self

from cgec_desk import Sensitivity
from cgec_desk.models.base import BaseModel
from trainer.loop import Schedule
from trainer.noise.learner import KINDS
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
    dropout: float = 0.0

    def with_rates_times(self, factor: float) -> Self:
        rates = ("adapter_rate", "detector_rate", "decoder_rate")
        return replace(self, **{name: factor * getattr(self, name) for name in rates})


@dataclass(frozen=True)
class EarlierRun:
    """A run before the last, with this `share` of the time, and the network's rates times `rate_factor`."""

    share: float
    mix: dict[str, float]
    batch_tokens: int
    rate_factor: float = 1.0


@dataclass(frozen=True)
class Source:
    """Files under the data folder, and how far their labels can be believed."""

    files: list[str] = field(default_factory=list)
    # In place of files: sources of correct text to put textbook errors into, this many for a grammar point.
    drills_from: list[str] = field(default_factory=list)
    drills_per_point: int = 0
    # In place of files: how many sentences to build from each of the frames in trainer/noise/frames.
    per_frame: int = 0
    # In place of files: sources whose sentences are taken in their corrected form.
    corrected_from: list[str] = field(default_factory=list)
    # Take the files' rows that mark errors without correcting them, and no others. They teach the detector alone.
    unfixed: bool = False
    # Below 1 for a corpus that is only partly corrected; its unchanged sentences are then left out.
    trust: float = 1.0
    # Rates of pseudo errors by kind, for a source of correct text.
    noise: dict[str, float] = field(default_factory=dict)
    # The share of its sentences that get a keyboard error beside those that they have.
    typos: float = 0.0
    # How many of its unseen sentences the ranker learns from, and how many more in their correct form.
    ranker_sentences: int = 0
    ranker_corrected: int = 0
    # The chance that other words than the annotator's, in the same place, are right too.
    other_fix_credit: float = 0.0

    def __post_init__(self) -> None:
        if set(self.noise) - set(KINDS) or math.fsum(self.noise.values()) > 1:
            raise ValueError(f"noise must give rates, adding up to 1 at most, for some of {', '.join(KINDS)}")

    @property
    def is_real(self) -> bool:
        """Whether it holds real corrections."""
        return not (self.noise or self.drills_from or self.per_frame or self.corrected_from or self.unfixed)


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
    # Trains the correct-to-wrong network that writes `back_translation` noise.
    back_translation: EarlierRun | None = None
    # Trains on pseudo errors first, unless there is a model to start from.
    pretraining: EarlierRun | None = None

    def for_run(self, earlier: EarlierRun) -> Self:
        network = replace(self.network.with_rates_times(earlier.rate_factor), batch_tokens=earlier.batch_tokens)
        return replace(
            self, network=network, schedule=self.schedule.part(earlier.share), stages=[Stage(1, earlier.mix)]
        )

    def for_last_run(self) -> Self:
        schedule = self.schedule.part(1 - sum(run.share for run in self._earlier_runs))
        return replace(self, schedule=schedule, start_share=self.start_share if self.start_from else 0)

    @property
    def _earlier_runs(self) -> list[EarlierRun]:
        return [run for run in (self.back_translation, self.pretraining) if run]

    def _check(self) -> None:
        mixes = [stage.mix for stage in self.stages] + [run.mix for run in self._earlier_runs]
        borrowed = [source.drills_from + source.corrected_from for source in self.sources.values()]
        require_sources(chain(*mixes, *borrowed), self.sources)
        shares = [run.share for run in self._earlier_runs]
        if sum(shares) >= 1 or min(shares, default=1) <= 0:
            raise ValueError("the earlier runs' shares must be above 0, and leave some time for the last")
        if not self.back_translation and any("back_translation" in source.noise for source in self.sources.values()):
            raise ValueError("back_translation noise needs a [back_translation] table")

    @classmethod
    def parse(cls, table: dict[str, Any]) -> Self:
        with parsing(table) as rest:
            thresholds = rest.pop("thresholds")
            earlier = {
                name: EarlierRun(**rest.pop(name)) for name in ("back_translation", "pretraining") if name in rest
            }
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
                back_translation=earlier.get("back_translation"),
                pretraining=None if "start_from" in table else earlier.get("pretraining"),
            )
            recipe._check()
        return recipe
