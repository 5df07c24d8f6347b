"""An operation, and how it becomes the `Setup` of a battle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase, digits

from attrs import evolve, field

from ggg_tui.common.classes import frozen
from ggg_tui.data import rule_sets
from ggg_tui.data.content import Content
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.setup import Cue, Hazard, Objective, Readiness, Setup, Side, Starter, Task
from ggg_tui.rules.sheet import Gear, Kind, Sheet, Tier

PLAYER, GM = "player", "gm"
MAX_SIDE = 60
OPEN_FIELD = "Open Field"
ENEMY_TASKS = (Task.DESTROY, Task.MAIM)  # These name enemies, and the other tasks name allies.


@frozen
class PlacedUnit:
    """An enemy or an ally, and where and when it starts. Others name it by its `call_sign`."""

    sheet: Sheet
    zone: Zone
    leader: bool = False
    name: str = ""
    cue: Cue = field(factory=Cue)  # Its `after` is a call sign.
    readiness: Readiness = field(factory=Readiness)

    @property
    def call_sign(self) -> str:
        return self.name or self.sheet.name


@frozen
class Operation:
    """A scenario: the map, the enemies, the objectives, and a suggested squad."""

    content: Content = field(eq=False, repr=False)
    name: str
    field: Field
    squad: tuple[Sheet, ...]  # The suggested one.
    deploy: tuple[Zone, ...]
    enemies: tuple[PlacedUnit, ...]
    goal: str = "Destroy every enemy"
    briefing: str = ""
    order: int = 1000  # Its place in lists.
    fixed: bool = False  # The squad takes the `deploy` Zones in turn, with no choice.
    allies: tuple[PlacedUnit, ...] = ()
    objectives: tuple[Objective, ...] = ()  # Their `units` are call signs.
    hazards: tuple[Hazard, ...] = ()
    time_limit: int = 0
    versus: bool = False  # Its map is the same from either end.
    variants: tuple[str, ...] = ()  # The optional rule sets that are on.
    finale: str = ""  # Whether it ends an Arc or a Season.

    def with_rule_sets(self, *variants: str) -> Operation:
        """The operation with these optional rule sets on, as well as its own."""
        return evolve(self, variants=rule_sets.chosen(*self.variants, *variants))

    def to_setup(self, squad: Sequence[Sheet] = ()) -> Setup:
        """The setup of a battle with this squad, or else with the suggested one."""
        return rule_sets.switch_on(
            self.content, self.basic_setup(squad), self.variants, self.finale
        )

    def basic_setup(self, squad: Sequence[Sheet] = ()) -> Setup:
        """The setup with no optional rule set on."""
        squad = squad or self.squad
        zones = self.deploy if self.fixed else self._front_line()
        formation = () if self.fixed else self.deploy
        allies = [(each.call_sign, each.sheet) for each in self.allies]
        tags = list(_tags([(sheet.name, sheet) for sheet in squad] + allies))
        starters = [
            Starter(tag, sheet.name, sheet, Side.SQUAD, PLAYER, zones[n % len(zones)], formation)
            for n, (tag, sheet) in enumerate(zip(tags, squad, strict=False))
        ]
        enemy_tags = _tags([(each.call_sign, each.sheet) for each in self.enemies])
        placed = dict(zip(tags[len(squad) :], self.allies, strict=True))
        placed |= zip(map(str.lower, enemy_tags), self.enemies, strict=True)

        def named_by(objective: Objective) -> tuple[str, ...]:
            side = (tag for tag in placed if tag.islower() == (objective.task in ENEMY_TASKS))
            return tuple(tag for tag in side if placed[tag].call_sign in objective.units)

        latest: dict[str, str] = {}  # A stage follows the last of that name to be listed.
        for tag, each in placed.items():
            allied = tag.isupper()
            side, seat = (Side.SQUAD, PLAYER) if allied else (Side.ENEMY, GM)
            starter = Starter(
                tag,
                each.call_sign,
                each.sheet,
                side,
                seat,
                each.zone,
                leader=each.leader,
                secret=not allied and each.sheet.tier in (Tier.RIVAL, Tier.BOSS),
                allied=allied,
                cue=evolve(each.cue, after=latest.get(each.cue.after, "")),
                readiness=each.readiness,
            )
            starters.append(starter)
            latest[each.call_sign] = tag
        setup = Setup(self.name, self.field, tuple(starters), self.goal, self.briefing)
        objectives = tuple(evolve(each, units=named_by(each)) for each in self.objectives)
        return evolve(
            setup, objectives=objectives, hazards=self.hazards, time_limit=self.time_limit
        )

    def with_sides(self, squad: Sequence[Sheet], enemies: Sequence[Sheet]) -> Operation:
        """This versus map with these two sides, each placed as the other's mirror image."""
        line = self.deploy if self.fixed else tuple(self._front_line())
        far = [Zone(self.field.width - 1 - zone.x, zone.y) for zone in line]
        placements = tuple(PlacedUnit(sheet, far[n % len(far)]) for n, sheet in enumerate(enemies))
        return evolve(self, squad=tuple(squad), deploy=line, enemies=placements, fixed=True)

    def _front_line(self) -> list[Zone]:
        """The deployment Zones, from the middle of the front, with gaps left against Blasts."""
        foes = [placement.zone for placement in self.enemies]
        middle = sum(zone.y for zone in self.deploy) / len(self.deploy)
        ranked = sorted(
            self.deploy, key=lambda z: (min(map(z.distance, foes)), abs(z.y - middle + 0.75))
        )
        spaced: list[Zone] = []
        for zone in ranked:
            if all(zone.distance(other) > 1 for other in spaced):
                spaced.append(zone)
        return [*spaced, *(zone for zone in ranked if zone not in spaced)]


def open_field(content: Content, squad: Sequence[Sheet], enemies: Sequence[Sheet]) -> Operation:
    """Two lines on a bare plain, six Zones apart, with no edge for either."""
    plain = Operation(
        content,
        OPEN_FIELD,
        Field(("." * 11,) * 9),
        squad=(),
        deploy=tuple(Zone(2, row) for row in (4, 3, 5, 2, 6, 1, 7, 0, 8)),
        enemies=(),
        briefing="Flat ground and nothing to hide behind. The last side standing wins.",
        fixed=True,
        versus=True,
    )
    return plain.with_sides(squad, enemies)


def _tags(units: Sequence[tuple[str, Sheet]]) -> Iterator[str]:
    """Two characters for each unit, from its name where they can be."""
    copies = Counter(name for name, _ in units)
    taken: set[str] = set()
    for name, sheet in units:
        words = ("".join(c for c in word if c in ascii_uppercase) for word in name.upper().split())
        first, *rest = [word for word in words if word] or ["U"]
        named = [first[0] + letter for letter in "".join(w[0] for w in rest) + first[1:]]
        if copies[name] > 1 or sheet.tier is Tier.GRUNT:
            named = []
        numbered = (first[0] + digit for digit in digits[1:])
        spare = map("".join, product(ascii_uppercase, digits[1:]))
        tag = next(t for t in (*named, *numbered, *spare) if t not in taken)
        taken.add(tag)
        yield tag


def with_circumstance(sheet: Sheet, circumstance: str, number: int = 0) -> Sheet:
    """The sheet with a Circumstance on it, for everyone to see."""
    gear = Gear(circumstance, Kind.CIRCUMSTANCE, choice=str(number or ""), public=True)
    return evolve(sheet, gear=(*sheet.gear, gear))
