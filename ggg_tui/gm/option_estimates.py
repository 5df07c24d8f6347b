"""Estimates of what an option's Condition gains, from matchups and with no trial of the option."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.coming_attacks import COMING_ATTACK_WEIGHT, coming_attacks
from ggg_tui.gm.matchups import Shot, matchup
from ggg_tui.gm.profiles import UnitProfile, condition_class, condition_has, profile_of
from ggg_tui.gm.survey import Foe, Survey, Threat
from ggg_tui.gm.values import value_lost
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.targeting import Stance, Use

# The hooks whose use a matchup, being one shot at one foe, does not show.
UNRATED_HOOKS = (
    Ability.modify_targets,
    Ability.allows_backing_away,
    Ability.allows_engage_at_range,
)


class EffectEstimate(NamedTuple):
    """What a Condition adds to the unit's own attack, and to other units' attacks."""

    own: float = 0.0
    draft: Order | None = None  # The attack that would then be best.
    others: float = 0.0


NO_GAIN = EffectEstimate()


def with_effect(unit: Unit, effect: Effect) -> Unit:
    """A copy of the unit that has this effect too."""
    changed = unit.copy()
    changed.gain(effect)
    return changed


def estimate_effect(survey: Survey, option: Option, price: float) -> EffectEstimate | None:
    """The estimate for an option, or None if only a trial can tell what it does."""
    effect, unit = option.effect, survey.unit
    if effect is None or condition_has(survey.battle.rulebook, effect.name, *UNRATED_HOOKS):
        return None
    holder = survey.battle[option.target] if option.target else unit
    changed, flags = (
        with_effect(holder, effect),
        condition_class(survey.battle.rulebook, effect.name).flags,
    )
    if flags:
        rated = flags == {Flag.IGNORES_MAIMS}
        return _as_profile(survey, profile_of(survey.battle, changed)) if rated else None
    if condition_has(survey.battle.rulebook, effect.name, Ability.defending):
        return _as_target(survey, changed, effect)
    if holder is unit and condition_has(survey.battle.rulebook, effect.name, Ability.attacking):
        return _as_attacker(survey, changed, effect)
    if holder is unit and condition_has(survey.battle.rulebook, effect.name, Ability.modify_reach):
        worth_it = reach_gain_bound(survey) > price
        return _as_profile(survey, profile_of(survey.battle, changed)) if worth_it else NO_GAIN
    return None


def reach_gain_bound(survey: Survey) -> float:
    """How much more its best attack would score if every foe were in Range of every Weapon."""
    now = best = 0.0
    for foe in survey.foes:
        if shots := foe.my_attacks.shots:
            best = max(best, _shot_score(survey, foe, shots[0], shots[0].damage))
        if shot := foe.my_attacks.at(_distance(survey.unit, foe.unit)).shot:
            now = max(now, _shot_score(survey, foe, shot, shot.damage))
    return best - now


def _as_profile(survey: Survey, profile: UnitProfile) -> EffectEstimate:
    if profile is survey.me.profile:
        return NO_GAIN
    changed = (
        (foe, shot, shot.damage)
        for foe in survey.foes
        for shot in _in_range(survey, foe, matchup(profile, foe.profile, survey.tension).shots)
    )
    return _against_the_present(survey, changed)


def _as_attacker(survey: Survey, changed: Unit, effect: Effect) -> EffectEstimate:
    added: dict[str, tuple[Modifier, ...]] = {}  # By Weapon. They seldom differ by target.
    found = []
    for foe in survey.foes:
        for shot in _in_range(survey, foe, foe.my_attacks.shots):
            weapon = shot.band.weapon
            if weapon not in added:
                attack = _attack(survey, survey.unit, shot, foe.unit)
                condition = _condition(survey, changed, effect)
                added[weapon] = tuple(condition.attacking(attack)) if attack else ()
            found.append((foe, shot, shot.band.damage(survey.tension, 0, added[weapon])))
    return _against_the_present(survey, found)


def _as_target(survey: Survey, changed: Unit, effect: Effect) -> EffectEstimate | None:
    """The estimate for a Condition that changes the attacks on its holder, friend or foe."""
    battle, hostile = survey.battle, changed.side is not survey.unit.side
    if not hostile and survey.declared.attackers:
        return None
    threats = [each for each in coming_attacks(survey) if each.target.id == changed.id]
    foe = survey.foe(battle[changed.id]) if hostile else None
    own = list(_in_range(survey, foe, foe.my_attacks.shots)) if foe else []
    shots = [(survey.unit, shot) for shot in own] + [(t.attacker, t.shot) for t in threats]
    attack = next(filter(None, (_attack(survey, *each, changed) for each in shots)), None)
    if attack is None:
        return NO_GAIN
    added = tuple(_condition(survey, changed, effect).defending(attack))

    def damage(shot: Shot) -> Spread:
        return shot.band.damage(survey.tension, 0, added)

    def added_loss(threat: Threat) -> float:
        then = value_lost(battle, changed, damage(threat.shot))
        return then - value_lost(battle, changed, threat.shot.damage)

    others = COMING_ATTACK_WEIGHT * float_sum(map(added_loss, threats))
    if foe is None:
        return EffectEstimate(others=-survey.loss_weight * others)
    estimate = _against_the_present(survey, ((foe, shot, damage(shot)) for shot in own))
    return estimate._replace(others=others)


def _against_the_present(
    survey: Survey, changed: Iterable[tuple[Foe, Shot, Spread]]
) -> EffectEstimate:
    """The best of these shots, each with its new Damage, against the best that the unit has now."""
    best = max(changed, key=lambda each: _shot_score(survey, *each), default=None)
    if best is None:
        return NO_GAIN
    shots = ((foe, foe.my_attacks.at(_distance(survey.unit, foe.unit)).shot) for foe in survey.foes)
    now = max((_shot_score(survey, f, shot, shot.damage) for f, shot in shots if shot), default=0)
    foe, shot, _ = best
    action = shot.band.action if shot.band.ready and not survey.unit.duel else ATTACK
    draft = Order(action, None, shot.band.weapon, foe.unit.id)
    return EffectEstimate(max(0, _shot_score(survey, *best) - now), draft)


def _shot_score(survey: Survey, foe: Foe, shot: Shot, damage: Spread) -> float:
    score = foe.damage_score(damage)
    if shot.band.is_area:
        span = 2 * shot.band.aim_margin or shot.band.most
        score *= sum(_distance(each.unit, foe.unit) <= span for each in survey.foes)
    return score - shot.cost * survey.me.value_per_damage


def _in_range(survey: Survey, foe: Foe, shots: Iterable[Shot]) -> Iterator[Shot]:
    """Those of the shots that the unit could fire at the foe in this Turn."""
    unit, distance = survey.unit, _distance(survey.unit, foe.unit)
    for shot in shots if unit.duel in ("", foe.unit.id) else ():
        band = shot.band
        most = band.most + band.aim_margin + foe.my_attacks.speed
        if band.least <= distance <= most and (band.ready or unit.effects):  # It may have Aimed.
            yield shot


def _attack(survey: Survey, attacker: Unit, shot: Shot, target: Unit) -> Attack | None:
    battle, weapon = survey.battle, shot.band.weapon
    if gear := battle.kit(attacker).weapons.get(weapon):
        order = Order(ATTACK, None, weapon, target.id)
        return Attack.of(Use(battle, attacker, gear, order, Stance.HELD), target)
    return None


def _condition(survey: Survey, holder: Unit, effect: Effect) -> Ability:
    abilities = survey.battle.kit(holder).abilities
    return next(a for a in abilities if isinstance(a, Condition) and a.effect == effect)


def _distance(one: Unit, other: Unit) -> int:
    return one.zone.distance(other.zone)
