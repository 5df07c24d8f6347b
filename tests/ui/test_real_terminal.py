"""What only a real process on a real terminal can show."""

import re
import signal
import sys

import pytest

from ggg_tui.records import save_format
from ggg_tui.records.folder import saves_folder
from ggg_tui.ui import settings
from tests.staging import staged
from tests.terminal import GGG, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")
ENDINGS = {
    "Ctrl+C": (lambda terminal: terminal.press("\x03"), 0),
    "SIGTERM": (lambda terminal: terminal.process.terminate(), 143),
    "SIGHUP": (lambda terminal: terminal.process.send_signal(signal.SIGHUP), 129),
}


@pytest.fixture
def save():
    return staged("Mitsurugi Shore", folder=saves_folder(), KA="G4", r1="J4").save.path


def give_an_order(terminal):
    return terminal.expect("Genre Powers").press("\r").expect("confirm").press("\r")


def orders_in(save):
    loaded = save_format.load(save)
    assert not loaded.torn
    return sum(step.by_hand for step in loaded.record.steps)


@pytest.mark.parametrize("ending", ENDINGS)
def test_stopping_in_mid_battle_leaves_the_terminal_sane_and_the_save_whole(save, ending):
    end, status = ENDINGS[ending]
    with Terminal(*GGG, "resume") as terminal:
        end(give_an_order(terminal).expect("skips ahead"))
        assert (terminal.wait(), terminal.is_sane) == (status, True)
        assert b"Traceback" not in terminal.output
    assert orders_in(save) == 1


def test_the_game_ends_when_its_terminal_is_closed(save, home):
    with Terminal(*GGG, "resume") as terminal:
        give_an_order(terminal).expect("skips ahead").hang_up()
        terminal.wait()
    assert orders_in(save) == 1
    assert not (home / "reports").exists()


def test_keys_that_are_typed_ahead_all_arrive_in_order():
    with Terminal(*GGG) as terminal:
        terminal.expect("Quick battle").press("9jjj\rq5\r").expect("Enhancements")
    assert settings.load()[0].animation == "fast"


def test_a_full_disk_is_announced_and_the_save_stays_as_it_was(save):
    import resource

    before = save.read_bytes()

    def leave_room_for_half_a_line():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 50,) * 2)

    with Terminal(
        *GGG, "resume", before=leave_room_for_half_a_line, PYTHONDONTWRITEBYTECODE="1"
    ) as terminal:
        give_an_order(terminal).expect("NOT SAVED").press("\x03")
        assert (terminal.wait(), terminal.is_sane) == (0, True)
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("environment", "allowed"),
    [
        ({"NO_COLOR": "1"}, {39, 49}),
        ({"TERM": "xterm", "COLORTERM": ""}, {*range(30, 38), 39, 49, *range(90, 98)}),
    ],
)
def test_a_terminal_with_few_colours_is_sent_no_others(environment, allowed):
    with Terminal(*GGG, **environment) as terminal:
        terminal.expect("Quick battle").expect("quit")
    codes = b";".join(re.findall(rb"\x1b\[([\d;]+)m", terminal.output)).split(b";")
    assert {int(code) for code in codes if int(code) >= 30} <= allowed


def test_a_locale_without_our_glyphs_gets_plain_ones():
    with Terminal(*GGG, PYTHONIOENCODING="ascii") as terminal:
        terminal.expect("########").expect("Quick battle").expect("quit")
    assert b"\\u" not in terminal.output
