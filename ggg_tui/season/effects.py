"""The rewards and penalties of Scenes and victories, by the names that content uses."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ggg_tui.common.floats import float_sum
from ggg_tui.season.crew import Member
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import MOST_STANDING, Run
from ggg_tui.season.scene import Scene

Effects = Mapping[str, int]
INITIATIVE = 5  # For each point of surprise.
ALARM_ROUND = 4


class Effect(NamedTuple):
    words: str
    worth: float  # The value of one point to the autopilot.
    personal: bool = False  # It falls on the pilot who tried.


EFFECTS = {
    "intel": Effect("Intelligence: a third operation to choose from, and no enemy secrets", 0.7),
    "cover": Effect("Cover: Defensive Terrain where the squad deploys", 0.5),
    "mines": Effect("Mines: Extreme Terrain in front of the enemy", 0.6),
    "surprise": Effect(f"Surprise: +{INITIATIVE} Initiative for the squad", 0.6),
    "ally": Effect("An ally: {ally} joins the battle", 1.5),
    "sabotage": Effect("Sabotage: each enemy starts with {n} Damage", 0.35),
    "morale": Effect("Morale: +{n} Genre Point for everyone", 1.5),
    "xp": Effect("+{n} XP", 0.9),
    "standing": Effect("+{n} {standing}", 1.5),
    "rest": Effect("Rest: everyone's Damage heals", 0.5),
    "recruit": Effect("A new pilot joins the squad", 3),
    "genre": Effect("+{n} Genre Point", 0.6, personal=True),
    "mire": Effect("Mire: Difficult Terrain where the squad deploys", -0.3),
    "ambush": Effect(f"Ambush: +{INITIATIVE} Initiative for the enemy", -0.6),
    "alarm": Effect(f"Alarm: one more enemy comes in Round {ALARM_ROUND}", -1.1),
    "shortage": Effect("Shortage: each Gear starts {n} Energy short", -0.15),
    "disgrace": Effect("-{n} {standing}, but never the last", -1.5),
    "doubt": Effect("-{n} Genre Point", -0.6, personal=True),
    "dents": Effect("The pilot's Gear starts with {n} Damage", -0.12, personal=True),
    "injury": Effect("The pilot takes {n} Damage", -0.06, personal=True),
}


def described(effects: Effects, run: Run) -> Iterator[Message]:
    setting = run.setting
    for name, n in effects.items():
        effect = EFFECTS[name]
        words = effect.words.format(n=n, ally=setting.ally, standing=setting.standing)
        yield Message(words, "good" if effect.worth > 0 else "bad")


def worth(effects: Effects) -> float:
    return float_sum(EFFECTS[name].worth * n for name, n in effects.items())


def apply(scene: Scene, effects: Effects, member: Member, tags: frozenset[str]) -> None:
    """Apply and report each effect. Most are stored as boons for the next battle."""
    run = scene.run
    for (name, n), message in zip(effects.items(), described(effects, run), strict=True):
        if name == "injury":
            scene.hurt(member, n, tags)
            continue
        words = f"{member.name}: {message.words}" if EFFECTS[name].personal else message.words
        scene.say(f"{words}.", message.tone)
        if name in ("standing", "disgrace"):
            change = n if name == "standing" else -n
            run.standing = max(1, min(MOST_STANDING, run.standing + change))
        elif name == "rest":
            for each in run.living:
                each.wounds = {}
        elif name in ("genre", "doubt", "morale"):
            for each in run.living if name == "morale" else [member]:
                add_boon(each.boons, "genre", -n if name == "doubt" else n)
        else:
            add_boon(member.boons if EFFECTS[name].personal else run.boons, name, n)


def add_boon(boons: dict[str, int], name: str, amount: int) -> None:
    boons[name] = boons.get(name, 0) + amount
