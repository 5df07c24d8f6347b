from attrs import evolve

from ggg_tui.records.narration import Narrator, ending_text
from ggg_tui.rules.events import Struck
from ggg_tui.rules.state import Ending, Outcome
from ggg_tui.ui.battle.forecasts import modifier_lines
from ggg_tui.ui.kit.text import text
from tests.skirmish import Skirmish, at, grunt, mecha


def test_a_modifier_that_is_set_aside_is_listed_neither_before_nor_after_the_roll():
    s = Skirmish(A=at("B2", mecha(arms=["Radiant Fist"])), x=at("C2", grunt("Shield")))
    s.attack("Radiant Fist", "x", 1).wait()
    before = " ".join(
        text(line).plain for line in modifier_lines(s.forecast("Radiant Fist", "x"), 99)
    )
    last = s.attack("Radiant Fist", "x", 1).happened(Struck)[-1:]
    (after,) = (line.plain for line in Narrator(s.battle.setup, s.state).tell(last))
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
