"""A run's battles, to watch again."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ggg_tui.common.errors import InputError
from ggg_tui.records import save_format
from ggg_tui.season.run import BattleResult
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.season.frame import Frame


class Replays(Frame):
    heading = "Replays"
    menu_title = "Battles"
    verb = "watch"

    def items(self) -> Iterator[Item]:
        for fought in self.run.battles:
            words = (
                f"Episode {fought.episode}, at {fought.terms.risk} risk: {fought.result} in Round "
                f"{fought.rounds}.\n\nTaking over starts a battle of its own, and "
                "the run stays as it is."
            )
            watch = partial(self._watch, fought)
            yield Item(fought.terms.name, watch, fought.result, detail=Explained(words))

    def _watch(self, fought: BattleResult) -> None:
        file = self.season.file
        path = file.battle(fought.episode, fought.terms.name) if file else None
        if path is None:
            raise InputError("Its save is gone.")
        loaded = save_format.load(path)
        notice = save_format.TORN if loaded.torn else ""
        self.app.push_screen(ReplayScreen(loaded.record, notice, restarts_log=False))
