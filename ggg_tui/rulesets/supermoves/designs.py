"""A unit's Supermoves: what they cost, how high they may go, and the stock ones."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.common.names import fold
from ggg_tui.data.build_rules import over
from ggg_tui.data.catalogue import armoury, entries, optional
from ggg_tui.data.reading import Table
from ggg_tui.data.rule_set import RuleSet, best_type, plain, with_gear
from ggg_tui.rules.armoury import Armoury
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import RESERVE, Gear, Kind, Sheet, Tier
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rulesets.supermoves import move_designs
from ggg_tui.rulesets.supermoves.move_designs import MOST_LEVEL, MOST_POWER, SUPPORT, read_move
from ggg_tui.rulesets.supermoves.rules.moves import LEVEL, PARTNER, POWER, Combo
from ggg_tui.rulesets.supermoves.rules.offence import Provoked, Supermove
from ggg_tui.rulesets.supermoves.rules.support import SupportSupermove
from ggg_tui.rulesets.supermoves.rules.will import FINALE, RIVAL, Will

NATURAL, MOVES, COMBOS = "Supermove Natural", "supermove", "combos"
LAST_COLUMN, MOST_MOVES = 4, 12


def naturals(sheet: Sheet) -> int:
    return sum(gear.name == NATURAL for gear in sheet.dormant)


def level_cost(sheet: Sheet) -> int:
    return max(1, optional()[Supermove.name].number("up") - naturals(sheet))


def level_cap(sheet: Sheet, partners: int = 0) -> int:
    return min(sheet.arc, LAST_COLUMN) + naturals(sheet) + partners


def moves_of(sheet: Sheet) -> list[Gear]:
    return [gear for gear in sheet.dormant if gear.lock == Supermoves.name and gear.number(LEVEL)]


def _bought(move: Gear) -> int:
    """Each partner buys one of its Levels."""
    return move.number(LEVEL) - len(move.terms_of(PARTNER))


class Supermoves(RuleSet):
    name, title = "supermoves", "Supermoves"
    menu_order, setup_order = 10, 20
    keys, inner_keys, named_tables = (MOVES, COMBOS), move_designs.KEYS, (MOVES,)
    list_keys = (COMBOS, "partners", *move_designs.LISTS)
    behaviours = f"{__package__}.ai:BEHAVIOURS"
    season_rules = f"{__package__}.season:SupermovesSeason"
    hangar_page = f"{__package__}.pages:MovesPage"

    def read(self, top: Table, sheet: Sheet) -> Iterator[Gear]:
        moves = top.table(MOVES, None)
        if len(moves.values) > MOST_MOVES:
            top.note(MOVES, f"has more than the limit of {MOST_MOVES}")
            return
        for name in moves.values:
            if fold(name) in map(fold, (*armoury().entries, *(gear.name for gear in sheet.gear))):
                moves.note(name, "is the name of a rules entry or a Weapon; choose another")
            move = read_move(moves.tidy(name, name), moves.table(name, move_designs.KEYS), sheet)
            yield evolve(move, cost=level_cost(sheet) * max(1, _bought(move)))
        for name in top.names(COMBOS):
            yield Gear(Combo.name, Kind.OPTIONAL, choice=name, cost=level_cost(sheet), public=True)

    def problems(self, sheet: Sheet, xp: int) -> Iterator[str]:
        moves, most = moves_of(sheet), optional()[NATURAL].number("most")
        yield from over(f"Copies of {NATURAL}", naturals(sheet), most)
        if sheet.tier is Tier.GRUNT and self.own(sheet):
            yield "a Grunt cannot have Supermoves"
        if sheet.tier is Tier.BOSS:
            yield from over("Levels of Supermoves", sum(map(_bought, moves)), level_cap(sheet))
        for move in moves:
            level, cap = move.number(LEVEL), level_cap(sheet, len(move.terms_of(PARTNER)))
            found = list(over("Level", level, cap))
            found += ["it needs a Level for each who takes part"] * (_bought(move) < 1)
            yield from (f"{move.name}: {p}" for p in (*found, *move_designs.problems(move, sheet)))

    def equip(self, starter: Starter, setup: Setup, finale: str) -> Sheet:
        sheet = starter.sheet
        own = [gear for gear in self.own(sheet) if gear.name != NATURAL]
        taken = {gear.name for gear in (*sheet.gear, *own)}
        stock = [] if sheet.tier is Tier.GRUNT else self._stock(sheet)
        if not (moves := [*own, *(move for move in stock if move.name not in taken)]):
            return sheet
        terms = [(RIVAL, other.id) for other in _rivals(starter, setup)]
        terms += [(FINALE, finale)] * bool(finale)
        return with_gear(sheet, (*moves, plain(Will.name, terms=tuple(terms))))

    def _stock(self, sheet: Sheet) -> Iterator[Gear]:
        """A Level 1 attack, and from Arc 2 one of the highest Level that the Arc allows."""
        fitted = [gear for gear in sheet.gear if not gear.lock.startswith(RESERVE)]
        names, kind = self.defaults["names"], best_type(fitted) or Melee.name

        def made(name: str, design: dict[str, Any]) -> Gear:
            return evolve(read_move(name, Table(design, move_designs.KEYS, []), sheet), public=True)

        for level in sorted({1, min(sheet.arc, LAST_COLUMN)}):
            design = self.defaults["attacks"][level - 1] | {"type": kind, LEVEL: level}
            if kind == Melee.name and "Party Area" not in design["benefits"]:
                design |= {POWER: design[POWER] + 1, "limitations": ["Close"]}
            yield made(
                f"{names[kind]} {'I' * level if level < 4 else 'IV'}".removesuffix(" I"), design
            )
        upgrades = (entries()[gear.name] for gear in fitted if gear.kind is Kind.UPGRADE)
        if any(entry.group == "support" for entry in upgrades):
            yield made(names[SUPPORT], self.defaults["support"] | {"type": SUPPORT})

    def ready_for_odds(self, armoury: Armoury, attacker: Unit) -> None:
        Will.points.add(attacker, armoury.number(Will.name, "most"))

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


RULE_SET = Supermoves()


def _nemesis(rival: Starter, setup: Setup) -> Starter | None:
    foes = (each for each in setup.starters if each.side is not rival.side)
    return max(foes, key=lambda foe: rival.sheet.grudge(foe.name, foe.sheet), default=None)


def _rivals(starter: Starter, setup: Setup) -> Iterator[Starter]:
    """Its nemesis if it is a Rival, and each Rival whose nemesis it is."""
    for rival in (each for each in setup.starters if each.sheet.tier is Tier.RIVAL):
        nemesis = _nemesis(rival, setup)
        if nemesis and starter.id in (rival.id, nemesis.id):
            yield nemesis if starter.id == rival.id else rival
