"""The attacks that a unit can make on its Turn: the declared one, or the worst for a target."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.forecast import Forecast, forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import end_duel
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn


class Shot(NamedTuple):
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


def strongest_shots(turn: Turn) -> list[Shot]:
    """`strongest_plans`, with their forecasts. Standing still comes first, if it is among them."""
    assert turn.intent
    action = turn.actions.get(turn.intent.order.action)
    if action is None:
        return []
    if not action.rolls_accuracy:
        return [Shot(plan, ()) for draft in turn.drafts(action) for plan in turn.plans(draft)]
    for draft in turn.drafts(action):  # It drops a dial only when it must.
        if shots := [Shot(plan, forecast(plan.use)) for plan in turn.plans(draft)]:
            best = max(shots, key=_strength)
            wanted = {each.target.id: each.odds for each in best.on_foes}
            return [s for s in shots if {f.target.id: f.odds for f in s.on_foes} == wanted]
    return []


def _strength(shot: Shot) -> tuple[float, float]:
    odds = [each.odds for each in shot.on_foes]
    return sum(each.damage.mean for each in odds), sum(o.hits / o.damage.total for o in odds)


def worst_attack(turn: Turn, target: Unit) -> Forecast | None:
    """The legal Attack on the target that does it the most Damage on average, if there is one."""
    found = (f for plan in _attacks(turn, target) for f in forecast(plan.use))
    on_target = (each for each in found if each.target.id == target.id)
    return max(on_target, key=lambda each: each.odds.damage.mean, default=None)


def _attacks(turn: Turn, target: Unit) -> Iterator[Plan]:
    for name in turn.battle.kit(turn.unit).weapons:
        yield from turn.plans(Order(ATTACK, weapon=name, target=target.id))


def threats(battle: Battle, unit: Unit) -> dict[Zone, list[str]]:
    """For each Zone, the enemies whose next Action could attack the unit if it stood there."""
    found = {}
    for zone in battle.field.zones:
        trial = battle.fork()
        target = trial[unit.id]
        if zone != target.zone:
            end_duel(trial, target)
            target.zone, target.dock = zone, ""
        if foes := [foe.id for foe in trial.enemies(target) if can_attack(trial, foe, target)]:
            found[zone] = foes
    return found


def can_attack(battle: Battle, foe: Unit, target: Unit) -> bool:
    """Whether the foe, if it were its Turn, would have a legal Attack on the target."""
    turn = Turn(foe.seat, battle, foe)
    return not turn.refusal(ACTIONS[ATTACK]) and any(_attacks(turn, target))
