"""Making an attack, step by step, with each timing window in its place."""

from collections.abc import Callable
from contextlib import ExitStack
from copy import copy
from functools import partial

from ggg_tui.rules import stakes
from ggg_tui.rules.arithmetic import D10, Roll
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import run
from ggg_tui.rules.damage import land, react_to, reactions_to, reveal_if_effective
from ggg_tui.rules.dice import roll_dice, roll_die
from ggg_tui.rules.events import DiceRolled, Fired, Struck, Told
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.kept_die import keep_a_die
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import kept_rolls, odds
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.roll_terms import ForAttack, ForOther
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.targeting import Use
from ggg_tui.rules.windows import Case, Moment, Timing, offers_of, open_window, priced

_EXTRA_DIE = ForOther("The kept 10 adds this die to the Accuracy Test.")
_MORE_DAMAGE = ForOther("This is added to the attack's Damage.")


def fire(use: Use, meanwhile: Callable[[], Flow[None]] | None = None) -> Flow[Volley]:
    """Make an attack. `meanwhile` happens after its dice are final, and before its Damage."""
    battle, attacker = use.battle, use.unit
    volley = Volley(use)
    battle.energy_source(attacker).energy -= use.energy
    _reveal_weapon(use)
    battle.emit(Fired(attacker.id, use.gear.name, use.weapon.type, volley.zones, use.energy))
    yield from run(use.call(Ability.on_attack_declared, volley))

    for strike in volley.strikes:
        target = strike.target
        _reveal_modifiers(strike.attack)
        yield from _offer_before_the_roll(strike)
        if strike.target is not target:
            _reveal_modifiers(strike.attack)
    if volley.strikes:
        yield from _test_accuracy(volley)
        yield from _offer_rerolls(volley)
        yield from _add_damage_dice(volley)
    for strike in volley.strikes:
        yield from _finish_rolling(strike)
    # A generator runs only once, so the Weapon is spent at the first `yield from` below.
    spending = spend_weapon(use, [strike.intended for strike in volley.strikes])
    if meanwhile:
        yield from spending  # Now, so that no Action in the meantime can fire it again.
        with ExitStack() as waiting:
            for strike in volley.strikes:
                waiting.enter_context(strike.updating_defenses())
            yield from meanwhile()
    for strike in volley.strikes:
        yield from _resolve(strike)

    yield from spending
    yield from run(use.call(Ability.on_attack_end, volley))
    return volley


def spend_weapon(use: Use, targets: list[Unit]) -> Flow[None]:
    yield from run(use.call(Ability.on_weapon_spent, use, targets))


def reroll(volley: Volley, modifier: Modifier) -> Flow[None]:
    for strike in volley.strikes:
        strike.add(modifier)
    yield from _test_accuracy(volley)


def _reveal_weapon(use: Use) -> None:
    for gear in filter(None, (use.gear, use.second)):
        use.battle.reveal(use.unit, gear.name)
    if use.shape:
        for ability in use.unit_kit[Ability.modify_shape]:
            use.battle.reveal(use.unit, ability.name)


def _reveal_modifiers(attack: Attack) -> None:
    """Reveal the entries behind an attack's modifiers, each only on the unit that has it."""
    battle = attack.battle
    for unit, modifiers in (attack.attacker, attack.offense), (attack.target, attack.defense):
        if battle[unit.turn_owner].secret:
            for modifier in modifiers():
                # An effect may be an enemy's doing.
                if not unit.effect(modifier.source) and _could_matter(attack, modifier):
                    battle.reveal(unit, modifier.source)


def _could_matter(attack: Attack, modifier: Modifier) -> bool:
    """False for a modifier that starts beyond any Damage that the attack could deal."""
    if not modifier.beyond:
        return True
    profile = attack.profile()
    without = profile._replace(modifiers=tuple(m for m in profile.modifiers if m != modifier))
    return odds(without.numbers()).damage != odds(profile.numbers()).damage


def _offer_before_the_roll(strike: Strike) -> Flow[None]:
    def moment() -> Moment:
        source, outlook = strike.attacker.id, strike.outlook_before_roll()
        defenses = strike.volley.defenses
        return Moment(Timing.TARGETED, source, strike.cause, outlook, defenses=defenses)

    offers = offers_of(Ability.offer_before_roll, strike.battle, strike)
    yield from open_window(strike.battle, strike.target, offers, moment, silenced=strike.silenced)


def _test_accuracy(volley: Volley) -> Flow[None]:
    battle, cause, unit = volley.battle, volley.use.gear.name, volley.attacker.id
    at_stake = partial(stakes.of_accuracy_test, volley.strikes)
    terms = ForAttack(volley.strikes)
    row = yield from roll_dice(battle, volley.dice_needed, cause, D10, unit, at_stake, terms)
    for strike in volley.strikes:
        strike.read(row)
    yield from keep_a_die(volley)
    tens = [s for s in volley.strikes if s.numbers.ten_adds_a_die and s.roll.die == D10]
    if tens:
        on_extra = partial(stakes.of_extra_die, tens)
        (extra,) = yield from roll_dice(battle, 1, cause, D10, unit, on_extra, _EXTRA_DIE)
        for strike in tens:
            strike.roll = strike.roll._replace(extra=extra)
    for strike in volley.strikes:
        battle.emit(strike.report())


def _offer_rerolls(volley: Volley) -> Flow[None]:
    def moment() -> Moment:
        tests = tuple(strike.report() for strike in volley.strikes)
        source, cause, cases = volley.attacker.id, volley.use.gear.name, partial(_cases, volley)
        outlook, defenses = volley.outlook(), volley.defenses
        return Moment(Timing.ROLLED, source, cause, outlook, tests, cases, defenses, first)

    first = volley.strikes[0]
    offers = offers_of(Ability.offer_after_roll, volley.battle, volley)
    yield from open_window(volley.battle, first.target, offers, moment, silenced=first.silenced)


def _cases(volley: Volley, seat: str, reroll: Modifier | None) -> list[list[Case]]:
    """For each target, the ways that the attack could go. See `Moment.cases`."""

    def case(strike: Strike, roll: Roll, ways: int) -> Case:
        trial = strike.with_roll(roll)
        victim = trial.target
        may_answer = victim.seat == seat and victim.side is not trial.silenced
        offered = (
            priced(volley.battle, o) for o in (reactions_to(trial, victim) if may_answer else ())
        )
        answers = [option for option in offered if option.outlook and not option.refusal]
        return Case(ways, victim.id, trial.spread_with(), answers)

    if reroll is None:
        return [[case(strike, strike.roll, 1)] for strike in volley.strikes]
    again = [copy(strike) for strike in volley.strikes]
    for strike in again:
        strike.add(reroll)
    return [[case(strike, *kept) for kept in kept_rolls(strike.numbers)] for strike in again]


def _add_damage_dice(volley: Volley) -> Flow[None]:
    """Roll the added Damage dice once. Each target reads as many as it needs."""
    count = max(strike.numbers.damage_dice for strike in volley.strikes)
    at_stake = partial(stakes.of_damage_dice, volley.strikes)
    row = yield from roll_dice(
        volley.battle, count, "Damage", D10, volley.attacker.id, at_stake, _MORE_DAMAGE
    )
    if row:
        volley.battle.emit(DiceRolled(volley.attacker.id, "added Damage", D10, row))
    for strike in volley.strikes:
        strike.amount = sum(row[: strike.numbers.damage_dice])
        if (sides := strike.numbers.wound_die) and strike.damage:
            outlook = partial(stakes.of_wound_die, strike)
            strike.wound = yield from roll_die(
                volley.battle, volley.attacker, strike.cause, sides, outlook, _MORE_DAMAGE
            )


def _roll_gambles(strike: Strike) -> Flow[None]:
    for name, faces in strike.attack.gambles():
        face = faces[0]
        if len(faces) > 1:
            sides, unit = len(faces), strike.attacker.id
            at_stake = stakes.on_die(partial(stakes.of_gamble, strike, faces), sides)
            terms = ForOther(faces=tuple(each.label for each in faces))
            (die,) = yield from roll_dice(strike.battle, 1, name, sides, unit, at_stake, terms)
            face = faces[die - 1]
            words = f"{name}: d{sides} shows {die}, {face.label or 'nothing'}"
            strike.battle.emit(Told(strike.target.id, words))
        strike.faces[name] = face
        strike.add(*face.modifiers)


def _finish_rolling(strike: Strike) -> Flow[None]:
    """Decide whom the strike hits, and roll the gambles that follow a hit."""
    if strike.result.strayed:
        _reveal_modifiers(Attack.of(strike.use, strike.battle[strike.target.duel]))
    strike.choose_duellist()
    if strike.result.hit or strike.damage:
        yield from _roll_gambles(strike)
    strike.settled = True


def _resolve(strike: Strike) -> Flow[None]:
    battle = strike.battle
    if strike.result.hit or strike.damage:
        yield from react_to(strike)
    if not strike.bearer.on_field:
        yield from land(strike)  # Nobody is there, but what was set in motion is still paid for.
        return
    nonzero = [modifier for modifier in strike.modifiers if modifier.amount]
    named = tuple([m for m in nonzero if not m.beyond or reveal_if_effective(strike, m)])
    attacker, target = strike.attacker.id, strike.target.id
    battle.emit(Struck(attacker, target, strike.cause, strike.roll, strike.result, named))
    yield from land(strike)
    yield from run(strike.use.call(Ability.on_strike_resolved, strike))
