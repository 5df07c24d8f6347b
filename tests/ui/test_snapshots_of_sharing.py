"""Snapshots of hot-seat play, the saves and the replay screen."""

import pytest

from ggg_tui.records import save_file, save_format
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.record import Seat
from ggg_tui.records.save_index import find_save
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus.saves import Saves
from tests.skirmish import order
from tests.staging import staged
from tests.ui.keyed_answers import give
from tests.ui.player import Player

PEOPLE = (Seat("player", "Aki"), Seat("gm", "Ben"))


@pytest.mark.parametrize(
    ("name", "keys"),
    [("lobby", ""), ("lobby-versus", "2"), ("lobby-seat", "2 5 6"), ("lobby-name", "4 1")],
)
def test_the_lobby(looks_like, name, keys):
    with Player() as player:
        looks_like(player.choose("Hot-seat").press(keys), f"{name}.txt")


def test_a_handover_a_recap_and_the_seats(looks_like):
    seats = (Seat("player", "Aki", reflexes={"Not so Fast": "never"}), PEOPLE[1])
    match = staged(
        "Glory at the Gate", 6, seats=seats, KA={"zone": "E4", "genre": 0}, b1="I4", PE="C6"
    )
    with Player(lambda: BattleScreen(match)) as player:
        give(player, order("Boost", to="F4"))
        looks_like(player, "handover.txt")
        give(player.press("enter"), order("Attack", "Beam Carbine", "KA"))
        looks_like(player.press("enter"), "recap.txt")
        looks_like(player.press("o"), "seats.txt")


def test_the_saves(looks_like, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GGG_HOME", "data")
    monkeypatch.setattr(save_file, "now", lambda: "2030-01-02 12:00:00")
    staged("Glory at the Gate", seats=PEOPLE, folder=saves_folder())
    (saves_folder() / "notes.jsonl").write_text("not a battle")
    with Player(Saves) as player:
        looks_like(player, "saves.txt")
        looks_like(player.press("d"), "saves-delete.txt")


@pytest.mark.parametrize(
    ("name", "size", "keys"),
    [
        ("replay", (80, 24), "tab tab"),
        ("replay-highlights", (80, 24), "5"),
        ("replay-large", (140, 45), "tab tab"),
    ],
)
def test_the_replay_screen(looks_like, name, size, keys):
    record = save_format.load(find_save("Maxwell Falls")).record
    with Player(lambda: ReplayScreen(record), size) as player:
        looks_like(player.press(keys), f"{name}.txt")
