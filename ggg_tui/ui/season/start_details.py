"""What the screen for a new Season says of a rank and of a ready squad."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.rules.sheet import Sheet
from ggg_tui.season.campaign import MOST_SQUAD, Campaign
from ggg_tui.season.progress import unlocks
from ggg_tui.season.progress.morgue import RANK_PERCENT
from ggg_tui.season.progress.profile import PastRun
from ggg_tui.season.progress.ranks import ladder
from ggg_tui.season.progress.squads import Squad
from ggg_tui.ui.art.figures import LARGEST, sheet_figure
from ggg_tui.ui.kit.text import GUTTER, Line, columns, ruled, text
from ggg_tui.ui.season.holdings import styled


def rank_details(campaign: Campaign, rank: int, highest: int, width: int) -> Iterator[Line]:
    """The hardships of a rank, its own first, and how the next rank is opened."""
    ranks = list(enumerate(ladder(campaign), 1))
    yield ruled(f"Rank {rank}: score +{RANK_PERCENT * rank}%" if rank else "Rank 0", width)
    if not rank:
        yield "No hardship. Each rank above adds one, and raises the score."
    for number, (name, changes) in reversed(ranks[:rank]):
        words = " ".join(each.words for each in changes.described(campaign))
        yield Text.assemble((f"{number} {name}. ", "strong"), (words, "bad"))
    if highest <= rank < len(ranks):
        name, changes = ranks[rank][1]
        words = " ".join(each.words for each in changes.described(campaign))
        yield text(f"\nA win at this rank opens rank {rank + 1}, {name}. {words}", "faint")


def lock_notice(squad: Squad, runs: Sequence[PastRun]) -> Iterator[Line]:
    if squad.feat:
        yield text(f"Locked. {unlocks.feat_line(squad.feat, runs)}.", "notice")


def line_up(content: Content, sheets: Sequence[Sheet], width: int) -> Iterator[Line]:
    """The squad's Gears side by side, as large as fits."""
    each = min(LARGEST[0], width // MOST_SQUAD - GUTTER)
    yield from columns(*((sheet_figure(content, s, each, LARGEST[1]).lines, each) for s in sheets))


def quirks(squad: Squad, campaign: Campaign) -> Iterator[Line]:
    if squad.blurb:
        yield from ("", squad.blurb)
    yield from styled(squad.changes.described(campaign))
