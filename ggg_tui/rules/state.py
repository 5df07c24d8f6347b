"""The state of a battle: plain data, cheap to copy.

Every container on a `Unit` is replaced rather than changed, so a shallow copy is a whole one.
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Any

from attrs import evolve, field, fields

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.classes import define, frozen
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Intent, Order
from ggg_tui.rules.setup import Firing, Setup, Side, Starter
from ggg_tui.rules.sheet import LEVELS, Area, Sheet, Tier


class Phase(StrEnum):
    """The steps of the state machine in `phases`."""

    INITIATIVE = "initiative"
    FORMATION = "formation"
    ROUND = "round"
    UPKEEP = "upkeep"  # The part of the Beginning Phase that happens by itself.
    BEGINNING = "beginning"
    ACTION = "action"
    END = "end"
    OVER = "over"


_IN_A_TURN = (Phase.UPKEEP, Phase.BEGINNING, Phase.ACTION, Phase.END)


class Until(StrEnum):
    """When an effect ends."""

    TURN_BEGINS = "turn begins"
    TURN_ENDS = "turn ends"
    ACTED = "acted"  # The holder's next Action is over.
    LIFTED = "lifted"  # Its own rule ends it.


@frozen(cache_hash=True)
class Effect:
    """A status on a unit. The Condition of the same name gives its behaviour."""

    name: str
    until: Until = Until.LIFTED
    clock: str = ""  # The unit whose Turns count it down.
    left: int = 1  # How many of those Turns it still lasts.
    amount: int = 0
    other: str = ""  # Another unit that it is about.
    subject: str = ""  # A Weapon or an Action.
    zones: tuple[Zone, ...] = ()


@frozen(cache_hash=True)
class Patch:
    """A rule that lies on some Zones until the next Turn of the unit that put it there.

    One with no `clock` is a hazard of the operation's.
    """

    name: str
    zones: tuple[Zone, ...]
    clock: str


class Body(StrEnum):
    """What a unit physically is."""

    MECHA = "mecha"
    CORE = "core"
    UNMANNED = "unmanned"
    REMOTE = "remote"
    SIDEKICK = "sidekick"
    PASSENGER = "passenger"  # Part of a Combined Unit, which its `dock` names.


# Looking up an enum's member is slow, and these are asked for more than anything else.
_MECHA, _UNMANNED = Body.MECHA, Body.UNMANNED


class Fate(StrEnum):
    """Why a unit is not in the Operation."""

    DESTROYED = "destroyed"
    DISABLED = "disabled"
    RETREATED = "retreated"
    ROUTED = "routed"  # Forced to retreat.
    STOOD_DOWN = "stood down"  # Talked out of the fight.
    STOWED = "stowed"
    AWAITED = "awaited"  # It has not arrived yet.


BEATEN = (Fate.DESTROYED, Fate.DISABLED, Fate.ROUTED, Fate.STOOD_DOWN)
SPARED = (Fate.DISABLED, Fate.STOOD_DOWN)


@define
class Unit:
    """One unit's state in a battle. Fields that refer to other units hold their ids."""

    id: str
    name: str
    sheet: Sheet
    side: Side
    seat: str
    zone: Zone
    energy: int = 0
    genre: int = 0
    damage: int = 0
    maimed: tuple[Area, ...] = ()
    deepest: int = 0  # The most Levels it has been down: each pays its Genre Point once.
    injury: int = 0  # Damage to the pilot's Plot Armor.
    body: Body = Body.MECHA
    fate: Fate | None = None
    duel: str = ""  # Its opponent in a Duel.
    dock: str = ""  # The Base Unit or Combined Unit that it is inside.
    owner: str = ""  # For a piece: a Remote or a Sidekick.
    origin: str = ""  # The gear that launched the piece, or that Combined the unit.
    effects: tuple[Effect, ...] = ()
    uses: Mapping[str, int] = field(factory=dict)  # Read and written through `rules.counts`.
    unlocked: tuple[str, ...] = ()  # The open locks. See `Gear.lock`.
    leader: bool = False
    allied: bool = False
    secret: bool = False
    seen: tuple[str, ...] = ()  # The entries of a secret sheet that have been revealed.
    intent: Intent | None = None  # See `rules.intents`.
    memo: Any = field(default=(None, None), eq=False, repr=False)  # See Battle.kit.

    @classmethod
    def fresh(cls, starter: Starter) -> Unit:
        sheet, ready = starter.sheet, starter.readiness
        return cls(
            starter.id,
            starter.name,
            sheet,
            starter.side,
            starter.seat,
            starter.zone,
            energy=max(0, sheet.attributes.energy + ready.energy),
            genre=max(0, sheet.starting_genre + ready.genre),
            damage=ready.damage,
            maimed=ready.maimed,
            deepest=ready.deepest,
            injury=ready.injury,
            fate=Fate.AWAITED if starter.cue.waits else None,
            unlocked=sheet.opened,
            leader=starter.leader,
            allied=starter.allied,
            secret=starter.secret,
            seen=ready.seen,
        )

    def copy(self) -> Unit:
        return Unit(*_unit_fields(self))

    @property
    def turn_owner(self) -> str:
        """The id of the unit in whose Turn this one acts: a piece's owner, or else itself."""
        return self.owner or self.id

    @property
    def fighting(self) -> bool:
        """Whether the unit keeps its side in the battle. Cores and pieces do not."""
        return self.fate is None and (self.body is _MECHA or self.body is _UNMANNED)

    @property
    def on_field(self) -> bool:
        """Whether attacks can reach the unit: it is in the Operation, and not docked."""
        return self.fate is None and not self.dock

    @property
    def level_size(self) -> int:
        return 1 if self.owner or self.body is _UNMANNED else self.sheet.attributes.threshold

    @property
    def levels(self) -> int:
        return LEVELS if self.body is _MECHA else 1

    @property
    def capacity(self) -> int:
        """The Damage that destroys the unit when it is whole."""
        return LEVELS * self.sheet.attributes.threshold if self.body is _MECHA else self.level_size

    @property
    def left(self) -> int:
        """The Threshold that is left, over all Levels."""
        return self.capacity - self.damage

    @property
    def levels_lost(self) -> int:
        return self.damage // self.level_size

    @property
    def level(self) -> int:
        """The Threshold Level that the unit is in, from 1."""
        if self.body is not _MECHA:
            return 1
        lost = self.damage // self.sheet.attributes.threshold
        return lost + 1 if lost < LEVELS else LEVELS

    @property
    def left_in_level(self) -> int:
        return self.level * self.level_size - self.damage

    @property
    def damage_in_level(self) -> int:
        return self.level_size - self.left_in_level

    @property
    def energy_spent(self) -> int:
        return self.sheet.attributes.energy - self.energy

    @property
    def systems(self) -> int:
        """Genre Points, or a pilot's Attribute, or for a Grunt its finished Arcs (pp. 62, 115)."""
        pilot = self.sheet.pilot
        if pilot and pilot.systems is not None and self.body is not _UNMANNED:
            return pilot.systems
        return self.sheet.arc - 1 if self.sheet.tier is Tier.GRUNT else self.genre

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def gain(self, effect: Effect) -> None:
        """Add an effect. The same one from the same source is renewed, not stacked."""
        same = _effect_identity(effect)
        self.effects = (*[e for e in self.effects if _effect_identity(e) != same], effect)

    def lose(self, effect: Effect) -> None:
        self.effects = tuple(other for other in self.effects if other is not effect)

    def remove_effects(self, *names: str) -> None:
        self.effects = tuple(effect for effect in self.effects if effect.name not in names)


_unit_fields = attrgetter(*(attribute.name for attribute in fields(Unit)))
_effect_identity = attrgetter("name", "clock", "other", "subject")


class Ending(StrEnum):
    ROUT = "rout"
    BASE_LOST = "base lost"
    LEADER_FELL = "leader fell"
    LEADER_FLED = "leader fled"
    TIME = "time"
    ON_THRESHOLD = "on threshold"
    CONCEDED = "conceded"
    OBJECTIVE_MET = "objective met"
    OBJECTIVE_FAILED = "objective failed"
    OUT_OF_TIME = "out of time"
    CALLED = "called by the GM"


@frozen
class Outcome:
    winner: Side | None
    ending: Ending


@define
class State:
    units: dict[str, Unit]
    phase: Phase = Phase.INITIATIVE
    round: int = 0
    tension: int = 1
    initiative: tuple[str, ...] = ()
    turn: int = 0  # An index into `initiative`.
    trades: tuple[tuple[str, str], ...] = ()  # Initiative trades agreed for the next Round.
    unplaced: tuple[str, ...] = ()
    order: Order | None = None  # Given in the Beginning Phase, carried out in the Action Phase.
    patches: tuple[Patch, ...] = ()
    dice_rolled: int = 0
    met: tuple[int, ...] = ()  # Indices into `Setup.objectives`.
    failed: tuple[int, ...] = ()
    dealt: int = 0  # All the Damage that the enemy has taken.
    gone_early: int | None = None  # How many of the squad had left when the way out opened.
    outcome: Outcome | None = None
    omen: Effect | None = None  # What one of the battle's own rules will bring with the next Round.
    slips: int = 0  # Declared attacks that were foiled by where the squad stood.
    fired: tuple[Firing, ...] = ()  # The surprises that have happened, in order.
    terrain: tuple[str, ...] = ()  # The map's rows, once its Terrain has changed.
    added: tuple[Starter, ...] = ()  # The units that a GM has added.

    @classmethod
    def opening(cls, setup: Setup) -> State:
        units = {starter.id: Unit.fresh(starter) for starter in setup.starters}
        return cls(units, unplaced=tuple(s.id for s in setup.starters if s.formation))

    def copy(self) -> State:
        return self.with_units({key: unit.copy() for key, unit in self.units.items()})

    def with_units(self, units: dict[str, Unit]) -> State:
        return State(units, *_state_fields(self))

    @property
    def actor(self) -> Unit | None:
        """The unit whose Turn it is."""
        return self.units[self.initiative[self.turn]] if self.phase in _IN_A_TURN else None


_state_fields = attrgetter(*(attribute.name for attribute in fields(State)[1:]))


def current_setup(setup: Setup, state: State) -> Setup:
    """The setup as it stands in a state. `setup` is the opening one, or one from on the way."""
    fired, rows = state.fired[len(setup.fired) :], state.terrain or setup.field.rows
    lacks_a_unit = state.added and state.added[-1].id != setup.starters[-1].id
    if fired or lacks_a_unit or rows != setup.field.rows:
        return _changed(setup, fired, rows, state.added)
    return setup


@battle_cache(64)  # Equal setups are then one object, which is quick to compare.
def _changed(
    setup: Setup, fired: tuple[Firing, ...], rows: tuple[str, ...], added: tuple[Starter, ...]
) -> Setup:
    for firing in fired:
        setup = setup.after(firing)
    ids = {each.id for each in added}  # These come last, by whatever way the setup got here.
    starters = (*(each for each in setup.starters if each.id not in ids), *added)
    return evolve(setup, starters=starters, field=evolve(setup.field, rows=rows))
