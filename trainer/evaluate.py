"""Run the checker that users run on evaluation sets, and score it."""

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from cgec_desk import CgecError, Checker, Finding, Sensitivity
from cgec_desk.cli.check import add_model_arguments
from cgec_desk.files import write_atomically
from cgec_desk.formats.findings_json import findings_as_json, findings_from_json
from cgec_desk.formats.records import stream_lines
from cgec_desk.progress import Progress, TerminalProgress, no_progress
from trainer.evaluate_sets import DEV_SETS, TEST_SETS, Found, corrected, expand_names, load_set
from trainer.metrics.tables import format_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    sets = f"dev (the default: {', '.join(DEV_SETS)}), test ({', '.join(TEST_SETS)}), or any of those"
    add("sets", nargs="*", default=["dev"], metavar="SET", help=sets)
    add("--data", type=Path, required=True, metavar="FOLDER", help="the folder that holds dev/ and test/")
    add_model_arguments(parser)
    add("--sensitivity", choices=list(map(str, Sensitivity)), help="report only this one (default: all three)")
    add("--limit", type=int, metavar="N", help="use only each set's first N rows, for a quick look")
    add("--details", action="store_true", help="also print the tables by level, error type and grammar point")
    add("--json", action="store_true", help="print one JSON object: set, then sensitivity, then every figure")
    add("--save", type=Path, metavar="FOLDER", help="keep each set's findings and corrected texts there")


def run(args: argparse.Namespace) -> int:
    if args.limit is not None and args.limit < 1:
        raise CgecError("--limit must be at least 1")
    # Whatever can fail quickly does so before the slow part starts.
    sets = {name: load_set(name, args.data, args.limit) for name in expand_names(args.sets)}
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)
    checker = Checker(args.model, device=args.device, progress=TerminalProgress())
    sensitivities = [args.sensitivity] if args.sensitivity else list(map(str, Sensitivity))

    results = {}
    for name, chosen in sets.items():
        found = check_texts(checker, chosen.texts, sensitivities, TerminalProgress(), name)
        if args.save:
            _save(args.save, name, chosen.texts, found)
        results[name] = rows = {sensitivity: chosen.score(found[sensitivity]) for sensitivity in sensitivities}
        if not args.json:
            brief = {key: {k: v for k, v in row.items() if not isinstance(v, dict)} for key, row in rows.items()}
            title = f"{name}, first {args.limit}" if args.limit else name
            print(format_table(rows if args.details else brief, title), end="\n\n", flush=True)
    if args.json:
        print(json.dumps(results, ensure_ascii=False))
    return 0


def check_texts(
    checker: Checker,
    texts: Sequence[str],
    sensitivities: Sequence[str],
    progress: Progress = no_progress,
    step: str = "Checking",
) -> dict[str, Found]:
    """The findings at each sensitivity. The model sees a text once, since the checker caches its sentences."""
    found: dict[str, dict[str, list[Finding]]] = {sensitivity: {} for sensitivity in sensitivities}
    *others, most_thorough = (name for name in map(str, Sensitivity) if name in sensitivities)
    for done, (text, findings) in enumerate(zip(texts, checker.check_each(texts, most_thorough), strict=True), 1):
        found[most_thorough][text] = findings
        for sensitivity in others:
            found[sensitivity][text] = checker.check(text, sensitivity)
        progress(step, done, len(texts))
    return dict(found)


def read_findings(path: Path) -> Found:
    """A .jsonl file that `--save` wrote."""
    rows = (json.loads(line) for _, line in stream_lines(path))
    return {row["text"]: findings_from_json(row) for row in rows}


def _save(folder: Path, name: str, texts: Sequence[str], found: Mapping[str, Found]) -> None:
    for sensitivity, findings in found.items():
        rows = (json.dumps(findings_as_json(text, findings[text]), ensure_ascii=False) for text in texts)
        outputs = (corrected(text, findings[text]).replace("\n", " ") for text in texts)
        for suffix, lines in ("jsonl", rows), ("txt", outputs):
            write_atomically(folder / f"{name}.{sensitivity}.{suffix}", "".join(f"{line}\n" for line in lines).encode())
