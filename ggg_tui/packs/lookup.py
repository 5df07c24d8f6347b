"""Finds a file of any kind by its name or path, and tells which kind it is."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ggg_tui.common.names import UnknownNameError, fold, unknown_name
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.operation_file import is_operation
from ggg_tui.data.pack import (
    ADDITIONS,
    ART,
    CAMPAIGNS,
    COPIES,
    KINDS,
    MANIFEST,
    OPERATIONS,
    PARTIES,
    RULES,
    SCENES,
    UNITS,
    VOICES,
    installed_packs,
    packs_called,
)
from ggg_tui.data.pack_rules import is_rules
from ggg_tui.data.paths import typed_path
from ggg_tui.party.folder import is_party, party_index

_CAMPAIGN_KEYS = {"squads", "grunts", "finales", "collapse", "standing"}  # Campaigns only.
_ADDITION_KEYS = {"campaign", "bond", "feud"}
_SCENE_KEYS = {"scene", "scenes", "choice", "battle", "ending", "service"}
_SINGULARS = {PARTIES: "party"}


def find_paths(content: Content, name: str, *, packs_last: bool = False) -> list[Path]:
    """The files or packs' folders that a path or a name means.

    A pack often has the name of its party or campaign, and comes before it unless `packs_last`.
    """
    path = typed_path(name.strip())
    if name.strip() and os.path.lexists(path / MANIFEST):
        return [path]
    if path.name == MANIFEST and os.path.lexists(path):
        return [path.parent]
    try:
        return [library.find_file(content, name)]
    except UnknownNameError as error:
        if os.path.isdir(path):  # noqa: PTH112  (It never raises.)
            return sorted(each.parent for each in path.glob(f"*/{MANIFEST}")) or [path]
        return _find_others(content, name, str(error).splitlines()[1:], packs_last)


def _find_others(content: Content, name: str, hints: list[str], packs_last: bool) -> list[Path]:
    """The paths that a name means. `hints` are lines on unreadable files, for the error."""
    from ggg_tui.season.campaign_list import campaign_index

    packs, campaigns = installed_packs(content), campaign_index(content)
    parties, called = party_index(content), packs_called(packs, name)
    named = *campaigns.meanings(name), *parties.called(name), *parties.meanings(name)
    first = [] if packs_last else [pack.folder for pack in called if fold(name) not in pack.taken]
    files = [file.path for file in dict.fromkeys(named)]
    if found := first or files or [pack.folder for pack in called]:
        return found
    indexes = library.unit_index(content), library.operation_index(content), campaigns, parties
    known = [each for index in indexes for each in index.suggestions]
    known += (pack.name for pack in packs)
    error = unknown_name(name, known, "unit, operation, campaign, party or pack")
    raise UnknownNameError("\n".join((str(error), *hints)))


def kind_of_file(values: dict[str, Any], path: Path) -> str:
    """What a file is meant to be, by its keys, or else by its folder."""
    keys, folder = set(map(fold, values)), path.absolute().parent.name
    if is_party(keys, path):
        return PARTIES
    if is_rules(values, folder):
        return RULES
    if "chassis" not in keys and keys & _SCENE_KEYS:
        return SCENES
    is_addition = folder == ADDITIONS or ("name" not in keys and keys & _ADDITION_KEYS)
    if "chassis" not in keys and is_addition and folder != CAMPAIGNS:
        return ADDITIONS
    if "chassis" not in keys and keys & _CAMPAIGN_KEYS and not keys & {"map", "enemy"}:
        return CAMPAIGNS
    if "voice" in keys and not keys & {"name", "chassis"}:
        return VOICES
    if keys & {"figure", "part", "face", "face_part", "emblem"} and not keys & {"name", "chassis"}:
        return ART
    for kind, key in COPIES.items():
        if key in keys and "chassis" not in keys:
            return kind
    if is_operation(values):
        return OPERATIONS
    return folder if folder in KINDS and "chassis" not in keys else UNITS


def counted(counts: Mapping[str, int]) -> Iterator[str]:
    """How many there are of each kind, such as "2 units", leaving out those with none."""
    for kind in KINDS:
        if count := counts.get(kind):
            noun = "pictures" if kind == ART else kind
            one = _SINGULARS.get(kind, noun.removesuffix("s"))
            yield f"{count} {one if count == 1 else noun}"
