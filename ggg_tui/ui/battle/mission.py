"""The objectives and Circumstances of a battle, as lines and as marks on the map."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.common.names import clipped
from ggg_tui.data.content import Content
from ggg_tui.data.goals import briefing_notes, objective_text
from ggg_tui.data.rule_sets import switched_on
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.objectives import may_escape, open_objectives
from ggg_tui.rules.setup import Task
from ggg_tui.rules.state import Effect
from ggg_tui.ui.battle.board_view import Mark
from ggg_tui.ui.battle.sheets import rule


def objectives(battle: Battle) -> Iterator[Text]:
    """A line for each objective, marked if it is met or failed."""
    setup, state = battle.setup, battle.state
    if not setup.has_tasks:
        yield Text.assemble(("Goal   ", "faint"), (setup.goal, "strong"))
    for index, each in enumerate(setup.objectives):
        label = "Bonus" if each.optional else "Then" if each.task is Task.ESCAPE else "Goal"
        failed = (" ✗", "alarm") if index in state.failed else ""
        mark = (" ✓", "good") if index in state.met else failed
        words = (objective_text(each, setup), "" if each.optional else "strong")
        if each.dropped and index not in state.met:
            label, words, mark = "Was", (words[0], "faint"), (" (called off)", "faint")
        yield Text.assemble((f"{label:7}", "faint"), words, mark)


def mission(content: Content, battle: Battle) -> Iterator[Text]:
    """The objectives, then the battle's notes, its optional rules and what comes next Round."""
    yield from objectives(battle)
    for index, line in enumerate(briefing_notes(battle.setup)):
        yield Text.assemble((" " * 7 if index else "Also   ", "faint"), (line, "notice"))
    if rule_sets := switched_on(battle.setup):
        titles = ", ".join(each.title for each in rule_sets)
        yield Text.assemble(("Rules  ", "faint"), (titles, "genre"))
    if (homebrew := battle.setup.homebrew).house_rules:
        changed = f": {clipped(', '.join(each.name for each in homebrew.house_rules))}"
        rules = f"rules of {', '.join(homebrew.packs)}"
        yield Text.assemble(("House  ", "faint"), (rules, "genre"), (changed, "faint"))
    if omen := battle.state.omen:
        explanation = rule(content, omen.name)
        yield Text.assemble(("Next   ", "faint"), (omen_text(omen), "notice"), ": ", *explanation)


def omen_text(omen: Effect) -> str:
    return f"{omen.name} on {omen.other}" if omen.other else omen.name


def standing_marks(battle: Battle) -> dict[Zone, Mark]:
    """The marks that are always on the map: goals, and the hazards of the next Round."""
    state, marks = battle.state, dict[Zone, Mark]()
    for each in open_objectives(battle):
        if each.task is not Task.ESCAPE or may_escape(battle) or not state.round:
            marks |= dict.fromkeys(each.zones, Mark.GOAL)
    for hazard in battle.setup.hazards:
        if hazard.is_on(state.round + 1) and not hazard.is_on(state.round):
            marks |= dict.fromkeys(hazard.zones, Mark.WARNING)
    return marks | dict.fromkeys(state.omen.zones if state.omen else (), Mark.WARNING)
