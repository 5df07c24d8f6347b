"""`veteran`: every candidate gets a score on one scale, and the best is taken."""

from __future__ import annotations

from ggg_tui.gm.attacks import Idea, attack_ideas
from ggg_tui.gm.imagination import imagine
from ggg_tui.gm.mind import Choice, Mind
from ggg_tui.gm.other_actions import other_ideas
from ggg_tui.gm.reactions import area_worth, merit
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.worth import standing
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Pick, Topic
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Body
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.windows import Reaction

WORTH_TRYING = (Purpose.OFFENCE, Purpose.DEFENCE, Purpose.RECOVERY, Purpose.MODE, Purpose.UPGRADE)
MARGIN = 0.012  # An option must gain this much, so that modes are not spent on trifles.


def best_idea(turn: Turn) -> Idea | None:
    survey = Survey(turn.battle, turn.unit)
    ideas = (*attack_ideas(turn, survey), *other_ideas(turn, survey))
    return max(ideas, key=lambda idea: idea.score, default=None)


class Veteran(Mind):
    def take_turn(self, turn: Turn) -> Choice:
        idea = best_idea(turn)
        if idea is None:
            return Choice(PASS)
        legal = [option for option in turn.options if option.refusal is None]
        gains = [(self._gain(turn, option, idea), option) for option in legal]
        gain, option = max(gains, key=lambda pair: pair[0], default=(0, None))
        if option and gain > MARGIN:
            return Choice(option.id, f"{option.name} makes this Turn better")
        return Choice(idea.order, idea.why)

    def _gain(self, turn: Turn, option: Option, plain: Idea) -> float:
        """How much better the Turn goes with this option first."""
        battle, unit = turn.battle, turn.unit
        if option.purpose is Purpose.ESCAPE:
            return unit.body is Body.CORE
        if option.purpose is Purpose.COMMAND:
            return self._command_gain(turn, option, plain)
        if option.purpose not in WORTH_TRYING:
            return 0
        after = imagine(turn, option.id)
        idea = best_idea(after) if after.unit.fate is None else None
        change = standing(after.battle, unit.side) - standing(battle, unit.side)
        return idea.score - plain.score + change if idea else 0

    def _command_gain(self, turn: Turn, option: Option, plain: Idea) -> float:
        """Launch a Remote, and spend Energy on it whenever it has something to do."""
        battle, unit = turn.battle, turn.unit
        pieces = [piece for piece in battle.present if piece.owner == unit.id]
        if not pieces:
            return 1
        if not option.energy:
            return 0
        idea = best_idea(Turn(unit.seat, battle, pieces[0], Grant(option.name)))
        return idea.score if idea else 0

    def react(self, reaction: Reaction, view: Battle) -> Choice:
        scored = [(merit(option, reaction.moment, view), option) for option in reaction.legal]
        value, option = max(scored, key=lambda pair: pair[0])
        return Choice(option.id, f"{option.name} is worth its price") if value > 0 else Choice(PASS)

    def pick(self, pick: Pick, view: Battle) -> Choice:
        if pick.topic is not Topic.MAIM:
            return Choice(pick.choices[0])
        victim = view[pick.subject]
        ranked = sorted(pick.choices, key=lambda area: area_worth(view, victim, Area(area)))
        if victim.side is view[pick.unit].side:
            return Choice(ranked[0], "it can best spare that Area")
        return Choice(ranked[-1], "that Area matters most")
