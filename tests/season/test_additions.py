"""A pack's additions to a campaign."""

import re
import shutil
from pathlib import Path

import pytest

from ggg_tui.cli import run_command
from ggg_tui.common.names import fold
from ggg_tui.data.pack import broken_packs
from ggg_tui.data.voices import shared_voices
from ggg_tui.packs import load_content
from ggg_tui.rules.sheet import Tier, set_lock
from ggg_tui.rules.state import Body
from ggg_tui.season import bonds, new_run
from ggg_tui.season.battles import enemies
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress.collection import collections
from ggg_tui.season.progress.profile import PastRun
from ggg_tui.season.progress.ranks import ladder
from ggg_tui.season.progress.squads import all_squads
from ggg_tui.season.progress.unlocks import open_rank
from ggg_tui.season.scenes import story, story_units
from ggg_tui.season.season import Season
from ggg_tui.season.simulation import SeasonTrial
from ggg_tui.ui.art.figures import art_for
from tests.content import CONTENT
from tests.homebrew_pack import DOCS, TIDES, install

(EXAMPLE,) = re.findall("```toml\n(.*?)```", (DOCS / "additions.md").read_text("utf-8"), re.DOTALL)
STORED = (Path(__file__).parents[1] / "stored/addition-1.toml").read_text("utf-8")
HIRYU = campaigns(CONTENT)["hiryu"]
CRAB = TIDES["units/crab.toml"]
BOSS = 'name = "Leviathan"\ntier = "boss"\nchassis = "Destroyer"\nfiat = "It is unarmed."\n'
RANK = '[[ranks]]\nname = "Dues"\nprices = 1\n'


def add(text=EXAMPLE, folder="tides", **units):
    files = {f"units/{stem}.toml": unit for stem, unit in units.items()}
    return install({"pack.toml": 'name = "Tides"', "additions/more.toml": text} | files, folder)


def begun(seed=3, campaign="hiryu", **keys):
    return SeasonTrial(CONTENT, campaign, **keys).season(seed)


def test_the_manuals_addition_joins_its_campaign_and_no_other():
    add()
    hiryu, wagner, _ = campaigns(CONTENT).values()
    assert hiryu.grunts == [*HIRYU.grunts, "Barnacle"]
    assert hiryu.rivals == [*HIRYU.rivals, "Captain Undertow"]
    assert all_squads(hiryu)["The Night Shift"].units == ("Paladin", "Halcyon")
    assert "Barnacle" not in wagner.grunts
    names = {each.title: each.names for each in collections(CONTENT, [])}
    assert "Leviathan" in names["Bosses"]


def test_an_addition_with_no_campaign_joins_every_one():
    add('grunts = ["Barnacle"]')
    assert [each.grunts[-1] for each in campaigns(CONTENT).values()] == ["Barnacle"] * 3


def test_runs_meet_the_added_grunt_rival_and_boss():
    add()
    seasons = [begun(seed) for seed in range(16)]
    fielded = {e.sheet.name for s in seasons[:5] for o in s.offers() for e in o.operation.enemies}
    assert any(name.startswith("Barnacle") for name in fielded)
    assert "Captain Undertow" in {each.run.rivals[0].name for each in seasons}
    assert "Leviathan" in {each.run.boss_battle.boss for each in seasons}


def test_an_added_rank_is_the_eleventh_and_a_win_at_the_tenth_opens_it():
    won = [PastRun("hiryu", "", 6, rank=10, won=True)]
    add()
    assert (open_rank(won, HIRYU), open_rank(won, campaigns(CONTENT)["hiryu"])) == (10, 11)
    assert [begun(rank=rank).run.hardships["prices"] for rank in (10, 11)] == [25, 50]


def test_the_ladder_ends_at_thirty():
    add(RANK * 20)
    add(RANK, "waves")
    assert len(ladder(campaigns(CONTENT)["clarke"])) == 30


def test_added_lines_are_told_among_the_shipped_ones():
    add('[bond]\nstep_1 = ["{ Pilot } tows {other} home."]')
    told = set()
    for run in (begun(seed).run for seed in range(16)):
        one, other = run.crew[:2]
        words = bonds.change(run, one, other, bonds.STEP).words
        told.add(words.replace(one.name, "A").replace(other.name, "B"))
    assert "A tows B home. (Bond 1.)" in told
    assert len(told) > 1


def test_a_run_keeps_its_additions_when_the_pack_goes_and_takes_none_that_come_later(tmp_path):
    earlier = begun(folder=tmp_path)
    rank = '[[ranks]]\nname = "Company"\nstart = { friend = "Tug" }\n'
    folder = add(f'grunts = ["Crab"]\n{rank}', crab=CRAB, tug=TIDES["units/tug.toml"])
    later = begun(4, folder=tmp_path, rank=11)
    assert Season.resume(CONTENT, earlier.file.folder).run.setting.grunts == HIRYU.grunts
    shutil.rmtree(folder)
    run = Season.resume(CONTENT, later.file.folder).run
    assert (run.rank, run.setting.grunts[-1]) == (11, "Crab")
    assert enemies.in_arc(CONTENT, run.setting, "Crab", Tier.GRUNT, 1).chassis == "Eagle"
    assert story_units.friend(run, "Tug").find("Radiant Fist")


def test_the_daily_run_takes_no_additions():
    add('grunts = ["Crab"]', crab=CRAB)
    squad = [new_run.load_unit(CONTENT, name) for name in ("Paladin", "Halcyon")]
    run = new_run.create(CONTENT, "hiryu", squad, 1, daily=True)
    assert (run.held, run.setting.grunts) == ((), HIRYU.grunts)


def test_a_taken_name_gains_the_packs_folder_and_the_same_unit_comes_once():
    text = EXAMPLE.replace('"Barnacle"', '"Sagitta S5", "Forceps M4"')
    text = text.replace("The Night Shift", "The Cadets").replace("Neap Tide", "The Gatekeeper")
    text += '[[locked_squads]]\nname = "The Dojo"\nunits = ["Magpie", "Halcyon"]\nfeat.maims = 8\n'
    add(text, crab=CRAB.replace("Crab", "Sagitta S5"))
    hiryu = campaigns(CONTENT)["hiryu"]
    assert hiryu.grunts == [*HIRYU.grunts, "Sagitta S5 (tides)"]
    sheet = enemies.in_arc(CONTENT, hiryu, "Sagitta S5 (tides)", Tier.GRUNT, 1)
    assert (sheet.name, bool(sheet.find("Radiant Fist"))) == ("Sagitta S5 (tides)", True)
    assert hiryu.units["Sagitta S5"].shipped
    assert hiryu.finales[-1].title == "The Gatekeeper (tides)"
    squads = all_squads(hiryu)
    assert squads.keys() - all_squads(HIRYU).keys() == {"The Cadets (tides)", "The Dojo (tides)"}


def test_two_files_of_a_pack_mean_the_same_renamed_unit():
    text = 'grunts = ["Sagitta S5", "Limpet", "limpet"]'
    add(text, crab=CRAB.replace("Crab", "Sagitta S5"))
    install({"additions/again.toml": text})
    assert campaigns(CONTENT)["hiryu"].grunts == [*HIRYU.grunts, "Sagitta S5 (tides)", "Limpet"]


def test_a_unit_that_two_packs_add_stays_the_first_ones():
    for folder in "tides", "waves":
        add('grunts = ["Crab"]', folder, crab=CRAB)
    hiryu = campaigns(CONTENT)["hiryu"]
    assert (hiryu.grunts, hiryu.units["Crab"].pack) == ([*HIRYU.grunts, "Crab"], "tides")


def test_a_run_has_ranks_and_names_in_the_order_that_the_menus_show():
    add('grunts = ["Crab"]\n' + RANK, crab=CRAB)
    add('grunts = ["Crab"]\n' + RANK.replace("Dues", "Tolls"), "tides-two", crab=CRAB + "# Two.")
    for hiryu in campaigns(CONTENT)["hiryu"], begun().run.setting:
        assert [rank.name for rank in ladder(hiryu)[10:]] == ["Dues", "Tolls"]
        assert hiryu.grunts[-2:] == ["Crab", "Crab (tides-two)"]


def test_a_renamed_unit_keeps_its_packs_picture_and_lines():
    add('grunts = ["Sagitta S5"]', crab=CRAB.replace("Crab", "Sagitta S5"))
    art = '[figure."Sagitta S5{}"]\ndrawings = ["{}"]\n'
    figures = art.format("", "tt") + art.format(" (Jet)", "aa")
    install(
        {"art/a.toml": figures, "voices/a.toml": 'voice.unit = "Sagitta S5"\nvoice.kill = "Ha."'}
    )
    content = load_content()
    sheet = enemies.in_arc(
        content, campaigns(content)["hiryu"], "Sagitta S5 (tides)", Tier.GRUNT, 1
    )
    assert art_for(content, sheet, (), Body.MECHA).drawings == ("tt",)
    assert art_for(content, sheet, (set_lock("Jet"),), Body.MECHA).drawings == ("aa",)
    (voice,) = (each for each in shared_voices(content) if each.unit == fold(sheet.name))
    assert voice.lines[0].words == "Ha."


def test_a_story_takes_no_added_unit_of_the_wrong_tier_for_its_own_of_that_name():
    grunt, boss = CRAB.replace("Crab", "Gerald"), BOSS.replace("Leviathan", "Baby")
    add(EXAMPLE.replace("Barnacle", "Gerald").replace("Leviathan", "Baby"), a=grunt, b=boss)
    run = begun().run
    assert story_units.friend(run, "Baby").tier is Tier.GRUNT
    assert story_units.new_rival(run, "Gerald").values["tier"] == "rival"


def test_added_briefings_are_drawn_among_the_usual_ones():
    add("[briefings]\n" + "".join(f'{mission} = "Wade in."\n' for mission in set(HIRYU.missions)))
    told = [offer.operation.briefing for seed in range(4) for offer in begun(seed).offers()]
    assert {each.startswith("Wade in.") for each in told} == {True, False}


def test_a_run_draws_twenty_of_many_rivals(tmp_path):
    add(f"rivals = {[f'Raider {n}' for n in range(20)]}")
    assert len(Season.resume(CONTENT, begun(folder=tmp_path).file.folder).run.rivals) == 20


@pytest.mark.parametrize("boss", ["Leviathan", "Leviathan (tides)"])
def test_a_packs_scene_may_name_the_boss_that_it_adds(tmp_path, boss):
    if boss != "Leviathan":
        add(folder="abyss", boss=BOSS)
    battle = (
        'campaign = "hiryu"\nafter = ["x"]\non = "boss"\nboss = "Leviathan"\nwords = "It wakes."'
    )
    scene = (
        TIDES["scenes/buoy.toml"].replace("Breakwater", "Hiryu").replace("intel = 1", 'flag = "x"')
    )
    add()
    install({"scenes/deep.toml": f"{scene}[[battle]]\n{battle}"})
    assert not broken_packs(CONTENT)
    run = Season.resume(CONTENT, begun(folder=tmp_path).file.folder).run
    run.remember("x")
    story.change_boss(run)
    assert run.boss_battle.boss == boss


def test_a_stored_addition_in_format_1_is_read_whole():
    add(STORED)
    wagner = campaigns(CONTENT)["wagner"]
    assert (wagner.grunts[-2:], wagner.threats["Commodore Slack"]) == (["Limpet", "Fornax F3"], 1.5)
    assert [each.arcs for each in wagner.finales[-2:]] == [(1, 3), (2, 4)]
    assert (wagner.answers[0].to, wagner.landscapes[-1]["places"]) == ("Beam", ["the Dry Dock"])
    assert ladder(wagner)[10].changes.hardships == {"pc_energy": -1}
    assert begun(campaign="wagner", ready="The Mudlarks").run.scrap == 25
    assert len(wagner.additions[0].bond_lines["feud", "eased"]) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('campaign = "Hiryu"', "adds nothing"),
        ('campaign = "Hiryo"\ngrunts = ["Barnacle"]', 'did you mean "hiryu"'),
        ('bosses = ["Avis"]', "write [[finales]]"),
        ('grunts = ["Avis"]', "Avis is not a Grunt"),
        ('strength = [1, 1, 1, 1]\ngrunts = ["Barnacle"]', "strength"),
        ('[bond]\nstep_1 = ["{pilot.name}"]', "bond.step_1"),
        ('[feud]\neased = ["a { b"]', "has a brace with no partner"),
        ('[feud]\nstep_4 = ["More."]', "feud.step_4"),
        ('[bond]\neased = [" "]', "has a blank entry"),
        (RANK * 21, "ranks: has more than the limit of 20"),
        ('[[locked_squads]]\nname = "Few"\nunits = ["Halcyon"]\nfeat.maims = 1', "2 to 4"),
        ('format = 2\ngrunts = ["Barnacle"]', "format"),
    ],
)
def test_a_mistake_sets_the_pack_aside_and_is_named(text, cause):
    add(text)
    (pack,) = broken_packs(CONTENT)
    assert cause in str(pack.errors[0])
    assert campaigns(CONTENT)["hiryu"] is HIRYU


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("campaigns/more.toml", EXAMPLE, "it belongs in additions/"),
        ("additions/more.toml", 'name = "More"\n' + EXAMPLE, 'no key is called "name"'),
    ],
)
def test_check_finds_the_same_mistake_in_a_file_as_in_its_pack(capsys, path, text, cause):
    folder = install({"pack.toml": 'name = "Tides"', path: text})
    for checked in folder, folder / path:
        assert run_command(["check", str(checked)]) != 0
        said = "".join(capsys.readouterr())
        assert (cause in said, "is required" in said) == (True, False)
