"""Damage and attacks in progress, as the objects that reactions change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.arithmetic import Result, Roll, apply_last_steps, dice_needed, read_roll, resolve
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import AccuracyTested
from ggg_tui.rules.gambles import chances, outcomes
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.modifiers import (
    LAST_STEPS,
    Face,
    Modifier,
    Numbers,
    Profile,
    Stat,
    add_up,
)
from ggg_tui.rules.odds import Spread, added_damage, certain
from ggg_tui.rules.options import Outlook
from ggg_tui.rules.orders import Faces
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Use

_LATER_LAST_STEPS = LAST_STEPS[LAST_STEPS.index(Stat.REDUCTION) + 1 :]
_AFTER_REDUCTION = (*_LATER_LAST_STEPS, Stat.SUPPRESSING, Stat.SHARED)


class Blow:
    """Damage that is about to be dealt. Unless it is a `Strike`, it has no Test and no Armor."""

    def __init__(
        self, battle: Battle, target: Unit, amount: int, cause: str, source: Unit | None
    ) -> None:
        self.battle = battle
        self.target = target
        self.bearer = target  # Who takes the Damage: the target, or a unit that steps in.
        self.amount = amount
        self.cause = cause
        self.source = source
        self.strike: Strike | None = None  # The attack that the Damage comes from.
        self.level = target.level  # The target's Level before the blow.
        self.dealt = 0
        self.lost = 0  # What it took off the Threshold, which is less when it destroys.
        self.slots: set[str] = set()  # The slots of the options used against it.
        self.faces: dict[str, Face] = {}  # The face that each gamble showed, by its name.
        self.area: Area | None = None  # The Area that it must Maim, if nobody may choose.
        self.afterwards: list[Callable[[], Trigger]] = []
        self.share: Callable[[], Blow] | None = None  # The part that another unit takes.
        self.shared: Blow | None = None  # That part, once it has landed.
        self.final = False  # The target's standing defenses have already reduced it.
        self._added: tuple[Modifier, ...] = ()
        self._bearers_own: tuple[Modifier, ...] = ()

    def standing_steps(self) -> list[Modifier]:
        """The last steps that the target's abilities apply by themselves, with no reaction."""
        if self.final:
            return []
        if self.strike:
            defense = Attack.of(self.strike.use, self.target).defense()
            return [modifier for modifier in defense if modifier.stat in LAST_STEPS]
        soakers = self.battle.kit(self.target)[Ability.taking_damage]
        return [modifier for ability in soakers for modifier in ability.taking_damage(self.target)]

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (*self.standing_steps(), *self._added)

    def add(self, *modifiers: Modifier) -> None:
        self._added += modifiers

    def damage_to_target(self, modifiers: Iterable[Modifier]) -> int:
        """What the target would take under these modifiers, if nobody took it in its place."""
        return apply_last_steps(add_up(modifiers), self.amount)

    def damage_under(self, modifiers: Iterable[Modifier]) -> int:
        """What the bearer would take under these modifiers."""
        return self._damage_to_bearer(self.damage_to_target(modifiers))

    def _damage_to_bearer(self, damage: int) -> int:
        return damage if self.bearer is self.target else self.to_bearer(damage).damage

    def to_bearer(self, damage: int) -> Blow:
        """The target's Damage, as a blow on the unit that takes it in its place."""
        passed = self.passed_to(self.bearer, damage)
        passed.add(*self._bearers_own)
        return passed

    def reduce(self, modifier: Modifier) -> None:
        """Add a last step of the bearer's own, whether or not it was the target."""
        if self.bearer is self.target:
            self.add(modifier)
        else:
            self._bearers_own += (modifier,)

    def reduced_by(self, modifier: Modifier) -> Spread:
        """The Damage that the bearer would take after `reduce(modifier)`."""
        if self.bearer is self.target:
            return self.spread_with(modifier)
        return self.to_bearer(self.damage_to_target(self.modifiers)).spread_with(modifier)

    def damage_with(self, *modifiers: Modifier) -> int:
        return self.damage_under(self.modifiers + modifiers)

    def damage_reaching(self, buffer: str) -> int:
        """The Damage that reaches the target's flat reduction whose source is `buffer`."""
        earlier = (m for m in self.modifiers if m.source != buffer)
        return self.damage_to_target(m for m in earlier if m.stat not in _AFTER_REDUCTION)

    @property
    def damage(self) -> int:
        return self.damage_under(self.modifiers)

    def passed_to(self, unit: Unit, amount: int, cause: str = "") -> Blow:
        """Some of this Damage, as a blow on a unit that takes it in the target's place."""
        passed = Blow(self.battle, unit, amount, cause or self.cause, self.source)
        passed.strike = self.strike
        return passed

    def spread_with(self, *modifiers: Modifier) -> Spread:
        """The bearer's Damage with these modifiers added, over any dice still to be rolled."""
        return certain(self.damage_with(*modifiers))

    @property
    def from_area(self) -> bool:
        return self.strike is not None and self.strike.use.shape is not None

    @property
    def suppressing(self) -> bool:
        return self.strike is not None and self.strike.suppressing

    @property
    def silenced(self) -> Side | None:
        """The side that may not react to this blow, if any."""
        return self.strike.use.silenced if self.strike else None

    @property
    def takes_level(self) -> bool:
        """Whether the Damage is whatever is left of the target's Level."""
        steps = [modifier.stat for modifier in self.modifiers]
        return Stat.TAKES_LEVEL in steps and not self.suppressing

    @contextmanager
    def updating_defenses(self) -> Iterator[None]:
        """Wrap anything that may change the target's Threshold before the blow lands."""
        yield

    def outlook(self) -> Outlook:
        shared = self.share().outlook() if self.share else {}
        return {self.bearer.id: self.spread_with(), **shared}


class Strike(Blow):
    """An attack on one target, from its declaration to its Damage."""

    def __init__(self, attack: Attack, volley: Volley) -> None:
        super().__init__(attack.battle, attack.target, 0, attack.use.gear.name, attack.attacker)
        self.strike = self
        self.attack = attack
        self.volley = volley
        self.wound = 0  # The face of its wound die.
        self.intended = attack.target  # It stays the enemy when a shot strays onto an Ally.
        self.attacker = attack.attacker
        self.use = attack.use
        self.dice: Faces = ()
        self.roll = Roll(0)
        self.settled = False  # Its added Damage dice and its gambles have been rolled.
        self._set(attack.profile())
        self._expected = 0.0, 0.0  # The chance to hit and the mean Damage, as its dice were rolled.
        self._last_result: tuple[object, Result] | None = None  # With what it came from.

    def _set(self, profile: Profile) -> None:
        self.profile = profile
        self.numbers = profile.numbers()

    def add(self, *modifiers: Modifier) -> None:
        self.numbers = self._numbers_with(modifiers)
        self.profile = self.profile.plus(*modifiers)

    def _numbers_with(self, modifiers: tuple[Modifier, ...]) -> Numbers:
        if self.numbers.bystander:
            return self.profile.plus(*modifiers).numbers()
        return add_up(modifiers, self.numbers) if modifiers else self.numbers

    @contextmanager
    def updating_defenses(self) -> Iterator[None]:
        stale = self.standing_steps()
        yield
        self.level, left = self.target.level, self.target.left_in_level
        kept = (
            m._replace(amount=left) if m.stat is Stat.TAKES_LEVEL else m
            for m in self.modifiers
            if m not in stale
        )
        self._set(self.profile._replace(modifiers=(*kept, *self.standing_steps())))

    def retarget(self, target: Unit) -> None:
        """Change the target, before the roll."""
        self.intended = self.target = self.bearer = target
        self.level = target.level
        self.attack = Attack(self.battle, self.use, self.attacker, target, self.attack.range)
        self._set(self.attack.profile())

    def read(self, row: Faces) -> None:
        """Take this target's dice from those rolled for the whole volley."""
        self.dice = row[: dice_needed(self.numbers)]
        self.roll = read_roll(self.numbers, row)
        found = chances(self.profile, self.attack.gambles()).odds
        self._expected = round(found.hits / found.damage.total, 4), round(found.damage.mean, 2)

    def choose_duellist(self) -> None:
        """Decide which unit of a Duel is hit, once the roll is final."""
        if self.numbers.bystander and self.result.strayed:
            self.target = self.bearer = self.battle[self.target.duel]
            self.attack, self.level = Attack.of(self.use, self.target), self.target.level
            self._set(self.profile.strayed())
        elif self.profile.bystander is not None:
            self._set(Profile(self.profile.modifiers))

    @property
    def wounds(self) -> list[Blow]:
        """The blows that did Damage: this one, and any share that an Ally took."""
        return [blow for blow in (self, self.shared) if blow and blow.dealt]

    @property
    def total_dealt(self) -> int:
        return sum(blow.dealt for blow in self.wounds)

    def with_roll(self, roll: Roll) -> Strike:
        """A copy with this roll as its final one."""
        trial = copy(self)
        trial.roll = roll
        trial.choose_duellist()
        return trial

    @property
    def result(self) -> Result:
        inputs = self.numbers, self.roll, self.amount, self.wound
        if self._last_result is None or self._last_result[0] != inputs:
            self._last_result = inputs, resolve(*inputs)
        return self._last_result[1]

    def damage_to_target(self, modifiers: Iterable[Modifier]) -> int:
        numbers = Profile(tuple(modifiers), self.profile.bystander).numbers()
        return resolve(numbers, self.roll, self.amount, self.wound).damage

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.profile.modifiers

    @property
    def damage(self) -> int:
        return self._damage_to_bearer(self.result.damage)

    def damage_with(self, *modifiers: Modifier) -> int:
        if not modifiers:
            return self.damage
        result = resolve(self._numbers_with(modifiers), self.roll, self.amount, self.wound)
        return self._damage_to_bearer(result.damage)

    def spread_with(self, *modifiers: Modifier) -> Spread:
        if self.settled:
            return certain(self.damage_with(*modifiers))
        if gambles := self.attack.gambles():
            cases = [self._numbers_with(modifiers + added) for added in outcomes(gambles)]
            return Spread.mix(_damage_of_roll(numbers, self.roll) for numbers in cases)
        return _damage_of_roll(self._numbers_with(modifiers), self.roll)

    @property
    def suppressing(self) -> bool:
        return self.numbers.suppressing > 0

    def outlook(self) -> Outlook:
        if self.numbers.bystander and self.result.strayed:
            return self.with_roll(self.roll).outlook()
        return super().outlook()

    def outlook_before_roll(self, *modifiers: Modifier) -> Outlook:
        gambles = self.attack.gambles(), self.attack.stray_gambles()
        found = chances(self.profile.plus(*modifiers), *gambles).odds
        stray = {self.target.duel: found.stray_damage} if found.strays else {}
        return {self.target.id: found.damage, **stray}

    def report(self) -> AccuracyTested:
        attacker, target = self.attacker.id, self.target.id
        return AccuracyTested(attacker, target, self.dice, self.roll, self.result, *self._expected)


@battle_cache(1 << 12)
def _damage_of_roll(numbers: Numbers, roll: Roll) -> Spread:
    """A roll's Damage, over the Damage dice that are still to be added."""
    ways: dict[int, int] = {}
    for direct, wound, count in added_damage(numbers):
        damage = resolve(numbers, roll, direct, wound).damage
        ways[damage] = ways.get(damage, 0) + count
    return Spread.of(ways)


class Volley:
    """One Accuracy Test, and every strike that reads it."""

    def __init__(self, use: Use) -> None:
        self.use = use
        self.battle = use.battle
        self.attacker = use.unit
        self.zones = use.zones()
        self.strikes = [Strike(Attack.of(use, target), self) for target in use.targets()]
        self.slots: set[str] = set()  # The slots of options that serve all of its strikes.
        self.afterwards: list[Callable[[], Trigger]] = []  # For when the whole Action is over.

    @property
    def dice_needed(self) -> int:
        return max([dice_needed(strike.numbers) for strike in self.strikes] or [0])

    @property
    def die(self) -> int:
        """The kept die of the nearest target, or 0 when nobody was attacked."""
        return self.strikes[0].roll.die if self.strikes else 0

    def outlook(self) -> Outlook:
        return {unit: harm for strike in self.strikes for unit, harm in strike.outlook().items()}

    def defenses(self, unit: str) -> list[str]:
        """The names of the Active Defenses that the target with this id could still use."""
        strikes = (strike for strike in self.strikes if strike.target.id == unit)
        held = ((strike, each) for strike in strikes for each in strike.attack.active_defenses())
        return [each.name for strike, each in held if each.slot not in strike.slots]

    def outlook_before_roll(self, *modifiers: Modifier) -> Outlook:
        outlooks = (strike.outlook_before_roll(*modifiers) for strike in self.strikes)
        return {unit: harm for outlook in outlooks for unit, harm in outlook.items()}
