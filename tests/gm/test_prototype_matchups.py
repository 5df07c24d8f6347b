"""The AI's matchups allow for passive Prototypes, and it plays the Remote that one gives."""

import pytest

from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import profile_of
from tests.abilities.prototypes.fitting import fitted
from tests.gm.choices import choice
from tests.skirmish import Skirmish, at, grunt, gunner


def estimate(s, weapon):
    """The mean Damage that the matchup gives for the acting unit's Weapon at x."""
    unit = s.turn.unit
    shots = matchup(profile_of(s.battle, unit), profile_of(s.battle, s.x), s.state.tension).shots
    distance = unit.zone.distance(s.x.zone)
    own = (each for each in shots if each.band.weapon == weapon)
    return next(each.damage.mean for each in own if each.band.least <= distance <= each.band.most)


@pytest.mark.parametrize(
    ("ours", "theirs", "tension", "energy", "mean"),
    [
        (["Burning Glass"], [], 1, 6, 7.5),
        (["Cold Open"], [], 3, 6, 8.5),
        (["Cold Open"], [], 6, 6, 10.5),
        (["Last Drop"], [], 1, 0, 8.5),
        (["Last Drop"], [], 1, 2, 5.5),
        ([], ["Still Water"], 7, 6, 6.5),
        ([], ["Humming Hull"], 1, 6, 4.5),
    ],
)
def test_a_matchup_allows_for_a_prototype(ours, theirs, tension, energy, mean):
    shooter = at("B2", fitted(gunner(), *ours), energy=energy)
    s = Skirmish(tension=tension, A=shooter, x=at("E2", fitted(grunt(), *theirs)))
    assert estimate(s, "Gun") == mean


def test_the_ai_launches_and_fires_a_little_sister_with_its_owners_prototypes():
    ours = at("B2", fitted(gunner(), "Little Sister", "Pack Instinct"))
    s = Skirmish(tension=4, A=ours, x=at("E2", grunt()))
    assert "deploy" in (launch := choice(s))
    assert (command := choice(s.play(launch))) == "A/Little Sister/act for Energy"
    assert choice(s.play(command)).target == "x"
    assert estimate(s, "Little Sister") == pytest.approx(7.5)
