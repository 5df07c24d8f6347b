"""The Records screen: ranks, squads, and what the player's runs have met, won and lost."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text

from ggg_tui.season.campaign import Campaign
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress import unlocks
from ggg_tui.season.progress.collection import Collection, collections
from ggg_tui.season.progress.profile import PastRun, Profile
from ggg_tui.season.progress.ranks import ladder
from ggg_tui.season.progress.squads import locked_squads
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Detail, Item
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.text import Line, packed, plural, row, ruled, text
from ggg_tui.ui.menus.help import SEASONS

UNSEEN = "?"
MOST_WIDTH = 60  # Of a table, so that its columns stay near each other.


class Records(Chooser):
    heading = "Records"
    menu_title = "Met, won and lost"
    verb = "read"
    help_topic = SEASONS

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.menu.items = list(self._items(profile.past))
        self.menu.footer = profile.problem

    def _items(self, runs: Sequence[PastRun]) -> Iterator[Item]:
        def line(label: str, note: str, detail: Detail) -> Item:
            return Item(label, self.opens(Page, label, detail), text(note, "notice"), detail=detail)

        known = list(campaigns(self.content).values())
        for campaign in known:
            own = [run for run in runs if run.campaign == campaign.key]
            yield line(campaign.name, _won_and_lost(own), partial(ranks_page, campaign, own))
        squads = [squad for campaign in known for squad in locked_squads(campaign)]
        opened = sum(unlocks.is_open(squad, runs) for squad in squads)
        yield line("Feats", f"{opened} of {len(squads)}", partial(feats_page, known, runs))
        for each in collections(self.content, runs):
            yield line(
                each.title, f"{len(each.seen)} of {len(each.names)}", partial(collection_page, each)
            )


def _won_and_lost(runs: Sequence[PastRun]) -> str:
    won = sum(run.won for run in runs)
    return f"{won} won, {sum(run.over for run in runs) - won} lost"


def ranks_page(campaign: Campaign, runs: Sequence[PastRun], width: int) -> Iterator[Line]:
    highest, width = unlocks.open_rank(runs, campaign), min(width, MOST_WIDTH)
    yield ruled(f"Rank {highest} of {len(ladder(campaign))} is open", width)
    if scores := [run.score for run in runs if run.over]:
        yield f"{plural(len(scores), 'Season')}, and a best score of {max(scores)}."
    for rank, name in enumerate(("No hardship", *(each.name for each in ladder(campaign)))):
        ended = [run for run in runs if run.rank == rank and run.over]
        tone = "good" if any(run.won for run in ended) else "" if rank <= highest else "faint"
        note = _won_and_lost(ended) if ended else "" if rank <= highest else "locked"
        yield row(text(f"{rank:2} {name}", tone), text(note, "faint"), width)
    yield from ("", ruled("Squads", width))
    for name in dict.fromkeys(run.squad for run in runs):
        own = [run for run in runs if run.squad == name]
        yield row(text(name or "Others", "squad"), text(_won_and_lost(own), "faint"), width)
    if not runs:
        yield text("None has set out yet.", "faint")


def feats_page(known: Sequence[Campaign], runs: Sequence[PastRun], width: int) -> Iterator[Line]:
    for campaign in known:
        for place, squad in enumerate(locked_squads(campaign)):
            assert squad.feat
            if not place:
                yield ruled(campaign.name, width)
            is_open = unlocks.is_open(squad, runs)
            yield text(f"■ {squad.name}", "good") if is_open else f"□ {squad.name}"
            yield text(f"  {unlocks.feat_line(squad.feat, runs)}.", "faint")


def collection_page(collection: Collection, width: int) -> Iterator[Line]:
    met, won, lost = collection.met, collection.won, collection.lost
    for title, listed in collection.groups.items():
        if not (names := set(listed)):
            continue
        seen = sorted(names & met.keys())
        yield ruled(f"{title}: {len(seen)} of {len(names)}", min(width, MOST_WIDTH))
        for name in seen:
            ended = won[name] or lost[name]
            note = f"{won[name]} won, {lost[name]} lost" if ended else plural(met[name], "run")
            yield row(name, text(note, "faint"), min(width, MOST_WIDTH))
        if unseen := len(names) - len(seen):
            yield from packed([Text(UNSEEN, "faint")] * unseen, min(width, MOST_WIDTH), hang="")
        yield ""
