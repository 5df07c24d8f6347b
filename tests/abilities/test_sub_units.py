import pytest

from ggg_tui.data.unit_file import IllegalBuildError
from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

FIRST = "A/Assistant/act first"


def assisted(*gear, **state):
    sheet = gunner(head=list(gear or ["Assistant"]))
    return Skirmish(A=at("B2", sheet, **state), x=at("E2", gunner(tier="grunt")))


@pytest.mark.entry("Assistant")
@pytest.mark.parametrize(("die", "damage"), [(4, 7), (5, 2)])
def test_an_assistant_micromanages_after_the_pilot_with_no_genre_bonus(die, damage):
    s = assisted(damage=7, genre=3).attack("Gun", "x", 3).act("Micromanage", die)
    assert (s.x.damage, s.A.damage, s.turn.unit.id) == (3, damage, "x")


@pytest.mark.entry("Assistant")
def test_an_assistant_may_maneuver_first_and_then_has_no_second_action():
    s = assisted(genre=3).play(FIRST).act("Maneuver", 4)
    assert s.turn.why_not(FIRST) == "already used"
    assert s.attack("Gun", "x", 3).attack("Gun", "A", 9, 5).A.damage == 5 - 1
    assert s.turn.why_not(FIRST) is None


@pytest.mark.entry("Assistant", "Retreat")
def test_an_assistants_maneuver_allows_a_retreat_only_a_round_later():
    s = assisted().play(FIRST).act("Maneuver", 1)
    assert s.turn.why_not("A/Retreat") == "not on offer"
    assert s.wait(2).turn.why_not("A/Retreat") is None


@pytest.mark.entry("Assistant", "Steer")
def test_an_assistant_has_no_free_move_but_may_steer_one_zone_instead():
    s = assisted("Assistant", "Resupply", energy=1).play(FIRST)
    assert s.why_not("Attack", "Gun", "x") == "not at the controls"
    assert s.why_not("Resupply", target="A") == "not at the controls"
    assert s.why_not("Maneuver", to="B3") == "cannot Move"
    assert s.why_not("Steer", to="B4") == "cannot Move that far"
    assert str(s.act("Steer", to="A2").A.zone) == "A2"


@pytest.mark.entry("Assistant")
def test_an_assistant_may_disengage():
    s = Skirmish(A=at("B2", gunner(head=["Assistant"]), duel="x"), x=at("B2", grunt(), duel="A"))
    s.play(FIRST)
    assert s.why_not("Steer", to="A2") == "in a Duel"
    assert (s.act("Disengage", to="A2").A.duel, s.turn.unit.id) == ("", "A")


@pytest.mark.entry("Assistant")
def test_an_assistant_does_not_spoil_the_pilots_aim():
    s = assisted().attack("Gun", "x", action="Aim").act("Maneuver", 1).wait()
    assert s.attack("Gun", "x", 1, 1, 5).x.damage == 6


@pytest.mark.entry("Assistant")
def test_each_assistant_acts_and_none_in_a_maimed_area():
    s = assisted("Assistant (Ann)", "Assistant (Bo)").wait()
    assert str(s.act("Steer", to="B3").act("Steer", to="B4").A.zone) == "B4"
    assert assisted(damage=8, maimed=("head",)).wait().turn.unit.id == "x"


@pytest.mark.entry("Assistant")
def test_each_sub_unit_after_the_first_counts_as_an_archetype():
    keys = {"head": ["Assistant (Ann)", "Assistant (Bo)"], "xp": 30, "fiat": ""}
    two = ["Regenerative", "Tactical UI"]
    assert mecha(archetypes=two, **keys).find("Assistant").cost == 10
    with pytest.raises(IllegalBuildError, match="Archetypes"):
        mecha(archetypes=[*two, "Smart Bomber"], **keys)


PURGE = "A/Expansion Pack/Pack"


def packed(*gear, state=None, **keys):
    sheet = mecha(other=["Expansion Pack (Pack)"], set={"Pack": {"gear": list(gear)}}, **keys)
    return Skirmish(x=at("E2", gunner(tier="grunt")), A=at("B2", sheet, **state or {}))


@pytest.mark.entry("Expansion Pack")
def test_a_pack_costs_ten_more_than_its_gear_which_is_at_most_ten():
    assert packed("Resupply").A.sheet.find("Expansion Pack").cost == 7 + 10
    with pytest.raises(IllegalBuildError, match="limit is 10"):
        packed("Resupply", "Jury Rig", fiat="")
    with pytest.raises(IllegalBuildError, match="cannot hold"):
        packed("Sentry Turret", fiat="")


@pytest.mark.entry("Expansion Pack")
def test_a_pack_grants_its_gear_until_it_is_purged_to_halve_damage():
    s = packed("Lux Cannon").attack("Gun", "A", 1)
    assert s.why_not("Attack", "Lux Cannon", "x") is None
    s.wait().attack("Gun", "A", 6, PURGE)
    assert (s.A.damage, s.why_not("Attack", "Lux Cannon", "x")) == (1 + 4, "not fitted now")
    assert PURGE not in s.wait().attack("Gun", "A", 1).offered


@pytest.mark.entry("Expansion Pack")
def test_a_pack_halves_damage_that_is_no_attack():
    sheet = mecha(other=["Expansion Pack (Reload)"])
    s = Skirmish({"B2": "^"}, A=at("B2", sheet), x=at("E2", grunt()))
    assert s.act("Micromanage", 1, 8, "A/Expansion Pack/Reload").A.damage == 3


@pytest.mark.entry("Expansion Pack")
def test_a_second_copy_in_a_pack_is_only_a_spare():
    assert packed("Power Module", legs=["Power Module"]).attack("Gun", "A", 5).A.damage == 3
    s = packed("Power Module", legs=["Power Module"], state={"damage": 8, "maimed": ("legs",)})
    assert s.attack("Gun", "A", 5).A.damage == 8 + 3


@pytest.mark.entry("Expansion Pack")
def test_two_packs_may_each_be_purged():
    sheet = mecha(other=["Expansion Pack (Reload)", "Expansion Pack (Jury Rig)"])
    s = Skirmish(x=at("E2", gunner()), A=at("B2", sheet))
    s.attack("Gun", "A", 9, "A/Expansion Pack/Reload", "A/Expansion Pack/Jury Rig")
    assert s.A.damage == 3  # 9, 5, 3.


def keeper(build="Agile", gear=(), gun=None, **keys):
    """Its Sidekick's Beam deals a Dynamic the die at Tension 1, with no Enhancements."""
    beam = {"type": "Beam", "accurate": 8, "penetrating": 4} | (gun or {})
    pal = {"gear": ["Gun", *gear], "build": build}
    return mecha(other=["Sidekick (Pal)"], set={"Pal": pal}, custom={"Gun": beam}, **keys)


def with_sidekick(*args, tension=1, **keys):
    s = Skirmish(
        formation=True,
        tension=tension,
        A=at("B2", keeper(*args, **keys)),
        x=at("F2", gunner(tier="grunt")),
    )
    return s.play("A/Sidekick/Pal to C3")


@pytest.mark.entry("Sidekick")
def test_a_sidekick_costs_ten_more_than_its_gear_from_any_area():
    pal = {"Pal": {"gear": ["Sacrifice", "Jury Rig"]}}
    assert mecha(other=["Sidekick (Pal)"], set=pal, fiat="").find("Sidekick").cost == 15 + 10


@pytest.mark.entry("Sidekick")
def test_a_sidekick_deploys_beside_its_owner_at_the_start_or_beside_a_base_later():
    units = {"A": at("B2", keeper()), "x": at("N2", grunt())}
    s = Skirmish(formation=True, **units).play()
    assert s.offered & {"A/Sidekick/Pal to C3", "A/Sidekick/Pal to D2"} == {"A/Sidekick/Pal to C3"}
    assert s.turn.why_not("A/Sidekick/Pal to C3") == "not on offer"
    s = Skirmish(**units, B=at("H5", grunt(features=["Base Unit"])))
    assert s.turn.why_not("A/Sidekick/Pal to J5") == "not on offer"
    assert (str(s.play("A/Sidekick/Pal to I5")["A+"].zone), s.turn.unit.id) == ("I5", "A")


@pytest.mark.entry("Sidekick")
def test_a_sidekick_has_one_action_before_or_after_its_owners():
    s = with_sidekick().wait().attack("Gun", "x", 3, to="D3")
    assert (s.x.damage, s.turn.unit.id) == (3, "x")
    s.wait().play("A+/Pal/act first").act("Maneuver", 1)
    assert s.turn.why_not("A+/Pal/act first") == "already used"
    assert s.why_not("Attack", "Gun", "x") == "not fitted now"
    assert s.wait().turn.unit.id == "x"


@pytest.mark.entry("Sidekick")
def test_a_sidekick_shares_energy_tension_and_systems():
    s = with_sidekick(gun={"hungry": 2}, gear=["ECS"], tension=3).wait().attack("Gun", "x", 3)
    assert (s.x.damage, s.A.energy) == (3 + 2, 4)
    s.attack("Gun", "A+", 5, "A+/ECS", 3)  # 5 + 8 + 3 against 12 + 3 + Systems 1.
    assert (s["A+"].fate, s.A.energy) == (None, 3)


@pytest.mark.entry("Sidekick")
@pytest.mark.parametrize(("build", "evasion", "armor"), [("Agile", 12, 4), ("Tough", 4, 8)])
def test_a_sidekick_is_agile_or_tough_and_adds_its_owners_enhancements(build, evasion, armor):
    bought = {"evasion": 1, "armor": 2, "accuracy": 3, "penetration": 4}
    has = with_sidekick(build, enhancements=bought)["A+"].sheet.attributes
    assert (has.evasion, has.armor, has.accuracy, has.penetration) == (evasion + 1, armor + 2, 3, 4)


@pytest.mark.entry("Sidekick")
def test_a_sidekick_uses_its_own_upgrades():
    s = with_sidekick(gear=["Resupply", "Three Times Faster"])
    s.A.energy = 0
    s.play("A+/Three Times Faster/on").wait().act("Resupply", target="A")
    assert s.A.energy == 5 - 2
    assert s.forecast("Gun", "A+").profile.numbers().advantage == -1


@pytest.mark.entry("Sidekick")
def test_a_sidekick_falls_to_one_damage_and_each_repair_costs_one_more_energy():
    s = with_sidekick()
    assert s.why_not("Repair Pal") == "not broken"
    s.wait().play("pass").attack("Gun", "A+", 4)  # 4 + 9 against 12.
    assert s["A+"].fate is Fate.DESTROYED
    s.act("Repair Pal", "C3").play("pass")
    assert (s["A+"].fate, s.A.energy, s.turn.unit.id) == (None, 5, "x")
    s.attack("Gun", "A+", 4).act("Repair Pal", "C3").play("pass").attack("Gun", "A+", 4)
    assert s.A.energy == 3
    assert s.why_not("Repair Pal") is None
    s.A.energy = 2
    assert s.why_not("Repair Pal") == "needs 3 Energy"


@pytest.mark.entry("Sidekick")
def test_each_of_two_sidekicks_acts():
    sheet = mecha(other=["Sidekick (Reload)", "Sidekick (Jury Rig)"])
    s = Skirmish(formation=True, A=at("B2", sheet), x=at("H2", grunt()))
    s.play("A/Sidekick/Reload to C2", "A/Sidekick/Jury Rig to C3").wait()
    assert [s.turn.unit.id, s.play("pass").turn.unit.id] == ["A+", "A*"]


@pytest.mark.entry("Assistant", "Sidekick")
def test_passing_after_act_first_keeps_the_action():
    s = assisted().play(FIRST, "pass")
    assert s.wait().turn.grant.cause == "Assistant"
    s = with_sidekick().play("A+/Pal/act first", "pass")
    assert s.wait().turn.unit.id == "A+"


@pytest.mark.entry("Sidekick", "Guiding Hand", "Assist")
def test_a_sidekick_is_an_ally():
    s = with_sidekick(powers=["Guiding Hand"]).play("A/Guiding Hand/A+").wait()
    assert s.attack("Gun", "x", 2, 6).x.damage == 6
    s = with_sidekick()
    s.x.zone = s.A.zone
    assert s.why_not("Assist", "Slam", "x", dials={"ally": "A+"}) is None


@pytest.mark.entry("Sidekick", "Synchro Attack")
def test_a_sidekick_can_join_a_synchro_attack_for_its_next_action():
    s = with_sidekick(arms=["Radiant Fist"])
    s.x.zone = s.A.zone
    s.attack("Radiant Fist", "x", 1, action="Synchro Attack", dials={"with A+": "Gun"})
    assert s.turn.unit.id == "x"
    assert s.wait(2).turn.unit.id == "A+"
