"""The enemy's coming Turns in words: a list that fits its room, and a page with all of it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from ggg_tui.common.classes import frozen
from ggg_tui.records import wording
from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.coming_turn import Coming
from ggg_tui.rules.danger import Risk
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.incoming import Prospect
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import NOBODY_THERE
from ggg_tui.ui.battle.forecasts import span
from ggg_tui.ui.kit.text import Line, fit, joined, packed, row, ruled, text

WIDE, NAMED = 72, 52  # The widths from which one line has room for both names, and for one.
IDLE, MOST_IDLE = 2, 3  # The rank of a Turn with no attack; more than so many share one line.
LEAST_CHANGE = 0.05  # A smaller change of Damage would be shown as 0.0.


@frozen(eq=False)
class Comparison:
    """What comes with the choice under the cursor, beside what comes as things stand."""

    chosen: Prospect
    standing: Prospect
    names: UnitNames
    way_out: Callable[[str], Zone | None]  # From the declared attack of the enemy with this id.
    others: Sequence[Prospect] = ()  # For the rest of a formation.


class Entry(NamedTuple):
    """The words for one coming Turn. A pair is its long form and then its short one."""

    unit: Unit
    deed: tuple[str, str]
    victim: tuple[Text, Text]
    figures: Text
    note: tuple[Text, Text]
    rank: int  # The lowest are the last to be left out.


def _pair(long: str, short: str, role: str) -> tuple[Text, Text]:
    return text(long, role), text(short, role)


def _victims(each: Coming, shown: Comparison) -> list[str]:
    """The ids of those of our side that it may hit: its one target first, or else our unit."""
    battle, unit, intent = shown.chosen.incoming.battle, shown.chosen.unit, each.intent
    first = intent.order.target if intent and not intent.zones else unit.id
    ours = (key for key in each.risks if battle[key].side is unit.side)
    return sorted(ours, key=lambda key: key != first)


def _harm(each: Coming, shown: Comparison) -> float:
    return sum(each.risks[key].damage.mean for key in _victims(each, shown))


def _deed(each: Coming) -> tuple[str, str]:
    if each.intent is None:
        what = each.cause or each.weapon
        return (what, what) if each.is_sure else (f"may use {what}" if what else "", what)
    action = each.intent.order.action
    if action == ATTACK:
        return each.weapon, each.weapon
    return f"{action} with {each.weapon}" if each.weapon else action, action


def _victim(each: Coming, shown: Comparison) -> tuple[Text, Text]:
    order, unit = each.intent.order if each.intent else None, shown.chosen.unit
    victims = _victims(each, shown)
    if not victims and order and order.target and not order.zone:
        victims = [order.target]
    if not victims:
        place = str(order.zone) if order and order.zone else ""
        return text(place), text(place)
    first, more = victims[0], f"+{len(victims) - 1}" if len(victims) > 1 else ""
    side = shown.chosen.incoming.battle[first].side
    role = f"badge.{side}" if first == unit.id else side
    long = Text.assemble((shown.names.plain(first), role), f" {more}" if more else "")
    if order and order.zone:
        long.append(" (area)", "faint")
    return long, Text.assemble((first, role), more)


def _figures(each: Coming, risk: Risk) -> Text:
    mean = f"~{risk.damage.mean:.1f}{'+' if each.may_do_more else ''}"
    if each.is_sure:
        return Text.assemble(f"{percent(risk.hit):>4} ", (f"{mean:5}", "strong"))
    return Text.assemble(("0 to ", "faint"), f"{mean:5}")


def _note(each: Coming, before: Coming, shown: Comparison) -> tuple[Text, Text]:
    unit, doubt = shown.chosen.unit, "?" if each.unseen else ""  # A hidden entry may add Range.
    if each.foiled:
        why = shown.names.within(wording.reason(each.foiled))
        word = ("foiled" if before.foiled else "FOILED") + doubt
        brief = "area empty" if each.foiled == NOBODY_THERE else each.foiled
        return _pair(f"{word}: {why}", f"{word}: {brief}", "good")
    if each.stops:
        ways = ", ".join(f"{why} {percent(chance)}" for why, chance in each.stops.items())
        return _pair(f"you stop it: {ways}", f"stop {percent(sum(each.stops.values()))}", "good")
    if unit.id in before.risks and unit.id not in each.risks:
        return _pair("you are out of its reach", "you're clear", "good")
    if before.foiled and each.risks:
        return _pair("no longer foiled", "unfoiled", "alarm")
    change = _harm(each, shown) - _harm(before, shown)
    if change <= -LEAST_CHANGE:
        return _pair(f"blunted by {-change:.1f}", f"blunted {-change:.1f}", "good")
    if change >= LEAST_CHANGE:
        return _pair(f"worse by {change:.1f}", f"worse {change:.1f}", "notice")
    if each.intent and unit.id in each.risks and (zone := shown.way_out(each.unit.id)):
        word = "clear" if each.intent.zones else "foiled"
        return _pair(f"{word} from {zone}{doubt}", f"{word}{doubt or ' at'} {zone}", "notice")
    if shot := each.next_shot:
        then = f"then ~{shot.odds.damage.mean:.1f}"
        return _pair(f"{then} a Turn later", then, "faint")
    if each.is_sure:
        return Text(), Text()
    if each.risks and not shown.chosen.incoming.battle.state.round:
        return _pair(f"acts before {shown.names.plain(unit.id)}", "acts first", "notice")
    if each.risks:
        return _pair("declares nothing", "undeclared", "faint")
    if each.unseen:
        return _pair(f"nothing seen of it reaches {unit.id}", "unseen Weapons?", "faint")
    return _pair(f"cannot reach {shown.names.plain(unit.id)}", f"cannot reach {unit.id}", "faint")


def _entries(shown: Comparison) -> Iterator[Entry]:
    chosen, unit, blank = shown.chosen, shown.chosen.unit, (Text(), Text())
    for place, (each, before) in enumerate(zip(chosen.turns, shown.standing.turns, strict=True)):
        if not each.is_sure and place >= chosen.count:
            note = _pair(f"acts after {shown.names.plain(unit.id)}", "acts later", "faint")
            yield Entry(each.unit, ("", ""), blank, Text(), note, IDLE)
        elif each.risks or before.risks or not each.cause:
            on_unit = unit.id in each.risks or unit.id in before.risks
            is_attack = each.risks or each.weapon or (each.unseen and not each.intent)
            rank = 0 if on_unit or _is_spoilt(each, before) else 1 if is_attack else IDLE
            victims = _victims(each, shown)
            figures = _figures(each, each.risks[victims[0]]) if victims else Text()
            note = _note(each, before, shown)
            yield Entry(each.unit, _deed(each), _victim(each, shown), figures, note, rank)


def _is_spoilt(each: Coming, before: Coming) -> bool:
    return bool(each.stops or (each.foiled and not before.foiled))


def _tag(entry: Entry) -> Text:
    return text(f"{entry.unit.id:3}", entry.unit.side)


def _sentence(entry: Entry) -> Text:
    role = "faint" if entry.rank == IDLE else ""
    on = (" on ", "faint") if entry.victim[0] else ""
    return Text.assemble((entry.deed[0], role), on, entry.victim[0])


def _wide_lines(entries: Sequence[Entry], names: UnitNames, width: int) -> Iterator[Text]:
    named = min(width // 5, max(len(names.plain(each.unit.id)) for each in entries) + 1)
    deeds = min(width * 2 // 5, max(_sentence(each).cell_len for each in entries) + 1)
    for each in entries:
        name, figures = fit(names(each.unit.id), named), fit(each.figures, 12)
        start = Text.assemble(_tag(each), name, " ", fit(_sentence(each), deeds), figures)
        yield fit(start + _fitting(each.note, width - start.cell_len), width)


def _double_lines(entry: Entry, names: UnitNames, width: int) -> Iterator[Text]:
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


def _short_line(entry: Entry, width: int) -> Text:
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


def _chances(label: str, least: float, most: float) -> Text:
    low, high = percent(least), percent(most)
    figure = high if low == high else f"{low.removesuffix('%')}-{high}"
    return Text.assemble(f"{label} ", (figure, "alarm" if most >= 0.5 else "strong"))


def _total_parts(shown: Comparison, *, brief: bool) -> list[Text]:
    """The Damage that the unit can expect, and its chances of a Maim and of destruction."""
    chosen = shown.chosen
    least, most, more = chosen.least, chosen.most, "+" if chosen.may_be_worse else ""
    if not most.damage.most:
        return [text("nothing known" if more else "nothing", "notice" if more else "good")]
    low, high = f"{least.damage.mean:.1f}", f"{most.damage.mean:.1f}"
    if low != high and brief:
        low, high = f"{least.damage.mean:.0f}", f"{most.damage.mean:.0f}"
    start = "~" if low == high else f"~{low}-" if least.damage.most else "0 to ~"
    figure = f"{start}{high}{more}"
    parts = [Text.assemble((figure, "strong"), "" if brief else " Damage")]
    if most.maim:
        parts.append(_chances("Maim", least.maim, most.maim))
    if most.rout:
        parts.append(_chances("lost" if brief else "destroyed", least.rout, most.rout))
    return parts


def _total(shown: Comparison) -> list[Text]:
    """The Incoming line, in its forms from the longest to the shortest."""
    unit, was = shown.chosen.unit, shown.standing.means[1]
    place = f" at {unit.zone}" if unit.zone != shown.standing.unit.zone else ""
    changed = abs(was - shown.chosen.means[1]) >= LEAST_CHANGE
    long, brief = (joined(_total_parts(shown, brief=each), ", ") for each in (False, True))
    named = f"Incoming on {shown.names.plain(unit.id)}{place}: "
    forms = [(named, long), (f"Incoming on {unit.id}{place}: ", brief), ("Incoming: ", brief)]
    lines = [Text.assemble((start, "heading"), rest) for start, rest in forms]
    if changed:
        return [lines[0] + text(f" (was ~{was:.1f})", "faint"), *lines]
    return lines


def _heading(shown: Comparison, width: int) -> Text:
    total = _fitting(_total(shown), width - 2)
    if total.cell_len > width - 2:
        return fit(total, width)
    rest = (" " + "─" * width)[: width - total.cell_len - 2]
    return Text.assemble(("─ ", "line"), total, (rest, "line"))


def _other_lines(shown: Comparison) -> Iterator[Text]:
    """The harm that no Turn of the enemy's brings, and the danger to the rest of a formation."""
    for harm in shown.chosen.ground:
        mean = f"~{harm.damage.mean:.1f}"
        yield Text.assemble("   ", (harm.cause, "notice"), " as its Turn ends ", (mean, "strong"))
    means = ((each.unit.id, each.means[1]) for each in shown.others)
    if exposed := [f"{key} ~{mean:.1f}" for key, mean in means if mean >= LEAST_CHANGE]:
        yield text(f"Also in reach: {', '.join(exposed)}", "notice")


def attack_list(shown: Comparison, width: int, height: int, key: str) -> list[Text]:
    """The Incoming line, and the coming Turns that fit under it. `key` opens the whole page."""
    entries, others = list(_entries(shown)), [fit(line, width) for line in _other_lines(shown)]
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


def _rest_line(entries: Sequence[Entry], width: int, key: str) -> Text:
    def brief(each: Entry) -> Text:
        aimed = Text.assemble(("→", "faint"), each.victim[1]) if each.victim[1] else ""
        return Text.assemble(
            (each.unit.id, each.unit.side), aimed, " ", each.figures[5:].plain.strip()
        )

    more = Text.assemble((key, "key"), (f" {len(entries)} more", "faint"))
    attacks = (brief(each) for each in entries[: width // 8] if each.figures)
    return row(next(packed(attacks, width - more.cell_len - 1, ", ")), more, width)


def _idle_line(entries: Sequence[Entry], unit: Unit, width: int, key: str) -> Text:
    end = f"no attack on {unit.id}" if any(not e.deed[0] for e in entries) else "no attack"
    tags = joined(text(each.unit.id, each.unit.side) for each in entries[: width // 3])
    tags.truncate(width - len(end) - len(key) - 3, overflow="ellipsis")
    return row(Text.assemble(tags, (f": {end}", "faint")), text(key, "key"), width)


def attack_page(shown: Comparison, width: int) -> Iterator[Line]:
    """Every coming Turn in full: each victim's odds, and each way that there is to spoil it."""
    chosen, names = shown.chosen, shown.names
    yield _total(shown)[0]
    if chosen.most.damage.most:
        yield text(
            f"The Damage may be {chosen.least.damage.least}-{chosen.most.damage.most}.", "faint"
        )
    yield from _other_lines(shown)
    for place, (each, before) in enumerate(zip(chosen.turns, shown.standing.turns, strict=True)):
        yield ""
        if place == chosen.count:
            yield from (text(f"{names.plain(chosen.unit.id)} takes its Turn here.", "good"), "")
        yield ruled(Text.assemble((each.unit.id, each.unit.side), " ", names(each.unit.id)), width)
        yield from _in_full(each, before, shown)


def _in_full(each: Coming, before: Coming, shown: Comparison) -> Iterator[Line]:
    names, intent, deed = shown.names, each.intent, _deed(each)[0]
    if intent and intent.zones:
        yield f"{deed} on {', '.join(map(str, intent.zones))}"
    elif deed:
        victim = _victim(each, shown)[0]
        start = deed if each.is_sure else f"At worst, {each.weapon}"
        yield Text.assemble(start, " on " if victim else "", victim)
    for victim_id, risk in each.risks.items():
        figures = f": {percent(risk.hit)} to hit, ", (f"~{risk.damage.mean:.1f}", "strong")
        yield Text.assemble("  ", names(victim_id), *figures, f" Damage ({span(risk.damage)})")
    if note := _note(each, before, shown)[0]:
        yield text(f"  {note.plain[0].upper()}{note.plain[1:]}.", str(note.style))
    if intent and (areas := shown.chosen.incoming.foiling_areas(each.unit)):
        listed = " or ".join(area.title() for area in areas)
        yield text(f"  A Maim of its {listed} foils it.", "notice")
    if each.extras:
        yield text(f"  It may also use {', '.join(each.extras)}", "faint")
    if each.unseen:
        yield text("  It has entries that you have not seen, so it may do more.", "faint")
