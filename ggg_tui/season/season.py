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
from ggg_tui.rules.dice import hashed_number
from ggg_tui.rules.setup import Setup
from ggg_tui.season import aftermath, asking, intermission, sortie
from ggg_tui.season.asking import Ask, Flow, Option, ask
from ggg_tui.season.crew import Member
from ggg_tui.season.errands import INFIRMARY, STORES, Errand
from ggg_tui.season.folders import MORGUE, is_locked
from ggg_tui.season.morgue import morgue
from ggg_tui.season.offers import Offer, offers
from ggg_tui.season.on_foot import favours
from ggg_tui.season.refit import Refit, spend_for
from ggg_tui.season.run import Run, Stage
from ggg_tui.season.run_file import OvertakenError, RunFile, written
from ggg_tui.season.scene import Scene
from ggg_tui.season.scripts import scripts
from ggg_tui.season.season_rules import season_rules

STORY = "story"
GO_ON, LEAVE = "Go on", "Leave"


def _unforked(match: Match) -> Match:
    """A run has one battle for each Episode, so two copies of the game may not each play it."""
    if match.save:
        match.save.forbid_forks()
    return match


class Season(Saver):
    what = "The Season"

    def __init__(self, run: Run, file: RunFile | None = None) -> None:
        self.run = run
        self.file = file
        self.scene: Scene | None = None
        self.asked: Ask | None = None
        self.levels = "", DEFAULT_LEVEL  # Who plays the squad, and the GM.
        self._doing = ""
        self._answers: list[asking.Path] = []
        self._to_write: dict[str, Any] = {}

    @classmethod
    def begin(cls, run: Run, parent: Path | None) -> Season:
        season = cls(run, RunFile.create(parent, run) if parent else None)
        season.keep()
        return season

    @classmethod
    def resume(cls, content: Content, folder: Path) -> Season:
        """If a later version has changed the Scene, it goes on from the last answer that fits."""
        file, moment = RunFile.open(content, folder)
        season = cls(moment.run, file)
        if moment.doing in (STORY, *season.errands) and moment.run.stage is not Stage.OVER:
            season._open(moment.doing)
            for path in moment.answers:
                if not season._give(path):
                    break
        return season

    @property
    def overtaken(self) -> bool:
        return self.file is not None and self.file.overtaken

    def keep(self) -> None:
        """Save the run. If the disk refuses, play goes on, and `error` says why."""
        if self.file is None:
            return
        if self.overtaken:
            raise OvertakenError
        if not self._doing:
            self._checkpoint = written(self.run)
        self._to_write = self._checkpoint | {"doing": self._doing, "answers": list(self._answers)}
        self.flush()

    def write(self) -> None:
        assert self.file
        self.file.write(self._to_write)
        if self.run.stage is Stage.OVER:
            files.replace(self.file.folder / MORGUE, morgue(self.run))

    # The hangar.

    def refit(self, member: Member) -> Refit:
        def keep() -> None:
            self.keep()
            if self.error:  # The hangar has no banner for it.
                raise InputError(self.warning)

        return Refit(self.run, member, keep)

    def spend_for_all(self) -> None:
        for member in self.run.living:
            spend_for(self.run, member)
        self.keep()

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

    def open(self, doing: str) -> None:
        self._open(doing)
        self.keep()

    def _open(self, doing: str) -> None:
        if self.file:
            self._checkpoint = written(self.run)
        self._doing, self._answers, self.scene = doing, [], Scene(self.run, doing)
        self._flow = self._story(self.scene) if doing == STORY else self._errand(self.scene)
        self._go_on(None)

    def answer(self, path: asking.Path) -> None:
        if not self._give(path):
            raise InputError("That is not one of the choices.")
        self.keep()

    def _give(self, path: asking.Path) -> bool:
        option = dict(self.asked.answers()).get(path) if self.asked else None
        if option:
            self._answers.append(path)
            self._go_on(option)
        return option is not None

    def _go_on(self, option: Option | None) -> None:
        try:
            self.asked = self._flow.send(option) if option else next(self._flow)
        except StopIteration:
            self._close()

    def _close(self) -> None:
        self.asked, self.scene, self._doing, self._answers = None, None, "", []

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
        return sortie.muster(self.run, offer.operation)

    def accept(self, offer: Offer) -> Match:
        self.run.stage, self.run.terms = Stage.BATTLE, offer.terms
        self.keep()
        return self._fight(offer)

    def battle(self) -> Match:
        """The one under way. If its file is gone, it starts again with the same dice."""
        run = self.run
        assert run.terms
        if self.file and is_locked(self.file.folder):
            self.keep()  # Which moves it to a folder that the battle can be saved in.
        if path := self.file and self.file.battle(run.episode, run.terms.name):
            return _unforked(Match.resume(self.run.content, path))
        found = self.offers()
        return self.accept(next((o for o in found if o.terms.risk is run.terms.risk), found[0]))

    def _fight(self, offer: Offer) -> Match:
        run = self.run
        seed = hashed_number(run.seed, "battles", run.episode) % 10**9
        folder = self.file.battle_folder(run.episode) if self.file else None
        seats = sortie.seats(run, *self.levels)
        return _unforked(Match.begin(self.run.content, self.setup_for(offer), seats, seed, folder))

    def settle(self, match: Match) -> None:
        aftermath.settle(self.run, match.record)
        self.keep()

    def abandon(self) -> None:
        self._close()
        self.run.end("The squad stood down.")
        self.keep()
