"""What only a real process on a real terminal can show."""

import os
import re
import signal
import sys

import pytest

from ggg_tui.records import save_format
from ggg_tui.records.folder import saves_folder
from ggg_tui.ui.kit import settings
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


@pytest.mark.parametrize("sighup", [True, False])
def test_the_game_ends_when_its_terminal_is_closed(save, home, sighup):
    with Terminal(*GGG, "resume", controlling=sighup) as terminal:
        give_an_order(terminal).expect("skips ahead").hang_up()
        assert terminal.wait() == 129
    assert orders_in(save) == 1
    assert not (home / "reports").exists()


def test_keys_that_are_typed_ahead_all_arrive_in_order():
    with Terminal(*GGG) as terminal:
        terminal.expect("Quick battle").press("0jjj\rq5\r").expect("Enhancements")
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
        terminal.expect("Leave without saving?").press("\x03")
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


def test_stray_bytes_are_dropped_and_the_log_gets_none_of_the_screen(tmp_path):
    def log_errors():
        os.dup2(os.open(tmp_path / "log", os.O_WRONLY | os.O_CREAT), 2)

    with Terminal(*GGG, before=log_errors, PYTHONIOENCODING="utf-8") as terminal:
        terminal.expect("Quick battle").press("\x1b[99999999u").until_quiet(0.2)
        terminal.press(b"\xe90").expect("Plain ASCII").press("\x03")
        assert (terminal.wait(), terminal.is_sane) == (0, True)
    assert (tmp_path / "log").read_bytes() == b""


def test_a_latin_1_locale_gets_plain_glyphs_and_types_its_own_letters():
    with Terminal(*GGG, PYTHONIOENCODING="latin-1") as terminal:
        terminal.expect("########").expect("Quick battle").expect("quit")
        terminal.press(b"/caf\xe9z").expect(b"caf\xe9z")
    assert b"\\u" not in terminal.output


@pytest.mark.parametrize(
    ("module", "place", "keys"),
    [
        ("ui.battle.screen", "BattleScreen._give_hint", "g"),
        ("ui.battle.prompts.examine", "Examine.detail", "x"),
        ("gm.veteran", "Veteran.decide", "\r\r"),
    ],
)
def test_a_crash_leaves_a_report_and_prints_no_variables(save, home, module, place, keys):
    script = (
        f"import ggg_tui.cli, ggg_tui.{module} as module\n"
        "def crash(*_):\n"
        "    secret = 'hidden'.upper()\n"
        "    raise ZeroDivisionError\n"
        f"module.{place} = crash\n"
        "ggg_tui.cli.main(['resume'])"
    )
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.expect("Genre Powers").press(keys).expect("ZeroDivisionError")
        assert (terminal.wait(), terminal.is_sane) == (1, True)
    assert re.findall(b"HIDDEN|Traceback", terminal.output) == []
    assert len(list(home.glob("reports/*.json"))) == 1


def test_the_game_takes_keys_again_after_it_is_suspended():
    with Terminal(*GGG) as terminal:
        terminal.expect("Quick battle").expect("quit").process.send_signal(signal.SIGTSTP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.expect("\x1b[?1049l").expect("\x1b[?2004h").press("0").expect("Plain ASCII")
        assert (terminal.press("\x03").wait(), terminal.is_sane) == (0, True)
