"""The Zones that an area Weapon covers."""

from collections.abc import Iterable

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.classes import frozen
from ggg_tui.rules.grid import Field, Zone


@frozen(kw_only=True)
class Shape:
    spared: frozenset[Zone] = frozenset()
    catches_user: bool = False

    @property
    def aim_margin(self) -> int:
        """How far from a unit the Weapon may be aimed and still include it."""
        return 0

    def covers(self, field: Field, origin: Zone, aim: Zone) -> Iterable[Zone]:
        raise NotImplementedError

    def zones(self, field: Field, origin: Zone, aim: Zone) -> tuple[Zone, ...]:
        return _zones(self, field, origin, aim)


@battle_cache(1 << 11)
def _zones(shape: Shape, field: Field, origin: Zone, aim: Zone) -> tuple[Zone, ...]:
    covered = shape.covers(field, origin, aim)
    return tuple(zone for zone in covered if zone in field and zone not in shape.spared)


@frozen
class Square(Shape):
    """The Zones within `radius` of where the Weapon is aimed."""

    radius: int

    @property
    def aim_margin(self) -> int:
        return self.radius

    def covers(self, field: Field, origin: Zone, aim: Zone) -> Iterable[Zone]:
        return field.around(aim, self.radius)


@frozen
class Ring(Shape):
    """The Zones within `radius` of the user, its own included."""

    radius: int

    def covers(self, field: Field, origin: Zone, aim: Zone) -> Iterable[Zone]:
        return field.around(origin, self.radius)


def heading(origin: Zone, aim: Zone) -> tuple[int, int] | None:
    """Which of the eight directions leads from one Zone to another, if any does."""
    dx, dy, distance = aim.x - origin.x, aim.y - origin.y, origin.distance(aim)
    straight = distance and dx % distance == 0 and dy % distance == 0
    return (dx // distance, dy // distance) if straight else None


@frozen
class Ray(Shape):
    """A straight line from the user, through where the Weapon is aimed."""

    length: int

    def covers(self, field: Field, origin: Zone, aim: Zone) -> Iterable[Zone]:
        if step := heading(origin, aim):
            for n in range(1, self.length + 1):
                yield Zone(origin.x + n * step[0], origin.y + n * step[1])


@frozen
class Column(Shape):
    """A band three Zones wide, from the user up to where the Weapon is aimed."""

    def covers(self, field: Field, origin: Zone, aim: Zone) -> Iterable[Zone]:
        dx, dy, distance = aim.x - origin.x, aim.y - origin.y, origin.distance(aim)
        across = (0, 1) if abs(dx) >= abs(dy) else (1, 0)
        for n in range(1, distance + 1):
            x, y = origin.x + round(n * dx / distance), origin.y + round(n * dy / distance)
            yield from (Zone(x + side * across[0], y + side * across[1]) for side in (-1, 0, 1))
