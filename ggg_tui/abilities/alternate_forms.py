"""Alternate Forms, and the Modules that often tell them apart (p. 70)."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import asdict

from ggg_tui.common.caches import cached_property
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.sheet import set_lock
from ggg_tui.rules.state import Body, Unit


class AlternateForm(Ability):
    """An Upgrade that switches its unit between named sets of gear, once a Round."""

    switched = Counts[str, int](label="")  # By its choice of forms, and Round.

    def _switch_options(
        self, battle: Battle, unit: Unit, barred: str | None = None
    ) -> Iterator[Option]:
        locks = [set_lock(name) for name in self.gear.choices]

        def become(lock: str) -> None:
            unit.unlocked = (*(each for each in unit.unlocked if each not in locks), lock)

        once = self.switched.of(self.gear.choice, battle.state.round)
        for name, lock in zip(self.gear.choices, locks, strict=True):
            if lock not in unit.unlocked:
                switch = partial(become, lock)
                yield Option(unit, self.name, Purpose.FORM, switch, name, once=once, barred=barred)

    def offer_in_formation(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        return self._switch_options(battle, unit)


class Transformation(AlternateForm, name="Transformation"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        return self._switch_options(battle, unit)


class Frames(AlternateForm, name="Frames"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        return self._switch_options(battle, unit, None if unit.dock else "only when docked")


class Module(Ability):
    """An Upgrade that adds its entry's Attributes to the unit and to its Remotes' attacks."""

    @cached_property
    def _boosts(self) -> tuple[Modifier, ...]:
        assert self.entry.attributes
        raised = asdict(self.entry.attributes).items()
        return tuple(self.gives(Stat(name), amount) for name, amount in raised if amount)

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterable[Modifier]:
        # A Combination can bring the other Module, which is then only a spare.
        modules = [a for a in battle.kit(unit)[Ability.attribute_boosts] if isinstance(a, Module)]
        return self._boosts if modules[0].name == self.name else ()

    def piece_attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.attacker.body is Body.REMOTE:
            boosts = self.attribute_boosts(attack.battle, attack.battle[attack.attacker.owner])
            yield from (each for each in boosts if each.stat in (Stat.ACCURACY, Stat.PENETRATION))


class PowerModule(Module, name="Power Module"):
    pass


class SpeedModule(Module, name="Speed Module"):
    pass
