"""Where abilities plug in.

An ability is a class that overrides the hooks it needs. Hooks are of three kinds:

- *modifiers* are pure, and may be called any number of times by forecasts and the GM;
- *options* offer something to a seat in one timing window;
- *triggers* change the battle. One that needs dice or a decision is written as a generator.

A unit holds the abilities of its working gear, of its effects and of the Zone it stands in.
A Weapon's own abilities (its type, keywords and special rule) count only while it is used,
except for the options and Actions that they offer.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from ggg_tui.rules.entry import Entry
from ggg_tui.rules.events import Affected, Triggered
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Environment
from ggg_tui.rules.modifiers import Gamble, Modifier, Stat
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Area, Gear
from ggg_tui.rules.state import Effect, Unit

if TYPE_CHECKING:
    from ggg_tui.rules.actions.base import Action, Plan
    from ggg_tui.rules.aftermath import Aftermath
    from ggg_tui.rules.attack import Attack
    from ggg_tui.rules.battle import Battle
    from ggg_tui.rules.movement import Pace, Route
    from ggg_tui.rules.options import Option
    from ggg_tui.rules.orders import Dial, Order
    from ggg_tui.rules.shapes import Shape
    from ggg_tui.rules.strikes import Blow, Strike, Volley
    from ggg_tui.rules.targeting import Reach, Use
    from ggg_tui.rules.windows import Declaration

Trigger = Flow[object] | None


class Ability:
    """The behaviour of one rules entry. The entry's numbers become its attributes."""

    registry: ClassVar[dict[str, type[Ability]]] = {}
    name: ClassVar[str]
    flags: frozenset[Flag] = frozenset()
    slot = ""  # Of the abilities that share one, only one may be used against a blow.
    answers_attacks: ClassVar[bool] = False  # Its answer to an attack is in no forecast's odds.
    works_in_core: ClassVar[bool] = True  # False for one that only a mecha has any use for.
    any_time: ClassVar[bool] = False  # What it offers `on_turn` goes with any Action of the unit's.

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.name = name
            cls.registry[name] = cls

    def __init__(self, entry: Entry, gear: Gear) -> None:
        vars(self).update(entry.numbers)
        self.entry = entry
        self.gear = gear

    def gives(self, stat: Stat, amount: int = 1, beyond: int = 0) -> Modifier:
        return Modifier(self.name, stat, amount, beyond)

    def adapted(self, environment: Environment, maimed: tuple[Area, ...]) -> Ability | None:
        """What it amounts to here, with these Areas lost. Nothing, where it has no effect."""
        return self

    def announce(self, battle: Battle, unit: Unit) -> None:
        """Tell everyone that this ability is taking effect."""
        battle.reveal(unit, self.name)
        battle.emit(Triggered(unit.id, self.name))

    # Modifiers.

    def ground(self, rules: tuple[str, ...]) -> tuple[str, ...]:
        """Change which of its Zone's rules the unit is under."""
        return rules

    def disables(self) -> Iterable[Area]:
        """For a Condition: the Areas that it puts out of use, as if they were Maimed."""
        return ()

    def shut_in_with(self) -> str:
        """For a Condition that cuts its holder off: the one unit that can still affect it."""
        return ""

    def boosts(self, battle: Battle, unit: Unit) -> Iterable[Modifier]:
        """Changes to Evasion, Armor, Accuracy and Penetration themselves."""
        return ()

    def systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        return systems

    def price(self, energy: int) -> int:
        """Change what any Upgrade or Weapon costs in Energy."""
        return energy

    def pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace

    def frees_step(self, use: Use) -> bool:
        """Whether the Move before this attack may lead away from its target."""
        return False

    def reels(self, use: Use) -> bool:
        """Whether this Weapon may Engage from further than Range 0."""
        return False

    def joins(self, use: Use) -> Gear | None:
        """A second Weapon whose qualities this use has too."""
        return None

    def refits(self, unit: Unit, gear: Gear, order: Order) -> Gear:
        """The Weapon as it is for this order."""
        return gear

    def targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        return targets

    def cover(self) -> int:
        """Extra Armor and Disadvantages for a Maneuver."""
        return 0

    def actions(self) -> Iterable[Action]:
        """Actions beyond the eleven."""
        return ()

    def reach(self, use: Use, reach: Reach) -> Reach:
        return reach

    def cost(self, use: Use, energy: int) -> int:
        return energy

    def shape(self, use: Use, shape: Shape | None) -> Shape | None:
        """Make the Weapon an area Weapon, or change its area."""
        return shape

    def dials(self, use: Use) -> Iterable[Dial]:
        return ()

    def forbids(self, use: Use) -> str | None:
        """Why the Weapon cannot be used for this order."""
        return None

    def withholds(self, battle: Battle, unit: Unit, gear: Gear) -> str | None:
        """Why the Weapon cannot be used just now, whatever the order."""
        return None

    def bars(self, plan: Plan) -> str | None:
        """Why the unit cannot give this order, whatever its Action."""
        return None

    def attack_die(self, attack: Attack) -> Gamble | None:
        return None

    def defence_die(self, attack: Attack) -> Gamble | None:
        return None

    def attacking(self, attack: Attack) -> Iterable[Modifier]:
        return ()

    def defending(self, attack: Attack) -> Iterable[Modifier]:
        return ()

    def active_defense(self, attack: Attack) -> Gamble | None:
        """For an Active Defense that could be paid for against this attack: what it would add."""
        return None

    def piece_attacking(self, attack: Attack) -> Iterable[Modifier]:
        """For one of the unit's Remotes or Sidekicks."""
        return ()

    def piece_defending(self, attack: Attack) -> Iterable[Modifier]:
        return ()

    def soaking(self, unit: Unit) -> Iterable[Modifier]:
        """Change any Damage that the unit takes, from an attack or not."""
        return ()

    def survives(self, battle: Battle, unit: Unit) -> int:
        """The Threshold that a mecha keeps in place of being destroyed, once an Operation."""
        return 0

    def lapsed(self, battle: Battle, unit: Unit) -> bool:
        """Whether a Condition has lost what it depended on."""
        return False

    def status(self, battle: Battle, unit: Unit) -> Iterable[str]:
        """What the unit's panel should say of it. For a Condition, in place of its name."""
        return ()

    def particulars(self) -> Iterable[str]:
        """What its sheet should say, beyond the entry's rule."""
        return ()

    def remarks(self, use: Use) -> Iterable[str]:
        """What a forecast should say, beyond the odds."""
        return ()

    # Options. `unit` is the one that holds the ability.

    def in_formation(self, battle: Battle, unit: Unit) -> Iterable[Option]:
        return ()

    def on_turn(self, battle: Battle, unit: Unit) -> Iterable[Option]:
        """In the unit's own Beginning Phase."""
        return ()

    def on_power(self, battle: Battle, unit: Unit, power: Declaration) -> Iterable[Option]:
        """When anyone has paid for a Power, before it takes effect."""
        return ()

    def on_target(self, battle: Battle, unit: Unit, strike: Strike) -> Iterable[Option]:
        """When anyone is attacked, before the roll."""
        return ()

    def on_roll(self, battle: Battle, unit: Unit, volley: Volley) -> Iterable[Option]:
        return ()

    def on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterable[Option]:
        """When anyone's Accuracy Test has succeeded."""
        return ()

    def on_blow(self, battle: Battle, unit: Unit, blow: Blow) -> Iterable[Option]:
        """When anyone is about to take Damage. For an attack, this shares `on_hit`'s window."""
        return ()

    def on_aftermath(self, battle: Battle, unit: Unit, aftermath: Aftermath) -> Iterable[Option]:
        """When anyone's Offensive Action is over."""
        return ()

    # Triggers.

    def fumbles(self, battle: Battle, unit: Unit) -> Flow[bool] | None:
        """Whether a Power that the unit has paid for comes to nothing."""
        return None

    def beneficiary(self, battle: Battle, unit: Unit, action: str) -> Flow[Unit] | None:
        """Who gains by the unit's Maneuver or Micromanage."""
        return None

    def witnessed(self, battle: Battle, unit: Unit, aftermath: Aftermath) -> Trigger:
        """Anyone's Offensive Action is over."""
        return None

    def soaked(self, battle: Battle, unit: Unit, blow: Blow) -> Trigger:
        """A blow is landing on the unit, even one that comes to nothing."""
        return None

    def round_begins(self, battle: Battle) -> Trigger:
        """For an entry that belongs to the battle itself."""
        return None

    def takes_over(self, battle: Battle, unit: Unit) -> None:
        """The very first thing in a Turn, even a passenger's."""

    def turn_begins(self, battle: Battle, unit: Unit) -> Trigger:
        return None

    def performed(self, plan: Plan) -> Trigger:
        """The unit has carried out an Action, in its own Turn or not."""
        return None

    def acted(self, battle: Battle, unit: Unit) -> Trigger:
        """The unit has had its Action, and its Turn is about to end."""
        return None

    def turn_ends(self, battle: Battle, unit: Unit) -> Trigger:
        return None

    def moved(self, battle: Battle, unit: Unit, route: Route) -> Trigger:
        """The unit has Moved as part of an Action."""
        return None

    def maneuvered(self, battle: Battle, unit: Unit, result: int) -> Trigger:
        """The unit has the benefit of a Maneuver, its own or another's."""
        return None

    def took_cover(self, battle: Battle, unit: Unit, result: int) -> Trigger:
        """The unit has made a Maneuver, and kept the benefit."""
        return None

    def firing(self, volley: Volley) -> Trigger:
        """The unit's attack has been declared, and nobody has reacted yet."""
        return None

    def expended(self, use: Use, targets: list[Unit]) -> Trigger:
        """The Weapon was used up, in its own attack or lent to another's."""
        return None

    def fired(self, volley: Volley) -> Trigger:
        """The unit's attack is over."""
        return None

    def struck(self, strike: Strike) -> Trigger:
        """The unit's attack on one target is resolved, hit or miss."""
        return None

    def dealt(self, battle: Battle, unit: Unit, blow: Blow) -> Trigger:
        """The unit has dealt Damage to another."""
        return None

    def wounded(self, blow: Blow) -> Trigger:
        """The mecha has lost Threshold, and is not destroyed yet even if it has none left."""
        return None

    def restored(self, battle: Battle, unit: Unit, cause: str, threshold: int) -> None:
        """The unit has regained Threshold."""

    def damaged(self, battle: Battle, unit: Unit, blow: Blow) -> Trigger:
        """The unit has taken Damage, which may have destroyed it."""
        return None


class Condition(Ability):
    """The behaviour of an `Effect`. It may share its name and numbers with an ability."""

    registry: ClassVar[dict[str, type[Ability]]] = {}
    effect: Effect
    personal: ClassVar[bool] = False  # It belongs to a pilot's own gear or plans, not to the body.

    def end(self, battle: Battle, unit: Unit) -> None:
        """End it before its time, and say so."""
        self.spend(unit)
        battle.emit(Affected(unit.id, self.name, gained=False))

    def spend(self, unit: Unit) -> None:
        unit.effects = tuple(effect for effect in unit.effects if effect != self.effect)
