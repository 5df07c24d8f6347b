"""The `recruit` level: it makes the attack with the most expected Damage, or else closes in."""

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import BOOST, MANEUVER
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.orders import ATTACK, PASS, Order
from ggg_tui.rules.state import Body
from ggg_tui.rules.threats import strongest_plans
from ggg_tui.rules.turn import Turn


def expected_damage(plan: Plan) -> float:
    """The mean Damage to enemies that are still fighting, less that to Allies."""
    total = 0.0
    for each in forecast(plan.use):
        if each.target.side is plan.unit.side:
            total -= each.odds.damage.mean
        elif each.target.fighting:
            total += each.odds.damage.mean
    return total


class Recruit(BuiltInBot):
    blurb = "Fires its hardest shot, or else closes in. It never defends itself."

    def take_turn(self, turn: Turn, seed: int) -> Choice:
        battle, unit = turn.battle, turn.unit
        if turn.intent and turn.intent.is_attack and (kept := strongest_plans(turn)):
            return Choice(kept[0].order)
        plans = (p for draft in turn.drafts(ACTIONS[ATTACK]) for p in turn.plans(draft))
        best = max(plans, key=expected_damage, default=None)
        if best and (damage := expected_damage(best)) > 0:
            return Choice(best.order, f"its best attack, about {damage:.0f} Damage")

        foes = [foe.zone for foe in battle.enemies(unit) if foe.fighting]

        def distance_left(plan: Plan) -> tuple[int, int]:
            zone = plan.unit.zone
            if unit.body is Body.CORE:
                return battle.field.to_edge(zone), plan.route.energy
            gap = min(map(zone.distance, foes), default=1)
            return abs(gap - 1), plan.route.energy

        moves = (p for action in (MANEUVER, BOOST) for p in turn.plans(Order(action)))
        if best := min(moves, key=distance_left, default=None):
            return Choice(best.order, "fleeing" if unit.body is Body.CORE else "closing in")
        legal = (order for action in turn.actions.values() for order in turn.orders(action))
        return Choice(PASS if turn.may_pass else next(legal))
