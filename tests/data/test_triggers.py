"""Mistakes in triggers and hidden things, and the warnings of `ggg check` about them."""

import pytest

from ggg_tui.data.library import shipped_operations
from ggg_tui.data.reading import FileError
from ggg_tui.data.surprise_text import Note, gm_notes
from ggg_tui.play.fairness import warnings_for
from ggg_tui.rules.setup import When
from tests.content import CONTENT
from tests.surprises import BRAVERY, POWER, operation

T, SAY = "[[trigger]]\n", '\nsay = "Now."\n'
HIDDEN = '[[enemy]]\nunit = "Majesty"\nzone = "H2"\nhidden = true\n'
MAJESTY = '\n[[trigger.enemy]]\nunit = "Majesty"\nzone = "H2"\n'
REACH = '[[objective]]\ntask = "reach"\nzones = "L2"\n'
CONVOY = '\n[[trigger.ally]]\nunit = "Convoy"\nzone = "A1"\n'
ESCORT = '[[trigger.objective]]\ntask = "escort"\nunits = "Convoy"\nzones = "L2"\nrounds = '


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (T + SAY, 'trigger 1, when: is required; choose from "round", "level"'),
        (T + 'when = "fall"' + SAY, 'no cause is called "fall"; did you mean "falls"'),
        (T + "round = 2", "trigger 1, when: sets nothing off"),
        (T + 'when = "level"\nunits = "Bravery"' + SAY, "level: is required"),
        (T + 'when = "level"\nlevel = 1' + SAY, "level: must be from 2 to 4"),
        (T + 'when = "falls"\nround = 2' + SAY, 'round: means nothing with when = "falls"'),
        (T + 'when = "falls"\nunits = "Bravry"' + SAY, 'did you mean "Bravery"'),
        (T + 'when = "falls"\nunits = "Majesty"' + MAJESTY, "which only this trigger brings"),
        (T + 'when = "met"\nobjectives = "reach"' + SAY, "needs an \\[\\[objective]] to name"),
        (REACH + T + 'round = 2\ndrop = "escort"', 'drop: no objective is called "escort"'),
        (T + "round = 2" + MAJESTY + "round = 3", "enemy 1, round: means nothing here"),
        (T + 'round = 2\nspeaker = "Power"' + MAJESTY, "speaker: needs something to `say`"),
        (T + "round = 2\nsay = 3", "say 1, words: must be text in quotes"),
        (T + f'round = 2\nsay = "{"a" * 241}"', "longer than the limit of 240"),
        (T + f"round = 2\nsay = {['a'] * 7}", "more than the limit of 6 lines"),
        (T + "round = 2\nhidden = false" + SAY, "a trigger is always hidden"),
        (T + 'round = 2\n[[trigger.terrain]]\nzones = "A9"', "A9 is off the map"),
        ((T + "round = 2" + SAY) * 31, "trigger: has more than the limit of 30"),
        (T + "round = 2" + MAJESTY * 60, "enemy: has more than the limit of 60"),
        (HIDDEN, "enemy 2, hidden: needs a `round` or an `after`"),
        (
            HIDDEN + 'round = 2\n[[objective]]\ntask = "destroy"\nunits = "Majesty"',
            "names Majesty, which is hidden; let a \\[\\[trigger]] add this goal",
        ),
    ],
)
def test_a_mistake_is_named(tables, cause):
    with pytest.raises(FileError, match=cause):
        operation(BRAVERY, tables)


def test_some_enemy_must_be_known():
    with pytest.raises(FileError, match="needs one that is not `hidden`"):
        operation(HIDDEN + "round = 2")


def test_a_trigger_in_versus_must_treat_both_sides_alike():
    lopsided = T + 'round = 2\n[[trigger.terrain]]\nzones = "A1"\nterrain = "base"\n'
    with pytest.raises(
        FileError, match=r"trigger 1 to change both halves(?s:.*)trigger 2 have only"
    ):
        operation(BRAVERY, lopsided, T + 'when = "falls"' + SAY, top="versus = true")


def test_a_trigger_reads_the_same_however_it_is_spelled():
    plain = T + 'when = "falls"\nunits = "Bravery"\nspeaker = "Power"' + SAY + MAJESTY
    loose = (
        '[trigger]\nWhen = " FALLS "\nUnits = ["bravery"]\n'
        'say = { speaker = "Power", words = "Now." }\nenemy = { unit = "majesty", zone = "h2" }'
    )
    assert operation(BRAVERY, loose).triggers == operation(BRAVERY, plain).triggers


def warnings(*tables, top=""):
    return warnings_for(CONTENT, operation(*tables, top=top).to_setup())


FALLS = T + 'when = "falls"\nunits = "{}"'
BUS = '[[ally]]\nunit = "Convoy"\nzone = "A1"\n'
BUS_ARRIVES = BUS + T + 'when = "reach"\nunits = "Convoy"\nzones = "L2"' + SAY
DEFEND = '[[objective]]\ntask = "defend"\nrounds = 4\n'


@pytest.mark.parametrize(
    ("tables", "top", "words"),
    [
        ([HIDDEN + "round = 5"], "time_limit = 4", "Majesty (in Round 5) can never fire: the batt"),
        ([DEFEND, T + "round = 5" + SAY], "", "the battle is over when Round 4 ends"),
        ([BUS_ARRIVES], "time_limit = 3", "there before Round 4"),
        ([POWER, T + 'when = "rout"' + SAY], "", "as soon as its leader Power is gone"),
        ([POWER, FALLS.format("Power") + MAJESTY], "", "only as the battle ends: Power is a lea"),
        ([REACH, T + 'when = "met"\nobjectives = "reach"' + MAJESTY], "", "ends: that wins it"),
        (
            [REACH.replace("reach", "escape"), T + 'when = "met"\nobjectives = "escape"' + SAY],
            "",
            "met only once the battle is over",
        ),
        (
            [FALLS.format("Convoy") + MAJESTY, FALLS.format("Majesty") + CONVOY],
            "",
            "it waits for a unit or a goal from another surprise",
        ),
        # The Convoy may arrive two Zones on, and then has nine to go at three a Round.
        ([T + "round = 5" + CONVOY + ESCORT + "2"], "", "before Round 7, and time runs out with R"),
        ([FALLS.format("Bravery") + CONVOY + ESCORT + "1"], "", "if it is set in Round 1,"),
    ],
)
def test_a_warning_names_its_cause(tables, top, words):
    assert words in warnings(BRAVERY, *tables, top=top)[0]


@pytest.mark.parametrize(
    ("tables", "top"),
    [
        ([HIDDEN + "round = 4"], "time_limit = 4"),
        ([DEFEND, T + "round = 5" + SAY, T + "round = 3\nreplace = true"], ""),
        ([BUS_ARRIVES], "time_limit = 4"),
        ([POWER, FALLS.format("Power") + MAJESTY + "leader = true"], ""),
        ([POWER, FALLS.format("Power") + SAY], ""),
        ([REACH + "rounds = 2", T + 'round = 2\ndrop = "reach"'], ""),
        ([T + "round = 5" + CONVOY + ESCORT + "3"], ""),
        ([FALLS.format("Bravery") + CONVOY + ESCORT + "2"], ""),
    ],
)
def test_what_could_happen_gets_no_warning(tables, top):
    assert warnings(BRAVERY, *tables, top=top) == []


def test_the_gm_is_told_what_sets_each_surprise_off_and_what_it_does():
    trigger = T + 'name = "Late"\nwhen = "met"\nobjectives = "reach"\nreplace = true' + SAY
    setup = operation(BRAVERY, HIDDEN + "round = 2", REACH, trigger + CONVOY + ESCORT + "4")
    effects = "Convoy (CO, ally) arrives at A1.", 'Drops "Reach L2".'
    goal = "New goal: Escort Convoy to L2 within 4 Rounds."
    assert gm_notes(setup.to_setup()) == [
        Note("", "In Round 2", ("Majesty (ma, enemy) arrives at H2.",), False, 0),
        Note("Late", 'When "Reach L2" is met', ("Now.", *effects, goal), False, 1),
    ]


def test_the_shipped_operations_each_have_a_moment_and_show_everything_between_them():
    operations = shipped_operations(CONTENT).values()
    assert all(any(trigger.lines for trigger in each.triggers) for each in operations)
    surprises = [surprise for each in operations for surprise in each.to_setup().surprises]
    assert {each.cause.when for each in surprises} == set(When)
    for effect in "starters", "terrain", "hazards", "objectives", "drops", "goal":
        assert any(getattr(each, effect) for each in surprises)
