"""Before the first Round: Initiative and formation (p. 96)."""

from collections.abc import Mapping
from itertools import groupby

from ggg_tui.common.classes import define
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.dice import roll_die, systems_test
from ggg_tui.rules.events import Deployed
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import Answer, Placement
from ggg_tui.rules.requests import Flow, SeatRequest
from ggg_tui.rules.roll_terms import ForInitiative
from ggg_tui.rules.state import Phase, Unit
from ggg_tui.rules.teamwork import trade_options
from ggg_tui.rules.views import has_secrets
from ggg_tui.rules.windows import Moment, Timing, find_option, offers_of, open_window, use_option

INITIATIVE = "Initiative"
ESCORT_RANGE = 2


@define
class Formation(SeatRequest):
    """A request for where a seat's units start. Allies may share a Zone."""

    allowed: Mapping[str, tuple[Zone, ...]]
    default: Placement
    options: list[Option]  # What may be done first, by answering with its id.

    def decider(self, answer: Answer) -> str:
        return next(iter(self.allowed))

    def why_not(self, answer: Answer) -> str | None:
        if not isinstance(answer, Placement):
            option = find_option(self.options, answer)
            return option.refusal if option else "the units must be placed first"
        if sorted(unit for unit, _ in answer.zones) != sorted(self.allowed):
            return "every unit needs one Zone"
        if any(zone not in self.allowed[unit] for unit, zone in answer.zones):
            return "outside the deployment Zones"
        return None


def roll_initiative(battle: Battle) -> Flow[Phase]:
    state, bonuses, results = battle.state, {}, {}
    for unit in (unit for unit in battle.present if not unit.owner):
        starter = battle.setup.starter(unit.id)
        head_start = starter.readiness.initiative if starter and not state.round else 0
        bonuses[unit.id] = battle.systems(unit) + head_start
    terms = ForInitiative(bonuses)
    for key, bonus in bonuses.items():
        results[key] = yield from systems_test(
            battle, battle[key], INITIATIVE, systems=bonus, terms=terms
        )
    # The fallen keep a place, at the end, for what they left that ends with their Turn.
    fallen = (key for key in state.initiative if key not in results)
    state.initiative = (*(yield from _rank(battle, results)), *fallen)
    return Phase.FORMATION


def _rank(battle: Battle, results: dict[str, int]) -> Flow[list[str]]:
    """The ids by result, highest first. Those who tie roll a d10 among themselves (p. 97)."""
    ranked: list[str] = []
    unranked = _ties(results)  # A loop, since typed dice can tie any number of times.
    while unranked:
        tied = unranked.pop(0)
        if len(tied) == 1:
            ranked += tied
            continue
        again, terms = {}, ForInitiative(dict.fromkeys(tied, 0), is_tie=True)
        for unit in tied:
            again[unit] = yield from roll_die(battle, battle[unit], INITIATIVE, terms=terms)
        unranked[:0] = _ties(again)
    return ranked


def _ties(results: dict[str, int]) -> list[list[str]]:
    """The ids in groups that have the same result, the highest first."""
    best_first = sorted(results, key=lambda unit: -results[unit])
    return [list(group) for _, group in groupby(best_first, results.get)]


def enter_formation(battle: Battle) -> Flow[Phase]:
    """Have one seat place its units: Base Units first, then by the best Initiative."""
    state = battle.state
    waiting = [battle[unit] for unit in state.initiative if unit in state.unplaced]
    if not waiting:
        yield from _offer_before_the_first_round(battle)
        return Phase.ROUND
    waiting = [unit for unit in waiting if battle.has(unit, Flag.BASE)] or waiting
    seat = waiting[0].seat
    allowed = {unit.id: _zones_for(battle, unit) for unit in waiting if unit.seat == seat}
    options = [option for unit in allowed for option in trade_options(battle, battle[unit])]
    default = _default_placement(battle, allowed)
    answer = yield Formation(seat, allowed, default, options, checkpoint=True)
    if not isinstance(answer, Placement):
        yield from use_option(battle, next(option for option in options if option.id == answer))
        return Phase.FORMATION
    for unit_id, zone in answer.zones:
        battle[unit_id].zone = zone
        state.unplaced = tuple(other for other in state.unplaced if other != unit_id)
        battle.emit(Deployed(unit_id, zone))
    return Phase.FORMATION


def _zones_for(battle: Battle, unit: Unit) -> tuple[Zone, ...]:
    """The Zones where a unit may start: within two of its Base Unit, if it has one."""
    bases = [ally for ally in battle.allies(unit) if battle.has(ally, Flag.BASE)]
    if bases and not battle.has(unit, Flag.BASE):
        taken = {bases[0].zone, *(enemy.zone for enemy in battle.enemies(unit))}
        near = battle.field.around(bases[0].zone, ESCORT_RANGE)
        return tuple(zone for zone in near if zone not in taken) or near
    return next(starter.formation for starter in battle.setup.starters if starter.id == unit.id)


def _default_placement(battle: Battle, allowed: dict[str, tuple[Zone, ...]]) -> Placement:
    """Place each unit in a Zone of its own, as near as can be to the suggested one."""
    chosen: dict[str, Zone] = {}
    for unit in battle.present:
        if unit.id in allowed:
            ranks = ((z in chosen.values(), z.distance(unit.zone), z) for z in allowed[unit.id])
            chosen[unit.id] = min(ranks)[-1]
    return Placement(tuple(chosen.items()))


def _offer_before_the_first_round(battle: Battle) -> Flow[None]:
    offers = offers_of(Ability.offer_in_formation, battle)
    first = battle[battle.state.initiative[0]]
    # A seat with secrets is asked whatever it has, so that being asked gives nothing away.
    secretive = [unit for unit in battle.present if has_secrets(unit)]
    yield from open_window(
        battle, first, offers, lambda: Moment(Timing.FORMATION), always=secretive
    )
