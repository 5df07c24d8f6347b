"""The campaigns' Grunts, Bosses and Circumstances."""

from itertools import product
from pathlib import Path

import pytest

from ggg_tui.common.rng import Rng
from ggg_tui.data.goals import briefing_notes
from ggg_tui.data.library import shipped_units, units
from ggg_tui.data.pack import ENEMIES, broken_packs, shipped_files
from ggg_tui.play.deadlines import late_goals
from ggg_tui.play.generator import Force, Plan, make_operation, skirmish_tables
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.battles.enemies import possible_finales
from ggg_tui.season.battles.offers import offer_at
from ggg_tui.season.campaign_list import campaigns, find_campaign
from ggg_tui.season.map.route import Risk, Stop, StopKind
from ggg_tui.season.run import BattleResult, Result, Terms
from ggg_tui.season.simulation import SeasonTrial
from tests.content import CONTENT
from tests.homebrew_pack import BREAKWATER, TIDES, edited, install
from tests.season.campaigning import begun

FORMAT_2 = (Path(__file__).parents[1] / "stored/campaign-2.toml").read_text("utf-8")
TABLES = skirmish_tables(CONTENT)
NOTES = {
    "mook screen": "Fallen mooks are replaced every 3 Rounds",
    "recovering enemy": "Bravery mends 8 whenever",
    "limited openings": "Bravery is guarded, and opens every 2 Rounds",
    "time limit": "The battle is lost if it is not won by",
    "barrage": "In Round 2 and every 2 after: Extreme Terrain",
    "spill": "From Round 6 on: Extreme Terrain in E1-E8",
}


def install_campaign(text):
    install({"pack.toml": 'name = "Tides"', BREAKWATER: text})


def after(run, *finales):
    """The finales that may come after these."""
    run.episode = 3 * len(finales) + 1
    run.battles = [
        BattleResult(3 * arc, Terms(each.title, Risk.HIGH, 3), Result.VICTORY, 5)
        for arc, each in enumerate(finales, 1)
    ]
    return possible_finales(run)


@pytest.mark.parametrize(("campaign", "episodes"), list(product(campaigns(CONTENT), (6, 12))))
def test_whatever_came_before_an_arc_has_three_new_bosses_to_draw_from(campaign, episodes):
    run, histories = begun(campaign, episodes=episodes).run, [()]
    for _ in range(episodes // 3):
        assert min(len({each.boss for each in after(run, *past)}) for past in histories) >= 3
        histories = [(*past, each) for past in histories for each in after(run, *past)]
    assert all(len({each.boss for each in past}) == len(past) for past in histories)
    assert all(past[-1].victory and not past[-2].victory for past in histories)


@pytest.mark.parametrize("campaign", campaigns(CONTENT).values(), ids=lambda each: each.key)
def test_a_campaigns_enemies_are_varied(campaign):
    sheets = {name: file.unit for name, file in campaign.units.items()}
    bosses = {finale.boss for finale in campaign.finales}
    archetypes = {g.name for n in bosses for g in sheets[n].gear if g.kind is Kind.BOSS_ARCHETYPE}
    weapons = [g.weapon for name in campaign.grunts for g in sheets[name].gear if g.weapon]
    assert len(archetypes) == len(bosses)
    assert (len(campaign.grunts), len(campaign.rivals)) == (8, 3)
    assert {weapon.type for weapon in weapons} == set(CONTENT.weapon_types)
    assert any("Remote" in weapon.keywords for weapon in weapons)


def test_the_campaigns_own_units_are_legal_and_in_no_list():
    files = shipped_files(CONTENT, ENEMIES)
    assert [file.name for file in files if file.build.problems] == ["Mote"]
    assert not {file.name for file in files} & units(CONTENT).keys()


def test_in_format_1_the_nth_finale_ends_arc_n_and_a_new_name_is_still_a_recipe():
    install(edited(BREAKWATER, '"Crab"', '"Mater"'))
    campaign = find_campaign(CONTENT, "Breakwater")
    assert "format" not in TIDES[BREAKWATER]
    assert [each.arcs for each in campaign.finales] == [(1,), (2,), (3,), (2, 4)]
    assert "Mater" not in campaign.units


def test_a_stored_campaign_in_format_2_is_played_as_it_says():
    install_campaign(FORMAT_2)
    run = begun("tides/Breakwater").run
    assert [each.title for each in after(run)] == ["Neap Tide", "Spring Tide"]
    stops = (Stop(2, lane, StopKind.OPERATION, mission="rout") for lane in range(12))
    operations = [offer_at(run, stop).operation for stop in stops]
    assert all("in the fish market at" in each.briefing for each in operations)
    assert all("{" not in each.briefing for each in operations)
    assert any(foe.call_sign == "Mote" for each in operations for foe in each.enemies)
    assert {bool(each.hazards) for each in operations} == {True, False}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 2", "", "finales 1, arcs: needs `format = 2`"),
        ("arcs = [1]", "arcs = [4]", "arcs: must be a list of one or more of 1, 2, 3"),
        ("victory =", "arcs = [2]\nvictory =", "finales: none can end a Season of 4 Arcs"),
        ("Spring Tide", "Neap Tide", "title: is the title of another finale"),
        ("Barnacle = 0.7", "Barnicle = 0.7", 'did you mean "Barnacle"?'),
        ('"spill"', '"spil"', 'circumstances: no Circumstance is called "spil"'),
        ('"Mote"', '"Lapis"', "mook: Lapis is not a Grunt"),
        ('to = "Beam"', 'to = "Bean"', 'to: no tactic is called "Bean"'),
        ("Friction Field", "Pierce", "gear: Pierce is not an Upgrade or a Weapon"),
        ("Friction Field", "Fiction Field", 'did you mean "Friction Field"?'),
    ],
)
def test_a_mistake_in_format_2_is_explained(old, new, cause):
    install_campaign(FORMAT_2.replace(old, new))
    (broken,) = broken_packs(CONTENT)
    assert cause in "\n".join(map(str, broken.errors))


@pytest.mark.parametrize(("name", "circumstance"), TABLES["circumstance"].items())
def test_a_circumstance_is_in_the_briefing_and_leaves_time_for_the_goals(name, circumstance):
    shipped = shipped_units(CONTENT)
    for mission in circumstance["missions"]:
        force = Force((shipped["Bravery"],), 3)
        plan = Plan(mission, TABLES["landscape"]["valley"], force, circumstance=name)
        setup = make_operation(CONTENT, Rng(1), plan, [shipped["Paladin"]]).to_setup()
        assert circumstance["words"] in setup.briefing
        assert NOTES[name] in " ".join(briefing_notes(setup))
        assert not list(late_goals(CONTENT, setup))


def test_a_squads_factor_multiplies_the_enemy_against_that_squad_alone():
    def enemies_against(squad):
        season = SeasonTrial(CONTENT, "tides/Breakwater", ready=squad).season(1)
        return [[each.sheet for each in offer.operation.enemies] for offer in season.offers()]

    two_squads = TIDES[BREAKWATER].replace("[squads]", '[squads]\nOthers = ["Paladin", "Tug"]')
    install(TIDES | {BREAKWATER: "strength = [2, 2, 2, 2]\n" + two_squads})
    doubled = enemies_against("Others")
    install(TIDES | {BREAKWATER: "squad_factors.Others = 2\n" + two_squads})
    assert enemies_against("Others") == doubled != enemies_against("The Night Shift")
