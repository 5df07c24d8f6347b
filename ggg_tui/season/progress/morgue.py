"""A run's score, and its morgue file: the summary that is written when it ends."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import fill

from attrs import asdict

from ggg_tui.data.pilot import ATTRIBUTES
from ggg_tui.data.rule_sets import titles
from ggg_tui.rules.sheet import is_reserve
from ggg_tui.season import bonds
from ggg_tui.season.crew import Member
from ggg_tui.season.map.route import Risk
from ggg_tui.season.progress import run_changes
from ggg_tui.season.run import Result, Run, Stage

WIDTH = 78
BONUS_POINTS, VICTORY_POINTS = 25, 50
SURVIVOR_POINTS, STANDING_POINTS, SEASON_POINTS = 50, 25, 300
RANK_PERCENT = 10  # Added to the score for each rank.


def points(risk: Risk) -> int:
    """The score for a victory at this risk."""
    return VICTORY_POINTS * (1 + risk.rank)


def score(run: Run) -> int:
    """The run's score. Survivors and standing count only if the Season was won."""
    won = (each for each in run.battles if each.result is Result.VICTORY)
    saved = SURVIVOR_POINTS * len(run.living) + STANDING_POINTS * run.standing
    fought = sum(points(each.terms.risk) + BONUS_POINTS * each.bonuses for each in won)
    total = fought + SEASON_POINTS + saved if run.won else fought
    return total * (100 + RANK_PERCENT * run.rank) // 100


def best(runs: Iterable[Run]) -> list[Run]:
    """The finished runs, the highest score first. A party's are left out, as house rules are."""
    by_the_book = (run for run in runs if not (run.party or run.homebrew.house_rules))
    finished = (run for run in by_the_book if run.stage is Stage.OVER)
    return sorted(finished, key=lambda run: -score(run))


def status(run: Run) -> str:
    if run.stage is not Stage.OVER:
        return f"Episode {run.episode} of {run.episodes}"
    return "won" if run.won else f"lost in Episode {run.episode}"


def heading(run: Run) -> str:
    daily = " (the daily run)" if run.daily else ""
    rules = f", with {titles(run.variants)}" if run.variants else ""
    rules += f". {run.homebrew.label}" if run.homebrew.label else ""
    rank = f", rank {run.rank}" if run.rank else ""
    return f"{run.setting.name}{rank}, {run.episodes} Episodes, seed {run.seed}{daily}{rules}"


def build(member: Member) -> Iterator[str]:
    """Lines that describe a member's pilot and Gear."""
    sheet, pilot = member.draft.sheet, member.pilot
    yield f"{pilot.nature}: " + ", ".join(f"{n.title()} {pilot.attribute(n)}" for n in ATTRIBUTES)
    bought = ", ".join(map(str, (*pilot.skills, *pilot.traits, *pilot.themes)))
    yield bought or "No Skills or Traits"
    numbers = (f"{name.title()} {n}" for name, n in asdict(sheet.attributes).items())
    yield f"{sheet.name}, {sheet.chassis}, {member.draft.build.xp} XP: {', '.join(numbers)}"
    free = {name for name, entry in member.content.entries.items() if sheet.tier in entry.implied}
    own = (g for g in sheet.gear if g.name not in free and not is_reserve(g.lock))
    yield ", ".join(gear.label for gear in own)
    for part in member.parts:
        yield f"Part: {part.label}, from {part.origin}"


def morgue(run: Run) -> str:
    def indented(words: str) -> str:
        return fill(words, WIDTH, initial_indent="  ", subsequent_indent="    ")

    result = status(run)[0].upper() + status(run)[1:]
    lines = [heading(run), f"Begun {run.started}. {result}. Score {score(run)}."]
    for paragraph in run.ending.split("\n\n"):
        lines += ["", fill(paragraph, WIDTH)]
    if run.prototypes:
        lines += ["", fill(f"Prototypes: {', '.join(run.prototypes)}.", WIDTH)]
    if run.friends:
        lines += ["", fill(f"Friends: {', '.join(run.friends)}.", WIDTH)]
    for rival in run.rivals:
        if rival.lessons:
            lines += [
                "",
                fill(f"{rival.name} learned to answer: {', '.join(rival.lessons)}.", WIDTH),
            ]
    if run.flags:
        lines += ["", fill(f"Remembered: {'; '.join(run.flags)}.", WIDTH)]
    if changes := list(run_changes.of_run(run).described(run.setting)):
        lines += ["", "HARDSHIPS AND QUIRKS", "", *(indented(each.words) for each in changes)]
    lines += ["", f"THE SQUAD: {run.squad or run.party}".removesuffix(": ")]
    for member in run.crew:
        lines += ["", f"{member.name}: {member.death or 'alive'}. Kills: {member.kills}"]
        lines += map(indented, build(member))
        scarred = f"Scars: {', '.join(member.scars)}" if member.scars else ""
        tuned = f"Tuned: {', '.join(member.tuned)}" if member.tuned else ""
        lines += map(indented, filter(None, (tuned, scarred, bonds.summary(run, member))))
    if held := [*(part.label for part in run.hold), *(each["name"] for each in run.captured)]:
        lines += ["", fill(f"In the hold: {', '.join(held)}.", WIDTH)]
    lines += ["", "THE STORY"]
    for episode, entries in groupby(run.story, lambda line: line.episode):
        lines += ["", f"Episode {episode}", *(indented(line.words) for line in entries)]
    return "\n".join(lines) + "\n"
