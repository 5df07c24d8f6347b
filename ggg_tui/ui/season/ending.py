"""The pages for a run's story and its ending, and the table of the best runs."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.common.names import printable
from ggg_tui.data.content import Content
from ggg_tui.season.progress import morgue, unlocks
from ggg_tui.season.run import Run
from ggg_tui.season.season import Season
from ggg_tui.season.storage.folders import MORGUE
from ggg_tui.season.storage.run_list import caught_up_profile, listed_runs
from ggg_tui.ui.kit.lettering import large
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.text import Line, centred, columns, fit, joined, plural, ruled, text
from ggg_tui.ui.season import cards
from ggg_tui.ui.season.holdings import styled
from ggg_tui.ui.season.screen import episode_track

BEST_RUNS_SHOWN = 20


def story(run: Run, width: int) -> Iterator[Line]:
    for episode in dict.fromkeys(chapter.episode for chapter in run.story):
        yield ruled(f"Episode {episode}", width)
        yield from styled(chapter for chapter in run.story if chapter.episode == episode)
        yield ""


def _squad(run: Run, colour: bool, width: int) -> Iterator[Line]:
    """The squad as it ended: its pictures, each pilot's fate, and what it had found."""
    each = cards.card_width(width, len(run.living))
    pictures = (
        [cards.title(run, member, each), *cards.pictures(member, each, 1, colour)]
        for member in run.living
    )
    yield from columns(*((lines, each) for lines in pictures))
    for member in run.crew:
        fate = (member.death, "alarm") if member.death else ("alive", "good")
        kills = (f", {plural(member.kills, 'kill')}", "faint")
        yield Text.assemble((member.name, "squad"), f" of {member.draft.sheet.name}: ", fate, kills)
    parts = [part.label for member in run.living for part in member.parts]
    for label, names, tone in ("Prototypes", run.prototypes, "energy"), ("Parts", parts, "good"):
        if names:
            yield Text.assemble((f"{label}: ", "faint"), (", ".join(names), tone))


def ending(season: Season, colour: bool) -> Page:
    run = season.run
    profile = caught_up_profile(listed_runs(run.content))
    news: list[Line] = list(styled(unlocks.news(run.content, profile, run)))
    if profile.problem:
        news.append(text(profile.problem, "alarm"))

    def draw(width: int) -> Iterator[Line]:
        word, tone = ("VICTORY", "good") if run.won else ("DEFEAT", "alarm")
        yield from (centred(text(line, tone), width) for line in large(word))
        yield from (
            centred(episode_track(run), width),
            centred(f"Score {morgue.score(run)}", width),
            "",
        )
        yield from (text(run.ending, "strong"), "")
        if news:
            yield from (ruled("For the next run", width), *news, "")
        yield from (*_squad(run, colour, width), "")
        yield from story(run, width)
        for member in run.crew:
            yield ruled(member.name, width)
            yield from (*morgue.build(member), "")
        if season.file and (season.file.folder / MORGUE).is_file():
            yield text(printable(f"Kept in {season.file.folder / MORGUE}"), "faint")

    return Page(morgue.heading(run), draw)


def best_runs(content: Content, current: Run | None = None) -> Page:
    """The table of the best runs. `current` is highlighted, and shown whatever its place."""
    runs = morgue.best(each.run for each in listed_runs(content) if each.run)

    def table_row(*cells: str) -> Text:
        return joined(map(fit, cells, (3, 5, 9, 4, 18, 6, 14, 10)))

    def draw(width: int) -> Iterator[Line]:
        yield text(
            table_row("", "Score", "Campaign", "Rank", "Outcome", "Alive", "Seed", "Date"), "faint"
        )
        yield ruled("", width)
        for place, run in enumerate(runs, 1):
            is_current = current and (run.started, run.seed) == (current.started, current.seed)
            if is_current or place <= BEST_RUNS_SHOWN:
                line = table_row(
                    f"{place}.",
                    str(morgue.score(run)),
                    f"{run.setting.name} {run.episodes}",
                    str(run.rank),
                    morgue.status(run),
                    f"{len(run.living)} of {len(run.crew)}",
                    f"{run.seed} daily" if run.daily else str(run.seed),
                    run.started[:10],
                )
                yield text(line, "key" if is_current else "good" if run.won else "")
        if not runs:
            yield "No Season has ended yet."

    return Page("Best runs", draw)
