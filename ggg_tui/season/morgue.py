"""A finished run in words, and its score."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import fill

from attrs import asdict

from ggg_tui.data.pilot import ATTRIBUTES
from ggg_tui.data.rule_sets import titles
from ggg_tui.rules.sheet import is_reserve
from ggg_tui.season.crew import Member
from ggg_tui.season.run import Result, Risk, Run, Stage

WIDTH = 78
A_BONUS = 25
A_VICTORY, A_SURVIVOR, A_POINT_OF_STANDING, THE_SEASON = 50, 50, 25, 300


def points(risk: Risk) -> int:
    """For a victory."""
    return A_VICTORY * (1 + risk.rank)


def score(run: Run) -> int:
    """Only a won Season counts what was saved."""
    won = (each for each in run.battles if each.result is Result.VICTORY)
    saved = A_SURVIVOR * len(run.living) + A_POINT_OF_STANDING * run.standing
    fought = sum(points(each.terms.risk) + A_BONUS * each.bonuses for each in won)
    return fought + run.won * (THE_SEASON + saved)


def best(runs: Iterable[Run]) -> list[Run]:
    return sorted((run for run in runs if run.stage is Stage.OVER), key=lambda run: -score(run))


def status(run: Run) -> str:
    if run.stage is not Stage.OVER:
        return f"Episode {run.episode} of {run.episodes}"
    return "won" if run.won else f"lost in Episode {run.episode}"


def heading(run: Run) -> str:
    daily = " (the daily run)" * run.daily
    rules = f", with {titles(run.variants)}" * bool(run.variants)
    return f"{run.setting.name}, {run.episodes} Episodes, seed {run.seed}{daily}{rules}"


def build(member: Member) -> Iterator[str]:
    sheet, pilot = member.draft.sheet, member.pilot
    yield f"{pilot.nature}: " + ", ".join(f"{n.title()} {pilot.attribute(n)}" for n in ATTRIBUTES)
    yield (
        ", ".join(map(str, (*pilot.skills, *pilot.traits, *pilot.themes))) or "No Skills or Traits"
    )
    numbers = (f"{name.title()} {n}" for name, n in asdict(sheet.attributes).items())
    yield f"{sheet.name}, {sheet.chassis}, {member.draft.build.xp} XP: {', '.join(numbers)}"
    free = {name for name, entry in member.content.entries.items() if sheet.tier in entry.implied}
    own = (g for g in sheet.gear if g.name not in free and not is_reserve(g.lock))
    yield ", ".join(gear.label for gear in own)


def morgue(run: Run) -> str:
    def indented(words: str) -> str:
        return fill(words, WIDTH, initial_indent="  ", subsequent_indent="    ")

    lines = [
        heading(run),
        f"Begun {run.started}. {status(run)[0].upper()}{status(run)[1:]}. Score {score(run)}.",
    ]
    lines += ["", fill(run.ending, WIDTH), "", "THE SQUAD"]
    for member in run.crew:
        lines += ["", f"{member.name}: {member.death or 'alive'}. Kills: {member.kills}"]
        lines += map(indented, build(member))
    lines += ["", "THE STORY"]
    for episode, chapters in groupby(run.story, lambda chapter: chapter.episode):
        lines += ["", f"Episode {episode}", *(indented(chapter.words) for chapter in chapters)]
    return "\n".join(lines) + "\n"
