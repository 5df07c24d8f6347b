"""A campaign's units, grown to an Arc by the rulebook's recipes (pp. 115, 116)."""

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.recipes import XP_PER_ARC, grown, random_build
from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content, per_content
from ggg_tui.gm.behaviours.temperament import MAX_AGGRESSION
from ggg_tui.play.threat import rating
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.season.campaign import Campaign, Finale
from ggg_tui.season.map.route import EPISODES_AN_ARC
from ggg_tui.season.run import Run


@per_content
def first_draft(content: Content, campaign: Campaign, name: str, tier: Tier) -> Draft:
    """A unit as it is in Arc 1. A name with no file is built from a recipe, always alike."""
    if file := campaign.units.get(name):
        draft = Draft.normalized(content, file.values())
        if fold(name) != fold(file.name):  # An addition's unit, whose own name was taken.
            draft = draft.with_value(("name",), name)
    else:
        draft = random_build(content, Rng(name), tier, name=name, features=campaign.features)
    if tier in campaign.ruthless:
        draft = draft.with_value(("temperament", "aggression"), MAX_AGGRESSION)
    return draft


@per_content
def in_arc(content: Content, campaign: Campaign, name: str, tier: Tier, arc: int) -> Sheet:
    draft = first_draft(content, campaign, name, tier)
    xp = XP_PER_ARC * (arc - 1)
    return (grown(Rng(name, arc), draft, arc, xp) if arc > 1 else draft).sheet


@per_content
def threat(content: Content, campaign: Campaign, name: str, tier: Tier) -> float:
    """A unit's threat rating in Arc 1. It serves for every Arc, since both sides grow."""
    if name in campaign.threats:
        return campaign.threats[name]
    file = campaign.units.get(name)
    return rating(content, file.build.sheet if file else in_arc(content, campaign, name, tier, 1))


def possible_finales(run: Run) -> list[Finale]:
    """The finales that may end the present Arc. A Boss is met twice only if no other is left."""
    finales, last = run.setting.finales, run.arc * EPISODES_AN_ARC == run.episodes
    fitting = [each for each in finales if bool(each.victory) == last and run.arc in each.arcs]
    fought = {each.terms.name for each in run.battles if each.episode % EPISODES_AN_ARC == 0}
    met = {each.boss for each in finales if each.title in fought}
    return [each for each in fitting if each.boss not in met] or fitting
