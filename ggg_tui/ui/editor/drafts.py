"""The menu line for unsaved work from an earlier visit to the editor."""

from collections.abc import Callable, Iterator

from ggg_tui.builder.editor.drafts import OperationDraft
from ggg_tui.builder.editor.layout import Layout, words
from ggg_tui.rules.grid import Zone
from ggg_tui.ui.battle.tiles import GLYPHS
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import Line, fit, joined, text


def draft_item(stored: OperationDraft, act: Callable[[], object]) -> Item:
    document = stored.document

    def detail(width: int) -> Iterator[Line]:
        yield text(f"Not saved. Last changed {stored.written:%Y-%m-%d %H:%M}.", "notice")
        if stored.fields.path:
            yield text(f"Its file is {words(document.path.name)}.", "faint")
        layout = Layout(document.content, document.values, document.unit_file)
        field, tags = layout.field, {each.zone: layout.tags[each.place] for each in layout.pieces}
        yield ""
        for y in range(field.height):
            row = ((zone := Zone(x, y), field.terrain(zone)) for x in range(field.width))
            signs = (text(tags.get(zone, f"{GLYPHS[kind]} "), kind.lower()) for zone, kind in row)
            yield fit(joined(signs, ""), width)

    name = words(document.values.get("name")) or "No name"
    return Item(name, act, text("draft", "notice"), detail=detail)
