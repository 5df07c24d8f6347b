"""`Fighter`: what one unit adds to its side's `Totals`, where it stands and with what it holds."""

from __future__ import annotations

from heapq import nsmallest
from typing import NamedTuple

from ggg_tui.gm.chance.strength import Lineup, lineup, strength
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import profile_of
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.setup import Cue, Side
from ggg_tui.rules.sheet import LEVELS, Tier
from ggg_tui.rules.state import Body, Fate, Phase, State, Unit

FRONT = 4  # Distances are measured only to so many foes, the nearest to the unit's side.
LATE_DISCOUNT = 0.88  # Factor on a reinforcement for each Round until it comes.
EXTRA_SHARE = 0.5  # Factor on the toughness of a unit that does not keep its side in the battle.
WAVE_SHARE = 0.5  # Factor on the fire of a fallen unit that will be replaced.
_NO_CUE = Cue()
_EARNS_GENRE = (Tier.PC, Tier.RIVAL)


class Totals(NamedTuple):
    """The sums over a side's units. More of each is better for that side."""

    threshold: float = 0
    toughness: float = 0  # See `Standing`, as for the next two.
    fire: float = 0
    fire_now: float = 0
    units: float = 0
    in_range: float = 0  # The Damage of the attacks that can be made next Turn.
    near_range: float = 0  # The same for all attacks, discounted by the Zones still to cross.
    initiative: float = 0  # `in_range`, weighted by how soon each unit acts.
    area_fire: float = 0
    weapon_range: float = 0
    energy: float = 0
    defense_energy: float = 0  # The Energy of the units that have an Active Defense.
    genre: float = 0  # With the Genre Points that lost Levels will yet bring.
    unseen: float = 0
    boosts: float = 0  # The passing effects that units have given themselves, such as a Maneuver.
    bosses: float = 0


class Fighter:
    """A unit that is in the battle, or is yet to come."""

    def __init__(
        self, battle: Battle, unit: Unit, own: Lineup, foes: Lineup, share: float, fire_share: float
    ) -> None:
        self.unit, self.profile = unit, profile_of(battle, unit)
        self.damage, self.capacity = unit.damage, unit.capacity
        self.share, self.fire_share = share, fire_share
        tension = battle.state.tension
        self.strength = strength(
            self.profile, unit.level_size, len(unit.maimed), own, foes, tension
        )
        self.fixed: tuple[float, ...] = ()

    def add_position(self, battle: Battle, foe: Fighter | None, soon: float) -> None:
        """Work out the totals that Damage does not change. `foe` is its likely target."""
        unit, sheet, share = self.unit, self.unit.sheet, self.fire_share
        in_range = near_range = area_fire = reach = boosts = 0.0
        if foe:
            attacks = matchup(self.profile, foe.profile, battle.state.tension)
            reach = share * min(attacks.reach, 8)
            area_fire = share * attacks.best_damage if attacks.has_area else 0
            if unit.fate is None:
                _, in_range, near_range = attacks.at(unit.zone.distance(foe.unit.zone))
                if unit.intent and not _may_attack(unit, foe.unit):
                    in_range = 0
        for effect in unit.effects:
            if effect.clock == unit.id:
                boosts += 1
        energy = 0 if unit.owner else share * unit.energy
        genre = unit.genre
        if sheet.tier in _EARNS_GENRE and unit.body is Body.MECHA:
            genre += max(0, LEVELS - 1 - unit.deepest)
        self.fixed = (
            self.share,
            in_range,
            near_range,
            in_range * soon,
            area_fire,
            reach,
            energy,
            energy if battle.kit(unit)[Ability.active_defense_gamble] else 0,
            share * genre,
            share * sheet.unseen,
            boosts,
            share if sheet.tier is Tier.BOSS else 0,
        )

    def totals(self, added: int = 0) -> tuple[float, ...]:
        """Its part of each of the `Totals`, once it has taken this much more Damage."""
        damage = self.damage + added
        if damage >= self.capacity:
            return Totals()
        toughness, fire, fire_now = self.strength.at(damage if damage > 0 else 0)
        share, fire_share = self.share, self.fire_share
        left = share * (self.capacity - damage)
        return (left, share * toughness, fire_share * fire, fire_share * fire_now, *self.fixed)

    def falls(self, added: int) -> bool:
        return self.damage + added >= self.capacity

    def toughness(self, added: int) -> float:
        damage = self.damage + added
        return self.strength.at(max(0, damage)).toughness if damage < self.capacity else 0.0


def _may_attack(unit: Unit, foe: Unit) -> bool:
    """Whether what the unit has declared is an attack that could still catch the foe."""
    intent = unit.intent
    assert intent
    return intent.is_attack and not intent.foiled and (not intent.zones or foe.zone in intent.zones)


def _shares(state: State, unit: Unit, cue: Cue, followed: bool) -> tuple[float, float]:
    """The factors on a unit's toughness and on its fire. Both are 0 if it is out for good."""
    if unit.body is Body.CORE:
        return 0, 0
    if unit.fate is None:
        there = 1.0
    elif unit.fate is not Fate.AWAITED or cue.called:
        return 0, 0
    else:
        there = LATE_DISCOUNT ** max(0, cue.round - state.round)
    if unit.body is Body.PASSENGER:
        return 0, there
    extra = unit.allied or unit.owner or cue.every
    # A Boss's stages fight one at a time, so only the last one's fire counts.
    return there * EXTRA_SHARE if extra else there, 0 if followed else there


def _front(fighters: list[Fighter], others: list[Fighter]) -> list[Fighter]:
    """The fighters that are nearest to the others."""
    there = [each for each in fighters if each.unit.on_field and not each.unit.owner] or fighters
    if len(there) <= FRONT or not others:
        return there
    zones = [each.unit.zone for each in others]
    middle = Zone(sum(x for x, _ in zones) // len(zones), sum(y for _, y in zones) // len(zones))
    return nsmallest(FRONT, there, key=lambda each: middle.distance(each.unit.zone))


def _soonness(state: State) -> dict[str, float]:
    """How soon each unit acts: 1 for the next, and nearly 0 for the last."""
    order = state.initiative
    if state.phase in (Phase.ROUND, Phase.FORMATION):
        first = 0
    else:
        first = state.turn + 1 if state.phase in (Phase.ACTION, Phase.END) else state.turn
    waiting = [key for key in order[first:] + order[:first] if state.units[key].fighting]
    return {key: 1 - place / len(waiting) for place, key in enumerate(waiting)}


def fighters_of(battle: Battle) -> dict[str, Fighter]:
    """The fighters of both sides, by id."""
    setup, state, units = battle.setup, battle.state, battle.state.units
    sheets = tuple([units[starter.id].sheet for starter in setup.starters])
    squad, enemy = (lineup(setup, battle.rulebook, side, sheets) for side in Side)
    cues = {starter.id: starter.cue for starter in setup.starters}
    followed = {cue.after for cue in cues.values()}
    found: dict[str, Fighter] = {}
    ours: list[Fighter] = []
    theirs: list[Fighter] = []
    for key, unit in units.items():
        share, fire_share = _shares(state, unit, cues.get(key, _NO_CUE), key in followed)
        if share or fire_share:
            own, foes, side = (
                (squad, enemy, ours) if unit.side is Side.SQUAD else (enemy, squad, theirs)
            )
            found[key] = Fighter(battle, unit, own, foes, share, fire_share)
            side.append(found[key])
    soonness = _soonness(state)
    for side, others in ((ours, theirs), (theirs, ours)):
        front = _front(others, side)
        for fighter in side:
            unit = fighter.unit
            foe = found.get(unit.duel or (unit.intent.order.target if unit.intent else ""))
            if foe is None or foe.unit.side is unit.side:
                foe = _nearest(unit.zone, front)
            fighter.add_position(battle, foe, soonness.get(unit.turn_owner, 0.5))
    return found


def _nearest(zone: Zone, foes: list[Fighter]) -> Fighter | None:
    nearest, least = None, 999
    for foe in foes:
        if (distance := zone.distance(foe.unit.zone)) < least:
            nearest, least = foe, distance
    return nearest
