"""The `veteran` level: it scores the answers that it could give, and gives the best."""

from __future__ import annotations

from collections.abc import Sequence

from ggg_tui.gm.behaviours import behaviours_of
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.gm.counters import counter_reason
from ggg_tui.gm.declarations import best_declaration
from ggg_tui.gm.lookahead import after_formation_option
from ggg_tui.gm.option_search import OptionSearch, best_before_orders
from ggg_tui.gm.order_search import best_order
from ggg_tui.gm.picks import PickAnswers
from ggg_tui.gm.profiles import profile_of
from ggg_tui.gm.reactions import reaction_gain, reaction_reason
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import LASTING_TURNS, MIN_GAIN, lead_gained
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction, Timing


def _with_reason(survey: Survey, best: ScoredOrder) -> Choice:
    """The order, with what it counters, or the last behaviour's reason, or else its own."""
    if counters := counter_reason(survey, best.plan):
        return Choice(best.order, counters)
    reasons = (each.reason(survey, best.plan) for each in reversed(survey.behaviours))
    return Choice(best.order, next(filter(None, reasons), best.why))


class Veteran(BuiltInBot):
    """The default level of the AI."""

    blurb = "Grunts fight as a team, Rivals as players do, and Bosses by their Archetypes."

    def behaviours(self, battle: Battle, unit: Unit) -> Sequence[Behaviour]:
        """The Behaviours that a unit plays by."""
        return behaviours_of(battle, unit)

    def survey(self, battle: Battle, unit: Unit) -> Survey:
        return Survey(battle, unit, self.behaviours(battle, unit))

    def take_turn(self, turn: Turn, seed: int) -> Choice:
        survey = self.survey(turn.battle, turn.unit)
        if first := best_before_orders(turn, survey):
            return Choice(first.option.id, first.why)
        best = best_order(turn, survey)
        if best is None:
            legal = (order for action in turn.actions.values() for order in turn.orders(action))
            return Choice(PASS if turn.may_pass else next(legal), "there is nothing to do")
        if turn.offers and (first := OptionSearch(turn, survey, best, self.survey).best()):
            return Choice(first.option.id, first.why)
        if turn.may_pass and best.score < survey.zone_score(turn.unit.zone):
            return Choice(PASS, "there is nothing worth doing")
        return self.give_order(turn, survey, best, seed)

    def plan_turn(self, request: Declaration, seed: int) -> Choice:
        survey, best = best_declaration(request, self.behaviours(request.battle, request.unit))
        return _with_reason(survey, best) if best else Choice(PASS)

    def give_order(self, turn: Turn, survey: Survey, best: ScoredOrder, seed: int) -> Choice:
        if turn.intent and turn.intent.is_attack:
            return Choice(best.order)  # It gave its reason when it declared.
        return _with_reason(survey, best)

    def react(self, reaction: Reaction, view: Battle) -> Choice:
        if reaction.moment.timing is Timing.FORMATION:
            return self._react_in_formation(reaction, view)

        def with_gain(option: Option) -> tuple[float, Option]:
            behaviours = self.behaviours(view, view[option.unit.id])
            return reaction_gain(option, reaction.moment, view, behaviours), option

        if timely := reaction.timely:
            gain, option = max(map(with_gain, timely), key=lambda pair: pair[0])
            if gain > 0:
                return Choice(option.id, reaction_reason(option, reaction.moment))
        return Choice(PASS)  # A reason would show that there was something to pass on.

    def _react_in_formation(self, reaction: Reaction, view: Battle) -> Choice:
        if launch := next((o for o in reaction.legal if o.purpose is Purpose.COMMAND), None):
            return Choice(launch.id, "one more gun on the field")

        def form_gain(option: Option) -> float:
            unit, after = view[option.unit.id], after_formation_option(view, option)
            attacks = self.survey(view, unit).gain_as(profile_of(after, after[unit.id]))
            return lead_gained(view, after, unit.side) + LASTING_TURNS * attacks

        forms = ((form_gain(o), o.id) for o in reaction.legal if o.purpose is Purpose.FORM)
        gain, form = max(forms, default=(0.0, PASS))
        return Choice(form, "this form suits the foe") if gain > MIN_GAIN else Choice(PASS)

    def pick(self, pick: Pick, view: Battle) -> Choice:
        behaviours = self.behaviours(view, view[pick.unit])
        own = next(filter(None, (each.pick(pick, view) for each in behaviours)), None)
        return own or PickAnswers(pick, view, behaviours).best()
