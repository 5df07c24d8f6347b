"""Lets one prompt answer all of an attack's reactions, and applies those answers as they fall due.

An attack opens several timing windows, and may Maim several Areas. A person is asked at the first
that matters. Their answer holds an `Ahead`, from which the reflexes answer the rest.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ggg_tui.play.reflexes import Settings, high_stakes_options
from ggg_tui.records.record import Ahead, SeatAnswer, Step
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Acted, Damaged, Event, RoundBegan, TurnBegan
from ggg_tui.rules.later_windows import later_windows
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Pick, SeatRequest, Topic
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.windows import Reaction, Timing


def is_maim(decision: SeatRequest) -> bool:
    return isinstance(decision, Pick) and decision.topic is Topic.MAIM


def _latest_first(steps: Sequence[Step]) -> Iterator[Event]:
    return (event for step in reversed(steps) for event in reversed(step.events))


def _attacker_in(decision: SeatRequest, steps: Sequence[Step]) -> str:
    """The id of the unit whose attack a reaction or a Maim is about, or ""."""
    events = _latest_first(steps)
    match decision:
        case Reaction() if decision.moment.timing is Timing.POWER:
            return next((event.unit for event in events if isinstance(event, Acted)), "")
        case Reaction():
            return decision.moment.source
        case Pick(topic=Topic.MAIM):
            return next((event.source for event in events if isinstance(event, Damaged)), "")
    return ""


def _steps_since_order(attacker: str, steps: Sequence[Step]) -> Sequence[Step]:
    """The steps since the unit's order. There are none unless it is in the middle of one."""
    for index in reversed(range(len(steps) if attacker else 0)):
        if steps[index].state:
            break
        for event in reversed(steps[index].events):
            if isinstance(event, TurnBegan | RoundBegan):
                return ()
            if isinstance(event, Acted) and event.unit == attacker:
                return steps[index + 1 :]
    return ()


def settled(decision: SeatRequest, steps: Sequence[Step], view: Battle) -> Ahead | None:
    """What the seat has said of such decisions in this attack, or None if it is yet to be asked."""
    attacker = _attacker_in(decision, steps)
    since, hostile = _steps_since_order(attacker, steps), _is_enemy(attacker, decision.seat, view)
    said = [step.ahead for step in since if step.ahead and step.seat == decision.seat]
    if is_maim(decision):
        ahead = next((each for each in reversed(said) if each.maims), None)
        foreseen = ahead and any(unit == _subject(decision) for unit, _ in ahead.maims)
        return ahead if foreseen or hostile else None
    reactions = [each for each in said if not each.maims]
    if not (reactions and hostile):
        return None
    return evolve(reactions[-1], use=tuple(key for each in reactions for key in each.use))


def _subject(decision: SeatRequest) -> str:
    assert isinstance(decision, Pick)
    return decision.subject


def is_hostile(reaction: Reaction, view: Battle) -> bool:
    """Whether a window is about what the other side is doing."""
    return _is_enemy(reaction.moment.source, reaction.seat, view)


def _is_enemy(unit_id: str, seat: str, view: Battle) -> bool:
    unit = view.state.units.get(unit_id)
    return unit is not None and unit.side is not view.setup.side_of(seat)


def later_options(
    reaction: Reaction, view: Battle, settings: Settings
) -> list[tuple[Reaction, Option]]:
    """The options that would raise a prompt later in this attack, each with its window."""
    windows = later_windows(reaction) if is_hostile(reaction, view) else ()
    return [(each, o) for each in windows for o in high_stakes_options(each, view, settings)]


def completed(
    given: Ahead, decision: SeatRequest, answer: SeatAnswer, view: Battle, settings: Settings
) -> Ahead | None:
    """A person's `Ahead`, with what their answer implies. None for other kinds of decision."""
    if is_maim(decision):
        return evolve(given, maims=((_subject(decision), Area(str(answer))), *given.maims))
    if not isinstance(decision, Reaction) or decision.moment.timing is Timing.FORMATION:
        return None
    shown = [*((decision, o) for o in decision.legal), *later_options(decision, view, settings)]
    offered = {window.key(option): option for window, option in shown}
    chosen = {key: o for key, o in offered.items() if key in given.use or o.id == answer}
    # Someone who passes, or who strikes back, has accepted what is coming.
    defends = any(option.purpose is not Purpose.OFFENSE for option in chosen.values())
    rescue = defends or (answer != PASS and not chosen)
    skip = tuple(key for key in offered if key not in given.use)
    return evolve(given, skip=skip, rescue=rescue)
