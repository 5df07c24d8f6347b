"""Checks a whole pack, by giving each of its files to the reader for its kind."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from ggg_tui.builder.pilot_recipes import backstory_parts
from ggg_tui.builder.recipes import check_recipes
from ggg_tui.common.names import fold, printable
from ggg_tui.data import custom_weapons, library
from ggg_tui.data.art import gallery_in
from ggg_tui.data.content import Content
from ggg_tui.data.entry_copies import read_copies
from ggg_tui.data.missions import mission_files
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import (
    ADDITIONS,
    ART,
    CAMPAIGNS,
    COPIES,
    ENEMIES,
    EXTRAS,
    KINDS,
    MANIFEST,
    MAX_FILES,
    OPERATIONS,
    PARTIES,
    RULES,
    SCENES,
    UNITS,
    VOICES,
    Pack,
    base_pack,
    fewest_errors,
    shipped_files,
)
from ggg_tui.data.pilot import pilot_tables
from ggg_tui.data.primer import help_topics
from ggg_tui.data.reading import MAX_PROBLEMS, FileError
from ggg_tui.data.schema import read_checked
from ggg_tui.data.voices import voices_in
from ggg_tui.gm.chance.formula import check_weights
from ggg_tui.party.party_file import PartyFile
from ggg_tui.play import difficulty, generator, threat, tutorial
from ggg_tui.play.fairness import warnings_for
from ggg_tui.rules.sheet import Gear, Kind
from ggg_tui.season.battles.rival_answers import shipped_answers
from ggg_tui.season.bond_lines import shipped_bond_lines
from ggg_tui.season.loot.usability import ALLY, SQUADS
from ggg_tui.season.progress.ranks import default_ladder
from ggg_tui.season.progress.squads import check_addition, check_campaign
from ggg_tui.season.scenes.cast import cast
from ggg_tui.season.scenes.flag_check import check_scenes
from ggg_tui.season.scenes.scenes_file import read_scripts


def _copies(pack: Pack, file: NamedFile) -> list[Gear]:
    return read_copies(pack, file, COPIES[file.path.parent.name])


# The reader for each kind of file that any pack may hold.
READERS: dict[str, Callable[[Pack, NamedFile], object]] = {
    UNITS: lambda _, file: file.unit,
    OPERATIONS: library.pack_operation,
    CAMPAIGNS: check_campaign,
    ADDITIONS: check_addition,
    SCENES: check_scenes,
    VOICES: voices_in,
    ART: gallery_in,
    **dict.fromkeys(COPIES, _copies),
}
_COUNTERS: dict[str, Callable[[Pack, NamedFile], int]] = {
    SCENES: lambda pack, file: len(read_scripts(pack, file)),
    VOICES: lambda pack, file: len(voices_in(pack, file)),
    ART: lambda pack, file: gallery_in(pack, file).size,
    **dict.fromkeys(COPIES, lambda pack, file: len(_copies(pack, file))),
}
_MISTAKEN_SUFFIXES = ("", ".txt", ".tml", ".tom", ".rtf")
# The readers of the files that only the base pack has.
_BASE_READERS: tuple[Callable[[Content], object], ...] = (
    pilot_tables,
    custom_weapons.weapon_tables,
    check_recipes,
    backstory_parts,
    shipped_answers,
    generator.skirmish_tables,
    threat.shipped_ratings,
    check_weights,
    difficulty.check_shipped_results,
    cast,
    shipped_bond_lines,
    default_ladder,
    help_topics,
)


def pack_errors(pack: Pack) -> list[FileError]:
    """The mistakes in a pack's files, apart from its rules, which were read first, and parties."""
    files = (file for file in pack.files if file.path.parent.name in READERS)
    reads = (partial(READERS[file.path.parent.name], pack, file) for file in files)
    return [*_errors(reads), *_repeated_names(pack)]


def party_errors(pack: Pack) -> list[FileError]:
    """The mistakes in a pack's parties. These change in play, so they never set a pack aside."""

    def check(pack: Pack) -> list[FileError]:
        return _errors(PartyFile(pack.content, file.path).read for file in pack.of_kind(PARTIES))

    return fewest_errors(pack, check)


def base_errors(content: Content) -> list[FileError]:
    """The mistakes in all of the base pack's files."""
    reads: list[Callable[[], object]] = [partial(content.of_kind, kind) for kind in Kind]
    reads += (partial(read, content) for read in (*_BASE_READERS, _check_rated_units))
    paths = (path for kind in Kind for _, path in content.entry_files(kind))
    reads += (partial(_check_entries, content, path) for path in paths)
    reads += (partial(tutorial.check_mission, content, path) for path in mission_files(content))
    for rule_set in content.rule_sets.values():
        reads += (partial(read, content) for read in rule_set.readers)
    for kind, read in (READERS | dict.fromkeys((EXTRAS, ENEMIES), READERS[UNITS])).items():
        reads += (partial(read, base_pack(content), file) for file in shipped_files(content, kind))
    return _errors(reads)


def _check_rated_units(content: Content) -> None:
    """Raise `FileError` if a threat rating is for no shipped unit."""
    ratings = {f"{file.name}?": object for file in shipped_files(content, UNITS)}
    content.read("threat.toml", {"ratings": ratings, "*": object})


def _check_entries(content: Content, path: Path) -> None:
    """Raise `FileError` if an entry in this file names an entry that does not exist."""
    keyword = (*content.named(Kind.KEYWORD), *content.optional), "keyword"
    weapon = {"type": (content.weapon_types, "Weapon Type"), "keywords?": [keyword], "*": object}
    entry = [each.name for each in content.every_entry], "entry"
    own = [name for each in content.every_entry for name in (each.name, each.group)]
    need = [*own, ALLY, *(SQUADS + name for name in own)], "entry"
    names = {"weapon?": weapon, "excludes?": [entry], "needs?": [need]}
    read_checked(path, {"*": names | {"*": object}})


def base_warnings(content: Content) -> Iterator[str]:
    """A warning for each shipped operation whose difficulty was not measured as it is now."""
    results = difficulty.read_results(content.base / difficulty.FILE)
    for name, operation in library.shipped_operations(content).items():
        if difficulty.usual_encounter(operation).key not in results:
            remedy = "run `python -m tools.difficulties --write`"
            yield f"{name}: {difficulty.FILE} has no result for it; {remedy}"


def _errors(reads: Iterable[Callable[[], object]]) -> list[FileError]:
    """The errors that these calls raise, each once, since a file that others need fails often."""
    errors = {}
    for read in reads:
        try:
            read()
        except FileError as error:
            errors[str(error)] = error
    return list(errors.values())


def _repeated_names(pack: Pack) -> Iterator[FileError]:
    for kind in UNITS, OPERATIONS, CAMPAIGNS:
        first: dict[str, NamedFile] = {}
        for file in pack.of_kind(kind):
            other = first.setdefault(fold(file.name), file)
            if other is not file and not (file.error or other.error):
                yield FileError(file.path, f'name: {other.path.name} is also called "{file.name}"')


def pack_counts(pack: Pack) -> dict[str, int]:
    """How many of each kind a pack has. What comes many to a file counts only if that is sound."""
    counts = {kind: len(pack.of_kind(kind)) for kind in KINDS} | dict.fromkeys(_COUNTERS, 0)
    counts[RULES] = len(pack.rules.copies) + len(pack.rules.house_rules)
    for kind, count in _COUNTERS.items():
        for file in pack.of_kind(kind):
            with suppress(FileError):
                counts[kind] += count(pack, file)
    return counts


def pack_warnings(pack: Pack) -> Iterator[str]:
    """Warnings for a pack's author: unfair operations, and files where the game does not look."""
    for file in () if pack.errors else pack.of_kind(OPERATIONS):
        setup = library.pack_operation(pack, file).to_setup()
        yield from (f"{file.name}: {why}" for why in warnings_for(pack.content, setup))
    yield from unread_files(pack)


def unread_files(pack: Pack) -> Iterator[str]:
    """A warning for each file that seems meant for the game, but has the wrong place or name."""
    if not (pack.folder / MANIFEST).is_file():
        return
    folders = ", ".join(f"{kind}/" for kind in KINDS)
    read = {pack.folder / MANIFEST, *(file.path for file in pack.files)}
    for pattern in "[!.]*", "[!._]*/[!.]*", "[!._]*/[!.]*/[!.]*":
        for path in sorted(islice(pack.folder.glob(pattern), MAX_FILES + MAX_PROBLEMS)):
            name, suffix = path.relative_to(pack.folder), path.suffix.lower()
            is_misnamed = fold(name.parts[0]) in KINDS and suffix in _MISTAKEN_SUFFIXES
            if (suffix == ".toml" or is_misnamed) and path not in read and path.is_file():
                why = f"a pack's files go directly in {folders} and end in .toml"
                yield printable(f"{name} is not read; {why}")
