"""The prompt that calls for a Test."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.records.attack_text import percent
from ggg_tui.rules.cores import WILLPOWER
from ggg_tui.rules.edits.course import MOST_DN, MOST_MODIFIER, SYSTEMS, TESTS, CallTest
from ggg_tui.rules.edits.effects import MOST_ADVANTAGES
from ggg_tui.ui.battle.edits.base import EditPrompt
from ggg_tui.ui.battle.edits.number import NumberPrompt
from ggg_tui.ui.kit.menu import Item, Menu, cycled
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled, text

_NUMBERS = {
    "dn": ("DN", range(1, MOST_DN + 1)),
    "modifier": ("Modifier", range(-MOST_MODIFIER, MOST_MODIFIER + 1)),
    "advantages": ("Advantages", range(-MOST_ADVANTAGES, MOST_ADVANTAGES + 1)),
}


def _between_arrows(value: str) -> Text:
    return Text.assemble(("◂ ", "faint"), value, (" ▸", "faint"))


def _odds(test: CallTest) -> str:
    chance = percent(float(test.dice.at_least(test.final_dn - test.modifier)))
    return f"{chance} to pass: {test.dice} {test.modifier:+} against DN {test.final_dn}."


class CallTestPrompt(EditPrompt):
    def __init__(self, parent: EditPrompt) -> None:
        title = Text.assemble("Test for ", parent.names(parent.unit))
        super().__init__(parent.host, parent.battle, parent.unit, Menu(title, []))
        self._test = CallTest(self.unit)
        self._name(SYSTEMS)

    def _changed(self, **changes: object) -> CallTest:
        test = evolve(self._test, **changes)  # type: ignore[arg-type]
        return evolve(test, traded=False) if test.why_not_trade else test

    def _set(self, **changes: object) -> None:
        self._test = self._changed(**changes)
        self.menu.items = list(self._items())

    def _name(self, name: str) -> None:
        """Choose the Test, and its modifier if the battle's sheet has it."""
        unit = self.battle[self.unit]
        willpower = unit.sheet.pilot.willpower if unit.sheet.pilot else 0
        known = {SYSTEMS: self.battle.systems(unit), WILLPOWER: willpower}.get(name, 0)
        self._set(name=name, modifier=max(-MOST_MODIFIER, min(MOST_MODIFIER, known)))

    def _turn_name(self, by: int) -> None:
        self._name(cycled(self._test.name, TESTS, by))

    def _turn_number(self, field: str, by: int) -> None:
        if (value := getattr(self._test, field) + by) in _NUMBERS[field][1]:
            self._set(**{field: value})

    def _ask_number(self, field: str) -> None:
        def accept(value: int) -> None:
            self._set(**{field: value})
            self.host.prompts.pop()

        def about(value: int) -> list[Line]:
            return [_odds(self._changed(**{field: value}))]

        label, allowed = _NUMBERS[field]
        self.host.open(
            NumberPrompt(self, label, getattr(self._test, field), allowed, accept, about)
        )

    def _toggle_trade(self, by: int = 1) -> None:
        self._set(traded=not self._test.traded)

    def _items(self) -> Iterator[Item]:
        test = self._test
        turn = self._turn_name
        yield Item("Test", partial(turn, 1), _between_arrows(test.name), turn=turn)
        for field, (label, allowed) in _NUMBERS.items():
            value = _between_arrows(format(getattr(test, field), "+" if allowed[0] < 0 else ""))
            ask = partial(self._ask_number, field)
            yield Item(label, ask, value, turn=partial(self._turn_number, field))
        label = "Trade for dice" if test.advantages > 0 else "Trade for DN"
        value = _between_arrows("yes" if test.traded else "no")
        yield Item(label, self._toggle_trade, value, test.why_not_trade, turn=self._toggle_trade)

    def commands(self) -> Commands:
        commands = super().commands()
        commands["confirm"] = Command(partial(self.host.edit, self._test), "roll")
        if (item := self.menu.current) and item.turn and not item.refusal:
            commands["east"] = Command(partial(item.turn, 1), "change")
            commands["west"] = Command(partial(item.turn, -1))
        return commands

    def detail(self, width: int) -> Iterator[Line]:
        yield ruled(f"{self._test.name} Test", width)
        yield text(_odds(self._test), "strong")
        if self._test.name not in (SYSTEMS, WILLPOWER):
            yield text("Take the modifier from the pilot's sheet.", "notice")
        yield "DN 5 is easy, 10 is for experts, and 15 is a marvel. What comes of it is up to you."
