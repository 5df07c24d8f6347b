"""One attack between two sheets, set up on a bare plain so that it can be forecast."""

from __future__ import annotations

from typing import NamedTuple

from attrs import evolve, frozen

from ggg_tui.abilities.pieces import build_piece, launch
from ggg_tui.abilities.sub_units import sidekick_sheet
from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.common.names import match
from ggg_tui.data.content import Content
from ggg_tui.data.operation import open_field
from ggg_tui.data.rule_sets import switch_on, switched_on
from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.arithmetic import may_trade
from ggg_tui.rules.attack import TRADE
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.forecast import Forecast, forecast
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import Route
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, ON, SUPPRESS, Order
from ggg_tui.rules.requests import IllegalAnswerError
from ggg_tui.rules.setup import Setup, Side, Starter
from ggg_tui.rules.sheet import LAST_LEVEL, Gear, Sheet, is_reserve, set_lock, set_name
from ggg_tui.rules.state import Body, State, Unit
from ggg_tui.rules.targeting import Stance, buys_range
from ggg_tui.rules.turn import Turn

_ATTACKER, _ALLY, _DEFENDER = "attacker", "Ally", "defender"
LIMITS = {"range": 50, "tension": 99, "defender_damage": 9999}  # On what a user may ask.
RANGES = range(11)  # The columns of `odds_table`.


class ImpossibleAttackError(InputError):
    """The rules do not allow the attack that a user asked about."""

    status = FAILED


@frozen
class WhatIf:
    """A question about one attack, as `ggg odds` and the hangar ask it."""

    content: Content
    attacker: Sheet
    defender: Sheet
    weapon: str
    range: int
    tension: int = 1
    action: str = ATTACK
    moved: bool = False
    aimed: bool = False
    trade: bool = False
    defender_damage: int = 0
    lock: str = ""  # The Weapon's lock, to try it in a form or a Level that the attacker is not in.
    variants: tuple[str, ...] = ()

    def check_and_forecast(self) -> tuple[WhatIf, Forecast]:
        """Check a user's question. Returns it with its names spelt out, and its forecast."""
        for name, most in LIMITS.items():
            if not isinstance(value := getattr(self, name), int) or not 0 <= value <= most:
                raise InputError(f"{name} takes a whole number from 0 to {most}, not {value!r}")
        owner = self.attacker.name
        carried = [gear.name for gear in weapons_of(self.content, self.attacker, self.variants)]
        weapon = match(self.weapon, carried, f"Weapon of {owner}'s")
        action = match(self.action, (ATTACK, ASSIST, SUPPRESS, ENGAGE), "Offensive Action")
        question = evolve(self, weapon=weapon, action=action)
        try:
            return question, question.forecast()
        except IllegalAnswerError as error:
            raise ImpossibleAttackError(f"{owner} cannot {action} with {weapon}: {error}") from None

    def forecast(self) -> Forecast:
        """The attack's odds. Raises `IllegalAnswerError` with the reason if it cannot be made."""
        battle = self._battle()
        shooter = self._shooter(battle)
        order = Order(self.action, weapon=self.weapon, target=_DEFENDER)
        for action in Turn(shooter.seat, battle, shooter).actions.values():
            preparation = evolve(order, action=action.name)
            ready = Plan(battle, action, preparation, shooter, Route(()), Stance.HELD)
            if action.prepares and not action.check(ready):
                action.perform(ready)
        if self.aimed:
            aim = self._plan(battle, shooter, evolve(order, action=AIM))
            aim.action.perform(aim)
        if self.action == ASSIST:
            order = order.turned(ALLY, _ALLY)
        if self.trade:
            order = order.turned(TRADE, ON)
        use = self._plan(battle, shooter, order).use
        if buys_range(use.weapon_kit) and use.energy > use.weapon.energy:
            raise IllegalAnswerError(f"too far without optional Energy: Range {self.range}")
        found = forecast(use)
        result = next((each for each in found if each.target.id == _DEFENDER), None)
        if result is None:
            raise IllegalAnswerError("the defender is outside its area")
        if self.trade and not may_trade(result.numbers):
            raise IllegalAnswerError("only an even number of Advantages can be traded")
        return result

    def _battle(self) -> Battle:
        def starter(key: str, sheet: Sheet, side: Side, x: int) -> Starter:
            return Starter(key, sheet.name, sheet, side, side, Zone(x, 0))

        starters = [
            starter(_ATTACKER, self.attacker, Side.SQUAD, 0),
            starter(_DEFENDER, self.defender, Side.ENEMY, self.range),
        ]
        if self.action == ASSIST:
            starters.append(starter(_ALLY, self.attacker, Side.SQUAD, 0))
        setup = Setup("What if", Field(("." * (self.range + 2),)), tuple(starters))
        setup = switch_on(self.content, setup, self.variants)
        battle = Battle(setup, self.content.rulebook, State.opening(setup))
        for rule_set in switched_on(setup):
            rule_set.ready_for_odds(battle.rulebook, battle[_ATTACKER])
        battle.state.tension = self.tension
        if self.defender_damage >= battle[_DEFENDER].capacity:
            raise IllegalAnswerError(f"{self.defender_damage} Damage has destroyed the defender")
        battle[_DEFENDER].damage = self.defender_damage
        return battle

    def _shooter(self, battle: Battle) -> Unit:
        """The attacker, or the piece that it launches to carry this Weapon."""
        unit = self._holder(battle)
        for ability in battle.kit(unit)[Ability.offer_in_formation]:
            for option in ability.offer_in_formation(battle, unit):
                if option.name == self.weapon:
                    next(run([option.run()]), None)
                    piece = next(each for each in battle.present if each.owner == unit.id)
                    piece.zone = unit.zone
                    return piece
        return unit

    def _holder(self, battle: Battle) -> Unit:
        """The attacker with the lock open, or the Sidekick that the lock stands for."""
        unit, name = battle[_ATTACKER], set_name(self.lock)
        if self.lock == LAST_LEVEL:
            unit.damage = unit.capacity - 1
        elif name in dict(unit.sheet.builds):
            piece = build_piece(battle, unit, Body.SIDEKICK, name, sidekick_sheet(unit.sheet, name))
            launch(battle, piece, unit.zone)
            return piece
        elif self.lock:
            holders = (g for g in unit.sheet.gear if not g.weapon and name in g.choices)
            others = {set_lock(form) for gear in holders for form in gear.choices}
            unit.unlocked = (*(each for each in unit.unlocked if each not in others), self.lock)
        return unit

    def _plan(self, battle: Battle, unit: Unit, order: Order) -> Plan:
        action, stance = ACTIONS[order.action], Stance.MOVED if self.moved else Stance.HELD
        plan = Plan(battle, action, order, unit, Route((unit.zone,)), stance)
        if reason := action.refusal(battle, unit) or action.check(plan):
            raise IllegalAnswerError(reason)
        return plan


def weapons_of(content: Content, sheet: Sheet, variants: tuple[str, ...] = ()) -> list[Gear]:
    """The Weapons that a unit could use under these optional rule sets, but for its reserve."""
    armed = open_field(content, [sheet], []).with_rule_sets(*variants).to_setup().starters[0].sheet
    return [gear for gear in armed.gear if gear.weapon and not is_reserve(gear.lock)]


class OddsRow(NamedTuple):
    """One Weapon's forecast at each Range."""

    gear: Gear
    aimed: bool
    by_range: tuple[Forecast | None, ...]
    refusal: str = ""  # Why it has odds at no Range.


@process_cache(16)
def odds_table(
    content: Content, sheet: Sheet, enemy: Sheet, tension: int, variants: tuple[str, ...] = ()
) -> list[OddsRow]:
    """The odds of each of a unit's Weapons against an enemy, with Slam last."""
    carried = sorted(weapons_of(content, sheet, variants), key=lambda gear: gear.public)
    return [
        _row(WhatIf(content, sheet, enemy, g.name, 0, tension, lock=g.lock, variants=variants), g)
        for g in carried
    ]


def _row(shot: WhatIf, gear: Gear) -> OddsRow:
    assert gear.weapon
    refusals: dict[int, str] = {}

    def forecast(distance: int, action: str, aimed: bool) -> Forecast | None:
        try:
            return evolve(shot, range=distance, action=action, aimed=aimed).forecast()
        except IllegalAnswerError as error:
            refusals.setdefault(distance, str(error))
            return None

    for action, aimed in (ATTACK, False), (ATTACK, True), (SUPPRESS, False):
        if any(found := tuple(forecast(distance, action, aimed) for distance in RANGES)):
            return OddsRow(gear, aimed, found)
    return OddsRow(gear, False, found, refusals[min(max(1, gear.weapon.min_range), RANGES[-1])])
