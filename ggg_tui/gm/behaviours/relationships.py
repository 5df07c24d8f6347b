"""How a pilot with bonds or feuds fights: near the one, and away from the other."""

from collections.abc import Iterator

from ggg_tui.abilities.relationships import Bond, Feud, Relationship
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import NEXT_ATTACK_WEIGHT, Survey
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability

POINT_SHARE = 0.12  # The share by which 1 Accuracy adds to an attack's score.


class RelationshipBehaviour(Behaviour):
    """Rates a Zone by what one kind of relationship would do to the next attack from it."""

    def __init__(self, name: str, sign: int) -> None:
        self.name, self.sign = name, sign

    def _held(self, survey: Survey) -> Iterator[Relationship]:
        for each in survey.battle.kit(survey.unit)[Ability.attacking]:
            if isinstance(each, Relationship) and each.name == self.name:
                yield each

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        for held in self._held(survey):
            if near := held.nearby(survey.battle, survey.unit, zone):
                share = self.sign * near[1] * POINT_SHARE
                return share * NEXT_ATTACK_WEIGHT * survey.attack_potential(zone)
        return 0.0


RELATIONSHIP_BEHAVIOURS = {
    Bond.name: RelationshipBehaviour(Bond.name, 1),
    Feud.name: RelationshipBehaviour(Feud.name, -1),
}
