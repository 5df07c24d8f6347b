"""The effects by which a run remembers its story: flags, friends and enemies."""

from ggg_tui.common.names import fold
from ggg_tui.season.effects.base import EFFECTS, Effect, Gain, Limit, Target
from ggg_tui.season.run import MAX_UNITS, MOST_FRIENDS, Rival, Run
from ggg_tui.season.scenes.story_units import new_rival

FLAG, FRIEND, ENEMY = "flag", "friend", "enemy"


def _remember(gain: Gain) -> None:
    gain.run.remember(gain.name)


def _befriend(gain: Gain) -> None:
    run = gain.run
    if not gain.name:
        run.friends += [run.setting.ally] * gain.n
    elif gain.name not in run.friends:
        run.friends.append(gain.name)
    del run.friends[:-MOST_FRIENDS]


def _room_for_friends(target: Target) -> int:
    friends = target.run.friends
    if target.name:
        return 0 if target.name in friends else 1
    return MOST_FRIENDS - friends.count(target.run.setting.ally)


def _rival_named(run: Run, name: str) -> Rival | None:
    return next((each for each in run.rivals if fold(each.name) == fold(name)), None)


def _room_for_an_enemy(target: Target) -> int:
    run = target.run
    if rival := _rival_named(run, target.name):
        return 0 if not rival.gone and 0 < rival.due <= run.episode else 1
    return MAX_UNITS - len(run.rivals)


def _make_enemy(gain: Gain) -> None:
    """Add a Rival who is due at once. One of that name who was beaten comes back."""
    run = gain.run
    rival = _rival_named(run, gain.name)
    if rival is None and len(run.rivals) < MAX_UNITS:
        run.rivals.append(rival := new_rival(run, gain.name))
    if rival:
        rival.gone, rival.due = False, run.episode


_EVERY_BOSS = "joins every Boss battle from now on"
EFFECTS[FLAG] = Effect(
    "", 0.1, _remember, lasts=True, reports=True, named_words="This will be remembered"
)
EFFECTS[FRIEND] = Effect(
    f"A friend: {{ally}} {_EVERY_BOSS}",
    2.5,
    _befriend,
    lasts=True,
    named_words=f"A friend: {{name}} {_EVERY_BOSS}",
    limit=Limit(_room_for_friends, "the squad has that friend"),
)
EFFECTS[ENEMY] = Effect(
    "",
    -1.8,
    _make_enemy,
    lasts=True,
    named_words="An enemy: {name} comes hunting, as a Rival",
    limit=Limit(_room_for_an_enemy, "the squad has enemies enough"),
)
