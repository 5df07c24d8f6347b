"""The GM's menus of a unit's conditions and its Duel."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.rules.edits.base import why_not_a_body
from ggg_tui.rules.edits.effects import (
    MOST_DAMAGE,
    GiveCondition,
    LiftCondition,
    givable_conditions,
    why_not_a_foe,
)
from ggg_tui.rules.edits.field import SetDuel
from ggg_tui.rules.sheet import POWERS, Kind
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.edits.base import EditPrompt, explained
from ggg_tui.ui.battle.edits.number import NumberPrompt
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import Line, text

_LASTING = {1: "For one Turn", 2: "For two Turns", 3: "For three Turns", 0: "Until it is lifted"}
_TURNS = "It counts the unit's own Turns, and any that is beginning now."
_DUEL = "The unit joins a foe in that foe's Zone, with no attack."
_POWERS = "Powers and modes"
_FREE = (
    "Gives the lasting effect of a Power, or switches on a mode that the unit is known to have. "
    "It costs no Genre Point and no use."
)
_MORE = text("▸", "faint")


def conditions(prompt: EditPrompt) -> Iterator[Item]:
    unit, rule = prompt.battle[prompt.unit], partial(sheets.rule, prompt.host.content)
    held, foes = dict.fromkeys(effect.name for effect in unit.effects), _foes(prompt)
    for name in held:
        yield prompt.item(f"Lift {name}", LiftCondition(unit.id, name), "", *rule(name))
    no_foe = None if foes else "no foe is on the field"
    if unit.duel:
        yield prompt.item("End the Duel", SetDuel(unit.id), "", "Both stay where they are.")
    else:
        duels = [prompt.item(prompt.names(key), SetDuel(unit.id, key), "", _DUEL) for key in foes]
        ask = partial(prompt.open_list, "A Duel with", duels)
        yield Item("Duel", ask, _MORE, no_foe, detail=explained("Duel", _DUEL, refusal=no_foe))
    rulebook = prompt.battle.rulebook
    givable = {
        name: kind for name, kind in givable_conditions(rulebook).items() if name not in held
    }
    of_gear = [name for name in givable if rulebook.entries[name].kind in (*POWERS, Kind.UPGRADE)]

    def line(name: str) -> Item:
        refusal = no_foe if givable[name].foe_as else None
        if givable[name].needs_weapon and not prompt.battle.kit(unit).weapons:
            refusal = "it has no known Weapon"
        ask = partial(_ask_for_the_rest, prompt, GiveCondition(unit.id, name))
        return Item(name, ask, _MORE, refusal, detail=explained(name, *rule(name), refusal=refusal))

    def open_powers() -> None:
        allowed = (n for n in of_gear if not GiveCondition(unit.id, n).why_not(prompt.battle))
        prompt.open_list(_POWERS, [*map(line, allowed)])

    refusal = why_not_a_body(unit)
    detail = explained(_POWERS, _FREE, refusal=refusal)
    yield Item(_POWERS, open_powers, _MORE, refusal, detail=detail)
    yield from (line(name) for name in givable if name not in of_gear)


def _foes(prompt: EditPrompt) -> list[str]:
    battle, unit = prompt.battle, prompt.battle[prompt.unit]
    return [each.id for each in battle.present if not why_not_a_foe(battle, unit, each.id)]


def _ask_for_the_rest(prompt: EditPrompt, edit: GiveCondition) -> None:
    """Ask for the next thing that the condition lacks: a foe, a Weapon, Damage or a time."""
    kind = givable_conditions(prompt.battle.rulebook)[edit.name]

    def choice(label: Line, chosen: GiveCondition) -> Item:
        is_whole = bool(chosen.weapon) == kind.needs_weapon
        refusal = chosen.why_not(prompt.battle) if is_whole else None
        ask = partial(_ask_for_the_rest, prompt, chosen)
        return Item(label, ask, _MORE, refusal, detail=explained(label, refusal=refusal))

    if kind.foe_as and not edit.other:
        foes = [choice(prompt.names(key), evolve(edit, other=key)) for key in _foes(prompt)]
        prompt.open_list(f"{edit.name} {kind.foe_as}", foes)
    elif kind.needs_weapon and not edit.weapon:
        weapons = prompt.battle.kit(prompt.battle[edit.unit]).weapons
        items = [choice(Text(name), evolve(edit, weapon=name)) for name in weapons]
        prompt.open_list(f"{edit.name} with", items)
    elif kind.needs_damage and not edit.damage:
        about = list(sheets.rule(prompt.host.content, edit.name))

        def accept(damage: int) -> None:
            _ask_how_long(prompt, evolve(edit, damage=damage))

        title, allowed = "The Damage to come", range(MOST_DAMAGE + 1)
        prompt.host.open(NumberPrompt(prompt, title, 0, allowed, accept, lambda _: [*about]))
    else:
        _ask_how_long(prompt, edit)


def _ask_how_long(prompt: EditPrompt, edit: GiveCondition) -> None:
    items = [
        prompt.item(label, evolve(edit, turns=turns), "", _TURNS if turns else "")
        for turns, label in _LASTING.items()
    ]
    prompt.open_list(edit.name, items)
