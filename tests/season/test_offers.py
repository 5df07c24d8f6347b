import pytest

from ggg_tui.play.fairness import why_unfair
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.season.battles import enemies
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.map.route import Risk
from tests.content import CONTENT
from tests.season.campaigning import at_episode, begun, start_battle


def test_an_episode_has_an_operation_of_each_risk_and_riskier_ones_pay_more():
    offers = begun().offers()
    assert [(o.terms.risk, o.terms.xp) for o in offers] == list(zip(Risk, (1, 2, 3), strict=True))


def test_the_seed_decides_the_offers():
    assert begun(seed=5).offers() == begun(seed=5).offers() != begun(seed=6).offers()


@pytest.mark.parametrize("campaign", campaigns(CONTENT))
def test_each_ready_squad_meets_a_fair_boss_at_the_end_of_each_arc_and_at_no_other_time(campaign):
    for seed, squad in enumerate(campaigns(CONTENT)[campaign].squads.values()):
        for episode in 2, 3, 6:
            season = at_episode(episode, campaign, seed, squad=squad)
            for offer in season.offers():
                foes = [posting.sheet for posting in offer.operation.enemies]
                assert sum(each.tier is Tier.BOSS for each in foes) == (episode % 3 == 0)
                assert why_unfair(CONTENT, season.setup_for(offer)) is None


@pytest.mark.parametrize("campaign", campaigns(CONTENT))
def test_enemies_grow_by_the_recipes(campaign):
    setting = campaigns(CONTENT)[campaign]

    def total(name, tier, arc):
        own = enemies.in_arc(CONTENT, setting, name, tier, arc).attributes
        return own.evasion + own.armor + own.threshold + own.energy + own.accuracy + own.penetration

    for name in setting.grunts:  # Two Attributes rise by 1 each Arc.
        assert total(name, Tier.GRUNT, 4) == total(name, Tier.GRUNT, 1) + 6
    for finale in setting.finales:  # All six do.
        assert total(finale.boss, Tier.BOSS, 3) == total(finale.boss, Tier.BOSS, 1) + 12


def with_boons(episode=1, own=None, **boons):
    season = at_episode(episode)
    season.run.boons, season.run.crew[0].boons = boons, own or {}
    return start_battle(season).record.setup


def of_side(setup, side):
    return [each for each in setup.starters if each.side is side]


@pytest.mark.parametrize(
    ("boon", "terrain"),
    [("cover", Terrain.DEFENSIVE), ("mines", Terrain.EXTREME), ("mire", Terrain.DIFFICULT)],
)
def test_a_scene_changes_the_terrain(boon, terrain):
    def count(field):
        return sum(field.terrain(zone) is terrain for zone in field.zones)

    assert count(with_boons(**{boon: 1}).field) > count(with_boons().field)


@pytest.mark.parametrize(("boon", "side"), [("ally", Side.SQUAD), ("alarm", Side.ENEMY)])
def test_a_scene_brings_another_unit(boon, side):
    assert len(of_side(with_boons(**{boon: 1}), side)) == len(of_side(with_boons(), side)) + 1


@pytest.mark.parametrize(("boon", "side"), [("surprise", Side.SQUAD), ("ambush", Side.ENEMY)])
def test_surprise_is_initiative(boon, side):
    setup = with_boons(**{boon: 1})
    assert {each.readiness.initiative for each in of_side(setup, side)} == {5}
    assert {each.readiness.initiative for each in of_side(setup, side.other)} == {0}


def test_sabotage_and_dents_are_damage_short_of_a_level():
    setup = with_boons(own={"dents": 20}, sabotage=2, shortage=1)
    assert {each.readiness.damage for each in of_side(setup, Side.ENEMY)} == {2}
    own = [each.readiness for each in of_side(setup, Side.SQUAD) if not each.allied]
    assert [(each.damage, each.energy) for each in own] == [(7, -1), (0, -1), (0, -1)]


def test_intelligence_opens_a_bosss_sheet():
    assert any(each.secret for each in with_boons(3).starters)
    assert not any(each.secret for each in with_boons(3, intel=1).starters)


def test_each_player_has_their_own_units():
    match = start_battle(begun(players=("Ann", "Bo")))
    owners = [match.seats[each.seat].name for each in match.record.setup.starters[:3]]
    assert owners == ["Ann", "Bo", "Ann"]


def test_a_campaign_fields_a_stronger_enemy_when_its_attacks_can_be_foiled():
    def threshold(open_intents):
        """That of all the enemies, which more Grunts and promoted ones both raise."""
        season = begun("wagner")
        season.run.open_intents = open_intents
        foes = (each for offer in season.offers() for each in offer.operation.enemies)
        return sum(each.sheet.attributes.threshold for each in foes)

    assert threshold(open_intents=True) > threshold(open_intents=False)
