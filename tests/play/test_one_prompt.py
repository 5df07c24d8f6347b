"""One enemy attack asks a person once whether to react, and once for all its Maims."""

import pytest
from attrs import evolve

from ggg_tui.play.ahead import later_options
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.undo import undo
from ggg_tui.records.record import Ahead
from ggg_tui.rules.events import Used
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.state import Fate
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction, Timing
from ggg_tui.ui.battle.screen import BattleScreen
from tests import prompt_counts
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, gunner, mecha, order
from tests.staging import from_skirmish
from tests.sweeps import in_soak
from tests.ui.player import Player

GUARDED = mecha(powers=["Impregnable Defense"], head=["Long Rifle"], legs=["Bombardment"])
GUARDS = ("A:A/Impregnable Defense", "B:B/Impregnable Defense")
NO_UPGRADE = {"Mid-Scene Upgrade": "never"}


@pytest.fixture(autouse=True)
def tens(request, monkeypatch):
    """Every die shows a 10, so a `gunner` deals 10 Damage, or 5 through Impregnable Defense."""
    if "seeded" not in request.node.name:
        monkeypatch.setattr("ggg_tui.rules.referee.seeded_faces", lambda _, n, d: (10,) * d.count)


def fired_on(gun=None, reflexes=NO_UPGRADE, folder=None, **squad):
    """A match in which a Grunt has just fired on A."""
    s = Skirmish(x=at("B2", gunner(tier="grunt", gun=gun)), **squad)
    player, gm = solo_seats()
    match = from_skirmish(s, (evolve(player, reflexes=reflexes), gm), folder)
    match.answer(order("Attack", "Gun", "A"), by_hand=False)
    match.run()
    return match


def blasted(**keys):
    """A Blast of 11 Damage on two units, which leaves both of their Maims to the squad."""
    gun = {"blast": True, "penetrating": 1}
    return fired_on(gun, A=at("E2", GUARDED, **keys), B=at("E3", GUARDED, **keys))


def say(match, answer, **ahead):
    match.answer(answer, Ahead(**ahead))
    match.run()
    return match.decision


def used(match):
    return [(each.unit, each.name) for each in match.record.events() if isinstance(each, Used)]


def test_the_prompt_comes_while_a_reroll_is_open_and_lists_what_comes_later():
    match = blasted()
    assert match.decision.moment.timing is Timing.ROLLED
    later = later_options(match.decision, match.view_of("player"), [NO_UPGRADE])
    assert tuple(window.key(option) for window, option in later) == GUARDS


def test_what_was_chosen_is_used_in_its_own_window_and_what_was_not_is_kept():
    match = blasted()
    assert not isinstance(say(match, PASS, use=GUARDS[1:]), Reaction)
    while isinstance(match.decision, Pick):
        say(match, match.decision.choices[0])
    assert used(match) == [("B", "Impregnable Defense")]
    assert (match.battle["A"].damage, match.battle["B"].damage) == (11, 6)


def test_a_reaction_that_is_set_to_ask_still_asks():
    match = fired_on(
        reflexes={"Impregnable Defense": "ask"}, A=at("E2", GUARDED), B=at("K8", mecha())
    )
    assert match.decision.moment.timing is Timing.ROLLED
    assert say(match, PASS).moment.timing is Timing.INCOMING


@pytest.mark.parametrize(("answer", "fate"), [("B/Not so Fast", Fate.RETREATED), (PASS, None)])
def test_a_unit_escapes_if_the_defense_that_was_tried_fails_but_not_after_a_pass(answer, fate):
    match = fired_on(A=at("E2", mecha(), damage=25), B=at("K8", mecha()))
    assert not isinstance(say(match, answer), Reaction)
    assert (("A", "Live Another Day") in used(match)) is (fate is not None)


def test_all_the_maims_of_a_blast_are_chosen_at_once():
    match = blasted(genre=0, deepest=1)
    assert (match.decision.subject, match.decision.later) == ("A", ("B",))
    assert isinstance(say(match, "legs", maims=(("B", "head"),)), Turn)
    assert (match.battle["A"].maimed, match.battle["B"].maimed) == (("legs",), ("head",))


def three_levels():
    """25 Damage is odd, so the squad chooses the first Maim and the third."""
    return fired_on({"penetrating": 15}, A=at("E2", GUARDED, genre=0))


def test_a_later_maim_that_the_enemy_has_taken_falls_to_the_area_that_matters_least():
    match = three_levels()
    assert match.decision.later == ("A",)
    assert isinstance(say(match, "legs", maims=(("A", "head"),)), Turn)
    first, theirs, last = match.battle["A"].maimed
    assert (first, theirs, last in ("torso", "arms")) == ("legs", "head", True)


def test_what_was_settled_survives_a_resume_in_the_middle_of_the_attack(tmp_path):
    gun = {"blast": True, "penetrating": 1}
    match = fired_on(gun, folder=tmp_path, A=at("E2", GUARDED), B=at("E3", GUARDED))
    assert isinstance(say(match, PASS, use=GUARDS[1:]), Pick)
    match = Match.resume(CONTENT, match.save.path)
    assert isinstance(say(match, "torso"), Turn)
    assert used(match) == [("B", "Impregnable Defense")]


def test_undo_asks_again():
    match = blasted(genre=0, deepest=1)
    say(match, "legs", maims=(("B", "head"),))
    assert undo(match, "player") is None
    say(match, "torso", maims=(("B", "arms"),))
    assert match.battle["B"].maimed == ("arms",)


def test_space_adds_a_line_to_the_one_that_is_chosen():
    match = blasted()
    with Player(lambda: BattleScreen(match)) as player:
        assert "Impregnable" in player.text
        player.press("4 space down enter")
        assert used(match) == [("A", "Impregnable Defense"), ("B", "Impregnable Defense")]


def test_the_hint_points_at_a_later_reaction():
    match = fired_on(A=at("E2", GUARDED, damage=22), B=at("K8", mecha()))
    assert match.decision.moment.timing is Timing.ROLLED
    with Player(lambda: BattleScreen(match)) as player:
        assert player.screen.prompts[0].suggest(PASS) == "Impregnable Defense"


def test_one_enter_confirms_every_maim():
    match = blasted(genre=0, deepest=1)
    with Player(lambda: BattleScreen(match)) as player:
        assert "▸A Torso   B Torso" in player.text  # It is empty.
        player.press("up right down enter")
        assert (match.battle["A"].maimed, match.battle["B"].maimed) == (("head",), ("arms",))


def test_two_maims_of_one_unit_never_share_an_area():
    match = three_levels()
    with Player(lambda: BattleScreen(match)) as player:
        assert "▸A Torso   A Arms" in player.text
        assert "▸A Arms   A Torso" in player.press("3").text
        assert "A Arms  ▸A Legs" in player.press("right 3 down").text


@pytest.mark.parametrize("battles", [3, in_soak(8)])
def test_no_attack_asks_twice_in_seeded_battles(battles):
    reactions, maims = prompt_counts.counts(range(battles))
    assert (max(reactions), max(maims)) == (1, 1)


def target_locked(reflexes):
    """A match in which a Rival with secrets has used a Power, and A could counter it."""
    rival = gunner(tier="rival", powers=["Target Lock"], legs=["Bombardment"])
    counter = mecha(powers=["Counter Intelligence"])
    s = Skirmish(x=at("B2", rival, secret=True), A=at("E2", counter), B=at("E5", mecha()))
    player, gm = solo_seats()
    match = from_skirmish(s, (evolve(player, reflexes=reflexes), gm))
    match.answer(next(o.id for o in match.decision.options if o.name == "Target Lock"))
    assert match.decision.moment.timing is Timing.POWER
    return match


def test_a_power_that_prepares_an_attack_raises_no_prompt_of_its_own():
    assert target_locked({}).automatic().answer == PASS


def test_a_prompt_lists_every_data_scanner_under_one_heading():
    match = target_locked({"Counter Intelligence": "ask"})
    with Player(lambda: BattleScreen(match)) as player:
        assert player.text.count("Data Scanner") == 1
        player.choose("Data Scanner").choose("B Powers")
        assert ("B", "Data Scanner") in used(match)
