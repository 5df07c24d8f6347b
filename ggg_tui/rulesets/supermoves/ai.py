"""How the AI spends Will on Supermoves."""

from collections.abc import Iterator

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.profiles import profile_of
from ggg_tui.gm.scored_orders import ScoredOrder, with_best_move
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import total_value
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Fate, Unit
from ggg_tui.rules.targeting import weapon_refusal
from ggg_tui.rules.turn import Turn
from ggg_tui.rulesets.supermoves.rules import moves
from ggg_tui.rulesets.supermoves.rules.moves import LEVEL, PARTNER, Combo
from ggg_tui.rulesets.supermoves.rules.support import SupportAction
from ggg_tui.rulesets.supermoves.rules.will import Will, price, will

WILL_VALUE = 0.012  # Score of 1 Will to an unhurt unit.
SHORT_WAIT = 2  # A move is nearly ready if it lacks at most so much Will.
WAITING_VALUE = 0.35  # Score, to an unhurt unit, for saving Will for a nearly ready greater move.
BROKEN_TURNS = 2  # Turns over which the loss of a Broken Area is counted.
COMBO_DISTANCE_COST = 0.08  # Score for each Zone too far from the rest of a nearly ready combo.


def _move_in(plan: Plan) -> Gear | None:
    """The Supermove that an order uses, if any."""
    if isinstance(plan.action, SupportAction):
        return plan.action.move
    return plan.use.gear if plan.action.rolls_accuracy and plan.use.gear.number(LEVEL) else None


def _nearly_ready(battle: Battle, unit: Unit, move: Gear, *, leads: bool) -> bool:
    reason = moves.why_not_ready(battle, unit, move, leads=leads, ignore_will=True)
    wait = price(battle, unit, move.number(LEVEL)) - will(unit)
    return reason is None and wait <= SHORT_WAIT


def _combo_mates(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """The units to stay near for a combo that is nearly ready: its partners, or its leader."""
    for lead in (unit, *battle.squadmates(unit)) if unit.sheet.find(Combo.name) else (unit,):
        for move in battle.kit(lead).gear:
            if move.terms and (names := move.terms_of(PARTNER)):
                crew = moves.team(battle, lead, move)
                whole = len(crew) > len(names) and any(each.id == unit.id for each in crew)
                if whole and all(_nearly_ready(battle, u, move, leads=u is lead) for u in crew):
                    yield from crew[1:] if lead is unit else [lead]


class SupermovesBehaviour(Behaviour):
    """Weighs a move's Will and after-effects, and keeps a combo's units together."""

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        most = survey.battle.rulebook.number(Combo.name, "range")
        mates = _combo_mates(survey.battle, survey.unit)
        return -COMBO_DISTANCE_COST * sum(max(0, zone.distance(m.zone) - most) for m in mates)

    def extra_orders(self, turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
        """An attack with each designed move on each foe. Matchups would undervalue them."""
        battle, unit = turn.battle, turn.unit
        for gear in battle.kit(unit).weapons.values():
            if gear.number(LEVEL) and not (gear.public or weapon_refusal(battle, unit, gear)):
                for foe in survey.foes:
                    draft = Order(ATTACK, None, gear.name, foe.unit.id)
                    if plan := with_best_move(turn, survey, draft):
                        yield score_attack(survey, plan)

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        if (move := _move_in(plan)) is None:
            return 0.0
        battle, unit = survey.battle, survey.unit
        paid, health = price(battle, unit, move.number(LEVEL)), unit.left / unit.capacity
        greater = (g for g in battle.kit(unit).gear if g.number(LEVEL) > move.number(LEVEL))
        waits = (
            price(battle, unit, g.number(LEVEL)) - will(unit)
            for g in greater
            if self._usable_with_will(survey, g)
        )
        delays_greater = paid > 0 and any(0 < wait <= SHORT_WAIT for wait in waits)
        delay = WAITING_VALUE * health if delays_greater else 0.0
        # A support move is played out on a copy of the battle, which covers its after-effects.
        after_effects = self._after_effects_cost(survey, move) if move.weapon else 0
        lost = survey.next_attacks_score(moves.team(battle, unit, move)[1:])
        return -WILL_VALUE * paid * health - delay - after_effects - lost

    def _usable_with_will(self, survey: Survey, move: Gear) -> bool:
        """Whether this is an attack move that the unit could use if it had the Will."""
        reason = moves.why_not(survey.battle, survey.unit, move, ignore_will=True)
        return bool(move.weapon) and reason is None

    def _after_effects_cost(self, survey: Survey, move: Gear) -> float:
        """The score of what the move disables. Its Threshold is weighed with the attack."""
        if not moves.after_effects(survey.battle.rulebook, move):
            return 0.0
        after = survey.battle.fork()
        unit = after[survey.unit.id]
        play_out(moves.apply_after_effects(after, unit, move))
        weaker = survey.gain_as(profile_of(after, unit)) if unit.fate is None else 0
        crew = moves.team(survey.battle, survey.unit, move)
        gone = (each for each in crew if after[each.id].fate is Fate.DISABLED)
        lost = survey.loss_weight * float_sum(total_value(survey.battle, each) for each in gone)
        return lost - BROKEN_TURNS * weaker

    def reason(self, survey: Survey, plan: Plan) -> str:
        return "its Will is up" if _move_in(plan) else ""


BEHAVIOURS = {Will.name: SupermovesBehaviour()}
