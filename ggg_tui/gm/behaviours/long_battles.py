"""The Behaviour of every mecha in a battle that has run long, and may end in a draw."""

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone

LONG_ROUND = 12  # The first Round of a long battle.
DISTANCE_COST = 0.01  # Score for each Zone too far from a foe, for each Round from that one on.
DECLARED_FACTOR = 0.25  # Factor on what its side loses to declared attacks.
SLIP_ROOM = 2  # Zones of Range that it keeps in hand, so that a Boost cannot foil its attack.


def has_run_long(battle: Battle) -> bool:
    """Whether the battle is late, and has no clock that will end it."""
    return battle.state.round >= LONG_ROUND and not battle.setup.has_clock


class LongBattleBehaviour(Behaviour):
    """Closes in, and no longer gives up a Turn to dodge."""

    def declared_factor(self, survey: Survey) -> float:
        return DECLARED_FACTOR

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        gaps = (
            zone.distance(foe.unit.zone) - max(1, foe.my_attacks.reach - SLIP_ROOM)
            for foe in survey.foes
        )
        rounds = survey.battle.state.round + 1 - LONG_ROUND
        return -DISTANCE_COST * rounds * max(0, min(gaps, default=0))
