"""Builds a battle's setup and seats from the run's boons, injuries and players."""

from collections.abc import Iterable
from copy import copy

from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.data.operation import GM, Operation, PlacedUnit
from ggg_tui.data.rule_sets import switch_on
from ggg_tui.play.landscapes import SIGNS
from ggg_tui.records.record import Seat
from ggg_tui.rules.grid import Field, Terrain, Zone
from ggg_tui.rules.setup import SEASON, Cue, Readiness, Setup, Side, Starter
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.season import bonds, scars
from ggg_tui.season.battles import enemies
from ggg_tui.season.battles.aftermath import LEAST_XP, must_win
from ggg_tui.season.battles.offers import Offer
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.boons import ALARM_ROUND, INITIATIVE
from ggg_tui.season.loot.usability import prototype_gear
from ggg_tui.season.progress.hardships import changed_sheet
from ggg_tui.season.progress.run_changes import prepare_battle
from ggg_tui.season.refit import unspent
from ggg_tui.season.run import BattleResult, Result, Run
from ggg_tui.season.scenes import story

MINES = 3  # Zones, for each point.


def seats(run: Run, squad_ai: str, enemy_ai: str) -> list[Seat]:
    players = dict.fromkeys(member.player for member in run.living)
    return [*(Seat(_seat(run, name), name, squad_ai) for name in players), Seat(GM, "GM", enemy_ai)]


def _seat(run: Run, player: str) -> str:
    return f"seat{[member.player for member in run.crew].index(player) + 1}"


def run_at(run: Run, offer: Offer) -> Run:
    """The run as this battle would find it. For a later Episode's, a copy with no spent boons."""
    if (episode := run.route.episode_of(offer.stop)) <= run.episode:
        return run
    later = copy(run)
    later.episode, later.boons, later.crew = episode, {}, [copy(each) for each in run.crew]
    # Any battle before it uses up what the story has in store for the next one.
    later.battles = [*run.battles, BattleResult(run.episode, offer.terms, Result.VICTORY, 0)]
    for member in later.crew:
        member.boons = {}
    prepare_battle(later)
    return later


def build_setup(run: Run, operation: Operation) -> Setup:
    run, operation = story.changed(run, operation)
    setup = _with_reinforcements(run, operation).basic_setup()
    crew = dict(zip((starter.id for starter in setup.starters), run.living, strict=False))
    starters = tuple(
        _squad_starter(run, each, crew) if each.side is Side.SQUAD else _enemy_starter(run, each)
        for each in setup.starters
    )
    field = _field(run, setup, operation)
    setup = evolve(setup, starters=starters, field=field, open_intents=run.open_intents)
    return switch_on(run.content, setup, run.variants, run.finale)


def _with_reinforcements(run: Run, operation: Operation) -> Operation:
    """The operation, with the allies and enemies that boons add."""
    field, setting = operation.field, run.setting
    ally = enemies.in_arc(run.content, setting, setting.ally, Tier.PC, run.unit_arc)
    grunt = enemies.in_arc(run.content, setting, setting.grunts[0], Tier.GRUNT, run.unit_arc)
    extra_allies = [
        PlacedUnit(ally, Zone(1, y % field.height)) for y in range(run.boons.get("ally", 0))
    ]
    extra_foes = [
        PlacedUnit(grunt, Zone(field.width - 1, y % field.height), cue=Cue(round=ALARM_ROUND))
        for y in range(run.boons.get("alarm", 0))
    ]
    allies, foes = (*operation.allies, *extra_allies), (*operation.enemies, *extra_foes)
    return evolve(operation, allies=allies, enemies=foes)


def _capped_damage(starter: Starter, damage: int) -> int:
    """Starting Damage, capped below a whole Level so that it causes no Maim."""
    return min(damage, starter.sheet.attributes.threshold - 1)


def _squad_starter(run: Run, starter: Starter, crew: dict[str, Member]) -> Starter:
    member = crew.get(starter.id)
    initiative = INITIATIVE * run.boons.get("surprise", 0)
    if member is None:
        seat = _seat(run, run.living[0].player)
        return evolve(starter, seat=seat, readiness=Readiness(initiative=initiative))
    starter = evolve(starter, sheet=changed_sheet(run, starter.sheet))
    readiness = Readiness(
        damage=_capped_damage(starter, member.boons.get("dents", 0)),
        energy=-run.boons.get("shortage", 0),
        genre=member.boons.get("genre", 0),
        injury=sum(member.layers()),
        initiative=initiative,
        up=None if run.finale == SEASON else unspent(member)[0] + LEAST_XP,
    )
    added = *prototype_gear(run, member), *scars.gear(run, member), *bonds.gear(run, member, crew)
    sheet = evolve(starter.sheet, gear=starter.sheet.gear + added)
    if must_win(run):  # There is no other day to live for.
        sheet = _never_fleeing(sheet)
    return evolve(starter, sheet=sheet, seat=_seat(run, member.player), readiness=readiness)


def _never_fleeing(sheet: Sheet) -> Sheet:
    temperament = sheet.temperament
    return evolve(sheet, temperament=evolve(temperament, flee=0)) if temperament.flee else sheet


def _enemy_starter(run: Run, starter: Starter) -> Starter:
    starter = evolve(starter, sheet=changed_sheet(run, starter.sheet))
    readiness = Readiness(
        damage=_capped_damage(starter, run.boons.get("sabotage", 0)),
        initiative=INITIATIVE * run.boons.get("ambush", 0),
    )
    secret = starter.secret and not run.boons.get("intel")
    return evolve(starter, readiness=readiness, secret=secret)


def _field(run: Run, setup: Setup, operation: Operation) -> Field:
    """The field, with the Terrain that boons add."""
    field, boons = setup.field, run.boons
    if boons.get("mire"):
        field = _with_terrain(field, operation.deploy, Terrain.DIFFICULT)
    if boons.get("cover"):
        front = max(zone.x for zone in operation.deploy)
        field = _with_terrain(
            field, (z for z in operation.deploy if z.x == front), Terrain.DEFENSIVE
        )
    taken = {starter.zone for starter in setup.starters}
    taken |= {zone for each in setup.objectives for zone in each.zones}
    ahead = {Zone(each.zone.x - step, each.zone.y) for each in operation.enemies for step in (1, 2)}
    mined = Rng(run.seed, "mines", run.episode).shuffled(sorted(ahead - taken))
    return _with_terrain(field, mined[: MINES * boons.get("mines", 0)], Terrain.EXTREME)


def _with_terrain(field: Field, zones: Iterable[Zone], terrain: Terrain) -> Field:
    rows = [list(row) for row in field.rows]
    for zone in zones:
        rows[zone.y][zone.x] = SIGNS[terrain]
    return evolve(field, rows=tuple(map("".join, rows)))
