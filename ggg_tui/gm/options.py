"""Powers, modes, forms and pieces: whether a Turn goes better with one of them first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ggg_tui.gm.appraisal import appraise
from ggg_tui.gm.attacks import DOUBT
from ggg_tui.gm.coming_attacks import shift
from ggg_tui.gm.ideas import Idea, energy_cost
from ggg_tui.gm.lookahead import imagine, imagine_hurt, imagine_upkeep
from ggg_tui.gm.orders import best_idea
from ggg_tui.gm.profiles import alters, guise
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.worth import genre_price, swing
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.options import Option, Purpose, Target
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Grant, Turn

Surveyor = Callable[[Battle, Unit], Survey]
MARGIN = 0.01  # An option must gain this much, so that nothing is spent on trifles.
HORIZON = 2.5  # The Turns over which a lasting gain is counted.
UP = 0.009  # What a point's worth of new equipment is, apart from any better shot.
SECRET = 0.04  # What it is worth to learn of one hidden entry.
HIT = 0.5  # The chance that a foe in Range picks it, and hurts it.
LASTING = (Purpose.MODE, Purpose.UPGRADE)
_UNTRIED = (Purpose.TEAMWORK, Purpose.CREW, Purpose.ESCAPE, Purpose.TACTIC)
# What could make a mode worth switching off.
_DRAWBACKS = (Ability.on_turn_end, Ability.modify_reach)
_UNMODELLED = (Ability.modify_targets, Ability.allows_backing_away, Ability.allows_engage_at_range)
_WHY = {
    Purpose.OFFENCE: "it makes the coming attack count",
    Purpose.DEFENCE: "it expects to be shot at",
    Purpose.RECOVERY: "there is enough to mend",
    Purpose.MODE: "it pays for the rest of the fight",
    Purpose.UPGRADE: "it pays for the rest of the fight",
    Purpose.FORM: "this form suits the moment",
    Purpose.COMMAND: "one more gun on the field",
    Purpose.INTELLIGENCE: "too much is hidden",
    Purpose.COUNTER: "that Power is worth stopping",
}


class Prospect(NamedTuple):
    gain: float
    option: Option
    why: str


def _beyond_matchups(turn: Turn, after: Turn) -> bool:
    """Whether it has gained an effect that a matchup, one shot at one foe, would not show."""
    new = (effect.name for effect in after.unit.effects if effect not in turn.unit.effects)
    return any(
        alters(name, *_UNMODELLED) or Condition.registry.get(name, Condition).flags for name in new
    )


def _reopens(turn: Turn, after: Turn) -> bool:
    """Whether it has got back an Action that it had used up."""
    return any(
        action.supportive and turn.refusal(action) and not after.refusal(action)
        for action in turn.actions.values()
    )


class OptionSearch:
    def __init__(self, turn: Turn, survey: Survey, plain: Idea, surveyor: Surveyor) -> None:
        self.turn = turn
        self.survey = survey
        self.plain = plain
        self.surveyor = surveyor

    def best(self) -> Prospect | None:
        prospects = list(map(self._weigh, self._worth_a_look()))
        prospects += (
            each for behaviour in self.survey.behaviours for each in behaviour.prospects(self)
        )
        best = max(prospects, key=lambda prospect: prospect.gain, default=None)
        return best if best and best.gain > MARGIN else None

    def legal(self, name: str) -> list[Option]:
        return [o for o in self.turn.offers if o.name == name and not o.refusal]

    def _weigh(self, option: Option) -> Prospect:
        survey = self.survey
        prospect = Prospect(self._gain(option), option, _WHY.get(option.purpose, ""))
        if option.outlook and option.purpose is Purpose.OFFENCE:
            prospect = prospect._replace(why="that Damage needs no roll")
        if option.purpose is Purpose.COMMAND and option.zone is None:
            prospect = prospect._replace(why="its Remote has something to do")
        if option.purpose is Purpose.MODE and self.turn.unit.effect(option.name):
            prospect = prospect._replace(why="it costs more than it gives now")
        for behaviour in survey.behaviours:
            prospect = behaviour.weigh(survey, prospect)
        return prospect

    def _worth_a_look(self) -> Iterator[Option]:
        """One of an option's places is enough, and two of its targets."""
        units, target = self.turn.battle.state.units, self.plain.order.target
        planned = Target(target) if target else ""
        legal = [o for o in self.turn.offers if not o.refusal and self._is_timely(o)]

        def urgency(option: Option) -> tuple[bool, int]:
            subject = units.get(option.target)
            return option.subject != planned, subject.left if subject else 0

        tried: Counter[str] = Counter()
        for option in sorted(legal, key=urgency):
            if option.zone or option.target:
                tried[option.name] += 1
            if tried[option.name] <= (1 if option.zone else 2):
                yield option

    def _is_timely(self, option: Option) -> bool:
        survey, purpose, unit = self.survey, option.purpose, self.turn.unit
        if purpose is Purpose.ESCAPE:
            return any(behaviour.flees(unit) for behaviour in survey.behaviours)
        if purpose is Purpose.MODE and unit.effect(option.name):  # To switch it off.
            idle = not self.plain.plan.action.offensive or unit.energy < 2
            return idle and alters(option.name, *_DRAWBACKS)
        if purpose in (Purpose.OFFENCE, Purpose.UPGRADE):
            near = (unit.zone.distance(f.foe.zone) <= f.mine.reach + 4 for f in survey.fronts)
            return any(near) or alters(option.name, Ability.modify_reach)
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
        offence, attacks = option.purpose is Purpose.OFFENCE, self.plain.plan.action.rolls_accuracy
        if offence and (subject := after.battle.state.units.get(option.target)):
            if attacks:
                return gain + self._same_order_gain(after)
            # A foe that was not worth a shot may be worth one now.
            opened = subject.effects != self.turn.battle[subject.id].effects
            hostile = opened and subject.side is not unit.side
            return gain + (self.best_order_gain(after) if hostile else 0)
        changed = guise(after.battle, after.unit)
        potential = survey.gain_as(changed)
        # A matchup knows nothing of passing effects, so those always get a second search.
        if offence:
            unseen = changed is survey.me.guise or _beyond_matchups(self.turn, after)
        else:
            unseen = option.purpose is Purpose.RECOVERY and _reopens(self.turn, after)
        if unseen or (potential > 0 and gain + DOUBT * potential > MARGIN):
            return gain + self.best_order_gain(after)
        if offence and attacks and option.subject in ("", self.plain.order.weapon):
            return gain + self._same_order_gain(after)  # A matchup misses what grows with Tension.
        return gain + min(0, potential)

    def best_order_gain(self, after: Turn) -> float:
        better = best_idea(after, self.surveyor(after.battle, after.unit))
        return better.score - self.plain.score if better else 0

    def _same_order_gain(self, after: Turn) -> float:
        judged = after.judge(self.plain.order)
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
        if alters(option.name, Ability.modify_shape) and not unit.effect(option.name):
            # A matchup does not count who else is caught.
            potential = self.best_order_gain(after) - MARGIN
        then, now = imagine_upkeep(after).battle, imagine_upkeep(turn).battle
        upkeep = swing(after.battle, then, unit.side) - swing(turn.battle, now, unit.side)
        if alters(option.name, Ability.on_damage_taken):
            hurt, as_is = imagine_hurt(after).battle, imagine_hurt(turn).battle
            toll = swing(after.battle, hurt, unit.side) - swing(turn.battle, as_is, unit.side)
            shots = sum(f.theirs.at(unit.zone.distance(f.foe.zone))[0] > 0 for f in survey.fronts)
            upkeep += HIT * shots * toll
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
