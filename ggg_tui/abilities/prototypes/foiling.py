"""The Prototypes of the Foiling line."""

from collections.abc import Iterator, Sequence

from ggg_tui.abilities.prototypes.triggers import AfterFoil, TriggeredEffect
from ggg_tui.abilities.statuses import Exposed
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.counts import Count
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.state import Effect, Unit, Until
from ggg_tui.rules.targeting import Use


class FeedbackSpike(AfterFoil, name="Feedback Spike"):
    damage: int

    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(foe, damage=self.damage)


class OpeningFinder(AfterFoil, name="Opening Finder"):
    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(foe, condition=Effect(Exposed.name))


class SlipstreamCapacitor(AfterFoil, name="Slipstream Capacitor"):
    shields: int
    energy: int

    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(unit, shields=self.shields, energy=self.energy)


class StallInducer(AfterFoil, name="Stall Inducer"):
    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(foe, condition=Effect(Committed.name, Until.ACTED))


class BackstepThrusters(Ability, name="Backstep Thrusters"):
    def allows_backing_away(self, use: Use) -> bool:
        return True

    def _is_needed(self, plan: Plan) -> bool:
        if not (plan.action.offensive and plan.order.weapon in plan.battle.kit(plan.unit).weapons):
            return False
        path, aim = plan.route.path, plan.use.aim
        return path[-1].distance(aim) > path[0].distance(aim)

    def on_action_end(self, plan: Plan) -> None:
        if self._is_needed(plan):
            self.announce(plan.battle, plan.unit)

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if self._is_needed(plan):
            yield SideEffect(plan.unit.id, self.name, "backs away")


class QuickdrawCircuit(Ability, name="Quickdraw Circuit"):
    situational = True
    advantages: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        unit, intent = attack.attacker, attack.target.intent
        if intent and intent.is_attack and attack.hostile:
            aimed = unit.zone in intent.zones if intent.zones else intent.order.target == unit.id
            if aimed:
                yield self.gives(Stat.ADVANTAGE, self.advantages)


class TallyComputer(Ability, name="Tally Computer"):
    situational = True
    foils = Count()
    accuracy: int
    most: int

    def _bonus(self, unit: Unit) -> int:
        return min(self.most, self.accuracy * self.foils.get(unit))

    def on_foil(self, battle: Battle, unit: Unit, foe: Unit) -> None:
        if self._bonus(unit) < self.most:
            self.announce(battle, unit)
        for each in battle.present:
            if each.side is unit.side and self.name in battle.kit(each).names:
                self.foils.add(each)

    def foresee_foil(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[Consequence]:
        if self._bonus(unit) < self.most:
            yield SideEffect(unit.id, self.name, f"+{self.accuracy} Accuracy for the squad")

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if bonus := self._bonus(attack.attacker):
            yield self.gives(Stat.ACCURACY, bonus)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if bonus := self._bonus(unit):
            yield f"Tally +{bonus}"
