"""A fault is planted, a player meets it, and the report must meet it again."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from textual.worker import WorkerFailed

from ggg_tui.builder.workbench import Workbench
from ggg_tui.cli import main
from ggg_tui.data.missions import missions
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.match import Match
from ggg_tui.play.tutorial import MissionMatch
from ggg_tui.records import crash_report
from ggg_tui.records.crash_report import input_log
from ggg_tui.records.folder import saves_folder
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.ui.app import Game
from ggg_tui.ui.battle.prompts.examine import Examine
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.tutorial import MissionScreen
from ggg_tui.ui.menus.briefing import Briefing
from ggg_tui.ui.menus.help import Help
from ggg_tui.ui.menus.squad import SkirmishChoice
from ggg_tui.ui.season.scene import SceneScreen
from tests.content import CONTENT
from tests.homebrew_pack import TIDES, install
from tests.party.parties import written
from tests.season.campaigning import begun
from tests.staging import staged
from tests.ui.player import Player


class PlantedError(Exception):
    pass


def ggg(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    return ended.value.code


@pytest.fixture
def crash(monkeypatch, home, capsys):
    """Play until a method raises. Its message tells of the moment, so another would not match."""

    def play(arguments, act, kind, method, moment):
        def fault(self, *given):
            raise PlantedError(moment(self, *given))

        def launch(game):
            with suppress(PlantedError, WorkerFailed), Player(game.first_screen) as player:
                act(player)
            raise player.app.fatal_error

        monkeypatch.setenv("GGG_HOME", str(home))  # Reproducing sets another.
        monkeypatch.setattr(kind, method, fault)
        monkeypatch.setattr(Game, "launch", launch)
        assert ggg(*arguments) == 1
        (report,) = home.glob("reports/*.json")
        said = capsys.readouterr().err
        assert (f'ggg reproduce "{report}"' in said, "Traceback" in said) == (True, False)
        before = {path: path.read_bytes() for path in home.rglob("*.*")}
        assert ggg("reproduce", report) == 1
        error = json.loads(report.read_bytes())["error"][-1]
        assert "PlantedError" in error
        assert capsys.readouterr().err.splitlines()[-1] == error
        assert before == {path: path.read_bytes() for path in home.rglob("*.*")}

    return play


def a_battle():
    return staged("Mitsurugi Shore", folder=saves_folder(), KA="G4", r1="J4").save.path


def test_a_crash_in_the_gms_turn_keeps_the_order_before_it(crash):
    save = a_battle()

    def dice(self, decision, view, rng):
        return view["r1"].damage, rng

    crash(["resume"], lambda player: player.press("enter enter"), Veteran, "decide", dice)
    assert sum(step.by_hand for step in Match.resume(CONTENT, save).record.steps) == 1


def test_a_crash_after_keys_a_resize_and_a_click(crash):
    def act(player):
        player.press("enter enter").resize(140, 45).press("x h h").click_at(30, 9)

    a_battle()
    crash(["resume"], act, Examine, "clicked", lambda self, zone: (self.zone, zone))


def test_a_crash_that_hangs_on_a_seed_that_nobody_chose(crash):
    def act(player):
        player.press("5 up up enter 6")

    a_battle()
    crash([], act, SkirmishChoice, "_reseed", lambda self: self.seed)


def test_a_crash_in_the_tutorial_opens_the_same_mission(crash):
    first, second, *_ = missions(CONTENT)
    MissionMatch(CONTENT, first).save_win()

    def act(player):
        player.press("2 enter")
        MissionMatch(CONTENT, second).save_win()  # As if it were won after the log began.
        player.press("enter")

    crash([], act, MissionScreen, "_begin", lambda self: self.mission.topic)


def test_a_crash_in_a_season(crash):
    begun(folder=seasons_folder())
    act = lambda player: player.press("enter down enter enter enter")  # noqa: E731
    crash(["resume"], act, SceneScreen, "_answer", lambda self, *path: path)


@pytest.mark.parametrize("command", ["edit", "hangar Paladin", "party Crew"])
def test_a_crash_under_house_rules(crash, command, home):
    install({"pack.toml": 'name = "Tides"', "rules/a.toml": "[Extreme]\nnumbers = { dn = 12 }"})
    written('name = "Crew"\nunits = ["Paladin"]')

    def rules(self):
        return self.content.homebrew.packs

    act = lambda player: player.press("question_mark")  # noqa: E731
    crash([*command.split(), "--pack", "Tides"], act, Help, "commands", rules)


def test_a_crash_in_a_replay(crash):
    act = lambda player: player.press("] ] x")  # noqa: E731
    crash(
        ["replay", "Maxwell Falls"], act, ReplayScreen, "open_examine", lambda self: self.position
    )


def test_a_crash_in_the_hangar_is_reproduced_on_a_copy_of_the_unit(crash, home):
    (home / "units").mkdir(parents=True)
    (unit := home / "units/mine.toml").write_text('name = "Mine"\nchassis = "Destroyer"\n', "utf-8")
    act = lambda player: player.press("r s z")  # noqa: E731
    crash(["hangar", unit], act, Workbench, "undo", lambda self: self.draft.values)


def test_a_crash_that_depends_on_a_pack(crash):
    install()
    act = lambda player: player.press("enter")  # noqa: E731
    crash(["play", "Ebb"], act, Briefing, "launch", lambda self: self.setup.name)


def test_a_report_of_the_first_format_replays_to_its_error(monkeypatch, home, capsys):
    """The report was written with this same fault planted. It is never regenerated."""

    def fault(self, zone):
        raise RuntimeError((self.zone, zone))

    report = Path(__file__).parents[1] / "stored" / "crash-1.json"
    monkeypatch.setenv("GGG_HOME", str(home))  # Reproducing sets another.
    assert ggg("reproduce", report) == 0
    assert "All 7 inputs were given" in capsys.readouterr().out
    monkeypatch.setattr(Examine, "clicked", fault)
    assert ggg("reproduce", report) == 1
    assert capsys.readouterr().err.splitlines()[-1] == json.loads(report.read_bytes())["error"][-1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"arguments": ["sim", "-n", "5"]}, "run: ggg sim -n 5"),
        ({"arguments": ["hangar", "real.toml"]}, "run: ggg hangar real.toml"),
        ({"files": {"../out.toml": ""}}, "outside the data folder"),
        ({"inputs": [["key", key, None] for key in ("8", "e", "enter")]}, "asked for a path"),
        ({"version": 2}, "not a crash report that this version"),
        ({"inputs": 3}, "damaged"),
    ],
)
def test_a_report_is_never_allowed_to_touch_real_files(home, capsys, change, words):
    input_log.begin([])
    input_log.report(PlantedError())
    (report,) = home.glob("reports/*.json")
    report.write_text(json.dumps(json.loads(report.read_bytes()) | change), "utf-8")
    assert ggg("reproduce", report) == 2
    assert words in capsys.readouterr().err


def test_with_nowhere_to_write_a_report_the_error_itself_is_shown(home):
    home.touch()
    assert "PlantedError" in input_log.report(PlantedError())


def test_a_report_holds_only_the_files_that_the_game_reads(home):
    read = {"settings.toml", "units/mine.toml", "operations/RAID.TOML"}
    for name in read | {"pyproject.toml", "units/diary.txt", "operations/.env"}:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("words")
    run = begun(folder=seasons_folder()).file.folder
    (run / "notes.txt").write_text("words")
    with Player():
        input_log.report(PlantedError())
    (report,) = home.glob("reports/*.json")
    assert {*json.loads(report.read_bytes())["files"]} == read | {f"seasons/{run.name}/run.json"}


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("settings.toml", "private/pack.toml"),
        ("units/linked.toml", "private/pack.toml"),
        ("units/linked.toml", "data/diary.txt"),
        ("operations", "private"),
        ("packs/linked", "private"),
        ("packs/tides/pack.toml", "private/pack.toml"),
        ("packs/tides/scenes", "private"),
    ],
)
def test_a_report_follows_no_link_inside_the_data_folder(tmp_path, monkeypatch, link, target):
    data = tmp_path / "data"
    for name in "private", "data/units", "data/packs/tides":
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "private/pack.toml").write_text("secret")
    (data / "diary.txt").write_text("secret")
    (data / "units/mine.toml").write_text("words")
    (data / link).symlink_to(tmp_path / target)
    (tmp_path / "shortcut").symlink_to(data)  # The data folder itself may be a link.
    monkeypatch.setenv("GGG_HOME", str(tmp_path / "shortcut"))
    input_log.begin([])
    input_log.report(PlantedError())
    (report,) = data.glob("reports/*.json")
    assert json.loads(report.read_bytes())["files"] == {"units/mine.toml": "words"}


@pytest.mark.parametrize(("spare_bytes", "held"), [(0, TIDES), (-1, ())])
def test_a_report_holds_the_packs_files_if_they_fit(home, monkeypatch, spare_bytes, held):
    install(TIDES | dict.fromkeys(("notes.toml", "units/diary.txt", ".git/config.toml"), "words"))
    install(folder=".hidden")
    size = len("".join(TIDES.values()).encode())
    monkeypatch.setattr(crash_report, "MAX_PACK_BYTES", size + spare_bytes)
    input_log.begin([], lambda: {"battle.jsonl": ""})
    input_log.report(PlantedError())
    (report,) = home.glob("reports/*.json")
    expected = {"battle.jsonl", *(f"packs/tides/{name}" for name in held)}
    assert {*json.loads(report.read_bytes())["files"]} == expected


def test_a_crash_does_not_claim_a_save_that_failed(disk):
    disk.full = True
    match = staged("Mitsurugi Shore", folder=saves_folder())
    disk.full = False
    input_log.begin([], inputs=[["key", "x", None]])
    assert "is saved" not in input_log.report(PlantedError())
    match.save.flush()
    assert "is saved" in input_log.report(PlantedError())
