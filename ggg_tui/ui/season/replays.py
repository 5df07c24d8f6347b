"""The menu of a run's finished battles, to watch again."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.common.errors import InputError
from ggg_tui.records import save_format
from ggg_tui.season.run import BattleResult
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.season.screen import SeasonScreen


class Replays(SeasonScreen):
    heading = "Replays"
    menu_title = "Battles"
    verb = "watch"

    def items(self) -> Iterator[Item]:
        for battle in self.run.battles:
            words = (
                f"Episode {battle.episode}, at {battle.terms.risk} risk: {battle.result} in Round "
                f"{battle.rounds}.\n\nTaking over starts a battle of its own, and "
                "the run stays as it is."
            )
            watch = partial(self._watch, battle)
            yield Item(battle.terms.name, watch, battle.result, detail=Explained(words))

    def _watch(self, battle: BattleResult) -> None:
        file = self.season.file
        path = file.battle(battle.episode, battle.terms.name) if file else None
        if path is None:
            raise InputError("Its save is gone.")
        loaded = save_format.load(path)
        notice = loaded.notice
        self.app.push_screen(
            ReplayScreen(loaded.record, notice, restarts_log=False, in_season=True)
        )
