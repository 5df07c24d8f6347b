import pytest

from ggg_tui.cli import run_command
from ggg_tui.records import save_format
from tests.content import CONTENT
from tests.party.parties import night_shift, written
from tests.ui.player import Player


def test_check_tells_a_party_by_its_keys_or_its_name(ggg, tmp_path):
    file = night_shift("arc = 2", "xp = 6\ndebts.Fame = 1")
    elsewhere = written('name = "Two"\nunits = ["Paladin"]', folder=tmp_path)
    assert ggg("check", elsewhere.path).out == "Two: legal, a party of 1 in Arc 1\n"
    (report,) = ggg("check", "night shift", "--json").json
    paladin = report["members"][0]
    assert (report["kind"], paladin["up_left"], paladin["debts"]) == ("party", 6, {"Fame": 1})
    file.change(lambda party: party.member("Paladin").earn(1))
    written(file.text().replace('"ECS"', '"ECS", "ECS"'))
    assert ggg("check", file.path).status == 1
    assert ggg("check", night_shift("arc = 0").path).status == 2


def test_parties_are_listed_with_any_mistakes(ggg):
    night_shift("episode = 3")
    written('name = "Broken"\nunits = ["Nobody"]', "broken.toml")
    listed = ggg("list", "parties", "--json")
    rows = [(row["name"], row["episode"], row["members"]) for row in listed.json]
    assert rows == [("Night Shift", 3, "Paladin, Kagutsuchi")]
    assert "broken.toml" in listed.err


def test_the_simulator_plays_a_party_as_it_stands(ggg, tmp_path):
    night_shift(paladin="damage = 3\ngenre_points = 4")
    options = "--against", "Bravery", "-n", 1, "--save-dir", tmp_path
    assert ggg("sim", "--party", "Night Shift", *options).status == 0
    record = save_format.load(next(tmp_path.glob("*.jsonl"))).record
    paladin = record.opening.units["PA"]
    assert (paladin.damage, paladin.genre, record.setup.party) == (3, 4, None)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("play --party night-shift --squad Paladin", "not both"),
        ("play --party night-shift --hotseat versus", "gm or coop"),
        ("play --party day-shift", 'no party is called "day-shift"'),
        ("season hiryu --party night-shift --daily", "not both"),
        ("season hiryu --party night-shift", "2 to 4 units"),
    ],
)
def test_a_party_is_refused_where_it_cannot_play(ggg, words, message):
    night_shift(paladin="absent = true")
    ran = ggg(*words.split())
    assert (ran.status, message in ran.err) == (2, True)


@pytest.mark.parametrize(("words", "gm"), [((), "veteran"), (("--hotseat", "gm"), "")])
def test_a_party_opens_the_lobby_in_its_seats(words, gm):
    path = str(night_shift().path)
    with Player(run_command(["play", "--party", path, *words], lambda: CONTENT)) as player:
        lobby = player.screen.lobby
    assert [(seat.name, seat.ai) for seat in lobby.seats] == [("Ana", ""), ("Ben", ""), ("GM", gm)]
