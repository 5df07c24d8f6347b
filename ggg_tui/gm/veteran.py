"""`veteran`: every candidate gets a score on one scale, and the best is taken."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ggg_tui.gm.behaviours import behaviours_of
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.gm.ideas import Idea
from ggg_tui.gm.lookahead import imagine_preparing
from ggg_tui.gm.options import HORIZON, MARGIN, OptionSearch
from ggg_tui.gm.orders import best_idea
from ggg_tui.gm.profiles import guise
from ggg_tui.gm.reactions import area_worth, best_die, merit, motive
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.worth import swing
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.kept_die import DiePick
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.requests import Pick, Topic
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction, Timing

_PICKING = {
    Topic.MICROMANAGE: "Threshold comes first",
    Topic.TRADE: "it trusts its Ally",
    Topic.SPARE: "there is no need to kill",
    Topic.CONSENT: "it trusts its Ally",
}


class Veteran(BuiltInBot):
    blurb = "Grunts fight as a team, Rivals as players do, and Bosses by their Archetypes."

    def __init__(
        self, behaviours: Callable[[Battle, Unit], Sequence[Behaviour]] = behaviours_of
    ) -> None:
        self.behaviours = behaviours

    def survey(self, battle: Battle, unit: Unit) -> Survey:
        return Survey(battle, unit, self.behaviours(battle, unit))

    def take_turn(self, turn: Turn, seed: int) -> Choice:
        survey = self.survey(turn.battle, turn.unit)
        idea = best_idea(turn, survey)
        if idea is None:
            return Choice(PASS if turn.may_pass else any_order(turn), "there is nothing to do")
        if turn.offers and (prospect := OptionSearch(turn, survey, idea, self.survey).best()):
            return Choice(prospect.option.id, prospect.why)
        if turn.may_pass and idea.score < survey.ground(turn.unit.zone):
            return Choice(PASS, "there is nothing worth doing")
        return self.give_order(turn, survey, idea, seed)

    def give_order(self, turn: Turn, survey: Survey, idea: Idea, seed: int) -> Choice:
        return Choice(idea.order, explain(survey, idea))

    def react(self, reaction: Reaction, view: Battle) -> Choice:
        if reaction.moment.timing is Timing.FORMATION:
            return self._prepare(reaction, view)

        def weighed(option: Option) -> tuple[float, Option]:
            behaviours = self.behaviours(view, view[option.unit.id])
            return merit(option, reaction.moment, view, behaviours), option

        if not (timely := reaction.timely):
            return Choice(PASS)
        value, option = max(map(weighed, timely), key=lambda pair: pair[0])
        # A pass has no reason, since that would show that there was something to pass on.
        return Choice(option.id, motive(option, reaction.moment)) if value > 0 else Choice(PASS)

    def _prepare(self, reaction: Reaction, view: Battle) -> Choice:
        if launch := next((o for o in reaction.legal if o.purpose is Purpose.COMMAND), None):
            return Choice(launch.id, "one more gun on the field")

        def gain(option: Option) -> float:
            unit, after = view[option.unit.id], imagine_preparing(view, option)
            potential = self.survey(view, unit).gain_as(guise(after, after[unit.id]))
            return swing(view, after, unit.side) + HORIZON * potential

        forms = ((gain(o), o.id) for o in reaction.legal if o.purpose is Purpose.FORM)
        value, form = max(forms, default=(0.0, PASS))
        return Choice(form, "this form suits the foe") if value > MARGIN else Choice(PASS)

    def pick(self, pick: Pick, view: Battle) -> Choice:
        if isinstance(pick, DiePick):
            die = best_die(pick, view)
            return Choice(
                die, "" if die == pick.choices[0] else f"keeping the {die} to choose the Maim"
            )
        chooser, victim = view[pick.unit], view[pick.subject]
        behaviours = self.behaviours(view, chooser)
        if pick.topic is Topic.SPARE and any(each.ruthlessness(chooser) for each in behaviours):
            return Choice(pick.choices[-1], "it takes no prisoners")
        if pick.topic is Topic.MICROMANAGE:
            survey = self.survey(view, chooser)
            if (
                survey.gain_as(survey.me.guise.refuelled(2))
                > -survey.pain(-min(5, chooser.damage)) / 2
            ):
                return Choice(pick.choices[-1], "its Weapons need Energy")
        if pick.topic is not Topic.MAIM:
            return Choice(
                pick.choices[0], _PICKING.get(pick.topic, f"the best use of {pick.cause}")
            )
        ranked = sorted(pick.choices, key=lambda area: area_worth(view, victim, Area(area)))
        ranked.sort(key=lambda area: area == wanted_area(view, victim))
        if victim.side is chooser.side:
            return Choice(ranked[0], "it can best spare that Area")
        return Choice(ranked[-1], "that Area matters most")


def explain(survey: Survey, idea: Idea) -> str:
    motives = (behaviour.reason(survey, idea.plan) for behaviour in reversed(survey.behaviours))
    return next(filter(None, motives), idea.why)


def any_order(turn: Turn) -> Order:
    return next(order for action in turn.actions.values() for order in turn.orders(action))
