"""The named evaluation sets: the texts to check, and how findings on them are scored. No model runs here."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cgec_desk.errors import CgecError
from cgec_desk.formats import cged, jsonl, m2
from cgec_desk.formats.records import Record, read_lines, refuse_row, stream_lines
from cgec_desk.text.findings import ErrorType, Finding, apply_edits
from trainer.corpus import OWN_DATA
from trainer.metrics.cged import Labels, score_cged, score_fixes
from trainer.metrics.characters import score_characters, score_sentences
from trainer.metrics.counts import Figures, percent
from trainer.metrics.maxmatch import score_maxmatch
from trainer.metrics.segmenting import segment_like
from trainer.readers import read_corpus

# The findings in each text.
Found = Mapping[str, Sequence[Finding]]


@dataclass(frozen=True)
class EvaluationSet:
    """`score` needs the findings of every one of `texts`."""

    texts: list[str]
    score: Callable[[Found], Figures]


def load_set(name: str, data: Path, limit: int | None = None) -> EvaluationSet:
    """One of `DEV_SETS` or `TEST_SETS`, or its first `limit` rows."""
    load, path = (DEV_SETS | TEST_SETS)[name]
    return load(data / path, limit)


def at_least(found: Found, confidence: float) -> Found:
    """What a checker with that threshold would show, for choosing thresholds from saved findings."""
    return {text: [f for f in findings if f.confidence >= confidence] for text, findings in found.items()}


def corrected(text: str, findings: Sequence[Finding]) -> str:
    return apply_edits(text, (finding.edit() for finding in findings))


def _cged(sources: Mapping[str, str], gold: Labels) -> EvaluationSet:
    def labels(found: Found, answers: int) -> Labels:
        return {unit: Record.from_findings(unit, text, found[text], answers).spans for unit, text in sources.items()}

    return EvaluationSet(
        list(sources.values()),
        lambda found: score_cged(labels(found, 1), gold) | score_fixes(labels(found, 3), gold),
    )


def _cged_rows(path: Path, limit: int | None) -> EvaluationSet:
    records = list(jsonl.read_jsonl(path))[:limit]
    return _cged({record.id: record.source for record in records}, {record.id: record.spans for record in records})


def _cged_2020(folder: Path, limit: int | None) -> EvaluationSet:
    truth = folder / "truth_2020-m.txt"
    records = list(cged.read_labelled(folder / "test_2020-m.txt", truth))[:limit]
    # The labels exactly as published, which a record would tidy.
    gold = cged.read_labels(truth)
    return _cged({record.id: record.source for record in records}, {record.id: gold[record.id] for record in records})


def _pairs(path: Path, limit: int | None) -> EvaluationSet:
    rows = list(read_corpus(path, on_bad=refuse_row))[:limit]
    texts = [source for source, _ in rows]
    return EvaluationSet(texts, lambda found: score_characters([corrected(text, found[text]) for text in texts], rows))


def _correct_sentences(path: Path, limit: int | None) -> EvaluationSet:
    texts = [line for _, line in read_lines(path)][:limit]
    return EvaluationSet(texts, lambda found: {"marked": _share_marked(texts, found)})


def _textbook(path: Path, limit: int | None) -> EvaluationSet:
    rows = [json.loads(line) for _, line in stream_lines(path)][:limit]
    targets = [target for row in rows for target in row["targets"]]

    def score(found: Found) -> Figures:
        sizes = Counter(row["point"] for row in rows)
        mended = Counter(r["point"] for r in rows if corrected(r["source"], found[r["source"]]) in r["targets"])
        return {
            "mended": percent(mended.total(), len(rows)),
            "targets_marked": _share_marked(targets, found),
            "by_point": {point: {"rows": n, "mended": percent(mended[point], n)} for point, n in sorted(sizes.items())},
        }

    return EvaluationSet([row["source"] for row in rows] + targets, score)


def _words(path: Path, limit: int | None) -> EvaluationSet:
    blocks = list(m2.read_blocks(path))[:limit]

    def score(found: Found) -> Figures:
        outputs = (segment_like(block.tokens, (f.edit() for f in found[block.source])) for block in blocks)
        return score_maxmatch(outputs, blocks)

    return EvaluationSet([block.source for block in blocks], score)


def _spelling(path: Path, limit: int | None) -> EvaluationSet:
    rows = list(read_corpus(path, on_bad=refuse_row))[:limit]
    texts = [source for source, _ in rows]

    def respelt(text: str, findings: Sequence[Finding]) -> str:
        replacements = (finding for finding in findings if finding.type is ErrorType.SELECTION)
        return corrected(text, [f for f in replacements if len(f.suggestions[0]) == f.end - f.start])

    return EvaluationSet(texts, lambda found: score_sentences([respelt(text, found[text]) for text in texts], rows))


def _share_marked(texts: Sequence[str], found: Found) -> float:
    return percent(sum(bool(found[text]) for text in texts), len(texts))


def expand_names(names: Sequence[str]) -> list[str]:
    """Set names, with "dev" and "test" standing for their groups."""
    groups = {"dev": list(DEV_SETS), "test": list(TEST_SETS)} | {name: [name] for name in DEV_SETS | TEST_SETS}
    for name in names:
        if name not in groups:
            raise CgecError(f"there is no set named {name}; choose from {', '.join(groups)}")
    return list(dict.fromkeys(member for name in names for member in groups[name]))


_Sets = dict[str, tuple[Callable[[Path, int | None], EvaluationSet], Path]]

# A relative path is under the data folder.
DEV_SETS: _Sets = {
    "cged2018": (_cged_rows, Path("dev/cged2018.jsonl")),
    "hsk_pairs": (_pairs, Path("dev/hsk_pairs.jsonl")),
    "correct_sentences": (_correct_sentences, Path("dev/correct_sentences.txt")),
    "textbook_dev": (_textbook, OWN_DATA / "textbook_dev.jsonl"),
}
TEST_SETS: _Sets = {
    "cged2020": (_cged_2020, Path("test/cged2020")),
    "nlpcc2018": (_words, Path("test/nlpcc2018/gold.01")),
    "sighan2015": (_spelling, Path("test/sighan2015.jsonl")),
    "textbook_test": (_textbook, OWN_DATA / "textbook_test.jsonl"),
}
