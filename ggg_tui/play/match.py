"""A battle being played: the referee, the seats that answer it, and the record of it all."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self

from attrs import evolve

from ggg_tui.common.caches import local_cache
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data.content import Content
from ggg_tui.data.operation import GM, PLAYER
from ggg_tui.data.reading import FileError
from ggg_tui.gm import DEFAULT_LEVEL, LEVELS
from ggg_tui.gm.bot import Choice, Decision
from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.play.ahead import completed, settled
from ggg_tui.play.bots import LoadedBot, is_bot_name
from ggg_tui.play.isolation import IsolatedBot
from ggg_tui.play.playable import why_unplayable
from ggg_tui.play.reflexes import Settings, answer_by_reflex
from ggg_tui.play.table_dice import TableRoll, rolling_seats, table_roll
from ggg_tui.records import save_format
from ggg_tui.records.record import (
    GAME_ROLLS,
    NOTHING_AHEAD,
    Ahead,
    Record,
    Seat,
    Step,
    StepAnswer,
    Throw,
)
from ggg_tui.records.save_file import SaveFile
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.events import DiceTyped, Event, Reasoned
from ggg_tui.rules.orders import PASS, Faces
from ggg_tui.rules.referee import OnRoll, Referee
from ggg_tui.rules.requests import Dice, IllegalAnswerError, Pick, SeatRequest
from ggg_tui.rules.seeds import hashed_number, seeded_faces
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import Outcome, State, Unit
from ggg_tui.rules.views import keeps_secrets, view
from ggg_tui.rules.windows import Reaction

DRAW = "draw"
_REPLACED = f"The {DEFAULT_LEVEL} AI takes its seat."


def solo_seats(level: str = DEFAULT_LEVEL, *, table_dice: bool = False) -> tuple[Seat, ...]:
    return Seat(PLAYER, "Player", table_dice=table_dice), Seat(GM, "GM", level)


def _lacks_its_bot(seat: Seat) -> bool:
    """Whether the seat names a user's bot that has not been loaded, as one from a save does."""
    return is_bot_name(seat.ai) and not isinstance(seat.ai, LoadedBot)


def _missing_bot_notice(seat: Seat) -> str:
    return f"A save never loads {seat.ai}. {_REPLACED}"


def _is_counted(step: Step) -> bool:
    """Whether a step moves the AI's noise on. Who rolls the dice must not change how it plays."""
    return step.answer is not None and not isinstance(step.answer, Throw)


class Match:
    """One battle. `run` plays it until it ends or a person must answer."""

    def __init__(
        self,
        content: Content,
        record: Record,
        save: SaveFile | None = None,
        on_roll: OnRoll | None = None,
    ) -> None:
        self.content = content.under(record.setup.homebrew)
        self.record = record
        self.save = save
        self._on_roll = on_roll
        self.seats = {seat.id: seat for seat in record.seats}
        self.default_reflexes: Mapping[str, str] = {}  # For the reactions that a seat has not set.
        self.notices: list[str] = []
        # Only a match that will never be saved, replayed or taken back can do without them.
        # Its record still gets the final state.
        self.keeps_checkpoints = True
        # Called with each event while the battle still stands as the event left it.
        self.on_event: Callable[[Event], None] | None = None
        self._events: list[Event] = []
        self._side_of = local_cache(record.setup.side_of)
        self._bots: dict[tuple[str, str], IsolatedBot] = {}  # Users' bots, by seat and name.
        self.roll: TableRoll | None = None  # Real dice that are awaited. Then there is no decision.
        self._thrown: Faces = ()  # The faces that answered it, until they are in a step.
        self._restore()

    @classmethod
    def begin(
        cls,
        content: Content,
        setup: Setup,
        seats: Sequence[Seat],
        seed: int | None = None,
        folder: Path | None = None,
        start: State | None = None,
        on_roll: OnRoll | None = None,
    ) -> Self:
        """Start a new battle. With a folder, it is saved there as it goes."""
        started = datetime.now().isoformat(" ", "seconds")
        seed = fresh_seed() if seed is None else seed
        playable = tuple(evolve(s, ai=DEFAULT_LEVEL) if _lacks_its_bot(s) else s for s in seats)
        record = Record(setup, seed, playable, started, start=start)
        match = cls(content, record, SaveFile(folder, record) if folder else None, on_roll)
        match.notices += map(_missing_bot_notice, filter(_lacks_its_bot, seats))
        return match

    @classmethod
    def resume(cls, content: Content, path: Path) -> Match:
        loaded = save_format.load(path)
        if unknown := why_unplayable(content, loaded.record):
            raise FileError(path, f"it can be watched but not played: {unknown}")
        match = cls(content, loaded.record, SaveFile.reopen(path, loaded))
        if loaded.torn:
            match.notices.append(loaded.notice)
        match.replace_missing_bots()
        return match

    def replace_missing_bots(self) -> None:
        for seat in filter(_lacks_its_bot, self.record.seats if self.referee.request else ()):
            self.reseat(evolve(seat, ai=DEFAULT_LEVEL))
            self.notices.append(_missing_bot_notice(seat))

    @property
    def battle(self) -> Battle:
        return self.referee.battle

    @property
    def decision(self) -> SeatRequest | None:
        return self.referee.decision

    @property
    def outcome(self) -> Outcome | None:
        return self.battle.state.outcome

    @property
    def winner(self) -> str | None:
        """Who won: "squad", "enemy" or "draw". None until the battle is over."""
        return str(self.outcome.winner or DRAW) if self.outcome else None

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.ai]

    def view_of(self, seat: str) -> Battle:
        return view(self.battle, self._side_of(seat))

    def secrets_between(self, seat: str, other: str) -> bool:
        """Whether one of the two must not see the other's screen."""
        side_of, state = self._side_of, self.battle.state
        return side_of(seat) is not side_of(other) and any(keeps_secrets(state, s) for s in Side)

    @property
    def hands_over(self) -> bool:
        """False if the players have a screen of their own, so that this one is the GM's."""
        return not self.record.takes_edits or self.seats[GM].handovers

    def needs_handover(self, seat: str, other: str) -> bool:
        return self.hands_over and self.secrets_between(seat, other)

    def toggle_handovers(self) -> None:
        self.reseat(evolve(self.seats[GM], handovers=not self.hands_over))

    def answer(
        self,
        answer: StepAnswer,
        ahead: Ahead = NOTHING_AHEAD,
        *,
        by_hand: bool = True,
        why: str = "",
    ) -> None:
        """Give the pending decision an answer. An illegal one raises, and changes nothing.

        A GM's edit may be given whoever is deciding, and a `Throw` answers `roll`.
        """
        if isinstance(answer, Edit):
            if not self.record.takes_edits:
                raise IllegalAnswerError("only a battle with a human GM takes edits")
            self._tell_referee(answer, "")
            self._append_step(self._roll_dice(GM, answer, by_hand))
            return
        if isinstance(answer, Throw):
            roller = self.roll.seat if self.roll else ""
            self._throw(answer)
            self._append_step(self._roll_dice(roller, answer, by_hand))
            return
        decision, said = self.decision, None
        seat = decision.seat if decision else ""
        if by_hand and isinstance(decision, Reaction | Pick) and not decision.why_not(answer):
            said = completed(ahead, decision, answer, self.view_of(seat), self.reflexes_of(seat))
        self._tell_referee(answer, why)
        step = self._roll_dice(seat, answer, by_hand)
        self._append_step(evolve(step, ahead=said) if said else step)

    def reflexes_of(self, seat: str) -> Settings:
        return self.seats[seat].reflexes, self.default_reflexes

    def _tell_referee(self, answer: StepAnswer, why: str) -> None:
        if isinstance(answer, Throw):
            self._throw(answer)
            return
        decision = self.decision
        if why and decision and not isinstance(answer, Edit):
            self._emit(Reasoned(decision.decider(answer), why))
        self.referee.answer(answer)
        broke_in = isinstance(answer, Edit) and isinstance(decision, Reaction)
        self._interrupted = decision.seat if decision and broke_in else ""

    def _throw(self, throw: Throw) -> None:
        if (roll := self.roll) is None:
            raise IllegalAnswerError("no dice are awaited")
        if faces := throw.faces:
            if reason := roll.why_not(faces):
                raise IllegalAnswerError(reason)
            self._emit(DiceTyped(self.seats[roll.seat].name, roll.dice.sides, faces))
        else:
            whole = evolve(roll.dice, count=roll.count)
            faces = seeded_faces(self.record.seed, self.battle.state.dice_rolled, whole)
        self._thrown = faces
        for start in range(0, roll.count, roll.dice.count):
            self.referee.answer(faces[start : start + roll.dice.count])

    @property
    def owes_a_roll(self) -> bool:
        """Whether dice are awaited from a seat that has since stopped rolling its own."""
        return self.roll is not None and self.roll.seat not in self._rolling

    def level_for(self, decision: SeatRequest) -> str:
        """The AI that answers a decision: the seat's, or the autopilot. Empty if a person does."""
        seat = self.seats[decision.seat]
        if seat.ai or isinstance(decision, Formation):
            return seat.ai
        concerned = [o.unit.id for o in decision.timely] if isinstance(decision, Reaction) else []
        units = [self.battle[key] for key in concerned or [decision.decider(PASS)]]
        return DEFAULT_LEVEL if all(map(self.on_autopilot, units)) else ""

    def on_autopilot(self, unit: Unit) -> bool:
        """Whether the AI plays a person's unit. By default, it plays only the allied ones."""
        mecha = self.battle[unit.owner or unit.id.removesuffix(CORE_MARK)]
        return mecha.allied != (mecha.id in self.seats[mecha.seat].autopilot)

    def toggle_autopilot(self, unit_id: str) -> None:
        seat = self.seats[self.battle[unit_id].seat]
        toggled = {*seat.autopilot} ^ {unit_id}
        self.reseat(evolve(seat, autopilot=tuple(sorted(toggled))))

    def hint(self) -> Choice:
        """What the veteran would answer, knowing only what the seat knows."""
        assert self.decision
        return LEVELS[DEFAULT_LEVEL].decide(self.decision, self.view_of(self.decision.seat), 0)

    def automatic(self) -> Choice | None:
        """The pending answer, if the AI or a person's reflexes give it."""
        if (decision := self.decision) is None:
            return None
        seat, seen = self.seats[decision.seat], self.view_of(decision.seat)
        if level := self.level_for(decision):
            noise = hashed_number(self.record.seed, "minds", self._answer_count)
            return self._bot(seat.id, level).answer(Decision(decision, seen, noise))
        if seat.id == self._interrupted and isinstance(decision, Reaction):
            return None  # An edit may lower the stakes, and must not take the choice away.
        watched = any(self.secrets_between(seat.id, other.id) for other in self.people)
        settings, ahead = self.reflexes_of(seat.id), settled(decision, self.record.steps, seen)
        answer = answer_by_reflex(decision, seen, *settings, watched=watched, ahead=ahead)
        return None if answer is None else Choice(answer)

    def _bot(self, seat_id: str, level: str) -> BuiltInBot | IsolatedBot:
        if not isinstance(level, LoadedBot):
            return LEVELS[level]
        if (seat_id, level) not in self._bots:
            self._bots[seat_id, level] = IsolatedBot(level, level.make, self.battle.rulebook)
        return self._bots[seat_id, level]

    def replace_bot(self, seat_id: str, cause: str) -> str:
        """Give a bot's seat to the default AI. Returns a notice that says so, and why."""
        self.reseat(evolve(self.seats[seat_id], ai=DEFAULT_LEVEL))
        return f"{cause}. {_REPLACED}"

    def advance(self) -> bool:
        """Give one automatic answer. False if a person is needed, or the battle is over."""
        if choice := self.automatic():
            self.answer(choice.answer, by_hand=False, why=choice.why)
        elif self.owes_a_roll:
            self.answer(GAME_ROLLS, by_hand=False)
            return True
        return choice is not None

    def run(self) -> None:
        """Play on until the battle is over, or a person must answer."""
        while self.advance():
            pass

    def reseat(self, seat: Seat) -> None:
        self.seats[seat.id] = seat
        self._rolling = rolling_seats(self.seats.values())
        self._append_step(Step(seats=tuple(self.seats.values())))

    def _emit(self, event: Event) -> None:
        self._events.append(event)
        if self.on_event:
            self.on_event(event)

    def _roll_dice(
        self, seat: str = "", answer: StepAnswer | None = None, by_hand: bool = False
    ) -> Step:
        """Roll dice until a seat must answer, and return what happened as a step."""
        self.roll, thrown, self._thrown = None, self._thrown, ()
        dice = thrown + self.referee.roll(self.record.seed, self._await if self._rolling else None)
        events, self._events = tuple(self._events), []
        kept = self.referee.at_checkpoint if self.keeps_checkpoints else not self.referee.request
        state = self.battle.state.copy() if kept else None
        return Step(seat, answer, by_hand, dice, events, state)

    def _await(self, dice: Dice) -> TableRoll | None:
        self.roll = table_roll(self.battle, dice, self._rolling)
        return self.roll

    def _append_step(self, step: Step) -> None:
        self.record.steps.append(step)
        if _is_counted(step):
            self._answer_count += 1
        if self.save:
            self.save.add()

    def _restore(self) -> None:
        """Go to the record's last checkpoint, and give again the answers made since."""
        record, checkpoint = self.record, self.record.last_checkpoint
        self._interrupted = ""  # The seat that was asked to react as the GM made an edit.
        self._answer_count = sum(map(_is_counted, record.steps))
        kept = 1 if checkpoint is None else checkpoint + 1
        self._rolling = rolling_seats(record.seats_after(record.steps[:kept]))
        battle = Battle(record.setup, self.content.rulebook, record.latest.copy(), self._emit)
        self.referee: Referee = Referee(battle, self._on_roll)
        opening = self._roll_dice()
        if not record.steps:
            self._append_step(opening)
            return
        if not all(map(self._replays_unchanged, record.steps[kept:])):
            self.notices.append(
                "The rules have changed since this save, so its last Action restarts."
            )
            self.rewind(kept)
        self._rolling = rolling_seats(self.seats.values())

    def _replays_unchanged(self, step: Step) -> bool:
        if step.seats:
            self._rolling = rolling_seats(step.seats)
        if step.answer is None:
            return True
        try:
            self._tell_referee(step.answer, step.why)
        except IllegalAnswerError:
            return False
        return self._roll_dice().events == step.events

    def rewind(self, steps: int) -> None:
        """Drop all but the first `steps` steps. `play.undo` says how far a player may go."""
        del self.record.steps[steps:]
        if self.save:
            self.save.undo()
        on_event, self.on_event, self._events = self.on_event, None, []
        self._restore()
        self.on_event = on_event
        if self.record.seats != tuple(self.seats.values()):
            self._append_step(Step(seats=tuple(self.seats.values())))
