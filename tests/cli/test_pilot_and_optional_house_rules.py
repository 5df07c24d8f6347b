"""House rules for pilots' entries and for those of the optional rules."""

from random import Random

import pytest
from attrs import evolve

from ggg_tui.data import codex
from ggg_tui.data.entry_copies import changes
from ggg_tui.data.homebrew import with_packs
from ggg_tui.data.library import first_operation, shipped_units
from ggg_tui.data.pack import read_pack
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.data.rule_sets import switch_on
from ggg_tui.packs.archive import zipped
from ggg_tui.packs.export import bundle
from ggg_tui.play.match import Match
from ggg_tui.play.simulation import Trial
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.on_foot.stores import loan_requests
from ggg_tui.season.prompts import ask
from tests.content import CONTENT, read_unit
from tests.homebrew_pack import install
from tests.pack_rules import extreme_rules, install_rules, under
from tests.season.on_foot import Playing, pilot, scene_of
from tests.soak import random_setup
from tests.sweeps import in_soak

PILOTS = CONTENT.of_kind(Kind.NATURE) | CONTENT.of_kind(Kind.TRAIT)
ENDS = {"least": min, "most": max, "mixed": Random(1).choice}


def test_a_nature_gives_its_new_attributes(ggg):
    content = under("[Ace]\nnumbers = { willpower = 7 }")
    unit = {"name": "A", "chassis": "Eagle", "pilot": {"nature": "Ace"}}
    assert read_unit(content, unit, "").pilot.plot_armor == 21
    assert "willpower 7, not 4" in ggg("rules", "Ace", "--pack", "Tides").out
    assert "Willpower 4" in ggg("rules", "Ace").out


def test_a_trait_is_paid_for_at_its_new_cost(ggg, tmp_path):
    install_rules("[Lucky]\ncost = 4")
    traits = ["Lucky", "Leadership", "Spirit of Steel", "Gamer"]  # 35 PP by the book, of 30.
    (path := tmp_path / "a.toml").write_text(
        f'name="A"\nchassis="Eagle"\n[pilot]\ntraits = {traits}'
    )
    assert "35" in ggg("check", path).out
    assert ggg("check", path, "--pack", "Tides").status == 0


@pytest.mark.parametrize(("cost", "dn"), [(1, 5), (6, 15), (13, 20)])
def test_equipment_of_a_new_cost_is_borrowed_at_the_next_dn_up(cost, dn):
    content = under(f'["Body Suit"]\ncost = {cost}')
    for die, loans in (2, []), (3, ["Body Suit"]):
        rei = pilot(nature="Ace", resources=dn - 5)
        scene = scene_of(rei, dice=[die])
        scene.run.content = content
        Playing(ask("", loan_requests(scene))).choose("Rei > Body Suit")
        assert rei.loans == loans


def test_a_trait_and_a_terrain_of_one_name_are_changed_apart():
    rules = {"rules/a.toml": "[Defensive]\nnumbers = { step = 4 }"}
    rules["rules/b.toml"] = '[Defensive]\ntext = "Walls."'
    install(rules | {"pack.toml": 'name = "Tides"'})
    trait, terrain = sorted(
        codex.look_up(with_packs(CONTENT, ["Tides"]), "Defensive"),
        key=lambda e: e.kind,
        reverse=True,
    )
    assert ("for every 4 of" in trait.text, terrain.text) == (True, "Walls.")


def test_an_optional_entry_shows_its_new_number_with_its_sign():
    mods = under("[Flak]\nnumbers = { penetration = 5 }\n[Crit]\nnumbers = { penetration = -4 }")
    assert mods.optional["Flak"].text.startswith("+5 Penetration.")
    assert mods.optional["Crit"].text.startswith("-4 Penetration.")


def test_every_table_may_be_pasted_as_it_is():
    paths = [BASE_PACK / "rules" / f"{kind}.toml" for kind in (Kind.NATURE, Kind.TRAIT)]
    for path in (*paths, *(path for _, path in CONTENT.entry_files(Kind.OPTIONAL))):
        files = {"pack.toml": 'name = "Tides"', f"rules/{path.name}": path.read_text("utf-8")}
        pack = read_pack(CONTENT, install(files, f"{path.parent.parent.name}-{path.stem}"))
        assert (pack.errors, pack.rules.house_rules) == ([], ())


def test_exported_house_rules_are_those_that_were_on(ggg, monkeypatch, tmp_path):
    def changed(*packs):
        rules = with_packs(CONTENT, packs).homebrew.house_rules
        return {(g.kind, g.name): changes(CONTENT.of_kind(g.kind)[g.name], g) for g in rules}

    first = """
        [Sharp]
        copy_of = "Slow"
        [Slam]
        weapon = { accuracy = 3, keywords = ["Sharp"] }
        ["Bullet Hell"]
        numbers = { dn = [5, 15, 30] }
        levels = ["A", "B", "C"]
        [Eagle]
        attributes = { armor = 9 }
        [Close]
        cost = -2
    """
    install_rules(first, "First")
    rules = {"rules/trait.toml": '[Defensive]\ntext = "Duck."'}
    rules["rules/a.toml"] = "[Slam]\nweapon = { penetration = 4 }"
    install(rules | {"pack.toml": 'name = "Second"'}, "second")
    (unit := tmp_path / "a.toml").write_text('name = "Ours"\nchassis = "Eagle"')
    before = changed("First", "Second")
    files = bundle(with_packs(CONTENT, ["First", "Second"]), [unit])
    (path := tmp_path / "ours.zip").write_bytes(zipped(files))
    monkeypatch.setenv("GGG_HOME", str(tmp_path / "friend"))
    assert ggg("pack", "add", path).err == ""
    assert (changed("Ours"), len(before)) == (before, 5)


@pytest.mark.parametrize("end", [*map(in_soak, ENDS)])
def test_a_season_plays_at_the_limits_of_the_pilots_entries(ggg, end):
    install_rules(extreme_rules(ENDS[end], PILOTS))
    assert len(shipped_units(with_packs(CONTENT, ["Tides"]))) == len(shipped_units(CONTENT))
    assert ggg("sim", "--season", "Hiryu", "--episodes", 6, "-n", 1, "--pack", "Tides").status == 0


def cases():
    for name in CONTENT.rule_sets:
        yield name, "least", 0
        yield from (in_soak(name, end, seed) for end in ENDS for seed in range(1, 6))


@pytest.mark.parametrize(("rule_set", "end", "seed"), [*cases()])
def test_a_rule_set_plays_and_resumes_at_its_limits(rule_set, end, seed, tmp_path):
    own = {name: e for name, e in CONTENT.optional.items() if e.variant in (rule_set, "shared")}
    content = under(extreme_rules(ENDS[end], own))
    if seed < 2:  # With the designs that the game lends, and then with random ones.
        setup = switch_on(content, first_operation(content).to_setup(), [rule_set])
    else:
        setup = evolve(random_setup(seed + len(end), [rule_set]), homebrew=content.homebrew)
    match = Trial(CONTENT, setup, "veteran", "veteran", tmp_path).match(seed)
    while match.battle.state.round <= (3 if seed else 1) and match.advance():
        assert len(match.record.steps) < 2000
    assert Match.resume(CONTENT, match.save.path).record.steps == match.record.steps
