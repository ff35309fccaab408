"""A detector's recipe file."""

from dataclasses import dataclass
from typing import Any, Self

from cgec_desk.models.papers.features import FEATURES
from cgec_desk.models.papers.tagger import Shape
from trainer.correctors.recipe import CorrectorSettings, Learning, Plan
from trainer.recipe_checks import parsing


@dataclass(frozen=True, kw_only=True)
class DetectorSettings(Learning):
    features: list[str]
    # The CoNLL-U file, under the data folder, that the "dependencies" feature comes from.
    conllu: str = ""
    # Above 1, a false alarm costs more than a miss.
    false_alarm_weight: float = 1.0

    def __post_init__(self) -> None:
        if not self.features or set(self.features) - set(FEATURES):
            raise ValueError(f"the features must be among {', '.join(FEATURES)}")
        if ("bert" in self.features) != bool(self.checkpoint):
            raise ValueError("the bert feature and a checkpoint go together")
        if ("dependencies" in self.features) != bool(self.conllu):
            raise ValueError("the dependencies feature and a conllu file go together")
        if self.false_alarm_weight <= 0:
            raise ValueError("false_alarm_weight must be above 0")


@dataclass(frozen=True, kw_only=True)
class Seq2SeqSettings(CorrectorSettings):
    """The corrector whose rewrite is merged with the 3-grams. It learns from the detector's own sources."""

    # Its part of the schedule.
    share: float

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.share < 1:
            raise ValueError("the seq2seq model's share must be between 0 and 1")


@dataclass(frozen=True)
class DetectorRecipe:
    plan: Plan
    model: DetectorSettings
    shape: Shape
    trigram_files: list[str]
    seq2seq: Seq2SeqSettings | None

    @classmethod
    def parse(cls, table: dict[str, Any]) -> Self:
        with parsing(table) as rest:
            recipe = cls(
                Plan.take_from(rest),
                DetectorSettings(**rest.pop("model")),
                Shape(**rest.pop("shape", {})),
                rest.pop("trigrams")["files"],
                Seq2SeqSettings(**rest.pop("seq2seq")) if "seq2seq" in rest else None,
            )
            if any(source.noise != "none" for source in recipe.plan.sources.values()):
                raise ValueError("a detector's sources take no noise")
        return recipe
