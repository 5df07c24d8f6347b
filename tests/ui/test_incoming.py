"""The arrows, the list and the figures that show what will hit a unit."""

import pytest
from attrs import evolve

from ggg_tui.common.glyphs import PLAIN
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records.record import Record
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Phase
from ggg_tui.rules.views import view
from ggg_tui.ui.battle.arrows import Arrow, ArrowKind, strokes
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.incoming import IncomingOverlay
from ggg_tui.ui.battle.prompts.plans import plan_view
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from tests.abilities.prototypes.fitting import fitted
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, gunner, order
from tests.ui.player import Player

HERO, FOE = gunner(tier="grunt", name="Hero"), gunner(tier="grunt", name="Foe")
BOMBER = gunner(tier="grunt", name="Bomber", gun={"blast": 1})


def aimed_at(zone="B2", **foes):
    """Each enemy Grunt has declared a shot at A, with Range 0-5 and a die's worth of Damage."""
    s = Skirmish(size=(12, 8), A=at(zone, HERO), **foes or {"x": at("H2", FOE)}, intents=True)
    while isinstance(s.referee.request, Declaration):
        s.declare("Attack", "Gun", "A")
    return s


def match_of(s):
    record = Record(s.battle.setup, 1, solo_seats(), "2030-01-01 12:00:00", start=s.state.copy())
    return Match(CONTENT, record)


def listed(s, width, height, *parts, **more):
    turn = s.turn.within(view(s.battle, Side.SQUAD))
    shown = plan_view(turn, order(*parts, **more)) if parts else BoardView(turn.battle, "A")
    (overlay := IncomingOverlay()).draw(shown, Side.SQUAD, s)
    return [" ".join(line.plain.split()) for line in overlay.lines(shown, width, height, "f")]


def drawn(*arrows, units=(), size=(4, 1)):
    parsed = [Arrow(Zone.parse(a), Zone.parse(b), "", *kind) for a, b, *kind in arrows]
    taken = {*map(Zone.parse, units), *(zone for each in parsed for zone in each[:2])}
    found = strokes(Field(("....",) * 3), tuple(parsed), frozenset(taken), *size)
    rows = ([found.get((x, y), " ")[0] for x in range(4 * size[0])] for y in range(3 * size[1]))
    return ["".join(row).rstrip() for row in rows]


def test_the_list_says_what_a_foil_sets_off():
    s = Skirmish(A=at("B2", fitted(HERO, "Feedback Spike")), x=at("H2", FOE), intents=True)
    s.declare("Attack", "Gun", "A")
    assert "sets off Feedback Spike" in listed(s, 120, 4, "Maneuver", to="A2")[1]


def test_an_arrow_runs_from_edge_to_edge_and_goes_round_other_units():
    assert drawn(("D1", "A1"))[0] == "    ◄───────"
    assert drawn(("D1", "A1"), units=["B1"]) == ["", " ▲───────────╯", ""]


def test_arrows_to_one_unit_join():
    assert drawn(("D2", "A2"), ("C1", "A2"), units=["A1", "B1"])[1] == "    ◄────┴──"


def test_kinds_of_arrow_differ_without_colour_and_in_ascii():
    rows = [drawn(("A1", "C1", kind))[0].translate(PLAIN).strip() for kind in ArrowKind]
    assert rows == ["--->", "...>", "...x"]


@pytest.mark.parametrize("size", [(4, 1), (4, 2), (8, 3), (12, 5)])
def test_every_arrow_has_a_head_even_between_neighbours_in_a_crowd(size):
    zones = [str(zone) for zone in Field(("....",) * 3).zones]
    for start in (zone for zone in zones if zone != "B2"):
        for units in (), zones:
            signs = "".join(drawn((start, "B2"), units=units, size=size))
            assert sum(map(signs.count, "◄►▲▼")) == 1


def test_the_list_gives_names_odds_and_a_way_out():
    heading, attack = listed(aimed_at(), 97, 4)
    assert heading.startswith("─ Incoming on Hero: ~5.5 Damage, Maim 30%")
    assert attack == "x Foe Gun on Hero 100% ~5.5 move to A2 to foil it"


@pytest.mark.parametrize(
    ("given", "note"),
    [
        (order("Maneuver", to="A2"), "FOILED: the target is out of reach, at Range 6"),
        (order("Maneuver"), "blunted by 3.7"),
        (order("Attack", "Gun", "x", to="C2"), "you stop it: Arms Maimed 20%"),
    ],
)
def test_the_list_says_what_an_order_changes(given, note):
    to = given.to and str(given.to)
    assert listed(aimed_at(), 97, 4, given.action, given.weapon, given.target, to)[1].endswith(note)


def test_hidden_entries_show_as_doubt_and_never_in_the_figures():
    def lists(**hidden):
        s = aimed_at(x=at("H2", gunner(tier="boss", name="Boss", **hidden), secret=True, damage=8))
        return listed(s, 97, 4) + listed(s, 97, 4, "Boost", to="A2")

    one = lists(archetypes=["Afterimages"])
    assert one == lists(archetypes=["Bullet Hell"])
    assert "~5.5+ a Move to A2 may foil it" in one[1]
    assert "nothing known" in one[2]
    assert "FOILED?" in one[3]


def test_a_short_list_sums_up_the_rest_and_names_the_key_for_them():
    s = aimed_at("E2", **{key: at(f"H{n}", FOE) for n, key in enumerate("wxyz", 1)})
    assert listed(s, 40, 3)[1:] == ["w Gun →A 100% ~5.5", "x→A ~5.5, y→A ~5.5, z→A ~5.5 f 3 more"]


def test_turns_that_attack_nobody_share_a_line_when_they_are_many():
    s = Skirmish(A=at("B2", HERO), **{key: at("L2", FOE) for key in "wxyz"}, intents=True)
    for _ in range(4):
        s.declare("Boost")
    assert listed(s, 97, 9)[1:] == ["w x y z: no attack f"]


def test_the_list_the_page_and_the_map_of_damage(looks_like):
    s = aimed_at(x=at("H2", FOE), y=at("F6", BOMBER), z=at("H4", gunner(tier="rival", name="Ace")))
    match = match_of(s)
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player, "incoming-list.txt")
        looks_like(player.press("f"), "incoming-page.txt")
        looks_like(player.press("escape t"), "incoming-by-zone.txt")
        looks_like(player.press("t").resize(140, 45), "incoming-wide.txt")


def test_the_list_follows_the_cursor_as_it_examines_zones():
    match = match_of(aimed_at())
    with Player(lambda: BattleScreen(match)) as player:
        assert "FOILED" not in player.press("x" + " left" * 6).text  # From H2, its target.
        assert "Incoming on Hero at A2: nothing" in player.press("left").text
        assert "FOILED" in player.text


def test_a_replay_shows_intents():
    record = match_of(aimed_at()).record
    with Player(lambda: ReplayScreen(record)) as player:
        assert "◄───" in player.text
        assert "100% ~5.5" in player.text
        assert "Mean Damage to Hero before its next Turn" in player.press("t").text
        assert "◄───" in player.press("t").text


def test_a_replay_with_hidden_intents_shows_the_damage_by_zone_only_when_asked():
    record = match_of(Skirmish(size=(12, 8), A=at("B2", HERO), x=at("H2", FOE))).record
    with Player(lambda: ReplayScreen(record)) as player:
        before = player.text
        assert "≤6" in player.press("t").text
        assert player.press("t").text == before


def with_formation(setup):
    zones = tuple(map(Zone.parse, ("A2", "B2")))
    placed = (evolve(s, formation=zones) if s.id == "A" else s for s in setup.starters)
    return evolve(setup, starters=tuple(placed))


def test_deployment_does_not_warn_of_an_enemy_whose_attack_will_wait():
    units = {"x": at("H2", FOE), "A": at("B2", HERO)}
    s = Skirmish(size=(12, 8), formation=True, intents=True, mission=with_formation, **units)
    with Player(lambda: BattleScreen(match_of(s))) as player:
        assert "Could be Maimed before acting" not in player.text


def test_deployment_warns_only_of_enemies_that_act_first():
    units = {"x": at("H2", FOE), "A": at("B2", HERO), "y": at("G2", FOE)}
    s = Skirmish(size=(12, 8), formation=True, mission=with_formation, **units)
    assert s.state.phase is Phase.FORMATION
    match = match_of(s)
    with Player(lambda: BattleScreen(match)) as player:
        assert "Could be Maimed before acting: Hero 30%" in player.text
        assert "0 to ~5.5" in player.text
        assert "Could be" not in player.press("left").text


def test_an_order_that_has_been_given_is_not_tried_again_on_the_battle_that_it_changed():
    s = aimed_at()
    shown, overlay = plan_view(s.turn, order("Boost", to="A3")), IncomingOverlay()
    s.A.zone = Zone.parse("L1")  # The view shares its units with the battle, which has gone on.
    overlay.draw(shown, Side.SQUAD, None)
    assert "Incoming on Hero:" in overlay.lines(shown, 80, 4, "f")[0].plain


def test_the_list_is_renewed_while_the_battle_runs_though_the_view_shares_its_state():
    s, overlay = aimed_at(), IncomingOverlay()

    def rows():
        overlay.draw(shown := BoardView(s.battle), Side.SQUAD, None)
        return " ".join(line.plain for line in overlay.lines(shown, 80, 4, "f"))

    assert "Gun on Hero" in rows()
    s.act("Boost", to="A2").act("Boost", to="I2").declare("Maneuver")
    assert "Gun on Hero" not in rows()


def test_an_area_keeps_its_move_and_its_zones_when_the_attack_becomes_a_suppress():
    s = Skirmish(size=(12, 8), A=at("B2", BOMBER), x=at("F2", FOE), y=at("F4", FOE))
    with Player(lambda: BattleScreen(match_of(s))) as player:
        attack = player.press("1 right").screen.prompts[-1].order
        assert player.press("2").screen.prompts[-1].order == evolve(attack, action="Suppress")
