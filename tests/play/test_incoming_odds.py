"""In real battles, the odds shown for a declared attack are the odds that it then rolls."""

from collections import Counter
from random import Random

import pytest

from ggg_tui.data.library import shipped_operations
from ggg_tui.play.match import Match
from ggg_tui.records.record import Seat
from ggg_tui.rules import events as ev
from ggg_tui.rules.incoming import Incoming, Prospect
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.turn import Turn
from tests.content import CONTENT
from tests.sweeps import in_soak

IDLE = Order("Micromanage")
# What no forecast can know. `Used` is a Power, or another option that a seat chose.
INTERVENES = ev.Used | ev.Maimed | ev.LevelLost | ev.Left | ev.Arrived | ev.Revealed | ev.Ejected


class Watcher:
    """Holds what was last shown to the squad, and checks each enemy Turn against it."""

    def __init__(self, match):
        self.match, self.shown, self.keeping, self.checked = match, {}, "", Counter()

    def foresee(self, turn, order):
        view = self.match.view_of(turn.seat)
        prospect = Incoming(view, Side.SQUAD).after(turn.within(view), order)
        # A Maneuver or a Stealth Field leaves one of a few cases. An enemy that we hit has more.
        cases = [
            Prospect(prospect.incoming, prospect.unit, [each]).turns for each in prospect.cases
        ]
        self.shown = {
            each[0].unit.id: each
            for each in zip(*cases, strict=True)
            if each[0].intent and not each[0].unseen and each[0].unit.id not in prospect.struck
        }

    def __call__(self, event):
        if self._intervenes(event):
            self.shown = {}
        elif isinstance(event, ev.TurnBegan | ev.Kept):
            self.keeping = event.unit if isinstance(event, ev.Kept) else ""
        if isinstance(event, ev.Declared):
            self.shown.pop(event.unit, None)
        elif isinstance(event, ev.Foiled | ev.Kept) and event.unit in self.shown:
            reason = event.reason if isinstance(event, ev.Foiled) else ""
            assert bool(reason) in [bool(each.foiled) for each in self.shown[event.unit]], event
            self.checked["foiled" if reason else "kept"] += 1
        elif isinstance(event, ev.AccuracyTested) and event.unit == self.keeping:
            self._check_odds(event)

    def _check_odds(self, test):
        if test.unit in self.shown and self.match.battle[test.target].side is Side.SQUAD:
            risks = [each.risks[test.target] for each in self.shown[test.unit]]
            odds = [(round(each.hit, 4), round(each.damage.mean, 2)) for each in risks]
            assert (test.chance, test.mean) in odds, test
            self.checked["odds"] += 1

    def _intervenes(self, event):
        if isinstance(event, ev.Affected):  # By a hit, which might have missed.
            return event.name not in ("Assisted", "Invading", "Suppressed")
        if isinstance(event, ev.Acted):  # By a Rival, a piece, or a unit that was foiled.
            unit = self.match.battle[event.unit]
            is_free = unit.side is Side.ENEMY and (not unit.intent or unit.intent.foiled)
            return is_free and event.order.action not in ("Attack", "Boost", "Maneuver")
        if isinstance(event, ev.Restored) and event.cause == "Micromanage":
            # Energy that its die won and its pilot chose may keep a Special Mode running.
            return event.energy > 0 and bool(self.match.battle[event.unit].effects)
        return isinstance(event, INTERVENES)


def watch(setup, seed, rounds=5):
    """Play a battle in which the squad gives a real order now and then. Returns the checks made."""
    seats = (
        Seat("player", "Player", "random" if seed % 2 else "veteran"),
        Seat("gm", "GM", "veteran"),
    )
    match, rng = Match.begin(CONTENT, setup.with_intents(open=True), seats, seed), Random(seed)
    match.on_event = watcher = Watcher(match)
    while (asked := match.decision) and match.battle.state.round <= rounds:
        answer = match.automatic().answer
        if asked.seat == "player" and isinstance(asked, Turn) and isinstance(answer, Order):
            if watcher.shown and rng.random() < 0.5 and not asked.why_not(IDLE):
                answer = IDLE
            elif asked.grant:
                watcher.shown = {}
            else:
                watcher.foresee(asked, answer)
        match.answer(answer)
    return watcher.checked


@pytest.mark.parametrize("seeds", [(2,), in_soak((1, 2))], ids=str)
def test_what_is_shown_comes_true_unless_something_intervenes(seeds):
    names = "Mitsurugi Shore", "Port Meridian", "Loud and Clear"
    setups = [shipped_operations(CONTENT)[name].to_setup().without_surprises() for name in names]
    checked = sum((watch(setup, seed) for setup in setups for seed in seeds), Counter())
    assert checked["odds"] >= 8
    assert checked["foiled"]
