"""Pilots' faces: which one a pilot gets, how wounds show, and mistakes in their tables."""

from pathlib import Path

import pytest

from ggg_tui.builder.draft import Draft
from ggg_tui.common.names import fold
from ggg_tui.data.art import read_gallery, shipped_gallery
from ggg_tui.data.reading import FileError, parse_toml
from ggg_tui.data.unit_file import read_build
from ggg_tui.season.loot.prototypes import LINES
from ggg_tui.ui.art.faces import face_lines, face_of
from tests.content import CONTENT

GALLERY = shipped_gallery(CONTENT)
ROOT = Path(__file__).parents[2]


def unit(name="Jun", **face):
    return {"name": "Heron", "chassis": "Eagle", "pilot": {"name": name, "face": face}}


def face(*arguments, **keys):
    return face_of(CONTENT, Draft(CONTENT, unit(*arguments, **keys)).build.pilot)


def test_each_shipped_pilot_with_a_backstory_has_a_face():
    paths = [*ROOT.glob("content/*/*.toml"), *ROOT.glob("ggg_tui/rulesets/*/content/extras/*.toml")]
    texts = ((path, path.read_text("utf-8")) for path in paths)
    pilots = [parse_toml(text, path)["pilot"] for path, text in texts if "\nbackstory =" in text]
    assert len(pilots) >= 18
    assert [each["name"] for each in pilots if fold(each["name"]) not in GALLERY.faces] == []


def test_each_kind_of_loot_has_an_emblem():
    names = *LINES, *CONTENT.weapon_types, "Great", "Upgrade", "Service", "Scrap"
    assert [name for name in names if fold(name) not in GALLERY.emblems] == []


def test_a_file_may_borrow_a_face_paint_it_or_draw_its_own():
    mika, borrowed = face("Mika Tanabe"), face(like="mika tanabe", hair="black")
    assert (borrowed.drawing, borrowed.skin, borrowed.hair) == (mika.drawing, mika.skin, "black")
    assert face("Mika Tanabe", drawing="hh\nss").drawing == "hh ss"


def test_other_pilots_get_different_faces_by_their_names():
    assert len({face(f"Recruit {n}").drawing for n in range(20)}) >= 18


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("name", ["Akane Homura", "Jun"])
def test_each_hurt_layer_shows(name, colour):
    drawn = (face_lines(CONTENT, face(name), wounds, 1, colour) for wounds in range(4))
    assert (
        len({tuple(line.markup if colour else line.plain for line in each) for each in drawn}) == 4
    )


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"skin": "green"}, 'no skin is called "green"'),
        ({"like": "Mika Tanabi"}, 'did you mean "Mika Tanabe"'),
        ({"drawing": "hhx"}, "has 'x'"),
        ({"drawing": "h" * 15}, "limit of 14 pixels across"),
        ({"drawing": "..."}, "is empty"),
    ],
)
def test_a_mistake_in_a_face_is_named(keys, cause):
    with pytest.raises(FileError, match=f"pilot.face.*{cause}"):
        read_build(CONTENT, unit(**keys), Path("heron.toml"))


def test_a_packs_face_replaces_a_shipped_one_and_its_parts_are_checked():
    added = read_gallery(CONTENT, {"face": {"Ten": {"drawing": "ss"}}}, Path("art.toml"))
    assert added.merged((GALLERY, added)).faces["ten"].drawing == "ss"
    with pytest.raises(FileError, match="face_part 1, slot"):
        read_gallery(CONTENT, {"face_part": [{"drawing": "ss"}]}, Path("art.toml"))
