from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.party.intermission import ideas, opponents, upkeep
from ggg_tui.party.intermission.called_match import CalledMatch
from ggg_tui.party.intermission.called_test import CalledTest, Roller
from ggg_tui.party.intermission.changes import ConflictError
from ggg_tui.season.spans import KNOCKED_OUT
from tests.content import CONTENT
from tests.party.intermissions import answer, on_disk, play_at_random, table, told

FACES = range(1, 11)
LOUT = opponents.stranger("Lout")


def called(test="Hacking", advantages=0, disadvantages=0, **terms):
    return CalledTest(Roller("Rei", test, "", advantages, disadvantages), **{"themes": ()} | terms)


def chance(session, test):
    return test.options(session.preview())[0].chance


def labels(session):
    return [option.label for option in session.prompt.options]


@pytest.mark.parametrize(
    ("test", "odds"),
    [
        (called(), Fraction(1, 2)),
        (called(advantages=1), Fraction(3, 4)),
        (called(advantages=1, disadvantages=2), Fraction(1, 4)),
        (called(advantages=2, dn=23), Fraction(3, 100)),  # Traded for a second die: 19 or 20.
        (called(tries=3), Fraction(7, 8)),
        (called(first_step="Stealth", first_dn=7), Fraction(8, 10) * Fraction(3, 4)),
        (called(opposed=Roller("Kai")), Fraction(1, 2)),
    ],
)
def test_the_odds_are_exact(test, odds):
    assert chance(table(), test) == odds


def test_a_skill_may_go_with_any_attribute():
    session = table(Rei=["Electronics (Adept)"])
    session.file.change(lambda party: party.members[0].rebuild(_prodigy(party.members[0])))
    test = CalledTest(Roller("Rei", "Hacking", "fitness"))
    assert chance(session, test) == 1 - Fraction(3, 10) ** 2  # Fitness 6, with an Advantage.


def _prodigy(member):
    return member.bare_values | {"pilot": member.values["pilot"] | {"nature": "Prodigy"}}


def test_the_other_side_of_a_contest_has_its_own_dice():
    strong = Roller(opponents.with_rank(LOUT, "fitness", 6), "Fitness", advantages=1)
    leads = [mine + 4 - max(theirs) - 6 for mine, *theirs in product(FACES, repeat=3)]
    wins, losses = sum(n > 0 for n in leads), sum(n < 0 for n in leads)
    session, test = table(), called("Fitness", opposed=strong)
    assert chance(session, test) == Fraction(wins, wins + losses)
    session.start(test.play)
    answer(session, "9")
    assert session.prompt.title == "Lout, with +6, to beat 13"
    answer(session, "7 2", "9", "3 6")  # A tie, and then 13 against 12.
    assert told(session)[-1] == "Rei wins."


def test_two_helpers_cannot_remove_one_disadvantage_twice():
    session = table(Rei=(), Kai=(), Ana=())
    test = called(disadvantages=1, helpers=("Kai", "Ana"))

    def passes(results):
        good, bad = 0, 1
        for result in results:
            bad = bad + 1 if result <= 5 else max(0, bad - 1) if result <= 10 else bad
            good += result > 10
        net = good - bad
        return 1 - Fraction(1, 2) ** (net + 1) if net >= 0 else Fraction(1, 2) ** (1 - net)

    assert chance(session, test) == sum(map(passes, product(range(5, 15), repeat=2))) / 100
    session.start(test.play)
    answer(session, "3", "3")
    assert session.prompt.line.words == "Roll d10. Type what it shows."
    answer(session, "6")
    assert told(session)[-1] == "Rei passes."


def test_traits_miracles_and_genre_powers_are_offered_and_paid_for():
    session = table(Rei=["Ingenious", "Lucky", "Force (Adept)"], Kai=["Athletics (Master)"])
    session.start(called("Climbing", dn=13, themes=("bane",)).play)
    assert {"by Ingenious", "by Force", "by Synchro Attack with Kai"} <= set(labels(session))
    answer(session, "by Force", "1 1", "Try Again")
    assert "Rei draws on Owes money: Try Again!" in told(session)
    answer(session, "5 5")  # Two Advantages, traded. The price is 1, and 1 for each 5 of 14.
    rei = on_disk(session)
    assert (told(session)[-1], rei.genre, rei.layers()) == ("Rei passes by 1.", 0, [3, 0, 0])


def test_with_no_dn_a_method_is_offered_for_its_higher_result():
    session = table(Rei=["Jack of all Trades"])
    session.start(called(dn=0).play)
    assert [each.note for each in session.prompt.options] == ["mean 9.5", "mean 11.2"]
    answer(session, "by Jack of all Trades", "2 7")
    assert told(session)[-1] == "Rei gets 11."


def test_the_file_keeps_the_damage_of_an_ether_drive():
    session = table(Rei=["Ether Drive (Force: Levitation)"])
    session.start(called("Climbing").play)
    answer(session, "by Ether Drive (Levitation)", "6 6")
    assert on_disk(session).layers("Ether Drive (Levitation)") == [3, 0, 0]


def test_a_mid_scene_upgrade_is_a_debt_in_the_file_until_it_is_undone():
    session = table()
    session.start(called(themes=("reason",)).play)
    answer(session, "by Mid-Scene Upgrade: Ingenious")
    assert [*map(str, on_disk(session).traits)] == ["Ingenious"]
    session.undo()
    assert (on_disk(session).traits, on_disk(session).genre) == ([], 1)


def test_a_typo_is_refused_and_a_wrong_face_is_corrected():
    session = table()
    session.start(called(disadvantages=1, tags=frozenset({"dangerous"})).play)
    asked = session.prompt
    assert asked.title == "Rei, Electronics, DN 10"
    assert asked.line.words == "Roll 2d10, and keep the worst. Type every face."
    with pytest.raises(InputError, match="no face"):
        session.answer("7 33")
    answer(session, "7 3")
    assert on_disk(session).layers() == [3, 0, 0]
    session.undo()
    answer(session, "7 8")
    assert (on_disk(session).layers(), told(session)[-1]) == ([0, 0, 0], "Rei passes by 1.")
    assert session.file.text().startswith("# Thursdays.")


def test_undoing_does_not_change_the_games_dice():
    session = table(real_dice=False)
    for _ in range(3):
        session.start(ideas.roll_an_idea)
    before = told(session)
    session.undo()
    session.start(ideas.roll_an_idea)
    assert (told(session), len(set(before))) == (before, 6)


def test_marked_damage_breaks_layers_and_is_healed_from_the_deepest():
    session = table()
    session.start(upkeep.plot_armor)
    answer(session, "Rei > Mark Damage", "9", "6 6")  # A lost second Layer is a Disadvantage.
    assert session.prompt.title == "Rei, Willpower, DN 15"
    answer(session, "10 10")
    assert (on_disk(session).layers(), KNOCKED_OUT.get(on_disk(session))) == ([4, 4, 1], 1)
    for answers in ("Rei > Heal some Damage", "3"), ("Rei > Bring round",):
        session.start(upkeep.plot_armor)
        answer(session, *answers)
    session.start(upkeep.end_scene)
    assert (on_disk(session).layers(), KNOCKED_OUT.get(on_disk(session))) == ([0, 2, 0], 0)


def test_a_theme_earns_a_genre_point_and_then_pays_for_no_power():
    session = table()
    session.start(upkeep.genre_points)
    answer(session, "Rei > Award: Justice")
    assert on_disk(session).genre == 2
    session.start(called("Willpower", dn=30, themes=("reason",)).play)
    answer(session, "1")
    assert session.prompt is None
    for _ in range(2):
        session.start(upkeep.genre_points)
        answer(session, "Rei > Spend: Troll")
    session.start(upkeep.genre_points)
    assert session.prompt.options[0].under[-1].refusal == "has none"


def test_the_gm_chooses_for_an_opponent_who_has_surprise():
    session = table()
    session.start(CalledMatch(("Rei", "Kai"), (), (LOUT,), -1, themes=()).play)
    assert session.prompt.title == "Lout's Turn"
    answer(session, "Attack Kai", "2 7")  # 7, Fitness 4 and Tension 1, against Defense 9.
    assert on_disk(session, "Kai").layers() == [3, 0, 0]
    answer(session, "5", "1", "5")  # Rei's Genre Point breaks what would be a tie.
    assert told(session)[-1] == "Round 1: Rei, Lout, Kai"
    answer(session, "The GM steps in > Give an Advantage", "Attack Lout", "1 8", "5")
    assert told(session)[-2:] == ["Lout is defeated.", "The Match goes to Rei and Kai."]


def test_pilots_on_the_second_side_have_their_points_powers_and_allies():
    session = table(Rei=(), Kai=["Leadership"], Ana=["Combat (Adept)"])
    session.start(CalledMatch(("Rei",), ("Kai", "Ana")).play)
    answer(session, "5", "6", "1")
    assert "Kai, Initiative: [6]+1 = 7" in told(session)
    answer(session, "Genre Powers > Synchro Attack > Rei, with Ana", "1 5")
    answer(session, "Give in")
    assert told(session)[-1] == "The Match goes to Kai and Ana."
    assert (on_disk(session).layers(), on_disk(session, "Kai").genre) == ([1, 0, 0], 0)


def test_the_log_names_the_deathblows_behind_an_attacks_numbers():
    session = table(Rei=["Finisher (1)", "Precise (1)"])
    session.start(CalledMatch(("Rei",), (), (LOUT,), 1, themes=()).play)
    # Surprise cancels the second Deathblow's Disadvantage. 4 + 4 + twice 1 beats Defense 9 by 1.
    answer(session, "Call Finisher", "Call Precise", "Attack Lout", "4")
    assert "Rei attacks Lout, calling Finisher and Precise." in told(session)
    assert "Lout takes 2 Damage." in told(session)


def test_opponents_whose_names_differ_only_in_case_are_told_apart():
    assert opponents.renamed_apart(LOUT, ["lout", "Lout 2"]).name == "Lout 3"


def test_a_hidden_fighter_must_be_found_before_being_attacked():
    session = table(Rei=["Invisibility Device"], Kai=["Finisher (1)"])
    session.start(CalledMatch(("Rei",), ("Kai",), themes=()).play)
    answer(session, "9", "1", "Invisibility Device", "3 3")
    assert [each for each in labels(session) if "Rei" in each] == ["Search for Rei"]
    answer(session, "Search for Rei", "3", "The GM steps in > End the Match")
    assert told(session)[-3] == "Rei is found."
    assert told(session)[-1] == "The Match ends with no winner."


def test_edits_made_meanwhile_are_kept_and_never_overwritten():
    session = table()
    session.start(CalledMatch(("Rei",), ("Kai",), themes=()).play)
    answer(session, "9", "1")
    session.file.change(lambda party: party.member("Kai").earn(5))
    answer(session, "Attack Kai", "6")
    assert (on_disk(session, "Kai").xp, on_disk(session, "Kai").layers()) == (5, [2, 0, 0])
    session.file.change(lambda party: party.member("Kai").heal(0))
    with pytest.raises(ConflictError, match="the wounds of Kai"):
        session.undo()
    answer(session, "Something else", "Attack Kai")
    with pytest.raises(ConflictError):
        answer(session, "4")
    assert (session.prompt, on_disk(session, "Kai").layers()) == (None, [0, 0, 0])


def test_an_answer_that_cannot_be_written_has_not_happened():
    session = table()
    session.start(upkeep.genre_points)
    session.file.path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        answer(session, "Rei > Award: Troll")
    assert told(session) == []
    session.file.path.chmod(0o644)
    answer(session, "Rei > Award: Troll")
    assert on_disk(session).genre == 2


@pytest.mark.parametrize(("typed", "word"), [("00", "wakes up"), ("70", "3G-Bomb"), ("1", "unit")])
def test_an_episode_idea_goes_by_the_books_number(typed, word):
    session = table()
    session.start(ideas.roll_an_idea)
    answer(session, typed)
    assert word in told(session)[-1]
    assert len(set(ideas.episode_ideas(CONTENT).values())) == 100


def test_a_units_pilot_can_be_an_opponent():
    assert opponents.pilot_of_unit(CONTENT, "power").name == "Julia Campbell"
    with pytest.raises(InputError, match="has no pilot"):
        opponents.pilot_of_unit(CONTENT, "Bravery")


def test_help_at_the_table_says_nothing_of_bonds():
    session = table()
    test = evolve(called(), helpers=("Kai",))
    details = [line.words for line in test.options(session.preview())[0].details]
    assert details == ["First Kai: d10 + 4 Intellect", "d10 + 4 Intellect, DN 10"]


def test_random_play_keeps_the_file_in_step_and_can_all_be_undone():
    play_at_random(0, steps=30)
