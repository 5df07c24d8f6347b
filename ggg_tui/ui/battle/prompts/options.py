"""Powers, modes and the like as menu lines, with a submenu where one has several forms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.rules.options import HEADING, Option, Purpose
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.forecasts import outlook_lines
from ggg_tui.ui.battle.prompts.base import Prompt, Submenu
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.text import Line, joined, ruled, text


class OptionMenu(Prompt):
    def __init__(self, parent: Prompt, title: str, items: list[Item]) -> None:
        first = next((place for place, item in enumerate(items) if not item.refusal), 0)
        super().__init__(parent.host, parent.battle, parent.unit, Menu(title, items, first))


def price(option: Option) -> Text:
    parts = [text("★" * option.genre, "genre")] * bool(option.genre)
    parts += [text(f"{option.energy}EN", "energy")] * bool(option.energy)
    parts += [text(option.other_price, "notice")] * bool(option.other_price)
    return joined(parts)


def explanation(content: Content, option: Option) -> Iterator[Line]:
    sheet = option.unit.sheet
    if held := sheet.set_named(option.subject_name):
        yield Text.assemble(("Carries: ", "faint"), ", ".join(gear.label for gear in held))
    if option.gear:
        yield text(f"{option.gear.label}, {option.gear.cost} UP", "strong")
        yield from sheets.gear_rules(content, option.gear)
        return
    gear = sheet.find(option.name)
    yield from sheets.gear_rules(content, gear) if gear else sheets.rule(content, option.name)
    if (other := option.subject_name) != option.name:
        yield from (
            Text.assemble((f"{other}: ", "faint"), line) for line in sheets.rule(content, other)
        )


def choosing(prompt: Prompt, option: Option) -> Callable[[], None]:
    """Leaving the battle is asked about twice."""
    answer = partial(prompt.host.answer, option.id)
    if option.purpose is not Purpose.ESCAPE:
        return answer
    sure = Item(f"Yes: {option.name}", answer, final=True, entry=option.name)
    return lambda: prompt.host.open(OptionMenu(prompt, "There is no way back. Sure?", [sure]))


def option_items(prompt: Prompt, options: list[Option]) -> Iterator[Item]:
    for name in dict.fromkeys(option.name for option in options):
        forms = [option for option in options if option.name == name]
        if len(forms) == 1:
            verb = "switch " * (forms[0].purpose is Purpose.MODE)
            yield _item(prompt, forms[0], f"{name}: {verb}{forms[0].detail}".removesuffix(": "))
            continue
        items = list(option_forms(prompt, forms))
        refusal = forms[0].refusal if all(item.refusal for item in items) else None
        submenu = partial(OptionMenu, prompt, name, items)
        launching = all(option.zone for option in forms) and forms[0].purpose is Purpose.COMMAND
        lead = text("launch", "faint") if launching and not forms[0].genre else price(forms[0])
        note, detail = (
            Text.assemble(lead, (" ▸", "faint")),
            partial(_detail, prompt, evolve(forms[0], gear=None), refusal),
        )
        yield Submenu(
            name,
            partial(_open, prompt, submenu),
            note,
            refusal,
            detail=detail,
            answers=tuple(option.id for option in forms),
            opens=submenu,
        )


def option_forms(prompt: Prompt, forms: list[Option]) -> Iterator[Item]:
    return (_item(prompt, option, _subject_label(prompt, option)) for option in forms)


def heading_item(prompt: Prompt, heading: Option, label: Line) -> Item:
    """The line for an option that has more under it. They are made when it is opened."""

    def submenu() -> Prompt:
        options = sorted(heading.more() if heading.more else (), key=lambda option: option.detail)
        return OptionMenu(prompt, heading.name, list(option_forms(prompt, options)))

    refusal = None if heading.refusal == HEADING else heading.refusal
    detail = partial(_detail, prompt, heading, refusal)
    act, note = partial(_open, prompt, submenu), text("▸", "faint")
    return Submenu(label, act, note, refusal, detail=detail, opens=submenu)


def _open(prompt: Prompt, submenu: Callable[[], Prompt]) -> None:
    prompt.host.open(submenu())


def _subject_label(prompt: Prompt, option: Option) -> str:
    if option.target:
        return f"{prompt.battle[option.target].name} ({option.target})"
    return option.detail[:1].upper() + option.detail[1:]


def _detail(prompt: Prompt, option: Option, refusal: str | None, width: int) -> Iterator[Line]:
    yield ruled(option.name, width)
    yield from [text(f"Not now: {refusal}.", "notice")] if refusal else ()
    if option.outlook and not refusal:
        yield from outlook_lines("", option.outlook(), prompt.battle)
    yield from explanation(prompt.host.content, option)


def _item(prompt: Prompt, option: Option, label: str) -> Item:
    if option.more:
        return heading_item(prompt, option, label)
    detail = partial(_detail, prompt, option, option.refusal)
    act = choosing(prompt, option)
    note = text("your Action", "faint") if option.takes_action else price(option)
    if option.gear:
        note = joined([text(f"{option.gear.cost} UP", "faint"), note])
    return Item(
        label,
        act,
        note,
        option.refusal,
        final=True,
        detail=detail,
        zone=option.zone,
        answers=(option.id,),
        hint=option.title,
    )
