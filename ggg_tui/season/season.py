"""A run being played. Every change is saved as it is made."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.unsaved import Saver
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.match import Match
from ggg_tui.rules.seeds import hashed_number
from ggg_tui.rules.setup import Setup
from ggg_tui.season import aftermath, battle_setup, intermission, prompts
from ggg_tui.season.crew import Member
from ggg_tui.season.errands import INFIRMARY, STORES, Errand
from ggg_tui.season.folders import MORGUE, is_locked
from ggg_tui.season.morgue import morgue
from ggg_tui.season.offers import Offer, offers
from ggg_tui.season.on_foot import favours
from ggg_tui.season.prompts import Flow, Option, Prompt, ask
from ggg_tui.season.refit import Refit, spend_for
from ggg_tui.season.rewards import REWARDS
from ggg_tui.season.run import Run, Stage
from ggg_tui.season.run_file import OvertakenError, RunFile, run_values
from ggg_tui.season.scene import Scene
from ggg_tui.season.scripts import scripts
from ggg_tui.season.season_rules import season_rules

STORY, REWARD = "story", "reward"
GO_ON, LEAVE = "Go on", "Leave"


def _without_forks(match: Match) -> Match:
    """Stop the match's save from forking, since a run has only one battle for each Episode."""
    if match.save:
        match.save.forbid_forks()
    return match


class Season(Saver):
    """Drives a run through its stages, for the screens and the autopilot alike."""

    what = "The Season"

    def __init__(self, run: Run, file: RunFile | None = None) -> None:
        self.run = run
        self.file = file
        self.scene: Scene | None = None
        self.prompt: Prompt | None = None
        self.ai_levels = "", DEFAULT_LEVEL  # Who plays the squad, and the GM.
        self._activity = ""
        self._answers: list[prompts.AnswerPath] = []
        self._to_write: dict[str, Any] = {}

    @classmethod
    def begin(cls, run: Run, parent: Path | None) -> Season:
        season = cls(run, RunFile.create(parent, run) if parent else None)
        season.save()
        return season

    @classmethod
    def resume(cls, content: Content, folder: Path) -> Season:
        """Open a saved run. If its Scene has changed, go on from the last answer that fits."""
        file, saved = RunFile.open(content, folder)
        season = cls(saved.run, file)
        if saved.activity in (STORY, REWARD, *season.errands) and saved.run.stage is not Stage.OVER:
            season._open(saved.activity)
            for path in saved.answers:
                if not season._try_answer(path):
                    break
        return season

    @property
    def overtaken(self) -> bool:
        return self.file is not None and self.file.overtaken

    def save(self) -> None:
        """Save the run. If the disk refuses, play goes on, and `error` says why."""
        if self.file is None:
            return
        if self.overtaken:
            raise OvertakenError
        if not self._activity:
            self._checkpoint = run_values(self.run)
        self._to_write = self._checkpoint | {
            "doing": self._activity,
            "answers": list(self._answers),
        }
        self.flush()

    def write(self) -> None:
        assert self.file
        self.file.write(self._to_write)
        if self.run.stage is Stage.OVER:
            files.replace(self.file.folder / MORGUE, morgue(self.run))

    # The hangar.

    def refit(self, member: Member) -> Refit:
        def save() -> None:
            self.save()
            if self.error:  # The hangar has no banner for it.
                raise InputError(self.warning)

        return Refit(self.run, member, save)

    def spend_for_all(self) -> None:
        for member in self.run.living:
            spend_for(self.run, member)
        self.save()

    def begin_episode(self) -> None:
        run = self.run
        run.stage, run.agenda = Stage.INTERMISSION, intermission.draw_agenda(run)
        self.open(STORY)

    # Scenes.

    @property
    def errands(self) -> dict[str, Errand]:
        """The errands of this run by name, with those of its rule sets last."""
        added = (errand for rules in season_rules(self.run.variants) for errand in rules.errands)
        return {each.name: each for each in (INFIRMARY, STORES, *added)}

    def open(self, activity: str) -> None:
        """Start the next Scene for `STORY`, the next reward for `REWARD`, or else an errand."""
        self._open(activity)
        self.save()

    def _open(self, activity: str) -> None:
        if self.file:
            self._checkpoint = run_values(self.run)
        self._activity, self._answers, self.scene = activity, [], Scene(self.run, activity)
        flow = {STORY: self._story, REWARD: self._reward}.get(activity, self._errand)
        self._flow = flow(self.scene)
        self._advance(None)

    def answer(self, path: prompts.AnswerPath) -> None:
        if not self._try_answer(path):
            raise InputError("That is not one of the choices.")
        self.save()

    def _try_answer(self, path: prompts.AnswerPath) -> bool:
        option = dict(self.prompt.answers()).get(path) if self.prompt else None
        if option:
            self._answers.append(path)
            self._advance(option)
        return option is not None

    def _advance(self, option: Option | None) -> None:
        try:
            self.prompt = self._flow.send(option) if option else next(self._flow)
        except StopIteration:
            self._close()

    def _close(self) -> None:
        self.prompt, self.scene, self._activity, self._answers = None, None, "", []

    def _story(self, scene: Scene) -> Flow[None]:
        run = self.run
        if owed := favours.debt_due(run):
            scene.title = "A Favour"
            yield from favours.favour(scene, *owed)
        elif run.agenda:
            scene.title = run.agenda[0]
            if script := scripts(run.content, run.held).get(scene.title):
                yield from intermission.play(scene, script)
            run.seen.append(run.agenda.pop(0))
        scene.close()
        yield from ask("", [Option(GO_ON)], GO_ON)
        run.stage = Stage.INTERMISSION if run.agenda else Stage.CHOICE

    def _reward(self, scene: Scene) -> Flow[None]:
        reward = self.run.rewards.pop(0)
        scene.title, choose = REWARDS[reward.kind]
        yield from choose(scene, reward)

    def _errand(self, scene: Scene) -> Flow[None]:
        errand = self.errands[scene.title]
        scene.say(errand.about)
        leave = Option(LEAVE, lambda: LEAVE, worth=0.3)
        while (yield from ask(scene.title, [*errand.options(scene), leave], LEAVE)) != LEAVE:
            pass
        scene.close()

    # Battles.

    def offers(self) -> list[Offer]:
        return offers(self.run)

    def setup_for(self, offer: Offer) -> Setup:
        return battle_setup.build_setup(self.run, offer.operation)

    def accept(self, offer: Offer) -> Match:
        self.run.stage, self.run.terms = Stage.BATTLE, offer.terms
        self.save()
        return self._begin_battle(offer)

    def battle(self) -> Match:
        """The battle under way. If its file is gone, it starts again with the same dice."""
        run = self.run
        assert run.terms
        if self.file and is_locked(self.file.folder):
            self.save()  # Which moves it to a folder that the battle can be saved in.
        if path := self.file and self.file.battle(run.episode, run.terms.name):
            return _without_forks(Match.resume(self.run.content, path))
        found = self.offers()
        return self.accept(next((o for o in found if o.terms.risk is run.terms.risk), found[0]))

    def _begin_battle(self, offer: Offer) -> Match:
        run = self.run
        seed = hashed_number(run.seed, "battles", run.episode) % 10**9
        folder = self.file.battle_folder(run.episode) if self.file else None
        seats = battle_setup.seats(run, *self.ai_levels)
        return _without_forks(
            Match.begin(self.run.content, self.setup_for(offer), seats, seed, folder)
        )

    def settle(self, match: Match) -> None:
        aftermath.settle(self.run, match.record)
        self.save()

    def abandon(self) -> None:
        self._close()
        self.run.end("The squad stood down.")
        self.save()
