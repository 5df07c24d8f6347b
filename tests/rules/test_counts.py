"""What abilities count on a unit."""

import re
from inspect import getmembers
from pathlib import Path

from ggg_tui.rules.counts import Count, Counts, Declared
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.sheet import Gear, Kind
from ggg_tui.rules.state import Unit
from tests.skirmish import Skirmish, at, grunt, gunner

ROOT = Path(__file__).parents[2]
GUN, GUNPOD = Gear("Gun", Kind.WEAPON), Gear("Gunpod", Kind.WEAPON)


def two_units():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt()))
    return s.A, s.x


def test_each_ability_has_counts_of_its_own_even_when_it_inherits_them(monkeypatch):
    monkeypatch.setattr(Ability, "registry", dict(Ability.registry))

    class Grudge(Ability, name="Grudge"):
        anger, fear, shared = Count(), Count(), Count("Heat")
        hits = Counts[Gear, Unit]()

    class Spite(Grudge, name="Spite"):
        pass

    unit, foe = two_units()
    for change, kind in enumerate((Grudge, Spite), 1):
        for count in kind.anger, kind.shared, kind.times_used, kind.hits.of(GUN, foe):
            count.add(unit, change)
    assert (Grudge.fear.get(unit), Grudge.anger.get(foe)) == (0, 0)
    assert unit.uses == {
        "Grudge": 1,
        "Grudge:anger": 1,
        "Grudge:hits:Gun:x": 1,
        "Spite": 2,
        "Spite:anger": 2,
        "Spite:hits:Gun:x": 2,
        "Heat": 3,
    }


def test_clearing_spares_a_count_whose_name_only_starts_alike():
    unit, foe = two_units()
    hits = Counts[Gear, Unit]("Spin")
    for count in hits.of(GUN, foe), hits.of(GUNPOD, foe), Count("Spinner"):
        count.add(unit)
    hits.clear(unit, GUN)
    assert list(unit.uses) == ["Spin:Gunpod:x", "Spinner"]
    hits.clear(unit)
    assert list(unit.uses) == ["Spinner"]


def test_a_copy_of_a_unit_counts_on_its_own():
    unit, _ = two_units()
    heat, copy = Count("Heat"), unit.copy()
    heat.set(copy, 4)
    assert (heat.get(unit), heat.get(copy)) == (0, 4)


def test_no_number_of_an_entry_hides_a_count():
    entries = Skirmish(A=at("B2", gunner()), x=at("E2", grunt())).battle.rulebook.entries
    for kind in *Ability.registry.values(), *Condition.registry.values():
        counts = dict(getmembers(kind, lambda member: isinstance(member, Declared)))
        assert counts.keys().isdisjoint(entries[kind.name].numbers), kind.name


def test_only_the_counts_module_looks_up_or_spells_a_key():
    look_up = re.compile(r"(?<!self)\.uses(\[|\.get\(f?\"|\.items\(|\.keys\()")
    sources = (path for path in (ROOT / "ggg_tui").rglob("*.py") if path.name != "counts.py")
    assert [path.name for path in sources if look_up.search(path.read_text("utf-8"))] == []
