"""The chain of docs/game-night.md, with no screen: from new units to a friend's data folder."""

from ggg_tui.builder.editor.session import EditingSession
from ggg_tui.builder.operation_document import Edit
from ggg_tui.builder.workbench import Workbench
from ggg_tui.data.library import latest_operation
from ggg_tui.data.toml_tables import NEW
from ggg_tui.party.awards import Award
from ggg_tui.party.battles import linked_file, open_battles, roster
from ggg_tui.party.benches import PartyRefit
from ggg_tui.party.last_battle import Grade
from ggg_tui.party.party_file import PartyFile
from ggg_tui.party.recording import record_battle
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match
from ggg_tui.play.spectator import Spectator
from ggg_tui.play.undo import take_back, undo_points
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.record import GAME_ROLLS, Throw
from ggg_tui.rules.edits.course import EndBattle
from ggg_tui.rules.edits.numbers import ChangeGauge, Gauge
from ggg_tui.rules.setup import Side
from ggg_tui.rules.turn import Turn
from tests.content import CONTENT

PCS = "Heron", "Ox", "Wasp"


def built(name, tier, seed):
    bench = Workbench(CONTENT)
    bench.change(bench.draft.with_value(("tier",), tier))
    bench.randomize(seed)
    bench.change(bench.draft.with_value(("name",), name))
    bench.save(bench.usual_path)
    return bench.draft


def prepare():
    """Three PCs in a party, and an operation whose Boss calls for help at Level 2."""
    file = PartyFile.create(CONTENT, "Night Shift")
    for seed, name in enumerate(PCS):
        file.change(lambda party, name=name, seed=seed: party.add(built(name, "pc", seed)))
    built("Iron Widow", "boss", 1)
    twist = {"when": "level", "level": 2, "units": "Iron Widow", "say": "Now you will drown."}
    twist["enemy"] = [{"unit": "Karakuri", "zone": "F2"}]
    session = EditingSession(CONTENT)
    boss = Edit(("enemy", NEW), {"unit": "Iron Widow", "zone": "J4"})
    session.apply([Edit(("name",), "The Ford"), Edit(("squad",), list(PCS)), boss])
    session.apply([Edit(("trigger", NEW), twist)])
    session.save(session.usual_path)
    session.close()


def next_battle():
    party = roster(PartyFile.find(CONTENT, "Night Shift"))
    lobby = Lobby(Mode.GM, latest_operation(CONTENT), party=party, table_dice=True)
    setup, seats = lobby.to_setup()
    return Match.begin(CONTENT, party.linked(setup, lobby.entrants()), seats, 1, saves_folder())


def to_the_first_turn(match):
    for face in 9, 7, 5, 1:  # Initiative: each seat in turn.
        match.answer(Throw((face,)))
    while not isinstance(match.decision, Turn):
        match.answer(GAME_ROLLS if match.roll else match.hint().answer)


def named(battle):
    return {unit.name: unit for unit in battle.state.units.values()}


def watched(match):
    spectator = Spectator(CONTENT, match.record)
    spectator.catch_up()
    return named(spectator.battle)


def test_a_game_night_is_prepared_played_recorded_and_sent_on(ggg, tmp_path, monkeypatch):
    prepare()
    assert ggg("sheet", "The Ford", "Night Shift", "--html", tmp_path / "gm.html").status == 0
    assert "drown" in (tmp_path / "gm.html").read_text("utf-8")
    handout = ggg("sheet", "The Ford", "--players").out
    assert [word in handout for word in ("Iron Widow", "drown", "Karakuri")] == [True, False, False]

    match = next_battle()
    match.toggle_handovers()
    to_the_first_turn(match)
    heron, widow = map(named(match.battle).get, ("Heron", "Iron Widow"))
    match.answer(ChangeGauge(heron.id, Gauge.DAMAGE, 3))
    assert "Karakuri" not in watched(match)
    match.answer(ChangeGauge(widow.id, Gauge.DAMAGE, widow.level_size))
    assert "Karakuri" in watched(match)
    take_back(match, undo_points(match)[0])

    file = linked_file(CONTENT, match.record.setup.party)
    (left,) = open_battles(file)
    match = Match.resume(CONTENT, left.path)
    assert ("Karakuri" in watched(match), match.hands_over) == (False, False)
    match.answer(EndBattle(Side.SQUAD))
    assert ggg("replay", match.save.path, "--verify").status == 0

    award = Award(intermission=Grade.HOT, operation=Grade.SPICY, keeps_damage=True)
    file.change(lambda party: record_battle(party, match.record, award))
    bench = PartyRefit(file, "Heron")
    bench.change(bench.draft.with_value(("pilot", "skills"), ["Diplomacy (Adept)"]))
    bench.keep()

    names = "The Ford", "Night Shift"
    assert ggg("pack", "export", *names, "--to", tmp_path / "night.zip").status == 0
    monkeypatch.setenv("GGG_HOME", str(tmp_path / "friend"))
    assert ggg("pack", "add", tmp_path / "night.zip").status == 0
    party = PartyFile.find(CONTENT, "Night Shift").read()
    assert (party.episode, [member.xp for member in party.members]) == (2, [5, 5, 5])
    to_the_first_turn(match := next_battle())
    there = named(match.battle)
    assert (there["Heron"].damage, there["Iron Widow"].sheet) == (3, widow.sheet)
    assert [each.advantages for each in there["Heron"].sheet.pilot.appeals] == [1]  # An Adept.
