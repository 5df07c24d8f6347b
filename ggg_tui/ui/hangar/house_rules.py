"""The menu line and the screen that switch packs' house rules on and off."""

from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text

from ggg_tui.data import codex
from ggg_tui.data.content import Content
from ggg_tui.data.homebrew import switches, with_packs
from ggg_tui.data.pack import Pack
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import Line, ruled, text

_ABOUT = (
    "A pack's changes to the rulebook's numbers. They hold for both sides. "
    "A battle or a Season under them sets no best result."
)


class HouseRulesSwitch:
    """A screen's line for house rules. It has none unless a pack has some.

    `reread` is called with the content that the screen is about to have. It replaces the units
    and the like that the screen holds, or raises `InputError` and changes nothing.
    """

    def __init__(self, screen: Chooser, reread: Callable[[Content], None] = lambda _: None) -> None:
        self._screen, self._reread = screen, reread
        self.packs = switches(screen.content)

    @property
    def on(self) -> tuple[str, ...]:
        return self._screen.content.homebrew.packs

    def items(self) -> Iterator[Item]:
        if self.packs:
            note = text(f"{len(self.on)} on ▸", "notice") if self.on else text("none ▸", "faint")
            about = Explained(f"{_ABOUT}\n\n{', '.join(self.on)}".strip())
            yield Item(HouseRules.heading, self._screen.opens(HouseRules, self), note, detail=about)

    def toggle(self, name: str) -> None:
        wanted = (
            pack.id for each, pack in self.packs.items() if (each in self.on) != (each == name)
        )
        content = with_packs(self._screen.content, wanted)
        self._reread(content)
        self._screen.chosen_content = content


class HouseRules(Chooser):
    heading = "House rules"
    menu_title = "Packs"
    verb = "switch"

    def __init__(self, switch: HouseRulesSwitch) -> None:
        super().__init__()
        self._switch = switch

    def items(self) -> Iterator[Item]:
        for name, pack in self._switch.packs.items():
            note = text("on", "good") if name in self._switch.on else text("off", "faint")
            toggle = partial(self._switch.toggle, name)
            yield Item(name, toggle, note, detail=partial(self._changes, pack))
        yield Item(text("Done", "strong"), self.game.back, detail=Explained(_ABOUT))

    def _changes(self, pack: Pack, width: int) -> Iterator[Line]:
        yield ruled(pack.name, width)
        if pack.description:
            yield text(f"{pack.description}\n", "faint")
        for gear, _, _ in pack.rules.house_rules:
            yield Text.assemble((f"{gear.name}: ", "strong"), codex.house_rule(self.content, gear))
