"""What a run's flags do outside Scenes: they change battles, and add to the ending."""

import re
from collections.abc import Iterator, Mapping
from copy import copy

from attrs import evolve

from ggg_tui.common.floats import float_sum
from ggg_tui.data.operation import Operation, PlacedUnit
from ggg_tui.rules.grid import Zone
from ggg_tui.season import effects
from ggg_tui.season.campaign import Finale
from ggg_tui.season.effects.boons import add_boon
from ggg_tui.season.effects.story import FLAG
from ggg_tui.season.map.route import EPISODES_AN_ARC
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run
from ggg_tui.season.scenes import story_units
from ggg_tui.season.scenes.scene_types import BattleChange, On
from ggg_tui.season.scenes.scripts import scenes_files

_WHICH = {On.NEXT: "next battle", On.BOSS: "next Boss battle", On.FINALE: "final battle"}
_TERRAIN = "cover", "mire"  # A battle has each of these or not, so a second does nothing.
BOSS_FACTOR = 1.3  # To the autopilot, help against a Boss is worth more than in another battle.


def fill(run: Run, words: str, **names: str) -> str:
    """A Scene's words with the names put in. A name that begins a sentence gains a capital."""
    if "{rival}" in words:
        rival = story_units.rival_at_large(run)
        names["rival"] = rival.name if rival else "an old enemy"
    if "{boss}" in words:
        names["boss"] = run.boss_battle.boss
    names["base"] = run.setting.home

    def named(found: re.Match[str]) -> str:
        stop, name = found[1], names[found[2]]
        return name if stop is None else stop + name[:1].upper() + name[1:]

    return re.sub(r"(^|[.?!] )?\{(\w+)\}", named, words[:1].upper() + words[1:])


def _changes(run: Run) -> Iterator[BattleChange]:
    written = (each for file in scenes_files(run.content, run.held) for each in file.battles)
    for change in (each for each in written if each.campaign in ("", run.campaign)):
        boss = run.setting.added_bosses.get((change.pack, change.boss))
        yield evolve(change, boss=boss) if boss else change


def _awaited(run: Run, flags: Mapping[str, int]) -> Iterator[BattleChange]:
    """The changes that these flags have earned, and whose battle has not yet been fought."""
    for change in _changes(run):
        if change.when.holds(flags) and (not change.boss or _finale_for(run, change)):
            since = run.battles[max(flags[flag] for flag in change.when.after) :]
            bosses = [each for each in since if each.episode % EPISODES_AN_ARC == 0]
            if not {On.NEXT: since, On.BOSS: bosses, On.FINALE: []}[change.on]:
                yield change


def _is_due(run: Run, change: BattleChange) -> bool:
    due = {On.NEXT: True, On.BOSS: run.ends_an_arc, On.FINALE: run.episode == run.episodes}
    return due[change.on] and (not change.boss or change.boss == run.boss_battle.boss)


def changes_now(run: Run) -> list[BattleChange]:
    """The changes to this Episode's battle."""
    return [each for each in _awaited(run, run.flags) if _is_due(run, each)]


def with_promises(run: Run) -> Run:
    """The run, with the Terrain that the story has promised for this Episode's battle as boons.

    A story's intelligence is left out, since a Scene's does more: it also opens operations.
    """
    promised = {name: 1 for each in changes_now(run) for name in _TERRAIN if name in each.gain}
    if promised:
        run = copy(run)
        run.boons = promised | run.boons
    return run


def changed(run: Run, operation: Operation) -> tuple[Run, Operation]:
    """A copy of the run with the story's boons, and the operation with its words and friends."""
    changes, run = changes_now(run), copy(run)
    run.boons = dict(run.boons)
    for change in changes:
        for name, n in change.gain.items():
            add_boon(run.boons, name, int(n))
    paragraphs = [operation.briefing, *(fill(run, each.words) for each in changes)]
    height = operation.field.height
    friends = [
        PlacedUnit(story_units.friend(run, name), Zone(1, (height - 1 - place) % height))
        for place, name in enumerate(run.friends if run.ends_an_arc else ())
    ]
    briefing, allies = "\n\n".join(paragraphs), (*operation.allies, *friends)
    return run, evolve(operation, briefing=briefing, allies=allies)


def _finale_for(run: Run, change: BattleChange) -> Finale | None:
    """The finale with the Boss that a change names, or None if none could end that Arc."""
    arc = run.last_arc if change.on is On.FINALE else run.arc
    own = (each for each in run.setting.finales if each.boss == change.boss)
    fitting = (each for each in own if bool(each.victory) == (arc == run.last_arc))
    return max(fitting, key=lambda each: arc in each.arcs, default=None)


def change_boss(run: Run) -> None:
    """Put at the end of this Arc's map the Boss, if any, that the story last called for."""
    order = list(run.flags).index
    for change in sorted(
        _awaited(run, run.flags), key=lambda each: max(map(order, each.when.after))
    ):
        is_due = change.on is On.BOSS or run.arc == run.last_arc
        if is_due and (finale := _finale_for(run, change)):
            run.route.finale = finale.title


def _earned(run: Run, listed: effects.Effects) -> Iterator[BattleChange]:
    """The changes that the flag among these effects would newly earn."""
    if (flag := str(listed.get(FLAG, ""))) and flag not in run.flags:
        awaited = _awaited(run, run.flags | {flag: len(run.battles)})
        yield from (change for change in awaited if flag in change.when.after)


def _repeats(run: Run, change: BattleChange) -> list[str]:
    """The Terrain of a change that its battle has already."""
    names = [name for name in _TERRAIN if name in change.gain and _is_due(run, change)]
    return [name for name in names if name in with_promises(run).boons]


def repeated(run: Run, listed: effects.Effects) -> effects.Effects:
    """What the flag among these effects would give in vain, for a substitute to make up."""
    return {name: 1 for change in _earned(run, listed) for name in _repeats(run, change)}


def _gained(run: Run, listed: effects.Effects) -> Iterator[BattleChange]:
    """The changes that the flag among these effects would earn, less what would do nothing."""
    for change in _earned(run, listed):
        idle = _repeats(run, change)
        yield evolve(change, gain={name: n for name, n in change.gain.items() if name not in idle})


def foretold(run: Run, listed: effects.Effects) -> Iterator[Message]:
    """The words for these effects, with what a flag would do to a battle in place of the flag."""
    yield from effects.described({key: n for key, n in listed.items() if key != FLAG}, run)
    for change in _gained(run, listed):
        yield from _described(run, change)


def _described(run: Run, change: BattleChange) -> Iterator[Message]:
    parts = [f"the Boss is {change.boss}"] if change.boss else []
    if "intel" in change.gain:  # It comes too late to open other operations.
        parts.append("the enemy has no secrets")
    others = {name: n for name, n in change.gain.items() if name != "intel"}
    parts += (words.rpartition(": ")[2] for words, _ in effects.described(others, run))
    tone = "good" if effects.worth(change.gain) > 0 else "bad"
    if parts:
        words = f"For the {_WHICH[change.on]}: {'; '.join(parts)}"
        yield Message(words, "notice" if change.boss else tone)


def awaited(run: Run, *, now: bool) -> Iterator[Message]:
    """What the story has in store for this Episode's battle, or else for later ones."""
    due = changes_now(run)
    changes = (change for change in _awaited(run, run.flags) if (change in due) == now)
    return (each for change in changes for each in _described(run, change))


def worth(run: Run, listed: effects.Effects) -> float:
    """The worth of these effects, with that of what a flag would do to a battle."""
    return effects.worth(listed) + float_sum(
        effects.worth(change.gain) * (1 if change.on is On.NEXT else BOSS_FACTOR)
        for change in _gained(run, listed)
    )


def add_endings(run: Run) -> None:
    """Add a paragraph to the closing words of a finished run for each ending that it has earned."""
    for file in scenes_files(run.content, run.held):
        for ending in file.endings:
            words = ending.won if run.won else ending.lost
            if words and ending.campaign in ("", run.campaign) and ending.when.holds(run.flags):
                run.ending += f"\n\n{fill(run, words)}"
