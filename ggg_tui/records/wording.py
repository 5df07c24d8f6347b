"""The log's phrases. Saves hold the engine's own terse words, so they are reworded when shown."""

import re
from collections.abc import Sequence

from ggg_tui.rules.events import Maimed
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Fate

# Each pair is what an attack does to a unit, and what the unit does when there is no attack.
_MAIMS = {
    Area.HEAD: ("takes its head off", "loses its head"),
    Area.TORSO: ("tears its torso open", "has its torso torn open"),
    Area.ARMS: ("shears its arms off", "loses its arms"),
    Area.LEGS: ("cuts its legs away", "loses its legs"),
}
FATES = {
    Fate.DESTROYED: ("destroys it", "is destroyed"),
    Fate.DISABLED: ("disables it", "is disabled"),
    Fate.ROUTED: ("drives it from the field", "is forced to retreat"),
    Fate.RETREATED: ("", "retreats from the field"),
    Fate.STOOD_DOWN: ("", "stands down"),
    Fate.STOWED: ("", "is recalled"),
}
# The sentence for the Action has already told of these.
IMPLIED_CONDITIONS = {"Aiming", "Assisted", "Charged", "Delaying", "Maneuvering", "Untouched"}
_CONDITIONS = {
    "Committed": "gives up its next Action",
    "Cycling": "must let its Weapon cycle",
    "Astray": "must wait for its Weapon to come back",
    "Invading": "lays itself open in an enemy's Zone",
    "Armor Broken": "has its Armor Broken",
    "Overriding": "forces its Maimed Areas to work",
}
_ADJECTIVE = re.compile(r"\w+(ed|ing|en)( Down)?|Off Balance|Held( Fast)?|Bound")
_REASONS = (
    (r"too far: Range (\d+)", r"the target is out of reach, at Range \1"),
    (r"too close: Range (\d+)", r"the target is too close, at Range \1"),
    (r"screened by (.+)", r"\1 is in the way"),
    (r"no such target", "the target is gone"),
    (r"no such Weapon|not fitted now", "it no longer has the Weapon"),
    (r"(Arms|Legs) (Maimed|out of use)", r"its \1 are \2"),
    (r"(Head|Torso) (Maimed|out of use)", r"its \1 is \2"),
    (r"already spent", "it was spent in advance"),
    (r"no chance to (.+)", r"it had no chance to \1"),
    (r"only against (.+)", r"it may attack only \1"),
    (r"((needs|cannot) .+)", r"it \1"),
    (r"((too late|in a Duel|pinned down).*)", r"it is \1"),
)
# An ability's `Told` words, as what its unit does.
_TOLD = (
    (r"(.+): d(\d+) shows (\d+), (.+)", r"rolls \3 on a d\2 for \1: \4"),
    (r"(.+): \[.*\].* = (-?\d+) v (\d+)", r"makes its appeal with \1, scoring \2 against \3"),
    (r"-(\d+ \w+): (.+)", r"sheds \1 through \2"),
    (r"its (.+) falls to (.+)", r"sees its \1 fall to \2"),
    (r"the (.+) prepares (.+)", r"has the \1 prepare \2"),
    (r"(.+ and .+): (.+)! (.+)", r"leads \2, made by \1 (\3)"),
    (r".+: (.+)! (.+)", r"unleashes \1 (\2)"),
    (r"(.+)!", r'cries "\1!"'),
    (r"([A-Z][^:]*): .+", r"calls on the \1"),
)


def maim(event: Maimed) -> tuple[str, str]:
    if event.called or event.area not in _MAIMS:
        return f"leaves its {event.words}", f"has its {event.words}"
    return _MAIMS[event.area]


def condition(name: str) -> tuple[str, str]:
    """A pair of phrases, as for a Maim, for gaining an effect."""
    if name not in _CONDITIONS and _ADJECTIVE.fullmatch(name):
        return f"leaves it {name}", f"is {name}"
    return "", _CONDITIONS.get(name, f"is affected by {name}")


def cause(name: str) -> str:
    return f"being {name}" if name.endswith("ed") and " " not in name else name


def is_plural(weapon: str) -> bool:
    return weapon.endswith("s") and not weapon.endswith(("ss", "us", "is"))


def reason(words: str) -> str:
    """The engine's reason against an order, as a clause that can follow a colon."""
    return _reworded(words, _REASONS)


def told(words: str) -> str:
    return _reworded(words, _TOLD)


def _reworded(words: str, patterns: Sequence[tuple[str, str]]) -> str:
    for pattern, template in patterns:
        if found := re.fullmatch(pattern, words):
            return found.expand(template)
    return words
