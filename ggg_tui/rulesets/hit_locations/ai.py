"""How the AI fights under Hit Locations."""

from collections.abc import Iterator
from statistics import fmean

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.maims import maim_losses
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.option_search import OptionSearch, ScoredOption
from ggg_tui.gm.scored_orders import ScoredOrder, scored, with_best_move
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.gm.values import MIN_GAIN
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

FINISHER_PRICE = 0.14  # Score that a Finishing Move must add, for a unit that is unhurt.
OBJECTIVE_BONUS = 0.5  # Score for Maiming the Area that an objective names.
LATER_MAIM_CHANCE = 0.2  # Added to a called shot's chance to Maim, since later hits may finish it.
RESTRICT_SHARE = 0.3  # Share of its Damage that a Disadvantage costs an attacker.
DEFEND_WEIGHT = 1.1  # Factor on the danger that Defending answers.
LATER_SHOT_WEIGHT = 0.8  # Factor on the Damage of extra shots, which may find their target gone.


class HitLocationsBehaviour(Behaviour):
    """Adds called shots, Quality Actions, extra Actions, pilot actions and the finisher."""

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        order, unit, bonus = plan.order, survey.unit, 0.0
        if order.dials and plan.action.rolls_accuracy:
            if order.dial(FINISHER):
                bonus -= FINISHER_PRICE * unit.left / unit.capacity
            if order.target and (area := order.dial(CALLED_SHOT)):
                bonus += self._called_shot_value(survey, plan, Area(area.lower()))
        return bonus

    def _called_shot_value(self, survey: Survey, plan: Plan, area: Area) -> float:
        battle, foe = survey.battle, survey.battle[plan.order.target]
        if area in foe.maimed or guarded_area(foe):
            return 0.0
        chance = float_sum(each.maim for each in forecast(plan.use) if each.target.id == foe.id)
        worth = maim_losses(battle, foe).get(area, 0) * survey.me.value_per_damage
        if wanted_area(battle, foe) is area:
            worth += OBJECTIVE_BONUS
        return (chance + LATER_MAIM_CHANCE) * worth

    def reason(self, survey: Survey, plan: Plan) -> str:
        if plan.order.dial(FINISHER):
            return "now is the time to finish it"
        called = plan.order.dial(CALLED_SHOT)
        return f"going for {plan.order.target}'s {called}" if called else ""

    def extra_orders(self, turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
        for action in turn.actions.values():
            if isinstance(action, Defend) and not turn.refusal(action):
                plan = with_best_move(turn, survey, next(action.drafts(turn.battle, turn.unit)))
                if plan and (danger := survey.danger(plan.unit.zone)):
                    score = DEFEND_WEIGHT * survey.caution * danger
                    yield scored(survey, plan, score, "raising its guard")
            elif isinstance(action, Useful) and not turn.refusal(action):
                for target in action.targets(turn.battle, turn.unit)[:2]:
                    order, prevented = self._useful_order(survey, action.name, survey.foe(target))
                    if prevented > 0 and isinstance(judged := turn.judge(order), Plan):
                        turns = fmean(min(2, degree) for degree in action.degrees(judged))
                        why = f"{target.id} is better hindered than shot"
                        yield scored(survey, judged, prevented * turns * survey.patience, why)

    def _useful_order(self, survey: Survey, action: str, foe: Foe) -> tuple[Order, float]:
        """The best order for a Useful Action, and the score of the harm that it prevents a Turn."""
        target, damage = foe.unit, foe.its_attacks.best_damage
        order = Order(action, target=target.id)
        weight = survey.me.value_per_damage * survey.loss_weight
        if action == Distract.name:
            return order, -survey.duel_gain(foe)
        if action == Hold.name:
            out_of_reach = foe.its_attacks.reach < target.zone.distance(survey.unit.zone)
            return order, weight * damage if out_of_reach and not target.duel else 0.0
        if action == Restrict.name:
            already = target.effect(Restricted.name)
            return order, 0.0 if already else weight * damage * RESTRICT_SHARE
        assert action == Stun.name
        me, tension = survey.me.profile, survey.tension
        left = {a: matchup(foe.profile.with_maimed(a), me, tension).best_damage for a in MAIMABLE}
        area = min(left, key=left.__getitem__)
        return order.turned(AREA, area.title()), weight * (damage - left[area])

    def extra_options(self, search: OptionSearch) -> Iterator[ScoredOption]:
        """A pilot action if one is left, and only after it the extra Actions, which it helps."""
        if pilot_action := self._pilot_action(search):
            yield pilot_action
        else:
            yield from self._extra_actions(search)

    def _pilot_action(self, search: OptionSearch) -> ScoredOption | None:
        """The first legal pilot action, from a list in order of preference."""
        survey, plan, unit = search.survey, search.planned.plan, search.turn.unit
        worst = max(survey.foes, key=lambda foe: foe.its_attacks.best_damage, default=None)
        candidates: list[tuple[type[Ability], str, str]] = []
        if plan.action.rolls_accuracy and (target := plan.order.target):
            foe = search.turn.battle[target]
            target_only = [survey.foe(foe)]
            shooters = [each for each in survey.allies if survey.best_threat(each, target_only)]
            if wanted_area(survey.battle, foe):
                candidates.append((Brains, target, "it wants a called shot"))
            if len(shooters) > 1:
                candidates.append((Face, target, "others will fire on it too"))
            candidates.append((Guts, unit.id, "it makes the coming attack count"))
        if worst:
            if worst.unit.sheet.unseen:
                candidates.append((Brains, worst.unit.id, "too much is hidden"))
            candidates.append((Hands, worst.unit.id, "that is the worst of them"))
        if survey.danger(unit.zone) > 0:
            candidates.append((Feet, unit.id, "it expects to be shot at"))
        found = (
            ScoredOption(2 * MIN_GAIN, option, why)
            for kind, whom, why in candidates
            for option in search.legal(kind.name)
            if option.target == whom
        )
        return next(found, None)

    def _extra_actions(self, search: OptionSearch) -> Iterator[ScoredOption]:
        """The gain from each number of extra Actions, by each Area's best shot at the target."""
        survey, plan = search.survey, search.planned.plan
        if not (plan.action.rolls_accuracy and plan.order.target):
            return
        foe, weapons = survey.foe(plan.battle[plan.order.target]), plan.use.unit_kit.weapons
        distance, energy = plan.unit.zone.distance(foe.unit.zone), plan.use.energy_left
        by_area = {}
        for band, *_ in foe.my_attacks.shots:
            usable = band.ready and band.least <= distance <= band.most and band.energy <= energy
            if usable and (gear := weapons.get(band.weapon)) and seat_of(gear) not in by_area:
                by_area[seat_of(gear)], energy = band, energy - band.energy
        bands = list(by_area.values())
        options = search.legal(ExtraActions.name)
        for more, option in zip(range(1, len(bands)), options, strict=False):
            first, *rest = (band.damage(survey.tension, -more).mean for band in bands[: more + 1])
            several = min(foe.unit.left, first + LATER_SHOT_WEIGHT * float_sum(rest))
            alone = min(foe.unit.left, bands[0].damage(survey.tension).mean)
            gain = (several - alone) * foe.value_per_damage - 2 * MIN_GAIN
            yield ScoredOption(gain, option, "it has more than one gun to bear")


BEHAVIOURS = {LAYOUT: HitLocationsBehaviour()}
