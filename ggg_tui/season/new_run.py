"""Creates a run, and adds pilots to it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.pilot_recipes import with_new_pilot
from ggg_tui.builder.recipes import random_build
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.common.errors import InputError
from ggg_tui.common.floats import float_sum
from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.data.library import listed_unit_file, shipped_file
from ggg_tui.data.pack import COPIES, usable_packs
from ggg_tui.data.pilot import UNNAMED
from ggg_tui.data.unit_file import IllegalBuildError
from ggg_tui.play.threat import rating, usual_rating
from ggg_tui.rules.sheet import Tier
from ggg_tui.season.battles.rivals import first_rivals
from ggg_tui.season.campaign import LEAST_SQUAD, MOST_SQUAD, campaign_by_key, why_not_start
from ggg_tui.season.crew import Member
from ggg_tui.season.loot import prototypes
from ggg_tui.season.map.route_maker import make_route
from ggg_tui.season.refit import write_off_debt
from ggg_tui.season.run import Reward, Run
from ggg_tui.season.scenes.scripts import scene_files
from ggg_tui.season.storage.held_packs import hold

SOLO = "Player"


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
    run.content, run.variants = content, variants
    setting = campaign_by_key(content, campaign)
    # The daily run is the same for everyone, so no other pack adds to it.
    packs = [setting.pack] if daily else usable_packs(content)
    scenes = scene_files(packs, campaign)
    copies = (file for pack in packs for kind in COPIES for file in pack.of_kind(kind))
    run.held = hold([setting.file, *setting.units.values(), *scenes, *copies])
    run.rivals = Rng(seed, "rivals").shuffled(first_rivals(content, run.setting))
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
    while (draft := random_build(run.content, rng, Tier.PC, run.arc, xp)).sheet.name in taken:
        pass
    held = [member.player for member in run.living]
    player = min((member.player for member in run.crew), key=held.count)
    return _add_member(run, with_new_pilot(rng, draft), player, run.founding / run.founders)
