"""Boost, Maneuver, Micromanage, Disengage, Delay and Dock (p. 99)."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from ggg_tui.common.caches import process_cache
from ggg_tui.rules.actions.base import Action, Plan, own_actions
from ggg_tui.rules.actions.talk_down import TALK_DOWN
from ggg_tui.rules.battle import Battle, for_a_round, run
from ggg_tui.rules.conditions import Delaying, Maneuvering, Untouched
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, recharge, repairs
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import STILL, Pace, one_step, pace_of
from ggg_tui.rules.odds import systems_results
from ggg_tui.rules.options import Outlook
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Dial, Order
from ggg_tui.rules.requests import Flow, Pick, Topic
from ggg_tui.rules.stakes import repairs_to
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.views import has_secrets, hidden_entries

BOOST, MANEUVER, MICROMANAGE = "Boost", "Maneuver", "Micromanage"
DISENGAGE, DELAY, DOCK = "Disengage", "Delay", "Dock"
HELD, SCAN = "held", "scan"  # Dials.
MULTIPLE = 5  # Systems Tests pay out for each multiple of this that they reach.


class Boost(Action):
    name = BOOST
    open_to_cores = True

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        if unit.duel or unit.dock:
            return "in a Duel" if unit.duel else "docked"
        return "cannot Move" if self.pace(battle, unit) == STILL else None

    def pace(self, battle: Battle, unit: Unit) -> Pace:
        return pace_of(battle, unit, Pace(extra=1, rush=1))

    def why_not_route(self, plan: Plan) -> str | None:
        return "choose where to go" if len(plan.route.path) == 1 else None


class Maneuver(Action):
    name = MANEUVER
    open_to_cores = open_to_crew = True

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        yield SideEffect(plan.unit.id, self.name, Maneuvering.name)

    def perform(self, plan: Plan) -> Flow[None]:
        battle, unit = plan.battle, plan.unit
        result = yield from systems_test(battle, unit, self.name, systems=plan.systems)
        yield from maneuver(battle, unit, result, (yield from _beneficiary(plan)))


def _beneficiary(plan: Plan) -> Flow[Unit]:
    """The unit that gains by a Maneuver or a Micromanage."""
    for ability in plan.battle.kit(plan.unit)[Ability.choose_beneficiary]:
        if choice := ability.choose_beneficiary(plan.battle, plan.unit, plan.action.name):
            return (yield from choice)
    return plan.unit


def maneuver_cover(battle: Battle, unit: Unit, result: int) -> int:
    """The Armor and Disadvantages that a Maneuver with this result gives the unit."""
    return 1 + result // MULTIPLE + sum(battle.kit(unit).call(Ability.maneuver_bonus))


def maneuver(battle: Battle, user: Unit, result: int, unit: Unit) -> Flow[None]:
    """Give a unit the benefits of a Maneuver that `user` has made. The better of two stands."""
    cover = maneuver_cover(battle, unit, result)
    fresh = for_a_round(Maneuvering.name, battle.acting_for(user), cover)
    # A better one stays ahead of this one, and ends on time: renewing it would keep it for ever.
    for effect in unit.effects:
        if effect.name == fresh.name and effect.amount <= fresh.amount:
            unit.lose(effect)
    if not any((e.name, e.clock) == (fresh.name, fresh.clock) for e in unit.effects):
        unit.gain(fresh)
    if battle.state.actor is unit:  # Only then does a whole Round pass before its next Turn.
        unit.gain(battle.for_turns(unit, Untouched.name, 1))
    kit = battle.kit(unit)
    yield from run(kit.call(Ability.on_maneuver_benefit, battle, unit, result))
    if unit is user:
        yield from run(kit.call(Ability.on_own_maneuver, battle, unit, result))


class Micromanage(Action):
    name = MICROMANAGE
    open_to_crew = True

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if unit.body is Body.MECHA else "needs a pilot"

    def dials(self, plan: Plan) -> Iterator[Dial]:
        if unknown := [foe.id for foe in plan.battle.enemies(plan.unit) if has_secrets(foe)]:
            yield Dial(SCAN, "Scan, in place of repairs", ("", *unknown))

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        battle, unit = plan.battle, plan.unit
        picks = plan.systems_results.mapped(lambda result: result // MULTIPLE)
        if scanned := plan.order.dial(SCAN):
            yield SideEffect(scanned, "Scan", "shows a hidden entry", picks.at_least(1))
            return
        choices = pick_choices(battle, unit)
        threshold, energy = map(max, zip(*choices, strict=True))
        mended = repairs(battle, unit, picks.mapped(lambda n: n * threshold), self.name)
        recharged = recharge(battle, unit, picks.mapped(lambda n: n * energy), self.name)
        if mended.damage.least and len(choices) > 1:
            recharged = recharged._replace(effect=f"{recharged.effect} instead")
        yield mended
        yield recharged

    def perform(self, plan: Plan) -> Flow[None]:
        battle = plan.battle
        unit, scanned = plan.unit, plan.order.dial(SCAN)

        def outlook(result: int) -> Outlook:
            return repairs_to(unit)(
                result // MULTIPLE * battle.rulebook.number(MICROMANAGE, "threshold")
            )

        mends = unit.damage and not scanned
        result = yield from systems_test(
            battle, unit, self.name, systems=plan.systems, outlook=outlook if mends else None
        )
        if scanned:
            _scan(battle, battle[scanned], result)
        else:
            yield from micromanage(battle, (yield from _beneficiary(plan)), result)


def _scan(battle: Battle, foe: Unit, result: int) -> None:
    """Reveal one hidden entry for each multiple of 5 in the result (p. 99)."""
    for _ in range(result // MULTIPLE):
        if hidden := hidden_entries(foe):  # Afresh, since a Power just seen may name a Weapon.
            battle.reveal(foe, hidden[0].name)


def pick_choices(battle: Battle, unit: Unit) -> list[tuple[int, int]]:
    """The Threshold and Energy that one multiple of 5 may buy. A supplied unit gets both."""
    threshold = battle.rulebook.number(MICROMANAGE, "threshold")
    return [(threshold, 1)] if battle.has(unit, Flag.SUPPLIED) else [(threshold, 0), (0, 1)]


def micromanage(battle: Battle, unit: Unit, result: int) -> Flow[None]:
    """Restore Threshold or Energy for each multiple of 5, or both if the unit is supplied."""
    picks, choices = result // MULTIPLE, pick_choices(battle, unit)
    repair, charge = map(max, zip(*choices, strict=True))
    if len(choices) == 1:
        restore(battle, unit, MICROMANAGE, picks * repair, picks * charge)
        return
    splits = [
        (min(unit.damage, (picks - charges) * repair), min(unit.energy_spent, charges * charge))
        for charges in range(picks + 1)
    ]
    worthwhile, notes = {}, {}
    for threshold, energy in splits:
        at_least_as_good = {(t, e) for t, e in splits if t >= threshold and e >= energy}
        if len(at_least_as_good) == 1:
            worthwhile[f"{threshold}+{energy}"] = threshold, energy
            gains = (threshold, "Threshold"), (energy, "Energy")
            words = " and ".join(f"{amount} {name}" for amount, name in gains if amount)
            notes[f"{threshold}+{energy}"] = words or "Nothing"
    pick = Pick(unit.seat, Topic.MICROMANAGE, unit.id, unit.id, tuple(worthwhile), notes)
    restore(battle, unit, MICROMANAGE, *worthwhile[(yield from pick.ask())])


@process_cache(64)
def mean_picks(systems: int) -> float:
    """How many times a Micromanage buys Threshold or Energy, on average."""
    return systems_results(systems).mapped(lambda result: result // MULTIPLE).mean


class Disengage(Action):
    name = DISENGAGE
    open_to_crew = only_a_move = True

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        if not unit.duel:
            return "not in a Duel"
        if battle.has(unit, Flag.NO_DISENGAGE):
            return "held fast"
        return "cannot Move" if battle.has(unit, Flag.IMMOBILE) else None

    def pace(self, battle: Battle, unit: Unit) -> Pace:
        return one_step(battle, unit)

    def why_not_route(self, plan: Plan) -> str | None:
        return "choose where to go" if len(plan.route.path) == 1 else None


class Steer(Disengage):
    """The one-Zone Move that a crew member may make in place of an Action (pp. 71, 72)."""

    name = "Steer"

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return Boost().refusal(battle, unit)


class Delay(Action):
    """Holds an Action and its Move until an enemy acts. `acting` then grants both."""

    name = DELAY
    postpones = True
    holds = (ATTACK, SUPPRESS, ASSIST, ENGAGE, AIM, BOOST, MANEUVER, MICROMANAGE, DISENGAGE, DOCK)

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if battle.state.actor is unit else "only on its own Turn"

    def pace(self, battle: Battle, unit: Unit) -> Pace:
        return STILL

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        for enemy in battle.enemies(unit):
            if enemy.fighting:
                yield Order(self.name, target=enemy.id, dials=((HELD, ATTACK),))

    def dials(self, plan: Plan) -> Iterable[Dial]:
        more = (action.name for action in own_actions(plan.battle, plan.unit))
        yield Dial(HELD, "Action to hold", tuple(dict.fromkeys((*self.holds, TALK_DOWN, *more))))

    def check(self, plan: Plan) -> str | None:
        awaited = plan.battle.state.units.get(plan.order.target)
        if awaited is None or awaited.side is plan.unit.side or not awaited.fighting:
            return "choose an enemy to wait for"
        return None if plan.order.dial(HELD) else "choose an Action to hold"

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        yield SideEffect(plan.unit.id, self.name, Delaying.name)

    def perform(self, plan: Plan) -> None:
        waiting = for_a_round(Delaying.name, plan.unit, other=plan.order.target)
        held = plan.order.dial(HELD)
        entries = {action.name: action.entry for action in own_actions(plan.battle, plan.unit)}
        plan.battle.reveal(plan.unit, entries.get(held, held))  # Naming it shows the entry.
        plan.unit.gain(evolve(waiting, subject=held))


class Dock(Action):
    """Enters a Base Unit, or leaves it."""

    name = DOCK
    withdraws = True

    def _bases(self, battle: Battle, unit: Unit) -> list[Unit]:
        return [ally for ally in battle.allies(unit) if battle.has(ally, Flag.BASE)]

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        if unit.dock:  # Its host may have Combined or changed form, and be a Base Unit no more.
            return None
        if unit.owner or battle.has(unit, Flag.BASE):
            return "this unit cannot Dock"
        if not self._bases(battle, unit):
            return "no Base Unit"
        return "in a Duel" if unit.duel else None

    def pace(self, battle: Battle, unit: Unit) -> Pace:
        return one_step(battle, unit) if unit.dock else pace_of(battle, unit, Pace())

    def drafts(self, battle: Battle, unit: Unit) -> Iterable[Order]:
        if unit.dock:
            return [Order(self.name)]
        return [Order(self.name, target=base.id) for base in self._bases(battle, unit)]

    def why_not_route(self, plan: Plan) -> str | None:
        docked = plan.battle[plan.unit.id].dock
        if docked:
            return "already docked" if plan.order.target else None
        return None if plan.order.target else "choose a Base Unit"

    def check(self, plan: Plan) -> str | None:
        if not plan.order.target:
            return None
        if plan.unit.duel:  # A Delayed Engage caught it after its Move.
            return "in a Duel"
        bases = self._bases(plan.battle, plan.unit)
        if any(base.id == plan.order.target and base.zone == plan.unit.zone for base in bases):
            return None
        return "the Base Unit is too far"

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        base = plan.order.target
        yield SideEffect(plan.unit.id, self.name, f"enters {base}" if base else "launches")

    def perform(self, plan: Plan) -> None:
        plan.unit.dock = plan.order.target
