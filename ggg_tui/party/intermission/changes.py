"""What an Intermission can change about each member, and the writing of just what it has changed.

A Match holds its pilots from one answer to the next, so it plays on copies. Writing only the
difference keeps any edit that is made to the file meanwhile.
"""

from collections.abc import Iterable
from copy import copy, deepcopy
from typing import Any

from ggg_tui.common.errors import InputError
from ggg_tui.party.model import CAREER, MOST_GENRE, Party, PartyMember
from ggg_tui.rules.counts import nonzero_counts

States = dict[str, dict[str, Any]]  # By the member's key, and then as `_state` names them.
_PLAIN = ("wounds", "uses", "loans", "debts")  # Attributes of a member.


class ConflictError(InputError):
    """The file no longer holds what a change began from."""


def _state(member: PartyMember) -> dict[str, Any]:
    """Each value as it reads back from the file, and sharing nothing that play changes."""
    return {
        "sheet": member.bare_values,
        "Genre Points": min(MOST_GENRE, member.genre),
        "wounds": {of: list(layers) for of, layers in member.wounds.items() if any(layers)},
        "uses": nonzero_counts(member),
        "loans": list(member.loans),
        "debts": dict(member.debts),
    }


def states(members: Iterable[PartyMember]) -> States:
    return {member.key: _state(member) for member in members}


def working_copy(party: Party) -> Party:
    """A party whose members can be played with. They share their sheets, which never change."""
    copied = copy(party)
    copied.members = [copy(member) for member in party.members]
    for member in copied.members:
        for name in *_PLAIN, "boons":
            setattr(member, name, deepcopy(getattr(member, name)))
    return copied


def apply(party: Party, before: States, after: States) -> None:
    """Change the party from `before` to `after`, or raise `ConflictError`."""
    members = {member.key: member for member in party.members}
    for key, state in after.items():
        for name in (name for name in state if state[name] != before[key][name]):
            if key not in members or _state(members[key])[name] != before[key][name]:
                raise ConflictError(f"Something else has changed the {name} of {key} since.")
            _put(members[key], name, state[name])


def _put(member: PartyMember, name: str, value: Any) -> None:
    if name in _PLAIN:
        setattr(member, name, deepcopy(value))
    elif name == "sheet":
        member.values = value | {key: member.values[key] for key in CAREER}
    else:
        member.set_genre(value)
