"""Carrying an Intermission into the battle: boons, injuries, and who sits where."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.data.operation import GM, Operation, Placement
from ggg_tui.data.rule_sets import switch_on
from ggg_tui.play.landscapes import SIGNS
from ggg_tui.records.record import Seat
from ggg_tui.rules.grid import Field, Terrain, Zone
from ggg_tui.rules.setup import Cue, Readiness, Setup, Side, Starter
from ggg_tui.rules.sheet import Tier
from ggg_tui.season import enemies
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import ALARM_ROUND, INITIATIVE
from ggg_tui.season.run import Run

MINES = 3  # Zones, for each point.


def seats(run: Run, squad_ai: str, enemy_ai: str) -> list[Seat]:
    players = dict.fromkeys(member.player for member in run.living)
    return [*(Seat(_seat(run, name), name, squad_ai) for name in players), Seat(GM, "GM", enemy_ai)]


def _seat(run: Run, player: str) -> str:
    return f"seat{[member.player for member in run.crew].index(player) + 1}"


def muster(run: Run, operation: Operation) -> Setup:
    setup = _with_company(run, operation).basic_setup()
    crew = dict(zip((starter.id for starter in setup.starters), run.living, strict=False))
    starters = tuple(
        _readied(run, each, crew.get(each.id)) if each.side is Side.SQUAD else _enemy(run, each)
        for each in setup.starters
    )
    setup = evolve(setup, starters=starters, field=_ground(run, setup, operation))
    return switch_on(run.content, setup, run.variants, run.finale)


def _with_company(run: Run, operation: Operation) -> Operation:
    field, setting = operation.field, run.setting
    ally = enemies.in_arc(run.content, setting, setting.ally, Tier.PC, run.arc)
    grunt = enemies.in_arc(run.content, setting, setting.grunts[0], Tier.GRUNT, run.arc)
    come = [Placement(ally, Zone(1, y % field.height)) for y in range(run.boons.get("ally", 0))]
    roused = [
        Placement(grunt, Zone(field.width - 1, y % field.height), cue=Cue(round=ALARM_ROUND))
        for y in range(run.boons.get("alarm", 0))
    ]
    allies, foes = (*operation.allies, *come), (*operation.enemies, *roused)
    return evolve(operation, allies=allies, enemies=foes)


def _scratched(starter: Starter, damage: int) -> int:
    """Never a whole Level, since that would be a Maim that nobody chose."""
    return min(damage, starter.sheet.attributes.threshold - 1)


def _readied(run: Run, starter: Starter, member: Member | None) -> Starter:
    initiative = INITIATIVE * run.boons.get("surprise", 0)
    if member is None:
        seat = _seat(run, run.living[0].player)
        return evolve(starter, seat=seat, readiness=Readiness(initiative=initiative))
    readiness = Readiness(
        damage=_scratched(starter, member.boons.get("dents", 0)),
        energy=-run.boons.get("shortage", 0),
        genre=member.boons.get("genre", 0),
        injury=sum(member.layers()),
        initiative=initiative,
    )
    return evolve(starter, seat=_seat(run, member.player), readiness=readiness)


def _enemy(run: Run, starter: Starter) -> Starter:
    readiness = Readiness(
        damage=_scratched(starter, run.boons.get("sabotage", 0)),
        initiative=INITIATIVE * run.boons.get("ambush", 0),
    )
    secret = starter.secret and not run.boons.get("intel")
    return evolve(starter, readiness=readiness, secret=secret)


def _ground(run: Run, setup: Setup, operation: Operation) -> Field:
    field, boons = setup.field, run.boons
    if boons.get("mire"):
        field = _laid(field, operation.deploy, Terrain.DIFFICULT)
    if boons.get("cover"):
        front = max(zone.x for zone in operation.deploy)
        field = _laid(field, (z for z in operation.deploy if z.x == front), Terrain.DEFENSIVE)
    taken = {starter.zone for starter in setup.starters}
    taken |= {zone for each in setup.objectives for zone in each.zones}
    ahead = {Zone(each.zone.x - step, each.zone.y) for each in operation.enemies for step in (1, 2)}
    mined = Rng(run.seed, "mines", run.episode).shuffled(sorted(ahead - taken))
    return _laid(field, mined[: MINES * boons.get("mines", 0)], Terrain.EXTREME)


def _laid(field: Field, zones: Iterable[Zone], terrain: Terrain) -> Field:
    rows = [list(row) for row in field.rows]
    for zone in zones:
        rows[zone.y][zone.x] = SIGNS[terrain]
    return evolve(field, rows=tuple(map("".join, rows)))
