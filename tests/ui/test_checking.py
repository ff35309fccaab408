import threading

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from cgec_desk import CgecError, Checker
from cgec_desk.ui import checking
from tests.rule_engine import RuleEngine


def test_without_a_model_it_says_not_checked_and_why(start_editor, tmp_path):
    learner = start_editor(None)
    learner.type("他比我很高。")
    learner.workspace.change_settings(model=str(tmp_path))
    learner.until(learner.window.panel.retry.isVisible)
    said = learner.words_in(learner.window.panel)
    assert "Not checked" in said and str(tmp_path) in said and "No suggestions" not in said
    assert learner.window.state_label.text() == "Not checked"


def test_the_first_run_shows_progress_and_can_be_tried_again(start_editor, monkeypatch):
    carry_on, failures = threading.Event(), [CgecError("the connection closed early")]

    class Downloaded(Checker):
        def __init__(self, model, device, progress):
            progress("Downloading the base model", 1, 4)
            carry_on.wait(60)
            if failures:
                raise failures.pop()
            super().__init__(RuleEngine())

    monkeypatch.setattr(checking, "Checker", Downloaded)
    learner = start_editor(None)
    panel = learner.window.panel
    learner.workspace.load_model()
    learner.until(panel.progress.isVisible)
    learner.type("他比我很高。")
    assert panel.progress.value() == panel.progress.maximum() // 4
    assert "Downloading" in panel.message.text()
    carry_on.set()
    learner.until(panel.retry.isVisible)
    assert "closed early" in panel.message.text() and not panel.progress.isVisible()
    learner.click("Try again")
    learner.settle()
    assert learner.marks() == [("R", 3, "很")]


def test_a_failure_while_checking_is_not_taken_for_a_clean_text(start_editor):
    class Flaky(RuleEngine):
        def find(self, sentence, least):
            Flaky.find = RuleEngine.find
            raise CgecError("out of memory")

    learner = start_editor(Checker(Flaky()))
    learner.type("他比我很高。")
    learner.until(learner.window.panel.retry.isVisible)
    assert learner.window.panel.title.text() == "Not checked"
    learner.click("Try again")
    learner.settle()
    assert learner.marks() == [("R", 3, "很")]


def test_the_status_bar_follows_the_device(start_editor):
    engine = RuleEngine()
    engine.device = "GPU"
    learner = start_editor(Checker(engine))
    assert "GPU" in learner.window.state_label.text()
    engine.device = "CPU"
    learner.write("我很好。")
    assert "CPU" in learner.window.state_label.text()


def test_no_timer_runs_when_idle(learner):
    learner.write("他比我很高。")
    learner.until(lambda: not any(timer.isActive() for timer in learner.window.findChildren(QTimer)))
    assert QApplication.focusWidget() is learner.page


def test_a_sentence_that_the_model_fails_on_stops_nothing_once_it_is_gone(start_editor):
    class Choking(RuleEngine):
        def find(self, sentence, least):
            if "坏" in sentence:
                raise CgecError("out of memory")
            return super().find(sentence, least)

    learner = start_editor(Checker(Choking()))
    learner.type("很坏。")
    learner.until(learner.window.panel.retry.isVisible)
    learner.press("Ctrl+A")
    learner.type("他比我很高。")
    learner.click("Try again")
    learner.until(lambda: learner.marks() or learner.window.panel.retry.isVisible())
    assert learner.marks() == [("R", 3, "很")]
