"""A party and its members, as plain data, with the changes that a GM makes to them."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from enum import StrEnum
from itertools import chain, count

from attrs import define, field

from ggg_tui.builder.draft import Draft, Values
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold, match
from ggg_tui.data.build_rules import NO_ALLOWANCE, Allowance
from ggg_tui.data.content import Content
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.party.last_battle import LastBattle
from ggg_tui.play.lobby import MOST_SEATS
from ggg_tui.play.roster import maims_for
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.sheet import LAYERS, LEVELS, Area, Sheet, Tier
from ggg_tui.season.crew import Member
from ggg_tui.season.new_run import Veterans
from ggg_tui.season.refit import debt_words, owed, unspent
from ggg_tui.season.run import LENGTHS, Run
from ggg_tui.season.spans import Span

MOST_MEMBERS = 12  # With the dead and the absent.
MOST_PLAYERS = MOST_SEATS - 1  # The GM has a seat too.
MOST_GENRE, MOST_DEBT, MOST_KILLS, MOST_EPISODES = 50, 9, 9999, 99
XP_PER_ARC, EPISODES_PER_ARC = 15, 3  # By default. The rulebook gives 15 XP to a Level (p. 109).
MOST_XP_PER_ARC = 100
GM_SEAT = "GM"
CAREER = ("xp", "arc")  # The keys of a unit file that the party keeps apart from the sheet.


class Method(StrEnum):
    """The rulebook's two ways to award XP (p. 109)."""

    INDIVIDUAL = "individual"
    PLANNED = "planned"


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it is taken."""
    used, numbered = set(map(fold, taken)), (f"{name[: MAX_NAME - 3]} {n}" for n in count(2))
    return next(each for each in chain([name], numbered) if fold(each) not in used)


def why_not_member(sheet: Sheet) -> str | None:
    return None if sheet.tier is Tier.PC and sheet.pilot else "not a PC with a pilot"


@define(eq=False)
class PartyMember(Member):
    """A pilot and a Gear in a party. Its `player` is its seat."""

    key: str = ""  # The name of its table in the file. It never changes.
    unit: str = ""  # The unit that its sheet was first copied from, if `key` does not name that.
    damage: int = 0  # What the Gear starts its next battle with.
    maimed: tuple[Area, ...] = ()
    absent: bool = False

    @property
    def allowance(self) -> Allowance:
        return NO_ALLOWANCE  # A Season's further Enhancements are House.

    @property
    def xp(self) -> int:
        return self.draft.build.xp

    @property
    def bare_values(self) -> Values:
        """Its unit file's values, without the format, the XP and the Arc."""
        return {key: each for key, each in self.values.items() if key not in ("format", *CAREER)}

    @property
    def plot_armor_size(self) -> int:
        return LAYERS * self.layer_size

    @property
    def most_damage(self) -> int:
        return LEVELS * self.sheet.attributes.threshold - 1

    @property
    def levels_lost(self) -> int:
        return min(self.damage, self.most_damage) // self.sheet.attributes.threshold

    @property
    def maims(self) -> tuple[Area, ...]:
        """The Areas that start its next battle Maimed: one for each lost Level."""
        own = (Ability.registry.get(g.original, Ability) for g in self.sheet.gear if not g.lock)
        if any(Flag.NEVER_MAIMED in ability.flags for ability in own):
            return ()
        return maims_for(self.levels_lost, self.maimed)

    @property
    def problems(self) -> list[str]:
        """The build rules that it breaks with no `fiat`. A Mid-Scene Upgrade's debt breaks none."""
        build, budgets = self.draft.build, zip(("UP spent", "PP spent"), self.forgiven, strict=True)
        covered = tuple(budget for budget, beyond_debt in budgets if not beyond_debt)
        return [] if build.fiat else [p for p in build.problems if not p.startswith(covered)]

    def owe(self, up: int, pp: int) -> None:
        """Say how much of what it has overspent is a debt for Mid-Scene Upgrades."""
        up_left, pp_left = unspent(self)
        self.forgiven = max(0, -up_left - up), max(0, -pp_left - pp)

    @property
    def debt_words(self) -> str:
        """In a party, a correction that takes back spent XP leaves a debt too."""
        return debt_words(self, "gains beyond the XP earned", "Mid-Scene Upgrade")

    def end(self, span: Span, *, keeps_wounds: bool = False) -> None:
        """End a span, and the shorter ones with it."""
        wounds = deepcopy(self.wounds)
        for each in span.ended:
            self.rest(each)
        if keeps_wounds:
            self.wounds = wounds

    def set_genre(self, points: int) -> None:
        self.boons["genre"] = points - self.sheet.starting_genre

    def set_xp(self, xp: int) -> None:
        """Correct its XP. It cannot fall below what has been spent."""
        if xp < self.xp and self.xp - xp > min(unspent(self)):
            raise InputError(f"{self.sheet.name} or its pilot has spent more XP than that.")
        self.draft = self.draft.with_value(("xp",), xp)

    def rebuild(self, values: Values) -> None:
        """Replace its sheet. It keeps its XP and Arc, and owes no more than it did."""
        debts = owed(self)
        self.values = values | {key: self.values[key] for key in CAREER}
        self.owe(*debts)


@define
class Party:
    """All that a party's file holds. Change one only inside `PartyFile.change`."""

    content: Content = field(eq=False, repr=False)
    name: str
    members: list[PartyMember] = field(factory=list)
    arc: int = 1
    episode: int = 1  # The one to be played next, counted from the start of the Arc.
    method: Method = Method.INDIVIDUAL
    xp_per_arc: int = XP_PER_ARC
    episodes_per_arc: int = EPISODES_PER_ARC
    battles: dict[str, str] = field(factory=dict)  # A line on each, by `PartyLink.battle`.
    last_battle: LastBattle | None = None

    @property
    def living(self) -> list[PartyMember]:
        return [member for member in self.members if not member.death]

    @property
    def present(self) -> list[PartyMember]:
        """The members who take part in the next battle."""
        return [member for member in self.living if not member.absent]

    @property
    def seats(self) -> list[str]:
        return list(dict.fromkeys(member.player for member in self.members))

    @property
    def between_arcs(self) -> bool:
        """Whether no Episode of this Arc has been played, so that new gear is on sale (p. 103)."""
        return self.episode == 1

    @property
    def when(self) -> str:
        return f"Arc {self.arc}, Episode {self.episode}"

    @property
    def problems(self) -> list[str]:
        return [f"{each.sheet.name}: {why}" for each in self.living for why in each.problems]

    def member(self, key: str) -> PartyMember:
        members = {member.key: member for member in self.members}
        return members[match(key, members, f"member of {self.name}")]

    def correctable(self, battle: str) -> LastBattle | None:
        """What is remembered of the battle with this key, if it is the last that was recorded."""
        last = self.last_battle
        return last if last and last.battle == battle and battle in self.battles else None

    def check_ready(self) -> None:
        """Raise `InputError` unless those who are present can go to battle."""
        if not self.present:
            raise InputError(f"{self.name} has nobody to send")
        for member in self.present:
            if member.problems:
                raise InputError(f"{member.sheet.name} is not legal: {member.problems[0]}")

    def veterans(self) -> Veterans:
        """Those who are present, to begin a Season."""
        self.check_ready()
        return Veterans(self.name, tuple(self.present))

    def as_run(self, seed: int = 0) -> Run:
        """A run with no campaign and no map, for `Scene` and the rest of `season.on_foot`.

        Its crew are the members who are present, and not copies. The seed gives its dice.
        """
        run = Run("", LENGTHS[0], list(self.present), 0.0, len(self.present))
        run.content, run.seed = self.content, seed
        return run

    # Changes.

    def free_seat(self) -> str:
        """A seat for a newcomer: a new one if there is room, or else the one with fewest units."""
        if len(self.seats) >= MOST_PLAYERS:
            return min(self.seats, key=[member.player for member in self.members].count)
        taken = set(map(fold, self.seats))
        return next(name for n in count(1) if fold(name := f"Player {n}") not in taken)

    def reseat(self, member: PartyMember, seat: str) -> None:
        """Give a member to a seat, which may be a new one."""
        others = {fold(each.player): each.player for each in self.members if each is not member}
        if fold(seat) == fold(GM_SEAT):
            raise InputError("that name is the GM's")
        if fold(seat) not in others and len(others) >= MOST_PLAYERS:
            raise InputError(f"a party has at most {MOST_PLAYERS} seats")
        member.player = others.get(fold(seat), seat)

    @property
    def newcomer_xp(self) -> int:
        return min((member.xp for member in self.living), default=0)

    def add(self, draft: Draft) -> PartyMember:
        """Add a copy of a unit. It has at least as much XP as the member who has least."""
        if len(self.members) >= MOST_MEMBERS:
            raise InputError(f"A party has at most {MOST_MEMBERS} members.")
        if reason := why_not_member(draft.sheet):
            raise InputError(f"{draft.sheet.name} is {reason}.")
        if not self.members:
            self.arc = max(self.arc, draft.sheet.arc)
        name = draft.sheet.name
        key = unused_name(name, (n for each in self.members for n in (each.key, each.sheet.name)))
        career = {"xp": max(draft.build.xp, self.newcomer_xp), "arc": self.arc}
        values = (draft if key == name else draft.with_name(key)).values | career
        member = PartyMember.of(self.content, values, self.free_seat())
        member.key = key
        member.owe(0, 0)
        if member.problems:
            raise InputError(f"{name} is not legal in Arc {self.arc}: {member.problems[0]}")
        self.members.append(member)
        return member

    def remove(self, member: PartyMember) -> None:
        self.members.remove(member)
        if self.last_battle:  # A newcomer may be given its key.
            self.last_battle.member.pop(member.key, None)

    def set_arc(self, arc: int) -> None:
        """Correct the Arc. It cannot fall below what the members have bought."""
        before, self.arc = len(self.problems), arc
        for member in self.members:
            member.draft = member.draft.with_value(("arc",), arc)
        if len(self.problems) > before:
            raise InputError(f"Not in Arc {arc}. {self.problems[0]}")

    def end(self, span: Span, *, keeps_wounds: bool = False) -> None:
        """End a Scene, an Episode or an Arc, and the shorter spans with it (pp. 94, 103)."""
        for member in self.living:
            member.end(span, keeps_wounds=keeps_wounds)
        if span is Span.ARC:
            self.set_arc(min(MAX_ARC, self.arc + 1))
            self.episode = 1
        elif span is Span.EPISODE:
            self.episode = min(MOST_EPISODES, self.episode + 1)
