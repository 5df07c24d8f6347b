"""Which rules entries took effect in a battle.

An entry took effect if the battle goes differently without it. So the record's answers are given
again, under rules in which that one entry is still offered and paid for but does nothing. Being
on a sheet, or being switched on to no purpose, changes nothing and does not count.
"""

from collections import deque
from copy import copy
from functools import cache

from attrs import astuple, evolve

from ggg_tui.play.match import Match
from ggg_tui.rules import events as ev
from ggg_tui.rules.hooks import HOOKS, Ability, Condition
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.requests import IllegalAnswerError
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import ARCHETYPES, EQUIPMENT, LAST_LEVEL, POWERS, Attributes, Kind
from ggg_tui.rules.turn import Turn
from tests.content import CONTENT

_OPTIONS = {hook for hook in HOOKS if hook.startswith("offer_")}
# Entries that work through Conditions under other names.
_CONDITIONS_OF = {"Overcharger": {"Overcharged Evasion", "Overcharged Barrier"}}


def tallied():
    """The names of the entries that the soak must see take effect."""
    return set(CONTENT.named(*ARCHETYPES, Kind.FEATURE, *EQUIPMENT, *POWERS))


def in_effect(record, names):
    """The entries among `names` that took effect in a recorded battle."""
    held = {gear.name for starter in record.setup.starters for gear in starter.sheet.gear}
    events = [event for step in record.steps for event in step.events]
    landed = {e.weapon for e in events if isinstance(e, ev.Struck) and e.result.hit}
    return {
        name
        for name in held & set(names)
        if (name in landed or not CONTENT.entries[name].weapon) and _matters(record, events, name)
    }


def _matters(record, events, name):
    starters = tuple(evolve(s, sheet=_without(s.sheet, name)) for s in record.setup.starters)
    blank = evolve(record, setup=evolve(record.setup, starters=starters), steps=[])
    content = copy(CONTENT)
    content.rulebook = _Muted(name)
    again, real = Match(content, blank), deque(_comparable_events(events, name))
    for step in record.steps[1:]:
        for event in _comparable_events(again.record.steps[-1].events, name):
            if not real or event != real.popleft():
                return True
        if _forbids_an_attack(again.decision, content.rulebook.conditions):
            return True
        try:
            again.answer(step.answer)
        except IllegalAnswerError:
            # An order that needed the entry is proof. A question that went unasked is not.
            return isinstance(step.answer, Order) and isinstance(again.decision, Turn)
    return list(real) != list(_comparable_events(again.record.steps[-1].events, name))


def _forbids_an_attack(turn, conditions):
    """Whether a muted Condition would forbid an Attack. The answers alone cannot show that."""
    if not isinstance(turn, Turn):
        return False
    if not any(unit.effect(name) for unit in turn.battle.present for name in conditions):
        return False
    battle = evolve(turn.battle.fork(), rulebook=CONTENT.rulebook)
    for unit in battle.state.units.values():
        unit.memo = None, None  # It holds the muted abilities.
    return any(map(turn.within(battle).why_not, turn.orders(turn.actions[ATTACK])))


def _comparable_events(events, name):
    """The events, without those that only name the entry or show an attack's arithmetic."""
    for event in events:
        if isinstance(event, ev.Struck):
            yield event.unit, event.target, event.result.hit, event.result.damage
        elif not isinstance(event, ev.AccuracyTested) and getattr(event, "name", "") != name:
            yield event


def _without(sheet, name):
    """The sheet without the two Archetypes that have no hooks, only Attributes or a Weapon."""
    entry = CONTENT.entries[name]
    if entry.kind is Kind.ARCHETYPE and entry.attributes and sheet.find(name):
        pairs = zip(astuple(sheet.attributes), astuple(entry.attributes), strict=True)
        return evolve(sheet, attributes=Attributes(*(total - part for total, part in pairs)))
    if entry.choice == "custom weapon":
        return evolve(sheet, gear=tuple(gear for gear in sheet.gear if gear.lock != LAST_LEVEL))
    return sheet


class _Muted(Rulebook):
    """A rulebook in which one entry does nothing, or else the Condition that it switches on."""

    def __init__(self, name):
        super().__init__(CONTENT.entries)
        self.conditions = _CONDITIONS_OF.get(name) or {name} & Condition.registry.keys()
        self.muted = set() if self.conditions else {name}

    def _abilities(self, gear):
        return tuple(_mute(each, self.muted) for each in super()._abilities(gear))

    def _condition(self, effect):
        return _mute(super()._condition(effect), self.conditions)


def _mute(ability, names):
    if ability.name in names:
        ability.__class__ = _inert_class(type(ability), ability.entry.kind)
    return ability


@cache
def _inert_class(behaviour, kind):
    # These only keep the record's answers legal. An Upgrade's Action, though, is its effect.
    kept = {"weapon_dials", "should_end"} | (set() if kind is Kind.UPGRADE else {"added_actions"})
    members = {hook: getattr(Ability, hook) for hook in set(HOOKS) - _OPTIONS - kept}
    members |= {hook: _with_no_effect(getattr(behaviour, hook)) for hook in _OPTIONS}
    return type(behaviour.__name__, (behaviour,), members | {"flags": frozenset()})


def _with_no_effect(offers):
    return lambda *moment: [evolve(option, run=lambda: None) for option in offers(*moment)]
