"""Seasons through the real screens."""

from contextlib import contextmanager

import pytest

from ggg_tui.builder.workbench import Workbench
from ggg_tui.records.save_index import list_saves
from ggg_tui.season.battles import aftermath
from ggg_tui.season.battles.offers import offers
from ggg_tui.season.map.route import BATTLES
from ggg_tui.season.refit import unspent
from ggg_tui.season.run import Stage
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_file import run_values
from ggg_tui.season.storage.run_list import listed_runs
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.season.hub import SeasonHub
from ggg_tui.ui.season.new_season import NewSeason, SeasonOptions
from ggg_tui.ui.season.operations import SeasonBattle, SeasonBriefing, stakes
from ggg_tui.ui.season.refit import RefitHangar
from ggg_tui.ui.season.route_map import RouteMap
from ggg_tui.ui.season.scene import SceneScreen
from tests.content import CONTENT
from tests.season.campaigning import SQUAD, at_episode, begun, decide
from tests.sweeps import in_soak
from tests.ui.player import Player

SEED = 1


def at_the_hub(season, size=(80, 24)):
    season.run.started = "2100-04-01 09:00:00"
    season.save()
    return Player(lambda: SeasonHub(season), size)


def saved(episode=1, **keys):
    season = at_episode(episode, folder=seasons_folder(), **keys)
    season.run.rewards = []
    return season


def in_scene(title, size=(80, 24), **keys):
    season = saved(**keys)
    season.run.stage, season.run.agenda, season.run.rewards = Stage.INTERMISSION, [title], []
    return at_the_hub(season, size)


def to_the_first_turn(player):
    """Accept all that comes first, which depends on Initiative and on what the GM does."""
    while not any(isinstance(each, TurnMenu) for each in getattr(player.screen, "prompts", ())):
        player.press("enter")
    return player


def one_move(player):
    """What a player in a hurry would press."""
    screen = player.screen
    if isinstance(screen, SeasonBattle) and screen.match.battle.state.round:
        player.press("o enter enter enter escape")  # The seat goes to the quickest AI, random play.
    elif isinstance(screen, SceneScreen):
        for key in screen.season.prompt.best:
            place = [option.key for option in screen.choices.options].index(key)
            player.press(
                "down " * ((place - screen.menu.cursor) % len(screen.choices.options)) + "enter"
            )
    elif isinstance(screen, RefitHangar):
        player.press("escape")
    elif (
        isinstance(screen, SeasonHub)
        and screen.run.stage is Stage.HANGAR
        and not screen.run.rewards
    ):
        player.choose("Spend it all").choose("Begin Episode")
        player.press("enter" * isinstance(player.screen, Question))
    else:
        player.press("enter")


@pytest.mark.soak
def test_a_whole_season_with_a_break_on_each_kind_of_screen(monkeypatch):
    monkeypatch.setattr(aftermath, "standing_cost", lambda *_: 0)  # So that the run lasts.
    with Player(
        lambda: NewSeason("hiryu", SeasonOptions(SEED, squad=("Kagutsuchi", "Halcyon")))
    ) as player:
        player.press("enter")
    kinds, last = set(), None
    while listed_runs(CONTENT)[0].unfinished:
        with Player() as player:
            player.choose("Continue")
            if last:  # It opens where it was left, or one key from there.
                kind, text, run = last
                assert run_values(listed_runs(CONTENT)[0].run) == run
                assert kind not in (SceneScreen, SeasonHub) or player.text == text
                assert kind is not SeasonBattle or isinstance(player.screen, SeasonBattle)
            if RefitHangar not in kinds and listed_runs(CONTENT)[0].run.episode == 2:
                player.choose("Kagutsuchi").choose("Pilot").choose("Attributes").choose("Resources")
            (hub,) = (each for each in player.app.screen_stack if isinstance(each, SeasonHub))
            while type(player.screen) in kinds and hub.run.stage is not Stage.OVER:
                one_move(player)
            kinds.add(type(player.screen))
            last = type(player.screen), player.text, run_values(listed_runs(CONTENT)[0].run)
    assert kinds == {
        SeasonHub,
        SceneScreen,
        RouteMap,
        SeasonBriefing,
        SeasonBattle,
        Debrief,
        RefitHangar,
    }
    (run,) = (each.run for each in listed_runs(CONTENT))
    assert (len(run.battles), run.crew[0].pilot.enhancements["resources"]) == (6, 1)
    with Player() as player:
        assert "Continue" not in player.text
        assert run.ending[:25] in player.choose("Season").press("6 enter").text
        before = run_values(run)
        player.press("escape").choose("Replays").press("enter home down 6 enter")
        assert len(list_saves()) == 1, player.text  # The battle that was taken over.
        assert run_values(listed_runs(CONTENT)[0].run) == before


def test_the_gm_of_a_season_cannot_be_changed_and_conceding_says_its_price():
    season = saved()
    season.run.stage = Stage.CHOICE
    with at_the_hub(season) as player:
        to_the_first_turn(player).press("o").choose("GM")
        assert "always the veteran AI" in player.text
        assert "by 2" in player.press("down").text


def test_a_pilot_is_built_by_keys():
    bench = Workbench(CONTENT)
    with Player(lambda: Hangar(bench)) as player:
        player.choose("Pilot").choose("Nature").choose("Attributes").choose("Fitness")
        player.press("escape").choose("Skills").choose("Combat").choose("Expert: Firearms")
        player.choose("Force").choose("Adept").choose("Sight")
        assert "over the limit" in player.text
        player.press("escape").choose("Traits").choose("Finisher").choose("3 an Episode")
        player.choose("Lucky").press("escape").choose("Bane").type("phobia").choose(
            "Roll a backstory"
        )
        assert "PP 27/30" in player.text  # 2 + 7 + 5 + 3 + 10.
    pilot = bench.draft.build.pilot
    assert (pilot.nature, pilot.attribute("fitness"), *map(str, pilot.themes)) == (
        "Prodigy",
        7,
        "Phobia",
    )
    assert pilot.backstory


def test_a_name_with_markup_shows_as_typed(tmp_path):
    unit = tmp_path / "odd.toml"
    unit.write_text('name = "[/]"\nchassis = "Eagle"\n[pilot]\nname = "{x} [b]"', "utf-8")
    with in_scene("Words in the Canteen", squad=(str(unit), "Paladin")) as player:
        assert "[/]" in player.choose("The squad").text
        player.press("escape").point_at("The next Scene")
        assert "{x} [b] looks at the bowl" in player.press("enter").choose("Finish").text


def wordiest(campaign, count):
    """A campaign's Scenes: those with a mecha's forecast, and then the longest."""
    own = (each for each in scripts(CONTENT).values() if (each.campaign or "hiryu") == campaign)
    return sorted(own, key=lambda s: (not any(c.mecha for c in s.choices), -len(s.words)))[:count]


@pytest.mark.parametrize("count", [2, in_soak(None)])
@pytest.mark.parametrize("campaign", ["hiryu", "wagner", "clarke"])
def test_a_scenes_words_choices_and_stakes_fit_the_smallest_screen(campaign, count):
    def shows_the_longest_details(options):
        option = max(options, key=lambda each: sum(len(line.words) for line in each.details))
        player.screen.menu.cursor = options.index(option)
        player.run(player.screen.redraw)
        shown = player.settle().words_in("detail")
        assert all(line.words.strip() in shown for line in option.details), player.text
        return option

    season = begun(campaign, squad=(*SQUAD, "Falconer"))
    with at_the_hub(season) as player:
        for script in wordiest(campaign, count):
            season.run.agenda = [script.title]
            season.run.flags = {flag: 0 for each in script.choices for flag in each.when.after}
            season.open("story")
            player.run(lambda: player.app.push_screen(SceneScreen(season)))
            opening, options = " ".join(season.scene.told[0].words.split()), season.prompt.options
            assert opening in player.settle().words_in("story")
            assert all(each.label in player.words_in("choices") for each in options), player.text
            shows_the_longest_details(options)
            for option in (each for each in options if each.under and not each.refusal):
                player.choose(option.label)
                shows_the_longest_details(option.under)
                assert opening in player.words_in("story"), player.text
                player.press("escape")
            player.press("q")


def test_enter_never_pays_a_price_unawares():
    with in_scene("The Name of the Attack") as player:
        assert "100%" not in player.press("enter").text
        assert "by Fame  at a price" in player.press("1").text
        assert "Debt" not in player.press("enter").text


def test_an_asset_gives_the_odds_of_losing_it():
    with in_scene("The Name of the Attack") as player:
        # Resources 4 falls 10 short of 20, for the 3 Debt that Fame costs, on a 6 or less.
        assert "100% to owe a favour, and 60% to lose Fame" in player.press("enter 1 4").text


def test_a_scene_is_played_by_mouse():
    with in_scene("The Name of the Attack") as player:
        player.click("The next Scene").click("Shout one").click("Ilse Varga")
        assert "Go on" not in player.text  # The first click only points.
        assert "Ilse Varga, Presence" in player.click("Ilse Varga").text


def test_the_stakes_say_when_the_season_would_end():
    run = at_episode(2).run
    run.standing = 2
    assert stakes(run) == "A retreat lowers Defenses by 1. Defeat or conceding ends the Season."
    run.standing = 1
    assert stakes(run) == "Anything but victory ends the Season."


def test_the_smallest_map_shows_what_a_battle_pays_and_that_it_could_end_the_season():
    season = saved(4, campaign="wagner", seed=148185128)
    season.run.stage, season.run.standing = Stage.CHOICE, 2
    with at_the_hub(season) as player:
        player.press("enter up up up")
        for stop in season.run.route.column(2):
            shown = player.words_in("stop")
            if stop.kind in BATTLES:
                assert all(each in shown for each in ("ends the Season", "Reward", "Odds")), shown
            player.press("down")


def test_the_last_operations_differ_by_their_score():
    season = saved(6)
    season.run.stage = Stage.CHOICE
    with at_the_hub(season) as player:
        points = 50 + 50 * offers(season.run)[0].terms.risk.rank
        assert f"{points} more to your score" in player.press("enter").text


def test_enter_from_a_debrief_tells_the_loss_and_then_opens_the_hangar():
    season = saved()
    with conceded(season) as player:
        assert isinstance(player.screen, Debrief)
        assert "The defeat costs 2 Defenses" in player.press("enter").words_in("detail")
        assert isinstance(player.press("enter").screen, RefitHangar)
        assert season.run.stage is Stage.HANGAR
        assert "on sale" in player.press("escape down up").words_in("detail")


def test_the_record_opens_once_after_the_last_debrief():
    season = saved()
    season.run.standing = 1
    with conceded(season) as player:
        assert isinstance(player.screen, Debrief)
        assert "For the next run" in player.press("enter").text
        assert isinstance(player.press("escape").screen, SeasonHub)


def test_the_hub_keeps_its_cursor_through_an_errand_and_stops_asking_for_spent_xp():
    with at_the_hub(saved(2)) as player:
        assert "XP unspent" in player.text
        player.choose("Spend it")
        assert any(max(unspent(each)) > 0 for each in player.screen.run.crew)
        assert "XP unspent" not in player.text
        assert player.choose("Stores").press("escape").screen.menu.current.label == "Stores"


@contextmanager
def conceded(season):
    """The player, at the debrief of the Episode's battle."""
    season.run.stage = Stage.CHOICE
    with at_the_hub(season) as player:
        yield to_the_first_turn(player).press("o").choose("Concede").press("enter")


def test_an_episode_does_not_begin_unasked_with_xp_unspent():
    season = saved(2)
    with at_the_hub(season) as player:
        assert "Begin with XP unspent?" in player.press("enter").text
        assert season.run.stage is Stage.HANGAR
        player.press("escape").choose("Spend it")
        assert isinstance(player.press("enter").screen, RouteMap)


def test_the_hub_does_not_offer_enhancements_past_the_limit():
    season = saved(2)
    member = season.run.crew[0]
    bought = {"accuracy": 3, "armor": 2}
    member.draft = member.draft.with_value(("enhancements",), bought).with_value(("xp",), 60)
    with at_the_hub(season) as player:
        assert "has all the Enhancements" in player.press("down").words_in("detail")


def test_help_opens_on_seasons_only_in_one():
    with at_the_hub(saved()) as player:
        assert "A Season" in player.press("question_mark").text
    with Player() as player:
        assert "Your Turn" in player.press("question_mark").text


def test_the_way_in(looks_like):
    at_the_hub(saved(2))
    with Player() as player:
        looks_like(player.choose("Season"), "season-door.txt")
    with Player(lambda: NewSeason("wagner", SeasonOptions(7))) as player:
        looks_like(player.choose("Players"), "season-new.txt")


def test_a_new_season_says_what_a_win_has_opened():
    decide(saved(6))
    with Player(lambda: NewSeason("hiryu", SeasonOptions(7))) as player:
        assert "squads, and ranks up to 1." in player.words_in("detail")


def test_between_episodes(looks_like):
    with at_the_hub(saved(4)) as player:
        looks_like(player, "season-hub.txt")
        looks_like(player.choose("Kagutsuchi"), "season-refit.txt")
        looks_like(player.choose("Pilot"), "hangar-pilot.txt")
        looks_like(player.choose("Attributes"), "hangar-pilot-attributes.txt")
        looks_like(player.press("escape").choose("Traits"), "hangar-traits.txt")
        looks_like(player.press("escape").choose("Skills").choose("Force"), "hangar-levels.txt")
        looks_like(player.press("q").choose("The squad"), "season-squad.txt")
        looks_like(player.press("escape").choose("The story"), "season-story.txt")
        looks_like(player.press("escape").choose("Replays"), "season-replays.txt")


def test_a_scene(looks_like):
    with in_scene("The Quartermaster") as player:
        looks_like(player.press("enter"), "season-scene.txt")
        looks_like(player.press("enter"), "season-who-tries.txt")
        looks_like(player.press("enter"), "season-outcome.txt")
    with in_scene("The Quartermaster", size=(140, 45)) as player:
        looks_like(player.press("enter enter"), "season-scene-large.txt")
    with in_scene("Words in the Canteen") as player:
        looks_like(player.press("enter enter enter"), "season-match.txt")


def test_errands(looks_like):
    season = saved(2)
    season.run.crew[0].wounds = {"body": [0, 4, 0]}
    with at_the_hub(season) as player:
        looks_like(player.choose("First Aid").press("enter"), "season-infirmary.txt")
        looks_like(player.press("escape escape").choose("Stores"), "season-stores.txt")


def test_choosing_an_operation(looks_like):
    season = saved(3)
    season.run.stage, season.run.boons = Stage.CHOICE, {"intel": 1}
    with at_the_hub(season) as player:
        looks_like(player.press("enter down"), "season-offers.txt")


def test_the_end(looks_like, monkeypatch, tmp_path):
    # The page ends with a path. A long one wraps, and so changes the size of the scrollbar.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GGG_HOME", "home")
    season = saved(6)
    decide(season)
    with at_the_hub(season) as player:
        looks_like(player.press("enter"), "season-ending.txt")
        assert "Kept in home" in player.press("pagedown " * 5).text
        looks_like(player.press("escape").choose("Best runs"), "season-best-runs.txt")


def test_a_match_shows_its_chance_before_it_is_chosen_and_on_each_turn():
    with in_scene("The Masked Stranger") as player:
        assert "Match ★ about" in player.press("enter").text
        assert "% to win by plain attacks" in player.press("enter").text
        assert "% to win ─" in player.press("enter").text


def test_the_record_of_a_run_with_no_survivor_opens():
    season = saved(2)
    for member in season.run.crew:
        member.death = "lost at sea"
    season.run.end("Nobody came back.")
    with at_the_hub(season) as player:
        assert "Akane Homura of Kagutsuchi: lost at sea" in player.press("enter").text
