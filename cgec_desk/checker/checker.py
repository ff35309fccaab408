"""The public checker: text in, findings out."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from cgec_desk.checker.engine import Engine, Sensitivity
from cgec_desk.checker.view import View
from cgec_desk.errors import CgecError
from cgec_desk.language.script import is_traditional, script_leaning
from cgec_desk.progress import Progress, no_progress
from cgec_desk.text.findings import Finding, overlap
from cgec_desk.text.sentences import LONGEST_TEXT, count_chinese, split_sentences

_CACHED_SENTENCES = 20_000
# Engines round confidence, and a finding just under a threshold can reach it.
_ROUNDING = 1e-4


class _Sentence(NamedTuple):
    text: str
    traditional: bool


class Checker:
    """Checks Chinese text with one model. It may be shared between threads.

    `model` is a model folder or a Hugging Face name; the default is the shipped model, which the first use
    builds, reporting to `progress`. `device` is "auto", "cpu" or "gpu". Failures raise `CgecError`.
    """

    def __init__(
        self,
        model: str | Path | Engine | None = None,
        *,
        device: str = "auto",
        progress: Progress = no_progress,
        cache: bool = True,
    ) -> None:
        if model is None or isinstance(model, str | Path):
            from cgec_desk.checker.loading import load_engine  # Brings in numpy and the runtime.

            model = load_engine(model, device, progress)
        self._engine = model
        self._running = threading.Semaphore(model.workers)
        # For each sentence, its findings by the least confidence that they were sought at.
        self._known: Callable[[_Sentence], dict[float, list[Finding]]]
        self._known = lru_cache(_CACHED_SENTENCES if cache else 0)(lambda _: {})

    @property
    def device(self) -> str:
        """Where the model is running now, such as "CPU"."""
        return self._engine.device

    def check(
        self, text: str, sensitivity: Sensitivity | str = Sensitivity.BALANCED, *, traditional: bool | None = None
    ) -> list[Finding]:
        """The findings, sorted and not overlapping.

        A fix is written in its sentence's script. Where a sentence reads the same in both, `traditional`
        decides, and by default the script of `text` as a whole does.
        """
        (findings,) = self.check_each([text], sensitivity, traditional=traditional)
        return findings

    def check_each(
        self,
        texts: Sequence[str],
        sensitivity: Sensitivity | str = Sensitivity.BALANCED,
        *,
        traditional: bool | None = None,
    ) -> Iterator[list[Finding]]:
        """What `check` gives for each text, as it becomes ready. Quicker for many short texts."""
        if (longest := max(map(len, texts), default=0)) > LONGEST_TEXT:
            raise CgecError(f"the text has {longest:,} characters, and the limit is {LONGEST_TEXT:,}")
        least = self._engine.thresholds[Sensitivity(sensitivity)]
        sentences = [_sentences(text, traditional) for text in texts]
        pool = ThreadPoolExecutor(self._engine.workers)
        try:
            # A sentence that occurs twice is checked once, and a lone one is not worth a thread.
            distinct = list(dict.fromkeys(sentence for own in sentences for _, sentence in own))
            results = (pool.map if len(distinct) > 1 else map)(partial(self._sentence_findings, least=least), distinct)
            found: dict[_Sentence, list[Finding]] = {}
            for own in sentences:
                findings: list[Finding] = []
                for start, sentence in own:
                    if sentence not in found:
                        found[sentence] = next(results)
                    for finding in (finding.shifted(start) for finding in found[sentence]):
                        if finding.confidence >= least and not (findings and overlap(findings[-1], finding)):
                            findings.append(finding)
                yield findings
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _sentence_findings(self, sentence: _Sentence, least: float) -> list[Finding]:
        """A more thorough check, made earlier, serves as well."""
        known = self._known(sentence)
        if not known or least < min(known):
            known[least] = self._check_sentence(sentence, least)
        return known[min(known)]

    def _check_sentence(self, sentence: _Sentence, least: float) -> list[Finding]:
        if count_chinese(sentence.text) < 2:
            return []
        view = View.of(sentence.text)
        with self._running:
            found = self._engine.find(view.text, least - _ROUNDING)
        kept: list[Finding] = []
        for candidate in sorted(found, key=lambda finding: -finding.confidence):
            finding = view.restore(candidate, sentence.traditional)
            if finding and not any(overlap(finding, other) for other in kept):
                kept.append(finding)
        return sorted(kept, key=lambda finding: (finding.start, finding.end))


def _sentences(text: str, traditional: bool | None) -> list[tuple[int, _Sentence]]:
    """Each sentence with its offset."""
    if traditional is None:
        traditional = is_traditional(text)
    sentences = []
    for start, end in split_sentences(text):
        leaning = script_leaning(text[start:end])
        sentences.append((start, _Sentence(text[start:end], leaning > 0 if leaning else traditional)))
    return sentences
