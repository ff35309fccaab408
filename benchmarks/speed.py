"""Time the checker and two baselines on the same learner sentences and threads, with our cache off.

    python benchmarks/speed.py DATA

(a) is BART-base in stock transformers, float32, `generate` with three beams. (b) is one float32 masked-word pass
of BERT-base. Both have random weights, and (a) is made to write as many tokens as it reads.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cgec_desk import Checker, Sensitivity
from cgec_desk.checker.default.engine import default_engine
from cgec_desk.checker.default.places import Opinion, propose
from cgec_desk.checker.engine import DEVICES
from cgec_desk.checker.view import View
from cgec_desk.cli import run_guarded
from cgec_desk.formats.jsonl import read_jsonl
from cgec_desk.models.accelerators import choose_backend
from cgec_desk.models.devices import torch_gpu
from cgec_desk.models.manifest import SHIPPED_MODEL, Manifest
from cgec_desk.models.runtime import VOCABULARY, runtime_folder
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.progress import TerminalProgress
from cgec_desk.text.sentences import split_sentences

BATCH = 16
# The quick contenders are timed this often, and their mean is taken.
ROUNDS = 5
# The smaller of Chinese BART's two vocabularies, which favours the baseline.
_VOCABULARY_SIZE = 21_128
_MEMORY_SCRIPT = """
import sys, psutil
from pathlib import Path
from cgec_desk import Checker
from cgec_desk.language.glossary import warm_up
checker = Checker(device=sys.argv[2])
checker.check(Path(sys.argv[1]).read_text(encoding="utf-8"))
warm_up()
print(psutil.Process().memory_info().rss)
"""

Row = tuple[str, str, str, str, str]
Work = Callable[[Any], object]


class Ours:
    def __init__(self, device: str, threads: int) -> None:
        manifest, progress = Manifest.read(SHIPPED_MODEL), TerminalProgress()
        runtime = runtime_folder(SHIPPED_MODEL, manifest, progress)
        self.backend = choose_backend(SHIPPED_MODEL, manifest, runtime, device, progress, threads)
        self.vocabulary = Vocabulary.read(runtime / VOCABULARY)
        self._checker = Checker(default_engine(SHIPPED_MODEL, manifest, runtime, self.backend), cache=False)

    def locate(self, sentence: str) -> None:
        """The detector's pass, and the places that it leads to."""
        text = View.of(sentence).text
        ids = np.array(self.vocabulary.sentence_ids(text))
        encoded = self.backend.encode(ids, np.arange(len(ids)), np.ones((len(ids), len(ids)), dtype=bool), None)
        propose(Opinion.of(encoded.scores[1:]))

    def check(self, text: str) -> None:
        self._checker.check(text)

    def check_thoroughly(self, text: str) -> None:
        self._checker.check(text, Sensitivity.THOROUGH)


class Baselines:
    def __init__(self, vocabulary: Vocabulary, device: str, threads: int) -> None:
        import torch
        from transformers import BartConfig, BartForConditionalGeneration, BertConfig, BertForMaskedLM

        torch.set_num_threads(threads)
        torch.set_grad_enabled(False)
        torch.manual_seed(0)
        self._vocabulary, self.device = vocabulary, torch_gpu(device) or "cpu"
        half = {"layers": 6, "attention_heads": 12, "ffn_dim": 3072}
        sizes = {f"{part}_{name}": size for part in ("encoder", "decoder") for name, size in half.items()}
        bart = BartForConditionalGeneration(BartConfig(vocab_size=_VOCABULARY_SIZE, d_model=768, **sizes))
        self._bart = bart.to(self.device).eval()
        self._bert = BertForMaskedLM(BertConfig(vocab_size=_VOCABULARY_SIZE)).to(self.device).eval()

    def bart(self, sentences: Sequence[str]) -> None:
        inputs = self._inputs(sentences)
        length = inputs["input_ids"].shape[1]
        self._bart.generate(**inputs, num_beams=3, min_new_tokens=length, max_new_tokens=length).cpu()

    def bert(self, sentences: Sequence[str]) -> None:
        self._bert(**self._inputs(sentences)).logits.argmax(-1).cpu()

    def _inputs(self, sentences: Sequence[str]) -> dict[str, Any]:
        import torch

        rows = [torch.tensor(self._vocabulary.sentence_ids(sentence)) for sentence in sentences]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self.device)
        return {"input_ids": ids, "attention_mask": (ids != 0).long()}


def seconds(work: Work, items: Sequence[Any]) -> float:
    started = time.perf_counter()
    for item in items:
        work(item)
    return time.perf_counter() - started


def in_turns(*contenders: tuple[Work, Sequence[Any]]) -> list[float]:
    """Each contender's mean seconds. They take turns, so that a slow spell of the machine falls on them all."""
    return list(np.mean([[seconds(*contender) for contender in contenders] for _ in range(ROUNDS)], axis=0))


def sentences_of(texts: Iterable[str]) -> list[str]:
    """From the shortest to the longest."""
    return sorted((text[start:end] for text in texts for start, end in split_sentences(text)), key=len)


def spread(ordered: list[str], count: int) -> list[str]:
    """The middle one of each of `count` equal parts, so that a few are as long as the many."""
    return [ordered[(2 * part + 1) * len(ordered) // (2 * count)] for part in range(count)]


def ratio(ours: float, theirs: float, name: str, target: float) -> str:
    return f"{theirs / ours:.2f}× {name}, {verdict(theirs / ours >= target, f'{target:g}×')}"


def verdict(met: bool, target: str) -> str:
    return f"{'meets' if met else 'misses'} {target}"


def one_sentence_rows(ours: Ours, baselines: Baselines, sentences: list[str]) -> list[Row]:
    alone = [[sentence] for sentence in sentences]
    own = [(work, sentences) for work in (ours.locate, ours.check, ours.check_thoroughly)]
    times = [*in_turns(*own, (baselines.bert, alone)), seconds(baselines.bart, alone)]
    located, checked, thorough, b, a = (1000 * taken / len(sentences) for taken in times)

    def with_suggestions(name: str, taken: float) -> Row:
        against = f"{ratio(taken, a, '(a)', 30)}; {ratio(taken, b, '(b)', 2)}"
        return name, f"{taken:.1f} ms", f"{a:.0f} ms", f"{b:.1f} ms", against

    return [
        ("one sentence's errors located", f"{located:.1f} ms", "", f"{b:.1f} ms", ratio(located, b, "(b)", 3)),
        with_suggestions("one sentence with all its suggestions", checked),
        with_suggestions("the same at `thorough`", thorough),
    ]


def class_rows(ours: Ours, baselines: Baselines, essays: list[str]) -> Iterator[Row]:
    sentences = sentences_of(essays)
    batches = [sentences[start : start + BATCH] for start in range(0, len(sentences), BATCH)]
    whole = ["\n".join(essays)]
    checked, thorough, b = in_turns((ours.check, whole), (ours.check_thoroughly, whole), (baselines.bert, batches))
    a = seconds(baselines.bart, batches)
    for name, taken in ("a class of essays, sentences a second", checked), ("the same at `thorough`", thorough):
        if ours.backend.device.startswith("GPU"):
            against = f"{ratio(taken, a, '(a)', 10)}; {verdict(len(sentences) / taken >= 2000, '2,000 a second')}"
        else:
            against = f"{ratio(taken, a, '(a)', 8)}; {ratio(taken, b, '(b)', 1.5)}"
        our_rate, a_rate, b_rate = (f"{len(sentences) / time_taken:.1f}" for time_taken in (taken, a, b))
        yield name, our_rate, a_rate, b_rate, against


def tenfold_row(ours: Ours, sentences: list[str]) -> Row:
    # Ten short runs beside one long one, so that both sides are measured as precisely.
    texts = ["\n".join(sentences[part::10]) for part in range(10)]
    growth = 10 * seconds(ours.check, ["\n".join(texts)]) / seconds(ours.check, texts)
    return "ten times the text", f"{growth:.1f}× the time", "", "", verdict(growth <= 11, "11×")


def fresh_process_rows(text: str, device: str) -> list[Row]:
    def python(arguments: list[str]) -> bytes:
        return subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE).stdout

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "essay.txt")
        path.write_text(text, encoding="utf-8")
        megabytes = json.loads(python(["-c", _MEMORY_SCRIPT, str(path), device])) / 1e6
        command = seconds(python, [["-m", "cgec_desk", "check", str(path), "--device", device]])
    return [
        ("memory with the model and dictionaries", f"{megabytes:.0f} MB", "", "", verdict(megabytes <= 500, "500 MB")),
        (f"`cgec-desk check` on {len(text)} characters, start to finish", f"{command:.2f} s", "", "", ""),
    ]


def processor() -> str:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def run(options: argparse.Namespace) -> int:
    def sources(name: str) -> list[str]:
        return [record.source for record in read_jsonl(options.data / "dev" / name)]

    sentences = spread(sentences_of(sources("cged2018.jsonl")), options.sentences)
    essays = spread(sorted(sources("essays.jsonl"), key=len), options.essays)
    small_text = "".join(spread(sentences, min(4, len(sentences))))

    ours = Ours(options.device, options.threads)
    last_rows = fresh_process_rows(small_text, options.device)
    baselines = Baselines(ours.vocabulary, options.device, options.threads)
    ours.check(small_text)  # First calls load dictionaries and set up buffers.
    baselines.bart(sentences[:1])
    baselines.bert(sentences[:1])
    rows = [
        ("measure", "CGEC Desk", "(a) BART-base", "(b) BERT-base", "against the target"),
        ("---",) * 5,
        *one_sentence_rows(ours, baselines, sentences),
        *class_rows(ours, baselines, essays),
        tenfold_row(ours, spread(sentences_of(essays), 40)),
        *last_rows,
    ]
    print(
        f"{processor()}, {os.cpu_count()} cores, {options.threads} threads. "
        f"CGEC Desk on {ours.backend.device}, the baselines on {baselines.device}.\n"
        f"Means over {len(sentences)} sentences of {np.mean([len(s) for s in sentences]):.0f} characters on average. "
        f"The class is {len(essays)} essays, {len(sentences_of(essays))} sentences, "
        f"which the baselines take in batches of {BATCH} by length.\n"
    )
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("data", type=Path, help="a data folder with dev/cged2018.jsonl and dev/essays.jsonl")
    add("--device", choices=DEVICES, default="cpu", help="default: %(default)s")
    add("--threads", type=int, default=2, help="for all but the two fresh processes (default: %(default)s)")
    add("--sentences", type=int, default=16, help="to time one at a time (default: %(default)s)")
    add("--essays", type=int, default=6, help="in the class (default: %(default)s)")
    options = parser.parse_args()
    if min(options.threads, options.sentences, options.essays) < 1:
        parser.error("counts must be at least 1")
    return run_guarded("speed.py", lambda: run(options))


if __name__ == "__main__":
    raise SystemExit(main())
