"""The order that docs/hooks.md publishes is the order of real calls, and mistakes are refused."""

import re
from pathlib import Path

import pytest
from attrs import evolve

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.hooks import HOOKS, Ability, Condition
from ggg_tui.rules.modifiers import Stat
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import Gear, Kind
from ggg_tui.rules.state import Effect, Unit
from tests.skirmish import Skirmish, at, gunner, order

PAGE = (Path(__file__).parents[2] / "docs/hooks.md").read_text("utf-8")
TABLES = {
    section.partition("\n")[0]: re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)
    for section in PAGE.partition("\n## Keeping state")[0].split("\n### ")[1:]
}
UNORDERED = re.findall(r"### (.*)\n\nThese have no order", PAGE)


@pytest.fixture
def calls(monkeypatch):
    """Every hook that fires, with its holder's id where it is given one.

    All gear and Conditions get an ability that overrides every hook and changes nothing.
    """
    recorded = []

    def recording(hook):
        def record(self, *arguments):
            holder = next((each.id for each in arguments if isinstance(each, Unit)), None)
            recorded.append((hook, holder))
            return getattr(Ability, hook)(self, *arguments)

        return record

    monkeypatch.setattr(Condition, "registry", dict(Condition.registry))
    spy = type("Spy", (Condition,), {hook: recording(hook) for hook in HOOKS}, name="Spy")

    class Watched(Rulebook):
        def _abilities(self, gear):
            return (*super()._abilities(gear), spy(self.entries["Aiming"], gear))

    def watched_battle(setup, rulebook, *rest):
        setup = evolve(setup, rules=(Gear("Spy", Kind.TERM),))
        return Battle(setup, Watched(rulebook.entries), *rest)

    monkeypatch.setattr("tests.skirmish.Battle", watched_battle)
    Condition.registry["Shaken"] = spy
    return recorded


def first_calls(calls, hooks):
    return list(dict.fromkeys(hook for hook, _ in calls if hook in hooks))


def duel(**target):
    return Skirmish(A=at("B2", gunner()), x=at("E2", gunner(), **target))


def gathering(calls):
    Skirmish(A=at("B2", gunner(), effects=(Effect("Shaken"),)), x=at("E2", gunner()))


def opening(calls):
    s = Skirmish(A=at("B2", gunner()), x=at("E2", gunner()), formation=True).play()
    assert s.turn.options


def foiling(calls):
    s = Skirmish(A=at("B2", gunner()), x=at("N2", gunner(tier="grunt")), intents=True)
    s.declare("Attack", "Gun", "A").wait()


def using_a_power(calls):
    duel().attack("Gun", "x", 1, "A/Try Again", 1, 1)


def judging(calls):
    s = Skirmish(A=at("B2", gunner()), x=at("C2", gunner()))
    s.turn.why_not(order("Engage", "Gun", "x", to="A2"))
    s.turn.why_not(order("Engage", "Gun", "x"))
    assert s.turn.why_not(order("Attack", "Gun", "x", dials={"none": "such"}))
    assert s.why_not("Attack", "Gun", "x") is None


def maneuvering(calls):
    duel().act("Maneuver", 5, to="C2")


def remote_against_remote(calls):
    sheet = gunner(gun={"remote": "Agile"})
    s = Skirmish(A=at("B2", sheet), x=at("G2", sheet))
    s.play("A/Gun/deploy to C2").wait().play("x/Gun/deploy to F2", "x/Gun/act in your place")
    (target,) = s.battle.pieces(s.A)
    use = s.turn.plan(order("Attack", "Gun", target.id)).use
    calls.clear()
    s.attack("Gun", target.id, 10)
    Attack.of(use, target).active_defenses()


def attacking(calls):
    duel().attack("Gun", "x", 5)


def destroying_and_repairing(calls):
    s = Skirmish(
        A=at("B2", gunner(), damage=3), x=at("E2", gunner(), damage=31), y=at("H2", gunner())
    )
    s.attack("Gun", "x", 5, 10)
    while s.turn.unit is not s.A:
        s.act("Maneuver", 1)
    s.act("Micromanage", 10)


SCRIPTS = {
    "Whenever a unit's abilities are gathered": gathering,
    "Before the unit's Action": opening,
    "When a declared attack is foiled": foiling,
    "When a Power is used": using_a_power,
    "While an order is judged": judging,
    "While an Action is carried out": maneuvering,
    "While an attack is worked out": remote_against_remote,
    "While an attack is made": attacking,
    "When Damage is dealt or repaired": destroying_and_repairing,
    "After an Action": attacking,
}


def test_the_page_lists_every_hook_once_in_the_order_of_the_source():
    assert [hook for table in TABLES.values() for hook in table] == list(HOOKS)


@pytest.mark.parametrize("title", [title for title in TABLES if title not in UNORDERED])
def test_a_table_is_in_firing_order(calls, title):
    SCRIPTS[title](calls)
    assert first_calls(calls, TABLES[title]) == TABLES[title]


def test_a_turn_goes_as_the_page_says(calls):
    (lines,) = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
    timeline = dict(line.split(maxsplit=1) for line in lines.splitlines())
    s = duel()
    assert s.turn.options
    s.attack("Gun", "x", 5, to="C2")
    turn = calls[: calls.index(("on_before_turn", "x"))]
    timed = [hook for hook in HOOKS if hook.startswith(("on_", "offer_"))]
    assert first_calls(turn, timed) == list(timeline)
    holders = {"attacker": {"A"}, "target": {"x"}, "everyone": {"A", "x"}}
    for hook, told in timeline.items():
        assert {unit for each, unit in turn if each == hook} in ({None}, holders.get(told)), hook


@pytest.mark.parametrize("base", [Ability, Condition])
def test_a_second_ability_of_one_name_is_refused(base):
    name, first = next(iter(base.registry.items()))
    with pytest.raises(TypeError, match=f"{first.__name__} has that name"):
        type("Second", (base,), {}, name=name)
    assert base.registry[name] is first


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("atacking", "attacking"),
        ("Defending", "defending"),
        ("on_turn_strat", "on_turn_start"),
        ("turn_end", "on_turn_end"),
        ("offer_when_hit", "offer_on_hit"),
    ],
)
@pytest.mark.parametrize("base", [Ability, Condition])
def test_a_misspelt_hook_is_refused_with_a_suggestion(base, written, meant):
    with pytest.raises(TypeError, match=f"Typo.{written} is not a hook. Did you mean {meant}"):
        type("Typo", (base,), {written: lambda self: None}, name="Typo")
    assert "Typo" not in base.registry


def test_a_misspelt_hook_in_a_mixin_is_refused():
    mixin = type("Mixin", (), {"atacking": lambda self: None})
    with pytest.raises(TypeError, match="atacking is not a hook"):
        type("Mixed", (mixin, Ability), {})


def test_a_helper_method_is_allowed():
    type("Helped", (Ability,), {"_on_guard": lambda self: None, "bonus": lambda self: 1})


def test_the_example_on_the_page_works(monkeypatch):
    monkeypatch.setattr(Ability, "registry", dict(Ability.registry))
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {"Ability": Ability, "Counts": Counts, "Unit": Unit, "Stat": Stat}
    exec(f"from __future__ import annotations\n{code}", names)

    def with_a_grudge(setup, rulebook, *rest):
        entry = Entry("Grudge", Kind.FEATURE, 0, "")
        return Battle(setup, Rulebook({**rulebook.entries, "Grudge": entry}), *rest)

    monkeypatch.setattr("tests.skirmish.Battle", with_a_grudge)
    sheet = evolve(gunner(), gear=(*gunner().gear, Gear("Grudge", Kind.FEATURE)))
    s = Skirmish(A=at("B2", gunner()), x=at("E2", sheet))
    s.attack("Gun", "x", 2).attack("Gun", "A", 2)
    assert (s.x.damage, s.A.damage) == (2, 3)
