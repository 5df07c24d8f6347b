import pytest

from ggg_tui.rules.events import Revealed
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.setup import Side
from ggg_tui.rules.views import has_secrets, view
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order


def against(rival, ours=None, **state):
    return Skirmish(A=at("B2", ours or gunner()), x=at("C2", rival, secret=True, **state))


def known(s, side=Side.SQUAD):
    return {gear.name for gear in view(s.battle, side)["x"].sheet.gear if not gear.public}


def revealed(s):
    return [event.name for event in s.happened(Revealed)]


def test_a_rivals_numbers_and_features_are_public_and_the_rest_is_only_counted():
    rival = gunner(archetypes=["Invincible Frame"], features=["Cryptid"], powers=["Pierce"])
    s = against(rival, damage=3, energy=2)
    seen = view(s.battle, Side.SQUAD)["x"]
    assert (seen.sheet.attributes, seen.damage, seen.energy) == (rival.attributes, 3, 2)
    assert seen.sheet.find("Cryptid")
    assert (known(s), seen.sheet.unseen) == (set(), 3)
    assert known(s, Side.ENEMY) == known(s, None) >= {"Gun", "Invincible Frame", "Pierce"}


def test_battles_that_differ_only_in_secrets_look_and_forecast_the_same():
    battles = [against(mecha(archetypes=[name])) for name in ("Invincible Frame", "Smart Bomber")]
    views = [view(s.battle, Side.SQUAD) for s in battles]
    assert (views[0].state, views[0].setup) == (views[1].state, views[1].setup)
    for s, seen in zip(battles, views, strict=True):
        (shot,) = forecast(s.turn.within(seen).judge(order("Attack", "Gun", "x")).use)
        assert shot.odds.damage.mean == 5.5


def test_entries_are_revealed_as_they_are_seen_at_work():
    rival = gunner(archetypes=["Invincible Frame"], legs=["ECS"], powers=["Pierce"])
    s = against(rival).attack("Gun", "x", 5)
    assert known(s) == {"Invincible Frame"}
    s.attack("Gun", "A", 1).attack("Gun", "x", 5, "x/ECS", 1)
    assert revealed(s) == ["Invincible Frame", "Gun", "ECS"]
    assert view(s.battle, Side.SQUAD)["x"].sheet.unseen == 1


def test_a_hidden_powers_bookkeeping_is_hidden_too():
    s = against(mecha(tier="boss", powers=["That will not Work Again"])).attack("Gun", "x", 5)
    assert s.x.uses
    assert not view(s.battle, Side.SQUAD)["x"].uses


@pytest.mark.parametrize(
    ("name", "setup", "reaction"),
    [
        ("Target Lock", ["A/Target Lock"], []),
        ("The Weakest Link", ["A/The Weakest Link/x"], []),
        ("Pierce", [], ["A/Pierce"]),
    ],
)
def test_our_power_does_not_give_away_that_the_rival_has_it_too(name, setup, reaction):
    s = against(mecha(powers=[name]), gunner(powers=[name]))
    assert revealed(s.play(*setup).attack("Gun", "x", 3, *reaction)) == []


def test_our_weapon_does_not_give_away_the_rivals_reserve():
    s = against(mecha(reserve=["Radiant Fist"]), mecha(arms=["Radiant Fist"]))
    assert revealed(s.attack("Radiant Fist", "x", 3)) == []


def test_our_defence_does_not_give_away_the_attackers():
    s = against(gunner(archetypes=["Invincible Frame"]), mecha(archetypes=["Invincible Frame"]))
    assert revealed(s.wait().attack("Gun", "A", 3)) == ["Gun"]


def test_what_a_prompt_counts_has_been_revealed():
    boss = gunner(tier="boss", archetypes=["Bloodlust"])
    s = Skirmish(
        B=at("B3", grunt(core=["Sacrifice"])),
        x=at("B2", boss, secret=True, damage=8),
        A=at("B2", grunt()),
    )
    s.act("Maneuver", 1).referee.answer(order("Engage", "Gun", "A"))
    assert s.referee.request.seat == "player"
    assert "Bloodlust" in revealed(s)


def test_the_secret_of_a_remotes_owner_does_not_refuse_a_trade():
    rival = gunner(gun={"remote": "Tough"}, archetypes=["Mental Link System"])
    ours = gunner("Ballistic")
    s = Skirmish(x=at("F2", rival, secret=True), A=at("B2", ours))
    s.play("x/Gun/deploy to E2").wait()
    s.act("Aim", weapon="Gun", target="x+").wait()
    shot = order("Attack", "Gun", "x+", to="C2", dials={"trade": "on"})
    assert "Mental Link System" not in known(s)
    assert s.turn.within(view(s.battle, Side.SQUAD)).why_not(shot) is None
    assert s.turn.why_not(shot) is None


def test_what_a_new_form_brings_is_a_secret_too():
    forms = {"F": {"arms": ["Nega-G Rounds"]}, "G": {"core": ["Sacrifice"]}}
    rival = mecha(tier="rival", other=["Transformation (F, G)"], set=forms)
    s = Skirmish(
        x=at("E2", rival, secret=True, seen=("Nega-G Rounds", "Transformation")),
        A=at("B2", mecha()),
    )
    assert not has_secrets(s.x)
    assert has_secrets(s.play("x/Transformation/G").x)


def test_a_view_of_a_view_still_counts_the_secrets():
    once = view(against(gunner(powers=["Pierce"])).battle, Side.SQUAD)
    assert view(once, Side.SQUAD)["x"].sheet.unseen == 2
