"""Damage on its way, as the things that reactions may change."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ggg_tui.rules.arithmetic import Result, Roll, dice_needed, read, resolve, soak
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import AccuracyTested
from ggg_tui.rules.gambles import chances
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.modifiers import Face, Gamble, Modifier, Profile, Stat, add_up
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Outlook
from ggg_tui.rules.orders import Faces
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Use


class Blow:
    """Damage that is about to land. On its own it is direct: no Test, and no Armor."""

    def __init__(
        self, battle: Battle, target: Unit, amount: int, cause: str, source: Unit | None
    ) -> None:
        self.battle = battle
        self.target = target
        self.bearer = target  # Who takes it in the end.
        self.amount = amount
        self.cause = cause
        self.source = source
        self.level = target.level  # Before it lands.
        self.dealt = 0
        self.lost = 0  # What it took off the Threshold, which is less when it destroys.
        self.slots: set[str] = set()  # Those of the options used against it.
        self.faces: dict[str, Face] = {}  # Of its gambles, by their names.
        self.area: Area | None = None  # Where it must land, if anywhere.
        self.afterwards: list[Callable[[], Trigger]] = []
        self.retaliation = False  # Nothing answers Damage that is itself an answer.
        self._added: tuple[Modifier, ...] = ()

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        soakers = self.battle.kit(self.target)[Ability.soaking]
        return (*(m for ability in soakers for m in ability.soaking(self.target)), *self._added)

    def add(self, *modifiers: Modifier) -> None:
        self._added += modifiers

    def damage_under(self, modifiers: Iterable[Modifier]) -> int:
        """What it would deal, had it these modifiers in place of its own."""
        return soak(add_up(modifiers), self.amount)

    def damage_with(self, *modifiers: Modifier) -> int:
        return self.damage_under((*self.modifiers, *modifiers))

    @property
    def damage(self) -> int:
        return self.damage_under(self.modifiers)

    @property
    def from_area(self) -> bool:
        return False

    @property
    def suppressing(self) -> bool:
        return False

    @property
    def silenced(self) -> Side | None:
        """The side that may not react to it."""
        return None

    @property
    def takes_level(self) -> bool:
        """Whether it deals just what is left of its target's Level, however much that is."""
        return any(modifier.stat is Stat.TAKES_LEVEL for modifier in self.modifiers)

    def remeasure(self) -> None:
        """Its target has been repaired just before it lands."""

    def outlook(self) -> Outlook:
        return {self.bearer.id: certain(self.damage)}


class Strike(Blow):
    """An attack on one target, from its declaration to its Damage."""

    def __init__(self, attack: Attack, volley: Volley) -> None:
        super().__init__(attack.battle, attack.target, 0, attack.use.gear.name, attack.attacker)
        self.attack = attack
        self.volley = volley
        self.retaliation = attack.use.retaliation
        self.wound = 0  # The face of its wound die.
        self.intended = attack.target  # It stays the enemy when a shot strays onto an Ally.
        self.attacker = attack.attacker
        self.use = attack.use
        self.dice: Faces = ()
        self.roll = Roll(0)
        self._set(attack.profile())
        self._rolled_under: tuple[Profile, list[Gamble]] = self.profile, []

    def _set(self, profile: Profile) -> None:
        self.profile = profile
        self.numbers = profile.numbers()

    def add(self, *modifiers: Modifier) -> None:
        self._set(self.profile.plus(*modifiers))

    def remeasure(self) -> None:
        left = self.target.left_in_level
        fresh = (
            m._replace(amount=left) if m.stat is Stat.TAKES_LEVEL else m for m in self.modifiers
        )
        self._set(self.profile._replace(modifiers=tuple(fresh)))

    def retarget(self, target: Unit) -> None:
        """Aim it at another unit, before the roll."""
        self.intended = self.target = self.bearer = target
        self.level = target.level
        self.attack = Attack(self.battle, self.use, self.attacker, target, self.attack.range)
        self._set(self.attack.profile())

    def read(self, row: Faces) -> None:
        self.dice = row[: dice_needed(self.numbers)]
        self.roll = read(self.numbers, row)
        self._rolled_under = self.profile, self.attack.gambles()

    def choose_duellist(self) -> None:
        """With the roll final, a shot into a Duel settles on one of the two."""
        if self.result.strayed:
            self.target = self.bearer = self.battle[self.target.duel]
            self.attack, self.level = Attack.of(self.use, self.target), self.target.level
            self._set(self.profile.strayed())
        elif self.profile.bystander is not None:
            self._set(Profile(self.profile.modifiers))

    @property
    def result(self) -> Result:
        return resolve(self.numbers, self.roll, self.amount, self.wound)

    def damage_under(self, modifiers: Iterable[Modifier]) -> int:
        numbers = Profile(tuple(modifiers), self.profile.bystander).numbers()
        return resolve(numbers, self.roll, self.amount, self.wound).damage

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.profile.modifiers

    @property
    def damage(self) -> int:
        return self.result.damage

    @property
    def from_area(self) -> bool:
        return self.use.shape is not None

    @property
    def silenced(self) -> Side | None:
        return self.use.silenced

    @property
    def suppressing(self) -> bool:
        return self.numbers.suppressing > 0

    def outlook(self) -> Outlook:
        if self.numbers.bystander and self.result.strayed:
            return {self.target.duel: certain(resolve(self.numbers.bystander, self.roll).damage)}
        return super().outlook()

    def prospects(self, *modifiers: Modifier) -> Outlook:
        """The outlook with the dice still to be rolled."""
        found = chances(self.profile.plus(*modifiers), self.attack.gambles()).odds
        stray = {self.target.duel: found.stray_damage} if found.strays else {}
        return {self.target.id: found.damage, **stray}

    def report(self) -> AccuracyTested:
        found = chances(*self._rolled_under).odds
        return AccuracyTested(
            *(self.attacker.id, self.target.id, self.dice, self.roll, self.result),
            chance=round(found.hits / found.damage.total, 4),
            mean=round(found.damage.mean, 2),
        )


class Volley:
    """One Accuracy Test, and every strike that reads it."""

    def __init__(self, use: Use) -> None:
        self.use = use
        self.battle = use.battle
        self.attacker = use.unit
        self.zones = use.zones()
        self.strikes = [Strike(Attack.of(use, target), self) for target in use.targets()]
        self.slots: set[str] = set()  # Those of the options used once for all of its strikes.
        self.afterwards: list[Callable[[], Trigger]] = []  # For when the whole Action is over.

    @property
    def dice_needed(self) -> int:
        return max((dice_needed(strike.numbers) for strike in self.strikes), default=0)

    @property
    def die(self) -> int:
        """The kept die of the nearest target, or 0 when nobody was attacked."""
        return self.strikes[0].roll.die if self.strikes else 0

    def outlook(self) -> Outlook:
        return {unit: harm for strike in self.strikes for unit, harm in strike.outlook().items()}

    def prospects(self, *modifiers: Modifier) -> Outlook:
        return {u: harm for s in self.strikes for u, harm in s.prospects(*modifiers).items()}
