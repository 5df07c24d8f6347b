"""Talking a Grunt into standing down: the one use of a Skill in an Operation (p. 99)."""

from collections.abc import Iterator
from fractions import Fraction

from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import PLOT_ARMOR, USE, Consequence, Cost, SideEffect
from ggg_tui.rules.cores import defeat_pilot, has_pilot, leave, pilot_withstands
from ggg_tui.rules.counts import Count, Counts
from ggg_tui.rules.dice import roll_dice
from ggg_tui.rules.events import Told
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.orders import Dial, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.roll_terms import ForTest
from ggg_tui.rules.sheet import LAYERS, Appeal, Tier
from ggg_tui.rules.skill_dice import SkillDice, miracle_price
from ggg_tui.rules.state import Body, Fate, Unit

TALK_DOWN = "Talk Down"
APPEAL = "by"  # A dial. Left off, it means the pilot's first Appeal.
_TIMES_ADDRESSED = Count(TALK_DOWN)
_APPEALS_SPENT = Counts[str](TALK_DOWN)


class TalkDown(Action):
    name = TALK_DOWN
    hostile = True

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        if not (has_pilot(unit) and _appeals(unit)):
            return "needs a pilot"
        deaf = all(_why_not_talk(battle, foe) for foe in battle.enemies(unit))
        return "no Grunt will listen" if deaf else None

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        """An order for each Grunt that will listen, with the first Appeal that has any chance."""
        appeals = _appeals(unit)
        listeners = (f for f in battle.enemies(unit) if appeals and not _why_not_talk(battle, f))
        for foe in listeners:
            best = next((each for each in appeals if chance(battle, each, foe)), appeals[0])
            setting = "" if best is appeals[0] else best.name
            yield Order(self.name, target=foe.id).turned(APPEAL, setting)

    def dials(self, plan: Plan) -> Iterator[Dial]:
        if others := [appeal.name for appeal in _appeals(plan.unit)[1:]]:
            yield Dial(APPEAL, "Trait or Miracle", ("", *others), costly=True)

    def check(self, plan: Plan) -> str | None:
        foe = next((f for f in plan.battle.enemies(plan.unit) if f.id == plan.order.target), None)
        if foe is None:
            return "choose an enemy Grunt"
        hopeless = not chance(plan.battle, appeal_of(plan), foe)
        return _why_not_talk(plan.battle, foe) or ("no roll could pass" if hopeless else None)

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        chance = talk_down_chance(plan)
        yield SideEffect(plan.order.target, self.name, "stands down", chance, hinders=True)
        appeal = appeal_of(plan)
        if appeal.once:
            yield Cost(plan.unit.id, appeal.name, USE, exact=not appeal.retry)
        if appeal.miracle:
            dice = _dice(appeal, plan.battle[plan.order.target], 1 if appeal.retry else 0)
            most = appeal.price or miracle_price(dice.spread.most + appeal.modifier)
            yield Cost(plan.unit.id, appeal.name, PLOT_ARMOR, most, exact=bool(appeal.price))

    def remarks(self, plan: Plan) -> Iterator[str]:
        appeal, foe = appeal_of(plan), plan.battle[plan.order.target]
        yield f"{appeal.name}, {_dice(appeal, foe)}{appeal.modifier:+} v {_dn(plan.battle)}"

    def perform(self, plan: Plan) -> Flow[None]:
        battle, unit, foe = plan.battle, plan.unit, plan.battle[plan.order.target]
        appeal, dn = appeal_of(plan), _dn(battle)
        _TIMES_ADDRESSED.add(foe)
        result = yield from _test(battle, unit, appeal, _dice(appeal, foe))
        spent = not appeal.retry
        if appeal.retry and result < dn:
            result, spent = (yield from _test(battle, unit, appeal, _dice(appeal, foe, 1))), True
        if appeal.once and spent:
            _APPEALS_SPENT.of(appeal.name).add(unit)
        if result >= dn:
            leave(battle, foe, Fate.STOOD_DOWN, unit)
        else:
            battle.emit(Told(foe.id, "fights on, and will not listen again"))
        if appeal.miracle and unit.fate is None:
            price = appeal.price or miracle_price(result)
            if not (yield from pilot_withstands(battle, unit, price, appeal.name)):
                defeat_pilot(battle, unit, None)


def chance(battle: Battle, appeal: Appeal, foe: Unit) -> Fraction:
    """The exact chance that a Grunt stands down."""
    needed = _dn(battle) - appeal.modifier
    first = _dice(appeal, foe).at_least(needed)
    return first + (1 - first) * _dice(appeal, foe, 1).at_least(needed) if appeal.retry else first


def talk_down_chance(plan: Plan) -> float:
    return float(chance(plan.battle, appeal_of(plan), plan.battle[plan.order.target]))


def appeal_of(plan: Plan) -> Appeal:
    appeals, wanted = _appeals(plan.unit), plan.order.dial(APPEAL)
    return next((each for each in appeals if each.name == wanted), appeals[0])


def _appeals(unit: Unit) -> list[Appeal]:
    """The Appeals left. Any Damage to the third Layer of Plot Armor stops a Miracle (p. 95)."""
    if (pilot := unit.sheet.pilot) is None:
        return []
    drained = unit.injury > (LAYERS - 1) * pilot.willpower
    spent = _APPEALS_SPENT.names(unit)
    return [a for a in pilot.appeals if a.name not in spent and not (a.miracle and drained)]


def _why_not_talk(battle: Battle, foe: Unit) -> str | None:
    if foe.sheet.tier is not Tier.GRUNT or foe.body is not Body.MECHA:
        return "only a Grunt will listen"
    if foe.sheet.automated or battle.has(foe, Flag.PILOTLESS):
        return "no person is aboard"
    tried = any(_TIMES_ADDRESSED.get(battle[member]) for member in battle.members(foe))
    return "it has been tried" if tried else None


def _dn(battle: Battle) -> int:
    return battle.rulebook.number(TALK_DOWN, "dn")


def _dice(appeal: Appeal, foe: Unit, more: int = 0) -> SkillDice:
    """The dice of an Appeal. Each Level that the Grunt has yet to lose is a Disadvantage."""
    hindrance = 0 if appeal.unhindered else foe.levels - foe.levels_lost
    net = appeal.advantages + more - hindrance
    # Against so high a DN, added dice always do better than a choice of dice.
    return SkillDice(net - net % 2, traded=True) if net > 1 else SkillDice(net)


def _test(battle: Battle, unit: Unit, appeal: Appeal, dice: SkillDice) -> Flow[int]:
    terms = ForTest(appeal.modifier, _dn(battle), dice)
    faces = yield from roll_dice(battle, dice.number, TALK_DOWN, unit=unit.id, terms=terms)
    result = dice.read(faces) + appeal.modifier
    words = f"{appeal.name}: [{dice.shown(faces)}]{appeal.modifier:+} = {result} v {_dn(battle)}"
    battle.emit(Told(unit.id, words))
    return result
