"""Makes an Arc's map from the run's seed."""

from collections.abc import Iterator
from itertools import cycle, pairwise

from ggg_tui.common.rng import Rng
from ggg_tui.season.battles import enemies
from ggg_tui.season.map.route import (
    COLUMNS,
    COLUMNS_AN_EPISODE,
    EPISODES_AN_ARC,
    MOST_LANES,
    SERVICES,
    STOPS_AN_EPISODE,
    Risk,
    Route,
    Stop,
    StopKind,
)
from ggg_tui.season.run import Run

SCRAP = {Risk.LOW: 8, Risk.MEDIUM: 12, Risk.HIGH: 16}  # For a victory.
# What a victory pays besides that and its salvage.
_PRIZES: dict[Risk, list[dict[str, int]]] = {
    Risk.LOW: [{}],
    Risk.MEDIUM: [{"scrap": 10}, {"ally": 1}, {"xp": 1}, {"sabotage": 3, "intel": 1}],
    Risk.HIGH: [
        {"tuning": 2},
        {"scrap": 24},
        {"standing": 1, "tuning": 1},
        {"xp": 3},
    ],
}
_HUNT_PRIZES = {Risk.MEDIUM: {"tuning": 1}, Risk.HIGH: {"prototype": 1}}
_BOSS_PRIZES = {Risk.LOW: {}, Risk.HIGH: {"tuning": 1, "standing": 1}}
_HIDDEN = (None, None, None, None, StopKind.MARKET, StopKind.WORKSHOP, StopKind.TRAINING)
_OPENED_BY = {
    StopKind.MARKET: ("Streetwise", "Diplomacy", "Deception"),
    StopKind.WORKSHOP: ("Craftsmanship", "Vehicles", "Sciences"),
    StopKind.INFIRMARY: ("Medicine", "Survival", "Humanistics"),
    StopKind.TRAINING: ("Athletics", "Combat", "Presence"),
    StopKind.INTELLIGENCE: ("Stealth", "Electronics", "Investigation"),
}
BYWAYS = 3  # The stops of an Arc that a Skill or Trait opens.


def make_route(run: Run) -> Route:
    """The map of the run's present Arc."""
    rng = Rng(run.seed, "route", run.arc)
    lanes, is_last = rng.one_of((3, MOST_LANES, MOST_LANES)), run.arc == run.last_arc
    services = cycle(rng.shuffled(SERVICES))
    missions = cycle(dict.fromkeys(rng.shuffled(run.setting.missions)))
    columns: list[list[Stop]] = []
    for episode in range(EPISODES_AN_ARC):
        for kinds in _stop_kinds(rng, lanes, services):
            columns.append([_stop(rng, len(columns), *each) for each in enumerate(kinds)])
        if episode < EPISODES_AN_ARC - 1:
            columns.append(list(_operations(rng, len(columns), lanes, missions)))
    columns.append([_boss(lane, risk, is_last) for lane, risk in enumerate(_BOSS_PRIZES)])
    for before, after in pairwise(columns):
        _link(rng, before, after)
    stops = [stop for column in columns for stop in column]
    for stop in rng.shuffled([s for s in stops if s.column and s.kind in _OPENED_BY])[:BYWAYS]:
        stop.opened_by = rng.one_of(_OPENED_BY[stop.kind])
    if is_last:
        _remove_training(stop for stop in stops if stop.column >= COLUMNS - COLUMNS_AN_EPISODE)
    return Route(run.arc, rng.one_of(enemies.possible_finales(run)).title, stops)


def _remove_training(stops: Iterator[Stop]) -> None:
    """Put Scenes in place of training, for an Episode whose XP could never be spent."""
    for stop in stops:
        if stop.kind is StopKind.TRAINING:
            stop.kind, stop.opened_by = StopKind.SCENE, ""
        elif stop.hides is StopKind.TRAINING:
            stop.hides = None


def _stop_kinds(rng: Rng, lanes: int, services: Iterator[StopKind]) -> list[list[StopKind]]:
    """The kinds in an Episode's two columns. The first is mostly Scenes, and the second not."""
    first = [StopKind.SCENE, StopKind.UNKNOWN, StopKind.SCENE, next(services)][:lanes]
    second = [next(services) for _ in range(lanes - 1)]
    return [rng.shuffled(first), rng.shuffled([*second, StopKind.SCENE])]


def _stop(rng: Rng, column: int, lane: int, kind: StopKind) -> Stop:
    return Stop(column, lane, kind, hides=rng.one_of(_HIDDEN) if kind is StopKind.UNKNOWN else None)


def _reward(risk: Risk, prize: dict[str, int]) -> dict[str, int]:
    return prize | {"scrap": SCRAP[risk] + prize.get("scrap", 0)}


def _operations(rng: Rng, column: int, lanes: int, missions: Iterator[str]) -> Iterator[Stop]:
    """An Episode's operations: one of each risk, and a lull if there is room. One is a hunt."""
    hunted = rng.one_of((Risk.MEDIUM, Risk.HIGH))
    for lane, risk in enumerate(rng.shuffled([*Risk, None][:lanes])):
        if risk is None:
            yield Stop(column, lane, StopKind.LULL)
        elif risk is hunted:
            reward = _reward(risk, _HUNT_PRIZES[risk])
            yield Stop(column, lane, StopKind.HUNT, risk=risk, mission="leader", reward=reward)
        else:
            mission, reward = next(missions), _reward(risk, rng.one_of(_PRIZES[risk]))
            yield Stop(column, lane, StopKind.OPERATION, risk=risk, mission=mission, reward=reward)


def _boss(lane: int, risk: Risk, is_last: bool) -> Stop:
    reward = {} if is_last else _reward(Risk.HIGH, _BOSS_PRIZES[risk])
    return Stop(COLUMNS - 1, lane + 1, StopKind.BOSS, risk=risk, mission="leader", reward=reward)


def _link(rng: Rng, before: list[Stop], after: list[Stop]) -> None:
    """Join two columns. There are always two or more ways to an operation, and on from one."""
    if after[0].kind is StopKind.BOSS:
        for stop in before:
            stop.leads_to = [each.lane for each in after]
        return
    for stop in before:
        stop.leads_to = [stop.lane]
    for upper, lower in pairwise(before):
        ways = [(upper, lower), (lower, upper)]
        to_operations = after[0].column % COLUMNS_AN_EPISODE == STOPS_AN_EPISODE
        for start, end in ways if to_operations else [rng.one_of(ways)]:
            start.leads_to = sorted([*start.leads_to, end.lane])
    if after[0].column % COLUMNS_AN_EPISODE == 0:
        for stop in (each for each in before if len(each.leads_to) == 1):
            stop.leads_to = sorted([stop.lane, stop.lane - 1 if stop.lane else 1])
