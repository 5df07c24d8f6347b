import json

import pytest

from ggg_tui.common.rng import Rng
from ggg_tui.data.reading import FileError
from ggg_tui.season import autopilot, effects
from ggg_tui.season.battles.offers import offer_at
from ggg_tui.season.map.route import BATTLES, SERVICES, WRITTEN_STOPS, Risk, StopKind
from ggg_tui.season.map.route_maker import make_route
from ggg_tui.season.map.travel import enter, known_kind, next_stops, stops_ahead
from ggg_tui.season.run import Stage
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_draw import scene_for
from ggg_tui.season.season import Season
from tests.content import CONTENT
from tests.season.campaigning import at_a_stop, at_episode, begun, in_a_scene


def routes(count=40):
    run = begun().run
    for run.seed in range(count):
        yield make_route(run)


def on_four_lanes(**keys):
    """A run whose squad stands on the top lane of the first column, with no byway to take."""
    seasons = (begun(seed=seed, **keys) for seed in range(20))
    season = next(each for each in seasons if len(each.run.route.column(0)) == 4)
    run = season.run
    for stop in run.route.stops:
        stop.opened_by = ""
    enter(run, run.route.column(0)[0])
    run.stage, run.stops_made, run.rewards = Stage.INTERMISSION, 1, []
    return season


def gain(run, **gains):
    effects.apply(Scene(run), gains, run.living[0])


def test_an_episode_is_two_stops_and_an_operation_in_three_or_four_lanes():
    for route in routes():
        assert {len(route.column(n)) for n in range(8)} in ({3}, {4})
        for stop in route.stops:
            assert (stop.kind in (*BATTLES, StopKind.LULL)) == (stop.column in (2, 5, 8))
            assert (stop.kind is StopKind.BOSS) == (stop.column == 8)


def test_every_stop_can_be_reached_and_leads_to_the_boss():
    for route in routes():
        reached = {each.place for first in route.column(0) for each in route.reachable(first)}
        assert reached == {stop.place for stop in route.stops if stop.column}
        for stop in route.stops:
            assert stop.column == 8 or route.reachable(stop)[-1].kind is StopKind.BOSS


def test_every_arc_has_each_service_and_a_choice_before_each_battle():
    for route in routes():
        assert {stop.kind for stop in route.stops} >= {*SERVICES, StopKind.HUNT, StopKind.UNKNOWN}
        assert all(
            len(stop.leads_to) >= 2 for stop in route.stops if stop.column in (1, 2, 4, 5, 7)
        )


def test_the_seed_decides_the_map():
    assert begun(seed=5).run.route == begun(seed=5).run.route != begun(seed=6).run.route


def test_a_new_arc_has_a_new_map_and_a_boss_that_ends_the_season():
    run = at_episode(4).run
    assert (run.route.arc, run.route.visited) == (2, [])
    assert run.boss_battle.victory


def test_the_squad_keeps_to_the_ways_unless_a_pilot_knows_a_byway():
    run = on_four_lanes().run
    far = run.route.column(1)[3]
    assert {stop.lane for stop in next_stops(run)} <= {0, 1}
    far.opened_by = "Streetwise"  # None of the three has it.
    assert far not in next_stops(run)
    far.opened_by = "Athletics"  # Akane has.
    assert far in next_stops(run)


def test_a_shortcut_is_used_only_by_a_step_that_needs_it():
    run = on_four_lanes().run
    gain(run, shortcut=1)
    assert len(next_stops(run)) == 4
    enter(run, run.route.column(1)[0])
    assert run.route.shortcuts == 1
    run.stage = Stage.CHOICE
    enter(run, run.route.column(2)[3])
    assert run.route.shortcuts == 0


def test_intelligence_opens_every_operation_of_the_episode():
    run = on_four_lanes().run
    enter(run, run.route.column(1)[0])
    run.stage = Stage.CHOICE
    assert len(next_stops(run)) == 2
    gain(run, intel=1)
    assert len(next_stops(run)) == 4


def test_scouting_shows_what_an_unknown_stop_hides():
    run = on_four_lanes(squad=("Kagutsuchi", "Penderecki")).run
    stop = next(s for s in run.route.column(3) if s.kind is StopKind.UNKNOWN)
    stop.hides = StopKind.MARKET
    assert known_kind(run, stop) is StopKind.UNKNOWN
    gain(run, scout=1)
    assert known_kind(run, stop) is StopKind.MARKET


@pytest.mark.parametrize("kind", SERVICES)
def test_a_detour_adds_a_stop_that_the_squad_can_reach_and_takes_no_kind_away(kind):
    run, changed = begun().run, 0

    def kinds():
        return {(stop.column, stop.kind) for stop in stops_ahead(run)}

    for run.route in routes(12):
        run.route.visited = [(0, 0)]
        before, target = kinds(), effects.Target(run, run.living[0])
        if "detour" in effects.effective({"detour": kind}, target):
            gain(run, detour=kind)
            ((column, added),) = kinds() - before
            assert added is kind
            assert kinds() & {(column, StopKind.SCENE), (column, StopKind.UNKNOWN)}
            assert before - kinds() <= {(column, StopKind.SCENE)}
            changed += 1
    assert changed >= 6


def test_a_lull_ends_the_episode_with_no_battle_and_makes_the_next_harder():
    season = on_four_lanes()
    run = season.run
    run.stage, run.route.visited, run.boons = Stage.CHOICE, [], {"cover": 1}
    season.go(next(stop for stop in next_stops(run) if stop.kind is StopKind.LULL))
    while season.prompt:
        autopilot.step(season)
    assert (run.episode, run.stage, run.battles) == (2, Stage.HANGAR, [])
    assert run.boons["cover"] >= 1
    assert run.boons["blockade"] >= 1
    assert run.crew[0].draft.build.xp >= 1

    def enemies():
        stops = (stop for stop in run.route.column(5) if stop.kind in BATTLES)
        return sum(len(offer_at(run, stop).operation.enemies) for stop in stops)

    run.boons["blockade"] = 4
    with_blockade = enemies()
    del run.boons["blockade"]
    assert with_blockade > enemies()


def test_the_autopilot_takes_the_safest_operation_when_a_loss_would_end_the_run():
    run = begun().run
    run.stage, run.standing = Stage.CHOICE, 1
    best = autopilot.best_stop(run)
    assert best.kind is StopKind.LULL or best.risk is Risk.LOW


def test_random_choices_reach_an_operation_by_different_ways():
    def way(seed):
        season, rng = begun(), Rng(seed)
        while season.run.stage is not Stage.CHOICE:
            autopilot.step(season, rng)
        return tuple(season.run.route.visited)

    assert len({way(seed) for seed in range(4)}) > 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda route: route.update(finale="No such battle"),
        lambda route: route.update(visited=[[7, 0]]),
        lambda route: route["stops"][0].update(leads_to=[9]),
        lambda route: route["stops"][0].update(kind="boss"),
        lambda route: route["stops"][-1].update(mission="picnic"),
        lambda route: route["stops"][-1].update(reward={"gold": 1}),
    ],
)
def test_a_damaged_map_is_refused(tmp_path, damage):
    path = begun(folder=tmp_path).file.folder / "run.json"
    values = json.loads(path.read_text("utf-8"))
    damage(values["run"]["route"])
    path.write_text(json.dumps(values), "utf-8")
    with pytest.raises(FileError, match="damaged"):
        Season.resume(CONTENT, path.parent)


@pytest.mark.parametrize(("episodes", "trains"), [(6, False), (12, True)])
def test_the_last_episode_has_no_training(episodes, trains):
    run, kinds = begun(episodes=episodes).run, set()
    run.episode = 4
    for run.seed in range(20):
        kinds |= {stop.hides or stop.kind for stop in make_route(run).stops if stop.column >= 6}
    assert (StopKind.TRAINING in kinds) == trains


@pytest.mark.parametrize(("episode", "is_late"), [(5, False), (6, True)])
def test_a_scene_says_when_its_xp_could_never_be_spent(episode, is_late):
    season = begun()
    season.run.episode = episode
    drill = in_a_scene(season, "Range Day").prompt.options[0]
    assert drill.label == "Drill together"
    assert any("no longer be spent" in line.words for line in drill.details) == is_late
    assert any("+1 XP" in line.words for line in drill.details) != is_late


def test_a_later_battle_is_shown_with_its_friends_and_without_the_next_ones_boons():
    season = begun()
    run = season.run
    gain(run, friend="Charon", sabotage=2, morale=1)
    first, boss = (next(s for s in run.route.column(n) if s.kind in BATTLES) for n in (2, 8))
    for stop, is_next in (boss, False), (first, True):
        starters = season.setup_for(offer_at(run, stop)).starters
        assert any(each.sheet.name == "Charon" for each in starters) != is_next
        assert any(each.readiness.damage for each in starters) == is_next
        assert starters[0].readiness.genre == (1 if is_next else 0)


@pytest.mark.parametrize("campaign", ["hiryu", "wagner", "clarke"])
@pytest.mark.parametrize("kind", WRITTEN_STOPS)
def test_six_visits_to_one_kind_of_stop_are_six_scenes_and_a_seventh_still_has_one(campaign, kind):
    run = begun(campaign).run
    for _ in range(6):
        run.seen.append(scene_for(run, kind))
    assert len(set(run.seen)) == 6
    assert scene_for(run, kind) in run.seen


def test_playing_a_stops_scene_takes_it_out_of_the_draw():
    season = at_a_stop(begun(), StopKind.TRAINING)
    title = season.scene.title
    while season.prompt:
        autopilot.step(season)
    assert scene_for(season.run, StopKind.TRAINING) != title


def test_no_two_operations_of_the_longest_run_have_one_name_even_at_one_place(monkeypatch):
    run, names = begun(episodes=12).run, []
    for landscape in run.setting.landscapes:
        monkeypatch.setitem(landscape, "places", ["the Quay"])
    for run.episode in (1, 4, 7, 10):
        run.route = make_route(run)
        stops = (s for s in run.route.stops if s.kind in (StopKind.OPERATION, StopKind.HUNT))
        names += (offer_at(run, stop).terms.name for stop in stops)
    assert len(set(names)) == len(names) == 24
