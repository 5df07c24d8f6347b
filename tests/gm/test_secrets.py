"""The AI knows only its seat's view, and its reasons give nothing away."""

import pytest

from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.gm import LEVELS
from ggg_tui.play.match import Match
from ggg_tui.rules.events import Reasoned, Revealed
from ggg_tui.rules.views import view
from tests.content import CONTENT
from tests.invariants import machines
from tests.skirmish import Skirmish, at, gunner, mecha, order


def boss(archetype):
    return mecha(tier="boss", archetypes=[archetype], other=["Constrict"])


def facing(archetype):
    hidden = at("E2", boss(archetype), secret=True, damage=9)
    return Skirmish(A=at("B2", gunner("Ballistic", {"reliable": True})), x=hidden)


@pytest.mark.parametrize("level", LEVELS)
def test_battles_that_differ_only_in_a_secret_get_the_same_choice(level):
    def choice(s):
        return LEVELS[level].decide(s.turn, view(s.battle, "squad"), 7)

    assert choice(facing("Afterimages")) == choice(facing("Payback"))


def test_an_order_that_looks_legal_is_never_refused_for_a_secret():
    s, traded = facing("Afterimages"), order("Attack", "Gun", "x", dials={"trade": "on"})
    assert s.turn.within(view(s.battle, "squad")).why_not(traded) is None
    assert s.turn.why_not(traded) is None


@pytest.mark.parametrize("name", ["Maxwell", "Avis", "Custos", "Lapis"])
def test_no_reason_names_an_entry_that_is_still_hidden(name):
    sheet = find_unit(CONTENT, name)
    setup = open_field(
        CONTENT, [find_unit(CONTENT, "Kagutsuchi"), find_unit(CONTENT, "Queen Minerva")], [sheet]
    ).to_setup()
    match = Match.begin(CONTENT, setup, machines("veteran"), 1)
    match.run()
    hidden, reasons = {gear.name for gear in sheet.gear if not gear.public}, 0
    for event in match.record.events():
        if isinstance(event, Revealed):
            hidden.discard(event.name)
        elif isinstance(event, Reasoned):
            reasons += 1
            assert not any(secret in event.why for secret in hidden)
    assert reasons > 10
