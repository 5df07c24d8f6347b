"""The effects that change the Arc's map, or the way through it."""

from ggg_tui.season.effects.base import EFFECTS, Effect, Gain, Limit, Target
from ggg_tui.season.effects.boons import add_boon
from ggg_tui.season.map.route import COLUMNS, SERVICES, Stop, StopKind
from ggg_tui.season.map.travel import is_seen, known_kind, stops_ahead
from ggg_tui.season.run import Run

BLOCKADE_PERCENT = 15  # Added to the enemy's strength, for each point.


def _spare_scene(run: Run, kind: StopKind) -> Stop | None:
    """The nearest Scene ahead that a stop of this kind can replace, so that the squad only gains.

    The squad must be able to reach another Scene or an unknown stop in its column, and none of
    that kind.
    """
    ahead = stops_ahead(run)
    for stop in (each for each in ahead if each.kind is StopKind.SCENE):
        others = {known_kind(run, s) for s in ahead if s.column == stop.column and s is not stop}
        is_late = kind is StopKind.TRAINING and run.route.episode_of(stop) == run.episodes
        if others & {StopKind.SCENE, StopKind.UNKNOWN} and kind not in others and not is_late:
            return stop
    return None


def _room_for_a_detour(target: Target) -> int:
    return 1 if _spare_scene(target.run, StopKind(target.name)) else 0


def _detour(gain: Gain) -> None:
    if stop := _spare_scene(gain.run, StopKind(gain.name)):
        stop.kind, episode = StopKind(gain.name), gain.run.route.episode_of(stop)
        gain.scene.say(f"Episode {episode} has a new stop on the map: {gain.name.title()}.", "good")


def _room_for_shortcuts(target: Target) -> int:
    """One for each step before the Boss, whom every lane leads to."""
    return COLUMNS - 2 - target.run.column - target.run.route.shortcuts


def _room_to_scout(target: Target) -> int:
    run = target.run
    unknown = (s for s in run.route.stops if s.kind is StopKind.UNKNOWN and s.column > run.column)
    return 0 if all(is_seen(run, stop) for stop in unknown) else 1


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
        named_words="A new stop on the map ({name}), in place of a spare Scene",
        names=lambda pack: SERVICES,
        limit=Limit(_room_for_a_detour, "the map has no room for a detour"),
    ),
    shortcut=Effect(
        "Shortcuts: +{n}, each for a step to any lane in this Arc",
        0.6,
        _shortcut,
        lasts=True,
        limit=Limit(_room_for_shortcuts, "too few steps are left for a shortcut"),
    ),
    scout=Effect(
        "Scouting: the map shows what its unknown stops hide",
        0.3,
        _scout,
        lasts=True,
        limit=Limit(_room_to_scout, "there is nothing left to scout"),
    ),
    blockade=Effect(
        "Blockade: the next enemy is {n}% stronger", -1.2, _blockade, per_point=BLOCKADE_PERCENT
    ),
)
