"""The hooks by which abilities change the rules. `docs/hooks.md` gives the order they fire in.

An ability is a class that overrides the hooks it needs. A hook's name says what kind it is:

- `on_*` is a trigger, which may change the battle. One that needs dice or a decision is a
  generator.
- `offer_*` gives the options that a seat has at one moment.
- Every other hook answers a question. It must change nothing, since forecasts and the GM call it
  any number of times. `modify_*` returns a changed value, and `why_not_*` a refusal or None.

A unit holds the abilities of its working gear, of its effects and of the Zone it stands in.
A Weapon's own abilities (its type, keywords and special rule) count only while it is used,
except for the options and Actions that they offer. `unit` is always the ability's holder.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from inspect import isfunction
from typing import TYPE_CHECKING, ClassVar

from ggg_tui.common.caches import process_cache
from ggg_tui.rules.counts import Count, Counts, Declared
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.events import Affected, Triggered
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Environment
from ggg_tui.rules.modifiers import Gamble, Modifier, Profile, Stat
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Area, Gear, Kind, Sheet
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.tallies import Tally

if TYPE_CHECKING:
    from ggg_tui.rules.actions.base import Action, Plan
    from ggg_tui.rules.aftermath import Aftermath
    from ggg_tui.rules.attack import Attack
    from ggg_tui.rules.battle import Battle
    from ggg_tui.rules.consequence_kinds import Consequence
    from ggg_tui.rules.forecast import Forecast
    from ggg_tui.rules.movement import Pace, Route
    from ggg_tui.rules.odds import Spread
    from ggg_tui.rules.options import Option
    from ggg_tui.rules.orders import Dial, Order
    from ggg_tui.rules.shapes import Shape
    from ggg_tui.rules.strikes import Blow, Strike, Volley
    from ggg_tui.rules.targeting import Reach, Use
    from ggg_tui.rules.turn import Grant
    from ggg_tui.rules.windows import PaidPower

Trigger = Flow[object] | None
_modifier = process_cache(1 << 10)(Modifier)  # Finding one is quicker than making it.


class Ability:
    """The behaviour of one rules entry. The entry's numbers become its attributes."""

    registry: ClassVar[dict[str, type[Ability]]] = {}
    name: ClassVar[str]
    flags: frozenset[Flag] = frozenset()
    slot = ""  # Of the abilities that share one, only one may be used against a blow.
    answers_attacks: ClassVar[bool] = False  # Its answer to an attack is in no forecast's odds.
    only_for_itself: ClassVar[bool] = False  # It answers no attack on another unit.
    guards_allies: ClassVar[bool] = False  # It may answer an attack on one of the unit's Allies.
    works_in_core: ClassVar[bool] = True  # False for one that only a mecha has any use for.
    any_time: ClassVar[bool] = False  # `offer_on_turn` also comes before an Action out of turn.
    # Its modifiers depend on more than two sheets and a Range, so the AI asks it for each shot.
    situational: ClassVar[bool] = False
    # An Action that the AI should try for its sake, and any Damage that this gains only later.
    favours: ClassVar[tuple[str, int]] = "", 0
    times_used = Count(label="")  # For an ability to count its uses in the Operation.
    used_in_round = Counts[int](label="")  # The same, for each Round.

    def __init_subclass__(cls, name: str = "") -> None:
        _check_hook_names(cls)
        if name in cls.registry:
            first = cls.registry[name]
            where = f"{first.__module__}.{first.__qualname__}"
            raise TypeError(f"{cls.__name__} cannot be named {name!r}: {where} has that name")
        if name:
            cls.name = name
            cls.registry[name] = cls
            for attribute in {each for base in cls.__mro__ for each in _count_names(base)}:
                if isinstance(member := getattr(cls, attribute), Declared):
                    setattr(cls, attribute, member.owned_by(name, attribute))

    def __init__(self, entry: Entry, gear: Gear) -> None:
        vars(self).update(entry.numbers)
        self.entry = entry
        self.gear = gear
        if entry.copy_of:
            self._rename(entry.name)

    def _rename(self, name: str) -> None:
        """Make this a copy's ability, which has its own name and its own counts."""
        vars(self)["name"] = name
        if self.entry.kind is not Kind.KEYWORD:  # Other rules read a keyword's counts.
            for attribute in {each for base in type(self).__mro__ for each in _count_names(base)}:
                if isinstance(member := getattr(self, attribute), Declared):
                    setattr(self, attribute, member.owned_by(name, attribute))

    def gives(self, stat: Stat, amount: int = 1, beyond: int = 0) -> Modifier:
        """A modifier with this ability as its source."""
        return _modifier(self.name, stat, amount, beyond)

    def announce(self, battle: Battle, unit: Unit) -> None:
        """Reveal the ability, and emit the event that says it took effect."""
        battle.reveal(unit, self.name)
        battle.emit(Triggered(unit.id, self.name))

    # Whenever a unit's abilities are gathered.

    def disabled_areas(self) -> Iterable[Area]:
        """The Areas that a Condition puts out of use, as if they were Maimed."""
        return ()

    def adapted_to(self, environment: Environment, maimed: tuple[Area, ...]) -> Ability | None:
        """The ability as it works in this environment with these Areas lost, or None."""
        return self

    def modify_zone_rules(self, rules: tuple[str, ...]) -> tuple[str, ...]:
        """Change which of its Zone's rules, by name, the unit is under."""
        return rules

    # Whenever a rule asks about a unit.

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterable[Modifier]:
        """Changes to the unit's Evasion, Armor, Accuracy and Penetration."""
        return ()

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        """Change the Systems that the unit adds to its Tests."""
        return systems

    def modify_energy_price(self, energy: int) -> int:
        """Change the Energy that any of the unit's Upgrades or Weapons costs."""
        return energy

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        """Change how far the unit may Move with an Action, and at what cost."""
        return pace

    def maneuver_bonus(self) -> int:
        """The extra Armor and Disadvantages that a Maneuver gives the unit."""
        return 0

    def isolated_with(self) -> str:
        """The id of the one unit that can still affect a unit that this Condition cuts off."""
        return ""

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        """Whether a Condition has lost what it depended on, and so ends now."""
        return False

    # Before the unit's Action.

    def offer_in_formation(self, battle: Battle, unit: Unit) -> Iterable[Option]:
        """The unit's options before the first Round."""
        return ()

    def on_round_start(self, battle: Battle) -> Trigger:
        """A Round has begun. Only the entries in `Setup.rules` are told."""
        return None

    def on_before_turn(self, battle: Battle, unit: Unit) -> None:
        """The unit's Turn is about to start. A passenger is told too, and may take the controls."""

    def on_turn_start(self, battle: Battle, unit: Unit) -> Trigger:
        """The Turn of the unit, or of its owner, has started. A passenger is not told."""
        return None

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterable[Option]:
        """The unit's options in its own Beginning Phase."""
        return ()

    # When a declared attack is foiled.

    def on_foil(self, battle: Battle, unit: Unit, foe: Unit) -> Trigger:
        """The foe's attack has been foiled. Only one unit is told: see `intents.foiler`."""
        return None

    # When a Power is used.

    def on_power_paid(self, battle: Battle, unit: Unit, power: PaidPower) -> Trigger:
        """The unit has paid for a Power. Setting `power.cancelled` makes it come to nothing."""
        return None

    def offer_on_power(self, battle: Battle, unit: Unit, power: PaidPower) -> Iterable[Option]:
        """The unit's options when anyone has paid for a Power, before it takes effect."""
        return ()

    # While an order is judged.

    def added_actions(self) -> Iterable[Action]:
        """The Actions that the unit may take besides the rulebook's eleven."""
        return ()

    def modify_weapon(self, unit: Unit, gear: Gear, order: Order) -> Gear:
        """Change the Weapon itself, for this order."""
        return gear

    def second_weapon(self, use: Use) -> Gear | None:
        """Another Weapon whose abilities this attack has too."""
        return None

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        """Change the Weapon's least and greatest Range."""
        return reach

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        """Change the Energy that this use of the Weapon costs."""
        return energy

    def allows_backing_away(self, use: Use) -> bool:
        """Whether the Move before this attack may lead away from its target."""
        return False

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape | None:
        """Make the Weapon an area Weapon, or change its area."""
        return shape

    def why_not_weapon(self, battle: Battle, unit: Unit, gear: Gear) -> str | None:
        """Why the Weapon that has this ability cannot be used just now, whatever the order."""
        return None

    def why_not_attack(self, use: Use) -> str | None:
        """Why the Weapon cannot be used for this order."""
        return None

    def allows_engage_at_range(self, use: Use) -> bool:
        """Whether this Weapon may Engage from further than Range 0."""
        return False

    def weapon_dials(self, use: Use) -> Iterable[Dial]:
        """The further choices that an order for this Weapon may carry."""
        return ()

    def why_not_order(self, plan: Plan) -> str | None:
        """Why the unit cannot give this order, whatever its Action."""
        return None

    # When an order's consequences are stated. Each describes what a trigger will do.

    def foresee_move(self, battle: Battle, unit: Unit) -> Iterable[Consequence]:
        """What follows a Move that ends where the unit stands."""
        return ()

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterable[Consequence]:
        """What the unit's attack costs or does, besides its Energy and its forecast Damage."""
        return ()

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterable[Consequence]:
        """What follows if the unit takes this Damage, from an attack or not."""
        return ()

    def foresee_turn_end(self, battle: Battle, unit: Unit, action: str) -> Iterable[Consequence]:
        """What follows if the unit takes this Action, and ends its Turn where it stands."""
        return ()

    def foresee_foe_position(self, battle: Battle, unit: Unit, foe: Unit) -> Iterable[Consequence]:
        """What the unit's next Turn will do to a foe that ends its own Turn where it stands."""
        return ()

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterable[Consequence]:
        """What the unit's order may lead to later, or by a further choice. The AI does not ask."""
        return ()

    def foresee_pilot_damage(
        self, battle: Battle, unit: Unit, victim: Unit, damage: Spread
    ) -> Iterable[Consequence]:
        """What Damage that the unit takes, or deals to an enemy, does to the victim's pilot."""
        return ()

    def foresee_maims(self, battle: Battle, unit: Unit, damage: Spread) -> tuple[float, float]:
        """For a unit with `Flag.OWN_MAIMS`: the chances that this Damage Maims it, and routs it."""
        return 0, 0

    def area_damage(self, battle: Battle, unit: Unit, area: Area) -> tuple[int, int]:
        """For a unit with `Flag.OWN_MAIMS`: an Area's Damage, and the Damage that Maims it."""
        return 0, 0

    def on_area_repaired(self, battle: Battle, unit: Unit, area: Area) -> None:
        """For a unit with `Flag.OWN_MAIMS`: a GM is about to take all of an Area's Damage away."""

    def foresee_power(self, battle: Battle, unit: Unit) -> Iterable[Consequence]:
        """What follows if the unit pays for a Power."""
        return ()

    def foresee_foil(self, battle: Battle, unit: Unit, foe: Unit) -> Iterable[Consequence]:
        """What follows if the foe's declared attack is foiled, and the unit is told of it."""
        return ()

    def foresee_reply(self, battle: Battle, unit: Unit, aftermath: Aftermath) -> Grant | None:
        """The attack that the unit would be granted, with no option, after an Offensive Action."""
        return None

    def on_hit_modifiers(self) -> tuple[Modifier, ...]:
        """What a Power would add to the unit's own attack once it hits. A die shows its average."""
        return ()

    # While an Action is carried out.

    def on_move(self, battle: Battle, unit: Unit, route: Route) -> Trigger:
        """The unit has Moved as part of an Action."""
        return None

    def choose_beneficiary(self, battle: Battle, unit: Unit, action: str) -> Flow[Unit] | None:
        """Ask who gains by the unit's Maneuver or Micromanage. It is called once, as a trigger."""
        return None

    def on_maneuver_benefit(self, battle: Battle, unit: Unit, result: int) -> Trigger:
        """The unit has gained the benefit of a Maneuver, its own or another's."""
        return None

    def on_own_maneuver(self, battle: Battle, unit: Unit, result: int) -> Trigger:
        """The unit has made a Maneuver, and kept the benefit."""
        return None

    # While an attack is worked out, for real or for a forecast.

    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        """Change which units the attack is tested against."""
        return targets

    def attacking(self, attack: Attack) -> Iterable[Modifier]:
        """The modifiers for an attack that the unit makes."""
        return ()

    def piece_attacking(self, attack: Attack) -> Iterable[Modifier]:
        """The modifiers for an attack by one of the unit's Remotes or Sidekicks."""
        return ()

    def defending(self, attack: Attack) -> Iterable[Modifier]:
        """The modifiers for an attack on the unit."""
        return ()

    def piece_defending(self, attack: Attack) -> Iterable[Modifier]:
        """The modifiers for an attack on one of the unit's Remotes or Sidekicks."""
        return ()

    def taking_damage(self, unit: Unit) -> Iterable[Modifier]:
        """The modifiers for any Damage that the unit takes, from an attack or not."""
        return ()

    def modify_profile(self, profile: Profile) -> Profile:
        """Change the unit's attack, once the modifiers of both sides are gathered."""
        return profile

    def attack_gamble(self, attack: Attack) -> Gamble | None:
        """A further die to roll when the unit's attack hits, with what each face adds."""
        return None

    def defense_gamble(self, attack: Attack) -> Gamble | None:
        """A further die to roll when an attack hits the unit, with what each face adds."""
        return None

    def active_defense_gamble(self, attack: Attack) -> Gamble | None:
        """What an Active Defense would add against this attack, if the unit could pay for it."""
        return None

    # While an attack is made.

    def on_attack_declared(self, volley: Volley) -> Trigger:
        """The unit's attack has been declared, and nobody has reacted yet."""
        return None

    def offer_before_roll(self, battle: Battle, unit: Unit, strike: Strike) -> Iterable[Option]:
        """The unit's options when anyone is attacked, before the Accuracy Test."""
        return ()

    def offer_after_roll(self, battle: Battle, unit: Unit, volley: Volley) -> Iterable[Option]:
        """The unit's options when anyone's Accuracy Test has been rolled, and is not yet final."""
        return ()

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterable[Option]:
        """The unit's options when anyone's Accuracy Test has succeeded."""
        return ()

    def on_strike_resolved(self, strike: Strike) -> Trigger:
        """The unit's attack on one target is over, hit or miss, and any Damage has been dealt."""
        return None

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> Trigger:
        """The unit has used the Weapon, in its own attack or by lending it to another's."""
        return None

    def on_attack_end(self, volley: Volley) -> Trigger:
        """The unit's attack is over for all of its targets."""
        return None

    # When Damage is dealt or repaired, by an attack or not.

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterable[Option]:
        """The unit's options when anyone is about to take Damage."""
        return ()

    def on_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Trigger:
        """A blow is about to land on the unit. Its Damage is final, and may be 0."""
        return None

    def survives_with(self, battle: Battle, unit: Unit) -> int:
        """The Threshold that the unit keeps in place of being destroyed, once an Operation."""
        return 0

    def on_threshold_lost(self, blow: Blow) -> Trigger:
        """The mecha has lost Threshold, to Damage or as a price. It is not destroyed yet."""
        return None

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> Trigger:
        """The unit has taken Damage, which may have destroyed it."""
        return None

    def on_damage_dealt(self, battle: Battle, unit: Unit, blow: Blow) -> Trigger:
        """The unit has dealt Damage to another."""
        return None

    def on_threshold_restored(self, battle: Battle, unit: Unit, cause: str, threshold: int) -> None:
        """The unit has regained Threshold."""

    # After an Action.

    def on_action_end(self, plan: Plan) -> Trigger:
        """The unit has carried out an Action, in its own Turn or not."""
        return None

    def on_any_offensive_action(self, battle: Battle, unit: Unit, aftermath: Aftermath) -> Trigger:
        """Anyone's Offensive Action is over, even an Aim."""
        return None

    def offer_in_aftermath(
        self, battle: Battle, unit: Unit, aftermath: Aftermath
    ) -> Iterable[Option]:
        """The unit's options when anyone's Offensive Action is over."""
        return ()

    def on_before_turn_end(self, battle: Battle, unit: Unit) -> Trigger:
        """The unit has had its Action. This is the place to grant it more before its Turn ends."""
        return None

    def on_turn_end(self, battle: Battle, unit: Unit) -> Trigger:
        """The Turn of the unit, or of its owner, is ending. A passenger is not told."""
        return None

    # When a screen is drawn.

    def status_text(self, battle: Battle, unit: Unit) -> Iterable[str]:
        """What the unit's panel says of the ability. For a Condition, it replaces the name."""
        return ()

    def area_text(self, battle: Battle, unit: Unit, area: Area) -> Iterable[str]:
        """What the unit's picture says of one Area, before the gear in it."""
        return ()

    def sheet_text(self) -> Iterable[str]:
        """What the unit's sheet says of the ability, besides the entry's rule."""
        return ()

    def tallies(self, sheet: Sheet) -> Iterable[Tally]:
        """What a printed sheet gives boxes to. By default, that is the entry's `uses`."""
        if "uses" in self.entry.numbers:
            yield Tally(self.gear.label, self.entry.number("uses"))


HOOKS = tuple(
    name
    for name, member in vars(Ability).items()
    if isfunction(member) and not name.startswith("_") and name not in ("gives", "announce")
)
_HOOK_PREFIXES = ("on_", "offer_", "foresee_", "modify_", "why_not_")


@process_cache(64)  # Every ability has the same few bases, and `Ability` is slow to search.
def _count_names(owner: type) -> list[str]:
    """The attributes in a class's own body that are counts."""
    return [name for name, member in vars(owner).items() if isinstance(member, Declared)]


def _check_hook_names(ability: type[Ability]) -> None:
    """Raise TypeError for a method that looks like a hook and is none, so would never be called."""
    plain_mixins = [base for base in ability.__mro__[:-1] if not issubclass(base, Ability)]
    for owner in (ability, *plain_mixins):
        for name, member in vars(owner).items():
            if isfunction(member) and _is_misspelt_hook(name):
                (nearest,) = get_close_matches(name.lower(), HOOKS, 1, 0)
                raise TypeError(
                    f"{owner.__name__}.{name} is not a hook. Did you mean {nearest}?"
                    " If it is a helper, start its name with an underscore."
                )


@process_cache(256)  # The same few helpers' names are met again and again as the game loads.
def _is_misspelt_hook(name: str) -> bool:
    if name.startswith("_") or hasattr(Ability, name):
        return False
    name = name.lower()
    # Every launch runs this, so the slow comparison gets only the likely hooks.
    alike_in_length = (hook for hook in HOOKS if abs(len(hook) - len(name)) <= 3)
    related = [hook for hook in alike_in_length if name[:3] in hook or name[-3:] in hook]
    return name.startswith(_HOOK_PREFIXES) or bool(get_close_matches(name, related, 1, 0.75))


class Condition(Ability):
    """The behaviour of an `Effect`. It may share its name and numbers with an ability."""

    registry: ClassVar[dict[str, type[Ability]]] = {}
    effect: Effect
    personal: ClassVar[bool] = False  # It belongs to a pilot's own gear or plans, not to the body.
    absorbs: ClassVar[bool] = False  # Its effect's amount is used up by the Damage that it stops.
    given_by_gm: ClassVar[bool] = False  # A human GM may give it.
    # What the GM must then choose. `foe_as` is the word before the foe that it is about.
    foe_as: ClassVar[str] = ""
    needs_weapon: ClassVar[bool] = False
    needs_damage: ClassVar[bool] = False

    @classmethod
    def as_given(cls, effect: Effect, unit: Unit) -> Effect:
        """The bare effect that a GM gives a unit, with whatever else this Condition relies on."""
        return effect

    def end(self, battle: Battle, unit: Unit) -> None:
        """Remove the effect before its time, and say so."""
        self.spend(unit)
        battle.emit(Affected(unit.id, self.name, gained=False))

    def spend(self, unit: Unit) -> None:
        """Remove the effect without an event."""
        unit.effects = tuple(effect for effect in unit.effects if effect != self.effect)
