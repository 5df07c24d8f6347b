from tests.homebrew_pack import BUOY, edited, install
from tests.ui.player import Player


def test_a_packs_campaign_is_begun_from_the_season_menu():
    install()
    with Player() as player:
        player.choose("Season").choose("Breakwater").choose("Begin")
        assert [member.draft.sheet.name for member in player.screen.run.crew] == ["Paladin", "Tug"]


def test_the_title_and_the_season_menu_tell_of_a_broken_pack():
    install(edited(BUOY, "dn = 12", ""))
    with Player() as player:
        player.settle()
        assert "The pack Tides is set aside" in player.text
        assert "set aside" in player.choose("Season").text
        assert "Breakwater" not in player.text
