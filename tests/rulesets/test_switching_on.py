"""What all three rule sets have in common."""

import pytest

from ggg_tui.data.library import first_operation, shipped_operations, shipped_units
from ggg_tui.data.operation import open_field
from ggg_tui.data.rule_sets import installed
from ggg_tui.play.match import Match
from tests.benchmarks.variants import MIXES, designed
from tests.content import CONTENT
from tests.invariants import machines
from tests.skirmish import armed, mecha
from tests.sweeps import sampled


def events_of(setup):
    match = Match.begin(CONTENT, setup, machines("veteran"), 5)
    match.run()
    return list(match.record.events())


def duel(sheet, *variants):
    return (
        open_field(CONTENT, [sheet], [shipped_units(CONTENT)["Power"]])
        .with_rule_sets(*variants)
        .to_setup()
    )


@pytest.mark.parametrize("name", installed())
def test_switching_one_on_changes_a_battle_between_sample_units(name):
    sheet = shipped_units(CONTENT)["Kagutsuchi"]
    assert events_of(duel(sheet, name)) != events_of(duel(sheet))


def test_designs_do_nothing_while_their_rules_are_off():
    designs = {
        "archetypes": ["Alloy-Clad"],
        "supermove": {"Nova": {"type": "Beam", "power": 2}},
        "hit_locations": {"finishing_move": "Goodnight"},
        "gunbare": {"sets": ["Gunboat"], "mods": ["Crit (Long Rifle)"]},
    }
    plain, built = mecha(arms=["Long Rifle"]), mecha(arms=["Long Rifle"], **designs)
    assert events_of(duel(built)) == events_of(duel(plain))


def test_with_none_on_a_setup_is_the_rulebooks():
    assert first_operation(CONTENT).to_setup() == first_operation(CONTENT).basic_setup()
    assert first_operation(CONTENT).to_setup().rules == ()


def test_a_custom_weapon_may_share_a_name_with_an_optional_entry():
    sheet = mecha(arms=["Hydra"], custom={"Hydra": {"type": "Beam", "accurate": 5}})
    plain = events_of(duel(armed("Beam", accurate=5), *installed()))
    assert len(events_of(duel(sheet, *installed()))) == len(plain)


def test_each_has_a_showcase():
    shown = [each.variants for each in shipped_operations(CONTENT).values() if each.variants]
    assert shown == [(name,) for name in installed()]


@pytest.mark.parametrize("mix", sampled(MIXES[::-1], 2), ids="+".join)
def test_random_designs_play_to_the_end_and_their_saves_verify(mix):
    assert designed(mix, 2 * MIXES.index(mix)).error == ""
