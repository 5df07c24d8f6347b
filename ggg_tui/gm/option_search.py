"""Finding the Power, mode, form or command, if any, that is worth using before a Turn's order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ggg_tui.common.caches import cached_property
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.attack_search import ESTIMATE_FACTOR
from ggg_tui.gm.coming_attacks import coming_attacks_gain, new_effects
from ggg_tui.gm.ejection import best_ejection
from ggg_tui.gm.initiative import best_trade
from ggg_tui.gm.lookahead import after_answer, spoils_intent
from ggg_tui.gm.modes import switch_off_gain, switch_on_gain
from ggg_tui.gm.option_estimates import UNRATED_HOOKS, EffectEstimate, estimate_effect
from ggg_tui.gm.order_search import best_order
from ggg_tui.gm.profiles import condition_class, condition_has, profile_of
from ggg_tui.gm.scored_orders import ScoredOrder, energy_cost, with_best_move
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import LASTING_TURNS, MIN_GAIN, debt_cost, genre_price, lead_gained
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.options import Option, Purpose, Target
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Grant, Turn

DYING_UPGRADE_SHARE = 0.3  # Share of those Turns that count for a unit with no Threshold left.
EQUIPMENT_VALUE = 0.009  # Score for each point's worth of new equipment, apart from better shots.
SECRET_VALUE = 0.04  # Score for learning a secret entry, for each Genre Point held, up to two.
SECRETS_PER_LEARNED = 3  # The foes' secret entries for each one that an option is expected to show.
ESCAPE_VALUE = 1.0  # Score for escaping, to a unit that wants to flee.
OFFENSE_DISTANCE = 4  # Zones beyond its reach within which a foe makes an attack option timely.
LOW_ENERGY = 2  # With less Energy than this, it considers switching a mode off.
# Only a Behaviour's `extra_options` proposes these.
_NOT_SEARCHED = (Purpose.TEAMWORK, Purpose.CREW, Purpose.TACTIC)
# The hooks that could make a mode worth switching off.
_DRAWBACK_HOOKS = (Ability.on_turn_end, Ability.modify_reach)
_REASONS = {
    Purpose.OFFENSE: "it makes the coming attack count",
    Purpose.DEFENSE: "it expects to be shot at",
    Purpose.RECOVERY: "there is enough to mend",
    Purpose.MODE: "it pays for the rest of the fight",
    Purpose.UPGRADE: "it pays for the rest of the fight",
    Purpose.FORM: "this form suits the moment",
    Purpose.COMMAND: "one more gun on the field",
    Purpose.INTELLIGENCE: "too much is hidden",
    Purpose.COUNTER: "that Power is worth stopping",
}


class ScoredOption(NamedTuple):
    """A legal option, with the score that it adds to the Turn and the reason for the log."""

    gain: float
    option: Option
    why: str


def best_before_orders(turn: Turn, survey: Survey) -> ScoredOption | None:
    """The option to use whatever the Turn's order will be, which saves a search for that order."""
    options = [o for o in turn.usable_offers if _suits_any_order(survey, o) and not turn.idle]
    scored = (_adjusted(survey, o, _gain_for_any_order(turn, survey, o)) for o in options)
    if options and (best := _best(turn, scored)):
        return best
    trade = best_trade(turn, survey)
    return ScoredOption(*trade, "it has more to do than its Ally") if trade else None


def _suits_any_order(survey: Survey, option: Option) -> bool:
    if option.purpose is Purpose.MODE and option.effect:
        return not condition_has(survey.battle.rulebook, option.name, Ability.modify_shape)
    return option.purpose is Purpose.ESCAPE


def _gain_for_any_order(turn: Turn, survey: Survey, option: Option) -> float:
    if option.purpose is Purpose.MODE:
        return switch_on_gain(turn, survey, option, None)
    flees = any(behaviour.wants_to_flee(survey) for behaviour in survey.behaviours)
    return ESCAPE_VALUE if flees else 0.0


def _adjusted(survey: Survey, option: Option, gain: float) -> ScoredOption:
    """The option with its gain and its reason, as the unit's behaviours see them."""
    why = _REASONS.get(option.purpose, "")
    if option.outlook and option.purpose is Purpose.OFFENSE:
        why = "that Damage needs no roll"
    elif option.purpose is Purpose.COMMAND and option.zone is None:
        why = "its Remote has something to do"
    elif option.purpose is Purpose.MODE and not option.effect:
        why = "it costs more than it gives now"
    scored = ScoredOption(gain - debt_cost(survey.battle, option), option, why)
    for behaviour in survey.behaviours:
        scored = behaviour.adjust_option(survey, scored)
    return scored


def _best(turn: Turn, options: Iterable[ScoredOption]) -> ScoredOption | None:
    useful = sorted((o for o in options if o.gain > MIN_GAIN), key=lambda each: -each.gain)
    return next((each for each in useful if not spoils_intent(turn, each.option)), None)


class OptionSearch:
    """Scores a Turn's options against `planned`, the best order that uses none of them."""

    def __init__(
        self,
        turn: Turn,
        survey: Survey,
        planned: ScoredOrder,
        make_survey: Callable[[Battle, Unit], Survey],
    ) -> None:
        self.turn = turn
        self.survey = survey
        self.planned = planned
        self.make_survey = make_survey

    def best(self) -> ScoredOption | None:
        options = [_adjusted(self.survey, each, self._gain(each)) for each in self._shortlist()]
        for behaviour in self.survey.behaviours:
            options += behaviour.extra_options(self)
        if best := _best(self.turn, options):
            return best
        ejection = best_ejection(self.turn, self.survey, self.planned.plan)
        return ScoredOption(*ejection, "the mecha is lost, but not its pilot") if ejection else None

    def legal(self, name: str) -> list[Option]:
        return [o for o in self.turn.usable_offers if o.name == name]

    def _shortlist(self) -> Iterator[Option]:
        """The options worth scoring. Each name is tried on at most one Zone or two targets."""
        units, target = self.turn.battle.state.units, self.planned.order.target
        planned_target = Target(target) if target else ""
        timely = list(filter(self._is_timely, self.turn.usable_offers))

        def rank(option: Option) -> tuple[bool, int]:
            subject = units.get(option.target)
            return option.subject != planned_target, subject.left if subject else 0

        tried: dict[str, int] = defaultdict(int)
        for option in sorted(timely, key=rank):
            if option.zone or option.target:
                tried[option.name] += 1
            if tried[option.name] <= (1 if option.zone else 2):
                yield option

    def _is_timely(self, option: Option) -> bool:
        survey, purpose, unit = self.survey, option.purpose, self.turn.unit
        if _suits_any_order(survey, option):
            return False
        if purpose is Purpose.MODE and not option.effect:  # To switch it off.
            idle = not self.planned.plan.action.offensive or unit.energy < LOW_ENERGY
            return idle and condition_has(survey.battle.rulebook, option.name, *_DRAWBACK_HOOKS)
        if purpose in (Purpose.OFFENSE, Purpose.UPGRADE):
            return self._foe_is_near or condition_has(
                survey.battle.rulebook, option.name, Ability.modify_reach
            )
        if purpose is Purpose.DEFENSE:
            threatened = survey.declared.attackers or survey.danger(unit.zone) > 0
            return bool(threatened) or any(foe.threat_to_allies for foe in survey.foes)
        return purpose not in _NOT_SEARCHED

    @cached_property
    def _foe_is_near(self) -> bool:
        zone = self.turn.unit.zone
        gaps = (zone.distance(foe.unit.zone) - foe.my_attacks.reach for foe in self.survey.foes)
        return any(gap <= OFFENSE_DISTANCE for gap in gaps)

    def _price(self, option: Option) -> float:
        return option.genre * genre_price(self.turn.unit) + energy_cost(self.survey, option.energy)

    def _gain(self, option: Option) -> float:
        survey, unit, purpose = self.survey, self.turn.unit, option.purpose
        if purpose is Purpose.INTELLIGENCE:
            learned = sum(foe.unit.sheet.unseen for foe in survey.foes) / SECRETS_PER_LEARNED
            return SECRET_VALUE * learned * min(2, unit.genre) - genre_price(unit)
        if purpose is Purpose.COMMAND and option.zone is None:
            return self._command_gain(option)
        if purpose is Purpose.MODE and not option.effect:
            return switch_off_gain(self.turn, survey, option)
        if purpose is Purpose.MODE:  # It gives an area, and a matchup counts only one target.
            attacks = self.best_order_gain(after_answer(self.turn, option)) - MIN_GAIN
            return switch_on_gain(self.turn, survey, option, attacks)
        if option.gear:
            return self._install_gain(option.gear) - self._price(option)
        price = self._price(option)
        if estimate := estimate_effect(survey, option, price):
            return self._checked_gain(option, estimate, price)
        return self._tried_gain(option)

    def _checked_gain(self, option: Option, estimate: EffectEstimate, price: float) -> float:
        """The gain by an estimate. The unit's own attack is scored exactly, if it could decide."""
        rest = estimate.others - price
        if not estimate.draft or ESTIMATE_FACTOR * estimate.own + rest <= MIN_GAIN:
            return estimate.own + rest
        after, draft, planned = after_answer(self.turn, option), estimate.draft, self.planned.order
        gain = self._same_order_gain(after) if self.planned.plan.action.rolls_accuracy else 0.0
        differs = (draft.weapon, draft.target) != (planned.weapon, planned.target) or not gain
        if differs and (plan := with_best_move(after, self.survey, draft)):
            gain = max(gain, score_attack(self.survey, plan).score - self.planned.score)
        return gain + rest

    def _tried_gain(self, option: Option) -> float:
        """The gain from an option, found by using it on a copy of the battle."""
        survey, unit, purpose = self.survey, self.turn.unit, option.purpose
        after = after_answer(self.turn, option)
        if after.unit.fate is not None:
            return 0.0
        gain = lead_gained(self.turn.battle, after.battle, unit.side)
        if purpose is Purpose.COMMAND:
            return gain
        if purpose is Purpose.UPGRADE:
            return gain + self._upgrade_gain(after.unit)
        gain += coming_attacks_gain(survey, after.battle, self.planned.order.to)
        offense, attacks = purpose is Purpose.OFFENSE, self.planned.plan.action.rolls_accuracy
        if offense and (subject := after.battle.state.units.get(option.target)):
            if attacks:
                return gain + self._same_order_gain(after)
            # A foe that was not worth a shot may be worth one now.
            affected = subject.effects != self.turn.battle[subject.id].effects
            exposes_foe = affected and subject.side is not unit.side
            return gain + (self.best_order_gain(after) if exposes_foe else 0)
        profile = profile_of(after.battle, after.unit)
        estimate = survey.gain_as(profile)
        # What matchups cannot rate always gets a second search.
        if offense:
            unrated = profile is survey.me.profile or self._gains_unrated_effect(after)
        else:
            unrated = purpose is Purpose.RECOVERY and self._regains_support_action(after)
        if unrated or (estimate > 0 and gain + ESTIMATE_FACTOR * estimate > MIN_GAIN):
            return gain + self.best_order_gain(after)
        if offense and attacks and option.subject in ("", self.planned.order.weapon):
            return gain + self._same_order_gain(after)  # A matchup misses what grows with Tension.
        return gain + min(0, estimate)

    def _gains_unrated_effect(self, after: Turn) -> bool:
        names = new_effects(self.turn.unit, after.battle)
        rulebook = after.battle.rulebook
        return any(
            condition_has(rulebook, n, *UNRATED_HOOKS) or condition_class(rulebook, n).flags
            for n in names
        )

    def _regains_support_action(self, after: Turn) -> bool:
        actions = (action for action in self.turn.actions.values() if action.supportive)
        return any(self.turn.refusal(action) and not after.refusal(action) for action in actions)

    def best_order_gain(self, after: Turn) -> float:
        """How much more the best order of the Turn `after` scores than the planned one."""
        survey = self.make_survey(after.battle, after.unit)
        survey.declared = self.survey.declared  # An option's effect on those is scored apart.
        best = best_order(after, survey)
        return best.score - self.planned.score if best else 0

    def _same_order_gain(self, after: Turn) -> float:
        if len(after.battle.state.units) > len(self.turn.battle.state.units):
            return self.best_order_gain(after)  # The survey knows nothing of an ejected Core.
        plan = after.judge(self.planned.order)
        if not isinstance(plan, Plan):
            return 0
        return score_attack(self.survey, plan).score - self.planned.score

    def _install_gain(self, gear: Gear) -> float:
        upgraded = self.turn.unit.copy()
        upgraded.unlocked += (gear.lock,)
        return self._upgrade_gain(upgraded)

    def _upgrade_gain(self, upgraded: Unit) -> float:
        unit = self.turn.unit
        opened = upgraded.unlocked[len(unit.unlocked) :]
        new = [gear for gear in unit.sheet.gear if gear.lock in opened]
        # Its last Genre Point is better spent on an Active Defense at the moment of a hit.
        points = sum(gear.cost for gear in new if not gear.weapon) if unit.genre > 1 else 0
        equipment, attacks = EQUIPMENT_VALUE * points, 0.0
        if any(gear.weapon or self._changes_attacks(gear) for gear in new):
            attacks = LASTING_TURNS * self.survey.gain_as(profile_of(self.turn.battle, upgraded))
            to_win = float_sum(foe.value_per_damage * foe.unit.left for foe in self.survey.foes)
            attacks = min(attacks, to_win - self.survey.attack_potential(unit.zone))
        return equipment + attacks * min(1, DYING_UPGRADE_SHARE + unit.left / unit.capacity)

    def _changes_attacks(self, gear: Gear) -> bool:
        kit = self.turn.battle.rulebook.weapon_kit(gear)
        return bool(kit[Ability.attacking] or kit[Ability.attribute_boosts])

    def _command_gain(self, option: Option) -> float:
        """The gain from giving a Remote an Action, for Energy or in place of the unit's own."""
        battle, unit = self.turn.battle, self.turn.unit
        piece = next((p for p in battle.pieces(unit) if p.origin == option.name), None)
        if piece is None or not (option.energy or option.takes_action):
            return 0.0
        survey = self.make_survey(battle, piece)
        best = best_order(Turn(unit.seat, battle, piece, Grant(option.name)), survey)
        gain = best.score - survey.zone_score(piece.zone) if best else 0.0
        if option.takes_action:
            own_action = self.planned.score - self.survey.zone_score(unit.zone)
            return gain - own_action - 3 * MIN_GAIN  # So that a command for Energy comes first.
        return gain - energy_cost(self.survey, option.energy) - self._planned_loss(option.energy)

    def _planned_loss(self, energy: int) -> float:
        """The score that the unit's own order loses if this much Energy is spent before it."""
        turn, plan = self.turn, self.planned.plan
        source = turn.battle.energy_source(turn.unit)
        needed = plan.route.energy + (plan.use.energy if plan.action.rolls_accuracy else 0)
        if source.energy - energy >= needed:
            return 0.0
        after = turn.within(turn.battle.fork())
        after.battle[source.id].energy -= energy
        return max(0.0, -self.best_order_gain(after))
