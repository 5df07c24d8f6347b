"""The two characters that stand for each unit on the map."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product
from string import ascii_uppercase, digits
from typing import NamedTuple

from ggg_tui.rules.sheet import Tier

_NONE_LEFT = "??"  # Only a file that is past the limit of units has so many.


class Tagged(NamedTuple):
    """What decides a unit's tag."""

    name: str
    tier: Tier | None
    hidden: bool = False


def tags_for(units: Sequence[Tagged]) -> list[str]:
    """A tag in capitals for each unit of one side. A hidden unit changes no other's."""
    copies = Counter(each.name for each in units if not each.hidden)
    tags, taken = dict[int, str](), set[str]()
    for place, unit in sorted(enumerate(units), key=lambda each: each[1].hidden):
        is_numbered = copies[unit.name] > 1 or unit.tier is Tier.GRUNT
        choices = _lettered(unit.name) if unit.hidden else _usual(unit.name, is_numbered)
        tags[place] = next((tag for tag in choices if tag not in taken), _NONE_LEFT)
        taken.add(tags[place])
    return [tags[place] for place in range(len(units))]


def _usual(name: str, is_numbered: bool) -> Iterator[str]:
    """The tags that a unit may have, with those from its name first."""
    words = ("".join(c for c in word if c in ascii_uppercase) for word in name.upper().split())
    first, *rest = [word for word in words if word] or ["U"]
    letters = "" if is_numbered else "".join(word[0] for word in rest) + first[1:]
    own = (first[0] + second for second in letters + digits[1:])
    return chain(own, map("".join, product(ascii_uppercase, digits[1:])))


def _lettered(name: str) -> Iterator[str]:
    """The same for a hidden unit. A number could leave a gap that gave it away."""
    first, *rest = [letter for letter in name.upper() if letter in ascii_uppercase] or ["U"]
    own = (first + letter for letter in (*rest, *ascii_uppercase))
    return chain(own, map("".join, product(ascii_uppercase, repeat=2)))
