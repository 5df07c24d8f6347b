"""A Grunt or a Boss as it would be in another Arc (pp. 115, 116)."""

from attrs import asdict, evolve

from ggg_tui.data.build_rules import CHEAP, EXPENSIVE
from ggg_tui.rules.sheet import Attributes, Sheet, Tier

MAX_ARC = 9
GROW_BY_ARC = Tier.GRUNT, Tier.BOSS  # A PC or a Rival grows by spending XP.
_USUAL_PAIR = "threshold", "accuracy"  # For a Grunt whose file has raised none.


def in_arc(sheet: Sheet, arc: int) -> Sheet:
    """The sheet with the Attributes, Systems and Genre Points of that Arc. Its gear is the same."""
    steps, bought = arc - sheet.arc, asdict(sheet.enhancements)
    if sheet.tier is Tier.BOSS:
        gains = dict.fromkeys(bought, steps)
    else:
        pair = (
            next(filter(bought.get, group), usual)
            for group, usual in zip((CHEAP, EXPENSIVE), _USUAL_PAIR, strict=True)
        )
        gains = {name: max(steps, -bought[name]) for name in pair}
        sheet = evolve(sheet, enhancements=_raised(sheet.enhancements, gains))
    attributes = _raised(sheet.attributes, gains)
    attributes = evolve(attributes, threshold=max(1, attributes.threshold))
    return evolve(sheet, arc=arc, attributes=attributes)


def _raised(attributes: Attributes, gains: dict[str, int]) -> Attributes:
    return Attributes(**{k: max(0, n + gains.get(k, 0)) for k, n in asdict(attributes).items()})
