"""The lie of the land for one unit: what it could do from each Zone, and what it would suffer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nsmallest
from typing import TYPE_CHECKING, NamedTuple

from ggg_tui.gm.matchups import Matchup, Shot, matchup
from ggg_tui.gm.profiles import Guise, guise
from ggg_tui.gm.worth import added_ruin, ruin, worth
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Harm, SideEffect
from ggg_tui.rules.consequences import of_move, of_turn_end
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.state import Body, Unit

if TYPE_CHECKING:
    from ggg_tui.gm.behaviours.base import Behaviour

NEAREST_FOES, NEAREST_ALLIES = 6, 4  # So that a large battle costs no more to think about.
FUTURE = 0.5
CAUTION = 0.18
SHARE = 0.15  # Of a foe's threat, even when it has a better target.
TIRING = 0.07
STRAGGLING = 0.012  # For each Zone that a unit is out of the fight.
SHAKEN = 0.02  # For each side effect of a Move that leaves the unit weaker.
UNKNOWN_THREAT = 4  # In Damage. Assumed of a near foe whose Weapons have not been seen.


class Figure(NamedTuple):
    """A unit as the GM sizes it up."""

    unit: Unit
    guise: Guise
    worth: float
    sting: float  # What a point of Damage to it is worth, over all that it has left.

    @classmethod
    def of(cls, battle: Battle, unit: Unit) -> Figure:
        value, capacity = worth(battle, unit), unit.capacity
        sting = value * (1 - ruin(unit.damage, capacity)) / max(3, capacity - unit.damage)
        return cls(unit, guise(battle, unit), value, sting)


class Threat(NamedTuple):
    value: float
    attacker: Unit
    target: Unit
    shot: Shot


class Front:
    """One foe, as it stands to the unit."""

    def __init__(self, survey: Survey, foe: Unit) -> None:
        self.foe = foe
        self.figure = figure = Figure.of(survey.battle, foe)
        self.mine = matchup(survey.me.guise, figure.guise, survey.tension)
        self.theirs = matchup(figure.guise, survey.me.guise, survey.tension)
        self.interest = 1.0
        self.other_prey = survey.best_threat(figure, survey.friends)

    def harm(self, damage: Spread) -> float:
        foe = self.foe
        return self.interest * self.figure.worth * added_ruin(damage, foe.damage, foe.capacity)


class Survey:
    def __init__(self, battle: Battle, unit: Unit, behaviours: Sequence[Behaviour]) -> None:
        self.battle = battle
        self.unit = unit
        self.behaviours = behaviours
        self.tension = battle.state.tension
        self.me = Figure.of(battle, unit)
        allies = [ally for ally in battle.squadmates(unit) if not ally.dock]
        self.friends = [Figure.of(battle, a) for a in self._nearest(allies, NEAREST_ALLIES)]
        foes = [foe for foe in battle.enemies(unit) if foe.body is not Body.CORE]
        near = self._nearest(foes, NEAREST_FOES)
        near += [foe for foe in foes if foe.leader and foe not in near][:1]
        self.fronts = [Front(self, foe) for foe in near]
        self._by_id = {front.foe.id: front for front in self.fronts}
        for front in self.fronts:
            for behaviour in behaviours:
                front.interest *= behaviour.interest(self, front)
        self._ground: dict[Zone, float] = {}
        self._danger: dict[Zone, float] = {}
        self._hazards: dict[tuple[tuple[str, ...], bool], float] = {}

    def _nearest(self, units: list[Unit], count: int) -> list[Unit]:
        if len(units) <= count:
            return units
        return nsmallest(count, units, key=lambda other: other.zone.distance(self.unit.zone))

    def front(self, foe: Unit) -> Front:
        if foe.id not in self._by_id:
            self._by_id[foe.id] = Front(self, foe)
        return self._by_id[foe.id]

    def between(self, attacker: Figure, target: Figure) -> Matchup:
        return matchup(attacker.guise, target.guise, self.tension)

    def best_threat(self, attacker: Figure, targets: Sequence[Figure]) -> Threat | None:
        """The attack that a unit is likely to make among these, as they stand."""
        best, shooter = None, attacker.unit
        for target in targets:
            if not shooter.duel or shooter.duel == target.unit.id:
                distance = shooter.zone.distance(target.unit.zone)
                damage, _, shot = matchup(attacker.guise, target.guise, self.tension).at(distance)
                if shot and (best is None or damage * target.sting > best.value):
                    best = Threat(damage * target.sting, shooter, target.unit, shot)
        return best

    def best_shots(self, allies: Iterable[Unit]) -> float:
        """What these Allies' next attacks are worth, for a plan that would cost them those."""
        threats = (self.best_threat(Figure.of(self.battle, each), self.foes) for each in allies)
        return sum(threat.value for threat in threats if threat)

    @cached_property
    def foes(self) -> list[Figure]:
        return [front.figure for front in self.fronts]

    @cached_property
    def care(self) -> float:
        """How dear its own Threshold is. The stronger side can afford to trade."""
        ours = sum(each.sting * each.unit.left for each in (self.me, *self.friends))
        theirs = sum(front.figure.sting * front.foe.left for front in self.fronts)
        return min(1.0, max(0.25, theirs / ours)) if ours else 1.0

    @cached_property
    def patience(self) -> float:
        """Hiding and mending win nothing by themselves, so a long battle tires it of both."""
        return max(0.1, 1 - TIRING * (self.battle.state.round - 1))

    def pain(self, damage: float) -> float:
        """What this much Damage to itself would cost. Mending is less than nothing."""
        unit, spread = self.unit, certain(round(damage))
        pain = self.me.worth * added_ruin(spread, unit.damage, unit.capacity)
        for behaviour in self.behaviours:
            pain = behaviour.pain(self.battle, unit, spread, pain)
        return pain * self.care

    @cached_property
    def caution(self) -> float:
        caution = CAUTION * self.care * self.patience
        for behaviour in self.behaviours:
            caution *= behaviour.caution(self)
        return caution

    def promise(self, zone: Zone) -> float:
        """The best attack that next Turn offers from here."""
        return max(
            (
                front.interest
                * front.figure.sting
                * front.mine.at(zone.distance(front.foe.zone))[1]
                for front in self.fronts
            ),
            default=0,
        )

    def gain_as(self, changed: Guise) -> float:
        """How much better its best attack would be in another guise."""
        own = self.me.guise
        return 0.0 if changed is own else self._potential(changed) - self._potential(own)

    def _potential(self, own: Guise) -> float:
        """The best attack that it would have from here in this guise, now or soon."""
        best, zone = 0.0, self.unit.zone
        for front in self.fronts:
            now, soon, _ = matchup(own, front.figure.guise, self.tension).at(
                zone.distance(front.foe.zone)
            )
            best = max(best, front.interest * front.figure.sting * (now + soon) / 2)
        return best

    def incoming(self, zone: Zone) -> float:
        """The Damage that it could take here before its next Turn, if every foe chose it."""
        return sum(self._threat(front, zone.distance(front.foe.zone)) for front in self.fronts)

    def _threat(self, front: Front, distance: int) -> float:
        foe = front.foe
        if self.unit.dock or (foe.duel and foe.duel != self.unit.id):
            return 0.0
        damage = front.theirs.at(distance)[0]
        return max(damage, UNKNOWN_THREAT) if foe.sheet.unseen and distance <= 2 else damage

    def danger(self, zone: Zone) -> float:
        """The harm that its being here adds to what its side would suffer anyway."""
        self.ground(zone)
        return self._danger[zone]

    def ground(self, zone: Zone) -> float:
        """What ending the Turn here is worth."""
        if zone in self._ground:
            return self._ground[zone]
        promise = danger = 0.0
        shortfall, sting = 99, self.me.sting
        for front in self.fronts:
            distance = zone.distance(front.foe.zone)
            prospect = front.interest * front.figure.sting * front.mine.at(distance)[1]
            promise = prospect if prospect > promise else promise
            if distance - front.mine.reach < shortfall:
                shortfall = distance - front.mine.reach
            if threat := self._threat(front, distance) * sting:
                beyond = threat - front.other_prey.value if front.other_prey else threat
                danger += max(SHARE * threat, beyond) * (1 if distance else 1.3)
        self._danger[zone] = danger
        value = FUTURE * promise - self.caution * danger - self._hazard(zone)
        value -= STRAGGLING * max(0, shortfall) + 0.001 * (zone != self.unit.zone)
        for behaviour in self.behaviours:
            value += behaviour.ground(self, zone)
        self._ground[zone] = value
        return value

    def _hazard(self, zone: Zone) -> float:
        """What going to this Zone and staying there costs, found once for each kind of ground."""
        ground, moves = self.battle.zone_rules(zone), zone != self.unit.zone
        if (ground, moves) not in self._hazards:
            # On the same ground it has the same abilities, and a copy would have to gather them.
            same = ground == self.battle.zone_rules(self.unit.zone)
            unit, cost = self.unit if same else standing_in(self.unit, zone), 0.0
            moving = of_move(self.battle, unit) if moves else []
            for each in of_turn_end(self.battle, unit) + moving:
                if isinstance(each, Harm):
                    cost += self.me.sting * each.damage.mean
                elif isinstance(each, SideEffect) and each.hinders:
                    cost += SHAKEN
            self._hazards[ground, moves] = cost
        return self._hazards[ground, moves]

    def duel_edge(self, foe: Unit) -> float:
        """What a Round in a Duel with this foe is worth, over a Round out of it."""
        front = self.front(foe)
        mine, theirs = front.mine, front.theirs
        gained = (mine.in_a_duel() - 0.8 * mine.best) * front.figure.sting
        return gained - (theirs.in_a_duel() - 0.8 * theirs.best) * self.me.sting * self.care
