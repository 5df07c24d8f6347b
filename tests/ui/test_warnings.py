"""The menus warn of a harm and the AI avoids it, though neither knows the ability by name."""

import re
from pathlib import Path

import pytest

import ggg_tui
from ggg_tui.rules.consequence_kinds import direct_harm
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.odds import certain
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import Kind
from ggg_tui.rules.state import Effect, Patch
from ggg_tui.rules.views import view
from ggg_tui.ui.battle.consequence_text import notes
from ggg_tui.ui.battle.risk_text import warnings
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.gm.choices import ends_in, next_order
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order
from tests.staging import staged
from tests.ui.player import Player


def said(words, s, *parts, **keys):
    return [line.plain for line in words(Consequences(s.turn.judge(order(*parts, **keys))))]


def approaching():
    return Skirmish(x=at("B4", gunner(tier="grunt")), A=at("L4", gunner()))


def test_the_ai_keeps_out_of_radiation():
    usual, s = ends_in(approaching()), approaching()
    s.state.patches = (Patch("Radiation", (usual,), "A"),)
    assert usual != s.x.zone
    assert ends_in(s) not in (usual, s.x.zone)


def test_radiation_is_no_reason_to_leave_a_zone():
    s = Skirmish(x=at("B4", gunner("Ballistic", tier="grunt")), A=at("D4", gunner()))
    s.state.patches = (Patch("Radiation", (s.x.zone,), "A"),)
    assert said(warnings, s, "Maneuver") == []
    assert ends_in(s) == s.x.zone


def test_the_menu_warns_of_radiation():
    match = staged("Mitsurugi Shore", KA="C4")
    match.battle.state.patches = (Patch("Radiation", (Zone.parse("D4"),), "r1"),)
    with Player(lambda: BattleScreen(match)) as player:
        player.choose("Maneuver")
        player.screen.prompts[-1].clicked(Zone.parse("C4"))
        assert "! Radiation: Moving costs 4 Damage" in player.press("right").text
        assert "Radiation:" not in player.press("up").text


def test_neither_the_ai_nor_the_screens_name_radiation():
    root = Path(ggg_tui.__file__).parent
    files = [*root.glob("gm/**/*.py"), *root.glob("ui/**/*.py"), *root.glob("rulesets/*/ai.py")]
    assert len(files) > 50
    assert [f for f in files if re.search("radiation", f.read_text("utf-8"), re.I)] == []


@pytest.fixture
def thorny(monkeypatch):
    """Gives a unit a Condition that the game does not have: attacking it deals 6 Damage back."""
    monkeypatch.setattr(Condition, "registry", dict(Condition.registry))

    class Thorns(Condition, name="Thorns"):
        def on_damage_taken(self, battle, unit, blow):
            return deal_damage(battle, blow.source, self.damage, self.name) if blow.strike else None

        def foresee_damage(self, battle, unit, damage, attack):
            if attack:
                back = certain(self.damage).with_chance(damage.at_least(1))
                yield direct_harm(battle, attack.attacker, back, self.name)

    def give(s, unit):
        entry = Entry("Thorns", Kind.CONDITION, 0, "", {"damage": 6})
        s.battle.rulebook = Rulebook({**CONTENT.rulebook.entries, "Thorns": entry})
        s[unit].gain(Effect("Thorns"))
        return s

    return give


def test_an_invented_ability_is_warned_of_and_avoided(thorny):
    def position():
        return Skirmish(A=at("B4", gunner(), genre=0), x=at("D4", grunt()), y=at("D5", grunt()))

    usual = next_order(position()).target
    s = thorny(position(), usual)
    assert said(warnings, s, "Attack", "Gun", usual) == ["! Thorns: Test (A) takes 6 Damage"]
    assert {next_order(s).target, usual} == {"x", "y"}
    assert s.attack("Gun", usual, 1).A.damage == 6


def test_a_warning_gives_the_chance_and_says_what_would_be_lost():
    s = Skirmish(A=at("B2", gunner(gun={"overheating": True}), damage=26), x=at("D2", grunt()))
    warning = "! Overheating: Test (A) takes 1-10 Damage (50%), which destroys it (25%)"
    assert said(warnings, s, "Attack", "Gun", "x") == [
        warning,
        "! Destruction costs up to 4 Plot Armor",
    ]


def test_a_price_in_threshold_is_a_warning_and_a_use_is_a_note():
    s = Skirmish(A=at("B2", mecha(arms=["Divine Wind"]), damage=3), x=at("B2", grunt()))
    assert said(warnings, s, "Attack", "Divine Wind", "x") == [
        "! Divine Wind: Test (A) pays 5 Threshold, and a Maim"
    ]
    s = Skirmish(A=at("B2", mecha(torso=["Jury Rig"]), damage=3), x=at("H2", grunt()))
    assert said(notes, s, "Jury Rig", target="A") == [
        "Costs a use of Jury Rig",
        "Jury Rig: Test (A) mends up to 3",
    ]


def test_payback_is_warned_of_and_does_not_stop_the_ai_attacking():
    boss = at("D2", mecha(tier="boss", archetypes=["Payback"]), damage=24)
    s = Skirmish(A=at("B2", gunner(), genre=0), x=boss)
    assert said(warnings, s, "Attack", "Gun", "x")[0].startswith(
        "! Payback: Test (A) takes 2-20 Damage"
    )
    assert next_order(s).weapon == "Gun"


def near_a_storm(level, zone="B4", own=None, **state):
    """A has no Systems. B4 is at Range 6 of the Bullet Hell Boss."""
    sheet = gunner(tier="boss", archetypes=["Bullet Hell"])
    boss = at("H4", sheet, damage=sheet.attributes.threshold * (level - 1), **state)
    return Skirmish(A=at(zone, own or gunner(), genre=0), x=boss)


@pytest.mark.parametrize(
    ("level", "to", "damage"),
    [(1, "C4", ""), (2, None, ""), (2, "C4", "1-9 Damage (90%)"), (3, "C4", "5-14 Damage")],
)
def test_the_menu_warns_of_a_storm_within_range_five(level, to, damage):
    found = said(warnings, near_a_storm(level), "Maneuver", to=to)
    expected = [f"! Bullet Hell: in the enemy's Turn, Test (A) takes {damage}"] if damage else []
    assert [line.split(", and")[0] for line in found] == expected


@pytest.mark.parametrize(("seen", "warned"), [((), False), (("Bullet Hell",), True)])
def test_a_secret_storm_gives_no_warning(seen, warned):
    s = near_a_storm(2, secret=True, seen=seen)
    plan = s.turn.within(view(s.battle, s.A.side)).judge(order("Maneuver", to="C4"))
    assert bool(list(warnings(Consequences(plan)))) is warned


@pytest.mark.parametrize("zone", ["B4", "C4"])
@pytest.mark.parametrize(("level", "inside"), [(1, True), (2, False), (3, False)])
def test_the_ai_gives_up_a_poor_shot_to_keep_out_of_a_storm(zone, level, inside):
    s = near_a_storm(level, zone, gunner(gun={"accurate": 0}))
    assert (ends_in(s).distance(s.x.zone) <= 5) is inside


def test_the_ai_enters_a_storm_for_a_shot_that_is_worth_more():
    s = near_a_storm(2)
    assert ends_in(s).distance(s.x.zone) == 5
