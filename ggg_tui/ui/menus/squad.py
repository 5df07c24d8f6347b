"""The screens that choose a squad for an operation or a skirmish."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data.content import Content
from ggg_tui.data.library import units
from ggg_tui.data.operation import MAX_SIDE, Operation
from ggg_tui.data.printout import tier_name
from ggg_tui.gm import DEFAULT_LEVEL, LEVELS
from ggg_tui.play.deadlines import late_goals
from ggg_tui.play.difficulty import Encounter
from ggg_tui.play.fairness import why_unfair
from ggg_tui.play.generator import DIFFICULTIES, skirmish
from ggg_tui.play.match import solo_seats
from ggg_tui.play.rereading import Rereading
from ggg_tui.play.threat import rating
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import Sheet
from ggg_tui.ui.battle.board import minimap
from ggg_tui.ui.battle.mission import mission
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.hangar.house_rules import HouseRulesSwitch
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item, cycled, dial
from ggg_tui.ui.kit.question import ask_for_a_seed
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, plural, ruled, text
from ggg_tui.ui.menus.briefing import Briefing, forces, opening_view, threat_line
from ggg_tui.ui.menus.intents import intents_item
from ggg_tui.ui.menus.rated import RatedScreen
from ggg_tui.ui.menus.variants import Names, variants_item


def listed_names(listed: dict[str, Sheet]) -> dict[Sheet, str]:
    """Each unit's name in a menu, which adds its file's name if another unit has the same."""
    return {sheet: name for name, sheet in reversed(listed.items())}


def unit_item(
    content: Content,
    sheet: Sheet,
    name: str,
    note: str,
    side: Side,
    force: list[Sheet],
    add: Callable[[Sheet], None],
) -> Item:
    """A line that counts a unit's copies in `force`. Enter and the arrows add or drop one."""
    count = force.count(sheet)

    def turn(by: int) -> None:
        if by > 0:
            add(sheet)
        elif sheet in force:
            force.remove(sheet)

    label = Text.assemble((f"{count}× ", side) if count else ("□  ", "faint"), name)
    toggle, detail = partial(turn, -1 if count else 1), partial(outline, content, sheet)
    return Item(label, toggle, text(note, "faint"), detail=detail, turn=turn)


class SquadChoice(Chooser, RatedScreen):
    """Chooses the squad for an operation, and on a versus map the enemy too."""

    turning = "turn"
    seed: int | None = None

    def __init__(self, operation: Operation) -> None:
        super().__init__()
        self.operation = operation
        self.both_sides = both_sides = operation.versus
        self.heading = "Choose both sides" if both_sides else f"Choose a squad for {operation.name}"
        self.side, self.level = Side.SQUAD, DEFAULT_LEVEL
        self.variants: Names = ()
        self.open_intents = True
        self.forces = {
            Side.SQUAD: list(operation.squad),
            Side.ENEMY: [posting.sheet for posting in operation.known_enemies],
        }
        self._house_rules = HouseRulesSwitch(self, self._reread)
        self._list_units()

    def _list_units(self) -> None:
        operation = self.operation
        listed = units(operation.content)
        self._names = listed_names(listed)
        fielded = (*operation.squad, *(self.forces[Side.ENEMY] if self.both_sides else ()))
        self._notes = {
            sheet: f"{tier_name(sheet.tier)} {rating(operation.content, sheet):.1f}"
            for sheet in (*fielded, *listed.values())
        }

    def _reread(self, content: Content) -> None:
        again = Rereading(self.operation.content, content)
        operation = again.operation(self.operation)
        self.forces = {side: again.units(sheets) for side, sheets in self.forces.items()}
        self.operation = operation
        self._list_units()

    @property
    def _chosen(self) -> Operation:
        if self.both_sides:
            return self.operation.with_sides(*self.forces.values())
        return evolve(self.operation, squad=tuple(self.forces[Side.SQUAD]))

    def _setup(self) -> Setup:
        setup = self._chosen.with_rule_sets(*self.variants).to_setup()
        return setup.with_intents(open=self.open_intents)

    def encounters(self) -> Iterator[Encounter]:
        if all(self.forces.values()):
            with suppress(InputError):  # The summary and Launch say what is wrong.
                yield Encounter(self.content, self._setup(), self.level)

    def items(self) -> Iterator[Item]:
        self.menu.title = self.side.title()
        empty = next((side for side in Side if not self.forces[side]), None)
        size = text(plural(len(self.forces[Side.SQUAD]), "unit"), "faint")
        refusal = f"the {empty} is empty" if empty else None
        yield Item(text("Launch", "strong"), self._launch, size, refusal, detail=self._summary)
        yield dial("The GM", text(self.level, "notice"), self._turn_level, self._levels)
        yield variants_item(self, self, self.operation.variants)
        yield from self._house_rules.items()
        yield intents_item(self)
        yield from self.extra_items()
        if self.both_sides:
            side = text(f"the {self.side}", self.side)
            yield Item("Choosing for", self._switch_side, side, detail=self._summary)
        force = self.forces[self.side]
        for sheet, note in self._notes.items():
            name = self._names.get(sheet, sheet.name)
            yield unit_item(self.content, sheet, name, note, self.side, force, self._add)

    def commands(self) -> Commands:
        commands = super().commands()
        if self.both_sides:
            commands["next"] = Command(self._switch_side, "other side", "Choose for the other side")
        return commands

    def extra_items(self) -> Iterable[Item]:
        return ()

    def _turn_level(self, by: int) -> None:
        self.level = cycled(self.level, LEVELS, by)

    def _levels(self, width: int) -> Iterator[Line]:
        yield ruled("How well the GM plays", width)
        for level, bot in LEVELS.items():
            tone = "strong" if level == self.level else "faint"
            yield Text.assemble((f"{level}: ", tone), bot.blurb)
        yield text("\nNo level changes the rules or the numbers.", "faint")

    def _switch_side(self) -> None:
        self.side = self.side.other

    def _add(self, sheet: Sheet) -> None:
        if len(self.forces[self.side]) + self.operation.ally_count >= MAX_SIDE:
            raise InputError(f"A side has at most {MAX_SIDE} units.")
        self.forces[self.side].append(sheet)

    def _launch(self) -> None:
        self.app.push_screen(Briefing(self._setup(), solo_seats(self.level), self.seed))

    def _summary(self, width: int) -> Iterator[Line]:
        yield ruled("Order of battle", width)
        if all(self.forces.values()):
            yield from forces(setup := self._chosen.basic_setup())
            yield threat_line(self.content, setup)
            yield from map(self.odds_line, self.encounters())
            if unfair := _why_unfair(self.content, setup):
                yield text(f"Unfair: {unfair}.", "notice")
            for late in _late_goals(self.content, self._setup().without_surprises()):
                yield text(f"{late}.", "notice")
        if not self.both_sides:
            size = len(self.operation.squad)
            harder = " Take fewer for a harder fight." if size > 1 else ""
            yield f"\nThis operation is made for {plural(size, 'unit')}.{harder}"
        keys = "Enter takes or leaves a unit, and → takes another. Its number is its threat."
        yield text(f"\n{keys}", "faint")


class SkirmishChoice(SquadChoice):
    """Chooses a squad, a difficulty and a seed, from which a battle is generated."""

    seed: int

    def __init__(self, example: Operation) -> None:
        super().__init__(example)
        self.heading = "A skirmish"
        self.difficulty, self.seed = "fair", fresh_seed()

    @property
    def _chosen(self) -> Operation:
        return _skirmish(self.content, self.seed, tuple(self.forces[Side.SQUAD]), self.difficulty)

    def extra_items(self) -> Iterator[Item]:
        difficulty = text(self.difficulty, "notice")
        yield dial("Difficulty to aim for", difficulty, self._turn_difficulty, self._summary)
        yield Item("Another", self._reseed, text("a new seed", "faint"), detail=self._summary)
        words = "The same seed and squad make the same skirmish."
        ask = self.opens(ask_for_a_seed, words, self.seed, self._set_seed)
        yield Item("Seed", ask, str(self.seed), detail=self._summary)

    def _turn_difficulty(self, by: int) -> None:
        self.difficulty = cycled(self.difficulty, DIFFICULTIES, by)

    def _reseed(self) -> None:
        self.seed = fresh_seed()

    def _set_seed(self, seed: int) -> None:
        self.seed = seed

    def _summary(self, width: int) -> Iterator[Line]:
        try:
            setup = self._chosen.to_setup() if self.forces[Side.SQUAD] else None
        except InputError as error:
            yield text(str(error), "notice")
            return
        if setup:
            yield ruled(setup.name, width)
            yield from mission(self.content, opening_view(self.content, setup).battle)
            yield from forces(setup)
            yield from map(self.odds_line, self.encounters())
            yield ""
            yield from minimap(setup)


# Cached, since every redraw calls them.
_why_unfair = battle_cache(8)(why_unfair)
_late_goals = battle_cache(8)(late_goals)
_skirmish = battle_cache(8)(skirmish)
