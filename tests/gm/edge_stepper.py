"""Squads for measuring intents: one that only steps out of Range, and any with them hidden."""

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.declared_attacks import DeclaredAttacks, attackers
from ggg_tui.gm.recruit import expected_damage
from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.changes import of_standing
from ggg_tui.rules.orders import ATTACK, Order


class EdgeStepper(Veteran):
    """Steps out of any declared attack, and otherwise shoots, or steps towards the enemy.

    It shoots as it steps out if it can. Its reactions and choices of Maim are the veteran's.
    """

    def take_turn(self, turn, seed):
        battle, unit = turn.battle, turn.unit
        declared = DeclaredAttacks(battle, unit, attackers(battle, unit))
        shots = [p for draft in turn.drafts(turn.actions[ATTACK]) for p in turn.plans(draft)]
        moves = [p for name in ("Maneuver", "Boost") for p in turn.plans(Order(name))]
        foes = [foe.zone for foe in battle.enemies(unit) if foe.fighting]
        if not unit.fighting or not foes or not shots + moves:
            return super().take_turn(turn, seed)

        def threats(zone):
            moved = of_standing(battle, unit, zone)
            near = declared.attackers.values()
            return sum(unit.id in declared.by(each).damage(moved) for each in near)

        counts = {zone: threats(zone) for zone in {plan.unit.zone for plan in shots + moves}}
        fewest = min(counts.values())
        safe_shots = [plan for plan in shots if counts[plan.unit.zone] == fewest]
        best = max(safe_shots, key=expected_damage, default=None)
        if best is None or expected_damage(best) <= 0:
            safe = [plan for plan in moves if counts[plan.unit.zone] == fewest] or moves or shots

            def distance(plan):
                return plan.action.name == "Boost", min(map(plan.unit.zone.distance, foes))

            best = min(safe, key=distance)
        return Choice(best.order)


class Blind:
    """Mixed into a bot, it shows the bot a battle in which nobody has declared anything."""

    def decide(self, request, view, seed):
        blind = view.fork()
        for unit in blind.state.units.values():
            unit.intent = None
        return super().decide(request, blind, seed)


class Shooter(Blind, EdgeStepper):
    """The stepper with nothing to step away from. Any gap between the two is due to the steps."""
