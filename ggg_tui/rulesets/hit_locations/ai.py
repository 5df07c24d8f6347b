"""Fighting by Areas: called shots, Useful and extra Actions, pilot actions and the finisher."""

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

HOLDING_BACK = 0.14  # What a Finishing Move must add, for a unit that is unhurt.
WANTED = 0.5  # For the Area that the squad has come to Maim.
RESTRICTED = 0.3  # The share of its Damage that a Disadvantage costs an attacker.
GUARDED = 1.1  # Against the danger, as the unit's caution weighs it.
EXTRA_WORTH = 0.8  # The later shots may find their target gone.


class HitLocationsBehaviour(Behaviour):
    def urge(self, survey: Survey, plan: Plan) -> float:
        order, unit, value = plan.order, survey.unit, 0.0
        if order.dials and plan.action.rolls_accuracy:
            value -= HOLDING_BACK * unit.left / unit.capacity * bool(order.dial(FINISHER))
            if order.dial(CALLED_SHOT) and order.target:
                value += self._called(survey, plan, Area(order.dial(CALLED_SHOT).lower()))
        return value

    def _called(self, survey: Survey, plan: Plan, area: Area) -> float:
        battle, foe = survey.battle, survey.battle[plan.order.target]
        if area in foe.maimed or guarded_area(foe):
            return 0.0
        chance = sum(each.maim for each in forecast(plan.use) if each.target.id == foe.id)
        worth = area_worth(battle, foe, area) * survey.me.sting
        return (chance + 0.2) * (worth + WANTED * (wanted_area(battle, foe) is area))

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
                    yield idea(survey, plan, GUARDED * survey.caution * danger, "raising its guard")
            elif isinstance(action, Useful) and not turn.refusal(action):
                near = action.targets(turn.battle, turn.unit)[:2]
                yield from (
                    i for foe in near for i in self._hinder(turn, survey, action, survey.front(foe))
                )

    def _hinder(self, turn: Turn, survey: Survey, action: Useful, front: Front) -> Iterator[Idea]:
        order, spared = self._spared(survey, Order(action.name, target=front.foe.id), front)
        if spared > 0 and isinstance(plan := turn.judge(order), Plan):
            turns = fmean(min(2, degree) for degree in action.degrees(plan))
            value = spared * turns * survey.patience
            yield idea(survey, plan, value, f"{front.foe.id} is better hindered than shot")

    def _spared(self, survey: Survey, order: Order, front: Front) -> tuple[Order, float]:
        """The order at its best, and the harm that each Turn of it spares the unit's side."""
        foe, theirs, weight = front.foe, front.theirs, survey.me.sting * survey.care
        if order.action == Distract.name:
            return order, -survey.duel_edge(foe)
        if order.action == Hold.name:
            stranded = not foe.duel and theirs.reach < foe.zone.distance(survey.unit.zone)
            return order, weight * theirs.best * stranded
        if order.action == Restrict.name:
            return order, weight * theirs.best * RESTRICTED * (not foe.effect(Restricted.name))
        assert order.action == Stun.name
        guise, me = front.figure.guise, survey.me.guise
        left = {area: matchup(guise.without(area), me, survey.tension).best for area in MAIMABLE}
        area = min(left, key=left.__getitem__)
        return order.turned(AREA, area.title()), weight * (theirs.best - left[area])

    def prospects(self, search: OptionSearch) -> Iterator[Prospect]:
        """The pilot acts first, since the extra Actions gain by it."""
        if pilots := self._pilot(search):
            yield pilots
        else:
            yield from self._extra_actions(search)

    def _pilot(self, search: OptionSearch) -> Prospect | None:
        survey, plan, unit = search.survey, search.plain.plan, search.turn.unit
        worst = max(survey.fronts, key=lambda front: front.theirs.best, default=None)
        wishes: list[tuple[type[Ability], str, str]] = []
        if plan.action.rolls_accuracy and (target := plan.order.target):
            foe = search.turn.battle[target]
            shared = sum(
                bool(survey.best_threat(f, [survey.front(foe).figure])) for f in survey.friends
            )
            if wanted_area(survey.battle, foe):
                wishes.append((Brains, target, "it wants a called shot"))
            if shared > 1:
                wishes.append((Face, target, "others will fire on it too"))
            wishes.append((Guts, unit.id, "it makes the coming attack count"))
        if worst:
            if worst.foe.sheet.unseen:
                wishes.append((Brains, worst.foe.id, "too much is hidden"))
            wishes.append((Hands, worst.foe.id, "that is the worst of them"))
        if survey.danger(unit.zone) > 0:
            wishes.append((Feet, unit.id, "it expects to be shot at"))
        found = (
            Prospect(2 * MARGIN, option, why)
            for kind, whom, why in wishes
            for option in search.legal(kind.name)
            if option.target == whom
        )
        return next(found, None)

    def _extra_actions(self, search: OptionSearch) -> Iterator[Prospect]:
        """By the best shot of each Area at the target that it has chosen."""
        survey, plan = search.survey, search.plain.plan
        if not (plan.action.rolls_accuracy and plan.order.target):
            return
        front, weapons = survey.front(plan.battle[plan.order.target]), plan.use.held.weapons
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
            several = min(front.foe.left, first + EXTRA_WORTH * sum(rest))
            alone = min(front.foe.left, at_tension(punches[0], survey.tension).mean)
            gain = (several - alone) * front.figure.sting - 2 * MARGIN
            yield Prospect(gain, option, "it has more than one gun to bear")


BEHAVIOURS = {LAYOUT: HitLocationsBehaviour()}
