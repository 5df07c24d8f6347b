"""A party's members in words, for the debrief, the lobby and the party's own screens."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.party.model import Method, Party, PartyMember
from ggg_tui.season.crew import BODY
from ggg_tui.season.refit import owed, unspent
from ggg_tui.ui.kit.text import Line, joined, plural, ruled, text

METHODS = {method: method.title() for method in Method}


def to_spend(member: PartyMember) -> str:
    """A member's unspent UP and PP, or "" if it has none."""
    left = zip(unspent(member), ("UP", "PP"), strict=True)
    return ", ".join(f"{n} {points}" for n, points in left if n > 0)


def condition(member: PartyMember) -> Iterator[Text]:
    """A member's Genre Points and Plot Armor, and then whatever else is amiss."""
    if member.death:
        yield text(f"{member.name} is dead: {member.death}.", "alarm")
        return
    whole = member.plot_armor_size
    armor = f"Plot Armor {member.plot_armor()}/{whole}", "bad" if any(member.layers()) else ""
    yield Text.assemble(f"{plural(member.genre, 'Genre Point')}, ", armor)
    if member.damage:
        maims = "".join(f", {area.title()} Maimed" for area in member.maims)
        yield text(f"Starts with {member.damage} Damage{maims}", "bad")
    debts = [f"{n} {points}" for n, points in zip(owed(member), ("UP", "PP"), strict=True) if n]
    debts += (f"{n} Debt for {asset}" for asset, n in member.debts.items())
    if debts:
        yield text(f"Owes {', '.join(debts)}", "notice")
    for proxy in (of for of in member.wounds if of != BODY and any(member.layers(of))):
        yield text(f"{proxy} has {sum(member.layers(proxy))} Damage", "bad")
    yield from (text(f"Not legal: {problem}", "alarm") for problem in member.problems[:1])


def member_lines(member: PartyMember, width: int) -> Iterator[Text]:
    """A member's pilot and XP, and its condition."""
    earned = Text(f"{member.name}, {member.xp} XP")
    if (left := to_spend(member)) and not member.death:
        spare = text(f"To spend: {left}", "good")
        both = joined([earned, spare], ". ")
        yield from (both,) if both.cell_len <= width else (earned, spare)
    else:
        yield earned
    yield from condition(member)


def member_title(member: PartyMember) -> Text:
    is_out = member.death or member.absent
    name = (member.sheet.name, "faint" if is_out else "squad")
    away = (" (absent)" if member.absent else "", "faint")
    return Text.assemble((f"{member.player}: ", "faint"), name, away)


def party_lines(party: Party, width: int) -> Iterator[Line]:
    yield ruled(f"{party.name}: {party.when}", width)
    for member in party.members:
        yield member_title(member)
        yield from (Text("  ") + line for line in member_lines(member, width - 2))
    if not party.members:
        yield text("It has no members yet.", "faint")
