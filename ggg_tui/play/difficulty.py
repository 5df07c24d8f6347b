"""How hard a battle is, as measured by playing it, and the files that remember the results."""

import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.operation import GM, PLAYER, Operation
from ggg_tui.data.paths import home
from ggg_tui.data.reading import FileError
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.estimate import WinTally
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial
from ggg_tui.records import codec
from ggg_tui.rules import RULES_VERSION
from ggg_tui.rules.setup import Setup, Side, Starter, Surprise
from ggg_tui.rules.voice import Voice

FORMAT = 2  # Format 1 has no sums of luck, and is read as plain counts.
FILE = "difficulty.json"
GRADES = ((0.9, "Easy"), (0.65, "Fair"), (0.35, "Hard"), (0.0, "Brutal"))
UNRATED = "Unrated"
BATCH, FEWEST_BATTLES, MOST_BATTLES = 10, 20, 100
MOST_REMEMBERED = 5000
MOST_SUM = 10**6  # Far beyond any real sum of luck.


def grade(chance: float) -> str:
    return next(word for least, word in GRADES if chance >= least)


class Difficulty(WinTally):
    """The squad's share of wins in the battles played so far."""

    @property
    def rated(self) -> bool:
        """Whether the grade is beyond doubt, or as sure as `MOST_BATTLES` would make it."""
        low, high = self.interval
        enough = max(self.battles, self.effective_battles) >= MOST_BATTLES
        return self.battles >= FEWEST_BATTLES and (enough or grade(low) == grade(high))

    @property
    def grade(self) -> str:
        return grade(self.share) if self.rated else UNRATED


class Encounter(NamedTuple):
    """A battle and the GM's level, which together have one difficulty."""

    content: Content
    setup: Setup
    level: str = DEFAULT_LEVEL

    @property
    def key(self) -> str:
        return _digest(self.setup, self.level, RULES_VERSION)


def usual_encounter(operation: Operation) -> Encounter:
    """An operation as it is listed: with its own squad, the default GM and open intents."""
    return Encounter(operation.content, operation.to_setup().with_intents(open=True))


@process_cache(4096)
def _digest(setup: Setup, level: str, rules: int) -> str:
    terms = json.dumps([codec.write(normalised(setup)), level, rules])
    return blake2b(terms.encode(), digest_size=10).hexdigest()


def normalised(setup: Setup) -> Setup:
    """The setup without what cannot affect its difficulty: text, seats and the squad's order."""
    squad = [each for each in setup.starters if each.side is Side.SQUAD and not each.allied]
    by_name = sorted(squad, key=lambda each: each.name)
    placed = [evolve(each, zone=place.zone) for each, place in zip(by_name, squad, strict=True)]
    others = [each for each in setup.starters if each.side is Side.ENEMY or each.allied]

    def plain(starter: Starter) -> Starter:
        sheet = evolve(starter.sheet, voice=Voice(), art=None)
        return evolve(starter, seat=PLAYER if starter.side is Side.SQUAD else GM, sheet=sheet)

    silent = (evolve(each, title="", lines=(), goal="") for each in setup.surprises)
    surprises = tuple(each for each in silent if each != Surprise(each.cause))
    setup = evolve(setup, starters=(*placed, *others), surprises=surprises).with_everyone(plain)
    used = setup.homebrew.used_by(each.sheet for each in setup.everyone)
    return evolve(setup, name="", goal="", briefing="", homebrew=used)


def measure(encounter: Encounter, so_far: Difficulty, jobs: int | None) -> Iterator[Difficulty]:
    """Play battles until the encounter is rated, and yield the total after each batch.

    The veteran plays the squad. The seeds are fixed, so pausing does not change the result.
    """
    if so_far.rated:
        return
    trial = Trial(encounter.content, normalised(encounter.setup), DEFAULT_LEVEL, encounter.level)
    total = so_far
    for run in in_parallel(trial.play, range(so_far.battles + 1, MOST_BATTLES + 1), jobs):
        if run.error:
            raise InputError(f"{encounter.setup.name}: a trial battle failed: {run.error}")
        total = total.plus(run.luck, won=run.winner == Side.SQUAD)
        if run.seed % BATCH == 0:
            yield total
            if total.rated:
                return


def difficulty(encounter: Encounter) -> Difficulty:
    """The stored result for an encounter, shipped or the player's own. No battle is played."""
    content, key = encounter.content, encounter.key
    return shipped_results(content).get(key) or _own_results(content, home()).get(key, Difficulty())


def remember(encounter: Encounter, result: Difficulty) -> None:
    """Keep a result. If the file cannot be written, it lasts for as long as the game runs."""
    path, results = home() / FILE, _own_results(encounter.content, home())
    for key, stored in read_results(path).items():  # Another copy of the game may have added some.
        if stored.battles > results.get(key, Difficulty()).battles:
            results[key] = stored
    results[encounter.key] = result
    with suppress(InputError):
        write_results(path, dict(list(results.items())[-MOST_REMEMBERED:]))


@per_content
def shipped_results(content: Content) -> dict[str, Difficulty]:
    return read_results(content.base / FILE)


def check_shipped_results(content: Content) -> None:
    """Raise `FileError` if the shipped results cannot be read, which the game itself ignores."""
    if not read_results(content.base / FILE):
        raise FileError(content.base / FILE, "damaged; `python -m tools.difficulties` writes it")


@per_content
def _own_results(content: Content, folder: Path) -> dict[str, Difficulty]:
    return read_results(folder / FILE)


def read_results(path: Path) -> dict[str, Difficulty]:
    """The results in a file. Damaged ones are left out, since they can be measured again."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads(path.read_bytes())
        if stored["format"] in (1, FORMAT):
            results = {key: Difficulty(**row) for key, row in stored["results"].items()}
            return {key: each for key, each in results.items() if _is_possible(each)}
    return {}


def _is_possible(result: Difficulty) -> bool:
    whole = type(result.wins) is int and type(result.battles) is int
    sums = all(abs(number) <= MOST_SUM for number in result) and result.luck_squared >= 0
    return whole and sums and 0 <= result.wins <= result.battles <= MOST_BATTLES


def write_results(path: Path, results: dict[str, Difficulty]) -> None:
    rows = {key: each._asdict() for key, each in results.items()}
    files.replace(path, json.dumps({"format": FORMAT, "results": rows}, indent=1) + "\n")
