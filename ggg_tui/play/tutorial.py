"""Plays a mission of the tutorial: the enemy's script, the right answers, and the verdict."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.data.missions import TIME, Mission, MissionStep, read_mission
from ggg_tui.data.operation import GM, PLAYER
from ggg_tui.data.reading import FileError
from ggg_tui.gm.bot import Choice
from ggg_tui.play.match import Match
from ggg_tui.play.reflex_settings import DEFENSES, KEEP_DIE, POWERS, Reflex
from ggg_tui.play.results import Result, best_results
from ggg_tui.records.outcome_text import ending_text
from ggg_tui.records.record import Record, Seat, SeatAnswer
from ggg_tui.rules.actions.other import MANEUVER
from ggg_tui.rules.events import Struck, TurnBegan
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.objectives import squad
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Phase
from ggg_tui.rules.threats import strongest_plans
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction

HOLD = Order(MANEUVER)  # What a unit does when it is foiled, or the script has nothing for it.
LEVEL = "recruit"  # What the script's seat and the stored results are labelled with.
MOST_TRIES = 120  # The answers that one search for a win may try.


class MissionMatch(Match):
    """A match in which the mission's script plays the enemy and the squad's allies."""

    def __init__(self, content: Content, mission: Mission, record: Record | None = None) -> None:
        self.mission = mission
        reflexes = {DEFENSES: Reflex.NEVER, POWERS: Reflex.NEVER, KEEP_DIE: Reflex.AUTO}
        reflexes |= dict.fromkeys(mission.reactions, Reflex.ASK)
        seats = Seat(PLAYER, "Player", reflexes=reflexes), Seat(GM, "GM", LEVEL)
        super().__init__(content, record or Record(mission.setup, mission.seed, seats, ""))

    def automatic(self) -> Choice | None:
        if self.decision and self.level_for(self.decision):
            return Choice(self._scripted(self.decision))
        return super().automatic()

    def _scripted(self, decision: SeatRequest) -> SeatAnswer:
        state = self.battle.state
        match decision:
            case Declaration(unit=unit):
                round = state.round if state.phase is Phase.ROUND else state.round + 1
                order = self.mission.declarations.get((round, unit.id), HOLD)
                return HOLD if decision.why_not(order) else order
            case Turn(intent=intent) if intent and intent.is_attack:
                return strongest_plans(decision)[0].order
            case Turn(unit=unit):
                order = self.mission.declarations.get((state.round, unit.id), HOLD)
                moves = (plan.order for plan in decision.plans(order.moving(None)))
                goal = order.to or unit.zone
                return min(moves, key=lambda o: goal.distance(o.to or unit.zone), default=HOLD)
            case Pick():  # Of a Maim. A unit keeps its Weapons as long as it can.
                victim = self.battle[decision.subject]
                armed = {gear.area for gear in victim.sheet.gear if gear.weapon}
                return min(decision.choices, key=lambda area: area in armed)
        return PASS

    @property
    def step(self) -> MissionStep | None:
        """The mission's step for this Turn, if it has one."""
        state = self.battle.state
        return self.mission.steps.get((state.round, state.actor.id if state.actor else ""))

    def step_answers(self) -> Iterator[SeatAnswer]:
        """The step's answer, and then the same order with each other Move."""
        decision, step = self.decision, self.step
        if isinstance(decision, Reaction):
            wanted = (each.id for each in decision.legal if step and each.name in step.use)
            yield next(wanted, PASS)
        elif isinstance(decision, Pick):
            yield step.maim if step and step.maim in decision.choices else decision.choices[0]
        elif isinstance(decision, Turn) and step and step.order:
            order, start = step.order, decision.unit.zone
            zones = decision.routes(decision.actions[order.action])
            nearest = sorted(zones, key=(order.to or start).distance)
            orders = (order.moving(None if zone == start else zone) for zone in nearest)
            yield from (each for each in orders if not decision.why_not(each))

    def winning_answer(self, tries: Iterator[int] | None = None) -> SeatAnswer | None:
        """An answer from which the mission's steps go on to win, or None if none is found."""
        tries = tries or count()
        for answer in self.step_answers():
            if next(tries) >= MOST_TRIES:
                break
            record = evolve(self.record, steps=list(self.record.steps))
            trial = MissionMatch(self.content, self.mission, record)
            trial.answer(answer)
            trial.run()
            if trial.won or trial.winning_answer(tries) is not None:
                return answer
        return None

    @property
    def won(self) -> bool:
        return self.outcome is not None and self.outcome.winner is Side.SQUAD

    @property
    def verdict(self) -> str:
        """What a finished mission has taught, or why it was lost."""
        mission, outcome = self.mission, self.outcome
        assert outcome
        if self.won:
            return mission.success
        if outcome.ending is Ending.OUT_OF_TIME:
            return mission.failures[TIME]
        *_, last = (each for each in self.record.events() if isinstance(each, Struck | TurnBegan))
        known = mission.failures.get(last.weapon) if isinstance(last, Struck) else None
        return known or ending_text(outcome, mission.setup)

    def save_win(self) -> None:
        result = Result(0, 0, self.battle.state.round, len(squad(self.battle)), LEVEL)
        best_results.add(_result_name(self.mission), result)


def _result_name(mission: Mission) -> str:
    return f"Tutorial: {mission.setup.name}"


def is_done(mission: Mission) -> bool:
    return best_results.get(_result_name(mission)) is not None


def check_mission(content: Content, path: Path) -> None:
    """Raise `FileError` if a mission's file has mistakes, or if its own steps do not win it."""
    match = MissionMatch(content, read_mission(content, path))
    match.run()
    if match.winning_answer() is None:
        raise FileError(path, "step: these answers do not win the mission")
