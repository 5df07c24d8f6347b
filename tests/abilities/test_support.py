import pytest

from ggg_tui.rules.state import Body, Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def tanker(ally="C3", **state):
    return Skirmish(
        A=at("B2", mecha("Destroyer", legs=["Resupply"]), **{"energy": 0} | state),
        B=at(ally, grunt(), energy=0),
        x=at("B3", grunt(), energy=0),
    )


@pytest.mark.entry("Resupply")
@pytest.mark.parametrize("target", ["A", "B"])
def test_resupply_is_an_action_that_gives_five_energy_to_itself_or_an_ally(target):
    s = tanker().act("Resupply", target=target)
    assert (s[target].energy, s.A.energy + s.B.energy, s.turn.unit.id) == (5, 5, "B")


@pytest.mark.entry("Resupply")
def test_it_reaches_range_one_after_the_move_and_never_an_enemy():
    s = tanker("D2")
    assert s.why_not("Resupply", target="B") == "too far: Range 2"
    assert s.why_not("Resupply", target="x") == "choose yourself or an Ally"
    assert s.act("Resupply", target="B", to="C2").B.energy == 5


@pytest.mark.entry("Resupply")
def test_it_has_three_uses_and_fills_no_tank_past_full():
    s = tanker()
    for target in "AAB":
        s.act("Resupply", target=target).wait(2)
    assert (s.A.energy, s.why_not("Resupply", target="B")) == (8, "no uses left")


@pytest.mark.entry("Resupply")
def test_it_is_lost_with_its_area():
    assert tanker(damage=10, maimed=("legs",)).why_not("Resupply", target="A") == "no such Action"


@pytest.mark.entry("Resupply")
def test_a_mecha_with_no_pilot_takes_no_energy():
    s = tanker()
    s.B.body = Body.UNMANNED
    assert s.why_not("Resupply", target="B") == "it has no pilot"


def helping(upgrade, ally=None, enemy=None, **state):
    return Skirmish(
        A=at("A2", mecha(legs=[upgrade])),
        B=at("B2", ally or grunt(), **state),
        x=at("E2", enemy or gunner(tier="grunt")),
    )


@pytest.mark.entry("Jury Rig")
@pytest.mark.parametrize(("die", "after"), [(2, (8, ("arms",))), (3, (7, ()))])
def test_jury_rig_restores_its_users_systems_test_and_the_maim_of_a_regained_level(die, after):
    s = helping("Jury Rig", damage=11, maimed=("arms",)).act("Jury Rig", die, target="B")
    assert (s.B.damage, s.B.maimed) == after  # The die, and Systems 1.


@pytest.mark.entry("Jury Rig", "Resupply")
def test_each_support_upgrade_has_three_uses_of_its_own():
    sheet = mecha(legs=["Jury Rig", "Resupply"])
    s = Skirmish(A=at("B2", sheet, damage=7, energy=0), x=at("H2", grunt()))
    for _ in range(3):
        s.act("Jury Rig", 1, target="A").wait()
    assert (s.A.damage, s.why_not("Jury Rig", target="A")) == (1, "no uses left")
    assert s.why_not("Resupply", target="A") is None


@pytest.mark.entry("Reload")
def test_reload_lets_a_spent_one_shot_fire_once_more():
    s = helping("Reload", gunner("Ballistic", {"one_shot": 1}))
    assert s.why_not("Reload", target="B") == "nothing spent"
    s.wait().attack("Gun", "x", 2, 2).wait().act("Reload", target="B").attack("Gun", "x", 3, 3)
    assert (s.x.damage, s.wait(2).why_not("Attack", "Gun", "x")) == (1 + 2, "spent")


def rebuilt(ally, weapon):
    s = helping("Reload", ally).wait().play(f"B/{weapon}/deploy to C2").wait()
    assert s.attack("Gun", "B+", 10)["B+"].fate is Fate.DESTROYED
    return s.act("Reload", "B1", target="B").play(f"B/{weapon}/act for Energy")


@pytest.mark.entry("Reload")
def test_reload_rebuilds_a_remote_and_launches_it():
    s = rebuilt(gunner(gun={"remote": "Agile"}), "Gun")
    assert (str(s["B+"].zone), s.attack("Gun", "x", 3).x.damage) == ("B1", 4)


@pytest.mark.entry("Reload", "Sentry Turret")
def test_a_rebuilt_turret_still_cannot_move():
    s = rebuilt(mecha(other=["Sentry Turret"]), "Sentry Turret")
    assert s.why_not("Maneuver", to="C1") == "cannot Move"


def overcharged(defence, *dice, **setting):
    name = f"Overcharger ({defence})"
    return helping(name, **setting).act(name, *dice, target="B").wait()


@pytest.mark.entry("Overcharger")
@pytest.mark.parametrize(("defence", "up"), [("ECS", 10), ("Oscillating Armor (Beam)", 3)])
def test_an_overcharger_costs_what_its_defence_does(defence, up):
    assert mecha(legs=[f"Overcharger ({defence})"]).find("Overcharger").cost == up


@pytest.mark.entry("Overcharger", "Overcharged Barrier", "Overcharged Evasion")
@pytest.mark.parametrize(
    ("defence", "damage"),
    [
        ("Gravagne Field", 2),
        ("Friction Field", 4),
        ("Custom Barrier (Beam)", 2),
        ("Custom Barrier (Melee)", 7),
        ("Oscillating Armor (Melee)", 4),
        ("Learning Computer", 6),
        ("Reactive Booster (Beam)", 0),
    ],
)
def test_an_overcharger_lends_its_defence_for_no_energy(defence, damage):
    s = overcharged(defence).attack("Gun", "B", 7)
    assert (s.B.damage, s.A.energy, s.B.energy) == (damage, 6, 6)


@pytest.mark.entry("Overcharger", "Overcharged Evasion")
def test_an_overchargers_test_is_made_once_and_holds_for_a_round():
    s = Skirmish(
        A=at("B2", mecha(legs=["Overcharger (ECS)"])), x=at("E2", gunner()), y=at("E3", gunner())
    )
    s.act("Overcharger (ECS)", 3, target="A").attack("Gun", "A", 5).attack("Gun", "A", 6)
    assert s.A.damage == 1 + 2  # Evasion 9 + 3 + 1.
    assert s.wait().attack("Gun", "A", 1).A.damage == 3 + 2


@pytest.mark.entry("Overcharger")
def test_an_overcharged_defence_keeps_its_weakness():
    s = overcharged("ECS", 10, enemy=gunner(gun={"blast": 1}))
    assert s.attack("Gun", "B", 5).B.damage == 5


@pytest.mark.entry("Overcharger")
@pytest.mark.parametrize(
    ("lent", "left"), [("Friction Field", "B/ECS"), ("Learning Computer", "B/Gravagne Field")]
)
def test_an_overcharge_takes_the_place_of_any_defence_of_its_kind(lent, left):
    s = overcharged(lent, ally=grunt(torso=["ECS", "Gravagne Field"])).attack("Gun", "B", 7)
    assert s.offered & {"B/ECS", "B/Gravagne Field"} == {left}
