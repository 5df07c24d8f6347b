"""The Season menu: the campaigns to begin, and the runs to go back to."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ggg_tui.common.names import printable
from ggg_tui.data.content import Content
from ggg_tui.data.pack import broken_packs
from ggg_tui.data.reading import FileError
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.campaign_list import campaign_index, campaigns
from ggg_tui.season.progress import morgue
from ggg_tui.season.progress.profile import Profile
from ggg_tui.season.storage.run_file import RunFile
from ggg_tui.season.storage.run_list import ListedRun, caught_up_profile, listed_runs
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.help import SEASONS
from ggg_tui.ui.season.ending import best_runs
from ggg_tui.ui.season.new_season import NewSeason, SeasonOptions
from ggg_tui.ui.season.records import Records
from ggg_tui.ui.season.screen import episode_track


class SeasonMenu(Chooser):
    heading = "Season"
    menu_title = "Campaigns"
    help_topic = SEASONS

    def __init__(self, options: SeasonOptions | None = None) -> None:
        super().__init__()
        self.options = options or SeasonOptions()
        self._runs: list[ListedRun] = []
        self._profile = Profile({})
        self._campaigns = list(self._campaign_items())

    def on_screen_resume(self) -> None:
        self._runs = sorted(listed_runs(self.content), key=lambda each: not each.unfinished)
        self._profile = caught_up_profile(self._runs)
        self.menu.footer = self._profile.problem

    def _campaign_items(self) -> Iterator[Item]:
        index = campaign_index(self.content)
        for key, setting in campaigns(self.content).items():
            name, note = index.listed_name(setting.file), text(setting.difficulty, "faint")
            begin = self.opens(NewSeason, key, self.options)
            yield Item(name, begin, note, detail=partial(_campaign_detail, setting))
        for pack in broken_packs(self.content):
            yield Item(pack.name, str, refusal="set aside", detail=Explained(pack.notice))

    def items(self) -> Iterator[Item]:
        yield from self._campaigns
        about = Explained("Every Season that has ended, by its score.")
        yield Item("Best runs", self.opens(best_runs, self.content), detail=about)
        about = Explained(
            "Your ranks and feats, what your runs have met, and what is still unseen.",
            self._profile.problem,
        )
        yield Item("Records", self.opens(Records, self._profile), detail=about)
        for listed in self._runs:
            folder, run, problem, _ = listed
            act = partial(self.game.resume, folder)
            if run is None:
                yield Item(printable(folder.name), act, refusal=problem, detail=Explained(problem))
            else:
                note = text(listed.status, "notice" if listed.unfinished else "faint")
                yield Item(
                    run.setting.name, act, note, detail=partial(_run_detail, self.content, folder)
                )


def _campaign_detail(setting: Campaign, width: int) -> Iterator[Line]:
    yield from (ruled(setting.name, width), setting.blurb, "")
    yield text(f"Enemies: {', '.join((*setting.grunts, *setting.rivals))}", "faint")
    yield text("\nSix Episodes take about an hour. The run is saved after every key.", "faint")


def _run_detail(content: Content, folder: Path, width: int) -> Iterator[Line]:
    try:
        run = RunFile.open(content, folder)[1].run
    except FileError as error:
        yield text(error.problems[0], "alarm")
        return
    yield from (ruled(run.started[:16], width), morgue.heading(run), episode_track(run), "")
    for member in run.crew:
        words = f"{member.name}, {member.death or member.draft.sheet.name}"
        yield text(words, "faint" if member.death else "squad")
    yield from ("", run.ending)
