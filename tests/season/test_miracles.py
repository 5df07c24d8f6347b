import pytest

from ggg_tui.season.spans import Span
from tests.season.on_foot import Fight, attempt, dice_left, methods, pilot, roll, taken, tough


def gifted(*bought, name="Rei"):
    """Each Attribute differs: Fitness 5, Intellect 6, Empathy 7, Awareness 8, Resources 9."""
    return pilot(*bought, name=name, fitness=1, intellect=2, empathy=3, awareness=4, resources=5)


@pytest.mark.parametrize(
    ("miracle", "test", "flat_bonus", "advantages"),
    [
        ("Electricity", "Hacking", 6, 2),
        ("Force", "Climbing", 6, 2),
        ("Force", "Balance", 6, 2),
        ("Matter", "Demolitions", 6, 2),
        ("Matter", "Lockpicking", 6, 2),
        ("Phantasm", "Disguises", 6, 2),
        ("Phantasm", "Shadowing", 6, 2),
        ("Probing", "Interrogation", 8, 2),
        ("Probing", "Haggling", 7, 1),
        ("Providence", "Resources", 9, 2),
        ("Sight", "Puzzles", 8, 2),
        ("Somatics", "First Aid", 5, 2),
        ("Speed", "Driving", 5, 2),
        ("Temperature", "Foraging", 7, 2),
    ],
)
def test_what_a_master_of_each_miracle_rolls(miracle, test, flat_bonus, advantages):
    rei, method = gifted(f"{miracle} (Master)"), f"by {miracle}"
    picked = methods(attempt(rei, test, 13))[method]
    assert (picked.flat_bonus, picked.dice.net) == (flat_bonus, advantages)
    assert method not in methods(attempt(rei, "Law"))


@pytest.mark.parametrize(
    ("miracle", "dice", "result"),
    [
        ("Electricity", [2, 7], 9 + 5),
        ("Force", [2, 7], 9 + 5),
        ("Phantasm", [2, 7], 7 + 6),
        ("Somatics", [2, 7], 9 + 5),
        ("Speed", [2, 7], 9 + 5),
        ("Temperature", [2, 6], 6 + 7),
    ],
)
def test_a_miracle_attacks(miracle, dice, result):
    rei, lout = gifted(f"{miracle} (Master)", "Psychic Power"), tough()
    Fight(rei, lout, [*dice, 1]).choose(f"Special attacks > {miracle}")
    assert (taken(lout), taken(rei)) == (result + 1 - 9, 1)


@pytest.mark.parametrize(("miracle", "damage"), [("Providence", 2), ("Somatics", 1)])
def test_a_miracle_disrupts(miracle, damage):
    rei, lout = gifted(f"{miracle} (Adept)"), tough()
    Fight(rei, lout, [2, 5, 1, 1, 1]).choose(f"Disrupt > Lout, by {miracle}")
    assert (taken(lout), taken(rei)) == (damage, 3)


def test_only_some_miracles_add_to_a_skill():
    def advantages(miracle):
        rei = gifted(f"{miracle} (Master)", "Athletics (Adept)")
        return methods(attempt(rei, "Running", 12))[f"by {miracle}"].dice.net

    assert (advantages("Speed"), advantages("Force")) == (3, 2)


@pytest.mark.parametrize(
    ("traits", "die", "price"),
    [([], 5, 2), ([], 6, 3), ([], 1, 2), (["Psychic Power"], 10, 1), (["Aerial"], 6, 6)],
)
def test_the_price_is_one_and_one_for_each_5_win_or_lose(traits, die, price):
    rei, willpower = pilot("Sight (Adept)", *traits), [10] if price >= 4 else []
    roll(methods(attempt(rei, "Puzzles"))["by Sight"], die, 1, *willpower)
    assert taken(rei) == price


@pytest.mark.parametrize(("traits", "shown"), [([], "2 to 3"), (["Aerial"], "4 to 6")])
def test_the_price_is_shown(traits, shown):
    picked = methods(attempt(pilot("Sight (Adept)", *traits), "Puzzles"))["by Sight"]
    assert picked.price == f"It does the pilot {shown} Damage."


def test_backing_out_still_pays_the_price():
    rei = pilot("Sight (Adept)", "Common Sense")
    picked = methods(attempt(rei, "Puzzles", 14, "chosen"))["by Sight"]
    roll(picked, 9, 1, answers=["Common Sense"])
    assert taken(rei) == 3


@pytest.mark.parametrize(("damage", "works"), [(8, True), (9, False)])
def test_damage_to_the_third_layer_stops_miracles(damage, works):
    rei = pilot("Sight (Adept)")
    rei.wound(damage)
    assert ("by Sight" in methods(attempt(rei, "Puzzles"))) is works


@pytest.mark.parametrize("traits", [[], ["Armored Land Vehicle"]])
def test_the_price_can_defeat_a_pilot_in_a_match(traits):
    fight = Fight(pilot("Speed (Adept)", *traits), tough(), [10, 1, 5], ["outdoors"])
    assert fight.choose("Special attacks > Speed").result is False
    assert dice_left(fight.scene) == []


@pytest.mark.parametrize(("miracle", "die"), [("Providence", 3), ("Somatics", 6)])
def test_a_miracle_helps_another_and_its_user_pays(miracle, die):
    rei, kai = pilot(), gifted(f"{miracle} (Adept)", name="Kai")
    picked = methods(attempt(rei, "Running"), kai)[f"with Kai's {miracle}"]
    assert (roll(picked, die, 1, 2, 9).result, taken(rei), taken(kai)) == (13, 0, 3)


def test_somatics_helps_its_own_user_but_only_with_fitness():
    rei = gifted("Somatics (Adept)")
    assert "with Rei's Somatics" in methods(attempt(rei, "Running"))
    assert "with Rei's Somatics" not in methods(attempt(rei, "Law"))
    assert "with Rei's Providence" not in methods(attempt(gifted("Providence (Adept)"), "Running"))


def test_a_price_waits_until_the_test_that_it_helps_is_over():
    rei = pilot("Somatics (Adept)")
    rei.wound(7)
    assert (
        roll(methods(attempt(rei, "Running"))["with Rei's Somatics"], 7, 1, 2, 9, 1, 1).result == 13
    )


def test_an_ether_drive_has_one_use_and_takes_the_price_until_it_breaks():
    rei, method = pilot("Ether Drive (Force: Levitation)"), "by Ether Drive (Levitation)"
    tried = attempt(rei, "Climbing")
    assert list(methods(attempt(rei, "Balance"))) == [""]
    assert [roll(methods(tried)[method], 1, 6).result for _ in range(4)] == [10] * 4
    assert (taken(rei), method in methods(tried)) == (0, False)
    rei.rest(Span.SCENE)
    assert method in methods(tried)


def test_an_ether_drive_is_equipment_to_a_technobane():
    rei = pilot("Ether Drive (Force: Levitation)", "Technobane", intellect=1)
    assert methods(attempt(rei, "Climbing"))["by Ether Drive (Levitation)"].dice.net == 0
