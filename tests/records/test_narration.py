import re
from types import SimpleNamespace

from attrs import evolve

from ggg_tui.records.narration import Narrator
from ggg_tui.records.outcome_text import ending_text
from ggg_tui.rules import events as ev
from ggg_tui.rules.arithmetic import Result, Roll
from ggg_tui.rules.events import Struck
from ggg_tui.rules.orders import Intent, Order
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Ending, Fate, Outcome
from ggg_tui.ui.battle.forecasts import modifier_lines
from ggg_tui.ui.battle.log import recent
from ggg_tui.ui.kit.text import text
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def test_a_modifier_that_is_set_aside_is_listed_neither_before_nor_after_the_roll():
    s = Skirmish(A=at("B2", mecha(arms=["Radiant Fist"])), x=at("C2", grunt("Shield")))
    s.attack("Radiant Fist", "x", 1).wait()
    before = " ".join(
        text(line).plain for line in modifier_lines(s.forecast("Radiant Fist", "x"), 99)
    )
    last = s.attack("Radiant Fist", "x", 1).happened(Struck)[-1:]
    after = " ".join(line.plain for line in Narrator(s.battle.setup, s.state).tell(last))
    for words in before, after:
        assert ("no Tension" in words, "+2 Tension" in words) == (True, False)


def test_a_rout_beside_an_unhurt_ally_says_why_the_ally_does_not_count():
    def lend_the_base(setup):
        own, base, foe = setup.starters
        return evolve(setup, starters=(own, evolve(base, allied=True), foe))

    base = grunt(features=["Base Unit"])
    s = Skirmish(mission=lend_the_base, A=at("B2", mecha()), B=at("B4", base), x=at("E2", grunt()))
    outcome = s.play("A/Live Another Day").state.outcome
    assert outcome == Outcome("enemy", Ending.ROUT)
    assert "none of its own units left" in ending_text(outcome, s.battle.setup)


def told(events, brief=True, **units):
    s = Skirmish(**(units or {"A": at("B2", mecha()), "x": at("E2", grunt())}))
    for tag, unit in s.state.units.items():
        unit.name = {"A": "Able", "B": "Baker"}.get(tag, "Tank")
    return [line.plain for line in Narrator(s.battle.setup, s.state, brief).tell(events)]


def struck(target, damage, weapon="Gun"):
    result = Result(9, 5, True, False, 3, 2, 5 - damage, 0, damage, 0)
    return [
        Struck("A", target, weapon, Roll(9), result, ()),
        ev.Damaged(target, damage, "A", weapon, 9, by_strike=True),
    ]


def test_a_remote_is_not_named_twice_when_it_attacks():
    s = Skirmish(A=at("B2", gunner(gun={"remote": "Agile"})), x=at("E2", grunt()))
    s.play("A/Gun/deploy to C2").play("A/Gun/act for Energy").attack("Gun", "x", 3)
    (line,) = Narrator(s.battle.setup, s.state, True).tell(s.happened(Struck))
    assert (line.plain.count("Gun"), " hits " in line.plain) == (1, True)


def test_an_attack_and_what_follows_are_one_sentence():
    events = [*struck("x", 4), ev.LevelLost("x", 1), ev.Maimed("x", Area.HEAD, "A")]
    assert told(events) == ["Able's Gun hits Tank for 4 and takes its head off."]
    events = [*struck("x", 4, "Claws"), ev.Left("x", Fate.DESTROYED, "A")]
    assert told(events) == ["Able's Claws hit Tank for 4 and destroy it."]


def test_the_whole_log_gives_the_working_under_the_sentence():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt())).attack("Gun", "x", 3)
    whole = [line.plain for line in Narrator(s.battle.setup, s.state).tell(s.happened(Struck))]
    assert whole[0].endswith(" for 3.")
    assert re.fullmatch(r" +To hit +3 rolled .* = \d+, against \d+ Evasion", whole[1])
    assert re.fullmatch(r" +Damage .* Penetration.*, less .* Armor = 3", whole[2])


def test_an_area_attack_numbers_twins_and_says_whose_head_comes_off():
    units = {"A": at("B2", mecha()), "t1": at("E2", grunt()), "t2": at("E3", grunt())}
    first, second = struck("t1", 4), struck("t2", 2)
    tests = [ev.AccuracyTested("A", t, (9,), Roll(9), first[0].result, 1, 3) for t in ("t1", "t2")]
    events = [ev.Fired("A", "Gun", "Beam", ()), *tests, *first, ev.Maimed("t1", Area.HEAD, "A")]
    assert told([*events, ev.Used("t2", "ECS"), *second], **units) == [
        "Tank #2 answers with ECS.",
        "Able's Gun hits Tank #1 for 4 and Tank #2 for 2.",
        "Tank #1 loses its head.",
    ]


def test_a_unit_that_steps_in_is_the_one_that_is_hit():
    units = {"A": at("B2", mecha()), "t1": at("E2", grunt()), "t2": at("E3", grunt())}
    events = [struck("t1", 4)[0], ev.Damaged("t2", 4, "A", "Gun", 9)]
    assert told(events, **units) == ["Able's Gun hits Tank #2 in Tank #1's place for 4."]


def test_declared_kept_and_foiled_attacks_are_told_with_names():
    intent = Intent(Order("Attack", weapon="Gun", target="x"))
    events = [ev.Declared("A", intent), ev.Kept("A", intent), *struck("x", 2)]
    events += [ev.ActionLost("A", "screened by x"), ev.Foiled("A", intent, "screened by x")]
    assert told(events, brief=False)[0] == "Able declares an attack on Tank with Gun."
    assert told(events) == [
        "As declared, Able's Gun hits Tank for 2.",
        "Able's Gun attack on Tank is foiled: Tank is in the way.",
    ]


def test_a_pilot_who_is_hurt_in_ejecting_shares_the_sentence():
    events = [ev.Ejected("A", "B"), ev.PilotHurt("B", "Gun", 1, 11)]
    units = {"A": at("B2", mecha()), "B": at("B3", mecha()), "x": at("E2", grunt())}
    (line,) = told(events, **units)
    assert re.fullmatch(r"Baker ejects with .+ hurt \(11 Plot Armor left\)\.", line)


def test_a_tag_that_is_also_a_word_is_replaced_only_where_it_names_a_unit():
    events = [ev.ActionLost("A", "it waited on and on for on")]
    assert told(events, A=at("B2", mecha()), on=at("E2", grunt())) == [
        "Able loses its Action: it waited on and on for Tank."
    ]


def test_the_log_beside_the_menu_reads_only_the_latest_turns():
    s = Skirmish(A=at("B2", mecha()), x=at("E2", grunt()))
    events, asked = [ev.TurnBegan("A"), *struck("x", 2)] * 500, []
    voices = SimpleNamespace(speech=lambda *_: asked.append)
    assert len(list(recent(events, s.battle, 80, 6, voices))) == 6
    assert len(asked) <= 6 * 3
