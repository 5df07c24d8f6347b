"""Creates a run, and adds pilots to it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.pilot_recipes import with_new_pilot
from ggg_tui.builder.recipes import XP_PER_ARC, random_build
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.common.errors import InputError
from ggg_tui.common.floats import float_sum
from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.library import listed_unit_file, shipped_file
from ggg_tui.data.pack import usable_packs
from ggg_tui.data.pilot import UNNAMED
from ggg_tui.data.unit_file import IllegalBuildError
from ggg_tui.play.lobby import growth
from ggg_tui.play.threat import rating, usual_rating
from ggg_tui.rules.homebrew import Homebrew
from ggg_tui.rules.sheet import Tier
from ggg_tui.season.battles.rivals import first_rivals
from ggg_tui.season.campaign import (
    LEAST_SQUAD,
    MOST_RIVALS,
    MOST_SQUAD,
    Campaign,
    why_not_join,
    why_not_start,
)
from ggg_tui.season.campaign_list import campaign_by_key
from ggg_tui.season.crew import Member
from ggg_tui.season.loot import prototypes
from ggg_tui.season.map.route_maker import make_route
from ggg_tui.season.refit import owed, write_off_debt
from ggg_tui.season.run import Reward, Run
from ggg_tui.season.storage.held_packs import hold
from ggg_tui.season.storage.pack_files import needed_files
from ggg_tui.season.storage.run_checks import MAX_BOON, MAX_RATING

SOLO = "Player"
MOST_STARTING_XP = 300


class Veterans(NamedTuple):
    """The members of a party who begin a Season. The run takes copies of them."""

    party: str
    members: tuple[Member, ...]


def daily_seed() -> int:
    """Today's seed. It uses the date in UTC, so that it is the same everywhere."""
    return int(f"{datetime.now(UTC):%Y%m%d}")


def load_unit(content: Content, name: str) -> Draft:
    """Load a unit for a new squad, by its name in menus or its path. Raises if it is unfit."""
    path = listed_unit_file(content, name)
    draft = UnitDocument.open(content, path).draft
    shipped = path == shipped_file(content, draft.sheet.name)
    if draft.build.problems and not shipped:
        raise IllegalBuildError(path, *draft.build.problems)
    if reason := why_not_start(draft.build, shipped=shipped):
        raise InputError(f"{draft.sheet.name} cannot start a Season: {reason}")
    return draft


def check_squad(squad: Sequence[Draft]) -> None:
    if not LEAST_SQUAD <= len(squad) <= MOST_SQUAD:
        raise InputError(f"a Season's squad is {LEAST_SQUAD} to {MOST_SQUAD} units")
    if len({fold(draft.sheet.name) for draft in squad}) < len(squad):
        raise InputError("each unit of a Season's squad needs a name of its own")


def create(
    content: Content,
    campaign: str,
    squad: Sequence[Draft],
    seed: int,
    episodes: int = 6,
    players: Sequence[str] = (SOLO,),
    variants: tuple[str, ...] = (),
    daily: bool = False,
) -> Run:
    """Create a run. The squad's units are dealt out among the players in turn."""
    check_squad(squad)
    run = Run(campaign, episodes, [], 0.0, len(squad), daily=daily)
    run.seed, run.started = seed, datetime.now().isoformat(" ", "seconds")
    setting = campaign_by_key(content, campaign)
    if daily:
        content = _for_the_daily_run(content, setting, squad)
    run.content, run.variants, run.homebrew = content, variants, content.homebrew
    # The daily run is the same for everyone, so no other pack adds to it.
    packs = [setting.pack] if daily else usable_packs(content)
    run.held = hold(needed_files(setting, packs), run.homebrew)
    run.rivals = Rng(seed, "rivals").shuffled(first_rivals(content, run.setting))[:MOST_RIVALS]
    run.route = make_route(run)
    usual = usual_rating(content, Tier.PC)
    for place, draft in enumerate(squad):
        # A weak build is soon mended in the hangar, so half of the difference is ignored.
        _add_member(
            run, draft, players[place % len(players)], (rating(content, draft.sheet) + usual) / 2
        )
    run.founding = float_sum(member.rating for member in run.crew)
    run.rewards.append(Reward(prototypes.USUAL))
    return run


def _for_the_daily_run(content: Content, setting: Campaign, squad: Sequence[Draft]) -> Content:
    """The content with only the copies that the squad and the campaign cannot do without."""
    if content.homebrew.house_rules:
        raise InputError("the daily run is the same for everyone, so it takes no house rules")
    needed = (
        *content.homebrew.used_by(draft.sheet for draft in squad).copies,
        *setting.pack.copies,
    )
    return content.under(Homebrew(tuple({gear.name: gear for gear in needed}.values())))


def check_veterans(veterans: Veterans) -> None:
    check_squad([member.draft for member in veterans.members])
    for member in veterans.members:
        reason = why_not_join(evolve(member.sheet, arc=1))
        if member.draft.build.xp > MOST_STARTING_XP:
            reason = f"it has more than {MOST_STARTING_XP} XP"
        if reason:
            raise InputError(f"{member.sheet.name} cannot start a Season: {reason}")


def create_for(
    content: Content,
    campaign: str,
    veterans: Veterans,
    seed: int,
    episodes: int = 6,
    variants: tuple[str, ...] = (),
) -> Run:
    """Create a run whose squad has a party's seats, XP, Arc, Genre Points, wounds and debts."""
    check_veterans(veterans)
    drafts, players = zip(*((each.draft, each.player) for each in veterans.members), strict=True)
    run = create(content, campaign, drafts, seed, episodes, players, variants)
    run.head_start = _head_start(drafts)
    for member, veteran in zip(run.crew, veterans.members, strict=True):
        _copy_career(veteran, member)
        _rate_veteran(member, run.head_start)
    run.party, run.founding = veterans.party, float_sum(member.rating for member in run.crew)
    return run


def _head_start(squad: Sequence[Draft]) -> int:
    """The whole Arcs that a squad is ahead of a new one: the mean of what its Arc and XP say."""
    ahead = fmean((each.sheet.arc - 1 + each.build.xp / XP_PER_ARC) / 2 for each in squad)
    return min(MAX_ARC - 1, int(ahead))


def _rate_veteran(member: Member, head_start: int) -> None:
    """Rate a member by the growth that the enemy's head start does not already match."""
    build = member.draft.build
    if (own := growth(Tier.PC, build.sheet.arc, build.xp)) > 1 or head_start:
        matched = growth(Tier.PC, 1 + head_start, XP_PER_ARC * head_start)
        member.rating = min(MAX_RATING, usual_rating(member.content, Tier.PC) * own / matched)


def _copy_career(veteran: Member, member: Member) -> None:
    if owed(veteran)[0]:  # It is still to be paid, so it is not written off.
        member.draft = member.draft.with_value(("areas",), veteran.values.get("areas"))
        member.parts, member.owned = (), member.values
    member.wounds = {of: [min(MAX_BOON, n) for n in each] for of, each in veteran.wounds.items()}
    member.boons = {name: min(MAX_BOON, n) for name, n in veteran.boons.items()}
    member.uses, member.debts = dict(veteran.uses), dict(veteran.debts)
    member.loans, member.estranged = list(veteran.loans), list(veteran.estranged)


def _add_member(run: Run, draft: Draft, player: str, threat: float) -> Member:
    """Add a unit to the crew. It loses any `fiat`, and what it overspent becomes a part."""
    member = Member.of(run.content, draft.with_value(("fiat",), None).values, player, threat)
    if member.name in (UNNAMED, *(each.name for each in run.crew)):
        name = f"{draft.sheet.name[:50]}'s pilot"
        member.draft = member.draft.with_value(("pilot", "name"), name)
    write_off_debt(member)
    member.owned = member.values
    run.crew.append(member)
    return member


def recruit(run: Run) -> Member:
    """Add a new pilot with half the squad's XP, for the player who has the fewest."""
    xp = max(member.draft.build.xp for member in run.living) // 2
    rng, taken = Rng(run.seed, "recruit", run.episode), {m.draft.sheet.name for m in run.crew}
    while (draft := random_build(run.content, rng, Tier.PC, run.unit_arc, xp)).sheet.name in taken:
        pass
    held = [member.player for member in run.living]
    player = min((member.player for member in run.crew), key=held.count)
    return _add_member(run, with_new_pilot(rng, draft), player, run.founding / run.founders)
