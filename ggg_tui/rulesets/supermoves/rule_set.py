"""The `RuleSet` for Supermoves: its file keys, its build rules, and setting up a battle."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.common.names import fold
from ggg_tui.data.build_rules import over_limit
from ggg_tui.data.content import Content
from ggg_tui.data.reading import Table
from ggg_tui.data.rule_set import RuleSet, best_weapon_type, optional_gear, with_gear
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import Gear, Kind, Sheet, Tier, is_reserve
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rulesets.supermoves import move_designs
from ggg_tui.rulesets.supermoves.designs import (
    COMBOS,
    FOLDER,
    LAST_COLUMN,
    MOST_MOVES,
    MOVES,
    NAME,
    NATURAL,
    defaults,
    level_cap,
    level_cost,
    levels_bought,
    moves_of,
    naturals,
)
from ggg_tui.rulesets.supermoves.move_designs import MOST_LEVEL, MOST_POWER, SUPPORT, read_move
from ggg_tui.rulesets.supermoves.rules.moves import LEVEL, PARTNER, POWER, Combo
from ggg_tui.rulesets.supermoves.rules.offense import Provoked, Supermove
from ggg_tui.rulesets.supermoves.rules.support import SupportSupermove
from ggg_tui.rulesets.supermoves.rules.will import FINALE, RIVAL, Will


class Supermoves(RuleSet):
    name, title = NAME, "Supermoves"
    folder, readers = FOLDER, (defaults,)
    menu_order, setup_order = 10, 20
    keys, inner_keys, named_tables = (MOVES, COMBOS), move_designs.KEYS, (MOVES,)
    list_keys = (COMBOS, "partners", *move_designs.LISTS)
    behaviours = f"{__package__}.ai:BEHAVIOURS"
    season_rules = f"{__package__}.season:SupermovesSeason"
    hangar_page = f"{__package__}.pages:MovesPage"

    def read(self, content: Content, top: Table, sheet: Sheet) -> Iterator[Gear]:
        moves = top.table(MOVES, None)
        if len(moves.values) > MOST_MOVES:
            top.note(MOVES, f"has more than the limit of {MOST_MOVES}")
            return
        for name in moves.values:
            taken = (*content.book.rulebook.entries, *(gear.name for gear in sheet.gear))
            if fold(name) in map(fold, taken):
                moves.note(name, "is the name of a rules entry or a Weapon; choose another")
            title, table = moves.clean_text(name, name), moves.table(name, move_designs.KEYS)
            move = read_move(content, title, table, sheet)
            yield evolve(move, cost=level_cost(content, sheet) * max(1, levels_bought(move)))
        for name in top.names(COMBOS):
            cost = level_cost(content, sheet)
            yield Gear(Combo.name, Kind.OPTIONAL, choice=name, cost=cost, public=True)

    def problems(self, content: Content, sheet: Sheet, xp: int) -> Iterator[str]:
        moves, most = moves_of(sheet), content.optional[NATURAL].number("most")
        yield from over_limit(f"Copies of {NATURAL}", naturals(sheet), most)
        if sheet.tier is Tier.GRUNT and self.own(sheet):
            yield "a Grunt cannot have Supermoves"
        if sheet.tier is Tier.BOSS:
            levels = sum(map(levels_bought, moves))
            yield from over_limit("Levels of Supermoves", levels, level_cap(sheet))
        for move in moves:
            level, cap = move.number(LEVEL), level_cap(sheet, len(move.terms_of(PARTNER)))
            found = list(over_limit("Level", level, cap))
            if levels_bought(move) < 1:
                found.append("it needs a Level for each who takes part")
            found += move_designs.problems(content, move, sheet)
            yield from (f"{move.name}: {problem}" for problem in found)

    def equip(self, content: Content, starter: Starter, setup: Setup, finale: str) -> Sheet:
        sheet = starter.sheet
        own = [gear for gear in self.own(sheet) if gear.name != NATURAL]
        taken = {gear.name for gear in (*sheet.gear, *own)}
        stock = [] if sheet.tier is Tier.GRUNT else self._stock_moves(content, sheet)
        if not (moves := [*own, *(move for move in stock if move.name not in taken)]):
            return sheet
        terms = [(RIVAL, other.id) for other in _rivals(starter, setup)]
        if finale:
            terms.append((FINALE, finale))
        return with_gear(sheet, (*moves, optional_gear(Will.name, terms=tuple(terms))))

    def _stock_moves(self, content: Content, sheet: Sheet) -> Iterator[Gear]:
        """The free moves: a Level 1 attack, one at the Level of the Arc, and perhaps a support."""
        fitted = [gear for gear in sheet.gear if not is_reserve(gear.lock)]
        names, kind = defaults(content)["names"], best_weapon_type(fitted) or Melee.name

        def made(name: str, design: dict[str, Any]) -> Gear:
            move = read_move(content, name, Table(design, move_designs.KEYS, []), sheet)
            return evolve(move, public=True)

        for level in sorted({1, min(sheet.arc, LAST_COLUMN)}):
            design = defaults(content)["attacks"][level - 1] | {"type": kind, LEVEL: level}
            if kind == Melee.name and "Party Area" not in design["benefits"]:
                design |= {POWER: design[POWER] + 1, "limitations": ["Close"]}
            yield made(names[kind] + ("", " II", " III", " IV")[level - 1], design)
        upgrades = (content.entries[gear.name] for gear in fitted if gear.kind is Kind.UPGRADE)
        if any(entry.group == "support" for entry in upgrades):
            yield made(names[SUPPORT], defaults(content)["support"] | {"type": SUPPORT})

    def ready_for_odds(self, rulebook: Rulebook, attacker: Unit) -> None:
        Will.points.add(attacker, rulebook.number(Will.name, "most"))

    def price(self, entry: Entry) -> str:
        if entry.group in move_designs.LISTS.values():
            return f"{entry.cost:+} design points"
        return super().price(entry)

    def is_valid_gear(self, gear: Gear) -> bool:
        names = (gear.copy_of or gear.name, *(gear.weapon.keywords if gear.weapon else ()))
        if gear.weapon and gear.weapon.custom:
            names = names[1:]  # The player chose its name.
        if Supermove.name not in names and SupportSupermove.name not in names:
            return True
        return 1 <= gear.number(LEVEL) <= MOST_LEVEL and gear.number(POWER) <= MOST_POWER

    def is_valid_effect(self, effect: Effect) -> bool:
        return effect.name != Provoked.name or bool(effect.other)


def _nemesis(rival: Starter, setup: Setup) -> Starter | None:
    """The enemy that a Rival has the greatest grudge against."""
    foes = (each for each in setup.starters if each.side is not rival.side)
    return max(foes, key=lambda foe: rival.sheet.nemesis_rank(foe.name, foe.sheet), default=None)


def _rivals(starter: Starter, setup: Setup) -> Iterator[Starter]:
    """A unit's personal foes: its nemesis if it is a Rival, and each Rival that hunts it."""
    for rival in (each for each in setup.starters if each.sheet.tier is Tier.RIVAL):
        nemesis = _nemesis(rival, setup)
        if nemesis and starter.id in (rival.id, nemesis.id):
            yield nemesis if starter.id == rival.id else rival


RULE_SET = Supermoves()
