"""Gunbare during a Season: after each Operation, R&D rolls a mod and fits it to a Weapon."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from ggg_tui.data.codex import weapon_numbers
from ggg_tui.data.content import Content
from ggg_tui.data.entry_file import short_name
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.seeds import hashed_number
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rulesets.gunbare.designs import (
    KEY,
    MOD,
    RESEARCH,
    designs_in,
    find_weapon,
    has_room,
    moddable,
)
from ggg_tui.season.crew import Member
from ggg_tui.season.map.errands import Errand
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.season_rules import SeasonRules

SLOT = (KEY, "mods")
READY = "research"  # The run's counter of the mods that R&D has ready.


def mod_tables(content: Content) -> dict[str, list[Entry]]:
    """The mods, by the table that they are rolled on."""
    mods = content.in_group(MOD).values()
    return {name: list(table) for name, table in groupby(mods, lambda mod: mod.section)}


def _candidates(run: Run, mod: Entry) -> Iterator[tuple[Member, str]]:
    """Each Weapon in the squad that could take this mod, with its owner."""
    price = run.content.optional[RESEARCH].number("xp")
    for member in run.living:
        sheet, earned = member.draft.sheet, member.draft.build.xp
        if len(designs_in(run.content, sheet, MOD)) < earned // price:
            for weapon, fitted in moddable(run.content, sheet).items():
                if mod.name not in fitted and has_room(run.content, sheet, weapon):
                    yield member, weapon


def research_options(scene: Scene) -> Iterator[Option]:
    run, tables = scene.run, mod_tables(scene.run.content)
    favourite = run.episode % len(tables)  # So that the autopilot tries each table in turn.
    for place, (name, mods) in enumerate(tables.items() if run.counters[READY] else ()):
        fitting = [mod for mod in mods if any(_candidates(run, mod))]
        yield Option(
            name,
            partial(_roll_and_fit, scene, fitting),
            f"d{len(mods)}",
            details=tuple(Message(f"{short_name(mod)}: {mod.text}") for mod in mods),
            refusal=None if fitting else "no Weapon has room",
            worth=2 if place == favourite else 1,
        )


def _roll_and_fit(scene: Scene, mods: list[Entry]) -> Flow[None]:
    """Roll one of these mods, and ask which Weapon gets it."""
    run = scene.run
    mod = mods[hashed_number(run.seed, "research", run.episode - run.counters[READY]) % len(mods)]
    run.counters[READY] -= 1
    scene.say(f"{short_name(mod)}: {mod.text}", "good")

    def fit(member: Member, weapon: str) -> None:
        line = f"{short_name(mod)} ({weapon})"
        member.owned = member.as_owned.adding(SLOT, line).values
        member.draft = member.draft.adding(SLOT, line)
        words = f"{member.draft.sheet.name}'s {weapon} is fitted with {short_name(mod)}."
        scene.say(words, "good")
        run.tell(words, "good")

    def offer(member: Member, weapon: str) -> Option:
        gear = find_weapon(run.content, member.draft.sheet, weapon)
        numbers = [Message(weapon_numbers(gear.weapon))] if gear and gear.weapon else []
        label, worth = f"{member.draft.sheet.name}: {weapon}", gear.cost if gear else 0
        return Option(label, partial(fit, member, weapon), details=tuple(numbers), worth=worth)

    yield from ask("Fit it to", [offer(*taker) for taker in _candidates(run, mod)])


class GunbareSeason(SeasonRules):
    """Each Episode earns one mod, which is collected from R&D."""

    counters = (READY,)
    errands = (
        Errand(
            RESEARCH,
            research_options,
            "Each Operation earns one mod. Choose its table, and then the Weapon that gets it.",
            lambda run: None if run.counters[READY] else "after a battle",
            "a mod is ready",
        ),
    )

    def episode_ends(self, run: Run) -> None:
        run.counters[READY] += 1
        run.tell("R&D has a new mod ready.", "good")

    def refit_problems(self, run: Run, old: Sheet, new: Sheet) -> Iterator[str]:
        if designs_in(run.content, old, MOD) != designs_in(run.content, new, MOD):
            yield "mods come from R&D, and stay where they are"

    def is_valid(self, run: Run) -> bool:
        return 0 <= run.counters[READY] <= run.episodes
