"""A menu line and its details show all that an order or an option costs and risks."""

from types import SimpleNamespace

import pytest

from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.state import Effect
from ggg_tui.rules.stated import OptionConsequences
from ggg_tui.rules.views import view
from ggg_tui.ui.battle.consequence_text import notes
from ggg_tui.ui.battle.prompts.reaction import ReactionPrompt
from ggg_tui.ui.battle.risk_text import marked, warnings
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order
from tests.staging import staged
from tests.ui.player import Player

YOURS = "I Believe This is Yours"


def me(zone="B2", **state):
    return at(zone, gunner(name="Hero"), **state)


def boss(zone="D2", damage=0, state=None, **keys):
    sheet = gunner(tier="boss", name="Boss", **keys)
    return at(zone, sheet, damage=damage, **state or {})


def stated(s, *parts, **keys):
    return Consequences(s.turn.within(view(s.battle, s.A.side)).judge(order(*parts, **keys)))


def option(s, name):
    return OptionConsequences(s.battle, next(o for o in s.turn.options if o.id == name))


def shown(found):
    """The mark, and then the lines of the details."""
    return [line.plain for line in (marked("", found), *warnings(found), *notes(found))]


def reflecting(**state):
    return Skirmish(A=me(), x=boss(powers=[f"{YOURS} (Beam)"], state={"genre": 3} | state))


def test_a_power_that_sends_damage_back_is_marked_and_comes_first():
    # With 2 Genre Points left its Test is d10+2, which comes off the die and goes back: 3 to 12.
    # Half of those reach a Level of 8. What is left of the die averages 0.84.
    assert shown(stated(reflecting(), "Attack", "Gun", "x"))[:2] == [
        "!Maim",
        f"! If Boss uses {YOURS}, Hero takes 3-12 Damage, and a Maim (50%);"
        " Boss takes ~0.8, not ~5.5",
    ]


@pytest.mark.parametrize("state", [{"genre": 0}, {"secret": True}])
def test_a_power_that_is_unseen_or_cannot_be_paid_for_is_not_stated(state):
    assert YOURS not in str(shown(stated(reflecting(**state), "Attack", "Gun", "x")))


def test_an_active_defense_gets_a_question_mark_and_its_result():
    s = Skirmish(A=me(), x=at("D2", grunt(name="Foe", torso=["Friction Field"])))
    # The Damage is half the surplus, rounded up, and the Field halves that again.
    s.A.sheet, s.A.memo = gunner("Ballistic", name="Hero"), (None, None)
    mark, answer = shown(stated(s, "Attack", "Gun", "x"))
    assert mark == "? "
    assert answer.startswith("? If Foe uses Friction Field, it takes ~")


def test_a_counterattack_counts_the_point_that_a_lost_level_pays():
    rival = gunner(tier="rival", name="Foe", powers=["Counterattack"])
    found = stated(Skirmish(A=me(), x=at("D2", rival, genre=0)), "Attack", "Gun", "x")
    (back,) = (each for each in found.responses if each.cause == "Counterattack")
    # Only a die of 8 or more takes a Level, and then its own shot deals its die.
    assert back.outlook()["A"].at_least(1) == pytest.approx(0.3)
    assert back.most_back == 10


def test_a_held_attack_is_given_with_its_damage():
    s = Skirmish(x=at("D2", gunner(tier="grunt", name="Foe")), A=me())
    s.act("Delay", target="A", dials={"held": "Attack"})
    assert shown(stated(s, "Micromanage"))[:2] == [
        "!Maim",
        "! If Foe uses a held Attack, Hero takes 1-10 Damage, and a Maim (30%)",
    ]


def test_a_shot_that_may_wake_a_storm_says_so_for_the_unit_and_its_remote():
    s = Skirmish(A=me(genre=0), x=boss(archetypes=["Bullet Hell"]), B=at("B3", grunt(name="Bit")))
    s.x.damage, s.B.owner = s.x.level_size - 6, "A"
    lines = shown(stated(s, "Attack", "Gun", "x"))
    # A die of 6 or more wakes it, and then a d10 misses 10 nine times in ten.
    assert f"! Boss wakes to Level 2 (50%): {CONTENT.entries['Bullet Hell'].levels[0]}" in lines
    storm = [line.split(", ")[1] for line in lines if line.startswith("! Bullet Hell")]
    assert storm == ["Hero takes 1-9 Damage (45%)", "Bit takes 1-9 Damage (45%)"]


def test_a_storm_ends_with_its_boss():
    s = Skirmish(A=me(genre=0), x=boss(archetypes=["Bullet Hell"]))
    s.x.damage = s.x.capacity - 1
    assert stated(s, "Attack", "Gun", "x").harms[1:] == []


def test_harms_that_maim_only_together_are_added_up():
    s = Skirmish({"C2": "^"}, A=me(genre=5), x=at("H2", grunt()))
    s.A.gain(Effect("Suppressed", amount=5, other="x"))
    # Systems 5 misses the Terrain's DN of 15 by 3 or more on a 7 or less.
    assert shown(stated(s, "Maneuver", to="C2"))[:2] == [
        "!Maim",
        "! In all, Hero takes 5-14 Damage, and a Maim (70%)",
    ]


def test_a_synchro_attack_names_what_the_partner_gives_up():
    partner = at("B3", mecha(name="Pal", arms=["Incinerator"]))
    s = Skirmish(A=me(), B=partner, x=at("D2", grunt()))
    lines = shown(stated(s, "Synchro Attack", "Gun", "x", dials={"with B": "Incinerator"}))
    assert lines[:2] == ["!Action", "! Synchro Attack costs Pal's next Action"]
    assert any(line.startswith("Costs") and "Energy of Pal's" in line for line in lines)


def test_a_condition_is_given_with_the_damage_that_it_will_deal():
    s = Skirmish(A=at("B2", mecha(arms=["All-Out Attack"])), x=at("B2", grunt()))
    found = stated(s, "Attack", "All-Out Attack", "x")
    shot, later = found.harms
    assert (later.cause, later.damage.most) == ("Ruptured", -(-shot.damage.most // 2))


def test_a_price_that_is_chosen_later_is_given_at_its_most():
    s = Skirmish(A=at("B2", mecha(tier="boss", arms=["Telekinetic Strike"])), x=at("C2", grunt()))
    found = stated(s, "Attack", "Telekinetic Strike", "x")
    (slides,) = (cost for cost in found.costs if not cost.exact)
    assert 0 < slides.amount <= s.A.energy - found.plan.use.energy
    assert f"Costs up to {slides.amount} Energy" in shown(found)


def test_a_mode_shows_its_upkeep_and_a_power_its_counter():
    foe = mecha(tier="rival", name="Foe", powers=["Counter Intelligence"])
    own = mecha(core=["Three Times Faster"], powers=["Target Lock"])
    s = Skirmish(A=at("B2", own), x=at("H2", foe))
    assert (
        "Energy for Three Times Faster at the Turn's end"
        in shown(option(s, "A/Three Times Faster/on"))[-1]
    )
    answer = "? If Foe uses Counter Intelligence, the Power is cancelled"
    assert answer in shown(option(s, "A/Target Lock"))


def test_mid_scene_upgrade_shows_its_debt_on_the_line_and_in_the_details():
    with Player(lambda: BattleScreen(staged("Mitsurugi Shore", KA="C4"))) as player:
        player.choose("Genre Powers").choose("Mid-Scene Upgrade")
        if "owes" not in player.text:
            player.choose("Anything else")
        cost = player.text.split("owes ")[1].split()[0]
        assert f"Costs {cost} UP, a debt" in player.text


@pytest.mark.parametrize(("helpers", "refused"), [((), False), (("B",), True), (("B", "C"), False)])
def test_an_odd_number_of_advantages_says_why_it_cannot_be_traded(helpers, refused):
    effects = tuple(Effect("Assisted", other="r1", subject=each) for each in helpers)
    match = staged("Mitsurugi Shore", KA={"zone": "G4", "effects": effects}, r1="J4")
    with Player(lambda: BattleScreen(match)) as player:
        player.choose("Beam Rifle")
        assert ("1 is odd" in player.text) is refused


def test_a_reaction_that_draws_damage_onto_its_user_is_marked():
    hit = Skirmish(x=at("D2", gunner(tier="grunt")), A=me(), B=at("B3", mecha(torso=["Sacrifice"])))
    hit.referee.answer(order("Attack", "Gun", "A"))
    hit.referee.answer((9,))
    while all(each.name != "Sacrifice" for each in hit.referee.request.options):
        hit.referee.answer("pass")
    host = SimpleNamespace(wide=True, answer=print, content=CONTENT)
    items = ReactionPrompt(host, hit.battle, hit.referee.request, ()).menu.items
    (line,) = (item for item in items if "Sacrifice" in str(item.label))
    assert line.note.plain == "!Maim B: 9 Damage"
