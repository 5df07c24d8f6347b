"""Powers, modes and the like as menu lines, with a submenu where one has several forms."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import When
from ggg_tui.rules.options import HEADING, Option, Outlook, Purpose
from ggg_tui.rules.stated import OptionConsequences
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.consequence_text import notes
from ggg_tui.ui.battle.prompts.base import Prompt, Submenu
from ggg_tui.ui.battle.risk_text import marked, warnings
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import Line, joined, ruled, text


def price(option: Option) -> Text:
    energy = text(f"{option.energy}EN" if option.energy else "", "energy")
    parts = text("★" * option.genre, "genre"), energy, text(option.other_price, "notice")
    return joined(filter(None, parts))


def marked_note(note: Line, battle: Battle, option: Option, dealt: Outlook | None = None) -> Line:
    """An option's note, after a mark of its risk. `dealt` is the Damage that it deals by itself."""
    if option.refusal or not (option.foresee or dealt):
        return note
    found = OptionConsequences(battle, option, dealt)
    debts = (f"owes {c.amount} {c.resource}" for c in found.costs if c.when is When.AFTER_BATTLE)
    parts = (*(text(debt, "notice") for debt in debts), note)
    return marked(joined(filter(None, parts), ", "), found)


def consequence_lines(battle: Battle, option: Option, dealt: Outlook | None = None) -> list[Text]:
    """What an option risks and costs, with the gravest first."""
    found = OptionConsequences(battle, option, dealt)
    return [] if option.refusal else [*warnings(found), *notes(found)]


def _dealt(option: Option) -> Outlook | None:
    return option.outlook() if option.outlook and not option.refusal else None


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
        for line in sheets.rule(content, other):
            yield Text.assemble((f"{other}: ", "faint"), line)


def option_action(
    prompt: Prompt, option: Option, answer: Callable[[], object] | None = None
) -> Callable[[], object]:
    """What choosing an option does: it answers, but asks again before a unit leaves the battle."""
    answer = answer or partial(prompt.host.answer, option.id)
    if option.purpose is not Purpose.ESCAPE:
        return answer
    sure = Item(f"Yes: {option.name}", answer, final=True, entry=option.name)
    return partial(prompt.open_menu, "There is no way back. Sure?", [sure])


def option_items(prompt: Prompt, options: list[Option]) -> Iterator[Item]:
    """A menu line for each name among the options. Several of one name get a submenu."""
    for name in dict.fromkeys(option.name for option in options):
        forms = [option for option in options if option.name == name]
        if len(forms) == 1:
            verb = "switch " if forms[0].purpose is Purpose.MODE else ""
            yield _item(prompt, forms[0], f"{name}: {verb}{forms[0].detail}".removesuffix(": "))
            continue
        items = option_forms(prompt, forms)
        refusal = forms[0].refusal if all(item.refusal for item in items) else None
        submenu = partial(prompt.open_menu, name, items)
        launching = all(option.zone for option in forms) and forms[0].purpose is Purpose.COMMAND
        lead = text("launch", "faint") if launching and not forms[0].genre else price(forms[0])
        note = Text.assemble(lead, (" ▸", "faint"))
        detail = partial(
            _detail, prompt, evolve(forms[0], gear=None, foresee=None, outlook=None), refusal
        )
        answers = tuple(option.id for option in forms)
        yield Submenu(name, submenu, note, refusal, detail=detail, answers=answers)


def option_forms(prompt: Prompt, forms: list[Option]) -> list[Item]:
    """The lines for options of one name, each labelled by its target or its detail."""
    return [_item(prompt, option, _subject_label(prompt, option)) for option in forms]


def submenu_item(prompt: Prompt, heading: Option, label: Line) -> Item:
    """The line for an option that has more options under it, which are made when it is opened."""

    def submenu() -> Prompt:
        options = sorted(heading.more() if heading.more else (), key=lambda option: option.detail)
        return prompt.open_menu(heading.name, option_forms(prompt, options))

    refusal = None if heading.refusal == HEADING else heading.refusal
    detail = partial(_detail, prompt, heading, refusal)
    return Submenu(label, submenu, text("▸", "faint"), refusal, detail=detail)


def _subject_label(prompt: Prompt, option: Option) -> str:
    if option.target:
        return f"{prompt.battle[option.target].name} ({option.target})"
    return option.detail[:1].upper() + option.detail[1:]


def _detail(prompt: Prompt, option: Option, refusal: str | None, width: int) -> Iterator[Line]:
    yield ruled(option.name, width)
    yield from [text(f"Not now: {refusal}.", "notice")] if refusal else ()
    yield from consequence_lines(prompt.battle, option, _dealt(option))
    yield from explanation(prompt.host.content, option)


def _item(prompt: Prompt, option: Option, label: str) -> Item:
    if option.more:
        return submenu_item(prompt, option, label)
    detail = partial(_detail, prompt, option, option.refusal)
    act = option_action(prompt, option)
    note = text("your Action", "faint") if option.takes_action else price(option)
    return Item(
        label,
        act,
        marked_note(note, prompt.battle, option, _dealt(option)),
        option.refusal,
        final=True,
        detail=detail,
        zone=option.zone,
        answers=(option.id,),
        hint=option.title,
    )
