"""The GM's menu: one column for the chosen unit, and one for the whole battle."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest

from rich.text import Text

from ggg_tui.play.undo import undo_points
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.edits.base import Edit, why_not_a_body
from ggg_tui.rules.edits.effects import GiveAdvantages, NextAttackEdit, TradeDisadvantages
from ggg_tui.rules.edits.numbers import MOST_TENSION, ChangeGauge, Gauge, SetTension, why_no_maims
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.skill_dice import DN_PER_TRADE
from ggg_tui.ui.battle import cards
from ggg_tui.ui.battle.edits import lists
from ggg_tui.ui.battle.edits.base import EditHost, EditPrompt, explained
from ggg_tui.ui.battle.edits.calling_a_test import CallTestPrompt
from ggg_tui.ui.battle.edits.conditions import conditions
from ggg_tui.ui.battle.edits.number import NumberPrompt
from ggg_tui.ui.battle.edits.undoing import UNDO_TITLE
from ggg_tui.ui.battle.edits.zones import AddPrompt, CallInPrompt, MovePrompt, TerrainPrompt
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, fit, joined, plural, ruled, text

UNIT_LINES = 10  # The first column, whose hotkeys are the digits.
HANDOVERS = (
    "Switch them off if the players follow on a screen of their own, with ggg watch. "
    "This terminal then shows the GM's secrets throughout."
)
_GAUGES = {
    Gauge.DAMAGE: "More Damage costs Levels and Maims as usual. Less repairs the latest Maims.",
    Gauge.ENERGY: "Up to the unit's Energy Attribute.",
    Gauge.GENRE: "Award them, or take them away.",
}
_ADVANTAGES = "For its next attack. Below 0, they are Disadvantages."
_TRADES = (
    "How many pairs of Disadvantages to trade away on its next attack. "
    f"Each adds {DN_PER_TRADE} to the target's Evasion."
)


class _TwoColumns(Menu):
    """A menu whose lines after the first ten stand beside those, if it has the rows."""

    def lines(self, width: int, height: int, owner: Line = "") -> Iterator[Text]:
        if height <= UNIT_LINES:
            yield from super().lines(width, height, owner)
            return
        yield fit(ruled(joined(filter(None, (owner, self.title))), width), width)
        left, right = (width + 1) // 2, (width - 1) // 2
        for first, second in zip_longest(range(UNIT_LINES), range(UNIT_LINES, len(self.items))):
            beside = self._rows(second, right)[0] if second else ""
            yield Text.assemble(self._rows(first, left)[0], " ", beside)


class GmMenu(EditPrompt):
    def __init__(self, host: EditHost, battle: Battle, unit: str) -> None:
        super().__init__(host, battle, unit, _TwoColumns("", []))
        self._select(unit)

    def _select(self, unit: str) -> None:
        self.unit = unit
        self.menu.title = cards.name(self.battle[unit], self.names.after_tag(unit))
        self.menu.items = [*self._unit_items(), *self._battle_items()]
        waiting = len(self.host.match.referee.waiting)
        self._waiting = f"{plural(waiting, 'edit is', 'edits are')} waiting." if waiting else ""

    def _cycle(self, by: int) -> None:
        units = [unit.id for unit in self.battle.present]
        self._select(units[(units.index(self.unit) + by) % len(units)])

    def clicked(self, zone: Zone) -> None:
        """Choose a unit in the Zone, or the next one there."""
        if here := [unit.id for unit in self.battle.present if unit.zone == zone]:
            self._select(here[(here.index(self.unit) + 1) % len(here) if self.unit in here else 0])

    def _change_column(self) -> None:
        place, last = self.menu.cursor, len(self.menu.items) - 1
        self.menu.cursor = (
            min(last, place + UNIT_LINES) if place < UNIT_LINES else place - UNIT_LINES
        )

    def open_undo(self) -> None:
        del self.host.prompts[self.host.prompts.index(self) + 1 :]
        self.pick(next(n for n, item in enumerate(self.menu.items) if item.label == "Undo"))

    def commands(self) -> Commands:
        return super().commands() | {
            "next": Command(partial(self._cycle, 1), "next unit"),
            "previous": Command(partial(self._cycle, -1)),
            "east": Command(self._change_column),
            "west": Command(self._change_column),
        }

    def detail(self, width: int) -> Iterator[Line]:
        yield from super().detail(width)
        yield from [text(self._waiting, "notice")] if self._waiting else ()

    def _line(
        self,
        label: str,
        act: Callable[[], object],
        now: object,
        about: str,
        refusal: str | None = None,
    ) -> Item:
        return Item(label, act, str(now), refusal, detail=explained(label, about, refusal=refusal))

    def _list(
        self, title: str, items: Callable[[EditPrompt], Iterable[Item]]
    ) -> Callable[[], None]:
        return lambda: self.open_list(title, list(items(self)))

    def _ask_number(
        self, title: str, now: int, allowed: range, edit: Callable[[int], Edit], about: str
    ) -> None:
        def details(value: int) -> list[Line]:
            return [*(self.timing(edit(value)) if value != now else ()), about]

        def accept(value: int) -> None:
            self.host.edit(edit(value))

        self.host.open(NumberPrompt(self, title, now, allowed, accept, details))

    def _gauge_item(self, gauge: Gauge) -> Item:
        unit, waiting = self.battle[self.unit], self.host.match.referee.waiting
        changes = (each for each in waiting if isinstance(each, ChangeGauge))
        due = sum(each.by for each in changes if (each.unit, each.gauge) == (unit.id, gauge))
        now, allowed = gauge.of(unit) + due, range(gauge.most(unit) + 1)

        def edit(value: int) -> Edit:
            return ChangeGauge(unit.id, gauge, value - now)

        title = f"{gauge.label} of {self.names.plain(unit.id)}"
        ask = partial(self._ask_number, title, now, allowed, edit, _GAUGES[gauge])
        shown = now if gauge is Gauge.GENRE else f"{now}/{allowed[-1]}"
        return self._line(gauge.title(), ask, shown, _GAUGES[gauge], gauge.why_not(unit))

    def _next_attack_item(self, label: str, kind: type[NextAttackEdit], about: str) -> Item:
        unit = self.battle[self.unit]
        now, title = kind.current(unit), f"{label}, for {self.names.plain(unit.id)}"
        ask = partial(self._ask_number, title, now, kind.amounts, partial(kind, unit.id), about)
        return self._line(label, ask, now, about, why_not_a_body(unit))

    def _unit_items(self) -> Iterator[Item]:
        unit, name, line = self.battle[self.unit], self.names.plain(self.unit), self._line
        aboard, no_maims = why_not_a_body(unit), why_no_maims(self.battle, unit)
        yield from map(self._gauge_item, Gauge)
        maims = self._list(f"Maims of {name}", lists.maims)
        yield line("Maims", maims, len(unit.maimed), "Maim an Area, or repair one.", no_maims)
        held = len({effect.name for effect in unit.effects}) + bool(unit.duel)
        effects = self._list(f"Conditions of {name}", conditions)
        yield line("Conditions", effects, held, "Give a condition or a Duel, or lift any effect.")
        yield self._next_attack_item("Advantage", GiveAdvantages, _ADVANTAGES)
        yield self._next_attack_item("Trade for DN", TradeDisadvantages, _TRADES)
        move = self._opens(lambda: MovePrompt(self, unit.zone))
        yield line("Move", move, unit.zone, "Put it in any Zone.", aboard)
        remove = self._list(f"Remove {name}", lists.removals)
        yield line("Remove", remove, "", "Take it out of the battle.", aboard)
        test = self._opens(lambda: CallTestPrompt(self))
        yield line("Test", test, "", "Call for a Test, with its odds shown first.")

    def _battle_items(self) -> Iterator[Item]:
        host, line, tension = self.host, self._line, self.battle.state.tension
        add = partial(host.choose_newcomer, self._place)
        yield line("Add a unit", add, "", "Any unit of your library, on either side.")
        terrain = self._opens(lambda: TerrainPrompt(self, self.battle[self.unit].zone))
        yield line("Terrain", terrain, "", "Change one Zone, or a rectangle.")
        order = self._list("Initiative", lists.initiative)
        yield line("Initiative", order, "", "Give a unit another place in the order.")
        about = "It goes on rising by 1 each Round."
        allowed = range(MOST_TENSION + 1)
        ask = partial(self._ask_number, "Tension", tension, allowed, SetTension, about)
        yield line("Tension", ask, f"+{tension}", about)
        nothing = None if undo_points(host.match) else "none yet"
        undo = self._list(UNDO_TITLE, lists.undoing)
        yield line("Undo", undo, "", "Go back to any answer, even past dice and edits.", nothing)
        switch = "on" if host.match.hands_over else "off"
        yield line("Handovers", host.toggle_handovers, switch, HANDOVERS)
        end = self._list("End the battle", lists.endings)
        yield line("End battle", end, "", "Stop here, with the result that you choose.")
        about = "Fire a trigger, or bring a hidden unit in, before its time."
        yield line("Surprises", host.choose_surprise, "", about)

    def _opens(self, make: Callable[[], EditPrompt]) -> Callable[[], None]:
        return lambda: self.host.open(make())

    def _place(self, newcomer: Sheet | str) -> None:
        """Ask where a unit arrives: a new one, or the awaited one with this id."""
        if isinstance(newcomer, str):
            self.host.open(CallInPrompt(self, newcomer))
        else:
            self.host.open(AddPrompt(self, newcomer))
