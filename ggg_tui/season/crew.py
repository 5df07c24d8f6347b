"""A member of the squad: a pilot, a Gear, and what has happened to them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Self

from attrs import define, field

from ggg_tui.builder.draft import Draft, Values
from ggg_tui.data.build_rules import Allowance
from ggg_tui.data.content import Content
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.pilot import PilotSheet, Trait
from ggg_tui.data.pilot_file import read_trait
from ggg_tui.data.unit_file import MAX_XP
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.sheet import LAYERS, Sheet
from ggg_tui.season.loot.parts import Part, allowance, with_parts, with_tuning
from ggg_tui.season.on_foot.pilot_ability import PilotAbility, abilities_of
from ggg_tui.season.spans import Span

BODY = "body"  # In `wounds`, beside the names of Proxies.


def wounded(layers: list[int], amount: int, size: int) -> list[int]:
    """The Damage in each Layer after this much more, which fills them from the first."""
    after = []
    for taken in layers:
        after.append(min(size, taken + amount))
        amount -= after[-1] - taken
    return after


@define(eq=False)
class Member:
    values: Values  # Its unit file's values. They are replaced, and never changed.
    player: str = ""
    rating: float = 1.0  # Its threat as it joined, so that growth is never held against it.
    owned: Values | None = None  # Its values as the hangar opened. Nothing in them can be sold.
    wounds: dict[str, list[int]] = field(factory=dict)  # The Damage in each Layer, by body.
    uses: Mapping[str, int] = field(factory=dict)  # Read and written through `rules.counts`.
    boons: dict[str, int] = field(factory=dict)
    loans: list[str] = field(factory=list)  # Equipment, until the Episode ends.
    debts: dict[str, int] = field(factory=dict)
    estranged: list[str] = field(factory=list)  # Assets whose favours were refused.
    kills: int = 0
    death: str = ""
    parts: tuple[Part, ...] = ()  # Those fitted to its Gear.
    tuned: tuple[str, ...] = ()  # The Gear's own Weapons that a workshop has tuned.
    scars: list[str] = field(factory=list)
    content: Content = field(init=False, repr=False)  # Not saved: whoever reads a run sets it.
    # The UP and the PP that it has overspent without owing them, as a unit with `fiat` may have.
    forgiven: tuple[int, int] = field(default=(0, 0), init=False)
    _draft: Draft | None = field(default=None, init=False, repr=False)

    @classmethod
    def of(cls, content: Content, values: Values, player: str = "", rating: float = 1.0) -> Self:
        member = cls(values, player, rating)
        member.content = content
        return member

    @property
    def allowance(self) -> Allowance:
        return allowance(self.parts)

    @property
    def draft(self) -> Draft:
        draft, allowed = self._draft, self.allowance
        if draft is None or draft.values is not self.values or draft.allowance != allowed:
            draft = self._draft = Draft(self.content, self.values, allowed)
        return draft

    @draft.setter
    def draft(self, draft: Draft) -> None:
        self.values, self._draft = draft.values, draft

    @property
    def sheet(self) -> Sheet:
        """The Gear's sheet, with its fitted parts and its tuning."""
        return self.sheet_with(self.parts)

    def sheet_with(self, parts: tuple[Part, ...]) -> Sheet:
        return with_parts(with_tuning(self.draft.sheet, self.tuned), parts)

    @property
    def as_owned(self) -> Draft:
        return Draft(self.content, self.owned or self.values, self.allowance)

    @property
    def pilot(self) -> PilotSheet:
        pilot = self.draft.build.pilot
        assert pilot
        return pilot

    @property
    def name(self) -> str:
        return self.pilot.name

    @property
    def traits(self) -> list[Trait]:
        borrowed = (read_trait(self.content, loan) for loan in self.loans)
        return list(dict.fromkeys((*self.pilot.traits, *borrowed)))

    @property
    def abilities(self) -> list[PilotAbility]:
        return abilities_of(self)

    @property
    def genre(self) -> int:
        return max(0, self.draft.sheet.starting_genre + self.boons.get("genre", 0))

    def earn(self, xp: int, arcs: int = 0) -> None:
        """Gain XP, and go on by this many Arcs. What was bought before can no longer be sold."""
        draft = self.draft.with_value(("xp",), min(MAX_XP, self.draft.build.xp + xp))
        self.draft = draft.with_value(("arc",), min(MAX_ARC, draft.sheet.arc + arcs))
        self.owned = self.values

    def layers(self, of: str = BODY) -> list[int]:
        """The Damage in each Layer of the pilot's Plot Armor, or of a Proxy's."""
        return self.wounds.get(of, [0] * LAYERS)

    @property
    def layer_size(self) -> int:
        return self.pilot.attribute("willpower")

    def plot_armor(self, of: str = BODY) -> int:
        return LAYERS * self.layer_size - sum(self.layers(of))

    def broken(self, of: str = BODY) -> list[int]:
        """The indexes of the Layers that are used up."""
        return [layer for layer, taken in enumerate(self.layers(of)) if taken >= self.layer_size]

    def adjust_damage(self, amount: int, tags: frozenset[str] = frozenset(), of: str = BODY) -> int:
        """What this much Damage comes to after the pilot's Traits. None changes a Proxy's."""
        for ability in self.abilities if of == BODY else ():
            amount = ability.adjust_damage(amount, tags)
        return amount

    def wound(self, amount: int, of: str = BODY) -> None:
        self.wounds[of] = wounded(self.layers(of), amount, self.layer_size)

    def heal(self, *layers: int) -> None:
        for layer in layers:
            self.wounds.setdefault(BODY, self.layers())[layer] = 0

    def rest(self, span: Span) -> None:
        """End a span: heal its Layer, and renew what works once in it."""
        Counts[str](span).clear(self)
        for layers in self.wounds.values():
            layers[list(Span).index(span)] = 0
        if span is Span.EPISODE:
            self.boons, self.loans = {}, []
