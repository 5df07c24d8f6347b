"""Support Upgrades: Actions that help the user or an Ally next to it (p. 68)."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.active_defenses import ActiveDefense
from ggg_tui.abilities.choices import choose
from ggg_tui.abilities.keywords import reload, spent_weapons
from ggg_tui.abilities.pieces import is_broken, relaunch
from ggg_tui.abilities.remotes import emplace
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.consequence_kinds import USE, Consequence, Cost, SideEffect, recharge, repairs
from ggg_tui.rules.counts import Count, Counts
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition, Trigger
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import certain, systems_results
from ggg_tui.rules.orders import Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import Gear, Label
from ggg_tui.rules.state import Body, Unit


class Support(Ability):
    """An Upgrade with limited uses, each an Action on its unit or an adjacent Ally."""

    uses: int
    used_with = Counts[str](label="")

    def why_useless(self, battle: Battle, target: Unit) -> str | None:
        """Why the Upgrade would do nothing for this target, or None."""
        raise NotImplementedError

    def consequences_for(self, battle: Battle, unit: Unit, target: Unit) -> Iterator[Consequence]:
        """What `apply` would do."""
        yield from ()

    def apply(self, battle: Battle, unit: Unit, target: Unit) -> Trigger:
        raise NotImplementedError

    def added_actions(self) -> Iterator[Action]:
        yield SupportAction(self)

    @property
    def uses_spent(self) -> Count:
        """The count of its uses. An Upgrade that names a choice has one for each."""
        return self.used_with.of(self.gear.choice) if self.gear.choice else self.times_used

    def roll_systems(self, battle: Battle, unit: Unit, cause: str) -> Flow[int]:
        """Roll the Upgrade's Systems Test. A passenger who works it uses their own Systems."""
        return systems_test(battle, unit, cause, systems=battle.systems(battle.acting_for(unit)))

    def why_unavailable(self, unit: Unit) -> str | None:
        return "no uses left" if self.uses_spent.get(unit) >= self.uses else None

    def use_on(self, battle: Battle, unit: Unit, target: Unit) -> Trigger:
        self.uses_spent.add(unit)
        battle.reveal(unit, self.name)
        return self.apply(battle, unit, target)


def support_upgrades(battle: Battle, unit: Unit) -> list[Support]:
    return [each for each in battle.kit(unit)[Ability.added_actions] if isinstance(each, Support)]


class SupportAction(Action):
    supportive = open_to_crew = True

    def __init__(self, upgrade: Support) -> None:
        self.name, self.gear = upgrade.gear.label, upgrade.gear
        self.upgrade = upgrade

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return self.upgrade.why_unavailable(unit)

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        for target in (unit, *battle.allies(unit)):
            yield Order(self.name, target=target.id)

    def check(self, plan: Plan) -> str | None:
        battle, unit = plan.battle, plan.unit
        if self.name not in battle.kit(unit).labels:
            return "Maimed"
        targets = {target.id: target for target in (unit, *battle.allies(unit))}
        if (target := targets.get(plan.order.target)) is None:
            return "choose yourself or an Ally"
        if (distance := unit.zone.distance(target.zone)) > 1:
            return f"too far: Range {distance}"
        return self.upgrade.why_useless(battle, target)

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        yield Cost(plan.unit.id, self.name, USE)
        yield from self.upgrade.consequences_for(
            plan.battle, plan.unit, plan.battle[plan.order.target]
        )

    def perform(self, plan: Plan) -> Trigger:
        return self.upgrade.use_on(plan.battle, plan.unit, plan.battle[plan.order.target])


class Resupply(Support, name="Resupply"):
    energy: int

    def why_useless(self, battle: Battle, target: Unit) -> str | None:
        reactor = battle.energy_source(target)
        if reactor.body is Body.UNMANNED:
            return "it has no pilot"
        return None if reactor.energy_spent else "Energy is full"

    def consequences_for(self, battle: Battle, unit: Unit, target: Unit) -> Iterator[Consequence]:
        yield recharge(battle, target, certain(self.energy), self.name)

    def apply(self, battle: Battle, unit: Unit, target: Unit) -> None:
        restore(battle, target, self.name, energy=self.energy)


class JuryRig(Support, name="Jury Rig"):
    def why_useless(self, battle: Battle, target: Unit) -> str | None:
        return None if target.damage else "undamaged"

    def consequences_for(self, battle: Battle, unit: Unit, target: Unit) -> Iterator[Consequence]:
        results = systems_results(battle.systems(battle.acting_for(unit)))
        yield repairs(battle, target, results, self.name)

    def apply(self, battle: Battle, unit: Unit, target: Unit) -> Flow[None]:
        restore(battle, target, self.name, (yield from self.roll_systems(battle, unit, self.name)))


class Reload(Support, name="Reload"):
    def _broken_remotes(self, battle: Battle, target: Unit) -> list[Unit]:
        return [p for p in battle.pieces(target) if p.body is Body.REMOTE and is_broken(p)]

    def why_useless(self, battle: Battle, target: Unit) -> str | None:
        anything_spent = spent_weapons(battle, target) or self._broken_remotes(battle, target)
        return None if anything_spent else "nothing spent"

    def consequences_for(self, battle: Battle, unit: Unit, target: Unit) -> Iterator[Consequence]:
        yield SideEffect(target.id, self.name, "gets a spent Weapon back")

    def apply(self, battle: Battle, unit: Unit, target: Unit) -> Flow[None]:
        remotes = {piece.id: piece for piece in self._broken_remotes(battle, target)}
        choices = {name: f"Reload {name}" for name in spent_weapons(battle, target)}
        choices |= {key: f"Rebuild {piece.sheet.name}" for key, piece in remotes.items()}
        chosen = yield from choose(self.name, unit, choices, target)
        if piece := remotes.get(chosen):
            yield from relaunch(self.name, battle, piece, unit)
            emplace(battle, piece)
        else:
            reload(battle, target, chosen)


class Overcharger(Support, name="Overcharger"):
    def why_useless(self, battle: Battle, target: Unit) -> str | None:
        defense = _active_defense(battle.rulebook, self.gear.choice)
        return "cannot use it" if battle.has(target, defense.blocked_by) else None

    def consequences_for(self, battle: Battle, unit: Unit, target: Unit) -> Iterator[Consequence]:
        defense = _active_defense(battle.rulebook, self.gear.choice)
        yield SideEffect(target.id, self.name, _OVERCHARGES[defense.blocked_by].name)

    def apply(self, battle: Battle, unit: Unit, target: Unit) -> Flow[None]:
        defense = _active_defense(battle.rulebook, self.gear.choice)
        result = 0
        if defense.rolls_systems:
            result = yield from self.roll_systems(battle, unit, defense.name)
        lent = for_a_round(_OVERCHARGES[defense.blocked_by].name, battle.acting_for(unit), result)
        battle.add_effect(target, evolve(lent, subject=self.gear.choice))


def _active_defense(rulebook: Rulebook, label: str) -> ActiveDefense:
    """The Active Defense with this label, such as "Custom Barrier (Beam)"."""
    name, choice = Label.parse(label)
    (defense,) = rulebook.abilities(Gear(name, rulebook.entries[name].kind, choice=choice))
    assert isinstance(defense, ActiveDefense)
    return defense


class Overcharge(Condition):
    """An Active Defense that stays up. It takes the place of any other of its kind."""

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        defense = _active_defense(attack.battle.rulebook, self.effect.subject)
        ignored = any(modifier.stat is defense.ignored_by for modifier in attack.offense())
        if defense.works_against(attack.use) and not ignored:
            yield defense.modifier(self.effect.amount)._replace(source=self.name)


class OverchargedEvasion(Overcharge, name="Overcharged Evasion"):
    flags = frozenset({Flag.NO_EVASIVE})


class OverchargedBarrier(Overcharge, name="Overcharged Barrier"):
    flags = frozenset({Flag.NO_BARRIER})


_OVERCHARGES = {Flag.NO_EVASIVE: OverchargedEvasion, Flag.NO_BARRIER: OverchargedBarrier}
