"""The Behaviour of a mecha that holds Prototypes."""

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.prototype_scores import (
    DAMAGE_VALUE,
    effects_score,
    favoured_actions,
    prototypes_with,
)
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.consequence_kinds import Harm
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.orders import ENGAGE


class PrototypeBehaviour(Behaviour):
    """Seeks the Actions and Zones that its Prototypes reward, and weighs what they charge."""

    def duel_bonus(self, survey: Survey, foe: Foe) -> float:
        return DAMAGE_VALUE * favoured_actions(survey.battle, survey.unit).get(ENGAGE, 0)

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        battle, unit, action = survey.battle, survey.unit, plan.order.action
        if plan.action.offensive:
            favoured = favoured_actions(battle, unit)
            return 0.0 if action == ENGAGE else DAMAGE_VALUE * favoured.get(action, 0)
        abilities = prototypes_with(battle, unit, Ability.foresee_follow_up)
        stated = (c for each in abilities for c in each.foresee_follow_up(plan, ()))
        return effects_score(battle, unit, stated, (Harm,))

    def has_zone_bonus(self, survey: Survey) -> bool:
        return bool(prototypes_with(survey.battle, survey.unit, Ability.foresee_turn_end))

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        battle, there = survey.battle, standing_in(survey.unit, zone)
        abilities = prototypes_with(survey.battle, survey.unit, Ability.foresee_turn_end)
        stated = (c for each in abilities for c in each.foresee_turn_end(battle, there, ""))
        return survey.patience * effects_score(battle, there, stated)
