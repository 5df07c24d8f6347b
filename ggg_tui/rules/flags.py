"""What an ability can declare, for the engine to ask about."""

from enum import StrEnum, auto


class Flag(StrEnum):
    """A yes-or-no fact that the engine asks of a unit or a Weapon."""

    AIRBORNE = auto()  # Shoots over screens, and cannot hide behind one.
    ALL_ENERGY = auto()  # The Weapon takes all the Energy there is, so nothing raises its cost.
    BASE = auto()
    IGNORES_MAIMS = auto()
    IGNORES_SCREENS = auto()
    IMMOBILE = auto()
    IMPETUOUS = auto()  # The drawbacks of firing twice are set aside.
    KEEPS_GEAR = auto()  # Maimed Areas go on working.
    KEEPS_WEAPONS = auto()
    NEVER_MAIMED = auto()
    NEVER_STRAYS = auto()  # Its shots into a Duel never hit the Ally.
    NO_ACTION = auto()
    NO_BARRIER = auto()
    NO_DISENGAGE = auto()
    NO_EVASIVE = auto()
    NO_OFFENSE = auto()
    NO_REACTIONS = auto()  # The other side has no reaction to it.
    NO_REPAIRS = auto()
    NO_ROLL = auto()
    OWN_MAIMS = auto()  # An ability, and not its lost Levels, decides which Areas it loses.
    PILOTLESS = auto()  # It has no pilot unless its file gives one.
    READS_ENERGY = auto()  # Its modifiers depend on the Energy held, which the AI must allow for.
    READS_TENSION = auto()  # The same for Tension, unless they are in proportion to it.
    SLOW_GROUND = auto()  # Extra Movement out of this Zone costs Energy.
    SUPPLIED = auto()  # Micromanage gives both of its benefits.
    UNSHARED = auto()  # It cannot lend itself to the attack of another Weapon.
    UNTARGETABLE = auto()
