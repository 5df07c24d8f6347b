"""The hangar, as a party opens it."""

from collections.abc import Iterator

from ggg_tui.party.benches import PartyRebuild, PartyRefit
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text
from ggg_tui.ui.season.refit import RefitPage


class PartyHangar(Hangar):
    """Spends a member's XP. Each purchase is written into the party as it is made."""

    is_base = False

    def __init__(self, bench: PartyRefit) -> None:
        super().__init__(bench, RefitPage)
        self._refit = bench

    def details(self, width: int) -> Iterator[Line]:
        if owed := self._refit.member.debt_words:
            yield text(owed, "bad")
        yield from super().details(width)

    def unit_commands(self) -> Commands:
        usual = super().unit_commands()
        commands = {name: usual[name] for name in ("simulate", "export")}
        if self.bench.unsaved and not self.bench.warning:  # A write has failed.
            commands["save"] = Command(self.bench.store_draft, "save")
        return commands


class RebuildHangar(Hangar):
    """Builds a member freely. It is written into the party when it is saved."""

    is_base = False

    def __init__(self, bench: PartyRebuild) -> None:
        super().__init__(bench)
        self._rebuild = bench

    def unit_commands(self) -> Commands:
        commands = super().unit_commands() | {"save": Command(self._save, "save")}
        del commands["test_fight"]  # It would not lead back here.
        return commands

    def _save(self) -> None:
        self._rebuild.keep()
        self.news = f"{self.bench.draft.sheet.name} is saved in {self._rebuild.file.read().name}."
