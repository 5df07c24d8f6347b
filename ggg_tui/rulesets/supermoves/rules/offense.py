"""Attack Supermoves. Each is a Weapon, with its benefits as keywords."""

from collections.abc import Iterator, Sequence

from ggg_tui.abilities.hindering import Hindering
from ggg_tui.abilities.statuses import STATUSES, Broken, Shields, inflict
from ggg_tui.abilities.weapon_types import WEAPON_TYPES
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Aiming, Assisted, Delaying, Maneuvering, Untouched
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, repairs
from ggg_tui.rules.damage import drain, restore
from ggg_tui.rules.dice import roll_die, systems_test
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast, damage_dealt
from ggg_tui.rules.hooks import Ability, Condition, Trigger
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import end_duel
from ggg_tui.rules.odds import systems_results
from ggg_tui.rules.orders import AIM, ATTACK, Dial
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.shapes import Ray, Ring, Shape, Square, heading
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Effect, Unit, Until
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.targeting import Use
from ggg_tui.rulesets.supermoves.rules import moves
from ggg_tui.rulesets.supermoves.rules.moves import POWER, Clause, power
from ggg_tui.rulesets.supermoves.rules.support import LastingBenefit
from ggg_tui.rulesets.supermoves.rules.will import ELEMENT

FLYING = "Flying"


class Supermove(Ability, name="Supermove"):
    flags = frozenset({Flag.UNSHARED})

    def why_not_weapon(self, battle: Battle, unit: Unit, gear: Gear) -> str | None:
        return moves.why_not(battle, unit, self.gear)

    def why_not_attack(self, use: Use) -> str | None:
        return None if use.order.action in (ATTACK, AIM) else "a Supermove cannot"

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        accurate = (each for each in attack.use.weapon_kit.abilities if isinstance(each, Accurate))
        if first := next(accurate, None):  # However many it has, Evasion is halved once.
            yield first.gives(Stat.EVASION_HALVED)
        for partner in moves.team(attack.battle, attack.attacker, self.gear)[1:]:
            own = attack.battle.attributes(partner)
            yield Modifier(partner.id, Stat.ACCURACY, own.accuracy)
            yield Modifier(partner.id, Stat.PENETRATION, own.penetration)

    def on_attack_declared(self, volley: Volley) -> None:
        moves.declare(volley.battle, volley.attacker, self.gear)

    def on_attack_end(self, volley: Volley) -> Flow[None]:
        for each in volley.use.weapon_kit.abilities:
            if isinstance(each, Drain):  # First, so that it cannot heal the after-effects.
                each.share_out(volley)
        return moves.apply_after_effects(volley.battle, volley.attacker, self.gear)

    def sheet_text(self) -> Iterator[str]:
        yield from moves.summary(self.gear)
        yield from moves.clause_labels(self.gear, only_choices=True)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        return moves.costs(use.battle, use.unit, self.gear)


class Accurate(Clause, name="Accurate"):
    pass


class Flawless(Accurate, name="Flawless"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.SURE_HIT)


class LineArea(Accurate, name="Line Area"):
    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Ray(use.reach.most)

    def why_not_attack(self, use: Use) -> str | None:
        return None if heading(use.unit.zone, use.aim) else "not in a straight line"


class PartyArea(Accurate, name="Party Area"):
    radius: int

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Square(self.radius)

    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        return [target for target in targets if target.side is not use.unit.side]


class GlobalArea(Accurate, name="Global Area"):
    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Ring(max(use.battle.field.width, use.battle.field.height))


class IdealTarget(Clause, name="Ideal Target"):
    levels: int

    def bonus(self, attack: Attack) -> int:
        """The Power Levels that it adds against this target."""
        target = attack.target
        kinds = [target.sheet.tier.title()]
        if attack.battle.has(target, Flag.AIRBORNE):
            kinds.append(FLYING)
        return self.levels if any(choice.title() in kinds for choice in self.choices) else 0

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if bonus := self.bonus(attack):
            level = self.gear.number(POWER)
            yield self.gives(Stat.PENETRATION, power(level + bonus) - power(level))


class WeaponBased(Clause, name="Weapon-Based"):
    def why_not(self, battle: Battle, unit: Unit, *, leads: bool) -> str | None:
        working = battle.kit(unit).weapons
        return next((f"needs {n}" for n in self.choices if leads and n not in working), None)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        for gear in map(attack.use.unit_kit.weapons.get, self.choices):
            if gear and gear.weapon:
                yield Modifier(gear.name, Stat.ACCURACY, gear.weapon.accuracy)
                yield Modifier(gear.name, Stat.PENETRATION, gear.weapon.penetration)


class Shatter(Clause, name="Shatter"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_ARMOR)


class Final(Clause, name="Final"):
    flags = frozenset({Flag.NO_REACTIONS})


class Pure(Clause, name="Pure"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_BARRIER)


class ElementSelect(Clause, name="Element Select"):
    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        yield Dial(ELEMENT, "Another Weapon Type", ("", *WEAPON_TYPES))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield SideEffect(use.unit.id, self.name, f"it counts as {use.weapon.type}")


class RandomElement(Clause, name="Random Element"):
    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield SideEffect(use.unit.id, self.name, f"it counts as {use.weapon.type} this Turn")


class Death(Clause, name="Death"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_ARMOR)
        yield self.gives(Stat.ALL_OR_NOTHING, attack.target.left)


class SideEffectsOnly(Clause, name="Side Effects Only"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.SURE_HIT)
        yield self.gives(Stat.NO_DAMAGE)


class OnHitBenefit(Clause, Hindering):
    """A benefit that has an effect on a hit."""

    def on_strike_resolved(self, strike: Strike) -> Trigger:
        return self.apply_hit(strike) if strike.result.hit and strike.target.on_field else None

    def apply_hit(self, strike: Strike) -> Trigger:
        raise NotImplementedError


class AlwaysAddStatus(OnHitBenefit, name="Always Add Status"):
    dn = 0  # With none, the target has no Test.
    rounds: int

    def statuses(self, strike: Strike) -> Flow[list[str]]:
        yield from ()
        return self.choices

    def _dn(self, attack: Attack) -> int:
        ideal = (each for each in attack.use.weapon_kit.abilities if isinstance(each, IdealTarget))
        return self.dn + self.gear.number(POWER) + sum(each.bonus(attack) for each in ideal)

    def _takes_hold(self, attack: Attack) -> float:
        """The chance that the target fails its Test."""
        results = systems_results(attack.battle.systems(attack.target))
        return 1 - results.at_least(self._dn(attack)) if self.dn else 1

    def _effects(self, attack: Attack) -> list[tuple[str, float]]:
        names = (each if each in STATUSES else f"{each} {Broken.name}" for each in self.choices)
        return [(name, self._takes_hold(attack)) for name in names]

    def apply_hit(self, strike: Strike) -> Flow[None]:
        battle, source, target = strike.battle, strike.attacker, strike.target
        dn = self._dn(strike.attack)
        statuses = yield from self.statuses(strike)
        if self.dn and (yield from systems_test(battle, target, self.name, dn)) >= dn:
            return
        for status in statuses:
            if status in STATUSES:
                inflict(battle, source, target, status)
            else:
                broken = battle.for_turns(target, Broken.name, self.rounds, status)
                battle.add_effect(target, broken)


class AddStatus(AlwaysAddStatus, name="Add Status"):
    pass


class AlwaysAddRandom(AlwaysAddStatus, name="Always Add Random"):
    def statuses(self, strike: Strike) -> Flow[list[str]]:
        die = yield from roll_die(strike.battle, strike.attacker, self.name, len(STATUSES))
        return [STATUSES[die - 1]]

    def _effects(self, attack: Attack) -> list[tuple[str, float]]:
        return [(status, self._takes_hold(attack) / len(STATUSES)) for status in STATUSES]


class RandomStatus(AlwaysAddRandom, name="Random Status"):
    pass


class Provoked(Condition, name="Provoked"):
    given_by_gm, foe_as = True, "by"

    def why_not_attack(self, use: Use) -> str | None:
        caught = [unit.id for unit in use.targets()] if use.shape else [use.order.target]
        return None if self.effect.other in caught else f"Provoked by {self.effect.other}"

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return not battle[self.effect.other].on_field


class Provoke(OnHitBenefit, name="Provoke"):
    inflicts = (Provoked.name,)
    spares_allies = True

    def apply_hit(self, strike: Strike) -> None:
        if strike.target.side is not strike.attacker.side:  # An Ally could not attack it.
            strike.target.remove_effects(Provoked.name)
            effect = Effect(Provoked.name, Until.ACTED, other=strike.attacker.id)
            strike.battle.add_effect(strike.target, effect)


class OffBalance(OnHitBenefit, name="Off-Balance Benefit"):
    def apply_hit(self, strike: Strike) -> None:
        strike.target.remove_effects(Aiming.name, Maneuvering.name, Untouched.name, Delaying.name)
        end_duel(strike.battle, strike.target)


class Dispel(OnHitBenefit, name="Dispel"):
    def apply_hit(self, strike: Strike) -> None:
        for each in strike.battle.kit(strike.target).abilities:
            if isinstance(each, LastingBenefit | Shields | Assisted | Maneuvering):
                each.end(strike.battle, strike.target)


class Drain(Clause, name="Drain"):
    def share_out(self, volley: Volley) -> None:
        crew = moves.team(volley.battle, volley.attacker, self.gear)
        drained = sum(blow.lost for strike in volley.strikes for blow in strike.wounds)
        for unit in crew:
            restore(volley.battle, unit, self.name, drained // len(crew))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        crew = moves.team(use.battle, use.unit, self.gear)
        each = damage_dealt(forecasts).mapped(lambda dealt: dealt // len(crew))
        return (repairs(use.battle, unit, each, self.name, share=1 / len(crew)) for unit in crew)


class AlsoDamageMp(OnHitBenefit, name="Also Damage MP"):
    damage: int  # For each Energy.

    def apply_hit(self, strike: Strike) -> None:
        dealt = strike.damage_under(m for m in strike.modifiers if m.source != self.name)
        drain(strike.battle, strike.target, self.name, dealt // self.damage)


class MpNuke(AlsoDamageMp, name="MP Nuke"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_DAMAGE)
