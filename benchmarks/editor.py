"""Time the editor with the shipped model: python benchmarks/editor.py [ESSAYS.jsonl]

Set QT_QPA_PLATFORM=offscreen where there is no display. Your own profile is not touched.
"""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from cgec_desk import Checker
from cgec_desk.formats.jsonl import read_jsonl
from cgec_desk.text.sentences import split_sentences
from cgec_desk.ui.app import create_application, start
from cgec_desk.ui.checking import CheckingService
from cgec_desk.ui.editor.disk import Opened
from cgec_desk.ui.editor.page import Page
from cgec_desk.ui.editor.window import EditorWindow
from cgec_desk.ui.workspace import Workspace

ESSAYS = Path(__file__).parents[2] / "shared/data/dev/essays.jsonl"
DOCUMENT_LENGTH = 20_000
KEYSTROKES = 300
KEYSTROKE_GAP = 0.06
SENTENCES = 40
STARTS = 3


class Waiter(QObject):
    """Runs Qt's own loop, as the program does, until a time or a paint."""

    def __init__(self) -> None:
        super().__init__()
        self._loop = QEventLoop(self)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._loop.quit)

    def pause(self, seconds: float) -> None:
        self._timer.start(round(seconds * 1000))
        self._loop.exec()

    def paint(self, page: Page, showing: Callable[[], object] = lambda: True) -> None:
        page.viewport().installEventFilter(self)
        while True:
            self.pause(60)
            if not self._timer.isActive():
                raise TimeoutError("the page was not painted")
            if showing():
                break
        page.viewport().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self._loop.quit()  # The loop returns once the paint is done.
        return False


def commit(page: Page, text: str) -> None:
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(page, event)


def keystroke_paints(window: EditorWindow, text: str) -> list[float]:
    """From when each key is due, so time spent waiting behind other work counts."""
    wait, page, times = Waiter(), window.page, []
    window.show_document(Opened(text))
    page.setTextCursor(page.cursor_for(len(text) // 2, len(text) // 2))
    wait.pause(1)
    for char in text[:KEYSTROKES].replace("\n", "。"):
        if len(window.live.marked.unchecked) < 10:
            window.workspace.checking.model_changed.emit()  # Keeps the whole document being checked.
        due = time.perf_counter() + KEYSTROKE_GAP
        wait.pause(KEYSTROKE_GAP)
        due = min(due, time.perf_counter())
        commit(page, char)
        wait.paint(page)
        times.append(time.perf_counter() - due)
    return times


def underlines(window: EditorWindow, sentences: list[str]) -> list[float]:
    wait, times = Waiter(), []
    for sentence in sentences:
        window.show_document(Opened(""))
        commit(window.page, sentence[:-1])
        wait.pause(0.05)
        began = time.perf_counter()
        commit(window.page, sentence[-1])
        wait.paint(window.page, lambda: window.page.painted and not window.live.marked.unchecked)
        times.append(time.perf_counter() - began)
    return times


def starts(folder: Path) -> list[list[float]]:
    path = folder / "first.txt"
    path.write_text("他比我很高。", encoding="utf-8")
    runs = []
    for _ in range(STARTS):
        began = time.time()
        stamps = subprocess.check_output([sys.executable, __file__, "--start", path], text=True)
        runs.append([float(stamp) - began for stamp in stamps.split()])
    return runs


def report_start(path: Path) -> None:
    _, windows = start([path])
    page = windows.editors[0].page
    for has_happened in (lambda: True), (lambda: page.painted):
        Waiter().paint(page, has_happened)
        print(time.time())


def report(what: str, times: Sequence[float], percentile: int) -> None:
    median, slow = (sorted(times)[math.ceil(len(times) * rank / 100) - 1] * 1000 for rank in (50, percentile))
    print(f"{what}, {len(times)} times: median {median:.1f} ms, {percentile}th percentile {slow:.1f} ms", flush=True)


def main(essays: Path, folder: Path) -> None:
    os.environ["CGEC_DESK_PROFILE"] = str(folder)
    checker = Checker(device="cpu", cache=False)
    editable, underlined = zip(*starts(folder), strict=True)
    report("start to an editable window", editable, 100)
    report("start to the first underline", underlined, 100)

    text = "\n".join(record.source for record in read_jsonl(essays))
    text = (text * (DOCUMENT_LENGTH // len(text) + 1))[:DOCUMENT_LENGTH]
    candidates = (text[begin:end] for begin, end in split_sentences(text))
    sentences = list(islice((one for one in candidates if one[-1] == "。" and checker.check(one)), SENTENCES))

    create_application()
    workspace = Workspace(CheckingService(checker))
    workspace.load_dictionaries()
    while not (workspace.has_dictionaries or workspace.problem):
        Waiter().pause(0.1)
    window = EditorWindow(workspace)
    window.resize(1200, 780)
    window.show()
    times = underlines(window, sentences)
    report("last keystroke to underline", times, 95)
    times = keystroke_paints(window, text)
    report("keystroke to paint", times, 99)
    print(f"memory after all of that: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    workspace.checking.stop()
    window.saving.finish()
    Waiter().pause(0.2)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--start"]:
        report_start(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(sys.argv[1]) if sys.argv[1:] else ESSAYS, Path(scratch))
