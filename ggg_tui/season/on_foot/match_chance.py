"""The chance of winning a Match by plain attacks, from quick play-outs with dice of their own.

The real `Attempt`s give each roll's distribution, so only the order of play is modelled here.
"""

from bisect import bisect
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from attrs import evolve

from ggg_tui.common.caches import process_cache
from ggg_tui.common.rng import Rng
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.cores import LAYER_DNS
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot.attempts import Advantage, Attempt
from ggg_tui.season.on_foot.foot_match import LAST_ROUND, SURPRISE, Fighter, FootMatch
from ggg_tui.season.prompts import Message

PLAY_OUTS = 400
STEPS = 20  # The chance is rounded to one part in this many, as it is no more exact than that.


class _Model(NamedTuple):
    """All that a play-out reads of one fighter. What is by injury counts only further ones."""

    ours: bool
    out: bool
    place: int  # In `FootMatch.fighters`.
    initiative: int
    defense: int
    layer_size: int
    layers: tuple[int, ...]
    damage_factor: int
    is_proxy: bool
    holds_on: tuple[tuple[float, ...], ...]  # Its chance at a Willpower Test, by injury and Layer.
    next_attack: tuple[Spread | None, ...]  # Its roll without Tension, by target.
    attacks: tuple[tuple[Spread | None, ...], ...]  # Its later ones, by injury and target.


class _Position(NamedTuple):
    fighters: tuple[_Model, ...]
    tension: int
    order: tuple[int, ...]  # Empty if Initiative is still to be rolled.
    to_act: tuple[int, ...]  # In this Round, or with Surprise before it.
    idle: frozenset[int]  # Those who lose their next Turn.


def chance_before(match: FootMatch, surprise: int) -> Fraction:
    """The chance to win a Match that has not begun. `surprise` is as for `FootMatch.play`."""
    lookout = match.lookout() if surprise < 0 else None
    unnoticed = 1 - lookout.chance if lookout else Fraction(abs(surprise))
    shares = (unnoticed, match.side(surprise > 0)), (1 - unnoticed, list[Fighter]())
    total = sum(share * _chance(_position(match, first, first)) for share, first in shares if share)
    return _rounded(Fraction(total))


def chance_now(match: FootMatch, fighter: Fighter) -> Fraction:
    """The chance to win a Match in which this fighter is about to act."""
    to_act = [fighter, *match.surprising, *match.to_act]
    return _rounded(_chance(_position(match, to_act, match.surprising)))


def explain(match: FootMatch, surprise: int) -> Iterator[Message]:
    """The lines that go with `chance_before`."""
    words = f"{in_words(chance_before(match, surprise))} by plain attacks."
    yield Message(words.capitalize(), "strong")
    if surprise < 0 and (lookout := match.lookout()):
        caught = float(1 - lookout.chance)
        yield Message(f"That counts the {caught:.0%} chance that they strike first.", "notice")


def in_words(chance: Fraction) -> str:
    return f"about {float(chance):.0%} to win"


def _rounded(chance: Fraction) -> Fraction:
    """Never 0 or 1, which would claim more than play-outs can know, unless none was won."""
    return Fraction(min(STEPS - 1, max(1, round(chance * STEPS))), STEPS) if chance else chance


def _position(match: FootMatch, to_act: list[Fighter], surprising: list[Fighter]) -> _Position:
    place = match.fighters.index
    models = tuple(_model(match, each, surprises=each in surprising) for each in match.fighters)
    idle = frozenset(place(each) for each in match.fighters if each.loses_turn)
    order = tuple(map(place, match.order))
    return _Position(models, match.tension, order, tuple(map(place, to_act)), idle)


def _model(match: FootMatch, fighter: Fighter, *, surprises: bool) -> _Model:
    member, bare = fighter.member, evolve(fighter, conditions=[])
    foes = match.foes(fighter) if not fighter.out else []
    injuries = [Advantage("injuries", -count) for count in range(LAYERS)]

    def rolls(attack: Callable[[Fighter], Attempt], *more: Advantage) -> tuple[Spread | None, ...]:
        results = {foe: attack(foe).plus(*more).results.shifted(-match.tension) for foe in foes}
        return tuple(map(results.get, match.fighters))

    def now(foe: Fighter) -> Attempt:
        attack = match.attack(fighter, foe)
        return attack.plus(SURPRISE) if surprises else attack

    def later(foe: Fighter) -> Attempt:
        return match.attack(bare, evolve(foe, conditions=[]))

    wills = (match.attempt_at(bare, "Willpower").plus(each).results for each in injuries)
    return _Model(
        ours=fighter.ours,
        out=fighter.out,
        place=match.fighters.index(fighter),
        initiative=match.initiative_bonus(fighter),
        defense=member.pilot.defense,
        layer_size=member.layer_size,
        layers=tuple(member.layers(fighter.body)),
        damage_factor=member.adjust_damage(1, of=fighter.body),
        is_proxy=fighter.body != BODY,
        holds_on=tuple(tuple(map(will.at_least, LAYER_DNS)) for will in wills),
        next_attack=rolls(now),
        attacks=tuple(rolls(later, each) for each in injuries),
    )


@process_cache(256)
def _chance(position: _Position) -> Fraction:
    draw = Rng("play-outs").next
    return Fraction(sum(1 for _ in range(PLAY_OUTS) if _PlayOut(position, draw).won()), PLAY_OUTS)


@process_cache(256)
def _cumulative(spread: Spread) -> list[float]:
    return [ways / spread.total for ways in accumulate(ways for _, ways in spread.ways)]


class _PlayOut:
    """One Match, played with plain attacks."""

    def __init__(self, position: _Position, draw: Callable[[], float]) -> None:
        self.position, self.draw, self.tension = position, draw, position.tension
        fighters = position.fighters
        self.layers = [list(each.layers) for each in fighters]
        self.injuries = [0] * len(fighters)
        self.has_attacked = [False] * len(fighters)
        self.idle = set(position.idle)
        self.standing = {
            side: [each for each in fighters if each.ours == side and not each.out]
            for side in (True, False)
        }

    def won(self) -> bool:
        position, to_act = self.position, self.position.to_act
        if not (order := position.order):
            self._play(to_act)
            # The fraction of each roll settles ties.
            rolls = [self.draw() * D10 + each.initiative for each in position.fighters]
            to_act = order = tuple(sorted(range(len(rolls)), key=rolls.__getitem__, reverse=True))
        while all(self.standing.values()) and self.tension <= LAST_ROUND:
            self._play(to_act)
            to_act, self.tension = order, self.tension + 1
        return not self.standing[False]

    def _play(self, places: tuple[int, ...]) -> None:
        for place in places:
            fighter = self.position.fighters[place]
            foes = self.standing[not fighter.ours]
            if place in self.idle:
                self.idle.remove(place)
            elif foes and fighter in self.standing[fighter.ours]:
                self._attack(fighter, foes)

    def _attack(self, fighter: _Model, foes: list[_Model]) -> None:
        place = fighter.place
        fresh = not (self.has_attacked[place] or self.injuries[place])
        rolls = fighter.next_attack if fresh else fighter.attacks[self.injuries[place]]
        self.has_attacked[place] = True

        def ease(foe: _Model) -> tuple[float, int]:
            roll = rolls[foe.place]
            return (roll.mean if roll else 0) - foe.defense, sum(self.layers[foe.place])

        if len(foes) == 1:
            target = foes[0]
        else:
            target = (
                max(foes, key=ease) if fighter.ours else foes[(place + self.tension) % len(foes)]
            )
        roll = rolls[target.place]
        assert roll
        result = roll.ways[bisect(_cumulative(roll), self.draw())][0] + self.tension
        if result > target.defense and self._falls(target, result - target.defense):
            foes.remove(target)

    def _falls(self, target: _Model, damage: int) -> bool:
        """Deal Damage, and return whether it defeats the target."""
        size, layers, lost = target.layer_size, self.layers[target.place], []
        damage *= target.damage_factor
        for layer, taken in enumerate(layers):
            if damage and taken < size:
                layers[layer] = min(size, taken + damage)
                damage -= layers[layer] - taken
                if layers[layer] == size:
                    lost.append(layer)
        spent = sum(layers) == LAYERS * size
        if target.is_proxy:
            return spent
        self.injuries[target.place] += len([layer for layer in lost if layer])
        chances = target.holds_on[self.injuries[target.place]]
        tested = lost or ([LAYERS - 1] if spent else [])
        return any(self.draw() >= chances[layer] for layer in tested)
