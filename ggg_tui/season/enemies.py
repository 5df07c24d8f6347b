"""A campaign's units, grown to an Arc by the rulebook's recipes (pp. 115, 116)."""

from __future__ import annotations

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.recipes import XP_AN_ARC, grown, sensible_build
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.library import shipped_file
from ggg_tui.data.reading import read_toml
from ggg_tui.gm.behaviours.temperament import MURDEROUS
from ggg_tui.play.threat import rating
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.season.campaign import campaigns
from ggg_tui.season.run import Rival, Run

GRUDGE_XP = 5  # For each time that a Rival has got away.


@per_content
def _first_seen(content: Content, campaign: str, name: str, tier: Tier) -> Draft:
    """A name that no shipped unit has is built from a recipe, and always the same way."""
    setting = campaigns(content)[campaign]
    if path := shipped_file(content, name):
        draft = Draft.tidied(content, read_toml(path))
    else:
        draft = sensible_build(content, Rng(name), tier, name=name, features=setting.features)
    if tier in setting.ruthless:
        draft = draft.with_value(("temperament", "aggression"), MURDEROUS)
    return draft


@per_content
def in_arc(content: Content, campaign: str, name: str, tier: Tier, arc: int) -> Sheet:
    draft = _first_seen(content, campaign, name, tier)
    xp = XP_AN_ARC * (arc - 1)
    return (grown(Rng(name, arc), draft, arc, xp) if arc > 1 else draft).sheet


@per_content
def threat(content: Content, campaign: str, name: str, tier: Tier) -> float:
    """As it is in the first Arc, since both sides grow."""
    path = shipped_file(content, name)
    return rating(
        content,
        Draft.tidied(content, read_toml(path)).sheet
        if path
        else in_arc(content, campaign, name, tier, 1),
    )


def first_rivals(content: Content, campaign: str) -> list[Rival]:
    names = campaigns(content)[campaign].rivals
    return [Rival(name, _first_seen(content, campaign, name, Tier.RIVAL).values) for name in names]


def rival_now(run: Run, rival: Rival) -> Sheet:
    """It has the squad's XP, and more for each escape."""
    xp = max(member.draft.build.xp for member in run.living) + GRUDGE_XP * rival.escapes
    draft = Draft(run.content, rival.values)
    return (grown(Rng(rival.name), draft, run.arc, xp) if xp else draft).sheet
