"""The lobby for a hot-seat game: its mode, operation and seats."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.data.content import Content
from ggg_tui.data.library import first_operation, operations, shipped_operations
from ggg_tui.data.operation import Operation
from ggg_tui.data.printout import tier_name
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.party.battles import linked_file, roster
from ggg_tui.party.party_file import PartyFile
from ggg_tui.play.bots import is_bot_name
from ggg_tui.play.difficulty import Encounter
from ggg_tui.play.lobby import BUDGETS, POINTS, GmChoices, Lobby, Mode
from ggg_tui.play.rereading import Rereading
from ggg_tui.rules.setup import PartyLink, Side, side_name
from ggg_tui.ui.battle.board import minimap
from ggg_tui.ui.battle.gm_choices import remember_choices
from ggg_tui.ui.battle.seats import dice_item, played_by
from ggg_tui.ui.hangar.house_rules import HouseRulesSwitch
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item, cycled, dial
from ggg_tui.ui.kit.text import Line, joined, ruled, text
from ggg_tui.ui.menus.briefing import Briefing, counted, threat_line
from ggg_tui.ui.menus.intents import intents_item
from ggg_tui.ui.menus.operations import operation_detail
from ggg_tui.ui.menus.party_choice import party_choice_item
from ggg_tui.ui.menus.rated import RatedScreen
from ggg_tui.ui.menus.seat_editor import SeatEditor
from ggg_tui.ui.menus.variants import variants_item

MODES = {
    Mode.COOP: ("Co-op", "Each player commands their own units, against the GM."),
    Mode.VERSUS: (
        "Versus",
        "Two sides draft from equal budgets, and meet on a fair map. "
        "A draw goes to the side with more Threshold left.",
    ),
    Mode.GM: (
        "Human GM",
        "A person runs the enemies. While a Rival or a Boss has secrets, "
        "the screen is hidden each time the keyboard changes sides.",
    ),
}
_PARTY = "A party brings its own seats and units, and the debrief awards it XP."


class LobbyBriefing(Briefing):
    """The briefing for a lobby's battle. The save of that battle names the lobby's party."""

    def __init__(self, lobby: Lobby, seed: int | None) -> None:
        super().__init__(*lobby.to_setup(), seed)
        self._party, self._entrants = lobby.party, lobby.entrants()
        self._has_human_gm = lobby.has_human_gm

    def launch(self) -> None:
        if self._party:  # Only now, since the link would keep its difficulty from being found.
            self.setup = self._party.linked(self.setup, self._entrants)
        if self._has_human_gm:
            remember_choices(self.game, self.seats)
        super().launch()


class OperationChoice(Chooser):
    """Chooses a lobby's operation from a list, in which the player's own come first."""

    heading = "Choose an operation"
    menu_title = "Operations"

    def __init__(self, lobby: Lobby, detail: Callable[[Operation, int], Iterable[Line]]) -> None:
        super().__init__()
        shipped, listed = shipped_operations(lobby.content), operations(lobby.content)
        for name, operation in sorted(listed.items(), key=lambda pair: pair[0] in shipped):
            choose = partial(self._choose, lobby, operation)
            self.menu.items.append(Item(name, choose, detail=partial(detail, operation)))

    def _choose(self, lobby: Lobby, operation: Operation) -> None:
        lobby.choose(operation)
        self.game.back()


class HotSeat(Chooser, RatedScreen):
    heading = "Hot-seat"
    menu_title = "Lobby"

    def __init__(self, lobby: Lobby, seed: int | None = None) -> None:
        super().__init__()
        self.lobby = lobby
        self.seed = seed
        settings = self.game.settings
        lobby.last_choices = GmChoices(settings.real_dice, not settings.handovers_off)
        self._house_rules = HouseRulesSwitch(self, self._reread)

    def _reread(self, content: Content) -> None:
        lobby, again = self.lobby, Rereading(self.lobby.content, content)
        if party := lobby.party:
            now = roster(linked_file(content, PartyLink(party.name, party.file, "", ())))
            if [each.key for each in now.entrants] != [each.key for each in party.entrants]:
                raise InputError("The party has changed. Choose it again first.")
            again.add(party.sheets, now.sheets)
            party = now
        operation = again.operation(lobby.operation)
        held = [again.units(player.units) for player in lobby.players]
        lobby.content, lobby.operation, lobby.party = content, operation, party
        for player, sheets in zip(lobby.players, held, strict=True):
            player.units = sheets

    def items(self) -> Iterator[Item]:
        lobby = self.lobby
        start, refusal = text("Start", "strong"), lobby.why_not_start()
        yield Item(start, self._start, refusal=refusal, detail=self._summary)
        yield dial("Mode", MODES[lobby.mode][0], self._turn_mode, self._summary)
        if lobby.mode is Mode.VERSUS:
            yield dial("Budget", f"{lobby.budget} a side", self._turn_budget, self._summary)
            yield dial("Map", lobby.played_operation.name, self._turn_operation, self._map)
        else:
            about = partial(self._operation, lobby.operation)
            line = dial("Operation", lobby.operation.name, self._turn_operation, about)
            yield replace(line, act=self.opens(OperationChoice, lobby, self._operation))
        for seat in lobby.seats:
            note = Text.assemble(played_by(seat.ai), (" ▸", "faint"))
            edit = self.opens(SeatEditor, lobby, seat)
            yield Item(text(seat.name, seat.side), edit, note, detail=self._summary)
        yield Item("Add a seat", self._add_seat, refusal=lobby.why_not_add(), detail=self._summary)
        if lobby.mode is not Mode.VERSUS:
            chosen = lobby.party.name if lobby.party else ""
            yield party_choice_item(self, chosen, self._seat_party, _PARTY)
        yield variants_item(self, lobby, lobby.played_operation.variants)
        yield from self._house_rules.items()
        yield intents_item(lobby)
        chosen_dice = {lobby.rolls_own_dice(seat) for seat in lobby.seats if not seat.ai}
        dice = None if len(chosen_dice) > 1 else next(iter(chosen_dice), bool(lobby.table_dice))
        yield dice_item("Dice", dice, lambda table: lobby.set_all_dice(table=table))

    def encounters(self) -> Iterator[Encounter]:
        lobby = self.lobby
        if not (lobby.mode is Mode.VERSUS or is_bot_name(lobby.gm.ai) or lobby.why_not_start()):
            yield Encounter(self.content, lobby.to_setup()[0], lobby.gm.ai or DEFAULT_LEVEL)

    def _add_seat(self) -> None:
        self.app.push_screen(SeatEditor(self.lobby, self.lobby.add()))

    def _start(self) -> None:
        self.app.push_screen(LobbyBriefing(self.lobby, self.seed))

    def _seat_party(self, file: PartyFile | None) -> None:
        if file or self.lobby.party:
            self.lobby.seat_party(roster(file) if file else None)

    def _turn_mode(self, by: int) -> None:
        modes = (Mode.COOP, Mode.GM) if self.lobby.party else Mode
        self.lobby = self.lobby.in_mode(cycled(self.lobby.mode, modes, by))

    def _turn_budget(self, by: int) -> None:
        self.lobby.budget = cycled(self.lobby.budget, BUDGETS, by)

    def _turn_operation(self, by: int) -> None:
        lobby = self.lobby
        lobby.choose(cycled(lobby.played_operation, lobby.choices(), by))

    def _operation(self, operation: Operation, width: int) -> Iterator[Line]:
        squad = tuple(self.lobby.fielded(Side.SQUAD)) or operation.squad
        odds = map(self.odds_line, self.encounters() if operation is self.lobby.operation else ())
        return operation_detail(evolve(operation, squad=squad), odds, width)

    def _map(self, width: int) -> Iterator[Line]:
        arena = self.lobby.played_operation
        yield from (ruled(arena.name, width), arena.briefing, "")
        yield from minimap(arena.with_sides(*map(self.lobby.fielded, Side)).to_setup())

    def _summary(self, width: int) -> Iterator[Line]:
        lobby = self.lobby
        title, words = MODES[lobby.mode]
        yield from (ruled(title, width), words, "")
        if lobby.party:
            yield text(f"This battle counts for {lobby.party.name}.", "good")
        for seat in lobby.seats:
            foes = [each.sheet for each in lobby.operation.known_enemies]
            sheets = foes if seat is lobby.gm else seat.units
            names = ", ".join(counted(sheet.name for sheet in sheets)) or "no unit"
            yield Text.assemble((f"{seat.name}: ", seat.side), names)
        if not lobby.why_not_start():
            yield from ("", threat_line(self.content, lobby.basic_setup()[0]))
            yield from map(self.odds_line, self.encounters())
        if lobby.mode is Mode.VERSUS:
            sides = dict.fromkeys(seat.side for seat in lobby.seats)
            spent = (
                text(f"{side_name(s, True)} {lobby.spent(s):g}/{lobby.budget}", s) for s in sides
            )
            yield from ("", joined(spent, "   "))
            costs = (f"{tier_name(t)} {n}" for t, n in POINTS.items())
            yield text(f"{', '.join(costs)}. Later Arcs and XP cost more.", "faint")


def new_hot_seat(content: Content) -> HotSeat:
    """The lobby for a co-op game of the first operation."""
    return HotSeat(Lobby(Mode.COOP, first_operation(content)))
