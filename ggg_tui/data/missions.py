"""Reads the tutorial's missions. Each is an operation with its own units, script and coaching."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from ggg_tui.common.names import match
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.operation_file import KEYS, read_operation
from ggg_tui.data.reading import Table
from ggg_tui.data.schema import read_checked
from ggg_tui.data.unit_file import read_build
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.attack import TRADE
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import ATTACK, ON, Order
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import MAIMABLE, Kind, Sheet

FOLDER = "tutorial"
TIME = "time"  # The key of the failure for running out of Rounds.
_HEAD_START = 10  # On Initiative, over the next unit in the file. No d10 makes that up.
_ORDER = {f"{key}?": str for key in ("action", "weapon", "target", "to", "ally")} | {"trade?": bool}
_STEP = {"round": int, "unit": str, "during?": str, "coach": str, "why": str, "use?": [str]}
_SCHEMA = {
    "topic": str,
    "seed": int,
    "genre?": int,
    "reactions?": [str],
    "success": str,
    "failure": {TIME: str, "*": str},
    "unit": {"*": dict},
    "declare": [{"rounds": [int], "unit": str, **_ORDER}],
    "step": [{**_STEP, **_ORDER, "maim?": (MAIMABLE, "Area"), "maim_coach?": str}],
} | {f"{key}?": object for key in KEYS}

TurnKey = tuple[int, str]  # A Round, and the id of the unit whose Turn it is.


class MissionStep(NamedTuple):
    """The coaching for one Turn, and the right answers to what the player is asked in it."""

    coach: str
    why: str
    order: Order | None
    use: tuple[str, ...]  # The reactions to use.
    maim: str
    maim_coach: str  # It takes the place of `coach` while an Area is chosen.


class Mission(NamedTuple):
    path: Path
    topic: str
    setup: Setup
    seed: int
    reactions: tuple[str, ...]  # The only ones that the player is asked about.
    declarations: dict[TurnKey, Order]
    steps: dict[TurnKey, MissionStep]
    success: str
    failures: dict[str, str]  # By the Weapon whose hit lost the mission, or by `TIME`.


def mission_files(content: Content) -> list[Path]:
    return sorted((content.base / FOLDER).glob("*.toml"))


def missions(content: Content) -> list[Mission]:
    return [read_mission(content, path) for path in mission_files(content)]


@per_content
def read_mission(content: Content, path: Path) -> Mission:
    values = read_checked(path, _SCHEMA)
    setup = _setup(content, values, path)
    script = _Script(content, setup)
    declarations = {
        (round, script.unit(each["unit"])): script.order(each)
        for each in values["declare"]
        for round in each["rounds"]
    }
    steps = {
        (each["round"], script.unit(each.get("during", each["unit"]))): script.step(each)
        for each in values["step"]
    }
    failures = {
        key if key == TIME else script.weapon(key): words
        for key, words in values["failure"].items()
    }
    reactions = script.entries("reactions", values)
    script.table.raise_problems(path)
    topic, seed, success = values["topic"], values["seed"], values["success"]
    return Mission(path, topic, setup, seed, reactions, declarations, steps, success, failures)


def _sheet(content: Content, name: str, values: dict[str, Any], path: Path) -> Sheet:
    """A mission's unit, without Slam and the default Powers, which would crowd its menus."""
    sheet = read_build(content, {"name": name, **values}, f"{path}: unit.{name}").sheet
    implied = {key for key, entry in content.entries.items() if entry.implied}
    return evolve(sheet, gear=tuple(gear for gear in sheet.gear if gear.name not in implied))


def _setup(content: Content, values: dict[str, Any], path: Path) -> Setup:
    """The set position. Nothing is secret, and units act in the file's order, the squad first."""
    sheets = {name: _sheet(content, name, each, path) for name, each in values["unit"].items()}
    own = {key: value for key, value in values.items() if key in KEYS}
    operation = read_operation(content, own, path, lambda name: sheets[match(name, sheets, "unit")])
    setup = evolve(operation, fixed=True).basic_setup().without_secrets().with_intents(open=True)
    starters = []
    for place, starter in enumerate(reversed(setup.starters)):
        genre = values.get("genre", 0) if starter.sheet in operation.squad else 0
        readiness = evolve(
            starter.readiness,
            initiative=place * (_HEAD_START + values.get("genre", 0)),
            genre=genre - starter.sheet.starting_genre,
        )
        starters.append(evolve(starter, readiness=readiness))
    return evolve(setup, starters=tuple(reversed(starters)))


class _Script:
    """Turns the names in a mission's orders into the engine's, and notes those that are wrong."""

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content = content
        self.table = Table({}, None, [])
        self.ids = {starter.name: starter.id for starter in setup.starters}
        self.weapons = [g.name for each in setup.starters for g in each.sheet.gear if g.weapon]

    def _known(self, key: str, name: str, known: Iterable[str], what: str) -> str:
        with self.table.noting(key):
            return match(name, known, what) if name else ""
        return ""

    def unit(self, name: str) -> str:
        return self.ids.get(self._known("unit", name, self.ids, "unit"), "")

    def weapon(self, name: str) -> str:
        return self._known("weapon", name, self.weapons, "Weapon")

    def entries(self, key: str, values: dict[str, Any]) -> tuple[str, ...]:
        known = self.content.entries
        return tuple(self._known(key, name, known, "entry") for name in values.get(key, ()))

    def order(self, values: dict[str, Any]) -> Order:
        actions, to = self.content.named(Kind.ACTION), None
        with self.table.noting("to"):
            to = Zone.parse(values["to"]) if "to" in values else None
        order = Order(
            self._known("action", values.get("action", ATTACK), actions, "Action"),
            to,
            self.weapon(values.get("weapon", "")),
            self.unit(values.get("target", "")),
        )
        order = order.turned(ALLY, self.unit(values.get("ally", "")))
        return order.turned(TRADE, ON if values.get("trade") else "")

    def step(self, values: dict[str, Any]) -> MissionStep:
        order = self.order(values) if "action" in values or "weapon" in values else None
        use = self.entries("use", values)
        coach, maim = values["coach"], values.get("maim", "")
        return MissionStep(coach, values["why"], order, use, maim, values.get("maim_coach", coach))
