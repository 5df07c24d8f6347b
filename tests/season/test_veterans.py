import pytest
from attrs import evolve

from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.setup import Task
from ggg_tui.rules.sheet import Tier
from ggg_tui.season.battles import enemies, offers, veterans
from ggg_tui.season.battles.veterans import Graded
from ggg_tui.season.loot import prototypes
from ggg_tui.season.map.route import BATTLES, Risk, StopKind
from tests.content import CONTENT
from tests.season.campaigning import begun
from tests.skirmish import grunt


@pytest.mark.parametrize(
    ("budget", "grades"),
    [(-1, [0, 0]), (4, [0, 0]), (4.5, [1, 0]), (5.5, [1, 1]), (6, [2, 1]), (99, [4, 4])],
)
def test_kinds_are_promoted_in_turn_until_four_grunts_use_up_the_budget(budget, grades):
    kinds = veterans.promoted([Graded(grunt(), 1.0)] * 2, budget, 4)
    assert [kind.grade for kind in kinds] == grades


def test_the_longest_name_leaves_room_for_its_grade():
    call_sign = Graded(evolve(grunt(), name="x" * MAX_NAME), 1.0, 3).call_sign
    assert (len(call_sign), call_sign.split()[-1]) == (MAX_NAME, "Champion")


def hardest_operation(squad):
    """A high-risk Maim mission with no Circumstance, and its run."""
    run = begun("wagner", squad=squad).run
    stop = next(each for each in run.route.stops if each.kind in BATTLES)
    stop.kind, stop.risk, stop.mission = StopKind.OPERATION, Risk.HIGH, "maim"
    while offers.circumstance_at(run, stop):
        run.seed += 1
    return run, offers.offer_at(run, stop)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_strong_enemy_is_at_most_twice_the_squad_and_says_what_its_veterans_have(size):
    run, offer = hardest_operation(["Paladin", "Penderecki", "Falconer", "Kagutsuchi"][:size])
    target, *others = offer.operation.enemies
    assert size < 1 + len(others) <= 2 * size
    assert (offer.operation.objectives[0].task, target.call_sign) == (Task.MAIM, "Test Frame")
    for each in others:
        title = each.call_sign.removeprefix(each.sheet.name).strip()
        grade = 1 + ("Veteran", "Elite", "Champion", "Legend").index(title)
        plain = enemies.in_arc(CONTENT, run.setting, each.sheet.name, Tier.GRUNT, 1).attributes
        assert each.sheet.attributes.threshold == plain.threshold + 3 * grade
        assert each.sheet.attributes.penetration == plain.penetration + 2 * grade
        assert each.sheet.attributes.accuracy == plain.accuracy + grade
        assert f"Each {title} has +{grade} Accuracy" in offer.operation.briefing


def test_the_enemy_does_not_grow_with_the_squads_prototypes():
    season = begun()
    before = [offer.operation.enemies for offer in season.offers()]
    season.run.prototypes = list(prototypes.catalogue(season.run))[:8]
    assert [offer.operation.enemies for offer in season.offers()] == before


@pytest.mark.parametrize(("budget", "grade"), [(1, 0), (4, 0), (5, 1), (8, 3), (99, 4)])
def test_a_boss_is_promoted_to_be_a_little_over_half_of_the_enemy(budget, grade):
    assert veterans.promoted_boss(Graded(grunt(), 2.0), budget).grade == grade


def test_a_promoted_boss_keeps_its_name_and_the_briefing_says_what_it_has():
    run = begun("clarke").run
    run.hardships["escorts"] = 50
    offer, name = offers.offer_at(run, run.route.stops[-1]), run.boss_battle.boss
    boss = offer.operation.enemies[0]
    plain = enemies.in_arc(CONTENT, run.setting, name, Tier.BOSS, 1).attributes
    more = boss.sheet.attributes.accuracy - plain.accuracy
    assert (boss.call_sign, more > 0) == (name, True)
    assert f"{name} has +{more} Accuracy" in offer.operation.briefing


def test_a_risk_label_states_its_band_only_if_the_campaign_has_one(monkeypatch):
    run = begun().run
    boss = run.route.stops[-1]
    low = next(s for s in run.route.stops if s.kind is StopKind.OPERATION and s.risk is Risk.LOW)
    measured = evolve(run.setting, wins=[0.95, 0.8, 0.6], boss_wins=[0.7, 0.5])
    monkeypatch.setattr(type(run), "setting", measured)
    assert offers.stated_wins(run, low) == "The AI wins 85-100% of low-risk operations."
    run.rank = 2
    assert (
        offers.stated_wins(run, boss) == "The AI wins 40-60% of high-risk Boss battles at rank 0."
    )
    monkeypatch.setattr(type(run), "setting", evolve(measured, wins=[]))
    assert offers.stated_wins(run, low) == ""
