"""The veteran's answer to each kind of Pick: the choices that come up inside an Action."""

from collections.abc import Callable, Iterable, Sequence

from ggg_tui.abilities.aid_another import BattlefieldCommander, GuardianManeuver
from ggg_tui.abilities.boss_archetypes import AllBecomeOne, GChargeField
from ggg_tui.abilities.boss_powers import DoYouDesireThePower, YouAreTooSlow
from ggg_tui.abilities.choices import adjacent_allies
from ggg_tui.abilities.keywords import reload, spent_weapons
from ggg_tui.abilities.support import Reload
from ggg_tui.abilities.synchro_attack import SynchroAttack
from ggg_tui.abilities.team_powers import LastDitchEffort, OnTheDouble, StrengthInUnion
from ggg_tui.common.caches import cached_property
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.coming_attacks import coming_attacks
from ggg_tui.gm.counters import attack_name, foiling_area
from ggg_tui.gm.initiative import trade_gain
from ggg_tui.gm.maims import maim_losses
from ggg_tui.gm.own_harm import is_named
from ggg_tui.gm.reactions import best_die
from ggg_tui.gm.rearming import recharge_gain, repair_gain
from ggg_tui.gm.scored_orders import energy_cost
from ggg_tui.gm.survey import RatedUnit, Survey
from ggg_tui.gm.values import genre_price, usual_repair, value_lost
from ggg_tui.rules.acting import CONTEST, WAIT
from ggg_tui.rules.actions.other import DELAY
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.kept_die import DiePick
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.odds import certain, dice_sum
from ggg_tui.rules.requests import NO, YES, Pick, Topic
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE, Area, Tier
from ggg_tui.rules.state import Unit

REPAIR_PICK_WEIGHT = 0.5  # Factor on repairs, against Energy for its Weapons.


class PickAnswers:
    """Answers one Pick. Of equal choices it takes the earlier, so the default settles a tie."""

    def __init__(self, pick: Pick, view: Battle, behaviours: Sequence[Behaviour]) -> None:
        self.pick = pick
        self.view = view
        self.behaviours = behaviours
        self.rule = view.rulebook.original(pick.cause)  # A copy is answered as its original is.
        self.unit, self.subject = view[pick.unit], view[pick.subject]

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.view, self.unit, self.behaviours)

    def best(self) -> Choice:
        pick = self.pick
        if answer := _BY_TOPIC.get(pick.topic):
            return answer(self)
        if pick.zones:
            return self._zone()
        if set(pick.choices) <= set(MAIMABLE):
            return self._area_for_gear()
        answer = _BY_CAUSE.get(self.rule)
        return answer(self) if answer else Choice(pick.choices[0], f"the best use of {pick.cause}")

    def _most(self, score: Callable[[str], float], why: str) -> Choice:
        return Choice(max(self.pick.choices, key=score), why)

    def maim(self) -> Choice:
        view, victim = self.view, self.subject
        losses = maim_losses(view, victim)
        foiling, wanted = foiling_area(view, victim), wanted_area(view, victim)
        ranked = sorted(
            self.pick.choices, key=lambda a: (a == wanted, a == foiling, losses[Area(a)])
        )
        if victim.side is self.unit.side:
            return Choice(ranked[0], "it can best spare that Area")
        if ranked[-1] == foiling:
            return Choice(foiling, f"this foils {attack_name(victim)}")
        return Choice(ranked[-1], "that Area matters most")

    def die(self) -> Choice:
        assert isinstance(self.pick, DiePick)
        die = best_die(self.pick, self.view)
        return Choice(
            die, "" if die == self.pick.choices[0] else f"keeping the {die} to choose the Maim"
        )

    def _area_for_gear(self) -> Choice:
        """The Area for a Weapon that costs its user the Area that it is in."""
        losses = maim_losses(self.view, self.unit)
        return self._most(lambda area: -losses[Area(area)], "it can best spare that Area")

    def spare(self) -> Choice:
        if any(each.core_priority(self.unit) for each in self.behaviours):
            return Choice(NO, "it takes no prisoners")
        return Choice(YES, "there is no need to kill")

    def micromanage(self) -> Choice:
        survey, choices = self.survey, self.pick.choices
        repairs = REPAIR_PICK_WEIGHT * survey.repair_score(usual_repair(self.view)) + repair_gain(
            survey
        )
        if recharge_gain(survey) > repairs:
            return Choice(choices[-1], "its Weapons need Energy")
        return Choice(choices[0], "Threshold comes first")

    def trade(self) -> Choice:
        if trade_gain(self.survey, RatedUnit(self.view, self.subject)) < 0:
            return Choice(NO, "it has more to do than its Ally")
        return Choice(YES, "its Ally has more to do")

    def consent(self) -> Choice:
        """Whether to agree to an Ally. A named unit will not lose an Action or be consumed."""
        combines = self.rule not in (SynchroAttack.name, AllBecomeOne.name)
        if combines or self.unit.side is Side.ENEMY or not is_named(self.view, self.unit):
            return Choice(YES, "it trusts its Ally")
        return Choice(NO, "the battle depends on it")

    def _zone(self) -> Choice:
        zones = self.pick.zones
        if self.rule == YouAreTooSlow.name:
            return self._most(lambda key: self.survey.zone_score(zones[key]), "the best ground")
        if self.subject is not self.unit:  # The crashes come first, and then leaving it be.
            return Choice(self.pick.choices[0], f"the best use of {self.pick.cause}")
        # A piece is launched. The Zones nearest to a foe come first.
        safe = (key for key in zones if Terrain.EXTREME not in self.view.zone_rules(zones[key]))
        return Choice(next(safe, self.pick.choices[0]), "safe ground, near the enemy")

    def contest(self) -> Choice:
        """Whether to risk a held Action on catching its target, or to take another."""
        survey, target = self.survey, self.subject
        others = [foe for foe in survey.foes if foe.unit is not target]
        caught, instead = (survey.best_threat(survey.me, f) for f in ([survey.foe(target)], others))
        lead = dice_sum(1).plus(dice_sum(1).mapped(lambda die: -die))
        lead = lead.shifted(self.view.systems(self.unit) - self.view.systems(target))
        wins, loses = lead.at_least(1), 1 - lead.at_least(0)  # A tie is rolled again.
        if caught and wins / (wins + loses) * caught.value > (instead.value if instead else 0):
            return Choice(CONTEST, f"{target.id} is worth the risk")
        return Choice(WAIT, "another target will do")

    def _damage_cost(self, key: str) -> float:
        return value_lost(self.view, self.view[key], dice_sum(1))

    def temptation(self) -> Choice:
        """Whether to take a Boss's offer of power, and then whom to hurt."""
        unit = self.unit
        if YES not in self.pick.choices:
            return self._most(lambda key: -self._damage_cost(key), "it can best bear the Damage")
        victims = [ally for ally in self.view.allies(unit) if ally.on_field] or [unit]
        drained = min(unit.energy, self.view.rulebook.number(self.pick.cause, "sides") // 2)
        cost = min(self._damage_cost(each.id) for each in victims)
        points = 1 if unit.sheet.tier is Tier.GRUNT else 2  # One is kept, and one gained.
        if points * genre_price(unit) > cost + energy_cost(self.survey, drained):
            return Choice(YES, "the Genre Points are worth the price")
        return Choice(NO, "the price is too high")

    def _repair_value(self, unit: Unit) -> float:
        return -value_lost(self.view, unit, certain(-min(usual_repair(self.view), unit.damage)))

    def whom_to_repair(self) -> Choice:
        return self._most(lambda key: self._repair_value(self.view[key]), "it needs it most")

    def whom_to_hurry(self) -> Choice:
        def gain(key: str) -> float:
            survey, member = self.survey, RatedUnit(self.view, self.view[key])
            gains = [0.0]
            for foe in survey.foes:
                shots, gap = survey.matchup(member, foe), member.unit.zone.distance(foe.unit.zone)
                gains.append(shots.at(gap - 1).potential - shots.at(gap).potential)
            return max(gains)

        return self._most(gain, "it has ground to cover")

    def _best_damage(self, battle: Battle, unit: Unit) -> float:
        rated, survey = RatedUnit(battle, unit), self.survey
        return max((survey.matchup(rated, foe).best_damage for foe in survey.foes), default=0)

    def _reloading_gain(self, unit: Unit, weapons: Iterable[str]) -> float:
        after = self.view.fork()
        for weapon in weapons:
            reload(after, after[unit.id], weapon)
        return self._best_damage(after, after[unit.id]) - self._best_damage(self.view, unit)

    def whom_to_rearm(self) -> Choice:
        def gain(key: str) -> float:
            return self._reloading_gain(self.view[key], spent_weapons(self.view, self.view[key]))

        return self._most(gain, "it has the best Weapon to get back")

    def what_to_reload(self) -> Choice:
        def gain(key: str) -> float:
            if remote := self.view.state.units.get(key):
                return self._best_damage(self.view, remote)
            return self._reloading_gain(self.subject, [key])

        return self._most(gain, "it is the best Weapon to get back")

    def _is_threatened(self, ally: Unit) -> bool:
        declared = (foe.unit.intent for foe in self.survey.foes)
        if any(intent and intent.order.target == ally.id for intent in declared):
            return True
        return any(threat.target is ally for threat in coming_attacks(self.survey))

    def cover_allies(self) -> Choice:
        if any(map(self._is_threatened, adjacent_allies(self.view, self.unit))):
            return Choice(YES, "an Ally beside it is under fire")
        return Choice(NO, "nobody beside it is under fire")

    def share_field(self) -> Choice:
        ally, energy = self.subject, self.view.rulebook.number(self.pick.cause, "energy")
        if self._repair_value(ally) > energy_cost(self.survey, self.view.price(self.unit, energy)):
            return Choice(YES, f"{ally.id} needs repairs")
        return Choice(NO, "the Energy is worth more")

    def joint_attack_price(self) -> Choice:
        """A passenger pays with its next Action, unless that is needed for repairs."""
        action, point = self.pick.choices
        if self._repair_value(self.view[self.unit.dock]) > genre_price(self.unit):
            return Choice(point, "its next Action is needed for repairs")
        return Choice(action, "a Genre Point is worth more")


_BY_TOPIC = {
    Topic.MAIM: PickAnswers.maim,
    Topic.KEEP_DIE: PickAnswers.die,
    Topic.SPARE: PickAnswers.spare,
    Topic.MICROMANAGE: PickAnswers.micromanage,
    Topic.TRADE: PickAnswers.trade,
    Topic.CONSENT: PickAnswers.consent,
}
_BY_CAUSE = {
    DELAY: PickAnswers.contest,
    DoYouDesireThePower.name: PickAnswers.temptation,
    StrengthInUnion.name: PickAnswers.whom_to_repair,
    BattlefieldCommander.name: PickAnswers.whom_to_repair,
    OnTheDouble.name: PickAnswers.whom_to_hurry,
    LastDitchEffort.name: PickAnswers.whom_to_rearm,
    Reload.name: PickAnswers.what_to_reload,
    GuardianManeuver.name: PickAnswers.cover_allies,
    GChargeField.name: PickAnswers.share_field,
    SynchroAttack.name: PickAnswers.joint_attack_price,
}
