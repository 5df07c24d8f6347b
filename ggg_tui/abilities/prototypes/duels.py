"""The Prototypes of the Duels line."""

from collections.abc import Iterator, Sequence

from ggg_tui.abilities.common_powers import GetOverHereEffect
from ggg_tui.abilities.prototypes.tension import own_tension
from ggg_tui.abilities.prototypes.triggers import (
    AfterAttack,
    AfterTakingLevel,
    TriggeredAbility,
    TriggeredEffect,
)
from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast, chance_to_survive
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import force_move
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.orders import ENGAGE
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Reach, Use


class GrappleLine(Ability, name="Grapple Line"):
    favours = ENGAGE, 0
    range: int

    def allows_engage_at_range(self, use: Use) -> bool:
        return use.order.action == ENGAGE and use.weapon.type == Melee.name

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        longer = self.allows_engage_at_range(use)
        return reach._replace(most=max(reach.most, self.range)) if longer else reach

    def _pulls(self, use: Use) -> bool:
        jumps = use.order.dial(GetOverHereEffect.JUMP)
        return self.allows_engage_at_range(use) and use.aim != use.unit.zone and not jumps

    def on_attack_end(self, volley: Volley) -> None:
        battle, unit = volley.battle, volley.attacker
        if self._pulls(volley.use):
            target = battle[volley.use.order.target]
            if unit.fighting and target.fighting:
                self.announce(battle, unit)
                force_move(battle, target, unit.zone)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if self._pulls(use):
            target, here = use.order.target, use.unit.zone
            chance = chance_to_survive(target, forecasts)
            yield SideEffect(target, self.name, f"pulled to {here}", chance, zone=here)


class RiposteServo(TriggeredAbility, name="Riposte Servo"):
    favours = ENGAGE, 3
    damage: int

    def on_any_offensive_action(
        self, battle: Battle, unit: Unit, aftermath: Aftermath
    ) -> Flow[None]:
        foe = aftermath.attacker
        if unit.duel == foe.id and aftermath.strikes and aftermath.was_against(unit):
            yield from self._apply(battle, unit, [TriggeredEffect(foe, damage=self.damage)])

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        if attack and attack.duelling:
            yield from self._state(
                battle, unit, [TriggeredEffect(attack.attacker, damage=self.damage)]
            )


class DuellingField(Ability, name="Duelling Field"):
    situational = True
    favours = ENGAGE, 1

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.duel and not attack.duelling:
            yield self.gives(Stat.HALVED)


class VictorsLaurel(AfterTakingLevel, name="Victor's Laurel"):
    favours = ENGAGE, 1

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        if attack.duelling:
            yield TriggeredEffect(attack.attacker, genre_point=True)


class SecondsSight(Ability, name="Second's Sight"):
    flags = frozenset({Flag.NEVER_STRAYS})
    situational = True
    favours = ENGAGE, 2
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.hostile and attack.target.duel and not attack.duelling:
            yield self.gives(Stat.PENETRATION, self.penetration)


class CrescendoDrive(Ability, name="Crescendo Drive"):
    favours = ENGAGE, 1

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.duelling:
            yield self.gives(Stat.TENSION, own_tension(attack.battle, attack.attacker))


class BucklerEmitter(AfterAttack, name="Buckler Emitter"):
    favours = ENGAGE, 1
    shields: int

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        if attack.duelling:
            yield TriggeredEffect(attack.attacker, shields=self.shields)
