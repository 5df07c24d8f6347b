"""Combinations: several mecha as one, with the others' pilots as passengers (p. 72)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from operator import sub

from attrs import astuple, evolve

from ggg_tui.abilities.choices import consents
from ggg_tui.abilities.combined_gear import is_personal, keywords_of, transfer_gear
from ggg_tui.abilities.keywords import LIMITED_KEYWORDS, WEAPON_DELAYS, OneShot, Technique
from ggg_tui.abilities.melee_weapons import DivineWind
from ggg_tui.common.names import fold
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.consequence_kinds import NEXT_ACTION, Consequence, Cost, SideEffect
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.events import Cancelled, Combined
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import ARCHETYPES, MAX_STATISTIC, Attributes, Gear, is_reserve
from ggg_tui.rules.state import Body, Effect, Unit, Until

_WEAPON_USES = (OneShot.spent, Technique.used_on)
_MECHA_FIELDS = ("body", "damage", "energy", "maimed", "duel", "dock", "leader")


class Combination(Ability):
    """An Upgrade that joins its unit and its named partners into one Combined Unit."""

    formed_with = Counts[str](label="")  # Tries before the first Round, by partners.

    def team(self, battle: Battle, unit: Unit) -> list[Unit] | str:
        """Everyone who takes part, the lead first, or else the reason why they cannot Combine."""
        if unit.origin:
            return "already Combined"
        team, allies = [unit], battle.squadmates(unit)
        for name in self.partners(unit):
            named = [a for a in allies if fold(a.name) == fold(name) and a not in team]
            if not named:
                return f"needs {name}"
            ally = min(named, key=lambda a: (bool(a.origin), a.zone.distance(unit.zone)))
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
        return any(_team_names(gear, ally) == _team_names(self.gear, unit) for gear in held)

    def lead_first(self, team: list[Unit]) -> list[Unit]:
        return team

    def merge_sheets(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        """Give the lead the Combined Unit's Attributes and gear."""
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
            member.remove_effects(*WEAPON_DELAYS)
            held = (a for gear in member.sheet.gear for a in battle.rulebook.abilities(gear))
            for count in (
                *_WEAPON_USES,
                *(a.times_used for a in held if isinstance(a, DivineWind)),
            ):
                count.clear(member)
        self.merge_sheets(battle, lead, others)
        lead.energy, lead.leader = lead.sheet.attributes.energy, any(each.leader for each in team)
        for member in others:
            _make_passenger(battle, member, lead)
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


def _team_names(gear: Gear, holder: Unit) -> set[str]:
    return {fold(name) for name in (*gear.choices, holder.name)}


def _make_passenger(battle: Battle, member: Unit, lead: Unit) -> None:
    for docked in battle.present:
        if docked.dock == member.id:
            docked.dock = lead.id
            for rider in (docked, *battle.passengers(docked)):
                rider.zone = lead.zone
    member.body, member.dock, member.zone = Body.PASSENGER, lead.id, lead.zone
    member.energy, member.leader = 0, False
    member.effects = tuple(e for e in member.effects if is_personal(battle, e))
    battle.emit(Combined(lead.id, member.id))


class Combine(Action):
    supportive = withdraws = True

    def __init__(self, combination: Combination) -> None:
        self.name, self.gear = combination.gear.label, combination.gear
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
        yield from (SideEffect(each.id, self.name, "Combines") for each in team)

    def perform(self, plan: Plan) -> Trigger:
        return self.combination.combine(plan.battle, plan.unit, takes_actions=True)


def _merge(merge: Callable[[tuple[int, ...]], int], sets: Iterable[Attributes]) -> Attributes:
    """Merge sets of Attributes, one Attribute at a time."""
    return Attributes(*map(merge, zip(*map(astuple, sets), strict=True)))


def _minus(first: Attributes, second: Attributes) -> Attributes:
    return Attributes(*map(sub, astuple(first), astuple(second)))


def _within_limits(attributes: Attributes) -> Attributes:
    """Under house rules, a team's Archetypes may add up to more than a save takes."""
    return Attributes(*(max(0, min(MAX_STATISTIC, each)) for each in astuple(attributes)))


def _from_archetypes(battle: Battle, *units: Unit) -> Attributes:
    """What these units' Archetypes add to Attributes, counting each Archetype once."""
    names = {gear.name for unit in units for gear in unit.sheet.gear if gear.kind in ARCHETYPES}
    entries = (battle.rulebook.entries[name] for name in names)
    added = (entry.attributes for entry in entries if entry.attributes and not entry.variant)
    return _merge(sum, (Attributes(), *added))


def _mean_rounded_up(numbers: Sequence[int]) -> int:
    return ceil(sum(numbers) / len(numbers))


class ComponentUnit(Combination, name="Component Unit"):
    def is_compatible(self, battle: Battle, ally: Unit, unit: Unit) -> bool:
        return True

    def lead_first(self, team: list[Unit]) -> list[Unit]:
        return team[::-1]

    def merge_sheets(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        own = lead.sheet.enhancements
        best = _merge(max, (own, others[0].sheet.enhancements))
        before, after = _from_archetypes(battle, lead), _from_archetypes(battle, lead, *others)
        gained = _merge(sum, (lead.sheet.attributes, _minus(best, own), _minus(after, before)))
        lead.sheet = evolve(lead.sheet, attributes=_within_limits(gained), enhancements=best)
        # Only a God Combination can double up on limited Weapons. A Sidekick's are its own.
        carried = (gear for gear in lead.sheet.gear if not _in_reserve(lead, gear))
        owned = (gear for gear in carried if gear.lock not in lead.sheet.sidekick_locks)
        transfer_gear(battle, lead, others, LIMITED_KEYWORDS & keywords_of(owned))


def _in_reserve(unit: Unit, gear: Gear) -> bool:
    return is_reserve(gear.lock) and gear.lock not in unit.unlocked


class GodCombination(Combination, name="God Combination"):
    """A Combination whose choice names the whole team, the lead first."""

    def partners(self, unit: Unit) -> list[str]:
        names = self.gear.choices
        own = next((name for name in names if fold(name) == fold(unit.name)), None)
        if own:
            names.remove(own)
        return names

    def lead_first(self, team: list[Unit]) -> list[Unit]:
        return sorted(team, key=lambda unit: fold(unit.name) != fold(self.gear.choices[0]))

    def merge_sheets(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        team = (lead, *others)
        bare = (_minus(unit.sheet.attributes, _from_archetypes(battle, unit)) for unit in team)
        best = _merge(sum, (_merge(max, bare), _from_archetypes(battle, *team)))
        lead.sheet = evolve(lead.sheet, attributes=_within_limits(best))
        transfer_gear(battle, lead, others)


class UnisonCombination(Combination, name="Unison Combination"):
    """Control of the mecha passes to each pilot as their Turn begins, and it takes their form."""

    def merge_sheets(self, battle: Battle, lead: Unit, others: list[Unit]) -> None:
        mean = _merge(_mean_rounded_up, (unit.sheet.attributes for unit in (lead, *others)))
        for unit in (lead, *others):
            shared = evolve(unit.sheet.attributes, threshold=mean.threshold, energy=mean.energy)
            unit.sheet = evolve(unit.sheet, attributes=shared)

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        if unit.origin != self.name:
            return systems
        body = battle.energy_source(unit)
        return _mean_rounded_up([each.systems for each in (body, *battle.passengers(body))])

    def on_before_turn(self, battle: Battle, unit: Unit) -> None:
        if unit.body is not Body.PASSENGER or unit.origin != self.name or not unit.dock:
            return
        previous = battle[unit.dock]
        for name in _MECHA_FIELDS:
            theirs, ours = getattr(previous, name), getattr(unit, name)
            setattr(unit, name, theirs)
            setattr(previous, name, ours)
        unit.effects += tuple(
            effect for effect in previous.effects if not is_personal(battle, effect)
        )
        previous.effects = tuple(e for e in previous.effects if is_personal(battle, e))
        for other in battle.present:
            other.duel = unit.id if other.duel == previous.id else other.duel
            other.dock = unit.id if other.dock == previous.id else other.dock
            other.effects = tuple(
                evolve(e, other=unit.id) if e.other == previous.id else e for e in other.effects
            )
            if other.intent and other.intent.order.target == previous.id:
                other.intent = evolve(
                    other.intent, order=evolve(other.intent.order, target=unit.id)
                )
        battle.emit(Combined(unit.id, previous.id))


def in_unison_with(battle: Battle, unit: Unit) -> list[Unit]:
    in_unison = battle.rulebook.original(unit.origin) == UnisonCombination.name
    return battle.passengers(unit) if in_unison else []
