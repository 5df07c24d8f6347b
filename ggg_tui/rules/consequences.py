"""What an order would cost, harm and set off, gathered from the `foresee_*` hooks.

It knows only what the plan's battle shows, so a plan made on a seat's view reveals no secret.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from attrs import evolve

from ggg_tui.rules.acting import DUEL, gives_free_action, held_action, waiting_for
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DOCK
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    GENRE_POINT,
    Consequence,
    Cost,
    Harm,
    Response,
    SideEffect,
    When,
)
from ggg_tui.rules.forecast import Forecast, forecast, usable_answers
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import INVADING, invades, standing_in
from ggg_tui.rules.orders import AIM, ATTACK, ENGAGE, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Stance, Use


class Consequences:
    """The consequences of a legal order. Each part is worked out when it is first read."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.battle = plan.battle

    @cached_property
    def forecasts(self) -> list[Forecast]:
        """The exact odds against each unit that the attack is tested against."""
        return forecast(self.plan.use) if self.plan.action.rolls_accuracy else []

    @property
    def costs(self) -> list[Cost]:
        return [each for each in self._all if isinstance(each, Cost) and each.amount]

    @property
    def harms(self) -> list[Harm]:
        harms = (each for each in self._all if isinstance(each, Harm))
        return [each for each in harms if each.damage.least or each.damage.most]

    @property
    def side_effects(self) -> list[SideEffect]:
        return [each for each in self._all if isinstance(each, SideEffect) and each.chance]

    @cached_property
    def responses(self) -> list[Response]:
        plan, found = self.plan, []
        attacked = {f.target.id: f for f in self.forecasts if f.target.side is not plan.unit.side}
        waiting = {each.id for each in waiting_for(plan)}
        for foe in self.battle.enemies(plan.unit):
            if foe.id in waiting and (held := held_action(foe, plan.unit)):
                found.append(Response(foe.id, f"a held {held.subject}"))
            if not attacked or plan.use.silenced:
                continue
            if foe.id in attacked:
                defenses = attacked[foe.id].attack.active_defenses()
                found += (Response(foe.id, a.gear.label, added) for a, added in defenses.items())
            names = usable_answers(self.battle, foe, attacked)
            found += (Response(foe.id, name) for name in names)
        return found

    @cached_property
    def next_shot(self) -> Forecast | None:
        """The shot that an Aim or a charge leads to next Turn, if nobody moves."""
        plan = self.plan
        charges = plan.action.prepares and plan.use.out_of_reach() is None
        if plan.order.action != AIM and not charges:
            return None
        battle = self.battle.fork()
        battle.state.tension += 1
        unit = battle.state.units[plan.unit.id] = plan.unit.copy()
        plan.action.perform(evolve(plan, battle=battle, unit=unit, use=None))
        shot = Order(ATTACK, weapon=plan.order.weapon, target=plan.order.target)
        found = forecast(Use(battle, unit, plan.use.gear, shot, Stance.HELD))
        return next((each for each in found if each.target.id == shot.target), None)

    @property
    def free_action(self) -> str:
        """The id of the opponent in a Duel to whom the order gives a free Action, if any."""
        return self.plan.unit.duel if gives_free_action(self.plan) else ""

    @property
    def _out_of_turn(self) -> bool:
        actor = self.battle.state.actor
        return actor is not None and actor.id != self.plan.unit.turn_owner

    @cached_property
    def of_action(self) -> list[Consequence]:
        """What the Action and the abilities state, without the Move or the attack's own Damage."""
        plan = self.plan
        found = list(plan.action.foresee(plan))
        if plan.action.rolls_accuracy:
            found += of_attack(plan.use, self.forecasts)
        if self._out_of_turn:
            return [c._replace(when=When.LATER) if c.when is When.TURN_END else c for c in found]
        return found

    @cached_property
    def _all(self) -> list[Consequence]:
        found = [*self._of_move(), *self._of_order(), *self.of_action]
        found += self._of_turn_end(found)
        harms = [each for each in found if isinstance(each, Harm) and each.when is not When.ATTACK]
        return found + [more for harm in harms for more in self._of_harm(harm)]

    def _of_harm(self, harm: Harm) -> list[Consequence]:
        battle, plan, victim = self.battle, self.plan, self.battle[harm.unit]
        if victim.id == plan.unit.id:
            fired = plan.action.rolls_accuracy and harm.when is not When.MOVE
            victim = evolve(plan.unit, energy=plan.unit.energy - (plan.use.energy if fired else 0))
        # The Damage that an ability deals does not set that ability off again.
        abilities = (a for a in battle.kit(victim)[Ability.foresee_damage] if a.name != harm.cause)
        found = (c for a in abilities for c in a.foresee_damage(battle, victim, harm.damage, None))
        return [each._replace(when=harm.when) for each in found]

    def _of_move(self) -> Iterator[Consequence]:
        battle, plan, unit = self.battle, self.plan, self.plan.unit
        if len(plan.route.path) > 1:
            yield Cost(battle.energy_source(unit).id, "Move", ENERGY, plan.route.energy, When.MOVE)
            if invades(battle, battle[unit.id], unit.zone) and plan.order.action != ENGAGE:
                exposed = "near enemies gain an Advantage"
                yield SideEffect(unit.id, INVADING, exposed, hinders=True, when=When.MOVE)
            yield from of_move(battle, unit)

    def _of_order(self) -> Iterator[Consequence]:
        plan, unit = self.plan, self.plan.unit
        yield Cost(unit.id, plan.action.name, GENRE_POINT, plan.action.genre)
        if plan.action.rolls_accuracy:
            payer = self.battle.energy_source(unit)
            yield Cost(payer.id, plan.order.weapon, ENERGY, plan.use.energy)
        for each in self.forecasts:
            target, weapon = each.target, plan.order.weapon
            for attack, damage in each.victims():
                yield Harm(attack.target.id, weapon, damage, when=When.ATTACK)
            if target.sheet.has_boss_levels and target.level < target.levels:
                next_level = f"Level {target.level + 1}"
                yield SideEffect(target.id, weapon, next_level, each.level, when=When.ATTACK)
        yield from plan.action.foresee_results(plan, self.forecasts)
        if self.free_action:
            yield SideEffect(unit.id, DUEL, f"{self.free_action} gets a free Action", hinders=True)

    def _of_turn_end(self, earlier: list[Consequence]) -> list[Consequence]:
        unit, order = self.plan.unit, self.plan.order
        for each in self.of_action:
            if isinstance(each, SideEffect) and each.unit == unit.id and each.zone:
                unit = standing_in(unit, each.zone)
        if spent := self.plan.action.genre:
            unit = evolve(unit, genre=unit.genre - spent)  # That lowers its Systems.
        if order.action == DOCK:
            unit = evolve(unit, dock=order.target)
        found = of_enemy_turns(self.battle, unit, zone_threats(self.battle, unit))
        if self._out_of_turn:
            # An Action out of turn answers only for the danger that it walks into.
            before = self.battle[unit.id]
            already = of_enemy_turns(self.battle, before, zone_threats(self.battle, before))
            return _of_new_ground(self.battle, unit) + [c for c in found if c not in already]
        if change := sum(_energy_change(each) for each in earlier if each.unit == unit.id):
            unit = evolve(unit, energy=max(0, unit.energy + change))
        pieces = (piece for piece in self.battle.pieces(unit) if piece.fate is None)
        found += of_turn_end(self.battle, unit, order.action)
        return found + [each for piece in pieces for each in of_turn_end(self.battle, piece)]


def _energy_change(each: Consequence) -> int:
    """What a consequence adds to its unit's Energy. A plan's unit has already paid for its Move."""
    if isinstance(each, Cost) and each.resource == ENERGY and each.when is not When.MOVE:
        return -each.amount
    return each.energy if isinstance(each, SideEffect) else 0


def of_move(battle: Battle, unit: Unit) -> list[Consequence]:
    """What follows a Move that ends where this unit stands."""
    abilities = battle.kit(unit)[Ability.foresee_move]
    return [c._replace(when=When.MOVE) for a in abilities for c in a.foresee_move(battle, unit)]


def of_turn_end(battle: Battle, unit: Unit, action: str = "") -> list[Consequence]:
    """What follows if the unit ends its Turn where it stands, having taken this Action."""
    abilities = battle.kit(unit)[Ability.foresee_turn_end]
    found = (c for ability in abilities for c in ability.foresee_turn_end(battle, unit, action))
    return [each._replace(when=When.TURN_END) for each in found]


def zone_threats(battle: Battle, unit: Unit) -> list[tuple[Unit, Ability]]:
    """The enemies' known abilities that act on a unit for where it stands, with their holders."""
    hook = Ability.foresee_foe_position
    return [(foe, ability) for foe in battle.enemies(unit) for ability in battle.kit(foe)[hook]]


def of_enemy_turns(
    battle: Battle, unit: Unit, threats: Sequence[tuple[Unit, Ability]]
) -> list[Consequence]:
    """What these `zone_threats` will do to the unit if it ends its Turn where it stands."""
    found = (c for foe, ability in threats for c in ability.foresee_foe_position(battle, foe, unit))
    return [each._replace(when=When.ENEMY_TURN) for each in found]


def _of_new_ground(battle: Battle, unit: Unit) -> list[Consequence]:
    """What a unit that Moves out of turn will meet when its own Turn ends, if it stays there."""
    already = of_turn_end(battle, battle[unit.id])
    added = (each for each in of_turn_end(battle, unit) if each not in already)
    return [each._replace(when=When.LATER) for each in added]


def of_attack(use: Use, forecasts: Sequence[Forecast]) -> list[Consequence]:
    """What the abilities of the Weapon, of its user and of its targets add to an attack."""
    battle = use.battle
    found = list(chain.from_iterable(use.call(Ability.foresee_attack, use, forecasts)))
    for each in forecasts:
        for attack, damage in each.victims():
            for ability in battle.kit(attack.target)[Ability.foresee_damage]:
                stated = ability.foresee_damage(battle, attack.target, damage, attack)
                found += (result._replace(when=When.REPRISAL) for result in stated)
    return found
