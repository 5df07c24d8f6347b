"""A run on disk: one folder, with `run.json` and a folder for each Episode's battle."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from operator import index
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui.builder.draft import Draft
from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.reading import FileError, read_text
from ggg_tui.data.rule_sets import NOT_INSTALLED, installed
from ggg_tui.play.generator import skirmish_tables
from ggg_tui.records import codec, save_format
from ggg_tui.records.folder import continued, now, save_paths, saves_in
from ggg_tui.records.save_file import OVERTAKEN
from ggg_tui.rules.sheet import LAYERS, Tier
from ggg_tui.season import bonds, hardships, hold, prompts, prototypes, scars, story_units
from ggg_tui.season.answers import tactics
from ggg_tui.season.cast import cast
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import EFFECTS
from ggg_tui.season.errands import FIRST_AID
from ggg_tui.season.folders import (
    MAX_BYTES,
    RUN_FILE,
    battle_folder,
    is_locked,
    seasons_folder,
)
from ggg_tui.season.rewards import REWARDS
from ggg_tui.season.route import (
    BATTLES,
    COLUMNS,
    COLUMNS_AN_EPISODE,
    MOST_LANES,
    SERVICES,
    STOPS_AN_EPISODE,
    StopKind,
)
from ggg_tui.season.route_maker import make_route
from ggg_tui.season.run import LENGTHS, MAX_UNITS, MOST_FRIENDS, MOST_STANDING, TOP_RANK, Run, Stage
from ggg_tui.season.scripts import scripts
from ggg_tui.season.season_rules import season_rules

FORMAT = 5  # docs/save-format.md says what the earlier formats lack.
FORMAT_WITH_MAP = 5
MAX_BOON, MAX_RATING, MAX_XP = 50, 10, 500


class OvertakenError(InputError):
    """Another copy of the game has saved a different run in this one's file."""

    def __init__(self) -> None:
        super().__init__(f"{OVERTAKEN} Leave, and Continue.")


class SavedRun(NamedTuple):
    """A saved run as its open Scene or errand began, with the answers given since."""

    run: Run
    activity: str = ""
    answers: tuple[prompts.AnswerPath, ...] = ()


def run_values(run: Run) -> dict[str, Any]:
    """The run as values for JSON, which later changes to the run do not touch."""
    values = codec.write(run) | {key: count for key, count in run.counters.items() if count}
    copy = dict(json.loads(json.dumps({"seed": run.seed, "run": values})))
    return copy | {"packs": dict(run.held)} if run.held else copy


class RunFile:
    """A run's folder, with the text that this copy of the game last read or wrote there."""

    def __init__(self, content: Content, folder: Path, text: str = "") -> None:
        self.content = content
        self.folder = folder
        self.text = text

    @classmethod
    def create(cls, parent: Path, run: Run) -> RunFile:
        stem = files.stem_for(f"{run.campaign} {run.started[:16].replace(':', '')}")
        return cls(run.content, _new_folder(parent, stem))

    @classmethod
    def open(
        cls, content: Content, folder: Path, *, checked: bool = True
    ) -> tuple[RunFile, SavedRun]:
        """Read a run. One that is not `checked` is good only for a list."""
        text = read_text(path := folder / RUN_FILE, MAX_BYTES)
        try:
            values = json.loads(text)
            if values["format"] > FORMAT:
                raise FileError(path, "it was saved by a later version of the game")
            for name in codec.read(values["run"].get("variants", []), list[str]):
                if name not in installed():
                    raise FileError(path, NOT_INSTALLED.format(name))
            return cls(content, folder, text), _read(content, values, checked=checked)
        except FileError as error:
            raise FileError(path, *error.problems) from error
        except Exception as error:  # The player's remedy is the same for any other fault.
            raise FileError(path, "damaged, or not a Season") from error

    @property
    def _changed(self) -> bool:
        """Whether something else has written the file since this copy of the game did."""
        try:
            return read_text(self.folder / RUN_FILE, MAX_BYTES) != self.text
        except FileError:
            return os.path.lexists(self.folder / RUN_FILE)

    @property
    def overtaken(self) -> bool:
        """Whether another copy of the game has left a different run in the file."""
        if self._changed:
            with suppress(FileError):
                return bool(self.open(self.content, self.folder))
        return False

    def write(self, values: dict[str, Any]) -> None:
        """Save the run. If its file is read-only or has been damaged, it moves to a new folder."""
        if self.overtaken:
            raise OvertakenError
        text = json.dumps({"format": FORMAT, "played": now(), **values})
        if is_locked(self.folder) or self._changed:
            self._move(text)
        else:
            files.replace(self.folder / RUN_FILE, text)
        self.text = text

    def _move(self, text: str) -> None:
        """Go on in a new folder, with copies of the battles."""
        parent = self.folder.parent
        parent = seasons_folder() if files.is_read_only(parent) else parent
        moved = _new_folder(parent, files.stem_for(self.folder.resolve().name))
        try:
            for episode in self.folder.glob("episode-*"):
                for save in save_paths(episode):
                    files.create(moved / episode.name / save.name, save.read_bytes())
            files.create(moved / RUN_FILE, text)
        except BaseException:
            shutil.rmtree(moved, ignore_errors=True)
            raise
        self.folder = moved

    def battle_folder(self, episode: int) -> Path:
        return battle_folder(self.folder, episode)

    def battle(self, episode: int, operation: str) -> Path | None:
        """The save that has come furthest in the last battle begun for this operation.

        Only the files' contents count, so a copy of the run makes the same choice.
        """
        saves = [save for save in saves_in(self.battle_folder(episode)) if save.path.stat().st_size]
        superseded = continued(saves)
        paths = sorted(save.path for save in saves if save.path not in superseded)
        if len(paths) == 1:
            return paths[0]
        return max(paths, key=lambda path: _progress(path, operation), default=None)


def _progress(path: Path, operation: str) -> tuple[object, ...]:
    """A sort key for an Episode's saves: the right operation, then the latest and furthest."""
    try:
        record = save_format.load(path).record
    except FileError:
        return ()
    state = record.latest
    battle = record.setup.name == operation, record.started
    return *battle, state.outcome is not None, state.round, len(record.steps)


def _new_folder(parent: Path, stem: str) -> Path:
    try:
        parent.mkdir(parents=True, exist_ok=True)
        for copy in count(1):
            with suppress(FileExistsError):
                (folder := parent / (stem if copy == 1 else f"{stem}-{copy}")).mkdir()
                break
    except OSError as error:
        raise FileError(parent, error.strerror or "cannot be written") from error
    return folder


def _read(content: Content, values: dict[str, Any], *, checked: bool) -> SavedRun:
    fields = dict(values["run"])
    keys = (key for each in season_rules(fields.get("variants", ())) for key in each.counters)
    counters = {key: codec.read(fields.pop(key, 0), int) for key in keys}
    run = codec.read(fields, Run)
    run.counters.update(counters)
    run.seed, run.content = index(values["seed"]), content
    run.held = tuple(values.get("packs", {}).items())
    for member in run.crew:
        member.content = content
    answers = codec.read(values["answers"], tuple[prompts.AnswerPath, ...])
    activity = codec.read(values["doing"], str)
    if not (
        all(isinstance(text, str) for _, text in run.held)
        and run.setting
        and 0 <= run.rank <= TOP_RANK
    ):
        raise ValueError
    if not checked:
        return SavedRun(run)
    if values["format"] < FORMAT_WITH_MAP:
        _add_map(run)
        activity = FIRST_AID.name if activity == "Infirmary" else activity
    if not all(_checks(run)):
        raise ValueError
    return SavedRun(run, activity, answers)


def _add_map(run: Run) -> None:
    """Give a map to a run that was saved with none. Its Episode's own Scenes come first."""
    run.route = make_route(run)
    if run.stage is Stage.INTERMISSION:
        run.agenda = run.agenda[:STOPS_AN_EPISODE]
        run.stops_made = STOPS_AN_EPISODE - len(run.agenda)
        run.stage = run.stage if run.agenda else Stage.CHOICE
    if run.terms and any(each.title == run.terms.name for each in run.setting.finales):
        run.route.finale = run.terms.name


def _route_checks(run: Run) -> Iterator[object]:
    route, missions = run.route, skirmish_tables(run.content)["mission"]
    places = {stop.place for stop in route.stops}
    yield route.arc == run.arc and run.boss_battle and 0 <= route.shortcuts <= MAX_BOON
    yield 0 <= run.stops_made <= STOPS_AN_EPISODE and len(places) == len(route.stops)
    yield run.stage is not Stage.INTERMISSION or run.stops_made < STOPS_AN_EPISODE
    yield {column for column, _ in places} == set(range(COLUMNS)) and places >= {*route.visited}
    yield all(column <= run.column for column, _ in route.visited)
    for stop in route.stops:
        is_last, fights = stop.column == COLUMNS - 1, stop.kind in BATTLES
        ends_episode = stop.column % COLUMNS_AN_EPISODE == STOPS_AN_EPISODE
        yield 0 <= stop.lane < MOST_LANES and is_last == (stop.kind is StopKind.BOSS)
        yield ends_episode == (fights or stop.kind is StopKind.LULL)
        yield is_last or 0 < len(route.after(stop)) == len(stop.leads_to)
        yield stop.mission in missions if fights else stop.hides in (None, *SERVICES)
        yield _are_effects(stop.reward)


def _are_effects(boons: dict[str, int]) -> bool:
    return all(name in EFFECTS and 0 <= n <= MAX_BOON for name, n in boons.items())


def _checks(run: Run) -> Iterator[object]:
    """Yield the checks on a run read from a file, which must all be true. A bad sheet raises."""
    yield not run.held or scripts(run.content, run.held)
    yield run.episodes in LENGTHS
    yield 1 <= run.episode <= run.episodes and 0 <= run.standing <= MOST_STANDING
    yield 0 < run.founders <= MAX_UNITS and 0 < run.founding <= MAX_RATING * run.founders
    yield max(len(run.crew), len(run.rivals)) <= MAX_UNITS
    yield run.scrap >= 0 and all(each.kind in REWARDS for each in run.rewards)
    yield all(0 <= battles <= len(run.battles) for battles in run.flags.values())
    yield len(run.friends) <= MOST_FRIENDS
    yield all(story_units.friend(run, name) for name in run.friends)
    yield hardships.are_valid(run)
    yield prototypes.is_valid(run)
    yield bonds.is_valid(run) and all(scars.is_valid(run, member) for member in run.crew)
    yield from hold.checks(run)
    yield run.living or run.stage is Stage.OVER
    yield all(each.is_valid(run) for each in season_rules(run.variants))
    yield 0 <= run.terms.xp <= MAX_BOON if run.terms else run.stage is not Stage.BATTLE
    yield all(
        map(_are_effects, (run.boons, run.every_battle, run.terms.reward if run.terms else {}))
    )
    yield from _route_checks(run)
    for rival in run.rivals:
        rival.values = (draft := Draft.normalized(run.content, rival.values)).values
        yield draft.sheet.name == rival.name and 0 <= rival.escapes <= run.episodes
        yield len(rival.lessons) <= rival.escapes and set(rival.lessons) <= set(
            tactics(run.content)
        )
    for member in run.crew:
        yield from _member_checks(member)


def _member_checks(member: Member) -> Iterator[object]:
    member.draft = Draft.normalized(member.content, member.values)
    member.owned = member.owned and Draft.normalized(member.content, member.owned).values
    yield member.abilities is not None and 0 < member.rating <= MAX_RATING
    yield member.draft.sheet.tier is Tier.PC and member.draft.build.xp <= MAX_XP
    yield not member.owned or Draft(member.content, member.owned).build.pilot
    yield all(abs(n) <= MAX_BOON for n in member.boons.values())
    yield member.boons.get("dents", 0) >= 0
    yield all(member.draft.sheet.find(name) for name in member.tuned)
    for layers in member.wounds.values():
        yield len(layers) == LAYERS and all(abs(n) <= MAX_BOON for n in layers)
    yield all(name in cast(member.content)["favour"] and n > 0 for name, n in member.debts.items())
