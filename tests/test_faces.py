import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.common.faces import read_faces


@pytest.mark.parametrize(
    ("line", "count", "sides", "faces"),
    [
        ("7", 1, 10, (7,)),
        (" 7  3 10 ", 3, 10, (7, 3, 10)),
        ("7,3, 10,", 3, 10, (7, 3, 10)),
        ("7+3", 2, 10, (7, 3)),
        ("７\u3000３", 2, 10, (7, 3)),
        ("0 07", 2, 10, (10, 7)),
        ("00", 1, 100, (100,)),
        ("", 2, 10, None),
        ("  ", 1, 6, None),
    ],
)
def test_faces_are_read_as_people_type_them(line, count, sides, faces):
    assert read_faces(line, count, sides) == faces


@pytest.mark.parametrize(
    ("line", "count", "sides", "words"),
    [
        ("11", 1, 10, 'A d10 has no face "11". It shows 1 to 10.'),
        ("0", 1, 6, 'A d6 has no face "0"'),
        ("0", 1, 100, 'no face "0"'),
        ("-3", 1, 10, 'no face "-3"'),
        ("7.5", 1, 10, 'no face "7.5"'),
        ("7 q", 2, 10, 'no face "q"'),
        ("\x1b[2J", 1, 10, 'no face "\ufffd[2J"'),
        ("73", 2, 10, "That is one number. Type 2 faces, with spaces between."),
        ("7", 2, 10, "That is 1 face, for 2d10."),
        ("7 3", 1, 10, "That is 2 faces, for d10. Type one face."),
        (",", 1, 10, "That is 0 faces"),
        ("9" * 5000, 1, 10, "over 200 characters"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_typo_is_refused_with_what_to_type(line, count, sides, words):
    with pytest.raises(InputError) as refusal:
        read_faces(line, count, sides)
    assert words in str(refusal.value)
