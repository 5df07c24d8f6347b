"""Combinations: several mecha as one, with the others' pilots as passengers (p. 72)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import astuple, evolve

from ggg_tui.abilities.choices import consents
from ggg_tui.abilities.combined_gear import absorb, is_personal, keywords_of
from ggg_tui.abilities.keywords import LIMITED, WAITS, OneShot, Technique
from ggg_tui.abilities.melee_weapons import DivineWind
from ggg_tui.common.names import fold
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.consequence_kinds import NEXT_ACTION, Consequence, Cost
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.events import Cancelled, Combined
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import ARCHETYPES, Attributes, Gear, is_reserve
from ggg_tui.rules.state import Body, Effect, Unit, Until

_AMMUNITION = (OneShot.spent, Technique.used_on, DivineWind.times_used)
_BODILY = ("body", "damage", "energy", "maimed", "duel", "dock", "leader")


class Combination(Ability):
    formed_with = Counts[str](label="")  # Before the first Round, by its partners.

    def team(self, battle: Battle, unit: Unit) -> list[Unit] | str:
        """Everyone who takes part, the lead first. Or why they cannot."""
        if unit.origin:
            return "already Combined"
        team, allies = [unit], battle.squadmates(unit)
        for name in self.partners(unit):
            fit = (a for a in allies if fold(a.name) == fold(name) and a not in team)
            ally = min(
                fit, key=lambda a: (bool(a.origin), a.zone.distance(unit.zone)), default=None
            )
            if ally is None:
                return f"needs {name}"
            if not self.is_compatible(battle, ally, unit):
                return f"{ally.id} lacks it"
            team.append(ally)
        for member in team:
            if member.origin or member.duel or member.dock or member.body is not Body.MECHA:
                return f"{member.id} is not free"
        return self.lead_first(team)

    def partners(self, unit: Unit) -> list[str]:
        return self.gear.choices

    def is_compatible(self, battle: Battle, ally: Unit, unit: Unit) -> bool:
        held = (gear for gear in battle.kit(ally).gear if gear.name == self.name)
        return any(_names(gear, ally) == _names(self.gear, unit) for gear in held)

    def lead_first(self, team: list[Unit]) -> list[Unit]:
        return team

    def refit(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        raise NotImplementedError

    def combine(self, battle: Battle, unit: Unit, *, takes_actions: bool) -> Flow[None]:
        team = self.team(battle, unit)
        assert not isinstance(team, str)
        for member in team:
            if not (yield from consents(self.name, member, unit)):
                battle.emit(Cancelled(unit.id, self.name))
                return
        lead, *others = team
        for member in team:
            battle.reveal(member, self.name)
            member.damage, member.maimed, member.origin = 0, (), self.name
            member.remove_effects(*WAITS)
            for count in _AMMUNITION:
                count.clear(member)
        self.refit(battle, lead, others)
        lead.energy, lead.leader = lead.sheet.attributes.energy, any(each.leader for each in team)
        for member in others:
            _board(battle, member, lead)
        for member in team:
            if takes_actions and member is not unit:
                member.gain(Effect(Committed.name, Until.ACTED))

    def offer_in_formation(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if not isinstance(self.team(battle, unit), str):
            start = partial(self.combine, battle, unit, takes_actions=False)
            detail = f"with {', '.join(self.partners(unit))}"
            once = self.formed_with.of(self.gear.choice)
            yield Option(unit, self.name, Purpose.FORM, start, detail, once=once)

    def added_actions(self) -> Iterator[Action]:
        yield Combine(self)


def _names(gear: Gear, holder: Unit) -> set[str]:
    return {fold(name) for name in (*gear.choices, holder.name)}


def _board(battle: Battle, member: Unit, lead: Unit) -> None:
    for guest in battle.present:
        if guest.dock == member.id:
            guest.dock = lead.id
            for rider in (guest, *battle.passengers(guest)):
                rider.zone = lead.zone
    member.body, member.dock, member.zone = Body.PASSENGER, lead.id, lead.zone
    member.energy, member.leader = 0, False
    member.effects = tuple(filter(is_personal, member.effects))
    battle.emit(Combined(lead.id, member.id))


class Combine(Action):
    supportive = withdraws = True

    def __init__(self, combination: Combination) -> None:
        self.name = combination.gear.label
        self.combination = combination

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        team = self.combination.team(battle, unit)
        if isinstance(team, str):
            return team
        spent = next((each for each in team if battle.has(each, Flag.NO_ACTION)), None)
        return f"{spent.id}'s Action is spent" if spent else None

    def check(self, plan: Plan) -> str | None:
        team = self.combination.team(plan.battle, plan.unit)
        if isinstance(team, str):
            return team
        for member in team:
            if all(member.zone.distance(other.zone) > 1 for other in team if other is not member):
                return "too far apart"
        return None

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        team = self.combination.team(plan.battle, plan.unit)
        assert not isinstance(team, str)
        yield from (Cost(each.id, self.name, NEXT_ACTION) for each in team if each is not plan.unit)

    def perform(self, plan: Plan) -> Trigger:
        return self.combination.combine(plan.battle, plan.unit, takes_actions=True)


def _each(pick: Callable[[tuple[int, ...]], int], sets: Iterable[Attributes]) -> Attributes:
    return Attributes(*map(pick, zip(*map(astuple, sets), strict=True)))


def _from_archetypes(battle: Battle, *units: Unit) -> Attributes:
    """What these units' Archetypes add to Attributes, counting each Archetype once."""
    names = {gear.name for unit in units for gear in unit.sheet.gear if gear.kind in ARCHETYPES}
    entries = (battle.armoury.entries[name] for name in names)
    added = (entry.attributes for entry in entries if entry.attributes and not entry.variant)
    return _each(sum, (Attributes(), *added))


def _mean(numbers: Sequence[int]) -> int:
    return -(-sum(numbers) // len(numbers))


class ComponentUnit(Combination, name="Component Unit"):
    def is_compatible(self, battle: Battle, ally: Unit, unit: Unit) -> bool:
        return True

    def lead_first(self, team: list[Unit]) -> list[Unit]:
        return team[::-1]

    def refit(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        own = lead.sheet.enhancements
        best = _each(max, (own, others[0].sheet.enhancements))
        gained = _each(lambda n: n[0] + n[1] - n[2], (lead.sheet.attributes, best, own))
        before, after = _from_archetypes(battle, lead), _from_archetypes(battle, lead, *others)
        gained = _each(lambda n: n[0] + n[1] - n[2], (gained, after, before))
        lead.sheet = evolve(lead.sheet, attributes=gained, enhancements=best)
        # Only a God Combination can double up on limited Weapons. A Sidekick's are its own.
        apart = lead.sheet.sidekick_locks
        owned = (g for g in lead.sheet.gear if g.lock not in apart and not _in_reserve(lead, g))
        absorb(battle, lead, others, LIMITED & keywords_of(owned))


def _in_reserve(unit: Unit, gear: Gear) -> bool:
    return is_reserve(gear.lock) and gear.lock not in unit.unlocked


class GodCombination(Combination, name="God Combination"):
    """Its choice names the whole team, the lead first."""

    def partners(self, unit: Unit) -> list[str]:
        names = self.gear.choices
        own = next((name for name in names if fold(name) == fold(unit.name)), None)
        if own:
            names.remove(own)
        return names

    def lead_first(self, team: list[Unit]) -> list[Unit]:
        return sorted(team, key=lambda unit: fold(unit.name) != fold(self.gear.choices[0]))

    def refit(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        team = (lead, *others)
        pairs = ((unit.sheet.attributes, _from_archetypes(battle, unit)) for unit in team)
        bare = _each(max, (_each(lambda n: n[0] - n[1], pair) for pair in pairs))
        best = _each(sum, (bare, _from_archetypes(battle, *team)))
        lead.sheet = evolve(lead.sheet, attributes=best)
        absorb(battle, lead, others)


class UnisonCombination(Combination, name="Unison Combination"):
    """The body passes to each pilot as their Turn begins, and takes their form."""

    def refit(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        mean = _each(_mean, (unit.sheet.attributes for unit in (lead, *others)))
        for unit in (lead, *others):
            shared = evolve(unit.sheet.attributes, threshold=mean.threshold, energy=mean.energy)
            unit.sheet = evolve(unit.sheet, attributes=shared)

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        if unit.origin != self.name:
            return systems
        body = battle.energy_source(unit)
        return _mean([each.systems for each in (body, *battle.passengers(body))])

    def on_before_turn(self, battle: Battle, unit: Unit) -> None:
        if unit.body is not Body.PASSENGER or unit.origin != self.name:
            return
        last = battle[unit.dock]
        for name in _BODILY:
            theirs, ours = getattr(last, name), getattr(unit, name)
            setattr(unit, name, theirs)
            setattr(last, name, ours)
        unit.effects += tuple(effect for effect in last.effects if not is_personal(effect))
        last.effects = tuple(filter(is_personal, last.effects))
        for other in battle.present:
            other.duel = unit.id if other.duel == last.id else other.duel
            other.dock = unit.id if other.dock == last.id else other.dock
            other.effects = tuple(
                evolve(e, other=unit.id) if e.other == last.id else e for e in other.effects
            )
        battle.emit(Combined(unit.id, last.id))


def in_unison_with(battle: Battle, unit: Unit) -> list[Unit]:
    return battle.passengers(unit) if unit.origin == UnisonCombination.name else []
