"""Writes pages as Markdown."""

from collections.abc import Iterable, Iterator

from ggg_tui.common.markdown import bullets, document, escaped, table
from ggg_tui.data import printout
from ggg_tui.data.printout import box_text, tier_and_chassis
from ggg_tui.rules.grid import COLUMNS, LEGEND, Zone
from ggg_tui.ui.paper.pages import GmPage, Map, Page, PartyPage, PlayersPage, UnitPage, placing


def markdown(pages: Iterable[Page]) -> str:
    """The pages, with a rule between one and the next."""
    return "\n---\n\n".join(map(_page, pages))


def _page(page: Page) -> str:
    match page:
        case UnitPage(content, build, standing, is_redacted):
            return printout.markdown(content, build, standing, with_budget=not is_redacted)
        case PartyPage():
            return document(_party(page))
        case PlayersPage():
            return document(_players(page))
        case GmPage():
            return document(_gm(page))


def _party(page: PartyPage) -> Iterator[str]:
    yield f"# {escaped(page.name)}"
    yield f"{page.when}."
    yield table(page.heads, (map(escaped, row) for row in page.rows))
    if page.battles:
        yield from ("## Battles", bullets(page.battles))


def _players(page: PlayersPage) -> Iterator[str]:
    yield f"# {escaped(page.name)}"
    yield escaped(page.content.homebrew.label)
    yield escaped(page.briefing)
    yield bullets(f"{label}: {words}" for label, words in page.terms)
    yield "## Players' map"
    yield from _map(page.map)


def _map(field: Map) -> Iterator[str]:
    """The map in a block of code, which holds no user's words, and a table of its units."""
    tags = {token.zone: token.starter.id for token in reversed(field.tokens)}
    lines = ["   " + " ".join(f"{name:3}" for name in COLUMNS[: field.field.width])]
    for y, row in enumerate(field.field.rows):
        cells = (f"{sign}{tags.get(Zone(x, y), ''):2}" for x, sign in enumerate(row))
        lines.append(f"{y + 1:2} {' '.join(cells)}")
    yield "\n".join(("```", *map(str.rstrip, lines), "```"))
    signs = ", ".join(f"`{sign}` {terrain}" for sign, terrain in LEGEND.items())
    yield f"{signs}. Environment: {field.field.environment}."
    rows = [
        (each.id, escaped(each.name), token.role, escaped(tier_and_chassis(each.sheet)), where)
        for token in field.tokens
        for each, where in [(token.starter, escaped(placing(token)))]
    ]
    yield table(["Tag", "Unit", "Side", "Kind", "Where"], rows) if rows else ""


def _gm(page: GmPage) -> Iterator[str]:
    yield f"# {escaped(page.name)}: GM's roster"
    yield "For the GM only."
    yield from _map(page.map)
    yield "## Surprises" if page.surprises else ""
    for note in page.surprises:
        yield f"### {escaped(': '.join(filter(None, (note.title, note.cause))))}"
        yield bullets(note.effects)
    for build, tokens in page.kinds:
        sheet = build.sheet
        pilot = f" Pilot: {sheet.pilot.name}, {sheet.pilot.nature}." if sheet.pilot else ""
        yield f"## {escaped(sheet.name)}"
        yield escaped(f"{tier_and_chassis(sheet)}, Arc {sheet.arc}.{pilot}")
        yield escaped(sheet.description)
        yield printout.attribute_table(page.content, sheet)
        rows = [
            _boxes(t.starter.id, printout.tracks(page.content, build, t.standing)) for t in tokens
        ]
        yield table(list(rows[0]), (row.values() for row in rows))
        yield from printout.gear_blocks(page.content, build, "###")


def _boxes(tag: str, boxes: printout.Tracks) -> dict[str, str]:
    cells = {"Tag": tag, "Threshold": box_text(*boxes.levels), "Energy": box_text(boxes.energy)}
    if boxes.can_be_maimed:
        cells["Maimed"] = ", ".join(area.title() for area in boxes.maimed)
    if boxes.genre:
        cells["Genre Points"] = box_text(boxes.genre, mark="■")
    if boxes.layers:
        cells["Plot Armor"] = box_text(*boxes.layers)
    return cells | dict(printout.tally_rows(boxes))
