"""What the story says when a bond or a feud changes, and the reader of those tables."""

from ggg_tui.abilities.relationships import LAST_STEP
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import MAX_LINE, Table
from ggg_tui.season.placeholders import with_placeholders

BOND, FEUD, EASED = "bond", "feud", "eased"
STEPS = tuple(f"step_{number}" for number in range(1, LAST_STEP + 1))
_FILE = "bonds.toml"

# By `BOND` or `FEUD`, and by one of `STEPS` or `EASED`.
BondLines = dict[tuple[str, str], list[str]]


def read_bond_lines(top: Table) -> BondLines:
    """The `[bond]` and `[feud]` of a file."""
    tables = {kind: top.table(kind, (*STEPS, EASED)) for kind in (BOND, FEUD)}
    return {
        (kind, key): [_line(table, key, text) for text in table.texts(key)]
        for kind, table in tables.items()
        for key in (*STEPS, EASED)
    }


def _line(table: Table, key: str, text: str) -> str:
    if not text.strip():
        table.note(key, "has a blank entry")
    words = " ".join(table.clean_text(key, text, MAX_LINE).split())
    return with_placeholders(table, key, words, ("pilot", "other"))


@per_content
def shipped_bond_lines(content: Content) -> BondLines:
    every_key = {key: [str] for key in (*STEPS, EASED)}
    top = Table(content.read(_FILE, {BOND: every_key, FEUD: every_key}), None, [])
    lines = read_bond_lines(top)
    top.raise_problems(content.base / _FILE)
    return lines
