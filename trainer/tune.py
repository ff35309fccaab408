"""`cgec-train tune`: teach the default model one teacher's marking, and measure it on essays held out."""

import argparse
import random
import tempfile
from pathlib import Path

from cgec_desk import CgecError, Checker, Sensitivity
from cgec_desk.checker.view import View
from cgec_desk.essays.classroom import Classroom
from cgec_desk.essays.corrections import corrected_text, sentence_around
from cgec_desk.essays.essay import Essay
from cgec_desk.language.script import to_simplified
from cgec_desk.models.manifest import MANIFEST, SHIPPED_MODEL, Manifest
from cgec_desk.progress import TerminalProgress
from trainer.corpus import Sentence, sentences_of
from trainer.evaluate import check_texts
from trainer.evaluate_sets import corrected
from trainer.metrics.characters import score_characters
from trainer.metrics.counts import Figures
from trainer.metrics.tables import format_table
from trainer.train import minutes

_FEWEST_ESSAYS = 5
_ESSAYS_PER_ONE_HELD_OUT = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("classes", nargs="+", type=Path, metavar="CLASS", help="a class folder; only essays marked as done are used")
    add("--into", type=Path, required=True, metavar="FOLDER", help="the new model folder")
    add("--model", type=Path, default=SHIPPED_MODEL, metavar="FOLDER", help="tune this one instead of the shipped one")
    add("--minutes", type=minutes, default=30, help="stop after this long at the latest (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    if (args.into / MANIFEST).exists():
        raise CgecError(f"{args.into} already holds a model")
    manifest = Manifest.read(args.model)
    if manifest.kind != "default":
        raise CgecError(f"only a default model can be tuned, and {args.model} holds a {manifest.kind}")
    # An unfinished essay would teach that its unmarked errors are right.
    done = {essay.text: essay for folder in args.classes for essay in Classroom(folder).essays() if essay.done}
    essays = random.Random(0).sample(list(done.values()), len(done))
    if len(essays) < _FEWEST_ESSAYS:
        raise CgecError(f"tuning needs at least {_FEWEST_ESSAYS} essays marked as done, and there are {len(essays)}")
    held_out = len(essays) // _ESSAYS_PER_ONE_HELD_OUT
    unseen, seen = _sentences(essays[:held_out]), _sentences(essays[held_out:])
    if not any(sentence.edits for sentence in seen):
        raise CgecError("the essays have no confirmed corrections to learn from")

    from trainer.default.tuning import tune

    before = _score(args.model, unseen)
    with tempfile.TemporaryDirectory() as checkpoints:
        tune(args.model, manifest, seen, args.minutes, Path(checkpoints), args.into)
    title = f"{held_out} held-out essays, {sum(len(sentence.edits) for sentence in unseen)} corrections"
    after = _score(args.into, unseen)
    print(format_table({"before": before, "after": after}, title))
    if after["f05"] <= before["f05"]:
        print("Tuning did not help on these essays, so keep the model that you have.")
    print(f"To use the tuned model, choose {args.into} in the settings, or pass it to --model.")
    return 0


def _sentences(essays: list[Essay]) -> list[Sentence]:
    """A sentence with an error that the teacher marked but did not correct is left out."""
    sentences: list[Sentence] = []
    for essay in essays:
        text = to_simplified(essay.text)
        uncorrected = {text[slice(*sentence_around(text, mark))] for mark in essay.errors if not mark.edit}
        for sentence in sentences_of(text, to_simplified(corrected_text(essay))):
            if not any(sentence.text in other for other in uncorrected):
                sentences += sentences_of(View.of(sentence.text).text, View.of(sentence.corrected).text)
    return sentences


def _score(model: Path, sentences: list[Sentence]) -> Figures:
    progress, texts = TerminalProgress(), [sentence.text for sentence in sentences]
    found = check_texts(Checker(model, progress=progress), texts, [Sensitivity.BALANCED], progress)
    outputs = [corrected(text, found[Sensitivity.BALANCED][text]) for text in texts]
    return score_characters(outputs, [(sentence.text, (sentence.corrected,)) for sentence in sentences])
