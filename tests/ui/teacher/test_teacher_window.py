import ast
import errno
import json
import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox

from cgec_desk import CgecError, Checker
from cgec_desk.essays.classroom import Classroom
from cgec_desk.essays.essay import Essay
from cgec_desk.essays.file import read_essay
from cgec_desk.resources import ASSETS
from cgec_desk.ui.checking import CheckingService
from cgec_desk.ui.dialogs.settings import SettingsDialog
from cgec_desk.ui.i18n import set_language
from cgec_desk.ui.teacher import files, window
from cgec_desk.ui.teacher.compare_dialog import CompareDialog
from cgec_desk.ui.teacher.export_dialog import HandBackDialog
from cgec_desk.ui.teacher.report_dialog import ReportDialog
from cgec_desk.ui.workspace import Workspace
from tests.essay_samples import HOSTILE, TEXT, hostile_essay, marked_essay
from tests.rule_engine import RuleEngine


def shown_text(widget):
    """What the labels read on screen, after any markup has taken effect."""
    lines = []
    for label in widget.findChildren(QLabel):
        document = QTextDocument()
        (document.setPlainText if label.textFormat() == Qt.TextFormat.PlainText else document.setHtml)(label.text())
        lines.append(document.toPlainText())
    return "\n".join(lines)


def test_an_import_lists_what_it_could_not_read_and_checks_the_rest(open_class, tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/Ann.txt").write_text(TEXT, encoding="utf-8")
    (tmp_path / "in/Bo.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *args: str(tmp_path / "in"))
    teacher = open_class()
    teacher.window.commands["import"].trigger()
    assert "Bo.doc is in the old .doc format" in teacher.dialog(files.ImportSummary).reasons.toPlainText()
    teacher.wait_for_checks()
    assert teacher.review.current == teacher.saved.proposals[0]


def test_two_windows_see_and_keep_each_others_marks(teacher, open_class, qtbot):
    other = open_class()
    teacher.review.confirm()
    other.review.step(1)
    other.review.confirm()
    assert teacher.corrections == [("很", ""), ("", "本")]
    qtbot.waitUntil(lambda: teacher.review.essay == other.review.essay == teacher.saved)


def test_a_full_disk_is_told_and_loses_nothing(teacher, monkeypatch, tmp_path):
    fsync = os.fsync

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    teacher.press("Return Return")
    assert teacher.corrections == []
    assert teacher.window.unsaved.isVisible()
    assert "No space left" in teacher.window.unsaved.label.text()
    monkeypatch.setattr(files, "ask", lambda *args: "")
    assert not teacher.window.close()

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *args: str(tmp_path))
    assert teacher.window.files.save_elsewhere()
    assert len(Classroom(tmp_path).essays()[0].confirmed) == 2
    teacher.qtbot.waitUntil(lambda: not teacher.window.unsaved.isVisible(), timeout=20_000)
    assert teacher.corrections == [("很", ""), ("", "本")]


def test_a_newer_file_is_named_and_the_rest_of_the_class_opens(open_class, classroom):
    (classroom.folder / "Later.cgec").write_text('{"format": "cgec-essay", "version": 9}')
    classroom.add(marked_essay())
    teacher = open_class()
    assert "Later.cgec was saved by a newer" in teacher.window.unreadable.label.text()
    assert teacher.saved.student == "Ann"


def test_marking_goes_on_without_a_model(open_class, classroom, qtbot):
    class Broken(RuleEngine):
        def find(self, sentence, least):
            raise CgecError("the model is damaged")

    classroom.add(Essay("Ann", TEXT))
    teacher = open_class(CheckingService(Checker(Broken())))
    qtbot.waitUntil(teacher.window.no_model.isVisible, timeout=60_000)
    teacher.select("很")
    teacher.press("Del")
    assert teacher.corrections == [("很", "")]


def test_checking_again_keeps_decisions(teacher):
    teacher.press("X 2")
    before = teacher.saved
    teacher.press("F5")
    assert teacher.window.desk.waiting
    teacher.wait_for_checks()
    assert teacher.saved == before


def test_a_proposal_arriving_does_not_take_the_teachers_selection(open_class, classroom):
    classroom.add(Essay("Ann", TEXT))
    teacher = open_class()
    teacher.select("今天")
    teacher.wait_for_checks()
    teacher.press("Del")
    assert teacher.corrections == [("今天", "")]


def test_a_hand_back_holds_the_chosen_essays_at_the_chosen_depth(teacher, classroom):
    teacher.press("Return Ctrl+Return Ctrl+E")
    dialog = teacher.dialog(HandBackDialog)
    dialog.format.setCurrentIndex(dialog.format.findData("cgec"))
    dialog.detail.setCurrentIndex(dialog.detail.findData("type"))
    dialog.accept()
    assert "Files written: 1" in teacher.dialog(QMessageBox).text()
    (mark,) = read_essay(classroom.outbox / "Ann - marked, places and types.cgec").marks
    assert (mark.type, mark.correction) == ("R", None)


def test_a_revised_draft_is_compared_and_can_be_marked_in_its_turn(teacher, tmp_path, monkeypatch, qtbot):
    (tmp_path / "Ann again.txt").write_text(TEXT.replace("我很高", "我高") + "他跑的很快。", encoding="utf-8")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *args: (str(tmp_path / "Ann again.txt"), ""))
    teacher.press("Return Return Ctrl+D")
    dialog = teacher.dialog(CompareDialog)
    qtbot.waitUntil(lambda: [change.outcome for change in dialog.changes] == ["fixed", "still there", "new"])
    dialog.accept()
    qtbot.waitUntil(lambda: [essay.student for essay in teacher.window.desk.essays] == ["Ann", "Ann again", "Bo"])


def test_markup_stays_text_in_the_window_and_the_report_hides_names(open_class, classroom, qtbot):
    essay = replace(hostile_essay(), student="<b>Zelda</b>")
    classroom.add(essay)
    teacher = open_class()
    teacher.press("Tab")
    assert teacher.review.view.text == essay.text
    assert teacher.review.verdict.comment.toPlainText() == HOSTILE
    assert "=SUM(A" in shown_text(teacher.review.card)
    teacher.press("Ctrl+R")
    dialog = teacher.dialog(ReportDialog)
    qtbot.waitUntil(lambda: dialog.report is not None, timeout=60_000)
    assert all(text in shown_text(dialog) for text in (f"{HOSTILE}我很高心", "<b>Zelda</b>"))
    dialog.hide_names.click()
    qtbot.waitUntil(lambda: dialog.report is not None)
    assert "Zelda" not in shown_text(dialog)


def test_removing_an_essay_keeps_its_file(teacher, classroom, monkeypatch):
    monkeypatch.setattr(window, "ask", lambda parent, question, usual: usual)
    teacher.press("Return")
    teacher.window.commands["remove"].trigger()
    assert teacher.saved.student == "Bo"
    assert len(read_essay(classroom.folder / "Removed/Ann.cgec").confirmed) == 1


def test_settings_are_offered_and_followed(classroom, rule_checker, qtbot):
    workspace = Workspace(CheckingService(rule_checker))
    desk = window.TeacherWindow(classroom.folder, workspace.checking, workspace)
    qtbot.addWidget(desk)
    workspace.change_settings(font_size=30)
    assert desk.review.view.document().defaultFont().pixelSize() == 30
    desk.commands["settings"].trigger()
    assert desk.findChild(SettingsDialog).isVisible()


def test_the_window_changes_language_in_the_middle_of_marking(teacher, qtbot):
    teacher.press("Return")
    set_language("zh")
    qtbot.waitUntil(lambda: teacher.window.commands["undo"].text() == "撤销")
    teacher.press("Return")
    assert teacher.corrections == [("很", ""), ("", "本")]
    teacher.press("Ctrl+Z")
    assert teacher.corrections == [("很", "")]


def test_every_phrase_has_its_chinese():
    calls = (
        node for path in Path(window.__file__).parent.glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    )
    phrases = {
        call.args[0].value
        for call in calls
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") == "tr"
        and isinstance(call.args[0], ast.Constant)
    }
    assert phrases == json.loads((ASSETS / "translations/teacher.zh.json").read_bytes()).keys()


def test_a_renamed_file_stays_open_with_its_undo(teacher, classroom):
    teacher.press("Ctrl+PgDown Return")
    teacher.review.opened.path.rename(classroom.folder / "Bo Li.cgec")
    teacher.window.desk.refresh()
    teacher.press("Return")
    assert [len(essay.confirmed) for essay in classroom.essays()] == [0, 2]
    teacher.press("Ctrl+Z Ctrl+Z")
    assert [len(essay.confirmed) for essay in classroom.essays()] == [0, 0]
