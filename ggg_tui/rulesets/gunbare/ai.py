"""How the AI uses Gunbare's Heat and Systems."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.lookahead import imagine
from ggg_tui.gm.options import MARGIN, OptionSearch, Prospect
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rulesets.gunbare.rules.alloy import KungFu, StarStreakBoosters
from ggg_tui.rulesets.gunbare.rules.bands import FAR
from ggg_tui.rulesets.gunbare.rules.carbon import AsanaVents, PralayaJavelin
from ggg_tui.rulesets.gunbare.rules.clads import (
    AlloyClad,
    CarbonClad,
    Vent,
    XenoClad,
    heat,
    is_overheated,
    most_heat,
)
from ggg_tui.rulesets.gunbare.rules.xeno import Consumption, Metabolism, UmbilicalTether

HEAT_VALUE = 0.015  # Of shedding one point.
NEXT_TURN_DISCOUNT = 0.4
SERIOUS_DAMAGE = 5


class GunbareBehaviour(Behaviour):
    """Values shedding Heat, and the Systems that pay off later. Others are tried as usual."""

    def urge(self, survey: Survey, plan: Plan) -> float:
        return 2 * HEAT_VALUE * survey.patience if plan.action.name == Vent.name else 0.0

    def reason(self, survey: Survey, plan: Plan) -> str:
        return "it is running hot" if plan.action.name == Vent.name else ""

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        """Favour the free Systems that deal Damage while Overheated, since they shed the Heat."""
        sheds = prospect.option.outlook and is_overheated(survey.battle, survey.unit)
        if sheds and not prospect.option.other_price:
            gain = prospect.gain + HEAT_VALUE * heat(survey.unit)
            return Prospect(gain, prospect.option, "it is running hot")
        return prospect

    def prospects(self, search: OptionSearch) -> Iterator[Prospect]:
        for option in search.turn.offers:
            if option.purpose is Purpose.TACTIC and not option.refusal:
                gain, why = self._tactic(search, option)
                yield Prospect(gain, option, why)

    def _tactic(self, search: OptionSearch, option: Option) -> tuple[float, str]:
        """The gain from a System that has no immediate effect, and the reason to use it."""
        survey, battle, unit = search.survey, search.turn.battle, search.turn.unit
        attacks = search.plain.plan.action.rolls_accuracy
        match option.name:
            case AsanaVents.name:
                return HEAT_VALUE * (heat(unit) - 2), "it is running hot"
            case PralayaJavelin.name:
                near = (f for f in survey.fronts if f.foe.zone.distance(unit.zone) <= FAR.most)
                each = battle.armoury.number(option.name, "damage")
                damage = each * (most_heat(battle, unit) - heat(unit))
                worth = max((min(damage, f.foe.left) * f.figure.sting for f in near), default=0)
                return NEXT_TURN_DISCOUNT * worth, "it will have a target next Turn"
            case Consumption.name if attacks:
                return -survey.pain(-min(unit.damage, 3)), "there is enough to mend"
            case UmbilicalTether.name if unit.sheet.find(Metabolism.name) and not unit.effect(
                option.name
            ):
                needed = (
                    battle[option.target].damage > SERIOUS_DAMAGE and 2 * unit.left > unit.capacity
                )
                return 3 * MARGIN if needed else 0.0, f"{option.target} needs it more"
            case KungFu.name if not attacks or unit.damage > SERIOUS_DAMAGE:
                return 3 * MARGIN, "it has more than one thing to do"
            case StarStreakBoosters.name if (
                not attacks and battle[option.target].side is not unit.side
            ):
                leap = search.best_order_gain(imagine(search.turn, option))
                return leap - 2 * HEAT_VALUE, f"{option.target} is out of Range"
        return 0.0, ""


BEHAVIOURS = {clad.name: GunbareBehaviour() for clad in (AlloyClad, CarbonClad, XenoClad)}
