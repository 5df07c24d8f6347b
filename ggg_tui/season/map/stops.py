"""What happens at each kind of stop, apart from a battle."""

from collections.abc import Callable
from typing import NamedTuple

from ggg_tui.season.effects.map_changes import BLOCKADE_PERCENT
from ggg_tui.season.loot import market, workshop
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.prompts import Flow
from ggg_tui.season.run import MOST_STANDING, Run
from ggg_tui.season.scenes.scene import Scene


class StopRules(NamedTuple):
    about: str
    worth: Callable[[Run], float]  # The value of going there, to the autopilot.
    play: Callable[[Scene], Flow[None]] | None = None  # With none, a written Scene is played.
    prospect: Callable[[Run], str] | None = None  # What the squad's Scrap would buy there.


def _infirmary_worth(run: Run) -> float:
    hurt = sum(bool(member.broken()) for member in run.living)
    return 0.7 + 0.3 * hurt + 0.5 * (MOST_STANDING - run.standing)


STOPS: dict[StopKind, StopRules] = {
    StopKind.SCENE: StopRules(
        "A story, with a choice to make and something at stake.", lambda run: 1.4
    ),
    StopKind.UNKNOWN: StopRules(
        "Most often an odd, risky Scene. Sometimes another kind of stop.", lambda run: 1.4
    ),
    StopKind.MARKET: StopRules(
        "Buy parts, Prototypes and services with Scrap, and sell parts.",
        market.stop_worth,
        market.play,
        market.prospect,
    ),
    StopKind.WORKSHOP: StopRules(workshop.ABOUT, workshop.worth, workshop.play, workshop.prospect),
    StopKind.INFIRMARY: StopRules(
        "Heal every pilot, or help the wounded and win back standing.", _infirmary_worth
    ),
    StopKind.TRAINING: StopRules(
        "Earn XP for the whole squad, or more for one pilot.", lambda run: 1.2
    ),
    StopKind.INTELLIGENCE: StopRules(
        "Learn the enemy's secrets, find other ways across the map, or weaken the next enemy.",
        lambda run: 1.2,
    ),
    StopKind.LULL: StopRules(
        "No battle in this Episode, and so no salvage and less XP. The squad has one more Scene, "
        f"and the next enemy is {BLOCKADE_PERCENT}% stronger.",
        lambda run: 0.2,
    ),
}
