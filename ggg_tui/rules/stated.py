"""The consequences of an order or an option, with all that its Damage sets off."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from attrs import evolve

from ggg_tui.common.caches import cached_property
from ggg_tui.common.floats import float_sum
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    GAINS_A_POINT,
    GENRE_POINT,
    PLOT_ARMOR,
    THRESHOLD,
    Consequence,
    Cost,
    Harm,
    Response,
    SideEffect,
    When,
    direct_harm,
)
from ggg_tui.rules.cores import has_pilot, plot_armor_left
from ggg_tui.rules.damage import can_be_maimed, earns_genre, last_stand
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Option, Outlook
from ggg_tui.rules.responses import to_harm, to_power
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.rules.state import Body, Effect, Unit

NEXT_LEVEL, LOST_LEVEL, DESTRUCTION = "next Level", "A lost Level", "Destruction"  # Causes.
_THIS_TURN = (When.MOVE, When.ATTACK, When.ACTION, When.CHOSEN, When.REPRISAL, When.TURN_END)


def total_damage(harms: Iterable[Harm]) -> Spread:
    """The sum of the Damage that comes in this Turn, as if each harm had dice of its own."""
    hurting = _blows(harms)
    return reduce(Spread.plus, hurting) if hurting else certain(0)


def _blows(harms: Iterable[Harm]) -> list[Spread]:
    return [each.damage for each in harms if each.damage.most > 0 and each.when in _THIS_TURN]


class Stakes(NamedTuple):
    """The chances that some Damage costs a unit an Area, and puts it out of the battle."""

    maim: float
    fatal: float


def _past_last_stand(blows: Sequence[Spread], left: int, kept: int) -> float:
    """The chance that one blow uses up a last stand, and those after it take what that keeps."""
    fallen = [0, *(each.at_least(left) for each in accumulate(blows, Spread.plus))]
    rests = list(accumulate(blows[:0:-1], Spread.plus))[::-1]
    return float_sum(
        (fallen[n + 1] - fallen[n]) * rest.at_least(kept) for n, rest in enumerate(rests)
    )


def _destruction_chance(
    battle: Battle, unit: Unit, damage: Spread, blows: Sequence[Spread] = ()
) -> float:
    if stand := last_stand(battle, unit):
        return _past_last_stand(blows, unit.left, stand.survives_with(battle, unit))
    return damage.at_least(unit.left)


def stakes(battle: Battle, unit: Unit, damage: Spread, blows: Sequence[Spread] = ()) -> Stakes:
    """What some Damage may cost a unit. `blows` are its parts in order, if it is not one blow."""
    fatal = _destruction_chance(battle, unit, damage, blows)
    if unit.body is not Body.MECHA or not can_be_maimed(battle, unit):
        return Stakes(0, fatal)
    for maim, rout in battle.kit(unit).call(Ability.foresee_maims, battle, unit, damage):
        return Stakes(maim, max(rout, fatal))
    return Stakes(damage.at_least(unit.left_in_level) if unit.level < unit.levels else 0, fatal)


class Stated:
    """The consequences of what `unit` may do. Each part is worked out when it is first read."""

    battle: Battle
    unit: Unit

    def _direct(self) -> list[Consequence]:
        """What is stated for the order or option itself, in the order that it happens."""
        raise NotImplementedError

    def _direct_responses(self) -> Iterable[Response]:
        raise NotImplementedError

    def _victim(self, harm: Harm) -> Unit:
        """The unit as it would stand when a harm reaches it."""
        return self.battle[harm.unit]

    @cached_property
    def costs(self) -> list[Cost]:
        return [each for each in self._all if isinstance(each, Cost) and each.amount]

    @cached_property
    def harms(self) -> list[Harm]:
        harms = (each for each in self._all if isinstance(each, Harm))
        return [each for each in harms if each.damage.least or each.damage.most]

    @cached_property
    def side_effects(self) -> list[SideEffect]:
        return [each for each in self._all if isinstance(each, SideEffect) and each.chance]

    @cached_property
    def responses(self) -> list[Response]:
        found = list(self._direct_responses())
        earners = {each.unit for each in self.side_effects if each.effect == GAINS_A_POINT}
        for nth, harm in enumerate(self.harms):
            hostile = self.battle[harm.unit].side is not self.unit.side
            if hostile and harm.when in (When.ACTION, When.CHOSEN, When.REPRISAL):
                is_first = nth == 0 and harm.when is When.ACTION
                found += to_harm(self.battle, self.unit, harm, () if is_first else earners)
        return found

    @cached_property
    def totals(self) -> Outlook:
        """All the Threshold that each unit may lose in this Turn, if nobody reacts."""
        return _totals(self._all)

    def blows_to(self, key: str) -> list[Spread]:
        """The parts of a unit's total, in the order that they come."""
        return _blows(each for each in _with_prices(self._all) if each.unit == key)

    @cached_property
    def _all(self) -> list[Consequence]:
        found = self._direct()
        harms = [each for each in found if isinstance(each, Harm)]
        found += [c for h in harms if h.when is not When.ATTACK for c in self._of_harm(h, found)]
        harms = [each for each in found if isinstance(each, Harm)]
        found = [self._with_defenses_lost(c, harms) if isinstance(c, Harm) else c for c in found]
        for each in tuple(found):
            if isinstance(each, Harm) and each.damage.most > 0:
                found += self._of_pilot(each)
            elif isinstance(each, SideEffect) and each.hinders:
                found += self._of_condition(each)
        for key, damage in _totals(found).items():
            found += self._of_total(self.battle[key], damage)
        return found

    def _of_harm(self, harm: Harm, earlier: list[Consequence]) -> list[Consequence]:
        victim = self._victim(harm)
        found = self._set_off(victim, harm)
        gains = (c.energy for c in earlier if isinstance(c, SideEffect) and c.unit == victim.id)
        if regained := sum(gains):  # Then it may lose Energy that it does not yet have.
            richer = self._set_off(evolve(victim, energy=victim.energy + regained), harm)
            found += (each for each in richer if isinstance(each, SideEffect) and each not in found)
        return found

    def _set_off(self, victim: Unit, harm: Harm) -> list[Consequence]:
        battle = self.battle
        # The Damage that an ability deals does not set that ability off again.
        abilities = (a for a in battle.kit(victim)[Ability.foresee_damage] if a.name != harm.cause)
        found = (c for a in abilities for c in a.foresee_damage(battle, victim, harm.damage, None))
        return [each._replace(when=harm.when) for each in found]

    def _with_defenses_lost(self, harm: Harm, harms: list[Harm]) -> Harm:
        """A harm, widened to what it may be once the others have worn or Maimed its defenses."""
        others = [each for each in harms if each is not harm and each.unit == harm.unit]
        if not others or harm.when in (When.MOVE, When.ATTACK) or harm.damage.least < 0:
            return harm
        battle, unit, bare = self.battle, self.battle[harm.unit], harm.undefended or harm.damage
        cases = [bare] if battle.kit(unit)[Ability.on_before_damage] else []
        if stakes(battle, unit, total_damage(others)).maim:
            maimed = (evolve(unit, maimed=(*unit.maimed, area)) for area in MAIMABLE)
            cases += (direct_harm(battle, each, bare, harm.cause).damage for each in maimed)
        worst = max((harm.damage, *cases), key=lambda damage: damage.most)
        return (
            harm if worst is harm.damage else harm._replace(damage=Spread.mix([harm.damage, worst]))
        )

    def _of_pilot(self, harm: Harm) -> Iterator[Consequence]:
        battle, victim = self.battle, self.battle[harm.unit]
        dealer = battle[harm.source] if harm.source else self.unit
        for unit in (victim,) if dealer.side is victim.side else (victim, dealer):
            for ability in battle.kit(unit)[Ability.foresee_pilot_damage]:
                yield from ability.foresee_pilot_damage(battle, unit, victim, harm.damage)

    def _of_condition(self, given: SideEffect) -> Iterator[Harm]:
        """The Damage that a Condition will deal when its new holder's Turn ends."""
        if self.battle.rulebook.condition_class(given.effect):
            effect = Effect(given.effect, amount=given.amount, other=self.unit.id)
            for each in added_at_turn_end(self.battle, self.battle[given.unit], effect):
                if isinstance(each, Harm):
                    damage = each.damage.with_chance(given.chance)
                    yield each._replace(damage=damage, when=When.NEXT_TURN)

    def _of_total(self, unit: Unit, damage: Spread) -> Iterator[Consequence]:
        """What this much Damage brings: a Boss's Levels, a Genre Point, or harm to a pilot."""
        fatal = _destruction_chance(self.battle, unit, damage)
        for level in range(unit.level + 1, unit.levels + 1) if unit.sheet.has_boss_levels else ():
            chance = damage.at_least((level - 1) * unit.level_size - unit.damage) - fatal
            yield SideEffect(unit.id, NEXT_LEVEL, f"Level {level}", chance, amount=level)
        hostile = unit.side is not self.unit.side
        unpaid = max(unit.level, unit.deepest + 1)  # A repaired Level does not pay again.
        if hostile and unit.body is Body.MECHA and earns_genre(unit, unpaid):
            chance = damage.at_least(unpaid * unit.level_size - unit.damage) - fatal
            yield SideEffect(unit.id, LOST_LEVEL, GAINS_A_POINT, max(0, chance))
        for pilot in (unit, *self.battle.passengers(unit)) if fatal else ():
            if has_pilot(pilot):
                most = plot_armor_left(pilot)
                beyond = most if unit.body is Body.CORE else min(most, damage.most - unit.left)
                yield Cost(pilot.id, DESTRUCTION, PLOT_ARMOR, beyond, exact=False)


def _with_prices(found: list[Consequence]) -> list[Harm]:
    """The harms, and each price in Threshold as one more."""
    harms = [each for each in found if isinstance(each, Harm)]
    prices = (each for each in found if isinstance(each, Cost) and each.resource == THRESHOLD)
    return [*harms, *(Harm(each.unit, each.cause, certain(each.amount)) for each in prices)]


def _totals(found: list[Consequence]) -> Outlook:
    harms = _with_prices(found)
    units = dict.fromkeys(each.unit for each in harms)
    totals = {key: total_damage(each for each in harms if each.unit == key) for key in units}
    return {key: damage for key, damage in totals.items() if damage.most}


class OptionConsequences(Stated):
    """The consequences of an option. `dealt` is the Damage that it deals by itself, if any."""

    def __init__(self, battle: Battle, option: Option, dealt: Outlook | None = None) -> None:
        self.battle = battle
        self.option = option
        self.unit = option.unit
        self._dealt = dealt or {}

    def _direct(self) -> list[Consequence]:
        option, unit = self.option, self.unit
        found: list[Consequence] = [
            Cost((option.energy_payer or unit).id, option.name, ENERGY, option.energy),
            Cost((option.genre_payer or unit).id, option.name, GENRE_POINT, option.genre),
        ]
        found += of_power(self.battle, unit) if option.genre else ()
        found += option.foresee() if option.foresee else ()
        return found + [Harm(key, option.name, damage) for key, damage in self._dealt.items()]

    def _direct_responses(self) -> Iterable[Response]:
        return to_power(self.battle, self.option) if self.option.genre else ()


def of_power(battle: Battle, unit: Unit) -> list[Consequence]:
    """What follows if the unit pays for a Power, whichever it is."""
    abilities = battle.kit(unit)[Ability.foresee_power]
    found = [each for ability in abilities for each in ability.foresee_power(battle, unit)]
    after = battle.systems(evolve(unit, genre=max(0, unit.genre - 1)))
    if after < battle.systems(unit):
        found.append(SideEffect(unit.id, GENRE_POINT, f"Systems falls to {after}"))
    return found


def of_turn_end(battle: Battle, unit: Unit, action: str = "") -> list[Consequence]:
    """What follows if the unit ends its Turn where it stands, having taken this Action."""
    abilities = battle.kit(unit)[Ability.foresee_turn_end]
    if not abilities:
        return []
    found = (c for ability in abilities for c in ability.foresee_turn_end(battle, unit, action))
    return [each._replace(when=When.TURN_END) for each in found]


def added_at_turn_end(battle: Battle, unit: Unit, effect: Effect) -> list[Consequence]:
    """What having an effect would add to the end of the unit's Turn."""
    affected, already = unit.copy(), of_turn_end(battle, unit)
    affected.gain(effect)
    return [each for each in of_turn_end(battle, affected) if each not in already]
