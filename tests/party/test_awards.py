import pytest
from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.data.library import find_unit, first_operation, operations
from ggg_tui.party import awards, recording
from ggg_tui.party.awards import Award
from ggg_tui.party.battles import linked_file, open_battles, roster
from ggg_tui.party.benches import PartyRebuild, PartyRefit
from ggg_tui.party.last_battle import Grade
from ggg_tui.party.model import Method
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match
from ggg_tui.play.roster import readied
from ggg_tui.records.crash_report import input_log
from ggg_tui.records.folder import saves_folder
from ggg_tui.rules.edits.course import EndBattle
from ggg_tui.rules.edits.field import AddUnit, RemoveUnit
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area, is_reserve
from ggg_tui.rules.state import Body, Fate
from ggg_tui.season import new_run
from ggg_tui.season.battles import aftermath
from ggg_tui.season.battles.offers import offer_at
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.progress import profile
from ggg_tui.season.refit import owed, spend_for
from ggg_tui.season.season import Season
from ggg_tui.season.spans import Span
from tests.content import CONTENT
from tests.invariants import play_checked
from tests.party.parties import begun, ended, night_shift, written


def settle(file, change=lambda units: None, **decisions):
    record = ended(begun(file), change)
    file.change(lambda party: recording.record_battle(party, record, Award(**decisions)))
    return file.read()


@pytest.mark.parametrize(
    ("intermission", "operation", "xp"),
    [(Grade.BLAND, Grade.BLAND, 2), (Grade.SPICY, Grade.HOT, 5), (Grade.HOT, Grade.HOT, 6)],
)
def test_the_individual_method_adds_two_grades_for_those_who_fought(intermission, operation, xp):
    party = settle(
        night_shift(paladin="absent = true"), intermission=intermission, operation=operation
    )
    assert ([m.xp for m in party.members], party.when) == ([0, xp], "Arc 1, Episode 2")


def test_an_episode_of_two_battles_has_its_intermission_graded_once():
    file, grades = night_shift(), {"intermission": Grade.HOT, "operation": Grade.SPICY}
    assert settle(file, ends=Span.SCENE, **grades).members[0].xp == 2
    assert settle(file, ends=Span.EPISODE, **grades).members[0].xp == 2 + 2 + 3


@pytest.mark.parametrize(("early", "grade"), [(0, Grade.BLAND), (1, Grade.HOT)])
def test_only_those_who_left_before_the_way_out_opened_raise_the_grade(early, grade):
    record = ended(begun(night_shift()))
    record.latest.gone_early = early
    for unit in awards.fighters(record).values():
        unit.fate = Fate.RETREATED
    assert awards.likely_grade(record) is grade


def test_the_planned_method_shares_fifteen_xp_among_an_arcs_episodes():
    file, totals = night_shift('method = "planned"\nepisodes_per_arc = 4', "absent = true"), []
    for _ in range(4):
        record = ended(begun(file))
        file.change(lambda p, r=record: recording.record_battle(p, r, Award.usual(p, r)))
        totals.append(file.read().members[0].xp)
    assert (totals, file.read().when) == ([3, 7, 11, 15], "Arc 2, Episode 1")
    assert file.read().members[0].genre == 2


def test_an_arc_that_ends_early_pays_the_rest_of_its_plan():
    party = settle(night_shift("episode = 2"), method=Method.PLANNED, ends=Span.ARC)
    assert (party.members[0].xp, party.method) == (10, Method.PLANNED)


def test_a_battle_counts_once_though_it_is_resumed_or_fought_again(tmp_path):
    file = night_shift(folder=tmp_path)
    match = begun(file, saves_folder())
    assert [each.is_over for each in open_battles(file)] == [False]
    resumed = Match.resume(CONTENT, match.save.path)
    found = linked_file(CONTENT, resumed.record.setup.party)
    found.change(lambda party: recording.record_battle(party, ended(resumed), Award()))
    rematch = Match.begin(CONTENT, match.record.setup, match.record.seats, 2)
    for again in match, rematch:
        with pytest.raises(InputError, match="already"):
            file.change(lambda p, m=again: recording.record_battle(p, ended(m), Award()))
    assert (file.read().members[0].xp, open_battles(file)) == (2, [])
    assert settle(file).members[0].xp == 4


def test_a_crash_that_is_reproduced_cannot_reach_a_party_outside_its_folder(tmp_path, monkeypatch):
    link = begun(night_shift(folder=tmp_path)).record.setup.party
    monkeypatch.setattr(input_log, "reproduced_seed", "1")
    with pytest.raises(InputError, match="crash report"):
        linked_file(CONTENT, link)


def test_a_save_finds_its_party_under_a_new_file_name():
    file = night_shift()
    link = begun(file).record.setup.party
    assert link.file == "parties/night-shift.toml"
    moved = file.path.rename(file.path.with_stem("thursdays"))
    assert linked_file(CONTENT, link).path == moved


@pytest.mark.parametrize(
    ("decisions", "layers"),
    [
        ({"ends": Span.SCENE}, [0, 1, 1]),
        ({}, [0, 0, 1]),
        ({"ends": Span.ARC}, [0, 0, 0]),
        ({"keeps_wounds": True}, [1, 1, 1]),
    ],
)
def test_each_layer_heals_with_its_span(decisions, layers):
    file = night_shift()
    size = file.read().members[0].layer_size

    def hurt(units):
        units["PA"].injury = 3 * size

    assert settle(file, hurt, **decisions).members[0].layers() == [n * size for n in layers]
    assert begun(file).battle["PA"].injury == sum(layers) * size


@pytest.mark.parametrize(("ends", "genre"), [(Span.SCENE, 3), (Span.EPISODE, 1)])
def test_genre_points_last_until_the_episode_ends(ends, genre):
    file = night_shift(paladin="genre_points = 4")
    assert begun(file).battle["PA"].genre == 4
    settle(file, lambda units: setattr(units["PA"], "genre", 3), ends=ends)
    assert begun(file).battle["PA"].genre == genre


def test_a_gear_starts_damaged_only_if_the_gm_says_so():
    file = night_shift()
    paladin, other = (m.sheet.attributes.threshold for m in file.read().members)

    def hurt(units):
        units["PA"].damage, units["PA"].maimed = paladin + 1, (Area.LEGS,)
        units["KA"].damage, units["KA"].fate = 4 * other, Fate.DESTROYED

    settle(file, hurt, keeps_damage=True)
    match, party = begun(file), roster(file)
    units = [match.battle[each] for each in ("PA", "KA")]
    assert [(u.damage, len(u.maimed), u.deepest) for u in units] == [
        (paladin + 1, 1, 1),
        (3 * other, 3, 3),
    ]
    assert units[0].maimed == (Area.LEGS,)
    setup = readied(CONTENT, first_operation(CONTENT).to_setup(party.sheets), party.entrants)
    assert play_checked(setup, 1).outcome
    assert [(m.damage, m.maimed) for m in settle(file, hurt).members] == [(0, ())] * 2


@pytest.mark.parametrize("dead", [set(), {"Paladin"}])
def test_the_gm_decides_whether_a_pilot_dies_with_the_core(dead):
    def destroy(units):
        core = units["PA°"] = evolve(units["PA"], id="PA°", body=Body.CORE, fate=Fate.DESTROYED)
        core.injury = core.sheet.pilot.plot_armor

    file = night_shift()
    teo = settle(file, destroy, dead=dead).members[0]
    assert (bool(teo.death), teo.layers()[2]) == (bool(dead), teo.layer_size)
    assert len(roster(file).entrants) == 2 - len(dead)


def test_a_battle_that_the_gm_has_edited_and_ended_is_recorded():
    file = night_shift()
    match = begun(file, saves_folder(), Mode.GM)
    guest = AddUnit("H1", find_unit(CONTENT, "Halcyon"), "seat1", Zone(0, 0))
    for edit in guest, RemoveUnit("KA", Fate.DESTROYED), EndBattle(Side.SQUAD):
        match.answer(edit)
    while match.decision:
        match.answer(match.hint().answer)
    record = Match.resume(CONTENT, match.save.path).record
    file.change(lambda party: recording.record_battle(party, record, Award.usual(party, record)))
    # A Bland Intermission, and a Hot Operation: it was won with half the party down.
    assert [(m.key, m.xp) for m in file.read().members] == [("Paladin", 4), ("Kagutsuchi", 4)]


def take_the_field(units):
    mecha = units["PA"]
    field = next(g for g in mecha.sheet.gear if is_reserve(g.lock) and g.name == "Gravagne Field")
    mecha.unlocked += (field.lock,)


def test_a_mid_scene_upgrade_is_owed_until_xp_pays_for_it():
    file, cost = night_shift(), CONTENT.entries["Gravagne Field"].cost
    party = settle(file, take_the_field)
    assert (party.problems, owed(party.members[0])) == ([], (cost - 2, 0))
    assert f"debts = {{ UP = {cost - 2} }}" in file.text()
    sheet = roster(file).sheets[0]
    assert (bool(sheet.find("Gravagne Field")), sheet.find("Mid-Scene Upgrade")) == (True, None)
    settle(file, extra_xp={"Paladin": cost - 4})
    assert roster(file).sheets[0].find("Mid-Scene Upgrade")


def test_a_lobby_keeps_its_party_through_operations_modes_and_guests():
    lobby = Lobby(
        Mode.COOP, first_operation(CONTENT), party=roster(night_shift(paladin="damage = 2"))
    )
    lobby.choose(list(operations(CONTENT).values())[1])
    lobby = lobby.in_mode(Mode.GM)
    guest = next(each for each in lobby.draftable() if each.name == "Halcyon")
    lobby.players[0].units.insert(0, guest)
    setup, seats = lobby.to_setup()
    assert [seat.name for seat in seats] == ["Ana", "Ben", "GM"]
    assert [s.readiness.damage for s in setup.starters[:3]] == [0, 2, 0]
    link = lobby.party.linked(setup, lobby.entrants()).party
    assert link.members == (("PA", "Paladin"), ("KA", "Kagutsuchi"))


@pytest.mark.parametrize(("episode", "refusal"), [(1, None), (2, "between Arcs only")])
def test_new_gear_is_sold_only_between_arcs(episode, refusal):
    bench = PartyRefit(night_shift(f"arc = 2\nepisode = {episode}", "xp = 15"), "Paladin")
    draft = bench.draft
    assert bench.why_not(draft.adding(("areas", "legs"), "Gravagne Field")) == refusal
    assert bench.why_not(draft.with_value(("enhancements", "armor"), 1)) is None
    assert bench.why_not(draft.adding(("powers",), "Target Lock")) is None
    assert bench.why_not(draft.removing(("areas", "torso"), 0)) == "ECS cannot be sold"


def test_the_limit_on_enhancements_is_the_books():
    bench = PartyRefit(night_shift(paladin="xp = 15"), "Paladin")
    four = bench.draft.with_value(("enhancements",), {"evasion": 2, "threshold": 2})
    assert bench.why_not(four) == "Enhancements: 4, and the limit is 3"


def test_a_purchase_is_written_beside_other_changes_but_not_over_them():
    file = night_shift(paladin="xp = 5")
    bench = PartyRefit(file, "Paladin")
    file.change(lambda party: party.member("Paladin").earn(1))
    bench.buy(bench.draft.with_value(("enhancements", "armor"), 1))
    paladin = file.read().member("Paladin")
    assert (paladin.xp, paladin.sheet.enhancements.armor, bench.unsaved) == (6, 1, False)
    written(file.text().replace("Teo Marchetti", "Teo"))
    with pytest.raises(InputError, match="changed in the file"):
        bench.buy(bench.draft.with_value(("enhancements", "evasion"), 1))
    assert (file.read().member("Paladin").name, bench.unsaved) == ("Teo", True)
    bench.close()


def test_a_new_member_is_built_with_the_partys_xp():
    file = night_shift("arc = 2")
    file.change(lambda party: [member.earn(15) for member in party.members])
    bench = PartyRebuild(file)
    bench.randomize(3)
    bench.keep()
    bench.change(bench.draft.with_name("Heron"))
    bench.keep()
    party = file.read()
    assert [(m.sheet.name, m.xp) for m in party.members[2:]] == [("Heron", 15)]
    assert party.problems == []


def test_a_season_starts_from_a_party_and_leaves_its_file_alone(tmp_path):
    file = night_shift("arc = 2", "xp = 1\nwounds = [0, 0, 2]\ndebts = { Fame = 1 }")
    settle(file, take_the_field, extra_xp={"Kagutsuchi": 20})
    before, debt = file.text(), owed(file.read().members[0])
    run = new_run.create_for(CONTENT, "hiryu", file.read().veterans(), 1)
    run = Season.resume(CONTENT, Season.begin(run, tmp_path).file.folder).run
    paladin, other = run.crew
    assert [(m.player, m.draft.build.xp, m.genre) for m in run.crew] == [
        ("Ana", 3, 2),
        ("Ben", 22, 2),
    ]
    assert (paladin.layers(), paladin.debts, owed(paladin)) == ([0, 0, 2], {"Fame": 1}, debt)
    assert (debt[0] > 0, other.rating > paladin.rating) == (True, True)
    spend_for(run, other)
    aftermath.pass_lull(run)
    assert (other.draft.sheet.arc, other.draft.build.problems) == (2, ())
    assert (file.text(), profile.update([run]).runs) == (before, {})


@pytest.mark.parametrize(
    ("arc", "xp", "built_for"), [(1, 0, 1), (1, 6, 1), (3, 30, 3), (9, 300, 9)]
)
def test_a_seasons_enemy_is_built_for_the_arc_that_the_party_has_reached(arc, xp, built_for):
    members = "".join(f"[member.{name}]\nxp = {xp}\n" for name in ("Paladin", "Kagutsuchi"))
    party = written(f'name = "Old Hands"\narc = {arc}\n{members}').read()
    run = new_run.create_for(CONTENT, "hiryu", party.veterans(), 1)
    stop = next(each for each in run.route.stops if each.kind is StopKind.BOSS)
    assert {each.sheet.arc for each in offer_at(run, stop).operation.enemies} == {built_for}
