"""Figures, where they come from, and the Area picture."""

import re
import tomllib
from pathlib import Path

import pytest
from attrs import evolve

from ggg_tui.cli import run_command
from ggg_tui.common.names import fold
from ggg_tui.data.art import shipped_gallery
from ggg_tui.data.drawing import PAINTS
from ggg_tui.data.pack import ENEMIES, EXTRAS, UNITS, shipped_files
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import read_build
from ggg_tui.data.validate_sheet import is_valid_sheet
from ggg_tui.packs import load_content
from ggg_tui.records import codec, save_format
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import LEVELS, MAIMABLE, Area, Art, Sheet, Tier, set_lock
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.views import view
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.ui.art.areas import area_picture
from ggg_tui.ui.art.figures import art_for, figure, sheet_figure, sprite
from ggg_tui.ui.kit.palette import TERMINAL, palette
from tests.content import CONTENT
from tests.homebrew_pack import install
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

ROOT = Path(__file__).parents[2]
SIZES = (16, 7), (8, 4), (6, 3), (4, 2)
SHIPPED = {
    f.name: f.unit for kind in (UNITS, EXTRAS, ENEMIES) for f in shipped_files(CONTENT, kind)
}
FIGURES = [art.like for art in shipped_gallery(CONTENT).figures.values()]
OWN_UNIT, PACK_ART, *_ = re.findall(
    "```toml\n(.*?)```", (ROOT / "docs/art.md").read_text("utf-8"), re.S
)


def unit(sheet, side=Side.SQUAD, **state):
    return Unit("A", sheet.name, sheet, side, "", Zone(0, 0), **state)


def named(name, **keys):
    return evolve(grunt(), name=name, **keys)


def outline(drawn):
    """A figure without its colours, wherever it stands on its canvas."""
    left, top = (min(point[axis] for point in drawn.pixels) for axis in (0, 1))
    return frozenset((x - left, y - top) for x, y in drawn.pixels)


def picture(skirmish, key, width=60, height=7):
    battle = view(skirmish.battle, Side.SQUAD)
    return [line.plain for line in area_picture(CONTENT, battle, battle[key], width, height)]


def test_every_unit_that_the_game_names_has_a_figure():
    names = set(SHIPPED)
    for each in campaigns(CONTENT).values():
        names |= {*each.grunts, *each.rivals, *(finale.boss for finale in each.finales)}
    assert {name for name in names if fold(name) not in shipped_gallery(CONTENT).figures} == set()


@pytest.mark.parametrize("size", SIZES)
def test_no_two_silhouettes_are_alike_without_colour_whichever_way_they_face(size):
    owners, clashes = {}, []
    for name in FIGURES:
        drawn = sheet_figure(CONTENT, named(name), *size)
        for shape in outline(drawn), outline(drawn.mirrored()):
            if owners.setdefault(shape, name) != name:
                clashes.append((owners[shape], name))
    assert sorted(set(clashes)) == []


def test_each_shipped_unit_has_colours_of_its_own():
    arts = [shipped_gallery(CONTENT).figures[fold(name)] for name in SHIPPED]
    colours = [(art.body, art.trim, art.glow) for art in arts]
    assert [each for each in colours if colours.count(each) > 1] == []


def test_every_colour_has_its_roles():
    roles = palette(TERMINAL, False).roles.styles
    assert {f"{layer}.{name}" for layer in ("paint", "under") for name in PAINTS} <= roles.keys()


@pytest.mark.parametrize("size", SIZES)
def test_each_maim_takes_a_part(size):
    sheets = [sheet for sheet in SHIPPED.values() if sheet.tier is not Tier.BOSS]
    sheets += (mecha(chassis) for chassis in ("Eagle", "Dynamic", "Destroyer", "Shield"))
    unchanged = [
        (sheet.name, area)
        for sheet in sheets
        for area in MAIMABLE
        if sprite(CONTENT, unit(sheet), *size)
        == sprite(CONTENT, unit(sheet, maimed=(area,)), *size)
    ]
    assert unchanged == []


@pytest.mark.parametrize("size", [(24, 10), *SIZES[:3]])
def test_a_boss_changes_shape_with_each_level(size):
    names = {finale.boss for each in campaigns(CONTENT).values() for finale in each.finales}
    unchanged = []
    for name in *sorted(names), "Homebrew":
        sheet = evolve(SHIPPED["Avis"], name=name)
        levels = (unit(sheet, damage=lost * sheet.attributes.threshold) for lost in range(LEVELS))
        shapes = {frozenset(figure(CONTENT, each, *size).pixels) for each in levels}
        assert figure(CONTENT, unit(sheet), 32, 12).width == 24
        if len(shapes) < LEVELS:
            unchanged.append(name)
    assert unchanged == []


def test_a_sprite_fills_its_room_exactly():
    for name in "Kagutsuchi", "Avis", "Homebrew":
        for width, height in (1, 1), (3, 2), (8, 2), (10, 3), (12, 4), (16, 5), (40, 12):
            lines = sprite(CONTENT, unit(named(name)), width, height)
            assert [line.cell_len for line in lines] == [width] * height


def test_the_sides_face_each_other_and_a_sprite_wears_its_sides_colour():
    ours, theirs = (unit(SHIPPED["Penderecki"], side) for side in (Side.SQUAD, Side.ENEMY))
    assert figure(CONTENT, theirs, 16, 7).pixels == figure(CONTENT, ours, 16, 7).mirrored().pixels
    for each in ours, theirs:
        roles = {span.style for line in sprite(CONTENT, each, 6, 3) for span in line.spans}
        assert roles & {f"paint.{each.side}", f"under.{each.side}"}


def test_forms_combinations_cores_and_pieces_have_figures_of_their_own():
    halcyon, castor = SHIPPED["Halcyon"], SHIPPED["Castor"]
    units = [unit(halcyon, unlocked=(set_lock(form),)) for form in ("Jet", "Knight")]
    units += (unit(castor), unit(castor, origin="God Combination"))
    units += (unit(castor, body=body) for body in (Body.CORE, Body.REMOTE, Body.SIDEKICK))
    assert len({outline(figure(CONTENT, each, 16, 7)) for each in units}) == len(units)


def test_a_homebrew_unit_is_drawn_from_its_parts():
    sheets = [mecha(chassis) for chassis in ("Eagle", "Dynamic", "Destroyer", "Shield")]
    sheets += (gunner(kind) for kind in ("Beam", "Ballistic", "Missile", "Melee"))
    sheets += (mecha(torso=[name]) for name in ("Lux Cannon", "Anti-Gravity", "Friction Field"))
    sheets.append(mecha(head=["Lux Cannon"]))
    drawn = [sheet_figure(CONTENT, evolve(sheet, name="Mine"), 16, 7) for sheet in sheets]
    assert len(set(map(outline, drawn))) == len(sheets)
    colours = {art_for(CONTENT, named(name), (), Body.MECHA).body for name in "ABCDEFGH"}
    assert len(colours) > 2


def test_a_secret_units_picture_shows_only_what_has_been_seen():
    def shown(*gear, seen=()):
        s = Skirmish(A=at("B2", gunner()), x=at("E2", mecha(torso=list(gear))))
        s["x"].secret, s["x"].seen = True, seen
        return picture(s, "x")

    assert shown("Lux Cannon") == shown("Anti-Gravity")
    assert sum("?" in line for line in shown("Lux Cannon")) == len(MAIMABLE)
    hidden, seen = shown("Lux Cannon"), shown("Lux Cannon", seen=("Lux Cannon",))
    assert "Lux Cannon" in "".join(seen)
    assert [line[:16] for line in seen] != [line[:16] for line in hidden]


def test_the_picture_lists_the_gear_by_area_and_marks_a_maim():
    s = Skirmish(A=at("B2", SHIPPED["Penderecki"]), x=at("E2", grunt()))
    s["A"].maimed = (Area.ARMS,)
    assert [line[17:] for line in picture(s, "A") if line[17:]] == [
        "Head  empty",
        "Torso Bombardment, Lux Cannon",
        "Arms ✗ Long Rifle, Incinerator",
        "Legs  Resupply",
        "Core  Artillery Mode",
    ]
    assert "·" in picture(s, "A")[4][:16]


@pytest.mark.parametrize(
    ("width", "height"), [(27, 4), (31, 5), (36, 10), (46, 5), (39, 6), (39, 7), (51, 10)]
)
def test_the_picture_fits_and_names_all_the_gear_of_every_shipped_unit(width, height):
    for sheet in SHIPPED.values():
        lines = picture(Skirmish(A=at("B2", sheet), x=at("E2", grunt())), "A", width, height)
        assert len(lines) <= height
        assert max(map(len, lines)) <= width
        for gear in sheet.gear:
            if gear.area in MAIMABLE and not gear.lock:
                start = r"\S* ".join(re.escape(word[:3]) for word in gear.name.split())
                assert re.search(start, " ".join(lines)), lines


def test_a_units_file_may_borrow_a_figure_and_paint_it():
    sheet = read_build(CONTENT, tomllib.loads(OWN_UNIT), "heron.toml").sheet
    drawn = sheet_figure(CONTENT, codec.read(codec.write(sheet), Sheet), 16, 7)
    assert outline(drawn) == outline(sheet_figure(CONTENT, SHIPPED["Falconer"], 16, 7))
    assert {pixel.paint for pixel in drawn.pixels.values()} == {"navy", "white", "orange", "metal"}


def test_a_units_file_may_draw_its_own():
    sheet = grunt(art={"drawings": [".h.\natA\nl.l"], "body": "Red", "trim": "red"})
    assert [line.plain for line in sheet_figure(CONTENT, sheet, 8, 4).lines] == [" ▄ ", "█▀█"]


@pytest.mark.parametrize(
    ("art", "message"),
    [
        ({"like": "Kagutsuchy"}, "art.like: .*Kagutsuchi"),
        ({"body": "mauve"}, "art.body: .*colour"),
        ({"drawings": ["hh", "h#"]}, "art.drawings: number 2 has '#'"),
        ({"drawings": [".. .."]}, "number 1 is empty"),
        ({"drawings": ["h" * 33]}, "larger than the limit"),
        ({"drawings": ["h"] * 9}, "more than the limit of 8"),
        ({"drawings": [3]}, "must be a list of texts"),
    ],
)
def test_a_mistake_in_a_units_art_is_named(art, message):
    with pytest.raises(FileError, match=message):
        read_build(CONTENT, {"name": "Heron", "chassis": "Eagle", "art": art}, "heron.toml")


@pytest.mark.parametrize("art", [Art(body="mauve"), Art(drawings=("",)), Art(drawings=("#",))])
def test_a_save_with_art_that_cannot_be_drawn_is_refused(art):
    assert not is_valid_sheet(named("Heron", art=art))


def test_a_pack_adds_figures_and_parts(capsys):
    install({"pack.toml": 'name = "Tides"', "art/harbour.toml": PACK_ART})
    content, scout = load_content(), mecha("Eagle", head=["ECS"])
    assert sheet_figure(content, named("Harbour Crab"), 16, 7).width == 10
    assert (3, 0) in sheet_figure(content, scout, 16, 7).pixels
    assert (3, 0) not in sheet_figure(content, mecha("Shield", head=["ECS"]), 16, 7).pixels
    assert run_command(["check", "Tides"]) == 0
    assert "2 pictures" in capsys.readouterr().out


def test_check_reports_a_mistake_in_a_packs_art(capsys):
    install({"pack.toml": 'name = "Tides"', "art/a.toml": PACK_ART.replace('"ECS"', '"ECZ"')})
    assert run_command(["check", "Tides"]) != 0
    assert re.search("part 1, when: .*ECS", capsys.readouterr().out)


def test_the_units_of_a_save_from_before_there_was_art_get_their_own_figures():
    paths = (ROOT / "tests/stored/version-3").glob("*.jsonl")
    sheets = [s.sheet for path in paths for s in save_format.load(path).record.setup.starters]
    known = [sheet for sheet in sheets if sheet.name in SHIPPED]
    assert known
    for sheet in known:
        then, now = (sheet_figure(CONTENT, each, 16, 7) for each in (sheet, SHIPPED[sheet.name]))
        assert then.pixels == now.pixels
