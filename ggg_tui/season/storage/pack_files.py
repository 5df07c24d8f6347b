"""Picks the files of packs that a new run needs, for it to hold."""

from collections.abc import Iterable, Iterator, Sequence

from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import ADDITIONS, CAMPAIGNS, COPIES, SCENES, UNITS, Pack
from ggg_tui.season.additions import additions_to
from ggg_tui.season.campaign import Campaign, read_campaign
from ggg_tui.season.effects import Effects
from ggg_tui.season.effects.story import ENEMY, FRIEND
from ggg_tui.season.progress.squads import starting_effects
from ggg_tui.season.scenes.scenes_file import read_scenes_file


def needed_files(campaign: Campaign, packs: Sequence[Pack]) -> Iterator[NamedFile]:
    """The campaign's own files, and those of these packs that a run of it may use."""
    own = read_campaign(campaign.pack, campaign.file)  # Without what other packs add.
    for roster in own, *additions_to(own.key, packs):
        yield from (roster.file, *roster.units.values())
        yield from _units_named(roster.pack, starting_effects(roster, own))
    for pack in packs:
        yield from (file for kind in COPIES for file in pack.of_kind(kind))
        yield from _scene_files(pack, own.key)


def _scene_files(pack: Pack, campaign: str) -> Iterator[NamedFile]:
    """The files with Scenes for this campaign, and the campaigns and units that those may name."""
    for file in pack.of_kind(SCENES):
        read = read_scenes_file(pack, file)
        if any(each.campaign in ("", campaign) for part in read for each in part):
            yield from (file, *pack.of_kind(CAMPAIGNS), *_units_named(pack, read.effects))
            if any(each.boss for each in read.battles):  # Reading those reads a whole campaign.
                yield from (*pack.of_kind(UNITS), *pack.of_kind(ADDITIONS))


def _units_named(pack: Pack, effects: Iterable[Effects]) -> Iterator[NamedFile]:
    named = {listed.get(key) for listed in effects for key in (FRIEND, ENEMY)}
    return (unit for unit in pack.of_kind(UNITS) if unit.name in named)
