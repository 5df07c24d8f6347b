"""Chooses the lines that units speak. They follow from the record alone, so no save holds them."""

from collections.abc import Sequence
from functools import cached_property, partial

from attrs import evolve, frozen
from rich.text import Text

from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.data.voice_file import ALLY, FOE, PLACEHOLDER, Occasion, SharedVoice
from ggg_tui.data.voices import shared_voices
from ggg_tui.records.narration import Speech
from ggg_tui.records.record import Record
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.records.voice_cues import VoiceCue, VoiceCues
from ggg_tui.rules.edits.field import AddUnit
from ggg_tui.rules.events import Arrived, Event, TurnBegan
from ggg_tui.rules.setup import Starter
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.rules.state import Fate, State, Unit
from ggg_tui.rules.voice import VoiceLine

# The chance that a unit speaks. Unless it is certain, it needs a Turn in which nobody has spoken.
CHANCES = {
    Occasion.DESTROYED: 1.0,
    Occasion.LEVEL: 1.0,
    Occasion.SYNCHRO: 1.0,
    Occasion.KILL: 0.7,
    Occasion.FOILED: 0.6,
    Occasion.MAIMED: 0.4,
    Occasion.MAIM: 0.35,
    Occasion.FOIL: 0.3,
    Occasion.POWER: 0.2,
}
SITUATION_WEIGHT = 4  # How much likelier a line is for fitting the situation.


@frozen
class Spoken:
    unit: str
    words: str
    reply: "Spoken | None" = None  # From the other unit that the event is about.

    @property
    def is_sound(self) -> bool:
        """Whether the line is in brackets, and so describes a sound or a sight."""
        return self.words.startswith("(") and self.words.endswith(")")

    def text(self, names: UnitNames) -> Text:
        words = self.words if self.is_sound else f'"{self.words}"'
        reply = ("\n", self.reply.text(names)) if self.reply else ()
        return Text.assemble(names.pilot(self.unit), ": ", (words, "speech"), *reply)


class Voices:
    """The lines spoken in one battle. Each event is looked at once, however often it is drawn."""

    def __init__(self, content: Content, record: Record) -> None:
        self._content, self._seed, self._opening = content, record.seed, record.opening.copy()
        for starter in record.setup.everyone[len(record.setup.starters) :]:
            self._opening.units.setdefault(starter.id, _awaited(starter))
        self._record = record
        self._restart()

    def spoken_at(self, events: Sequence[Event], index: int) -> Spoken | None:
        """The line spoken at `events[index]`. `events` are the battle's, from its first."""
        known = min(index, len(self._events) - 1)
        if known >= 0 and self._events[known] is not events[known]:  # An order has been undone.
            self._restart()
        for event in events[len(self._events) : index + 1]:
            self._spoken.append(self._next(event))
            self._events.append(event)
        return self._spoken[index]

    def speech(self, events: Sequence[Event], state: State) -> Speech:
        """What the `Narrator` needs to put the lines in the log."""
        return partial(self._text, events, UnitNames(state.units))

    def _text(self, events: Sequence[Event], names: UnitNames, index: int) -> Text | None:
        spoken = self.spoken_at(events, index)
        return spoken.text(names) if spoken else None

    def _restart(self) -> None:
        self._events: list[Event] = []
        self._spoken: list[Spoken | None] = []
        self._cues, self._rng = VoiceCues(self._opening), Rng("voices", self._seed)
        self._said: set[str] = set()
        self._turn_has_speech = False

    @cached_property
    def _shared(self) -> list[SharedVoice]:
        return shared_voices(self._content)

    def _next(self, event: Event) -> Spoken | None:
        if isinstance(event, TurnBegan):
            self._turn_has_speech = False
        elif isinstance(event, Arrived):
            self._meet(event.unit)
        is_quiet, said = not self._turn_has_speech, []
        for cue in self._cues.at(event):
            chance = CHANCES[cue.occasion]
            wants_to = chance == 1 or (is_quiet and self._rng.next() < chance)
            if wants_to and (lines := self._lines(cue)):
                weighted = [x for x in lines for _ in range(SITUATION_WEIGHT if x.when else 1)]
                said.append(self._say(cue, self._rng.one_of(weighted).words))
        return evolve(said[0], reply=said[1] if said[1:] else None) if said else None

    def _meet(self, unit: str) -> None:
        """Give a voice to a unit that arrives, if the GM has added it."""
        setup = self._record.setup
        for step in self._record.steps:
            if isinstance(edit := step.answer, AddUnit) and edit.id == unit:
                self._opening.units[unit] = _awaited(edit.starter(setup))

    def _say(self, cue: VoiceCue, words: str) -> Spoken:
        self._said.add(words)
        self._turn_has_speech = True
        names, units = {FOE: cue.foe, ALLY: cue.ally}, self._opening.units
        return Spoken(cue.unit, PLACEHOLDER.sub(lambda found: units[names[found[1]]].name, words))

    def _lines(self, cue: VoiceCue) -> list[VoiceLine]:
        """The unsaid lines that fit: the unit's own, or else those that it shares with others."""
        sheet = self._opening.units[cue.unit].sheet
        matching = [voice for voice in self._shared if _matches(voice, sheet)]
        own = [*sheet.voice.lines, *(x for each in matching if each.unit for x in each.lines)]
        unsaid = self._unsaid(own, cue)
        has_own = any(line.moment == cue.occasion for line in own)
        if unsaid or (has_own and sheet.tier is not Tier.PC):  # It would be out of character.
            return unsaid
        return self._unsaid([x for each in matching if not each.unit for x in each.lines], cue)

    def _unsaid(self, lines: Sequence[VoiceLine], cue: VoiceCue) -> list[VoiceLine]:
        known = {name for name, unit in ((FOE, cue.foe), (ALLY, cue.ally)) if unit}
        return [
            line
            for line in lines
            if line.moment == cue.occasion
            and line.when in ("", *cue.situations)
            and line.words not in self._said
            and known.issuperset(PLACEHOLDER.findall(line.words))
        ]


def _awaited(starter: Starter) -> Unit:
    """A unit that is silent until it arrives."""
    return evolve(Unit.fresh(starter), fate=Fate.AWAITED)


def _matches(voice: SharedVoice, sheet: Sheet) -> bool:
    """Whether a unit has a voice. One that names no unit and no Tier needs a pilot."""
    return (
        bool(voice.unit or voice.tier or sheet.pilot)
        and voice.unit in ("", fold(sheet.name))
        and voice.tier in ("", sheet.tier)
        and voice.nature in ("", sheet.pilot.nature if sheet.pilot else "")
        and voice.theme in ("", *sheet.voice.themes)
    )
