"""The shipped story chains, and the order in which Scenes are drawn."""

from itertools import combinations
from statistics import fmean

import pytest

from ggg_tui.season.on_foot import match_chance
from ggg_tui.season.on_foot.attempts import Roll
from ggg_tui.season.on_foot.foot_match import FootMatch
from ggg_tui.season.run import Rival, Run
from ggg_tui.season.scenes import intermission, scene_draw, story
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_draw import next_scene
from ggg_tui.season.scenes.scene_types import On, Script, When
from ggg_tui.season.scenes.scripts import scenes_files, scripts
from tests.content import CONTENT
from tests.season.on_foot import Playing, pilot

CAMPAIGNS = "hiryu", "wagner", "clarke"
SCRIPTS = scripts(CONTENT)
BATTLES = [each for file in scenes_files(CONTENT, ()) for each in file.battles]
ENDINGS = [each for file in scenes_files(CONTENT, ()) for each in file.endings]
OPENINGS = [each for each in SCRIPTS.values() if each.opens_a_chain]
each_chain = pytest.mark.parametrize("opening", OPENINGS, ids=lambda script: script.chain)


def run_of(campaign, seed=0, *crew):
    run = Run(campaign, 6, list(crew), 1.0, 2, rivals=[Rival("A Rival", {})])
    run.content, run.seed = CONTENT, seed
    run.route.finale = run.setting.finales[0].title
    return run


def paths(script, flags=frozenset()):
    """Each way through a chain from this Scene: its steps, and the flags that it leaves."""
    for choice in (each for each in script.choices if each.when.holds(flags)):
        for won, listed in [(True, choice.gain), (False, choice.loss)][: 2 if choice.lost else 1]:
            step, then = (script, choice, won), flags | {script.title, listed.get("flag")}
            later = (s for s in SCRIPTS.values() if s.when.after and s.title not in then)
            if following := next((each for each in later if each.when.holds(then)), None):
                yield from (((step, *steps), left) for steps, left in paths(following, then))
            else:
                yield (step,), then


PATHS = {each.chain: list(paths(each)) for each in OPENINGS}


def earned(flags):
    return [each for each in (*BATTLES, *ENDINGS) if each.when.holds(flags)]


def test_each_campaign_has_three_chains_or_more():
    assert all(sum(each.campaign == name for each in OPENINGS) >= 3 for name in CAMPAIGNS)


def test_every_battle_and_ending_can_be_earned():
    first = (each for each in SCRIPTS.values() if not each.when.after)
    left = {flags for script in first for _, flags in paths(script)}
    reached = [each for flags in left for each in earned(flags)]
    assert [each.when for each in (*BATTLES, *ENDINGS) if each not in reached] == []


@each_chain
def test_every_way_through_a_chain_has_three_scenes_and_an_ending(opening):
    ways = PATHS[opening.chain]
    for steps, flags in ways:
        assert len(steps) >= 3
        assert any(each.when.holds(flags) for each in ENDINGS), [c.label for _, c, _ in steps]
    taken = {(script.title, choice.label) for steps, _ in ways for script, choice, _ in steps}
    own = [each for each in SCRIPTS.values() if each.chain == opening.chain]
    assert taken == {(each.title, choice.label) for each in own for choice in each.choices}
    assert all(each.recalls for each in own if each is not opening)
    # A run that has time only to begin a chain can still see it change a battle.
    assert any(each in BATTLES for c in opening.choices for each in earned({c.gain.get("flag")}))


def ending_as(result):
    def flow(*_):
        yield from ()
        return result

    return flow


@each_chain
def test_a_chain_plays_to_each_of_its_battles_and_endings(opening, monkeypatch):
    monkeypatch.setattr(match_chance, "chance_before", lambda *_: 1)
    shown = []
    for steps, flags in PATHS[opening.chain]:
        if all(each in shown for each in earned(flags)) or any(c.needs for _, c, _ in steps):
            continue
        shown += earned(flags)
        run = run_of(opening.campaign, 0, pilot())
        run.scrap = 50
        for script, choice, won in steps:
            assert script is opening or next_scene(run) == script.title
            monkeypatch.setattr(Scene, "test", ending_as(Roll(0, won)))
            monkeypatch.setattr(FootMatch, "play", ending_as(won))
            playing = Playing(intermission.play(Scene(run, script.title), script))
            playing.choose(next(path for path in playing.options if path.startswith(choice.label)))
            run.seen.append(script.title)
        for each in earned(flags):
            (check_battle if each in BATTLES else check_ending)(run, each)
    assert all(each in shown for _, flags in PATHS[opening.chain] for each in earned(flags))


def check_battle(run, battle):
    run.episode = {On.NEXT: 1, On.BOSS: 3, On.FINALE: 6}[battle.on]
    story.change_boss(run)
    assert battle in story.changes_now(run)
    assert battle.boss in ("", run.boss_battle.boss)


def check_ending(run, ending):
    for run.won, words in (True, ending.won), (False, ending.lost):
        run.ending = ""
        story.add_endings(run)
        assert words
        assert words in run.ending.split("\n\n")


def test_of_two_bosses_that_the_story_calls_for_the_later_is_met():
    first, second = [each for each in BATTLES if each.boss and each.campaign == "hiryu"][:2]
    for earlier, later in (first, second), (second, first):
        run = run_of("hiryu")
        run.episode, run.flags = 6, dict.fromkeys((*earlier.when.after, *later.when.after), 0)
        story.change_boss(run)
        assert (run.boss_battle.boss, story.changes_now(run)) == (later.boss, [later])


# Drawing.


def drawn(campaign, seed, count, stale=()):
    run = run_of(campaign, seed)
    run.stale = list(stale)
    for _ in range(count):
        run.seen.append(title := next_scene(run))
        run.remember(title)
    return [SCRIPTS[title] for title in run.seen]


@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_a_run_finishes_one_chain_and_begins_another_and_shares_few_scenes(campaign):
    runs = [drawn(campaign, seed, 6 + seed % 3) for seed in range(30)]
    shapes = {"".join("C" if each.chain else "." for each in run) for run in runs if run[7:]}
    assert shapes == {"CCC..CCC", ".CCC..CC"}
    assert {each.campaign for run in runs for each in run if not each.chain} == {"", campaign}
    titles = [{each.title for each in run} for run in runs]
    assert list(map(len, titles)) == list(map(len, runs))
    assert fmean(2 * len(a & b) / (len(a) + len(b)) for a, b in combinations(titles, 2)) < 0.25


@pytest.mark.parametrize(("episode", "opens"), [(4, True), (5, False)])
def test_no_chain_opens_with_fewer_than_three_episodes_to_play(episode, opens):
    run = run_of("hiryu")
    run.episodes, run.episode, run.seen = 6, episode, ["One", "Another"]
    assert SCRIPTS[next_scene(run)].opens_a_chain == opens


def test_the_first_chain_comes_before_a_sequel_and_a_sequel_before_the_next_chain(monkeypatch):
    sequel = Script("A Sequel", "", (), when=When(("earlier",)))
    monkeypatch.setattr(scene_draw, "scripts", lambda *_: SCRIPTS | {sequel.title: sequel})
    run = run_of("hiryu")
    run.seen, run.flags = ["Another"], {"earlier": 0}
    opening = next_scene(run)
    assert SCRIPTS[opening].opens_a_chain
    run.seen += [opening, "A second", "A third"]
    assert next_scene(run) == sequel.title


def test_what_recent_runs_showed_is_drawn_last_and_the_latest_last_of_all():
    first = [each.title for each in drawn("clarke", 1, 8)]
    assert not {each.title for each in drawn("clarke", 1, 8, first)} & set(first)
    openings = [each.title for each in OPENINGS if each.campaign == "clarke"]
    again = [each.title for each in drawn("clarke", 1, 8, openings) if each.opens_a_chain]
    assert again == openings[:2]


def test_a_scene_waits_for_its_arc_its_rival_and_its_kind_of_stop():
    run = run_of("wagner")
    run.rivals = []
    while title := next_scene(run):
        run.seen.append(title)
        script = SCRIPTS[title]
        assert not any((script.stop, script.arc > 1, script.needs_a_rival))
    while title := next_scene(run, unknown=True):
        run.seen.append(title)
        assert SCRIPTS[title].stop == "unknown"
    assert len(run.seen) == len(set(run.seen)) > 50
