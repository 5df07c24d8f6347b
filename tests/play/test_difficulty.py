"""Difficulties: how they are measured, what they belong to, and how they are remembered."""

import json
import pickle
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest
from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.paths import shipped
from ggg_tui.play import background
from ggg_tui.play import difficulty as module
from ggg_tui.play.difficulty import (
    FILE,
    Difficulty,
    Encounter,
    difficulty,
    grade,
    measure,
    read_results,
    remember,
    write_results,
)
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.simulation import BattleResult, Trial
from tests.content import CONTENT
from tests.terminal import PATIENCE

SHORE = find_operation(CONTENT, "Mitsurugi Shore")
USUAL = Encounter(CONTENT, SHORE.to_setup())


def script(monkeypatch, wins):
    """Battles whose seed says who wins."""
    monkeypatch.setattr(Trial, "play", lambda _, n: BattleResult(n, "squad" if wins(n) else "draw"))


@pytest.mark.parametrize(
    ("least", "word", "below"),
    [(0.9, "Easy", "Fair"), (0.65, "Fair", "Hard"), (0.35, "Hard", "Brutal")],
)
def test_the_grades(least, word, below):
    assert (grade(least), grade(least - 0.01)) == (word, below)


@pytest.mark.parametrize(
    ("wins", "result", "word"),
    [
        (lambda seed: False, (0, 20), "Brutal"),
        # Wilson's interval for 20 of 20 starts at 84%, and for 40 of 40 at 91%.
        (lambda seed: True, (40, 40), "Easy"),
        (lambda seed: seed % 3, (67, 100), "Fair"),
    ],
)
def test_battles_are_played_until_the_grade_is_certain(monkeypatch, wins, result, word):
    script(monkeypatch, wins)
    *earlier, last = measure(USUAL, Difficulty(), 1)
    assert (last, last.grade) == (Difficulty(*result), word)
    assert all(each.grade == "Unrated" for each in earlier)
    assert list(measure(USUAL, last, 1)) == []


def lucky_when_won(_, seed):
    return (
        BattleResult(seed, "squad", luck=0.2)
        if seed % 3
        else BattleResult(seed, "enemy", luck=-0.4)
    )


def test_luck_that_explains_the_wins_ends_a_measurement_sooner(monkeypatch):
    monkeypatch.setattr(Trial, "play", lucky_when_won)
    *_, last = measure(USUAL, Difficulty(), 1)
    assert (last.battles < 60, last.grade) == (True, "Fair")


def test_a_paused_measurement_comes_to_the_same_result(monkeypatch, tmp_path):
    monkeypatch.setattr(Trial, "play", lucky_when_won)
    first, *rest = measure(USUAL, Difficulty(), 1)
    write_results(tmp_path / FILE, {"paused": first})
    assert list(measure(USUAL, read_results(tmp_path / FILE)["paused"], 1)) == rest


def test_a_battle_that_fails_is_not_counted_as_a_defeat(monkeypatch):
    monkeypatch.setattr(Trial, "play", lambda _, seed: BattleResult(seed, error="KeyError: 0"))
    with pytest.raises(InputError, match="Mitsurugi Shore: a trial battle failed"):
        next(measure(USUAL, Difficulty(), 1))


def test_a_result_holds_whatever_the_words_the_seats_and_the_order_of_the_squad():
    remember(USUAL, Difficulty(3, 20))
    same = (
        evolve(SHORE, name="Other", briefing="Other").to_setup(),
        SHORE.to_setup(SHORE.squad[::-1]),
        Lobby(Mode.COOP, SHORE, open_intents=False).to_setup()[0],
    )
    assert [difficulty(Encounter(CONTENT, setup)) for setup in same] == [Difficulty(3, 20)] * 3


def test_a_change_to_the_battle_or_its_rules_leaves_it_unrated(monkeypatch):
    remember(USUAL, Difficulty(40, 40))
    first, *rest = SHORE.squad
    changed = (
        SHORE.to_setup(rest),
        SHORE.to_setup([evolve(first, gear=first.gear[1:]), *rest]),
        evolve(SHORE, enemies=SHORE.enemies[1:]).to_setup(),
        evolve(SHORE, time_limit=2).to_setup(),
        SHORE.with_rule_sets("gunbare").to_setup(),
        SHORE.to_setup().with_intents(open=True),
    )
    for encounter in (*map(partial(Encounter, CONTENT), changed), USUAL._replace(level="recruit")):
        assert difficulty(encounter).grade == "Unrated"
    assert difficulty(USUAL).grade == "Easy"
    monkeypatch.setattr(module, "RULES_VERSION", module.RULES_VERSION + 1)
    assert difficulty(USUAL).grade == "Unrated"


def test_a_shipped_result_is_used_like_any_other(monkeypatch):
    monkeypatch.setattr(module, "shipped_results", lambda _: {USUAL.key: Difficulty(50, 100)})
    assert difficulty(USUAL).grade == "Hard"
    assert (
        difficulty(Encounter(CONTENT, SHORE.to_setup([find_unit(CONTENT, "Wagner")]))).grade
        == "Unrated"
    )


def test_the_shipped_results_can_be_read():
    assert {each.rated for each in read_results(shipped("content") / FILE).values()} == {True}


def test_remembering_keeps_what_another_copy_has_written_and_drops_the_oldest(home, monkeypatch):
    monkeypatch.setattr(module, "MOST_REMEMBERED", 2)
    assert difficulty(USUAL) == Difficulty()
    write_results(home / FILE, {"old": Difficulty(1, 20), "new": Difficulty(2, 20)})
    remember(USUAL, Difficulty(3, 20))
    assert read_results(home / FILE) == {"new": Difficulty(2, 20), USUAL.key: Difficulty(3, 20)}


def test_a_file_of_the_first_format_opens(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "stored" / "difficulty-1.json", home / FILE)
    assert list(read_results(home / FILE).values()) == [Difficulty(40, 40), Difficulty(11, 20)]


def test_a_file_of_the_second_format_opens():
    (result,) = read_results(Path(__file__).parents[1] / "stored" / "difficulty-2.json").values()
    assert result == Difficulty(26, 40, 1.5, 2.25, 2.5, 1.25, 3.0)
    assert result.share == (26 - 1.25) / 40


@pytest.mark.parametrize(
    "stored",
    [
        [],
        {"format": 3, "results": {USUAL.key: {"wins": 40, "battles": 40}}},
        {"format": 1, "results": {USUAL.key: {"wins": 41, "battles": 40}}},
        {"format": 1, "results": {USUAL.key: {"wins": 0, "battles": 20.5}}},
        {"format": 1, "results": {USUAL.key: "Easy"}},
        *(
            {"format": 2, "results": {USUAL.key: {"wins": 5, "battles": 20, "luck_squared": bad}}}
            for bad in (-1, "1", 1e308, float("nan"))
        ),
    ],
)
def test_what_cannot_be_read_is_unrated(home, stored):
    home.mkdir()
    (home / FILE).write_text(json.dumps(stored))
    assert difficulty(USUAL) == Difficulty()


def test_a_result_that_cannot_be_written_lasts_while_the_game_runs(home):
    home.write_text("a file where the folder should be")
    remember(USUAL, Difficulty(40, 40))
    assert difficulty(USUAL).grade == "Easy"


@pytest.mark.skipif(sys.platform == "win32", reason="priority is set another way there")
def test_the_worker_ends_as_soon_as_the_game_is_gone(monkeypatch):
    monkeypatch.setattr(background, "LOWEST_PRIORITY", 0)  # Other tests would starve it.
    with background._start() as worker:
        # Its standard input closes, as it would if the game were killed.
        output, _ = worker.communicate(pickle.dumps((measure, (USUAL, Difficulty(), 1))), PATIENCE)
    assert (worker.returncode, output) == (1, b"")
