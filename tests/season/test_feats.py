"""Feats, and the ranks and squads that runs open."""

import pytest
from attrs import evolve

from ggg_tui.rules.arithmetic import Result
from ggg_tui.rules.events import DuelBegan, Fired, LevelLost, Maimed, Struck
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Body, Fate
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress import feat_counts, unlocks
from ggg_tui.season.progress.collection import collections
from ggg_tui.season.progress.feats import Feat
from ggg_tui.season.progress.profile import PastRun, Profile, run_key
from ggg_tui.season.progress.squads import locked_squads
from ggg_tui.season.season import Season
from ggg_tui.season.simulation import SeasonTrial
from tests.content import CONTENT
from tests.season.campaigning import begun, decide
from tests.season.test_ranks import MANUAL

SHIPPED = campaigns(CONTENT)
LOCKED = {squad.name: (key, squad) for key in SHIPPED for squad in locked_squads(SHIPPED[key])}
LOST = PastRun("hiryu", "2100-01-01", 3, over=True)


def struck(unit, target, damage):
    result = Result(0, 0, damage > 0, False, 0, 0, 0, 0, damage, 0)
    return Struck(unit, target, "Gun", None, result, ())


def eventful(state):
    ours, drone = [key for key, unit in state.units.items() if unit.side is Side.SQUAD][:2]
    x, y = [key for key, unit in state.units.items() if unit.side is Side.ENEMY][:2]
    state.units[drone].body, state.units[x].fate = Body.REMOTE, Fate.DISABLED
    shot = Fired(ours, "Gun", "Beam", ())
    return (
        *(shot, struck(ours, x, 9), struck(ours, y, 2), struck(ours, drone, 30)),
        *(shot, struck(drone, x, 4), struck(drone, y, 0), shot, struck(x, ours, 20)),
        *(Maimed(x, Area.HEAD, ours), Maimed(ours, Area.HEAD, x)),
        *(DuelBegan(ours, x), DuelBegan(y, ours), LevelLost(ours, 1), LevelLost(x, 1)),
    )


@pytest.mark.parametrize("winner", Side)
def test_only_what_the_squad_did_to_the_enemy_counts_and_the_best_battle_is_kept(winner):
    season = begun()
    decide(season, amend=eventful, winner=winner)
    counted = {"damage": 9, "targets": 2, "remote_damage": 4, "maims": 1, "duels": 1, "spared": 1}
    assert decide(season).deeds == counted | ({"comeback": 1} if winner is Side.SQUAD else {})


def test_a_runs_own_numbers():
    season = begun()
    for winner in Side.SQUAD, Side.ENEMY, Side.SQUAD:
        run = decide(season, winner=winner)
    run.crew[0].death, run.crew[1].kills, run.rivals[0].gone = "lost", 4, True
    expected = {"victories": 2, "bosses": 1, "deaths": 1, "kills": 4, "rivals": 1}
    assert feat_counts.of_run(run).items() >= expected.items()


@pytest.mark.parametrize(
    ("kind", "progress"), [("maims", 4), ("victories", 5), ("scenes", 3), ("wins", 1), ("rank", 2)]
)
def test_a_feat_takes_the_best_run_or_all_of_them_or_its_campaigns_wins(kind, progress):
    runs = [
        evolve(LOST, deeds={"maims": 3, "victories": 2}, scenes=("a", "b"), rank=9),
        evolve(LOST, deeds={"maims": 4, "victories": 3}, scenes=("b", "c"), rank=2, won=True),
        evolve(LOST, campaign="clarke", rank=8, won=True),
    ]
    assert Feat(kind, 9, SHIPPED["hiryu"]).progress(runs) == progress


def test_a_win_opens_the_next_rank_of_its_own_campaign():
    def opened(**run):
        return unlocks.open_rank([evolve(LOST, **run)], campaigns(CONTENT)["hiryu"])

    assert [opened(won=True, rank=rank) for rank in (0, 4, 10)] == [1, 5, 10]
    assert (opened(rank=4), opened(won=True, campaign="wagner")) == (0, 0)


def test_an_ending_tells_only_what_its_own_run_opened_and_what_is_nearest():
    run, dojo = begun().run, LOCKED["The Dojo"][1]
    own = evolve(LOST, started="2100-02-02", won=True, deeds={"victories": 6, "prototypes": 4})

    def news(*earlier):
        profile = Profile(dict(enumerate(earlier)) | {run_key(run): own})
        return [each.words.partition(".")[0] for each in unlocks.news(CONTENT, profile, run)]

    assert news()[:4] == [
        "Opened: rank 1 of Hiryu, Twice a Week",
        "Opened: The Dojo, in Hiryu",
        "Opened: The Twins, in Hiryu",
        "Nearest: The Test Subjects, in Clarke",
    ]
    earlier = evolve(LOST, deeds={"victories": dojo.feat.needed})
    assert "Opened: The Dojo, in Hiryu" not in news(earlier)


def test_the_collections_count_what_has_been_met_among_all_that_there_is():
    runs = [evolve(LOST, scenes=("The Catch", "Gone"), beat=("Avis",), lost_to=("Avis", "Lapis"))]
    found = {each.title: each for each in collections(CONTENT, runs)}
    assert [each.seen for each in found.values()] == [
        {"The Catch"},
        set(),
        {"Lapis"},
        {"Avis"},
        set(),
    ]
    assert (found["Bosses"].won["Avis"], found["Bosses"].lost["Avis"]) == (1, 1)
    assert all(len(each.names) > len(each.seen) for each in found.values())


@pytest.mark.parametrize("name", LOCKED)
def test_a_locked_squad_has_a_gain_and_a_price_and_can_set_out(name, tmp_path):
    key, squad = LOCKED[name]
    assert {each.tone for each in squad.changes.described(SHIPPED[key])} == {"good", "bad"}
    assert not unlocks.is_open(squad, [LOST])
    assert f"| {name} |" in MANUAL
    assert squad.feat.words in MANUAL
    season = SeasonTrial(CONTENT, key, folder=tmp_path, rank=10, ready=name).season(1)
    assert Season.resume(CONTENT, season.file.folder).run.squad == name
