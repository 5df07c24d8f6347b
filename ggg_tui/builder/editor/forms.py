"""The keys of each kind of table, as the editor offers them."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from attrs import evolve, frozen

from ggg_tui.builder.editor.layout import (
    ALLY,
    ENEMY,
    HAZARD,
    OBJECTIVE,
    TERRAIN,
    TRIGGER,
    Layout,
    kind_of,
)
from ggg_tui.data import rule_sets
from ggg_tui.data.growth import GROW_BY_ARC, MAX_ARC
from ggg_tui.data.operation_file import TASKS
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.data.surprises import ENEMY_TASKS
from ggg_tui.data.toml_tables import Place
from ggg_tui.data.trigger_file import CAUSES
from ggg_tui.rules.grid import Environment, Terrain
from ggg_tui.rules.objectives import LASTING
from ggg_tui.rules.setup import ARC, SEASON, Task, When
from ggg_tui.rules.sheet import LEVELS, MAIMABLE, Tier
from ggg_tui.rules.victory import LAST_ROUND


class Input(Enum):
    """How a value is given."""

    TEXT = auto()
    PROSE = auto()
    NUMBER = auto()
    FLAG = auto()
    CHOICE = auto()
    NAMES = auto()  # Any number of the choices.
    UNIT = auto()
    SQUAD = auto()
    ZONE = auto()
    ZONES = auto()
    LINES = auto()
    TABLES = auto()


@frozen
class Setting:
    """One key of a table."""

    key: str
    label: str
    input: Input
    about: str
    blank: str = ""  # What it means to leave the key out. With none, the key is required.
    least: int = 1
    most: int = MAX_NAME  # Of a number, or of a text's length.
    shown: str = "{}"  # The words around a number.
    choices: tuple[str, ...] = ()


TASK_WORDS = {
    Task.DESTROY: "Destroy or disable the chosen enemies, before one flees.",
    Task.DEFEND: "Hold out for some Rounds, with allies or Zones to guard if you like.",
    Task.ESCORT: "Bring the chosen allies to some Zones.",
    Task.REACH: "Get one of the squad to some Zones.",
    Task.MAIM: "Maim one Area of a chosen enemy.",
    Task.DRAW_FIRE: "Last for some Rounds, and deal some Damage meanwhile.",
    Task.ESCAPE: "Leave through some Zones, once the other goals are met.",
    Task.PROTECT: "Win without losing the chosen allies, or else any of the squad.",
}
WHEN_WORDS = {
    When.ROUND: "A Round begins",
    When.LEVEL: "A unit reaches a Level",
    When.FALLS: "A unit falls",
    When.FLEES: "A unit flees",
    When.REACH: "A Zone is reached",
    When.MET: "A goal is met",
    When.ROUT: "The last enemy is gone",
}


def _rounds(key: str, label: str, about: str, blank: str = "", least: int = 1) -> Setting:
    shown = "{} Rounds" if "every" in key else "Round {}"
    return Setting(key, label, Input.NUMBER, about, blank, least, LAST_ROUND, shown)


def _flag(key: str, label: str, about: str) -> Setting:
    return Setting(key, label, Input.FLAG, about, "no")


def _choice(key: str, label: str, about: str, choices: Iterable[str], blank: str = "") -> Setting:
    names = tuple(each.lower() for each in choices)
    return Setting(key, label, Input.CHOICE, about, blank, choices=names)


def _names(key: str, label: str, about: str, choices: list[str], blank: str = "") -> Setting:
    return Setting(key, label, Input.NAMES, about, blank, choices=tuple(dict.fromkeys(choices)))


def _operation(layout: Layout, table: Place) -> Iterator[Setting]:
    yield Setting("name", "Name", Input.TEXT, "What the operation is listed as.")
    yield Setting("briefing", "Briefing", Input.PROSE, "What the players read first.", "none")
    about = "The goal in your own words. It changes no rule."
    yield Setting("goal", "Goal text", Input.TEXT, about, "automatic")
    yield Setting("squad", "Squad", Input.SQUAD, "The suggested units. The odds are for these.")
    yield Setting("deploy", "Deploy in", Input.ZONES, "Where the squad may start.")
    yield _rounds("time_limit", "Time limit", "The squad loses when this Round ends.", "none")
    yield _choice("environment", "Fought in", "Land, underwater or space.", Environment, "land")
    about = "The optional rules that this operation always uses."
    yield _names("variants", "Rules", about, list(rule_sets.installed()), "basic")
    about = "Some optional rules favour the squad in a finale."
    yield _choice("finale", "Finale of", about, (ARC, SEASON), "nothing")
    about = "Offers the map in versus. Its halves must mirror, so you paint both at once."
    yield _flag("versus", "Versus", about)


def _unit(layout: Layout, table: Place) -> Iterator[Setting]:
    piece = layout.piece(table)
    sheet, is_stage = piece.sheet, "after" in piece.values
    yield Setting("unit", "Unit", Input.UNIT, "Which unit it is.")
    about = "Its name here. Goals and triggers follow a change."
    yield Setting("name", "Name", Input.TEXT, about, "its own")
    if not is_stage:
        yield Setting("zone", "Zone", Input.ZONE, "Where it starts or arrives.")
    if not piece.is_triggered:
        if not is_stage:
            about = "A reinforcement arrives as this Round begins."
            yield _rounds("round", "Arrives", about, "at once")
        yield _flag("hidden", "Hidden", "The players learn of it only when it arrives.")
    about = "Its side loses if it falls or flees. For an enemy, only if there is no main goal."
    yield _flag("leader", "Leader", about)
    most = sheet.attributes.threshold - 1 if sheet else 99
    about = "The Damage that it starts with, less than one Level."
    yield Setting("damage", "Damage", Input.NUMBER, about, "none", most=max(1, most))
    if piece.side == ALLY:
        return
    if sheet and sheet.tier in GROW_BY_ARC:
        about = "Plays it as it would be in this Arc. Each Arc makes it stronger."
        yield Setting("arc", "Arc", Input.NUMBER, about, "its own", most=MAX_ARC)
    if sheet and sheet.tier is Tier.GRUNT and not (is_stage or sheet.pilot):
        about = "Mook Screen: it is replaced this often, and killing it gives 1 Energy."
        yield _rounds("every", "Returns", about, "never")
    about = "Recovering Enemy: the Threshold that it regains in a Turn, if left alone."
    yield Setting("recovers", "Recovers", Input.NUMBER, about, "none", most=99)
    about = "Limited Openings: it takes a quarter of the Damage, except once in so many Rounds."
    yield _rounds("opens_every", "Opens", about, "always", least=2)
    earlier = [p for p in layout.pieces[: piece.number - 1] if not piece.is_triggered]
    if names := tuple(dict.fromkeys(each.call_sign for each in earlier)):
        about = "Makes it the next stage of an earlier enemy. It appears where that one falls."
        yield Setting("after", "Follows", Input.CHOICE, about, "nobody", choices=names)


def _objective(layout: Layout, table: Place) -> Iterator[Setting]:
    task = layout.choice((*table, "task"), Task)
    yield _choice("task", "Task", TASK_WORDS.get(task, "What the squad must do."), Task)
    if task:
        side = ENEMY if task in ENEMY_TASKS else ALLY
        about = "How long it lasts." if task in LASTING else "It fails when this Round ends."
        if table[0] == TRIGGER:
            about += " Its Rounds count from the trigger."
        settings = (
            _names("units", "Units", f"Which {side} units it is about.", layout.call_signs(side)),
            Setting("zones", "Zones", Input.ZONES, TASK_WORDS[task]),
            _rounds("rounds", "Until" if task in LASTING else "By", about),
            _choice("area", "Area", "The Area to Maim.", MAIMABLE),
            Setting("damage", "Damage", Input.NUMBER, "The Damage to deal in all.", most=999),
        )
        yield from _chosen(settings, *TASKS[task], "none")
    if task is not Task.ESCAPE:
        yield _flag("optional", "Bonus", "A side objective counts only towards the best result.")
    yield Setting("name", "Name", Input.TEXT, "What a trigger calls this goal.", "its task")


def _chosen(
    settings: tuple[Setting, ...], needed: tuple[str, ...], allowed: tuple[str, ...], blank: str
) -> Iterator[Setting]:
    for each in settings:
        if each.key in (*needed, *allowed):
            yield each if each.key in needed else evolve(each, blank=blank)


def _hazard(layout: Layout, table: Place) -> Iterator[Setting]:
    yield Setting("zones", "Zones", Input.ZONES, "The Zones that change.")
    kinds = Terrain.EXTREME, Terrain.DIFFICULT
    yield _choice("terrain", "Becomes", "The Terrain that they become.", kinds, "extreme")
    yield _rounds("round", "From", "The Round in which they change.")
    about = "Makes it strike for one Round at a time, this often."
    yield _rounds("every", "Repeats", about, "it stays", least=2)
    yield _flag("hidden", "Hidden", "The players learn of it only when it strikes.")


def _terrain(layout: Layout, table: Place) -> Iterator[Setting]:
    yield Setting("zones", "Zones", Input.ZONES, "The Zones that change.")
    yield _choice("terrain", "Becomes", "The Terrain that they become, for good.", Terrain)


def _trigger(layout: Layout, table: Place) -> Iterator[Setting]:
    when = layout.choice((*table, "when"), When)
    if when is None and layout.get((*table, "round")):
        when = When.ROUND
    about = f"{WHEN_WORDS[when]}. It happens once." if when else "What sets it off."
    yield _choice("when", "When", about, When)
    others = (each for each in layout.everywhere(OBJECTIVE) if each[:2] != table)
    goals = list(map(layout.objective_name, others))
    units = [*(p.call_sign for p in layout.pieces if p.place[:2] != table), *layout.squad]
    if when:
        about = "The Level of Threshold that the unit is worn down to."
        settings = (
            _rounds("round", "In", "It happens as this Round begins."),
            Setting("level", "Level", Input.NUMBER, about, least=2, most=LEVELS),
            _names("units", "Units", "Whom it waits for.", units),
            Setting("zones", "Zones", Input.ZONES, "It happens when a unit is in one of these."),
            _names("objectives", "Goals", "It happens when all of these are met.", goals),
        )
        yield from _chosen(settings, *CAUSES[when], "the squad")
    yield Setting(ENEMY, "An enemy arrives", Input.TABLES, "It is hidden until then.")
    yield Setting(ALLY, "An ally arrives", Input.TABLES, "It is hidden until then.")
    yield Setting(TERRAIN, "Terrain changes", Input.TABLES, "A bridge falls, or a way opens.")
    yield Setting(OBJECTIVE, "A new goal", Input.TABLES, "The squad gains an objective.")
    yield Setting("say", "Someone speaks", Input.LINES, "The players read it as it happens.")
    about = 'Who speaks: any name, or "squad" for one of the squad.'
    yield Setting("speaker", "Speaker", Input.TEXT, about, "narrator")
    yield Setting("name", "Title", Input.TEXT, "The heading that the players see.", "none")
    if goals:
        yield _names("drop", "Calls off", "The goals that no longer count.", goals, "nothing")
        yield _flag("replace", "Calls off all", "Every earlier main goal no longer counts.")
    about = "The new goal in your own words. It changes no rule."
    yield Setting("goal", "Goal text", Input.TEXT, about, "automatic")


_FORMS = {"": _operation, ENEMY: _unit, ALLY: _unit, OBJECTIVE: _objective, HAZARD: _hazard}
_FORMS |= {TRIGGER: _trigger, TERRAIN: _terrain}
_SET_ELSEWHERE = ("format", "order", "map", ENEMY, ALLY, OBJECTIVE, HAZARD, TRIGGER)


def has_form(layout: Layout, table: Place) -> bool:
    """Whether there is a table at this place, of a kind that belongs there."""
    if not table:
        return True
    kind = kind_of(table)
    return kind in _FORMS and table in layout.everywhere(kind)


def settings_for(layout: Layout, table: Place) -> list[Setting]:
    """The keys that a table may have as it now is."""
    return list(_FORMS[kind_of(table)](layout, table))


def other_keys(layout: Layout, table: Place) -> list[str]:
    """The keys that a table has, and for which it has no use."""
    known = [each.key for each in settings_for(layout, table)]
    known += () if table else _SET_ELSEWHERE
    return [key for key in layout.get(table) if key not in known]
