"""The review on the debrief and the replay, and trying again from it."""

from functools import partial
from itertools import count

import pytest
from attrs import evolve

from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.review import review_in_steps
from ggg_tui.play.review.findings import KeyMoment, MomentKind, Point, Review, Share
from ggg_tui.records import save_format
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.save_index import find_save, list_saves
from ggg_tui.rules.orders import CONCEDE, Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.views import hidden_entries
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.review_page import ReviewPage
from ggg_tui.ui.battle.review_text import main_cause
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.season.hub import SeasonHub
from tests.content import CONTENT
from tests.party import parties
from tests.season.campaigning import at_episode, at_the_first_turn
from tests.staging import staged
from tests.ui.player import Player, even_review
from tests.ui.test_layout import assert_filled

SIDES = Share("the squad", Side.SQUAD, 0.1, -0.14), Share("the enemy", Side.ENEMY, 0.31, 0.03)
SEATS = evolve(SIDES[0], name="[b]Ann", seat="player"), evolve(SIDES[1], name="GM", seat="gm")


def made_up(content, record):
    """A review that dips and then climbs, with key moments a half and a quarter of the way in."""
    steps = [at for at, step in enumerate(record.steps) if step.state]
    shares = [place / (len(steps) - 1) for place in range(len(steps))]
    curve = [0.6 - 0.9 * x if x < 0.5 else 0.15 + 1.7 * (x - 0.5) for x in shares]
    graph = Review(tuple(Point(at, 1, chance) for at, chance in zip(steps, curve, strict=True)))
    yield graph
    turn = "Kagutsuchi's Beam Rifle dealt 21 to Maxwell, and the squad's chance rose by the dice."
    better = "Maneuver in [red]C3, out of Maxwell's reach."
    moments = (
        KeyMoment(steps[len(steps) // 2], 2, MomentKind.TURNING_POINT, 0.3, turn),
        KeyMoment(steps[len(steps) // 4], 1, MomentKind.MISTAKE, -0.14, "Paladin Engaged.", better),
    )
    decided = "Maxwell healed 20 and took 100.", "Paladin lost its Arms by Round 2."
    found = {"sides": SIDES, "seats": SEATS, "moments": moments, "decided_by": decided}
    yield Review(graph.chance, 0.41, -0.11, 0.1, **found, complete=True)


@pytest.fixture
def record():
    return evolve(save_format.load(find_save("Maxwell Falls")).record, first_seats=solo_seats())


def conceded(folder=None, seats=None):
    match = staged("Mitsurugi Shore", folder=folder, seats=seats, KA="B4", QM="B5", PA="B6")
    match.answer(Order("Maneuver"))
    match.answer(Order("Maneuver"))
    match.answer(CONCEDE)
    return match


def test_the_debrief_of_a_reviewed_battle(record, looks_like):
    with Player(lambda: Debrief(Match(CONTENT, record), "player"), review=made_up) as player:
        looks_like(player.settle(), "review-debrief.txt")  # The scrollbar comes a frame later.
        looks_like(player.press("pagedown"), "review-debrief-scrolled.txt")
        looks_like(player.resize(140, 45), "review-debrief-large.txt")
        assert_filled(player)
        player.run(lambda: player.app.change_settings(ascii=True))
        looks_like(player.resize(80, 24).press("pageup"), "review-debrief-ascii.txt")
        assert player.text.isascii()


def test_the_replay_stops_at_key_moments_and_opens_the_review(record, looks_like):
    with Player(lambda: ReplayScreen(record), review=made_up) as player:
        screen = player.screen
        looks_like(player.press("tab"), "review-replay.txt")
        assert screen.position == (screen.replay.last + 1) // 4
        looks_like(player.press("7"), "review-page.txt")
        assert_filled(player.resize(140, 45))
        graph = player.screen.panels["graph"].content_region
        assert player.click_at(graph.right - 1, graph.y).screen is screen
        assert screen.position == screen.replay.last


@pytest.mark.parametrize(
    ("first", "luck", "own", "theirs", "cause"),
    [
        (0.6, -0.4, -0.1, 0, "the dice"),
        (0.6, -0.1, -0.4, 0, "your orders"),
        (0.6, 0.2, -0.6, -0.1, "your orders"),
        (0.6, -0.1, 0, -0.4, "the foe's orders"),
        (0.1, -0.05, -0.05, 0, "the odds of 10%"),
        (0.5, -0.15, -0.05, 0, "is unexplained"),
        (0.5, -0.2, -0.15, 0, "no one main cause"),
        (0.5, -0.15, -0.2, 0, "no one main cause"),
    ],
)
@pytest.mark.parametrize("side", Side)
def test_a_defeat_is_put_down_to_its_largest_cause(side, first, luck, own, theirs, cause):
    sign = 1 if side is Side.SQUAD else -1
    chance = tuple(Point(0, 1, 0.5 + sign * (each - 0.5)) for each in (first, 0))
    sides = Share("", side, 0, sign * own), Share("", side.other, 0, sign * theirs)
    rest = -(first + luck + own + theirs)
    review = Review(chance, sign * luck, sides=sides, unexplained=sign * rest)
    headline, dice, _, unexplained = main_cause(review, side, "your", 40)
    assert cause in headline.plain
    assert f"{round(100 * luck):+}" in dice.plain
    assert int(unexplained.plain.split()[1]) == round(100 * rest)


def test_a_number_tries_again_in_a_new_save_with_the_same_people():
    seats = tuple(evolve(seat, ai="") for seat in solo_seats())
    match = conceded(saves_folder(), seats)
    before = match.save.path.read_bytes()
    with Player(lambda: Debrief(match, "player"), review=made_up) as player:
        assert isinstance(player.press("3").screen, Debrief)
        again = player.press("2").screen.match
        assert "A new try" in player.lines[1]
    assert again.record.start == match.record.steps[1].state
    assert (again.record.first_seats, match.save.path.read_bytes()) == (seats, before)
    assert {save.path for save in list_saves()} == {match.save.path, again.save.path}


def test_one_key_tries_again_from_a_replay_unless_the_battle_is_over(record):
    with Player(lambda: ReplayScreen(record)) as player:
        screen = player.screen
        assert player.press("end r").screen is screen
        start = player.press("home pagedown r").screen.match.record.start
        assert start == screen.replay.moments[screen.replay.rounds[1]].state


def test_a_save_that_cannot_be_played_says_so_and_is_still_shown(record):
    record.first_seats = solo_seats("grandmaster")
    with Player(lambda: ReplayScreen(record), review=made_up) as player:
        assert 'no "grandmaster"' in player.press("r").lines[-1]
        assert "press a number" not in player.press("7").text
        assert 'no "grandmaster"' in player.press("1").lines[-1]
    assert list_saves() == []


def test_trying_a_seasons_battle_again_is_practice():
    season = at_episode(1, folder=seasons_folder())
    at_the_first_turn(season).answer(CONCEDE)

    def files():
        return {path: path.read_bytes() for path in seasons_folder().rglob("*.json*")}

    def from_the_last_turn(content, record):
        (graph,) = even_review(content, record)
        moment = KeyMoment(graph.chance[-2].step, 1, MomentKind.TURNING_POINT, -0.5, "Conceded.")
        yield evolve(graph, moments=(moment,))

    with Player(lambda: SeasonHub(season), review=from_the_last_turn) as player:
        assert "practise" in player.text
        before = files()
        assert "changes nothing in your Season" in player.press("1").lines[1]
        assert type(player.screen) is BattleScreen
        player.press("o").choose("Concede").press("enter enter")
        assert isinstance(player.screen, SeasonHub)
    assert (files(), len(season.run.battles)) == (before, 1)


def test_keys_work_while_the_review_is_worked_out_and_leaving_stops_it():
    pieces = count()

    def endless(content, record):
        (graph,) = even_review(content, record)
        graph = evolve(graph, complete=False)
        for _ in pieces:
            yield graph

    with Player(review=endless) as player:
        player.run(lambda: player.app.push_screen(Debrief(conceded(), "player")))
        while "50%" not in player.text:
            player._wait(player.pilot.pause(0))
        assert "reviewing" in player.text
        player.press("enter")  # It would never settle if the work went on.
        assert not isinstance(player.screen, Debrief)


def test_an_error_in_the_review_loses_nothing():
    def broken(content, record):
        yield next(made_up(content, record))
        raise KeyError("[/]")

    with Player(lambda: Debrief(conceded(), "player"), review=broken) as player:
        assert all(words in player.text for words in ("KeyError: '[/]'", "█", "Kagutsuchi"))
        assert isinstance(player.press("1 w").screen, ReplayScreen)


def test_the_real_review_fills_the_debrief():
    with Player(lambda: Debrief(conceded(), "player"), (140, 45), review=review_in_steps) as player:
        assert player.screen.live.failure is None
        assert all(words in player.text for words in ("Your orders", "Luck and play", "█"))


def test_the_review_of_an_unfinished_battle_is_the_same_whatever_the_secrets_are():
    def screens(disarmed):
        match = staged("Glory at the Gate", KA="B4")
        match.answer(Order("Maneuver"))
        states = match.record.start, *(step.state for step in match.record.steps if step.state)
        for rival in (state.units["po"] for state in states if disarmed):
            hidden = hidden_entries(rival)
            assert hidden
            kept = tuple(gear for gear in rival.sheet.gear if gear not in hidden)
            rival.sheet = evolve(rival.sheet, gear=(*kept, *hidden[-1:] * len(hidden)))
        with Player(partial(ReplayScreen, match.record), review=review_in_steps) as player:
            assert player.screen.live.failure is None
            return player.lines[-5:], player.press("7").text

    assert screens(disarmed=True) == screens(disarmed=False)


def test_a_partys_debrief_gives_the_squads_figures_even_to_its_gm():
    match = parties.conceded(parties.night_shift())
    with Player(lambda: Debrief(match, "gm")) as player:
        player.screen.live.review = Review((Point(0, 1, 0.8), Point(1, 1, 1.0)), sides=SIDES)
        assert "It was mostly the odds of 80%." in map(
            str, ReviewPage.verdict(player.screen, 40, 4)
        )
