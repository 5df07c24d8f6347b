"""A party's screen: its members, its next battle, and the passing of Episodes and Arcs."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.common.names import printable
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.library import latest_operation
from ggg_tui.data.reading import MAX_NAME, FileError
from ggg_tui.party.battles import OpenBattle, open_battles, roster
from ggg_tui.party.intermission.session import Intermission
from ggg_tui.party.model import MOST_EPISODES, MOST_MEMBERS, MOST_XP_PER_ARC, Party, PartyMember
from ggg_tui.party.party_file import PartyFile
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.season.new_run import check_veterans
from ggg_tui.season.spans import Span
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.party_text import METHODS, member_title, party_lines, to_spend
from ggg_tui.ui.hangar.printing import HTML, ask_to_export
from ggg_tui.ui.kit.menu import Detail, Item, cycled, dial
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.hot_seat import HotSeat
from ggg_tui.ui.paper.party_pages import party_pages
from ggg_tui.ui.party.base import PartyMenu
from ggg_tui.ui.party.intermission.screen import IntermissionScreen
from ggg_tui.ui.party.member import MemberScreen, member_details
from ggg_tui.ui.party.overview import overview
from ggg_tui.ui.party.recruit import Recruit
from ggg_tui.ui.season.menu import SeasonMenu
from ggg_tui.ui.season.new_season import SeasonOptions

COPY = "party.toml"  # The party as it was opened, in a crash report.
_OTHER_ROWS = 6  # The heading, the current line's explanation and the hints.
_ENDINGS = {
    Span.EPISODE: "Genre Points are renewed, and the first two Layers of Plot Armor heal.",
    Span.ARC: "All wounds heal. Each member gains a Genre Point, a Power and room for three "
    "Enhancements, and new gear goes on sale.",
}


class PartyScreen(PartyMenu):
    heading = "GM's table"

    def __init__(self, file: PartyFile) -> None:
        super().__init__(file)
        self._battles: list[OpenBattle] = []
        self._drawn = DrawCache()
        self._intermission = Intermission(file)  # Its log lasts for as long as this screen.

    def on_mount(self) -> None:
        try:
            kept, self._battles = self.file.text(), open_battles(self.file)
        except FileError:
            return
        self.game.restart_input_log([*self.command_line("party"), COPY], lambda: {COPY: kept})

    def lines(self, party: Party) -> Iterator[Item]:
        self.heading, self.menu.title = f"{party.name}: {party.when}", "The party"
        about = partial(self._overview, party)
        for battle in self._battles:
            verb, words = "Record", "This battle is not yet in the party's file."
            if battle.is_correction:
                verb, words = "Correct", "The party's file still has this battle's old ending."
            verb, detail = verb if battle.is_over else "Resume", about(words)
            resume = partial(self.game.resume, battle.path)
            yield Item(text(f"{verb} {battle.operation}", "notice"), resume, detail=detail)
        if party.members:
            detail = about("Choose an operation, and play it with a human GM or in co-op.")
            yield Item(text("Start a battle", "strong"), self._start_a_battle, detail=detail)
            detail = about("Call Tests, run Matches, and keep Plot Armor and Genre Points.")
            run = self.opens(IntermissionScreen, self._intermission)
            yield Item(text("Run an Intermission", "strong"), run, detail=detail)
        yield from map(self._member_item, party.members)
        refusal = f"{MOST_MEMBERS} at most" if len(party.members) >= MOST_MEMBERS else None
        detail = about("Copy a unit that exists, or build a new one.")
        yield Item("Add a member", self.opens(Recruit, self.file), refusal=refusal, detail=detail)
        give = self.asks_number("XP for everyone", "", _give_xp, range(1, MOST_XP_PER_ARC + 1))
        yield Item("Give XP", give, detail=about("For an Episode with no battle, or a head start."))
        for span, name in (Span.EPISODE, "Episode"), (Span.ARC, "Arc"):
            words, change = _ENDINGS[span], partial(Party.end, span=span)
            ask = self.asks_first(f"End the {name}?", f"{words} It gives no XP.", "end it", change)
            yield Item(f"End the {name}", ask, detail=about(words))
        detail = about("Its name, Arc, Episode and plan for XP, and every battle that it fought.")
        edit = self.opens(Particulars, self.file)
        yield Item("Particulars", edit, text("▸", "faint"), detail=detail)
        detail = about("A roguelike run with a copy of the party. This file does not change.")
        yield Item("Start a Season", self._start_a_season, detail=detail)

    def commands(self) -> Commands:
        about = "Write the party's sheets to a file, for printing"
        return super().commands() | {"export": Command(self._print, "print", about)}

    def _print(self) -> None:
        ask_to_export(self, self.file.read().name, HTML, lambda: party_pages(self.file.read()))

    def _member_item(self, member: PartyMember) -> Item:
        note = text(f"{'' if member.death else to_spend(member)} ▸".strip(), "good")
        detail = partial(member_details, member, self.has_colour)
        edit = self.opens(MemberScreen, self.file, member.key)
        return Item(member_title(member), edit, note, detail=detail)

    def _overview(self, party: Party, about: str) -> Detail:
        def detail(width: int) -> Iterator[Line]:
            yield from (text(about, "faint"), "")
            if self.wide and party.members:
                self._drawn.keep_for(party, self.game.settings)
                size = width, self.size.height - _OTHER_ROWS
                yield from self._drawn(size, lambda: overview(party, *size, self.has_colour))
            else:
                yield from party_lines(party, width)

        return detail

    def _start_a_battle(self) -> None:
        lobby = Lobby(Mode.GM, latest_operation(self.content), party=roster(self.file))
        self.app.push_screen(HotSeat(lobby))

    def _start_a_season(self) -> None:
        check_veterans(veterans := self.file.read().veterans())
        self.app.push_screen(SeasonMenu(SeasonOptions(party=veterans)))


def _give_xp(party: Party, xp: int) -> None:
    for member in party.living:
        member.earn(xp)


class Particulars(PartyMenu):
    """Corrects what a party's file says of the party as a whole."""

    menu_title = "Particulars"

    def lines(self, party: Party) -> Iterator[Item]:
        def about(words: str) -> Detail:
            return partial(self._history, party, words)

        def number(label: str, name: str, allowed: range, words: str) -> Item:
            put = Party.set_arc if name == "arc" else lambda p, n: setattr(p, name, n)
            return self.number(label, lambda p: getattr(p, name), put, allowed, about(words))

        def turn_method(by: int) -> None:
            self.file.change(lambda p: setattr(p, "method", cycled(p.method, METHODS, by)))

        self.heading, episodes = f"{party.name}: {party.when}", range(1, MOST_EPISODES + 1)
        rename = self.asks_text(
            "Name", "The party's name.", party.name, lambda p, n: setattr(p, "name", n), MAX_NAME
        )
        yield Item("Name", rename, party.name, detail=about("Its file keeps its own name."))
        words = "It sets starting Genre Points, and the limits on Powers and Enhancements."
        yield number("Arc", "arc", range(1, MAX_ARC + 1), words)
        words = "The next one, counted within the Arc. New gear is on sale only before the first."
        yield number("Episode", "episode", episodes, words)
        words = "The debrief starts with this way to award XP."
        yield dial("Method", text(METHODS[party.method], "strong"), turn_method, about(words))
        words = "The Planned Method shares an Arc's XP among its Episodes."
        yield number("XP in an Arc", "xp_per_arc", range(MOST_XP_PER_ARC + 1), words)
        yield number("Episodes in an Arc", "episodes_per_arc", episodes, words)

    def _history(self, party: Party, about: str, width: int) -> Iterator[Line]:
        yield from (text(about, "faint"), "")
        yield Text.assemble(("File: ", "faint"), printable(str(self.file.path)))
        yield from ("", ruled("Battles, the latest first", width))
        yield from reversed(party.battles.values())
        if not party.battles:
            yield text("None yet.", "faint")
