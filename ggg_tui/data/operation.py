"""An operation, and how it becomes the `Setup` of a battle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

from attrs import evolve, field

from ggg_tui.common.classes import frozen
from ggg_tui.data import rule_sets, surprises
from ggg_tui.data.content import Content
from ggg_tui.data.tags import Tagged, tags_for
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.setup import (
    Cause,
    Cue,
    Hazard,
    Objective,
    Readiness,
    Setup,
    Side,
    Speech,
    Starter,
    TerrainChange,
)
from ggg_tui.rules.sheet import Gear, Kind, Sheet, Tier

PLAYER, GM = "player", "gm"
MAX_SIDE = 60
OPEN_FIELD = "Open Field"


@frozen
class PlacedUnit:
    """An enemy or an ally, and where and when it starts. Others name it by its `call_sign`."""

    sheet: Sheet
    zone: Zone
    leader: bool = False
    name: str = ""
    cue: Cue = field(factory=Cue)  # Its `after` is a call sign.
    readiness: Readiness = field(factory=Readiness)
    hidden: bool = False  # The players learn of it only as its cue brings it in.

    @property
    def call_sign(self) -> str:
        return self.name or self.sheet.name


@frozen
class Trigger:
    """A `[[trigger]]` table. It is like the `Surprise` that it becomes, but names its units."""

    cause: Cause
    name: str = ""
    lines: tuple[Speech, ...] = ()
    enemies: tuple[PlacedUnit, ...] = ()
    allies: tuple[PlacedUnit, ...] = ()
    terrain: tuple[TerrainChange, ...] = ()
    objectives: tuple[Objective, ...] = ()
    drops: tuple[int, ...] = ()  # Counting the operation's objectives, and then each trigger's.
    goal: str = ""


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
    triggers: tuple[Trigger, ...] = ()

    @property
    def known_enemies(self) -> list[PlacedUnit]:
        """The enemies that the players may be told of."""
        return [each for each in self.enemies if not each.hidden]

    @property
    def ally_count(self) -> int:
        """How many of the places on the squad's side go to allies, hidden or not."""
        return len(self.allies) + sum(len(each.allies) for each in self.triggers)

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
        allies = _tagged(self.allies, (trigger.allies for trigger in self.triggers))
        enemies = _tagged(self.enemies, (trigger.enemies for trigger in self.triggers))
        tags = tags_for([*(Tagged(s.name, s.tier) for s in squad), *allies])
        starters = [
            Starter(tag, sheet.name, sheet, Side.SQUAD, PLAYER, zones[n % len(zones)], formation)
            for n, (tag, sheet) in enumerate(zip(tags, squad, strict=False))
        ]
        ours = _Placer(Side.SQUAD, tags[len(squad) :])
        theirs = _Placer(Side.ENEMY, tags_for(enemies))
        hidden: list[Starter] = []
        for placer, placed in (ours, self.allies), (theirs, self.enemies):
            for each in placed:
                (hidden if each.hidden else starters).append(placer.starter(each))
        brought = [
            [ours.starter(each) for each in trigger.allies]
            + [theirs.starter(each) for each in trigger.enemies]
            for trigger in self.triggers
        ]
        suggested = [sheet.name for sheet in self.squad]
        names = surprises.TriggerNames(starters, hidden, list(chain(*brought)), suggested)
        return Setup(
            self.name,
            self.field,
            tuple(starters),
            self.goal,
            self.briefing,
            objectives=tuple(surprises.with_ids(each, starters) for each in self.objectives),
            hazards=tuple(each for each in self.hazards if not each.hidden),
            time_limit=self.time_limit,
            surprises=(
                *surprises.of_hidden_hazards([each for each in self.hazards if each.hidden]),
                *surprises.of_hidden_units(hidden),
                *map(names.surprise, self.triggers, brought),
            ),
        )

    def with_sides(self, squad: Sequence[Sheet], enemies: Sequence[Sheet]) -> Operation:
        """This versus map with these two sides, each placed as the other's mirror image."""
        line = self.deploy if self.fixed else tuple(self._front_line())
        far = [Zone(self.field.width - 1 - zone.x, zone.y) for zone in line]
        placements = tuple(PlacedUnit(sheet, far[n % len(far)]) for n, sheet in enumerate(enemies))
        return evolve(self, squad=tuple(squad), deploy=line, enemies=placements, fixed=True)

    def _front_line(self) -> list[Zone]:
        """The deployment Zones, from the middle of the front, with gaps left against Blasts."""
        foes = [placement.zone for placement in self.known_enemies]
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


def _tagged(placed: Iterable[PlacedUnit], brought: Iterable[Iterable[PlacedUnit]]) -> list[Tagged]:
    """One side's placed units, and then those of each trigger, which are all hidden."""
    found = [Tagged(each.call_sign, each.sheet.tier, each.hidden) for each in placed]
    return found + [Tagged(each.call_sign, each.sheet.tier, True) for each in chain(*brought)]


class _Placer:
    """Makes the starters for one side's placed units, which take its tags in order."""

    def __init__(self, side: Side, tags: Sequence[str]) -> None:
        self._side, self._tags = side, iter(tags)
        self._latest: dict[str, str] = {}  # A stage follows the last of that name to be listed.

    def starter(self, placed: PlacedUnit) -> Starter:
        allied, tag = self._side is Side.SQUAD, next(self._tags)
        starter = Starter(
            tag if allied else tag.lower(),
            placed.call_sign,
            placed.sheet,
            self._side,
            PLAYER if allied else GM,
            placed.zone,
            leader=placed.leader,
            secret=not allied and placed.sheet.tier in (Tier.RIVAL, Tier.BOSS),
            allied=allied,
            cue=evolve(placed.cue, after=self._latest.get(placed.cue.after, "")),
            readiness=placed.readiness,
        )
        self._latest[placed.call_sign] = starter.id
        return starter


def with_circumstance(sheet: Sheet, circumstance: str, number: int = 0) -> Sheet:
    """The sheet with a Circumstance on it, for everyone to see."""
    gear = Gear(circumstance, Kind.CIRCUMSTANCE, choice=str(number or ""), public=True)
    return evolve(sheet, gear=(*sheet.gear, gear))
