"""A run being played. Every change is saved as it is made."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.reading import FileError
from ggg_tui.data.unsaved import Saver
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.match import Match
from ggg_tui.records.record import Record
from ggg_tui.rules.seeds import hashed_number
from ggg_tui.rules.setup import Setup
from ggg_tui.season import prompts
from ggg_tui.season.battles import aftermath, battle_setup
from ggg_tui.season.battles.offers import Offer, offer_at, offers
from ggg_tui.season.crew import Member
from ggg_tui.season.loot.rewards import REWARDS
from ggg_tui.season.map import travel
from ggg_tui.season.map.errands import FIRST_AID, HOLD, QUARTERMASTER, STORES, Errand, visit
from ggg_tui.season.map.route import STOPS_AN_EPISODE, Stop
from ggg_tui.season.map.stops import STOPS
from ggg_tui.season.on_foot import favours
from ggg_tui.season.progress import profile
from ggg_tui.season.progress.morgue import morgue
from ggg_tui.season.prompts import Flow, Option, Prompt, ask
from ggg_tui.season.refit import Refit, spend_for
from ggg_tui.season.run import REWARD, STOP, STORY, Run, Stage
from ggg_tui.season.scenes import intermission
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_draw import scene_for
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.season.season_rules import season_rules
from ggg_tui.season.storage.folders import MORGUE, is_locked
from ggg_tui.season.storage.run_file import OvertakenError, RunFile, run_values

GO_ON = "Go on"


def _pause(scene: Scene) -> Flow[None]:
    """End a Scene, and wait until the player has read it."""
    scene.close()
    yield from ask("", [Option(GO_ON)], GO_ON)


def _without_forks(match: Match) -> Match:
    """Stop the match's save from forking, since a run has only one battle for each Episode."""
    if match.save:
        match.save.forbid_forks()
    return match


def _unfit_for_a_season(record: Record) -> str | None:
    """What a battle has that could choose its own result, if anything."""
    if record.typed_rolls or any(seat.table_dice for seat in record.seats):
        return "real dice"
    return "edits" if record.takes_edits or record.edit_count else None


class Season(Saver):
    """Drives a run through its stages, for the screens and the autopilot alike."""

    what = "The Season"

    def __init__(self, run: Run, file: RunFile | None = None) -> None:
        self.run = run
        self.file = file
        self.scene: Scene | None = None
        self.prompt: Prompt | None = None
        self.ai_levels = "", DEFAULT_LEVEL  # Who plays the squad, and the GM.
        self.revision = object()  # It is replaced at each change, for what is drawn from the run.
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
        if (
            saved.activity in (STORY, STOP, REWARD, *season.errands)
            and saved.run.stage is not Stage.OVER
        ):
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
        self.revision = object()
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
            if not self.run.simulated:
                profile.update([self.run])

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
        self.run.stage = Stage.INTERMISSION
        self.save()

    # The map.

    @property
    def due(self) -> str:
        """The activity that must be played before the squad goes on, or ""."""
        run = self.run
        if run.rewards and run.stage not in (Stage.BATTLE, Stage.OVER):
            return REWARD
        owes = run.stage is Stage.INTERMISSION and favours.debt_due(run)
        return STORY if owes or run.agenda else ""

    def go(self, stop: Stop) -> None:
        """Go to one of the next stops that is no battle, and begin what happens there."""
        run = self.run
        travel.enter(run, stop)
        kind = travel.known_kind(run, stop)
        if STOPS[kind].play:
            self.open(STOP)
        else:
            run.agenda = [scene_for(run, kind)]
            self.open(STORY)

    def _leave_stop(self) -> None:
        run = self.run
        if run.stage is Stage.CHOICE:
            aftermath.pass_lull(run)
            return
        run.stops_made += 1
        if run.stops_made >= STOPS_AN_EPISODE:
            run.stage = Stage.CHOICE

    # Scenes.

    @property
    def errands(self) -> dict[str, Errand]:
        """The errands of this run by name, with those of its rule sets last."""
        added = (errand for rules in season_rules(self.run.variants) for errand in rules.errands)
        return {each.name: each for each in (HOLD, QUARTERMASTER, FIRST_AID, STORES, *added)}

    def open(self, activity: str) -> None:
        """Start `STORY`, `STOP`, `REWARD` or the errand of that name."""
        self._open(activity)
        self.save()

    def _open(self, activity: str) -> None:
        if self.file:
            self._checkpoint = run_values(self.run)
        self._activity, self._answers, self.scene = activity, [], Scene(self.run, activity)
        flows = {STORY: self._story, STOP: self._stop, REWARD: self._reward}
        self._flow = flows.get(activity, self._errand)(self.scene)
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
        if run.stage is Stage.INTERMISSION and (owed := favours.debt_due(run)):
            scene.title = "A Favour"
            yield from favours.favour(scene, *owed)
            yield from _pause(scene)
        elif run.agenda:
            scene.title = run.agenda[0]
            if script := scripts(run.content, run.held).get(scene.title):
                yield from intermission.play(scene, script)
            if scene.title not in run.seen:
                run.seen.append(scene.title)
            del run.agenda[0]
            yield from _pause(scene)
            self._leave_stop()

    def _stop(self, scene: Scene) -> Flow[None]:
        here = self.run.route.here
        if play := here and STOPS[travel.known_kind(self.run, here)].play:
            yield from play(scene)
            scene.close()
            self._leave_stop()

    def _reward(self, scene: Scene) -> Flow[None]:
        reward = self.run.rewards.pop(0)
        scene.title, choose = REWARDS[reward.kind]
        yield from choose(scene, reward)

    def _errand(self, scene: Scene) -> Flow[None]:
        yield from visit(self.errands[scene.title], scene)
        scene.close()

    # Battles.

    def offers(self) -> list[Offer]:
        return offers(self.run)

    def setup_for(self, offer: Offer) -> Setup:
        return battle_setup.build_setup(battle_setup.run_at(self.run, offer), offer.operation)

    def accept(self, offer: Offer) -> Match:
        travel.enter(self.run, offer.stop)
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
            match = Match.resume(self.run.content, path)
            if what := _unfit_for_a_season(match.record):
                raise FileError(path, f"a Season takes no {what}; delete it to fight this again")
            return _without_forks(match)
        here = run.route.here
        if here and here.column == run.column:
            return self.accept(offer_at(run, here))
        found = self.offers()  # The run was saved with no map.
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
