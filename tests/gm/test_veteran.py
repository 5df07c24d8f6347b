from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import PASS, Order
from tests.gm.choices import choice
from tests.skirmish import Skirmish, armed, at, mecha, order

GRUNT = {"tier": "grunt"}


def test_it_finishes_a_wounded_foe_before_a_fresh_one():
    s = Skirmish(
        tension=6,
        x=at("E5", armed("Beam", accurate=3, sheet=GRUNT)),
        A=at("B4", mecha()),
        B=at("B6", mecha(), damage=30),
    )
    assert choice(s).target == "B"


def test_it_closes_in_when_nothing_is_in_range():
    s = Skirmish(x=at("N5", armed("Melee", accurate=4, sheet=GRUNT)), A=at("A5", mecha()))
    assert choice(s).to.distance(Zone.parse("A5")) <= 11


def test_it_does_not_end_a_turn_in_extreme_terrain():
    s = Skirmish(
        {"E5": "^"}, x=at("E5", armed("Beam", accurate=3, sheet=GRUNT)), A=at("B5", mecha())
    )
    assert choice(s).to is not None


def test_it_does_not_launch_into_extreme_terrain():
    lava = dict.fromkeys(("H4", "H5", "H6"), "^")
    base = at("I5", mecha(tier="grunt", features=["Base Unit"]))
    s = Skirmish(lava, x=at("I5", mecha(tier="grunt"), dock="y"), y=base, A=at("B5", mecha()))
    launch = choice(s)
    assert launch.action == "Dock"
    assert str(launch.to) not in lava


def test_it_keeps_a_blast_off_its_ally():
    bomber = mecha(arms=["Bombardment"], tier="grunt")
    s = Skirmish(x=at("K5", bomber), y=at("F5", mecha(tier="grunt")), A=at("E5", mecha()))
    plan = s.turn.judge(choice(s))
    assert [unit.id for unit in plan.use.targets()] == ["A"]


def test_it_raises_an_active_defense_against_a_heavy_hit_and_not_a_scratch():
    def reaction(penetrating, die):
        shielded = mecha(torso=["Gravagne Field"], tier="grunt")
        gun = armed("Beam", penetrating=penetrating, sheet=GRUNT)
        s = Skirmish(A=at("B2", gun), x=at("D2", shielded, energy=2))
        s.referee.answer(order("Attack", "Gun", "x"))
        s.referee.answer((die,))
        return choice(s)

    assert reaction(4, 10) == "x/Gravagne Field"
    assert reaction(1, 6) == PASS


def test_a_rival_spends_a_power_to_make_a_kill():
    rival = armed("Beam", penetrating=3, sheet={"tier": "rival", "powers": ["Target Lock"]})
    s = Skirmish(x=at("D2", rival), A=at("B2", mecha("Eagle"), damage=21))
    assert choice(s) == "x/Target Lock"


def test_the_recruit_takes_the_most_expected_damage():
    s = Skirmish(
        x=at("E5", armed("Beam", accurate=3, sheet=GRUNT)),
        A=at("B4", mecha("Eagle"), damage=23),
        B=at("B6", mecha("Shield")),
    )
    assert choice(s, "recruit") == Order("Attack", weapon="Gun", target="B")
