"""The four kinds of consequence, as plain data. Each names a unit by its id, and its cause."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from ggg_tui.rules.arithmetic import apply_last_steps
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import repairable
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import add_up
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Outlook, Purpose
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow

# What a Cost is paid in. A rule set may name resources of its own.
ENERGY, GENRE_POINT, THRESHOLD = "Energy", "Genre Point", "Threshold"
NEXT_ACTION, USE = "next Action", "use"
PLOT_ARMOR, UP = "Plot Armor", "UP"
GAINS_A_POINT = "gains a Genre Point"
# The side effects that take a unit out of the battle, and the one that may stop its Action.
DESTROYED, DISABLED, SPOILS = "destroyed", "out of the battle", "its Damage may spoil the Action"


class When(Enum):
    MOVE = auto()
    ATTACK = auto()  # The attack's own Damage, which its forecasts give in full.
    ACTION = auto()  # At any other time before the Action is over.
    CHOSEN = auto()  # During the Action, if someone then chooses it.
    REPRISAL = auto()  # A victim's ability sets it off, once the attack has hurt or missed it.
    TURN_END = auto()
    LATER = auto()  # At the end of the unit's next Turn, unless it leaves its Zone.
    ENEMY_TURN = auto()  # In an enemy's next Turn, if both stay where they are.
    NEXT_TURN = auto()  # In the harmed unit's next Turn, from a Condition that the order gives.
    AFTER_BATTLE = auto()


class Cost(NamedTuple):
    """A price that a unit pays for the order. No defense reduces it."""

    unit: str
    cause: str
    resource: str
    amount: int = 1
    when: When = When.ACTION
    exact: bool = True  # False if it is the most that dice or a later choice can make it.


class Harm(NamedTuple):
    """Damage that a unit takes if nobody reacts, over every roll. Repairs are negative."""

    unit: str
    cause: str
    damage: Spread
    share: float = 0  # Its ratio to all the Damage that the attack deals, where that is fixed.
    when: When = When.ACTION
    source: str = ""  # The enemy that deals it to the order's own side.
    undefended: Spread | None = None  # The Damage before the unit's standing defenses.


class SideEffect(NamedTuple):
    """Something else that the order sets off."""

    unit: str
    cause: str
    effect: str  # The name of a Condition, or a few words.
    chance: float = 1
    hinders: bool = False  # It leaves the unit weaker.
    zone: Zone | None = None  # Where it puts the unit.
    when: When = When.ACTION
    energy: int = 0  # The most Energy that it gives the unit.
    amount: int = 0  # The size of a Condition that has one, or the Level that a Boss enters.


class Response(NamedTuple):
    """A known ability or a held Action with which an enemy may choose to answer the order."""

    unit: str
    cause: str
    purpose: Purpose
    target: str = ""  # The unit whose Damage it would change.
    # The Damage to each unit that it bears on, if it is used whenever it can be. Repairs count as
    # less. It is empty if the answer changes no Damage, or depends on a further choice.
    outlook: Callable[[], Outlook] = dict
    most_back: int = 0  # The most Damage that it could deal to the unit that gave the order.


Consequence = Cost | Harm | SideEffect


def direct_harm(battle: Battle, unit: Unit, damage: Spread, cause: str, share: float = 0) -> Harm:
    """The Harm that `deal_damage` would do, after the unit's standing defenses."""
    if not unit.on_field:
        damage = certain(0)
    elif battle.kit(unit)[Ability.taking_damage]:
        defenses = add_up(Blow(battle, unit, 0, cause, None).modifiers)
        defended = damage.mapped(partial(apply_last_steps, defenses))
        return Harm(unit.id, cause, defended, share, undefended=damage)
    return Harm(unit.id, cause, damage, share)


def repairs(battle: Battle, unit: Unit, threshold: Spread, cause: str, share: float = 0) -> Harm:
    """The Harm, as negative Damage, that `restore` would undo."""
    most = repairable(battle, unit)
    return Harm(unit.id, cause, threshold.mapped(lambda n: -min(n, most)), -share)


def recharge(battle: Battle, unit: Unit, energy: Spread, cause: str) -> SideEffect:
    """The Energy that `restore` would give back."""
    source = battle.energy_source(unit)
    most = 0 if source.body is Body.UNMANNED else min(energy.most, source.energy_spent)
    chance = energy.at_least(1) if most > 0 else 0
    return SideEffect(source.id, cause, f"regains up to {most} Energy", chance, energy=most)
