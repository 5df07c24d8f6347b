"""Saving an operation, with the questions that come first."""

from pathlib import Path

from ggg_tui.builder.editor.session import NEW_NAME
from ggg_tui.builder.operation_document import Edit
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data import files
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.ui.editor.pages import EditorState
from ggg_tui.ui.kit.question import Question, TextQuestion, ask_for_a_path
from ggg_tui.ui.kit.screen import Command


class Saving:
    """Saves the editor's operation. The result goes in the screen's `news`."""

    def __init__(self, state: EditorState) -> None:
        self._state, self._session = state, state.session

    def save(self) -> None:
        """Save it. One that has no file yet needs a name of its own first."""
        session, name = self._session, self._session.name
        if session.path:
            self._choose_the_file()
        elif name in ("", NEW_NAME):
            self._ask_for_a_name("Give the operation a name.", "")
        elif session.is_name_taken(name):
            words = f"Another operation is called {name}. Give this one a name of its own."
            self._ask_for_a_name(words, session.free_name())
        else:
            self._choose_the_file()

    def _ask_for_a_name(self, words: str, offered: str) -> None:
        def accept(typed: str) -> None:
            if self._session.is_name_taken(typed):
                raise InputError("Another operation has that name.")
            self._session.apply([Edit(("name",), typed)])
            screen.call_later(screen.respond, self._choose_the_file)

        screen = self._state.screen
        self._state.show(TextQuestion("Save as", words, accept, offered, MAX_NAME))

    def _choose_the_file(self) -> None:
        session, path = self._session, self._session.usual_path
        if not session.would_overwrite(path):
            if files.is_read_only(path):
                self.save_as(f"{path.name} is read-only. Give another name, or keep this one.")
            else:
                self._write(path, False)
        elif path == session.path:
            self._ask_about_a_change(path)
        else:
            self.save_as(f"{path.name} holds other work. Give another name, or keep this one.")

    def _ask_about_a_change(self, path: Path) -> None:
        heading = printable(f"{path.name} has changed on disk")
        words = "Save yours under another name or over it, or load it. Undo reverses a load."
        question = Question(heading, words, "save as", self.save_as)
        question.answers["reload"] = Command(self.reload, "load the file")
        self._state.show(question)

    def reload(self) -> None:
        self._session.reload()
        self._state.close_all()
        self._state.tell("Loaded the file as it now is. {undo} brings back what you had.")

    def save_as(self, words: str = "Give a file's name or path.") -> None:
        usual = self._session.usual_path
        self._state.show(ask_for_a_path("Save as", printable(words), usual, self._write))

    def _write(self, path: Path, agreed: bool) -> None:
        self._session.save(path, agreed)
        self._state.tell("Saved as {}", printable(str(path)))
