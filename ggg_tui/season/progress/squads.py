"""A campaign's ready squads, with those that a feat opens (House)."""

from attrs import evolve, field, frozen

from ggg_tui.common.names import fold
from ggg_tui.data.content import per_content
from ggg_tui.data.library import unit_index
from ggg_tui.data.name_index import find
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import Pack
from ggg_tui.data.reading import FileError
from ggg_tui.season.campaign import Campaign, UnitNames, read_campaign, read_squad, ready_squads
from ggg_tui.season.progress import run_changes
from ggg_tui.season.progress.feats import Feat, read_feat
from ggg_tui.season.progress.ranks import ladder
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
    plain = {name: Squad(name, tuple(units)) for name, units in ready_squads(campaign).items()}
    index = unit_index(campaign.pack.content)
    for squad in locked_squads(campaign):
        files = (find(name, "unit", campaign.pack.units) for name in squad.units)
        plain[squad.name] = evolve(squad, units=tuple(map(index.listed_name, files)))
    return plain


def locked_squads(campaign: Campaign) -> list[Squad]:
    """The squads that a feat opens. Raises `FileError` with all of the mistakes in them."""
    return _read_locked(campaign.pack, campaign)


@per_content
def _read_locked(pack: Pack, campaign: Campaign) -> list[Squad]:
    top, names = campaign.table(), UnitNames(pack)
    squads, taken = [], set(map(fold, campaign.squads))
    for table in top.tables("locked_squads", _KEYS):
        table.require("name", "units", "feat")
        name, units = table.name("name"), tuple(read_squad(table, "units", names))
        if name and fold(name) in taken:
            table.note("name", f'another squad is called "{name}"')
        taken.add(fold(name))
        feat, changes = read_feat(table, campaign), read_changes(pack, table)
        squads.append(Squad(name, units, table.line("blurb"), feat, changes))
    top.raise_problems(campaign.file.path)
    return squads


def check_campaign(pack: Pack, file: NamedFile) -> Campaign:
    """The campaign in a file. Raises `FileError` for mistakes in its ranks and squads too."""
    campaign, problems = read_campaign(pack, file), list[str]()
    for read in ladder, locked_squads:
        try:
            read(campaign)
        except FileError as error:
            problems += error.problems
    if problems:
        raise FileError(file.path, *problems)
    return campaign


def set_rank_and_squad(run: Run, rank: int, squad: Squad | None) -> None:
    """Give a new run the hardships of its rank, and its ready squad's start and quirk."""
    run.rank = rank
    if squad:
        run.squad = squad.name
        squad.changes.apply(run, squad.name)
    for name, changes in ladder(run.setting)[:rank] if rank else ():
        changes.apply(run, name)
    run_changes.prepare_battle(run)
