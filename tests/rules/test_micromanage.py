import pytest

from tests.skirmish import Skirmish, at, grunt, mecha, order


@pytest.mark.entry("Micromanage")
@pytest.mark.parametrize(("die", "damage"), [(3, 20), (4, 15), (8, 15), (9, 10)])
def test_each_full_five_restores_five_threshold(die, damage):
    s = Skirmish(A=at("B2", mecha(), damage=20), x=at("H2", grunt()))  # Systems 1.
    assert s.act("Micromanage", die).A.damage == damage


@pytest.mark.entry("Micromanage")
@pytest.mark.parametrize(("pick", "after"), [("10+0", (2, 1)), ("5+1", (7, 2)), ("0+2", (12, 3))])
def test_each_five_may_buy_one_energy_instead(pick, after):
    s = Skirmish(A=at("B2", mecha(), damage=12, energy=1), x=at("H2", grunt()))
    s.act("Micromanage", 9, pick)
    assert (s.A.damage, s.A.energy) == after


@pytest.mark.entry("Micromanage")
def test_nothing_is_restored_past_full_and_no_wasteful_choice_is_put():
    s = Skirmish(A=at("B2", mecha(), damage=2, energy=5), x=at("H2", grunt()))
    s.act("Micromanage", 9)
    assert (s.A.damage, s.A.energy, s.prompts) == (0, 6, [])


@pytest.mark.entry("Micromanage")
@pytest.mark.parametrize(("damage", "maimed"), [(21, ("legs", "head")), (20, ("legs",))])
def test_winning_back_a_level_repairs_the_latest_maim(damage, maimed):
    s = Skirmish(A=at("B2", mecha(), damage=damage, maimed=("legs", "head")), x=at("H2", grunt()))
    assert s.act("Micromanage", 4).A.maimed == maimed  # Two Levels are 16.


@pytest.mark.entry("Micromanage")
@pytest.mark.parametrize(("die", "seen"), [(3, ()), (4, ("ECS",)), (9, ("ECS", "Jury Rig"))])
def test_a_scan_shows_one_hidden_entry_for_each_five_and_restores_nothing(die, seen):
    rival = mecha(tier="rival", torso=["Reload", "ECS", "Jury Rig"])
    s = Skirmish(A=at("B2", mecha(), damage=7), x=at("M8", rival, secret=True))
    plan = s.turn.judge(order("Micromanage", dials={"scan": "x"}))
    (scan,) = plan.action.foresee(plan)
    assert (scan.unit, scan.chance) == ("x", 0.7)  # A 4 or more, with Systems 1.
    s.act("Micromanage", die, dials={"scan": "x"})
    assert (s.x.seen, s.A.damage) == (seen, 7)


def test_a_scan_is_not_spent_on_a_weapon_that_a_known_power_names():
    rival = mecha(
        tier="rival", powers=["Signature Weapon (Giga Blaster)"], arms=["Giga Blaster", "Reload"]
    )
    s = Skirmish(A=at("B2", mecha()), x=at("M8", rival, secret=True, seen=("Signature Weapon",)))
    assert s.act("Micromanage", 4, dials={"scan": "x"}).x.seen == ("Signature Weapon", "Reload")


@pytest.mark.entry("Systems")
@pytest.mark.parametrize(("attribute", "systems"), [("Willpower", 3), ("fitness", 2)])
def test_half_of_a_pilots_attribute_can_stand_in_for_genre_points(attribute, systems):
    pilot = {
        "nature": "Professional",
        "systems": attribute,
        "enhancements": {"willpower": 1},
    }
    s = Skirmish(A=at("B2", mecha(pilot=pilot), damage=7, genre=0), x=at("M8", grunt()))
    assert s.act("Micromanage", 5 - systems).A.damage == 2
    assert s.wait().act("Micromanage", 4 - systems).A.damage == 2
