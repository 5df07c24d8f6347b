"""How the AI uses Gunbare's Heat, Systems and Mothership."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.abilities.statuses import Crippled, Scrambled, SystemsJammed
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.lookahead import after_answer
from ggg_tui.gm.option_search import OptionSearch, ScoredOption
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import MIN_GAIN
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rulesets.gunbare.mothership_ai import call_orders, preparation_score
from ggg_tui.rulesets.gunbare.rules import mothership
from ggg_tui.rulesets.gunbare.rules.alloy import KungFu, StarStreakBoosters
from ggg_tui.rulesets.gunbare.rules.bands import FAR
from ggg_tui.rulesets.gunbare.rules.carbon import AsanaVents, AstraBlaster, PralayaJavelin
from ggg_tui.rulesets.gunbare.rules.clads import (
    AlloyClad,
    CarbonClad,
    Vent,
    XenoClad,
    heat,
    is_overheated,
    most_heat,
)
from ggg_tui.rulesets.gunbare.rules.xeno import (
    Consumption,
    ExtrudeFlesh,
    Metabolism,
    UmbilicalTether,
)

HEAT_VALUE = 0.015  # Score for shedding 1 Heat.
NEXT_TURN_DISCOUNT = 0.4  # Factor on Damage that a System deals a Turn later.
SERIOUS_DAMAGE = 5  # Damage above which a unit is worth repairing.
USUAL_CONSUMPTION = 3  # The Threshold that Consumption is expected to give back.
SMALL_GAIN = 3 * MIN_GAIN  # Score for a System that helps by an amount that is hard to work out.


def _status_for(survey: Survey, enemy: Unit) -> Choice:
    """Crippled for a foe that needs its Move to reach anyone, Jammed for one with no attack."""
    attacks = survey.foe(enemy).its_attacks
    gap = min(enemy.zone.distance(each.unit.zone) for each in survey.our_side) - attacks.reach
    if not attacks.best_damage or gap > attacks.speed:
        return Choice(SystemsJammed.name, "it has no attack to spoil")
    if gap > 1:
        return Choice(Crippled.name, "it will fall short")
    return Choice(Scrambled.name, "it is about to attack")


class GunbareBehaviour(Behaviour):
    """Values shedding Heat, and the Systems that pay off later. Others are tried as usual."""

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        return 2 * HEAT_VALUE * survey.patience if plan.action.name == Vent.name else 0.0

    def reason(self, survey: Survey, plan: Plan) -> str:
        return "it is running hot" if plan.action.name == Vent.name else ""

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        """Favour the free Systems that deal Damage while Overheated, since they shed the Heat."""
        sheds = scored.option.outlook and is_overheated(survey.battle, survey.unit)
        if sheds and not scored.option.other_price:
            gain = scored.gain + HEAT_VALUE * heat(survey.unit)
            return ScoredOption(gain, scored.option, "it is running hot")
        return scored

    def extra_orders(self, turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
        return call_orders(turn, survey)

    def pick(self, pick: Pick, view: Battle) -> Choice | None:
        unit, subject = view[pick.unit], view[pick.subject]
        match pick.cause:
            case mothership.MOTHERSHIP:
                score = partial(preparation_score, Survey(view, unit, ()))
                return Choice(max(pick.choices, key=score), "it suits these foes")
            case ExtrudeFlesh.name:
                return _status_for(Survey(view, unit, ()), subject)
            case AstraBlaster.name:
                damage = view.rulebook.number(pick.cause, "damage")
                enough = (each for each in pick.choices if int(each) * damage >= subject.left)
                return Choice(
                    min(enough, key=int, default=pick.choices[0]), "no more than it needs"
                )
        return None

    def extra_options(self, search: OptionSearch) -> Iterator[ScoredOption]:
        for option in search.turn.offers:
            if option.purpose is Purpose.TACTIC and not option.refusal:
                gain, why = self._tactic(search, option)
                yield ScoredOption(gain, option, why)

    def _tactic(self, search: OptionSearch, option: Option) -> tuple[float, str]:
        """The gain from a System that has no immediate effect, and the reason to use it."""
        survey, battle, unit = search.survey, search.turn.battle, search.turn.unit
        attacks = search.planned.plan.action.rolls_accuracy
        match option.name:
            case AsanaVents.name:
                return HEAT_VALUE * (heat(unit) - 2), "it is running hot"
            case PralayaJavelin.name:
                near = (f for f in survey.foes if f.unit.zone.distance(unit.zone) <= FAR.most)
                each = battle.rulebook.number(option.name, "damage")
                damage = each * (most_heat(battle, unit) - heat(unit))
                worth = max(
                    (min(damage, f.unit.left) * f.value_per_damage for f in near), default=0
                )
                return NEXT_TURN_DISCOUNT * worth, "it will have a target next Turn"
            case Consumption.name if attacks:
                return survey.repair_score(USUAL_CONSUMPTION), "there is enough to mend"
            case UmbilicalTether.name if unit.sheet.find(Metabolism.name):
                can_give = not unit.effect(option.name) and 2 * unit.left > unit.capacity
                needed = can_give and battle[option.target].damage > SERIOUS_DAMAGE
                return SMALL_GAIN if needed else 0.0, f"{option.target} needs it more"
            case KungFu.name if not attacks or unit.damage > SERIOUS_DAMAGE:
                return SMALL_GAIN, "it has more than one thing to do"
            case StarStreakBoosters.name if (
                not attacks and battle[option.target].side is not unit.side
            ):
                leap = search.best_order_gain(after_answer(search.turn, option))
                return leap - 2 * HEAT_VALUE, f"{option.target} is out of Range"
        return 0.0, ""


BEHAVIOURS = {clad.name: GunbareBehaviour() for clad in (AlloyClad, CarbonClad, XenoClad)}
