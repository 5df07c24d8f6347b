"""Gathers the installed packs' copies of entries, and switches their house rules on."""

from collections.abc import Iterable

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.data.content import Content
from ggg_tui.data.entry_copies import changes, combined
from ggg_tui.data.entry_limits import faults
from ggg_tui.data.pack import RULES, Pack, find_pack, installed_packs, packs_called, usable_packs
from ggg_tui.data.pack_rules import PackEntry
from ggg_tui.data.paths import packs_folder
from ggg_tui.rules.entry import PACK
from ggg_tui.rules.homebrew import Homebrew
from ggg_tui.rules.sheet import Gear, Kind, Sheet


def with_packs(content: Content, names: Iterable[str] = ()) -> Content:
    """The content with every pack's copies as they are now, and these packs' house rules."""
    book, names = content.book, list(names)
    if not names and not any(packs_folder().glob(f"*/{RULES}")):
        return book  # Few players have any, and checking packs is slow.
    packs = installed_packs(book)
    wanted = [find_pack(packs, name) for name in names]
    for broken in (pack for pack in wanted if pack.errors):
        raise InputError(broken.notice)
    copies = {gear.name: gear for pack in packs if not pack.errors for gear in pack.copies}
    on = {label: pack for label, pack in switches(book).items() if pack in wanted}
    return book.under(Homebrew(tuple(copies.values()), _house_rules(book, on), tuple(on)))


def switches(content: Content) -> dict[str, Pack]:
    """The packs that have house rules, each by its name, or its folder's if that is shared."""
    packs = installed_packs(content.book) if any(packs_folder().glob(f"*/{RULES}")) else []
    return {
        pack.name if packs_called(packs, pack.name) == [pack] else pack.id: pack
        for pack in packs
        if pack.rules.house_rules and not pack.errors
    }


def _house_rules(book: Content, packs: dict[str, Pack]) -> tuple[Gear, ...]:
    """One house rule for each entry that these packs change. Raises if two disagree."""
    merged: dict[tuple[Kind, str], Gear] = {}  # A Trait and a Terrain share a name.
    changed_by: dict[tuple[Kind, str, str], str] = {}
    for label, pack in packs.items():
        for gear, _, _ in pack.rules.house_rules:
            kind, name = which = gear.kind, gear.name
            entry = book.of_kind(kind)[name]
            for key in changes(entry, gear):
                if (other := changed_by.setdefault((*which, key), label)) != label:
                    both = f"the packs {other} and {label} both change {key} of {name}"
                    raise InputError(f"{both}; switch on only one of them")
            gear = evolve(gear, terms=(*gear.terms, (PACK, label)))
            merged[which] = combined(entry, merged[which], gear) if which in merged else gear
            for fault in faults(book, merged[which]):
                both = " and ".join(merged[which].terms_of(PACK))
                raise InputError(f"the packs {both} both change {name}, and together {fault}")
    return tuple(merged.values())


def pack_entries_used(content: Content, sheets: Iterable[Sheet]) -> list[tuple[Pack, PackEntry]]:
    """The copies that these units use, each once, with the pack and the table that give it.

    They include a Chassis, a Weapon's keywords, gear in a set, a reserve or brackets, and the
    keywords that house rules give.
    """
    used = {gear.name for gear in content.homebrew.used_by(sheets).copies}
    given = ((pack, each) for pack in usable_packs(content) for each in pack.rules.copies)
    return list(
        {each.gear.name: (pack, each) for pack, each in given if each.gear.name in used}.values()
    )
