"""Sentences for surprises: what is said, and how the Terrain and the goals change."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from ggg_tui.data.goals import objective_text, zones_text
from ggg_tui.records.narration.passage import Passage
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.setup import Setup, Task


class GoalNews(NamedTuple):
    label: str
    words: str
    is_new: bool = True
    is_main: bool = True

    def __str__(self) -> str:
        return f"{self.label}: {self.words}"


def goal_news(event: ev.GoalsChanged, setup: Setup) -> Iterator[GoalNews]:
    """What is called off, and then what is new."""
    dropped, added = ([setup.objectives[n] for n in each] for each in (event.dropped, event.added))
    if event.old_goal:
        yield GoalNews("Old goal", event.old_goal, is_new=False)
    for each in dropped:
        yield GoalNews("Called off", objective_text(each, setup), is_new=False)
    if event.new_goal:
        yield GoalNews("New goal", event.new_goal)
    for each in sorted(added, key=lambda each: (each.optional, each.task is Task.ESCAPE)):
        label = "New bonus" if each.optional else "New goal"
        yield GoalNews(label, objective_text(each, setup), is_main=not each.optional)


def speaker_of(event: ev.Spoke, names: UnitNames) -> Text:
    return names.pilot(event.source) if event.source else Text(event.speaker, "strong")


def words_of(event: ev.Spoke) -> str:
    """The line in quotes, unless it is narration or, in brackets, a sound or a sight."""
    is_sound = event.words.startswith("(") and event.words.endswith(")")
    return f'"{event.words}"' if event.speaker and not is_sound else event.words


def terrain_news(event: ev.TerrainChanged | ev.HazardCame) -> str:
    verb = "become" if event.zones[1:] else "becomes"
    return f"{zones_text(event.zones)} {verb} {event.terrain} Terrain"


def tell_surprise(log: Passage, event: ev.Event) -> None:
    match event:
        case ev.SurpriseCame() if event.title:
            log.line(f"★ {event.title} ★", style="heading")
        case ev.Spoke():
            speaker = (speaker_of(event, log.who), ": ") if event.speaker else ()
            log.line(*speaker, (words_of(event), "speech"))
        case ev.TerrainChanged():
            log.line(f"{terrain_news(event)}.", style="notice")
        case ev.GoalsChanged():
            for news in goal_news(event, log.setup):
                log.line(f"{news}.", style="heading" if news.is_new else "notice")
