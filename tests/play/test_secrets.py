"""Two battles that differ only in what is hidden must look the same from the squad's side."""

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.gm import LEVELS
from ggg_tui.play.match import Match
from ggg_tui.records.record import Seat
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import view
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, mecha
from tests.staging import staged
from tests.ui.player import Player

ONE = {"archetypes": ["Invincible Frame"], "powers": ["Target Lock"], "arms": ["Bombardment"]}
OTHER = {"archetypes": ["Smart Bomber"], "powers": ["Counter Intelligence"], "legs": ["ECS"]}


def against(secrets, seed):
    operation = find_operation(CONTENT, "Glory at the Gate")
    rival = evolve(operation.enemies[0], sheet=mecha(tier="rival", **secrets))
    return staged(evolve(operation, enemies=(rival,)).to_setup(), seed=seed, KA="F4", te="H4")


@pytest.fixture
def pair():
    return against(ONE, 1), against(OTHER, 2)


def test_the_views_are_identical(pair):
    one, other = (match.view_of("player") for match in pair)
    assert (one.setup, one.state) == (other.setup, other.state)
    assert pair[0].view_of("gm").state != pair[1].view_of("gm").state


@pytest.mark.parametrize("level", LEVELS)
def test_the_ai_chooses_the_same(pair, level):
    one, other = (LEVELS[level].decide(m.decision, m.view_of("player"), 7) for m in pair)
    assert one == other


def test_every_screen_is_identical(pair):
    def tour(match):
        keys = "t t f escape 2 i escape tab escape 9 3 escape escape"
        keys += " x enter pagedown escape escape v escape s"
        with Player(lambda: BattleScreen(match)) as player:
            return [player.press(key).text for key in keys.split()]

    one, other = map(tour, pair)
    assert one == other
    assert len(set(one)) > 8


TABLE = (Seat("player", "Ana"), Seat("gm", "Gus"))


def seats_asked(match):
    """The seats that are handed the keyboard until the next Turn, each taking the first answer."""
    asked = []
    match.run()
    while not isinstance(decision := match.decision, Turn):
        asked.append(decision.seat)
        match.answer(decision.choices[0] if isinstance(decision, Pick) else PASS)
        match.run()
    return asked


def hiding(**secrets):
    operation = find_operation(CONTENT, "Glory at the Gate")
    rival = evolve(operation.enemies[0], sheet=mecha(tier="rival", **secrets))
    return evolve(operation, enemies=(rival,)).to_setup()


@pytest.mark.parametrize(
    "secrets",
    [
        {"powers": ["Impregnable Defense"]},
        {"powers": ["Martyr"]},
        {"powers": ["Counterattack"]},
        {"powers": ["Target Lock"], "legs": ["Reload"]},
    ],
)
def test_a_handover_during_an_attack_never_shows_what_the_gm_is_hiding(secrets):
    def attack(hidden, seed):
        rival = {"zone": "G4", "damage": 5}
        match = staged(hiding(**hidden), seed=seed, seats=TABLE, KA="F4", te=rival)
        match.answer(Order("Attack", weapon="Beam Rifle", target="te"))
        match.run()
        shown = match.battle["te"].seen
        return None if shown else match.decision.seat, type(match.decision)

    for seed in range(8):
        plain, other = attack({"powers": ["Target Lock"]}, seed), attack(secrets, seed)
        assert None in (plain[0], other[0]) or plain == other


def test_a_gm_who_asks_to_be_prompted_for_a_hidden_reaction_is():
    seats = TABLE[0], evolve(TABLE[1], reflexes={"Counterattack": "ask"})
    match = staged(hiding(powers=["Counterattack"]), seats=seats, KA="F4", te="G4")
    match.answer(Order("Aim", weapon="Beam Rifle", target="te"))
    assert seats_asked(match) == ["gm"]


@pytest.mark.parametrize("hidden", [{"powers": ["Target Lock"]}, {"other": ["Sentry Turret"]}])
def test_the_gm_has_the_keyboard_before_round_one_whether_or_not_there_is_anything_to_launch(
    hidden,
):
    match = Match.begin(CONTENT, hiding(**hidden), TABLE, 1)
    while isinstance(match.decision, Formation):
        match.answer(match.decision.default)
    assert "gm" in seats_asked(match)


def known_weapons(s):
    return {gear.name for gear in view(s.battle, s.A.side)["x"].sheet.gear if gear.weapon}


@pytest.mark.parametrize("power", ["Signature Weapon (Long Rifle)", "Use More Gun"])
def test_a_weapon_that_a_power_is_used_with_is_known(power):
    rival = mecha(tier="rival", powers=[power], arms=["Long Rifle"], legs=["Bombardment"])
    s = Skirmish(x=at("B2", rival, secret=True), A=at("E2", mecha()))
    before = known_weapons(s)
    s.referee.answer(next(o.id for o in s.turn.options if o.detail == "Long Rifle"))
    assert known_weapons(s) - before == {"Long Rifle"}


def test_a_weapon_that_a_scanned_power_names_is_known():
    rival = mecha(tier="rival", powers=["Signature Weapon (Long Rifle)"], arms=["Long Rifle"])
    s = Skirmish(A=at("E2", mecha()), x=at("B2", rival, secret=True))
    before = known_weapons(s)
    s.referee.answer("A/Data Scanner/Powers")
    assert known_weapons(s) - before == {"Long Rifle"}
