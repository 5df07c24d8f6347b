import pytest

from ggg_tui.data.unit_file import IllegalBuildError
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

FORMS = {"Jet": {"core": ["Speed Module"]}, "Tank": {"core": ["Power Module"]}}


def changeling(kind, forms=FORMS, **keys):
    return gunner(other=[f"{kind} ({', '.join(forms)})"], set=forms, **keys)


def facing(sheet, formation=False, **state):
    return Skirmish(
        formation=formation, A=at("B2", sheet, **state), x=at("E2", gunner(tier="grunt"))
    )


def numbers(s):
    now = s.battle.attributes(s.A)
    return now.evasion, now.accuracy, now.armor, now.penetration


JET, TANK = (11, 4, 4, 4), (9, 2, 6, 6)


@pytest.mark.entry("Frames", "Transformation")
@pytest.mark.parametrize(
    ("kind", "gear", "up"),
    [
        ("Frames", ["ECS"], 10 + 3),
        ("Frames", ["ECS", "Jury Rig"], 15 + 6),
        ("Transformation", ["Jury Rig"], 5 + 5),
        ("Transformation", ["ECS", "Gravagne Field"], 20 + 10),
    ],
)
def test_forms_cost_the_dearer_set_and_a_surcharge_for_each_ten(kind, gear, up):
    sheet = changeling(kind, {"Big": {"head": gear}, "Small": {"head": ["Reload"]}})
    assert sheet.find(kind).cost == up


@pytest.mark.entry("Frames", "Transformation")
@pytest.mark.parametrize("kind", ["Frames", "Transformation"])
@pytest.mark.parametrize("held", ["Assistant", "Sentry Turret", "Component Unit (Other)"])
def test_a_form_holds_no_sub_unit_remote_or_combination(kind, held):
    forms = {"One": {"head": [held]}, "Two": {"head": ["Reload"]}}
    with pytest.raises(IllegalBuildError, match=f"{kind} cannot hold"):
        mecha(other=[f"{kind} (One, Two)"], set=forms, fiat="")


@pytest.mark.entry("Frames", "Transformation")
@pytest.mark.parametrize("kind", ["Frames", "Transformation"])
def test_either_form_may_deploy(kind):
    assert numbers(facing(changeling(kind), formation=True).play()) == JET
    assert numbers(facing(changeling(kind), formation=True).play(f"A/{kind}/Tank")) == TANK


@pytest.mark.entry("Transformation")
def test_it_transforms_before_acting_once_a_turn_and_back_again():
    s = facing(changeling("Transformation")).play("A/Transformation/Tank")
    assert (numbers(s), s.turn.why_not("A/Transformation/Jet")) == (TANK, "already used")
    assert s.attack("Gun", "x", 3).x.damage == 3 + 2
    assert numbers(s.wait().play("A/Transformation/Jet")) == JET


@pytest.mark.entry("Transformation")
def test_only_the_present_forms_gear_and_features_work():
    forms = {"Jet": {"features": ["Flyer"]}, "Tank": {"head": ["Lux Cannon"]}}
    s = Skirmish({"B2": "^"}, A=at("B2", changeling("Transformation", forms)), x=at("E2", grunt()))
    assert s.why_not("Attack", "Lux Cannon", "x") == "not fitted now"
    s.wait(2).play("A/Transformation/Tank")
    assert (s.A.damage, s.why_not("Attack", "Lux Cannon", "x")) == (0, None)
    assert s.act("Micromanage", 1, 9).A.damage == 5


@pytest.mark.entry("Transformation")
def test_forms_share_their_maims_and_their_limited_uses():
    forms = {
        "Jet": {"head": ["Bombardment"]},
        "Tank": {"torso": ["Bombardment"], "legs": ["Reload"]},
    }
    s = facing(changeling("Transformation", forms), damage=8, maimed=("legs",))
    s.attack("Bombardment", "x", 1, 1, 1).wait().play("A/Transformation/Tank")
    assert s.why_not("Attack", "Bombardment", "x") == "spent"
    assert s.why_not("Reload", target="A") == "no such Action"


@pytest.mark.entry("Transformation")
def test_a_special_mode_ends_with_its_form():
    forms = {"Jet": {"legs": ["Over-Booster"]}, "Tank": {"legs": ["Reload"]}}
    s = facing(changeling("Transformation", forms))
    assert s.play("A/Over-Booster/on", "A/Transformation/Tank").A.effects == ()


@pytest.mark.entry("Frames")
def test_frames_change_only_inside_a_base_unit():
    s = Skirmish(
        A=at("B2", changeling("Frames")),
        B=at("B2", grunt(features=["Base Unit"])),
        x=at("H2", grunt()),
    )
    assert s.turn.why_not("A/Frames/Tank") == "only when docked"
    assert numbers(s.act("Dock", target="B").wait(2).play("A/Frames/Tank")) == TANK


@pytest.mark.entry("Transformation", "Base Unit")
def test_a_guest_can_launch_from_a_host_that_is_no_longer_a_base_unit():
    forms = {"Ship": {"features": ["Base Unit"]}, "Robot": {"legs": ["Reload"]}}
    s = Skirmish(
        A=at("B2", mecha()), B=at("B2", changeling("Transformation", forms)), x=at("H2", grunt())
    )
    s.act("Dock", target="B").play("B/Transformation/Robot").wait(2)
    assert s.act("Dock", to="C2").A.dock == ""


@pytest.mark.entry("Power Module", "Speed Module")
@pytest.mark.parametrize(("module", "raised"), [("Power Module", TANK), ("Speed Module", JET)])
def test_a_module_adds_two_to_two_attributes_until_it_is_maimed(module, raised):
    s = facing(gunner(legs=[module]))
    assert numbers(s) == raised
    s.attack("Gun", "x", 3).attack("Gun", "A", 10, "legs")
    assert (s.x.damage, s.A.damage, numbers(s)) == (3 + 2, 10 - 2, (9, 2, 4, 4))


@pytest.mark.entry("Power Module", "Speed Module")
@pytest.mark.parametrize("module", ["Power Module", "Speed Module"])
def test_a_module_sharpens_a_remotes_attacks(module):
    s = facing(gunner(gun={"remote": "Agile"}, legs=[module]))
    s.play("A/Gun/deploy to C2", "A/Gun/act for Energy").attack("Gun", "x", 3)
    assert s.x.damage == 3 + 2


@pytest.mark.entry("Power Module", "Speed Module")
def test_a_mecha_has_one_module_at_a_time():
    with pytest.raises(IllegalBuildError, match="Modules"):
        mecha(legs=["Power Module", "Speed Module"], fiat="")
