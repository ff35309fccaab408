"""A whole-sentence corrector as an engine: an edit's confidence is its share of the n-best outputs' probability."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from cgec_desk.checker.default.bounds import to_findings
from cgec_desk.models.papers.corrector import Corrector
from cgec_desk.text.align import align
from cgec_desk.text.findings import Edit, Finding

# For a checkpoint with no manifest. Balanced is close to the greedy output.
THRESHOLDS = {"careful": 0.8, "balanced": 0.5, "thorough": 0.2}


class CorrectorEngine:
    workers = 1

    def __init__(self, folder: Path, thresholds: Mapping[str, float], device: str) -> None:
        self.thresholds, self.device = thresholds, device.upper()
        self._corrector = Corrector.load(folder)
        self._corrector.network.to(device)

    def find(self, sentence: str, least: float) -> list[Finding]:
        return findings_of(sentence, self._corrector.rewrites(sentence), least)


def findings_of(sentence: str, rewrites: Mapping[str, float], least: float) -> list[Finding]:
    shares: defaultdict[Edit, float] = defaultdict(float)
    for rewrite, share in rewrites.items():
        for edit in align(sentence, rewrite):
            shares[edit] += share
    return to_findings(sentence, list(shares.items()), least)
