"""A campaign's ready squads, with those that a feat opens (House)."""

from collections.abc import Iterator

from attrs import evolve, field, frozen

from ggg_tui.common.names import fold
from ggg_tui.data.content import per_content
from ggg_tui.data.library import unit_index
from ggg_tui.data.name_index import find
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import ADDITIONS, CAMPAIGNS, Pack, base_pack, shipped_files
from ggg_tui.data.reading import FileError
from ggg_tui.season.additions import free_name, read_addition
from ggg_tui.season.campaign import (
    Addition,
    Campaign,
    Roster,
    UnitNames,
    read_campaign,
    read_squad,
    ready_squads,
)
from ggg_tui.season.effects import Effects
from ggg_tui.season.progress import run_changes
from ggg_tui.season.progress.feats import Feat, read_feat
from ggg_tui.season.progress.ranks import ladder, ranks_in
from ggg_tui.season.progress.run_changes import RunChanges, read_changes
from ggg_tui.season.run import Run

_KEYS = ("name", "blurb", "units", "feat", *run_changes.KEYS)


@frozen
class Squad:
    """A ready squad. One with no feat is always open."""

    name: str
    units: tuple[str, ...]  # By their names in menus.
    blurb: str = ""
    feat: Feat | None = None
    changes: RunChanges = field(factory=RunChanges)


def all_squads(campaign: Campaign) -> dict[str, Squad]:
    """The campaign's squads by name, with those that need no feat first."""
    squads = {name: Squad(name, tuple(units)) for name, units in ready_squads(campaign).items()}
    index = unit_index(campaign.pack.content)
    for pack, squad in _locked(campaign):
        files = (find(name, "unit", pack.units) for name in squad.units)
        squads[squad.name] = evolve(squad, units=tuple(map(index.listed_name, files)))
    return squads


def locked_squads(campaign: Campaign) -> list[Squad]:
    """The squads that a feat opens."""
    return [squad for _, squad in _locked(campaign)]


def may_play_daily(campaign: Campaign, squad: Squad) -> bool:
    """Whether a squad may make the daily run, which takes no start or quirk from another pack."""
    return all(pack is campaign.pack for pack, each in _locked(campaign) if each.name == squad.name)


def _locked(campaign: Campaign) -> Iterator[tuple[Pack, Squad]]:
    """Each locked squad under a name of its own, with the pack that it comes from."""
    taken = list(campaign.squads)
    for roster in campaign, *campaign.additions:
        for squad in _read_locked(roster.pack, roster, campaign):
            taken.append(free_name(squad.name, roster.pack, taken))
            yield roster.pack, evolve(squad, name=taken[-1])


@per_content
def _read_locked(pack: Pack, roster: Roster, campaign: Campaign) -> list[Squad]:
    """The locked squads in one file. Raises `FileError` with all of the mistakes in them."""
    top, names = roster.table(), UnitNames(pack)
    squads, taken = [], set(map(fold, top.table("squads", None).values))
    for table in top.tables("locked_squads", _KEYS):
        table.require("name", "units", "feat")
        name, units = table.name("name"), tuple(read_squad(table, "units", names))
        if name and fold(name) in taken:
            table.note("name", f'another squad is called "{name}"')
        taken.add(fold(name))
        feat, changes = read_feat(table, campaign), read_changes(pack, table)
        squads.append(Squad(name, units, table.line("blurb"), feat, changes))
    top.raise_problems(roster.file.path)
    return squads


def check_campaign(pack: Pack, file: NamedFile) -> Campaign:
    """The campaign in a file. Raises `FileError` for mistakes in its ranks and squads too."""
    keys = set(map(fold, file.values()))
    if "campaign" in keys and "name" not in keys:
        raise FileError(file.path, f"adds to a campaign, so it belongs in {ADDITIONS}/")
    campaign = read_campaign(pack, file)
    _check_ranks_and_squads(campaign, campaign)
    return campaign


def check_addition(pack: Pack, file: NamedFile) -> Addition:
    """The addition in a file. Raises `FileError` for mistakes in its ranks and squads too."""
    addition, content = read_addition(pack, file), pack.content
    any_campaign = read_campaign(base_pack(content), shipped_files(content, CAMPAIGNS)[0])
    _check_ranks_and_squads(addition, any_campaign)
    return addition


def _check_ranks_and_squads(roster: Roster, campaign: Campaign) -> None:
    problems = list[str]()
    for read in ranks_in, lambda pack, roster: _read_locked(pack, roster, campaign):
        try:
            read(roster.pack, roster)
        except FileError as error:
            problems += error.problems
    if problems:
        raise FileError(roster.file.path, *problems)


def starting_effects(roster: Roster, campaign: Campaign) -> list[Effects]:
    """All that the ranks and squads of one file can do as a run begins."""
    ranks, squads = ranks_in(roster.pack, roster), _read_locked(roster.pack, roster, campaign)
    return [rank.changes.start for rank in ranks] + [squad.changes.start for squad in squads]


def set_rank_and_squad(run: Run, rank: int, squad: Squad | None) -> None:
    """Give a new run the hardships of its rank, and its ready squad's start and quirk."""
    run.rank = rank
    if squad:
        run.squad = squad.name
        squad.changes.apply(run, squad.name)
    for name, changes in ladder(run.setting)[:rank] if rank else ():
        changes.apply(run, name)
    run_changes.prepare_battle(run)
