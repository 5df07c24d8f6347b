"""`Fighter`: what one unit adds to its side, where it stands and with what it holds."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nsmallest

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.chance.formula import NAMES
from ggg_tui.gm.chance.strength import Lineup, lineups, strength
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import profile_of
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import earns_genre, last_stand
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.intents import is_declaring_kind
from ggg_tui.rules.setup import Cue, Setup, Side
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Body, Fate, Phase, State, Unit
from ggg_tui.rules.victory import will_come

FRONT = 4  # Distances are measured only to so many foes, the nearest to the unit's side.
LATE_DISCOUNT = 0.88  # Factor on a reinforcement for each Round until it comes.
EXTRA_SHARE = 0.5  # Factor on the toughness of a unit that does not keep its side in the battle.
_NO_CUE, _NO_TEMPO = Cue(), (0.0, 0.0, 0.0)
_BETWEEN_ROUNDS, _ORDER_GIVEN = (Phase.ROUND, Phase.FORMATION), (Phase.ACTION, Phase.END)
_SQUAD, _CORE, _PASSENGER = Side.SQUAD, Body.CORE, Body.PASSENGER  # Slow to look up each time.

# What toughness, fire and tempo are each a weighted sum of, in the order of `formula.NAMES`.
# Last comes the share of the side's Threshold.
Parts = tuple[Sequence[float], Sequence[float], Sequence[float], float]
_NO_PARTS: Parts = [0] * len(NAMES["toughness"]), [0] * len(NAMES["fire"]), _NO_TEMPO, 0


class Fighter:
    """A unit that is in the battle, or is yet to come."""

    def __init__(
        self, battle: Battle, unit: Unit, own: Lineup, foes: Lineup, shares: tuple[float, float]
    ) -> None:
        self.unit, self.profile = unit, profile_of(battle, unit)
        self.in_squad, self.damage = unit.side is _SQUAD, unit.damage
        self.strength = strength(self.profile, len(unit.maimed), own, foes, battle.state.tension)
        self.tempo, self._declares = _NO_TEMPO, is_declaring_kind(battle.setup, unit)
        self._shares, self._side_capacity = shares, own.capacity
        is_own = bool(shares[0]) and not (unit.allied or unit.owner)
        self.keeps_side = is_own and (unit.fate is None or will_come(battle, unit))
        kit = battle.kit(unit)
        stand = last_stand(battle, unit) if kit[Ability.survives_with] else None
        self._spare = stand.survives_with(battle, unit) if stand else 0
        self._energy = 0 if unit.owner else unit.energy
        self._defense_energy = self._energy if kit[Ability.active_defense_gamble] else 0
        self._boosts = sum([1 for e in unit.effects if e.clock == unit.id]) if unit.effects else 0
        # The Genre Points of Levels yet to be lost count now, so that losing one is never a gain.
        self._genre = unit.genre
        if self.strength.levels == LEVELS and earns_genre(unit, LEVELS - 1):
            self._genre += LEVELS - 1 - unit.deepest

    def face(self, foe: Fighter, tension: int, soon: float) -> None:
        """Work out its tempo: the Damage that it could next deal to this foe, and how soon."""
        unit, zone = self.unit, foe.unit.zone
        attack = matchup(self.profile, foe.profile, tension).at(unit.zone.distance(zone))
        damage = attack.damage
        if intent := unit.intent:
            dodged = intent.zones and zone not in intent.zones
            damage = damage if intent.is_attack and not intent.foiled and not dodged else 0
        self.tempo = damage, damage * soon, attack.potential

    def falls(self, added: int) -> bool:
        return self.damage + added >= self.strength.capacity and not self._spare

    def _left(self, added: int) -> tuple[int, int]:
        """Its Damage after this much more, and the Threshold that a last stand has yet to give."""
        damage, capacity = self.damage + added, self.strength.capacity
        if damage >= capacity:
            return capacity - self._spare, 0
        return damage if damage > 0 else 0, self._spare

    def toughness(self, added: int) -> float:
        """The usual Damage that it would take to destroy, after this much more."""
        damage, spare = self._left(added)
        return self.strength[damage][0] + self.strength[self.strength.capacity - spare][0]

    def parts(self, added: int) -> Parts:
        """What it adds to its side, once it has taken this much more Damage."""
        rated, (damage, spare) = self.strength, self._left(added)
        if (left := rated.capacity - damage) <= 0:
            return _NO_PARTS
        defenses, fire = rated[damage]
        if spare:
            left, defenses = left + spare, self.toughness(added)
        boss, genre = rated.boss, self._genre
        toughness: Sequence[float] = (
            left,
            defenses,
            boss * left,
            rated.healing,
            genre,
            self._defense_energy,
            self._boosts,
        )
        area = fire * rated.area_share
        # A declared attack can be answered, and one on Zones most easily of all.
        if self._declares:
            damages = 0.0, 0.0, 0.0, max(0, fire - area), area
        else:
            damages = fire, fire * rated.free_share, area * rated.others_in_area, 0, 0
        fires: Sequence[float] = (*damages, 1, boss, genre, self._energy, rated.unseen)
        share, fire_share = self._shares
        if share != 1 or fire_share != 1:
            toughness, fires = [share * n for n in toughness], [fire_share * n for n in fires]
        return toughness, fires, self.tempo, share * left / self._side_capacity


class Sides:
    """The fighters of a battle: by id, and as the squad and the enemy."""

    def __init__(self, battle: Battle) -> None:
        setup, state, units = battle.setup, battle.state, battle.state.units
        sheets = tuple([units[starter.id].sheet for starter in setup.starters])
        (ours, theirs), (cues, followed) = lineups(setup, battle.rulebook, sheets), _cues(setup)
        self.fighters: dict[str, Fighter] = {}
        self.squad: list[Fighter] = []
        self.enemy: list[Fighter] = []
        for key, unit in units.items():
            if shares := _shares(state, unit, cues.get(key, _NO_CUE), key in followed):
                if unit.side is _SQUAD:
                    self.squad.append(fighter := Fighter(battle, unit, ours, theirs, shares))
                else:
                    self.enemy.append(fighter := Fighter(battle, unit, theirs, ours, shares))
                self.fighters[key] = fighter
        soonness = _soonness(state)
        for side, foes in ((self.squad, self.enemy), (self.enemy, self.squad)):
            front = _front(foes, side)
            for fighter in side:
                unit = fighter.unit
                if unit.fate is None and (foe := self._target(unit, front)):
                    fighter.face(foe, state.tension, soonness.get(unit.owner or unit.id, 0.5))

    def _target(self, unit: Unit, front: list[Fighter]) -> Fighter | None:
        """The foe that the unit has declared against, or is in a Duel with, or else the nearest."""
        named = self.fighters.get((unit.intent and unit.intent.order.target) or unit.duel)
        if named and named.unit.side is not unit.side:
            return named
        nearest, least, distance_to = None, 999, unit.zone.distance
        for foe in front:
            if (distance := distance_to(foe.unit.zone)) < least:
                nearest, least = foe, distance
        return nearest

    def totals(self) -> list[Parts]:
        """The sum of the squad's parts, and of the enemy's."""
        found: list[Parts] = []
        for side in (self.squad, self.enemy):
            toughness, fire, tempo, health = zip(
                _NO_PARTS, *[each.parts(0) for each in side], strict=True
            )
            found.append((_sums(toughness), _sums(fire), _sums(tempo), float_sum(health)))
        return found


def _sums(rows: Sequence[Sequence[float]]) -> list[float]:
    return list(map(float_sum, zip(*rows, strict=True)))


@battle_cache(64)
def _cues(setup: Setup) -> tuple[dict[str, Cue], set[str]]:
    """Each starter's cue, and the ids of those that have a next stage."""
    cues = {starter.id: starter.cue for starter in setup.starters}
    return cues, {cue.after for cue in cues.values()}


def _shares(state: State, unit: Unit, cue: Cue, followed: bool) -> tuple[float, float] | None:
    """The factors on a unit's toughness and on its fire, or None if it counts for nothing."""
    there = 1.0
    if unit.fate is not None:
        if unit.fate is not Fate.AWAITED or cue.called:
            return None
        there = LATE_DISCOUNT ** max(0, cue.round - state.round)
    if unit.body is _CORE:
        return None
    if unit.body is _PASSENGER:
        return 0, there
    extra = unit.allied or unit.owner or cue.every
    # A Boss's stages fight one at a time, so only the last one's fire counts.
    return there * EXTRA_SHARE if extra else there, 0 if followed else there


def _front(fighters: list[Fighter], others: list[Fighter]) -> list[Fighter]:
    """Those of the fighters that are nearest to the others."""
    there = [each for each in fighters if each.unit.on_field and not each.unit.owner]
    if len(there) <= FRONT or not others:
        return there
    zones = [each.unit.zone for each in others]
    middle = Zone(sum(x for x, _ in zones) // len(zones), sum(y for _, y in zones) // len(zones))
    return nsmallest(FRONT, there, key=lambda each: middle.distance(each.unit.zone))


def _soonness(state: State) -> dict[str, float]:
    """How soon each unit acts: 1 for the next, and nearly 0 for the last."""
    order, first = state.initiative, state.turn
    if state.phase in _BETWEEN_ROUNDS:
        first = 0
    elif state.phase in _ORDER_GIVEN:
        first += 1
    waiting = [key for key in order[first:] + order[:first] if state.units[key].fate is None]
    return {key: 1 - place / len(waiting) for place, key in enumerate(waiting)}
