"""Chooses the cut-in for an event: what it shows, its motion and its length."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve
from rich.text import Text

from ggg_tui.abilities.charging import CHARGE
from ggg_tui.abilities.synchro_attack import SynchroAttack, partner_weapons
from ggg_tui.data.content import Content
from ggg_tui.records import wording
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.records.voice_cues import is_genre_power, reaches_a_boss_level
from ggg_tui.records.voices import Voices
from ggg_tui.rules import events as ev
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.state import Fate, Unit
from ggg_tui.ui.battle.boss_text import boss_level_text
from ggg_tui.ui.battle.cut_ins import motions
from ggg_tui.ui.battle.cut_ins.attacks import AttackSoFar, latest_attack, this_turn, verdict
from ggg_tui.ui.battle.cut_ins.cut_in import CutIn, Motion
from ggg_tui.ui.kit.text import Line, joined, text


class Length(NamedTuple):
    """The seconds that an animation takes if there is time: in motion, and then still."""

    moving: float
    still: float = 0
    is_long: bool = False  # It is the last to be shortened, as for a Maim or a kill.


ROLL, FLIGHT, RESULT = Length(0.14, 0.1), Length(0.2), Length(0.1, 0.12)
NEXT_TARGET, FOIL = Length(0, 0.03), Length(0.25, 0.25)
POWER, SYNCHRO = Length(0.3, 0.25, is_long=True), Length(0.5, 0.4, is_long=True)
MAIM, KILL = Length(0.45, 0.3, is_long=True), Length(0.7, 0.3, is_long=True)
SMALL_KILL = Length(0.3, 0.1)  # Of a Remote or a Sidekick.
BOSS_LEVEL = Length(0.8, 0.6, is_long=True)


class Clip(NamedTuple):
    cut_in: CutIn
    motion: Motion
    length: Length


class Clips:
    """The cut-in for the last of a battle's events. `battle` is a seat's view after that event."""

    def __init__(
        self, content: Content, voices: Voices, events: Sequence[ev.Event], battle: Battle
    ) -> None:
        self._content, self._voices, self._events, self._battle = content, voices, events, battle
        self._names = UnitNames(battle.state.units)

    def __iter__(self) -> Iterator[Clip]:
        battle = self._battle
        match event := self._events[-1]:
            case ev.AccuracyTested() if attack := latest_attack(self._events, event.unit):
                yield self._roll(attack, event)
            case ev.Struck() if attack := latest_attack(self._events, event.unit):
                yield from self._strike(attack, event)
            case ev.Damaged() if attack := self._attack_behind(event):
                yield self._hit(attack, event)
            case ev.Maimed():
                cut_in = self._harm(event.unit, event.words.upper())
                yield Clip(cut_in, partial(motions.maim, event.area), MAIM)
            case ev.Left(fate=Fate.DESTROYED):
                yield self._kill(battle[event.unit])
            case ev.LevelLost() if reaches_a_boss_level(battle[event.unit], event):
                yield self._boss_level(battle[event.unit], event.level + 1)
            case ev.Foiled() if event.intent.is_attack:
                yield self._foil(event)
            case ev.Acted(order=order) if order.action == SynchroAttack.name:
                yield self._power(event.unit, order.action, SYNCHRO, *partner_weapons(order))
            case ev.Acted(order=order) if order.action == CHARGE:
                yield self._power(event.unit, f"Charging {order.weapon}", POWER)
            case ev.Used() if is_genre_power(event):
                yield self._power(event.unit, event.name, POWER)
            case ev.Told(loud=True) if event.source:
                yield self._power(event.source, event.words, SYNCHRO)

    def _cut_in(self, lead: Unit, title: Line, caption: Line = "") -> CutIn:
        spoken = self._voices.spoken_at(self._events, len(self._events) - 1)
        speech = spoken.text(self._names) if spoken else ""
        title = Text.assemble(self._names(lead.id), ": " if title else "", title)
        return CutIn(self._content, self._names, title, lead, caption=caption, speech=speech)

    # An attack.

    def _attack_cut_in(self, attack: AttackSoFar, target: str) -> CutIn:
        battle, fired = self._battle, attack.fired
        targets = attack.tests if target in attack.tests else [target]
        caption = joined(filter(None, (attack.caption(target), attack.tally())), "\n")
        return evolve(
            self._cut_in(battle[fired.unit], text(fired.weapon, "heading"), caption),
            facing=tuple(battle[each] for each in targets),
            subject=target,
            partners=tuple(battle[each] for each in attack.partners),
        )

    def _roll(self, attack: AttackSoFar, event: ev.AccuracyTested) -> Clip:
        target = event.target
        cut_in = evolve(self._attack_cut_in(attack, target), caption="")
        motion = partial(motions.roll, attack.dice(target), attack.needed(target))
        return Clip(cut_in, motion, ROLL if target == next(iter(attack.tests)) else NEXT_TARGET)

    def _strike(self, attack: AttackSoFar, event: ev.Struck) -> Iterator[Clip]:
        """The shot, and its result if that is no Damage. `Damaged` tells of any other."""
        result, shot = event.result, attack.shot(self._battle)
        if len(attack.strikes) == 1:
            cut_in = self._attack_cut_in(evolve(attack, strikes={}), event.target)
            yield Clip(cut_in, partial(motions.fire, shot, result.hit or result.damage > 0), FLIGHT)
        if not result.damage:
            ending = motions.block if result.hit else motions.miss
            cut_in = self._attack_cut_in(attack, event.target)
            words = ": ".join(
                filter(None, (attack.defenses.get(event.target), verdict(result).plain))
            )
            yield Clip(cut_in, partial(ending, shot, words), RESULT)

    def _attack_behind(self, event: ev.Damaged) -> AttackSoFar | None:
        attack = latest_attack(self._events, event.source) if event.source != event.unit else None
        return attack if attack and attack.fired.weapon == event.cause else None

    def _hit(self, attack: AttackSoFar, event: ev.Damaged) -> Clip:
        cut_in, unit = self._attack_cut_in(attack, event.unit), self._battle[event.unit]
        before = evolve(unit, damage=max(0, unit.damage - event.amount))
        motion = partial(motions.hit, attack.shot(self._battle), before, event.amount)
        return Clip(cut_in, motion, RESULT)

    def _harm(self, victim: str, words: str) -> CutIn:
        """The cut-in for what Damage has done to a unit, with its attacker if it has one."""
        blows = (each for each in this_turn(self._events) if isinstance(each, ev.Damaged))
        blow = next((each for each in blows if each.unit == victim), None)
        unit, caption = self._battle[victim], text(words, "alarm")
        if blow is None:
            return self._cut_in(unit, "", caption)
        if attack := self._attack_behind(blow):
            alone = self._cut_in(unit, f"{blow.amount} Damage", caption)
            cut_in = self._attack_cut_in(attack, victim)
            return evolve(cut_in, facing=(unit,), caption=caption, close_up=alone)
        return self._cut_in(unit, self._names.within(blow.cause), caption)

    def _kill(self, unit: Unit) -> Clip:
        # The last blow Maims every Area with no event, and those should be seen to blow apart.
        told = {e.area for e in self._events if isinstance(e, ev.Maimed) and e.unit == unit.id}
        before = evolve(unit, maimed=tuple(area for area in unit.maimed if area in told))
        motion = partial(motions.explode, before)
        return Clip(self._harm(unit.id, "DESTROYED"), motion, SMALL_KILL if unit.owner else KILL)

    # The other moments.

    def _boss_level(self, unit: Unit, level: int) -> Clip:
        before, after = (evolve(unit, damage=(n - 1) * unit.level_size) for n in (level - 1, level))
        gains = text(boss_level_text(self._battle, unit, level), "notice")
        now = unit if unit.level == level else after
        cut_in = self._cut_in(now, text(f"LEVEL {level}", "alarm"), gains)
        return Clip(cut_in, partial(motions.transform, before), BOSS_LEVEL)

    def _foil(self, event: ev.Foiled) -> Clip:
        order, why = event.intent.order, self._names.within(wording.reason(event.reason))
        caption = text(why[:1].upper() + why[1:], "good")
        cut_in = self._cut_in(self._battle[event.unit], text(order.weapon, "lost"), caption)
        target = self._battle.state.units.get(order.target)
        facing = (target,) if target and target.on_field else ()
        return Clip(evolve(cut_in, facing=facing), motions.foil, FOIL)

    def _power(self, unit: str, name: str, length: Length, *partners: str) -> Clip:
        crew = joined(map(self._names, partners), ", ")
        title = Text.assemble("with ", crew) if partners else ""
        cut_in = self._cut_in(self._battle[unit], title, text(f"★ {name.upper()} ★", "genre"))
        cut_in = evolve(cut_in, partners=tuple(self._battle[each] for each in partners))
        return Clip(cut_in, motions.power_up, length)
