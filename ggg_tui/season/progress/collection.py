"""What there is to meet in Seasons, and what a player's runs have met of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ggg_tui.data.content import Content
from ggg_tui.data.pack import PROTOTYPES, usable_packs
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress.profile import PastRun
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.season.storage.held_packs import held_gear, hold

ANYWHERE = "Any campaign"


class Collection(NamedTuple):
    """All the things of one kind, in groups, with how often each has been met, won and lost."""

    title: str
    groups: dict[str, list[str]]
    met: Counter[str]
    won: Counter[str]  # Battles for an enemy, and Seasons for a Prototype.
    lost: Counter[str]

    @property
    def names(self) -> set[str]:
        return {name for group in self.groups.values() for name in group}

    @property
    def seen(self) -> set[str]:
        return self.names & self.met.keys()


def _counted(lists: Iterable[Iterable[str]]) -> Counter[str]:
    return Counter(name for names in lists for name in names)


def collections(content: Content, runs: Sequence[PastRun]) -> list[Collection]:
    known = campaigns(content)
    held = hold(file for pack in usable_packs(content) for file in pack.files)
    scenes: dict[str, list[str]] = {ANYWHERE: []} | {each.name: [] for each in known.values()}
    for title, script in scripts(content, held).items():
        scenes[known[script.campaign].name if script.campaign else ANYWHERE].append(title)
    lines = defaultdict(list)
    for name, gear in held_gear(content, held, PROTOTYPES).items():
        lines[content.rulebook.entry_of(gear).group].append(name)
    beat, lost_to = _counted(run.beat for run in runs), _counted(run.lost_to for run in runs)
    enemies = {
        "Grunts": {each.name: each.grunts for each in known.values()},
        "Rivals": {each.name: each.rivals for each in known.values()},
        "Bosses": {each.name: [f.boss for f in each.finales] for each in known.values()},
    }
    return [
        Collection("Scenes", scenes, _counted(run.scenes for run in runs), Counter(), Counter()),
        *(Collection(kind, each, beat + lost_to, beat, lost_to) for kind, each in enemies.items()),
        Collection(
            "Prototypes",
            lines,
            _counted(run.prototypes for run in runs),
            _counted(run.prototypes for run in runs if run.won),
            _counted(run.prototypes for run in runs if run.over and not run.won),
        ),
    ]
