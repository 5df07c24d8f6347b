"""The only copy of the combat maths. Resolution, the forecast and the GM all call it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.modifiers import Numbers, Stat

D10 = 10
_FACES = tuple(range(1, D10 + 1))


def half(value: int, times: int = 1) -> int:
    """Halve, rounding up each time."""
    return -(-value >> times) if times > 0 else value


class Roll(NamedTuple):
    """The dice that count in an Accuracy Test."""

    die: int  # The kept die, which gives the parity.
    added: int = 0  # The sum of the dice that Advantages were traded for.
    extra: int = 0  # The die that a kept 10 brought, with a Weapon that allows one.

    @property
    def total(self) -> int:
        return self.die + self.added + self.extra


_NO_DICE = Roll(0)
_IN_THE_MARGINS: dict[str, Any] = dict.fromkeys(
    ("tension", "evasion", "evasion_bonus", "armor", "armor_bonus", "barrier_armor"), 0
)


class Result(NamedTuple):
    """The working and the outcome of an attack on one target."""

    total: int
    evasion: int
    hit: bool
    strayed: bool  # It hit the shooter's Ally in the target's Duel.
    penetration: int
    surplus: int  # What the Accuracy Test adds to Penetration, after halving.
    armor: int
    direct: int
    damage: int
    withheld: int  # The half that Suppress keeps back.


def evasion_of(n: Numbers) -> int:
    return (half(n.evasion, n.evasion_halved) if n.evasion_halved else n.evasion) + n.evasion_bonus


def held_back(damage: int) -> int:
    """The part of an attack's Damage that a Suppress keeps back until its target Moves."""
    return damage // 2


def resolve(n: Numbers, roll: Roll, direct: int = 0, wound: int = 0) -> Result:
    """Work out an attack on one target (p. 98). `direct` and `wound` are its added dice."""
    total = roll.total + n.accuracy + (0 if n.no_tension else n.tension)
    evasion = evasion_of(n)
    hit = total >= evasion or n.sure_hit > 0
    strayed = (
        n.bystander is not None
        and not n.sure_hit
        and total >= evasion_of(n.bystander)
        and (not hit or roll.die % 2 == 0)
    )
    hit = hit and not strayed

    halvings = n.surplus_halved + (0 if n.full_surplus else 1)
    armor = n.armor_bonus
    if not n.no_armor:
        armor += half(n.armor, n.armor_halved) if n.armor_halved else n.armor
    if not n.no_barrier:
        halvings += n.barrier_halves_surplus
        armor += n.barrier_armor
    surplus = half(total - evasion, halvings) if total > evasion else 0

    through = n.penetration + surplus - armor
    damage = direct + through if hit and through > 0 else direct
    if n.halved_on_odd and roll.die % 2:
        damage = half(damage)
    if strayed:
        damage = 0
    elif damage and n.last_steps:
        damage = apply_last_steps(n, damage)
    if wound and damage:
        return resolve(n, roll, direct + wound)
    withheld = held_back(damage) if n.suppressing else 0
    damage -= withheld
    if n.shared:
        damage //= 2
    return Result(
        total, evasion, hit, strayed, n.penetration, surplus, armor, direct, damage, withheld
    )


def as_margins(n: Numbers) -> Numbers:
    """Numbers with the same results, and no Tension, Evasion or Armor. Many share them."""
    working = resolve(n, _NO_DICE)
    margin, through = working.total - working.evasion, working.penetration - working.armor
    return n._replace(accuracy=margin, penetration=through, **_IN_THE_MARGINS)


def apply_last_steps(n: Numbers, damage: int) -> int:
    """The Damage after the last steps, which Damage of every kind goes through."""
    for stat, beyond, amount in n.last_steps:
        if damage < 1 or damage < beyond:
            continue
        if stat is Stat.HALVED:
            damage = half(damage, amount)
        elif stat is Stat.REDUCTION:
            damage = max(beyond, damage - amount)
        elif stat in (Stat.DOUBLED, Stat.HITS_TWICE):
            damage *= 2
        elif stat is Stat.TAKES_LEVEL:
            damage = amount
        elif stat is Stat.ADDED:
            damage += amount
        elif stat is Stat.MADE_EVEN:
            damage += damage % 2
        elif stat is Stat.ALL_OR_NOTHING:
            damage = damage if damage >= amount else 0
        else:
            damage = 0
    return damage


def may_trade(n: Numbers) -> bool:
    """Whether the Advantages can be traded, all together, at two for a die (p. 90)."""
    return n.advantage > 0 and n.advantage % 2 == 0 and not n.fixed_die


def why_not_trade(n: Numbers) -> str | None:
    """Why an attack's Advantages cannot be traded for dice, or None if they can or it has none."""
    if n.advantage <= 0 or may_trade(n):
        return None
    if n.fixed_die:
        return "no die is rolled"
    return f"{n.advantage} is odd, and all Advantages must go, at two for a die"


def dice_needed(n: Numbers) -> int:
    if n.fixed_die:
        return 0
    return 1 + (n.advantage // 2 if n.traded and may_trade(n) else abs(n.advantage))


def parity_matters(n: Numbers) -> bool:
    return bool(n.halved_on_odd or n.backfire_on_even or n.bystander)


def keep_order(n: Numbers) -> tuple[int, ...]:
    """The faces of a d10, ending with the one that is kept before all others."""
    if n.advantage < 0:
        return _FACES[::-1]
    return _by_merit(n) if parity_matters(n) else _FACES


@battle_cache(1 << 10)
def _by_merit(n: Numbers) -> tuple[int, ...]:
    return tuple(sorted(_FACES, key=partial(_merit, n)))


def _merit(n: Numbers, die: int) -> tuple[int, int, int]:
    result = resolve(n, Roll(die))
    harm = D10 // 2 if n.backfire_on_even and die % 2 == 0 else 0
    if n.bystander and result.strayed:
        harm += resolve(n.bystander, Roll(die)).damage
    return result.damage, -harm, die


def read_roll(n: Numbers, row: Sequence[int]) -> Roll:
    """One target's roll: it reads as many of the dice as its Advantages call for."""
    if n.fixed_die:
        return Roll(D10)
    dice = row[: dice_needed(n)]
    if n.traded and may_trade(n):
        return Roll(dice[0], sum(dice[1:]))
    return Roll(dice[0] if len(dice) == 1 else max(dice, key=keep_order(n).index))
