"""A campaign's ranks. Each adds one hardship to those of the ranks below it (House)."""

from typing import NamedTuple

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pack import Pack, base_pack
from ggg_tui.data.reading import Table, parse_toml, read_text
from ggg_tui.season.campaign import Campaign, Roster
from ggg_tui.season.progress import run_changes
from ggg_tui.season.progress.run_changes import RunChanges, read_changes
from ggg_tui.season.run import MOST_RANKS, OWN_RANKS


class Rank(NamedTuple):
    name: str
    changes: RunChanges


def ladder(campaign: Campaign) -> list[Rank]:
    """Ranks 1 to 10, and then those that packs add. Raises `FileError` for mistakes in them."""
    own = ranks_in(campaign.pack, campaign) or default_ladder(campaign.pack.content)
    added = (rank for each in campaign.additions for rank in ranks_in(each.pack, each))
    return [*own, *added][:MOST_RANKS]


@per_content
def ranks_in(pack: Pack, roster: Roster) -> list[Rank]:
    """The ranks in one file. Raises `FileError` with all of the mistakes in them."""
    top = roster.table()
    ranks = _read(pack, top, is_whole=isinstance(roster, Campaign)) if "ranks" in top else []
    top.raise_problems(roster.file.path)
    return ranks


@per_content
def default_ladder(content: Content) -> list[Rank]:
    """The ranks of a campaign that has none of its own."""
    path = content.base / "ranks.toml"
    top = Table(parse_toml(read_text(path), path), ("ranks",), [])
    ranks = _read(base_pack(content), top, is_whole=True)
    top.raise_problems(path)
    return ranks


def _read(pack: Pack, top: Table, *, is_whole: bool) -> list[Rank]:
    ranks = []
    for table in top.tables("ranks", ("name", *run_changes.KEYS)):
        table.require("name")
        known = len(top.problems)
        changes = read_changes(pack, table)
        changed = any(changes.hardships.values()) or changes.start or changes.every_battle
        if not changed and len(top.problems) == known:
            table.note("name", "needs a hardship beside it, such as `prices = 25`")
        ranks.append(Rank(table.name("name"), changes))
    if is_whole and len(ranks) != OWN_RANKS:
        top.note("ranks", f"needs exactly {OWN_RANKS}, and has {len(ranks)}")
    elif len(ranks) > MOST_RANKS - OWN_RANKS:
        top.note("ranks", f"has more than the limit of {MOST_RANKS - OWN_RANKS}")
    return ranks
