"""The GM's plain menus: Maims, conditions, removal, Initiative, undo and the ending."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from rich.text import Text

from ggg_tui.play.undo import undo_points
from ggg_tui.records.narration import Narrator
from ggg_tui.records.record import GAME_ROLLS, Throw
from ggg_tui.rules.cores import has_pilot
from ggg_tui.rules.edits.course import EndBattle, SetInitiative
from ggg_tui.rules.edits.effects import GiveCondition, LiftCondition, givable_conditions
from ggg_tui.rules.edits.field import RemoveUnit
from ggg_tui.rules.edits.numbers import ChangeMaim
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.rules.state import Body, Fate
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.edits.base import EditPrompt, explained
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import plural, text

MOST_UNDO_LINES = 36
_LASTING = {1: "For one Turn", 2: "For two Turns", 3: "For three Turns", 0: "Until it is lifted"}


def maims(prompt: EditPrompt) -> Iterator[Item]:
    unit = prompt.battle[prompt.unit]
    about = "A unit has one Maim for each Level that it has lost, so its Damage changes to fit."
    for area in MAIMABLE:
        is_lost = area in unit.maimed
        edit = ChangeMaim(unit.id, repair=area) if is_lost else ChangeMaim(unit.id, maim=area)
        label = f"{'Repair' if is_lost else 'Maim'} {area.title()}"
        yield prompt.item(label, edit, f"Damage to {edit.damage(unit)}", about)
    for lost in unit.maimed:
        for area in (each for each in MAIMABLE if each not in unit.maimed):
            label, edit = f"{area.title()}, not {lost.title()}", ChangeMaim(unit.id, area, lost)
            yield prompt.item(label, edit, "", "The Maim moves, and the Damage stays as it is.")


def conditions(prompt: EditPrompt) -> Iterator[Item]:
    unit, rule = prompt.battle[prompt.unit], partial(sheets.rule, prompt.host.content)
    held = dict.fromkeys(effect.name for effect in unit.effects)
    for name in held:
        yield prompt.item(f"Lift {name}", LiftCondition(unit.id, name), "", *rule(name))
    about = "It counts the unit's own Turns, and any that is beginning now."
    for name in (each for each in givable_conditions() if each not in held):
        lasting = [
            prompt.item(label, GiveCondition(unit.id, name, turns), "", about if turns else "")
            for turns, label in _LASTING.items()
        ]
        ask = partial(prompt.open_list, name, lasting)
        yield Item(name, ask, text("▸", "faint"), detail=explained(name, *rule(name)))


def removals(prompt: EditPrompt) -> Iterator[Item]:
    unit = prompt.battle[prompt.unit]
    ejects = " Its pilot ejects." if has_pilot(unit) and unit.body is Body.MECHA else ""
    abouts = {
        Fate.DESTROYED: f"It counts as beaten.{ejects}",
        Fate.DISABLED: "It counts as beaten, and as spared.",
        Fate.RETREATED: "It gets away, so an objective to destroy it fails.",
    }
    for fate, about in abouts.items():
        yield prompt.item(fate.title(), RemoveUnit(unit.id, fate), "", about)


def initiative(prompt: EditPrompt) -> Iterator[Item]:
    """A line for each unit in the order, which leads to the places that it could take."""
    state = prompt.battle.state
    order = [key for key in state.initiative if state.units[key].fate is None]
    about = "Choose a unit, and then its new place."
    for key in order:
        title = Text.assemble("Put ", prompt.names(key))
        places = partial(_open_places, prompt, title, key, order)
        note = text("its Turn" if state.actor and state.actor.id == key else "▸", "faint")
        yield Item(prompt.names(key), places, note, detail=explained("Initiative", about))


def _open_places(prompt: EditPrompt, title: Text, unit: str, order: list[str]) -> None:
    state, items = prompt.battle.state, []
    for other in (*(key for key in order if key != unit), ""):
        edit = SetInitiative(unit, other)
        label = Text.assemble("Before ", prompt.names(other)) if other else "Last"
        had_turn = state.initiative.index(unit) < state.turn
        lead = edit.order(state).index(unit) - edit.turn(state)
        result = ""
        if state.actor and state.actor.id != unit:
            missed = "" if had_turn else "misses a Turn"
            result = (
                missed if lead < 0 else "acts again" if had_turn else "" if lead else "acts now"
            )
        about = [text(f"In this Round it {result}.", "notice")] if result else []
        if edit.order(state) != state.initiative:
            items.append(prompt.item(label, edit, text(result, "notice"), *about))
    prompt.open_list(title, items)


def undoing(prompt: EditPrompt) -> Iterator[Item]:
    """A line for each answer that a person gave, the latest first."""
    match, battle = prompt.host.match, prompt.battle
    steps, narrator = match.record.steps, Narrator(battle.setup, battle.state, brief=True)
    for count, index in enumerate(islice(undo_points(match), MOST_UNDO_LINES), 1):
        step, seat = steps[index], match.seats[steps[index].seat].name
        told = list(narrator.tell(step.events)) if step.answer != PASS else []
        if step.answer == GAME_ROLLS:
            told.insert(0, Text(f"The game rolls for {seat}."))
        said = told or [Text(f"{seat} {'passes' if step.answer == PASS else 'answers'}.")]
        heading = f"Take back {plural(count, 'answer')}, to before {seat}'s"
        act = partial(_ask_about_dice, prompt, index)
        yield Item(said[0], act, detail=explained(heading, *said))


def _ask_about_dice(prompt: EditPrompt, index: int) -> None:
    take_back = partial(prompt.host.take_back, index)
    steps = prompt.host.match.record.steps[index:]
    typed = sum(len(step.answer.faces) for step in steps if isinstance(step.answer, Throw))
    if sum(len(step.dice) for step in steps) == typed:  # Real dice are simply asked for again.
        take_back(False)
        return
    same = explained("The same dice", "The dice come in the same order, so the same play repeats.")
    fresh = explained("Fresh dice", "The dice that fell are thrown away. The log says so.")
    items = [
        Item("Keep the same dice", partial(take_back, False), detail=same),
        Item("Roll fresh dice", partial(take_back, True), detail=fresh),
    ]
    prompt.open_list("Dice have been rolled", items)


def endings(prompt: EditPrompt) -> Iterator[Item]:
    results = {"The squad wins": Side.SQUAD, "The enemy wins": Side.ENEMY, "A draw": None}
    for label, winner in results.items():
        yield prompt.item(label, EndBattle(winner), "", "The battle ends at once, as it stands.")
