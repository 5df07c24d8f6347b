"""A human GM's edits, between Actions and in the middle of them."""

import pytest

from ggg_tui.abilities.special_modes import SpecialMode
from ggg_tui.rules.actions.other import HELD
from ggg_tui.rules.edits.course import CallTest, EndBattle, SetInitiative
from ggg_tui.rules.edits.effects import (
    GiveAdvantages,
    GiveCondition,
    LiftCondition,
    TradeDisadvantages,
    givable_conditions,
)
from ggg_tui.rules.edits.field import (
    MOST_ADDED,
    AddUnit,
    CallIn,
    MoveUnit,
    RemoveUnit,
    SetDuel,
    SetTerrain,
)
from ggg_tui.rules.edits.numbers import ChangeGauge, ChangeMaim, Gauge, SetTension, own_maims
from ggg_tui.rules.events import Edited, Foiled, LevelLost, Told, TurnBegan
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Dice, IllegalAnswerError, Pick
from ggg_tui.rules.setup import Cue, Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Body, Ending, Fate, Outcome
from ggg_tui.rules.windows import Reaction
from tests.abilities.test_combinations import GOD, apart, combine
from tests.content import CONTENT
from tests.invariants import check
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order

zone = Zone.parse
DAMAGE, ENERGY, GENRE = Gauge
HEAD, LEGS = Area.HEAD, Area.LEGS
GUN = gunner(tier="grunt")


def duel(**more):
    """A Dynamic has four Levels of 8, and 6 Energy. Its Gun deals as much Damage as its die."""
    return Skirmish(**{"A": at("B2", gunner(), genre=0), "x": at("E2", GUN)} | more)


def until_asked(s, *answers):
    """Give answers and dice, and stop at whatever is asked next."""
    for answer in answers:
        s.referee.answer((answer,) if isinstance(answer, int) else answer)
    return s.referee.request


def under_fire(**fields):
    """The enemy has hit A for 5, and A may use its ECS."""
    s = Skirmish(x=at("E2", GUN), A=at("B2", mecha(arms=["ECS"]), genre=0, **fields))
    assert isinstance(until_asked(s, order("Attack", "Gun", "A"), 5), Reaction)
    return s


def at_a_maim():
    """A has hit x for 10, which is even, so A chooses the Maim."""
    s = duel(y=at("G2", GUN))
    assert isinstance(until_asked(s, order("Attack", "Gun", "x"), 10), Pick)
    return s


def told(s):
    return [event.words for event in s.happened(Edited)]


def test_more_damage_costs_levels_maims_and_pays_genre_points():
    s = duel().play(ChangeGauge("A", DAMAGE, 17), "legs", "head")
    assert (s.A.damage, s.A.maimed, s.A.genre) == (17, ("legs", "head"), 2)
    assert s.turn.unit is s.A
    s.play(ChangeGauge("A", DAMAGE, -2))
    assert (s.A.damage, s.A.maimed, s.A.genre) == (15, ("legs",), 2)
    assert told(s)[-1] == "changes {unit}'s Damage from 17 to 15, which repairs its Head"


def test_all_its_threshold_destroys_a_unit_and_can_win_the_battle():
    s = duel().play(ChangeGauge("x", DAMAGE, 99))
    assert (s.x.fate, s.state.outcome) == (Fate.DESTROYED, Outcome(Side.SQUAD, Ending.ROUT))


def test_a_boss_goes_up_and_down_its_levels_with_no_maim():
    s = duel(x=at("E2", gunner(tier="boss", archetypes=["Bloodlust"])))
    s.play(ChangeGauge("x", DAMAGE, 2 * s.x.level_size))
    assert (s.x.level, s.x.maimed, len(s.happened(LevelLost))) == (3, (), 2)
    assert s.play(ChangeGauge("x", DAMAGE, -1)).x.level == 2


@pytest.mark.parametrize(
    ("edit", "damage", "maimed"),
    [
        (ChangeMaim("A", maim=Area.ARMS), 16, ("head", "arms")),
        (ChangeMaim("A", repair=Area.HEAD), 7, ()),
        (ChangeMaim("A", Area.LEGS, Area.HEAD), 11, ("legs",)),
    ],
)
def test_damage_follows_the_maims(edit, damage, maimed):
    s = duel(A=at("B2", gunner(), damage=11, maimed=(Area.HEAD,))).play(edit)
    assert (s.A.damage, s.A.maimed) == (damage, maimed)


def test_under_hit_locations_a_repair_mends_the_area_that_was_burned_out():
    s = duel(variants=["hit-locations"])
    s.play(ChangeGauge("A", DAMAGE, 12), 1)
    assert s.A.maimed
    assert s.play(ChangeGauge("A", DAMAGE, -12)).A.maimed == ()


def test_under_hit_locations_a_maim_fills_its_area_and_a_repair_empties_it():
    s = duel(variants=["hit-locations"])
    head, legs = (own_maims(s.battle, s.A).area_damage(s.battle, s.A, a)[1] for a in (HEAD, LEGS))
    s.play(ChangeGauge("A", DAMAGE, 1), 1, ChangeMaim("A", HEAD))
    assert (s.A.damage, s.A.maimed) == (head, (HEAD,))
    s.play(ChangeMaim("A", LEGS, HEAD))
    assert (s.A.damage, s.A.maimed) == (legs, (LEGS,))
    s.play(ChangeMaim("A", HEAD), ChangeMaim("A", repair=LEGS))
    assert (s.A.damage, s.A.maimed) == (head, (HEAD,))
    s.play(ChangeMaim("A", LEGS), ChangeMaim("A", Area.ARMS))
    assert s.A.fate is Fate.ROUTED


def test_energy_stops_at_its_limits_and_tension_goes_on_rising():
    s = duel().play(ChangeGauge("A", ENERGY, -9), ChangeGauge("A", GENRE, 3), SetTension(7))
    assert (s.A.energy, s.A.genre) == (0, 3)
    assert s.play(ChangeGauge("A", ENERGY, 9)).A.energy == 6
    assert s.wait(2).state.tension == 8


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (ChangeGauge("x", GENRE, 1), "a Grunt has none"),
        (ChangeGauge("A", ENERGY, 1), "already has 6 Energy"),
        (ChangeGauge("nobody", DAMAGE, 1), "not on the field"),
        (ChangeGauge("A", DAMAGE, 10**6), "the most"),
        (ChangeMaim("A", maim=Area.CORE), "no such Area"),
        (ChangeMaim("A", repair=Area.HEAD), "not Maimed"),
        (SetTension(51), "from 0 to 50"),
        (GiveCondition("A", "Delaying"), "cannot be given"),
        (LiftCondition("A", "Shaken"), "does not have"),
        (GiveAdvantages("A", 7), "from -6 to 6"),
        (MoveUnit("A", Zone(40, 1)), "off the map"),
        (RemoveUnit("x", Fate.AWAITED), "cannot leave that way"),
        (AddUnit("x", GUN, "gm", Zone(0, 0)), "a tag of its own"),
        (AddUnit("g1", GUN, "nobody", Zone(0, 0)), "no such seat"),
        (CallIn("x", Zone(0, 0)), "not awaited"),
        (SetTerrain(Terrain.PLAIN, Zone(0, 0), Zone(1, 1)), "already Plain"),
        (SetInitiative("x", "nobody"), "no such place"),
        (CallTest("A", advantages=3, traded=True), "in pairs"),
    ],
)
def test_an_illegal_edit_is_refused_and_changes_nothing(edit, reason):
    s = duel()
    before, request = s.state.copy(), s.turn
    with pytest.raises(IllegalAnswerError, match=reason):
        s.play(edit)
    assert (s.state, told(s)) == (before, [])
    assert s.turn is request


GIVABLE = givable_conditions(CONTENT.rulebook)
MODES = [name for name, kind in GIVABLE.items() if issubclass(kind, SpecialMode)]


@pytest.mark.parametrize("name", MODES)
def test_a_mode_is_given_only_to_a_unit_that_has_it(name):
    assert "needs the gear" in GiveCondition("A", name).why_not(duel().battle)


def test_a_mode_that_is_given_works_and_is_revealed():
    s = duel(A=at("B2", gunner(torso=["Three Times Faster"]), secret=True))
    s.play(GiveCondition("A", "Three Times Faster"))
    assert "Three Times Faster" in s.A.seen
    assert s.attack("Gun", "x", 3, 7).x.damage == 7  # The better of two dice.


def test_a_powers_effect_does_not_reveal_that_the_unit_has_the_power():
    s = duel(A=at("B2", gunner(powers=["Target Lock"]), secret=True))
    assert "Target Lock" not in s.play(GiveCondition("A", "Target Lock")).A.seen


def test_a_powers_effect_is_given_free_to_a_unit_that_lacks_the_power():
    s = duel().play(GiveCondition("A", "Guiding Hand"))
    assert (s.attack("Gun", "x", 3, 7).x.damage, s.A.effects, s.A.genre) == (7, (), 0)


@pytest.mark.parametrize("name", [n for n in GIVABLE if not (GIVABLE[n].foe_as or n in MODES)])
def test_a_condition_lasts_through_the_turns_that_it_is_given_for(name):
    s = duel().play(GiveCondition("x", name, 1)).wait()
    assert s.x.effect(name)
    s.play(PASS) if s.turn.idle else s.wait()
    assert not s.x.effect(name)


@pytest.mark.parametrize(
    ("edit", "dice"),
    [
        (GiveCondition("A", "Aiming", 1, "x", "Gun"), (3, 7, 2)),
        (GiveCondition("A", "Assisted", 1, "x"), (3, 7)),
    ],
)
def test_a_condition_about_a_foe_gives_its_advantage_against_that_foe_alone(edit, dice):
    assert duel(y=at("E3", GUN)).play(edit).attack("Gun", "x", *dice).x.damage == 7
    assert duel(y=at("E3", GUN)).play(edit).attack("Gun", "y", 3).y.damage == 3


def test_a_condition_that_holds_damage_deals_what_the_gm_chose():
    s = duel().play(GiveCondition("x", "Ruptured", 0, "A", damage=4))
    assert told(s) == [
        "gives {unit} the condition Ruptured by {other}, with 4 Damage to come, until it is lifted"
    ]
    assert (s.x.damage, s.wait().x.damage, s.x.effects) == (0, 4, ())


def test_a_duel_is_begun_in_the_foes_zone_and_ended_in_place():
    s = duel().play(SetDuel("A", "x"))
    assert (s.A.zone, s.A.duel, s.x.duel) == (zone("E2"), "x", "A")
    s.play(SetDuel("x"))
    assert (s.A.zone, s.A.duel, s.x.duel) == (zone("E2"), "", "")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (GiveCondition("A", "Burning"), "not what the condition is about"),
        (GiveCondition("A", "Shaken", other="x"), "not what the condition is about"),
        (GiveCondition("A", "Shaken", damage=1), "out of range"),
        (GiveCondition("A", "Ruptured", other="x", damage=100), "out of range"),
        (GiveCondition("A", "Burning", other="B"), "needs a foe"),
        (GiveCondition("A", "Burning", other="nobody"), "needs a foe"),
        (GiveCondition("A", "Aiming", other="x", weapon="Spoon"), "cannot reach"),
        (GiveCondition("B", "Held Fast", other="x"), "would end at once"),
        (SetDuel("A"), "not in a Duel"),
        (SetDuel("A", "B"), "needs a foe"),
        (SetDuel("A", "y"), "y is in a Duel"),
        (SetDuel("B", "x"), "B is in a Duel"),
    ],
)
def test_a_condition_or_a_duel_needs_the_right_foe(edit, reason):
    s = duel(B=at("B3", gunner()), y=at("G2", GUN)).play(SetDuel("B", "y"))
    assert reason in edit.why_not(s.battle)


def test_a_condition_with_no_turns_stays_until_it_is_lifted():
    s = duel().play(GiveCondition("A", "Pinned Down")).wait(2)
    assert s.why_not("Attack", "Gun", "x") == "pinned down"
    assert s.play(LiftCondition("A", "Pinned Down")).why_not("Attack", "Gun", "x") is None


@pytest.mark.entry("GM's Call")
@pytest.mark.parametrize(("amount", "damage"), [(1, 7), (-1, 3)])
def test_an_advantage_or_a_disadvantage_is_for_one_attack(amount, damage):
    s = duel().play(GiveAdvantages("A", amount)).wait(2).play(SetTension(1))
    assert s.attack("Gun", "x", 3, 7).x.damage == damage
    assert s.A.effects == ()


@pytest.mark.entry("Traded for DN")
@pytest.mark.parametrize(
    ("disadvantages", "pairs", "dice", "damage"),
    [(2, 1, [7], 2), (3, 3, [9, 7], 2), (4, 1, [9, 7, 8], 2), (4, 2, [10], 0), (1, 1, [7, 9], 7)],
)
def test_each_two_disadvantages_are_traded_for_five_dn(disadvantages, pairs, dice, damage):
    s = duel().play(GiveAdvantages("A", -disadvantages), TradeDisadvantages("A", pairs))
    assert s.attack("Gun", "x", *dice).x.damage == damage
    assert s.A.effects == ()


@pytest.mark.parametrize(
    ("advantages", "traded", "dice", "words"),
    [
        (0, False, [8], "passes with 10 against DN 10"),
        (-1, False, [9, 7], "fails with 9 against DN 10"),
        (2, False, [1, 9, 4], "passes with 11 against DN 10"),
        (2, True, [5, 4], "passes with 11 against DN 10"),
        (-3, True, [10, 9], "fails with 11 against DN 15"),
    ],
)
def test_a_test_asks_for_ordinary_dice(advantages, traded, dice, words):
    s = under_fire()
    prompt = s.referee.request
    roll = until_asked(s, CallTest("A", "Awareness", 2, 10, advantages, traded))
    assert (type(roll), roll.count, roll.cause, roll.unit) == (Dice, len(dice), "Awareness", "A")
    assert until_asked(s, tuple(dice)) is prompt
    assert s.happened(Told)[-1].words.startswith(words)


def test_moving_a_unit_ends_its_duel_and_costs_nothing():
    s = Skirmish(A=at("B2", gunner(), duel="x"), x=at("B2", GUN, duel="A"))
    s.play(MoveUnit("A", zone("M8")))
    assert (s.A.zone, s.A.duel, s.x.duel, s.A.energy) == (zone("M8"), "", "", 6)
    assert s.turn.unit is s.A


def test_a_combined_unit_is_edited_whole():
    s = apart(GOD, y=at("G2", GUN))
    combine(s, GOD)
    for edit in MoveUnit("B", zone("A1")), ChangeGauge("B", DAMAGE, 1):
        assert edit.why_not(s.battle) == "it is part of a Combined Unit"
    assert s.play(MoveUnit("A", zone("A1"))).B.zone == zone("A1")
    s.play(AddUnit("C1", GUN, "player", zone("A2")), RemoveUnit("A", Fate.DESTROYED))
    assert [unit.id for unit in s.battle.present if unit.body is Body.CORE] == ["A°", "B°"]
    check(s.battle)


@pytest.mark.parametrize(
    ("fate", "winner"), [(Fate.DISABLED, Side.SQUAD), (Fate.RETREATED, Side.ENEMY)]
)
def test_an_objective_goes_by_how_its_unit_is_removed(fate, winner):
    s = duel(y=at("G2", GUN), mission=mission(task("destroy", "x")))
    assert s.play(RemoveUnit("x", fate)).state.outcome.winner is winner


def test_removing_a_stage_brings_in_the_next_and_removing_the_actor_ends_its_turn():
    s = duel(B=at("B3", GUN), y=at("G2", GUN), mission=mission(y={"cue": Cue(after="x")}))
    s.play(RemoveUnit("x", Fate.DESTROYED), RemoveUnit("A", Fate.RETREATED))
    assert (s.y.fate, s.y.zone, s.turn.unit.id) == (None, zone("E2"), "B")


def test_an_added_unit_acts_last_and_keeps_its_side_in_the_battle():
    s = duel().play(AddUnit("g1", GUN, "gm", zone("H2")), RemoveUnit("x", Fate.DISABLED))
    assert (s.state.outcome, s.battle.setup.starter("g1").side) == (None, Side.ENEMY)
    assert s.wait().turn.unit.id == "g1"


def test_a_battle_takes_only_so_many_added_units():
    s = duel().play(*(AddUnit(f"{n:02}", GUN, "gm", zone("H2")) for n in range(MOST_ADDED)))
    assert "40 added units at most" in AddUnit("zz", GUN, "gm", zone("H2")).why_not(s.battle)


def test_a_unit_that_is_brought_in_early_does_not_come_again():
    s = duel(y=at("G2", GUN), mission=mission(y={"cue": Cue(round=2)}))
    s.play(CallIn("y", zone("H5")), ChangeGauge("y", DAMAGE, 3)).wait(3)
    assert (s.state.round, s.y.zone, s.y.damage) == (2, zone("H5"), 3)


def test_with_open_intents_a_new_grunt_declares_and_a_moved_target_foils():
    s = duel(intents=True, size=(30, 9)).declare("Attack", "Gun", "A")
    assert isinstance(until_asked(s, AddUnit("g1", GUN, "gm", zone("H2"))), Declaration)
    s.declare("Maneuver").play(MoveUnit("A", zone("AD9"))).wait()
    assert [event.unit for event in s.happened(Foiled)] == ["x"]


def test_terrain_changes_for_those_who_stand_in_it():
    s = duel().play(SetTerrain(Terrain.EXTREME, zone("F3"), zone("E2")))
    field = s.battle.field
    changed = [str(z) for z in field.zones if field.terrain(z) is Terrain.EXTREME]
    assert changed == ["E2", "F2", "E3", "F3"]
    assert Terrain.EXTREME in [ability.name for ability in s.battle.kit(s.x).abilities]


@pytest.mark.parametrize(
    ("edit", "turns"),
    [
        (SetInitiative("z", "x"), "z x y A"),  # The Turn that was beginning gives way.
        (SetInitiative("x"), "y z x A"),
        (SetInitiative("z", "y"), "x z y A"),
        (SetInitiative("z", "A"), "x y z A"),  # The last two are in the next Round.
        (SetInitiative("A", "z"), "x y A z"),
    ],
)
def test_the_round_goes_on_in_the_new_initiative_order(edit, turns):
    s = duel(y=at("G2", GUN), z=at("G4", GUN)).wait().play(edit)
    assert " ".join([s.turn.unit.id, *(s.wait().turn.unit.id for _ in range(3))]) == turns


def test_a_turn_that_gives_way_does_not_begin_twice():
    s = duel(A=at("B2", gunner(archetypes=["Experimental Reactor"])))
    s.play(GiveCondition("A", "Shaken", 1), SetInitiative("A")).wait()
    assert (s.turn.unit.id, bool(s.A.effect("Shaken"))) == ("A", True)
    assert [event.unit for event in s.happened(TurnBegan)] == ["A", "x", "A"]


def test_energy_that_is_given_in_an_attack_can_pay_for_a_reaction_to_it():
    s = Skirmish(x=at("E2", GUN), A=at("B2", mecha(arms=["ECS"]), energy=0))
    assert until_asked(s, order("Attack", "Gun", "A"), 5).why_not("A/ECS") == "needs 1 Energy"
    assert until_asked(s, ChangeGauge("A", ENERGY, 1)).why_not("A/ECS") is None
    assert s.play("A/ECS", 9).A.damage == 0


def test_a_repair_in_an_attack_comes_before_its_damage():
    s = under_fire(damage=30, maimed=(Area.HEAD, Area.TORSO, Area.LEGS))
    until_asked(s, ChangeGauge("A", DAMAGE, -6))
    assert s.play(PASS).A.damage == 29


def test_what_is_taken_away_in_an_attack_waits_and_adds_to_its_results():
    s = under_fire()
    prompt, edits = s.referee.request, [ChangeGauge("A", DAMAGE, 2), ChangeGauge("A", ENERGY, -6)]
    assert until_asked(s, *edits, MoveUnit("A", zone("A1"))) is prompt
    assert (s.A.damage, s.A.energy, s.A.zone) == (0, 6, zone("B2"))
    assert told(s) == ["makes an edit, which waits until the Action is over"] * 3
    s.play(PASS)
    assert (s.A.damage, s.A.energy, s.A.zone, s.referee.waiting) == (7, 0, zone("A1"), [])


def test_a_repair_at_a_maim_waits_for_the_choice():
    s = at_a_maim()
    until_asked(s, ChangeGauge("x", DAMAGE, -3))
    assert s.x.damage == 10
    assert (s.play("legs").x.damage, s.x.maimed) == (7, ())


def test_a_waiting_edit_whose_unit_has_gone_is_dropped_aloud():
    s = at_a_maim()
    until_asked(s, RemoveUnit("x", Fate.DISABLED), MoveUnit("x", zone("A1")))
    s.play("legs")
    assert told(s)[-1] == "drops an edit that was waiting, because the unit is not on the field"


def test_a_unit_added_during_the_last_blow_arrives_before_victory_is_judged():
    s = under_fire(damage=30, maimed=(Area.HEAD, Area.TORSO, Area.LEGS))
    until_asked(s, AddUnit("B1", GUN, "player", zone("A1")))
    s.play(PASS)
    assert (s.A.fate, s.B1.fate, s.state.outcome) == (Fate.DESTROYED, None, None)


@pytest.mark.parametrize("winner", [*Side, None])
def test_the_battle_ends_at_once_even_at_a_maim(winner):
    s = at_a_maim()
    assert until_asked(s, MoveUnit("x", zone("A1")), EndBattle(winner)) is None
    assert (s.state.outcome, s.x.zone) == (Outcome(winner, Ending.CALLED), zone("E2"))
    assert "drops an edit that was waiting, because the battle is over" in told(s)
    check(s.battle)


def test_an_action_out_of_turn_is_offered_again_after_an_edit():
    s = Skirmish(A=at("B2", gunner(), genre=0), x=at("E2", grunt()))
    s.act("Delay", target="x", dials={HELD: "Attack"}).act("Maneuver")
    held = s.turn
    assert held.grant
    s.play(GiveAdvantages("A", 1))
    assert s.turn is not held
    assert s.attack("Gun", "x", 2, 6, 1).x.damage == 6
