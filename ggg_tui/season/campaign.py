"""Campaigns (pp. 173-179), and the reader of their files."""

from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from attrs import asdict, field, fields_dict, frozen

from ggg_tui.common.names import fold
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.library import unit_index
from ggg_tui.data.name_index import find
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import (
    CAMPAIGNS,
    ENEMIES,
    Pack,
    shipped_files,
)
from ggg_tui.data.printout import tier_name
from ggg_tui.data.reading import FileError, Table
from ggg_tui.data.unit_file import Build
from ggg_tui.play.circumstances import CIRCUMSTANCES
from ggg_tui.play.generator import MISSIONS, skirmish_tables
from ggg_tui.play.landscapes import LANDSCAPE_KEYS, read_landscape
from ggg_tui.rules.sheet import Kind, Sheet, Tier
from ggg_tui.season.battles.rival_answers import Answer, read_answers
from ggg_tui.season.bond_lines import BondLines

FORMAT = 2
REQUIRED = ("name", "home", "base", "ally", "standing", "collapse", "squads", "grunts", "finales")
ROSTER_KEYS: tuple[str, ...] = ("squads", "grunts", "rivals", "threats", "answers", "landscapes")
ROSTER_KEYS += ("finales", "briefings")
ROSTER_KEYS += ("ranks", "locked_squads")  # `ranks.py` and `squads.py` read these two.
KEYS: tuple[str, ...] = ("format", "name", "order", "difficulty", "blurb", "home", "base", "ally")
KEYS += ("standing", "collapse", "features", "ruthless", "missions", "mook", "circumstances")
KEYS += ("strength", "boss_strength", "open_intents_factor", "wins", "boss_wins")
KEYS += ("squad_factors", *ROSTER_KEYS)
ARCS = 4
EARLIER_ARCS, LAST_ARCS = (1, 2, 3), (2, 4)  # Those that another may follow; a Season's last.
LEAST_SQUAD, MOST_SQUAD, MOST_RIVALS = 2, 4, 20
LEAST_MISSIONS = 3  # One for each Risk.
_MISSPELT = 0.85  # How like a unit's name another must be to be taken for a typo.


@frozen
class Finale:
    """The Boss battle that ends an Arc or a Season."""

    title: str
    words: str
    boss: str
    threat: float  # The Boss's rating, against a squad that has grown as much as it has.
    victory: str = ""  # The closing words. Only a finale that ends a Season has them.
    arcs: tuple[int, ...] = ()  # The Arcs that it may end.


@frozen(eq=False)
class Roster:
    """The squads, enemies, landscapes and finales in a campaign's file, or in an addition to it."""

    pack: Pack
    file: NamedFile
    values: dict[str, Any]  # The file's, with each key in its usual spelling.
    units: dict[str, NamedFile]  # The units that it names. One with no file comes from a recipe.
    squads: dict[str, list[str]]
    grunts: list[str]
    rivals: list[str]
    threats: dict[str, float]  # Of those Grunts and Rivals that it rates itself.
    answers: list[Answer]  # Tried before the shipped ones.
    landscapes: list[dict[str, Any]]
    finales: list[Finale]
    briefings: dict[str, str]  # By mission, in place of a skirmish's words.

    def table(self) -> Table:
        """Its file, for the readers of the keys that a run does not need once it has begun."""
        return Table(self.values, None, [])


@frozen(eq=False)
class Addition(Roster):
    """What a pack adds to a campaign."""

    campaign: str  # The campaign's key, or "" for every campaign.
    bond_lines: BondLines


@frozen(eq=False)
class Campaign(Roster):
    """The setting of a Season."""

    key: str  # What a run knows it by.
    name: str
    order: int
    difficulty: str
    blurb: str
    home: str  # What its people call their Base.
    base: str  # The name of the Base's unit.
    ally: str
    standing: str  # Its word for what defeats wear down.
    collapse: str  # The closing words when standing runs out.
    mook: str
    features: tuple[str, ...]  # For the enemies that are built from recipes.
    ruthless: tuple[str, ...]  # The Tiers that shoot at Cores.
    missions: tuple[str, ...]
    circumstances: tuple[str, ...]
    strength: list[float]  # The enemy's, as a share of the squad's, in each Arc.
    boss_strength: list[float]  # The same in a Boss battle.
    open_intents_factor: float  # On that strength, since declared attacks can be foiled.
    squad_factors: dict[str, float]  # On that strength too, against some of its ready squads.
    wins: list[float]  # The share of operations that the AI wins, by risk. Empty if not measured.
    boss_wins: list[float]  # The same for a Boss's two approaches.
    additions: tuple[Addition, ...] = ()  # Its lists include theirs, but not its briefings.
    # The name here of each Boss that they add, by its pack's id and its name in that pack.
    added_bosses: dict[tuple[str, str], str] = field(factory=dict)


def campaign_key(file: NamedFile) -> str:
    """`hiryu` for a shipped campaign, and `folder/Name` for a pack's."""
    return f"{file.pack}/{file.name}" if file.pack else file.path.stem


def campaign_files(pack: Pack) -> dict[str, NamedFile]:
    """The campaigns that a pack's files may name, by name and by file. Its own come first."""
    known = (*shipped_files(pack.content, CAMPAIGNS), *pack.of_kind(CAMPAIGNS))
    return {name.lower(): each for each in known for name in (each.name, each.path.stem)}


def named_campaign(table: Table, files: dict[str, NamedFile]) -> str:
    """The key of the campaign that a table names, or ""."""
    file = files.get(table.one_of("campaign", files, "campaign"))
    return campaign_key(file) if file else ""


def ready_squads(campaign: Campaign) -> dict[str, list[str]]:
    """The campaign's squads, with each unit by its name in menus."""
    index = unit_index(campaign.pack.content)
    listed = {name: index.listed_name(file) for name, file in campaign.units.items()}
    return {title: [listed[name] for name in squad] for title, squad in campaign.squads.items()}


def why_not_join(sheet: Sheet) -> str | None:
    """Why a unit is not the kind that a Season's squad takes, or None."""
    if sheet.tier is not Tier.PC or sheet.pilot is None:
        return "not a PC with a pilot"
    if sheet.like("Base Unit") or sheet.like("Fortress"):
        return "a Base"
    return "not in Arc 1" if sheet.arc > 1 else None


def why_not_start(build: Build, *, shipped: bool) -> str | None:
    """Why a unit cannot be in the squad that begins a Season."""
    # Runs are scored against each other, so only the rulebook's own misprints are excused.
    if build.problems and not shipped:
        return build.problems[0]
    return why_not_join(build.sheet) or ("it has XP already" if build.xp else None)


@per_content
def read_campaign(pack: Pack, file: NamedFile) -> Campaign:
    """The campaign in a file. Raises `FileError` with all of its mistakes."""
    content = pack.content
    top = Table(file.values(), KEYS, [])
    top.require(*REQUIRED)
    version = top.number("format", 1, FORMAT, 1)
    names = UnitNames(pack, version)
    features = [name for name in content.named(Kind.FEATURE) if not content.entries[name].choice]
    roster = read_roster(pack, file, top, names, version)
    if roster.finales:
        _check_every_arc_ends(top, roster.finales, version)
    if not roster.landscapes:
        roster.landscapes.extend(skirmish_tables(content)["landscape"].values())
    circumstances = top.some_of("circumstances", CIRCUMSTANCES, "Circumstance")
    strength = top.decimals("strength", ARCS, 0.5, 3)
    factors = top.table("squad_factors", roster.squads)
    campaign = Campaign(
        **asdict(roster, recurse=False),
        key=campaign_key(file),
        name=top.name("name"),
        order=top.number("order", 0, 1000, 1000),
        difficulty=top.name("difficulty", "Unrated"),
        blurb=top.prose("blurb"),
        home=top.name("home"),
        base=names.unit(top, "base", top.name("base")),
        ally=names.unit(top, "ally", top.name("ally")),
        standing=top.name("standing"),
        collapse=top.line("collapse"),
        mook=names.mook(top),
        features=top.some_of("features", features, "Feature"),
        ruthless=top.some_of("ruthless", Tier, "Tier"),
        missions=_missions(content, top),
        circumstances=circumstances if "circumstances" in top else tuple(CIRCUMSTANCES),
        strength=strength,
        boss_strength=top.decimals("boss_strength", ARCS, 0.5, 3)
        if "boss_strength" in top
        else strength,
        open_intents_factor=top.decimal("open_intents_factor", 0.5, 3, 1),
        squad_factors={name: factors.decimal(name, 0.5, 3, 1) for name in factors.values},
        wins=top.decimals("wins", 3, 0, 1) if "wins" in top else [],
        boss_wins=top.decimals("boss_wins", 2, 0, 1) if "boss_wins" in top else [],
    )
    top.raise_problems(file.path)
    return campaign


class UnitNames:
    """Looks up the units that a campaign names, and remembers their files."""

    def __init__(self, pack: Pack, version: int = 1) -> None:
        # Format 1 came before the campaigns' own units, so there their names are free for recipes.
        enemies = shipped_files(pack.content, ENEMIES) if version > 1 else []
        self.files = {fold(file.name): file for file in (*enemies, *pack.units.files)}
        self.index = pack.units
        self.used: dict[str, NamedFile] = {}

    def unit(self, table: Table, key: str, name: str, tier: Tier | None = None) -> str:
        """The name in its usual spelling. A new name is allowed, unless it looks like a typo."""
        name = table.clean_text(key, name)
        if file := self.files.get(fold(name)):
            self.used[file.name] = file
            with suppress(FileError):  # The unit's own file is blamed for its mistakes.
                if tier and file.unit.tier is not tier:
                    table.note(key, f"{file.name} is not a {tier_name(tier)}")
            return file.name
        if not table.given_up and (near := get_close_matches(fold(name), self.files, 1, _MISSPELT)):
            nearest = self.files[near[0]].name
            table.note(key, f'no unit is called "{name}"; did you mean "{nearest}"?')
        return name

    def units(self, table: Table, key: str, tier: Tier) -> list[str]:
        return [self.unit(table, key, name, tier) for name in table.nonblank_names(key)]

    def mook(self, top: Table) -> str:
        """The unit of a Mook Screen, or "" for the usual one."""
        if not (written := top.name("mook")):
            return ""
        name = self.unit(top, "mook", written, Tier.GRUNT)
        with suppress(FileError):
            if name in self.used and self.used[name].unit.pilot:
                top.note("mook", f"{name} has a pilot")
        return name

    def pilot(self, table: Table, key: str, name: str) -> str:
        """The usual spelling of a squad member's name. It must have a file, and be fit to start."""
        with table.noting(key), suppress(FileError):
            file = find(name, "unit", self.index)
            self.used[file.name] = file
            if reason := why_not_start(file.build, shipped=file.shipped or file.is_checked):
                table.note(key, f"{file.name} cannot start a Season: {reason}")
            return file.name
        return name


def read_roster(pack: Pack, file: NamedFile, top: Table, names: UnitNames, version: int) -> Roster:
    """The keys that a campaign and an addition share. Mistakes are noted in `top`."""
    grunts, rivals = names.units(top, "grunts", Tier.GRUNT), names.units(top, "rivals", Tier.RIVAL)
    if len(rivals) > MOST_RIVALS:
        top.note("rivals", f"has more than the limit of {MOST_RIVALS}")
    threats = top.table("threats", [*grunts, *rivals])
    briefings = top.table("briefings", MISSIONS)
    return Roster(
        pack=pack,
        file=file,
        values=top.values,
        units=names.used,
        squads=_squads(top.table("squads", None), names),
        grunts=grunts,
        rivals=rivals,
        threats={name: threats.decimal(name, 0.1, 10, 1) for name in threats.values},
        answers=read_answers(pack.content, top),
        landscapes=[read_landscape(each) for each in top.tables("landscapes", LANDSCAPE_KEYS)],
        finales=_finales(top, names, version),
        briefings={mission: briefings.line(mission) for mission in briefings.values},
    )


def _squads(table: Table, names: UnitNames) -> dict[str, list[str]]:
    return {table.clean_text(key, key): read_squad(table, key, names) for key in table.values}


def read_squad(table: Table, key: str, names: UnitNames) -> list[str]:
    squad = [names.pilot(table, key, name) for name in table.names(key)]
    if not LEAST_SQUAD <= len(set(squad)) == len(squad) <= MOST_SQUAD:
        table.note(key, f"must be {LEAST_SQUAD} to {MOST_SQUAD} different units")
    return squad


def _missions(content: Content, top: Table) -> tuple[str, ...]:
    # Only the Season sets a hunt for a leader, since that needs a Rival or a Boss.
    known = tuple(name for name in skirmish_tables(content)["mission"] if name != "leader")
    missions = top.some_of("missions", known, "mission")
    if 0 < len(set(missions)) < LEAST_MISSIONS:
        top.note("missions", f"needs {LEAST_MISSIONS} different ones of {', '.join(known)}")
    return missions or known


def _finales(top: Table, names: UnitNames, version: int) -> list[Finale]:
    finales: list[Finale] = []
    for table in top.tables("finales", fields_dict(Finale)):
        table.require("title", "words", "boss")
        boss = names.unit(table, "boss", table.name("boss"), Tier.BOSS)
        threat = table.decimal("threat", 0.1, 10, 2)
        title, words, victory = table.name("title"), table.prose("words"), table.line("victory")
        arcs = _arcs(table, LAST_ARCS if victory else EARLIER_ARCS)
        if version == 1 and "arcs" in table:
            table.note("arcs", "needs `format = 2` at the top of the file")
        elif version == 1 and not victory:
            arcs = (1 + sum(not each.victory for each in finales),)
        elif version > 1 and any(each.title == title for each in finales):
            table.note("title", "is the title of another finale")
        finales.append(Finale(title, words, boss, threat, victory, arcs))
    return finales


def _arcs(table: Table, possible: tuple[int, ...]) -> tuple[int, ...]:
    arcs = table.values.get("arcs", list(possible))
    if isinstance(arcs, list) and arcs and all(type(n) is int and n in possible for n in arcs):
        return tuple(arcs)
    table.note("arcs", f"must be a list of one or more of {', '.join(map(str, possible))}")
    return possible


def _check_every_arc_ends(top: Table, finales: list[Finale], version: int) -> None:
    ended = {(arc, bool(each.victory)) for each in finales for arc in each.arcs}
    missing = [f"Arc {arc}" for arc in EARLIER_ARCS if (arc, False) not in ended]
    missing += [f"a Season of {arc} Arcs" for arc in LAST_ARCS if (arc, True) not in ended]
    if missing and version == 1:
        top.note("finales", f"needs {ARCS - 1} that end an Arc, and one with a `victory`")
    elif missing:
        top.note("finales", f"none can end {' or '.join(missing)}")
