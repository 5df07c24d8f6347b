from ggg_tui.rules.events import Cancelled
from ggg_tui.rules.windows import Timing
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def test_an_attack_opens_its_windows_in_order_and_asks_the_defender_first():
    s = Skirmish(
        A=at("B2", gunner(powers=["Pierce"])),
        x=at("E2", grunt(torso=["Gravagne Field"])),
        y=at("L8", mecha()),
    )
    s.attack("Gun", "x", 5)
    assert [(each.moment.timing, each.seat) for each in s.prompts] == [
        (Timing.ROLLED, "gm"),
        (Timing.ROLLED, "player"),
        (Timing.INCOMING, "gm"),
        (Timing.INCOMING, "player"),
    ]


def test_other_seats_are_asked_in_initiative_order():
    s = Skirmish(
        x=at("E2", gunner(tier="grunt")),
        C=at("A8", mecha(), seat="third"),
        B=at("A6", mecha(), seat="second"),
        A=at("B2", grunt()),
    )
    assert [each.seat for each in s.attack("Gun", "A", 5).prompts] == ["third", "second"]


def test_a_seat_gets_one_prompt_with_each_options_result():
    s = Skirmish(
        A=at("B2", gunner(tier="grunt")),
        x=at("E2", grunt(torso=["Gravagne Field"], legs=["Friction Field"])),
    )
    s.referee.answer(next(s.turn.orders(s.turn.actions["Attack"])))
    s.referee.answer((7,))
    prompt = s.referee.request
    assert prompt.moment.outlook["x"].mean == 7
    results = {option.name: option.outlook()["x"].mean for option in prompt.options}
    assert results == {"Gravagne Field": 7 - 5, "Friction Field": 4}


def test_a_seat_that_passed_is_asked_again_once_things_change():
    s = Skirmish(
        A=at("B2", gunner(powers=["Pierce"])), x=at("E2", grunt(torso=["Learning Computer"]))
    )
    s.attack("Gun", "x", 4, "A/Pierce", "x/Learning Computer")
    assert s.x.damage == 5  # 4 + 2 less Armor - 1 Tension.


def test_reactions_resolve_last_in_first_out():
    s = Skirmish(
        A=at("B2", gunner(powers=["Pierce", "Counter Intelligence"]), genre=2),
        x=at("E2", mecha(powers=["Counter Intelligence"])),
    )
    s.attack(
        *("Gun", "x", 4, "A/Pierce"),
        *("x/Counter Intelligence/Pierce", "A/Counter Intelligence/Counter Intelligence"),
    )
    assert s.happened(Cancelled) == [Cancelled("x", "Counter Intelligence")]
    assert (s.x.damage, s.A.genre, s.x.genre) == (6, 0, 0)


def test_an_option_that_cannot_change_the_damage_is_not_offered():
    s = Skirmish(A=at("B2", gunner(tier="grunt")), x=at("E2", grunt(torso=["Friction Field"])))
    assert s.attack("Gun", "x", 1).prompts == []  # Half of 1 is 1.
