"""The request for an order, which is the one judge of whether an order is legal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations

from attrs import evolve, field

from ggg_tui.common.caches import cached_property
from ggg_tui.common.classes import define, frozen
from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.actions.base import Action, Plan, own_actions
from ggg_tui.rules.actions.other import Steer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import eject_options
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import STILL, Pace, Route, routes, standing_in
from ggg_tui.rules.options import Option, distinct
from ggg_tui.rules.orders import CONCEDE, PASS, Answer, Dial, Intent, Order
from ggg_tui.rules.requests import Flow, SeatRequest
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Stance
from ggg_tui.rules.teamwork import delay_options, trade_options
from ggg_tui.rules.windows import NOT_ON_OFFER, find_option, priced

DECLARED = "it has declared its Action"
NOBODY_THERE = "nobody is left in its Zones"
# Looking up an enum's member is slow, and every order that is judged needs these.
_NO_ACTION, _NO_OFFENSE, _CORE = Flag.NO_ACTION, Flag.NO_OFFENSE, Body.CORE


@frozen
class Grant:
    """The terms of an Action that is taken outside the usual place in a Turn."""

    cause: str
    action: str = ""  # Only this Action.
    offensive: bool = False  # Only Offensive Actions.
    peaceful: bool = False  # No Offensive Action.
    target: str = ""  # Offensive Actions only against this unit.
    may_move: bool = True
    crew: bool = False  # Taken by someone aboard, beside the pilot's own Action.
    support: bool = True  # Whether a crew member may use Support Upgrades.
    systems: int | None = None  # In place of the unit's own.
    setup: bool = False  # It is the unit's Action for its Turn, so a Setup Power may go with it.
    meanwhile: Callable[[], Flow[None]] | None = None  # Another unit's Action, at the same time.

    def allows_crew(self, action: Action) -> bool:
        return action.open_to_crew and (self.support or not action.supportive)

    def refusal(self, action: Action) -> str | None:
        """Why these terms rule out an Action."""
        if self.crew and not self.allows_crew(action):
            return "not at the controls"
        if self.action not in ("", action.name):
            return f"holding {self.action}"
        if action.genre and not self.setup:
            return "only on its own Turn"
        if self.offensive and not action.offensive:
            return "only an Offensive Action"
        return "no Offensive Action" if self.peaceful and action.offensive else None


@define(slots=False)  # For `cached_property`.
class Turn(SeatRequest):
    """A request for an Action. The answer is an `Order`, an option's id, `PASS` or `CONCEDE`."""

    battle: Battle = field(repr=False)
    unit: Unit
    grant: Grant | None = None
    _paces: dict[str, Pace] = field(factory=dict, init=False, repr=False)
    _routes: dict[Pace, Mapping[Zone, Route]] = field(factory=dict, init=False, repr=False)

    def within(self, battle: Battle) -> Turn:
        """The same request, asked of a view or a fork of the battle."""
        if battle is self.battle:
            return self
        # What happens meanwhile belongs to the real battle.
        grant = self.grant and evolve(self.grant, meanwhile=None)
        return Turn(self.seat, battle, battle[self.unit.id], grant, checkpoint=self.checkpoint)

    @property
    def idle(self) -> bool:
        """Whether the unit has lost this Action."""
        if not (self.grant and self.grant.crew):
            return _NO_ACTION in self.battle.kit(self.unit).flags
        actor = self.battle.state.actor
        if actor is None or actor.id == self.unit.id:
            return False
        return self.battle.has(actor, Flag.NO_ACTION)

    @property
    def intent(self) -> Intent | None:
        """The declared order that binds this Turn, if one does."""
        intent = self.unit.intent
        return intent if intent and not intent.foiled and self.grant is None else None

    @property
    def may_pass(self) -> bool:
        return self.grant is not None or self.idle

    @cached_property
    def offers(self) -> list[Option]:
        """What the unit's abilities let it do before this Action."""
        if self.grant and self.grant.crew:
            return []
        abilities = self.battle.kit(self.unit)[Ability.offer_on_turn]
        return distinct(list(self._offered([a for a in abilities if a.any_time or not self.grant])))

    @cached_property
    def usable_offers(self) -> list[Option]:
        return [option for option in self.offers if not option.refusal]

    def _offered(self, abilities: Iterable[Ability]) -> Iterator[Option]:
        battle, unit = self.battle, self.unit
        for ability in abilities:
            for option in ability.offer_on_turn(battle, unit):
                if option.takes_action and unit.intent and self.grant is None:
                    option.barred = DECLARED
                yield priced(battle, option)

    @cached_property
    def options(self) -> list[Option]:
        """The `offers`, and the options that any unit has before its Action."""
        battle, unit = self.battle, self.unit
        if self.grant:
            return self.offers
        delays = () if unit.intent else delay_options(battle, unit)  # It acts when it said.
        return [*self.offers, *trade_options(battle, unit), *delays, *eject_options(battle, unit)]

    def matching_offer(self, option: Option) -> Option:
        """This Turn's offer with the same id as an option from another copy of the battle."""
        abilities = self.battle.kit(self.unit)[Ability.offer_on_turn]
        likeliest_first = sorted(abilities, key=lambda each: each.name != option.name)
        wanted = option.id
        return next(o for o in self._offered(likeliest_first) if o.id == wanted and not o.refusal)

    @cached_property
    def actions(self) -> dict[str, Action]:
        actions = ACTIONS | {each.name: each for each in own_actions(self.battle, self.unit)}
        if self.grant and self.grant.crew:
            actions[Steer.name] = Steer()
        return actions

    def refusal(self, action: Action) -> str | None:
        """Why no order for this Action can be given."""
        if self.idle:
            return "its Action is spent"
        if intent := self.unit.intent:
            if intent.foiled and (action.offensive or action.postpones):
                return "it is foiled"
            if self.intent and action.name != intent.order.action:
                return DECLARED
        if not action.open_to_cores and self.unit.body is _CORE:
            return "a Core can only flee"
        if action.offensive and _NO_OFFENSE in self.battle.kit(self.unit).flags:
            return "pinned down"
        if self.grant and (reason := self.grant.refusal(action)):
            return reason
        return action.refusal(self.battle, self.unit)

    def pace(self, action: Action) -> Pace:
        if self.grant and not self.grant.may_move and not (self.grant.crew and action.only_a_move):
            return STILL
        if action.name not in self._paces:
            self._paces[action.name] = action.pace(self.battle, self.unit)
        return self._paces[action.name]

    def routes(self, action: Action) -> Mapping[Zone, Route]:
        pace = self.pace(action)
        if (found := self._routes.get(pace)) is None:
            # A copy, since `routes` may give its cached result and a bot can reach this one.
            found = self._routes[pace] = dict(routes(self.battle, self.unit, pace))
        return found

    def plan(self, order: Order) -> Plan:
        """The order as it would stand after its Move, which must be one of `routes`."""
        action, unit, grant = self.actions[order.action], self.unit, self.grant
        if order.to is None or order.to == unit.zone:
            stance = Stance.HELD if self.pace(action).usual else Stance.FIXED
            plan = Plan(self.battle, action, order, unit, Route((unit.zone,)), stance)
        else:
            route = self.routes(action)[order.to]
            moved = standing_in(unit, order.to)
            moved.energy = max(0, moved.energy - route.energy)
            moved.duel = moved.dock = ""
            plan = Plan(self.battle, action, order, moved, route, Stance.MOVED)
        if grant:
            plan.systems, plan.granted_by = grant.systems, grant.cause
        return plan

    def dials(self, order: Order) -> list[Dial]:
        plan = self.plan(order)
        return list(plan.action.dials(plan))

    def decider(self, answer: Answer) -> str:
        return self.unit.id

    def why_not(self, answer: Answer) -> str | None:
        if isinstance(answer, Order):
            judged = self.judge(answer)
            return judged if isinstance(judged, str) else None
        if answer == CONCEDE:
            return None if self.checkpoint else "only on your own Turn"
        if answer == PASS:
            return None if self.may_pass else "an Action must be taken"
        option = self.option(answer)
        return option.refusal if option else NOT_ON_OFFER

    def option(self, answer: Answer) -> Option | None:
        """The option with this id. The `offers` are searched before the rest are made."""
        offered = (option for option in self.offers if option.id == answer)
        return next(offered, None) or find_option(self.options, answer)

    def judge(self, order: Order) -> Plan | str:
        """The plan for a legal order, or the reason against an illegal one."""
        plan = self._judge_before_dials(order)
        if isinstance(plan, str):
            return plan
        if order.dials and (stale := _dials_not_offered(plan)):
            key, value = stale[0]
            return f"cannot set {key} to {value}"
        return self._why_not_allowed(plan) or plan

    def why_not_now(self, plan: Plan) -> str | None:
        """Why a plan's Action is illegal as the units now stand. It takes the Move as given."""
        action = plan.action
        return action.why_not_route(plan) or action.check(plan) or self._why_not_allowed(plan)

    def _why_not_allowed(self, plan: Plan) -> str | None:
        for ability in self.battle.kit(self.unit)[Ability.why_not_order]:
            if reason := ability.why_not_order(plan):
                return reason
        return self._why_not_area(plan) if self.grant or self.unit.intent else None

    def stale_dials(self, order: Order) -> list[str]:
        """The keys of the dials set to a value not on offer, if the Action allows the order."""
        plan = self._judge_before_dials(order)
        return [] if isinstance(plan, str) else [key for key, _ in _dials_not_offered(plan)]

    def _judge_before_dials(self, order: Order) -> Plan | str:
        action = self.actions.get(order.action)
        if action is None:
            return "no such Action"
        if reason := self.refusal(action) or self._why_not_move(action, order.to):
            return reason
        if self.grant and action.offensive and self.grant.target not in ("", order.target):
            return f"only against {self.grant.target}"
        if self.intent and not self.intent.allows(order):
            return DECLARED
        plan = self.plan(order)
        return action.why_not_route(plan) or action.check(plan) or plan

    def _why_not_area(self, plan: Plan) -> str | None:
        """Refuse an area that is not the declared one, or leaves out a grant's only target."""
        if self.intent and self.intent.zones:
            if plan.use.zones() != self.intent.zones:
                return "it cannot cover the Zones that it declared"
            if all(unit.side is self.unit.side for unit in plan.use.targets()):
                return NOBODY_THERE
        target = self.grant.target if self.grant and plan.action.rolls_accuracy else ""
        if target and all(unit.id != target for unit in plan.use.targets()):
            return f"only against {target}"
        return None

    def _why_not_move(self, action: Action, to: Zone | None) -> str | None:
        if to is None or to == self.unit.zone:
            return None
        route = self.routes(action).get(to)
        if route is None:
            return "cannot Move" if self.pace(action) == STILL else "cannot Move that far"
        if route.energy > self.battle.energy_source(self.unit).energy:
            return f"that Move needs {route.energy} Energy"
        return None

    def plans(self, draft: Order) -> Iterator[Plan]:
        """Every legal way to carry out a draft, standing still first."""
        action = self.actions[draft.action]
        if self.refusal(action) is None:
            for zone in self.routes(action):
                if plan := self.legal(draft.moving(None if zone == self.unit.zone else zone)):
                    yield plan

    def legal(self, order: Order) -> Plan | None:
        """The order's plan if it is legal. An area that falls short is aimed as near as it goes."""
        judged = self.judge(order)
        if isinstance(judged, Plan):
            return judged
        return self._aim_short(order) if self.actions[order.action].rolls_accuracy else None

    def _aim_short(self, order: Order) -> Plan | None:
        """The plan for an area Weapon aimed next to a target that is itself out of Range."""
        if order.zone or order.weapon not in self.battle.kit(self.unit).weapons:
            return None
        if self.intent and self.intent.order.zone is None:  # It may not choose a Zone now.
            return None
        use = self.plan(order).use
        if use.shape is None or not use.shape.aim_margin or use.out_of_reach() is None:
            return None
        for zone in self.battle.field.around(use.aim, use.shape.aim_margin):
            if use.reach.least <= use.unit.zone.distance(zone) <= use.reach.most:
                judged = self.judge(evolve(order, zone=zone))
                if isinstance(judged, Plan):
                    return judged
        return None

    def orders(self, action: Action) -> Iterator[Order]:
        """The legal orders for an Action, leaving optional dials off."""
        for draft in self._allowed_drafts(action):
            for plan in self.plans(draft):
                yield plan.order

    def has_order(self, action: Action) -> bool:
        """Whether an Action has any legal order."""

        def distance(draft: Order) -> int:
            target = self.battle.state.units.get(draft.target)
            return self.unit.zone.distance(target.zone) if target else 0

        # The nearest target first, or in a crowd a spent Weapon is tried on every one of them.
        drafts = sorted(self._allowed_drafts(action), key=distance)
        return any(any(self.plans(draft)) for draft in drafts)

    def _allowed_drafts(self, action: Action) -> Iterable[Order]:
        if self.refusal(action):
            return ()
        if (grant := self.grant) and grant.target and action.offensive and not self.intent:
            return action.drafts_against(self.battle, self.unit, grant.target)
        return self.drafts(action)

    def drafts(self, action: Action) -> Iterable[Order]:
        """An Action's drafts. A declared attack has its own: with its dials, and with fewer."""
        if not (self.intent and self.intent.is_attack):
            return action.drafts(self.battle, self.unit)
        order = self.intent.order
        sizes = range(len(order.dials), -1, -1) if order.action == action.name else ()
        return (evolve(order, dials=kept) for n in sizes for kept in combinations(order.dials, n))


def turn_of(battle: Battle, unit: Unit, *, checkpoint: bool = False) -> Turn:
    """The request for a unit's own Turn. A passenger acts as crew of the Combined Unit."""
    if unit.body is not Body.PASSENGER:
        return Turn(unit.seat, battle, unit, checkpoint=checkpoint)
    grant = Grant(unit.name, may_move=False, crew=True, systems=unit.systems)
    return Turn(unit.seat, battle, battle[unit.dock], grant, checkpoint=checkpoint)


def _dials_not_offered(plan: Plan) -> list[tuple[str, str]]:
    wanted = dict(plan.order.dials)
    offered: dict[str, tuple[str, ...]] = {}
    for dial in plan.action.dials_to_check(plan):
        offered[dial.key] = dial.values
        if wanted.keys() <= offered.keys():
            break  # The last, the trade for dice, is slow to work out for an area.
    return [(key, value) for key, value in plan.order.dials if value not in offered.get(key, ())]
