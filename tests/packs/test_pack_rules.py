"""Reading a pack's `rules/`, and switching its house rules on."""

import pickle
import re
import tomllib

import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.data import codex, entry_limits, library
from ggg_tui.data.homebrew import pack_entries_used, switches, with_packs
from ggg_tui.data.pack import installed_packs, read_pack
from ggg_tui.data.reading import FileError
from ggg_tui.gm.values import usual_repair
from ggg_tui.rules.edits.field import AddUnit
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.sheet import Kind, Weapon
from ggg_tui.rules.state import Effect
from tests import skirmish
from tests.content import CONTENT, read_unit
from tests.homebrew import brew
from tests.homebrew_pack import install
from tests.pack_rules import MANUAL, WHALING, install_rules, under
from tests.skirmish import Skirmish, at, grunt, gunner

FIELD = '["Gravagne Field"]\n'
NEW = '[Shell]\ncopy_of = "{}"\n'.format


def mistakes(rules):
    return "\n".join(map(str, read_pack(CONTENT, install_rules(rules)).errors))


def unit(content, **values):
    return read_unit(content, {"name": "U", "chassis": "Shield"} | values, "")


def test_copies_are_always_on_and_house_rules_only_when_asked_for():
    install(WHALING, "whaling")
    off, on = with_packs(CONTENT), with_packs(CONTENT, ["whaling"])
    for content, cost, armor in (off, 10, 5), (on, 7, 4):
        field, plating = content.entries["Gravagne Field"], content.entries["Blubber Plating"]
        assert (field.cost, field.number("armor")) == (cost, armor)
        assert f"+{armor} Armor" in field.text
        assert plating.text == "Barrier. 2 Energy gives +8 Armor against one hit."
        assert plating.cost == 10
    assert on.entries["Barbed Harpoon"].weapon == Weapon("Ballistic", 1, 4, 2, 3)
    assert "Barbed Harpoon" not in CONTENT.entries
    assert pickle.loads(pickle.dumps(on)).entries == on.entries


@pytest.mark.parametrize(
    "path", sorted((CONTENT.base / "rules").glob("*.toml")), ids=lambda p: p.stem
)
def test_a_table_pasted_from_the_rulebook_changes_nothing(path):
    pack = read_pack(
        CONTENT, install({"pack.toml": 'name = "T"', f"rules/{path.name}": path.read_text("utf-8")})
    )
    assert bool(pack.errors) == (path.stem not in entry_limits.CHANGEABLE)
    assert not pack.rules.house_rules


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('["Gravagne Feld"]\ncost = 1', 'did you mean "Gravagne Field"? A new entry needs copy_of'),
        (FIELD + 'copy_of = "ECS"', "a copy needs a new name"),
        (FIELD + "cost = 31", "cost: must be from 0 to 30"),
        (FIELD + "numbers = { armour = 1 }", 'did you mean "armor"'),
        (FIELD + "numbers = { armor = 1.5 }", "must be a whole number"),
        (FIELD + 'text = "{armour}"', 'no number is called "armour"; did you mean "armor"'),
        (FIELD + 'text = "\\u001b"', "control character"),
        (FIELD + 'area = "core"', "area: cannot differ"),
        (FIELD + "weapon = { accuracy = 1 }", "has no weapon"),
        ("[Pierce]\ncost = 1", "has no cost"),
        ('["Extending Punch"]\nnumbers = { step = 0 }', "step: must be from 1 to 20"),
        ('["Wormhole Assault"]\nnumbers = { energy = 0 }', "energy: must be from 1 to 20"),
        ('["Bullet Hell"]\nnumbers = { dn = [1, 2] }', "must be a list of 3"),
        ('["Bullet Hell"]\nlevels = ["One"]', "levels needs 3 lines"),
        ('["Variable Range"]\nnumbers = { range = [5, 2] }', "least Range is more"),
        ('["Long Rifle"]\nweapon = { max_range = 1 }', "least Range is more"),
        ("[Incinerator]\nweapon = { keywords = [] }", "needs the keyword Blast"),
        ('[Slam]\nweapon = { keywords = ["Remote"] }', "cannot gain the keyword Remote"),
        ('["Power Module"]\nattributes = { threshold = 1 }', "threshold: must stay 0, since"),
        ("[Ace]\nnumbers = { willpower = 0 }", "willpower: must be from 1 to 10"),
        ('[Medicine]\ntext = "Ow."', "cannot change a Skill: it has no numbers"),
        ("[Lucky]\nnumbers = { uses = 2 }", "Lucky has no numbers"),
        ("[Close]\ncost = 1", "cost: must be from -5 to -1"),
        ("[Mothership]\nnumbers = { prepared = 4 }", "prepared: must be from 1 to 3"),
        ("[Overload]\nnumbers = { levels = 2 }", "must stay 1, since the rule of Overload"),
        (NEW("Lucky"), "belongs to pilots or to an optional rule"),
        (NEW("Beam"), "cannot be copied"),
        (NEW("Extreme"), "nothing that a unit can take"),
        (NEW("Burning Glass"), "goes in the pack's prototypes/ folder"),
        ('["A (B)"]\ncopy_of = "ECS"', "none of ( ) , :"),
        (f'[{"x" * 31}]\ncopy_of = "ECS"', "limit of 30 characters"),
        ("cost = 3", "each entry is a table"),
        ("format = 2\n" + FIELD, "format: must be from 1 to 1"),
        ("", "empty"),
    ],
)
def test_a_mistake_is_named(rules, message):
    assert message in mistakes(rules)


def test_the_manual_states_the_limits():
    rows = re.findall(r"^\| (`.*`) \| (-?\d+) \| (\d+) \|$", MANUAL, re.MULTILINE)
    stated = {(int(a), int(b)): tuple(re.findall(r"`(\w+)`", names)) for names, a, b in rows}
    assert stated == entry_limits.NUMBERS
    kinds = set(entry_limits.CHANGEABLE) - {*entry_limits.IN_SEASONS, "nature"}
    used = {name for e in CONTENT.entries.values() if e.kind in kinds for name in e.numbers}
    assert used <= {name for names in stated.values() for name in names}


def test_other_braces_stay_as_typed():
    content = under(FIELD + 'text = "{armor} {0.__class__} {} {{ [b]{hull}"')
    assert content.entries["Gravagne Field"].text == "5 {0.__class__} {} {{ [b]{hull}"


def test_two_packs_may_change_different_numbers_of_one_entry():
    install_rules('["Long Rifle"]\ncost = 2\nweapon = { min_range = 1 }', "Reef")
    install_rules('["Long Rifle"]\nweapon = { accuracy = 4, keywords = ["Slow"] }')
    content = with_packs(CONTENT, ["Tides", "Reef"])
    rifle = content.entries["Long Rifle"]
    assert (rifle.cost, rifle.weapon) == (2, Weapon("Ballistic", 1, 10, 4, keywords=("Slow",)))
    assert codex.heading(rifle).endswith("changed by Reef and Tides")
    assert content is with_packs(CONTENT, ["reef", "tides", "Reef"])


@pytest.mark.parametrize(
    ("theirs", "message"),
    [
        ("min_range = 4", "Reef and Tides both change weapon.min_range of Long Rifle; switch on"),
        ("max_range = 3", "and together its least Range is more than its greatest"),
    ],
)
def test_two_packs_may_not_disagree(theirs, message):
    install_rules('["Long Rifle"]\nweapon = { min_range = 5 }', "Reef")
    install_rules(f'["Long Rifle"]\nweapon = {{ {theirs} }}')
    with pytest.raises(InputError, match=message):
        with_packs(CONTENT, ["Reef", "Tides"])


def test_packs_of_one_name_go_by_their_folders():
    install_rules(FIELD + "cost = 1", folder="old")
    install_rules(FIELD + "cost = 2", folder="new")
    assert list(switches(CONTENT)) == ["new", "old"]
    assert with_packs(CONTENT, ["old"]).entries["Gravagne Field"].cost == 1
    with pytest.raises(InputError, match='say "new" or "old"'):
        with_packs(CONTENT, ["Tides"])


def test_two_packs_may_share_a_copy_but_not_only_its_name():
    install_rules(NEW("ECS"), "Reef")
    install_rules(NEW("ECS"))
    assert with_packs(CONTENT).entries["Shell"].copy_of == "ECS"
    folder = install_rules(NEW("Resupply"))
    assert "Shell" not in with_packs(CONTENT).entries
    assert all("has a different entry of this name" in p.notice for p in installed_packs(CONTENT))
    assert read_pack(CONTENT, folder).errors


def test_a_copy_takes_no_name_from_a_units_own_weapon():
    content = under('["Beam Rifle"]\ncopy_of = "Long Rifle"')
    assert library.shipped_units(content) == library.shipped_units(CONTENT)
    assert library.shipped_unit(content, "Kagutsuchi").find("Beam Rifle").weapon.custom


def test_a_higher_price_binds_the_players_units_and_no_others():
    text = 'name = "Mine"\nchassis = "Shield"\n[areas]\narms = ["Radiant Fist"]\nlegs = ["ECS"]'
    brew("units", "mine.toml", text)
    install({"pack.toml": 'name = "Reef"', "units/u.toml": text.replace("Mine", "Theirs")}, "reef")
    content = under('["Radiant Fist"]\ncost = 30')
    assert set(library.units(CONTENT)) - set(library.units(content)) == {"Mine"}
    with pytest.raises(FileError, match="UP spent: 40, and the limit is 30"):
        library.find_unit(content, "Mine")


def test_a_packs_unit_may_be_built_to_its_own_prices():
    areas = 'head = ["ECS"]\ntorso = ["Gravagne Field"]\narms = ["Power Module", "Jury Rig"]'
    files = {
        "pack.toml": 'name = "T"',
        "units/u.toml": f'name = "U"\nchassis = "Shield"\n[areas]\n{areas}',
    }
    assert read_pack(CONTENT, install(files)).errors
    assert not read_pack(CONTENT, install({"rules/upgrade.toml": "[ECS]\ncost = 5"})).errors


def test_a_copy_has_its_own_numbers_and_uses_in_battle(monkeypatch):
    content = under(
        NEW("Resupply") + "numbers = { uses = 1, energy = 2 }\n[Resupply]\nnumbers = { energy = 3 }"
    )
    monkeypatch.setattr(skirmish, "CONTENT", content)
    s = Skirmish(
        A=at("B2", unit(content, areas={"arms": ["Shell", "Resupply"]}), energy=0),
        x=at("H2", grunt()),
    )
    shell, resupply = (
        content.rulebook.abilities(s.A.sheet.find(n))[0] for n in ("Shell", "Resupply")
    )
    shell.use_on(s.battle, s.A, s.A)
    assert (s.A.energy, shell.why_unavailable(s.A)) == (2, "no uses left")
    assert resupply.uses_spent.get(s.A) == 0
    resupply.use_on(s.battle, s.A, s.A)
    assert s.A.energy == 5


def test_a_copy_of_a_keyword_has_its_own_number_and_counts_as_the_keyword(monkeypatch):
    content = under(NEW("Heavy") + 'numbers = { range = 4 }\n[Lazy]\ncopy_of = "Slow"')
    monkeypatch.setattr(skirmish, "CONTENT", content)
    gun = {"type": "Beam", "range": "0-9", "keywords": ["Shell", "Lazy"]}
    values = {"custom": {"Gun": gun}, "areas": {"arms": ["Gun", "Micro Missiles"]}, "fiat": "-"}
    sheet = unit(content, **values)
    assert codex.weapon_numbers(sheet.find("Gun").weapon).endswith("Shell, Lazy")
    assert [
        (a.name, getattr(a, "range", 0)) for a in content.rulebook.abilities(sheet.find("Gun"))
    ][1] == ("Shell", 4)
    with pytest.raises(FileError, match="Slow Weapons: 2"):
        unit(content, **values | {"fiat": ""})


def test_the_ai_expects_the_repair_that_a_house_rule_gives(monkeypatch):
    monkeypatch.setattr(skirmish, "CONTENT", under("[Micromanage]\nnumbers = { threshold = 2 }"))
    assert usual_repair(Skirmish(A=at("B2", gunner()), x=at("H2", grunt())).battle) == 2


def test_the_copies_that_a_unit_uses_can_be_asked_for():
    rules = {
        "Hull": {"copy_of": "Shield"},
        "Wide": {"copy_of": "Blast"},
        "Mortar": {"copy_of": "Bombardment", "weapon": {"keywords": ["Wide"]}},
        "Screen": {"copy_of": "Custom Barrier"},
        "Unused": {"copy_of": "ECS"},
    }
    content = under(rules)
    sheet = unit(content, chassis="Hull", areas={"arms": ["Mortar", "Overcharger (Screen (Beam))"]})
    used = pack_entries_used(content, [sheet])
    assert {each.gear.name: each.values for _, each in used} == {n: rules[n] for n in [*rules][:4]}
    assert {pack.name for pack, _ in used} == {"Tides"}
    assert tomllib.loads(used[0][1].file.text) == rules
    assert content.entries["Hull"].kind is Kind.CHASSIS


def test_a_copy_of_a_stealth_field_keeps_its_unit_cloaked(monkeypatch):
    content = under(NEW("Stealth Field"))
    monkeypatch.setattr(skirmish, "CONTENT", content)
    s = Skirmish(A=at("B2", unit(content, areas={"core": ["Shell"]})), x=at("H2", grunt()))
    s.A.effects = Effect("Shell"), Effect("Cloaked", amount=1)
    s.battle.end_lapsed_conditions()
    assert [effect.name for effect in s.A.effects] == ["Shell", "Cloaked"]


@pytest.mark.parametrize("line", ["Shell", "Overcharger (Shell)"])
def test_the_gm_cannot_add_a_unit_whose_copy_the_battle_began_without(line, monkeypatch):
    content = under(NEW("ECS"))
    edit = AddUnit("z1", unit(content, areas={"arms": [line]}), "gm", Zone(4, 4))
    for known, refusal in (
        (CONTENT, "it has Shell, which this battle began without"),
        (content, None),
    ):
        monkeypatch.setattr(skirmish, "CONTENT", known)
        assert edit.why_not(Skirmish(A=at("B2", gunner()), x=at("H2", grunt())).battle) == refusal
