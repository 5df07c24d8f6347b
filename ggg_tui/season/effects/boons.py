"""The effects that end with the next battle, or sooner."""

from ggg_tui.season.effects.base import EFFECTS, Effect, Gain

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
    gain.scene.hurt(gain.member, gain.n, gain.tags)


EFFECTS.update(
    intel=Effect("Intelligence: pick any lane's operation, and see the enemy's gear", 0.7, _store),
    cover=Effect("Cover: Defensive Terrain where the squad deploys", 0.5, _store),
    mines=Effect("Mines: Extreme Terrain in front of the enemy", 0.6, _store),
    surprise=Effect(f"Surprise: +{INITIATIVE} Initiative for the squad", 0.6, _store),
    ally=Effect("An ally: {ally} joins the battle", 1.5, _store),
    sabotage=Effect("Sabotage: each enemy starts with {n} Damage", 0.35, _store),
    morale=Effect("Morale: +{n} Genre Point for everyone", 1.5, _inspire_all),
    xp=Effect("+{n} XP", 0.9, _store),
    rest=Effect("Rest: everyone's Damage heals", 0.5, _rest),
    recruit=Effect("A new pilot joins the squad", 3, _store, lasts=True),
    genre=Effect("+{n} Genre Point", 0.6, _inspire, personal=True),
    mire=Effect("Mire: Difficult Terrain where the squad deploys", -0.3, _store),
    ambush=Effect(f"Ambush: +{INITIATIVE} Initiative for the enemy", -0.6, _store),
    alarm=Effect(f"Alarm: one more enemy comes in Round {ALARM_ROUND}", -1.1, _store),
    shortage=Effect("Shortage: each Gear starts {n} Energy short", -0.15, _store),
    doubt=Effect("-{n} Genre Point", -0.6, _dishearten, personal=True),
    dents=Effect("The pilot's Gear starts with {n} Damage", -0.12, _dent, personal=True),
    injury=Effect("The pilot takes {n} Damage", -0.06, _injure, personal=True, reports=True),
)
