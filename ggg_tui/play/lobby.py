"""Who sits where in a hot-seat battle, and with which units."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from itertools import combinations, count
from math import ceil

from attrs import define, evolve, field, frozen

from ggg_tui.common.floats import float_sum
from ggg_tui.common.names import fold
from ggg_tui.data.build_rules import STARTING_UP, BuildRules
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.library import first_operation, operations, shipped_units, units
from ggg_tui.data.operation import GM, MAX_SIDE, Operation, open_field
from ggg_tui.data.rule_sets import switch_on
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.roster import Entrant, Roster, readied
from ggg_tui.play.threat import rating
from ggg_tui.records.record import Seat
from ggg_tui.rules.setup import Setup, Side, side_name
from ggg_tui.rules.sheet import Sheet, Tier

LEAST_SEATS, MOST_SEATS = 2, 6
MAX_SEAT_NAME = 12
# What each Tier is worth, by the rulebook (pp. 115, 116).
POINTS = {Tier.GRUNT: 1, Tier.PC: 2, Tier.RIVAL: 2, Tier.BOSS: 4}
# The share of POINTS that each Arc past the first adds, fitted to battles of random builds.
GROWTH = {Tier.GRUNT: 0.25, Tier.PC: 0.2, Tier.RIVAL: 0.2, Tier.BOSS: 0.5}
XP_STEP, GROWTH_PER_XP_STEP = 10, 0.1
BUDGETS = (4, 6, 8, 12, 16, 24, 2)


class Mode(StrEnum):
    COOP = "coop"
    VERSUS = "versus"
    GM = "gm"


@define(eq=False)
class LobbySeat:
    """A seat while it is being set up. With no `ai`, a person plays it."""

    name: str
    side: Side = Side.SQUAD
    units: list[Sheet] = field(factory=list)
    ai: str = ""
    table_dice: bool | None = None  # None follows the lobby.


@frozen
class GmChoices:
    """The dice and the handovers of the last battle with a human GM."""

    real_dice: Mapping[str, bool] = field(factory=dict)  # By a seat's name.
    handovers: bool = True

    def rolled(self, name: str) -> bool:
        """Whether a seat rolled real dice. A new one does if all the others did."""
        own = [real for seat, real in self.real_dice.items() if fold(seat) == fold(name)]
        return all(own or self.real_dice.values() or [False])


@per_content
def cost(content: Content, sheet: Sheet) -> float:
    """What a unit takes from a versus budget, by its Tier, its Arc and the XP that it has spent."""
    earns_xp = sheet.tier in (Tier.PC, Tier.RIVAL)
    xp = max(0, BuildRules(content, sheet).up_spent() - STARTING_UP) if earns_xp else 0
    return round(POINTS[sheet.tier] * growth(sheet.tier, sheet.arc, xp), 2)


def growth(tier: Tier, arc: int, xp: int) -> float:
    """How many times as strong as a new unit one is in this Arc, with this much XP."""
    return 1 + (GROWTH[tier] * (arc - 1) + GROWTH_PER_XP_STEP * (xp // XP_STEP))


def points(content: Content, sheets: Sequence[Sheet]) -> float:
    return round(sum(map(partial(cost, content), sheets)), 2)


class Lobby:
    """A hot-seat battle being set up. It starts ready to play, by default with the usual squad."""

    def __init__(
        self,
        mode: Mode,
        operation: Operation,
        squad: Sequence[Sheet] = (),
        against: Sequence[Sheet] = (),
        level: str = DEFAULT_LEVEL,
        variants: tuple[str, ...] = (),
        open_intents: bool | None = None,
        party: Roster | None = None,
        table_dice: bool | None = None,
        handovers: bool | None = None,
    ) -> None:
        self.content = operation.content
        self.mode = mode
        self.operation = operation
        self.level = level
        self.variants = variants  # In addition to the operation's own.
        self._chosen_intents = open_intents
        self.table_dice = table_dice  # For each seat that has not chosen for itself.
        self.handovers = handovers
        self.last_choices = GmChoices()  # They stand in for those two, where they are None.
        self.gm = LobbySeat("GM", Side.ENEMY, ai="" if mode is Mode.GM else level)
        self.players: list[LobbySeat] = []
        self.budget = BUDGETS[0]
        self.party: Roster | None = None  # It takes no part in versus.
        if mode is Mode.VERSUS:
            self._seat_versus(squad, against)
        elif party:
            self.seat_party(party)
        else:
            self._seat_squad(squad or operation.squad)

    @property
    def open_intents(self) -> bool:
        """Whether intents are open. Until somebody chooses, they are only against an AI GM."""
        if self._chosen_intents is None:
            return self.mode is not Mode.VERSUS and bool(self.gm.ai)
        return self._chosen_intents

    @open_intents.setter
    def open_intents(self, chosen: bool) -> None:
        self._chosen_intents = chosen

    def rolls_own_dice(self, seat: LobbySeat) -> bool:
        """Whether a person in this seat would roll real dice."""
        chosen = self.table_dice if seat.table_dice is None else seat.table_dice
        return (
            self.has_human_gm and self.last_choices.rolled(seat.name) if chosen is None else chosen
        )

    @property
    def has_human_gm(self) -> bool:
        return self.mode is not Mode.VERSUS and not self.gm.ai

    @property
    def hands_over(self) -> bool:
        chosen = self.last_choices.handovers if self.handovers is None else self.handovers
        return chosen or not self.has_human_gm

    def set_all_dice(self, *, table: bool) -> None:
        self.table_dice = table
        for seat in (*self.players, self.gm):
            seat.table_dice = None

    def _seat_versus(self, squad: Sequence[Sheet], against: Sequence[Sheet]) -> None:
        squad = squad or first_operation(self.content).squad[:2]
        rated = (each for each in shipped_units(self.content).values() if each.tier is Tier.PC)
        pairs = combinations((each for each in rated if each not in squad), 2)
        rate = partial(rating, self.content)
        wanted = float_sum(map(rate, squad))
        even = min(pairs, key=lambda pair: abs(float_sum(map(rate, pair)) - wanted), default=squad)
        for side, sheets in zip(Side, (squad, against or even), strict=True):
            self.players.append(LobbySeat(self._next_name(), side, list(sheets)))
        self.budget = ceil(max(points(self.content, player.units) for player in self.players))

    def _seat_squad(self, squad: Sequence[Sheet]) -> None:
        wanted = LEAST_SEATS if self.mode is Mode.COOP else 1
        for index in range(wanted):
            self.add(squad[index::wanted])

    def seat_party(self, party: Roster | None) -> None:
        """Give the seats to a party, or with None go back to the operation's own squad."""
        self.party, self.players = party, []
        if party is None:
            self._seat_squad(self.operation.squad)
            return
        for name in dict.fromkeys(each.seat for each in party.entrants):
            sheets = [each.sheet for each in party.entrants if each.seat == name]
            self.players.append(LobbySeat(name, Side.SQUAD, sheets))

    def entrants(self) -> list[Entrant | None]:
        """The party's member for each unit of the squad, or None for a unit from elsewhere."""
        waiting, found = list(self.party.entrants if self.party else ()), list[Entrant | None]()
        for player in self.players:
            for sheet in player.units:
                alike = [each for each in waiting if each.sheet == sheet]
                own = [each for each in alike if each.seat == player.name]
                found.append(entrant := next(iter(own + alike), None))
                waiting = [each for each in waiting if each is not entrant]
        return found

    def in_mode(self, mode: Mode) -> Lobby:
        """A lobby with the same players in another mode, and that mode's starting units."""
        operation = self.operation if self.operation.squad else first_operation(self.content)
        lobby = Lobby(mode, operation, (), (), self.level, self.variants, self._chosen_intents)
        lobby.table_dice, lobby.gm.table_dice = self.table_dice, self.gm.table_dice
        lobby.handovers, lobby.last_choices = self.handovers, self.last_choices
        if self.party and mode is not Mode.VERSUS and self._fits(mode):
            lobby.party, lobby.players = self.party, self.players
            return lobby
        while len(lobby.players) < len(self.players) and not lobby.why_not_add():
            lobby.add()
        names = [player.name for player in self.players]
        if mode is not Mode.VERSUS and len(lobby.players) <= len(operation.squad):
            lobby._deal_squad(operation)
        for index, player in enumerate(lobby.players):
            player.name = ""
            if index < len(names):
                player.ai, player.table_dice = (
                    self.players[index].ai,
                    self.players[index].table_dice,
                )
        for index, player in enumerate(lobby.players):
            player.name = names[index] if index < len(names) else lobby._next_name()
        return lobby

    def _fits(self, mode: Mode) -> bool:
        return len(self.players) + (mode is Mode.GM) <= MOST_SEATS

    def choose(self, operation: Operation) -> None:
        """Change the operation, and deal out its squad unless the players have chosen their own."""
        untouched = Counter(self.fielded(Side.SQUAD)) == Counter(self.operation.squad)
        self.operation = operation
        if self.mode is Mode.VERSUS or self.party:
            return
        if untouched and len(self.players) <= len(operation.squad):
            self._deal_squad(operation)

    def _deal_squad(self, operation: Operation) -> None:
        for index, player in enumerate(self.players):
            player.units = list(operation.squad[index :: len(self.players)])

    @property
    def played_operation(self) -> Operation:
        """The chosen operation, or an open field if the mode is versus and it has no such map."""
        if self.mode is Mode.VERSUS and not self.operation.versus:
            return open_field(self.content, (), ())
        return self.operation

    def choices(self) -> list[Operation]:
        found = list(operations(self.content).values())
        if self.mode is Mode.VERSUS:
            return [open_field(self.content, (), ()), *(each for each in found if each.versus)]
        return found

    def _next_name(self) -> str:
        taken = {fold(seat.name) for seat in self.seats}
        return next(name for n in count(1) if fold(name := f"Player {n}") not in taken)

    @property
    def seats(self) -> list[LobbySeat]:
        return self.players if self.mode is Mode.VERSUS else [*self.players, self.gm]

    @property
    def _seats_taken(self) -> int:
        """The number of seats that count towards the limits. The GM's counts only in GM mode."""
        return len(self.seats if self.mode is Mode.GM else self.players)

    def draftable(self) -> list[Sheet]:
        own = [each.sheet for each in self.party.entrants] if self.party else []
        return list(dict.fromkeys((*own, *units(self.content).values())))

    def fielded(self, side: Side) -> list[Sheet]:
        return [sheet for player in self.players if player.side is side for sheet in player.units]

    def spent(self, side: Side) -> float:
        return points(self.content, self.fielded(side))

    def why_not_add(self) -> str | None:
        return f"{MOST_SEATS} at most" if self._seats_taken >= MOST_SEATS else None

    def add(self, sheets: Sequence[Sheet] = ()) -> LobbySeat:
        if self.mode is Mode.VERSUS:
            side = min(Side, key=lambda side: sum(p.side is side for p in self.players))
            player = LobbySeat(self._next_name(), side, list(sheets))
        else:
            pcs = (sheet for sheet in self.draftable() if sheet.tier is Tier.PC)
            least_used = min(pcs, key=self.fielded(Side.SQUAD).count)
            player = LobbySeat(self._next_name(), Side.SQUAD, list(sheets) or [least_used])
        self.players.append(player)
        return player

    def why_not_remove(self, seat: LobbySeat) -> str | None:
        if seat is self.gm:
            return "needed"
        return f"{LEAST_SEATS} at least" if self._seats_taken <= LEAST_SEATS else None

    def why_not_name(self, seat: LobbySeat, name: str) -> str | None:
        others = (fold(other.name) for other in self.seats if other is not seat)
        return "another seat has that name" if fold(name) in others else None

    def giver(self, seat: LobbySeat, sheet: Sheet) -> LobbySeat | None:
        """The seat on the same side that `seat` would take a unit from, unless it has one."""
        holders = [p for p in self.players if p.side is seat.side and sheet in p.units]
        if seat in holders:
            return None
        return max(holders, key=lambda each: each.units.count(sheet), default=None)

    def draft(self, seat: LobbySeat, sheet: Sheet) -> None:
        if giver := self.giver(seat, sheet):
            giver.units.remove(sheet)
        seat.units.append(sheet)

    def why_not_draft(self, seat: LobbySeat, sheet: Sheet) -> str | None:
        if self.giver(seat, sheet):
            return None
        fielded = self.fielded(seat.side)
        if self.mode is Mode.VERSUS and points(self.content, [*fielded, sheet]) > self.budget:
            return "over budget"
        return "too many" if len(fielded) + self.played_operation.ally_count >= MAX_SIDE else None

    def why_not_start(self) -> str | None:
        for player in self.players:
            if not player.units:
                return f"{player.name} has no unit"
        if self.mode is not Mode.VERSUS:
            crowded = len(self.fielded(Side.SQUAD)) + len(self.operation.allies) > MAX_SIDE
            return f"a side has at most {MAX_SIDE} units" if crowded else None
        for side in Side:
            if not self.fielded(side):
                return f"{side_name(side, True)} has no seat"
            if self.spent(side) > self.budget:
                return f"{side_name(side, True)} is over budget"
        return None

    def to_setup(self) -> tuple[Setup, tuple[Seat, ...]]:
        setup, seats = self.basic_setup()
        chosen = self.played_operation.with_rule_sets(*self.variants)
        setup = switch_on(chosen.content, setup, chosen.variants, chosen.finale)
        return readied(self.content, setup, self.entrants()), seats

    def basic_setup(self) -> tuple[Setup, tuple[Seat, ...]]:
        """The setup and the seats, before any rule set is switched on."""
        ids = {player: f"seat{n}" for n, player in enumerate(self.players, 1)} | {self.gm: GM}
        owners = [ids[p] for side in Side for p in self.players if p.side is side for _ in p.units]
        if self.mode is Mode.VERSUS:
            setup = self.played_operation.with_sides(*map(self.fielded, Side)).basic_setup()
            # Versus has no GM, so no sheet is hidden.
            setup = evolve(setup.without_secrets(), name=self.played_operation.name, versus=True)
        else:
            setup = self.operation.basic_setup(self.fielded(Side.SQUAD))
        # The first player commands the operation's allies, if anyone takes them off autopilot.
        owners += [owners[0] if s.allied else GM for s in setup.everyone[len(owners) :]]
        seat_of = {each.id: seat for each, seat in zip(setup.everyone, owners, strict=True)}
        setup = setup.with_everyone(lambda each: evolve(each, seat=seat_of[each.id]))
        seats = tuple(
            Seat(
                ids[each],
                each.name,
                each.ai,
                handovers=self.hands_over or each is not self.gm,
                table_dice=self.rolls_own_dice(each),
            )
            for each in self.seats
        )
        return setup.with_intents(open=self.open_intents), seats
