"""What follows an Offensive Action: Damage sent back, and attacks in answer."""

from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import run
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.odds import certain
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike
from ggg_tui.rules.windows import Moment, Timing, offers_of, open_window


class Aftermath:
    """An Offensive Action that is over, as the hooks that answer it see it."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.attacker = plan.unit
        self.strikes: list[Strike] = plan.volley.strikes if plan.volley else []

    def was_against(self, unit: Unit) -> bool:
        """Whether the unit is an enemy that was attacked or Aimed at."""
        struck = any(strike.intended is unit for strike in self.strikes)
        aimed = not self.plan.action.rolls_accuracy and self.plan.order.target == unit.id
        return unit.side is not self.attacker.side and (struck or aimed)

    def moment(self) -> Moment:
        attacker = self.attacker.id
        return Moment(Timing.AFTERMATH, attacker, self.plan.order.weapon, {attacker: certain(0)})


def resolve_aftermath(aftermath: Aftermath) -> Flow[None]:
    plan, attacker = aftermath.plan, aftermath.attacker
    battle = plan.battle
    yield from run(action() for action in (plan.volley.afterwards if plan.volley else ()))
    for unit in battle.present:
        for ability in battle.kit(unit)[Ability.on_any_offensive_action]:
            if unit.fate is None:
                yield from run([ability.on_any_offensive_action(battle, unit, aftermath)])

    offers = offers_of(Ability.offer_in_aftermath, battle, aftermath)
    first = aftermath.strikes[0].intended if aftermath.strikes else attacker
    yield from open_window(battle, first, offers, aftermath.moment, silenced=plan.use.silenced)
