import shlex
from fractions import Fraction

import pytest

WORKED = [
    ('Kagutsuchi Bravery --weapon "Radiant Fist" --range 1', "1", "0", 12, "15/2"),
    (
        'Kagutsuchi Bravery --weapon "Radiant Fist" --range 0 --action engage --tension 3',
        *("1", "0", 14, "223/20"),
    ),
    ("Penderecki Majesty --weapon Bombardment --range 6", "1/5", "0", 20, "11"),
    (
        'Penderecki Bravery --weapon "Long Rifle" --range 8 --aimed --moved --trade --tension 2',
        *("97/100", "7/25", 6, "197/100"),
    ),
    ('Penderecki Custos --weapon "Lux Cannon" --range 5', "1", "0", 12, "12"),
    (
        'Avis Power --weapon "Needle Storm" --range 3 --moved --action suppress',
        *("1", "0", 7, "31/5"),
    ),
]


@pytest.mark.parametrize(("question", "hit", "nothing", "most", "mean"), WORKED)
def test_the_worked_odds(ggg, question, hit, nothing, most, mean):
    answer = ggg("odds", *shlex.split(question), "--json").json
    damage = {int(amount): Fraction(chance) for amount, chance in answer["damage"].items()}
    assert (answer["hit"], str(damage.get(0, 0)), max(damage)) == (hit, nothing, most)
    assert sum(damage.values()) == 1
    assert sum(amount * chance for amount, chance in damage.items()) == Fraction(mean)


def modifiers(ggg, *options):
    question = "odds kagutsuchi bravery --weapon head-vulcans --range 3 --json"
    return ggg(*question.split(), *options).json["modifiers"]


def test_every_modifier_is_named(ggg):
    assert {"source": "Tension", "effect": "+1 Accuracy"} in modifiers(ggg)
    assert {"source": "Assist", "effect": "1 Disadvantage"} in modifiers(ggg, "--action", "assist")


def test_a_ballistic_weapon_loses_its_advantage_by_moving(ggg):
    steady = {"source": "Ballistic", "effect": "1 Advantage"}
    assert steady in modifiers(ggg)
    assert steady not in modifiers(ggg, "--moved")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Kagutsuchi Bravery --weapon Slam --range 2", "too far: Range 2"),
        ("Kagutsuchi Bravery --weapon Slam --range 1 --action engage", "needs Range 0"),
        ("Kagutsuchi Bravery --weapon Slam --range 1 --trade", "even number of Advantages"),
        ("Kagutsuchi Bravery --weapon Slam --range 1 --defender-damage 32", "destroyed"),
        ("Penderecki Bravery --weapon long-rifle --range 8", "Aim it first"),
    ],
)
def test_an_illegal_attack_exits_1_with_the_reason(ggg, question, reason):
    status, out, err = ggg("odds", *question.split())
    assert (status, out) == (1, "")
    assert reason in err


def test_the_report_is_readable_without_json(ggg):
    out = ggg(*shlex.split("odds " + WORKED[0][0])).out
    assert "Hit 100%" in out
    assert "Mean Damage 7.50" in out


def test_it_gives_the_odds_if_the_defender_uses_its_active_defense(ggg):
    question = "odds", "Kagutsuchi", "Paladin", "--weapon", "Beam Rifle", "--range", "3"
    # It hits on a 4 or more. ECS adds a d10 and Systems 1, so the die must beat that d10 by 5.
    answer = ggg(*question, "--json").json
    assert (answer["hit"], answer["defenses"][0]["hit"]) == ("7/10", "3/20")
    assert "ECS: hit 15%" in ggg(*question).out


def test_it_names_no_defense_that_cannot_answer_and_names_a_power_that_can(ggg):
    blast = ggg("odds", "Penderecki", "Paladin", "--weapon", "Bombardment", "--range", "6")
    assert "ECS" not in blast.out
    boss = ggg("odds", "Kagutsuchi", "Avis", "--weapon", "Beam Rifle", "--range", "3", "--json")
    assert boss.json["answers"] == ["I Believe This is Yours (Beam)"]
