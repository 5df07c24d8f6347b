"""The operation editor, by keys and the mouse."""

from functools import partial

import pytest

from ggg_tui.builder.editor import drafts
from ggg_tui.builder.editor.forms import has_form
from ggg_tui.builder.editor.session import EditingSession
from ggg_tui.builder.operation_document import Edit
from ggg_tui.data import library
from ggg_tui.play.estimate import WinTally
from ggg_tui.play.tuning import Offer, Tuning
from ggg_tui.play.tuning.change import Change, Kind
from ggg_tui.rules.grid import Zone
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.editor.menu import editor_for
from ggg_tui.ui.editor.screen import DRAFT_DELAY, Editor
from ggg_tui.ui.kit import settings
from ggg_tui.ui.kit.keymap import Keymap
from tests.content import CONTENT
from tests.data.test_editing import FORD
from tests.party.parties import night_shift
from tests.ui.player import Player


@pytest.fixture
def path(tmp_path):
    (tmp_path / "ford.toml").write_text(FORD)
    return tmp_path / "ford.toml"


def editing(name, **keys):
    return Player(editor_for(CONTENT, str(name)), **keys)


def choose(player, label):
    """Pick the line of the editor's page that has these words."""
    menu = player.screen.state.page.menu
    place = next(n for n, row in enumerate(menu.items) if label in str(row.label))
    return player.press("1234567890ABCDEF"[place])


def drag(player, *labels):
    """Drag over Zones of a 12x8 map at 80x24, where each is four columns by two rows."""
    first, *rest = [(4 + 4 * zone.x, 2 + 2 * zone.y) for zone in map(Zone.parse, labels)]
    player.give("down", *first, 1)
    for place in rest:
        player.give("drag", *place, 1)
    return player.give("up", *(rest or [first])[-1], 1)


def test_an_operation_with_a_twist_is_drawn_played_and_saved(looks_like, home):
    with Player(lambda: Editor(EditingSession(CONTENT))) as player:
        looks_like(player, "editor-new.txt")
        assert "no enemy yet" in player.press("f").screen.error
        looks_like(player.press("7"), "editor-units.txt")
        drag(player.press("enter enter"), "K6")
        drag(player.press("3"), "E2", "E5")
        drag(player, "K6", "L8")
        player.press("up up 4 space left up enter")
        choose(player.press("0"), "An ambush").choose("Danube")
        looks_like(drag(player, "G1"), "editor-enemy.txt")
        choose(choose(player.press("escape"), "A trigger"), "A unit falls")
        choose(choose(player, "Bravery").press("escape"), "Someone speaks").type("Fall back!")
        looks_like(
            choose(player, "Terrain changes").press("enter escape escape"), "editor-twist.txt"
        )
        assert isinstance(player.press("f").screen, BattleScreen)
        player.run(player.app.back_to_base)
        player.settle().press("s").type("Night Road")
    operation = library.find_operation(CONTENT, "Night Road")
    enemies = [(each.call_sign, str(each.zone), each.hidden) for each in operation.enemies]
    assert enemies == [("Bravery", "J4", False), ("Bravery", "L8", False), ("Danube", "G1", True)]
    assert operation.field.rows[1:6] == (*["....#......."] * 3, "....#.....^^", "..........^^")
    (trigger,) = operation.triggers
    assert (trigger.lines[0].words, len(trigger.terrain)) == ("Fall back!", 1)
    assert list(drafts.folder().iterdir()) == []


def test_the_gms_table_leads_to_a_copy_whose_name_must_be_its_own(looks_like, home):
    with Player(size=(140, 45)) as player:
        looks_like(player.choose("GM's table").choose("Operation editor"), "editor-menu.txt")
        player.choose("Glory at the Gate").press("s enter")
        assert (home / "operations" / "glory-at-the-gate-2.toml").exists()


def test_a_wide_screen_shows_the_secrets_in_words(looks_like, path):
    with editing(path, size=(140, 45)) as player:
        looks_like(player.press("tab"), "editor-wide.txt")


def test_an_escort_asks_for_its_ally_and_then_for_its_zones():
    with Player(lambda: Editor(EditingSession(CONTENT))) as player:
        editor = player.screen
        choose(choose(player.press("7 enter enter 9"), "A goal"), "Escort").choose("Convoy")
        drag(drag(player, "A1"), "L1", "L3")
        (goal,) = editor.session.document.operation().objectives
        assert (goal.units, list(map(str, goal.zones))) == (("Convoy",), ["L1", "L2", "L3"])
        player.press("z z")
        assert editor.state.page.title == "Goals"  # The pages of the undone goal have closed.


def test_a_mistake_leads_to_its_key(looks_like, path):
    path.write_text(FORD.replace("round = 4", "round = 400\ncolour = 1"))
    with editing(path) as player:
        looks_like(player.press("i"), "editor-mistakes.txt")
        player.press("enter enter escape enter enter").type("4").press("s")
    assert path.read_text() == FORD


def test_a_file_that_is_not_toml_is_mended_as_text(looks_like, path):
    path.write_text("x" + FORD.replace("Friday", "Fri\x1bday"))
    with editing(path) as player:
        looks_like(player, "editor-text.txt")
        assert isinstance(player.press("delete escape").screen, Editor)
        player.press("s")
    assert path.read_text() == FORD.replace("Friday", "Fri\ufffdday")


def test_saving_over_a_file_that_has_changed_takes_a_yes(path):
    with editing(path) as player:
        player.press("5 up left enter")
        path.write_text(FORD + "# Later.\n")
        assert "has changed on disk" in player.press("s").text
        assert "Replace ford.toml?" in player.press("enter enter").text
        assert path.read_text().endswith("# Later.\n")
        player.press("enter")
    assert path.read_text() == FORD.replace("..~..#", "..~+.#")


def test_leaving_keeps_a_draft_unless_it_is_discarded(path):
    with editing(path) as player:
        player.press("5 up left enter q enter")
    with editing(path) as player:
        assert player.press("enter").screen.session.layout.field.rows[0] == "..~+.#"
        player.press("q d")
    assert (list(drafts.folder().iterdir()), path.read_text()) == ([], FORD)


def test_a_briefing_is_in_the_draft_before_it_is_finished(path):
    with editing(path) as player:
        player.press("C 2 G o enter n o w w backspace")
    with editing(path) as player:
        assert player.press("enter").screen.session.layout.get(("briefing",)) == "Go\nnow"


def test_an_offer_of_the_tuner_is_one_edit(looks_like, path, monkeypatch):
    edits = Edit(("time_limit",), 6), Edit(("enemy", 0, "damage"), 2)
    change = Change(Kind.CLOCK, "clock", "set a limit of {6} Rounds", 1, edits, 0)
    offer, asked = Offer((change,), WinTally(70, 100), True), []

    async def search(_, request):
        asked.append((request.aim, request.open_intents))
        yield Tuning(request.aim, WinTally(90, 100), (offer,), 200, (), 1)

    monkeypatch.setattr("ggg_tui.ui.editor.tuning.in_background", search)
    with editing(path) as player:
        session, tuner = player.screen.session, player.press("t 1").screen.state.page
        with monkeypatch.context() as patch:
            patch.setattr(player.app, "works_in_background", True)
            player.run(partial(tuner.menu.pick, 2))
        looks_like(player.settle(), "editor-tune.txt")
        player.press("enter")
        assert (asked, session.document.operation().time_limit) == ([(0.7, False)], 6)
        player.press("z")
        assert session.document.text == FORD
        assert "set a limit" in player.press("s t").text.lower()  # Saving keeps the offers.


def test_the_cursor_stays_on_the_offer_that_is_being_read(path, monkeypatch):
    def limit(rounds):
        edits = (Edit(("time_limit",), rounds),)
        change = Change(Kind.CLOCK, "clock", f"set a limit of {rounds} Rounds", 1, edits, 0)
        return Offer((change,), WinTally(70, 100), True)

    async def search(_, request):
        yield Tuning(request.aim, WinTally(90, 100), (limit(5), limit(6), limit(7)), 100, (), 0.5)
        tuner.menu.move(2)
        yield Tuning(request.aim, WinTally(90, 100), (limit(7), limit(5), limit(6)), 200, (), 1)

    monkeypatch.setattr("ggg_tui.ui.editor.tuning.in_background", search)
    with editing(path) as player:
        tuner = player.press("t").screen.state.page
        with monkeypatch.context() as patch:
            patch.setattr(player.app, "works_in_background", True)
            player.run(partial(tuner.menu.pick, 2))
        player.settle().press("enter")
        assert player.screen.session.document.operation().time_limit == 6


def test_the_odds_say_which_intents_they_had_and_a_long_name_leaves_room(path):
    path.write_text(FORD.replace("The Ford", "Ford " * 12))
    with editing(path) as player:
        top = player.press("5 up left enter").lines[0]
        assert top.endswith("unsaved measuring the odds, hidden intents")
        assert player.press("t 2").lines[0].endswith("open intents")
        assert [each.setup.open_intents for each in player.screen.encounters()] == [True]


def test_the_draft_follows_each_repaint_and_a_failure_is_shown(path):
    def paint():
        player.press("left enter")._wait(player.pilot.pause(2 * DRAFT_DELAY))
        return player.settle().text

    with editing(path) as player:
        player.press("5 up")
        paint()
        (file,) = drafts.folder().glob("*.json")
        assert drafts.read_draft(CONTENT, file).fields.text == FORD.replace("..~..#", "..~+.#")
        file.chmod(0o444)
        assert "NOT SAVED" in paint()
        file.chmod(0o644)
        assert "NOT SAVED" not in paint()


def test_a_change_whose_repaint_crashes_is_in_the_draft(path, monkeypatch):
    def crash():
        with editing(path) as player:
            player.press("5 up left")
            monkeypatch.setattr(Editor, "redraw", lambda _: 1 / 0)
            player.press("enter")

    with pytest.raises(ZeroDivisionError):
        crash()
    (draft,), _ = drafts.unfinished_drafts(CONTENT)
    assert draft.fields.text == FORD.replace("..~..#", "..~+.#")


def test_settings_from_before_the_editor_keep_their_keys():
    problems = []
    chosen = settings.read({"keys": {"undo": "d", "save": "t", "export": "y"}}, problems).keys
    assert (problems, Keymap(chosen).changeable["remove"]) == ([], "ctrl+d")


def test_a_party_stands_in_for_the_suggested_squad_without_changing_the_file(path):
    night_shift(paladin="damage = 9")
    with editing(path) as player:
        editor = player.screen
        choose(choose(choose(player, "Name, briefing"), "Squad"), "Party").choose("Night Shift")
        request = editor._tuner._wanted(1)
        assert [each.sheet.name for each in request.entrants] == ["Paladin", "Kagutsuchi"]
        assert [each.setup for each in editor.encounters()] == [request.setup()]
        assert editor.session.document.text == FORD
        assert player.press("f").screen.match.battle["PA"].damage == 9


def test_a_unit_chosen_for_the_squad_does_not_head_the_list_of_enemies(path):
    with editing(path) as player:
        choose(choose(choose(player, "Name, briefing"), "Squad"), "Another unit").choose("Wagner")
        assert str(player.press("escape escape 7").screen.menu.items[0].label) == "Bravery"


@pytest.mark.parametrize("name", library.shipped_operations(CONTENT))
def test_each_unit_has_the_tag_that_it_has_in_battle(name):
    layout = EditingSession.open(CONTENT, name).layout
    setup = library.find_operation(CONTENT, name).basic_setup()
    placed = (each for each in setup.everyone if each.allied or each.id.islower())
    shown = ((layout.tags[piece.place], piece.call_sign) for piece in layout.pieces)
    assert sorted(shown) == sorted((each.id, each.name) for each in placed)


def test_a_trigger_inside_a_trigger_is_a_mistake_with_no_form(tmp_path):
    nested = '[[trigger]]\nwhen = "round"\n[[trigger.trigger]]\n[[trigger.trigger.enemy]]\n'
    (path := tmp_path / "nested.toml").write_text(FORD + nested, "utf-8")
    layout = EditingSession.open(CONTENT, str(path)).layout
    outer = layout.tables(("trigger",))[-1]
    assert (has_form(layout, outer), has_form(layout, (*outer, "trigger", 0))) == (True, False)
