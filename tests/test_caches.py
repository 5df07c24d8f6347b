"""Caches are bounded, are emptied when they say, and never outlast a change of numbers."""

import ast
from pathlib import Path

from attrs import evolve

from ggg_tui.common.caches import battle_cache, cached_property, clear_battle_caches, process_cache
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import profile_of
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.state import State
from tests.skirmish import Skirmish, at, grunt, gunner

SOURCE = Path(__file__).parents[1] / "ggg_tui"


def test_a_cache_keeps_only_its_last_results():
    computed = []
    cached = process_cache(2)(computed.append)
    for number in 1, 2, 2, 3, 1:
        cached(number)
    assert computed == [1, 2, 3, 1]


def test_the_end_of_a_battle_empties_only_the_battle_caches():
    for_battle, for_process = battle_cache(1)(object), process_cache(1)(object)
    before = for_battle(), for_process()
    assert for_battle() is before[0]
    clear_battle_caches()
    assert (for_battle() is before[0], for_process() is before[1]) == (False, True)


def test_a_cached_property_is_worked_out_once_for_each_object():
    class Holder:
        @cached_property
        def made(self):
            return object()

    one, other = Holder(), Holder()
    assert one.made is one.made is not other.made


def test_an_unbounded_cache_is_made_only_inside_a_function():
    def names_outside_functions(node):
        if isinstance(node, ast.Name):
            yield node.id
        parts = node.decorator_list if type(node) is ast.FunctionDef else ast.iter_child_nodes(node)
        for part in parts:
            yield from names_outside_functions(part)

    sources = {path: path.read_text("utf-8") for path in SOURCE.rglob("*.py")}
    users = {name: source for name, source in sources.items() if "local_cache" in source}
    assert users
    for name, source in users.items():
        assert "local_cache" not in names_outside_functions(ast.parse(source)), name


def test_the_gm_sees_a_number_that_has_changed_between_battles():
    battle = Skirmish(A=at("B2", gunner("Ballistic", {"heavy": 1})), x=at("C2", grunt())).battle
    entries = battle.rulebook.entries

    def damage_at_range_1(heavy_range):
        heavy = evolve(entries["Heavy"], numbers={"range": heavy_range})
        fresh = Battle(
            battle.setup, Rulebook({**entries, "Heavy": heavy}), State.opening(battle.setup)
        )
        shots = matchup(profile_of(fresh, fresh["A"]), profile_of(fresh, fresh["x"]), 1).shots
        guns = (
            shot for shot in shots if shot.band.weapon == "Gun" and shot.band.action == "Attack"
        )
        return next(s.damage.mean for s in guns if s.band.least <= 1 <= s.band.most)

    # Half the die, rounded up. Standing still keeps the better of two, unless Heavy cancels it.
    assert (damage_at_range_1(2), damage_at_range_1(0)) == (3.0, 3.8)
