"""The campaigns that can be begun, with all that the installed packs add to them."""

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import UnknownNameError
from ggg_tui.data.content import Content
from ggg_tui.data.name_index import NameIndex, find
from ggg_tui.data.pack import CAMPAIGNS, base_pack, shipped_files, usable_packs, with_broken_packs
from ggg_tui.season.additions import with_additions_from
from ggg_tui.season.campaign import Campaign, campaign_key, read_campaign


def campaigns(content: Content) -> dict[str, Campaign]:
    """Every campaign that can be begun, by key. The shipped ones come first."""
    base, packs = base_pack(content), usable_packs(content)
    found = [read_campaign(base, file) for file in shipped_files(content, CAMPAIGNS)]
    for pack in packs:
        found += (read_campaign(pack, file) for file in pack.of_kind(CAMPAIGNS))
    found.sort(key=lambda each: (each.pack is not base, each.order))
    return {each.key: with_additions_from(each, packs) for each in found}


def campaign_by_key(content: Content, key: str) -> Campaign:
    if campaign := campaigns(content).get(key):
        return campaign
    raise InputError(f"{key} is gone, or its pack has a new mistake")


def campaign_index(content: Content) -> NameIndex:
    found = campaigns(content).values()
    taken = {each.pack.id: each.pack.taken for each in found}
    return NameIndex((each.file for each in found), taken)


def find_campaign(content: Content, name: str) -> Campaign:
    """The campaign that a typed name means."""
    try:
        file = find(name, "campaign", campaign_index(content))
    except UnknownNameError as error:
        raise with_broken_packs(content, error) from None
    return campaigns(content)[campaign_key(file)]
