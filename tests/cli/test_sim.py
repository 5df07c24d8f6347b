import pytest

from ggg_tui.data.library import find_operation
from ggg_tui.data.paths import shipped
from ggg_tui.play import rating
from ggg_tui.play.estimate import interval
from ggg_tui.play.simulation import BattleResult, Trial, UnitResult
from tests.content import CONTENT
from tests.homebrew import brew

SIM = ("sim", "--squad", "Paladin", "--against", "Power", "--seed", 100)


@pytest.fixture
def scripted(monkeypatch):
    """Of each ten battles the squad wins eight in 3 Rounds, and the enemy two in 5."""

    def play(trial, seed):
        if seed % 10 < 8:
            return BattleResult(
                seed, "squad", 3, (UnitResult(40, 10, True), UnitResult(10, 40, False))
            )
        return BattleResult(seed, "enemy", 5, (UnitResult(20, 25, False), UnitResult(25, 20, True)))

    monkeypatch.setattr(Trial, "play", play)
    return play


@pytest.mark.parametrize(
    ("count", "total", "ends"),
    [
        # (0.8 + 0.19208 ∓ 1.96 √(0.016 + 0.009604)) / 1.38416
        (8, 10, (0.4902, 0.9433)),
        # With no wins, the upper end is 3.8416 / 13.8416.
        (0, 10, (0, 0.2775)),
        (10, 10, (0.7225, 1)),
        (0, 0, (0, 1)),
    ],
)
def test_the_interval_is_wilsons(count, total, ends):
    assert interval(count, total) == pytest.approx(ends, abs=1e-4)


def test_the_json_has_intervals_a_histogram_and_each_units_means(ggg, scripted):
    result = ggg(*SIM, "-n", 10, "--jobs", 1, "--json").json
    assert result["wins"] == {"squad": 8, "enemy": 2, "draw": 0}
    assert result["intervals"]["squad"] == [0.49, 0.943]
    assert result["rounds"] == {"median": 3, "max": 5, "histogram": {"3": 8, "4": 0, "5": 2}}
    units = [(u["name"], u["dealt"], u["taken"], u["survival"]) for u in result["units"]]
    assert units == [("Paladin", 36, 13, 0.8), ("Power", 13, 36, 0.2)]


def test_the_estimate_takes_out_the_luck_of_a_lucky_run(ggg, monkeypatch):
    def play(trial, seed):  # Each win is a lucky one, and there are three to each loss.
        return BattleResult(
            seed, *(("squad", 3) if seed % 4 else ("enemy", 3)), luck=lucks[seed % 4]
        )

    lucks = -0.4, 0.4, 0.4, 0.4
    monkeypatch.setattr(Trial, "play", play)
    result = ggg(*SIM, "-n", 100, "--jobs", 1, "--json").json
    assert result["wins"]["squad"] == 75
    assert 0.5 <= result["estimate"]["squad"] < 0.6
    assert 0 < result["estimate"]["error"] < 0.06


def test_the_table_says_the_same(ggg, scripted):
    lines = [" ".join(line.split()) for line in ggg(*SIM, "-n", 10, "--jobs", 1).out.splitlines()]
    assert "squad 8 10 80% 49% to 94%" in lines
    assert "Adjusted for luck, the squad wins 80% (49% to 94%)." in lines
    assert {f"3 {'#' * 40} 8", "4", f"5 {'#' * 10} 2"} <= set(lines)
    assert any(line.startswith("Paladin (PA) squad 36.0 13.0 80%") for line in lines)


def test_the_output_is_the_same_for_any_number_of_jobs(ggg):
    alone, shared = (ggg(*SIM, "-n", 4, "--jobs", jobs) for jobs in (1, 3))
    assert alone == shared
    assert "4 battles from seed 100" in alone.out


def test_a_played_battle_has_its_luck():
    setup = find_operation(CONTENT, "Glory at the Gate").to_setup()
    assert Trial(CONTENT, setup, "veteran", "veteran").play(1).luck != 0


def test_an_exception_is_counted_with_its_seed(ggg, monkeypatch):
    begin = Trial.match
    monkeypatch.setattr(
        Trial, "match", lambda t, n, meter: {}[0] if n == 101 else begin(t, n, meter)
    )
    ran = ggg(*SIM, "-n", 3, "--jobs", 1, "--json")
    result = ran._replace(status=0).json
    assert (ran.status, ran.err) == (1, "seed 101: KeyError: 0\n")
    assert (result["errors"], result["error_seeds"]) == (1, [101])
    assert sum(result["wins"].values()) == 2


@pytest.mark.parametrize("done", [0, 4])
def test_an_interrupt_keeps_the_results_so_far(ggg, scripted, monkeypatch, done):
    def play(trial, seed):
        if seed == 100 + done:
            raise KeyboardInterrupt
        return scripted(trial, seed)

    monkeypatch.setattr(Trial, "play", play)
    ran = ggg(*SIM, "-n", 10, "--jobs", 1)
    assert (ran.status, ran.err) == (0, f"Stopped after {done} of 10.\n")
    assert f"{done} battles from seed 100" in ran.out


def test_a_guessed_threat_is_marked_until_it_is_measured(ggg, scripted, monkeypatch, tmp_path):
    monkeypatch.setattr(rating, "BATTLES", 4)
    original = next(shipped("content").rglob("paladin.toml")).read_text(encoding="utf-8")
    (own := tmp_path / "own.toml").write_text(original.replace("Paladin", "Own"), encoding="utf-8")
    sim = ("sim", "--squad", own, "--against", "Power", "-n", 1, "--jobs", 1)
    assert "Add --rate" in ggg(*sim).out
    assert "Rating Own over 4 battles" in ggg(*sim, "--rate").err
    assert "~" not in ggg(*sim).out


def test_intents_are_hidden_unless_asked_for(ggg):
    sim = ("sim", "--squad", "Paladin", "--against", "Bravery", "--seed", 1, "-n", 1)
    assert ggg(*sim, "--json").json["intents"] == {"kept": 0, "foiled": 0}
    assert "Declared" not in ggg(*sim).out
    counts = ggg(*sim, "--intents", "open", "--json").json["intents"]
    assert counts["kept"]
    line = f"Declared attacks: {counts['kept']} kept, {counts['foiled']} foiled"
    assert line in ggg(*sim, "--intents", "open").out


DOOMED = """
name = "Doomed"
squad = ["Paladin"]
deploy = "A1"
map = "{row}"
enemy = [{{ unit = "Danube", zone = "Z1", round = 3 }}]
{more}
"""


def doomed(ggg, more, *options):
    brew("operations", "doomed.toml", DOOMED.format(row="." * 26, more=more))
    return ggg("sim", "Doomed", "-n", 2, "--seed", 1, "--jobs", 1, *options)


def test_it_says_why_the_squad_lost_and_how_often_each_objective_was_met(ggg):
    more = """objective = [
        { task = "reach", zones = "Y1", rounds = 1 },
        { task = "reach", zones = "A1-Z1", optional = true },
    ]"""
    result = doomed(ggg, more, "--json").json
    assert result["losses"] == {"reach failed": 2}
    assert result["objectives"] == [
        {"goal": "Reach Y1 by Round 1", "met": 0, "optional": False},
        {"goal": "Reach A1-Z1", "met": 1, "optional": True},
    ]
    lines = doomed(ggg, more).out.splitlines()
    assert '   2 "Reach Y1 by Round 1" has failed, for lack of time.' in lines
    assert {"  0% Reach Y1 by Round 1", "100% Reach A1-Z1 (optional)"} <= set(lines)


def test_a_loss_with_no_objective_is_named_for_its_ending(ggg):
    result = doomed(ggg, "time_limit = 1", "--json").json
    assert (result["losses"], result["objectives"]) == ({"out of time": 2}, [])
