from functools import partial

import pytest
from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import Rng
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play import threat
from ggg_tui.play.fairness import why_unfair
from ggg_tui.play.generator import (
    DEPLOY,
    DIFFICULTIES,
    Force,
    Plan,
    generate,
    make_operation,
    skirmish,
    skirmish_tables,
)
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Side
from tests.benchmarks.skirmishes import generated
from tests.content import CONTENT
from tests.invariants import play_checked
from tests.sweeps import sampled

PALADIN, AVIS, BRAVERY = map(partial(find_unit, CONTENT), ("Paladin", "Avis", "Bravery"))
SQUAD = (PALADIN, find_unit(CONTENT, "Kagutsuchi"))


def planned(mission, force, squad=SQUAD):
    return generate(
        CONTENT,
        (mission,),
        squad,
        lambda rng: Plan(mission, skirmish_tables(CONTENT)["landscape"]["valley"], force),
    )


def test_a_seed_always_makes_the_same_operation_and_another_seed_another():
    assert skirmish(CONTENT, 7, SQUAD) == skirmish(CONTENT, 7, SQUAD) != skirmish(CONTENT, 8, SQUAD)


@pytest.mark.parametrize("seed", sampled(range(24), 8))
def test_a_skirmish_is_legal_fair_and_on_coherent_ground(seed):
    operation, _ = generated(seed)
    field = operation.field
    assert why_unfair(CONTENT, operation.to_setup()) is None
    assert [
        p for each in operation.enemies for p in list(BuildRules(CONTENT, each.sheet).problems())
    ] == []
    assert "{" not in operation.name + operation.briefing
    for zone in (Zone(x, y) for x in range(field.width) for y in range(field.height)):
        alike = [z for z in field.around(zone, 1) if field.terrain(z) is field.terrain(zone)]
        assert len(alike) > 1 or field.terrain(zone) is Terrain.PLAIN, zone
    needed = [*DEPLOY, *(each.zone for each in (*operation.enemies, *operation.allies))]
    needed += [zone for each in operation.objectives for zone in each.zones]
    assert Terrain.EXTREME not in map(field.terrain, needed)


def test_a_leader_starts_in_a_zone_of_its_own():
    plan = Plan(
        "leader", skirmish_tables(CONTENT)["landscape"]["valley"], Force((BRAVERY,), 20, PALADIN)
    )
    for seed in range(8):
        zones = [each.zone for each in make_operation(CONTENT, Rng(seed), plan, SQUAD).enemies]
        assert len(set(zones)) == len(zones) == 21


def test_each_difficulty_brings_more_than_the_last():
    def strength(name):
        return sum(
            threat.strength(CONTENT, skirmish(CONTENT, n, SQUAD, name).to_setup(), Side.ENEMY)
            for n in range(4)
        )

    strengths = list(map(strength, DIFFICULTIES))
    assert strengths == sorted(set(strengths))


@pytest.mark.parametrize("mission", skirmish_tables(CONTENT)["mission"])
def test_every_kind_of_mission_plays_out(mission):
    force = Force((BRAVERY,), 1.5, find_unit(CONTENT, "Power") if mission == "leader" else None)
    operation = planned(mission, force)
    assert operation.name.startswith(
        tuple(
            title.partition("{")[0]
            for title in skirmish_tables(CONTENT)["mission"][mission]["titles"]
        )
    )
    assert play_checked(operation.to_setup(), 1, "recruit").outcome.winner


@pytest.mark.parametrize("seed", sampled(range(4), 2))
def test_a_skirmish_plays_out(seed):
    assert play_checked(generated(seed)[0].to_setup(), seed, "veteran").outcome.winner


@pytest.mark.parametrize(("size", "fair"), [(1, False), (2, False), (3, True)])
def test_needle_storm_needs_more_targets_than_it_can_silence(size, fair):
    unfair = why_unfair(CONTENT, open_field(CONTENT, [SQUAD[1]] * size, [AVIS]).to_setup())
    assert unfair == (None if fair else "the squad could be kept from ever attacking")


def test_a_plan_that_can_never_be_fair_is_refused():
    with pytest.raises(InputError, match="kept from ever attacking"):
        planned("leader", Force((BRAVERY,), 0, AVIS), [SQUAD[1]])


def test_a_side_must_be_able_to_do_harm():
    towers = open_field(CONTENT, [find_unit(CONTENT, "Relay")], [BRAVERY]).to_setup()
    assert why_unfair(CONTENT, towers) == "the squad cannot harm Bravery"


def test_whoever_has_somewhere_to_go_must_be_able_to_move():
    fortress = find_unit(CONTENT, "Soaring Dragon Fortress")
    assert "cannot Move" in why_unfair(
        CONTENT, find_operation(CONTENT, "In and Out").to_setup([*SQUAD, fortress])
    )
    buses = find_operation(CONTENT, "Bus Route Nine")
    parked = evolve(buses.allies[0], sheet=find_unit(CONTENT, "Transport"), name="Convoy")
    assert "cannot Move" in why_unfair(CONTENT, evolve(buses, allies=(parked,)).to_setup())
