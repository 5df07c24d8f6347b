"""The menus that offer unsaved work from an earlier visit to the hangar or the editor."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from ggg_tui.builder.draft_file import delete_draft
from ggg_tui.builder.draft_store import StoredDraft
from ggg_tui.common.names import printable
from ggg_tui.data.content import Content
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text


class DraftMenu(Chooser):
    """A menu whose first lines are drafts, each of which can be deleted."""

    draft_files: Sequence[Path] = ()  # The file behind each of those lines.

    def build_items(self) -> Iterator[Item]:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.menu.items = list(self.build_items())

    def commands(self) -> Commands:
        commands = super().commands()
        if self.menu.cursor < len(self.draft_files):
            commands["delete"] = Command(self._ask_to_delete, "delete")
        return commands

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            delete_draft(file)
            self.menu.items = list(self.build_items())

        file = self.draft_files[self.menu.cursor]
        words = "Its changes will be lost. What was saved stays as it is."
        self.app.push_screen(Question("Delete this draft?", words, "delete", delete))


def draft_item(content: Content, stored: StoredDraft, act: Callable[[], object]) -> Item:
    def detail(width: int) -> Iterator[Line]:
        path = stored.document.path
        yield text(f"Not saved. Last changed {stored.written:%Y-%m-%d %H:%M}.", "notice")
        if path:
            yield text(printable(f"Its file is {path.name}."), "faint")
        yield from outline(content, stored.draft.sheet, width)

    return Item(stored.draft.sheet.name, act, text("draft", "notice"), detail=detail)


class DraftOwner(Protocol):
    """A hangar's or an editor's model of what is open."""

    @property
    def source(self) -> str: ...

    def drafts_to_offer(self) -> Sequence[Any]: ...

    def recover(self, path: Path) -> None: ...


class DraftOffer(DraftMenu):
    """Offers the drafts of what has just been opened. `on_close` is called when it is left."""

    heading = "There is unsaved work from last time"
    menu_title = "Go on with"

    def __init__(
        self,
        owner: DraftOwner,
        noun: str,
        item: Callable[[Any, Callable[[], object]], Item],
        on_close: Callable[[], object],
    ) -> None:
        super().__init__()
        self._owner, self._noun, self._item, self._on_close = owner, noun, item, on_close

    def build_items(self) -> Iterator[Item]:
        drafts = self._owner.drafts_to_offer()
        self.draft_files = [each.file for each in drafts]
        for each in drafts:
            yield self._item(each, partial(self._recover, each.file))
        label = f"The {self._noun} as it was saved" if self._owner.source else f"A new {self._noun}"
        about = Explained("A draft is kept until you save it or delete it.")
        yield Item(label, self._close, detail=about)

    def commands(self) -> Commands:
        leave = Command(self._close, "not now")
        return super().commands() | {"back": leave, "quit": leave._replace(hint="")}

    def _recover(self, file: Path) -> None:
        self._owner.recover(file)
        self._close()

    def _close(self) -> None:
        self.game.back()
        self._on_close()
