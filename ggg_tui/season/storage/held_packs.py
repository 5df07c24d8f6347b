"""A run's own copy of what it needs from packs, so that it goes on when they change or go."""

import json
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.entry_copies import as_gear, read_copies
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import CAMPAIGNS, COPIES, Pack, base_pack, shipped_files
from ggg_tui.records import codec
from ggg_tui.rules.homebrew import NO_HOMEBREW, Homebrew
from ggg_tui.rules.sheet import Gear
from ggg_tui.season.additions import with_additions_from
from ggg_tui.season.campaign import Campaign, campaign_key, read_campaign

# The text of each file, by a path such as `tides/scenes/bell.toml`.
Held = tuple[tuple[str, str], ...]
MOST_HELD = 3 * 1024 * 1024  # Bytes of the run's file.


def hold(files: Iterable[NamedFile], homebrew: Homebrew = NO_HOMEBREW) -> Held:
    """The texts of those files that come from packs, for a run to keep beside its `homebrew`."""
    texts = {f"{f.pack}/{f.path.parent.name}/{f.path.name}": str(f.text) for f in files if f.pack}
    if len(json.dumps([texts, codec.write(homebrew)])) > MOST_HELD:
        limit = f"the limit of {MOST_HELD // 1024:,} KB"
        raise InputError(f"the packs have more for this Season than {limit}; remove one")
    return tuple(sorted(texts.items()))


@per_content
def _packs(content: Content, held: Held) -> list[Pack]:
    packs = []
    for name, texts in groupby(held, lambda item: item[0].partition("/")[0]):
        files = (NamedFile(content, Path(path), text, pack=name) for path, text in texts)
        packs.append(Pack(content, Path(name), files).under(content, is_checked=True))
    return packs


def files_of_kind(content: Content, held: Held, kind: str) -> list[tuple[Pack, NamedFile]]:
    """The shipped files of one kind and then the held ones, each with its pack."""
    files = [(base_pack(content), file) for file in shipped_files(content, kind)]
    files += ((pack, file) for pack in _packs(content, held) for file in pack.of_kind(kind))
    return files


@per_content
def held_gear(content: Content, held: Held, folder: str) -> dict[str, Gear]:
    """The shipped entries for one of `COPIES` and the held copies of them, as gear by name."""
    found = {name: as_gear(each) for name, each in content.of_kind(COPIES[folder]).items()}
    for pack, file in files_of_kind(content, held, folder):
        for copy in read_copies(pack, file, COPIES[folder]):
            name = copy.name
            while name in found:
                name = f"{pack.id}'s {name}"
            found[name] = evolve(copy, name=name)
    return found


@per_content
def held_campaign(content: Content, held: Held, key: str) -> Campaign:
    """The campaign with this key, held or shipped, with the additions that are held."""
    files = files_of_kind(content, held, CAMPAIGNS)
    pack, file = {campaign_key(file): (pack, file) for pack, file in files}[key]
    return with_additions_from(read_campaign(pack, file), _packs(content, held))
