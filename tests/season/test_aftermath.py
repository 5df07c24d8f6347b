import pytest

from ggg_tui.rules.events import Conceded, Damaged, Left
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import is_reserve
from ggg_tui.rules.state import Fate
from ggg_tui.season import effects
from ggg_tui.season.battles import rivals
from ggg_tui.season.map.route import Risk
from ggg_tui.season.progress.morgue import best, morgue, score
from ggg_tui.season.refit import battle_sheet, unspent
from ggg_tui.season.run import Result, Stage
from ggg_tui.season.scenes.scene import Scene
from tests.season.campaigning import at_episode, begun, core_of, decide, start_battle


def withdraw(state):
    state.units["KA"].fate = Fate.RETREATED


def concede(state):
    withdraw(state)
    return (Conceded("KA"),)


def kill(*tags):
    def amend(state):
        killer = next(key for key in state.units if key.islower())
        cores = [core_of(state, tag, fate=Fate.DESTROYED) for tag in tags]
        return tuple(Left(core.id, Fate.DESTROYED, killer) for core in cores)

    return amend


@pytest.mark.parametrize(
    ("winner", "amend", "result", "standing"),
    [
        (Side.SQUAD, withdraw, Result.VICTORY, 4),
        (Side.ENEMY, withdraw, Result.RETREAT, 3),
        (None, lambda _: (), Result.RETREAT, 3),
        (Side.ENEMY, lambda _: (), Result.DEFEAT, 2),
        (Side.ENEMY, concede, Result.DEFEAT, 2),
    ],
)
def test_a_lost_battle_has_a_price_and_the_run_goes_on(winner, amend, result, standing):
    run = decide(begun(), winner=winner, amend=amend)
    assert (run.battles[0].result, run.standing) == (result, standing)
    assert (run.episode, run.stage, len(run.living)) == (2, Stage.HANGAR, 3)
    assert ("ambush" in run.boons) == (result is not Result.VICTORY)


def test_two_defeats_end_the_run():
    season = begun()
    decide(season, winner=Side.ENEMY)
    run = decide(season, winner=Side.ENEMY)
    assert (run.stage, run.won, run.ending) == (Stage.OVER, False, run.setting.collapse)


def test_giving_way_to_an_arcs_boss_costs_one_more_and_to_the_last_one_everything():
    assert decide(at_episode(3), winner=Side.ENEMY, amend=withdraw).standing == 2
    last = decide(at_episode(6), winner=Side.ENEMY, amend=withdraw)
    assert (last.stage, last.won) == (Stage.OVER, False)


@pytest.mark.parametrize("episodes", [6, 12])
def test_the_last_victory_wins_the_season(episodes):
    run = decide(at_episode(episodes, episodes=episodes))
    assert (run.won, run.arc, len(run.battles)) == (True, episodes // 3, episodes)


@pytest.mark.parametrize(("themed", "setbacks", "xp"), [(False, 1, 1), (True, 1, 2), (True, 0, 3)])
def test_xp_is_one_to_three_for_the_intermission_and_as_much_for_the_operation(
    themed, setbacks, xp
):
    for winner in Side:
        season = begun()
        season.run.themed, season.run.setbacks = themed, setbacks
        match = start_battle(season)
        risk = {Risk.LOW: 1, Risk.MEDIUM: 2}[season.run.terms.risk]
        run = decide(season, match, winner)
        earned = xp + (risk if winner is Side.SQUAD else 1)
        assert [unspent(member) for member in run.living] == [(earned, earned)] * 3


def test_a_pilot_whose_core_is_destroyed_is_gone():
    season = begun()
    run = decide(season, amend=kill("KA"))
    assert [member.name for member in run.living] == ["Michiko Tendo", "Ilse Varga"]
    assert run.crew[0].death.startswith("killed by ")
    assert "Kagutsuchi" not in [each.name for each in start_battle(season).record.setup.starters]


@pytest.mark.parametrize(
    ("campaign", "winner", "gone"),
    [("clarke", Side.ENEMY, True), ("clarke", Side.SQUAD, False), ("hiryu", Side.ENEMY, False)],
)
def test_a_ruthless_enemy_keeps_a_pilot_who_is_left_senseless(campaign, winner, gone):
    run = decide(
        begun(campaign), winner=winner, amend=lambda s: core_of(s, "KA", fate=Fate.DISABLED)
    )
    assert bool(run.crew[0].death) == gone


def test_the_run_ends_with_its_last_pilot_even_in_victory():
    run = decide(begun(), amend=kill("KA", "QM", "PE"))
    assert (run.stage, run.won) == (Stage.OVER, False)


def test_a_riskier_operation_can_win_a_replacement():
    season = begun()
    decide(season, amend=kill("KA"))
    run = decide(season, place=-1)
    assert (len(run.living), len(run.crew)) == (3, 4)
    assert run.living[-1].draft.build.problems == ()
    assert run.living[-1].draft.build.xp == run.living[0].draft.build.xp // 2


def test_the_second_layer_heals_with_the_episode_and_the_third_with_the_arc():
    season = begun()
    run = decide(season, amend=lambda state: core_of(state, "KA", injury=15))
    assert run.crew[0].layers() == [0, 0, 3]  # Akane's Layers hold 6.
    match = start_battle(season)
    assert match.battle["KA"].injury == 3
    assert decide(season, match).crew[0].layers() == [0, 0, 3]
    assert decide(season).crew[0].layers() == [0, 0, 0]


def test_genre_points_reset_each_episode_and_rise_each_arc():
    season = at_episode(3)
    season.run.crew[0].boons["genre"] = 2
    match = start_battle(season)
    assert match.battle["KA"].genre == 3
    decide(season, match)
    assert start_battle(season).battle["KA"].genre == 2


def test_a_mid_scene_upgrade_stays_and_is_paid_for_first():
    season = begun()
    member = season.run.crew[0]
    gear = next(each for each in battle_sheet(member).gear if each.lock and each.cost == 10)

    def use(state):
        state.units["KA"].unlocked += (gear.lock,)

    decide(season, amend=use)
    assert member.draft.sheet.find(gear.name).lock == ""
    assert unspent(member)[0] == member.draft.build.xp - 10 < 0
    assert not any(is_reserve(each.lock) for each in battle_sheet(member).gear)
    assert battle_sheet(member).find("Mid-Scene Upgrade") is None
    bench = season.refit(member)
    assert "UP spent" in bench.why_not(bench.draft.with_value(("enhancements", "evasion"), 1))


def hunt():
    for seed in range(20):
        season = begun("wagner", seed)
        for place, offer in enumerate(season.offers()):
            if offer.terms.rival:
                match = start_battle(season, place)
                return season, match, next(s.id for s in match.record.setup.starters if s.leader)
    raise AssertionError


def test_a_rival_who_escapes_comes_back_stronger_for_whoever_beat_them():
    season, match, tag = hunt()

    def escape(state):
        state.units[tag].fate = Fate.RETREATED
        return Damaged(tag, 9, "QM", "", 0), Damaged(tag, 4, "KA", "", 0)

    run = decide(season, match, amend=escape)
    decide(season)
    decide(season)
    assert {offer.terms.rival for offer in season.offers()} == {run.rivals[0].name}
    foes = season.offers()[0].operation.enemies
    back = next(p.sheet for p in foes if p.sheet.name == run.rivals[0].name)
    assert back.temperament.nemesis == "Queen Minerva"
    run.rivals[0].escapes = 0
    worth = [
        sum(gear.cost for gear in s.gear if not gear.lock)
        for s in (back, rivals.rival_now(run, run.rivals[0]))
    ]
    assert worth[0] > worth[1]


@pytest.mark.parametrize(
    ("fate", "gone"), [(None, False), (Fate.DESTROYED, True), (Fate.DISABLED, True)]
)
def test_a_rival_is_finished_only_with_its_core(fate, gone):
    season, match, tag = hunt()

    def wreck(state):
        state.units[tag].fate = Fate.DESTROYED
        core_of(state, tag, fate=fate)

    run = decide(season, match, amend=wreck)
    assert run.rivals[0].gone == gone
    assert any("has fallen, but gets away in the Core" in line.words for line in run.story) != gone


def test_the_morgue_file_has_the_seed_the_builds_the_story_and_the_cause(tmp_path):
    season = begun(seed=987654321, folder=tmp_path)
    decide(season, amend=kill("KA"))
    season.abandon()
    written = (season.file.folder / "morgue.txt").read_text("utf-8")
    assert written == morgue(season.run)
    for words in "987654321", "Radiant Fist", "Finisher (2)", "Akane Homura: killed by", "victory":
        assert words in written


def test_the_best_runs_are_the_finished_ones_by_score():
    won, lost, going = decide(at_episode(6)), at_episode(3), begun()
    lost.abandon()
    assert best([going.run, lost.run, won]) == [won, lost.run]
    assert score(won) > 600 + score(lost.run)


def test_a_bonus_objective_adds_to_the_score():
    def meet(state):
        state.met = tuple(range(len(match.record.setup.objectives)))

    season = begun()
    match = start_battle(season)
    assert score(decide(season, match, amend=meet)) == score(decide(begun())) + 25


def test_a_battles_report_runs_from_its_headline_or_else_is_the_whole_episode():
    season = begun()
    season.run.tell("A Scene.")
    run = decide(season)
    run.tell("The next Episode.")
    scene, headline, *rest, _ = run.story
    assert headline.words.endswith(": victory in Round 5.")
    assert run.report(run.battles[0]) == [headline, *rest]
    run.story.remove(headline)
    assert run.report(run.battles[0]) == [scene, *rest]


def test_a_recruit_and_xp_from_a_scene_arrive_after_the_battle():
    plain, season = decide(begun()), begun()
    effects.apply(Scene(season.run), {"recruit": 1, "xp": 2}, season.run.living[0])
    run = decide(season)
    assert len(run.living) == len(plain.living) + 1
    assert run.crew[0].draft.build.xp == plain.crew[0].draft.build.xp + 2
    assert not run.boons.keys() & {"recruit", "xp"}
