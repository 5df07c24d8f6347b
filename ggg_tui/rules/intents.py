"""Declared Turns. With open intents, enemy Grunts and Bosses say what they will do, and do it."""

from collections.abc import Iterable, Iterator

from attrs import evolve, field

from ggg_tui.common.classes import define
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.conditions import has_aimed
from ggg_tui.rules.consequence_kinds import Consequence
from ggg_tui.rules.events import Declared, Foiled, Used
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.orders import PASS, Answer, Intent, Order
from ggg_tui.rules.requests import Flow, SeatRequest
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rules.teamwork import DELAY_INITIATIVE, delay_until_after
from ggg_tui.rules.turn import NOBODY_THERE, Turn

MOST_DIALS = 6  # A Turn tries every subset of a declared attack's dials.


@define
class Declaration(SeatRequest):
    """A request for a unit's next order, which need not be legal yet. `PASS` declares nothing.

    The order's Move binds only by fixing the Zones of an area attack.
    """

    battle: Battle = field(repr=False)
    unit: Unit

    def within(self, battle: Battle) -> "Declaration":
        """The same request, asked of a view or a fork of the battle."""
        return Declaration(self.seat, battle, battle[self.unit.id])

    def decider(self, answer: Answer) -> str:
        return self.unit.id

    def why_not(self, answer: Answer) -> str | None:
        if not isinstance(answer, Order):
            return None if answer == PASS else "declare an order, or pass"
        if any(zone and zone not in self.battle.field for zone in (answer.to, answer.zone)):
            return "off the map"
        if len(answer.dials) > MOST_DIALS:
            return "too many dials"
        action = Turn(self.seat, self.battle, self.unit).actions.get(answer.action)
        offered = action.drafts(self.battle, self.unit) if action and not action.postpones else ()
        drafts = [each for each in offered if each.weapon == answer.weapon]
        if not drafts:
            return "no such Action, or no such Weapon"
        if answer.weapon and answer.zone and not answer.target:
            return None if self._area(answer) else "needs a unit as its target"
        return None if any(each.target == answer.target for each in drafts) else "no such target"

    def drafts(self) -> Iterator[Order]:
        """The orders that may be declared, with no Move. A Delay would hide what is to come."""
        for action in Turn(self.seat, self.battle, self.unit).actions.values():
            if not action.postpones:
                yield from action.drafts(self.battle, self.unit)

    def intent(self, order: Order) -> Intent:
        """What a legal answer binds the unit to. An area attack is aimed at Zones, not a unit."""
        if use := self._area(order):
            target = order.target if has_aimed(use) else ""  # An Aim holds only for its target.
            return Intent(evolve(order, to=None, target=target, zone=use.aim), use.zones())
        return Intent(evolve(order, to=None, zone=None if order.weapon else order.zone))

    def _area(self, order: Order) -> Use | None:
        """The Weapon that the order fires, if that covers an area."""
        battle, unit = self.battle, self.unit
        gear = battle.kit(unit).weapons.get(order.weapon)
        if gear is None or not Turn(self.seat, battle, unit).actions[order.action].rolls_accuracy:
            return None
        stance = Stance.MOVED if order.to else Stance.HELD
        use = Use(battle, standing_in(unit, order.to or unit.zone), gear, order, stance)
        return use if use.shape and use.zones() else None


def is_on_a_declaring_side(setup: Setup, unit: Unit) -> bool:
    """Whether the unit's side declares. The enemy does, and in versus both sides do."""
    return setup.open_intents and (setup.versus or unit.side is Side.ENEMY)


def is_declaring_kind(setup: Setup, unit: Unit) -> bool:
    """Whether the unit declares its Turns whenever it is fighting. PCs and Rivals never do."""
    return is_on_a_declaring_side(setup, unit) and unit.sheet.tier in (Tier.GRUNT, Tier.BOSS)


def declares(battle: Battle, unit: Unit) -> bool:
    """Whether the unit is asked to declare its Turns."""
    return is_declaring_kind(battle.setup, unit) and unit.fighting


def declare(battle: Battle, units: Iterable[Unit]) -> Flow[None]:
    """Ask those of the units that declare for their next Turn, unless it is given or spent."""
    for unit in units:
        if unit.intent is None and declares(battle, unit) and not battle.has(unit, Flag.NO_ACTION):
            request = Declaration(unit.seat, battle, unit)
            answer = yield request
            if isinstance(answer, Order):
                unit.intent = request.intent(answer)
                for name in answer.action, answer.weapon, *dict(answer.dials):
                    battle.reveal(unit, name)
                battle.emit(Declared(unit.id, unit.intent))


def wait_for_targets(battle: Battle) -> None:
    """Delay each declared attack until those that it would hit have had a Turn to answer it."""
    # The last goes first, so that those who wait for the same foe keep their order.
    for unit in [battle[key] for key in reversed(battle.state.initiative)]:
        intent = unit.intent if unit.fighting else None
        action = intent and Turn(unit.seat, battle, unit).actions.get(intent.order.action)
        if intent and action and action.rolls_accuracy:
            target, zones = intent.order.target, intent.zones
            foes = (foe for foe in battle.enemies(unit) if not declares(battle, foe))
            hit = {foe.turn_owner for foe in foes if foe.id == target or foe.zone in zones}
            order = battle.state.initiative
            if later := [key for key in order[order.index(unit.id) :] if key in hit]:
                delay_until_after(battle, unit, later[-1])
                battle.emit(Used(unit.id, DELAY_INITIATIVE, later[-1]))


def why_foiled(turn: Turn) -> str | None:
    """Why no order on this Turn can keep the unit's word, or None if one can."""
    if turn.intent is None:
        return None
    action = turn.actions.get(turn.intent.order.action)
    return None if action and any(turn.orders(action)) else foiling_reason(turn)


def foiling_reason(turn: Turn) -> str:
    """The chief reason against a declared order that is known to be foiled."""
    assert turn.intent
    order = turn.intent.order
    if (action := turn.actions.get(order.action)) is None:
        return f"it has lost {order.action}"
    if reason := turn.refusal(action):
        return reason
    if order.target and not turn.battle[order.target].on_field:
        return f"{order.target} is gone"
    start = turn.unit.zone
    # It may drop any dial but an Assist's Ally, so no other is the reason.
    order = evolve(order, dials=tuple(each for each in order.dials if each[0] == ALLY))
    aim = order.zone or turn.battle[order.target or turn.unit.id].zone
    zones = sorted(turn.routes(action), key=aim.distance)  # The step that comes closest says most.
    orders = [order.moving(None if zone == start else zone) for zone in zones]
    if turn.intent.zones and NOBODY_THERE in map(turn.why_not, orders):
        return NOBODY_THERE
    return next(filter(None, map(turn.why_not, orders)), "it has no way to do that")


def check_intent(battle: Battle, unit: Unit) -> Flow[bool]:
    """Foil the unit's intent if it has become illegal. Returns whether it did."""
    turn = Turn(unit.seat, battle, unit)
    if reason := why_foiled(turn):
        if _is_slipped(turn):
            battle.state.slips += 1
        yield from foil(battle, unit, reason)
    return reason is not None


def _is_slipped(turn: Turn) -> bool:
    """Whether a foiled attack still has its Action, its Weapon and its target."""
    assert turn.intent
    battle, order = turn.battle, turn.intent.order
    armed = order.weapon in battle.kit(turn.unit).weapons
    if not armed or order.action not in turn.actions or turn.refusal(turn.actions[order.action]):
        return False
    return not order.target or battle[order.target].on_field


def foil(battle: Battle, unit: Unit, reason: str) -> Flow[None]:
    """Release the unit from its intent, and bar it from Offensive Actions for this Turn."""
    assert unit.intent
    battle.emit(Foiled(unit.id, unit.intent, reason))
    unit.intent = evolve(unit.intent, foiled=True)
    if credited := foiler(battle, unit):
        yield from run(battle.kit(credited).call(Ability.on_foil, battle, credited, unit))


def foiler(battle: Battle, foe: Unit) -> Unit | None:
    """Who gains if the foe's attack is foiled: its target, or else the nearest unit that can."""
    if not (foe.intent and foe.intent.is_attack):
        return None
    order = foe.intent.order
    able = [each for each in battle.enemies(foe) if battle.kit(each)[Ability.on_foil]]
    aim = order.zone or foe.zone
    return min(able, key=lambda u: (u.id != order.target, aim.distance(u.zone)), default=None)


def of_foil(battle: Battle, foe: Unit) -> list[Consequence]:
    """What would follow if the foe's declared attack were foiled."""
    if (unit := foiler(battle, foe)) is None:
        return []
    abilities = battle.kit(unit)[Ability.foresee_foil]
    return [each for ability in abilities for each in ability.foresee_foil(battle, unit, foe)]
