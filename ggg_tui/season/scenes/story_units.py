"""The units that Scenes bring into a run: friends, new Rivals, and a mecha met on foot."""

from attrs import evolve

from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pack import UNITS
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.season.battles import enemies, rivals
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.run import Rival, Run
from ggg_tui.season.storage.held_packs import Held, files_of_kind


@per_content
def _with_unit(
    content: Content, held: Held, campaign: Campaign, name: str, *tiers: Tier
) -> Campaign:
    """The campaign as if its one Rival had this name, with any such unit of one of these Tiers."""
    files = [*campaign.units.values(), *(file for _, file in files_of_kind(content, held, UNITS))]
    named = [file for file in files if fold(file.name) == fold(name) and file.unit.tier in tiers]
    return evolve(campaign, units={name: named[-1]} if named else {}, rivals=[name])


@per_content
def _with_friend(content: Content, held: Held, campaign: Campaign, name: str) -> Campaign:
    setting = _with_unit(content, held, campaign, name, Tier.PC, Tier.GRUNT, Tier.RIVAL)
    return evolve(setting, features=(), ruthless=())


def friend(run: Run, name: str) -> Sheet:
    """A friend's unit in this Arc. A name with no file is built as a Grunt."""
    setting = run.setting
    if name == setting.ally:
        return enemies.in_arc(run.content, setting, name, Tier.PC, run.unit_arc)
    setting = _with_friend(run.content, run.held, setting, name)
    return enemies.in_arc(run.content, setting, name, Tier.GRUNT, run.unit_arc)


def new_rival(run: Run, name: str) -> Rival:
    (rival,) = rivals.first_rivals(
        run.content, _with_unit(run.content, run.held, run.setting, name, Tier.RIVAL)
    )
    return evolve(rival, name=rival.values["name"])


def rival_at_large(run: Run) -> Rival | None:
    """The Rival that a Scene means: one that the squad has met, if there is such a one."""
    at_large = (each for each in run.rivals if not each.gone)
    return max(at_large, key=lambda each: (each.escapes, each.due), default=None)


def met_on_foot(run: Run, tier: Tier, title: str) -> Sheet:
    """The unit that catches a pilot on foot in this Scene."""
    if tier is Tier.RIVAL and (rival := rival_at_large(run)):
        return rivals.rival_now(run, rival)
    name = Rng(run.seed, "on foot", title).one_of(run.setting.grunts)
    return enemies.in_arc(run.content, run.setting, name, Tier.GRUNT, run.unit_arc)
