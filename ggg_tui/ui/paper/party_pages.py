"""The pages of a party. They are apart from the others, since a party loads the Season's rules."""

from collections.abc import Iterator

from ggg_tui.data.printout import Standing
from ggg_tui.data.unit_file import Build
from ggg_tui.party.model import Party, PartyMember
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot.themes import is_used
from ggg_tui.season.refit import unspent
from ggg_tui.ui.paper.pages import Page, PartyPage, UnitPage

_HEADS = ("Seat", "Gear", "Pilot", "XP", "Genre Points", "Plot Armor", "Damage", "Status")


def party_pages(party: Party) -> list[Page]:
    """The party at a glance, and then each living member as it now stands."""
    members = [UnitPage(party.content, _build(each), _standing(each)) for each in party.living]
    rows, battles = list(map(_row, party.members)), list(party.battles.values())
    return [PartyPage(party.name, party.when, _HEADS, rows, battles, members), *members]


def _build(member: PartyMember) -> Build:
    """A debt for a Mid-Scene Upgrade breaks no rule, and the notes tell of it."""
    build = member.draft.build
    return build if build.fiat else build._replace(problems=tuple(member.problems))


def _row(member: PartyMember) -> tuple[str, ...]:
    armor = f"{member.plot_armor()}/{member.plot_armor() + sum(member.layers())}"
    status = f"Dead: {member.death}" if member.death else "Absent" if member.absent else "Present"
    numbers = member.xp, member.genre, armor, member.damage
    return member.player, member.sheet.name, member.name, *map(str, numbers), status


def _standing(member: PartyMember) -> Standing:
    return Standing(
        min(member.damage, member.most_damage),
        member.maims,
        member.genre - member.sheet.starting_genre,
        member.layers(),
        tuple((name, wounds) for name, wounds in member.wounds.items() if name != BODY),
        tuple(trait for trait in member.traits if trait not in member.pilot.traits),
        member.player,
        tuple(filter(None, _notes(member))),
        {each.name: each.times_used.get(member) for each in member.abilities}
        | {each.words: is_used(member, each.words) for each in member.pilot.themes},
    )


def _notes(member: PartyMember) -> Iterator[str]:
    left = zip(unspent(member), ("UP", "PP"), strict=True)
    if spare := " and ".join(f"{n} {points}" for n, points in left if n > 0):
        yield f"To spend: {spare}."
    yield member.debt_words
    yield from (f"Owes {debt} Debt for {asset}." for asset, debt in member.debts.items())
    yield from (f"{asset} is lost for good." for asset in member.estranged)
