"""Powers, modes, forms and pieces: whether a Turn goes better with one of them first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from ggg_tui.gm.appraisal import appraise
from ggg_tui.gm.attacks import DOUBT
from ggg_tui.gm.guises import guise
from ggg_tui.gm.ideas import Idea, energy_cost
from ggg_tui.gm.imagination import imagine, imagine_upkeep
from ggg_tui.gm.orders import best_idea
from ggg_tui.gm.prospects import shift
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.worth import genre_price, swing
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Grant, Turn

Surveyor = Callable[[Battle, Unit], Survey]
MARGIN = 0.01  # An option must gain this much, so that nothing is spent on trifles.
HORIZON = 2.5  # The Turns over which a lasting gain is counted.
UP = 0.009  # What a point's worth of new equipment is, apart from any better shot.
SECRET = 0.04  # What it is worth to learn of one hidden entry.
LASTING = (Purpose.MODE, Purpose.UPGRADE)
_UNTRIED = (Purpose.TEAMWORK, Purpose.CREW, Purpose.ESCAPE)
_WHY = {
    Purpose.OFFENCE: "it makes the coming attack count",
    Purpose.DEFENCE: "it expects to be shot at",
    Purpose.RECOVERY: "there is enough to mend",
    Purpose.MODE: "it pays for the rest of the fight",
    Purpose.UPGRADE: "it pays for the rest of the fight",
    Purpose.FORM: "this form suits the moment",
    Purpose.COMMAND: "one more gun on the field",
    Purpose.INTELLIGENCE: "too much is hidden",
}


class Prospect(NamedTuple):
    gain: float
    option: Option
    why: str


@cache
def _has_a_drawback(mode: str) -> bool:
    """Only these hooks could make a mode worth switching off."""
    hooks, kind = (Ability.turn_ends, Ability.reach), Condition.registry[mode]
    return any(getattr(kind, hook.__name__) is not hook for hook in hooks)


class OptionSearch:
    def __init__(self, turn: Turn, survey: Survey, plain: Idea, surveyor: Surveyor) -> None:
        self.turn = turn
        self.survey = survey
        self.plain = plain
        self.surveyor = surveyor

    def best(self) -> Prospect | None:
        prospects = map(self._weigh, self._worth_a_look())
        best = max(prospects, key=lambda prospect: prospect.gain, default=None)
        return best if best and best.gain > MARGIN else None

    def _weigh(self, option: Option) -> Prospect:
        survey = self.survey
        prospect = Prospect(self._gain(option), option, _WHY.get(option.purpose, ""))
        if option.purpose is Purpose.MODE and self.turn.unit.effect(option.name):
            prospect = prospect._replace(why="it costs more than it gives now")
        for conduct in survey.conducts:
            prospect = conduct.weigh(survey, prospect)
        return prospect

    def _worth_a_look(self) -> Iterator[Option]:
        """One of an option's places is enough, and two of its targets."""
        units, target = self.turn.battle.state.units, self.plain.order.target
        legal = [o for o in self.turn.offers if not o.refusal and self._is_timely(o)]

        def urgency(option: Option) -> tuple[bool, int]:
            return option.detail != target, units[
                option.detail
            ].left if option.detail in units else 0

        tried: Counter[str] = Counter()
        for option in sorted(legal, key=urgency):
            tried[option.name] += option.zone is not None or option.detail in units
            if tried[option.name] <= (1 if option.zone else 2):
                yield option

    def _is_timely(self, option: Option) -> bool:
        survey, purpose, unit = self.survey, option.purpose, self.turn.unit
        if purpose is Purpose.ESCAPE:
            return any(conduct.flees(unit) for conduct in survey.conducts)
        if purpose is Purpose.MODE and unit.effect(option.name):  # To switch it off.
            idle = not self.plain.plan.action.offensive or unit.energy < 2
            return idle and _has_a_drawback(option.name)
        if purpose in (Purpose.OFFENCE, Purpose.UPGRADE):
            return any(unit.zone.distance(f.foe.zone) <= f.mine.reach + 4 for f in survey.fronts)
        if purpose is Purpose.DEFENCE:
            return any(f.other_prey for f in survey.fronts) or survey.danger(unit.zone) > 0
        return purpose not in _UNTRIED

    def _gain(self, option: Option) -> float:
        survey, unit = self.survey, self.turn.unit
        if option.purpose is Purpose.ESCAPE:
            return 1.0
        if option.purpose is Purpose.INTELLIGENCE:
            hidden = sum(front.foe.sheet.unseen for front in survey.fronts) / 3
            return SECRET * hidden * min(2, unit.genre) - genre_price(unit)
        if option.purpose is Purpose.COMMAND and option.zone is None:
            return self._command_gain(option)
        after = imagine(self.turn, option)
        if after.unit.fate is not None:
            return 0.0
        gain = swing(self.turn.battle, after.battle, unit.side)
        if option.purpose is Purpose.COMMAND:
            return gain
        if option.purpose in LASTING:
            return gain + self._lasting_gain(option, after)
        gain += shift(survey, after.battle)
        if option.detail in after.battle.state.units and option.purpose is Purpose.OFFENCE:
            return gain + self._same_order_gain(after)
        potential = survey.gain_as(guise(after.battle, after.unit))
        passing = (
            option.purpose is Purpose.OFFENCE and guise(after.battle, after.unit) is survey.me.guise
        )
        # A matchup knows nothing of passing effects, so those always get a second search.
        if passing or (potential > 0 and gain + DOUBT * potential > MARGIN):
            better = best_idea(after, self.surveyor(after.battle, after.unit))
            return gain + (better.score - self.plain.score if better else 0)
        return gain + min(0, potential)

    def _same_order_gain(self, after: Turn) -> float:
        judged = after.judge(self.plain.order) if self.plain.plan.action.offensive else ""
        return (
            appraise(self.survey, judged).score - self.plain.score
            if isinstance(judged, Plan)
            else 0
        )

    def _lasting_gain(self, option: Option, after: Turn) -> float:
        turn, survey, unit = self.turn, self.survey, self.turn.unit
        potential = survey.gain_as(guise(after.battle, after.unit))
        if option.purpose is Purpose.UPGRADE:
            opened = after.unit.unlocked[len(unit.unlocked) :]
            new = [gear for gear in unit.sheet.gear if gear.lock in opened and not gear.weapon]
            # An Active Defense is better bought at the moment of the hit, if it comes to one Point.
            equipment = UP * sum(gear.cost for gear in new) * (unit.genre > 1)
            return equipment + HORIZON * potential * min(1, 0.3 + unit.left / unit.capacity)
        then, now = imagine_upkeep(after).battle, imagine_upkeep(turn).battle
        upkeep = swing(after.battle, then, unit.side) - swing(turn.battle, now, unit.side)
        gain = potential + shift(survey, then) - shift(survey, now) + upkeep
        if unit.effect(option.name):
            return gain - 4 * MARGIN  # It cannot be switched on again.
        slower = guise(after.battle, after.unit).stride < survey.me.guise.stride
        return HORIZON * gain + (-2 * MARGIN if slower or upkeep else 2 * MARGIN)

    def _command_gain(self, option: Option) -> float:
        """What an Action of one of its Remotes is worth, for Energy or in place of its own."""
        battle, unit = self.turn.battle, self.turn.unit
        piece = next((p for p in battle.pieces(unit) if p.origin == option.name), None)
        if piece is None or not (option.energy or option.takes_action):
            return 0.0
        survey = self.surveyor(battle, piece)
        best = best_idea(Turn(unit.seat, battle, piece, Grant(option.name)), survey)
        gain = best.score - survey.ground(piece.zone) if best else 0.0
        if option.takes_action:
            # Less by a hair, so that an Action for Energy is had first.
            return gain - (self.plain.score - self.survey.ground(unit.zone)) - 3 * MARGIN
        return gain - energy_cost(self.survey, option.energy)
