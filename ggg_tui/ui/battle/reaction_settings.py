"""The screens that set which reactions a player is asked about."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.common.names import fold
from ggg_tui.data.content import Content
from ggg_tui.play.match import Match
from ggg_tui.play.reflex_settings import KEEP_DIE, KINDS, Reflex, choices, reflex_for
from ggg_tui.play.reflexes import reactions_of
from ggg_tui.rules.views import keeps_secrets
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.settings import with_changes
from ggg_tui.ui.kit.text import Line, ruled, text

MEANINGS = {
    Reflex.STAKES: "You are asked when a Level, a kill or a missed finisher hangs on it.",
    Reflex.AUTO: "It is used by itself whenever it is worth its price.",
    Reflex.ASK: "You are asked every time that it could be used.",
    Reflex.NEVER: "It is never used, and never brings a prompt.",
}


def _item(
    content: Content, name: str, kind: str, now: Reflex, choose: Callable[[str, Reflex], None]
) -> Item:
    def detail(width: int) -> Iterator[Line]:
        yield ruled(name, width)
        if name == KEEP_DIE:
            yield "With an Advantage you may keep a lower die, such as to choose the Maim."
        yield from sheets.rule(content, name)
        yield from ("", text(now.capitalize(), "strong"), MEANINGS[now])

    note = text(now, "faint" if now is KINDS[kind] else "notice")
    return dial(name, note, lambda by: choose(name, cycled(now, choices(kind), by)), detail)


class ReactionSettings(Chooser):
    """The reaction settings of one seat in one battle."""

    heading = "Reactions"
    menu_title = "When to ask"
    verb = "change"

    def __init__(self, match: Match, seat: str) -> None:
        super().__init__()
        self.match = match
        self.seat = seat

    def items(self) -> Iterator[Item]:
        own, habits = self.match.seats[self.seat].reflexes, self.game.settings.reactions
        for name, kind in reactions_of(self.match.view_of(self.seat), self.seat).items():
            yield _item(self.content, name, kind, reflex_for(name, kind, own, habits), self._set)
        side = self.match.record.setup.side_of(self.seat)
        # The settings are open to all, and would name a GM's hidden Powers.
        if own.items() - habits.items() and not keeps_secrets(self.match.battle.state, side):
            keep = partial(self.game.change_settings, reactions=with_changes(habits, own))
            about = Explained("What you have changed here will hold in every battle.")
            yield Item(text("Make these my defaults", "strong"), keep, detail=about)

    def _set(self, name: str, reflex: Reflex) -> None:
        seat = self.match.seats[self.seat]
        self.match.reseat(evolve(seat, reflexes={**seat.reflexes, name: reflex.value}))


class ReactionDefaults(Chooser):
    """The reaction settings that hold in every battle."""

    heading = "Settings: reactions"
    menu_title = "When to ask"
    verb = "change"

    def items(self) -> Iterator[Item]:
        habits = self.game.settings.reactions
        self.menu.footer = self.game.keymap.fill_in("In battle, {reflexes} sets each by its name.")
        for kind in KINDS:
            yield _item(self.content, kind, kind, reflex_for(kind, kind, habits), self._set)
        for name in (name for name in habits if fold(name) not in map(fold, KINDS)):
            known = any(fold(entry.name) == fold(name) for entry in self.content.every_entry)
            note = text(habits[name], "notice") if known else text("no such rule", "alarm")
            about = Explained("Enter forgets this, and it goes by its kind again.")
            yield Item(name, partial(self._set, name), note, detail=about)

    def _set(self, name: str, reflex: Reflex | None = None) -> None:
        change = {name: reflex.value if reflex else None}
        self.game.change_settings(reactions=with_changes(self.game.settings.reactions, change))
