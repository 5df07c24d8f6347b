"""Every rules entry works and is tested, and the engine knows none of the abilities."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from ggg_tui.common.names import fold
from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.hooks import HOOKS, Ability, Condition
from ggg_tui.rules.sheet import Kind
from tests.content import CONTENT
from tests.effects import tallied

ROOT = Path(__file__).parents[1]
PLAYED = CONTENT.named(*(set(Kind) - {Kind.TERM, Kind.CONDITION, Kind.NATURE}))
# Dock is one of the eleven Actions, and its refusals must say what there is to dock in.
MENTIONABLE = {"Base Unit"}


def has_behaviour(entry):
    if entry.kind is Kind.ACTION:
        return entry.name in ACTIONS
    if behaviour := Ability.registry.get(entry.name):
        hooked = any(getattr(behaviour, hook) is not getattr(Ability, hook) for hook in HOOKS)
        return hooked or bool(behaviour.flags)
    # The rest are applied as a sheet is read. Plain Terrain is the absence of any rule.
    is_numbers = entry.attributes and entry.kind in (Kind.CHASSIS, Kind.ARCHETYPE)
    return bool(is_numbers) or entry.choice == "custom weapon" or entry.name == Terrain.PLAIN


def test_every_entry_has_behaviour():
    assert [name for name in PLAYED if not has_behaviour(CONTENT.entries[name])] == []


def test_every_behaviour_has_an_entry():
    assert {
        *Ability.registry,
        *Condition.registry,
        *ACTIONS,
    } - CONTENT.rulebook.entries.keys() == set()


def test_no_optional_entry_takes_a_name_of_the_rulebooks():
    assert {*map(fold, CONTENT.entries)} & {*map(fold, CONTENT.optional)} == set()


def marks_in(source):
    """Read from the source, so that it does not matter which tests this run has collected."""
    module = ast.parse(source)
    constants = {ast.unparse(n.targets[0]): n.value for n in module.body if type(n) is ast.Assign}
    return {
        value.value
        for test in ast.walk(module)
        if isinstance(test, ast.FunctionDef) and test.name.startswith("test_")
        if not any(re.search(r"mark\.(skip|xfail)\b", ast.unparse(d)) for d in test.decorator_list)
        for decorator in test.decorator_list
        for call in ast.walk(decorator)
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "pytest.mark.entry"
        for argument in call.args
        if isinstance(value := constants.get(ast.unparse(argument), argument), ast.Constant)
    }


@cache
def marked():
    sources = (path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    return {name for source in sources if "mark.entry" in source for name in marks_in(source)}


def test_every_entry_has_a_marked_test():
    untested = [name for name in (*PLAYED, *CONTENT.optional) if name not in marked()]
    assert not untested, "; ".join(untested)


def test_every_mark_names_an_entry():
    assert marked() - CONTENT.rulebook.entries.keys() == set()


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ('@pytest.mark.entry("ECS", "Slam")\ndef test_it(): ...', {"ECS", "Slam"}),
        ('NAME = "ECS"\n@pytest.mark.entry(NAME)\ndef test_it(): ...', {"ECS"}),
        ('@pytest.mark.entry("ECS")\ndef helper(): ...', set()),
        ('@pytest.mark.skip\n@pytest.mark.entry("ECS")\ndef test_it(): ...', set()),
        ('# @pytest.mark.entry("ECS")\ndef test_it(): ...', set()),
    ],
)
def test_only_a_test_that_runs_counts_as_marked(source, names):
    assert marks_in(source) == names


def abilities_named_in(source):
    """In a string or by class. Comments and docstrings may give examples."""
    nodes = list(ast.walk(ast.parse(source)))
    prose = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in prose)
    strings = {value for value in constants if isinstance(value, str)}
    words = {n.id for n in nodes if isinstance(n, ast.Name)}
    words |= {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    text = "\n".join(strings)
    return {
        name
        for name in tallied() | set(CONTENT.named(Kind.KEYWORD))
        if name in strings
        or re.sub(r"\W", "", name.title()) in words
        or (name not in MENTIONABLE and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
    }


def test_the_core_names_no_ability():
    files = (ROOT / "ggg_tui" / "rules").rglob("*.py")
    found = {path.name: abilities_named_in(path.read_text("utf-8")) for path in files}
    assert "hooks.py" in found
    assert {file: names for file, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ('if gear.name == "Base Unit": ...', {"Base Unit"}),
        ('key = f"Die for Me!:{n}"', {"Die for Me!"}),
        ("isinstance(each, abilities.InvincibleFrame)", {"Invincible Frame"}),
        ('"""Such as ECS."""\nreason = "no Base Unit"', set()),
    ],
)
def test_a_name_in_the_core_would_be_found(source, names):
    assert abilities_named_in(source) == names
