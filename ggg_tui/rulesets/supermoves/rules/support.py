"""Support Supermoves: Actions that heal, cure and give lasting benefits."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.statuses import STATUSES, Broken, set_shields, shields
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Shaken, Suppressed
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, recharge, repairs
from ggg_tui.rules.damage import restore
from ggg_tui.rules.events import Restored
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import certain
from ggg_tui.rules.orders import Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.state import Effect, Unit, Until
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.tallies import Tally
from ggg_tui.rulesets.supermoves.rules import moves
from ggg_tui.rulesets.supermoves.rules.limitations import OneShot
from ggg_tui.rulesets.supermoves.rules.moves import POWER, Clause

_UNTARGETED = ("Self Only", "Party Area", "Global Area")  # With one of these, it needs no target.


class SupportSupermove(Ability, name="Support Supermove"):
    range: int
    rounds: int

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        if OneShot.name in dict(self.gear.terms):
            yield Tally(self.gear.name)

    def added_actions(self) -> Iterator[Action]:
        yield SupportAction(self)

    def sheet_text(self) -> Iterator[str]:
        yield from (*moves.summary(self.gear), *moves.clause_labels(self.gear))


class SupportAction(Action):
    """The Action of using a support Supermove."""

    supportive = True

    def __init__(self, ability: SupportSupermove) -> None:
        self.ability, self.move = ability, ability.gear
        self.name, self.terms = ability.gear.name, dict(ability.gear.terms)
        self.aimed = not any(name in self.terms for name in _UNTARGETED)

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return moves.why_not(battle, unit, self.move)

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        if self.aimed:
            friends = sorted((unit, *battle.allies(unit)), key=lambda each: -each.damage)
            yield from (Order(self.name, target=friend.id) for friend in friends)
        else:
            yield Order(self.name)

    def check(self, plan: Plan) -> str | None:
        friends = {each.id: each for each in (plan.unit, *plan.battle.allies(plan.unit))}
        if self.aimed:
            if (target := friends.get(plan.order.target)) is None:
                return "choose an Ally"
            if (distance := plan.unit.zone.distance(target.zone)) > self.ability.range:
                return f"too far: Range {distance}"
        elif plan.order.target:
            return "it takes no target"
        refusal = self.refusal(plan.battle, plan.unit)
        return refusal or (None if self._recipients(plan) else "no effect")

    def _recipients(self, plan: Plan) -> list[Unit]:
        battle, unit, terms = plan.battle, plan.unit, self.terms
        crew, recipients = moves.team(battle, unit, self.move), [unit, *battle.allies(unit)]
        if "Self Only" in terms:
            recipients = crew
        elif "Global Area" in terms:
            recipients += [foe for foe in battle.enemies(unit) if foe.fighting]
        elif self.aimed:
            target = next(each for each in recipients if each.id == plan.order.target)
            near = [each for each in recipients if each.zone.distance(target.zone) <= 1]
            recipients = near if "Line Area" in terms else [target]
        if "Exclude Self" in terms:
            recipients = [each for each in recipients if all(each is not user for user in crew)]
        if "Bio Only" in terms or "Mech Only" in terms:
            pilotless = "Bio Only" in terms
            recipients = [u for u in recipients if battle.has(u, Flag.PILOTLESS) == pilotless]
        return recipients

    def _amount(self, plan: Plan) -> int:
        crew = moves.team(plan.battle, plan.unit, self.move)
        if "Side Effects Only" in self.terms:
            return 0
        return len(crew) * moves.power(self.move.number(POWER))

    def _restores(self, plan: Plan) -> tuple[int, int]:
        """The Threshold and the Energy that each recipient regains."""
        amount = self._amount(plan)
        if "Restore MP" in self.terms:
            return 0, amount
        return amount, amount if "Also Restore MP" in self.terms else 0

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        battle, (threshold, energy) = plan.battle, self._restores(plan)
        yield from moves.costs(battle, plan.unit, self.move)
        clauses = moves.clauses(battle.rulebook, self.move)
        instant = [each for each in clauses if isinstance(each, InstantBenefit)]
        benefits = [each.name for each in instant if not isinstance(each, Repair)]
        benefits += (name for name, _ in self._lasting())
        levels = sum(each.levels for each in instant if isinstance(each, Repair))
        for unit in self._recipients(plan):
            cured = unit.copy()
            for cure in (each for each in instant if isinstance(each, Cure)):
                cure.apply(battle, cured)
            yield repairs(battle, cured, certain(threshold + levels * unit.level_size), self.name)
            yield recharge(battle, unit, certain(energy), self.name)
            yield from (SideEffect(unit.id, self.name, benefit) for benefit in benefits)

    def _lasting(self) -> Iterator[tuple[str, str]]:
        """The name and the choice of each benefit that lasts as a Condition."""
        for name, choice in self.move.terms:
            if issubclass(Condition.registry.get(name, Condition), LastingBenefit):
                yield name, choice

    def perform(self, plan: Plan) -> Flow[None]:
        battle, lead, recipients = plan.battle, plan.unit, self._recipients(plan)
        moves.declare(battle, lead, self.move)
        clauses = moves.clauses(battle.rulebook, self.move)
        instant = [each for each in clauses if isinstance(each, InstantBenefit)]
        instant.sort(key=lambda each: not isinstance(each, Cure))  # A status may bar mending.
        threshold, energy = self._restores(plan)
        for unit in recipients:
            for benefit in instant:
                benefit.apply(battle, unit)
            restore(battle, unit, self.name, threshold, energy)
            amount = max(1, min(unit.capacity, threshold))
            for name, choice in self._lasting():
                others = (e for e in unit.effects if (e.name, e.subject) != (name, choice))
                unit.effects = tuple(others)
                effect = Effect(name, Until.TURN_BEGINS, lead.id, self.ability.rounds, amount)
                battle.add_effect(unit, evolve(effect, subject=choice))
        yield from moves.apply_after_effects(battle, lead, self.move)


class InstantBenefit(Clause):
    """A benefit that takes effect once, on each recipient."""

    def apply(self, battle: Battle, unit: Unit) -> None:
        raise NotImplementedError


class Cure(InstantBenefit, name="Cure"):
    def apply(self, battle: Battle, unit: Unit) -> None:
        unit.remove_effects(*STATUSES, Shaken.name, Suppressed.name)


class Uncripple(InstantBenefit, name="Uncripple"):
    def apply(self, battle: Battle, unit: Unit) -> None:
        unit.remove_effects(Broken.name)
        if unit.maimed and not battle.has(unit, Flag.OWN_MAIMS):
            battle.emit(Restored(unit.id, self.name, repaired=unit.maimed))
            unit.maimed = ()


class Repair(InstantBenefit, name="Repair Benefit"):
    levels: int

    def apply(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, self.levels * unit.level_size)


class RepairPlus(Repair, name="Repair Plus"):
    pass


class LifeUp(InstantBenefit, name="LifeUp"):
    def apply(self, battle: Battle, unit: Unit) -> None:
        set_shields(battle, unit, shields(unit) + unit.level_size)


class LastingBenefit(Condition):
    """A benefit that lasts as a Condition. It raises any Attribute in its entry's numbers."""

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        for stat in Stat.EVASION, Stat.ARMOR, Stat.ACCURACY, Stat.PENETRATION:
            if stat in self.entry.numbers:
                yield self.gives(stat, self.entry.number(stat))


class AttackUp(LastingBenefit, name="AttackUp"):
    pass


class Temper(LastingBenefit, name="Temper"):
    pass


class HitUp(LastingBenefit, name="HitUp"):
    pass


class EvadeUp(LastingBenefit, name="EvadeUp"):
    pass


class Protect(LastingBenefit, name="Protect"):
    pass


class WisdomUp(LastingBenefit, name="WisdomUp"):
    bonus: int

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        return systems + self.bonus


class Shield(LastingBenefit, name="Shield Benefit"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.weapon.type == self.effect.subject:
            yield self.gives(Stat.HALVED)


class Unity(LastingBenefit, name="Unity"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE)


class Forcefield(LastingBenefit, name="Forcefield"):
    damage: int

    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.REDUCTION, self.damage)


class MachineSoul(LastingBenefit, name="Machine Soul"):
    threshold = energy = 0

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, self.threshold, self.energy)


class OrganicSoul(MachineSoul, name="Organic Soul"):
    pass


class LastingReply(LastingBenefit, name="Lasting Reply"):
    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.HALVED)


class HeldReply(LastingReply, name="Held Reply"):
    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        self.end(battle, unit)


class Revive(LastingBenefit, name="Revive"):
    def survives_with(self, battle: Battle, unit: Unit) -> int:
        return self.effect.amount
