"""An operation, and how a squad is mustered into it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase, digits

from attrs import frozen

from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.setup import Setup, Side, Starter
from ggg_tui.rules.sheet import Sheet, Tier

PLAYER, GM = "player", "gm"
MAX_SIDE = 60


@frozen
class Posting:
    sheet: Sheet
    zone: Zone
    leader: bool = False


@frozen
class Operation:
    name: str
    field: Field
    squad: tuple[Sheet, ...]  # The suggested one.
    deploy: tuple[Zone, ...]
    enemies: tuple[Posting, ...]
    goal: str = "Destroy every enemy"
    briefing: str = ""
    order: int = 1000  # Its place in lists.
    fixed: bool = False  # The squad takes the `deploy` Zones in turn, with no choice.

    def muster(self, squad: Sequence[Sheet] = ()) -> Setup:
        squad = squad or self.squad
        zones = self.deploy if self.fixed else self._front_line()
        formation = () if self.fixed else self.deploy
        ours = [
            Starter(tag, sheet.name, sheet, Side.SQUAD, PLAYER, zones[n % len(zones)], formation)
            for n, (tag, sheet) in enumerate(zip(_tags(squad), squad, strict=True))
        ]
        tags = _tags([posting.sheet for posting in self.enemies])
        theirs = [
            Starter(
                *(tag.lower(), each.sheet.name, each.sheet, Side.ENEMY, GM, each.zone),
                leader=each.leader,
                secret=each.sheet.tier in (Tier.RIVAL, Tier.BOSS),
            )
            for tag, each in zip(tags, self.enemies, strict=True)
        ]
        return Setup(self.name, self.field, (*ours, *theirs), self.goal, self.briefing)

    def _front_line(self) -> list[Zone]:
        """The deployment Zones, from the middle of the front, with gaps left against Blasts."""
        foes = [posting.zone for posting in self.enemies]
        middle = sum(zone.y for zone in self.deploy) / len(self.deploy)
        ranked = sorted(
            self.deploy, key=lambda z: (min(map(z.distance, foes)), abs(z.y - middle + 0.75))
        )
        spaced: list[Zone] = []
        for zone in ranked:
            if all(zone.distance(other) > 1 for other in spaced):
                spaced.append(zone)
        return [*spaced, *(zone for zone in ranked if zone not in spaced)]


def open_field(squad: Sequence[Sheet], enemies: Sequence[Sheet]) -> Operation:
    """Two lines on a bare plain, six Zones apart, with no edge for either."""
    field = Field(("." * 11,) * 9)
    rows = (4, 3, 5, 2, 6, 1, 7, 0, 8)
    return Operation(
        name="Open Field",
        field=field,
        squad=tuple(squad),
        deploy=tuple(Zone(2, row) for row in rows),
        enemies=tuple(Posting(s, Zone(8, rows[n % len(rows)])) for n, s in enumerate(enemies)),
        briefing="Flat ground and nothing to hide behind. The last side standing wins.",
        fixed=True,
    )


def _tags(sheets: Sequence[Sheet]) -> Iterator[str]:
    """Two characters for each unit, from its name where they can be."""
    copies = Counter(sheet.name for sheet in sheets)
    taken: set[str] = set()
    for sheet in sheets:
        words = (
            "".join(c for c in word if c in ascii_uppercase) for word in sheet.name.upper().split()
        )
        first, *rest = [word for word in words if word] or ["U"]
        named = [first[0] + letter for letter in "".join(w[0] for w in rest) + first[1:]]
        if copies[sheet.name] > 1 or sheet.tier is Tier.GRUNT:
            named = []
        numbered = (first[0] + digit for digit in digits[1:])
        spare = map("".join, product(ascii_uppercase, digits[1:]))
        tag = next(t for t in (*named, *numbered, *spare) if t not in taken)
        taken.add(tag)
        yield tag
