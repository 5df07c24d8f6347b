"""Aid Another Upgrades (p. 68)."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from ggg_tui.abilities.choices import adjacent_allies, choose, choose_unit
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import MANEUVER, maneuver_cover
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.conditions import Maneuvering
from ggg_tui.rules.consequence_kinds import USE, Consequence, Cost, SideEffect
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import odds
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import ASSIST, Dial
from ggg_tui.rules.requests import NO, YES, Flow
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow, Strike, Volley
from ggg_tui.rules.targeting import Use


class Sacrifice(Ability, name="Sacrifice"):
    guards_allies = True

    def _can_cover(self, unit: Unit, ally: Unit, blow: Blow) -> bool:
        near = ally is not unit and ally.side is unit.side and unit.zone.distance(ally.zone) <= 1
        return near and not unit.dock and not blow.from_area and blow.source is not unit

    def offer_before_roll(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        def outlook() -> Outlook:
            drawn = Attack(battle, strike.use, strike.attacker, unit, strike.attack.range)
            return {unit.id: odds(drawn.profile().numbers()).damage}

        if unit.effect(Maneuvering.name) and self._can_cover(unit, strike.target, strike):
            retarget = partial(strike.retarget, unit)
            option = Option(unit, self.name, Purpose.DEFENSE, retarget, "draw the fire")
            yield evolve(option, slot=self.name, outlook=outlook)

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        def step_in() -> None:
            blow.bearer = unit

        if self._can_cover(unit, blow.bearer, blow):
            taken = blow.passed_to(unit, blow.damage_to_target(blow.modifiers))
            option = Option(unit, self.name, Purpose.DEFENSE, step_in, "take the Damage")
            yield evolve(option, slot=self.name, outlook=taken.outlook)


class GuardianManeuver(Ability, name="Guardian Maneuver"):
    uses: int

    def _could_cover(self, battle: Battle, unit: Unit) -> list[Unit]:
        able = self.times_used.get(unit) < self.uses and not unit.dock
        return adjacent_allies(battle, unit) if able else []

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if plan.action.name == MANEUVER and (near := self._could_cover(plan.battle, plan.unit)):
            yield Cost(plan.unit.id, self.name, USE, exact=False)
            yield from (SideEffect(ally.id, self.name, self.name) for ally in near)

    def on_own_maneuver(self, battle: Battle, unit: Unit, result: int) -> Flow[None]:
        near, left = self._could_cover(battle, unit), self.uses - self.times_used.get(unit)
        if not near:
            return
        choices = {YES: f"Cover {', '.join(ally.id for ally in near)} ({left} left)", NO: "Save it"}
        if (yield from choose(self.name, unit, choices)) == YES:
            self.times_used.add(unit)
            self.announce(battle, unit)
            amount = maneuver_cover(battle, unit, result)
            cover = for_a_round(self.name, battle.acting_for(unit), amount)
            for ally in near:
                battle.add_effect(ally, cover)


class GuardianManeuverEffect(Condition, name="Guardian Maneuver"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        # Maneuvers do not stack, so the best one gives only what it has over the unit's own.
        effects = attack.target.effects
        best = max((e for e in effects if e.name == self.name), key=lambda effect: effect.amount)
        own = attack.target.effect(Maneuvering.name)
        cover = self.effect.amount - (own.amount if own else 0)
        if attack.use.shape is None and cover > 0 and best == self.effect:
            yield self.gives(Stat.ADVANTAGE, -cover)
            yield self.gives(Stat.ARMOR_BONUS, cover)


class SupportFire(Ability, name="Support Fire"):
    flags = frozenset({Flag.NEVER_STRAYS})
    uses: int

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        if use.order.action == ASSIST and (left := self.uses - self.times_used.get(use.unit)):
            yield Dial(self.name, f"No Disadvantage ({left} left)")

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.order.dial(self.name):
            yield self.gives(Stat.ADVANTAGE)

    def on_attack_end(self, volley: Volley) -> None:
        if volley.use.order.dial(self.name):
            self.times_used.add(volley.attacker)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if use.order.dial(self.name):
            yield Cost(use.unit.id, self.name, USE)


class BattlefieldCommander(Ability, name="Battlefield Commander"):
    def choose_beneficiary(self, battle: Battle, unit: Unit, action: str) -> Flow[Unit]:
        allies = (ally for ally in adjacent_allies(battle, unit) if ally.body is not Body.UNMANNED)
        near = sorted((unit, *allies), key=lambda each: each.left / each.capacity)
        chosen = yield from choose_unit(self.name, unit, near)
        if chosen is not unit:
            self.announce(battle, unit)
        return chosen
