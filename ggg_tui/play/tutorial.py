"""The tutorial: a short battle in which each lesson waits until it has been done.

Until the last lesson, every order that is let through brings the lesson nearer and the enemy
holds its ground. So Tension has no time to end the battle early, and no lesson is left undoable.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.library import find_operation
from ggg_tui.data.operation import Operation
from ggg_tui.gm.advice import Adviser
from ggg_tui.gm.bot import Choice
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions.other import BOOST, MANEUVER
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import ATTACK, PASS, Order
from ggg_tui.rules.setup import Readiness
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction, find_option

SEED = 1
HEAD_START = 20  # On Initiative, so that the first thing that happens is the player's Turn.
TRAINEE, TARGET = "KA", "s1"
_COMPLETES: dict[str, Callable[[ev.Event], bool]] = {
    "move": lambda event: isinstance(event, ev.Moved) and event.unit == TRAINEE,
    "attack": lambda event: isinstance(event, ev.Struck) and event.unit == TRAINEE,
    "maim": lambda event: isinstance(event, ev.Maimed) and event.chooser == TRAINEE != event.unit,
    "power": lambda event: isinstance(event, ev.Used) and event.unit == TRAINEE and event.genre > 0,
    "duel": lambda event: isinstance(event, ev.DuelBegan),
    "victory": lambda event: False,
}
_POSTPONED_PURPOSES = (Purpose.ESCAPE, Purpose.TEAMWORK)


class Lesson(NamedTuple):
    title: str
    awaits: str  # The event that completes it, as a key of `_COMPLETES`.
    words: str
    asks: str = ""  # The Action or option to use. If empty, any is allowed.
    weapon: str = ""  # The Weapon to suggest.

    def postpones(self, option: Option) -> bool:
        spends = option.genre or option.takes_action or option.purpose in _POSTPONED_PURPOSES
        return bool(self.asks and spends and option.name != self.asks)


@per_content
def help_topics(content: Content) -> dict[str, dict[str, str]]:
    """The paragraphs of the help screen, by topic and title."""
    return content.read("primer.toml", {"battles": {"*": str}, "seasons": {"*": str}})


@per_content
def lessons(content: Content) -> list[Lesson]:
    lesson = {
        "title": str,
        "awaits": (_COMPLETES, "deed"),
        "words": str,
        "asks?": str,
        "weapon?": str,
    }
    values = content.read("tutorial.toml", {"lesson": [lesson]})
    return [Lesson(**each) for each in values["lesson"]]


def progress(content: Content, events: Iterable[ev.Event]) -> int:
    """The index of the current lesson. It is worked out from the events, so that undo works."""
    index, action = 0, ""
    for event in events:
        lesson = lessons(content)[index]
        if isinstance(event, ev.Acted) and event.unit == TRAINEE:
            action = event.order.action
        # An Attack that happens to Maim does not complete the lesson on Suppress.
        if _COMPLETES[lesson.awaits](event) and (lesson.awaits != "maim" or action == lesson.asks):
            index += 1
    return index


def _may_destroy(turn: Turn, order: Order) -> bool:
    shots = forecast(turn.plan(order).use)
    return any(shot.odds.damage.at_least(shot.target.left) for shot in shots)


class TutorialMatch(Match):
    """A match whose enemy holds still, and whose hints follow the current lesson."""

    @property
    def lesson(self) -> Lesson:
        return lessons(self.content)[progress(self.content, self.record.events())]

    def automatic(self) -> Choice | None:
        turn = self.decision
        if not (isinstance(turn, Turn) and turn.unit.id == TARGET and self.lesson.asks):
            return super().automatic()
        weapons = self.battle.kit(turn.unit).weapons
        shots = (Order(ATTACK, weapon=weapon, target=TRAINEE) for weapon in weapons)
        return Choice(next((shot for shot in shots if not turn.why_not(shot)), Order(MANEUVER)))

    def hint(self) -> Choice:
        """What the lesson asks, or else the Boost that brings it within reach."""
        turn, lesson = self.decision, self.lesson
        if not (lesson.asks and isinstance(turn, Turn | Reaction)):
            return super().hint()
        if isinstance(turn, Reaction):
            return Choice(PASS)
        if asked := self._lesson_answer(turn):
            return Choice(asked)
        boosts = turn.plans(Order(BOOST))
        nearest = min(
            boosts, key=lambda plan: (self._distance_after(plan.order), plan.route.energy)
        )
        return Choice(nearest.order)

    def _lesson_answer(self, turn: Turn) -> SeatAnswer | None:
        lesson = self.lesson
        if lesson.asks not in turn.actions:
            return next(option.id for option in turn.options if option.name == lesson.asks)
        if lesson.asks == BOOST:
            return None
        adviser, weapons = Adviser(turn), self.battle.kit(turn.unit).weapons
        shots = (adviser.best(lesson.asks, weapon) for weapon in weapons)
        legal = [shot for shot in shots if not shot.refusal and not _may_destroy(turn, shot.order)]
        legal = [shot for shot in legal if shot.order.weapon == lesson.weapon] or legal
        return max(legal, key=lambda shot: shot.score).order if legal else None

    def _distance_after(self, order: Order) -> int:
        return (order.to or self.battle[TRAINEE].zone).distance(self.battle[TARGET].zone)

    def why_not_yet(self, answer: SeatAnswer) -> str | None:
        """Why an answer must wait, since it would spoil a later lesson; or None."""
        lesson, decision = self.lesson, self.decision
        if not (lesson.asks and isinstance(decision, Turn | Reaction)):
            return None
        refusal = f"Not yet. This lesson asks for {lesson.asks}."
        if not isinstance(answer, Order):
            chosen = find_option(decision.options, answer)
            return refusal if chosen and lesson.postpones(chosen) else None
        assert isinstance(decision, Turn)
        if answer.action == lesson.asks:
            if answer.weapon and _may_destroy(decision, answer):
                return "Not yet. That could destroy it: use a weaker Weapon."
            return None if answer.weapon or answer.to else "Not yet. Steer to another Zone."
        if answer.action != BOOST or self._lesson_answer(decision):
            return refusal
        return (
            None
            if self._distance_after(answer) < self._distance_after(Order(BOOST))
            else "Not yet. Boost nearer."
        )


def tutorial_operation(content: Content) -> Operation:
    return find_operation(content, str(content.base / "tutorial-operation.toml"))


def begin(content: Content) -> TutorialMatch:
    setup = evolve(tutorial_operation(content), fixed=True).to_setup()
    trainee, target = setup.starters
    ready = evolve(trainee, readiness=Readiness(initiative=HEAD_START))
    setup = evolve(setup, starters=(ready, target))
    return TutorialMatch.begin(content, setup, solo_seats("recruit"), SEED)
