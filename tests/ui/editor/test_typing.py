import threading

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QInputMethodQueryEvent
from PySide6.QtWidgets import QApplication

from cgec_desk import Checker
from cgec_desk.profile.store import profile_folder
from cgec_desk.text.sentences import LONGEST_TEXT
from cgec_desk.ui.editor.disk import Opened
from tests.rule_engine import RULES, RuleEngine


class GatedEngine(RuleEngine):
    def __init__(self):
        super().__init__()
        self.entered, self.gate = threading.Event(), threading.Event()

    def find(self, sentence, least):
        self.entered.set()
        self.gate.wait(60)
        return super().find(sentence, least)


def test_type_hover_click_and_undo_with_the_shipped_model(start_editor, shipped_checker):
    learner = start_editor(shipped_checker)
    learner.compose("ta bi wo hen gao")
    learner.write("他比我很高。")
    assert learner.marks() == [("R", 3, "很")]
    learner.hover()
    learner.click("Apply")
    assert learner.page.text == "他比我高。"
    learner.press("Ctrl+Z")
    assert learner.page.text == "他比我很高。"


def test_composition_is_not_checked_marked_saved_or_interrupted(start_editor, save_dialog, tmp_path):
    engine = GatedEngine()
    learner = start_editor(Checker(engine))
    learner.type("他比我很高。")
    learner.move_cursor(0)
    learner.compose("高心gao")
    engine.gate.set()
    learner.settle()
    learner.press("F8")
    learner.press("Ctrl+Shift+Return")
    learner.until(lambda: list(profile_folder().glob("drafts/*.json")))
    assert "gao" not in next(profile_folder().glob("drafts/*.json")).read_text(encoding="utf-8")
    save_dialog.path = tmp_path / "a.txt"
    learner.press("Ctrl+S")
    assert save_dialog.path.read_text(encoding="utf-8") == "他比我很高。"
    assert engine.sentences == ["他比我很高。"] and learner.marks() == [("R", 3, "很")]
    assert learner.page.textCursor().block().layout().preeditAreaText() == "高心gao"
    assert not learner.card.isVisible()


def test_marks_stay_on_their_characters_during_composition(learner):
    learner.write("他比我很高。")
    learner.move_cursor(3)
    learner.compose("哥哥")
    learner.settle()
    composing = learner.page.painted[0][1].rects
    learner.type("哥哥")
    assert composing == learner.page.span_rects(5, 6)


def test_the_candidate_window_sits_at_the_cursor(learner):
    learner.window.resize(1800, 600)
    learner.write("我\n很好")
    learner.compose("ma")
    query = QInputMethodQueryEvent(Qt.InputMethodQuery.ImCursorRectangle)
    QApplication.sendEvent(learner.page, query)
    assert learner.page.viewport().x() > 0
    caret = learner.page.viewport().mapTo(learner.page, learner.page.cursorRect().topLeft())
    assert query.value(Qt.InputMethodQuery.ImCursorRectangle).topLeft() == caret


@pytest.mark.parametrize("rule", [("(?<=好)$", "M", ["。"], 0.9), ("好$", "S", ["好看"], 0.9), ("好$", "R", [""], 0.9)])
def test_the_sentence_being_typed_is_not_told_that_its_end_is_missing(start_editor, rule):
    learner = start_editor(Checker(RuleEngine([rule])))
    learner.write("我很好")
    assert learner.marks() == []
    learner.press("Return")
    learner.settle()
    assert len(learner.marks()) == 1


def test_a_wrong_word_at_the_end_is_marked_at_once(learner):
    learner.write("我今天很高心")
    assert learner.marks() == [("S", 4, "高心")]


def test_marks_follow_edits_and_only_the_changed_sentence_is_checked(start_editor):
    engine = RuleEngine()
    learner = start_editor(Checker(engine, cache=False))
    learner.write("他比我很高。我买了三书。")
    engine.sentences.clear()
    learner.move_cursor(0)
    learner.type("😀𠮷")
    assert learner.marks() == [("R", 5, "很"), ("M", 12, "")]
    learner.settle()
    assert len(engine.sentences) == 1 and "很高" in engine.sentences[0]


def test_a_stale_result_is_dropped(start_editor):
    engine = GatedEngine()
    learner = start_editor(Checker(engine))
    learner.type("他比我很高。")
    learner.until(engine.entered.is_set)
    learner.move_cursor(3)
    learner.press("Delete")
    seen = []
    learner.window.marks.changed.connect(lambda: seen.extend(learner.marks()))
    engine.gate.set()
    learner.settle()
    assert engine.sentences == ["他比我很高。", "他比我高。"] and seen == []


def test_the_visible_text_is_checked_first(start_editor):
    engine = GatedEngine()
    learner = start_editor(Checker(engine))
    learner.window.show_document(Opened("\n".join(f"这是第{number}行。" for number in range(100))))
    learner.press("Ctrl+End")
    engine.gate.set()
    learner.settle()
    assert engine.sentences.index("这是第98行。") < 40 < engine.sentences.index("这是第40行。")


def test_traditional_text_is_fixed_in_its_own_script(learner):
    learner.write("他很高心。")
    learner.write("我們學習漢語。")
    learner.hover()
    learner.click("高興")
    assert learner.page.text == "他很高興。我們學習漢語。"


def test_paste_is_plain_text_and_copy_is_exact(learner):
    data = QMimeData()
    data.setHtml("<h1>标题</h1>")
    data.setText("<b>你\u00a0好</b>\r\n再见")
    learner.page.insertFromMimeData(data)
    learner.press("Shift+Return")
    learner.press("Return")
    assert learner.page.text == "<b>你\u00a0好</b>\n再见\n\n"
    assert learner.page.textCursor().blockFormat().lineHeight() > 100
    learner.press("Ctrl+A")
    assert learner.page.createMimeDataFromSelection().text() == learner.page.text


def test_a_paste_past_the_limit_is_refused(learner):
    learner.type("我")
    QApplication.clipboard().setText("字" * LONGEST_TEXT)
    learner.press("Ctrl+V")
    assert learner.page.text == "我" and "1,000,000" in learner.words_in(learner.window.notices)


def test_find_and_the_character_count(learner):
    learner.write("😀我有书。\n你有Book吗？你有。")
    assert learner.window.count_label.text() == "Chinese characters: 8    All characters: 16"
    learner.press("Ctrl+F")
    for key in "book":
        learner.press(key)
    assert learner.page.textCursor().selectedText() == "Book"
    learner.window.find_bar.field.setText("有")
    learner.press("Return")
    assert learner.window.find_bar.count.text() == "3 of 3"
    learner.press("Return")
    assert learner.page.selected_span() == (2, 3)
    learner.click("Previous")
    assert learner.page.selected_span() == (15, 16)
    learner.press("Esc")
    assert learner.page.hasFocus() and not learner.window.find_bar.isVisible()


@pytest.mark.parametrize("text", ["他比我很高", "他比我很高。我也高"])
def test_a_fix_does_not_end_the_sentence_being_typed(start_editor, text):
    learner = start_editor(Checker(RuleEngine([*RULES, ("(?<=高)$", "M", ["。"], 0.9)])))
    learner.write(text)
    learner.click("Apply all")
    learner.settle()
    assert learner.page.text == text.replace("很", "") and learner.marks() == []
    learner.press("Return")
    learner.settle()
    assert [kind for kind, _, _ in learner.marks()] == ["M"]


def test_an_idle_input_method_leaves_the_card_open(learner):
    learner.write("他比我很高。")
    learner.press("F8")
    learner.compose("")
    assert learner.card.isVisible()
    learner.compose("g")
    assert not learner.card.isVisible()


@pytest.mark.parametrize("invisible", ["\ufeff", "\ufffe", "\u200b", "\u2028", "\ufffc"])
def test_an_invisible_first_character_shifts_nothing(learner, invisible):
    learner.window.show_document(Opened(f"a{invisible}他比我很高。"))
    learner.press("Delete")
    learner.settle()
    learner.click("Apply all")
    assert learner.page.text == f"{invisible}他比我高。"
