"""How enemies may answer an order, found by asking their `offer_*` hooks about each way it can go.

A result is worked out only when it is read, and assumes that nobody else reacts.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain

from attrs import evolve

from ggg_tui.common.caches import local_cache
from ggg_tui.rules.acting import DUEL, gives_free_action, held_action, waiting_for
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Delaying
from ggg_tui.rules.consequence_kinds import Harm, Response, direct_harm
from ggg_tui.rules.damage import earns_genre, pay_threshold
from ggg_tui.rules.forecast import Forecast, forecast
from ggg_tui.rules.gambles import outcomes
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import move
from ggg_tui.rules.odds import Spread, added_damage, certain, kept_rolls, odds
from ggg_tui.rules.options import HEADING, Option, Outlook, Purpose
from ggg_tui.rules.orders import ATTACK, ENGAGE, Order
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow, Strike, Volley
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.windows import Declaration, priced

FREE_ACTION = "a free Action"
# One way that the dice can fall: its number of ways, the Damage with no answer, and what the hook
# is asked about. That is None if the window would not open.
_Case = tuple[int, Callable[[], Outlook], object]
_Hook = Callable[..., Iterable[Option]]
_ATTACK_HOOKS: tuple[_Hook, ...] = (
    Ability.offer_before_roll,
    Ability.offer_after_roll,
    Ability.offer_on_hit,
    Ability.offer_before_damage,
)


def best_attack(battle: Battle, unit: Unit, grant: Grant) -> Forecast | None:
    """The unit's plain attack on the grant's target that has the most mean Damage, if any."""
    turn, name = Turn(unit.seat, battle, unit, grant), grant.action or ATTACK
    if name not in turn.actions or not turn.actions[name].rolls_accuracy:
        return None
    drafts = (Order(name, None, weapon, grant.target) for weapon in battle.kit(unit).weapons)
    found = (f for draft in drafts for plan in turn.plans(draft) for f in forecast(plan.use))
    shots = (each for each in found if each.target.id == grant.target)
    return max(shots, key=lambda shot: shot.odds.damage.mean, default=None)


def to_order(plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Response]:
    """The answers to an order and its attack, in the order that they would come."""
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
        yield from _to_aftermath(plan, forecasts)


def to_power(battle: Battle, option: Option) -> Iterator[Response]:
    """The answers to a Power that has been paid for."""
    cases: list[_Case] = [(1, dict, Declaration(option, {}))]
    for foe, ability in _holders(battle, option.unit, Ability.offer_on_power):
        yield from _offered(battle, foe, ability, Ability.offer_on_power, cases, option.unit, "")


def to_harm(battle: Battle, unit: Unit, harm: Harm) -> Iterator[Response]:
    """The answers to Damage that a unit deals to an enemy with no Accuracy Test."""
    hook, cases = Ability.offer_before_damage, list[_Case]()
    for amount, ways in reversed(harm.damage.ways):
        blow = Blow(battle, battle[harm.unit], amount, harm.cause, unit)
        blow.final = True
        cases.append((ways, blow.outlook, blow if amount > 0 else None))
    for foe, ability in _holders(battle, unit, hook):
        yield from _offered(battle, foe, ability, hook, cases, unit, harm.unit)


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
    offers = getattr(ability, hook.__name__)(battle, foe, about) if about else ()
    timely = (priced(battle, each) for each in offers if each.urgent or not ability.any_time)
    timely = (evolve(each, genre=0) if credit else each for each in timely)
    return [option for option in timely if option.refusal in (None, HEADING)]


def mixed(cases: Sequence[tuple[Outlook, int]]) -> Outlook:
    """The Damage to each unit over cases that are each as likely as their weight."""
    units = dict.fromkeys(chain.from_iterable(outlook for outlook, _ in cases))
    return {
        key: Spread.weighted([(outlook.get(key, certain(0)), ways) for outlook, ways in cases])
        for key in units
    }


def _offered(
    battle: Battle,
    foe: Unit,
    ability: Ability,
    hook: _Hook,
    cases: Sequence[_Case],
    actor: Unit,
    target: str,
    credit: bool = False,
) -> Iterator[Response]:
    """The Response of an ability, if it is on offer in any of the cases. The worst comes first."""
    usable = partial(_usable, battle, foe, ability, hook, credit=credit)
    first = next((option for _, _, about in cases for option in usable(about)), None)
    if first is None:
        return

    def result(option: Option) -> Outlook:
        found = dict(option.outlook() if option.outlook else {})
        if option.reroll:  # Each target of an area has a Response of its own.
            return {key: damage for key, damage in found.items() if key == target}
        if actor.id in found:
            found[actor.id] = direct_harm(battle, actor, found[actor.id], option.name).damage
        return found

    def outlook() -> Outlook:
        answered = ((usable(about), unanswered, ways) for ways, unanswered, about in cases)
        return mixed([(result(o[0]) if o else plain(), ways) for o, plain, ways in answered])

    worst = result(first)
    if not worst:
        yield Response(foe.id, ability.gear.name, first.purpose, target)
        return
    back, lazy = worst.get(actor.id, certain(0)).most, local_cache(outlook)
    yield Response(foe.id, ability.gear.name, first.purpose, target, lazy, back)


def _to_attack(plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Response]:
    battle, unit = plan.battle, plan.unit
    holders = {hook: found for hook in _ATTACK_HOOKS if (found := _holders(battle, unit, hook))}
    # A target that loses a Level gains a Genre Point, in time to guard the later ones.
    earning: set[str] = set()
    for strike, shot in zip(Volley(plan.use).strikes, forecasts, strict=True) if holders else ():
        target = strike.target
        if target.side is unit.side:
            continue
        rolled = _rolled(strike)
        for hook, found in holders.items():
            cases: list[_Case] = [(1, dict, strike)]
            if hook is not Ability.offer_before_roll:
                cases = [(ways, each.outlook, _subject(hook, each)) for each, ways in rolled]
            for foe, ability in found:
                credit = foe.id in earning and hook in _ATTACK_HOOKS[2:]
                yield from _offered(battle, foe, ability, hook, cases, unit, target.id, credit)
        if shot.level and earns_genre(target, target.levels_lost + 1):
            earning.add(target.id)


def _subject(hook: _Hook, strike: Strike) -> Strike | Volley | None:
    """What a hook is asked about once a strike is rolled, or None if that needs no answer."""
    if hook is Ability.offer_on_hit:
        return strike if strike.result.hit else None
    if hook is Ability.offer_before_damage:
        return strike if strike.damage else None
    alone = copy(strike.volley)
    alone.strikes = [strike]
    harmless = not (strike.result.hit or strike.damage)
    return None if harmless and odds(strike.numbers).hits else alone


def _rolled(strike: Strike) -> list[tuple[Strike, int]]:
    """The strike as each way that its dice can fall leaves it, with the most Damage first."""
    rolls, ways_of = {}, Counter[tuple[int, int]]()
    for roll, ways in kept_rolls(strike.numbers):
        key = roll.total, roll.die % 2  # Nothing else about a roll matters.
        rolls[key] = roll
        ways_of[key] += ways
    found = []
    for added, faces in Counter(outcomes(strike.attack.gambles())).items():
        for direct, wound, count in added_damage(strike.numbers):
            for key, roll in rolls.items():
                trial = strike.with_roll(roll)
                trial.amount, trial.wound, trial.settled = direct, wound, True
                if added:
                    trial.add(*added)
                found.append((trial, faces * count * ways_of[key]))
    return sorted(found, key=lambda each: -each[0].damage)


def by_level(unit: Unit, damage: Spread) -> list[tuple[int, int]]:
    """An amount of Damage for each state that it may leave a unit in, with its number of ways.

    The states are unhurt, hurt in each Level, and destroyed. The most Damage comes first.
    """
    found: dict[tuple[bool, int], tuple[int, int]] = {}
    for amount, ways in reversed(damage.ways):
        lost = (unit.damage + min(amount, unit.left)) // unit.level_size
        most, earlier = found.get((amount > 0, lost), (amount, 0))
        found[amount > 0, lost] = most, earlier + ways
    return list(found.values())


def _after(plan: Plan, foe: str = "", damage: int = 0) -> Aftermath:
    """An order as it would stand on a copy of the battle, once it has dealt a foe this Damage."""
    battle, engaging = plan.battle.fork(), plan.order.action == ENGAGE
    unit = battle[plan.unit.id]
    play_out(move(battle, unit, plan.route, engaging=engaging))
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


def _to_aftermath(plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Response]:
    battle, hook = plan.battle, Ability.offer_in_aftermath
    taken = {each.target.id: each.odds.damage for each in forecasts}

    @local_cache
    def cases(foe: str) -> list[tuple[int, Aftermath]]:
        amounts = by_level(battle[foe], taken.get(foe, certain(0)))
        return [(ways, _after(plan, foe, amount)) for amount, ways in amounts]

    for foe, ability in _holders(battle, plan.unit, Ability.foresee_reply):
        for _, after in cases(foe.id):
            later = after.plan.battle
            if grant := ability.foresee_reply(later, later[foe.id], after):
                yield _reply(plan, foe, ability.name, cases(foe.id), grant)
                break
    for foe, ability in () if plan.use.silenced else _holders(battle, plan.unit, hook):
        if foe.id in (plan.order.target, *taken):
            yield from _in_aftermath(plan, foe, ability, cases(foe.id))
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
