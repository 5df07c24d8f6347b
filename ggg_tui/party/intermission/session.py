"""An Intermission by hand: what the GM has started and answered, its log, and undoing.

An activity is a function of a Scene, such as one Test or one Match. It is kept with the party that
it began from and its answers, so that undoing is playing it again without the last.
"""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import fresh_seed
from ggg_tui.party.intermission import changes
from ggg_tui.party.intermission.called_match import CalledMatch
from ggg_tui.party.intermission.called_test import CalledTest, Roller
from ggg_tui.party.intermission.table_scene import TableScene
from ggg_tui.party.model import Party
from ggg_tui.party.party_file import PartyFile
from ggg_tui.season.prompts import Message, Option, Prompt, played

MOST_ACTIVITIES = 500  # Older ones leave the log, and can no longer be undone.
Play = Callable[[TableScene], object]  # It may return a Flow.
Answer = tuple[int, ...] | str  # An option's place at each level of its tree, or a typed line.


@frozen
class Activity:
    play: Play
    party: Party
    seed: int
    rolled: int  # The dice that the game had rolled before it.
    real_dice: bool
    answers: tuple[Answer, ...] = ()


class Playing:
    """An activity, played as far as its answers go."""

    def __init__(self, activity: Activity) -> None:
        self.activity = evolve(activity, answers=())
        self.scene = TableScene(activity.party, activity.seed, activity.rolled, activity.real_dice)
        self.began_with = self.states
        self._flow = played(activity.play(self.scene))
        self.prompt: Prompt | None = next(self._flow, None)
        for answer in activity.answers:
            self.answer(answer)

    @property
    def states(self) -> changes.States:
        return changes.states(self.scene.party.present)

    def answer(self, answer: Answer) -> None:
        option = self._option(answer)
        self.activity = evolve(self.activity, answers=(*self.activity.answers, answer))
        try:
            self.prompt = self._flow.send(option)
        except StopIteration:
            self.prompt = None

    def _option(self, answer: Answer) -> Option:
        assert self.prompt
        if isinstance(answer, str):
            assert self.prompt.line
            value = self.prompt.line.read(answer)
            return Option(answer, lambda: value)
        option = Option("", under=self.prompt.options)
        for place in answer:
            option = option.under[place]
        return option


class Intermission:
    """Each method that changes a pilot writes the party's file, or else changes nothing."""

    def __init__(self, file: PartyFile, seed: int | None = None) -> None:
        self.file = file
        self._seed = seed
        self.real_dice = False
        self.next_test, self.next_match = CalledTest(Roller("")), CalledMatch()  # As last set up.
        self.revision = object()  # It is replaced at each change, for what is drawn from this.
        self._played: list[Playing] = []

    @property
    def playing(self) -> Playing | None:
        """The activity that waits for an answer, if any."""
        return next((each for each in self._played[-1:] if each.prompt), None)

    @property
    def prompt(self) -> Prompt | None:
        return self.playing.prompt if self.playing else None

    @property
    def log(self) -> list[Sequence[Message]]:
        """What each activity has told, if anything."""
        return [each.scene.told for each in self._played if each.scene.told]

    @property
    def can_undo(self) -> bool:
        return bool(self._played)

    def preview(self) -> TableScene:
        """A Scene in which to work out odds. Nothing that happens in it is kept."""
        return TableScene(self.file.read())

    def start(self, play: Play) -> None:
        assert not self.playing
        if self._seed is None:  # Only now, so that a crash report's replay draws the same one.
            self._seed = fresh_seed()
        rolled = self._played[-1].scene.run.dice if self._played else 0
        playing = Playing(Activity(play, self.file.read(), self._seed, rolled, self.real_dice))
        self._write(playing.began_with, playing.states)
        self._played = [*self._played, playing][-MOST_ACTIVITIES:]

    def answer(self, answer: Answer) -> None:
        """Answer the prompt. A typo raises `InputError`, and the prompt stays."""
        playing = self.playing
        assert playing
        activity, before = playing.activity, playing.states
        playing.answer(answer)
        try:
            self._write(before, playing.states)
        except (InputError, OSError) as error:
            self._played[-1] = restored = Playing(activity)
            if isinstance(error, changes.ConflictError):  # No later answer could be trusted.
                restored.prompt = None
                restored.scene.say(f"{error} This stops here.", "alarm")
            raise

    def undo(self) -> list[Message]:
        """Take back the last answer, or else the start of an activity. Returns what it had told."""
        if not self._played:
            raise InputError("There is nothing to undo.")
        last = self._played[-1]
        if answers := last.activity.answers:
            earlier = Playing(evolve(last.activity, answers=answers[:-1]))
            self._write(last.states, earlier.states)
            self._played[-1] = earlier
            return last.scene.told[len(earlier.scene.told) :]
        self._write(last.states, last.began_with)
        return self._played.pop().scene.told

    def _write(self, before: changes.States, after: changes.States) -> None:
        self.revision = object()
        if after != before:
            self.file.change(lambda party: changes.apply(party, before, after))
