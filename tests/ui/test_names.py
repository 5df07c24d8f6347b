"""A name that a player gives is only a name, even if it looks like one of the game's labels."""

from types import SimpleNamespace

import pytest

from ggg_tui.data.operation import open_field
from ggg_tui.data.rule_sets import switch_on
from ggg_tui.ui.battle import cards, sheets
from ggg_tui.ui.battle.prompts.plans import plan_in_full
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, grunt, gunner, order
from tests.staging import staged
from tests.ui.player import Player


def details(s, action):
    host = SimpleNamespace(content=CONTENT, carried=lambda unit: None)
    lines = plan_in_full(host, s.turn, order(action, target="A"), 80)
    return "\n".join(map(str, lines))


@pytest.mark.parametrize("name", ["Jury Rig (EX)", "Overcharger (EX)", "Repair Beam"])
def test_a_supermove_is_not_explained_by_an_entry_that_its_name_starts_with(name):
    sheet = gunner(supermove={name: {"type": "Support"}})
    s = Skirmish(A=at("B2", sheet), x=at("E2", grunt()), variants=["supermoves"])
    assert "──" not in details(s, name)
    assert sheets.rule(CONTENT, name) == []


def test_an_upgrade_with_a_choice_is_explained_by_its_entry():
    s = Skirmish(A=at("B2", gunner(torso=["Overcharger (ECS)"])), x=at("E2", grunt()))
    assert CONTENT.entries["Overcharger"].text in details(s, "Overcharger (ECS)")


def test_a_sidekicks_repair_is_explained_by_its_entry():
    sheet = gunner(torso=["Sidekick (Pal)"], set={"Pal": {"gear": ["Resupply"]}})
    s = Skirmish(A=at("B2", sheet), x=at("E2", grunt()))
    assert CONTENT.entries["Repair"].text in details(s, "Repair Pal")


def test_a_pieces_card_drops_all_of_its_owners_name():
    sheet = gunner(gun={"remote": "Agile"}, name="Char's Gear")
    s = Skirmish(A=at("B2", sheet), x=at("G2", grunt())).play("A/Gun/deploy to C2")
    (remote,) = s.battle.pieces(s.A)
    assert cards.card(s.battle, remote, 27)[0].plain.rstrip() == f" {remote.id}  Gun"


def test_the_menu_shows_a_supermoves_name_as_it_was_written():
    sheet = gunner(name="Hero", supermove={"Go (EX) 2": {"type": "Support"}})
    setup = open_field(CONTENT, [sheet], [grunt()]).to_setup()
    match = staged(switch_on(CONTENT, setup, ["supermoves"], ""))
    with Player(lambda: BattleScreen(match)) as player:
        shown = player.choose("More").text
    assert "Go (EX) 2 " in shown
