"""What must hold at every moment of every battle."""

from attrs import evolve

from ggg_tui.play.match import Match
from ggg_tui.records.record import Seat
from ggg_tui.rules.damage import can_be_maimed
from ggg_tui.rules.events import Acted, Combined, Declared, Foiled, Kept, TurnBegan
from ggg_tui.rules.intents import is_on_a_declaring_side
from ggg_tui.rules.sheet import MAIMABLE, Tier
from ggg_tui.rules.state import Body
from ggg_tui.rules.victory import LAST_ROUND
from tests.content import CONTENT

MOST_STEPS = 20_000


def check(battle, settled=True, tension_is_set=False):
    """Assert the invariants. `settled` is False inside an Action, where a Maim may be pending.

    Tension keeps up with the Rounds, unless a GM has set it.
    """
    state = battle.state
    assert 0 <= state.round <= LAST_ROUND
    assert state.tension >= (0 if tension_is_set else state.round)
    for unit in battle.present:
        assert 0 <= unit.energy <= unit.sheet.attributes.energy, unit
        assert 0 <= unit.damage <= unit.capacity, unit
        assert unit.genre >= 0, unit
        assert unit.zone in battle.field, unit
        assert len(set(unit.maimed)) == len(unit.maimed), unit
        assert set(unit.maimed) <= set(MAIMABLE), unit
        if unit.sheet.tier is Tier.GRUNT:
            assert unit.genre == 0, unit
        if intent := unit.intent:
            assert is_on_a_declaring_side(battle.setup, unit), unit
            assert unit.sheet.tier in (Tier.GRUNT, Tier.BOSS), unit
            assert not intent.foiled or state.actor is unit, unit  # It lasts only for that Turn.
        if unit.duel:
            opponent = battle[unit.duel]
            assert (opponent.duel, opponent.zone, opponent.fate) == (unit.id, unit.zone, None)
        if settled and unit.body is Body.MECHA:
            assert unit.left > 0, unit
            maims = unit.levels_lost * can_be_maimed(battle, unit)
            # An optional rule may decide the Maims itself, or mend them.
            assert len(unit.maimed) == maims or battle.setup.rules, unit


def check_words_kept(events):
    """Assert that an intent is kept or foiled once, on its unit's Turn, and kept as declared."""
    declared, actor, orders = {}, None, {}
    for event in events:
        if isinstance(event, Declared):
            declared[event.unit] = [event.intent]
        elif isinstance(event, Combined):  # An intent follows a Unison as its controls pass on.
            for forms in declared.values():
                if (order := forms[-1].order).target == event.other:
                    forms.append(evolve(forms[-1], order=evolve(order, target=event.unit)))
        elif isinstance(event, TurnBegan):
            actor = event.unit
        elif isinstance(event, Acted):
            orders[event.unit] = event.order
        elif isinstance(event, Kept | Foiled):
            assert event.unit == actor, event
            assert event.intent in declared.pop(event.unit), event
            assert isinstance(event, Foiled) or event.intent.allows(orders[event.unit]), event


def machines(level="random", other=None):
    """Two seats, both played by the AI."""
    return Seat("player", "Squad", level), Seat("gm", "GM", other or level)


def play_checked(setup, seed, level="random", advance=Match.advance):
    """Play a battle to its end, checking the invariants after every answer."""
    match = Match.begin(CONTENT, setup, machines(level), seed)
    while advance(match):
        check(match.battle, match.referee.at_checkpoint)
        assert len(match.record.steps) < MOST_STEPS, "the battle does not end"
    assert match.outcome
    check_words_kept(match.record.events())
    return match
