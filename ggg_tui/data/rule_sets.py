"""Finds the optional rule sets, reads units' designs for them, and switches them on."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pkgutil import iter_modules

from attrs import evolve

from ggg_tui.common.caches import process_cache
from ggg_tui.common.names import match
from ggg_tui.common.plugins import PluginError, load_plugins
from ggg_tui.data.content import Content
from ggg_tui.data.reading import Table
from ggg_tui.data.rule_set import RuleSet
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import Kind, Sheet

ENTRY_POINTS = "ggg_tui.rule_sets"  # The group in which an installed package names a `RuleSet`.
NOT_INSTALLED = 'it needs the rule set "{}", which is not installed'
_BUILT_IN = "ggg_tui.rulesets"


@process_cache(1)
def installed() -> dict[str, RuleSet]:
    """Every rule set by name, in menu order. Loading one registers its abilities."""
    folders = iter_modules(import_module(_BUILT_IN).__path__, f"{_BUILT_IN}.")
    found = [import_module(f"{folder.name}.rule_set").RULE_SET for folder in folders]
    for added in load_plugins(ENTRY_POINTS, RuleSet).values():
        if any(each.name == added.name for each in found):
            raise PluginError(f'{type(added).__module__} adds a second rule set "{added.name}"')
        found.append(added)
    return {each.name: each for each in sorted(found, key=lambda each: each.menu_order)}


def every() -> Iterable[RuleSet]:
    """Every rule set, in menu order."""
    return installed().values()


def chosen(*names: str) -> tuple[str, ...]:
    """The names of these rule sets in their usual spelling and order, each once."""
    wanted = {match(name, installed(), "variant") for name in names}
    return tuple(name for name in installed() if name in wanted)


def titles(names: Iterable[str]) -> str:
    """The titles of these rule sets, as one line."""
    return ", ".join(installed()[name].title for name in names)


def typed(options: list[str]) -> tuple[str, ...]:
    """The rule sets that `--variant` options name. Each may list several, with commas."""
    return chosen(*(name for option in options for name in option.split(",")))


def used_by(sheet: Sheet) -> tuple[str, ...]:
    """The names of the rule sets that a unit has designs for."""
    return chosen(*(gear.lock for gear in sheet.dormant))


def switched_on(setup: Setup) -> list[RuleSet]:
    """The rule sets that a battle is played under."""
    return [each for each in every() if any(g.name == each.title for g in setup.rules)]


def missing_from(setup: Setup) -> list[str]:
    """The titles of the rule sets that a saved battle needs and that are not installed."""
    known = {each.title for each in every()}
    return [g.name for g in setup.rules if g.kind is Kind.OPTIONAL and g.name not in known]


def with_designs(content: Content, top: Table, sheet: Sheet) -> Sheet:
    """The sheet with its file's designs in `Sheet.dormant`, where the engine ignores them."""
    for each in every():
        if any(key in top for key in each.keys):
            designs = (evolve(gear, lock=each.name) for gear in each.read(content, top, sheet))
            sheet = evolve(sheet, dormant=(*sheet.dormant, *designs))
    return sheet


def problems(content: Content, sheet: Sheet, xp: int) -> Iterator[str]:
    """The ways in which a unit's designs break their rule sets' build rules."""
    for name in used_by(sheet):
        yield from installed()[name].problems(content, sheet, xp)


def switch_on(content: Content, setup: Setup, names: Iterable[str], finale: str = "") -> Setup:
    """The setup under these rule sets, and under the content's copies and house rules.

    `finale` says whether it ends an Arc or a Season.
    """
    setup, wanted = evolve(setup, homebrew=content.homebrew), set(names)
    on = (each for each in every() if each.name in wanted)
    for rule_set in sorted(on, key=lambda each: each.setup_order):
        setup = rule_set.extend(setup)
        setup = _equipped(content, rule_set, setup, finale)
    return setup


def _equipped(content: Content, rule_set: RuleSet, setup: Setup, finale: str) -> Setup:
    """The setup with every unit equipped. A hidden unit has no say in another's gear."""
    known = setup.without_surprises()

    def equip(starter: Starter) -> Starter:
        is_known = known.starter(starter.id) is not None
        among = known if is_known else evolve(known, starters=(*known.starters, starter))
        return evolve(starter, sheet=rule_set.equip(content, starter, among, finale))

    return setup.with_everyone(equip)
