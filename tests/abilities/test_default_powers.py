import pytest
from attrs import evolve

from ggg_tui.play.reflexes import answer_by_reflex
from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def scanning():
    rival = gunner(archetypes=["Limiter Release"], legs=["ECS"], powers=["Pierce"])
    return Skirmish(
        A=at("B2", mecha(), genre=2), x=at("E2", rival, secret=True), y=at("H2", rival, secret=True)
    )


@pytest.mark.entry("Data Scanner")
@pytest.mark.parametrize(
    ("topic", "learnt"),
    [
        ("Archetypes", {"Limiter Release"}),
        ("Upgrades and Weapons", {"Gun", "ECS"}),
        ("Powers", {"Pierce"}),
    ],
)
def test_data_scanner_reveals_one_kind_of_entry_on_every_enemy(topic, learnt):
    s = scanning().play(f"A/Data Scanner/{topic}")
    assert (set(s.x.seen), set(s.y.seen), s.A.genre) == (learnt, learnt, 1)
    assert s.turn.why_not(f"A/Data Scanner/{topic}") == "already scanned"


@pytest.mark.entry("Data Scanner")
def test_no_point_is_wasted_on_scanning_an_open_sheet():
    s = Skirmish(A=at("B2", mecha()), x=at("E2", grunt()))
    assert s.turn.why_not("A/Data Scanner/Powers") == "nothing is hidden"


@pytest.mark.entry("Live Another Day")
def test_live_another_day_retreats_at_once_even_from_a_duel():
    s = Skirmish(A=at("B2", mecha(), duel="x"), x=at("B2", grunt(), duel="A"), B=at("A1", grunt()))
    s.play("A/Live Another Day")
    assert (s.A.fate, s.x.duel, s.turn.unit.id) == (Fate.RETREATED, "", "x")


@pytest.mark.entry("Live Another Day")
def test_in_answer_to_an_attack_it_prevents_the_damage():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", mecha(), damage=31))
    s.attack("Gun", "x", 9, "x/Live Another Day")
    assert (s.x.fate, s.x.damage) == (Fate.RETREATED, 31)


@pytest.mark.entry("Live Another Day")
def test_a_power_needs_a_genre_point():
    s = Skirmish(A=at("B2", mecha(), genre=0), x=at("E2", grunt()))
    assert s.turn.why_not("A/Live Another Day") == "no Genre Points"


@pytest.mark.entry("Mid-Scene Upgrade")
def test_mid_scene_upgrade_brings_one_entry_of_the_reserve_once():
    s = Skirmish(A=at("B2", mecha(), genre=2), x=at("C2", grunt()))
    assert s.why_not("Attack", "Radiant Fist", "x") == "not fitted now"
    s.play("A/Mid-Scene Upgrade/Radiant Fist")
    assert s.turn.why_not("A/Mid-Scene Upgrade/Resupply") == "already used"
    assert (s.attack("Radiant Fist", "x", 5).x.damage, s.A.genre) == (4, 1)  # 5 + 8 - 9.


@pytest.mark.entry("Mid-Scene Upgrade")
def test_a_sheet_may_name_its_own_reserve():
    s = Skirmish(A=at("B2", mecha(reserve=["ECS"])), x=at("C2", grunt()))
    listed = (o for o in s.turn.options if o.name == "Mid-Scene Upgrade" and not o.refusal)
    assert [option.detail for option in listed] == ["ECS"]


def fitted(s):
    return {gear.label for gear in s.battle.kit(s.A).gear}


@pytest.mark.entry("Mid-Scene Upgrade")
def test_two_reserve_entries_that_differ_by_their_choice_come_one_at_a_time():
    sheet = mecha(reserve=["Custom Barrier (Beam)", "Custom Barrier (Melee)"])
    s = Skirmish(A=at("B2", sheet), x=at("C2", grunt()))
    s.play("A/Mid-Scene Upgrade/Custom Barrier (Beam)")
    assert {each for each in fitted(s) if "Barrier" in each} == {"Custom Barrier (Beam)"}


@pytest.mark.entry("Mid-Scene Upgrade")
@pytest.mark.parametrize(
    "label", ["Long Rifle", "Tracking System (Beam)", "Overcharger (ECS)", "Assistant"]
)
def test_anything_can_be_chosen_though_it_is_not_in_the_reserve(label):
    s = Skirmish(A=at("B2", mecha()), x=at("C2", grunt())).play(f"A/Mid-Scene Upgrade/{label}")
    assert (label in fitted(s), s.A.genre) == (True, 0)


@pytest.mark.entry("Mid-Scene Upgrade")
@pytest.mark.parametrize(
    "label",
    ["ECS", "Power Module", "Resonance Cannon", "Merge", "Sidekick", "Slam", "anything else"],
)
def test_nothing_can_be_chosen_that_could_not_be_bought(label):
    sheet = gunner(gun={"technique": 1}, torso=["ECS", "Speed Module"])
    s = Skirmish(A=at("B2", sheet), x=at("C2", grunt()))
    assert s.turn.why_not(f"A/Mid-Scene Upgrade/{label}") is not None


@pytest.mark.entry("Mid-Scene Upgrade")
def test_any_active_defense_can_be_chosen_against_a_hit():
    s = Skirmish(x=at("E2", gunner(tier="grunt")), A=at("B2", mecha()))
    s.attack(
        "Gun", "A", 7, "A/Mid-Scene Upgrade/Reactive Booster (Beam)", "A/Reactive Booster/Beam"
    )
    assert (s.A.damage, s.A.energy) == (0, 5)


@pytest.mark.entry("Mid-Scene Upgrade", "Divine Wind")
def test_divine_wind_is_given_an_area():
    s = Skirmish(A=at("B2", mecha()), x=at("C2", grunt()))
    s.play("A/Mid-Scene Upgrade/Divine Wind", "legs").attack("Divine Wind", "x", 5)
    assert s.A.maimed == ("legs",)


@pytest.mark.entry("Data Scanner")
def test_a_scan_can_answer_an_attack_or_a_power_and_brings_no_prompt_by_default():
    def facing():
        rival = gunner(tier="rival", torso=["ECS"], powers=["Target Lock"])
        return Skirmish(x=at("E2", rival, secret=True), A=at("B2", mecha()))

    scan = "A/Data Scanner/Upgrades and Weapons"
    assert "ECS" in facing().play("x/Target Lock", scan).x.seen
    assert "ECS" in facing().attack("Gun", "A", scan, 1).x.seen
    s = facing().attack("Gun", "A", 1)
    assert answer_by_reflex(s.prompts[0], s.battle) == "pass"


@pytest.mark.entry("Mid-Scene Upgrade")
def test_a_barrier_can_arrive_in_time_for_the_hit():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", mecha()))
    s.attack("Gun", "x", 7, "x/Mid-Scene Upgrade/Gravagne Field", "x/Gravagne Field")
    assert (s.x.damage, s.x.energy, s.x.genre) == (2, 5, 0)


def escorted():
    return Skirmish(x=at("E2", gunner()), A=at("B2", mecha()), B=at("B6", mecha(), genre=2))


@pytest.mark.entry("Not so Fast")
@pytest.mark.parametrize(("again", "damage"), [((9, 2), 2), ((7, 6), 6)])
def test_not_so_fast_rerolls_at_a_disadvantage_and_the_new_roll_stands(again, damage):
    s = escorted().attack("Gun", "A", 5, "B/Not so Fast", *again)
    assert (s.A.damage, s.B.genre) == (damage, 1)


@pytest.mark.entry("Not so Fast")
def test_not_so_fast_is_once_a_test_and_never_for_its_own_user():
    s = escorted().attack("Gun", "A", 5, "B/Not so Fast", 7, 6)
    offers = [o.id for prompt in s.prompts for o in prompt.legal if o.name == "Not so Fast"]
    assert offers == ["B/Not so Fast"]


@pytest.mark.entry("Try Again")
@pytest.mark.parametrize(("again", "damage"), [((2, 7), 7), ((2, 1), 2)])
def test_try_again_rerolls_once_with_an_advantage_and_the_new_roll_stands(again, damage):
    s = Skirmish(A=at("B2", gunner(), genre=2), x=at("E2", grunt()))
    s.attack("Gun", "x", 5, "A/Try Again", *again)
    offers = sum("A/Try Again" in {o.id for o in getattr(p, "legal", ())} for p in s.prompts)
    assert (s.x.damage, s.A.genre, offers) == (damage, 1, 1)


@pytest.mark.entry("Try Again", "Not so Fast")
def test_the_two_rerolls_cancel_each_others_modifier():
    s = escorted().attack("Gun", "A", 5, "B/Not so Fast", 9, 1, "x/Try Again", 4)
    assert s.A.damage == 4


@pytest.mark.entry("Try Again", "Not so Fast")
def test_a_fixed_result_cannot_be_rerolled():
    s = Skirmish(A=at("B2", mecha(arms=["Lux Cannon"])), x=at("E2", grunt()), y=at("H8", mecha()))
    assert not s.attack("Lux Cannon", "x").offered


@pytest.mark.entry("Try Again", "Remote")
def test_try_again_serves_its_users_remote_and_no_ally():
    s = Skirmish(
        A=at("B2", gunner(gun={"remote": "Agile"})), B=at("B4", mecha()), x=at("E2", grunt())
    )
    s.play("A/Gun/deploy to C2", "A/Gun/act in your place")
    s.attack("Gun", "x", 1, "A/Try Again", 2, 6)
    assert (s.x.damage, s.offered) == (6, {"A/Try Again"})


@pytest.mark.entry("Data Scanner")
def test_a_scan_sees_into_packs_and_not_what_a_power_has_yet_to_bring():
    rival = mecha(
        other=["Expansion Pack (Spare)"],
        powers=["Hidden Power (Wrath)"],
        set={"Spare": {"gear": ["ECS"]}, "Wrath": {"gear": ["Long Rifle"]}},
    )
    s = Skirmish(A=at("B2", mecha()), x=at("E2", rival, secret=True))
    assert set(s.play("A/Data Scanner/Upgrades and Weapons").x.seen) == {"Expansion Pack", "ECS"}


@pytest.mark.entry("Mid-Scene Upgrade")
def test_no_request_holds_two_options_with_one_id():
    sheet = mecha(reserve=["ECS"])
    twice = evolve(sheet, gear=(*sheet.gear, sheet.find("ECS")))
    s = Skirmish(A=at("B2", twice), x=at("E2", gunner(tier="grunt")))
    on_turn = s.turn.options
    for options in on_turn, s.wait().attack("Gun", "A", 5).prompts[0].options:
        assert [option.id for option in options].count("A/Mid-Scene Upgrade/ECS") == 1


@pytest.mark.entry("Mid-Scene Upgrade", "Assistant")
@pytest.mark.parametrize(("archetypes", "allowed"), [(2, True), (3, False)])
def test_a_second_sub_unit_needs_room_among_the_archetypes(archetypes, allowed):
    three = ["Tactical UI", "Regenerative", "Smart Bomber"]
    sheet = mecha(archetypes=three[:archetypes], other=["Expansion Pack (Resupply)"])
    s = Skirmish(A=at("B2", sheet), x=at("C2", grunt()))
    assert (s.turn.why_not("A/Mid-Scene Upgrade/Assistant") is None) == allowed
