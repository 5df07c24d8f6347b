"""What a pilot may do on a Turn of a Match."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from ggg_tui.season.asking import Flow, Option, Said
from ggg_tui.season.on_foot.attempts import DISRUPTION, Attempt, Edge
from ggg_tui.season.on_foot.foot_match import NO_ACTION, Fighter, FootMatch, Mark
from ggg_tui.season.on_foot.talents.deathblows import Deathblow
from ggg_tui.season.on_foot.test_options import explained, option_for, own_ways

DISRUPTION_STEP = 5
_CALLING = Said("It joins this Turn's attack. Each after the first is a Disadvantage.")
_DELAYING = Said("Act later in this Round, and keep that place.")
_DISRUPTING = Said(
    "Half Damage, and a Disadvantage on the foe for a Round: one more for each 5 over."
)


def turn(match: FootMatch, fighter: Fighter) -> Iterator[Option]:
    """Deathblows are called one at a time, since six of them make 63 mixes."""
    ready = [t for t in fighter.member.talents if isinstance(t, Deathblow) and t.left]
    blows = [blow for blow in ready if blow.name in fighter.called]
    yield from _attacks(match, fighter, blows)
    if special := tuple(_special(match, fighter, blows)):
        yield Option("Special attacks", under=special, listing=True)
    yield from (_call(match, fighter, blow, blows) for blow in ready)
    if blows:
        return
    yield Option("Disrupt", under=tuple(_disruptions(match, fighter, match.foes(fighter))))
    for talent in fighter.member.talents:
        yield from talent.moves(match, fighter)
    later = [each for each in match.to_act if not each.out]
    if later and fighter not in match.waited:
        waits = (
            Option(f"After {each.name}", partial(match.delay, fighter, each), worth=-1)
            for each in later
        )
        yield Option(
            "Delay Initiative", under=tuple(waits), details=(_DELAYING,), listing=True, worth=-1
        )
    if fighter.escape:
        yield Option("Get clear", fighter.escape, worth=9)
    yield Option("Give in", match.give_in, details=(Said("The Match is lost."),), worth=-1)


def _call(match: FootMatch, fighter: Fighter, blow: Deathblow, blows: list[Deathblow]) -> Option:
    def toggle() -> str:
        fighter.called ^= {blow.name}
        return NO_ACTION

    if blow in blows:
        return Option(f"Take back {blow.name}", toggle, details=(blow.rule,), worth=-2)
    worth = max(each.worth for each in _attacks(match, fighter, [*blows, blow]))
    details = blow.rule, _CALLING
    return Option(f"Call {blow.name}", toggle, f"{blow.left} left", details=details, worth=worth)


def _aims(
    match: FootMatch, fighter: Fighter, blows: Sequence[Deathblow]
) -> Iterator[tuple[str, list[Fighter], Attempt]]:
    """One roll at every foe is made as if at the one with the best cover."""

    def ease(attack: Attempt) -> tuple[int, int]:
        return attack.dice.net, -attack.test.dn

    def shaped(attack: Attempt) -> Attempt:
        for blow in blows:
            attack = blow.shape(attack)
        return attack.plus(Edge("several Deathblows", -max(0, len(blows) - 1)))

    attacks = {foe: shaped(match.attack(fighter, foe)) for foe in match.foes(fighter)}
    if any(blow.strikes_all for blow in blows):
        yield "every foe", list(attacks), min(attacks.values(), key=ease)
    else:
        yield from ((foe.name, [foe], attack) for foe, attack in attacks.items())


def _attacks(match: FootMatch, fighter: Fighter, blows: Sequence[Deathblow]) -> Iterator[Option]:
    for whom, targets, attack in _aims(match, fighter, blows):
        yield _attack(match, fighter, targets, attack, blows, f"Attack {whom}")


def _special(match: FootMatch, fighter: Fighter, blows: Sequence[Deathblow]) -> Iterator[Option]:
    found: dict[str, list[Option]] = {}
    for whom, targets, attack in _aims(match, fighter, blows):
        for way in own_ways(attack):
            option = _attack(match, fighter, targets, way, blows, whom)
            found.setdefault(way.by.removeprefix("by "), []).append(option)
    alone = len(match.foes(fighter)) == 1
    for name, options in found.items():
        yield evolve(options[0], label=name) if alone else Option(name, under=tuple(options))


def _attack(
    match: FootMatch,
    fighter: Fighter,
    targets: Sequence[Fighter],
    way: Attempt,
    blows: Sequence[Deathblow],
    label: str,
) -> Option:
    def amount(result: int, target: Fighter) -> int:
        damage = max(0, result - target.member.pilot.defense)
        for blow in blows:
            damage = blow.damage(damage)
        return damage

    def strike() -> Flow[None]:
        result = yield from _rolled(match, fighter, way)
        for target in targets:
            dealt = yield from match.hit(target, result, amount(result, target))
            for blow in blows if dealt else ():
                blow.landed(match, fighter, target, dealt)
        for blow in blows:
            blow.thrown(fighter, result)

    results = way.results.chances().items()
    mean = float(sum(share * amount(result, each) for result, share in results for each in targets))
    rules = (Said(f"{blow.name} ({blow.left} left): {blow.trait.entry.text}") for blow in blows)
    worth = mean - 10 * way.toll + 0.5 * len(blows) - 0.01 * targets[0].left
    note, details = f"~{mean:.0f} Dmg", (*explained(way), *rules)
    return Option(label, strike, note, way.chance, details, worth=worth, priced=bool(way.toll))


def _rolled(match: FootMatch, fighter: Fighter, way: Attempt) -> Flow[int]:
    """A Miracle's price can break a Layer too."""
    member = fighter.member
    before, left = member.broken(), member.plot_armor()
    roll = yield from match.scene.test(way)
    if member.plot_armor() < left:
        yield from match.stay_up(fighter, before)
    return roll.result


def _disruptions(match: FootMatch, fighter: Fighter, foes: list[Fighter]) -> Iterator[Option]:
    def disrupt(foe: Fighter, way: Attempt) -> Flow[None]:
        surplus = (yield from _rolled(match, fighter, way)) - foe.member.pilot.defense
        if surplus >= 0:
            yield from match.damage(foe, surplus // 2)
            count = 1 + surplus // DISRUPTION_STEP
            foe.marks.append(Mark(Edge("Disruption", -count), fighter, incoming=False))
            match.scene.say(f"{foe.name} is Disrupted: {-count:+} on every Test.", "good")

    for foe in foes:
        attempt = match.attack(fighter, foe, DISRUPTION)
        for way in attempt, *own_ways(attempt):
            option = option_for(way, partial(disrupt, foe), _DISRUPTING, label=foe.name)
            yield evolve(option, worth=0)
