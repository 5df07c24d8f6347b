"""Tuning (a House rule): one Weapon or fitted part is made better for good."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.data.codex import weapon_numbers
from ggg_tui.rules.sheet import Sheet
from ggg_tui.season.crew import Member
from ggg_tui.season.loot import appraisal, fitting
from ggg_tui.season.loot.parts import TUNED_THRESHOLD, Part, tunable_weapons, with_tuning
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Reward
from ggg_tui.season.scenes.scene import Scene

BROWSING_WORTH = 0.01  # Above leaving's, so that the cursor starts on the jobs.
SPARE_SCRAP = 12  # In place of a tuning, for a squad with nothing left to tune.


def heading(label: str, options: Iterable[Option], if_none: str) -> Option:
    """A line that opens a list of jobs, the best first. Opening it costs nothing."""
    under = fitting.numbered(sorted(options, key=lambda job: (bool(job.refusal), -job.worth)))
    if not under:
        return Option(label, refusal=if_none)
    best = under[0]
    worth = max(best.worth, BROWSING_WORTH)
    return evolve(best, label=label, under=tuple(under), listing=True, priced=False, worth=worth)


def options(scene: Scene, member: Member) -> Iterator[Option]:
    """An option for each thing of a member's that is not tuned yet."""
    for part in (each for each in member.parts if not each.tuned):
        parts = tuple(evolve(p, tuned=True) if p is part else p for p in member.parts)
        fit = partial(setattr, member, "parts", parts)
        yield _option(scene, member, part, member.sheet_with(parts), fit)
    for gear in tunable_weapons(member.draft.sheet):
        if gear.name not in member.tuned:
            fit = partial(setattr, member, "tuned", (*member.tuned, gear.name))
            changed = with_tuning(member.sheet, (gear.name,))
            yield _option(scene, member, Part(gear, ""), changed, fit)


def _option(
    scene: Scene, member: Member, part: Part, changed: Sheet, fit: Callable[[], None]
) -> Option:
    def tune() -> None:
        fit()
        scene.tell(Message(f"{changed.name}'s {part.label} is tuned.", "good"))

    old, new = part.gear.weapon, evolve(part, tuned=True).in_battle.weapon
    if old and new:
        lines = [
            Message(f"{part.label} now: {weapon_numbers(old)}."),
            Message(f"Tuned: {weapon_numbers(new)}.", "good"),
        ]
    else:
        gain = f"+{TUNED_THRESHOLD} Threshold in each Level"
        lines = [Message(f"{part.label}, tuned: {gain}.", "good")]
    before, after = (appraisal.appraise(scene.run, each) for each in (member.sheet, changed))
    if words := appraisal.changes(before, after):
        lines += Message(f"{changed.name}: {words}."), fitting.LEGEND
    return Option(part.label, tune, details=tuple(lines), worth=after.worth - before.worth)


def choose(scene: Scene, reward: Reward | None = None) -> Flow[None]:
    """Let the player choose what to tune, with nothing more to pay."""
    gears = [heading(m.sheet.name, options(scene, m), "all tuned") for m in scene.run.living]
    if all(each.refusal for each in gears):
        scene.run.scrap += SPARE_SCRAP
        scene.tell(Message(f"Nothing is left to tune: +{SPARE_SCRAP} Scrap.", "good"))
        return
    scene.say("One Weapon or fitted part can be made better for good.")
    yield from ask("Tune whose?", gears)
