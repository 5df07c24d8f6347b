"""Supermoves' hangar pages."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from attrs import evolve

from ggg_tui.data import codex
from ggg_tui.data.entry_file import short_name
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import MAIMABLE, Gear
from ggg_tui.rulesets.supermoves import move_designs as designs
from ggg_tui.rulesets.supermoves.designs import COMBOS, MOVES, level_cap, level_cost, moves_of
from ggg_tui.rulesets.supermoves.rules.moves import LEVEL, PARTNER, POWER, Combo, power
from ggg_tui.ui.battle.sheets import entry_lines
from ggg_tui.ui.hangar.pages import DesignPage, HangarPage
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.text import Line, ruled, text


class MovesPage(HangarPage):
    """Lists a unit's Supermoves and the combos that it has joined."""

    title = "Supermoves"

    def items(self) -> Iterator[Item]:
        sheet, combo = self.draft.sheet, self.content.optional[Combo.name]
        for name, move in zip(self.draft.get((MOVES,), {}), moves_of(sheet), strict=True):
            page = partial(MoveDesigner, self.host, name)
            yield self.link(move.name, page, f"Level {move.number(LEVEL)}, {move.cost} UP")
        for name in (joined := self.draft.get((COMBOS,), [])):
            yield self.checkbox(combo, (COMBOS,), joined, name, "combo")
        about = Explained(
            f"A Level costs {level_cost(self.content, sheet)} UP, and this unit's moves go up to "
            f"Level {level_cap(sheet)}. Supermove Natural, among the Powers, improves both. "
            "Its stock attack is free, and stays."
        )
        yield Item("Design a Supermove", self._design, text("▸", "faint"), detail=about)
        ask = partial(self.host.ask, "The combo's name", "", self._join_combo, MAX_NAME)
        detail = partial(entry_lines, self.content, combo.name)
        yield Item("Join another's combo", ask, detail=detail)

    def _design(self) -> None:
        name = self.draft.unused_name(MOVES, "New Supermove")
        self.bench.buy(self.draft.with_value((MOVES, name), {"type": "Beam"}))
        self.host.open(MoveDesigner(self.host, name))

    def _join_combo(self, name: str) -> None:
        self.bench.buy(self.draft.adding((COMBOS,), name))


class MoveDesigner(DesignPage):
    """Designs one Supermove."""

    table = MOVES

    @property
    def move(self) -> Gear:
        return moves_of(self.draft.sheet)[list(self.draft.get((MOVES,))).index(self.title)]

    def items(self) -> Iterator[Item]:
        for item in self._lines():
            yield replace(item, detail=partial(self._detail, item))

    def _lines(self) -> Iterator[Item]:
        move, slot = self.move, (MOVES, self.title)
        yield self.name_item()
        kind = move.weapon.type if move.weapon else designs.SUPPORT
        retype = partial(self._change_type, kind)
        yield dial("Type", text(kind, "strong"), retype, None)
        about = "Each Level is 2 design points, and costs 2 Will to use."
        yield self.number("Level", (*slot, LEVEL), 1, designs.MOST_LEVEL, 1, about)
        about = f"Each is 1 design point. It deals or heals {power(move.number(POWER))} now."
        yield self.number("Power Level", (*slot, POWER), 0, designs.MOST_POWER, 0, about)
        area = self.draft.get((*slot, "area"), "torso").lower()
        about = "When this Area is Maimed, the move is lost."
        yield self.choice("Area", (*slot, "area"), area, [*map(str, MAIMABLE)], Explained(about))
        names = ", ".join(move.terms_of(PARTNER))
        ask = partial(self.host.ask, "Partners, or -", names, self._set_partners, 2 * MAX_NAME)
        detail = partial(entry_lines, self.content, Combo.name)
        yield Item("Partners", ask, names or "none", detail=detail)
        for key in reversed(designs.LISTS):  # Limitations first, since they pay for the rest.
            yield from self._clauses(key)
        yield Item(
            "Remove this Supermove", lambda: self.bench.change(self.draft.with_value(slot, None))
        )

    def held(self, key: str) -> list[str]:
        clauses, group = designs.clauses_of(self.content, self.move), designs.LISTS[key]
        return [_clause_label(entry, choice) for entry, choice in clauses if entry.group == group]

    def _clauses(self, key: str) -> Iterator[Item]:
        move, held = self.move, self.held(key)
        for entry in self.content.in_group(designs.LISTS[key]).values():
            note, name = f"{designs.cost_of(entry, move):+}", short_name(entry)
            taken = [c for each, c in designs.clauses_of(self.content, move) if each is entry]
            if entry.choice and (taken or designs.suits(entry, move)):
                tick = "■" if taken else "□"
                page = partial(ClauseChoices, self, key, entry)
                yield self.link(
                    f"{tick} {name}", page, f"{', '.join(taken)} {note}".strip(), entry.text
                )
            elif taken or designs.suits(entry, move):
                yield self.checkbox(entry, (MOVES, self.title, key), held, name, note)

    def _change_type(self, kind: str, by: int) -> None:
        """Step to another type. Changing between attack and support drops all clauses."""
        new, slot = cycled(kind, designs.TYPES, by), (MOVES, self.title)
        draft = self.draft.with_value((*slot, "type"), new)
        for key in designs.LISTS if designs.SUPPORT in (kind, new) else ():
            draft = draft.with_value((*slot, key), None)
        self.bench.change(draft)

    def _set_partners(self, typed: str) -> None:
        names = [name.strip() for name in typed.split(",") if name.strip() not in ("", "-")]
        slot, level = (MOVES, self.title), self.move.number(LEVEL)
        level = max(1, level + len(names) - len(self.move.terms_of(PARTNER)))
        draft = self.draft.with_value((*slot, "partners"), names)
        self.bench.change(draft.with_value((*slot, LEVEL), level if level > 1 else None))

    def _detail(self, item: Item, width: int) -> Iterator[Line]:
        move, (spent, most) = self.move, designs.points(self.content, self.move)
        yield ruled(f"{spent} of {most} points, {move.cost} UP", width)
        heals = f"Restores {power(move.number(POWER))}"
        numbers = codex.weapon_numbers(evolve(move.weapon, keywords=())) if move.weapon else heals
        yield text(numbers, "strong")
        yield from item.detail(width) if item.detail else ()


def _clause_label(entry: Entry, choice: str) -> str:
    return f"{short_name(entry)} ({choice})" if choice else short_name(entry)


class ClauseChoices(HangarPage):
    """Ticks the choices of one benefit or limitation."""

    def __init__(self, designer: MoveDesigner, key: str, entry: Entry) -> None:
        super().__init__(designer.host)
        self.designer, self.key, self.entry, self.title = designer, key, entry, short_name(entry)

    def is_stale(self) -> bool:
        return self.designer.is_stale()

    def items(self) -> Iterator[Item]:
        designer, entry = self.designer, self.entry
        slot, held = (MOVES, designer.title, self.key), designer.held(self.key)
        taken = designer.move.terms_of(entry.name)
        for choice in dict.fromkeys((*designs.choices_for(entry, self.draft.sheet), *taken)):
            yield self.checkbox(entry, slot, held, _clause_label(entry, choice))
