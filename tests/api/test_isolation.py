"""A bot can reach nothing but its seat's view, and can change nothing but its answer."""

import gc
from contextlib import suppress
from enum import Enum
from types import BuiltinFunctionType, CodeType, FunctionType, GenericAlias, ModuleType, UnionType

import attrs
import pytest

import ggg_tui as ggg
from ggg_tui.gm.random_play import RandomBot
from ggg_tui.play.bots import find_ai
from ggg_tui.play.match import Match
from ggg_tui.records.record import Record, Seat
from ggg_tui.rules.actions.base import Action
from ggg_tui.rules.counts import Count
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.rulebook import Kit, Rulebook
from ggg_tui.rules.setup import Surprise
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.views import hidden_entries
from tests.play.test_secrets import ONE, OTHER, hiding
from tests.staging import staged
from tests.sweeps import in_soak

SEED = 987_654_322
CODE = (type, ModuleType, CodeType, Enum, Action, Count)  # The last two are constants of classes.
CODE += (GenericAlias, UnionType)  # In annotations.
IMMUTABLE = (str, int, float, tuple, frozenset, type(None), FunctionType, BuiltinFunctionType)


def reachable(*roots, stop=()):
    """Every object that the roots refer to, by id: attributes, items, closures, caches and all.

    It stops at classes and modules, through which any Python code can reach anything.
    """
    found, waiting = {}, list(roots)
    while waiting:
        each = waiting.pop()
        if id(each) in found or isinstance(each, (*CODE, *stop)):
            continue
        found[id(each)] = each
        if isinstance(each, FunctionType):
            waiting += [each.__closure__, each.__defaults__, each.__kwdefaults__]
        elif isinstance(each, dict):  # The collector skips keys that are strings.
            waiting += [*each, *gc.get_referents(each)]
        else:
            waiting += gc.get_referents(each)
    return found


def is_mutable(thing):
    if attrs.has(type(thing)):
        return type(thing).__setattr__.__name__ != "_frozen_setattrs"
    if isinstance(thing, dict) and "return" in thing:  # A cached function's annotations.
        return False
    return not isinstance(thing, IMMUTABLE) and type(thing) is not object


def secrets_of(unit):
    """Its hidden entries, but for a Weapon that a seen Power names, as Signature Weapon does."""
    named = {gear.choice for gear in unit.sheet.gear if gear.name in unit.seen}
    return [gear for gear in hidden_entries(unit) if gear.name not in named]


def leaks(match, decision):
    """What can be reached from the decision that is secret, or is the match's and can change."""
    hidden = [g for u in match.battle.present if u.side == "enemy" for g in secrets_of(u)]
    state = match.battle.state
    matchs_own = reachable(state, match.decision, match.battle.rulebook, stop=[Match])
    return [
        thing
        for key, thing in reachable(decision).items()
        if isinstance(thing, Match | Referee | Record | Surprise)
        or (isinstance(thing, int) and thing == SEED)
        or (isinstance(thing, Gear) and any(thing is gear for gear in hidden))
        or (key in matchs_own and is_mutable(thing))
    ]


@pytest.mark.parametrize("variants", [(), ("supermoves", "hit-locations", "gunbare")], ids=str)
def test_nothing_that_a_decision_refers_to_is_secret_or_the_matchs_own(variants):
    class Spy(ggg.Veteran):
        def answer(self, decision):
            choice = super().answer(decision)  # Which fills the caches that a bot can fill.
            decision.answers()[0]
            moment = getattr(decision.request, "moment", None)
            kind = decision.kind, type(decision.request).__name__, moment and moment.timing
            if kinds.count(kind) < 2:
                assert leaks(match, decision) == []
            kinds.append(kind)
            return choice

    kinds = []
    match = ggg.start("Glory at the Gate", seed=SEED, squad_ai=Spy(), variants=variants)
    assert any(map(hidden_entries, match.battle.present))
    match.run()
    assert {kind[1] for kind in kinds} >= {"Formation", "Turn", "Reaction", "DiePick"}


def test_the_walk_finds_the_match_and_the_secrets_behind_the_engines_own_request():
    match = staged(hiding(**ONE), seed=SEED, KA="F4", te="H4")
    found = leaks(match, match.decision)
    assert match in found
    assert SEED in found
    assert hidden_entries(match.battle["te"])[0] in found


def test_battles_that_differ_only_in_a_secret_list_the_same_answers():
    class Lister(ggg.Bot):
        def answer(self, decision):
            lists.append((decision.view.setup, decision.view.state, list(decision.answers())))
            return decision.answers()[0]

    def shown(secrets):
        lists.clear()
        seats = Seat("player", "Bot", find_ai(Lister)), Seat("gm", "GM", "veteran")
        staged(hiding(**secrets), seats=seats, KA="F4", te="H4").automatic()
        return list(lists)

    lists = []
    assert shown(ONE) == shown(OTHER) == shown(ONE | {"arms": ["Anti-Gravity"]}) != []


def history(ai, steps=1000, **terms):
    match = ggg.start("Glory at the Gate", seed=5, squad_ai=ai, enemy_ai=ai, **terms)
    while len(match.record.steps) < steps and match.advance():
        pass
    return match.record.steps


@pytest.mark.parametrize(("level", "bot"), [("veteran", ggg.Veteran), ("random", RandomBot)])
def test_the_built_in_ai_needs_nothing_that_a_users_bot_is_not_given(level, bot):
    assert history(bot) == history(level)
    assert history(bot, variants=["hit-locations"]) == history(level, variants=["hit-locations"])


def wreck(thing):
    if isinstance(thing, list | dict | set):
        thing.clear()
    elif attrs.has(type(thing)):
        for field in attrs.fields(type(thing)):
            with suppress(attrs.exceptions.FrozenInstanceError):
                setattr(thing, field.name, None)


@pytest.mark.parametrize("steps", [30, in_soak(80)])
def test_a_bot_that_wrecks_its_decision_does_not_alter_the_match(steps):
    class Tidy(ggg.Bot):
        def answer(self, decision):
            return decision.answers()[0]

    class Vandal(ggg.Bot):
        def answer(self, decision):
            for thing in reachable(decision.view.state).values():
                wreck(thing)
            first = decision.answers()[0]
            # A bot keeps its rulebook, so wrecking that would spoil its own next list.
            for thing in reachable(decision.request, stop=[Rulebook, Kit]).values():
                wreck(thing)
            return first

    assert history(Vandal, steps=steps) == history(Tidy, steps=steps)
