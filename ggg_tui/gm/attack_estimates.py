"""Guesses at the scores of a unit's attacks, made from its matchups with no forecast."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.attack_scores import (
    FOE_STAYS,
    FRIENDLY_FIRE_WEIGHT,
    HINDRANCE_VALUE,
    PREPARED_SHOT_WEIGHT,
    assist_score,
    suppress_score,
)
from ggg_tui.gm.counters import stop_score
from ggg_tui.gm.matchups import FIRED_AT_ONCE, RangeBand
from ggg_tui.gm.on_hit_powers import Modifiers, on_hit_gain, on_hit_powers
from ggg_tui.gm.prototype_scores import effects_score, prototypes_with
from ggg_tui.gm.scored_orders import energy_cost
from ggg_tui.gm.survey import Foe, RatedUnit, Survey
from ggg_tui.gm.values import value_lost
from ggg_tui.rules.attack import ASSISTING, Attack
from ggg_tui.rules.conditions import Aiming, aim_bonus
from ggg_tui.rules.consequence_kinds import Harm, SideEffect
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Profile, Stat
from ggg_tui.rules.odds import Odds, Spread, certain
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.rulebook import Hook
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Stance, Use

AIMED_FACTOR = 1.3  # Factor on an aimed shot, whose Advantages may be traded for dice.
SELF_HARM_WEIGHT = 0.5  # Factor on the Damage that a shot costs its user.
STRAY_CHANCE = 0.4  # The chance that a shot into a Duel hits the Ally. An Advantage halves it.
WEAK_DAMAGE = 4  # Below this Damage it considers a joint attack, and below half of it an Aim.
AIM_WORTH_TRYING = 0.5  # Damage by which an aimed shot must beat two plain ones.
_SUPPRESSING = Modifier(SUPPRESS, Stat.SUPPRESSING)


class AttackEstimate(NamedTuple):
    """An attack, with a guess at its score apart from its Move."""

    score: float
    action: str
    foe: Foe
    band: RangeBand
    damage: Spread
    added: tuple[Modifier, ...]  # From passing effects and Terrain, which matchups leave out.
    ally: str = ""  # Whom an Assist is for.


def _passing(survey: Survey, rated: RatedUnit, hook: Hook) -> list[Ability]:
    """The unit's abilities with this hook that its profile lacks."""
    known = rated.profile.ability_names
    return [each for each in survey.battle.kit(rated.unit)[hook] if each.name not in known]


class Estimator:
    """Estimates one unit's attacks."""

    def __init__(self, survey: Survey, longest_move: int) -> None:
        self.survey = survey
        self.longest_move = longest_move
        self._own_effects = _passing(survey, survey.me, Ability.attacking)
        self._powers = on_hit_powers(survey)
        self._prototypes = prototypes_with(survey.battle, survey.unit, Ability.foresee_attack)
        self._uses: dict[str, Use] = {}
        self._assists: dict[Foe, tuple[float, str]] = {}

    def near(self, target: Foe, band: RangeBand) -> list[Unit]:
        """The foes that an area might catch along with its target."""
        span = 2 * band.aim_margin or max(2, band.most)
        return [foe.unit for foe in self.survey.foes if target.distances[foe.unit.zone] <= span]

    def against(self, foe: Foe) -> Iterator[AttackEstimate]:
        """Each shot that a Move could bring into Range, as if it caught nobody else."""
        survey, unit = self.survey, self.survey.unit
        distance = foe.distances[unit.zone]
        its_effects = _passing(survey, foe, Ability.defending)
        charged = set()
        for band, damage, _, _ in foe.my_attacks.shots:
            action = band.action
            if action in FIRED_AT_ONCE or action == AIM:
                if distance - self.longest_move > band.most + band.aim_margin:
                    continue
            elif not action or band.weapon in charged:
                continue
            else:
                charged.add(band.weapon)  # One band is enough, and any Range will do.
            added: tuple[Modifier, ...] = ()
            if its_effects or self._own_effects:
                added = self._modifiers(foe, band, distance, its_effects)
                damage = band.damage(survey.tension, 0, added)
            score = self.shot_score(foe, band, damage)
            if self._powers:
                score += on_hit_gain(survey, foe, self._powers, partial(self._damage, band, added))
            if self._prototypes:
                score += self._prototype_score(foe, band, damage)
            aim = unit.effect(Aiming.name) if added else None
            if aim and (aim.subject, aim.other) == (band.weapon, foe.unit.id):
                action, score = ATTACK, AIMED_FACTOR * score
            elif action == ENGAGE and unit.duel == foe.unit.id:
                action = ATTACK
            elif action == ENGAGE:
                if unit.duel or foe.unit.duel:
                    continue
                score += survey.duel_gain(foe)
                score += float_sum([each.duel_bonus(survey, foe) for each in survey.behaviours])
            elif action not in FIRED_AT_ONCE:
                score *= PREPARED_SHOT_WEIGHT
            yield AttackEstimate(score, action, foe, band, damage, added)
            if action == ATTACK and damage.mean < WEAK_DAMAGE / 2 and not aim:
                advantage = aim_bonus(survey.battle.rulebook).amount + 1
                aimed = band.damage(survey.tension + 1, advantage)
                if aimed.mean > 2 * damage.mean + AIM_WORTH_TRYING:
                    score = PREPARED_SHOT_WEIGHT * foe.damage_score(aimed)
                    yield AttackEstimate(score, AIM, foe, band, aimed, ())

    def _damage(self, band: RangeBand, added: Modifiers, more: Modifiers) -> Spread:
        return band.damage(self.survey.tension, 0, added + more)

    def _prototype_score(self, foe: Foe, band: RangeBand, damage: Spread) -> float:
        """The score of what the unit's Prototypes would set off, if it fired without a Move."""
        battle, unit = self.survey.battle, self.survey.unit
        if (gear := battle.kit(unit).weapons.get(band.weapon)) is None:
            return 0.0
        order = Order(ENGAGE if band.action == ENGAGE else ATTACK, None, band.weapon, foe.unit.id)
        use = Use(battle, unit, gear, order, Stance.HELD)
        hits = sum(ways for amount, ways in damage.ways if amount)
        guess = Odds(hits, damage, 0, certain(0), 0)
        shots = [Forecast(Attack.of(use, foe.unit), Profile(()), band.numbers, guess)]
        stated = (c for each in self._prototypes for c in each.foresee_attack(use, shots))
        return effects_score(battle, unit, stated, (Harm, SideEffect))

    def _modifiers(
        self, foe: Foe, band: RangeBand, distance: int, its_effects: list[Ability]
    ) -> tuple[Modifier, ...]:
        battle, unit = self.survey.battle, self.survey.unit
        if band.weapon not in self._uses:
            if (gear := battle.kit(unit).weapons.get(band.weapon)) is None:
                return ()
            order = Order(ATTACK, None, band.weapon, foe.unit.id)
            self._uses[band.weapon] = Use(battle, unit, gear, order, Stance.HELD)
        attack = Attack(battle, self._uses[band.weapon], unit, foe.unit, min(distance, band.most))
        found: list[Modifier] = []
        for ability in self._own_effects:
            found += ability.attacking(attack)
        for ability in its_effects:
            found += ability.defending(attack)
        return tuple(found)

    def shot_score(self, foe: Foe, band: RangeBand, damage: Spread) -> float:
        """The score of a shot that deals this Damage, less what it costs."""
        survey, score = self.survey, foe.damage_score(damage)
        if band.energy:
            score -= energy_cost(survey, band.energy)
        if own_harm := band.self_damage + band.recoil * damage.mean:
            score -= SELF_HARM_WEIGHT * own_harm * survey.me.value_per_damage
        return score + self._later_score(foe, band, damage)

    def _later_score(self, foe: Foe, band: RangeBand, damage: Spread) -> float:
        """The score of what a shot does to a foe besides its Damage."""
        score = HINDRANCE_VALUE if band.hinders else 0.0
        if foe.unit.id in self.survey.declared.attackers:  # It may have to stay in what lingers.
            score += stop_score(self.survey, foe.unit, damage, {})
            return score + band.lingering * foe.value_per_damage
        return score + FOE_STAYS * band.lingering * foe.value_per_damage

    def changed(self, shot: AttackEstimate, advantage: int = 0, *added: Modifier) -> AttackEstimate:
        """The estimate with more Advantages and more modifiers."""
        score, action, foe, band, before, _, ally = shot
        added = (*shot.added, *added)
        if advantage:
            added += (Modifier("", Stat.ADVANTAGE, advantage),)
        damage = band.damage(self.survey.tension, 0, added)
        score += foe.damage_score(damage) - foe.damage_score(before)
        return AttackEstimate(score, action, foe, band, damage, added, ally)

    def bystanders_score(self, shot: AttackEstimate, caught: Iterable[Unit]) -> float:
        """The score of an area's Damage to these units, apart from its target."""
        survey, score = self.survey, 0.0
        for unit in caught:
            if unit.side is survey.unit.side:
                score -= FRIENDLY_FIRE_WEIGHT * value_lost(survey.battle, unit, shot.damage) / 2
            elif unit is not shot.foe.unit:
                foe, halved = survey.foe(unit), (_SUPPRESSING,) if shot.action == SUPPRESS else ()
                bands = (s.band for s in foe.my_attacks.shots if s.band.weapon == shot.band.weapon)
                damage = next(bands, shot.band).damage(survey.tension, 0, halved)
                score += foe.damage_score(damage) + self._later_score(foe, shot.band, damage)
        return score

    def variants(self, shot: AttackEstimate) -> list[AttackEstimate]:
        """An Attack with its risk of straying, and any Suppress or Assist that may score more."""
        survey, foe, band = self.survey, shot.foe, shot.band
        partner = foe.unit.duel
        strays = partner and partner != survey.unit.id and not band.is_area
        found = [self._straying(shot) if strays else shot]
        if shot.action != ATTACK:
            return found
        pinning = suppress_score(survey, foe, shot.damage.mean / 2)
        if pinning or (partner and partner != survey.unit.id):
            halved = self.changed(shot, 0, _SUPPRESSING)
            found.append(halved._replace(score=halved.score + pinning, action=SUPPRESS))
        if survey.allies and not band.is_area and not strays:
            gain, ally = self.best_assist(foe)
            if gain > 0:
                assist = self.changed(shot, ASSISTING.amount)
                score = assist.score + gain * (1 - assist.damage.at_least(foe.unit.left))
                if score > shot.score:
                    found.append(assist._replace(score=score, action=ASSIST, ally=ally))
        return found

    def best_assist(self, foe: Foe) -> tuple[float, str]:
        """The most that an Assist against this foe gains, and the id of the Ally for it."""
        if foe not in self._assists:
            survey = self.survey
            gains = [(assist_score(survey, each.unit, foe), each.unit.id) for each in survey.allies]
            self._assists[foe] = max(gains)
        return self._assists[foe]

    def _straying(self, shot: AttackEstimate) -> AttackEstimate:
        battle = self.survey.battle
        if battle.has(self.survey.unit, Flag.NEVER_STRAYS):
            return shot
        chance = STRAY_CHANCE / 2 ** max(0, shot.band.numbers.advantage)
        harm = FRIENDLY_FIRE_WEIGHT * value_lost(battle, battle[shot.foe.unit.duel], shot.damage)
        return shot._replace(score=shot.score - chance * (shot.score + harm / 2))
