"""`ggg sheet`, in Markdown and in HTML."""

import io
import json
import re
from pathlib import Path

import pytest
from attrs import evolve

from ggg_tui.cli import run_command
from ggg_tui.data import codex, library
from ggg_tui.data.codex import look_up
from ggg_tui.rules.sheet import Gear, Kind, Weapon
from ggg_tui.season.on_foot.abilities.bases import SingleUse
from ggg_tui.season.on_foot.abilities.deathblows import Deathblow
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.ui.paper.pages import operation_pages, unit_page
from tests.content import CONTENT
from tests.homebrew import brew
from tests.homebrew_pack import install
from tests.pack_rules import HARPOONER, WHALING
from tests.paper import Printed, markdown_words, print_both_ways
from tests.party.parties import night_shift, written
from tests.surprises import BRAVERY, OPENING
from tests.sweeps import sampled

MAXWELL = '[[enemy]]\nunit = "Maxwell"\nzone = "K2"\n'
SECRETS = """
[[enemy]]
unit = "Majesty"
zone = "H1"
round = 3
hidden = true
leader = true
[[ally]]
unit = "Convoy"
zone = "C2"
round = 2
hidden = true
[[hazard]]
zones = "D1-E2"
round = 4
hidden = true
[[trigger]]
name = "The Toll"
when = "reach"
zones = "G1-G3"
say = "Nobody crosses for free!"
[[trigger.enemy]]
unit = "Power"
zone = "J3"
[[trigger.terrain]]
zones = "F1-F3"
terrain = "extreme"
[[trigger.objective]]
task = "reach"
zones = "L2"
"""
MARKUP = '<script>"|*a*{{ 7*7 }}'


@pytest.fixture
def both(ggg, tmp_path):
    """The Markdown and the HTML that some arguments give."""

    def run(*arguments):
        printed, path = ggg("sheet", *arguments), tmp_path / "sheet.html"
        assert (printed.status, printed.err) == (0, "")
        assert ggg("sheet", *arguments, "--html", path, "--force") == (0, f"Wrote {path}\n", "")
        return printed.out, path.read_text("utf-8")

    return run


def words(sources):
    return markdown_words(sources[0]), Printed(sources[1]).words


def trial(*tables):
    return brew("operations", "trial.toml", "\n".join((OPENING, *tables)))


def test_the_players_part_is_the_same_whatever_is_hidden(both):
    plain = both(trial(BRAVERY, MAXWELL), "--players")
    assert both(trial(BRAVERY, MAXWELL, SECRETS), "--players") == plain
    assert all("Bravery" in each and "Maxwell" in each for each in words(plain))


@pytest.mark.parametrize("tier", ["rival", "boss"])
def test_the_players_part_is_the_same_whatever_secret_gear_there_is(both, tier):
    def printed(weapon):
        unit = f'name = "Masked"\ntier = "{tier}"\nchassis = "Eagle"\nfiat = "It has a {weapon}."'
        brew("units", "masked.toml", f'{unit}\n[areas]\narms = ["{weapon}"]')
        return both(trial(MAXWELL.replace("Maxwell", "Masked")), "Masked", "--players")

    assert printed("Long Rifle") == printed("Radiant Fist")


def test_the_players_are_told_of_a_reinforcement_but_not_where_nor_of_a_later_stage(both):
    later = '[[enemy]]\nunit = "Majesty"\nzone = "H1"\nround = 3'
    path = trial(MAXWELL, later, '[[enemy]]\nunit = "Laplace"\nafter = "Maxwell"')
    for each in words(both(path, "--players")):
        assert ("Majesty" in each, "H1" in each, "Laplace" in each) == (True, False, False)
    assert all("In the place of Maxwell (ma)" in each for each in words(both(path)))


def test_the_roster_has_every_secret_and_comes_after_the_players_part(both):
    secrets = ["Majesty", "The Toll", "Nobody crosses for free!", "Power", "Merge"]
    secrets += [
        "Extreme Terrain in D1-E2",
        "Extreme Terrain in F1-F3",
        "Reach L2",
        "H1. In Round 3",
    ]
    for each in words(both(trial(BRAVERY, MAXWELL, SECRETS))):
        players, _, roster = each.partition("GM's roster")
        assert [word for word in secrets if word in players or word not in roster] == []


def test_the_map_has_its_terrain_and_units_in_their_zones(both):
    text, page = both(trial(BRAVERY), "--players")
    heads, first, second, _ = text.split("```")[1].strip("\n").splitlines()
    assert (first[heads.index("L") :], second[heads.index("F")]) == (".b1", "#")
    assert 'class="terrain defensive"><path class="ground" d="M200 40h40v40h-40z"' in page
    assert re.findall(r'="translate\((.*?)\)', page) == ["460.0 20.0"]


def test_a_members_boxes_are_filled_in(both):
    state = 'xp = 33\ngenre_points = 3\nwounds = [0, 1, 4]\ndamage = 8\nmaimed = ["legs"]'
    text, page = both(night_shift(paladin=f"{state}\ndebts = {{ Fame = 2 }}").path)
    # Paladin has Threshold 6 and Energy 5, and its pilot has Willpower 4.
    levels, layers = [(6, 6), (6, 2), (6, 0), (6, 0)], [(4, 0), (4, 1), (4, 4)]
    lasting = [each for each in Printed(page).boxes if each != (1, 0)]  # Without its single uses.
    assert lasting[:10] == [*levels, (5, 0), (10, 3), *layers, (30, 3)]
    assert re.findall(r'class="lost"></i>(\w+)', page) == ["Legs"]
    assert "| 1 | ☒☒☒☒☒☒ | Legs |\n| 2 | ☒☒☐☐☐☐ |  |" in text
    assert "| Plot Armor | ☐☐☐☐ / ☒☐☐☐ / ☒☒☒☒ |\n| XP: 33 |" in text
    assert all("Owes 2 Debt for Fame" in each for each in words((text, page)))


ARSENAL = """
name = "Arsenal"
tier = "rival"
chassis = "Eagle"
fiat = "A test."
archetypes = ["Invincible Frame"]
powers = ["G-Buster", "Signature Weapon (Rocket)"]
enhancements = { evasion = 1 }
areas = { head = ["Rocket", "Rocket"], arms = ["Bit", "Ray"], legs = ["Jury Rig", "Over-Booster"], other = ["Sidekick (Pup)"] }
set.Pup = { gear = ["Jury Rig"], build = "Tough" }
custom.Rocket = { type = "Missile", keywords = ["One-Shot"] }
custom.Bit = { type = "Ballistic", keywords = ["Remote"] }
custom.Ray = { type = "Beam" }
pilot.traits = ["Lucky", "Gamer", "Precise (2)", "First-Aid Nanomachines"]
"""  # noqa: E501


def test_limited_uses_remotes_and_sidekicks_have_boxes(both):
    text, page = both(brew("units", "arsenal.toml", ARSENAL))
    once = ["Invincible Frame", "Rocket", "Over-Booster", "G-Buster: Ray", "Mid-Scene Upgrade"]
    uses = dict.fromkeys([*once, "Signature Weapon (Rocket)"], 1)
    uses |= {"Jury Rig": 3, "Pup's Jury Rig": 3}
    rows = re.findall(r"Uses of (.+?) (☐+)", markdown_words(text))
    assert sorted((name, len(boxes)) for name, boxes in rows) == sorted(uses.items())
    pieces = re.findall(r"\| (\w+) \(Evasion (\d+), Armor (\d+).*Launched ☐ / Destroyed ☐ ", text)
    assert pieces == [("Bit", "13", "4"), ("Pup", "5", "8")]
    traits = re.findall(r"\| (\w+)[^|]* \| Trait \| (☐*) \|", text)
    assert traits == [("Lucky", "☐"), ("Gamer", ""), ("Precise", "☐☐"), ("First", "☐☐☐")]
    sizes = [size for size, _ in Printed(page).boxes]
    assert (sorted(sizes[6:18]), sizes[-3:]) == ([*[1] * 10, 3, 3], [1, 2, 3])


def test_each_enemy_has_its_own_uses_and_the_players_see_none_that_is_secret(both):
    brew("units", "arsenal.toml", ARSENAL)
    path = trial(*(MAXWELL.replace("Maxwell", "Arsenal").replace("K2", z) for z in ("K1", "K2")))
    text, page = both(path)
    assert (text.count("Launched ☐"), Printed(page).words.count("Launched")) == (4, 4)
    for each in words(both(path, "Arsenal", "--players")):
        assert [word for word in ("Rocket", "Pup", "Bit", "Jury Rig") if word in each] == []


def test_a_members_spent_uses_are_crossed_off(both):
    state = 'loans = ["First-Aid Nanomachines"]\nuses = { "episode:First-Aid Nanomachines" = 2 }'
    text, page = both(night_shift(paladin=state).path)
    assert ("| Borrowed | ☒☒☐ |" in text, (3, 2) in Printed(page).boxes) == (True, True)


def test_every_entry_that_says_its_uses_are_limited_has_boxes():
    limited = re.compile(r"(once|times) an Operation", re.IGNORECASE)
    beam = Gear("Ray", Kind.WEAPON, weapon=Weapon("Beam", 0, 5))
    arms = [evolve(beam, weapon=Weapon(kind, 0, 5)) for kind in CONTENT.weapon_types]
    sheet = evolve(library.shipped_unit(CONTENT, "Paladin"), gear=tuple(arms))
    for entry in (each for each in CONTENT.entries.values() if limited.search(each.text)):
        if entry.kind not in codex.GLOSSARY:
            abilities = CONTENT.rulebook.abilities(Gear(entry.name, entry.kind))
            assert [each for a in abilities for each in a.tallies(sheet)], entry.name
    for entry in CONTENT.of_kind(Kind.TRAIT).values():
        ability = PilotAbility.registry[entry.name]
        is_limited = issubclass(ability, SingleUse | Deathblow) or "doses" in entry.numbers
        assert entry.span == (ability.span if is_limited else ""), entry.name


def test_a_debt_is_no_broken_rule_and_a_loan_has_its_text(both):
    for each in words(both(Path(__file__).parents[1] / "stored/party-1.toml")):
        assert ("Paladin owes 8 UP" in each, "Against the build rules" in each) == (True, False)
        assert look_up(CONTENT, "First-Aid Nanomachines")[0].text in each


def test_a_dead_member_is_listed_and_has_no_sheet(both):
    for each in words(both(night_shift(paladin='death = "Held the gate"').path)):
        assert ("Dead: Held the gate" in each, "Aura Blade" in each) == (True, False)


def test_a_boss_is_never_maimed_and_a_grunt_has_no_genre_points(both):
    boss, grunt = both("Maxwell"), both("Bravery")
    assert ("Maimed |" in boss[0], 'class="maim"' in boss[1]) == (False, False)
    assert ("Maimed |" in grunt[0], 'class="maim"' in grunt[1]) == (True, True)
    assert (Printed(boss[1]).boxes[5:], Printed(grunt[1]).boxes[5:]) == ([(10, 2)], [])


def test_a_roster_has_a_design_once_and_only_under_its_rule_set(both):
    enemy = BRAVERY.replace("Bravery", "Dawn Hammer")
    design = "Anvil of Morning"
    off = both(trial(enemy))[0]
    on = both(brew("operations", "on.toml", f'variants = ["supermoves"]\n{OPENING}{enemy}'))[0]
    assert (off.count(f"| {design} |"), on.count(f"| {design} |")) == (0, 1)


def test_homebrew_has_its_own_text_and_house_rules_are_named(both):
    install(WHALING, "whaling")
    printed = both(brew("units", "h.toml", HARPOONER), "Kagutsuchi", "--pack", "Whaling")
    for each in words(printed):
        assert "A barbed chain as long as a street." in each
        assert ("House rules: Whaling" in each, "House rule: " in each) == (True, True)


def test_users_words_stay_text(both):
    typed = json.dumps(MARKUP)
    unit = f"""name = {typed}\ndescription = {typed}\nchassis = "Eagle"\nfiat = {typed}
        areas.arms = [{typed}]\nbonus.armor = 1
        custom.{typed} = {{ type = "Beam", range = "0-3", text = {typed} }}
        pilot = {{ name = {typed}, backstory = {typed}, bane = {typed} }}"""
    path = brew("units", "odd.toml", unit)
    assert [each.count(MARKUP) for each in words(both(path))] == [9, 11]
    party = f"name = {typed}\n[member.A]\nunit = {typed}\nseat = '<b>|*a*'\n[battles]\na = {typed}"
    for each in words(both(written(party).path)):
        assert (each.count("<b>|*a*"), each.count(MARKUP) > 10) == (2, True)
    enemy = f'[[enemy]]\nunit = {typed}\nzone = "K1"\n[[trigger]]\nround = 2\nname = {typed}'
    text = f"briefing = {typed}\ngoal = {typed}\n{OPENING}{enemy}\nsay = {typed}"
    path = brew("operations", "odd.toml", text.replace('"Trial"', typed))
    assert all(each.count(MARKUP) > 10 for each in words(both(path)))


def test_markdown_that_goes_to_a_file_is_utf_8_in_any_locale(monkeypatch):
    path = brew("units", "k.toml", 'name = "機体"\nchassis = "Eagle"')
    monkeypatch.setattr("sys.stdout", file := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert run_command(["sheet", str(path)], lambda: CONTENT) == 0
    file.flush()
    assert file.buffer.getvalue().decode().split()[:2] == ["#", "機体"]


def test_the_page_needs_nothing_else(both):
    assert not re.search(r"url\(|@import|https?:", both("Paladin", "Glory at the Gate")[1])


def test_a_file_is_replaced_only_by_force_and_never_one_that_is_printed(ggg, tmp_path):
    (path := tmp_path / "mine.html").write_text("Mine.")
    assert "--force replaces it" in ggg("sheet", "Paladin", "--html", path).err
    assert ggg("sheet", "Paladin", "Nobody", "--html", path, "--force").status == 2
    assert path.read_text() == "Mine."
    unit = brew("units", "h.toml", HARPOONER)
    assert ggg("sheet", unit, "--html", unit, "--force").status == 2
    assert unit.read_text("utf-8") == HARPOONER
    assert ggg("sheet", "Paladin", "--force") == (2, "", "--force goes with --html\n")


def test_what_has_no_sheet_is_refused(ggg):
    install(WHALING, "whaling")
    for name in "Whaling", "Hiryu":
        status, out, err = ggg("sheet", "Paladin", name)
        assert (status, out, "so it has no sheet" in err) == (2, "", True)


@pytest.mark.parametrize("name", sampled(library.shipped_operations(CONTENT), 1))
def test_a_shipped_operation_is_printed(name):
    operation = library.find_operation(CONTENT, name)
    for each in print_both_ways(operation_pages(operation)):
        assert all(
            starter.name in each
            for starter in operation.to_setup().everyone
            if not starter.formation
        )


@pytest.mark.parametrize("name", sampled(library.shipped_units(CONTENT), 2))
def test_a_shipped_unit_has_the_text_of_every_entry(name):
    (file,) = library.unit_index(CONTENT).meanings(name)
    own = [gear for gear in file.build.sheet.gear if not gear.lock.startswith("reserve")]
    for each in print_both_ways([unit_page(CONTENT, file.build)]):
        assert CONTENT.entries[file.build.sheet.chassis].text in each
        assert [g.name for g in own if CONTENT.rulebook.entry_of(g).text not in each] == []
