"""The minds: one conduct for each Tier, and more for a temperament or a kind of gear."""

from __future__ import annotations

from pkgutil import resolve_name

from ggg_tui.common.caches import battle_cache, process_cache
from ggg_tui.data import rule_sets
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.behaviours.bosses import ARCHETYPES
from ggg_tui.gm.behaviours.combinations import Partner
from ggg_tui.gm.behaviours.cores import Castaway
from ggg_tui.gm.behaviours.grunts import Grunt
from ggg_tui.gm.behaviours.objectives import Dutiful
from ggg_tui.gm.behaviours.rivals import Rival
from ggg_tui.gm.behaviours.teamwork import Teammate
from ggg_tui.gm.behaviours.temperament import Tempered
from ggg_tui.rules.armoury import Armoury
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.sheet import Sheet, Temperament, Tier
from ggg_tui.rules.state import Body, Unit

_TIERS: dict[Tier, tuple[Behaviour, ...]] = {
    Tier.GRUNT: (Teammate(), Grunt()),
    Tier.PC: (Teammate(),),
    Tier.RIVAL: (Teammate(), Rival()),
    Tier.BOSS: (),
}
_DUTIFUL = Dutiful()
_CASTAWAY = (Castaway(),)


def behaviours_of(battle: Battle, unit: Unit) -> tuple[Behaviour, ...]:
    """The most particular comes last."""
    if unit.body is not Body.MECHA:
        return _CASTAWAY if unit.body is Body.CORE else ()
    tasked = battle.setup.objectives or battle.setup.time_limit
    own = _of_sheet(battle.armoury, unit.sheet)
    return (*own, _DUTIFUL) if tasked else own


@process_cache(1)
def _by_gear() -> dict[str, Behaviour]:
    """The behaviours that come with a piece of gear: a Boss Archetype, or a rule set's."""
    found: dict[str, Behaviour] = dict(ARCHETYPES)
    for rule_set in rule_sets.every():
        if rule_set.behaviours:
            found |= resolve_name(rule_set.behaviours)
    return found


@battle_cache(256)
def _of_sheet(armoury: Armoury, sheet: Sheet) -> tuple[Behaviour, ...]:
    by_gear = _by_gear()
    own = [by_gear[g.name] for g in sheet.gear if g.name in by_gear and not g.weapon]
    partner = [Partner()] if Partner.suits(armoury, sheet) else []
    tempered = [Tempered()] if sheet.temperament != Temperament() else []
    return (*_TIERS[sheet.tier], *partner, *tempered, *own)
