"""The attacks that a unit can make on its Turn: the declared one, or the worst for a target."""

from collections.abc import Sequence
from typing import NamedTuple

from ggg_tui.common.floats import float_sum
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.forecast import Forecast, forecast, forecast_on
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import ATTACK, ENGAGE, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Reach, Stance, Use, can_be_attacked, weapon_refusal
from ggg_tui.rules.turn import Grant, Turn


class ForecastPlan(NamedTuple):
    """A legal order, with its forecasts if it rolls an Accuracy Test."""

    plan: Plan
    forecasts: Sequence[Forecast]

    @property
    def on_foes(self) -> list[Forecast]:
        return [each for each in self.forecasts if each.target.side is not self.plan.unit.side]


def strongest_plans(turn: Turn) -> list[Plan]:
    """The ways to keep the Turn's declared order at its full strength. They share their odds.

    The list is empty if the order is foiled. An order that attacks nobody may take any legal Move.
    """
    return [shot.plan for shot in strongest_shots(turn)]


def strongest_shots(turn: Turn) -> list[ForecastPlan]:
    """The strongest ways to keep a declared order, with their forecasts, standing still first."""
    assert turn.intent
    action = turn.actions.get(turn.intent.order.action)
    if action is None:
        return []
    if not action.rolls_accuracy:
        return [
            ForecastPlan(plan, ()) for draft in turn.drafts(action) for plan in turn.plans(draft)
        ]
    for draft in turn.drafts(action):  # It drops a dial only when it must.
        plans = () if is_far_out_of_reach(turn, draft) else turn.plans(draft)
        if shots := [ForecastPlan(plan, forecast(plan.use)) for plan in plans]:
            best = max(shots, key=_strength)
            wanted = {each.target.id: each.odds for each in best.on_foes}
            return [s for s in shots if {f.target.id: f.odds for f in s.on_foes} == wanted]
    return []


def is_far_out_of_reach(turn: Turn, draft: Order) -> bool:
    """Whether no step could bring the attack into Range, which saves judging each of them."""
    if draft.weapon not in turn.battle.kit(turn.unit).weapons:
        return False
    action = turn.actions[draft.action]
    use, pace = turn.plan(draft).use, turn.pace(action)
    gap = turn.unit.zone.distance(use.aim) - pace.anywhere - pace.rush
    if action.name == ENGAGE and not use.unit_kit[Ability.allows_engage_at_range]:
        return gap > 0
    if gap <= use.reach.most or action.prepares:
        return False
    return use.shape is None or gap > use.reach.most + use.shape.aim_margin


def _strength(shot: ForecastPlan) -> tuple[float, float]:
    odds = [each.odds for each in shot.on_foes]
    return float_sum(each.damage.mean for each in odds), float_sum(
        o.hits / o.damage.total for o in odds
    )


class Arsenal:
    """The Weapons that a unit could fire on a Turn, to find its worst attack on many Zones.

    The attack is an Attack, unless the Turn's grant names another Action.
    """

    def __init__(self, turn: Turn) -> None:
        battle, unit = turn.battle, turn.unit
        self.action = action = turn.actions[_attack_action(turn)]
        self.reaches: dict[str, Reach] = {}  # An area reaches beyond where it is aimed.
        for name, gear in () if turn.refusal(action) else battle.kit(unit).weapons.items():
            use = Use(
                battle, unit, gear, Order(action.name, None, name, zone=unit.zone), Stance.HELD
            )
            if not (weapon_refusal(battle, unit, gear) or use.unaffordable()):
                margin = use.shape.aim_margin if use.shape else 0
                self.reaches[name] = Reach(use.reach.least - margin, use.reach.most + margin)
        longest = max((reach.most for reach in self.reaches.values()), default=-1)
        self.radius = longest + turn.pace(action).anywhere
        self._known: dict[object, Forecast] = {}

    def worst(self, turn: Turn, target: Unit) -> Forecast | None:
        """The legal plain attack that does the target the most Damage on average, if any."""
        if not can_be_attacked(turn.battle, target):
            return None
        # Attacks that differ only in their Zones have the same odds, so few are worked out.
        defenses = target.id, turn.battle.kit(target).abilities, target.duel, target.damage
        found = []
        for step, route in turn.routes(self.action).items():
            to, distance = None if step == turn.unit.zone else step, step.distance(target.zone)
            for name, (least, most) in self.reaches.items():
                if least <= distance <= most:
                    order = Order(self.action.name, to, name, target.id)
                    key = name, distance, to is None, route.energy, defenses
                    if key not in self._known:
                        self._known[key] = forecast_on(turn.plan(order).use, target)
                    found.append((self._known[key], order))
        found.sort(key=lambda pair: -pair[0].odds.damage.mean)
        return next((each for each, order in found if _catches(turn.legal(order), target)), None)


def _attack_action(turn: Turn) -> str:
    return (turn.grant and turn.grant.action) or ATTACK


def best_attack(battle: Battle, unit: Unit, grant: Grant) -> Forecast | None:
    """The unit's plain attack on the grant's target that has the most mean Damage, if any."""
    turn = Turn(unit.seat, battle, unit, grant)
    action = turn.actions.get(_attack_action(turn))
    if action is None or not action.rolls_accuracy:
        return None
    return Arsenal(turn).worst(turn, battle[grant.target])


def _catches(plan: Plan | None, unit: Unit) -> bool:
    return plan is not None and any(each.id == unit.id for each in plan.use.targets())


def can_reach(turn: Turn, unit: Unit) -> bool:
    """Whether any way of making the Turn's declared attack is tested against this unit."""
    assert turn.intent
    action = turn.actions.get(turn.intent.order.action)
    drafts = turn.drafts(action) if action else ()
    return any(_catches(plan, unit) for draft in drafts for plan in turn.plans(draft))


def can_attack(battle: Battle, foe: Unit, target: Unit) -> bool:
    """Whether the foe, if it were its Turn, would have a legal Attack on the target."""
    turn = Turn(foe.seat, battle, foe)
    drafts = (Order(ATTACK, weapon=name, target=target.id) for name in battle.kit(foe).weapons)
    return any(any(turn.plans(draft)) for draft in drafts)
