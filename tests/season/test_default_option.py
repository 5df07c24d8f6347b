"""Where the cursor starts, in every prompt of every Scene."""

import re
from fractions import Fraction

import pytest

from ggg_tui.common.rng import Rng
from ggg_tui.season.prompts import Option, default_option
from ggg_tui.season.scenes import intermission
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scripts import scripts
from tests.content import CONTENT
from tests.season.campaigning import begun
from tests.season.on_foot import Playing
from tests.sweeps import sampled


def beats(one, other):
    """Whether one way of taking a choice is likelier than another, and gives up nothing for it."""
    # Pilots differ in the odds of being hit, and in the stakes where one's could not be paid.
    own = re.compile("to hit|Stakes changed")
    harms = [{line for line in each.details if own.search(line.words)} for each in (one, other)]
    keeps_theme = one.note.count("★") >= other.note.count("★")
    return one.chance > other.chance and keeps_theme and harms[0] == harms[1]


def check(options, same_stakes=False):
    start = default_option(options).best
    rivals = [each.best for each in options if not each.refusal and not each.best.refusal]
    free = [each for each in rivals if not each.priced and each.chance != 0]
    assert start.chance != 0 or all(each.chance == 0 for each in rivals)
    assert not (free and (start.priced or any(each.worth > start.worth for each in free)))
    if same_stakes and start.chance is not None:
        assert not [each.key for each in free if beats(each, start)]


@pytest.mark.parametrize("campaign", sampled(["hiryu", "wagner", "clarke"], 1))
def test_the_cursor_never_starts_on_a_hopeless_or_a_beaten_choice(campaign):
    run = begun(campaign).run
    every = list(scripts(CONTENT).values())
    general = [each for each in every if not each.campaign]
    share = general[["hiryu", "wagner", "clarke"].index(campaign) :: 3]
    for script in (*share, *(each for each in every if each.campaign == campaign)):
        rng = Rng("cursor", script.title)
        run.scrap = rng.one_of((0, 50))
        for member in run.crew:
            member.wounds, member.uses, member.boons = {}, {}, {}
            member.wound(rng.between(0, 2 * member.layer_size))
        playing = Playing(intermission.play(Scene(run, script.title), script))
        for option in playing.prompt.options:
            if option.under and not option.refusal:
                check(option.under, same_stakes=True)
        for _ in range(4):
            if playing.prompt:
                check(playing.prompt.options)
                playing.choose(rng.one_of(list(playing.options)))


def test_a_price_is_better_than_no_chance_and_a_tie_goes_to_the_likelier():
    hopeless, dear = Option("a", chance=Fraction(0), worth=9), Option("b", priced=True)
    even, likely = (Option(str(n), chance=Fraction(n, 10)) for n in (5, 8))
    assert default_option([hopeless, dear]) is dear
    assert default_option([hopeless, dear, even, likely]) is likely
