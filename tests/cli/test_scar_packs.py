from ggg_tui.season import scars
from tests.homebrew_pack import DOCS, install
from tests.season.campaigning import begun, start_battle

BARNACLES = (DOCS / "pilots.md").read_text("utf-8").split("```toml\n")[1].split("```")[0]


def install_barnacles(text=BARNACLES):
    return install({"pack.toml": 'name = "Tides"', "scars/barnacles.toml": text})


def test_a_packs_scar_is_checked_and_works_under_its_own_name(ggg):
    install_barnacles()
    assert ggg("check", "Tides") == (0, "Tides: legal, 1 scar\n", "")
    run = (season := begun()).run
    run.crew[0].scars = ["Barnacles"]
    assert scars.described(run, "Barnacles").endswith("in the thrusters: -2 Evasion.")
    battle = start_battle(season).battle
    abilities = battle.kit(next(iter(battle.state.units.values()))).abilities
    assert [each.evasion for each in abilities if each.name == "Barnacles"] == [2]


def test_check_names_the_mistake_in_a_scar(ggg):
    folder = install_barnacles(BARNACLES.replace("Warped Thrusters", "Bond"))
    assert 'no Scar is called "Bond"' in ggg("check", folder / "scars/barnacles.toml")[2]
