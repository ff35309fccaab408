"""Two engines as one: the detector decides what is marked, and the corrector's fixes for those places come first."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from cgec_desk.checker.engine import Engine
from cgec_desk.text.align import classify, trim
from cgec_desk.text.findings import ErrorType, Finding

MOST_SUGGESTIONS = 3


class PairedEngine:
    workers = 1

    def __init__(self, detector: Engine, corrector: Engine, thresholds: Mapping[str, float]) -> None:
        self._detector, self._corrector, self.thresholds = detector, corrector, thresholds

    @property
    def device(self) -> str:
        return " and ".join(dict.fromkeys([self._detector.device, self._corrector.device]))

    def find(self, sentence: str, least: float) -> list[Finding]:
        detected = self._detector.find(sentence, least)
        if all(finding.type is ErrorType.REDUNDANT for finding in detected):
            return detected
        offered = self._corrector.find(sentence, min(self._corrector.thresholds.values()))
        corrections = sorted(offered, key=lambda finding: -finding.confidence)
        merged = []
        for finding in detected:
            fixes = dict.fromkeys([*_fixes_for(sentence, finding, corrections), *finding.suggestions])
            merged.append(replace(finding, suggestions=tuple(fixes)[:MOST_SUGGESTIONS]))
        return merged


def _fixes_for(sentence: str, place: Finding, corrections: list[Finding]) -> Iterator[str]:
    old = sentence[place.start : place.end]
    for correction in corrections:
        for choice in range(len(correction.suggestions)):
            edit = trim(sentence, correction.edit(choice))
            if place.start <= edit.start and edit.end <= place.end:
                fix = edit.shifted(-place.start).apply(old)
                if classify(old, fix) is place.type:
                    yield fix
