"""Which reactions a player is asked about."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.play.match import Match
from ggg_tui.play.reflexes import KEEP_DIE, Reflex, settable
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.menu import Item
from ggg_tui.ui.screens.chooser import Chooser
from ggg_tui.ui.text import Line, ruled, text

MEANINGS = {
    Reflex.STAKES: "You are asked when a Level, a kill or a missed finisher hangs on it.",
    Reflex.AUTO: "It is used by itself whenever it is worth its price.",
    Reflex.ASK: "You are asked every time that it could be used.",
    Reflex.NEVER: "It is never used, and never brings a prompt.",
}


class Reflexes(Chooser):
    heading = "Reactions"
    menu_title = "When to ask"
    verb = "change"

    def __init__(self, match: Match, seat: str) -> None:
        super().__init__()
        self.match = match
        self.seat = seat

    def items(self) -> Iterator[Item]:
        settings = self.match.seats[self.seat].reflexes
        for name, choices in settable(self.match.view_of(self.seat), self.seat).items():
            now = Reflex(settings.get(name, choices[0]))
            following = (choices * 2)[choices.index(now) + 1]
            note = text(now, "faint" if now is choices[0] else "notice")
            detail = partial(self._detail, name, now)
            yield Item(name, partial(self._set, name, following), note, detail=detail)

    def _set(self, name: str, reflex: Reflex) -> None:
        seat = self.match.seats[self.seat]
        self.match.reseat(evolve(seat, reflexes={**seat.reflexes, name: reflex.value}))

    def _detail(self, name: str, now: Reflex, width: int) -> Iterator[Line]:
        yield ruled(name, width)
        if name == KEEP_DIE:
            yield "With an Advantage you may keep a lower die, where odd or even matters."
        yield from sheets.rule(name)
        yield from ("", text(now.capitalize(), "strong"), MEANINGS[now])
