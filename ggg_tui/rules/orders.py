"""What a seat can say to the engine. Answers are plain data, so that saves can hold them."""

from __future__ import annotations

from typing import NamedTuple

from ggg_tui.common.classes import frozen
from ggg_tui.rules.grid import Zone

PASS = "pass"
CONCEDE = "concede"
ON = "on"
AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS = "Aim", "Assist", "Attack", "Engage", "Suppress"


@frozen
class Order:
    """An Action, with the Move that comes before it."""

    action: str
    to: Zone | None = None  # None stands still.
    weapon: str = ""
    target: str = ""
    zone: Zone | None = None  # Where an area Weapon is aimed.
    dials: tuple[tuple[str, str], ...] = ()

    def dial(self, key: str) -> str:
        for name, value in self.dials:
            if name == key:
                return value
        return ""

    def turned(self, key: str, value: str) -> Order:
        """This order with one dial set. The empty value turns it off."""
        settings = dict(self.dials) | {key: value}
        dials = tuple(sorted([pair for pair in settings.items() if pair[1]]))
        return Order(self.action, self.to, self.weapon, self.target, self.zone, dials)

    def moving(self, to: Zone | None) -> Order:
        return Order(self.action, to, self.weapon, self.target, self.zone, self.dials)


@frozen
class Intent:
    """The order that a unit has declared for its next Turn. Its Move is left open."""

    order: Order
    zones: tuple[Zone, ...] = ()  # Those that an area attack will cover.
    foiled: bool = False  # It has become illegal, which is judged on the unit's Turn.

    @property
    def is_attack(self) -> bool:
        return bool(self.order.weapon)

    def allows(self, order: Order) -> bool:
        """Whether an order is the declared one. An attack may drop a dial, but not add one."""
        own = self.order
        if (order.action, order.weapon, order.target) != (own.action, own.weapon, own.target):
            return False
        return not self.is_attack or (order.zone == own.zone and {*order.dials} <= {*own.dials})


class Dial(NamedTuple):
    """A further choice that an order may carry, such as extra Energy or the Ally to Assist."""

    key: str
    label: str
    values: tuple[str, ...] = ("", ON)
    costly: bool = False  # It spends or gives up something, so no proposal turns it for a person.


@frozen
class Placement:
    """The answer to a `Formation`: a starting Zone for each unit's id."""

    zones: tuple[tuple[str, Zone], ...]


Faces = tuple[int, ...]
Answer = Order | Placement | str | Faces
