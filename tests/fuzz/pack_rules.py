"""Loading and using a pack's `rules/`, and a save that holds copies and house rules."""

import shutil
from random import Random

from ggg_tui.data import codex, printout
from ggg_tui.data.homebrew import with_packs
from ggg_tui.data.library import shipped_units
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack_rules import read_rules
from ggg_tui.data.reading import read_text
from ggg_tui.rules.sheet import Kind
from tests.content import CONTENT
from tests.fuzz.extremes import ANY_TOML
from tests.fuzz.samples import examples, texts
from tests.fuzz.syntax import TOML
from tests.fuzz.uses import fight
from tests.homebrew_pack import install
from tests.pack_rules import COPYABLE, close_fight, copy_of_everything, extreme_rules

EXTREMES = ANY_TOML | {
    "the least numbers": lambda path: TOML.write(extreme_rules(min)),
    "the greatest numbers": lambda path: TOML.write(extreme_rules(max)),
    "a copy of everything": lambda path: TOML.write(copy_of_everything()),
}


def samples(more):
    """One entry in most, so that a change is likely to matter."""
    tables = []
    entries = CONTENT.optional | CONTENT.of_kind(Kind.TRAIT) | CONTENT.entries
    for name, table in extreme_rules(Random(0).choice, entries).items():
        copy = {"Copy": table | {"copy_of": name, "text": "Words."}}
        tables += [{name: table}, *([copy] if name in COPYABLE else [])]
    written = texts("tests/stored/homebrew-1/pack/rules/*") + examples("/rules/")
    return [*map(TOML.write, tables), *written]


def load(path):
    rules = read_rules(CONTENT, [NamedFile(CONTENT, path, read_text(path))])
    for error in rules.errors:
        raise error
    return rules


def use(path, rules):
    folder = install({"pack.toml": "name = 'Fuzz'", "rules/file.toml": path.read_bytes()}, "fuzz")
    try:
        content = with_packs(CONTENT, ["Fuzz"])
    finally:
        shutil.rmtree(folder)
    for entry in (each for each in content.every_entry if each.packs):
        assert codex.heading(entry)
        assert codex.explanation(content, entry)
    printout.starting_attributes(content, shipped_units(content)["Paladin"])
    for gear, _, _ in (*rules.copies, *rules.house_rules)[:2]:
        names = {gear.copy_of: gear.name} if gear.copy_of else None
        if gear.original in CONTENT.entries:
            fight(close_fight(content, gear.original, 0, names), path.parent)
