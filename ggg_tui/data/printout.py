"""What a printed sheet says of a unit and its pilot, and that sheet as Markdown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import asdict

from ggg_tui.common.markdown import bullets, document, escaped, table
from ggg_tui.data import codex
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.content import Content
from ggg_tui.data.operation import open_field
from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet, Skill, Theme, Trait, specialties
from ggg_tui.data.pilot import LEVELS as SKILL_LEVELS
from ggg_tui.data.rule_sets import installed, used_by
from ggg_tui.data.unit_file import Build
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import can_be_maimed
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import (
    LAST_LEVEL,
    LAYERS,
    LEVELS,
    Area,
    Attributes,
    Gear,
    Kind,
    Sheet,
    Tier,
    Weapon,
    is_reserve,
    set_name,
)
from ggg_tui.rules.state import State
from ggg_tui.rules.tallies import Tally

LEAST_GENRE_BOXES, XP_BOXES = 10, 30


def tier_name(tier: Tier) -> str:
    return "PC" if tier is Tier.PC else tier.title()


def tier_and_chassis(sheet: Sheet) -> str:
    return f"{tier_name(sheet.tier)}, {sheet.chassis} Chassis"


def _alone(content: Content, sheet: Sheet) -> Battle:
    setup = open_field(content, [sheet], []).to_setup()
    return Battle(setup, content.rulebook, State.opening(setup))


def starting_attributes(content: Content, sheet: Sheet) -> Attributes:
    """A unit's Attributes as a battle begins, with its Modules counted."""
    battle = _alone(content, sheet)
    return battle.attributes(battle.present[0])


def lock_name(lock: str) -> str:
    if is_reserve(lock):
        return "Mid-Scene Upgrade"
    return "In its last Level" if lock == LAST_LEVEL else set_name(lock) or lock


def design_lines(content: Content, gear: Gear) -> list[str]:
    """The lines that describe a design made under an optional rule set."""
    abilities = content.rulebook.abilities(gear) if gear.kind is Kind.OPTIONAL else ()
    return [line for ability in abilities for line in ability.sheet_text()]


# The boxes.


class Standing(NamedTuple):
    """How a unit differs from a fresh one."""

    damage: int = 0
    maimed: tuple[Area, ...] = ()
    genre: int = 0  # Beyond those that it starts with.
    wounds: Sequence[int] = (0,) * LAYERS  # The Damage in each Layer of Plot Armor.
    proxies: tuple[tuple[str, Sequence[int]], ...] = ()  # Each Proxy, with its wounds.
    loans: tuple[Trait, ...] = ()
    seat: str = ""
    notes: tuple[str, ...] = ()
    used: Mapping[str, int] = {}  # The uses that are spent, by a Trait's name or a Theme's words.


FRESH = Standing()


class Track(NamedTuple):
    """A row of boxes, of which the first are marked."""

    size: int
    marked: int = 0
    before: int = 0  # How many more are marked, and have no box.


class Piece(NamedTuple):
    """A Remote or a Sidekick. Any Damage destroys it, so it has no Threshold."""

    name: str
    numbers: str
    track: Track  # For each of `PIECE_STATES`.


PIECE_STATES = "Launched", "Destroyed"


class Tracks(NamedTuple):
    """All the boxes of a unit and its pilot. What the unit lacks is empty or None."""

    levels: list[Track]
    can_be_maimed: bool
    maimed: tuple[Area, ...]  # In the order of the Levels that cost them.
    energy: Track
    genre: Track | None
    layers: list[Track]
    proxies: list[tuple[str, list[Track]]]
    xp: Track | None
    uses: list[tuple[str, Track]]  # Of the entries that can be used only so often in an Operation.
    pieces: list[Piece]


def tracks(content: Content, build: Build, standing: Standing = FRESH) -> Tracks:
    sheet, battle = build.sheet, _alone(content, build.sheet)
    unit, threshold = battle.present[0], sheet.attributes.threshold
    damage = (standing.damage - level * threshold for level in range(LEVELS))
    genre, earned = sheet.starting_genre + standing.genre, build.xp % XP_BOXES
    genre_boxes = max(LEAST_GENRE_BOXES, genre + LEVELS)  # Each lost Level may give one.

    tallies = _tallies(content, sheet)

    def layers(wounds: Sequence[int]) -> list[Track]:
        return [Track(sheet.pilot.willpower, taken) for taken in wounds] if sheet.pilot else []

    return Tracks(
        [Track(threshold, max(0, min(threshold, taken))) for taken in damage],
        can_be_maimed(battle, unit),
        standing.maimed,
        Track(battle.attributes(unit).energy),
        None if sheet.tier is Tier.GRUNT else Track(genre_boxes, genre),
        layers(standing.wounds),
        [(name, layers(wounds)) for name, wounds in standing.proxies],
        Track(XP_BOXES, earned, build.xp - earned) if sheet.tier is Tier.PC else None,
        [(each.name, Track(each.boxes)) for each in tallies if not each.piece],
        [Piece(t.name, _piece_numbers(t.piece), Track(t.boxes)) for t in tallies if t.piece],
    )


def _tallies(content: Content, sheet: Sheet) -> list[Tally]:
    """Each thing once, since a second copy is only a spare. A Sidekick has uses of its own."""
    owned = (gear for gear in (*sheet.gear, *sheet.dormant) if not is_reserve(gear.lock))
    found = [
        (set_name(gear.lock), tally)
        for gear in owned
        for ability in content.rulebook.abilities(gear)
        for tally in ability.tallies(sheet)
    ]
    pieces = {tally.name for _, tally in found if tally.piece}
    named = (t._replace(name=f"{own}'s {t.name}") if own in pieces else t for own, t in found)
    return list({(each.name, bool(each.piece)): each for each in named}.values())


def _piece_numbers(piece: Sheet) -> str:
    own = piece.attributes
    offense = f"Accuracy {own.accuracy}, Penetration {own.penetration}"
    return f"Evasion {own.evasion}, Armor {own.armor}, {offense}"


# The entries.


class Line(NamedTuple):
    """One entry of a sheet, with its rule as paragraphs."""

    label: str
    kind: str
    rule: Sequence[str]
    where: str = ""
    weapon: Weapon | None = None
    is_books: bool = False  # Its rule holds no user's words.
    uses: Track | None = None  # For a pilot's entry that has limited uses.

    @property
    def words(self) -> str:
        """The rule as one paragraph."""
        *first, last = self.rule or [""]
        return " ".join((*(f"{each}." if each[-1:].isalnum() else each for each in first), last))


class Section(NamedTuple):
    title: str
    lines: list[Line]
    note: str = ""


def _line(content: Content, gear: Gear) -> Line:
    entry = content.rulebook.entry_of(gear) if content.rulebook.knows(gear) else None
    rule = codex.explanation(content, entry)[bool(entry.weapon) :] if entry else []
    design = design_lines(content, gear)
    where = ": ".join(filter(None, (lock_name(gear.lock), gear.area.title())))
    is_own = design or gear.terms or (gear.weapon and gear.weapon.custom) or (entry and entry.packs)
    kind, words = codex.kind_name(gear.kind), [*design, *filter(None, rule)]
    return Line(gear.label, kind, words, where, gear.weapon, not is_own)


def _entry_line(entry: Entry) -> Line:
    return Line(entry.name, codex.kind_name(entry.kind), [entry.text], is_books=not entry.packs)


def _keywords(content: Content, gear: Iterable[Gear]) -> list[Line]:
    weapons = (each.weapon for each in gear if each.weapon)
    names = dict.fromkeys(name for each in weapons for name in (each.type, *each.shown_keywords))
    return [_entry_line(e) for name in names if (e := content.rulebook.entries.get(name))]


def gear_sections(content: Content, build: Build) -> list[Section]:
    """All of a unit's entries, with its Weapons first. A default reserve is left out."""
    sheet = build.sheet
    own = [gear for gear in sheet.gear if not is_reserve(gear.lock)]
    reserve = [gear for gear in sheet.gear if is_reserve(gear.lock) and build.chose_reserve]
    chassis = _entry_line(content.rulebook.entries[sheet.chassis])
    designs = {installed()[name].title: installed()[name].own(sheet) for name in used_by(sheet)}

    def lines(gear: Iterable[Gear]) -> list[Line]:
        return [_line(content, each) for each in gear]

    return [
        section
        for section in (
            Section("Weapons", lines(gear for gear in own if gear.weapon)),
            Section("Weapon Types and keywords", _keywords(content, (*own, *reserve))),
            Section("Everything else", [chassis, *lines(g for g in own if not g.weapon)]),
            Section(
                "Reserve",
                [line._replace(where="") for line in lines(reserve)],
                "Not owned. A Mid-Scene Upgrade may bring one of these.",
            ),
            *(Section(f"With {title}", lines(gear)) for title, gear in designs.items()),
        )
        if section.lines
    ]


def pilot_lines(content: Content, pilot: PilotSheet, standing: Standing = FRESH) -> list[Line]:
    """A pilot's Nature, Skills, Traits, borrowed Equipment and Themes."""

    def skill_line(skill: Skill) -> Line:
        gives = f"Gives {SKILL_LEVELS[skill.level].words}."
        uses = f"Specialties: {', '.join(specialties(content, skill.name))}."
        rule = filter(None, (skill.entry.text, gives, uses, codex.group_note(skill.entry)))
        return _entry_line(skill.entry)._replace(label=str(skill), rule=list(rule))

    def uses(name: str, count: int) -> Track | None:
        return Track(count, max(0, min(count, standing.used.get(name, 0)))) if count else None

    def trait_line(trait: Trait, kind: str) -> Line:
        rule, boxes = codex.explanation(content, trait.entry), uses(trait.name, trait.uses)
        return Line(str(trait), kind, rule, is_books=not trait.entry.packs, uses=boxes)

    def theme_line(theme: Theme) -> Line:
        boxes = uses(theme.words, 1)
        return Line(theme.words, theme.kind.title(), [theme.rule], is_books=True, uses=boxes)

    return [
        _entry_line(content.of_kind(Kind.NATURE)[pilot.nature]),
        *map(skill_line, pilot.skills),
        *(trait_line(trait, "Trait") for trait in pilot.traits),
        *(trait_line(trait, "Borrowed") for trait in standing.loans),
        *map(theme_line, pilot.themes),
    ]


def pilot_attributes(pilot: PilotSheet) -> dict[str, int]:
    return {name: pilot.attribute(name) for name in ATTRIBUTES}


def budget_words(content: Content, build: Build) -> str:
    limits = BuildRules(content, build.sheet, build.allowance).budget(build.xp)
    return ", ".join(f"{each.short} {each.used}/{each.most}" for each in limits)


def problems_title(build: Build) -> str:
    return "Against the build rules" + ", by the GM's fiat" * bool(build.fiat)


def unseen_words(sheet: Sheet) -> str:
    """What a sheet that the players see says of its secret entries, or "" if it has none."""
    return f"Entries that are secret until seen: {sheet.unseen}." if sheet.unseen else ""


# Markdown.


def markdown(
    content: Content, build: Build, standing: Standing = FRESH, *, with_budget: bool = True
) -> str:
    """A unit's whole sheet."""
    return document(_blocks(content, build, standing, with_budget))


def _blocks(content: Content, build: Build, standing: Standing, with_budget: bool) -> Iterator[str]:
    """The sheet's headings, paragraphs and tables. Some may be empty."""
    sheet, boxes = build.sheet, tracks(content, build, standing)
    spent = f" {budget_words(content, build)}." if with_budget else ""
    yield f"# {escaped(sheet.name)}"
    yield f"{escaped(tier_and_chassis(sheet))}, Arc {sheet.arc}.{spent}"
    yield escaped(content.homebrew.label)
    yield escaped(sheet.description)
    yield bullets(filter(None, (standing.seat and f"Seat: {standing.seat}", *standing.notes)))
    yield unseen_words(sheet)
    yield attribute_table(content, sheet)
    yield from _box_tables(boxes)
    yield from gear_blocks(content, build, "##")
    if build.pilot:
        yield from _pilot(content, build.pilot, standing)
    if build.problems:
        yield f"## {problems_title(build)}"
        yield bullets(build.problems)
        yield escaped(build.fiat)


def attribute_table(content: Content, sheet: Sheet) -> str:
    numbers = asdict(starting_attributes(content, sheet))
    return table([name.title() for name in numbers], [numbers.values()])


def box_text(*rows: Track, mark: str = "☒") -> str:
    return " / ".join(mark * row.marked + "☐" * (row.size - row.marked) for row in rows)


def _box_tables(boxes: Tracks) -> Iterator[str]:
    maims = [*(area.title() for area in boxes.maimed), *[""] * LEVELS]
    heads = ["Level", "Threshold", "Maimed"][: 3 if boxes.can_be_maimed else 2]
    levels = ([n + 1, box_text(row), maims[n]] for n, row in enumerate(boxes.levels))
    yield table(heads, (row[: len(heads)] for row in levels))
    rows = [("Energy", box_text(boxes.energy))]
    if boxes.genre:
        rows.append((f"Genre Points: {boxes.genre.marked}", box_text(boxes.genre, mark="■")))
    if boxes.layers:
        rows.append(("Plot Armor", box_text(*boxes.layers)))
    rows += ((f"Plot Armor of {escaped(name)}", box_text(*each)) for name, each in boxes.proxies)
    if boxes.xp:
        rows.append((f"XP: {boxes.xp.before + boxes.xp.marked}", box_text(boxes.xp, mark="■")))
    yield table(["Track", "Boxes"], [*rows, *tally_rows(boxes)])


def tally_rows(boxes: Tracks) -> Iterator[tuple[str, str]]:
    """The name and the boxes of each entry with limited uses, and of each Remote and Sidekick."""
    yield from ((f"Uses of {escaped(name)}", box_text(track)) for name, track in boxes.uses)
    for name, numbers, track in boxes.pieces:
        states = (f"{state} {box_text(track)}" for state in PIECE_STATES)
        yield f"{escaped(name)} ({numbers})", " / ".join(states)


def _entry_table(lines: Sequence[Line]) -> str:
    """A table of entries, with only the columns that some of them fill."""
    are_weapons = all(line.weapon for line in lines)
    columns = {
        "Weapon" if are_weapons else "Entry": [escaped(line.label) for line in lines],
        "Kind": [] if are_weapons else [line.kind for line in lines],
        "Where": [escaped(line.where) for line in lines],
        "Numbers": [escaped(codex.weapon_numbers(x.weapon)) if x.weapon else "" for x in lines],
        "Uses": [box_text(line.uses) if line.uses else "" for line in lines],
        "Rule": [line.words if line.is_books else escaped(line.words) for line in lines],
    }
    filled = {head: cells for head, cells in columns.items() if any(cells)}
    return table(list(filled), zip(*filled.values(), strict=True))


def gear_blocks(content: Content, build: Build, heading: str) -> Iterator[str]:
    """A heading of this level and a table for each section of a unit's entries."""
    for section in gear_sections(content, build):
        yield from (f"{heading} {section.title}", section.note, _entry_table(section.lines))


def _pilot(content: Content, pilot: PilotSheet, standing: Standing) -> Iterator[str]:
    armor = LAYERS * pilot.attribute("willpower")
    who = f"{escaped(pilot.name)}, {pilot.nature}, Plot Armor {armor}, Defense {pilot.defense}"
    if pilot.systems:
        who += f", Systems half of {pilot.systems.title()}"
    yield "## Pilot"
    yield f"Pilot: {who}."
    yield escaped(pilot.backstory)
    yield table([name.title() for name in ATTRIBUTES], [pilot_attributes(pilot).values()])
    yield _entry_table(pilot_lines(content, pilot, standing))
