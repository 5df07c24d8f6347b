"""How enemies may answer an order, found by asking their `offer_*` hooks about each way it can go.

A result is worked out only when it is read, and assumes that nobody else reacts.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain
from typing import NamedTuple

from attrs import evolve

from ggg_tui.common.caches import local_cache
from ggg_tui.common.classes import define
from ggg_tui.rules.acting import DUEL, gives_free_action, held_action, waiting_for
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Delaying
from ggg_tui.rules.consequence_kinds import Harm, Response, When, direct_harm
from ggg_tui.rules.damage import earns_genre, pay_threshold
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.gambles import outcomes
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.movement import move
from ggg_tui.rules.odds import Spread, added_damage, certain, kept_rolls, odds
from ggg_tui.rules.options import HEADING, Option, Outlook, Purpose
from ggg_tui.rules.orders import ENGAGE
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow, Strike, Volley
from ggg_tui.rules.threats import best_attack
from ggg_tui.rules.turn import Grant
from ggg_tui.rules.windows import PaidPower, priced

FREE_ACTION = "a free Action"
_Hook = Callable[..., Iterable[Option]]
_Rolled = list[tuple[Strike, int]]  # Each with its number of ways.
_ATTACK_HOOKS: tuple[_Hook, ...] = (
    Ability.offer_before_roll,
    Ability.offer_after_roll,
    Ability.offer_on_hit,
    Ability.offer_before_damage,
)


class _Case(NamedTuple):
    """One way that the dice can fall."""

    ways: int
    unanswered: Callable[[], Outlook]
    subject: object  # What the hook is asked about, or None if there is nothing to answer.


@define
class _Window:
    """A timing window that an order or an option opens to the actor's enemies."""

    battle: Battle
    hook: _Hook
    actor: Unit
    target: str
    cases: Callable[[], Sequence[_Case]]
    samples: Sequence[object]  # The subjects that show whether an answer is on offer, worst first.
    earners: Collection[str] = ()  # Those who may gain a Genre Point before it opens.

    def responses(self, holders: Iterable[tuple[Unit, Ability]]) -> Iterator[Response]:
        for foe, ability in holders:
            if ability.only_for_itself and foe.id != self.target:
                continue
            usable = partial(self._usable, foe, ability)
            # There may be many bystanders, and only the worst case and the mildest matter to them.
            samples = self.samples
            if foe.id != self.target:
                samples = [*samples[:1], *samples[1:][-1:]]
            if first := next((option for each in samples for option in usable(each)), None):
                found = Response(foe.id, ability.gear.name, first.purpose, self.target)
                yield self._with_result(found, first, usable) if first.outlook else found

    def _usable(self, foe: Unit, ability: Ability, subject: object) -> list[Option]:
        return _usable(self.battle, foe, ability, self.hook, subject, foe.id in self.earners)

    def _with_result(
        self, response: Response, worst: Option, usable: Callable[[object], list[Option]]
    ) -> Response:
        @local_cache
        def outlook() -> Outlook:
            answered = ((usable(case.subject), case) for case in self.cases())
            return mixed(
                [(self._result(o[0]) if o else c.unanswered(), c.ways) for o, c in answered]
            )

        back = {} if worst.reroll else self._result(worst)
        return response._replace(
            outlook=outlook, most_back=back.get(self.actor.id, certain(0)).most
        )

    def _result(self, option: Option) -> Outlook:
        found, actor = dict(option.outlook() if option.outlook else {}), self.actor
        if option.reroll:  # Each target of an area has a Response of its own.
            return {key: damage for key, damage in found.items() if key == self.target}
        if actor.id in found:
            found[actor.id] = direct_harm(self.battle, actor, found[actor.id], option.name).damage
        return found


def to_order(
    plan: Plan, forecasts: Sequence[Forecast], recoil: int, further: Callable[[str], Spread]
) -> Iterator[Response]:
    """The answers to an order and its attack, in the order that they would come.

    `recoil` is the most Damage that the Action brings on its own unit, before any defense.
    `further` gives what it may deal to a unit besides the attack's own Damage.
    """
    battle, unit = plan.battle, plan.unit
    for foe in waiting_for(plan):
        if held := held_action(foe, unit):
            grant = Grant(held.name, held.subject, target=unit.id)
            yield _reply(plan, foe, f"a held {held.subject}", [(1, _after(plan))], grant)
    if plan.action.genre:
        power = Option(unit, plan.action.name, Purpose.OFFENSE, lambda: None, genre=1)
        yield from to_power(battle, power)
    if forecasts and not plan.use.silenced:
        yield from _to_attack(plan, forecasts)
    if plan.action.offensive and not plan.action.prepares:
        yield from _to_aftermath(plan, forecasts, recoil, further)


def to_power(battle: Battle, option: Option) -> Iterator[Response]:
    """The answers to a Power that has been paid for."""
    hook, declared = Ability.offer_on_power, PaidPower(option, {})
    window = _Window(battle, hook, option.unit, "", list, [declared])
    return window.responses(_holders(battle, option.unit, hook))


def to_harm(battle: Battle, unit: Unit, harm: Harm, earners: Collection[str]) -> Iterator[Response]:
    """The answers to Damage that an enemy takes with no Accuracy Test."""
    hook, cases = Ability.offer_before_damage, []
    if harm.when is When.REPRISAL and battle[harm.unit].left > 1:
        battle = battle.fork()
        battle[harm.unit].damage += 1  # It has been hurt by then, so it may have something to mend.
    for amount, ways in reversed(harm.damage.ways):
        blow = Blow(battle, battle[harm.unit], amount, harm.cause, unit)
        blow.final = True
        cases.append(_Case(ways, blow.outlook, blow if amount > 0 else None))
    window = _Window(battle, hook, unit, harm.unit, lambda: cases, _subjects(cases), earners)
    return window.responses(_holders(battle, unit, hook))


def _subjects(cases: Iterable[_Case]) -> list[object]:
    return [case.subject for case in cases if case.subject]


def _holders(battle: Battle, unit: Unit, hook: Callable[..., object]) -> list[tuple[Unit, Ability]]:
    """The abilities of the unit's enemies that have a hook, each with its holder."""
    foes = [u for u in battle.present if u.side is not unit.side and u.body is not Body.PASSENGER]
    return [(foe, each) for foe in battle.reachable(unit, foes) for each in battle.kit(foe)[hook]]


def _usable(
    battle: Battle, foe: Unit, ability: Ability, hook: _Hook, about: object, credit: bool = False
) -> list[Option]:
    """What a foe could pay for, less what is on offer only because any time will do.

    With `credit` it is taken to have a Genre Point.
    """
    found = []
    for offer in getattr(ability, hook.__name__)(battle, foe, about) if about else ():
        if offer.urgent or not ability.any_time:
            option = evolve(priced(battle, offer), genre=0) if credit else priced(battle, offer)
            if option.refusal in (None, HEADING):
                found.append(option)
    return found


def mixed(cases: Sequence[tuple[Outlook, int]]) -> Outlook:
    """The Damage to each unit over cases that are each as likely as their weight."""
    units = dict.fromkeys(chain.from_iterable(outlook for outlook, _ in cases))
    return {
        key: Spread.weighted([(outlook.get(key, certain(0)), ways) for outlook, ways in cases])
        for key in units
    }


def _to_attack(plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Response]:
    battle, unit = plan.battle, plan.unit
    holders = {hook: found for hook in _ATTACK_HOOKS if (found := _holders(battle, unit, hook))}
    # A target that loses a Level gains a Genre Point, in time to guard the later ones.
    earners: tuple[str, ...] = ()
    for strike, shot in zip(Volley(plan.use).strikes, forecasts, strict=True) if holders else ():
        target = strike.target
        if target.side is unit.side:
            continue
        added = added_damage(strike.numbers)
        every, hardest = local_cache(partial(_rolled, strike, added)), _rolled(strike, added[-1:])
        for hook, found in holders.items():
            samples = _subjects(_cases(hook, strike, hardest.copy))
            cases = partial(_cases, hook, strike, every)
            paid = earners if hook in (Ability.offer_on_hit, Ability.offer_before_damage) else ()
            yield from _Window(battle, hook, unit, target.id, cases, samples, paid).responses(found)
        if shot.level and earns_genre(target, target.levels_lost + 1):
            earners += (target.id,)


def _cases(hook: _Hook, strike: Strike, rolled: Callable[[], _Rolled]) -> list[_Case]:
    if hook is Ability.offer_before_roll:
        return [_Case(1, dict, strike)]
    return [_Case(ways, each.outlook, _subject(hook, strike, each)) for each, ways in rolled()]


def _subject(hook: _Hook, strike: Strike, settled: Strike) -> Strike | Volley | None:
    """What a hook is asked about if a strike ends as `settled`, or None if that needs no answer."""
    if settled.target is not strike.target:
        return None  # It strayed onto the attacker's Ally.
    if hook is Ability.offer_on_hit:
        return settled if settled.result.hit else None
    if hook is Ability.offer_before_damage:
        return settled if settled.damage else None
    if not (settled.result.hit or settled.damage) and odds(strike.numbers).hits:
        return None
    volley, rolled = copy(strike.volley), copy(strike)
    volley.strikes, rolled.roll = [rolled], settled.roll
    return volley


def _rolled(strike: Strike, damage_dice: Sequence[tuple[int, int, int]]) -> _Rolled:
    """The strike as each way that its dice can fall leaves it, with the most Damage first."""
    rolls, ways_of = {}, Counter[tuple[int, int]]()
    for roll, ways in kept_rolls(strike.numbers):
        key = roll.total, roll.die % 2  # Nothing else about a roll matters.
        rolls[key] = roll
        ways_of[key] += ways
    found = []
    for added, faces in Counter(outcomes(strike.attack.gambles())).items():
        for direct, wound, count in damage_dice:
            for key, roll in rolls.items():
                trial = strike.with_roll(roll)
                trial.amount, trial.wound, trial.settled = direct, wound, True
                if added:
                    trial.add(*added)
                found.append((trial, faces * count * ways_of[key]))
    return sorted(found, key=lambda each: -each[0].damage)


def by_level(unit: Unit, damage: Spread) -> list[tuple[int, int]]:
    """The least Damage for each state that it may leave a unit in, with the state's number of ways.

    The states are destroyed, as badly hurt as it could survive, hurt in each Level, and unhurt.
    """
    found: dict[tuple[bool, bool, int], tuple[int, int]] = {}
    worst = max((amount for amount, _ in damage.ways if amount < unit.left), default=0)
    for amount, ways in reversed(damage.ways):
        lost = (unit.damage + min(amount, unit.left)) // unit.level_size
        state = amount > 0, amount == worst, lost
        found[state] = amount, ways + found.get(state, (0, 0))[1]
    return list(found.values())


def _wear_down(battle: Battle, unit: Unit, damage: int) -> None:
    """Use up as much of a unit's Shields, or the like, as would stop this Damage."""
    for each in battle.kit(unit)[Ability.taking_damage]:
        if isinstance(each, Condition) and each.absorbs:
            each.spend(unit)
            if each.effect.amount > damage:
                unit.gain(evolve(each.effect, amount=each.effect.amount - damage))


def _after(plan: Plan, foe: str = "", damage: int = 0, recoil: int = 0) -> Aftermath:
    """An order as it would stand on a copy of the battle, once it has dealt a foe this Damage."""
    battle, engaging = plan.battle.fork(), plan.order.action == ENGAGE
    unit = battle[plan.unit.id]
    play_out(move(battle, unit, plan.route, engaging=engaging))
    if recoil:
        _wear_down(battle, unit, recoil)
    done = Plan(battle, plan.action, plan.order, unit, plan.route, plan.stance)
    if not foe or plan.order.weapon not in battle.kit(unit).weapons:
        return Aftermath(done)
    if plan.action.rolls_accuracy:
        done.volley = Volley(done.use)
        for strike in done.volley.strikes:
            strike.dealt = damage if strike.target.id == foe else 0
    victim = battle[foe]
    maimed = victim.maimed
    play_out(pay_threshold(battle, victim, damage, plan.order.weapon))
    victim.maimed = maimed  # It may be the one to choose, and then keeps its best Weapon.
    target = battle.state.units.get(plan.order.target)
    if engaging and target and target.fighting and target.zone == unit.zone:
        unit.duel, target.duel = target.id, unit.id
    return Aftermath(done)


def _to_aftermath(
    plan: Plan, forecasts: Sequence[Forecast], recoil: int, further: Callable[[str], Spread]
) -> Iterator[Response]:
    battle, hook = plan.battle, Ability.offer_in_aftermath
    taken = {each.target.id: each.odds.damage for each in forecasts}

    def after_taking(foe: str, damage: Spread) -> list[tuple[int, Aftermath]]:
        amounts = by_level(battle[foe], damage)
        return [(ways, _after(plan, foe, amount, recoil)) for amount, ways in amounts]

    @local_cache
    def cases(foe: str) -> list[tuple[int, Aftermath]]:
        return after_taking(foe, taken.get(foe, certain(0)))

    for foe, ability in _holders(battle, plan.unit, Ability.foresee_reply):
        for _, after in cases(foe.id):
            later = after.plan.battle
            if grant := ability.foresee_reply(later, later[foe.id], after):
                yield _reply(plan, foe, ability.name, cases(foe.id), grant)
                break
    for foe, ability in () if plan.use.silenced else _holders(battle, plan.unit, hook):
        if foe.id in (plan.order.target, *taken):
            found = list(_in_aftermath(plan, foe, ability, cases(foe.id)))
            if not found and (more := further(foe.id)).most > 0:
                # A Level that is lost to it may earn the Genre Point that pays for an answer.
                worse = after_taking(foe.id, taken.get(foe.id, certain(0)).plus(more))
                found += _in_aftermath(plan, foe, ability, worse)
            yield from found
    if gives_free_action(plan):
        grant = Grant(DUEL, target=plan.unit.id, may_move=False)
        yield _reply(plan, battle[plan.unit.duel], FREE_ACTION, cases(plan.unit.duel), grant)


def _in_aftermath(
    plan: Plan, foe: Unit, ability: Ability, cases: Sequence[tuple[int, Aftermath]]
) -> Iterator[Response]:
    """The Response of an ability that is on offer once an Offensive Action is over."""
    found: list[tuple[list[Option], int]] = []
    for ways, after in cases:
        later = after.plan.battle
        about = after if later[foe.id].fate is None else None
        found.append(
            (_usable(later, later[foe.id], ability, Ability.offer_in_aftermath, about), ways)
        )
    if first := next((options[0] for options, _ in found if options), None):
        results = [(o[0].outlook() if o and o[0].outlook else {}, ways) for o, ways in found]
        response = Response(foe.id, ability.gear.name, first.purpose)
        yield _with_result(response, plan.unit, mixed(results))


def _reply(
    plan: Plan, foe: Unit, cause: str, cases: Sequence[tuple[int, Aftermath]], grant: Grant
) -> Response:
    """The Response of a foe that is granted an Action, if it takes its best shot."""
    results: list[tuple[Outlook, int]] = []
    for ways, after in cases:
        later = after.plan.battle
        shot = best_attack(later, later[foe.id], grant) if later[foe.id].on_field else None
        if shot is None and grant.cause == Delaying.name:  # It may strike before the Move.
            shot = best_attack(plan.battle, foe, grant)
        results.append(({grant.target: shot.odds.damage} if shot else {}, ways))
    return _with_result(Response(foe.id, cause, Purpose.OFFENSE), plan.unit, mixed(results))


def _with_result(response: Response, actor: Unit, outlook: Outlook) -> Response:
    back = outlook.get(actor.id, certain(0)).most
    return response._replace(outlook=lambda: outlook, most_back=back)
