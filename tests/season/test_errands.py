"""Healing, the infirmary and the stores."""

import pytest

from ggg_tui.season.on_foot.healing import treatments
from ggg_tui.season.on_foot.stores import loan_requests
from ggg_tui.season.prompts import ask
from ggg_tui.season.spans import Span
from tests.season.on_foot import Playing, net, pilot, scene_of, taken


def errand(offered, *crew, dice=()):
    return Playing(ask("", offered(scene_of(*crew, dice=dice))))


def hurt(*bought, damage=12, **more):
    rei = pilot(*bought, **more)
    rei.wound(damage)
    return rei


@pytest.mark.parametrize(
    ("span", "left"), [(Span.SCENE, [0, 4, 4]), (Span.EPISODE, [4, 0, 4]), (Span.ARC, [4, 4, 0])]
)
def test_each_layer_heals_at_its_own_pace(span, left):
    rei = hurt(damage=99)
    rei.rest(span)
    assert rei.layers() == left


def test_new_damage_starts_again_at_the_top():
    rei = hurt(damage=6)
    scene_of(rei).close()
    rei.wound(7)
    assert rei.layers() == [4, 4, 1]


@pytest.mark.parametrize("short", [0, 1])
@pytest.mark.parametrize(("layer", "dn"), [("first", 10), ("second", 15), ("third", 20)])
def test_a_healing_test_heals_one_layer_and_is_tried_once_an_arc(layer, dn, short):
    rei, kai = hurt(), pilot("Medicine (Master)", name="Kai")
    path = f"Rei: {layer} Layer > Kai"
    errand(treatments, rei, kai, dice=[(dn - 4) // 2, (dn - 3) // 2 - short]).choose(path)
    assert (taken(rei), rei.layers()[dn // 5 - 2]) == ((12, 4) if short else (8, 0))
    rei.wound(12)
    rei.rest(Span.SCENE), rei.rest(Span.EPISODE), rei.wound(12)
    assert path not in errand(treatments, rei, kai).options
    rei.rest(Span.ARC), rei.wound(12)
    assert path in errand(treatments, rei, kai).options


def test_the_healthy_need_no_treatment():
    assert errand(treatments, pilot("Backup Bodies", "First-Aid Nanomachines")).options == {}


def test_even_a_doctor_cannot_treat_themselves_but_can_pay():
    rei = hurt("Medicine (Master)", damage=1)
    playing = errand(treatments, rei, dice=[6])
    assert list(playing.options) == ["Rei: first Layer > Rei, by Resources"]
    playing.choose(*playing.options)
    assert (taken(rei), net(rei, "Resources")) == (0, -1)


def test_somatics_heals_its_own_user_at_its_price():
    rei = hurt("Somatics (Master)", "Medicine (Master)", damage=5)
    scene_of(rei).close()
    errand(treatments, rei, dice=[5, 6, 10]).choose("Rei: second Layer > Rei, by Somatics")
    assert rei.layers() == [4, 0, 0]


def test_nanomachines_hurt_from_the_second_dose_and_run_out():
    rei, dose = hurt("First-Aid Nanomachines", damage=1), "Rei: nanomachines, first Layer"
    seen = [taken(rei) for die in (3, 3, 6) if errand(treatments, rei, dice=[die]).choose(dose)]
    assert seen == [1, 1 + 2, 0]
    rei.wound(1)
    assert dose not in errand(treatments, rei).options


def test_backup_bodies_wipe_all_damage_once_an_arc():
    rei, wake = hurt("Backup Bodies"), "Rei: a new body"
    errand(treatments, rei).choose(wake)
    assert taken(rei) == 0
    rei.rest(Span.EPISODE), rei.wound(12)
    assert wake not in errand(treatments, rei).options


@pytest.mark.parametrize(
    ("item", "dn"),
    [("Omni-Counter", 5), ("Body Suit", 10), ("Digital Aide", 15), ("Backup Bodies", 20)],
)
def test_an_equipment_test_goes_by_cost(item, dn):
    for die, loans in (2, []), (3, [item]):
        rei = pilot(nature="Ace", resources=dn - 5)
        errand(loan_requests, rei, dice=[die]).choose(f"Rei > {item}")
        assert rei.loans == loans


def test_a_loan_works_and_strains_resources_until_the_episode_ends():
    rei = pilot()
    errand(loan_requests, rei, dice=[6]).choose("Rei > Masterwork Tool > Medicine")
    assert (net(rei, "Diagnostics"), net(rei, "Resources")) == (1, -1)
    assert not any("Masterwork" in path for path in errand(loan_requests, rei).options)
    rei.rest(Span.EPISODE)
    assert (net(rei, "Diagnostics"), net(rei, "Resources")) == (0, 0)


def test_a_refusal_is_final_for_that_pilot_and_episode():
    rei, kai = pilot(), pilot(name="Kai")
    errand(loan_requests, rei, dice=[1]).choose("Rei > Body Suit")
    scene_of(rei).close()
    assert {path[:3] for path in errand(loan_requests, rei, kai).options} == {"Kai"}
    rei.rest(Span.EPISODE)
    assert "Rei > Body Suit" in errand(loan_requests, rei).options


def test_all_that_the_stores_offer_can_be_carried():
    rei = pilot("Sciences (Adept)", "Athletics (Adept)", "Combat (Adept)", resources=15)
    for option in errand(loan_requests, rei, dice=[10] * 100).options.values():
        rei.uses, rei.loans = {}, []
        Playing(option.act())
        assert len(rei.abilities) == 1
