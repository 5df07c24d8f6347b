"""Who has cause to speak at each event, and in what situation. It reads only public events."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from ggg_tui.abilities.synchro_attack import SynchroAttack, partner_weapons
from ggg_tui.data.voice_file import Occasion, Situation
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions.other import DISENGAGE
from ggg_tui.rules.sheet import LEVELS, Tier
from ggg_tui.rules.state import BEATEN, Fate, State, Unit

LONG_SHOT = 0.4  # The highest chance to hit that counts as one.


class VoiceCue(NamedTuple):
    unit: str
    occasion: Occasion
    situations: frozenset[str]
    foe: str
    ally: str


def is_genre_power(event: ev.Used) -> bool:
    """Whether a Genre Point bought a Power. A Synchro Attack counts as an Action instead."""
    return event.genre > 0 and event.name != SynchroAttack.name and event.detail != "refused"


def reaches_a_boss_level(unit: Unit, event: ev.LevelLost) -> bool:
    """Whether a Boss, as the blow left it, stays in the Level after the one that it has lost."""
    return unit.sheet.has_boss_levels and unit.levels_lost <= event.level < LEVELS


class VoiceCues:
    """Follows a battle's events. Only the units that began it speak, and not Cores or pieces."""

    def __init__(self, opening: State) -> None:
        self._units = opening.units
        self._left = {key: unit.left for key, unit in self._units.items()}
        self._duels = {key: unit.duel for key, unit in self._units.items() if unit.duel}
        self._absent = {key for key, unit in self._units.items() if unit.fate}
        self._fallen = [key for key, unit in self._units.items() if unit.fate in BEATEN]
        self._hurt_by: dict[str, str] = {}
        self._long_shots: set[tuple[str, str]] = set()  # This Turn's, as attacker and target.

    def at(self, event: ev.Event) -> list[VoiceCue]:
        """The cues at the next event, the most pressing first."""
        cues = [self._cue(*cause) for cause in self._causes(event) if self._can_speak(cause[0])]
        self._follow(event)
        return cues

    def _can_speak(self, unit: str) -> bool:
        return unit in self._units and unit not in self._absent

    def _causes(self, event: ev.Event) -> Iterator[tuple[str, Occasion, str]]:
        """Each speaker, with the occasion and the other unit that it is about."""
        match event:
            case ev.Maimed(unit=unit):
                source = self._hurt_by.get(unit, "")
                yield unit, Occasion.MAIMED, source
                if self._are_foes(source, unit):
                    yield source, Occasion.MAIM, unit
            case ev.Left(unit=unit, fate=Fate.DESTROYED | Fate.DISABLED, source=source):
                yield unit, Occasion.DESTROYED, source
                if self._are_foes(source, unit):
                    yield source, Occasion.KILL, unit
            case ev.LevelLost(unit=unit) if self._is_new_boss_level(event):
                yield unit, Occasion.LEVEL, event.source
            case ev.Used() if is_genre_power(event):
                yield event.unit, Occasion.POWER, ""
            case ev.Acted(order=order) if order.action == SynchroAttack.name:
                yield event.unit, Occasion.SYNCHRO, next(iter(partner_weapons(order)), "")
            case ev.Foiled(unit=unit, intent=intent) if intent.is_attack:
                yield unit, Occasion.FOILED, intent.order.target
                yield intent.order.target, Occasion.FOIL, unit

    def _is_new_boss_level(self, event: ev.LevelLost) -> bool:
        unit = self._units.get(event.unit)
        if unit is None or unit.sheet.tier is not Tier.BOSS:  # A Rival's Archetype may be secret.
            return False
        return reaches_a_boss_level(evolve(unit, damage=unit.capacity - self._left[unit.id]), event)

    def _are_foes(self, one: str, other: str) -> bool:
        known = one in self._units and other in self._units
        return known and self._units[one].side is not self._units[other].side

    def _cue(self, speaker: str, occasion: Occasion, other: str) -> VoiceCue:
        unit, foe = self._units[speaker], other if self._are_foes(speaker, other) else ""
        fallen = [key for key in self._fallen if not self._are_foes(speaker, key)]
        foes = [foe] if foe else [key for key in self._units if self._are_foes(speaker, key)]
        bosses = (key for key in foes if self._units[key].sheet.tier is Tier.BOSS)
        holds = {
            Situation.LAST_LEVEL: self._left[speaker] <= unit.level_size,
            Situation.ALLY_DOWN: bool(fallen),
            Situation.LONG_SHOT: (speaker, foe) in self._long_shots,
            Situation.DUEL: speaker in self._duels and foe in ("", self._duels[speaker]),
            Situation.AGAINST_A_BOSS: any(map(self._can_speak, bosses)),
        }
        allies = [other] if occasion is Occasion.SYNCHRO else fallen
        ally = allies[-1] if allies and allies[-1] in self._units else ""
        return VoiceCue(
            speaker, occasion, frozenset(k for k, held in holds.items() if held), foe, ally
        )

    def _follow(self, event: ev.Event) -> None:
        match event:
            case ev.TurnBegan():
                self._long_shots.clear()
            case ev.AccuracyTested() if event.chance <= LONG_SHOT:
                self._long_shots.add((event.unit, event.target))
            case ev.Damaged():
                self._left[event.unit], self._hurt_by[event.unit] = event.left, event.source
            case ev.Restored() if event.unit in self._left:
                self._left[event.unit] += event.threshold
            case ev.DuelBegan():
                self._duels |= {event.unit: event.other, event.other: event.unit}
            case ev.Moved():
                self._end_duel(event.unit)
            case ev.Acted() if event.order.action == DISENGAGE:
                self._end_duel(event.unit)
            case ev.Arrived() if event.unit in self._units:
                self._absent.discard(event.unit)
                self._left[event.unit] = self._units[event.unit].capacity
            case ev.Left():
                self._end_duel(event.unit)
                self._absent.add(event.unit)
                if event.fate in BEATEN and event.unit in self._units:
                    self._fallen.append(event.unit)

    def _end_duel(self, unit: str) -> None:
        self._duels.pop(self._duels.pop(unit, ""), None)
