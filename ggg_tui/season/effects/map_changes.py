"""The effects that change the Arc's map, or the way through it."""

from ggg_tui.season.effects.base import EFFECTS, Effect, Gain
from ggg_tui.season.effects.boons import add_boon
from ggg_tui.season.map.route import SERVICES, StopKind

BLOCKADE_PERCENT = 15  # Added to the enemy's strength, for each point.
DETOUR_SCRAP = 8  # Paid in place of a detour, when the Arc has no stop left to change.


def _detour(gain: Gain) -> None:
    """Change the nearest stop ahead that is not of that kind already."""
    route, kind = gain.run.route, StopKind(gain.name)
    ahead = (stop for stop in route.reachable(route.here) if stop.column > gain.run.column)
    changeable = {StopKind.UNKNOWN, *SERVICES} - {kind}
    if stop := next((each for each in ahead if each.kind in changeable), None):
        stop.kind, stop.hides, stop.opened_by = kind, None, ""
        words = f"The map changes: Episode {route.episode_of(stop)} has a new stop, {kind.title()}."
    else:
        gain.run.scrap += DETOUR_SCRAP
        words = f"No stop is left in this Arc, so the squad sells the tip: +{DETOUR_SCRAP} Scrap."
    gain.scene.say(words, "good")


def _shortcut(gain: Gain) -> None:
    gain.run.route.shortcuts += gain.n


def _scout(gain: Gain) -> None:
    gain.run.route.scouted = True


def _blockade(gain: Gain) -> None:
    add_boon(gain.run.boons, gain.effect, gain.n)


EFFECTS.update(
    detour=Effect(
        "",
        0.8,
        _detour,
        lasts=True,
        reports=True,
        named_words="The map changes: there is one more {name} stop ahead",
        names=lambda pack: SERVICES,
    ),
    shortcut=Effect(
        "A shortcut: one step in this Arc may go to any lane", 0.6, _shortcut, lasts=True
    ),
    scout=Effect("Scouting: the map shows what its unknown stops hide", 0.3, _scout, lasts=True),
    blockade=Effect(f"Blockade: the next enemy is {BLOCKADE_PERCENT}% stronger", -1.2, _blockade),
)
