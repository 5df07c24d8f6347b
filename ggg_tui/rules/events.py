"""What happened, as data. The log, the animation, replays and reports all read these."""

from ggg_tui.common.classes import frozen
from ggg_tui.rules.arithmetic import Result, Roll
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.orders import Intent, Order
from ggg_tui.rules.setup import Firing
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Fate, Outcome


@frozen
class RoundBegan:
    round: int
    tension: int


@frozen
class TurnBegan:
    unit: str


@frozen
class Deployed:
    unit: str
    zone: Zone


@frozen
class Reasoned:
    """Why a bot gave the answer that follows. The engine never emits this."""

    unit: str
    why: str


@frozen
class DiceTyped:
    """Real dice, with the name of the seat that rolled them. The engine never emits this."""

    roller: str
    sides: int
    faces: tuple[int, ...]


@frozen
class Declared:
    unit: str
    intent: Intent


@frozen
class Kept:
    """A unit goes through with its intent. `Acted` gives the order."""

    unit: str
    intent: Intent


@frozen
class Foiled:
    unit: str
    intent: Intent
    reason: str


@frozen
class Acted:
    unit: str
    order: Order


@frozen
class ActionLost:
    unit: str
    reason: str


@frozen
class Moved:
    unit: str
    path: tuple[Zone, ...]  # Starting where it stood.
    energy: int = 0


@frozen
class SystemsTested:
    unit: str
    cause: str
    die: int
    systems: int
    dn: int = 0


@frozen
class DiceRolled:
    unit: str
    cause: str
    sides: int
    faces: tuple[int, ...]


@frozen
class Fired:
    unit: str
    weapon: str
    type: str
    zones: tuple[Zone, ...]
    energy: int = 0


@frozen
class AccuracyTested:
    unit: str
    target: str
    dice: tuple[int, ...]
    roll: Roll
    result: Result
    chance: float  # To hit, before the roll.
    mean: float  # Damage, before the roll.


@frozen
class Struck:
    """The result of an attack on one target, after every reaction."""

    unit: str
    target: str
    weapon: str
    roll: Roll
    result: Result
    modifiers: tuple[Modifier, ...]


@frozen
class Damaged:
    unit: str
    amount: int
    source: str
    cause: str
    left: int
    by_strike: bool = False  # A `Struck` event has already told of it.


@frozen
class LevelLost:
    unit: str
    level: int  # The one that was lost.
    genre: int = 0
    source: str = ""


@frozen
class Maimed:
    unit: str
    area: Area
    chooser: str
    called: str = ""  # An optional rule's own word for it. Then nobody chose.

    @property
    def words(self) -> str:
        return f"{self.area.title()} {self.called or 'Maimed'}"


@frozen
class Restored:
    unit: str
    cause: str
    threshold: int = 0
    energy: int = 0  # Negative when Energy is drained.
    repaired: tuple[Area, ...] = ()


@frozen
class PilotHurt:
    unit: str
    cause: str
    amount: int
    left: int


@frozen
class Ejected:
    unit: str
    core: str


@frozen
class Left:
    """A unit is out of the Operation."""

    unit: str
    fate: Fate
    source: str = ""


@frozen
class DuelBegan:
    unit: str
    other: str


@frozen
class Used:
    """An option was paid for."""

    unit: str
    name: str
    detail: str = ""
    energy: int = 0
    genre: int = 0


@frozen
class Cancelled:
    unit: str
    name: str


@frozen
class Triggered:
    """An ability took effect by itself."""

    unit: str
    name: str


@frozen
class Told:
    """A line of text from an ability. `source` is its unit, if it has one."""

    source: str
    words: str
    loud: bool = False


@frozen
class Affected:
    """A unit gained or lost an effect."""

    unit: str
    name: str
    gained: bool = True


@frozen
class Revealed:
    unit: str
    name: str


@frozen
class Reloaded:
    unit: str
    weapon: str


@frozen
class Combined:
    unit: str  # The one at the controls.
    other: str


@frozen
class InitiativeTraded:
    unit: str
    other: str


@frozen
class Conceded:
    unit: str  # The one whose Turn it was.


@frozen
class Arrived:
    unit: str
    zone: Zone


@frozen
class HazardCame:
    terrain: str
    zones: tuple[Zone, ...]


@frozen
class TerrainChanged:
    terrain: Terrain
    zones: tuple[Zone, ...]


@frozen
class SurpriseCame:
    """A surprise fires. The events for what it does follow."""

    firing: Firing
    title: str = ""


@frozen
class Spoke:
    """A surprise's line. `source` is the speaker's unit, if it has one."""

    source: str
    speaker: str
    words: str


@frozen
class GoalsChanged:
    """The places of objectives that have come and gone, and any change of `Setup.goal`."""

    added: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    old_goal: str = ""  # Empty if objectives stood in its place, and likewise `new_goal`.
    new_goal: str = ""


@frozen
class ObjectiveSettled:
    place: int
    met: bool


@frozen
class Edited:
    """A GM's edit. `words` follow "The GM", and may have `{unit}` and `{other}` for the names."""

    words: str
    unit: str = ""
    other: str = ""


@frozen
class Ended:
    outcome: Outcome


Event = (
    RoundBegan
    | TurnBegan
    | Deployed
    | Reasoned
    | DiceTyped
    | Declared
    | Kept
    | Foiled
    | Acted
    | ActionLost
    | Moved
    | SystemsTested
    | DiceRolled
    | Fired
    | AccuracyTested
    | Struck
    | Damaged
    | LevelLost
    | Maimed
    | Restored
    | PilotHurt
    | Ejected
    | Left
    | DuelBegan
    | Used
    | Cancelled
    | Triggered
    | Told
    | Affected
    | Revealed
    | Reloaded
    | Combined
    | InitiativeTraded
    | Conceded
    | Arrived
    | HazardCame
    | TerrainChanged
    | SurpriseCame
    | Spoke
    | GoalsChanged
    | ObjectiveSettled
    | Edited
    | Ended
)
