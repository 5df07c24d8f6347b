"""The sentences for a run of events, as they are being written."""

import re

from attrs import define, field
from rich.text import Text

from ggg_tui.records import working
from ggg_tui.records.sentences import Part, Sentence
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.state import State

_SHARED_VERB = re.compile(r"(?<=^leaves it) |(?<=^loses) |(?<=^has) |(?<=^is) ")  # Said once.


@define
class ToldVolley:
    tests: dict[str, ev.AccuracyTested] = field(factory=dict)  # By target.
    sentence: Sentence | None = None


class Passage:
    """The sentences so far, and what is known of the Action under way."""

    def __init__(self, setup: Setup, state: State, who: UnitNames, brief: bool) -> None:
        self.setup, self.units = setup, state.units
        self.brief, self.who = brief, who
        self.sentences: list[Sentence] = []
        self.notes: list[Text] = []  # They wait for the sentence that they explain.
        self.actor = ""
        self.acted: ev.Acted | None = None  # An Action that is told after its Move.
        self.kept = ""  # The unit that is making the attack which it declared.
        self.fired: ev.Fired | None = None  # An attack that may still be answered.
        self.volleys: dict[str, ToldVolley] = {}  # Each unit's latest attack.
        self.unlanded: ev.Struck | None = None  # Another unit may yet take its Damage.
        self.harm: dict[str, Sentence] = {}  # The sentence that told of a unit's latest Damage.
        self.left: dict[str, int] = {}  # Threshold, after that Damage.
        self.used = ""  # The Action or option that was last named.

    def line(self, *parts: Part, style: str = "") -> Sentence:
        self.sentences.append(Sentence(Text.assemble(*parts, style=style)))
        self.place_notes()
        return self.sentences[-1]

    def say(self, unit: str, verb: str, *parts: Part, style: str = "") -> Sentence:
        """Add a clause to the last sentence if that is about the unit, or else begin a new one."""
        if not (self.sentences and self.sentences[-1].has_room_for(unit)):
            self.line(self.who(unit)).unit = unit
        self.place_notes()
        self.sentences[-1].add(verb, *parts, style=style)
        return self.sentences[-1]

    def follow(self, unit: str, by_attack: str, by_itself: str, style: str = "alarm") -> None:
        """Tell what came of a unit's Damage, in the sentence that told of the Damage."""
        sentence = self.harm.get(unit)
        is_attack = sentence is not None and sentence.unit != unit
        if sentence is None or (is_attack and not by_attack):
            self.say(unit, by_itself, style=style)
            return
        words = by_attack if is_attack else by_itself
        verb, *rest = _SHARED_VERB.split(words, maxsplit=1)
        sentence.add(verb, *rest, style=style)
        sentence.closed = True
        self.place_notes(sentence)

    def note(self, label: str, words: str) -> None:
        self.notes.append(working.note(label, words))

    def place_notes(self, sentence: Sentence | None = None) -> None:
        if self.sentences:
            notes = (sentence or self.sentences[-1]).notes
            notes += (note for note in self.notes if note not in notes)
            self.notes = []
