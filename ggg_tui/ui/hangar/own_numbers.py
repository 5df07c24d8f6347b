"""The designer's lines for a custom Weapon that gives its numbers outright."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import evolve
from rich.text import Text

from ggg_tui.data.custom_weapons import Design, outright_values, weapon_tables
from ggg_tui.data.entry_limits import COST, REMOTE, WEAPON
from ggg_tui.data.gear_file import BUILDS
from ggg_tui.data.weapon_file import NUMBERS, RANGE, keywords_among, written_range
from ggg_tui.rules.sheet import Weapon
from ggg_tui.ui.battle.sheets import rule
from ggg_tui.ui.hangar.pages import DesignPage, owned_label
from ggg_tui.ui.kit.menu import Detail, Item, cycled, dial
from ggg_tui.ui.kit.text import text

_RANGES = {"min_range": "Least Range", "max_range": "Greatest Range"}


class OwnNumbers:
    """The lines for one such design. `detail` gives a line's details from its paragraphs."""

    def __init__(
        self, page: DesignPage, design: Design, detail: Callable[[list[str]], Detail]
    ) -> None:
        self._page, self._design, self._detail = page, design, detail
        self._weapon, self._slot = design.weapon(), ("custom", page.title)

    def items(self) -> Iterator[Item]:
        content, weapon = self._page.content, self._weapon
        kind, about = text(weapon.type, "strong"), self._detail(rule(content, weapon.type))
        yield dial("Type", kind, self._turn_type, about)
        for key, label in _RANGES.items():
            yield self._number(label, getattr(weapon, key), WEAPON[key], partial(self._reach, key))
        for key in NUMBERS:
            yield self._number(
                key.title(), getattr(weapon, key), WEAPON[key], partial(self._set, key)
            )
        yield self._number("Cost in UP", self._design.cost, COST, partial(self._set, "cost"))
        for name, keyword in keywords_among(content.entries).items():
            held = name in weapon.shown_keywords
            tick = owned_label(name) if held else Text.assemble(("□ ", "faint"), name)
            toggle = partial(self._toggle, name, keyword)
            yield Item(tick, toggle, detail=self._detail(rule(content, name)))
            if held and keyword == REMOTE:
                build = text(self._design.remote, "strong")
                yield dial(
                    "  Its build", build, self._turn_build, self._detail(rule(content, name))
                )

    def _number(
        self, label: str, value: int, limits: tuple[int, int], put: Callable[[int], None]
    ) -> Item:
        least, most = limits

        def turn(by: int) -> None:
            put(max(least, min(most, value + by)))

        about = self._detail([f"From {least} to {most}."])
        return dial(label, text(str(value), "strong" if value else "faint"), turn, about)

    def _set(self, key: str, value: Any) -> None:
        self._page.set_value((*self._slot, key), value)

    def _reach(self, key: str, value: int) -> None:
        """Set one end of the Range, and push the other along if they would cross."""
        weapon = self._weapon
        least = value if key == "min_range" else min(value, weapon.min_range)
        most = value if key == "max_range" else max(value, weapon.max_range)
        self._set(RANGE, written_range(least, most))

    def _rewrite(self, weapon: Weapon, remote: str = "") -> None:
        """Write all of the Weapon, since a template or a purchase may be behind some of it."""
        design = self._design._replace(outright=weapon, remote=remote or self._design.remote)
        self._page.set_value(self._slot, outright_values(design))

    def _turn_type(self, by: int) -> None:
        kinds = weapon_tables(self._page.content)
        self._rewrite(evolve(self._weapon, type=cycled(self._weapon.type, kinds, by)))

    def _turn_build(self, by: int) -> None:
        self._rewrite(self._weapon, cycled(self._design.remote, BUILDS, by))

    def _toggle(self, name: str, keyword: str) -> None:
        """Add or remove a keyword. A pack's copy takes the place of its original."""
        weapon = self._weapon
        keywords = tuple(word for word in weapon.keywords if word != keyword)
        renamed = tuple(pair for pair in weapon.renamed if pair[0] != keyword)
        if name not in weapon.shown_keywords:
            keywords, renamed = (*keywords, keyword), (*renamed, (keyword, name))
        self._rewrite(evolve(weapon, keywords=keywords, renamed=renamed))
