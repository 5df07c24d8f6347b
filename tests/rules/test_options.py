"""An option says what it is about as data, and its id is spelt as saves hold it."""

import pytest

from ggg_tui.rules.grid import Zone
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.sheet import Gear, Kind
from tests.skirmish import Skirmish, at, grunt, gunner

C3 = Zone.parse("C3")
BARRIER = Gear("Custom Barrier", Kind.UPGRADE, choice="Beam")


def option_about(subject, **fields):
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt()))
    return Option(s.A, "Test", Purpose.TACTIC, lambda: None, subject(s), **fields)


@pytest.mark.parametrize(
    ("subject", "zone", "answer", "target", "name"),
    [
        (lambda s: "", None, "A/Test", "", ""),
        (lambda s: s.x, None, "A/Test/x", "x", ""),
        (lambda s: "x", None, "A/Test/x", "", "x"),
        (lambda s: BARRIER, None, "A/Test/Custom Barrier (Beam)", "", "Custom Barrier"),
        (lambda s: C3, C3, "A/Test/C3", "", ""),
        (lambda s: "Back to Back", C3, "A/Test/Back to Back to C3", "", "Back to Back"),
    ],
)
def test_an_option_gives_its_subject_without_parsing(subject, zone, answer, target, name):
    option = option_about(subject, zone=zone)
    assert (option.id, option.target, option.subject_name) == (answer, target, name)


def test_an_option_does_not_hold_its_targets_sheet():
    assert not hasattr(option_about(lambda s: s.x).subject, "sheet")
