"""A campaign's ten ranks. Each adds one hardship to those of the ranks below it (House)."""

from typing import NamedTuple

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pack import Pack, base_pack
from ggg_tui.data.reading import Table, parse_toml, read_text
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.progress import run_changes
from ggg_tui.season.progress.run_changes import RunChanges, read_changes
from ggg_tui.season.run import TOP_RANK


class Rank(NamedTuple):
    name: str
    changes: RunChanges


def ladder(campaign: Campaign) -> list[Rank]:
    """Ranks 1 to 10. Raises `FileError` with all of the mistakes in them."""
    return _own_ladder(campaign.pack, campaign) or default_ladder(campaign.pack.content)


@per_content
def _own_ladder(pack: Pack, campaign: Campaign) -> list[Rank]:
    top = campaign.table()
    ranks = _read(pack, top) if "ranks" in top else []
    top.raise_problems(campaign.file.path)
    return ranks


@per_content
def default_ladder(content: Content) -> list[Rank]:
    """The ranks of a campaign that has none of its own."""
    path = content.base / "ranks.toml"
    top = Table(parse_toml(read_text(path), path), ("ranks",), [])
    ranks = _read(base_pack(content), top)
    top.raise_problems(path)
    return ranks


def _read(pack: Pack, top: Table) -> list[Rank]:
    ranks = []
    for table in top.tables("ranks", ("name", *run_changes.KEYS)):
        table.require("name")
        known = len(top.problems)
        changes = read_changes(pack, table)
        changed = any(changes.hardships.values()) or changes.start or changes.every_battle
        if not changed and len(top.problems) == known:
            table.note("name", "needs a hardship beside it, such as `prices = 25`")
        ranks.append(Rank(table.name("name"), changes))
    if len(ranks) != TOP_RANK:
        top.note("ranks", f"needs exactly {TOP_RANK}, and has {len(ranks)}")
    return ranks
