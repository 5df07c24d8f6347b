"""A party as `ggg check` and `ggg list` report it."""

from typing import Any

from ggg_tui.party.model import Party, PartyMember
from ggg_tui.season.refit import owed, unspent


def party_report(party: Party) -> dict[str, Any]:
    return {
        "kind": "party",
        "name": party.name,
        "legal": not party.problems,
        "problems": party.problems,
        "arc": party.arc,
        "episode": party.episode,
        "members": [_member_report(member) for member in party.members],
    }


def _member_report(member: PartyMember) -> dict[str, Any]:
    (up, pp), debts = unspent(member), dict(zip(("UP", "PP"), owed(member), strict=True))
    return {
        "name": member.sheet.name,
        "pilot": member.name,
        "seat": member.player,
        "status": "dead" if member.death else "absent" if member.absent else "present",
        "xp": member.xp,
        "up_left": max(0, up),
        "pp_left": max(0, pp),
        "genre_points": member.genre,
        "wounds": member.layers(),
        "damage": member.damage,
        "debts": {name: n for name, n in debts.items() if n} | member.debts,
    }
