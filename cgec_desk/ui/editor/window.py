"""The editor's window: one document, with its marks beside it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from cgec_desk.formats.documents import ENCODINGS
from cgec_desk.profile.drafts import Draft
from cgec_desk.profile.settings import FONT_SIZES
from cgec_desk.ui.background import in_background
from cgec_desk.ui.checking import ModelState
from cgec_desk.ui.editor.disk import Opened, open_file
from cgec_desk.ui.editor.find_bar import FindBar
from cgec_desk.ui.editor.live_check import LiveCheck
from cgec_desk.ui.editor.menus import build_menus
from cgec_desk.ui.editor.notices import Notices
from cgec_desk.ui.editor.page import Page, dropped_paths
from cgec_desk.ui.editor.review import Review
from cgec_desk.ui.editor.saving import Saving
from cgec_desk.ui.editor.shown_marks import ShownMarks
from cgec_desk.ui.editor.side_panel import SidePanel
from cgec_desk.ui.i18n import tr, tr_reason
from cgec_desk.ui.theme import plain_label
from cgec_desk.ui.workspace import Workspace

_SIZE = QSize(1200, 780)
_REFRESH_MS = 100  # The list and the counts follow the page at this pace, not at every keystroke.


class EditorWindow(QMainWindow):
    new_requested = Signal()
    open_requested = Signal(object)
    sample_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.page = Page()
        self.notices = Notices()
        self.live = LiveCheck(self.page, workspace)
        self.marks = ShownMarks(self.live)
        self.saving = Saving(self.page, self.notices, workspace)
        self.find_bar = FindBar(self.page)
        stage = QWidget(autoFillBackground=True)
        stage.setBackgroundRole(QPalette.ColorRole.Base)
        self.review = Review(stage, self.page, self.live, self.marks, workspace)
        self.panel = SidePanel(self.live.marked, self.marks, self.review, workspace)
        self.count_label, self.encoding_label, self.state_label = (plain_label(role="status") for _ in range(3))
        self._lay_out(stage)

        self._refresh_soon = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh_soon.timeout.connect(self.refresh)
        self.marks.changed.connect(self._ask_refresh)
        self.saving.changed.connect(self.refresh)
        self.page.file_dropped.connect(self.open_requested)
        self.page.refused.connect(partial(self.notices.warn, "limit"))
        workspace.checking.state_changed.connect(self.refresh)
        workspace.settings_changed.connect(self._restyle)
        workspace.problem_arose.connect(self._tell_problem)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self).activated.connect(self._escape)
        self._restyle()
        self._tell_problem()
        self.setAcceptDrops(True)
        self.page.setFocus()

    @property
    def is_blank(self) -> bool:
        return not (
            self.page.text or self.page.is_composing or self.saving.origin or self.page.document().isUndoAvailable()
        )

    @property
    def text_path(self) -> Path | None:
        """The document's file, if that is plain text."""
        origin = self.saving.origin
        return origin.path if origin and origin.encoding else None

    def show_document(self, opened: Opened, recovered: Draft | None = None) -> None:
        self.page.load(opened.text)
        self.live.finish_sentence()
        self.marks.set_essay(opened.essay)
        self.saving.start(opened.origin, recovered)
        self.notices.dismiss("sample")
        if recovered:
            self.notices.tell(
                "recovered", tr("This text was recovered: it had not been saved when the program stopped.")
            )

    def choose_files(self) -> None:
        folder = str(self.saving.origin.path.parent) if self.saving.origin else ""
        kinds = f"{tr('Documents')} (*.txt *.docx *.cgec);;{tr('All files')} (*)"
        for name in QFileDialog.getOpenFileNames(self, tr("Open"), folder, kinds)[0]:
            self.open_requested.emit(Path(name))

    def choose_class(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Open class")):
            self.open_requested.emit(Path(name))

    def reopen(self, encoding: str) -> None:
        path = self.text_path
        if not (path and self.saving.may_let_go()):
            return
        given_up = self.page.text

        def show(opened: Opened) -> None:
            if self.page.text == given_up:
                self.notices.dismiss("open")
                self.show_document(opened)

        in_background(self, partial(open_file, path, encoding), show, self.tell_unopened)

    def tell_unopened(self, why: str) -> None:
        self.notices.warn("open", tr("Not opened: {why}", why=tr_reason(why)))

    def zoom(self, pixels: int) -> None:
        if (size := self.workspace.settings.font_size + pixels) in FONT_SIZES:
            self.workspace.change_settings(font_size=size)

    def switch_pane(self) -> None:
        """Tab is text on the page, so this is the keyboard's way to the lists, filters and notices."""
        (self.panel.list if self.page.hasFocus() else self.page).setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self) -> None:
        self.panel.refresh()
        marked, origin = self.live.marked, self.saving.origin
        counts = {"chinese": marked.chinese_characters, "all": len(marked.text) - marked.text.count("\n")}
        self.count_label.setText(tr("Chinese characters: {chinese:,}    All characters: {all:,}", **counts))
        self.encoding_label.setText(ENCODINGS.get(origin.encoding or "", "") if origin else "")
        self.state_label.setText(self._checking_state())
        self.setWindowTitle(f"{self.saving.name.replace('[*]', '[*][*]')}[*] – CGEC Desk")
        self.setWindowModified(self.saving.is_modified)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.saving.may_let_go())
        if event.isAccepted():
            self.saving.finish()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in dropped_paths(event.mimeData()):
            self.open_requested.emit(path)

    def _checking_state(self) -> str:
        checking, marked = self.workspace.checking, self.live.marked
        if checking.state is not ModelState.READY:
            return tr("Not checked")
        if len(marked.unchecked) > 1:
            percent = 100 - 100 * len(marked.unchecked) // len(marked.sentences)
            return tr("Checking on {device}… {percent}%", device=tr(checking.device), percent=min(percent, 99))
        return tr("Runs on this computer: {device}", device=tr(checking.device))

    def _ask_refresh(self) -> None:
        if not self._refresh_soon.isActive():
            self._refresh_soon.start()

    def _restyle(self) -> None:
        self.page.set_font_size(self.workspace.settings.font_size)
        self.page.hides_answers = self.workspace.settings.hint_mode
        self.page.setPlaceholderText(tr("Write in Chinese here, or drop a file."))
        self.page.setAccessibleName(tr("Your text"))
        self.page.viewport().update()
        self.panel.restyle()
        self.find_bar.restyle()
        build_menus(self)
        self.refresh()

    def _tell_problem(self) -> None:
        if self.workspace.problem:
            self.notices.warn("workspace", tr("Something went wrong: {why}", why=tr_reason(self.workspace.problem)))

    def _escape(self) -> None:
        if self.review.current:
            self.review.close()
            self.page.setFocus()
        else:
            self.find_bar.leave()

    def _lay_out(self, stage: QWidget) -> None:
        column, row = QVBoxLayout(), QHBoxLayout(stage)
        for widget in self.notices, self.page, self.find_bar:
            column.addWidget(widget)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addLayout(column, 1)
        row.addWidget(self.panel)
        self.setCentralWidget(stage)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.count_label)
        self.statusBar().addPermanentWidget(self.encoding_label)
        self.statusBar().addPermanentWidget(self.state_label)
        self.page.setMinimumWidth(420)
        self.resize(self.screen().availableSize().boundedTo(_SIZE))
