"""Where a pilot's Traits and Miracle plug in to an Intermission."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from ggg_tui.data.catalogue import of_kind
from ggg_tui.data.pilot import Trait
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.asking import Option, Said

if TYPE_CHECKING:
    from ggg_tui.season.crew import Member
    from ggg_tui.season.on_foot.attempts import Attempt, Edge, Roll
    from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch
    from ggg_tui.season.scene import Rescue, Scene

MIRACLE = "Miracle"


class Talent:
    """The behaviour of one entry. The entry's numbers become its attributes."""

    registry: ClassVar[dict[str, type[Talent]]] = {}
    guard: ClassVar[int] = 0  # Disadvantages on attacks against the pilot.
    copes_with: ClassVar[str] = ""  # A hindrance that the pilot does not feel.

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.registry[name] = cls

    def __init__(self, member: Member, trait: Trait) -> None:
        self.member = member
        self.trait = trait
        self.name = trait.name
        if trait.name in of_kind(Kind.TRAIT):
            vars(self).update(trait.entry.numbers)

    @property
    def rule(self) -> Said:
        return Said(self.trait.entry.text)

    def edges(self, attempt: Attempt) -> Iterable[Edge]:
        """The Advantages and Disadvantages that it always gives."""
        return ()

    def ways(self, attempt: Attempt) -> Iterable[Attempt]:
        """Other ways in which the pilot may make this Test."""
        return ()

    def aids(self, attempt: Attempt) -> Iterable[Attempt]:
        """Another pilot's Test, with this one's aid."""
        return ()

    def rescues(self, attempt: Attempt, failed: Roll) -> Iterable[Rescue]:
        return ()

    def harm(self, amount: int, tags: frozenset[str]) -> int:
        return amount

    def miracle_price(self, amount: int) -> int:
        return amount

    def is_proxy(self, tags: frozenset[str]) -> bool:
        """Whether it fights this Match in the pilot's place."""
        return False

    def moves(self, match: FootMatch, fighter: Fighter) -> Iterable[Option]:
        return ()

    def cures(self, scene: Scene) -> Iterable[Option]:
        """What it offers in the infirmary."""
        return ()

    def scene_ends(self, scene: Scene) -> None:
        pass


def talents_of(member: Member) -> list[Talent]:
    import ggg_tui.season.on_foot.talents  # noqa: F401  (They need all that needs this module.)

    miracles = (Trait(skill.name) for skill in member.pilot.skills if skill.is_miracle)
    return [
        *(Talent.registry[trait.name](member, trait) for trait in member.traits),
        *(Talent.registry[MIRACLE](member, miracle) for miracle in miracles),
    ]
