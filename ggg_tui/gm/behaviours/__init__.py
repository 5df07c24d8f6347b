"""Which Behaviours a unit plays by: those of its Tier, gear, temperament and objectives."""

from pkgutil import resolve_name

from ggg_tui.common.caches import battle_cache, process_cache
from ggg_tui.data import rule_sets
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.behaviours.boss_tactics import BossTactics
from ggg_tui.gm.behaviours.bosses import BOSS_BEHAVIOURS
from ggg_tui.gm.behaviours.combinations import CombinationBehaviour, combinations
from ggg_tui.gm.behaviours.cores import CoreBehaviour
from ggg_tui.gm.behaviours.grunts import GruntBehaviour
from ggg_tui.gm.behaviours.long_battles import LongBattleBehaviour, has_run_long
from ggg_tui.gm.behaviours.objectives import ObjectiveBehaviour
from ggg_tui.gm.behaviours.prototypes import PrototypeBehaviour
from ggg_tui.gm.behaviours.relationships import RELATIONSHIP_BEHAVIOURS
from ggg_tui.gm.behaviours.rivals import RivalBehaviour
from ggg_tui.gm.behaviours.teamwork import TeamBehaviour
from ggg_tui.gm.behaviours.temperament import TemperamentBehaviour
from ggg_tui.gm.prototype_scores import prototypes_of
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import Sheet, Temperament, Tier
from ggg_tui.rules.state import Body, Unit

_BY_TIER: dict[Tier, tuple[Behaviour, ...]] = {
    Tier.GRUNT: (TeamBehaviour(), GruntBehaviour()),
    Tier.PC: (TeamBehaviour(),),
    Tier.RIVAL: (TeamBehaviour(), RivalBehaviour()),
    Tier.BOSS: (BossTactics(),),
}


def behaviours_of(battle: Battle, unit: Unit) -> tuple[Behaviour, ...]:
    """The unit's Behaviours, from the most general to the most particular."""
    if unit.body is not Body.MECHA:
        return (CoreBehaviour(),) if unit.body is Body.CORE else ()
    own = _of_sheet(battle.rulebook, unit.sheet)
    if has_run_long(battle):
        own = (LongBattleBehaviour(), *own)
    has_objectives = battle.setup.objectives or battle.setup.time_limit
    return (*own, ObjectiveBehaviour()) if has_objectives else own


@process_cache(1)
def _by_gear() -> dict[str, Behaviour]:
    """The behaviours that come with a piece of gear, such as a Boss Archetype or a bond."""
    found: dict[str, Behaviour] = {**BOSS_BEHAVIOURS, **RELATIONSHIP_BEHAVIOURS}
    for rule_set in rule_sets.every():
        if rule_set.behaviours:
            found |= resolve_name(rule_set.behaviours)
    return found


@battle_cache(256)
def _of_sheet(rulebook: Rulebook, sheet: Sheet) -> tuple[Behaviour, ...]:
    found, by_gear = list(_BY_TIER[sheet.tier]), _by_gear()
    if combinations(rulebook, sheet):
        found.append(CombinationBehaviour())
    if prototypes_of(rulebook, sheet):
        found.append(PrototypeBehaviour())
    if sheet.temperament != Temperament():
        found.append(TemperamentBehaviour())
    for name in (gear.name for gear in sheet.gear if not gear.weapon):
        if behaviour := by_gear.get(original := rulebook.original(name)):
            found.append(behaviour if original == name else behaviour.for_copy(name))
    return tuple(found)
