"""What a pilot may do on a Turn of a Match."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from attrs import evolve

from ggg_tui.season.asking import Flow, Option, Said
from ggg_tui.season.attempts import Attempt, Edge
from ggg_tui.season.match import Fighter, Mark, Match
from ggg_tui.season.talents.deathblows import Deathblow
from ggg_tui.season.ways import explained, own_ways

DISRUPTION_STEP = 5
_DISRUPTING = Said(
    "Half Damage, and a Disadvantage on the foe for a Round: one more for each 5 over."
)


def turn(match: Match, fighter: Fighter) -> Iterator[Option]:
    foes = match.foes(fighter)
    for foe in foes:
        yield _attack(match, fighter, foe, match.attack(fighter, foe), (), f"Attack {foe.name}")
    if special := [_on_whom(name, each) for name, each in _special(match, fighter, foes).items()]:
        yield Option("Special attacks", under=tuple(special))
    yield Option("Disrupt", under=tuple(_disruptions(match, fighter, foes)))
    for talent in fighter.member.talents:
        yield from talent.moves(match, fighter)
    yield from [Option("Get clear", fighter.escape, worth=9)] if fighter.escape else ()
    yield Option("Give in", match.give_in, details=(Said("The Match is lost."),), worth=-1)


def _on_whom(name: str, options: list[Option]) -> Option:
    return evolve(options[0], label=name) if len(options) == 1 else Option(name, under=(*options,))


def _special(match: Match, fighter: Fighter, foes: list[Fighter]) -> dict[str, list[Option]]:
    ready = [t for t in fighter.member.talents if isinstance(t, Deathblow) and t.left]
    mixes = [mix for size in range(len(ready) + 1) for mix in combinations(ready, size)]
    found: dict[str, list[Option]] = {}
    for foe in foes:
        attack = match.attack(fighter, foe)
        for way in attack, *own_ways(attack):
            for mix in mixes:
                name = " + ".join(
                    filter(None, (way.by.removeprefix("by "), *(t.name for t in mix)))
                )
                if name and not (name in found and any(each.strikes_all for each in mix)):
                    found.setdefault(name, []).append(
                        _attack(match, fighter, foe, way, mix, foe.name)
                    )
    return found


def _attack(
    match: Match,
    fighter: Fighter,
    foe: Fighter,
    way: Attempt,
    blows: Sequence[Deathblow],
    label: str,
) -> Option:
    for blow in blows:
        way = blow.shape(way)
    way = way.plus(Edge("several Deathblows", -max(0, len(blows) - 1)))
    targets = match.foes(fighter) if any(blow.strikes_all for blow in blows) else [foe]

    def amount(result: int, target: Fighter) -> int:
        damage = max(0, result - target.member.pilot.defense)
        for blow in blows:
            damage = blow.damage(damage)
        return damage

    def strike() -> Flow[None]:
        result = yield from _rolled(match, fighter, way)
        for target in targets:
            dealt = yield from match.damage(target, amount(result, target))
            for blow in blows if dealt else ():
                blow.landed(match, fighter, target, dealt)
        for blow in blows:
            blow.thrown(fighter, result)

    results = way.results.chances().items()
    mean = float(sum(share * amount(result, each) for result, share in results for each in targets))
    rules = (Said(f"{blow.name} ({blow.left} left): {blow.trait.entry.text}") for blow in blows)
    worth = mean - 10 * way.toll + 0.5 * len(blows) - 0.01 * foe.left
    return Option(
        label, strike, f"~{mean:.0f} Dmg", way.chance, (*explained(way), *rules), worth=worth
    )


def _rolled(match: Match, fighter: Fighter, way: Attempt) -> Flow[int]:
    """A Miracle's price can break a Layer too."""
    member = fighter.member
    before, left = member.broken(), member.plot_armor()
    roll = yield from match.scene.test(way)
    if member.plot_armor() < left:
        yield from match.stay_up(fighter, before)
    return roll.result


def _disruptions(match: Match, fighter: Fighter, foes: list[Fighter]) -> Iterator[Option]:
    def disrupt(foe: Fighter, way: Attempt) -> Flow[None]:
        surplus = (yield from _rolled(match, fighter, way)) - foe.member.pilot.defense
        if surplus >= 0:
            yield from match.damage(foe, surplus // 2)
            count = 1 + surplus // DISRUPTION_STEP
            foe.marks.append(Mark(Edge("Disruption", -count), fighter, incoming=False))
            match.scene.say(f"{foe.name} is Disrupted: {-count:+} on every Test.", "good")

    for foe in foes:
        attempt = match.attack(fighter, foe, "disruption")
        for way in attempt, *own_ways(attempt):
            yield Option(
                way.by or foe.name,
                partial(disrupt, foe, way),
                chance=way.chance,
                details=(*explained(way), _DISRUPTING),
                owner=foe.name * bool(way.by),
            )
