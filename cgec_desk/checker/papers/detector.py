"""A detector as an engine: the CRF says where and what, and word 3-grams suggest the fix."""

from collections.abc import Mapping
from pathlib import Path

from cgec_desk.checker.papers.pair import MOST_SUGGESTIONS
from cgec_desk.models.papers.crf import Span
from cgec_desk.models.papers.tagger import Tagger
from cgec_desk.models.papers.trigrams import TRIGRAMS, Trigrams
from cgec_desk.text.align import classify
from cgec_desk.text.findings import ErrorType, Finding

# On the chance that a span has exactly these bounds and this type.
THRESHOLDS = {"careful": 0.5, "balanced": 0.25, "thorough": 0.1}


class DetectorEngine:
    workers = 1

    def __init__(self, folder: Path, thresholds: Mapping[str, float], device: str) -> None:
        self.thresholds, self.device = thresholds, device.upper()
        self._tagger = Tagger.load(folder).to(device)
        self._trigrams = Trigrams(folder / TRIGRAMS)

    def find(self, sentence: str, least: float) -> list[Finding]:
        return [
            Finding(*span, suggestions, round(chance, 4))
            for span, chance in self._tagger.spans(sentence, least)
            if (suggestions := suggest(sentence, span, self._trigrams))
        ]


def suggest(sentence: str, span: Span, trigrams: Trigrams) -> tuple[str, ...]:
    before, old, after = sentence[: span.start], sentence[span.start : span.end], sentence[span.end :]
    if span.type is ErrorType.REDUNDANT:
        fixes = [""]
    elif span.type is ErrorType.WORD_ORDER:
        swaps = [swap for cut in range(1, len(old)) if (swap := old[cut:] + old[:cut]) != old]
        fixes = sorted(swaps, key=lambda swap: -trigrams.fluency(before + swap + after))[:1]
    else:
        fixes = trigrams.middles(before, old, after, MOST_SUGGESTIONS)
    return tuple(fix for fix in fixes if classify(old, fix) is span.type)
