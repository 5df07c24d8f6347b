"""The score of what Prototypes set off besides Damage and repairs: Energy, Shields, Conditions."""

from collections.abc import Iterable

from ggg_tui.abilities.statuses import Burning, Exposed, Shields
from ggg_tui.common.caches import battle_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.values import ENERGY_VALUE, GENRE_VALUE, value_lost
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import GAINS_A_POINT, Consequence, Harm, SideEffect
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.intents import of_foil
from ggg_tui.rules.rulebook import Hook, Rulebook
from ggg_tui.rules.sheet import Kind, Sheet
from ggg_tui.rules.state import Unit

DAMAGE_VALUE = 0.03  # Score of 1 Damage that is dealt or stopped later.
SHIELDS_USED = 0.7  # Share of Shields that are expected to stop Damage.
# The Damage that an effect is expected to add.
EFFECT_DAMAGE = {Burning.name: 3, Exposed.name: 3}
OTHER_EFFECT_DAMAGE = 1.5


@battle_cache(256)
def prototypes_of(rulebook: Rulebook, sheet: Sheet) -> dict[str, Ability]:
    """The abilities of a sheet's Prototypes, by name."""
    held = (gear for gear in sheet.gear if gear.kind is Kind.PROTOTYPE)
    return {each.name: each for gear in held for each in rulebook.abilities(gear)}


def prototypes_with(battle: Battle, unit: Unit, hook: Hook) -> list[Ability]:
    """The unit's Prototypes that have this hook."""
    held = prototypes_of(battle.rulebook, unit.sheet)
    return [each for each in battle.kit(unit)[hook] if each.name in held] if held else []


def favoured_actions(battle: Battle, unit: Unit) -> dict[str, int]:
    """The Actions that the unit's Prototypes reward, with the Damage that each gains later."""
    found: dict[str, int] = {}
    for each in prototypes_of(battle.rulebook, unit.sheet).values():
        action, damage = each.favours
        if action:
            found[action] = found.get(action, 0) + damage
    return found


def _effect_score(battle: Battle, effect: SideEffect) -> float:
    """The score of a side effect that is certain, to the side of the unit that it is on."""
    if effect.energy:
        return ENERGY_VALUE * min(effect.energy, battle[effect.unit].energy_spent)
    if effect.effect == GAINS_A_POINT:
        return GENRE_VALUE
    if effect.effect.endswith(Shields.name):
        return DAMAGE_VALUE * SHIELDS_USED * effect.amount
    score = DAMAGE_VALUE * EFFECT_DAMAGE.get(effect.effect, OTHER_EFFECT_DAMAGE)
    return -score if effect.hinders else score


def _score(battle: Battle, unit: Unit, each: Consequence) -> float:
    """The score of a side effect or a harm, to this unit's side."""
    affected, score = battle[each.unit], 0.0
    if isinstance(each, SideEffect):
        score = each.chance * _effect_score(battle, each)
    elif isinstance(each, Harm):
        score = -value_lost(battle, affected, each.damage)
    return score if affected.side is unit.side else -score


def effects_score(
    battle: Battle,
    unit: Unit,
    consequences: Iterable[Consequence],
    kinds: tuple[type, ...] = (SideEffect,),
) -> float:
    """The score of those consequences of these kinds that the unit's own Prototypes cause."""
    if not (held := prototypes_of(battle.rulebook, unit.sheet)):
        return 0.0
    own = (each for each in consequences if isinstance(each, kinds) and each.cause in held)
    return float_sum(_score(battle, unit, each) for each in own)


def foil_effects_score(battle: Battle, foe: Unit) -> float:
    """The score, to the foe's side, of what foiling its attack would set off."""
    return float_sum([_score(battle, foe, each) for each in of_foil(battle, foe)])
