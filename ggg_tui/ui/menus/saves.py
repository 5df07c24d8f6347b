"""The browser of saved battles."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from rich.text import Text

from ggg_tui.common.names import printable
from ggg_tui.data.files import MAX_STEM
from ggg_tui.data.paths import typed_path
from ggg_tui.records import manage_saves, save_format
from ggg_tui.records.save_index import ListedSave, list_saves, showcases
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.question import MAX_PATH, Question, TextQuestion
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, fit, joined, ruled, text

_FIXED_WIDTHS = {"Round": 5, "Outcome": 10, "Date": 10}


class Saves(Chooser):
    heading = "Saves and replays"
    help_topic = "Among the saves"
    more = ""  # The key for "details" imports a save here.

    def __init__(self) -> None:
        super().__init__()
        self._showcases = showcases()
        self._saves: list[ListedSave] = []
        self._point_at: Path | None = None  # A save to put the cursor on at the next reload.
        self._built_for = 0  # The width that the lines have.

    def on_screen_resume(self) -> None:
        self._reload()

    def on_resize(self) -> None:
        if self.size.width != self._built_for:
            self._build_items()

    def _reload(self) -> None:
        self._saves = [*list_saves(), *self._showcases]
        paths = [save.path for save in self._saves]
        if self._point_at in paths:
            self.menu.cursor = paths.index(self._point_at)
        self._point_at = None
        self._build_items()

    def _build_items(self) -> None:
        self._built_for = self.size.width
        self.menu.title = Text(" ") + self._columns("Battle", "Players", *_FIXED_WIDTHS)
        self.menu.items = [self._item(save) for save in self._saves]

    def _columns(self, *cells: Line) -> Text:
        spare = self.size.width - 12 - sum(_FIXED_WIDTHS.values()) - len(cells)
        widths = (spare * 2 // 3, spare // 3, *_FIXED_WIDTHS.values())
        return joined(map(fit, cells, widths))

    def _item(self, save: ListedSave) -> Item:
        showcase, header = save in self._showcases, save.header
        detail, opening = partial(self._detail, save), partial(self._open, save)
        if header is None:
            return Item(save.name, opening, refusal=save.problem, detail=detail)
        date = "showcase" if showcase else f"{datetime.fromtimestamp(save.played):%Y-%m-%d}"
        status = text(save.status, "notice" if save.unfinished else "")
        cells = (save.title, save.players, str(save.progress.round), status, text(date, "faint"))
        return Item(self._columns(*cells), opening, detail=detail)

    def _detail(self, save: ListedSave, width: int) -> Iterator[Line]:
        yield ruled(save.name, width)
        if save.header:
            seats = (f"{s.name} ({s.ai} AI)" if s.ai else s.name for s in save.header.seats)
            yield f"{save.header.operation}, begun {save.header.started[:16]}: {', '.join(seats)}"
        if save.problem:
            yield text(f"{save.problem[0].upper()}{save.problem[1:]}.", "notice")
        if save.damaged:
            yield text(save_format.TORN, "notice")
        if save.continued:
            yield text("Its battle goes on in a later save.", "notice")
        yield text(self.news, "good") if self.news else text(printable(str(save.path)), "faint")

    def commands(self) -> Commands:
        commands = super().commands()
        if self._saves:
            save = self._saves[min(self.menu.cursor, len(self._saves) - 1)]
            verb = "resume" if save.resumable else "watch"
            commands["confirm"] = Command(commands["confirm"].run, verb if save.header else "")
            hint = "watch" if save.resumable else ""
            commands["watch"] = Command(partial(self._watch, save), hint)
            commands["export"] = Command(partial(self._ask_to_export, save), "export")
            if save not in self._showcases:
                commands["rename"] = Command(partial(self._ask_to_rename, save), "rename")
                commands["delete"] = Command(partial(self._ask_to_delete, save), "delete")
        return commands | {"import": Command(self._ask_to_import, "import")}

    def _open(self, save: ListedSave) -> None:
        if save.resumable:
            self.game.resume(save.path)
        else:
            self._watch(save)

    def _watch(self, save: ListedSave) -> None:
        loaded = save_format.load(save.path)
        self.app.push_screen(ReplayScreen(loaded.record, loaded.notice))

    def _ask_to_rename(self, save: ListedSave) -> None:
        def rename(name: str) -> None:
            self._point_at = manage_saves.rename(save.path, name)

        words = "A new name for it."
        self.app.push_screen(TextQuestion("Rename", words, rename, save.title, MAX_STEM))

    def _ask_to_import(self) -> None:
        def accept(typed: str) -> None:
            self._point_at = manage_saves.import_save(typed_path(typed))

        words = "The path of a saved battle. It is copied in among your own."
        self.app.push_screen(TextQuestion("Import", words, accept, "", MAX_PATH))

    def _ask_to_export(self, save: ListedSave) -> None:
        def accept(typed: str) -> None:
            inside = save.path.name if typed.endswith(("/", "\\")) else ""
            written = manage_saves.export(save.path, typed_path(typed) / inside)
            self.news = printable(f"Exported to {written.resolve()}")

        words = "A file or a folder for the copy. It holds every sheet, the GM's too."
        self.app.push_screen(TextQuestion("Export", words, accept, save.path.name, MAX_PATH))

    def _ask_to_delete(self, save: ListedSave) -> None:
        def delete() -> None:
            manage_saves.delete(save.path)
            self._reload()

        words = f"{save.name} will be gone for good."
        self.app.push_screen(Question("Delete this save?", words, "delete", delete))
