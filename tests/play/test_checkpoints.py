from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play.simulation import Trial
from tests.content import CONTENT


def test_a_match_without_checkpoints_is_the_same_battle():
    sides = [find_unit(CONTENT, "Paladin")], [find_unit(CONTENT, "Power")]
    trial = Trial(CONTENT, open_field(CONTENT, *sides).to_setup(), "veteran", "veteran")
    whole, light = trial.match(1), trial.match(1)
    light.keeps_checkpoints = False
    whole.run()
    light.run()
    assert list(light.record.events()) == list(whole.record.events())
    assert light.record.latest == whole.record.latest == whole.battle.state
    assert not any(step.state for step in light.record.steps[1:-1])
