"""The odds of an attack whose abilities roll dice of their own after the Accuracy Test."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from attrs import evolve

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.modifiers import Gamble, Modifier, Profile
from ggg_tui.rules.odds import Odds, Spread, odds


class Chances(NamedTuple):
    """An attack's odds, and the chances that its gambles Maim or rout the target."""

    odds: Odds
    maim: float = 0
    rout: float = 0


def chances(
    profile: Profile, gambles: Sequence[Gamble], stray_gambles: Sequence[Gamble] = ()
) -> Chances:
    """The odds over every face of `gambles`, or of `stray_gambles` for a shot that strays."""
    if gambles:
        found = _over_every_face(profile, tuple(gambles))
    else:
        found = Chances(odds(profile.numbers()))
    if profile.bystander is None or not (gambles or stray_gambles):
        return found
    strays = (
        odds(Profile(profile.modifiers, profile.bystander + added).numbers()).stray_damage
        for added in outcomes(stray_gambles)
    )
    return found._replace(odds=evolve(found.odds, stray_damage=Spread.mix(strays)))


def outcomes(gambles: Sequence[Gamble]) -> Iterator[tuple[Modifier, ...]]:
    """The modifiers that the gambles add, for each equally likely way that their dice can fall."""
    for faces in product(*(gamble.faces for gamble in gambles)):
        yield tuple(modifier for face in faces for modifier in face.modifiers)


@battle_cache(256)
def _over_every_face(profile: Profile, gambles: tuple[Gamble, ...]) -> Chances:
    known: dict[tuple[Modifier, ...], Odds] = {}
    cases: list[Odds] = []
    maim = rout = 0.0
    for fall in product(*(Counter(gamble.faces).items() for gamble in gambles)):
        added = tuple(modifier for face, _ in fall for modifier in face.modifiers)
        if added not in known:
            known[added] = odds(profile.plus(*added).numbers())
        case, ways = known[added], prod(count for _, count in fall)
        cases += [case] * ways
        for face, _ in fall:
            maim += ways * case.damage.at_least(face.maims_at) if face.maims_at else 0
            rout += ways * case.damage.at_least(face.routs_at) if face.routs_at else 0
    return Chances(Odds.mix(cases), maim / len(cases), rout / len(cases))
