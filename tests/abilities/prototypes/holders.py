"""Units for tests of Prototypes. At Tension 1, each one's Gun deals its die to any other."""

from ggg_tui.rules.consequences import Consequences
from tests.abilities.prototypes.fitting import fitted
from tests.skirmish import gunner, order

GUN = gunner(tier="grunt")  # Range 0-5, and 8 Threshold in each Level.


def holding(*names):
    return fitted(GUN, *names)


def stated(s, cause, *parts, **more):
    """What an order says that one cause will do: each unit, with its mean Damage or an effect."""
    found = Consequences(s.turn.judge(order(*parts, **more)))
    harms = [(h.unit, round(h.damage.mean, 2)) for h in found.harms if h.cause == cause]
    effects = (each for each in found.side_effects if each.cause == cause)
    return harms + [(each.unit, each.effect, round(each.chance, 2)) for each in effects]
