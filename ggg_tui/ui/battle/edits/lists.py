"""The GM's plain menus: Maims, removal, Initiative, undo and the ending."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.rules.cores import has_pilot
from ggg_tui.rules.edits.course import EndBattle, SetInitiative
from ggg_tui.rules.edits.field import RemoveUnit
from ggg_tui.rules.edits.numbers import ChangeMaim, own_maims
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.rules.state import Body, Fate
from ggg_tui.ui.battle.edits.base import EditPrompt, explained
from ggg_tui.ui.battle.edits.undoing import undo_items
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import text


def maims(prompt: EditPrompt) -> Iterator[Item]:
    unit = prompt.battle[prompt.unit]
    about = "A unit has one Maim for each Level that it has lost, so its Damage changes to fit."
    moved = "The Maim moves, and the Damage stays as it is."
    if own_maims(prompt.battle, unit):
        about = moved = "A Maim fills the Area with Damage, and a repair empties it."
    for area in MAIMABLE:
        is_lost = area in unit.maimed
        edit = ChangeMaim(unit.id, repair=area) if is_lost else ChangeMaim(unit.id, maim=area)
        label = f"{'Repair' if is_lost else 'Maim'} {area.title()}"
        yield prompt.item(label, edit, f"Damage to {edit.damage(prompt.battle, unit)}", about)
    for lost in unit.maimed:
        for area in (each for each in MAIMABLE if each not in unit.maimed):
            label, edit = f"{area.title()}, not {lost.title()}", ChangeMaim(unit.id, area, lost)
            yield prompt.item(label, edit, "", moved)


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
    return undo_items(prompt.host.match, prompt.battle, prompt.host.take_back, prompt.open_list)


def endings(prompt: EditPrompt) -> Iterator[Item]:
    results = {"The squad wins": Side.SQUAD, "The enemy wins": Side.ENEMY, "A draw": None}
    for label, winner in results.items():
        yield prompt.item(label, EndBattle(winner), "", "The battle ends at once, as it stands.")
