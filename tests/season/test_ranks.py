"""Ranks, the hardships that they add, and a pack's own ranks and squads."""

import re
from pathlib import Path

import pytest

from ggg_tui.data.pack import broken_packs
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.season.battles import aftermath
from ggg_tui.season.battles.rivals import rival_now
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress import morgue
from ggg_tui.season.progress.ranks import default_ladder, ladder
from ggg_tui.season.progress.squads import locked_squads
from ggg_tui.season.run import Result
from ggg_tui.season.season import Season
from ggg_tui.season.simulation import SeasonTrial
from tests.content import CONTENT
from tests.homebrew_pack import BREAKWATER, TIDES, install
from tests.season.campaigning import begun, decide

MANUAL = (Path(__file__).parents[2] / "docs" / "ranks.md").read_text("utf-8")
RANK, SQUAD = re.findall("```toml\n(.*?)```", MANUAL, re.DOTALL)
SHIPPED = campaigns(CONTENT)


def at_rank(rank, campaign="hiryu", **keys):
    return SeasonTrial(CONTENT, campaign, rank=rank, **keys).season(3)


def with_pack(more):
    install(TIDES | {BREAKWATER: TIDES[BREAKWATER] + more})


@pytest.mark.parametrize("key", SHIPPED)
def test_each_rank_states_one_new_hardship_and_the_manual_lists_it(key):
    said = [list(each.changes.described(SHIPPED[key])) for each in ladder(SHIPPED[key])]
    assert [[each.tone for each in lines] for lines in said] == [["bad"]] * 10
    assert len({re.sub(r"\d", "", lines[0].words) for lines in said}) == 10
    assert [each.name for each in ladder(SHIPPED[key]) if each.name not in MANUAL] == []


def test_a_rank_has_the_hardships_below_it_and_none_above():
    run = at_rank(7).run
    assert {"prices", "boss_threshold", "salvage"} <= run.hardships.keys()
    assert "ruthless" not in run.hardships
    assert (run.standing, at_rank(6).run.standing, at_rank(0).run.hardships) == (3, 4, {})


def test_a_hardship_of_every_battle_comes_back_once_after_each_battle():
    season = at_rank(5)
    assert season.run.boons["mire"] == 1
    aftermath.pass_lull(season.run)
    assert season.run.boons["mire"] == 1
    assert decide(season).boons["mire"] == 1


def test_hardships_change_the_sheets_of_their_tier_and_side():
    season = begun()
    offer = season.offers()[0]
    before = season.setup_for(offer).starters
    season.run.hardships = {"grunt_armor": 2, "pc_evasion": -10, "ruthless": 1}
    for old, new in zip(before, season.setup_for(offer).starters, strict=True):
        was, now, is_enemy = old.sheet.attributes, new.sheet.attributes, old.side is Side.ENEMY
        is_ours = old.side is Side.SQUAD and not old.allied
        assert now.armor - was.armor == (2 if is_enemy and old.sheet.tier is Tier.GRUNT else 0)
        assert now.evasion == (max(0, was.evasion - 10) if is_ours else was.evasion)
        assert (new.sheet.temperament.aggression == 10) == is_enemy


def test_a_rival_has_the_xp_of_the_hardship():
    run = begun().run
    plain, run.hardships = rival_now(run, run.rivals[0]), {"rival_xp": 10}
    assert rival_now(run, run.rivals[0]) != plain


def test_what_a_run_starts_with_is_told_once():
    assert sum("has a scar" in line.words for line in at_rank(5, "wagner").run.story) == 1


def test_a_hardship_makes_only_a_lost_battle_dearer():
    run = begun().run
    run.hardships = {"defeats": 1}
    assert [aftermath.standing_cost(run, result) for result in Result] == [0, 2, 3]


def test_each_rank_adds_a_tenth_to_the_score():
    run = decide(begun())
    plain, run.rank = morgue.score(run), 10
    assert morgue.score(run) == 2 * plain > 0


def test_a_run_keeps_its_rank_and_the_morgue_tells_of_it(tmp_path):
    season = at_rank(10, "wagner", folder=tmp_path)
    run = Season.resume(CONTENT, season.file.folder).run
    assert (run.rank, run.hardships) == (10, season.run.hardships)
    assert sum(len(member.scars) for member in run.crew) == 1
    assert re.search("Wagner, rank 10.*Markets charge 30% more", morgue.morgue(run), re.DOTALL)


def test_a_packs_campaign_has_the_default_ranks_or_its_own():
    with_pack("")
    assert ladder(campaigns(CONTENT)["tides/Breakwater"]) == default_ladder(CONTENT)
    with_pack(RANK * 10)
    assert at_rank(2, "tides/Breakwater").run.hardships == {"prices": 50}
    assert at_rank(10, "tides/Breakwater").run.hardships == {"prices": 100}


def test_a_packs_locked_squad_starts_with_what_it_says():
    with_pack(SQUAD.replace("Halcyon", "Tug"))
    (squad,) = locked_squads(campaigns(CONTENT)["tides/Breakwater"])
    run = at_rank(0, "tides/Breakwater", ready=squad.name).run
    assert [member.sheet.name for member in run.crew] == ["Magpie", "Tug"]
    assert (run.scrap, run.hardships, run.boons) == (25, {"salvage": 1}, {"ambush": 1})


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (RANK * 3, "ranks: needs exactly 10, and has 3"),
        (RANK.replace("prices", "price") * 10, 'did you mean "prices"'),
        (RANK.replace("25", "0") * 10, "ranks 1, name: needs a hardship"),
        (RANK.replace("25", "500") * 10, "prices: must be from -90 to 100"),
        (SQUAD.replace("maims", "mains"), 'did you mean "maims"'),
        (SQUAD.replace("maims = 8", "maims = 8, duels = 2"), "feat: takes only one"),
        (SQUAD.replace("feat =", "#"), "feat: is required"),
        (SQUAD.replace("ambush", "scar"), "every_battle.scar"),
        (SQUAD.replace("Halcyon", "Bravery"), "Bravery cannot start a Season"),
        (SQUAD.replace("The Beachcombers", "the night shift"), "another squad is called"),
    ],
    ids=range(10),
)
def test_a_mistake_in_a_rank_or_a_squad_is_named(more, cause):
    with_pack(more)
    assert cause in str(broken_packs(CONTENT)[0].errors[0])
