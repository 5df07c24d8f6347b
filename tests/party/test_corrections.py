"""Correcting a battle that its party has recorded."""

import pytest
from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.party.awards import Award
from ggg_tui.party.battles import open_battles
from ggg_tui.party.benches import PartyRefit
from ggg_tui.party.last_battle import Grade
from ggg_tui.party.model import Method
from ggg_tui.party.party_format import party_values
from ggg_tui.party.recording import correct_battle, keep_old_ending, record_battle
from ggg_tui.play.lobby import Mode
from ggg_tui.play.match import Match
from ggg_tui.play.undo import reopened, undo_points
from ggg_tui.records.folder import saves_folder
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.edits.course import EndBattle
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Fate
from ggg_tui.season.refit import owed
from ggg_tui.season.spans import Span
from tests.content import CONTENT
from tests.party.parties import begun, ended, night_shift, written
from tests.party.test_awards import take_the_field


def unhurt(units):
    pass


def mauled(units):
    units["PA"].damage, units["PA"].maimed = 7, ("legs",)
    units["PA"].injury += 9
    units["PA"].genre = 3


def core_lost(units):
    units["PA"].fate = Fate.DESTROYED
    units["PA" + CORE_MARK] = evolve(units["PA"], id="PA" + CORE_MARK, injury=12)


def recorded(file, change=unhurt, **decisions):
    match = begun(file)
    file.change(lambda party: record_battle(party, ended(match, change), Award(**decisions)))
    return match


def corrected(file, match, change=unhurt, **decisions):
    record = ended(match, change, Side.ENEMY)
    award = evolve(Award.usual(file.read(), record), **decisions)
    file.change(lambda party: correct_battle(party, record, award))
    return file.read().members[0]


@pytest.mark.parametrize(
    ("first", "second", "decisions"),
    [
        (mauled, unhurt, {"ends": Span.SCENE, "keeps_damage": True}),
        (unhurt, mauled, {"ends": Span.SCENE, "keeps_damage": True, "keeps_wounds": True}),
        (unhurt, mauled, {"ends": Span.ARC, "method": Method.PLANNED}),
        (take_the_field, mauled, {"extra_xp": {"Paladin": 3}}),
        (mauled, take_the_field, {}),
        (take_the_field, take_the_field, {}),
        (core_lost, mauled, {"dead": {"Paladin"}}),
    ],
)
def test_a_correction_leaves_the_party_as_the_right_ending_would_have(first, second, decisions):
    file = night_shift(paladin='wounds = [1, 0, 1]\nloans = ["First-Aid Nanomachines"]')
    right = written(file.text(), "right.toml")
    match = recorded(file, first, **decisions)
    corrected(file, match, second)
    record = ended(match, second, Side.ENEMY)
    right.change(lambda party: record_battle(party, record, Award(**decisions)))
    assert party_values(file.read(), {}) == party_values(right.read(), {})


def test_spent_xp_that_a_correction_takes_back_is_owed_and_the_purchase_stays():
    file = night_shift()
    match = recorded(file, intermission=Grade.NONE, operation=Grade.HOT)
    bench = PartyRefit(file, "Paladin")
    bench.buy(bench.draft.with_value(("enhancements", "armor"), 1))  # For 2 UP.
    for _ in range(2):
        paladin = corrected(file, match, operation=Grade.BLAND)
        assert (paladin.xp, paladin.sheet.enhancements.armor, owed(paladin)) == (1, 1, (1, 0))
    assert (file.read().problems, file.read().when) == ([], "Arc 1, Episode 2")
    assert "Paladin owes 1 UP" in paladin.debt_words
    recorded(file)
    assert owed(file.read().members[0]) == (0, 0)


def test_a_correction_keeps_what_has_happened_since():
    file = night_shift()
    match = recorded(file, keeps_damage=True)

    def play_on(party):
        paladin = party.members[0]
        paladin.wound(2)
        paladin.earn(4)
        paladin.set_genre(5)
        paladin.damage = 1

    file.change(play_on)
    paladin = corrected(file, match, mauled)  # Of 9 Damage, Layers of 4 leave 1 in the third.
    assert (paladin.layers(), paladin.xp, paladin.genre, paladin.damage) == ([2, 0, 1], 6, 5, 1)
    corrected(file, match, unhurt)
    file.change(lambda party: party.end(Span.ARC))
    assert corrected(file, match, mauled).layers() == [0, 0, 0]


def test_only_the_last_battle_can_be_corrected():
    file = night_shift()
    first, _ = recorded(file), recorded(file)
    with pytest.raises(InputError, match="not the last"):
        corrected(file, first)


def test_a_new_ending_is_offered_until_the_gm_decides():
    file = night_shift()
    match = begun(file, saves_folder(), Mode.GM)
    match.answer(EndBattle(Side.SQUAD))
    file.change(lambda party: record_battle(party, match.record, Award()))
    assert open_battles(file) == []
    again = reopened(Match.resume(CONTENT, match.save.path), undo_points(match)[0])
    assert [(b.is_over, b.is_correction) for b in open_battles(file)] == [(False, True)]
    again.answer(EndBattle(Side.ENEMY))
    assert [(b.is_over, b.is_correction) for b in open_battles(file)] == [(True, True)]
    file.change(lambda party: keep_old_ending(party, again.record))
    assert (open_battles(file), "victory" in file.text()) == ([], True)
