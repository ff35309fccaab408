"""The default model as an engine for the checker."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cgec_desk.checker.default.bounds import to_findings, with_prepositions
from cgec_desk.checker.default.candidates import CandidateFinder
from cgec_desk.checker.default.features import Describer, Features
from cgec_desk.models.accelerators import choose_backend
from cgec_desk.models.backend import Backend
from cgec_desk.models.manifest import Manifest
from cgec_desk.models.ranker import RANKER, Ranker
from cgec_desk.models.runtime import VOCABULARY, runtime_folder
from cgec_desk.models.tables import Tables
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.progress import Progress
from cgec_desk.text.findings import Edit, Finding


class Proposal(NamedTuple):
    """Edits at places that touch, what the ranker knows of each, and the most confidence that any may have."""

    edits: list[Edit]
    features: list[Features]
    ceiling: float
    # What must go before each move that needs it.
    prepositions: dict[Edit, tuple[str, ...]]


class Proposer:
    """All of the model but its ranker, which is fitted on what this proposes."""

    def __init__(self, backend: Backend, vocabulary: Vocabulary, tables: Tables) -> None:
        self.backend, self._tables = backend, tables
        self._finder = CandidateFinder(backend, vocabulary, tables)

    def propose(self, sentence: str, least: float) -> list[Proposal]:
        """One for each group of places where a fix might reach a confidence of `least`."""
        # The network has seen few sentences without an end mark, and misreads their last word. It is lent one.
        text = f"{sentence}。" if sentence[-1].isalnum() else sentence
        opinion, groups = self._finder.find(text, least)
        describer, proposals = Describer(text, opinion, self._tables), []
        for group in groups:
            # A title or a fragment is not told that its end is missing.
            own = [
                c
                for c in group.candidates
                if text == sentence or (c.edit.start < len(sentence) and c.edit.end <= len(sentence))
            ]
            prepositions = {c.edit: c.prepositions for c in own if c.prepositions}
            proposals.append(Proposal([c.edit for c in own], describer.describe(own), group.ceiling, prepositions))
        return proposals


class DefaultEngine:
    def __init__(self, proposer: Proposer, ranker: Ranker, thresholds: Mapping[str, float]) -> None:
        self._proposer, self._ranker, self.thresholds = proposer, ranker, thresholds

    @property
    def device(self) -> str:
        return self._proposer.backend.device

    @property
    def workers(self) -> int:
        return self._proposer.backend.sentences_at_once

    def find(self, sentence: str, least: float) -> list[Finding]:
        findings = []
        for edits, features, ceiling, prepositions in self._proposer.propose(sentence, least):
            ranked = list(zip(edits, self._ranker.chances(features), strict=True))
            for finding in with_prepositions(to_findings(sentence, ranked, least), prepositions):
                findings.append(replace(finding, confidence=round(min(finding.confidence, ceiling), 4)))
        return findings


def load_default_engine(folder: Path, manifest: Manifest, device: str, progress: Progress) -> DefaultEngine:
    runtime = runtime_folder(folder, manifest, progress)
    return default_engine(folder, manifest, runtime, choose_backend(folder, manifest, runtime, device, progress))


def default_engine(folder: Path, manifest: Manifest, runtime: Path, backend: Backend) -> DefaultEngine:
    proposer = Proposer(backend, Vocabulary.read(runtime / VOCABULARY), Tables.read(folder))
    return DefaultEngine(proposer, Ranker.read(folder / RANKER), manifest.thresholds)
