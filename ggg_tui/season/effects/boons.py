"""The effects that end with the next battle, or sooner."""

from ggg_tui.season.effects.base import EFFECTS, UNLIMITED, Effect, Gain, Limit, Target
from ggg_tui.season.prompts import at_once
from ggg_tui.season.run import MAX_UNITS

INITIATIVE = 5  # For each point of surprise.
ALARM_ROUND = 4


def add_boon(boons: dict[str, int], name: str, amount: int) -> None:
    boons[name] = boons.get(name, 0) + amount


def _store(gain: Gain) -> None:
    add_boon(gain.run.boons, gain.effect, gain.n)


def _dent(gain: Gain) -> None:
    add_boon(gain.member.boons, gain.effect, gain.n)


def _inspire(gain: Gain) -> None:
    add_boon(gain.member.boons, "genre", gain.n)


def _inspire_all(gain: Gain) -> None:
    for member in gain.run.living:
        add_boon(member.boons, "genre", gain.n)


def _dishearten(gain: Gain) -> None:
    add_boon(gain.member.boons, "genre", -gain.n)


def _rest(gain: Gain) -> None:
    for member in gain.run.living:
        member.wounds = {}


def _injure(gain: Gain) -> None:
    at_once(gain.scene.hurt(gain.member, gain.n, gain.tags))


def _once(name: str, why: str) -> Limit:
    return Limit(lambda target: 0 if name in target.run.boons else 1, why)


def _room_to_rest(target: Target) -> int:
    """The first Layer is left out, since it heals as the Scene ends."""
    wounds = (layers for member in target.run.living for layers in member.wounds.values())
    return 1 if any(any(layers[1:]) for layers in wounds) else 0


def _room_to_recruit(target: Target) -> int:
    run = target.run
    is_full = "recruit" in run.boons or len(run.crew) >= MAX_UNITS
    return 0 if is_full or run.episode == run.episodes else 1


def _room_for_dents(target: Target) -> int:
    """A Gear starts a battle with less than a whole Level of Damage."""
    return target.member.sheet.attributes.threshold - 1 - target.member.boons.get("dents", 0)


# The hangar does not open after the last Episode.
WHILE_XP_COUNTS = Limit(
    lambda target: UNLIMITED if target.run.episode < target.run.episodes else 0,
    "XP can no longer be spent",
)
EFFECTS.update(
    intel=Effect(
        "Intelligence: pick any lane's operation, and see the enemy's gear",
        0.7,
        _store,
        limit=_once("intel", "the squad has its intelligence"),
    ),
    cover=Effect(
        "Cover: Defensive Terrain where the squad deploys",
        0.5,
        _store,
        limit=_once("cover", "the squad has its cover"),
    ),
    mines=Effect("Mines: Extreme Terrain in front of the enemy", 0.6, _store),
    surprise=Effect("Surprise: +{n} Initiative for the squad", 0.6, _store, per_point=INITIATIVE),
    ally=Effect("An ally: {ally} fights beside you", 1.5, _store),
    sabotage=Effect("Sabotage: each enemy starts with {n} Damage", 0.35, _store),
    morale=Effect("Morale: +{n} Genre Point{s} for everyone", 1.5, _inspire_all),
    xp=Effect("+{n} XP", 0.9, _store, limit=WHILE_XP_COUNTS),
    rest=Effect(
        "Rest: everyone's Damage heals", 0.5, _rest, limit=Limit(_room_to_rest, "nobody needs rest")
    ),
    recruit=Effect(
        "A new pilot joins the squad",
        3,
        _store,
        lasts=True,
        limit=Limit(_room_to_recruit, "no other pilot can join"),
    ),
    genre=Effect("+{n} Genre Point{s}", 0.6, _inspire, personal=True),
    mire=Effect(
        "Mire: Difficult Terrain where the squad deploys",
        -0.3,
        _store,
        limit=_once("mire", "the ground is mired already"),
    ),
    ambush=Effect("Ambush: +{n} Initiative for the enemy", -0.6, _store, per_point=INITIATIVE),
    alarm=Effect(f"Alarm: one more enemy comes in Round {ALARM_ROUND}", -1.1, _store),
    shortage=Effect("Shortage: each Gear starts {n} Energy short", -0.15, _store),
    doubt=Effect(
        "-{n} Genre Point{s}",
        -0.6,
        _dishearten,
        personal=True,
        limit=Limit(lambda target: target.member.genre, "the pilot is short of Genre Points"),
    ),
    dents=Effect(
        "The pilot's Gear starts with {n} Damage",
        -0.12,
        _dent,
        personal=True,
        limit=Limit(_room_for_dents, "the Gear can start with no more Damage"),
    ),
    injury=Effect(
        "The pilot takes {n} Damage",
        -0.06,
        _injure,
        personal=True,
        reports=True,
        limit=Limit(lambda target: target.member.plot_armor(), "the pilot is short of Plot Armor"),
    ),
)
