"""A party at a glance, for a wide screen: its members, their numbers side by side, its battles."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import asdict
from rich.text import Text

from ggg_tui.data.pilot import ATTRIBUTES
from ggg_tui.data.printout import starting_attributes
from ggg_tui.party.model import Method, Party, PartyMember
from ggg_tui.rules.sheet import EQUIPMENT, POWERS, Kind
from ggg_tui.ui.battle.party_text import METHODS, member_lines, member_title, party_lines
from ggg_tui.ui.battle.sheets import listed_gear
from ggg_tui.ui.hangar.pilot_sheet import pilot_lines
from ggg_tui.ui.kit.text import GUTTER, Line, columns, fit, joined, ruled, text, wrapped
from ggg_tui.ui.season import cards

_PICTURE_WIDTH, _NAME_WIDTH = 32, 22
_MOST_BATTLES = 8


def overview(party: Party, width: int, height: int, colour: bool) -> list[Text]:
    """As much as fits. The members' pictures and lists give way before the tables do."""
    numbers = [*_pilot_table(party.living, width), *_gear_table(party.living, width)]
    for members in (
        _cards(party, width, colour, with_lists=True),
        _cards(party, width, colour, with_lists=False),
        _summaries(party, width),
        party_lines(party, width),
    ):
        lines = list(wrapped([*members, *numbers], width))
        if len(lines) <= height:
            break
    history = list(wrapped(_history(party, width), width))
    room = height - len(lines)
    return lines + (history[:room] if room > 2 else [])  # A gap and a title alone say nothing.


def _cards(party: Party, width: int, colour: bool, *, with_lists: bool) -> Iterator[Line]:
    room = width - _PICTURE_WIDTH - GUTTER
    for member in party.members:
        yield ruled(member_title(member), width, "")
        pictures = cards.pictures(member, _PICTURE_WIDTH, 1, colour)
        facts = list(wrapped([*member_lines(member, room), *_pilot_lists(member)], room))
        if not with_lists:
            facts = facts[: len(pictures)]
        yield from columns((pictures, _PICTURE_WIDTH), (facts, room))
        if with_lists:
            yield from (_gear_line(member, "Gear", EQUIPMENT), _gear_line(member, "Powers", POWERS))


def _summaries(party: Party, width: int) -> Iterator[Line]:
    for member in party.members:
        yield ruled(member_title(member), width, "")
        yield from (joined(member_lines(member, width), "   "), *_pilot_lists(member))


def _pilot_lists(member: PartyMember) -> tuple[Text, ...]:
    skills, traits, themes = list(pilot_lines(member.pilot))[1:4]
    return themes, skills, traits


def _gear_line(member: PartyMember, title: str, kinds: Iterable[Kind]) -> Text:
    own = (gear.label for gear in listed_gear(member.content, member.sheet) if gear.kind in kinds)
    return Text.assemble((f"{title}: ", "faint"), ", ".join(own) or "none")


def _pilot_table(members: Sequence[PartyMember], width: int) -> Iterator[Line]:
    def numbers(member: PartyMember) -> dict[str, int]:
        ranks = {name: member.pilot.attribute(name) for name in ATTRIBUTES}
        return ranks | {"defense": member.pilot.defense}

    return _table("Pilots", [(member.name, numbers(member)) for member in members], width)


def _gear_table(members: Sequence[PartyMember], width: int) -> Iterator[Line]:
    def numbers(member: PartyMember) -> dict[str, int]:
        return asdict(starting_attributes(member.content, member.sheet)) | {"kills": member.kills}

    return _table("Gears", [(member.sheet.name, numbers(member)) for member in members], width)


def _table(title: str, rows: list[tuple[str, dict[str, int]]], width: int) -> Iterator[Line]:
    if not rows:
        return
    heads = [f"  {name.title()}" for name in rows[0][1]]
    name_width = max(0, min(_NAME_WIDTH, width - len("".join(heads))))
    yield ""
    yield fit(ruled(title, name_width), name_width) + text("".join(heads), "faint")
    for name, numbers in rows:
        cells = (f"{n:>{len(head)}}" for head, n in zip(heads, numbers.values(), strict=True))
        yield fit(text(name, "squad"), name_width) + text("".join(cells), "strong")


def _history(party: Party, width: int) -> Iterator[Line]:
    yield from ("", ruled("XP and battles, the latest first", width))
    plan = f", {party.xp_per_arc} XP over {party.episodes_per_arc} Episodes"
    sale = "is on sale" if party.between_arcs else "waits for the Arc's end"
    method = f"{METHODS[party.method]} Method{plan * (party.method is Method.PLANNED)}"
    yield text(f"{method}. New gear {sale}.", "faint")
    yield from list(reversed(party.battles.values()))[:_MOST_BATTLES] or ["No battle yet."]
