"""Checks the length and the squad that a command line gives for a Season."""

from argparse import Namespace

from ggg_tui.cli.lookup import names, party_file
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.season import new_run
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress.ranks import ladder
from ggg_tui.season.progress.squads import all_squads
from ggg_tui.season.run import LENGTHS, OWN_RANKS


def length(episodes: int) -> int:
    if episodes not in LENGTHS:
        raise InputError("--episodes is 6 or 12")
    return episodes


def check_rank(content: Content, campaign: Campaign | None, rank: int) -> None:
    """Refuse a --rank that the campaign lacks. With no campaign, any may have it."""
    if rank > OWN_RANKS:
        possible = [campaign] if campaign else campaigns(content).values()
        if rank > (top := max(len(ladder(each)) for each in possible)):
            raise InputError(f"--rank: {rank} is not from 0 to {top}")


def ready_squad(campaign: Campaign | None, listed: str | None) -> str:
    """The campaign's ready squad that --squad names, or "" if it names none."""
    squads = all_squads(campaign) if campaign and listed else {}
    return next((name for name in squads if fold(name) == fold(listed or "")), "")


def crew(content: Content, listed: str | None) -> tuple[str, ...]:
    """The units of --squad, each by its listed name or its path."""
    typed = names(content, "--squad", listed)
    given = tuple(n if library.is_path(n) else library.listed_unit_name(content, n) for n in typed)
    if given:
        new_run.check_squad([new_run.load_unit(content, name) for name in given])
    return given


def veterans(content: Content, args: Namespace) -> new_run.Veterans | None:
    """Those who are present of the party that --party names."""
    if (file := party_file(content, args)) is None:
        return None
    new_run.check_veterans(found := file.read().veterans())
    return found
