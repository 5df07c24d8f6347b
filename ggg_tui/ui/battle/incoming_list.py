"""The list of the enemy's coming Turns, fitted to its room."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.state import Unit
from ggg_tui.ui.battle.incoming_text import (
    IDLE,
    Comparison,
    TurnWords,
    other_lines,
    total_forms,
    turn_words,
)
from ggg_tui.ui.kit.text import fit, joined, packed, row, text

WIDE, NAMED = 72, 52  # The widths from which one line has room for both names, and for one.
MOST_IDLE = 3  # With more Turns that have no attack, they share one line.


def _tag(entry: TurnWords) -> Text:
    return text(f"{entry.unit.id:3}", entry.unit.side)


def _sentence(entry: TurnWords) -> Text:
    role = "faint" if entry.rank == IDLE else ""
    on = (" on ", "faint") if entry.victim[0] else ""
    return Text.assemble((entry.deed[0], role), on, entry.victim[0])


def _wide_lines(entries: Sequence[TurnWords], names: UnitNames, width: int) -> Iterator[Text]:
    named = min(width // 5, max(len(names.plain(each.unit.id)) for each in entries) + 1)
    deeds = min(width * 4 // 9, max(_sentence(each).cell_len for each in entries))
    for each in entries:
        start = Text.assemble(_tag(each), fit(names(each.unit.id), named), " ")
        if each.deed[0]:
            start = Text.assemble(start, fit(_sentence(each), deeds), " ", fit(each.figures, 12))
        yield fit(start + _fitting(each.note, width - start.cell_len), width)


def _double_lines(entry: TurnWords, names: UnitNames, width: int) -> Iterator[Text]:
    name = Text.assemble(_tag(entry), names(entry.unit.id))
    if not entry.deed[0]:
        yield row(name, _fitting(entry.note, width - name.cell_len - 1), width)
        return
    room = width - entry.figures.cell_len - 1
    aims = [Text.assemble(name, (" → ", "faint"), victim) for victim in entry.victim if victim]
    yield row(_fitting(aims or [name], room), entry.figures, width)
    deed = text(f"   {entry.deed[0]}", "faint" if entry.rank == IDLE else "")
    note = _fitting(entry.note, width - deed.cell_len - 1)
    note.truncate(width * 2 // 3, overflow="ellipsis")
    yield row(deed, note, width)


def _short_line(entry: TurnWords, width: int) -> Text:
    victim = Text.assemble(("→", "faint"), entry.victim[1]) if entry.victim[1] else Text()
    deed = text(entry.deed[1], "faint" if entry.rank == IDLE else "")
    if not entry.figures:
        deed.truncate(width // 4, overflow="ellipsis")
        parts = filter(None, (Text.assemble(deed, victim), entry.note[1]))
        return fit(Text.assemble(_tag(entry), joined(parts)), width)
    end = Text.assemble(" ", entry.figures, " ", fit(entry.note[1], 12))
    if width >= NAMED and (sentence := _sentence(entry)).cell_len <= width - 3 - end.cell_len:
        deed = sentence
    else:
        end = Text.assemble(victim, end)
    return Text.assemble(_tag(entry), fit(deed, width - 3 - end.cell_len), end)


def _fitting(forms: Sequence[Text], width: int) -> Text:
    """The first form that fits, or else the last."""
    return next((form for form in forms if form.cell_len <= width), forms[-1])


def _heading(shown: Comparison, width: int) -> Text:
    total = _fitting(total_forms(shown), width - 2)
    if total.cell_len > width - 2:
        return fit(total, width)
    rest = (" " + "─" * width)[: width - total.cell_len - 2]
    return Text.assemble(("─ ", "line"), total, (rest, "line"))


def attack_list(shown: Comparison, width: int, height: int, key: str) -> list[Text]:
    """The Incoming line, and the coming Turns that fit under it. `key` opens the whole page."""
    entries, others = list(turn_words(shown)), [fit(line, width) for line in other_lines(shown)]
    lines = [_heading(shown, width), *others[: max(0, height - 2)]]
    room = height - len(lines)
    idle = [each for each in entries if each.rank == IDLE]
    if len(idle) > MOST_IDLE or len(entries) > room:
        entries = [each for each in entries if each.rank < IDLE]
    else:
        idle = []
    by_rank = sorted(entries, key=lambda each: each.rank)
    left_out = by_rank[max(0, room - 1) :] if len(entries) > room else []
    dropped = {id(each) for each in left_out}
    entries = [each for each in entries if id(each) not in dropped]
    if entries and width >= WIDE:
        lines += _wide_lines(entries, shown.names, width)
    elif len(entries) + sum(bool(each.deed[0]) for each in entries) <= room and not left_out:
        lines += (line for each in entries for line in _double_lines(each, shown.names, width))
    else:
        lines += (_short_line(each, width) for each in entries)
    if left_out:
        lines.append(_rest_line(left_out, width, key))
    elif idle:
        lines.append(_idle_line(idle, shown.chosen.unit, width, key))
    return lines[:height]


def _rest_line(entries: Sequence[TurnWords], width: int, key: str) -> Text:
    def brief(each: TurnWords) -> Text:
        aimed = Text.assemble(("→", "faint"), each.victim[1]) if each.victim[1] else ""
        return Text.assemble(
            (each.unit.id, each.unit.side), aimed, " ", each.figures[5:].plain.strip()
        )

    more = Text.assemble((key, "key"), (f" {len(entries)} more", "faint"))
    attacks = (brief(each) for each in entries[: width // 8] if each.figures)
    return row(next(packed(attacks, width - more.cell_len - 1, ", ")), more, width)


def _idle_line(entries: Sequence[TurnWords], unit: Unit, width: int, key: str) -> Text:
    end = f"no attack on {unit.id}" if any(not e.deed[0] for e in entries) else "no attack"
    tags = joined(text(each.unit.id, each.unit.side) for each in entries[: width // 3])
    tags.truncate(width - len(end) - len(key) - 3, overflow="ellipsis")
    return row(Text.assemble(tags, (f": {end}", "faint")), text(key, "key"), width)
