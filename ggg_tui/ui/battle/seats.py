"""The screen for changing who plays and rolls for each seat, or conceding, in mid-battle."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from attrs import evolve

from ggg_tui.data.operation import GM
from ggg_tui.gm import DEFAULT_LEVEL, PLAYERS
from ggg_tui.play.match import Match
from ggg_tui.records.record import Seat, SeatAnswer
from ggg_tui.rules.orders import CONCEDE
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import keeps_secrets
from ggg_tui.ui.battle import cards
from ggg_tui.ui.battle.gm_choices import remember_choices
from ggg_tui.ui.battle.header import seat_badge
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.text import Line, ruled, text

_DICE = (
    "With real dice, the game says what to roll and why, and you type the faces. "
    "Enter alone rolls for you. The game always rolls for the AI.\n\n"
    "A battle with typed dice sets no best result."
)


def played_by(ai: str) -> Line:
    """Who plays a seat, in words: a person, or a level of the AI."""
    return text(f"{ai} AI", "notice") if ai else text("a person", "faint")


def dice_item(label: str, table: bool | None, switch: Callable[[bool], object]) -> Item:
    """The line that says who rolls. None stands for seats that differ."""
    words = {True: "real dice", False: "the game rolls", None: "seat by seat"}[table]
    value = text(words, "faint" if table is False else "notice")
    return dial(label, value, lambda _: switch(not table), Explained(_DICE))


def _unit_detail(width: int) -> list[Line]:
    return [ruled("Autopilot", width), "Enter hands this unit to the AI, or takes it back."]


class Seats(Chooser):
    heading = "Seats"
    menu_title = "Played by"
    verb = "change"

    def __init__(
        self, match: Match, viewer: str, answer: Callable[[SeatAnswer], None], stakes: str = ""
    ) -> None:
        """`stakes` says what a Season stands to lose. With any, the GM and dice are fixed."""
        super().__init__()
        self._stakes = stakes
        self.match = match
        self.viewer = viewer
        self._answer = answer

    def items(self) -> Iterator[Item]:
        for seat in self.match.seats.values():
            badge, change = seat_badge(self.match.record, seat.id), partial(self._change, seat)
            fixed = f"always the {seat.ai} AI" if self._stakes and seat.id == GM else None
            line = dial(badge, played_by(seat.ai), change, partial(self._seat_detail, seat))
            yield replace(line, refusal=fixed)
            for unit in () if seat.ai else self.match.battle.present:
                if unit.seat == seat.id and unit.fighting:
                    player = played_by(DEFAULT_LEVEL if self.match.on_autopilot(unit) else "")
                    toggle = partial(self.match.toggle_autopilot, unit.id)
                    yield Item(f"  {unit.name} ({unit.id})", toggle, player, detail=_unit_detail)
        decision = self.match.decision
        ready = isinstance(decision, Turn) and decision.checkpoint and decision.seat == self.viewer
        refusal = None if ready and not self.match.seats[self.viewer].ai else "on your own Turn"
        name = self.match.seats[self.viewer].name
        words = f"{name}'s units will leave the field for good. {self._stakes}"
        ask = self.opens(Question, "Concede?", words, "concede", self._concede)
        yield Item("Concede", ask, refusal=refusal, detail=self._concede_detail)
        for seat in () if self._stakes else self.match.people:
            switch = partial(self._switch_dice, seat)
            yield dice_item(f"Dice: {seat.name}", seat.table_dice, switch)

    def _switch_dice(self, seat: Seat, table: bool) -> None:
        self.match.reseat(evolve(seat, table_dice=table))
        if self.match.record.takes_edits:
            remember_choices(self.game, self.match.record.seats)

    def _is_ai_only(self, seat: Seat) -> bool:
        """Whether a seat began as an AI's and has secrets, which a person must not see."""
        record = self.match.record
        began_as_ai = any(each.id == seat.id and each.ai for each in record.first_seats)
        return began_as_ai and keeps_secrets(self.match.battle.state, record.setup.side_of(seat.id))

    def _change(self, seat: Seat, by: int) -> None:
        players = PLAYERS[1:] if self._is_ai_only(seat) else PLAYERS
        self.match.reseat(evolve(seat, ai=cycled(seat.ai, players, by)))

    def _seat_detail(self, seat: Seat, width: int) -> Iterator[Line]:
        yield ruled(seat.name, width)
        yield from (cards.name(unit) for unit in self.match.battle.present if unit.seat == seat.id)
        yield "\nEnter gives this seat to each level of the AI in turn, and then back to a person."
        if self._is_ai_only(seat):
            yield text("\nWhile it has secrets, only the AI can play it.", "notice")

    def _concede_detail(self, width: int) -> Iterator[Line]:
        yield ruled("Concede", width)
        yield "Your units leave the field. Your side loses, unless another seat fights on for it."
        yield text(f"\n{self._stakes}", "notice")

    def _concede(self) -> None:
        self.game.back()
        self._answer(CONCEDE)
