"""Presses random keys and clicks at random, from a seed, on every screen.

    python -m tests.monkey [KEYS] [--first SEED] [--clipped]

A sitting begins with one of the `OPENINGS`. A `Tour` leads it to screens that chance seldom finds.
It fails on a crash, a lost save, or a screen that it never reached. `--clipped` also lists the
lines that did not fit at a size that the game accepts. It does not wait for the GM to finish, so
two runs of one seed can differ.
"""

import argparse
import asyncio
import errno
import os
import re
import shutil
import string
import sys
import traceback
from collections import Counter
from contextlib import ExitStack, chdir
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from attrs import define, evolve, field, frozen

from ggg_tui.builder.draft_file import drafts_folder
from ggg_tui.builder.editor.session import EditingSession
from ggg_tui.builder.operation_document import Edit
from ggg_tui.builder.workbench import Workbench
from ggg_tui.cli import run_command
from ggg_tui.common.memory import tune_gc
from ggg_tui.common.rng import SEED_SOURCE
from ggg_tui.data import unsaved
from ggg_tui.data.library import shipped_operations
from ggg_tui.data.rule_sets import installed
from ggg_tui.party.awards import Award
from ggg_tui.party.recording import record_battle
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.parallel import in_parallel
from ggg_tui.records import manage_saves, save_format
from ggg_tui.records.crash_report import input_log
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.record import GAME_ROLLS
from ggg_tui.rules.edits.course import EndBattle
from ggg_tui.season.loot.prototypes import GREAT
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.run import Reward
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_list import listed_runs
from ggg_tui.ui.app import Game
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.review_page import ReviewPage
from ggg_tui.ui.battle.tutorial import MissionScreen
from ggg_tui.ui.editor.screen import Editor
from ggg_tui.ui.kit import settings
from ggg_tui.ui.kit.inputs import send_input, wait_until_idle
from ggg_tui.ui.kit.keymap import CONTEXTS, FIXED, HOTKEYS, KEYS
from ggg_tui.ui.kit.panel import Panel, fits
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import text
from ggg_tui.ui.menus.title import Title
from ggg_tui.ui.routes import ROUTES
from tests.content import CONTENT
from tests.fuzz import samples
from tests.homebrew import brew
from tests.homebrew_pack import install
from tests.pack_rules import HARPOONER, WHALING
from tests.party.parties import conceded, night_shift
from tests.season.campaigning import at_a_stop, at_episode, well_travelled
from tests.soak import random_setup
from tests.staging import doomed, under_fire

SITTING = 250  # The keys from one launch to the next.
VISIT = 50  # The most keys that a tour spends from one of its paths.
FULL_DISK = "(the disk fills)"  # A step of a path.
MOST_WAITS = 25  # How many short sleeps the GM gets before the next input.
SIZES = ((80, 24), (80, 24), (140, 45), (140, 45), (100, 30), (119, 24), (120, 25), (240, 70))
ANY_KEY = (*string.ascii_letters, *string.digits, *string.punctuation, *"é界", *FIXED, "tab", "f5")
ANY_KEY += ("shift+tab", "space", "ctrl+a", "ctrl+w")
LEAVING = ("back", "quit", "help", "codex", "settings", "seats", "autopilot", "simulate")
LEAVING += ("commands", "details", "log", "mission", "reflexes")
SIDE_SCREENS = {
    "Codex",
    "Help",
    "Page",
    "SettingsMenu",
    "KeysMenu",
    "ReactionDefaults",
    "ReactionSettings",
    "Seats",
}
SIDE_SCREENS |= {"CommandList", "TextEditor", "SurpriseList"}
REVIEW_KEY = HOTKEYS[6]  # In a replay's menu. Keys at random mostly leave before they find it.
GM_KEYS = {"Newcomers": HOTKEYS[10], "SurpriseList": HOTKEYS[17]}  # Likewise, in the GM's menu.
CUT = re.compile(r"…(?! \S+ shows the rest| +\d+%)")  # Not "more details", or "more targets".
# These are never shown themselves.
BASE_SCREENS = {"BaseBattleScreen", "Chooser", "RatedScreen", "SeasonScreen", "TextScreen"}
BASE_SCREENS |= {"EditingScreen", "RollingScreen", "PartyMenu", "Form", "DraftMenu"}


def _battle(rng):
    rules = [name for name in installed() if rng.random() < 0.3]
    setup = random_setup(rng.randrange(10**6), tuple(rules))
    Match.begin(CONTENT, setup, solo_seats(), rng.randrange(999), saves_folder())
    return "resume"


def _human_gm(rng, over=0.3):
    seats = [evolve(seat, ai="", table_dice=rng.random() < 0.5) for seat in solo_seats()]
    match = Match.begin(CONTENT, random_setup(rng.randrange(10**6)), seats, 1, saves_folder())
    if rng.random() >= over:
        return "resume"
    while not match.outcome:  # For the debrief's undo.
        match.answer(GAME_ROLLS if match.roll else EndBattle(None))
    return f"resume {match.save.path.rename(saves_folder() / 'over.jsonl').stem}"


def _last_stand(rng):
    under_fire(saves_folder())
    return "resume"


def _decided(rng):
    doomed(saves_folder())
    return "resume"


def _season(rng):
    season = at_episode(rng.randint(1, 4), seed=rng.randrange(99), folder=seasons_folder())
    if rng.random() < 0.5:
        season.run.rewards = []
        season.begin_episode()
    season.save()
    return "resume"


def _season_stop(rng):
    """A run with things in its hold, at a choice of loot, a shop or the map."""
    season, salvage = well_travelled(seed=rng.randrange(99), folder=seasons_folder())
    place = rng.choice((salvage, Reward(GREAT), StopKind.MARKET, StopKind.WORKSHOP, None))
    if isinstance(place, Reward):
        season.run.rewards = [place]
        season.open(season.due)
    elif place:
        at_a_stop(season, place)
    else:
        season.begin_episode()
    return "resume"


def _party(rng):
    """A party with XP to spend, and perhaps a battle to record."""
    file = night_shift(f"episode = {rng.randint(1, 2)}", "xp = 12\ndamage = 9\ndebts.Fame = 1")
    if rng.random() < 0.5:
        return f"resume {conceded(file).save.path.stem}"
    return rng.choice(("party", "party night-shift", "play --party night-shift"))


def _homebrew(rng):
    """A pack with copies and house rules, and a Weapon with its own numbers."""
    install(WHALING, "whaling")
    brew("units", "harpooner.toml", HARPOONER)
    under = "play --squad Pequod --against Harpooner", "hangar Harpooner", "season hiryu"
    return rng.choice((*(f"{each} --pack Whaling" for each in under), "play --hotseat gm", ""))


def _old_saves(rng):
    shutil.copytree(Path(__file__).parents[1] / "saves", saves_folder())
    return ""


def _watched(rng):
    """A battle to follow, which is often in the middle of an attack, or else none."""
    if rng.random() < 0.8:
        match = rng.choice((under_fire, doomed))(saves_folder())
        match.run()
        for _ in range(rng.choice((0, 0, 5, 200))):
            if match.decision:
                match.answer(match.hint().answer)
    return "watch"


def _editing(rng):
    """A new operation, a copy of a shipped one, a file with mistakes, or one that is not TOML."""
    text = rng.choice(samples.operations(more=False))
    Path("faulty.toml").write_text(text.replace("zone", "zome", 1).replace("A", "Z"), "utf-8")
    Path("torn.toml").write_text(text + "[[", "utf-8")
    shipped = rng.choice(list(shipped_operations(CONTENT))).replace(" ", "-")
    return "edit " + rng.choice(("", "", shipped, shipped, "faulty.toml", "torn.toml"))


@frozen
class Tour:
    """Some paths, taken in turn, each in a new data folder that `prepare` has filled.

    A path is a command, and then steps after ` > `: a menu line's words, or `press KEY`.
    """

    prepare: object
    paths: tuple


def _large_party(rng):
    """Three members, one with XP to spend and wounds to treat."""
    hurt = "xp = 12\nwounds = [1, 0, 2]\ngenre_points = 3\ndebts.Fame = 1"
    return night_shift(f'episode = {rng.randint(1, 2)}\nunits = ["Halcyon"]', hurt)


def _recorded_battle(rng):
    file = _large_party(rng)
    match = conceded(file)
    match.save.path.rename(saves_folder() / "recorded.jsonl")
    file.change(lambda party: record_battle(party, match.record, Award()))


def _drafts(rng):
    bench, session = Workbench.open(CONTENT, "Halcyon"), EditingSession(CONTENT)
    bench.randomize(rng.randrange(99))
    session.apply([Edit(("name",), "Half Done")])
    bench.close()
    session.close()
    install(WHALING, "whaling")
    under_fire(saves_folder())


def _paths(start, *ends):
    return tuple(f"{start} > {end}".removesuffix(" > ") for end in ends)


PARTY, EDITOR = "party night-shift", "edit Mitsurugi-Shore"
INTERMISSION = f"{PARTY} > Run an Intermission"
MATCH = "Run a Match > Add an opponent > A stranger"
TOURS = (
    Tour(
        _recorded_battle,
        (
            *_paths(PARTY, "Paladin", "Paladin > Spend XP", "Paladin > Rebuild", ""),
            *_paths(PARTY, "Add a member", "Particulars", "Start a battle", "Start a Season"),
            "resume recorded > press enter",
        ),
    ),
    Tour(
        _large_party,
        (
            *_paths(
                INTERMISSION,
                "Call a Test",
                f"{MATCH} > Begin",
            ),
            *_paths(INTERMISSION, "Dice > An Episode idea", MATCH, f"{MATCH} > Stranger", ""),
            *_paths(INTERMISSION, "Call a Test > A step before", "Call a Test > Opposed by"),
            *_paths(INTERMISSION, f"Dice > {MATCH} > Begin", "A Healing Test", "Plot Armor"),
        ),
    ),
    Tour(
        _large_party,
        (
            *_paths(EDITOR, "press t", "Goals > A goal", "Surprises > A trigger", "Map"),
            *_paths(EDITOR, "Hazards > A hazard", "Units > A reinforcement", "Enemy"),
            *_paths(EDITOR, "Surprises > An ambush", "Name, briefing", "The file as text"),
            *_paths(EDITOR, "Name, briefing > Squad"),
            " > GM's table > Operation editor",
        ),
    ),
    Tour(
        _drafts,
        (
            *("hangar Halcyon", "edit", "party > House rules"),
            *(" > Season > Records", " > Operations > Skirmish"),
            f"hangar Castor > {FULL_DISK} > press r > press ctrl+q",
            f"resume > {FULL_DISK}",
        ),
    ),
    Tour(partial(_human_gm, over=1), ("resume over > press !",)),
)

# Each but a tour gives a command, and may first fill the data folder.
OPENINGS = (
    *(_battle, _last_stand, _season, _old_saves, _battle, _season),
    lambda rng: "hangar " + rng.choice(("", "Halcyon", "Castor", "Falconer", "Power", "Custos")),
    lambda rng: (
        "play --hotseat "
        + rng.choice(("coop", "versus", "gm --dice table", "gm --handovers off --intents open"))
    ),
    _human_gm,
    lambda rng: "play " + rng.choice(list(shipped_operations(CONTENT))).replace(" ", "-"),
    lambda rng: "replay " + rng.choice(("maxwell-falls", "four-a-side", "a-rival-at-the-gate")),
    lambda rng: "season " + rng.choice(("", "clarke", "wagner --variant gunbare")),
    lambda rng: "hangar",
    _decided,
    _season_stop,
    _party,
    _watched,
    _homebrew,
    _editing,
    *TOURS,
    *TOURS[1:3],
    lambda rng: "",
)


@define
class Tally:
    inputs: Counter = field(factory=Counter)
    screens: Counter = field(factory=Counter)
    clipped: Counter = field(factory=Counter)
    failures: list = field(factory=list)

    def add(self, other):
        self.inputs += other.inputs
        self.screens += other.screens
        self.clipped += other.clipped
        self.failures += other.failures
        return self


class Monkey:
    def __init__(self, rng, pilot, tally, clipped):
        self.rng, self.pilot, self.game = rng, pilot, pilot.app
        self.tally, self.clipped = tally, clipped

    def _key(self, screen):
        rng, commands = self.rng, [name for name in screen.available() if name in KEYS]
        _check_the_keys(screen, commands)
        if type(screen).__name__ in SIDE_SCREENS and rng.random() < 0.3:
            return "escape"
        is_review_due = isinstance(screen, ReplayScreen) and "ReviewPage" not in self.tally.screens
        if is_review_due and rng.random() < 0.5:
            return REVIEW_KEY
        unseen = [key for name, key in GM_KEYS.items() if name not in self.tally.screens]
        if "edit" in commands and unseen and rng.random() < 0.3:
            is_open = getattr(screen, "gm_menu", None)
            return unseen[0] if is_open else self.game.keymap.changeable["edit"]
        roll = rng.random()
        if roll < 0.15:
            return rng.choice(ANY_KEY)
        if roll < (0.9 if type(screen).__name__ == "Title" else 0.35):
            return rng.choice(HOTKEYS[: rng.choice((4, 10, 10, 24))])
        weights = [6 if name == "confirm" else 0.25 if name in LEAVING else 1 for name in commands]
        name = rng.choices(commands, weights)[0]
        return self.game.keymap.changeable[name] or KEYS[name].keys.split()[0]

    def _inputs(self):
        rng, screen, (width, height) = self.rng, self.game.screen, self.game.size
        roll, place = rng.random(), (rng.randrange(width), rng.randrange(height))
        cramped = not fits(self.game.size)
        if roll < 0.02 or (cramped and roll < 0.5):
            odd = rng.randint(1, 160), rng.randint(1, 50)
            return "resizes", [["resize", *(odd if rng.random() < 0.3 else rng.choice(SIZES))]]
        if roll < 0.12:
            button = 3 if rng.random() < 0.05 else 1
            if rng.random() < 0.3:
                end = rng.randrange(width), rng.randrange(height)
                return "drags", [["down", *place, 1], ["drag", *end, 1], ["up", *end, 1]]
            return "clicks", [["down", *place, button], ["up", *place, button]]
        if roll < 0.14:
            return "wheel turns", [[rng.choice(("wheel up", "wheel down")), *place, 0]]
        key = "enter" if cramped else self._key(screen)
        # A path that it types must stay in its own folder.
        key = "a" if getattr(screen, "asks_for_a_path", False) and key in "/\\~.:" else key
        return "keys", [["key", key, " " if key == "space" else None]]

    async def take(self, step):
        """Take a step of a tour's path."""
        await wait_until_idle(self.pilot)
        screen = self.game.screen
        if step.startswith("press "):
            key = step.removeprefix("press ")
        else:
            menu, key = (screen.state.page if isinstance(screen, Editor) else screen).menu, "enter"
            labels = [text(item.label).plain for item in menu.items]
            places = [place for place, label in enumerate(labels) if step in label]
            assert places, f"no line for {step!r} among {labels}"
            if not isinstance(screen, Editor):
                menu.cursor = places[0]
            else:
                key = HOTKEYS[places[0]]
        await send_input(self.pilot, ["key", key, None])
        await wait_until_idle(self.pilot)

    async def act(self):
        kind, inputs = self._inputs()
        self.tally.inputs[kind] += 1
        self.tally.screens[type(self.game.screen).__name__] += 1
        if isinstance(self.game.screen, Editor):
            self.tally.screens[f"Editor's {type(self.game.screen.state.page).__name__}"] += 1
        if (live := getattr(self.game.screen, "live", None)) and live.failure:
            raise live.failure  # The screen lives through it, but it is a fault.
        for given in inputs:
            await send_input(self.pilot, given)
        for _ in range(MOST_WAITS):
            if self.game.return_code is not None or not self.game.screen.busy:
                break
            await asyncio.sleep(0.002)
        if isinstance(self.game.screen, ReviewPage) and self.rng.random() < 0.2:
            await wait_until_idle(self.pilot)  # A review is worked out only between keys.
        if self.clipped and self.game.return_code is None:
            await self.pilot.pause(0)
            self.tally.clipped.update(clipped_lines(self.game.screen))


def _check_the_keys(screen, commands):
    """Assert that no two commands on offer can have one key."""
    names, keys = {*commands}, screen.game.keymap.changeable
    if isinstance(screen, MissionScreen) and "rematch" in names:
        names.remove("rematch")  # A mission offers it only while its key is free.
        assert all(keys[name] != keys["rematch"] for name in names), f"keys clash: {commands}"
    if isinstance(screen, ReplayScreen) and "threats" in names:
        names.remove("threats")  # So does a replay.
        assert all(keys[name] != keys["threats"] for name in names), f"keys clash: {commands}"
    assert any(names <= group for group in CONTEXTS), f"keys may clash: {commands}"


def clipped_lines(screen):
    if not fits(screen.size):
        return
    for panel in (panel for panel in screen.query(Panel) if panel.size):
        where, (width, height) = f"{type(screen).__name__} #{panel.id}", panel.size
        lines = [text(line) for line in panel.draw(width, height)]
        for y, line in enumerate(lines):
            line.rstrip()
            words = line.plain.strip("▸ ")
            if y >= height and words:
                yield f"{where}, below the last row: {words}"
                break
            if line.cell_len > width or CUT.search(words):
                yield f"{where}: {' '.join(words.split())}"


def _check_the_saves(matches, before, gone):
    lost = [path for path in before - gone if not path.exists()]
    assert not lost, f"a save has vanished: {lost}"
    # Where several matches share a file, the last one resumed the others.
    for path, match in {each.save.path: each for each in matches if each.save}.items():
        if path not in gone:
            loaded = save_format.load(path)
            assert (loaded.torn, loaded.record.steps) == (False, match.record.steps), path
    assert [each.problem for each in listed_runs(CONTENT) if each.problem] == []
    assert settings.load()[1] == ""


def _full_disk():
    return patch.object(os, "fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))


async def _play(rng, seed, path, keys, clipped, home, tally, *, stops_at_title):
    """Take a path, and then act at random until the tally has so many keys."""
    command, *steps = path.split(" > ")
    arguments = command.split()
    input_log.begin(arguments)
    SEED_SOURCE.seed(seed)
    before, gone, matches, begin = set(home.rglob("*.json*")), set(), [], Match.__init__
    before -= set(drafts_folder().rglob("*"))  # A draft is there to be finished or deleted.

    def tracking(remove):
        return lambda path, *rest: (gone.add(path), remove(path, *rest))[1]

    def init_and_track(match, *arguments, **keys):
        begin(match, *arguments, **keys)
        matches.append(match)

    removers = {name: tracking(getattr(manage_saves, name)) for name in ("delete", "rename")}
    with ExitStack() as patches:
        patches.enter_context(patch.multiple(manage_saves, **removers))
        patches.enter_context(patch.object(Match, "__init__", init_and_track))
        first = run_command(arguments, lambda: CONTENT)
        game = Game(first, rng.choice((0, 0, 0.001)), lambda: CONTENT)
        while tally.inputs["keys"] < keys:
            async with game.run_test(size=rng.choice(SIZES)) as pilot:
                monkey = Monkey(rng, pilot, tally, clipped)
                await pilot.pause(0)
                for step in steps:
                    if step == FULL_DISK:
                        patches.enter_context(_full_disk())
                    else:
                        await monkey.take(step)
                while tally.inputs["keys"] < keys and game.return_code is None:
                    await monkey.act()
                    if stops_at_title and game.return_code is None and type(game.screen) is Title:
                        break
            if stops_at_title:
                break
            game = Game(None, 0, lambda: CONTENT)  # The monkey has quit, so launch again.
    for saver in list(unsaved.pending):
        saver.discard()
    _check_the_saves([] if FULL_DISK in steps else matches, before, gone)


def visit(opening, turn, seed, keys, tally, clipped=False):
    """Run the monkey in an empty data folder. Of a tour, it takes the path whose turn this is."""
    is_tour = isinstance(opening, Tour)
    rng = Random(f"{seed} {turn}" if is_tour else seed)
    with TemporaryDirectory() as folder, chdir(folder), patch.dict(os.environ, GGG_HOME=folder):
        try:
            if is_tour:
                opening.prepare(rng)
            path = opening.paths[turn % len(opening.paths)] if is_tour else opening(rng)
            home = Path(folder)
            asyncio.run(_play(rng, seed, path, keys, clipped, home, tally, stops_at_title=is_tour))
        except Exception as error:
            cause = getattr(error, "error", error)  # A worker's error is wrapped.
            tally.failures.append(
                f"seed {seed}: {''.join(traceback.format_exception(cause, limit=-7))}"
            )


def sitting(seed, keys=SITTING, clipped=False):
    """Run the monkey for one seed, and return its tally."""
    tally, (first, place) = Tally(), divmod(seed, len(OPENINGS))
    opening = OPENINGS[place]
    for turn in count(first):  # So each of a tour's paths is the first of some sitting.
        pressed = tally.inputs["keys"]
        most = min(keys, pressed + VISIT) if isinstance(opening, Tour) else keys
        visit(opening, turn, seed, most, tally, clipped)
        if tally.failures or tally.inputs["keys"] >= keys:
            break
    return tally


def every_screen(kind=GameScreen):
    below = {each.__name__ for each in kind.__subclasses__()}
    return below.union(*map(every_screen, kind.__subclasses__())) - BASE_SCREENS


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("keys", type=int, nargs="?", default=100_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--clipped", action="store_true")
    given, total = parser.parse_args(), Tally()
    tune_gc(300_000)
    seeds = range(given.first, given.first + -(-given.keys // SITTING))
    for tally in in_parallel(partial(sitting, clipped=given.clipped), seeds, given.jobs):
        print(*tally.failures, end="", flush=True)
        total.add(tally)
    print(*sorted(total.clipped), sep="\n")
    for route in ROUTES.values():
        route.load()  # So that every screen is defined.
    missed = sorted(every_screen() - {*total.screens})
    print(dict(total.inputs), dict(total.screens.most_common()), sep="\n")
    print(f"{len(total.failures)} failures. Screens not reached: {', '.join(missed) or 'none'}")
    sys.exit(bool(total.failures or missed))


if __name__ == "__main__":
    main()
