"""Finding the Power, mode, form or command, if any, that is worth using before a Turn's order."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.attack_search import ESTIMATE_FACTOR
from ggg_tui.gm.coming_attacks import coming_attacks_gain, new_effects
from ggg_tui.gm.lookahead import after_answer, after_damage, after_turn_end, spoils_intent
from ggg_tui.gm.order_search import best_order
from ggg_tui.gm.profiles import condition_class, condition_has, profile_of
from ggg_tui.gm.scored_orders import ScoredOrder, energy_cost
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import genre_price, lead_gained
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.options import Option, Purpose, Target
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Grant, Turn

MIN_GAIN = 0.01  # Score that an option must gain to be used.
LASTING_TURNS = 2.5  # Turns over which a lasting gain is counted.
DYING_UPGRADE_SHARE = 0.3  # Share of those Turns that count for a unit with no Threshold left.
EQUIPMENT_VALUE = 0.009  # Score for each point's worth of new equipment, apart from better shots.
SECRET_VALUE = 0.04  # Score for learning a secret entry, for each Genre Point held, up to two.
SECRETS_PER_LEARNED = 3  # The foes' secret entries for each one that an option is expected to show.
ESCAPE_VALUE = 1.0  # Score for escaping, to a unit that wants to flee.
HIT_CHANCE = 0.5  # The chance that a foe in Range chooses the unit, and hurts it.
OFFENSE_DISTANCE = 4  # Zones beyond its reach within which a foe makes an attack option timely.
LOW_ENERGY = 2  # With less Energy than this, it considers switching a mode off.
# Only a Behaviour's `extra_options` proposes these.
_NOT_SEARCHED = (Purpose.TEAMWORK, Purpose.CREW, Purpose.TACTIC)
# The hooks that could make a mode worth switching off.
_DRAWBACK_HOOKS = (Ability.on_turn_end, Ability.modify_reach)
# The hooks whose use a matchup, being one shot at one foe, does not show.
_UNRATED_HOOKS = (
    Ability.modify_targets,
    Ability.allows_backing_away,
    Ability.allows_engage_at_range,
)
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
        options = list(map(self._score, self._shortlist()))
        for behaviour in self.survey.behaviours:
            options += behaviour.extra_options(self)
        useful = sorted((o for o in options if o.gain > MIN_GAIN), key=lambda each: -each.gain)
        return next((each for each in useful if not spoils_intent(self.turn, each.option)), None)

    def legal(self, name: str) -> list[Option]:
        return [o for o in self.turn.offers if o.name == name and not o.refusal]

    def _score(self, option: Option) -> ScoredOption:
        why = _REASONS.get(option.purpose, "")
        if option.outlook and option.purpose is Purpose.OFFENSE:
            why = "that Damage needs no roll"
        elif option.purpose is Purpose.COMMAND and option.zone is None:
            why = "its Remote has something to do"
        elif option.purpose is Purpose.MODE and self.turn.unit.effect(option.name):
            why = "it costs more than it gives now"
        scored = ScoredOption(self._gain(option), option, why)
        for behaviour in self.survey.behaviours:
            scored = behaviour.adjust_option(self.survey, scored)
        return scored

    def _shortlist(self) -> Iterator[Option]:
        """The options worth scoring. Each name is tried on at most one Zone or two targets."""
        units, target = self.turn.battle.state.units, self.planned.order.target
        planned_target = Target(target) if target else ""
        timely = [o for o in self.turn.offers if not o.refusal and self._is_timely(o)]

        def rank(option: Option) -> tuple[bool, int]:
            subject = units.get(option.target)
            return option.subject != planned_target, subject.left if subject else 0

        tried: Counter[str] = Counter()
        for option in sorted(timely, key=rank):
            if option.zone or option.target:
                tried[option.name] += 1
            if tried[option.name] <= (1 if option.zone else 2):
                yield option

    def _is_timely(self, option: Option) -> bool:
        survey, purpose, unit = self.survey, option.purpose, self.turn.unit
        if purpose is Purpose.ESCAPE:
            return any(behaviour.wants_to_flee(unit) for behaviour in survey.behaviours)
        if purpose is Purpose.MODE and unit.effect(option.name):  # To switch it off.
            idle = not self.planned.plan.action.offensive or unit.energy < LOW_ENERGY
            return idle and condition_has(option.name, *_DRAWBACK_HOOKS)
        if purpose in (Purpose.OFFENSE, Purpose.UPGRADE):
            gaps = (unit.zone.distance(f.unit.zone) - f.my_attacks.reach for f in survey.foes)
            near = any(gap <= OFFENSE_DISTANCE for gap in gaps)
            return near or condition_has(option.name, Ability.modify_reach)
        if purpose is Purpose.DEFENSE:
            threatened = survey.declared.attackers or survey.danger(unit.zone) > 0
            return bool(threatened) or any(foe.threat_to_allies for foe in survey.foes)
        return purpose not in _NOT_SEARCHED

    def _gain(self, option: Option) -> float:
        survey, unit, purpose = self.survey, self.turn.unit, option.purpose
        if purpose is Purpose.ESCAPE:
            return ESCAPE_VALUE
        if purpose is Purpose.INTELLIGENCE:
            learned = sum(foe.unit.sheet.unseen for foe in survey.foes) / SECRETS_PER_LEARNED
            return SECRET_VALUE * learned * min(2, unit.genre) - genre_price(unit)
        if purpose is Purpose.COMMAND and option.zone is None:
            return self._command_gain(option)
        after = after_answer(self.turn, option)
        if after.unit.fate is not None:
            return 0.0
        gain = lead_gained(self.turn.battle, after.battle, unit.side)
        if purpose is Purpose.COMMAND:
            return gain
        if purpose is Purpose.UPGRADE:
            return gain + self._upgrade_gain(after)
        if purpose is Purpose.MODE:
            return gain + self._mode_gain(option, after)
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
        return any(condition_has(n, *_UNRATED_HOOKS) or condition_class(n).flags for n in names)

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

    def _upgrade_gain(self, after: Turn) -> float:
        unit = self.turn.unit
        opened = after.unit.unlocked[len(unit.unlocked) :]
        new = [gear for gear in unit.sheet.gear if gear.lock in opened and not gear.weapon]
        # Its last Genre Point is better spent on an Active Defense at the moment of a hit.
        equipment = EQUIPMENT_VALUE * sum(gear.cost for gear in new) if unit.genre > 1 else 0
        attacks = LASTING_TURNS * self.survey.gain_as(profile_of(after.battle, after.unit))
        return equipment + attacks * min(1, DYING_UPGRADE_SHARE + unit.left / unit.capacity)

    def _mode_gain(self, option: Option, after: Turn) -> float:
        """The gain from switching a mode on or off, with its costs in each Turn."""
        turn, survey, unit = self.turn, self.survey, self.turn.unit
        profile, is_on = profile_of(after.battle, after.unit), unit.effect(option.name)
        if condition_has(option.name, Ability.modify_shape) and not is_on:
            attacks = self.best_order_gain(after) - MIN_GAIN  # A matchup counts only one target.
        else:
            attacks = survey.gain_as(profile)

        def extra_lead(with_switch: Battle, without: Battle) -> float:
            gained = lead_gained(after.battle, with_switch, unit.side)
            return gained - lead_gained(turn.battle, without, unit.side)

        then, now = after_turn_end(after), after_turn_end(turn)
        upkeep = extra_lead(then, now)
        if condition_has(option.name, Ability.on_damage_taken):
            threats = (foe.its_attacks.at(unit.zone.distance(foe.unit.zone)) for foe in survey.foes)
            hits = HIT_CHANCE * sum(threat.damage > 0 for threat in threats)
            upkeep += hits * extra_lead(after_damage(after), after_damage(turn))
        gain = attacks + coming_attacks_gain(survey, then) - coming_attacks_gain(survey, now)
        gain += upkeep
        if is_on:
            return gain - 4 * MIN_GAIN  # It cannot be switched on again.
        has_drawback = upkeep or profile.speed < survey.me.profile.speed
        return LASTING_TURNS * gain + (-2 * MIN_GAIN if has_drawback else 2 * MIN_GAIN)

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
        return gain - energy_cost(self.survey, option.energy)
