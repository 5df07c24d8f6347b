"""The lie of the land for one unit: what it could do from each Zone, and what it would suffer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ggg_tui.gm.worth import energy_price, harm, sure_harm
from ggg_tui.rules.attack import AIM, ATTACK, Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Flag
from ggg_tui.rules.movement import Pace, pace_of, standing_in
from ggg_tui.rules.odds import Spread, odds
from ggg_tui.rules.orders import Order
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Stance, Use

FADE = 0.8  # What an attack loses in promise for each Zone still to cross.
FUTURE = 0.5
CAUTION = 0.2
RESTLESS = 0.01  # Even a harmless unit closes in, since Tension will give it teeth.
STRAGGLING = 0.012  # For each Zone that a unit is out of the fight.
HAZARD_DAMAGE = 9
UNKNOWN_THREAT = 0.15  # Assumed of a foe whose Weapons have not been seen.


class Punch(NamedTuple):
    """A Weapon's usual result against one target, wherever the two happen to stand."""

    weapon: str
    least: int
    most: int
    value: float


def side_costs(use: Use, damage: Spread) -> float:
    """What firing costs the user, beyond its Action."""
    battle, unit, flags = use.battle, use.unit, use.own.flags
    cost = energy_price(battle.reactor(unit), use.energy) if use.energy else 0.0
    if Flag.RECOILS in flags:
        cost += sure_harm(battle, unit, damage.mean / 2)
    if Flag.COSTS_A_LEVEL in flags:
        cost += sure_harm(battle, unit, unit.left_in_level)
    return cost


def punches(battle: Battle, attacker: Unit, target: Unit) -> Iterator[Punch]:
    for name, gear in battle.kit(attacker).weapons.items():
        use = Use(battle, attacker, gear, Order(ATTACK, None, name, target.id), Stance.HELD)
        rate = 1.0
        if use.unaffordable():
            continue
        if use.forbidden():
            rate = 0.5  # If it can be Aimed, it is only a Turn away.
            if Use(
                battle, attacker, gear, Order(AIM, None, name, target.id), use.stance
            ).forbidden():
                continue
        attack = Attack(battle, use, attacker, target, max(1, use.reach.least))
        damage = odds(attack.profile().numbers()).damage
        value = harm(battle, target, damage) - side_costs(use, damage)
        most = use.reach.most + (use.shape.slack if use.shape else 0)
        yield Punch(name, use.reach.least, most, max(0.0, value) * rate)


def _stride(battle: Battle, unit: Unit) -> int:
    pace = pace_of(battle, unit, Pace())
    return pace.usual + pace.extra + min(pace.bought, unit.energy)


class Survey:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit
        self.foes = [foe for foe in battle.enemies(unit) if foe.fighting]
        self.mine = {foe.id: list(punches(battle, unit, foe)) for foe in self.foes}
        self.theirs = {foe.id: list(punches(battle, foe, unit)) for foe in self.foes}
        self._stride = _stride(battle, unit)
        self._strides = {foe.id: _stride(battle, foe) for foe in self.foes}
        self._share = 1 / (1 + 0.5 * len(battle.allies(unit)))
        self._ground: dict[Zone, float] = {}
        self._danger: dict[Zone, float] = {}

    def promise(self, zone: Zone) -> float:
        """The best attack that next Turn offers from here."""
        best = 0.0
        for foe in self.foes:
            distance = zone.distance(foe.zone)
            for punch in self.mine[foe.id]:
                gap = max(distance - punch.most - self._stride, 2 * (punch.least - distance), 0)
                best = max(best, (punch.value + RESTLESS) * FADE**gap)
        return best

    def _shortfall(self, zone: Zone) -> int:
        """The Zones still to cross before a Weapon worth firing is in Range."""
        gaps = (
            max(0, zone.distance(foe.zone) - punch.most)
            for foe in self.foes
            for punch in self.mine[foe.id]
            if punch.value or not any(each.value for each in self.mine[foe.id])
        )
        return min(gaps, default=0)

    def danger(self, zone: Zone) -> float:
        """The harm that the unit can expect here before its next Turn."""
        if zone not in self._danger:
            total = 0.0
            for foe in self.foes:
                if foe.duel and foe.duel != self.unit.id:
                    continue
                distance, stride = zone.distance(foe.zone), self._strides[foe.id]
                blows = [
                    p.value for p in self.theirs[foe.id] if p.least <= distance <= p.most + stride
                ]
                blows += [UNKNOWN_THREAT] if foe.sheet.unseen and distance <= 2 else []
                total += max(blows, default=0.0) * (1.3 if distance == 0 else 1)
            self._danger[zone] = 0.0 if self.unit.dock else total * self._share
        return self._danger[zone]

    def ground(self, zone: Zone) -> float:
        """What ending the Turn here is worth."""
        if zone not in self._ground:
            battle, unit = self.battle, self.unit
            if unit.body is Body.CORE:
                value = -0.1 * battle.field.to_edge(zone)
            else:
                value = FUTURE * self.promise(zone) - CAUTION * self.danger(zone)
                value -= STRAGGLING * self._shortfall(zone)
            if battle.has(standing_in(unit, zone), Flag.HAZARD):
                value -= sure_harm(battle, unit, HAZARD_DAMAGE - battle.systems(unit))
            crowd = sum(ally.zone == zone for ally in battle.allies(unit))
            self._ground[zone] = value - 0.002 * crowd - 0.001 * (zone != unit.zone)
        return self._ground[zone]

    def duel_edge(self, foe: Unit) -> float:
        """How much better than this foe the unit would do in a Duel, each Round."""

        def best(found: list[Punch], melee: bool) -> float:
            return max(
                (p.value for p in found if p.least == 0 and melee == (p.most <= 2)), default=0
            )

        mine, theirs = self.mine.get(foe.id, []), self.theirs.get(foe.id, [])
        return best(mine, True) - best(mine, False) - best(theirs, True) + 0.5 * best(theirs, False)
