"""Scenes that remember: flags, needs, costs, a mecha on foot, friends, enemies and endings."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from ggg_tui.common.names import fold
from ggg_tui.data.art import shipped_gallery
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import base_pack, broken_packs
from ggg_tui.data.reading import FileError
from ggg_tui.data.voices import shared_voices
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area, Attributes, Gear, Kind, Sheet, Weapon
from ggg_tui.season.on_foot.mecha_attack import worst_attack
from ggg_tui.season.progress.morgue import morgue
from ggg_tui.season.run import Stage
from ggg_tui.season.scenes import intermission, story, story_units
from ggg_tui.season.scenes.flag_check import check_scenes
from ggg_tui.season.scenes.scene_draw import next_scene
from ggg_tui.season.scenes.scripts import scenes_files, scripts
from ggg_tui.season.season import Season
from tests.content import CONTENT
from tests.homebrew_pack import install
from tests.season.campaigning import begun, decide
from tests.season.on_foot import Playing, ScriptedScene, dice_left, pilot, scene_of, taken, words

FERRY = (Path(__file__).parents[1] / "stored" / "scenes-2.toml").read_text("utf-8")
PAID, MENDED = "the fare was paid", "the engine was mended"


@pytest.fixture
def season(tmp_path):
    install({"pack.toml": "name = 'Ferry'", "scenes/ferry.toml": FERRY}, "ferry")
    assert not broken_packs(CONTENT)
    return begun(folder=tmp_path)


def play(run, title, *crew, dice=()):
    run.crew = list(crew or run.crew)
    scene = ScriptedScene(run, title, dice)
    run.seen.append(title)
    return scene, Playing(intermission.play(scene, scripts(CONTENT, run.held)[title]))


def details(playing, label):
    (option,) = (each for each in playing.prompt.options if each.label == label)
    return [each.words for each in option.details]


def setup_of(season):
    season.run.stage, season.run.route.visited = Stage.CHOICE, []
    return season.setup_for(season.offers()[0])


def names(setup, side):
    return [each.sheet.name for each in setup.starters if each.side is side]


def test_a_later_scene_recalls_a_choice_and_offers_more_for_it(season):
    run = season.run
    run.scrap = 13
    scene, playing = play(run, "The Ferryman", pilot())
    assert f"seen {run.boss_battle.boss}, and that {run.rivals[0].name} owes" in words(scene)
    assert "For the next battle: +5 Initiative for the squad." in details(playing, "Pay the fare")
    playing.choose("Pay the fare")
    assert (run.scrap, next_scene(run)) == (1, "The Far Bank")
    scene, playing = play(run, "The Far Bank")
    assert "his hat" in words(scene)
    assert list(playing.options) == ["Ask for change", "Walk on"]


def test_a_name_has_a_capital_only_where_it_begins_a_sentence():
    filled = story.fill(scene_of().run, "{base} waits. {other} leaves {base}.", other="the {cook}")
    assert filled == "The Foundation waits. The {cook} leaves the Foundation."


def test_without_the_flag_it_does_neither(season):
    scene, playing = play(season.run, "The Far Bank")
    assert ("his hat" in words(scene), list(playing.options)) == (False, ["Walk on"])


def test_a_flag_in_unless_keeps_a_scene_away(season):
    season.run.flags = {"The Ferryman": 0, MENDED: 0}
    assert next_scene(season.run) != "The Far Bank"


@pytest.mark.parametrize(("scrap", "held"), [(11, "only 11"), (0, "no")])
def test_a_choice_that_costs_too_much_is_shown_and_refused(season, scrap, held):
    season.run.scrap = scrap
    pay, *_ = play(season.run, "The Ferryman", pilot())[1].prompt.options
    assert (pay.note, pay.refusal) == ("12 Scrap", f"The squad has {held} Scrap.")


@pytest.mark.parametrize(
    ("bought", "opener"),
    [
        ("Lucky", "Kai's Lucky"),
        ("Craftsmanship (Adept)", "Kai's Repairs"),
        ("Craftsmanship (Amateur: Repairs)", "Kai's Repairs"),
        ("Craftsmanship (Amateur: Cooking)", None),
    ],
)
def test_a_choice_with_needs_is_made_by_the_pilot_who_opened_it(season, bought, opener):
    scene, playing = play(season.run, "The Ferryman", pilot(), pilot(bought, name="Kai"))
    assert ("Mend his engine" in playing.options) == bool(opener)
    if opener:
        assert f"Opened by {opener}." in details(playing, "Mend his engine")
        playing.choose("Mend his engine")
        assert "Kai mends it." in words(scene)


def test_a_weapon_s_type_or_a_prototype_s_line_opens_a_choice(season):
    run, armed = season.run, pilot()
    armed.draft = armed.draft.with_value(("areas", "torso"), ["Anti-Air Missiles"])
    _, playing = play(run, "The Ferryman", armed)
    assert "Opened by Gear's Anti-Air Missiles." in details(playing, "Mend his engine")
    run.prototypes = ["Burning Glass"]
    _, playing = play(run, "The Ferryman", pilot())
    assert "Opened by the squad's Burning Glass." in details(playing, "Mend his engine")


def armed_mecha():
    def gun(name, accuracy, penetration):
        weapon = Weapon("Ballistic", 1, 5, accuracy, penetration)
        return Gear(name, Kind.WEAPON, Area.ARMS, weapon=weapon)

    guns = gun("Popgun", 0, 0), gun("Cannon", 1, 2)
    return Sheet("Brute", "Dynamic", Attributes(accuracy=2, penetration=1), guns)


def test_a_mecha_attacks_at_an_advantage_and_adds_penetration_to_the_excess():
    attack = worst_attack(armed_mecha(), pilot(), frozenset())
    # Accuracy 3 and Tension 1 reach Defense 9 on a 5. The better of two dice is n in 2n-1 ways.
    hits = {face - 5 + 3: Fraction(2 * face - 1, 100) for face in range(5, 11)}
    assert attack.taken.chances() == {0: Fraction(16, 100), **hits}
    assert [each.words.strip() for each in attack.forecast()] == [
        "Brute attacks with Cannon: best of 2d10 +4 v Defense 9.",
        "84% to hit. 0 to 8 Damage, mean 5.0. Rei has 12 Plot Armor.",
    ]
    for dice, damage in ([4, 2], 0), ([1, 5], 3):
        scene = scene_of(rei := pilot(), dice=dice)
        assert list(worst_attack(armed_mecha(), rei, frozenset()).roll(scene)) == []
        assert (taken(rei), dice_left(scene)) == (damage, [])


@pytest.mark.parametrize(
    ("label", "dice", "damage"),
    [("Swim for it", [6], 0), ("Swim for it", [5, 5, 1], 3), ("Stand and shout", [5, 1], 3)],
)
def test_only_a_getaway_saves_a_pilot_from_the_mecha(season, monkeypatch, label, dice, damage):
    monkeypatch.setattr(story_units, "met_on_foot", lambda *_: armed_mecha())
    scene, playing = play(season.run, "The Ferryman", rei := pilot(), dice=dice)
    path = next(path for path in playing.options if path.startswith(label))
    assert any("84% to hit" in each.words for each in playing.options[path].details)
    playing.choose(path)
    assert (taken(rei), dice_left(scene)) == (damage, [])


def test_the_mecha_is_a_rival_at_large_or_one_of_the_campaign_s_grunts(season):
    run = season.run
    run.rivals[0].gone = True
    _, playing = play(run, "The Ferryman", pilot())
    assert details(playing, "Stand and shout")[-2].startswith(f"{run.rivals[1].name} attacks")
    attack = next(o for path, o in playing.options.items() if "Swim" in path).details[-2]
    assert attack.words.partition(" attacks")[0] in run.setting.grunts


def test_each_change_to_a_battle_is_made_once_and_the_ending_is_added(season):
    run = season.run
    run.remember(PAID)
    changed = []
    while run.stage is not Stage.OVER:
        run.boons = {}
        setup = setup_of(season)
        first, last = setup.starters[0].readiness, setup.starters[-1].readiness
        if "The ferryman" in setup.briefing:
            changed.append((run.episode, first.initiative))
        assert (run.boons, last.damage >= 2) == ({}, run.episode == 3)
        decide(season)
    assert changed == [(1, 5), (3, 0)]
    assert run.ending.endswith("\n\nThe ferry runs free to the Fortress.")
    assert "\n\nThe ferry runs free to the Fortress.\n" in morgue(run)
    assert Season.resume(CONTENT, season.file.folder).run.ending == run.ending


def test_a_lost_run_has_the_other_ending(season):
    season.run.remember(PAID)
    season.run.standing = 1
    assert decide(season, winner=Side.ENEMY).ending.endswith("takes the last of you off.")


def test_a_friend_comes_to_boss_battles_and_the_last_boss_changes(season):
    run = season.run
    play(run, "The Ferryman")[1].choose("Mend his engine")
    first_boss = run.route.finale
    assert "Charon" not in names(setup_of(season), Side.SQUAD)
    run.episode = 3
    assert "Charon" in names(setup_of(season), Side.SQUAD)
    assert run.route.finale == first_boss
    decide(season)
    assert (run.arc, run.boss_battle.boss, bool(run.boss_battle.victory)) == (2, "Custos", True)


def test_an_enemy_comes_hunting_and_is_saved_with_the_run(season):
    run, crew = season.run, season.run.crew
    _, playing = play(run, "The Ferryman", pilot(), dice=[1, 1, 1])
    playing.choose(next(path for path in playing.options if "Swim" in path))
    run.crew, run.friends = crew, ["Charon"]
    assert "Old Salt" in names(setup_of(season), Side.ENEMY)
    season.save()
    again = Season.resume(CONTENT, season.file.folder).run
    assert (again.rivals[-1].name, again.flags) == ("Old Salt", {"The Ferryman": 0})
    assert again.friends == ["Charon"]


@pytest.mark.parametrize("damage", [{"flags": {PAID: 1}}, {"friends": list("ABCD")}])
def test_a_run_with_an_impossible_story_is_refused(season, damage):
    path = season.file.folder / "run.json"
    values = json.loads(path.read_text("utf-8"))
    path.write_text(json.dumps(values | {"run": values["run"] | damage}), "utf-8")
    with pytest.raises(FileError, match="damaged"):
        Season.resume(CONTENT, season.file.folder)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (
            'after = "the fare was paid"',
            'after = "the fair was paid"',
            'recall 1, after: no flag that a Scene sets is called "the fair was paid"; did you',
        ),
        ("{ friend = 1 }", '{ flag = "wet" }', 'no `after` or `unless` asks for "wet"'),
        (
            'title = "The Ferryman"',
            'title = "The Ferryman"\nafter = "The Far Bank"',
            'only a Scene that can never appear sets "The Far Bank"',
        ),
        ('unless = ["the engine was mended"]', 'unless = "The Ferryman"', "which `after` has too"),
        ('label = "Walk on"', 'label = "Walk on"\ncost = 1', "needs one that any squad can take"),
        ('"Lucky"', '"Luky"', 'did you mean "Lucky"'),
        ('"Old Salt"', '"Paladin"', "Paladin is not a Rival"),
        ('"Old Salt"', '"Fornax F3"', "Fornax F3 is not a Rival"),
        ('"Charon"', '"Avis"', "Avis is a Boss"),
        ('"Charon"', '"Speculum"', "Speculum is a Boss"),
        ('"Charon"', '""', "friend: is required"),
        ('boss = "Custos"', 'boss = "Avis"', 'no last Boss is called "Avis"'),
        ('on = "finale"', "", 'needs `on = "boss"` or `on = "finale"`'),
        ("{ sabotage = 2 }", "{ scrap = 2 }", 'no key is called "scrap"'),
        ('mecha = "rival"', 'mecha = "rival"\nfoes = ["Lout"]', "cannot go with `mecha`"),
        ('[[ending]]\nafter = ["the fare was paid"]', "[[ending]]", "ending 1, after: is required"),
        ("format = 2", "format = 3", "format: must be from 1 to 2"),
    ],
)
def test_a_mistake_is_named(old, new, problem):
    assert old in FERRY
    file = NamedFile(CONTENT, Path("ferry.toml"), FERRY.replace(old, new, 1))
    with pytest.raises(FileError) as raised:
        check_scenes(base_pack(CONTENT), file)
    assert problem in str(raised.value)


def test_a_pack_s_flag_may_be_set_in_one_file_and_asked_for_in_another():
    scenes, _, ending = FERRY.partition("[[ending]]")
    files = {"pack.toml": "name = 'Ferry'", "scenes/end.toml": f"[[ending]]{ending}"}
    install(files, "ferry")
    assert PAID in broken_packs(CONTENT)[0].notice
    install({"scenes/ferry.toml": scenes}, "ferry")
    assert not broken_packs(CONTENT)


def test_a_run_keeps_the_pack_s_unit_that_a_scene_names():
    charon = 'name = "Charon"\nchassis = "Eagle"\ndescription = "A boatman."\n'
    install({"pack.toml": "name = 'F'", "scenes/f.toml": FERRY, "units/c.toml": charon}, "ferry")
    assert story_units.friend(begun().run, "Charon").description == "A boatman."


def test_every_friend_and_enemy_that_a_scene_names_has_a_figure_and_a_voice():
    tables = [listed for file in scenes_files(CONTENT, ()) for listed in file.effects]
    values = [listed.get(key) for listed in tables for key in ("friend", "enemy")]
    named = {fold(each) for each in values if isinstance(each, str)}
    assert len(named) >= 30
    assert named <= shipped_gallery(CONTENT).figures.keys()
    assert named <= {voice.unit for voice in shared_voices(CONTENT)}


@pytest.mark.parametrize("flag", [PAID, "The Ferryman"])
@pytest.mark.parametrize(("first", "rest"), [("e\u0301", "\xe9"), ("\xe9", "e\u0301")])
def test_a_flag_is_the_same_however_its_accent_is_typed(flag, first, rest):
    before, _, after = FERRY.partition(flag)
    written = f"{before}caf{first}{after.replace(flag, f'caf{rest}')}"
    install({"pack.toml": "name = 'Ferry'", "scenes/ferry.toml": written}, "ferry")
    assert not broken_packs(CONTENT)
