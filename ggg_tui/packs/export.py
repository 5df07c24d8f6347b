"""Gathers units, operations, parties, campaigns and packs, with all that they need, into a pack."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from ggg_tui.builder.operation_document import Edit, OperationDocument, unit_names
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold, printable
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.homebrew import pack_entries_used, switches
from ggg_tui.data.named_file import SUFFIX, NamedFile
from ggg_tui.data.pack import (
    ADDITIONS,
    ART,
    CAMPAIGNS,
    FORMAT,
    MANIFEST,
    OPERATIONS,
    PARTIES,
    RULES,
    UNITS,
    VOICES,
    is_shipped,
    pack_in_folder,
    read_pack,
    usable_packs,
)
from ggg_tui.data.pack_rules import write_changes
from ggg_tui.data.reading import FileError, read_text
from ggg_tui.data.toml_editor import value_at
from ggg_tui.data.unit_file import Build
from ggg_tui.packs.archive import Files, read_contents
from ggg_tui.packs.lookup import kind_of_file
from ggg_tui.party.party_file import PartyFile
from ggg_tui.rules.sheet import Kind


def bundle(content: Content, paths: Sequence[Path], name: str = "") -> Files:
    """The files of a pack that holds these files and packs' folders, named after the first."""
    gathered = _Bundle(content)
    # Whole packs go first, since they say which entries and pictures are there already.
    names = {path: gathered.add(path) for path in sorted(paths, key=lambda p: not p.is_dir())}
    gathered.add_homebrew()
    if name or MANIFEST not in gathered.files:
        manifest = tomlkit.parse(gathered.files.get(MANIFEST, b"").decode("utf-8-sig"))
        manifest |= {"format": FORMAT, "name": name or names[paths[0]]}
        gathered.files[MANIFEST] = tomlkit.dumps(manifest).encode()
    return gathered.files


class _Bundle:
    """The files of a pack that is being put together."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.files: Files = {}
        self._whole: set[str] = set()  # The real folders of the packs that are in it whole.
        self._units: dict[str, NamedFile] = {}  # By folded name, with the shipped ones in use.
        self._builds: list[Build] = []  # Of the units that came one by one.

    def add(self, path: Path) -> str:
        """Add a file or a pack's folder, and return its name."""
        if is_shipped(self.content, path):
            raise FileError(path, "it comes with the game, so your friend has it already")
        if path.is_dir():
            return self._add_pack(path)
        file = NamedFile(self.content, path, read_text(path))
        kind, pack = kind_of_file(file.values(), path), pack_in_folder(self.content, path.parent)
        if kind == UNITS:
            self._add_unit(file)
        elif kind == OPERATIONS:
            self._add_operation(file)
        elif kind == PARTIES:
            self._add_party(file)
        elif kind in (CAMPAIGNS, ADDITIONS) and pack:  # It draws on the rest of its pack.
            self._add_pack(pack.folder)
        else:
            self._put(kind, path.stem, path.read_bytes())
        return file.name

    def _add_pack(self, folder: Path) -> str:
        pack = read_pack(self.content, folder.absolute())
        if pack.errors:
            raise InputError("\n".join(map(str, pack.errors)))
        if not self._has_pack(folder):
            self._whole.add(os.path.realpath(folder))
            for name, content in read_contents(folder).files.items():
                if "/" in name:
                    self._put(Path(name).parent.name, Path(name).stem, content)
                else:
                    self.files.setdefault(name, content)
            for file in pack.of_kind(UNITS):
                self._is_new(file)
        return pack.name

    def _has_pack(self, folder: Path) -> bool:
        return os.path.realpath(folder) in self._whole

    def _add_unit(self, file: NamedFile) -> None:
        if self._is_new(file) and not file.shipped:
            _ = file.unit  # It raises for a unit that could not fight.
            self._put(UNITS, file.name, file.path.read_bytes())
            self._builds.append(file.build)

    def _is_new(self, file: NamedFile) -> bool:
        """Note a unit's name, which in a pack can mean only one unit."""
        other = self._units.setdefault(fold(file.name), file)
        if other is not file and other.values() != file.values():
            both = f"{other.path} and {file.path} are both called {file.name}"
            raise InputError(printable(f"{both}; rename one, since a pack can hold only one"))
        return other is file

    def _add_operation(self, file: NamedFile) -> None:
        document = OperationDocument.open(self.content, str(file.path))
        document.operation()  # So that a mistake is named in the GM's own file.
        edits = []
        for place, written in unit_names(document.values):
            self._add_unit(unit := document.unit_file(written))
            if fold(written) != fold(unit.name):  # A pack names no paths.
                edits.append(Edit(place, unit.name))
        self._put(OPERATIONS, file.name, document.edited(*edits).text.encode())

    def _add_party(self, file: NamedFile) -> None:
        party = PartyFile(self.content, file.path)
        self._builds += (member.draft.build for member in party.read().members)
        if not self._has_pack(file.path.parent.parent):
            self._put(PARTIES, file.name, party.text_with_sheets().encode())

    def add_homebrew(self) -> None:
        """Add what other packs give these units, and the house rules that are switched on."""
        used = pack_entries_used(self.content, (build.sheet for build in self._builds))
        copies = {e.gear.name: e.values for pack, e in used if not self._has_pack(pack.folder)}
        self._put_values(RULES, "entries", copies)
        self._add_house_rules()
        for pack in (p for p in usable_packs(self.content) if not self._has_pack(p.folder)):
            for file in pack.of_kind(ART):
                self._put_values(ART, file.path.stem, dict(self._pictures(file.values())))
            for file in pack.of_kind(VOICES):
                self._put_values(VOICES, file.path.stem, dict(self._voices(file.values())))

    def _add_house_rules(self) -> None:
        """Add those that are on, with one table for an entry that several packs change."""
        on = (
            p for name, p in switches(self.content).items() if name in self.content.homebrew.packs
        )
        stems: dict[str, dict[str, Any]] = {}
        for pack in (each for each in on if not self._has_pack(each.folder)):
            for gear, _, _ in pack.rules.house_rules:
                # The file's name tells a Trait from a Terrain of its name.
                stem = str(gear.kind) if gear.kind is Kind.TRAIT else "house-rules"
                table = stems.setdefault(stem, {}).setdefault(gear.name, {})
                write_changes(table, self.content.book.of_kind(gear.kind)[gear.name], gear)
        for stem, tables in stems.items():
            self._put_values(RULES, stem, tables)

    def _pictures(self, values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """The tables of a pack's art that are for these units, their forms and their pilots."""
        pilots = {fold(build.pilot.name) for build in self._builds if build.pilot}
        for key, names in ("figure", self._unit_names), ("face", pilots):
            tables = value_at(values, (key,)) or {}
            if own := {n: t for n, t in tables.items() if fold(n.partition("(")[0]) in names}:
                yield key, own

    def _voices(self, values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """The tables of a pack's voices that name one of these units."""
        written = value_at(values, ("voice",)) or []
        tables = written if isinstance(written, list) else [written]
        if own := [t for t in tables if fold(value_at(t, ("unit",)) or "") in self._unit_names]:
            yield "voice", own

    @property
    def _unit_names(self) -> set[str]:
        return {fold(build.sheet.name) for build in self._builds}

    def _put_values(self, kind: str, stem: str, values: dict[str, Any]) -> None:
        if values:
            self._put(kind, stem, tomlkit.dumps(values).encode())

    def _put(self, kind: str, name: str, content: bytes) -> None:
        """Add a file under a free name, unless it is there already."""
        stem = f"{kind}/{files.stem_for(name)}"
        for number in count(1):
            path = f"{stem}{SUFFIX}" if number == 1 else f"{stem}-{number}{SUFFIX}"
            if self.files.setdefault(path, content) == content:
                return
