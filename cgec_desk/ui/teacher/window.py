"""The teacher's window on one class."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from cgec_desk.errors import CgecError
from cgec_desk.essays.classroom import OpenEssay
from cgec_desk.language.glossary import warm_up
from cgec_desk.profile.settings import Settings
from cgec_desk.ui.background import in_background
from cgec_desk.ui.checking import CheckingService, ModelState
from cgec_desk.ui.dialogs.question import ask
from cgec_desk.ui.dialogs.settings import SettingsDialog
from cgec_desk.ui.i18n import language, tr
from cgec_desk.ui.teacher.bank_dialog import BankDialog
from cgec_desk.ui.teacher.desk import Desk
from cgec_desk.ui.teacher.export_dialog import ClassExportDialog, HandBackDialog
from cgec_desk.ui.teacher.files import Files
from cgec_desk.ui.teacher.keys import KeysDialog
from cgec_desk.ui.teacher.panes import Panes
from cgec_desk.ui.teacher.report_dialog import ReportDialog
from cgec_desk.ui.teacher.review import Review
from cgec_desk.ui.teacher.widgets import Banner, button, column, frame, tell
from cgec_desk.ui.theme import plain_label
from cgec_desk.ui.workspace import Workspace

_BEST_SIZE = QSize(1380, 860)
_NOTICE_MS = 6000
_NEED_AN_ESSAY = ("hand back", "export", "report", "finish", "reopen", "compare", "check", "check all", "remove")


class TeacherWindow(QMainWindow):
    """With a `workspace` it follows the user's settings, and offers them in its menu."""

    def __init__(self, folder: Path, checking: CheckingService, workspace: Workspace | None = None) -> None:
        super().__init__()
        self._workspace = workspace
        self.desk = Desk(folder, checking, self)
        self.files = Files(self, self.desk)
        self.commands: dict[str, QAction] = {}
        self._checking = checking
        self._dictionaries_ready = False
        self._status = plain_label(role="muted")
        self.statusBar().addPermanentWidget(self._status)
        self.setWindowTitle(f"{self.desk.classroom.name} – CGEC Desk")
        self.setAcceptDrops(True)
        self._build(None)
        self.resize(self.screen().availableSize().boundedTo(_BEST_SIZE))
        self.desk.changed.connect(self._show_state)
        checking.state_changed.connect(self._show_state)
        checking.progressed.connect(self._show_loading)
        if workspace:
            workspace.settings_changed.connect(self._resize_text)
        in_background(self, warm_up, self._use_dictionaries, self._notify)

    def _build(self, opened: OpenEssay | None) -> None:
        self._language = language()
        self.review = Review(self.desk, self._font_size(), self)
        self.review.card.can_explain = self._dictionaries_ready
        self.review.noticed.connect(self._notify)
        self._build_menus()
        self.panes = Panes(self.desk, self.review, self.commands)
        self.panes.essays.chosen.connect(self.open_essay)
        self.unsaved = Banner(
            button(tr("Try again"), self.desk.save_again),
            button(tr("Save copies elsewhere…"), self.files.save_elsewhere),
        )
        self.unreadable = Banner()
        self.no_model = Banner(button(tr("Try again"), self._checking.retry))
        layout = column(self.unsaved, self.unreadable, self.no_model, self.panes, spacing=2)
        layout.setStretchFactor(self.panes, 1)
        self.setCentralWidget(frame(layout))
        self.open_essay(opened)

    def _build_menus(self) -> None:
        for old in self.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.clear()
            old.deleteLater()
        self.menuBar().clear()
        standard = QKeySequence.StandardKey

        menu = self.menuBar().addMenu(tr("&Class"))
        self._add(menu, "import", tr("Import a folder…"), self.files.import_folder, "Ctrl+I")
        self._add(menu, "import files", tr("Import files…"), self.files.import_files, "Ctrl+Shift+I")
        here = partial(self.files.import_paths, [self.desk.classroom.folder])
        self._add(menu, "import here", tr("Import from this folder"), here)
        menu.addSeparator()
        self._add(menu, "hand back", tr("Hand back…"), self._hand_back, "Ctrl+E")
        self._add(menu, "report", tr("Class report"), self._report, "Ctrl+R")
        self._add(menu, "export", tr("Export…"), self._export, "Ctrl+Shift+E")
        menu.addSeparator()
        self._add(menu, "check all", tr("Check all essays again"), self._check_all)
        menu.addSeparator()
        self._add(menu, "close", tr("Close"), self.close, standard.Close)

        menu = self.menuBar().addMenu(tr("&Edit"))
        self._add(
            menu, "undo", tr("Undo"), lambda: self._revisit(self.desk.history.to_undo, self.desk.undo), standard.Undo
        )
        self._add(
            menu, "redo", tr("Redo"), lambda: self._revisit(self.desk.history.to_redo, self.desk.redo), standard.Redo
        )
        menu.addSeparator()
        self._add(menu, "bank", tr("Comments and categories…"), self._edit_bank)
        if workspace := self._workspace:
            self._add(menu, "settings", tr("Settings…"), lambda: SettingsDialog(self, workspace).open(), "Ctrl+,")

        menu = self.menuBar().addMenu(tr("E&ssay"))
        self._add(menu, "finish", tr("Finish and go on"), self._finish, "Ctrl+Return", "Ctrl+Enter")
        self._add(menu, "reopen", tr("Mark as not finished"), partial(self._set_done, False))
        self._add(menu, "next", tr("Next essay"), partial(self._turn, 1), "Ctrl+PgDown", "Alt+Down")
        self._add(menu, "previous", tr("Previous essay"), partial(self._turn, -1), "Ctrl+PgUp", "Alt+Up")
        menu.addSeparator()
        self._add(
            menu, "compare", tr("Compare a revised draft…"), lambda: self.files.compare(self.review.essay), "Ctrl+D"
        )
        self._add(menu, "check", tr("Check again"), self._check, "F5")
        menu.addSeparator()
        self._add(menu, "remove", tr("Remove from the class…"), self._remove)

        menu = self.menuBar().addMenu(tr("&Help"))
        self._add(menu, "keys", tr("Keys for marking"), lambda: KeysDialog(self).open(), "F1")

    def _add(
        self, menu: QMenu, name: str, text: str, command: Callable[[], object], *keys: str | QKeySequence.StandardKey
    ) -> None:
        action = self.commands[name] = menu.addAction(text)
        bindings = ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys)
        action.setShortcuts([sequence for sequences in bindings for sequence in sequences])
        action.setAutoRepeat(name != "finish")
        action.triggered.connect(lambda: self.review.leave_field())
        action.triggered.connect(lambda: command())

    def open_essay(self, opened: OpenEssay | None) -> None:
        """With None, the first that is not done."""
        opened = opened or min(self.desk.opened, key=lambda one: one.essay.done, default=None)
        if opened in self.desk.waiting and opened:
            self.desk.check(opened, urgent=True)
        self.panes.setCurrentIndex(opened is not None)
        self.review.open(opened)
        self._show_state()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.review.select(None)
        event.setAccepted(self.files.may_close())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if not self.isVisible():
            return
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.desk.refresh()  # Network drives do not announce changes.
        elif event.type() == QEvent.Type.PaletteChange:
            self.review.reload()
        elif event.type() == QEvent.Type.LanguageChange and language() != self._language:
            self.desk.changed.disconnect(self.review.refresh)
            self.review.deleteLater()
            self._build(self.review.opened)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # After a move, a file manager would delete the originals.
        self.files.import_paths([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _show_state(self) -> None:
        desk, everyone = self.desk, self.desk.opened
        if self.review.opened not in everyone and (self.review.opened or everyone):
            self.open_essay(None)
            return
        self.panes.show_state()
        for name in _NEED_AN_ESSAY:
            self.commands[name].setEnabled(bool(everyone))
        self.commands["reopen"].setEnabled(self.review.essay.done)
        self.commands["undo"].setEnabled(desk.history.to_undo is not None)
        self.commands["redo"].setEnabled(desk.history.to_redo is not None)
        failures = [opened.failure for opened in desk.unsaved]
        self.unsaved.say(tr("Not saved, but kept in this window: {reason}", reason=failures[0]) if failures else "")
        self.unreadable.say("\n".join(list(desk.problems.values())[:5]))
        failed = self._checking.state is ModelState.FAILED
        self.no_model.say(tr("No proposals for now: {reason}", reason=self._checking.problem) if failed else "")
        saving = tr("Not saved") if failures else tr("All changes saved")
        waiting = tr("Essays to check: {count}", count=len(desk.waiting)) if desk.waiting else ""
        self._status.setText("   ·   ".join(filter(None, [waiting, saving, tr(self._checking.device)])))

    def _font_size(self) -> int:
        return (self._workspace.settings if self._workspace else Settings()).font_size

    def _resize_text(self) -> None:
        self.review.view.set_font_size(self._font_size())

    def _show_loading(self, step: str, share: float) -> None:
        self._notify(f"{tr(step)} {share:.0%}")

    def _notify(self, text: str) -> None:
        self.statusBar().showMessage(text, _NOTICE_MS)

    def _use_dictionaries(self, _: None) -> None:
        self._dictionaries_ready = self.review.card.can_explain = True

    def _revisit(self, opened: OpenEssay | None, step: Callable[[], None]) -> None:
        """Undo or redo where the teacher can see it."""
        if opened is not self.review.opened:
            self.open_essay(opened)
        before = self.review.essay
        step()
        self.review.show_change(before)

    def _set_done(self, done: bool) -> None:
        if self.review.opened:
            self.desk.change(self.review.opened, replace(self.review.essay, done=done))

    def _finish(self) -> None:
        self.review.select(None)
        self._set_done(True)
        if following := next((opened for opened in self._in_turn() if not opened.essay.done), None):
            self.open_essay(following)
        else:
            self._notify(tr("Every essay is done. Hand them back with Ctrl+E."))

    def _turn(self, direction: int) -> None:
        if others := self._in_turn():
            self.open_essay(others[0 if direction > 0 else -1])

    def _in_turn(self) -> list[OpenEssay]:
        """The other essays, from the next one round to the previous."""
        everyone = self.desk.opened
        here = everyone.index(self.review.opened) if self.review.opened else 0
        return everyone[here + 1 :] + everyone[:here]

    def _check(self) -> None:
        if self.review.opened:
            self.desk.check(self.review.opened, urgent=True)
            self._show_state()

    def _check_all(self) -> None:
        for opened in self.desk.opened:
            self.desk.check(opened)
        self._show_state()

    def _hand_back(self) -> None:
        HandBackDialog(self, self.desk.classroom, self.desk.essays, self.review.essay).open()

    def _export(self) -> None:
        ClassExportDialog(self, self.desk.classroom, self.desk.essays).open()

    def _report(self) -> None:
        ReportDialog(self, self.desk.classroom, self.desk.essays).open()

    def _edit_bank(self) -> None:
        dialog = BankDialog(self)
        dialog.accepted.connect(self.review.reload)
        dialog.open()

    def _remove(self) -> None:
        opened = self.review.opened
        question = tr("Remove {student} from the class?", student=self.review.essay.student)
        detail = tr("The essay moves to the class's Removed folder, with its marks.")
        if opened and ask(self, f"{question}\n\n{detail}", tr("Remove")):
            try:
                self.desk.remove(opened)
            except CgecError as error:
                tell(self, str(error))
