import pytest

from ggg_tui.builder.workbench import Workbench
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.library import find_unit
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.hangar import screen
from ggg_tui.ui.hangar.menu import HangarMenu
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.kit.text import text
from tests.content import CONTENT
from tests.homebrew import LANCER, brew
from tests.ui.player import Player

ODD_NAME = "[/] 機体 [b]"


class Builder(Player):
    def __init__(self, unit=None, size=(80, 24)):
        self.bench = Workbench.open(CONTENT, str(unit)) if unit else Workbench(CONTENT)
        super().__init__(lambda: Hangar(self.bench), size)

    def go(self, *labels):
        """Choose each line by its hotkey, or walk to one that has none."""
        for label in labels:
            menu = self.screen.menu
            place = [text(item.label).plain.strip() for item in menu.items].index(label)
            if place < len(HOTKEYS):
                self.press(HOTKEYS[place])
            else:
                tens, ones = divmod(place - menu.cursor, 10)
                self.press("pagedown " * tens + "down " * ones + "enter")
        return self

    def buy(self, page, *labels):
        return self.go(page, *labels).press("escape")

    def design(self, area, name, *labels):
        self.go(area, "Design a Weapon", "Name").type(name)
        return self.go(*labels, "Done").press("escape")


def test_queen_minerva_is_built_from_nothing_and_fights(home):
    with Builder() as player:
        player.go("Name").type("Queen Minerva")
        player.buy("Archetypes", "Experimental Reactor")
        player.buy("Enhancements", "Evasion", "Armor", "Armor")
        axe = [*["Accurate"] * 3, *["Penetrating"] * 6, "Hungry", "Technique"]
        player.design("Arms", "Giant Tomahawk", *axe)
        player.design("Head", "Eye Beams", "Type", "Type", "Accurate", "Penetrating", "Hungry")
        player.buy("Torso", "Incinerator", "Anti-Gravity").buy("Legs", "Resupply")
        player.buy("Powers", "Believe in Myself", "Cool Under Pressure", "Impregnable Defense")
        assert "UP 30/30  Enhancements 3/3  Powers 3/3" in player.lines[0]
        player.go("Legs", "Jury Rig")
        assert "Jury Rig: 5 UP short" in player.lines[-1]

        player.press("escape s").type("Queen Minerva")
        built, printed = (
            find_unit(CONTENT, str(home / "units/queen-minerva.toml")),
            find_unit(CONTENT, "Queen Minerva (shipped)"),
        )
        assert (built.gear, built.attributes) == (printed.gear, printed.attributes)
        assert BuildRules(CONTENT, built).up_spent() == 30

        player.press("f")
        assert isinstance(player.screen, BattleScreen)
        assert "Giant Tomahawk" in player.text
        for _ in range(400):
            if isinstance(player.screen, Debrief):
                break
            player.press("enter")
        assert isinstance(player.screen, Debrief)
        player.press("escape")
        assert "UP 30/30" in player.lines[0]


@pytest.mark.parametrize("presses", [1, 2, 3], ids=["grunt", "rival", "boss"])
def test_every_tier_is_rolled_and_goes_to_a_fight_and_back(presses):
    with Builder() as player:
        player.buy("Tier, Arc and more", *["Tier"] * presses, "Arc").press("r f")
        assert isinstance(player.screen, BattleScreen)
        assert isinstance(player.press("q").screen, Hangar)
        assert player.bench.draft.sheet.tier == ["grunt", "rival", "boss"][presses - 1]


def test_forms_a_sidekick_and_a_berserker_are_built_and_have_odds():
    with Builder(size=(140, 45)) as player:
        player.go("Archetypes", "Berserker").press("escape")
        player.buy("Other", "Transformation", "Sidekick", "Tough")
        player.go("Form B", "Name").type("Jet").buy("Head", "Riot Weapon").press("escape")
        player.go("Drone").buy("Gear", "Finger Net").press("escape")
        player.buy("Powers", "Signature Weapon")
        assert player.bench.draft.build.legal
        for label in "Berserk Claws, last Level", "Riot Weapon, Jet", "Finger Net, Drone":
            assert any(line.startswith(f" {label} ") and line[-1] == "%" for line in player.lines)


def test_a_theme_is_turned_through_the_samples_or_typed():
    with Builder() as player:
        player.go("Pilot", "Bane").type("[b]Drinks too much")
        assert "Themes: [b]Drinks too much" in player.text
        assert "Themes: Phobia" in player.press("right").text


def test_a_rival_buys_boss_abilities():
    with Builder() as player:
        player.buy("Tier, Arc and more", "Tier", "Tier")
        player.buy("Archetypes", "Bloodlust").buy("Powers", "Die for Me!")
        assert "UP 15/30  Enhancements 0/3  Powers 3/3" in player.lines[0]


def test_a_combination_is_bought_with_its_team():
    with Builder() as player:
        player.go("Other", "God Combination", "Type the names").type("New Gear, Paladin, Halcyon")
        assert "▸1 ■ God Combination" in player.text
        assert player.bench.draft.sheet.find("God Combination").choices[-1] == "Halcyon"


def test_an_area_tries_no_more_purchases_for_there_being_more_units(monkeypatch):
    tried, why_not = [], Workbench.why_not
    monkeypatch.setattr(Workbench, "why_not", lambda *given: tried.append(1) or why_not(*given))
    with Builder() as player:
        player.go("Arms").press("escape")
        before = len(tried)
        brew("units", "lancer.toml", LANCER)
        player.go("Arms")
    assert len(tried) == 2 * before > 0


def test_a_design_is_renamed_undone_and_removed():
    with Builder("Queen Minerva") as player:
        player.go("Head", "■ Eye Beams", "Name").type("Glare")
        assert player.bench.draft.get(("areas", "head")) == ["Glare"]
        assert "─ Eye Beams ─" in player.press("z").text
        player.go("Remove this Weapon")
        assert "─ Head ─" in player.text
        assert list(player.bench.draft.get(("custom",))) == ["Giant Tomahawk"]


def test_an_unfinished_design_is_dropped():
    with Builder() as player:
        player.go("Other", "Design a Weapon", "Penetrating", "Done")
        assert "goes in head" in player.lines[-1]
        player.go("Remote")
        assert player.bench.draft.build.legal
        player.go("Reliable").press("escape")
        assert not player.bench.unsaved


def test_enter_starts_a_number_again_when_one_more_is_refused():
    with Builder() as player:
        player.go("Enhancements", *["Evasion"] * 3)
        assert player.bench.draft.sheet.enhancements.evasion == 3
        assert player.press("enter").bench.draft.sheet.enhancements.evasion == 0
        player.press("escape").go("Arms", "Design a Weapon", "Returning", "Stray", "Stray")
        assert player.bench.draft.get(("custom", "Custom Weapon", "stray")) is None


def test_weapons_that_do_not_fit_are_a_key_away():
    with Builder() as player:
        player.buy("Arms", "Finger Net", "Riot Weapon", "Incinerator", "Long Rifle", "Lux Cannon")
        assert "Space 1 more" in player.text
        assert "Slam" not in player.text
        assert "Slam" in player.press("space").text


def test_a_simulation_gives_its_result(monkeypatch):
    monkeypatch.setattr(screen, "SIMULATED_BATTLES", 2)
    with Builder("Queen Minerva", (140, 45)) as player:
        assert " of 2 (" in player.press("m").text


def test_another_units_file_is_replaced_only_when_the_player_says_so(home):
    path = home / "units/new-gear.toml"
    path.parent.mkdir(parents=True)
    path.write_text("# Mine.")
    with Builder() as player:
        assert "Replace new-gear.toml?" in player.press("s enter").text
        player.press("escape s").type("second")
        assert path.read_text() == "# Mine."
        assert find_unit(CONTENT, str(path.with_name("second.toml"))).name == "New Gear"
        player.go("Name").type("Third").press("s").type("new-gear").press("enter")
        assert find_unit(CONTENT, str(path)).name == "Third"


def test_a_renamed_unit_is_saved_beside_the_old_one(tmp_path):
    path = tmp_path / "old.toml"
    path.write_text('name = "Old" # Mine.\nchassis = "Eagle"\n')
    with Builder(path) as player:
        player.go("Name").type("New").press("s enter")
    assert find_unit(CONTENT, str(path)).name == "Old"
    assert (tmp_path / "new.toml").read_text() == 'name = "New" # Mine.\nchassis = "Eagle"\n'


def test_an_odd_name_shows_as_typed_from_the_bench_to_the_door(tmp_path):
    with Builder() as player:
        player.go("Name").type(ODD_NAME).design("Arms", ODD_NAME, "Penetrating")
        assert player.text.count(ODD_NAME) == 4
        player.press("s e").type(str(tmp_path))
        assert ODD_NAME in player.press("f").text
    assert (tmp_path / "機体-b.md").read_text("utf-8").startswith(r"# \[/\] 機体 \[b\]")
    with Player(HangarMenu) as player:
        assert ODD_NAME in player.choose(ODD_NAME).lines[0]


@pytest.mark.parametrize(
    ("name", "unit", "labels", "keys"),
    [
        ("new", None, [], ""),
        ("sheet", "Queen Minerva", [], "down"),
        ("area", "Queen Minerva", ["Torso"], "pagedown"),
        ("powers", None, ["Powers", "Pierce"], ""),
        ("choices", None, ["Torso", "Oscillating Armor"], ""),
        ("enhancements", "Queen Minerva", ["Enhancements"], "down"),
        ("designer", "Queen Minerva", ["Arms", "■ Giant Tomahawk", "Returning"], ""),
        ("form", "Halcyon", ["Knight"], "down"),
        ("particulars", None, ["Tier, Arc and more"], "left"),
        ("enemies", None, ["Against"], ""),
        ("name", None, ["Name"], ""),
        ("export", "Queen Minerva", [], "e"),
        ("leave", None, ["Chassis"], "escape"),
    ],
)
def test_the_hangars_screens(looks_like, name, unit, labels, keys):
    with Builder(unit) as player:
        looks_like(player.go(*labels).press(keys), f"hangar-{name}.txt")


def test_the_hangar_when_there_is_room(looks_like):
    with Builder("Halcyon", (140, 45)) as player:
        looks_like(player.press("down"), "hangar-large.txt")


def test_the_door_shows_a_broken_files_mistakes(looks_like, home):
    (home / "units").mkdir(parents=True)
    (home / "units/oops.toml").write_text('name = "Oops"\nchassis = "Eagel"\n')
    with Player(HangarMenu) as player:
        looks_like(player.press("down enter"), "hangar-door.txt")


def test_a_design_is_renamed_after_the_terminal_was_resized_over_the_question():
    with Builder("Queen Minerva") as player:
        player.go("Head", "■ Eye Beams", "Name").resize(119, 24)
        assert "─ Glare: " in player.type("Glare").text
