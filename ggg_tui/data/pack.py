"""Packs: folders of units, operations, Scenes and the like. A pack is only ever read as data."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import UnknownNameError, fold, printable, unknown_name
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.name_index import NameIndex
from ggg_tui.data.named_file import NamedFile, check_suffix, files_in
from ggg_tui.data.pack_rules import PackRules, read_rules
from ggg_tui.data.paths import packs_folder
from ggg_tui.data.reading import MAX_NAME, FileError, Table, parse_toml, read_text
from ggg_tui.rules.entry import PACK
from ggg_tui.rules.homebrew import Homebrew
from ggg_tui.rules.sheet import Gear, Kind

FORMAT = 1
MANIFEST = "pack.toml"
TAKEN_NAMES = ".taken-names"  # One to a line. `ggg pack add` writes it, and no export has it.
UNITS, OPERATIONS, SCENES, CAMPAIGNS = "units", "operations", "scenes", "campaigns"
VOICES, ART, PROTOTYPES, SCARS = "voices", "art", "prototypes", "scars"
RULES, PARTIES, ADDITIONS = "rules", "parties", "additions"
KINDS: tuple[str, ...] = (UNITS, OPERATIONS, SCENES, CAMPAIGNS, ADDITIONS, VOICES, ART)
KINDS += (PROTOTYPES, SCARS, RULES, PARTIES)
COPIES = {PROTOTYPES: Kind.PROTOTYPE, SCARS: Kind.SCAR}  # The folders that hold copies of entries.
EXTRAS = "extras"  # The base pack's convoys, guns and locked squads' Gears, which no list shows.
ENEMIES = "enemies"  # The base pack's units that only campaigns use. No list shows them either.
MAX_PACKS, MAX_FILES, MAX_BYTES = 50, 500, 2 * 1024 * 1024
MAX_COPIES = 500  # In the `rules/` of all packs together, since every save holds them.
_NAME_KEPT, _ID_KEPT = 28, 12  # Characters, which leave room for a Grunt's grade and number.
_KEYS = ("format", "name", "description", "author", "version", "base")
_HINTS_BY_SUFFIX = {
    ".zip": "add it with `ggg pack add`",
    ".toml": f"put it in a pack: a folder with a {MANIFEST}",
}


class Pack:
    """The files of one pack, as they were when it was read."""

    def __init__(self, content: Content, folder: Path, files: Iterable[NamedFile] = ()) -> None:
        self.content = content
        self.folder = folder
        self.files = list(files)
        self.id = printable(folder.name)[:MAX_NAME]
        self.name, self.description = self.id, ""
        self.is_base = False
        self.taken = frozenset[str]()  # Its folded names that were in use when it was added.
        self.rules = PackRules()
        self.errors: list[FileError] = []  # With any, the whole pack is set aside.
        self.results: dict[object, object] = {}  # The cache of `@per_content`.

    def of_kind(self, kind: str) -> list[NamedFile]:
        return [file for file in self.files if file.path.parent.name == kind]

    def marked(self, name: str) -> str:
        """What a campaign calls a thing that this pack adds, if its own name is taken there."""
        return f"{name[:_NAME_KEPT]} ({self.id[:_ID_KEPT]})"

    @cached_property
    def copies(self) -> tuple[Gear, ...]:
        """The copies in its `rules/`, each marked with the pack's name."""
        own = (each.gear for each in self.rules.copies)
        return tuple(evolve(gear, terms=(*gear.terms, (PACK, self.name))) for gear in own)

    def under(self, content: Content, *, is_checked: bool = False) -> "Pack":
        """The same pack, with its files to be read with the entries of another `Content`."""
        files = (file.under(content, is_checked=is_checked) for file in self.files)
        pack = Pack(content, self.folder, files)
        pack.name, pack.description, pack.is_base = self.name, self.description, self.is_base
        pack.rules, pack.errors, pack.taken = self.rules, list(self.errors), self.taken
        return pack

    @cached_property
    def units(self) -> NameIndex:
        """The units that its files may name: its own, and the shipped ones with other names."""
        own = self.of_kind(UNITS)
        taken = {fold(file.name) for file in own}
        shipped = (*shipped_files(self.content, UNITS), *shipped_files(self.content, EXTRAS))
        return NameIndex([*own, *(file for file in shipped if fold(file.name) not in taken)])

    @property
    def notice(self) -> str:
        """One line that says why the pack is set aside."""
        error = self.errors[0]
        cause = f"{Path(error.path).name}: {error.problems[0]}"
        return printable(f"The pack {self.name} is set aside; see `ggg list packs`. {cause}")


@per_content
def shipped_files(content: Content, kind: str) -> list[NamedFile]:
    folders = (folder / kind for folder in content.shipped_folders)
    return [file for folder in folders for file in files_in(content, folder, shipped=True)]


@per_content
def base_pack(content: Content) -> Pack:
    """The base pack, as the home of the shipped Scenes and campaigns. It lists no files."""
    return Pack(content, content.base)


def installed_packs(content: Content) -> list[Pack]:
    """Every pack in the data folder as it is now, with those that have mistakes."""
    entries = sorted(packs_folder().glob("[!.]*"))
    folders = [each for each in entries if each.is_dir() and each.name != "__MACOSX"]
    reasons = dict.fromkeys(folders[MAX_PACKS:], f"is past the limit of {MAX_PACKS} packs")
    reasons |= {
        each: _HINTS_BY_SUFFIX[each.suffix]
        for each in entries
        if each.suffix in _HINTS_BY_SUFFIX and each.is_file()
    }
    checked = [_read(content.book, folder) for folder in folders[:MAX_PACKS]]
    clashes = _clashes(content.book, *(pack for pack in checked if not pack.errors))
    packs = [_in_use(content, clashes.get(pack, pack)) for pack in checked]
    return packs + [_refused(content, path, FileError(path, why)) for path, why in reasons.items()]


@per_content
def _clashes(book: Content, *packs: Pack) -> dict[Pack, Pack]:
    """Each of these sound packs that cannot go with the others, as it is when set aside."""
    givers = defaultdict(list)
    for pack in packs:
        for each in pack.rules.copies:
            givers[fold(each.gear.name)].append((pack, each.gear))
    found, total = {}, 0
    for pack in (pack for pack in packs if pack.copies):
        why = "{}: the pack in {} has a different entry of this name; rename one of them"
        errors = [
            FileError(file.path, why.format(gear.name, other.id))
            for gear, file, _ in pack.rules.copies
            for other, theirs in givers[fold(gear.name)]
            if theirs != gear
        ]
        if not errors and (total := total + len(pack.copies)) > MAX_COPIES:
            why = f"takes the packs past the limit of {MAX_COPIES} new entries in all"
            errors.append(FileError(pack.folder, why))
        if errors:
            found[pack] = pack.under(pack.content)
            found[pack].errors += errors
    return found


def clashes_with(pack: Pack, others: Iterable[Pack]) -> list[str]:
    """Why a pack that is not installed could not be used beside these, if it could not."""
    found = _clashes(pack.content.book, *(each for each in others if not each.errors), pack)
    return [why for error in found.get(pack, pack).errors for why in error.problems]


def _in_use(content: Content, pack: Pack) -> Pack:
    """A checked pack, under the content's homebrew and with its own copies."""
    is_plain = content is pack.content and not pack.rules.house_rules
    return pack if is_plain or not pack.files else _rebound(content, pack)


@per_content
def _rebound(content: Content, pack: Pack) -> Pack:
    own, homebrew = {gear.name: gear for gear in pack.copies}, content.homebrew
    held = {gear.name: gear for gear in homebrew.copies}
    # A pack that is not installed, or has been edited since, brings its own.
    if any(_unmarked(held.get(name)) != _unmarked(gear) for name, gear in own.items()):
        content = content.under(evolve(homebrew, copies=tuple((held | own).values())))
    return pack.under(content, is_checked=not pack.errors)


def _unmarked(gear: Gear | None) -> Gear | None:
    """A copy without the name of its pack, since two packs may give the same one."""
    return gear and evolve(gear, terms=tuple(term for term in gear.terms if term[0] != PACK))


def usable_packs(content: Content) -> list[Pack]:
    return [pack for pack in installed_packs(content) if not pack.errors]


def broken_packs(content: Content) -> list[Pack]:
    return [pack for pack in installed_packs(content) if pack.errors]


def packs_called(packs: Sequence[Pack], name: str) -> list[Pack]:
    """The packs that a name could mean. A folder's comes first, since only it is sure to differ."""
    named = [pack for pack in packs if fold(name) in (fold(pack.name), fold(pack.id))]
    earlier = [pack for pack in named if fold(name) not in pack.taken]
    return [pack for pack in named if pack.id == name] or earlier or named


def find_pack(packs: Sequence[Pack], name: str) -> Pack:
    """The one pack that a typed name means. It may have mistakes."""
    found = packs_called(packs, name)
    if not found:
        raise unknown_name(name, (pack.name for pack in packs), "pack")
    if len(found) > 1:
        folders = " or ".join(f'"{pack.id}"' for pack in found)
        raise InputError(printable(f'several packs are called "{name}"; say {folders}'))
    return found[0]


def with_broken_packs(content: Content, error: UnknownNameError) -> UnknownNameError:
    """The error for an unknown name, with a line on each pack that it might have been in."""
    notices = (pack.notice for pack in broken_packs(content))
    return UnknownNameError("\n".join((str(error), *notices)))


def pack_in_folder(content: Content, folder: Path) -> Pack | None:
    """The pack, installed or not, to which a folder such as `tides/scenes` belongs."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100  (Links are not followed.)
    if is_shipped(content, folder):
        return base_pack(content)
    in_a_pack = folder.name in KINDS and os.path.lexists(folder.parent / MANIFEST)
    return read_pack(content, folder.parent) if in_a_pack else None


def is_shipped(content: Content, path: Path) -> bool:
    real = Path(os.path.realpath(path))
    return any(real.is_relative_to(os.path.realpath(each)) for each in content.shipped_folders)


def read_pack(content: Content, folder: Path) -> Pack:
    """The pack in a folder, with all its mistakes. It is checked again only if it has changed."""
    pack = _read(content.book, folder)
    if pack.copies and folder.parent == packs_folder().absolute():  # Another's may clash.
        pack = next(
            (p for p in installed_packs(content.book) if p.id == pack.id and p.errors), pack
        )
    return _in_use(content, pack)


def _read(content: Content, folder: Path) -> Pack:
    try:
        check_suffix(folder / MANIFEST)
        if not os.path.lexists(folder / MANIFEST):
            nested = next(folder.glob(f"*/{MANIFEST}"), None)
            hint = f"; move the contents of {nested.parent.name} up a level" if nested else ""
            raise FileError(folder, f"not a pack, since it has no {MANIFEST}{hint}")
        manifest = read_text(folder / MANIFEST)
        taken = read_text(folder / TAKEN_NAMES) if os.path.lexists(folder / TAKEN_NAMES) else ""
        _check_size(folder)
    except FileError as error:
        return _refused(content, folder, error)
    files = (file for kind in KINDS for file in files_in(content, folder / kind, pack=folder.name))
    return _checked_pack(content, folder, manifest, taken, *files)


def _refused(content: Content, folder: Path, error: FileError) -> Pack:
    pack = Pack(content, folder)
    pack.errors.append(error)
    return pack


def _check_size(folder: Path) -> None:
    found = chain.from_iterable((folder / kind).glob("[!.]*.[tT][oO][mM][lL]*") for kind in KINDS)
    paths = list(islice(found, MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise FileError(folder, f"has more than the limit of {MAX_FILES} files")
    if sum(path.stat().st_size for path in paths if path.is_file()) > MAX_BYTES:
        raise FileError(folder, f"is larger than the limit of {MAX_BYTES // 1024:,} KB")


@per_content
def _checked_pack(
    content: Content, folder: Path, manifest: str, taken: str, *files: NamedFile
) -> Pack:
    pack = Pack(content, folder, files)
    pack.taken = frozenset(map(fold, taken.splitlines()))
    try:
        _read_manifest(pack, parse_toml(manifest, folder / MANIFEST))
    except FileError as error:
        pack.errors.append(error)
    if pack.is_base:  # Its `rules/` is the rulebook itself.
        pack.files = [file for file in files if file.path.parent.name != RULES]
    pack.rules = read_rules(content, pack.of_kind(RULES))
    pack.errors += pack.rules.errors
    if pack.copies:
        pack = pack.under(content.under(Homebrew(pack.copies)))
    pack.errors += fewest_errors(pack, content.check_pack)
    return pack


def fewest_errors(pack: Pack, check: Callable[[Pack], list[FileError]]) -> list[FileError]:
    """What a check finds by the book, or under the pack's own house rules if that is less."""
    errors = check(pack)
    if errors and pack.rules.house_rules:
        own = Homebrew(pack.copies, tuple(each.gear for each in pack.rules.house_rules))
        return min(errors, check(pack.under(pack.content.under(own))), key=len)
    return errors


def _read_manifest(pack: Pack, values: dict[str, Any]) -> None:
    top = Table(values, _KEYS, [])
    top.require("name")
    top.number("format", 1, FORMAT)
    pack.name, pack.description = top.name("name", pack.id), top.line("description")
    pack.is_base = top.flag("base")
    top.raise_problems(pack.folder / MANIFEST)
