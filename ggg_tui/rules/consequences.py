"""What an order would cost, harm and set off, gathered from the `foresee_*` hooks.

It knows only what the plan's battle shows, so a plan made on a seat's view reveals no secret.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from attrs import evolve

from ggg_tui.common.caches import cached_property
from ggg_tui.rules.acting import gives_free_action
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DOCK
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    GENRE_POINT,
    SPOILS,
    Consequence,
    Cost,
    Harm,
    Response,
    SideEffect,
    When,
)
from ggg_tui.rules.forecast import Forecast, forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import INVADING, invades, standing_in
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Outlook
from ggg_tui.rules.orders import AIM, ATTACK, ENGAGE, Order
from ggg_tui.rules.responses import by_level, mixed, to_order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.stated import Stated, of_power, of_turn_end, stakes, total_damage
from ggg_tui.rules.targeting import Stance, Use


class Consequences(Stated):
    """The consequences of a legal order. Each part is worked out when it is first read."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.battle = plan.battle
        self.unit = plan.unit

    @cached_property
    def forecasts(self) -> list[Forecast]:
        """The exact odds against each unit that the attack is tested against."""
        return forecast(self._use_after_move()) if self.plan.action.rolls_accuracy else []

    def _use_after_move(self) -> Use:
        """The Weapon, with the Move's Damage taken if that is certain and costs no Level."""
        plan, unit = self.plan, self.plan.unit
        if len(plan.route.path) > 1 and self.battle.kit(unit)[Ability.foresee_move]:
            hurt = total_damage(c for c in of_move(self.battle, unit) if isinstance(c, Harm))
            if 0 < hurt.least == hurt.most < unit.left_in_level:
                return evolve(plan, unit=evolve(unit, damage=unit.damage + hurt.most), use=None).use
        return plan.use

    def _direct_responses(self) -> Iterator[Response]:
        harms = (c for c in self.of_action if isinstance(c, Harm) and c.unit == self.unit.id)
        now = (each for each in harms if each.when in (When.ACTION, When.CHOSEN, When.REPRISAL))
        recoil = sum(max(0, (each.undefended or each.damage).most) for each in now)
        return to_order(self.plan, self.forecasts, recoil, self._further_damage)

    def _further_damage(self, unit: str) -> Spread:
        """What the Action may deal to a unit besides its attack's own Damage."""
        harms = (each for each in self.harms if each.unit == unit)
        return total_damage(each for each in harms if each.when in (When.ACTION, When.CHOSEN))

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

    def _direct(self) -> list[Consequence]:
        found = [*self._of_move(), *self._of_order(), *map(self._timed, self.of_action)]
        return found + self._of_turn_end(found)

    def _timed(self, each: Consequence) -> Consequence:
        """A unit and its pieces end their Turn together, so for them `LATER` is this Turn's end."""
        shares_turn = self.battle[each.unit].turn_owner == self.unit.turn_owner
        if each.when is When.LATER and shares_turn and not self._out_of_turn:
            return each._replace(when=When.TURN_END)
        return each

    def _victim(self, harm: Harm) -> Unit:
        plan = self.plan
        if harm.unit != plan.unit.id:
            return self.battle[harm.unit]
        fired = plan.action.rolls_accuracy and harm.when is not When.MOVE
        return evolve(plan.unit, energy=plan.unit.energy - (plan.use.energy if fired else 0))

    def _of_move(self) -> Iterator[Consequence]:
        battle, plan, unit = self.battle, self.plan, self.plan.unit
        if len(plan.route.path) > 1:
            yield Cost(battle.energy_source(unit).id, "Move", ENERGY, plan.route.energy, When.MOVE)
            if invades(battle, battle[unit.id], unit.zone) and plan.order.action != ENGAGE:
                exposed = "near enemies gain an Advantage"
                yield SideEffect(unit.id, INVADING, exposed, hinders=True, when=When.MOVE)
            found = of_move(battle, unit)
            yield from found
            hurt = total_damage(each for each in found if isinstance(each, Harm))
            chance = max(stakes(battle, unit, hurt))
            yield SideEffect(unit.id, "Move", SPOILS, chance, hinders=True, when=When.MOVE)

    def _of_order(self) -> Iterator[Consequence]:
        plan, unit = self.plan, self.plan.unit
        yield Cost(unit.id, plan.action.name, GENRE_POINT, plan.action.genre)
        if plan.action.genre:
            yield from of_power(self.battle, unit)
        if plan.action.rolls_accuracy:
            payer = self.battle.energy_source(unit)
            yield Cost(payer.id, plan.order.weapon, ENERGY, plan.use.energy)
        for each in self.forecasts:
            for attack, damage in each.victims():
                yield Harm(attack.target.id, plan.order.weapon, damage, when=When.ATTACK)
        yield from plan.action.foresee_results(plan, self.forecasts)
        hook = Ability.foresee_follow_up
        fires = plan.action.rolls_accuracy
        for ability in plan.use.with_hook(hook) if fires else self.battle.kit(unit)[hook]:
            yield from ability.foresee_follow_up(plan, self.forecasts)

    def _of_turn_end(self, earlier: list[Consequence]) -> list[Consequence]:
        unit, order = self.plan.unit, self.plan.order
        for each in self.of_action:
            if isinstance(each, SideEffect) and each.unit == unit.id and each.zone:
                unit = standing_in(unit, each.zone)
        if spent := self.plan.action.genre:
            unit = evolve(unit, genre=unit.genre - spent)  # That lowers its Systems.
        if order.action == DOCK:
            unit = evolve(unit, dock=order.target)
        pieces = [piece for piece in self.battle.pieces(unit) if piece.fate is None]
        found = [c for each in (unit, *pieces) for c in of_next_turns(self.battle, each, earlier)]
        if self._out_of_turn:
            # An Action out of turn answers only for the danger that it walks into.
            before = self.battle[unit.id], *pieces
            already = [c for each in before for c in of_next_turns(self.battle, each, [])]
            return _of_new_ground(self.battle, unit) + [c for c in found if c not in already]
        if change := sum(_energy_change(each) for each in earlier if each.unit == unit.id):
            unit = evolve(unit, energy=max(0, unit.energy + change))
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


def of_next_turns(battle: Battle, unit: Unit, earlier: Sequence[Consequence]) -> list[Consequence]:
    """The same as `of_enemy_turns`, over each Level that `earlier` may leave each enemy in."""
    found: list[Consequence] = []
    for foe, ability in zone_threats(battle, unit):
        dealt = total_damage(c for c in earlier if isinstance(c, Harm) and c.unit == foe.id)
        cases: list[tuple[Outlook, int]] = []
        for amount, ways in by_level(foe, dealt):
            threat = evolve(foe, damage=foe.damage + amount), ability
            stated = of_enemy_turns(battle, unit, [threat]) if amount < foe.left else []
            found += (each for each in stated if not isinstance(each, Harm) and each not in found)
            cases.append(({c.unit: c.damage for c in stated if isinstance(c, Harm)}, ways))
        for key, damage in mixed(cases).items():
            found.append(Harm(key, ability.name, damage, when=When.ENEMY_TURN, source=foe.id))
    return found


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
                found += (_as_reprisal(result, attack.target) for result in stated)
    return found


def _as_reprisal(each: Consequence, victim: Unit) -> Consequence:
    if isinstance(each, Harm):
        return each._replace(when=When.REPRISAL, source=victim.id)
    return each._replace(when=When.REPRISAL)
