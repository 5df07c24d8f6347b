"""Attack, Suppress, Assist, Engage and Aim (p. 98)."""

from collections.abc import Iterable, Iterator, Sequence

from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.arithmetic import may_trade
from ggg_tui.rules.attack import TRADE, Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.conditions import Aiming, Assisted, Suppressed
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, When
from ggg_tui.rules.events import DuelBegan
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast, chance_to_survive
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.movement import USUAL_PACE, Pace, pace_of
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Dial, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import LAST_LEVEL
from ggg_tui.rules.state import Body, Effect, Unit, Until
from ggg_tui.rules.targeting import can_be_attacked, weapon_refusal
from ggg_tui.rules.views import view
from ggg_tui.rules.volley import fire

ALLY = "ally"
TRADE_DIAL = Dial(TRADE, "Trade Advantages for dice")


class OffensiveAction(Action):
    """The plain Attack, which the other four build on."""

    name = ATTACK
    offensive = True
    rolls_accuracy = True
    takes_areas = True

    def pace(self, battle: Battle, unit: Unit) -> Pace:
        return pace_of(battle, unit, USUAL_PACE)

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        return self._drafts(battle, unit, battle.enemies(unit))

    def drafts_against(self, battle: Battle, unit: Unit, target: str) -> Iterator[Order]:
        return self._drafts(battle, unit, [u for u in battle.enemies(unit) if u.id == target])

    def _drafts(self, battle: Battle, unit: Unit, enemies: list[Unit]) -> Iterator[Order]:
        for weapon in battle.kit(unit).weapons:
            for enemy in enemies:
                yield Order(self.name, weapon=weapon, target=enemy.id)

    def dials(self, plan: Plan) -> Iterable[Dial]:
        use = plan.use
        yield from use.dials()
        # By what the attacker knows: an order is never refused for a reason that is secret.
        known = view(plan.battle, plan.unit.side)
        for unit in use.targets():
            if may_trade(Attack.of(use, known[unit.id], known).profile().numbers()):
                yield TRADE_DIAL
                break

    def why_not_route(self, plan: Plan) -> str | None:
        if len(path := plan.route.path) == 1:
            return None
        if reason := self.why_malformed(plan):
            return reason
        aim = plan.use.aim
        if path[-1].distance(aim) > path[0].distance(aim):
            freed = any(plan.use.unit_kit.call(Ability.allows_backing_away, plan.use))
            return None if freed else "cannot back away to attack"
        return None

    def why_malformed(self, plan: Plan) -> str | None:
        """Why the order's Weapon, Zone or target is not one that can be chosen."""
        battle, unit, order = plan.battle, plan.unit, plan.order
        if order.weapon not in battle.kit(unit).weapons:
            gear = unit.sheet.find(order.weapon)
            if gear and gear.lock and gear.lock not in unit.unlocked:
                return "only in the last Level" if gear.lock == LAST_LEVEL else "not fitted now"
            if gear and gear.area in (*unit.maimed, *battle.kit(unit).lost):
                maimed = gear.area in unit.maimed and not battle.has(unit, Flag.OWN_MAIMS)
                return f"{gear.area.title()} {'Maimed' if maimed else 'out of use'}"
            return "no such Weapon"
        if order.zone is not None and order.zone not in battle.field:
            return "off the map"
        if order.target or order.zone is None:
            target = battle.state.units.get(order.target)
            if target is None or target.side is unit.side or not target.on_field:
                return "no such target"
            if not can_be_attacked(battle, target):
                return f"{target.id} is out of sight"
        return None

    def check(self, plan: Plan) -> str | None:
        if reason := self.why_malformed(plan):
            return reason
        use = plan.use
        if not self.takes_areas and use.shape:
            return "not with an area Weapon"
        if plan.order.zone is not None and not (use.shape and self.rolls_accuracy):
            return "needs a unit as its target"
        unaffordable = use.unaffordable() if self.rolls_accuracy else None
        reason = weapon_refusal(plan.battle, plan.unit, use.gear) or use.forbidden()
        return reason or unaffordable or use.out_of_reach()

    def perform(self, plan: Plan) -> Trigger:
        plan.volley = yield from fire(plan.use, plan.meanwhile)
        return None


class Suppress(OffensiveAction):
    name = SUPPRESS

    def foresee_results(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            for attack, damage in each.victims():
                victim = attack.target
                fatal = each.destroy if attack is each.attack else damage.at_least(victim.left)
                pinned = damage.at_least(1) - fatal
                yield SideEffect(
                    victim.id, self.name, Suppressed.name, pinned, hinders=True, when=When.ATTACK
                )

    def perform(self, plan: Plan) -> Flow[None]:
        plan.volley = yield from fire(plan.use, plan.meanwhile)
        for strike in plan.volley.strikes:
            if strike.dealt:
                rest = strike.result.withheld
                pinned = Effect(Suppressed.name, Until.ACTED, amount=rest, other=plan.unit.id)
                plan.battle.add_effect(strike.bearer, pinned)


class Assist(OffensiveAction):
    name = ASSIST
    takes_areas = False

    def _allies(self, battle: Battle, unit: Unit) -> tuple[str, ...]:
        return tuple(ally.id for ally in battle.allies(unit) if ally.body is not Body.CORE)

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if self._allies(battle, unit) else "no Ally to Assist"

    def _drafts(self, battle: Battle, unit: Unit, enemies: list[Unit]) -> Iterator[Order]:
        for ally in self._allies(battle, unit):
            for order in super()._drafts(battle, unit, enemies):
                yield order.turned(ALLY, ally)

    def dials(self, plan: Plan) -> Iterable[Dial]:
        yield Dial(ALLY, "Ally to Assist", self._allies(plan.battle, plan.unit))
        yield from super().dials(plan)

    def check(self, plan: Plan) -> str | None:
        if reason := super().check(plan):
            return reason
        if Flag.NO_ROLL in plan.use.weapon_kit.flags:
            return "it rolls no Accuracy Test"
        return None if plan.order.dial(ALLY) else "choose an Ally"

    def foresee_results(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        chance = chance_to_survive(plan.order.target, forecasts)
        yield SideEffect(plan.order.dial(ALLY), self.name, Assisted.name, chance)

    def perform(self, plan: Plan) -> Flow[None]:
        plan.volley = yield from fire(plan.use, plan.meanwhile)
        if plan.battle[plan.order.target].fate is None:
            help_given = for_a_round(Assisted.name, plan.unit, other=plan.order.target)
            plan.battle.add_effect(plan.battle[plan.order.dial(ALLY)], help_given)


class Engage(OffensiveAction):
    name = ENGAGE
    takes_areas = False

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return "docked" if unit.dock else why_not_duel(battle, unit)

    def check(self, plan: Plan) -> str | None:
        if reason := super().check(plan):
            return reason
        battle, target = plan.battle, plan.battle[plan.order.target]
        distance = plan.unit.zone.distance(target.zone)
        if distance and not any(plan.use.unit_kit.call(Ability.allows_engage_at_range, plan.use)):
            return f"needs Range 0, not {distance}"
        return why_not_duel(battle, plan.unit) or why_not_duel(battle, target)

    def foresee_results(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        chance = chance_to_survive(plan.order.target, forecasts)
        yield SideEffect(plan.unit.id, self.name, f"a Duel with {plan.order.target}", chance)

    def perform(self, plan: Plan) -> Flow[None]:
        plan.volley = yield from fire(plan.use, plan.meanwhile)
        unit, target = plan.unit, plan.battle[plan.order.target]
        free = not unit.duel and not target.duel  # An Action at the same time may have begun one.
        if unit.fighting and target.fighting and unit.zone == target.zone and free:
            unit.duel, target.duel = target.id, unit.id
            plan.battle.emit(DuelBegan(unit.id, target.id))


def why_not_duel(battle: Battle, unit: Unit) -> str | None:
    if unit.duel:
        return f"{unit.id} is in a Duel"
    if unit.body in (Body.CORE, Body.REMOTE, Body.SIDEKICK):
        return f"a {unit.body.title()} cannot Duel"
    return "a Base Unit cannot Duel" if battle.has(unit, Flag.BASE) else None


class Aim(OffensiveAction):
    name = AIM
    rolls_accuracy = False

    def dials(self, plan: Plan) -> Iterable[Dial]:
        return ()

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        yield SideEffect(plan.unit.id, self.name, Aiming.name)

    def perform(self, plan: Plan) -> None:
        unit, order = plan.unit, plan.order
        unit.remove_effects(Aiming.name)
        unit.gain(Effect(Aiming.name, Until.ACTED, other=order.target, subject=order.weapon))
        plan.battle.reveal(unit, order.weapon)
