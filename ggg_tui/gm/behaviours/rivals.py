"""The Behaviour of a Rival."""

from ggg_tui.common.caches import battle_cache
from ggg_tui.gm.behaviours.temperament import FleeingBehaviour
from ggg_tui.gm.chance import Position, chance_for
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.orders import ENGAGE
from ggg_tui.rules.state import Unit

NEMESIS_FACTOR = 1.25  # Target factor of its nemesis.
FLEE_PERCENT = 12  # The percentage of its Threshold at which it flees, if its file gives none.
DUEL_WEIGHT = 0.5  # Factor on a Duel's gain or loss, which a Rival counts once more.
LIKELY_WIN = 0.6  # The chance to win from which a Rival stays, if its side needs it.


@battle_cache(1)  # It is asked for each Zone.
def _would_give_up_a_win(survey: Survey) -> bool:
    """Whether the unit's side is likely to win with it, and to lose without it."""
    unit, position = survey.unit, Position(survey.battle)
    without = chance_for(unit.side, position.after({unit.id: unit.capacity}))
    return chance_for(unit.side, position.chance) >= LIKELY_WIN and without < 0.5


@battle_cache(1)  # It is asked about each foe in turn.
def _nemesis(survey: Survey) -> Unit | None:
    sheet = survey.unit.sheet
    foes = (foe for foe in survey.battle.enemies(survey.unit) if foe.fighting)
    return max(foes, key=lambda foe: sheet.nemesis_rank(foe.name, foe.sheet), default=None)


class RivalBehaviour(FleeingBehaviour):
    """Hunts its nemesis, seeks only the Duels that it would win, and flees to fight again."""

    def flee_percent(self, unit: Unit) -> int:
        return FLEE_PERCENT if unit.sheet.temperament.flee is None else 0

    def wants_to_flee(self, survey: Survey) -> bool:
        return super().wants_to_flee(survey) and not _would_give_up_a_win(survey)

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        return NEMESIS_FACTOR if foe.unit is _nemesis(survey) else 1.0

    def duel_bonus(self, survey: Survey, foe: Foe) -> float:
        return DUEL_WEIGHT * survey.duel_gain(foe)

    def reason(self, survey: Survey, plan: Plan) -> str:
        nemesis = _nemesis(survey)
        if nemesis and plan.action.offensive and plan.order.target == nemesis.id:
            verb = "calling out" if plan.order.action == ENGAGE else "hunting"
            return f"{verb} its nemesis, {nemesis.id}"
        return super().reason(survey, plan)
