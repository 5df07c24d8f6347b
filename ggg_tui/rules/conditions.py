"""The Conditions that the rulebook's Actions cause."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.consequence_kinds import Consequence, Harm, SideEffect
from ggg_tui.rules.cores import leave
from ggg_tui.rules.damage import resolve_blow
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.modifiers import Modifier, Profile, Stat
from ggg_tui.rules.movement import INVADING, Route
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import AIM, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.skill_dice import DN_PER_TRADE
from ggg_tui.rules.state import Fate, Unit
from ggg_tui.rules.strikes import Blow, Volley
from ggg_tui.rules.targeting import Stance, Use


class Aiming(Condition, name="Aiming"):
    given_by_gm, foe_as, needs_weapon = True, "at", True
    personal = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if (attack.use.gear.name, attack.target.id) == (self.effect.subject, self.effect.other):
            yield aim_bonus(attack.battle.rulebook)

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        gear = battle.kit(unit).weapons.get(self.effect.subject)
        if gear is None or not battle[self.effect.other].on_field:
            return True
        order = Order(AIM, weapon=gear.name, target=self.effect.other)
        return Use(battle, unit, gear, order, Stance.FIXED).out_of_reach() is not None


def has_aimed(use: Use) -> bool:
    """Whether this Weapon was Aimed at the order's target."""
    aim = use.unit.effect(Aiming.name)
    return aim is not None and (aim.subject, aim.other) == (use.gear.name, use.order.target)


def aim_bonus(rulebook: Rulebook) -> Modifier:
    """What having Aimed adds to a shot."""
    return Modifier(AIM, Stat.ADVANTAGE, rulebook.number(Aiming.name, "advantages"))


def stops_attacks(effect: str) -> bool:
    """Whether this is the name of a Condition that forbids Offensive Actions."""
    return Flag.NO_OFFENSE in Condition.registry.get(effect, Condition).flags


class Assisted(Condition, name="Assisted"):
    given_by_gm, foe_as = True, "against"
    advantages = 1

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.id == self.effect.other:
            yield self.gives(Stat.ADVANTAGE, self.advantages)


class Invading(Condition, name=INVADING):
    given_by_gm = True
    range: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.hostile and attack.range <= self.range and not attack.duelling:
            yield self.gives(Stat.ADVANTAGE)


class Shaken(Condition, name="Shaken"):
    given_by_gm = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)


class Suppressed(Condition, name="Suppressed"):
    given_by_gm, foe_as, needs_damage = True, "by", True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        # Only a forecast sees this: a real Move has turned it into Shaken before the attack.
        first = attack.attacker.effect(self.name) == self.effect
        if attack.use.stance is Stance.MOVED and first and not attack.attacker.effect(Shaken.name):
            yield Modifier(Shaken.name, Stat.ADVANTAGE, -1)

    def foresee_move(self, battle: Battle, unit: Unit) -> Iterator[Consequence]:
        yield Harm(unit.id, self.name, certain(self.effect.amount))
        yield SideEffect(unit.id, self.name, Shaken.name, hinders=True)

    def on_move(self, battle: Battle, unit: Unit, route: Route) -> Flow[None]:
        self.spend(unit)
        battle.add_effect(unit, for_a_round(Shaken.name, unit))
        rest = Blow(battle, unit, self.effect.amount, self.name, battle[self.effect.other])
        rest.final = True
        yield from resolve_blow(rest)


class Maneuvering(Condition, name="Maneuvering"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.effect(self.name) == self.effect:  # They do not stack. The best is first.
            yield self.gives(Stat.ADVANTAGE, -self.effect.amount)
            yield self.gives(Stat.ARMOR_BONUS, self.effect.amount)


RETREAT = "Retreat"


class Untouched(Condition, name="Untouched"):
    """The unit has taken no Damage since its Maneuver. After a Round of that, it may Retreat."""

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        self.spend(unit)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        # The Round is not up in the Turn of the Maneuver, nor in another pilot's.
        if self.effect.left == 1 and self.effect.clock == unit.id:
            retreat = partial(leave, battle, unit, Fate.RETREATED)
            barred = "in a Duel" if unit.duel else None
            yield Option(unit, RETREAT, Purpose.ESCAPE, retreat, barred=barred)


class Delaying(Condition, name="Delaying"):
    """Holds the Action in `subject` for the Action of the unit in `other`."""

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return battle[self.effect.other].fate is not None


class Committed(Condition, name="Committed"):
    """The unit's next Action is already spent."""

    given_by_gm = True
    flags = frozenset({Flag.NO_ACTION})
    personal = True


def advantages_text(net: int) -> str:
    """Such as `an Advantage` or `2 Disadvantages`."""
    if abs(net) == 1:
        return "an Advantage" if net > 0 else "a Disadvantage"
    return f"{abs(net)} {'Advantages' if net >= 0 else 'Disadvantages'}"


class ForNextAttack(Condition):
    """A Condition that is spent by the unit's next attack."""

    situational = True

    def on_attack_declared(self, volley: Volley) -> None:
        self.spend(volley.attacker)


class GmsCall(ForNextAttack, name="GM's Call"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, self.effect.amount)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        yield f"{self.name}: {advantages_text(self.effect.amount)}"


class TradedForDn(ForNextAttack, name="Traded for DN"):
    def modify_profile(self, profile: Profile) -> Profile:
        numbers = profile.numbers()
        pairs = min(self.effect.amount, -numbers.advantage // 2)
        if pairs <= 0 or numbers.fixed_die:
            return profile
        harder = self.gives(Stat.EVASION_BONUS, DN_PER_TRADE * pairs)
        modifiers = *profile.modifiers, self.gives(Stat.ADVANTAGE, 2 * pairs), harder
        return Profile(modifiers, profile.bystander and (*profile.bystander, harder))
