"""The review of a battle. No test pins a chance, since those change with each fitting."""

from functools import cache
from pathlib import Path

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.gm.chance.orders import Comparison
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.match import Match
from ggg_tui.play.review import MomentKind, remarks, rerolls, review, review_in_steps, reviewer
from ggg_tui.play.review.mistakes import Case
from ggg_tui.play.review.order_text import order_text
from ggg_tui.play.review.report import report
from ggg_tui.play.review.rollouts import SteppedComparison
from ggg_tui.play.review.work import Work
from ggg_tui.play.simulation import Trial
from ggg_tui.records import save_format
from ggg_tui.records.record import Seat
from ggg_tui.records.replay import Replay
from ggg_tui.rules import RULES_VERSION
from ggg_tui.rules.orders import CONCEDE, PASS
from ggg_tui.rules.requests import Dice, Pick
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Gear, Kind
from ggg_tui.rules.stakes import no_stakes
from tests.content import CONTENT
from tests.missions import mission
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order

STORED = Path(__file__).parents[1] / "stored"
PEOPLE = Seat("player", "Ana"), Seat("gm", "Gus")
ALONE = Seat("player", "Ana"), Seat("gm", "GM", "veteran")
IDLE, SHOOT = order("Boost", to="C2"), order("Attack", "Gun", "x")
COVER, REPAIR = order("Maneuver"), order("Micromanage")


def gun(name, **keys):
    return gunner(**{"name": name, "tier": "grunt"} | keys)


def played(s, *answers, seats=ALONE, seed=1):
    """The record of these answers on the people's Turns. They pass up every reaction."""
    match = Match.begin(CONTENT, s.battle.setup, seats, seed, start=s.state.copy())
    for answer in answers:
        if match.decision:
            match.answer(answer)
        while (asked := match.decision) and not (asked.seat in people(seats) and asked.checkpoint):
            if asked.seat in people(seats):
                match.answer(asked.choices[0] if isinstance(asked, Pick) else PASS)
            else:
                match.advance()
    return match.record


def people(seats):
    return [seat.id for seat in seats if not seat.ai]


def last_shot(name="Alba", **foe):
    """Whoever fires first wins."""
    return Skirmish(A=at("B2", gun(name), damage=31), x=at("D2", gun("Xerxes", **foe), damage=31))


def mistakes(found):
    return [each for each in found.moments if each.kind is MomentKind.MISTAKE]


def slips(found):
    return [each for each in found.moments if each.kind is MomentKind.SLIP]


def assert_adds_up(found):
    change = found.chance[-1].squad - found.chance[0].squad
    assert found.luck + found.play + found.edits + found.unexplained == pytest.approx(change)
    for shares in found.sides, found.seats:
        assert sum(each.luck for each in shares) == pytest.approx(found.luck)
        assert sum(each.play for each in shares) == pytest.approx(found.play)


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(reviewer, "LUCK_BUDGET", 150)
    monkeypatch.setattr(reviewer, "REROLLS_WORK", 10)
    for stage in "SUSPECTS", "PLAY", "SHORT", "CASES":
        monkeypatch.setattr(reviewer, f"{stage}_BUDGET", 90)


@cache
def whole_battle():
    s = Skirmish(A=at("B2", "Paladin"), x=at("H2", "Bravery"), y=at("H4", "Bravery"))
    match = Trial(CONTENT, s.battle.setup, "recruit", "veteran").match(3)
    match.run()
    return match.record, list(review_in_steps(CONTENT, match.record))


def test_a_whole_battle_adds_up_and_has_a_point_for_each_moment():
    record, (*_, found) = whole_battle()
    assert_adds_up(found)
    assert [record.steps[p.step].state for p in found.chance] == [
        moment.state for moment in Replay(record).moments
    ]
    assert (found.chance[-1].squad in (0, 1), found.luck != 0, found.left_out) == (True, True, ())
    assert found.moments
    assert all(record.steps[each.step].state.round == each.round for each in found.moments)


def test_the_graph_comes_first_and_only_the_last_step_is_complete():
    _, steps = whole_battle()
    graph = next(each for each in steps if each.chance == steps[-1].chance)
    assert (graph.seats, graph.moments) == ((), ())
    assert [each for each in steps if each.complete] == steps[-1:]


def test_the_same_record_gives_the_same_review():
    record, steps = whole_battle()
    assert review(CONTENT, record) == steps[-1]


def test_a_review_stops_at_its_budget_and_says_so(monkeypatch):
    monkeypatch.setattr(reviewer, "LUCK_BUDGET", 2)
    found = review(CONTENT, whole_battle()[0])
    assert_adds_up(found)
    assert found.left_out[0].startswith("The battle is long, so luck is measured only in the ")


def test_a_rollout_pauses_after_each_turn_and_ends_as_an_unbroken_one_does():
    s = Skirmish(A=at("B2", "Paladin"), x=at("E2", "Bravery"), y=at("E4", "Bravery"))
    whole = Comparison(s.battle, Side.SQUAD, Veteran(), 1, 4)
    stepped = SteppedComparison(s.battle, Side.SQUAD, Work(), 1, 4)
    whole.sample(COVER)
    assert len(list(stepped.sample_in_steps(COVER))) >= 4
    assert stepped.chance(COVER).mean == whole.chance(COVER).mean


def test_an_order_is_more_work_with_more_options_and_more_foes():
    def work(unit, *zones):
        foes = {key: at(zone, grunt()) for key, zone in zip("xy", zones, strict=False)}
        s, work = Skirmish(A=at("B2", unit, genre=3), **foes), Work()
        work.veteran.decide(s.turn, s.battle, 0)
        return work.spent

    assert 0 < work(gun("Alba"), "E2") < work("Paladin", "E2") < work("Paladin", "E2", "E4")


def test_a_huge_battle_is_judged_at_fewer_moments(monkeypatch, hurried):
    record, (*_, whole) = whole_battle()
    monkeypatch.setattr(reviewer, "GRAPH_BUDGET", len(whole.chance) * len(record.latest.units) // 2)
    found = review(CONTENT, record)
    assert_adds_up(found)
    assert [point.step for point in found.chance] == [point.step for point in whole.chance]
    assert found.chance[1].squad == found.chance[0].squad != whole.chance[1].squad
    assert found.luck != 0
    assert "Actions are taken as one" in found.left_out[0]


def test_a_wasted_winning_shot_is_a_mistake_and_not_bad_luck():
    found = review(CONTENT, played(last_shot(), IDLE))
    (mistake,), (ana, gm) = mistakes(found), found.seats
    assert (mistake.step, mistake.seat, mistake.swing) == (0, "player", pytest.approx(-1))
    assert mistake.text == "Alba chose to Boost to C2."
    assert "ttack Xerxes with Gun: it destroys Xerxes 100% of the time" in mistake.better
    assert (ana.play, gm.play, found.luck) == pytest.approx((-1, 0, 0))


def test_a_mistake_of_the_enemy_swings_the_chance_up():
    s = last_shot()
    s.state.initiative = "x", "A"
    found = review(CONTENT, played(s, IDLE, SHOOT, seats=PEOPLE))
    assert [(each.seat, each.swing) for each in mistakes(found)] == [("gm", pytest.approx(1))]
    assert [each.play for each in found.sides] == pytest.approx([0, 1])


def test_the_best_order_with_a_bad_roll_is_luck_and_no_mistake():
    def shot(seed):
        """Any die but a 1 destroys Xerxes."""
        s = Skirmish(A=at("B2", gun("Alba"), damage=31), x=at("D2", gun("Xerxes"), damage=30))
        return played(s, SHOOT, seed=seed)

    record = next(r for r in map(shot, range(99)) if r.steps[1].dice == (1,))
    found = review(CONTENT, record)
    assert (found.chance[-1].squad, mistakes(found)) == (0, [])
    assert found.seats[0].luck < -0.1
    assert found.seats[1].luck == pytest.approx(0)


def test_a_poor_order_is_excused_if_the_battle_could_not_be_lost():
    s = Skirmish(A=at("B2", gun("Alba")), x=at("D2", grunt(), damage=31))
    judge = reviewer.Reviewer(CONTENT, played(s, IDLE))
    list(judge.steps())
    case = Case(judge._suspects[0], Work())
    list(case.play_out(3000))
    assert case.suspect.is_open is False


def test_wasted_turns_are_named_with_a_better_order_even_if_they_lost_nothing():
    def reviewed(*answers):
        s = Skirmish(A=at("B2", gun("Alba")), x=at("D2", grunt(name="Xerxes"), damage=10))
        return review(CONTENT, played(s, *answers))

    found = reviewed(REPAIR, SHOOT, REPAIR, REPAIR, REPAIR)
    named = slips(found)
    assert (len(named), mistakes(found)) == (3, [])
    assert all(each.text.endswith("Micromanage.") for each in named)
    assert all("Xerxes with Gun: it deals about " in each.better for each in named)
    (rest,) = {1, 3, 4, 5} - {each.round for each in named}
    assert found.remarks == (
        "No single order had a clear, large cost.",
        f"Smaller things add up: Alba passed up a good attack in Round {rest}.",
    )
    assert slips(reviewed(SHOOT)) == []
    assert review(CONTENT, played(last_shot(), IDLE)).remarks == ()


def test_a_wasted_turn_is_found_though_it_moved_the_chance_least(monkeypatch):
    monkeypatch.setattr(reviewer, "PLAY_BUDGET", 0)
    s = Skirmish(A=at("B2", gun("Alba")), x=at("D2", grunt()))
    found = review(CONTENT, played(s, SHOOT, REPAIR, SHOOT))
    assert [each.round for each in found.moments if each.better] == [2]


def test_a_boost_into_extreme_terrain_is_named_even_in_a_lost_battle():
    foes = {key: at(zone, gun("Xerxes")) for key, zone in zip("xy", ("K2", "K4"), strict=True)}
    s = Skirmish(terrain={"C2": "^"}, A=at("B2", gun("Alba"), damage=30), **foes)
    record = played(s, IDLE)
    found = review(CONTENT, record)
    (slip,) = slips(found)
    assert (found.chance[0].squad < 0.05, slip.text) == (True, "Alba chose to Boost to C2.")
    assert "risk of destruction from Extreme" in slip.better
    assert "1. Slip in Round 1" in report(record, evolve(found, moments=(slip,)))


def test_a_power_that_is_left_unused_turn_after_turn_is_named(monkeypatch):
    monkeypatch.setattr(remarks, "MIN_HABIT_COST", -9)
    alba = gunner(name="Alba", powers=["Believe in Myself"])
    s = Skirmish(A=at("B2", alba, damage=26, genre=3), x=at("D2", gunner(), damage=18))

    def said(*answers):
        return " ".join(review(CONTENT, played(s, *answers, seats=PEOPLE)).remarks)

    assert "Believe in Myself" not in said(COVER, REPAIR)
    assert "Alba could have used Believe in Myself in Rounds 1 and 2" in said(COVER, REPAIR, COVER)


def test_luck_that_no_stake_states_is_found_by_rerolls_and_averages_zero(monkeypatch):
    monkeypatch.setattr(Dice, "stakes", property(lambda _: no_stakes, lambda *_: None))
    monkeypatch.setattr(rerolls, "REROLLS", 10)
    s = Skirmish(A=at("B2", gun("Alba")), x=at("D2", gun("Xerxes"), damage=26))
    records = (played(s, SHOOT, seats=PEOPLE, seed=seed) for seed in range(60))
    by_die = {record.steps[1].dice[0]: record for record in records}
    lucks = [review(CONTENT, by_die[die]).luck for die in range(1, 11)]
    assert lucks[0] < 0 < lucks[-1]
    assert sum(lucks) == pytest.approx(0, abs=1e-9)


def test_the_report_counts_what_is_unexplained_as_neither_luck_nor_play():
    record, (*_, found) = whole_battle()
    lines = list(report(record, evolve(found, luck=0.13, play=-0.08, unexplained=-0.49)))
    total = next(at for at, line in enumerate(lines) if line.startswith("In all"))
    assert lines[total].split()[2:] == ["+13", "-8"]
    assert lines[total + 1].startswith("The other -49 is unexplained")


def test_conceding_a_won_battle_is_a_mistake():
    (mistake,) = mistakes(review(CONTENT, played(last_shot(), CONCEDE)))
    assert mistake.text == "Alba chose to concede."


def test_walking_into_danger_is_explained_by_its_cause():
    s = Skirmish(
        terrain={"C2": "^"}, A=at("B2", gun("Alba"), damage=30), x=at("E2", grunt(name="Xerxes"))
    )
    (mistake,) = mistakes(review(CONTENT, played(s, order("Attack", "Gun", "x", to="C2"))))
    assert mistake.text == "Alba chose to move to C2 and attack Xerxes with Gun."
    assert "risk of destruction from Extreme" in mistake.better


def test_the_turning_point_tells_what_happened():
    (moment,) = review(CONTENT, played(last_shot(), SHOOT)).moments
    assert (moment.kind, moment.step, moment.swing > 0) == (MomentKind.TURNING_POINT, 0, True)
    assert moment.text.startswith("Alba's Gun dealt ")
    assert " to Xerxes. Xerxes was destroyed. " in moment.text


def test_a_battle_that_was_won_already_has_no_turning_point():
    found = review(CONTENT, save_format.load(STORED / "version-3" / "parley.jsonl").record)
    assert bool(found.moments) is (min(point.squad for point in found.chance) < 0.95)


def test_healing_is_named_when_it_decides_a_battle():
    hurt = at("D2", gunner(name="Xerxes"), damage=22, genre=9)
    s = Skirmish(A=at("B2", gunner(name="Alba"), damage=10), x=hurt)
    record = played(s, COVER, REPAIR, COVER, REPAIR, COVER, REPAIR, seats=PEOPLE)
    healed = 22 - record.latest.units["x"].damage
    assert f"Xerxes healed {healed} with Micromanage." in review(CONTENT, record).decided_by


def test_running_out_of_time_comes_first_among_the_causes():
    s = Skirmish(mission=mission(time_limit=1), A=at("B2", gun("Alba")), x=at("N8", grunt()))
    causes = review(CONTENT, played(s, IDLE)).decided_by
    assert causes[0] == "Time ran out in Round 1, with the enemy on 32 of 32 Threshold."


def test_names_stay_text():
    record = played(last_shot("[b]{0}[/]"), IDLE)
    assert "   [b]{0}[/] chose to Boost to C2." in report(record, review(CONTENT, record))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (order("Boost", to="C2"), "Boost to C2"),
        (order("Maneuver", to="C2"), "move to C2 and Maneuver"),
        (order("Aim", "Gun", "x"), "Aim Gun at Xerxes"),
        (order("Suppress", "Gun", "x"), "Suppress Xerxes with Gun"),
    ],
)
def test_an_order_in_words(given, words):
    assert order_text(last_shot().turn, given) == words


SECRETS = (
    {"powers": ["Impregnable Defense"], "arms": ["Bombardment"]},
    {"powers": ["Target Lock"], "legs": ["ECS"]},
)


def hiding(secrets, *answers):
    """A battle against a Rival that a person plays, and that never shows its secrets."""
    rival = mecha(tier="rival", **secrets)
    s = Skirmish(A=at("B2", gun("Alba")), x=at("D2", rival, secret=True, damage=25, genre=3))
    return played(s, *answers, seats=PEOPLE)


def without_steps(found):
    """A pass on a hidden reaction is a step of the record."""
    moments = [evolve(each, step=0) for each in found.moments]
    return evolve(found, chance=[point.squad for point in found.chance], moments=moments)


def test_an_unfinished_battle_is_reviewed_the_same_whatever_is_hidden():
    records = [hiding(each, IDLE, COVER, SHOOT, COVER) for each in SECRETS]
    one, other = (review(CONTENT, record) for record in records)
    assert not any(record.latest.outcome for record in records)
    assert without_steps(one) == without_steps(other)
    assert (one.luck != 0, one.seats[1].play) == (True, 0)
    assert one.left_out == (
        "The enemy still has secrets, so its play and all reactions are not judged.",
    )


def test_a_finished_battle_shows_all_but_judges_an_order_on_what_was_known():
    one, other = (reviewer.Reviewer(CONTENT, hiding(each, IDLE, CONCEDE)) for each in SECRETS)
    for each in one, other:
        list(each.steps())
    assert one.review.chance[0] != other.review.chance[0]
    assert one.review.left_out == ()
    costs = [
        [(s.other, s.cost) for s in r._suspects if s.turn.seat == "player"] for r in (one, other)
    ]
    assert costs[0] == costs[1] != []


@pytest.mark.parametrize(
    "path", sorted(STORED.rglob("*.jsonl")), ids=lambda p: "/".join(p.parts[-4:])
)
def test_every_stored_save_is_reviewed_as_far_as_it_allows(path, hurried):
    record = save_format.load(path).record
    found = review(CONTENT, record)
    assert_adds_up(found)
    assert len(found.chance) == len(Replay(record).moments)
    assert any("other rules" in each for each in found.left_out) is (record.rules < RULES_VERSION)
    assert list(report(record, found))


def test_actions_that_now_play_out_differently_are_left_out():
    record = played(last_shot(), SHOOT)
    record.steps[1] = evolve(record.steps[1], dice=())
    assert review(CONTENT, record).left_out == (
        "Luck and play leave out 1 of its 1 Actions, because the rules have changed.",
    )


def test_a_save_with_an_unknown_entry_says_why_it_has_no_review():
    record = played(last_shot(), SHOOT)
    record.setup = evolve(record.setup, rules=(Gear("Moonlight", Kind.OPTIONAL),))
    found = review(CONTENT, record)
    assert (found.chance, found.complete) == ((), True)
    assert "Moonlight" in found.left_out[0]
    assert "Left out" in report(record, found)


@pytest.mark.parametrize("steps", [0, 1])
def test_a_battle_that_has_not_begun_has_one_point(steps):
    setup = find_operation(CONTENT, "Glory at the Gate").to_setup()
    record = Match.begin(CONTENT, setup, ALONE, 1).record
    found = review(CONTENT, evolve(record, steps=record.steps[:steps]))
    assert (len(found.chance), found.luck, found.play, found.moments) == (1, 0, 0, ())


def test_versus_names_the_sides_by_colour():
    s = Skirmish(
        mission=lambda setup: evolve(setup, versus=True),
        A=at("B2", gun("Alba"), damage=31),
        x=at("D2", gun("Xerxes"), damage=31),
    )
    found = review(CONTENT, played(s, SHOOT, seats=PEOPLE))
    assert [each.name for each in found.sides] == ["Blue", "Red"]
    assert "Blue's chance rose" in found.moments[0].text
