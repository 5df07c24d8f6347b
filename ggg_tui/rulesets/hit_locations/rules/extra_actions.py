"""Extra Actions: several in one Turn, each with a different Area, and all at a penalty."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.rules.acting import grant_action
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.actions.other import BOOST, DISENGAGE, DOCK, MANEUVER, MICROMANAGE
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Effect, Unit, Until
from ggg_tui.rules.turn import Grant
from ggg_tui.rules.victory import outcome
from ggg_tui.rulesets.hit_locations.rules.layout import seat_of

_AREAS = dict.fromkeys((BOOST, MANEUVER, DISENGAGE, DOCK), Area.LEGS) | {MICROMANAGE: Area.HEAD}


class AreaAction(Action):
    """An Action that chooses its own Area, and so must call `mark_used` itself."""

    def area(self, plan: Plan) -> Area:
        """The Area that it is made with."""
        raise NotImplementedError


def area_of(plan: Plan) -> Area:
    """The Area that an order uses."""
    if plan.action.offensive:
        return seat_of(plan.use.gear)
    if isinstance(plan.action, AreaAction):
        return plan.action.area(plan)
    return _AREAS.get(plan.action.name, Area.TORSO)


def areas_used(unit: Unit) -> list[Area]:
    """The Areas already used in this Turn, if the unit has declared extra Actions."""
    effect = unit.effect(Overreaching.name)
    return [area for area in MAIMABLE if effect and area in effect.subject.split()]


def mark_used(unit: Unit, area: Area) -> None:
    """Record that an Area has acted in this Turn."""
    if effect := unit.effect(Overreaching.name):
        unit.lose(effect)
        unit.gain(evolve(effect, subject=f"{effect.subject} {area}"))


class ExtraActions(Ability, name="Extra Actions"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if unit.body is not Body.MECHA or battle.has(unit, Flag.NO_ACTION):
            return
        barred = "already declared" if unit.effect(Overreaching.name) else None
        for more in range(1, len({*MAIMABLE} - {*battle.kit(unit).lost})):
            effect = Effect(Overreaching.name, Until.TURN_ENDS, unit.id, amount=more)
            yield Option(
                unit,
                self.name,
                Purpose.TACTIC,
                partial(unit.gain, effect),
                f"{more} more",
                barred=barred,
                other_price="1 Disadvantage" if more == 1 else f"{more} Disadvantages",
                menu=self.name,
            )


class Overreaching(Condition, name="Overreaching"):
    penalty: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield Modifier(ExtraActions.name, Stat.ADVANTAGE, -self.effect.amount)

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        return systems - self.penalty * self.effect.amount

    def why_not_order(self, plan: Plan) -> str | None:
        if plan.action.postpones:
            return "not with extra Actions"
        area = area_of(plan)
        return f"{area.title()} already used" if area in areas_used(plan.unit) else None

    def on_action_end(self, plan: Plan) -> None:
        if not isinstance(plan.action, AreaAction):
            mark_used(plan.unit, area_of(plan))

    def on_before_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        for _ in range(self.effect.amount):
            used = areas_used(unit)
            if outcome(battle) is None:
                yield from grant_action(battle, unit, Grant("Extra Action", may_move=False))
            if areas_used(unit) == used:  # Passing one passes the rest.
                return

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        yield f"Action {len(areas_used(unit)) + 1} of {self.effect.amount + 1}"
