import pytest

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.orders import Placement
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.setup import Setup, Side, Starter
from ggg_tui.rules.state import State
from ggg_tui.rules.windows import Reaction
from tests.content import CONTENT
from tests.skirmish import grunt, gunner, mecha

WEST, EAST = (tuple(Zone(x, y) for y in range(7)) for x in (0, 8))


def opening(*dice, choose=False, **sheets):
    starters = tuple(
        Starter(key, key, sheet, side, seat, zones[3], zones if choose else ())
        for key, sheet in sheets.items()
        for side, seat, zones in [
            (Side.SQUAD, "player", WEST) if key.isupper() else (Side.ENEMY, "gm", EAST)
        ]
    )
    setup = Setup("Test", Field(("." * 9,) * 7), starters)
    referee = Referee(Battle(setup, CONTENT.rulebook, State.opening(setup)))
    for die in dice:
        referee.answer((die,))
    return referee


def placed(**zones):
    return Placement(tuple((unit, Zone.parse(zone)) for unit, zone in zones.items()))


def test_initiative_is_a_systems_test_highest_first():
    # A PC has 1 Genre Point, a Grunt none and a Boss 2: 5 + 1, 7 + 0, 6 + 2.
    referee = opening(5, 7, 6, A=mecha(), x=grunt(), y=mecha(tier="boss"))
    assert referee.battle.state.initiative == ("y", "x", "A")
    assert referee.request.unit.id == "y"


def test_a_tie_is_settled_by_bare_dice_until_it_breaks():
    # 4 + 1 ties with 5. Then 3 and 3, where Systems would have won it; then 9 and 10.
    referee = opening(4, 5, 6, 3, 3, 9, 10, A=mecha(), x=grunt(), y=grunt())
    assert referee.battle.state.initiative == ("y", "x", "A")


def test_the_seat_with_the_best_initiative_deploys_first_and_all_at_once():
    referee = opening(1, 9, 5, choose=True, A=grunt(), B=grunt(), x=grunt())
    assert (referee.request.seat, set(referee.request.allowed)) == ("player", {"A", "B"})
    referee.answer(placed(A="A1", B="A1"))
    assert referee.request.seat == "gm"
    referee.answer(placed(x="I7"))
    assert [str(unit.zone) for unit in referee.battle.present] == ["A1", "A1", "I7"]
    assert (referee.request.unit.id, referee.battle.state.round) == ("B", 1)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (placed(A="B1", B="A1"), "outside the deployment Zones"),
        (placed(A="A1"), "every unit needs one Zone"),
        (placed(A="A1", B="A2", x="I1"), "every unit needs one Zone"),
        ("pass", "the units must be placed first"),
    ],
)
def test_a_formation_must_put_each_unit_in_an_allowed_zone(answer, reason):
    referee = opening(1, 9, 5, choose=True, A=grunt(), B=grunt(), x=grunt())
    assert referee.request.why_not(answer) == reason


def test_the_default_formation_is_legal_and_spread_out():
    request = opening(1, 9, 5, choose=True, A=grunt(), B=grunt(), x=grunt()).request
    assert request.why_not(request.default) is None
    assert len({zone for _, zone in request.default.zones}) == 2


@pytest.mark.entry("Base Unit")
def test_a_base_unit_deploys_first_and_its_escort_one_or_two_zones_away():
    referee = opening(1, 9, 5, choose=True, A=grunt(features=["Base Unit"]), B=grunt(), x=grunt())
    assert set(referee.request.allowed) == {"A"}
    referee.answer(placed(A="A1"))
    allowed = {str(zone) for zone in referee.request.allowed["B"]}
    assert allowed == {"B1", "C1", "A2", "B2", "C2", "A3", "B3", "C3"}


@pytest.mark.entry("Remote")
def test_a_remote_may_launch_before_the_first_round():
    referee = opening(1, 9, A=gunner(gun={"remote": "Agile"}), x=grunt())
    assert isinstance(referee.request, Reaction)
    referee.answer("A/Gun/deploy to B4")
    assert (str(referee.battle["A+"].zone), referee.request.unit.id) == ("B4", "x")
