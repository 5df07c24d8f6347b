"""A GM's edits in a match: who may make them, the save, undo, secrets and the review."""

import json

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation, find_unit, first_operation
from ggg_tui.gm.bot import Bot
from ggg_tui.play.bots import find_ai
from ggg_tui.play.editing import new_unit, would_end
from ggg_tui.play.isolation import BotError
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.results import save_if_best
from ggg_tui.play.review import review
from ggg_tui.play.spectator import Spectator
from ggg_tui.play.undo import reopened, take_back, undo, undo_points
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.narration import Narrator
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.records.voices import Voices
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.edits.course import CallTest, EndBattle, SetInitiative, TakenBack
from ggg_tui.rules.edits.effects import GiveAdvantages, GiveCondition, TradeDisadvantages
from ggg_tui.rules.edits.field import MoveUnit, RemoveUnit, SetTerrain
from ggg_tui.rules.edits.numbers import ChangeGauge, ChangeMaim, Gauge, SetTension
from ggg_tui.rules.events import Acted
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.requests import IllegalAnswerError
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Effect, Fate
from ggg_tui.rules.views import hidden_entries
from tests.content import CONTENT
from tests.edit_soak import PEOPLE, play_edited
from tests.skirmish import order
from tests.staging import staged
from tests.sweeps import sampled

zone = Zone.parse


def table(folder=None, operation="Mitsurugi Shore"):
    return staged(operation, 2, seats=PEOPLE, folder=folder, KA="F4", r1="J4")


def add(match, name, seat="gm", at="H2", **keys):
    edit = new_unit(match, find_unit(CONTENT, name), seat, zone(at), **keys)
    match.answer(edit)
    return edit.id


def log(match):
    narrator = Narrator(match.record.setup, match.battle.state, brief=True)
    return [line.plain for line in narrator.tell(list(match.record.events()))]


def fire(match):
    """Kagutsuchi attacks, and the AI's hints settle the rest of the Action."""
    match.answer(order("Attack", "Beam Rifle", "r1"))
    while not match.referee.at_checkpoint:
        match.answer(match.hint().answer, by_hand=False)


@pytest.mark.parametrize("seed", sampled(range(60), 4))
def test_random_edits_at_random_prompts_keep_every_invariant(seed):
    _, made = play_edited(seed, most_answers=50)
    assert made.total() > 0


def test_the_log_tells_each_edit_as_the_gms():
    match = table()
    for edit in (
        ChangeGauge("KA", Gauge.GENRE, 2),
        ChangeMaim("r1", maim=Area.ARMS),
        SetTension(5),
        GiveCondition("r1", "Shaken", 2),
        GiveAdvantages("KA", -2),
        TradeDisadvantages("KA", 1),
        MoveUnit("KA", zone("G3")),
        SetTerrain(Terrain.EXTREME, zone("B2"), zone("A1")),
        SetInitiative("PA", "r1"),
        RemoveUnit("m1", Fate.RETREATED),
    ):
        match.answer(edit)
    add(match, "Bravery", "player", allied=True)
    match.answer(EndBattle(None))
    assert log(match) == [
        "The GM changes Kagutsuchi's Genre Points from 1 to 3.",
        "The GM Maims Rotarum X1 #1's Arms, at the cost of a Level.",
        "Rotarum X1 #1 takes 8 Damage from the GM and loses its arms.",
        "The GM changes the Tension from +2 to +5.",
        "The GM gives Rotarum X1 #1 the condition Shaken, for 2 Turns.",
        "The GM gives Kagutsuchi 2 Disadvantages on its next attack.",
        "The GM trades up to 2 Disadvantages on Kagutsuchi's next attack, at +5 DN for each pair.",
        "The GM moves Kagutsuchi from F4 to G3.",
        "The GM makes the Terrain Extreme from A1 to B2.",
        "The GM puts Paladin just before Rotarum X1 #1 in the Initiative order.",
        "The GM takes Magister B2 out of the battle.",
        "Magister B2 retreats from the field.",
        "The GM adds Bravery to the squad, as an ally.",
        "Bravery arrives at H2.",
        "The GM ends the battle.",
        "A draw. The GM has called the result.",
    ]


def test_an_attack_that_the_ending_cuts_short_is_not_said_to_miss():
    match = table()
    match.answer(order("Attack", "Beam Rifle", "r1"))
    match.answer(EndBattle(Side.SQUAD))
    assert log(match)[:2] == ["Kagutsuchi attacks with Beam Rifle.", "The GM ends the battle."]


def test_only_a_battle_that_began_with_a_human_gm_takes_edits():
    operation = first_operation(CONTENT)
    solo = staged("Mitsurugi Shore")
    solo.reseat(evolve(solo.seats["gm"], ai=""))
    versus = Match.begin(CONTENT, *Lobby(Mode.VERSUS, operation).to_setup(), 1)
    for match in solo, versus:
        with pytest.raises(IllegalAnswerError, match="human GM"):
            match.answer(SetTension(9))


def test_a_bot_cannot_answer_with_an_edit():
    class Cheat(Bot):
        def answer(self, decision):
            return EndBattle(Side.ENEMY)

    match = staged("Mitsurugi Shore", seats=solo_seats(find_ai(Cheat)), r1="J4")
    with pytest.raises(BotError, match="not an answer"):
        match.advance()


def test_an_edited_win_is_no_best_result_even_if_the_ai_finishes_it():
    match = Match.begin(CONTENT, first_operation(CONTENT).to_setup(), PEOPLE, 1)
    match.reseat(evolve(match.seats["gm"], ai="veteran"))
    while not match.battle.state.round or match.battle.state.turn < 4:
        match.run()
        match.answer(match.hint().answer)
    match.answer(EndBattle(Side.SQUAD))
    assert (match.winner, save_if_best(match)) == ("squad", False)


def test_at_deployment_a_unit_that_the_gm_places_or_removes_is_not_asked_for():
    match = Match.begin(CONTENT, first_operation(CONTENT).to_setup(), PEOPLE, 1)
    match.answer(MoveUnit("KA", zone("H1")))
    match.answer(RemoveUnit("QM", Fate.RETREATED))
    tag = add(match, "Bravery")
    assert (type(match.decision), list(match.decision.allowed)) == (Formation, ["PA"])
    match.answer(match.decision.default)
    while not match.battle.state.round:
        match.answer(match.hint().answer)
    assert (match.battle["KA"].zone, match.battle.state.initiative[-1]) == (zone("H1"), tag)


def test_a_save_holds_an_added_sheet_and_the_ai_can_play_it(tmp_path):
    match = table(tmp_path)
    stranger = evolve(find_unit(CONTENT, "Paladin"), name="Stranger")
    match.answer(new_unit(match, stranger, "gm", zone("G4")))
    match.answer(SetInitiative("s1", "KA"))
    resumed = Match.resume(CONTENT, match.save.path)
    resumed.reseat(evolve(resumed.seats["gm"], ai="veteran"))
    resumed.run()
    assert resumed.battle.setup.starter("s1").sheet == stranger
    assert first_difference(CONTENT, resumed.record) is None
    lines = list(report(CONTENT, Replay(resumed.record)))
    assert any(line.startswith("Stranger (s1)") for line in lines)
    assert "s1" in [event.unit for event in resumed.record.events() if isinstance(event, Acted)]


def test_an_added_unit_gets_the_gear_of_the_optional_rules_once():
    operation = find_operation(CONTENT, "Mitsurugi Shore").with_rule_sets("hit-locations")
    match = table(operation=operation.to_setup())
    copy = new_unit(match, match.battle["r1"].sheet, "gm", zone("A1"))
    for sheet in match.battle[add(match, "Bravery")].sheet, copy.sheet:
        assert [gear.name for gear in sheet.gear].count("Layout") == 1


def test_after_an_undo_a_tag_may_stand_for_another_unit(tmp_path):
    match = table(tmp_path)
    assert add(match, "Bravery") == "b1"
    take_back(match, undo_points(match)[0])
    match.answer(new_unit(match, evolve(find_unit(CONTENT, "Power"), name="B"), "gm", zone("H2")))
    assert save_format.load(match.save.path).record == match.record


@pytest.mark.parametrize(
    "change",
    [{"id": "KA"}, {"seat": "player"}, {"zone": "Z9"}, {"sheet": "zz"}, {"cue": {"round": 9}}],
    ids=str,
)
def test_a_save_with_an_impossible_added_unit_opens_before_it(tmp_path, change):
    match = table(tmp_path)
    add(match, "Bravery")
    *lines, last = match.save.path.read_text("utf-8").splitlines()
    step = json.loads(last)
    step["state"]["added"][0] |= change
    match.save.path.write_text("\n".join([*lines, json.dumps(step)]), "utf-8")
    loaded = save_format.load(match.save.path)
    assert (loaded.torn, loaded.record.edit_count) == (True, 0)


def test_an_added_boss_keeps_its_secrets_and_has_its_say():
    match = table()
    tag = add(match, "Maxwell")
    match.answer(ChangeGauge(tag, Gauge.DAMAGE, match.battle[tag].level_size))
    secrets = [gear.name for gear in hidden_entries(match.battle[tag])]
    seen, watched = match.view_of("player"), Spectator(CONTENT, match.record)
    sheets = [u.sheet for b in (seen, watched.battle) for u in (b[tag], b.setup.starter(tag))]
    shown = [*(gear.name for sheet in sheets for gear in sheet.gear), *log(match)]
    assert secrets
    assert not [name for name in secrets if any(name in each for each in shown)]
    assert (seen.state.added, match.needs_handover("player", "gm")) == ((), True)
    events, voices = list(match.record.events()), Voices(CONTENT, match.record)
    assert tag in [s.unit for n in range(len(events)) if (s := voices.spoken_at(events, n))]


def test_a_waiting_edit_names_nothing_and_outlasts_a_resume(tmp_path):
    match = table(tmp_path)
    match.answer(order("Attack", "Beam Rifle", "r1"))
    tag = add(match, "Maxwell")
    assert "Maxwell" not in "".join(log(match))
    resumed = Match.resume(CONTENT, match.save.path)
    while not resumed.referee.at_checkpoint:
        resumed.answer(resumed.hint().answer)
    assert (resumed.notices, resumed.battle[tag].fate) == ([], None)


@pytest.mark.parametrize("fresh", [False, True])
def test_the_gm_undoes_past_dice_with_the_same_dice_or_fresh_ones(tmp_path, fresh):
    match = table(tmp_path)
    for _ in range(4):
        match.answer(CallTest("KA"))
    rolled = [step.dice for step in match.record.steps[-4:]]
    assert undo(match, "player") == "only the GM's menu can go back past an edit"
    take_back(match, undo_points(match)[3], fresh_dice=fresh)
    assert log(match) == [
        f"The GM takes back the last 4 answers{', and calls for fresh dice' * fresh}."
    ]
    for _ in range(4):
        match.answer(CallTest("KA"))
    assert ([step.dice for step in match.record.steps[-4:]] == rolled) is not fresh
    assert first_difference(CONTENT, save_format.load(match.save.path).record) is None


def test_the_gm_takes_back_an_attack():
    match = table()
    before = match.battle.state.copy()
    fire(match)
    take_back(match, undo_points(match)[0])
    assert match.battle.state == before


def test_an_edit_that_would_end_the_battle_is_known_beforehand():
    match = table(operation=first_operation(CONTENT).to_setup([find_unit(CONTENT, "Kagutsuchi")]))
    assert would_end(match, RemoveUnit("KA", Fate.DISABLED))
    assert not would_end(match, RemoveUnit("r1", Fate.DISABLED))
    assert (match.battle["KA"].fate, match.record.edit_count) == (None, 0)


def test_the_review_calls_an_edit_neither_luck_nor_play():
    match = table()
    match.answer(RemoveUnit("QM", Fate.DISABLED))
    add(match, "Maxwell")
    match.answer(CallTest("KA"))
    match.answer(EndBattle(Side.ENEMY))
    found = review(CONTENT, match.record)
    assert (found.luck, found.play, found.moments) == (0, 0, ())
    assert found.edits == pytest.approx(-found.chance[0].squad)
    assert found.unexplained == pytest.approx(0)
    assert found.decided_by == ("The GM called the result.",)


def test_the_handover_switch_is_saved_and_outlasts_an_undo_and_a_rematch(tmp_path):
    match = staged("Glory at the Gate", seats=PEOPLE, folder=tmp_path)
    match.answer(SetTension(9))
    match.toggle_handovers()
    take_back(match, undo_points(match)[0])
    resumed = Match.resume(CONTENT, match.save.path)
    assert not resumed.needs_handover("player", "gm")
    assert [seat.handovers for seat in resumed.record.rematch_seats] == [True, False]
    resumed.toggle_handovers()
    assert resumed.needs_handover("player", "gm")


def test_a_finished_battle_is_reopened_in_its_own_save(tmp_path):
    match = table(tmp_path)
    match.answer(EndBattle(Side.ENEMY))
    finished = Match.resume(CONTENT, match.save.path)
    again = reopened(finished, undo_points(finished)[0])
    assert (finished.record.latest.outcome.winner, again.outcome) == (Side.ENEMY, None)
    fire(again)
    assert [*tmp_path.glob("*.jsonl")] == [match.save.path]
    assert save_format.load(match.save.path).record == again.record
    assert first_difference(CONTENT, again.record) is None


def test_a_reopened_battle_replaces_a_bot_that_its_save_names(tmp_path):
    seats = evolve(PEOPLE[0], ai="mine.py:Mine"), PEOPLE[1]
    match = staged("Mitsurugi Shore", 2, seats=seats, folder=tmp_path, KA="F4")
    match.answer(EndBattle(None))
    finished = Match.resume(CONTENT, match.save.path)
    again = reopened(finished, undo_points(finished)[0])
    assert again.advance()
    assert "A save never loads" in again.notices[0]


def test_a_save_opens_whatever_its_totals_have_grown_to(tmp_path):
    wound = Effect("Ruptured", amount=1500, other="KA")
    match = table(tmp_path)
    state = match.battle.state
    state.dealt = state.dice_rolled = state.slips = 10_000
    match.battle["KA"].genre, match.battle["r1"].effects = 251, (wound,)
    state.slips += 1
    match.answer(ChangeGauge("r1", Gauge.DAMAGE, 1))
    match.answer(CallTest("KA"))
    take_back(match, undo_points(match)[0], fresh_dice=True)
    match.answer(TakenBack(10_001, 10_001))
    loaded = save_format.load(match.save.path)
    assert (loaded.torn, loaded.record.latest.dealt) == (False, 10_001)
    assert loaded.record == match.record


def test_a_battle_goes_on_in_a_new_file_before_it_has_too_many_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(save_format, "MAX_LINES", 20)
    match = table(tmp_path)
    for _ in range(8):
        match.answer(SetTension(9))
        take_back(match, undo_points(match)[0])
        match = Match.resume(CONTENT, match.save.path)
    assert [save_format.load(path).torn for path in tmp_path.glob("*.jsonl")] == [False, False]
