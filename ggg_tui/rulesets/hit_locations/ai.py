"""How the AI fights under Hit Locations."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import fmean

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.ideas import Idea, best_step, idea
from ggg_tui.gm.matchups import at_tension, matchup
from ggg_tui.gm.options import MARGIN, OptionSearch, Prospect
from ggg_tui.gm.reactions import area_worth
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.orders import Order
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.turn import Turn
from ggg_tui.rulesets.hit_locations.rules.extra_actions import ExtraActions
from ggg_tui.rulesets.hit_locations.rules.extras import CALLED_SHOT
from ggg_tui.rulesets.hit_locations.rules.finishing_move import FINISHER
from ggg_tui.rulesets.hit_locations.rules.layout import LAYOUT, seat_of
from ggg_tui.rulesets.hit_locations.rules.pilot_actions import Brains, Face, Feet, Guts, Hands
from ggg_tui.rulesets.hit_locations.rules.qualities import (
    AREA,
    Defend,
    Distract,
    Hold,
    Restrict,
    Restricted,
    Stun,
    Useful,
    guarded_area,
)

FINISHER_PRICE = 0.14  # What a Finishing Move must add, for a unit that is unhurt.
OBJECTIVE_BONUS = 0.5  # For the Area that the squad has come to Maim.
RESTRICT_SHARE = 0.3  # The share of its Damage that a Disadvantage costs an attacker.
DEFEND_WEIGHT = 1.1  # Multiplies the danger that Defending would answer.
LATER_SHOT_WEIGHT = 0.8  # The later shots may find their target gone.


class HitLocationsBehaviour(Behaviour):
    """Adds called shots, Quality Actions, extra Actions, pilot actions and the finisher."""

    def urge(self, survey: Survey, plan: Plan) -> float:
        order, unit, value = plan.order, survey.unit, 0.0
        if order.dials and plan.action.rolls_accuracy:
            if order.dial(FINISHER):
                value -= FINISHER_PRICE * unit.left / unit.capacity
            if order.dial(CALLED_SHOT) and order.target:
                value += self._called_shot_value(
                    survey, plan, Area(order.dial(CALLED_SHOT).lower())
                )
        return value

    def _called_shot_value(self, survey: Survey, plan: Plan, area: Area) -> float:
        battle, foe = survey.battle, survey.battle[plan.order.target]
        if area in foe.maimed or guarded_area(foe):
            return 0.0
        chance = sum(each.maim for each in forecast(plan.use) if each.target.id == foe.id)
        worth = area_worth(battle, foe, area) * survey.me.sting
        if wanted_area(battle, foe) is area:
            worth += OBJECTIVE_BONUS
        return (chance + 0.2) * worth

    def reason(self, survey: Survey, plan: Plan) -> str:
        if plan.order.dial(FINISHER):
            return "now is the time to finish it"
        called = plan.order.dial(CALLED_SHOT)
        return f"going for {plan.order.target}'s {called}" if called else ""

    def ideas(self, turn: Turn, survey: Survey) -> Iterator[Idea]:
        for action in turn.actions.values():
            if isinstance(action, Defend) and not turn.refusal(action):
                draft = next(action.drafts(turn.battle, turn.unit))
                if (plan := best_step(turn, survey, draft)) and (
                    danger := survey.danger(plan.unit.zone)
                ):
                    yield idea(
                        survey, plan, DEFEND_WEIGHT * survey.caution * danger, "raising its guard"
                    )
            elif isinstance(action, Useful) and not turn.refusal(action):
                near = action.targets(turn.battle, turn.unit)[:2]
                yield from (
                    i
                    for foe in near
                    for i in self._useful_ideas(turn, survey, action, survey.front(foe))
                )

    def _useful_ideas(
        self, turn: Turn, survey: Survey, action: Useful, front: Front
    ) -> Iterator[Idea]:
        order, prevented = self._best_useful_order(
            survey, Order(action.name, target=front.foe.id), front
        )
        if prevented > 0 and isinstance(plan := turn.judge(order), Plan):
            turns = fmean(min(2, degree) for degree in action.degrees(plan))
            value = prevented * turns * survey.patience
            yield idea(survey, plan, value, f"{front.foe.id} is better hindered than shot")

    def _best_useful_order(self, survey: Survey, order: Order, front: Front) -> tuple[Order, float]:
        """The best form of a Useful order, and the harm that it prevents in each Turn."""
        foe, theirs, weight = front.foe, front.theirs, survey.me.sting * survey.care
        if order.action == Distract.name:
            return order, -survey.duel_edge(foe)
        if order.action == Hold.name:
            out_of_reach = not foe.duel and theirs.reach < foe.zone.distance(survey.unit.zone)
            return order, weight * theirs.best if out_of_reach else 0.0
        if order.action == Restrict.name:
            already = foe.effect(Restricted.name)
            return order, 0.0 if already else weight * theirs.best * RESTRICT_SHARE
        assert order.action == Stun.name
        guise, me = front.figure.guise, survey.me.guise
        left = {area: matchup(guise.without(area), me, survey.tension).best for area in MAIMABLE}
        area = min(left, key=left.__getitem__)
        return order.turned(AREA, area.title()), weight * (theirs.best - left[area])

    def prospects(self, search: OptionSearch) -> Iterator[Prospect]:
        """A pilot action if one is left, since extra Actions gain by it. Otherwise those."""
        if pilot_action := self._pilot_action(search):
            yield pilot_action
        else:
            yield from self._extra_actions(search)

    def _pilot_action(self, search: OptionSearch) -> Prospect | None:
        """The first legal pilot action, from a list in order of preference."""
        survey, plan, unit = search.survey, search.plain.plan, search.turn.unit
        worst = max(survey.fronts, key=lambda front: front.theirs.best, default=None)
        candidates: list[tuple[type[Ability], str, str]] = []
        if plan.action.rolls_accuracy and (target := plan.order.target):
            foe = search.turn.battle[target]
            target_only = [survey.front(foe).figure]
            shooters = [each for each in survey.friends if survey.best_threat(each, target_only)]
            if wanted_area(survey.battle, foe):
                candidates.append((Brains, target, "it wants a called shot"))
            if len(shooters) > 1:
                candidates.append((Face, target, "others will fire on it too"))
            candidates.append((Guts, unit.id, "it makes the coming attack count"))
        if worst:
            if worst.foe.sheet.unseen:
                candidates.append((Brains, worst.foe.id, "too much is hidden"))
            candidates.append((Hands, worst.foe.id, "that is the worst of them"))
        if survey.danger(unit.zone) > 0:
            candidates.append((Feet, unit.id, "it expects to be shot at"))
        found = (
            Prospect(2 * MARGIN, option, why)
            for kind, whom, why in candidates
            for option in search.legal(kind.name)
            if option.target == whom
        )
        return next(found, None)

    def _extra_actions(self, search: OptionSearch) -> Iterator[Prospect]:
        """The gain from each number of extra Actions, by each Area's best shot at the target."""
        survey, plan = search.survey, search.plain.plan
        if not (plan.action.rolls_accuracy and plan.order.target):
            return
        front, weapons = survey.front(plan.battle[plan.order.target]), plan.use.unit_kit.weapons
        distance, energy = plan.unit.zone.distance(front.foe.zone), plan.use.energy_left
        by_area = {}
        for punch, *_ in front.mine.shots:
            gear, reaches = weapons.get(punch.weapon), punch.least <= distance <= punch.most
            if (
                gear
                and punch.ready
                and reaches
                and punch.energy <= energy
                and seat_of(gear) not in by_area
            ):
                by_area[seat_of(gear)], energy = punch, energy - punch.energy
        punches = list(by_area.values())
        for more, option in enumerate(
            search.legal(ExtraActions.name)[: len(punches) - 1] if punches else (), 1
        ):
            first, *rest = (at_tension(p, survey.tension, -more).mean for p in punches[: more + 1])
            several = min(front.foe.left, first + LATER_SHOT_WEIGHT * sum(rest))
            alone = min(front.foe.left, at_tension(punches[0], survey.tension).mean)
            gain = (several - alone) * front.figure.sting - 2 * MARGIN
            yield Prospect(gain, option, "it has more than one gun to bear")


BEHAVIOURS = {LAYOUT: HitLocationsBehaviour()}
