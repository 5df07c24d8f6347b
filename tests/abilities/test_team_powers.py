import pytest

from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


@pytest.mark.entry("The Weakest Link")
def test_the_weakest_link_halves_one_enemys_armor_for_a_round():
    s = Skirmish(
        A=at("B2", mecha(powers=["The Weakest Link"])),
        B=at("B3", gunner()),
        C=at("B4", gunner()),
        x=at("E2", grunt()),
        y=at("E5", grunt()),
    )
    s.play("A/The Weakest Link/x").wait().attack("Gun", "x", 1).attack("Gun", "y", 1)
    assert (s.x.damage, s.y.damage) == (3, 1)
    assert s.wait(3).attack("Gun", "x", 1).x.damage == 3 + 2


def guarding(power, keys=None, ally=None, **state):
    """The enemies act first. A has the Power, and B is its Ally."""
    return Skirmish(
        x=at("E2", gunner(tier="grunt")),
        y=at("E4", gunner(tier="grunt")),
        A=at("B2", gunner(powers=[power], **(keys or {})), **{"genre": 3} | state),
        B=at("B4", ally or gunner(tier="grunt")),
    )


BACK = "A/Got your Back/B"


@pytest.mark.entry("Got your Back")
def test_got_your_back_gives_three_evasion_and_two_armor_until_its_users_turn():
    s = guarding("Got your Back").attack("Gun", "B", 7, BACK)
    assert (s.B.damage, s.A.genre) == (2, 2)
    assert (s.attack("Gun", "B", 6).B.damage, BACK in s.offered) == (2 + 1, False)
    assert s.wait(2).attack("Gun", "B", 1).B.damage == 3 + 2


@pytest.mark.entry("Got your Back")
def test_its_evasion_can_turn_a_hit_into_a_miss():
    s = Skirmish(
        A=at("B2", mecha(powers=["Got your Back"])),
        B=at("B4", grunt()),
        x=at("E4", gunner(gun={"penetrating": 5})),
    )
    assert s.play(BACK).wait(2).attack("Gun", "B", 2).B.damage == 0  # 11 against 12.


@pytest.mark.entry("Got your Back")
def test_it_is_once_a_round_for_each_ally_and_never_for_its_user():
    s = guarding("Got your Back").attack("Gun", "B", 7, BACK).attack("Gun", "A", 7)
    assert not any("Got your Back" in option for option in s.offered)
    assert s.turn.why_not(BACK) == "already used"
    assert s.wait(4).turn.why_not(BACK) is None


GUIDE = "A/Guiding Hand/B"


@pytest.mark.entry("Guiding Hand")
def test_guiding_hand_gives_an_allys_next_attack_an_advantage_once_a_round():
    s = guarding("Guiding Hand").wait(2).play(GUIDE)
    assert s.turn.why_not(GUIDE) == "already used"
    assert s.turn.why_not("A/Guiding Hand") == "not on offer"
    assert s.wait().attack("Gun", "y", 2, 5).y.damage == 5
    assert s.wait(2).turn.why_not(GUIDE) is None
    assert s.wait().attack("Gun", "y", 1).y.damage == 5 + 2


@pytest.mark.entry("Guiding Hand")
def test_an_unused_guiding_hand_ends_with_the_round():
    s = guarding("Guiding Hand").wait(2).play(GUIDE).wait(5)
    assert s.attack("Gun", "y", 1).y.damage == 2


def stocked():
    sheet = mecha(powers=["Retroactively Prepared"], torso=["Resupply"], legs=["Jury Rig"])
    uses = {"Resupply": 3, "Jury Rig": 3}
    return Skirmish(A=at("B2", sheet, genre=2, energy=0, damage=7, uses=uses), x=at("E2", grunt()))


@pytest.mark.entry("Retroactively Prepared")
def test_retroactively_prepared_adds_one_use_to_one_support_upgrade():
    s = stocked().play("A/Retroactively Prepared/Jury Rig")
    assert s.why_not("Resupply", target="A") == "no uses left"
    s.act("Jury Rig", 2, target="A").wait()
    assert (s.A.damage, s.why_not("Jury Rig", target="A")) == (7 - 3, "no uses left")


@pytest.mark.entry("Retroactively Prepared")
def test_each_use_of_it_may_choose_another_upgrade():
    s = stocked().play("A/Retroactively Prepared/Jury Rig", "A/Retroactively Prepared/Resupply")
    assert [s.why_not(name, target="A") for name in ("Jury Rig", "Resupply")] == [None, None]


BRO = "A/Come at Me Bro"


def challenging(**keys):
    return guarding("Come at Me Bro", **keys).wait(2).play(BRO)


@pytest.mark.entry("Come at Me Bro")
def test_come_at_me_bro_attacks_each_enemy_after_its_attack_on_an_ally_for_a_round():
    s = challenging().wait(2).attack("Gun", "B", 1)
    assert (s.B.damage, s.turn.unit.id) == (2, "A")
    assert s.why_not("Attack", "Gun", "y") == "only against x"
    assert s.why_not("Suppress", "Gun", "x") == "holding Attack"
    s.attack("Gun", "x", 2).attack("Gun", "B", 1).attack("Gun", "y", 3)
    assert (s.x.damage, s.y.damage, s.A.genre) == (3, 4, 2)
    assert s.wait(2).attack("Gun", "B", 1).turn.unit.id == "y"


@pytest.mark.entry("Come at Me Bro")
@pytest.mark.parametrize(("action", "target", "dice"), [("Attack", "A", [1]), ("Aim", "B", [])])
def test_it_answers_only_a_test_against_another_of_the_squad(action, target, dice):
    s = challenging().wait(2).attack("Gun", target, *dice, action=action)
    assert s.turn.unit.id == "y"


@pytest.mark.entry("Come at Me Bro")
def test_it_answers_each_enemy_only_once():
    s = Skirmish(
        A=at("B2", gunner(powers=["Come at Me Bro"])),
        x=at("E2", gunner(gun={"remote": "Agile"}, tier="grunt")),
        B=at("B4", grunt()),
    )
    s.play(BRO).wait().play("x/Gun/deploy to E3", "x/Gun/act for Energy").attack("Gun", "B", 1)
    assert s.turn.unit.id == "A"
    s.attack("Gun", "x+", 1).play("x/Gun/act in your place").attack("Gun", "B", 1)
    assert (s.B.damage, s.turn.unit.id) == (2, "B")


@pytest.mark.entry("Come at Me Bro")
def test_an_allys_challenge_replaces_the_first():
    s = challenging(ally=gunner(powers=["Come at Me Bro"])).wait().play("B/Come at Me Bro").wait()
    assert s.attack("Gun", "B", 1).turn.unit.id == "y"
    assert s.attack("Gun", "A", 1).turn.unit.id == "B"


@pytest.mark.entry("Martyr")
def test_martyr_returns_the_final_loss_once_for_each_enemy():
    s = guarding("Martyr", {"torso": ["Gravagne Field"]})
    s.attack("Gun", "A", 7, "A/Martyr/x", "A/Gravagne Field").attack("Gun", "A", 3, "A/Martyr/y")
    assert (s.A.damage, s.x.damage, s.y.damage) == (2 + 3, 2, 3)
    assert "A/Martyr/x" not in s.wait(2).attack("Gun", "A", 1).offered


@pytest.mark.entry("Martyr")
def test_a_killing_blow_returns_only_the_threshold_that_was_left():
    s = guarding("Martyr", damage=29).attack("Gun", "A", 7, "A/Martyr/x", 10)
    assert (s.A.fate, s.x.damage) == (Fate.DESTROYED, 3)


@pytest.mark.entry("Martyr", "Sacrifice")
def test_martyr_returns_nothing_of_a_blow_that_an_ally_takes():
    s = Skirmish(
        x=at("E2", gunner(tier="grunt")),
        A=at("B2", mecha(powers=["Martyr"])),
        B=at("B3", grunt(torso=["Sacrifice"])),
    )
    s.attack("Gun", "A", 5, "A/Martyr/x", "B/Sacrifice/take the Damage")
    assert (s.A.damage, s.B.damage, s.x.damage) == (0, 5, 0)


@pytest.mark.entry("Martyr", "Die for Me!")
def test_martyr_answers_damage_that_is_no_attack():
    s = Skirmish(
        x=at("E2", mecha(tier="boss", powers=["Die for Me!"])), A=at("B2", mecha(powers=["Martyr"]))
    )
    s.play("x/Die for Me!/A", 4, "A/Martyr/x")
    assert (s.A.damage, s.x.damage) == (4, 4)


TAKE = "A/Take One for the Team/B"


@pytest.mark.entry("Take One for the Team")
@pytest.mark.parametrize(("die", "taken", "rest"), [(6, 3, 3), (7, 4, 3), (1, 1, 0)])
def test_take_one_for_the_team_splits_the_damage_once(die, taken, rest):
    s = guarding("Take One for the Team").attack("Gun", "B", die, TAKE)
    offers = sum(TAKE in {option.id for option in prompt.legal} for prompt in s.prompts)
    assert (s.A.damage, s.B.damage, s.A.genre, offers) == (taken, rest, 2, 1)


@pytest.mark.entry("Take One for the Team")
def test_it_splits_what_is_left_after_the_allys_defences():
    s = guarding("Take One for the Team", ally=grunt(torso=["Gravagne Field"]))
    s.attack("Gun", "B", 9, TAKE, "B/Gravagne Field")
    assert (s.A.damage, s.B.damage) == (2, 2)


@pytest.mark.entry("Take One for the Team", "Live Another Day")
def test_nothing_is_shared_with_an_ally_who_retreats_from_the_blow():
    s = guarding("Take One for the Team", ally=mecha())
    s.attack("Gun", "B", 6, TAKE, "B/Live Another Day")
    assert (s.A.damage, s.B.damage) == (0, 0)


@pytest.mark.entry("Take One for the Team", "Die for Me!")
def test_it_shares_only_the_damage_of_an_offensive_action():
    s = Skirmish(
        x=at("E2", mecha(tier="boss", powers=["Die for Me!"])),
        A=at("B2", mecha(powers=["Take One for the Team"])),
        B=at("B4", grunt()),
    )
    assert (s.play("x/Die for Me!/B", 4).B.damage, s.offered) == (4, set())


def directing(power, kind="Beam", gun=None, **state):
    """A squad of four, which is one more than a Director's Power serves."""
    squad = {
        key: at(f"B{row}", gunner(kind, gun, powers=[power]), genre=2, **state)
        for row, key in enumerate("ABCD", 2)
    }
    return Skirmish(**squad, x=at("G3", gunner(tier="grunt", bonus={"threshold": 30})))


@pytest.mark.entry("Last Ditch Effort", "One-Shot")
def test_last_ditch_effort_reloads_three_of_the_squad_once_an_operation():
    s = directing("Last Ditch Effort", "Missile", {"one_shot": 1})
    for _ in "ABCD":
        s.attack("Gun", "x", 1)
    s.wait().play("A/Last Ditch Effort", "A", "C", "D")
    assert s.turn.why_not("A/Last Ditch Effort") == "already used"
    reasons = [(s.why_not("Attack", "Gun", "x"), s.wait())[0] for _ in "ABCD"]
    assert reasons == [None, "spent", None, None]


@pytest.mark.entry("Last Ditch Effort")
def test_it_is_not_wasted_on_a_squad_with_nothing_spent():
    s = directing("Last Ditch Effort", "Missile", {"one_shot": 1})
    assert s.turn.why_not("A/Last Ditch Effort") == "nobody needs it"


UNION = "A/Strength in Union"


@pytest.mark.entry("Strength in Union")
def test_strength_in_union_mends_three_by_a_die_each_and_repairs_regained_areas_once():
    s = directing("Strength in Union", damage=10, maimed=("legs",))
    s.play(UNION, "A", "B", "D", 2, 3, 10)
    assert [s[key].damage for key in "ABCD"] == [8, 7, 10, 0]
    assert [s[key].maimed for key in "ABCD"] == [("legs",), (), ("legs",), ()]
    assert s.turn.why_not(UNION) == "already used"


@pytest.mark.entry("Strength in Union")
def test_as_a_reaction_it_mends_before_the_blow_lands():
    s = guarding("Strength in Union", damage=30).attack("Gun", "A", 5, UNION, 6)
    assert (s.A.fate, s.A.damage) == (None, 29)


@pytest.mark.entry("Strength in Union", "Resonance Cannon")
def test_a_weapon_that_takes_a_level_takes_it_as_mended():
    s = Skirmish(
        x=at("E2", grunt(arms=["Resonance Cannon"])),
        A=at("B2", mecha(powers=["Strength in Union"]), damage=10, maimed=("legs",)),
    )
    assert s.attack("Resonance Cannon", "A", 9, 9, UNION, 5).A.damage == 8


@pytest.mark.entry("On the Double!")
def test_on_the_double_lets_three_of_the_squad_move_two_zones_with_their_next_action():
    s = directing("On the Double!").play("A/On the Double!", "A", "B", "D")
    assert s.why_not("Attack", "Gun", "x", to="E2") == "cannot Move that far"
    s.attack("Gun", "x", 1, to="D2").attack("Gun", "x", 1, to="D3")
    assert s.why_not("Attack", "Gun", "x", to="D4") == "cannot Move that far"
    s.wait().attack("Gun", "x", 1, to="D5").wait()
    assert (s.x.damage, s.A.energy) == (3, 6)
    assert s.why_not("Attack", "Gun", "x", to="F2") == "cannot Move that far"


CONFUSE = "A/Confusion in the Ranks"


@pytest.mark.entry("Confusion in the Ranks")
def test_confusion_gives_every_enemy_a_disadvantage_for_a_round_once_an_operation():
    s = guarding("Confusion in the Ranks").wait(2).play(CONFUSE).wait().attack("Gun", "x", 3)
    s.attack("Gun", "A", 9, 1).attack("Gun", "B", 2, 9)
    assert (s.x.damage, s.A.damage, s.B.damage) == (3, 2, 3)
    assert s.turn.why_not(CONFUSE) == "already used"
    assert s.wait(2).attack("Gun", "A", 1).A.damage == 2 + 3


@pytest.mark.entry("Confusion in the Ranks", "Remote")
def test_a_remote_launched_afterwards_is_confused_too():
    s = Skirmish(
        A=at("B2", mecha(powers=["Confusion in the Ranks"])),
        x=at("E2", gunner(gun={"remote": "Agile"}, tier="grunt")),
    )
    s.play(CONFUSE).wait().play("x/Gun/deploy to D2", "x/Gun/act in your place")
    assert s.attack("Gun", "A", 7, 2).A.damage == 2


@pytest.mark.entry("Exhaustion")
@pytest.mark.parametrize(("die", "energy"), [(4, 2), (10, 0)])
def test_exhaustion_takes_a_d10_of_one_enemys_energy(die, energy):
    s = guarding("Exhaustion").wait(2).play("A/Exhaustion/y", die)
    assert (s.x.energy, s.y.energy, s.A.genre) == (6, energy, 2)


@pytest.mark.entry("Take One for the Team", "Invincible Frame", "Nanoskin Shell", "Adaptive Field")
@pytest.mark.parametrize(
    ("archetype", "taken"),
    [("Invincible Frame", 5), ("Nanoskin Shell", 1), ("Adaptive Field (Melee)", 3)],
)
def test_the_share_is_reduced_as_any_damage_is(archetype, taken):
    s = guarding("Take One for the Team", {"archetypes": [archetype]}, damage=8, deepest=1)
    s.state.tension = 3
    s.attack("Gun", "B", 10, TAKE)
    assert (s.A.damage - 8, s.B.damage) == (taken, 6)


@pytest.mark.entry("Take One for the Team", "Payback")
def test_payback_returns_the_share():
    s = guarding("Take One for the Team", {"archetypes": ["Payback"]}, damage=16)
    assert s.attack("Gun", "B", 7, TAKE).x.damage == 4


@pytest.mark.entry("Sacrifice", "Invincible Frame", "Nanoskin Shell")
@pytest.mark.parametrize(
    ("archetype", "taken"), [("Invincible Frame", [2, 4]), ("Nanoskin Shell", [0, 1])]
)
def test_damage_taken_in_an_allys_place_is_reduced_too(archetype, taken):
    s = guarding("Martyr", {"archetypes": [archetype], "core": ["Sacrifice"]}, damage=8, deepest=1)
    s.B.zone = s.A.zone
    wounds = [s.attack("Gun", "B", 3, "A/Sacrifice/take the Damage").A.damage - 8 for _ in "xy"]
    assert (wounds, s.B.damage) == (taken, 0)


@pytest.mark.entry("Come at Me Bro")
def test_an_attack_that_is_declined_is_offered_again():
    s = Skirmish(
        A=at("B2", gunner(powers=["Come at Me Bro"])),
        B=at("B4", gunner(tier="grunt")),
        x=at("E2", gunner(powers=["Counterattack"])),
    )
    s.play("A/Come at Me Bro").wait().attack("Gun", "x", 1, "x/Counterattack/B")
    s.attack("Gun", "B", 1).play("pass").attack("Gun", "B", 1)
    assert s.turn.grant.cause == "Come at Me Bro"


def shared(weapon, *dice, action="Attack", tier="grunt", a=None, x=None):
    s = Skirmish(
        x=at(
            "C2", mecha(tier=tier, **{"other" if tier == "boss" else "arms": [weapon]}), **x or {}
        ),
        A=at("B5", mecha(powers=["Take One for the Team"]), **a or {}),
        B=at("B2", grunt("Destroyer")),
    )
    return s.attack(weapon, "B", *dice, TAKE, action=action)


@pytest.mark.entry("Take One for the Team", "Nega-G Rounds", "Needle Storm", "Merge")
def test_the_share_carries_the_weapons_effects():
    s = shared("Nega-G Rounds", 9, 9)
    assert s.A.energy == 6 - s.A.damage < 6
    assert shared("Needle Storm", 1, 1, tier="boss").A.effect("Pinned Down")
    s = shared("Merge", 6, tier="boss", x={"damage": 20})  # 4 + 4 + 5 surplus - 5 Armor.
    assert (s.A.damage, s.B.damage, s.x.damage) == (4, 4, 20 - 8)


@pytest.mark.entry("Take One for the Team", "Suppress")
def test_a_unit_that_a_share_of_a_suppress_would_destroy_can_be_spared():
    s = shared("Needle Storm", 9, 9, action="Suppress", tier="boss", a={"damage": 31})
    assert s.A.fate is Fate.DISABLED


@pytest.mark.entry("Sacrifice", "Expansion Pack", "I Believe This is Yours")
@pytest.mark.parametrize(
    ("keys", "answer", "taken"),
    [
        ({"other": ["Expansion Pack (Resupply)"]}, ["A/Expansion Pack/Resupply"], 4),
        (
            {"powers": ["I Believe This is Yours (Melee)"]},
            ["A/I Believe This is Yours/Melee", 5],
            2,
        ),
    ],
)
def test_a_unit_can_answer_the_damage_that_it_takes_in_an_allys_place(keys, answer, taken):
    s = Skirmish(
        x=at("E2", gunner(tier="grunt")),
        A=at("B3", mecha(core=["Sacrifice"], **keys)),
        B=at("B2", grunt()),
    )
    assert s.attack("Gun", "B", 7, "A/Sacrifice/take the Damage", *answer).A.damage == taken


@pytest.mark.entry("Take One for the Team", "Core")
def test_a_core_is_an_ally():
    s = Skirmish(
        B=at("C2", mecha()),
        x=at("E2", gunner(tier="grunt")),
        A=at("B8", mecha(powers=["Take One for the Team"])),
    )
    s.play("B/Eject/C3").act("Boost", to="C4").act("Boost", to="D3")
    s.attack("Gun", "B°", 1, "A/Take One for the Team/B°")  # 4 + 5 surplus - 2 Armor.
    assert (s.A.damage, s["B°"].damage) == (4, 3)
