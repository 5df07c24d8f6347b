"""Events as plain sentences. Each style is the name of a role, which the screen colours."""

from collections.abc import Callable, Iterator, Sequence

from rich.text import Text

from ggg_tui.records.attack_text import percent
from ggg_tui.records.narration.abilities import tell_ability
from ggg_tui.records.narration.attacks import tell_attack, tell_damage, tell_unlanded_attack
from ggg_tui.records.narration.edits import repeats_an_edit, tell_edit
from ggg_tui.records.narration.passage import Passage
from ggg_tui.records.narration.surprises import tell_surprise
from ggg_tui.records.narration.turns import tell_action, tell_flow, tell_turn
from ggg_tui.records.sentences import Part
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.orders import Intent
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.state import State, current_setup

Speech = Callable[[int], Text | None]  # The line spoken at the event with this index, if any.
_TELLERS = tell_flow, tell_turn, tell_attack, tell_damage, tell_ability, tell_surprise, tell_edit
_NAMED_WITHIN = 3  # An entry is revealed at most this many events before its use is told.


class Narrator:
    """Turns events into log lines. `brief` leaves out arithmetic, reasons and declarations."""

    def __init__(self, setup: Setup, state: State, brief: bool = False) -> None:
        self.setup = current_setup(setup, state)
        self.state = state
        self.brief = brief
        self.who = UnitNames(state.units)

    def tell(
        self,
        events: Sequence[ev.Event],
        speech: Speech | None = None,
        start: int = 0,
        stop: int | None = None,
    ) -> Iterator[Text]:
        """The lines for the events from `start` to `stop`."""
        log = Passage(self.setup, self.state, self.who, self.brief)
        stop = len(events) if stop is None else stop
        for index in range(start, stop):
            event = events[index]
            if not isinstance(event, ev.Moved | ev.Revealed):
                tell_action(log)
            is_told = index > start and repeats_an_edit(event, events[index - 1])
            for tell in () if is_told or _is_named_next(event, events, index) else _TELLERS:
                tell(log, event)
            if speech and (line := speech(index)):
                tell_action(log)
                (log.sentences[-1] if log.sentences else log.line()).speech.append(line)
        tell_action(log)
        tell_unlanded_attack(log, is_over=stop < len(events))
        log.place_notes()
        for sentence in log.sentences:
            yield from sentence.lines(with_notes=not self.brief)

    def test(self, event: ev.AccuracyTested) -> list[Part]:
        """An Accuracy Test whose attack has yet to land."""
        odds = f" ({percent(event.chance)} to hit)", "faint"
        return ["Rolled ", *self.roll(event), " ", self.who(event.target), odds]

    def roll(self, event: ev.AccuracyTested) -> list[Part]:
        result, kept = event.result, event.roll.total
        verb = "strays from" if result.strayed else "hits" if result.hit else "misses"
        total = f"{result.total - kept:+} = {result.total} against {result.evasion} Evasion: "
        return [(str(kept), "dice"), total, (verb, "strong")]


def _is_named_next(event: ev.Event, events: Sequence[ev.Event], index: int) -> bool:
    """Whether the event reveals an entry that is about to be named anyway."""
    if not isinstance(event, ev.Revealed):
        return False
    for later in events[index + 1 : index + 1 + _NAMED_WITHIN]:
        match later:
            case ev.Used(name=name) | ev.Triggered(name=name) | ev.Fired(weapon=name):
                names = [name]
            case ev.Acted(order=order) | ev.Declared(intent=Intent(order=order)):
                names = [order.action, order.weapon]
            case _:
                names = []
        if event.name in names:
            return True
    return False
