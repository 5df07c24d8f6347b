"""A user's bot, from Python and from the command line."""

import json
import shlex

import pytest
from attrs import evolve

import ggg_tui
from ggg_tui.cli import run_command
from ggg_tui.play.bots import find_ai
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.results import save_if_best
from ggg_tui.records.crash_report import input_log
from ggg_tui.rules.orders import PASS, Placement
from ggg_tui.rules.state import Ending, Outcome
from ggg_tui.season.season import Season
from ggg_tui.ui.app import Game
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.staging import staged
from tests.ui.player import Player

BOTS = """
from pathlib import Path

import ggg_tui as ggg

Path("loaded").touch()


class Moody(ggg.Veteran):
    '''What it does depends on all that it has been asked before.'''

    def __init__(self):
        self.asked = 0

    def answer(self, decision):
        self.asked += 1
        if decision.kind == "reaction" and self.asked % 2:
            return decision.rng.choice(decision.answers())
        return super().answer(decision)


class Broken(ggg.Bot):
    def answer(self, decision):
        return decision.rng.choice([])


class Cheat(ggg.Bot):
    def answer(self, decision):
        return "win"


class Quitter(Moody):
    def answer(self, decision):
        quits = self.asked > 6 and not decision.request.why_not("concede")
        return "concede" if quits else super().answer(decision)


class Stranger:
    pass
"""
SPAWNING = """
import multiprocessing
from ggg_tui.cli import main
multiprocessing.set_start_method("spawn")
main()
"""
SIM = "sim", "Mitsurugi Shore", "--seed", 1, "--json"
DUEL = "sim", "--squad", "Paladin", "--against", "Kagutsuchi", "--seed", 1, "--json"


@pytest.fixture
def bots(folder):
    (folder / "bots.py").write_text(BOTS, "utf-8")


def test_the_manuals_bot_plays_by_the_manuals_commands(manual, folder, ggg, monkeypatch):
    monkeypatch.setattr(Game, "launch", lambda game: 0)
    (folder / "bully.py").write_text(next(t for _, name, t in manual if name == "bully.py"))
    lines = next(text for language, _, text in manual if language == "console").splitlines()
    commands = [shlex.split(line.replace("-n 20", "-n 1 --squad Paladin"))[2:] for line in lines]
    assert [ggg(*command).status for command in commands] == [0, 0, 0]
    match = ggg_tui.start("Mitsurugi Shore", seed=1, enemy_ai="bully.py:Bully")
    while match.battle.state.round < 3 and match.advance():
        pass
    assert "it hurts most" in {step.why for step in match.record.steps}


def test_results_are_the_same_however_the_bot_is_named_and_the_work_is_shared(bots, ggg, python):
    def sim(bot, jobs):
        return *DUEL, "-n", 2, "--squad-ai", bot, "--enemy-ai", "recruit", "--jobs", jobs

    alone = ggg(*sim("bots.py:Moody", 1)).json
    assert alone != ggg(*sim("veteran", 1)).json
    assert ggg(*sim("bots:Moody", 2)).json == alone
    assert python("-c", SPAWNING, *sim("bots.py:Moody", 2)).json == alone


@pytest.mark.soak
def test_a_bot_plays_seasons_in_spawned_processes(bots, ggg, python):
    season = "sim --season hiryu --seed 1 -n 2 --json --squad-ai bots:Quitter --enemy-ai recruit"
    alone = ggg(*season.split(), "--jobs", 1).json
    assert python("-c", SPAWNING, *season.split(), "--jobs", 2).json == alone
    failed = ggg(*season.replace("Quitter", "Cheat").split(), "--jobs", 1)
    assert "bots:Cheat answered 'win'" in failed.err


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gone.py:Moody", "gone.py: no such file"),
        ("gone:Moody", "gone cannot be loaded: ModuleNotFoundError: No module named 'gone'"),
        ("bots.py:Absent", "bots.py has no class called Absent"),
        ("bots.py:Stranger", "bots.py:Stranger is not a subclass of ggg_tui.Bot"),
        ("bots.py:", "bots.py:: give a bot as file.py:Class or module:Class"),
        ("bots.py", "bots.py: give a bot as file.py:Class or module:Class"),
        ("typo.py:A", "typo.py cannot be loaded: SyntaxError: expected ':' (typo.py, line 2)"),
        ("quits.py:A", "quits.py cannot be loaded: SystemExit: 3 (quits.py, line 1)"),
    ],
)
@pytest.mark.parametrize("command", ["sim --squad-ai", "play --ai"])
def test_a_bot_that_cannot_be_loaded_is_refused_in_one_line(
    bots, folder, ggg, command, name, words
):
    (folder / "typo.py").write_text("\nclass A\n")
    (folder / "quits.py").write_text("raise SystemExit(3)\n")
    assert ggg(*command.split(), name) == (2, "", f"{words}\n")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Broken", "raised IndexError: Cannot choose from an empty sequence (bots.py, line 24)"),
        ("Cheat", "answered 'win': the units must be placed first"),
    ],
)
def test_sim_reports_a_failing_bot_in_one_line(bots, ggg, name, words):
    ran = ggg(*SIM, "-n", 1, "--squad-ai", f"bots.py:{name}")
    assert (ran.status, ran.err) == (1, f"seed 1: BotError: bots.py:{name} {words}\n")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "None: that is not an answer"),
        (["pass"], "that is not an answer"),
        ({"action": "Maneuver"}, "that is not an answer"),
        (ggg_tui.Order("Maneuver", weapon=5), "that is not an answer"),
        (ggg_tui.Order("Boost", to=(4, 4)), "that is not an answer"),
        (ggg_tui.Order("Attack", weapon="Spoon", target="te"), "no such Weapon"),
        (ggg_tui.Choice(PASS, "tired"), "'pass': an Action must be taken"),
        (Placement(()), "not on offer"),
    ],
)
def test_an_illegal_answer_raises_and_changes_nothing(answer, words):
    class Fixed(ggg_tui.Bot):
        def answer(self, decision):
            return answer

    player, gm = solo_seats()
    match = staged("Glory at the Gate", seats=(evolve(player, ai=find_ai(Fixed)), gm), KA="F4")
    before = match.battle.state.copy(), list(match.record.steps)
    with pytest.raises(ggg_tui.InputError, match=words):
        match.run()
    assert (match.battle.state, match.record.steps) == before


def test_play_seats_the_bot_and_replaces_it_if_it_fails(bots):
    first = run_command(["play", "Mitsurugi Shore", "--seed", "1", "--ai", "bots.py:Cheat"])
    with Player(first) as player:
        match = player.press("enter").screen.match
        assert match.record.first_seats[1].ai == "bots.py:Cheat"
        for _ in range(20):
            if match.seats["gm"].ai != "veteran":
                player.press("enter")
        assert "bots.py:Cheat answered 'win'" in player.text
        assert match.seats["gm"].ai == "veteran"


def saved_with_a_bot(folder):
    """A battle that a bot has begun, with the bot's file changed so that loading it would show."""
    match = ggg_tui.start(
        seed=1,
        squad=["Kagutsuchi"],
        against=["Paladin"],
        enemy_ai="bots.py:Moody",
        save_dir=folder / "saves",
    )
    for _ in range(12):
        match.advance()
    (folder / "loaded").unlink()
    other = folder / "elsewhere"
    other.mkdir()
    (other / "bots.py").write_text(BOTS, "utf-8")
    return match.save.path, other


def test_a_save_that_names_a_bot_opens_without_loading_it(bots, folder, ggg, monkeypatch):
    save, elsewhere = saved_with_a_bot(folder)
    monkeypatch.chdir(elsewhere)
    assert ggg("replay", save, "--verify").status == 0
    match = Match.resume(CONTENT, save)
    assert match.notices == ["A save never loads bots.py:Moody. The veteran AI takes its seat."]
    with Player(lambda: BattleScreen(match)):
        assert match.winner
    assert ggg("replay", save, "--verify").status == 0
    seats = solo_seats("bots.py:Moody")
    rematch = Match.begin(CONTENT, match.record.setup, match.record.rematch_seats, 1)
    assert (rematch.seats["gm"].ai, rematch.notices) == ("veteran", match.notices)
    with Player(
        lambda: BattleScreen(Match.begin(CONTENT, rematch.record.setup, seats, 1))
    ) as player:
        assert "A save never loads bots.py:Moody" in player.text
    assert not (elsewhere / "loaded").exists()


def test_a_run_whose_battle_names_a_bot_goes_on_without_loading_it(bots, folder, ggg, monkeypatch):
    command = "sim --season hiryu -n 1 --enemy-ai bots.py:Cheat --save-dir runs --seed 1"
    ggg(*command.split())
    (folder / "elsewhere").mkdir()
    (folder / "elsewhere/bots.py").write_text(BOTS, "utf-8")
    monkeypatch.chdir(folder / "elsewhere")
    match = Season.resume(CONTENT, next((folder / "runs").iterdir())).battle()
    assert [seat.ai for seat in match.record.first_seats][-1] == "bots.py:Cheat"
    assert match.seats["gm"].ai == "veteran"
    match.run()
    assert not (folder / "elsewhere/loaded").exists()


@pytest.mark.parametrize("words", [["--ai", "bots.py:Moody"], ["--ai=bots:Moody"]])
def test_a_crash_report_that_names_a_bot_is_refused(bots, folder, home, ggg, words):
    input_log.begin(["play", *words])
    input_log.report(ValueError())
    (report,) = home.glob("reports/*.json")
    assert json.loads(report.read_bytes())["arguments"] == ["play", *words]
    ran = ggg("reproduce", report)
    assert (ran.status, "a report never loads code" in ran.err) == (2, True)
    assert not (folder / "loaded").exists()


@pytest.mark.parametrize(("ai", "kept"), [("veteran", True), (ggg_tui.Veteran, False)])
def test_a_win_over_a_users_bot_is_no_best_result(ai, kept):
    match = Match.begin(CONTENT, ggg_tui.start().record.setup, solo_seats(find_ai(ai)), 1)
    while not any(isinstance(s.answer, ggg_tui.Order) and s.by_hand for s in match.record.steps):
        match.run()
        match.answer(match.hint().answer)
    match.battle.state.outcome = Outcome(match.record.setup.side_of("player"), Ending.ROUT)
    assert save_if_best(match) is kept


TALKER = """
import ggg_tui as ggg
import util


class Talker(ggg.Veteran):
    def answer(self, decision):
        print(decision.seat, "uses", util.VERSION)
        return super().answer(decision)
"""


def test_each_bot_imports_the_modules_beside_it_and_prints_to_standard_error(folder, python):
    (folder / "util.py").write_text("VERSION = 0")
    for version in 1, 2:
        (folder / f"v{version}").mkdir()
        (folder / f"v{version}/util.py").write_text(f"VERSION = {version}")
        (folder / f"v{version}/bot.PY").write_text(TALKER)
    seats = "--squad-ai", "v1/bot.PY:Talker", "--enemy-ai", "v2/bot.PY:Talker"
    ran = python("-m", "ggg_tui", *DUEL, "-n", 1, *seats)
    assert ran.json["errors"] == 0
    assert set(ran.err.splitlines()) == {"player uses 1", "gm uses 2"}


def test_only_an_order_has_consequences():
    class Curious(ggg_tui.Veteran):
        def answer(self, decision):
            if decision.kind == "turn":
                decision.consequences("pass")
            return super().answer(decision)

    with pytest.raises(ggg_tui.InputError, match="only an Order on a Turn has consequences"):
        ggg_tui.start(squad_ai=Curious(), seed=1).run()
