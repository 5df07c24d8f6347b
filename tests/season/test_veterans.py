import pytest
from attrs import evolve

from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.setup import Task
from ggg_tui.rules.sheet import Tier
from ggg_tui.season import enemies, offers, prototypes, veterans
from ggg_tui.season.route import BATTLES, Risk, StopKind
from ggg_tui.season.veterans import Grunt
from tests.content import CONTENT
from tests.season.campaigning import begun
from tests.skirmish import grunt


@pytest.mark.parametrize(
    ("budget", "grades"),
    [(-1, [0, 0]), (4, [0, 0]), (4.5, [1, 0]), (5.5, [1, 1]), (6, [2, 1]), (99, [4, 4])],
)
def test_kinds_are_promoted_in_turn_until_four_grunts_use_up_the_budget(budget, grades):
    kinds = veterans.promoted([Grunt(grunt(), 1.0)] * 2, budget, 4)
    assert [kind.grade for kind in kinds] == grades


def test_the_longest_name_leaves_room_for_its_grade():
    call_sign = Grunt(evolve(grunt(), name="x" * MAX_NAME), 1.0, 3).call_sign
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
