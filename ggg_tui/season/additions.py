"""A pack's additions to a campaign: the reader of their files, and the campaign with them in it."""

from collections.abc import Iterable
from itertools import chain, count

from attrs import asdict, evolve

from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import per_content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import ADDITIONS, Pack
from ggg_tui.data.reading import Table
from ggg_tui.season import campaign as campaign_file
from ggg_tui.season.bond_lines import BOND, FEUD, read_bond_lines
from ggg_tui.season.campaign import (
    ROSTER_KEYS,
    Addition,
    Campaign,
    UnitNames,
    campaign_files,
    named_campaign,
    read_roster,
)

FORMAT = 1
ADDED_KEYS = (*ROSTER_KEYS, BOND, FEUD)


@per_content
def read_addition(pack: Pack, file: NamedFile) -> Addition:
    """The addition in a file. Raises `FileError` with all of its mistakes."""
    top = Table(file.values(), ("format", "campaign", *ADDED_KEYS), [])
    if any(fold(key) in ("boss", "bosses") for key in file.values()):
        top.problems.append("a Boss comes with its battle: write [[finales]], with a `boss` in it")
    top.number("format", 1, FORMAT)
    if not top.problems and not any(top.values.get(key) for key in ADDED_KEYS):
        top.problems.append(f"adds nothing; give it any of {', '.join(ADDED_KEYS)}")
    version = campaign_file.FORMAT
    addition = Addition(
        **asdict(read_roster(pack, file, top, UnitNames(pack, version), version), recurse=False),
        campaign=named_campaign(top, campaign_files(pack)),
        bond_lines=read_bond_lines(top),
    )
    top.raise_problems(file.path)
    return addition


def additions_to(campaign: str, packs: Iterable[Pack]) -> list[Addition]:
    """What these packs add to the campaign with this key."""
    read = (read_addition(pack, file) for pack in packs for file in pack.of_kind(ADDITIONS))
    # The order decides ranks and names, so it must be the same for installed and held packs.
    return sorted(
        (each for each in read if each.campaign in ("", campaign)),
        key=lambda each: (each.pack.folder.name, each.file.path.name),
    )


def with_additions_from(campaign: Campaign, packs: Iterable[Pack]) -> Campaign:
    for addition in additions_to(campaign.key, packs):
        campaign = with_addition(addition.pack, campaign, addition)
    return campaign


@per_content
def with_addition(pack: Pack, campaign: Campaign, addition: Addition) -> Campaign:
    """The campaign with one more addition, which replaces nothing that it has."""
    names, squads, finales = (
        _unit_names(campaign, addition),
        dict(campaign.squads),
        campaign.finales,
    )
    for name, units in addition.squads.items():
        squads[free_name(name, pack, squads)] = [names[unit] for unit in units]
    for finale in addition.finales:
        title = free_name(finale.title, pack, (each.title for each in finales))
        finales = [*finales, evolve(finale, title=title, boss=names[finale.boss])]
    files = {names[name]: file for name, file in addition.units.items()}
    threats = {names[name]: threat for name, threat in addition.threats.items()}
    bosses = {(pack.id, each.boss): names[each.boss] for each in addition.finales}
    return evolve(
        campaign,
        units=campaign.units | {name: files[name] for name in files if name not in campaign.units},
        squads=squads,
        grunts=_joined(campaign.grunts, (names[name] for name in addition.grunts)),
        rivals=_joined(campaign.rivals, (names[name] for name in addition.rivals)),
        threats=threats | campaign.threats,
        answers=[*addition.answers, *campaign.answers],
        landscapes=[*campaign.landscapes, *addition.landscapes],
        finales=finales,
        added_bosses=campaign.added_bosses | bosses,
        additions=(*campaign.additions, addition),
    )


def drawn_briefings(campaign: Campaign, mission: str, rng: Rng) -> dict[str, str]:
    """The briefings for one battle. Those added for its mission take turns with the usual one."""
    added = [each for each in campaign.additions if mission in each.briefings]
    return rng.one_of([campaign, *added]).briefings if added else campaign.briefings


def _joined(own: list[str], added: Iterable[str]) -> list[str]:
    return [*own, *(name for name in dict.fromkeys(added) if name not in own)]


def _unit_names(campaign: Campaign, addition: Addition) -> dict[str, str]:
    """The name that each of an addition's units has in the campaign."""
    theirs = (campaign.base, campaign.ally, campaign.mook, *_named(campaign))
    texts, names = {name: _text(campaign.units.get(name)) for name in theirs}, {}
    for name in dict.fromkeys(_named(addition)):
        text = _text(addition.units.get(name))
        free = free_name(name, addition.pack, (each for each in texts if texts[each] != text))
        names[name] = next((twin for twin in texts if fold(twin) == fold(free)), free)
        texts[names[name]] = text
    return names


def _named(roster: Campaign | Addition) -> tuple[str, ...]:
    return (*roster.units, *roster.grunts, *roster.rivals, *(each.boss for each in roster.finales))


def _text(file: NamedFile | None) -> str:
    return str(file.text) if file else ""


def free_name(name: str, pack: Pack, taken: Iterable[str]) -> str:
    """A name that is not taken. If this one is, it gains the pack's folder."""
    folded, marked = set(map(fold, taken)), pack.marked(name)
    names = chain((name, marked), (f"{marked} {number}" for number in count(2)))
    return next(each for each in names if fold(each) not in folded)
