"""The Behaviour of every mecha but a Boss."""

from ggg_tui.abilities.keywords import Blast
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import LATER_DANGER, Foe, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import ENGAGE

HARMLESS_FOE_FACTOR = 0.8  # Target factor of a foe that deals no Damage.
PRIORITY_PER_DAMAGE, MAX_COUNTED_DAMAGE = 0.02, 10  # Added to that for each point that it deals.
PRIORITY_PER_ALLY = 0.14  # Share added to a foe's target factor for each Ally in Range of it.
BLAST_APPROACH = 2  # Zones beyond its reach within which a foe's Blast is feared.
CROWDING_WEIGHT = 0.35  # Factor on a Blast's Damage for each Ally, up to two, that is so near.


def allies_in_range(survey: Survey, foe: Foe) -> int:
    """How many of the unit's Allies could attack this foe."""
    count, zone = 0, foe.unit.zone
    for ally in survey.allies:
        if survey.matchup(ally, foe)[ally.distances[zone]].damage:
            count += 1
    return count


def _crowding_cost(survey: Survey, zone: Zone) -> float:
    """The score lost by standing where an enemy's Blast could catch the unit and an Ally."""
    cost, width = 0.0, 2 * survey.battle.rulebook.number(Blast.name, "radius")
    for foe in survey.foes:
        attacks = foe.its_attacks
        if attacks.has_area and foe.distances[zone] <= attacks.reach + BLAST_APPROACH:
            near = min(2, len([a for a in survey.allies if a.distances[zone] <= width]))
            # A foe that declares must warn of its Blast first.
            weight = CROWDING_WEIGHT * LATER_DANGER if foe.unit.intent else CROWDING_WEIGHT
            cost += weight * attacks.best_damage * survey.me.value_per_damage * near
    return cost


class TeamBehaviour(Behaviour):
    """Focuses fire with its Allies on dangerous foes, and spreads out against Blasts."""

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        damage = min(MAX_COUNTED_DAMAGE, foe.its_attacks.best_damage)
        factor = HARMLESS_FOE_FACTOR + PRIORITY_PER_DAMAGE * damage
        return factor * (1 + PRIORITY_PER_ALLY * allies_in_range(survey, foe))

    def has_zone_bonus(self, survey: Survey) -> bool:
        return bool(survey.allies and [foe for foe in survey.foes if foe.its_attacks.has_area])

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        return -_crowding_cost(survey, zone)

    def reason(self, survey: Survey, plan: Plan) -> str:
        if not plan.order.to or plan.order.action == ENGAGE:
            return ""
        spreads = _crowding_cost(survey, plan.unit.zone) < _crowding_cost(survey, survey.unit.zone)
        return "spreading out against Blasts" if spreads else ""
