"""A Rival that gets away comes back built to answer what beat it."""

from types import SimpleNamespace

import pytest
from attrs import evolve

from ggg_tui.data.build_rules import BuildRules
from ggg_tui.rules.state import Fate
from ggg_tui.season.battles import rivals
from ggg_tui.season.battles.offers import offer_at
from ggg_tui.season.battles.rival_answers import Answer, tactics
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.map.route import Risk, StopKind
from ggg_tui.season.progress.morgue import morgue
from ggg_tui.season.run import Run, Terms
from tests.content import CONTENT
from tests.season.campaigning import begun
from tests.skirmish import Skirmish, at, gunner, mecha


def fight(sheet, zone="D2"):
    return Skirmish(A=at("B2", sheet), x=at(zone, mecha("Shield", name="Power", tier="rival")))


def escape_from(s):
    """A Wagner run, and its Rival Power, who has just got away from this battle."""
    run = begun("wagner").run
    run.terms, s.x.fate = Terms("Hunt", Risk.HIGH, 3, rival="Power"), Fate.RETREATED
    record = SimpleNamespace(setup=s.battle.setup, latest=s.state, events=lambda: s.events)
    rivals.settle(run, record, {"A": run.crew[0]})
    return run, next(each for each in run.rivals if each.name == "Power")


BATTLES = {
    "Beam": lambda: fight(gunner(), "F2").attack("Gun", "x", 1),
    "Range": lambda: fight(gunner(), "G2").attack("Gun", "x", 1),
    "Melee": lambda: fight(gunner("Melee"), "C2").attack("Gun", "x", 1),
    "Duels": lambda: fight(gunner("Melee"), "B2").attack("Gun", "x", 1, 1, action="Engage"),
    "area attacks": lambda: fight(gunner(gun={"blast": True})).act(
        "Attack", 1, weapon="Gun", zone="D2"
    ),
}


@pytest.mark.parametrize("tactic", BATTLES)
def test_a_rival_learns_from_the_attacks_that_hurt_it(tactic):
    assert escape_from(BATTLES[tactic]())[1].lessons == [tactic]


def test_an_unhurt_rival_learns_nothing():
    _, rival = escape_from(fight(gunner()))
    assert (rival.escapes, rival.lessons) == (1, [])


def earn(run, xp):
    run.crew[0].draft = run.crew[0].draft.with_value(("xp",), xp)


def test_the_story_and_the_briefing_say_how_and_the_answer_is_no_secret():
    run, _ = escape_from(BATTLES["Beam"]())
    assert "Power has timed your Beams" in morgue(run)
    earn(run, 4)
    hunt = next(stop for stop in run.route.stops if stop.kind is StopKind.HUNT)
    next(each for each in run.rivals if each.name == "Power").due = 1
    operation = offer_at(run, hunt).operation
    assert "to answer your Beam Weapons: Reactive Booster (Beam)." in operation.briefing
    assert operation.enemies[0].sheet.find("Reactive Booster").public


def test_a_campaigns_own_answers_come_first(monkeypatch):
    own = Answer("Beam", "buys a mirror", ("Friction Field",))
    monkeypatch.setattr(Run, "setting", evolve(campaigns(CONTENT)["wagner"], answers=[own]))
    run, rival = escape_from(BATTLES["Beam"]())
    assert run.story[-1].words == "Power buys a mirror."
    assert "Friction Field" in rivals.return_words(run, rival)


@pytest.mark.parametrize("campaign", campaigns(CONTENT))
def test_every_rival_can_afford_a_legal_answer_to_every_tactic(campaign):
    run = begun(campaign).run
    earn(run, 4)  # The least that two Episodes give.
    for rival in run.rivals:
        rival.escapes = 1
        known = list(BuildRules(CONTENT, rivals.rival_now(run, rival)).problems(9))
        for tactic in tactics(CONTENT):
            rival.lessons = [tactic]
            assert rivals.return_words(run, rival).count("to answer") == 1, (rival.name, tactic)
        assert list(BuildRules(CONTENT, rivals.rival_now(run, rival)).problems(9)) == known
