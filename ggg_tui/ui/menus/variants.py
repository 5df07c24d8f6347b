"""The screen that switches the optional rule sets on and off."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

from ggg_tui.data.rule_sets import chosen, installed, titles
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text

Names = tuple[str, ...]
_ABOUT = "Other mecha games, in any mix. Every unit is given what it needs for them."


class HasVariants(Protocol):
    variants: Names  # The rule sets that the player has switched on.


class Variants(Chooser):
    heading = "Optional rules"
    menu_title = "Rule sets"
    verb = "switch"

    def __init__(self, owner: HasVariants, fixed: Names) -> None:
        super().__init__()
        self._owner, self._fixed = owner, fixed

    def items(self) -> Iterator[Item]:
        for name, each in installed().items():
            note = text("on", "good") if name in self._owner.variants else text("off", "faint")
            refusal = "always on here" if name in self._fixed else None
            about = Explained(self.content.optional[each.title].text)
            yield Item(each.title, partial(self._switch, name), note, refusal, detail=about)
        yield Item(text("Done", "strong"), self.game.back, detail=Explained(_ABOUT))

    def _switch(self, name: str) -> None:
        self._owner.variants = chosen(*{*self._owner.variants} ^ {name})


def variants_item(screen: Chooser, owner: HasVariants, fixed: Names = ()) -> Item:
    """The line that edits `owner.variants`. `fixed` are the rule sets that an operation needs."""
    on = chosen(*owner.variants, *fixed)
    note = f"{len(on)} on" if on else "none"
    return Item(
        Variants.heading,
        screen.opens(Variants, owner, fixed),
        text(f"{note} ▸", "notice" if on else "faint"),
        detail=Explained(f"{_ABOUT}\n\n{titles(on)}".strip()),
    )
