"""How the AI chooses the Mothership's calls, and when it makes those that deal no Damage."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ggg_tui.abilities.spreading import landing_zone
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.coming_attacks import COMING_ATTACK_WEIGHT
from ggg_tui.gm.scored_orders import ScoredOrder, scored
from ggg_tui.gm.survey import Foe, RatedUnit, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.odds import certain
from ggg_tui.rules.orders import ON, Order
from ggg_tui.rules.turn import Turn
from ggg_tui.rulesets.gunbare.rules.bands import ZONES_PER_BAND
from ggg_tui.rulesets.gunbare.rules.mothership import (
    ArmoryShot,
    GravHarpoons,
    IsolationSubstructure,
    MassDriver,
    MemeticProjection,
    MissileMassacre,
)

CALL_COST = 0.05  # Score for using up a call, which might do more later.
MEMETIC_SHARE = 0.5  # Share of a foe's attack that Memetic Projection is worth.
SHORT_REACH = 2  # Zones of reach up to which a thrown foe loses a Turn in coming back.
ARMORY_VALUE = 0.03  # Score of an Armory Shot, for each point of Energy that a Weapon costs.


def preparation_score(survey: Survey, call: str) -> float:
    """About what a call will be worth when its moment comes."""
    foes, number = survey.foes, survey.battle.rulebook.number
    match call:
        case MassDriver.name:
            return max((f.damage_score(certain(number(call, "damage"))) for f in foes), default=0)
        case MissileMassacre.name:
            return float_sum(foe.damage_score(certain(number(call, "damage"))) for foe in foes)
        case MemeticProjection.name:
            return MEMETIC_SHARE * max((_best(survey, f, survey.our_side) for f in foes), default=0)
        case GravHarpoons.name:
            short = (foe for foe in foes if foe.its_attacks.reach <= SHORT_REACH)
            return COMING_ATTACK_WEIGHT * float_sum(
                _best(survey, foe, survey.our_side) for foe in short
            )
        case IsolationSubstructure.name:
            pairs = ((caller, foe) for caller in survey.our_side for foe in foes)
            return max((_isolation_score(survey, *pair) for pair in pairs), default=0)
    assert call == ArmoryShot.name
    gear = (gear for each in survey.our_side for gear in each.unit.sheet.gear)
    return ARMORY_VALUE * max((each.weapon.energy for each in gear if each.weapon), default=0)


def call_orders(turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
    """The uses of Grav Harpoons and the Isolation Substructure, which pay by where foes end up."""
    drafts: list[tuple[Order, float, str]] = []
    if turn.unit.effect(GravHarpoons.name):
        throw, pull = (_harpoons_score(survey, n * ZONES_PER_BAND) for n in (1, -1))
        order = Order(GravHarpoons.name)
        drafts.append((order, throw, "throwing them out of Range"))
        drafts.append((order.turned(GravHarpoons.PULL, ON), pull, "pulling them into Range"))
    for foe in survey.foes if turn.unit.effect(IsolationSubstructure.name) else ():
        order = Order(IsolationSubstructure.name, target=foe.unit.id)
        score = _isolation_score(survey, survey.me, foe)
        drafts.append((order, score, f"{foe.unit.id} can do less harm shut in with it"))
    for order, score, why in drafts:
        if score > CALL_COST and isinstance(plan := turn.judge(order), Plan):
            yield scored(survey, plan, score - CALL_COST, why)


def _best(survey: Survey, attacker: RatedUnit, targets: Sequence[RatedUnit]) -> float:
    """The score of a unit's best attack on any of these, once it is in Range."""
    scores = (survey.matchup(attacker, t).best_damage * t.value_per_damage for t in targets)
    return max(scores, default=0)


def _harpoons_score(survey: Survey, zones: int) -> float:
    """How much the next attacks of both sides gain the unit's, if every foe is thrown so far."""
    battle, origin = survey.battle, survey.unit.zone

    def balance(foes: Sequence[RatedUnit]) -> float:
        ours = (survey.best_threat(ally, foes) for ally in survey.allies)
        theirs = (survey.best_threat(foe, survey.our_side) for foe in foes)
        return float_sum(t.value for t in ours if t) - float_sum(t.value for t in theirs if t)

    units = (foe.unit for foe in survey.foes)
    thrown = (evolve(unit, zone=landing_zone(battle, unit, origin, zones)) for unit in units)
    after = [RatedUnit(battle, unit) for unit in thrown]
    return COMING_ATTACK_WEIGHT * (balance(after) - balance(survey.foes))


def _isolation_score(survey: Survey, caller: RatedUnit, foe: Foe) -> float:
    """How much the attacks of both sides gain the caller's, while it is shut in with this foe."""
    allies = [each for each in survey.our_side if each is not caller]
    others = [each for each in survey.foes if each is not foe]

    def balance(ours: Sequence[RatedUnit], theirs: Sequence[RatedUnit]) -> float:
        dealt = float_sum(_best(survey, each, theirs) for each in ours)
        return dealt - float_sum(_best(survey, each, ours) for each in theirs)

    inside = survey.matchup(caller, foe).duel_damage() * foe.value_per_damage
    inside -= survey.matchup(foe, caller).duel_damage() * caller.value_per_damage
    gain = inside + balance(allies, others) - balance(survey.our_side, survey.foes)
    rounds = survey.battle.rulebook.number(IsolationSubstructure.name, "rounds")
    return COMING_ATTACK_WEIGHT * rounds * gain
