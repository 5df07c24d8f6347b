"""The great Prototypes, which Bosses leave. Each has a price."""

from collections.abc import Iterator, Sequence

from ggg_tui.abilities.prototypes.teamwork import assisting_all, assists
from ggg_tui.abilities.prototypes.tension import own_tension
from ggg_tui.abilities.prototypes.triggers import (
    AfterAttack,
    AfterLosingLevel,
    AtTurnEnd,
    TriggeredAbility,
    TriggeredEffect,
    raising_shields,
)
from ggg_tui.abilities.statuses import Burning
from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.rules.acting import grant_action, grant_once
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import MANEUVER, MICROMANAGE
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.counts import Count
from ggg_tui.rules.damage import last_stand, restore
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.orders import ATTACK, ENGAGE
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.targeting import Reach, Use
from ggg_tui.rules.turn import Grant


class BloodEngine(AfterAttack, name="Blood Engine"):
    kills = Count()  # In the present Turn.
    threshold: int
    damage: int

    def _least_damage(self, target: Unit) -> int:
        return target.left

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(attack.attacker, threshold=self.threshold)

    def _counts(self, attack: Attack) -> bool:
        actor = attack.battle.state.actor
        own_turn = actor is not None and actor.id == attack.attacker.id
        return own_turn and attack.hostile and attack.target.body is Body.MECHA

    def on_strike_resolved(self, strike: Strike) -> None:
        if strike.dealt and strike.target.fate and self._counts(strike.attack):
            self.kills.add(strike.attacker)

    def on_before_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        if self.kills.get(unit):
            self.announce(battle, unit)
            yield from grant_action(battle, unit, Grant(self.name, ATTACK))
            self.kills.clear(unit)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield from super().foresee_attack(use, forecasts)
        chance = max((each.destroy for each in forecasts if self._counts(each.attack)), default=0)
        if chance and not self.kills.get(use.unit):
            yield SideEffect(use.unit.id, self.name, "another Attack", chance)

    def _price(self, plan: Plan) -> Iterator[TriggeredEffect]:
        if plan.action.name in (MANEUVER, MICROMANAGE):
            yield TriggeredEffect(plan.unit, damage=self.damage)

    def on_action_end(self, plan: Plan) -> Flow[None]:
        return self._apply(plan.battle, plan.unit, self._price(plan))

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        return self._state(plan.battle, plan.unit, self._price(plan))


class OracleArray(Ability, name="Oracle Array"):
    situational = True
    penetration: int

    def _answers(self, battle: Battle) -> Count:
        return self.used_in_round.of(battle.state.round)

    def on_foil(self, battle: Battle, unit: Unit, foe: Unit) -> Flow[None]:
        if foe.fighting and not self._answers(battle).get(unit):
            self.announce(battle, unit)
            yield from grant_once(battle, unit, Grant(self.name, ATTACK), self._answers(battle))

    def foresee_foil(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[Consequence]:
        if not self._answers(battle).get(unit):
            yield SideEffect(unit.id, self.name, "another Attack")

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.intent and attack.target.intent.foiled:
            yield self.gives(Stat.PENETRATION, self.penetration)

    def why_not_order(self, plan: Plan) -> str | None:
        return f"not with {self.name}" if plan.action.name == MANEUVER else None


class AegisLattice(AtTurnEnd, name="Aegis Lattice"):
    flags = frozenset({Flag.NO_REPAIRS})
    shields: int

    def _effects(self, battle: Battle, unit: Unit) -> Iterator[TriggeredEffect]:
        yield raising_shields(unit, self.shields)


class CagedStar(AfterLosingLevel, name="Caged Star"):
    energy: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, energy=self.energy)

    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[TriggeredEffect]:
        if not unit.effect(Burning.name):
            yield TriggeredEffect(unit, status=Burning.name)


class ChampionsCrown(Ability, name="Champion's Crown"):
    flags = frozenset({Flag.NO_DISENGAGE})
    favours = ENGAGE, 2
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.duelling and attack.hostile:
            yield self.gives(Stat.DOUBLED)
        elif not attack.duelling:
            yield self.gives(Stat.PENETRATION, -self.penetration)


class HorizonBarrels(Ability, name="Horizon Barrels"):
    range: int
    far: int
    penetration: int
    near: int
    disadvantages: int

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        longer = use.weapon.type != Melee.name and reach.most > self.near
        return reach._replace(most=reach.most + self.range) if longer else reach

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.weapon.type != Melee.name:
            if attack.range >= self.far:
                yield self.gives(Stat.PENETRATION, self.penetration)
            elif attack.range <= self.near:
                yield self.gives(Stat.ADVANTAGE, -self.disadvantages)


class Guillotine(Ability, name="Guillotine"):
    situational = True
    damage: int
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        target = attack.target
        if attack.hostile and target.body is Body.MECHA:
            yield self.gives(Stat.ADDED, self.damage, max(0, target.left - target.level_size))
            if not target.levels_lost:
                yield self.gives(Stat.PENETRATION, -self.penetration)


class PhoenixFrame(TriggeredAbility, name="Phoenix Frame"):
    has_risen = Count()
    systems: int

    def survives_with(self, battle: Battle, unit: Unit) -> int:
        return unit.level_size

    def _renewal(self, unit: Unit) -> list[TriggeredEffect]:
        return [
            TriggeredEffect(unit, threshold=unit.level_size, energy=unit.sheet.attributes.energy)
        ]

    def on_threshold_lost(self, blow: Blow) -> Flow[None]:
        unit = blow.bearer
        if self.times_used.get(unit) and not self.has_risen.get(unit):
            self.has_risen.add(unit)
            yield from self._apply(blow.battle, unit, self._renewal(unit))

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        if last_stand(battle, unit) is self:
            yield from self._state(battle, unit, self._renewal(unit), damage.at_least(unit.left))

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        return systems - self.systems


class GestaltLink(AfterAttack, name="Gestalt Link"):
    situational = True
    penetration: int

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        if attack.target.id == attack.use.order.target:
            yield from assisting_all(attack)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if assists(attack):
            yield self.gives(Stat.PENETRATION, self.penetration)
        else:
            yield self.gives(Stat.ADVANTAGE, -1)


class DoomsdayClock(AtTurnEnd, name="Doomsday Clock"):
    round: int
    damage: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.TENSION, own_tension(attack.battle, attack.attacker))

    def _effects(self, battle: Battle, unit: Unit) -> Iterator[TriggeredEffect]:
        if battle.state.round >= self.round:
            yield TriggeredEffect(unit, damage=self.damage)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if battle.state.round >= self.round - 1:
            yield f"Doom from Round {self.round}"
