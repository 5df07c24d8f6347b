"""The short cuts in the arithmetic give what the long way gives."""

from random import Random

from ggg_tui.rules.arithmetic import Roll, as_margins, resolve
from ggg_tui.rules.modifiers import Modifier, Stat, add_up

_PRINTED = Stat.ACCURACY, Stat.TENSION, Stat.EVASION, Stat.PENETRATION, Stat.ARMOR


def some_modifiers(rng):
    printed = [Modifier("", stat, rng.randint(0, 9)) for stat in _PRINTED]
    others = rng.choices(list(Stat), k=5)
    return printed + [Modifier("", stat, rng.randint(1, 2), rng.choice((0, 3))) for stat in others]


def test_modifiers_may_be_added_in_two_parts():
    rng = Random(1)
    for _ in range(200):
        first, later = some_modifiers(rng), some_modifiers(rng)
        assert add_up(later, add_up(first)) == add_up(first + later)


def test_margins_hit_and_hurt_as_the_whole_numbers_do():
    rng = Random(2)
    for _ in range(500):
        numbers, roll = add_up(some_modifiers(rng)), Roll(rng.randint(1, 10))
        whole, short = resolve(numbers, roll), resolve(as_margins(numbers), roll)
        assert (short.hit, short.damage) == (whole.hit, whole.damage)
