"""The hooks by which a pilot's Traits and Miracle change an Intermission."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import evolve

from ggg_tui.data.pilot import Trait
from ggg_tui.rules.counts import Count
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.prompts import Message, Option
from ggg_tui.season.spans import Span

if TYPE_CHECKING:
    from ggg_tui.season.crew import Member
    from ggg_tui.season.on_foot.attempts import Advantage, Attempt, Roll
    from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch
    from ggg_tui.season.scenes.scene import Scene

MIRACLE = "Miracle"


class PilotAbility:
    """The behaviour of one Trait or Miracle. A Trait's `numbers` become attributes."""

    registry: ClassVar[dict[str, type[PilotAbility]]] = {}
    span: ClassVar[Span] = Span.EPISODE  # How long `times_used` lasts.
    cover: ClassVar[int] = 0  # Disadvantages on attacks against the pilot.
    ignored_hindrance: ClassVar[str] = ""  # A key of `HINDRANCES`.

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.registry[name] = cls

    def __init__(self, member: Member, trait: Trait) -> None:
        self.member = member
        self.trait = trait
        self.name = trait.name
        if trait.entry.kind is Kind.TRAIT:
            vars(self).update(trait.entry.numbers)

    @property
    def times_used(self) -> Count:
        """The count of this ability's uses in its `span`."""
        return Count(self.span, self.name)

    @property
    def rule(self) -> Message:
        return Message(self.trait.entry.text)

    def alternative(self, attempt: Attempt, **changes: Any) -> Attempt:
        """`attempt` made by this Trait, with these changes. The Trait's text is its price."""
        named = evolve(attempt, method=f"by {self.name}", price=self.trait.entry.text)
        return evolve(named, **changes)

    def modifiers(self, attempt: Attempt) -> Iterable[Advantage]:
        """The Advantages and Disadvantages that this ability adds to the attempt unasked."""
        return ()

    def alternatives(self, attempt: Attempt) -> Iterable[Attempt]:
        """Other methods by which the pilot may choose to make this attempt."""
        return ()

    def aided_attempts(self, attempt: Attempt) -> Iterable[Attempt]:
        """Versions of another pilot's attempt in which this ability helps."""
        return ()

    def second_chances(self, scene: Scene, attempt: Attempt, failed: Roll) -> Iterable[Option]:
        return ()

    def adjust_damage(self, amount: int, tags: frozenset[str]) -> int:
        """The Damage that the pilot takes in place of `amount`."""
        return amount

    def miracle_price(self, amount: int) -> int:
        return amount

    def is_proxy(self, tags: frozenset[str]) -> bool:
        """Whether this Trait fights in the pilot's place in a Match with these tags."""
        return False

    def match_actions(self, match: FootMatch, fighter: Fighter) -> Iterable[Option]:
        return ()

    def treatments(self, scene: Scene) -> Iterable[Option]:
        """The options that this ability adds to the infirmary's menu."""
        return ()

    def scene_ends(self, scene: Scene) -> None:
        pass


def abilities_of(member: Member) -> list[PilotAbility]:
    import ggg_tui.season.on_foot.abilities  # noqa: F401  (Here, to avoid a cycle.)

    miracles = (Trait(skill.entry) for skill in member.pilot.skills if skill.is_miracle)
    return [
        *(PilotAbility.registry[trait.name](member, trait) for trait in member.traits),
        *(PilotAbility.registry[MIRACLE](member, miracle) for miracle in miracles),
    ]
