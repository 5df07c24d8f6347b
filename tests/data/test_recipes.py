import pytest

from ggg_tui.builder.recipes import XP_PER_ARC, grown, random_build
from ggg_tui.common.rng import Rng
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.rules.sheet import Tier
from tests.content import CONTENT
from tests.sweeps import sampled, sampled_pairs

LAST_ARC_OF_A_SEASON = 5
USUAL_PRICE = 5


@pytest.mark.parametrize("seed", sampled(range(3), 1))
@pytest.mark.parametrize(("arc", "tier"), sampled_pairs(range(1, MAX_ARC + 1), Tier))
def test_a_rolled_build_is_legal_and_spends_nearly_all_that_it_has(tier, arc, seed):
    xp = XP_PER_ARC * (arc - 1) * (tier in (Tier.PC, Tier.RIVAL))
    build = random_build(CONTENT, Rng(seed, tier, arc), tier, arc, xp).build
    assert (build.problems, build.sheet.tier, build.sheet.arc) == ((), tier, arc)
    for limit in BuildRules(CONTENT, build.sheet).budget(xp):
        if limit.short.endswith("UP"):
            assert limit.most - limit.used < USUAL_PRICE
        elif arc <= LAST_ARC_OF_A_SEASON:
            assert limit.used == limit.most, limit


def test_the_seed_decides_the_build():
    first, again, other = (random_build(CONTENT, Rng(seed), Tier.PC).values for seed in (1, 1, 2))
    assert first == again != other


def test_a_unit_that_grows_keeps_what_it_had():
    young = random_build(CONTENT, Rng(1), Tier.RIVAL)
    old = grown(Rng(1), young, 3, 30)
    assert old.build.legal
    assert set(young.sheet.gear) < set(old.sheet.gear)
    assert BuildRules(CONTENT, old.sheet).up_spent() > 50
