"""Finds the house rules that a party was played under, since its file does not record them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice
from pathlib import Path
from shlex import quote

from ggg_tui.builder.draft import Values
from ggg_tui.common.errors import InputError
from ggg_tui.data.content import Content
from ggg_tui.data.homebrew import switches, with_packs
from ggg_tui.party.party_format import read_party

MOST_SWITCHED, MOST_TRIES = 2, 50  # Each try reads the party again.


def other_house_rules(content: Content, values: Values, path: Path) -> list[str]:
    """What to switch so that a party with mistakes has none. Empty if no switch would do."""
    packs, on = switches(content), frozenset(content.homebrew.packs)
    changes = (combinations(packs, count) for count in range(1, MOST_SWITCHED + 1))
    for switched in islice(chain.from_iterable(changes), MOST_TRIES):
        wanted = (pack.id for name, pack in packs.items() if (name in on) != (name in switched))
        with suppress(InputError):
            read_party(with_packs(content, wanted), values, path)
            return [*_advice(sorted({*switched} - on), sorted({*switched} & on))]
    return []


def _advice(missing: list[str], unwanted: list[str]) -> Iterator[str]:
    if missing:
        options = " ".join(f"--pack {quote(name)}" for name in missing)
        cause = f"it needs the house rules of {' and '.join(missing)}"
        yield f"{cause}; switch them on at the GM's table, or add {options}"
    if unwanted:
        cause = f"it breaks the house rules of {' and '.join(unwanted)}"
        yield f"{cause}; switch them off at the GM's table, or leave out --pack"
