"""The `random` level: it gives any legal answer, and so reaches the rarest rules in tests."""

from random import Random

from ggg_tui.common.rng import Rng
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.gm.lookahead import spoils_intent
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.next_turn import next_turn
from ggg_tui.rules.options import HEADING, Option, Purpose
from ggg_tui.rules.orders import PASS, Order, Placement
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.threats import strongest_plans
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction

OPTION_CHANCE = 0.25  # The chance that it uses an option on a Turn.
REACTION_CHANCE = 0.5  # The chance that it uses one in reaction.
ESCAPE_CHANCE = 0.02  # The chance that it considers escaping, which is nearly always legal.


class _AnswerRng(Rng):
    def __init__(self, seed: int) -> None:
        self.next = Random(seed).random  # An int seeds faster than the text that `Rng` uses.

    def option(self, options: list[Option]) -> str | None:
        """The id of a random legal option, if there is one."""
        flee = self.next() < ESCAPE_CHANCE
        offered = (o for o in options if o.refusal in (None, HEADING))
        legal = [o for o in offered if flee or o.purpose is not Purpose.ESCAPE]
        if not legal:
            return None
        # By name first, or an option with many forms would crowd out the rest.
        name = self.one_of(list(dict.fromkeys(option.name for option in legal)))
        chosen = self.one_of([option for option in legal if option.name == name])
        return self.option(list(chosen.more())) if chosen.more else chosen.id


class RandomBot(BuiltInBot):
    blurb = "Any legal answer."

    def take_turn(self, turn: Turn, seed: int) -> Choice:
        return Choice(_any_answer(turn, _AnswerRng(seed)))

    def plan_turn(self, request: Declaration, seed: int) -> Choice:
        return Choice(_any_order(next_turn(request.battle, request.unit), _AnswerRng(seed)))

    def decide(self, request: SeatRequest, view: Battle, seed: int) -> Choice:
        rng = _AnswerRng(seed)
        match request:
            case Reaction():
                reacts = rng.next() < REACTION_CHANCE
                return Choice((reacts and rng.option(request.options)) or PASS)
            case Pick():
                return Choice(rng.one_of(request.choices))
            case Formation():
                zones = ((unit, rng.one_of(zones)) for unit, zones in request.allowed.items())
                return Choice(Placement(tuple(zones)))
        return super().decide(request, view, seed)


def _any_answer(turn: Turn, rng: _AnswerRng) -> Order | str:
    if rng.next() < OPTION_CHANCE and (option := rng.option(turn.options)):
        offer = next((each for each in turn.offers if each.id == option and not each.refusal), None)
        if not (offer and spoils_intent(turn, offer)):
            return option
    return _any_order(turn, rng)


def _any_order(turn: Turn, rng: _AnswerRng) -> Order | str:
    if turn.intent and (plans := strongest_plans(turn)):
        return rng.one_of(plans).order
    for action in rng.shuffled(list(turn.actions.values())):
        if turn.refusal(action):
            continue
        for draft in rng.shuffled(list(turn.drafts(action))):
            if plans := list(turn.plans(draft)):
                return _with_random_dials(turn, rng.one_of(plans).order, rng)
    return PASS


def _with_random_dials(turn: Turn, order: Order, rng: _AnswerRng) -> Order:
    for dial in turn.dials(order):
        turned = order.turned(dial.key, rng.one_of(dial.values))
        if turn.why_not(turned) is None:
            order = turned
    return order
