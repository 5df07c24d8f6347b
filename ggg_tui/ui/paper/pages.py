"""What each kind of page holds. The Markdown and the HTML are both written from these."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.data.goals import briefing_notes, counted_names, objective_text, zones_text
from ggg_tui.data.operation import Operation
from ggg_tui.data.printout import FRESH, Standing
from ggg_tui.data.rule_sets import switched_on
from ggg_tui.data.surprise_text import Note, cause_text, gm_notes
from ggg_tui.data.unit_file import Build
from ggg_tui.rules.grid import LEGEND, Field, Terrain, Zone
from ggg_tui.rules.setup import Setup, Side, Starter, Task
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.rules.views import known_setup, redacted


class UnitPage(NamedTuple):
    """A unit and its pilot."""

    content: Content
    build: Build
    standing: Standing = FRESH
    is_redacted: bool = False


class PartyPage(NamedTuple):
    """A party at a glance."""

    name: str
    when: str
    heads: tuple[str, ...]
    rows: list[tuple[str, ...]]
    battles: list[str]
    members: list[UnitPage]  # The living. Each is also a page of its own.


class Token(NamedTuple):
    """A unit of an operation."""

    starter: Starter
    arrives: str = ""  # Empty if it is there from the start.
    is_hidden: bool = False

    @property
    def zone(self) -> Zone | None:
        """Where it is put down, unless it takes another unit's place."""
        return None if self.starter.cue.after else self.starter.zone

    @property
    def role(self) -> str:
        starter = self.starter
        role = "Ally" if starter.allied else starter.side.title()
        return role + ", leader" * starter.leader + ", hidden" * self.is_hidden

    @property
    def standing(self) -> Standing:
        readiness = self.starter.readiness
        return Standing(readiness.damage, readiness.maimed, readiness.genre)


class Map(NamedTuple):
    field: Field
    tokens: list[Token]
    marks: dict[str, set[Zone]]  # The Zones of each of `MARKS` that has any.

    @property
    def terrain(self) -> list[Terrain]:
        """The kinds of Terrain that it has."""
        signs = set("".join(self.field.rows))
        return [terrain for sign, terrain in LEGEND.items() if sign in signs]

    @property
    def groups(self) -> list[list[Token]]:
        """The tokens, with those together that have one name, role and sheet."""
        found: dict[tuple[str, str, Sheet], list[Token]] = {}
        for each in self.tokens:
            found.setdefault((each.starter.name, each.role, each.starter.sheet), []).append(each)
        return list(found.values())


DEPLOY, GOAL, HAZARD, SURPRISE = MARKS = "Deployment", "Objective", "Hazard", "Surprise"


class PlayersPage(NamedTuple):
    """An operation as its briefing tells it."""

    content: Content
    name: str
    briefing: str
    terms: list[tuple[str, str]]  # Each a label, such as "Goal", and its words.
    map: Map


class GmPage(NamedTuple):
    """An operation with all its secrets."""

    content: Content
    name: str
    terms: list[tuple[str, str]]
    map: Map
    surprises: list[Note]
    to_deploy: int  # The squad's units that have no token, since the players place them.

    @property
    def kinds(self) -> list[tuple[Build, list[Token]]]:
        """Each sheet that the GM plays, with the units that have it."""
        found: dict[Sheet, list[Token]] = {}
        for token in self.map.tokens:
            if token.starter.side is Side.ENEMY or token.starter.allied:
                found.setdefault(token.starter.sheet, []).append(token)
        # The designs for the optional rules that are on are among the gear by now.
        return [(Build(evolve(s, dormant=()), (), ""), tokens) for s, tokens in found.items()]


Page = UnitPage | PartyPage | PlayersPage | GmPage


def unit_page(content: Content, build: Build, *, for_players: bool = False) -> UnitPage:
    """For the players, a Rival or a Boss has only what they know as a battle begins."""
    sheet = build.sheet
    if for_players and sheet.tier in (Tier.RIVAL, Tier.BOSS):
        known = Build(redacted(sheet, (), sheet.opened), (), "")
        return UnitPage(content, known, is_redacted=True)
    return UnitPage(content, build)


def operation_pages(operation: Operation, *, for_players: bool = False) -> list[Page]:
    content, setup = operation.content, operation.to_setup()
    players = _players_page(content, known_setup(setup.without_surprises(), Side.SQUAD))
    return [players] if for_players else [players, _gm_page(content, setup)]


def _players_page(content: Content, known: Setup) -> PlayersPage:
    """The briefing names reinforcements, but not their Zones, nor a Boss's later stages."""
    tokens = [Token(each) for each in known.starters if not (each.cue.waits or each.formation)]
    field = Map(known.field, tokens, _marks(known))
    return PlayersPage(content, known.name, known.briefing, list(_terms(known)), field)


def _terms(setup: Setup) -> Iterator[tuple[str, str]]:
    if not setup.has_tasks:
        yield "Goal", setup.goal
    for each in setup.objectives:
        label = "Bonus" if each.optional else "Then" if each.task is Task.ESCAPE else "Goal"
        yield label, objective_text(each, setup)
    if deploy := _marks(setup).get(DEPLOY):
        yield "Deploy", zones_text(deploy)
    for side, label in (Side.SQUAD, "Later allies"), (Side.ENEMY, "Later foes"):
        later = (s for s in setup.starters if s.side is side and s.cue.round and not s.cue.after)
        if names := counted_names(each.name for each in later):
            yield label, names
    yield from (("Also", note) for note in briefing_notes(setup))
    if rule_sets := switched_on(setup):
        yield "Rules", ", ".join(each.title for each in rule_sets)


def _marks(setup: Setup) -> dict[str, set[Zone]]:
    surprises = setup.surprises
    hazards = (*setup.hazards, *(hazard for each in surprises for hazard in each.hazards))
    areas = {
        DEPLOY: [each.formation for each in setup.starters],
        GOAL: [each.zones for each in setup.all_objectives],
        HAZARD: [each.zones for each in hazards],
        SURPRISE: [
            *(each.cause.zones for each in surprises),
            *(change.zones for each in surprises for change in each.terrain),
        ],
    }
    return {mark: set().union(*zones) for mark, zones in areas.items() if any(zones)}


def _gm_page(content: Content, setup: Setup) -> GmPage:
    tokens = [Token(each, _arrival(each, setup)) for each in setup.starters if not each.formation]
    for surprise in setup.surprises:
        cause = cause_text(surprise.cause, setup)
        tokens += (Token(each, _arrival(each, setup, cause), True) for each in surprise.starters)
    field, terms = Map(setup.field, tokens, _marks(setup)), list(_terms(setup.without_surprises()))
    to_deploy = sum(bool(each.formation) for each in setup.starters)
    return GmPage(content, setup.name, terms, field, gm_notes(setup), to_deploy)


def _arrival(starter: Starter, setup: Setup, cause: str = "") -> str:
    cue = starter.cue
    if cue.after:
        before = next(each for each in setup.everyone if each.id == cue.after)
        return f"In the place of {before.name} ({before.id})"
    return cause or ("When called" if cue.called else f"In Round {cue.round}" if cue.round else "")


def placing(token: Token) -> str:
    """Where and when a unit comes, and how often it is replaced."""
    every = token.starter.cue.every
    often = "Replaced every Round" if every == 1 else every and f"Replaced every {every} Rounds"
    return ". ".join(str(each) for each in (token.zone, token.arrives, often) if each)
