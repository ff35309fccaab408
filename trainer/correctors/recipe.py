"""A corrector's recipe file, and the parts that a detector's shares with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from cgec_desk.errors import CgecError
from trainer.corpus import Sentence, deduplicate, read_sentences
from trainer.loop import Schedule
from trainer.noise.back_translation import BackTranslationSettings
from trainer.noise.maskgec import MaskGecSettings
from trainer.recipe_checks import parsing, require_sources
from trainer.stream import Stage

ARCHITECTURES = ("transformer", "bert-encoder", "bart-from-bert", "pretrained")
NOISES = ("none", "static-maskgec", "dynamic-maskgec", "back-translation")


@dataclass(frozen=True, kw_only=True)
class Learning:
    # A folder or a hub name.
    checkpoint: str = ""
    # Above 0, the checkpoint's weights are frozen and learn through adapters of this rank.
    adapter_rank: int = 0
    checkpoint_rate: float = 3e-5
    # For the weights that do not come from the checkpoint.
    rate: float = 5e-4
    batch_tokens: int = 600


@dataclass(frozen=True, kw_only=True)
class CorrectorSettings(Learning):
    architecture: str
    # Of the plain Transformer. The others take these three from their checkpoint.
    width: int = 512
    attention_heads: int = 8
    encoder_layers: int = 6
    decoder_layers: int = 6
    dropout: float = 0.1
    label_smoothing: float = 0.1

    def __post_init__(self) -> None:
        if self.architecture not in ARCHITECTURES:
            raise ValueError(f"the architecture must be one of {', '.join(ARCHITECTURES)}")
        if bool(self.checkpoint) == (self.architecture == "transformer"):
            raise ValueError("every architecture but the plain transformer needs a checkpoint, and that takes none")


@dataclass(frozen=True)
class Source:
    files: list[str]
    noise: str = "none"
    # For a corpus that is only partly corrected, where an unchanged sentence is not a correct one.
    only_changed: bool = False

    def __post_init__(self) -> None:
        if self.noise not in NOISES:
            raise ValueError(f"a source's noise must be one of {', '.join(NOISES)}")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What is learned from, in what order, and for how long."""

    seed: int
    schedule: Schedule
    sources: dict[str, Source]
    stages: list[Stage]

    def __post_init__(self) -> None:
        if not self.stages:
            raise ValueError("there must be at least one stage")
        require_sources((name for stage in self.stages for name in stage.mix), self.sources)

    @classmethod
    def take_from(cls, table: dict[str, Any]) -> Self:
        return cls(
            seed=table.pop("seed"),
            schedule=Schedule(**table.pop("schedule")),
            sources={name: Source(**source) for name, source in table.pop("sources").items()},
            stages=[Stage(**stage) for stage in table.pop("stages")],
        )

    def part(self, share: float) -> Self:
        """The same plan in this share of the time."""
        return replace(self, schedule=self.schedule.part(share))

    def read(self, data: Path) -> dict[str, list[Sentence]]:
        """A source repeats no sentence, but two may hold the same files, as when only one of them is noised."""
        corpora: dict[str, list[Sentence]] = {}
        for name, source in self.sources.items():
            sentences = [s for s in read_sentences(data, source.files) if s.edits or not source.only_changed]
            corpora |= deduplicate({name: sentences})
        require_sentences(corpora)
        return corpora


@dataclass(frozen=True)
class CorrectorRecipe:
    plan: Plan
    model: CorrectorSettings
    maskgec: MaskGecSettings
    back_translation: BackTranslationSettings

    @classmethod
    def parse(cls, table: dict[str, Any]) -> Self:
        with parsing(table) as rest:
            recipe = cls(
                Plan.take_from(rest),
                CorrectorSettings(**rest.pop("model")),
                MaskGecSettings(**rest.pop("maskgec", {})),
                BackTranslationSettings(**rest.pop("back_translation", {})),
            )
            require_sources(recipe.back_translation.learn_from, recipe.plan.sources)
            if recipe.back_translated and not recipe.back_translation.learn_from:
                raise ValueError("back_translation.learn_from must name the sources that the errors are learned from")
        return recipe

    @property
    def back_translated(self) -> list[str]:
        return [name for name, source in self.plan.sources.items() if source.noise == "back-translation"]


def require_sentences(corpora: Mapping[str, Sequence[object]]) -> None:
    if empty := [name for name, sentences in corpora.items() if not sentences]:
        raise CgecError(f"the source called {empty[0]} has no sentence to learn from")
