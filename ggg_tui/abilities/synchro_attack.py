"""Synchro Attack (p. 45). It is ordered like an Attack, so that its forecast comes first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from ggg_tui.abilities.choices import choose, consents
from ggg_tui.abilities.combinations import in_unison_with
from ggg_tui.abilities.keywords import WEAPON_DELAYS, Defective, Overheating, Technique
from ggg_tui.abilities.powers import Power
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.actions.offensive import OffensiveAction
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Committed, Delaying
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    GENRE_POINT,
    NEXT_ACTION,
    Consequence,
    Cost,
    SideEffect,
)
from ggg_tui.rules.consequences import of_attack
from ggg_tui.rules.events import Used
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import ATTACK, Dial, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Effect, Unit, Until
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.volley import fire, spend_weapon
from ggg_tui.rules.windows import priced, use_option

WITH = "with "
_BARRED_KEYWORDS = {Defective.name, Overheating.name, Technique.name}


class SynchroAttack(Power, name="Synchro Attack"):
    works_in_core = False

    def added_actions(self) -> Iterator[Action]:
        yield SynchroAction(self)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.order.action == self.name:
            for lent in _lent_uses(attack.battle, attack.use.order):
                yield from _bonuses(lent, attack.target)


def partner_weapons(order: Order) -> dict[str, str]:
    """The Weapon that each partner lends, by the partner's id."""
    return {key.removeprefix(WITH): weapon for key, weapon in order.dials if key.startswith(WITH)}


def _lent_uses(battle: Battle, order: Order) -> Iterator[Use]:
    """The partners' Weapons that an order names."""
    for partner_id, weapon in partner_weapons(order).items():
        partner = battle.state.units.get(partner_id)
        if partner and (gear := battle.kit(partner).weapons.get(weapon)):
            shot = Order(ATTACK, weapon=weapon, target=order.target)
            yield Use(battle, partner, gear, shot, Stance.FIXED)


def _bonuses(lent: Use, target: Unit) -> Iterator[Modifier]:
    """What a partner adds: its Weapon's Accuracy and Penetration, and nothing of its own."""
    attack = Attack.of(lent, target)
    special = [
        m for ability in lent.weapon_kit[Ability.attacking] for m in ability.attacking(attack)
    ]
    printed = (Stat.ACCURACY, lent.weapon.accuracy), (Stat.PENETRATION, lent.weapon.penetration)
    for stat, amount in printed:
        amount += sum(modifier.amount for modifier in special if modifier.stat is stat)
        yield Modifier(f"{lent.unit.id}'s {lent.gear.name}", stat, amount)


def _lendable(battle: Battle, ally: Unit) -> dict[str, int]:
    """The Weapons of an Ally that are of a kind to lend, each with its strength."""
    return {
        name: gear.weapon.accuracy + gear.weapon.penetration
        for name, gear in battle.kit(ally).weapons.items()
        if gear.weapon
        and Flag.UNSHARED not in battle.rulebook.weapon_kit(gear).flags
        and _BARRED_KEYWORDS.isdisjoint(gear.weapon.keywords)
    }


def _can_fire(battle: Battle, ally: Unit, weapon: str, target: str) -> bool:
    """Whether an Ally could fire a Weapon at the target from where it stands."""
    turn = Turn(ally.seat, battle, ally, Grant(SynchroAttack.name, may_move=False))
    return not ally.duel and turn.why_not(Order(ATTACK, weapon=weapon, target=target)) is None


def _usable_weapons(
    battle: Battle, partners: list[Unit], target: str
) -> Iterator[tuple[Unit, str]]:
    """What Allies could lend against the target, the strongest first. Each is judged when read."""
    found = [(ally, *each) for ally in partners for each in _lendable(battle, ally).items()]
    found.sort(key=lambda each: -each[2])
    return ((ally, name) for ally, name, _ in found if _can_fire(battle, ally, name, target))


def _possible_partners(battle: Battle, unit: Unit) -> list[Unit]:
    """The Allies and Unison partners. Those who ride with the unit fire from where it Moves to."""
    partners = (*battle.allies(unit), *in_unison_with(battle, unit))
    return [standing_in(each, unit.zone) if each.dock == unit.id else each for each in partners]


def _may_pay_a_point(partner: Unit) -> bool:
    """Whether a partner may give a Genre Point in place of its next Action."""
    return partner.body is Body.PASSENGER and partner.genre > 0 and partner.fate is None


class SynchroAction(OffensiveAction):
    genre = 1

    def __init__(self, power: SynchroAttack) -> None:
        self.name = power.name
        self.power = power

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        if not _possible_partners(battle, unit):
            return "no Ally to join"
        if unit.duel:
            return "in a Duel"
        return self._option(battle, unit).refusal

    def _option(self, battle: Battle, unit: Unit) -> Option:
        return priced(battle, self.power.offer(unit, lambda: None))

    def _partner_dials(self, battle: Battle, partners: list[Unit], target: str) -> Iterator[Dial]:
        """A dial for each Ally that could join in, the strongest first."""
        usable: dict[str, list[str]] = {}
        for ally, weapon in _usable_weapons(battle, partners, target):
            usable.setdefault(ally.id, []).append(weapon)
        for key, weapons in usable.items():
            yield Dial(WITH + key, f"With {battle[key].name}", ("", *weapons))

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        for enemy in battle.enemies(unit):
            yield from self.drafts_against(battle, unit, enemy.id)

    def drafts_against(self, battle: Battle, unit: Unit, target: str) -> Iterator[Order]:
        first = next(_usable_weapons(battle, _possible_partners(battle, unit), target), None)
        dials = ((WITH + first[0].id, first[1]),) if first else ()
        for weapon in battle.kit(unit).weapons:
            yield Order(self.name, weapon=weapon, target=target, dials=dials)

    def dials(self, plan: Plan) -> Iterable[Dial]:
        partners = _possible_partners(plan.battle, plan.unit)
        yield from self._partner_dials(plan.battle, partners, plan.order.target)
        yield from super().dials(plan)

    def dials_to_check(self, plan: Plan) -> Iterable[Dial]:
        # `check` has passed, so every Weapon that exists to be lent can be.
        for lent in _lent_uses(plan.battle, plan.order):
            yield Dial(WITH + lent.unit.id, "", (lent.gear.name,))
        yield from super().dials(plan)

    def check(self, plan: Plan) -> str | None:
        if not plan.order.target:
            return "needs a unit as its target"
        if plan.unit.duel:  # A Delayed Engage caught it after its Move.
            return "in a Duel"
        if reason := super().check(plan):
            return reason
        battle, target = plan.battle, plan.order.target
        if reason := self._option(battle, plan.unit).refusal:
            return reason
        lent = list(_lent_uses(battle, plan.order))
        partners = {each.id: each for each in _possible_partners(battle, plan.unit)}
        ready = all(
            each.unit.id in partners
            and each.gear.name in _lendable(battle, partners[each.unit.id])
            and _can_fire(battle, partners[each.unit.id], each.gear.name, target)
            for each in lent
        )
        return None if lent and ready else "no Ally in range"

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        for lent in _lent_uses(plan.battle, plan.order):
            yield Cost(plan.battle.energy_source(lent.unit).id, self.name, ENERGY, lent.energy)
            yield Cost(lent.unit.id, self.name, NEXT_ACTION)
            yield from (each for each in of_attack(lent, []) if isinstance(each, Cost))
            if _may_pay_a_point(lent.unit):
                yield Cost(lent.unit.id, self.name, GENRE_POINT, exact=False)

    def foresee_results(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for lent in _lent_uses(plan.battle, plan.order):
            spent = (each for each in of_attack(lent, []) if isinstance(each, SideEffect))
            yield from (each for each in spent if each.effect in WEAPON_DELAYS)

    def perform(self, plan: Plan) -> Flow[None]:
        battle, unit, order = plan.battle, plan.unit, plan.order
        for lent in _lent_uses(battle, order):
            if not (yield from consents(self.name, lent.unit, unit)):
                order = order.turned(WITH + lent.unit.id, "")
        partners = list(_lent_uses(battle, order))
        if not partners or not (yield from use_option(battle, self._option(battle, unit))):
            order, partners = evolve(order, action=ATTACK), []
        for lent in partners:
            battle.reveal(lent.unit, lent.gear.name)
        together = Use(battle, unit, plan.use.gear, order, plan.stance, plan.route.energy)
        paying = self._pay(battle, partners, battle[order.target])  # A generator runs only once.

        def meanwhile() -> Flow[None]:
            # The partners pay first, or one that holds an Action could fire its Weapon again.
            yield from paying
            yield from plan.meanwhile() if plan.meanwhile else ()

        plan.volley = yield from fire(together, meanwhile if plan.meanwhile else None)
        yield from paying

    def _pay(self, battle: Battle, partners: list[Use], target: Unit) -> Flow[None]:
        for lent in partners:
            reactor = battle.energy_source(lent.unit)
            reactor.energy -= min(lent.energy, reactor.energy)
            yield from self._give_up_an_action(battle, lent.unit)
            yield from spend_weapon(lent, [target])

    def _give_up_an_action(self, battle: Battle, partner: Unit) -> Flow[None]:
        if _may_pay_a_point(partner):
            prices = {"action": "Give up the next Action", "point": "Spend a Genre Point"}
            if (yield from choose(self.name, partner, prices)) == "point":
                partner.genre -= 1
                battle.emit(Used(partner.id, self.name, genre=1))
                return
        if held := partner.effect(Delaying.name):  # That is its next Action.
            partner.lose(held)
        else:
            battle.add_effect(partner, Effect(Committed.name, Until.ACTED))
