"""A Supermove that helps is an Action: it heals, cures, and leaves boons behind."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.abilities.statuses import STATUSES, Broken, set_shields, shields
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Shaken, Suppressed
from ggg_tui.rules.damage import restore
from ggg_tui.rules.events import Restored
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Effect, Unit, Until
from ggg_tui.rules.strikes import Blow
from ggg_tui.rulesets.supermoves.rules import moves
from ggg_tui.rulesets.supermoves.rules.moves import POWER, Clause

_EVERYONE = ("Self Only", "Party Area", "Global Area")  # With one of these, it needs no target.


class SupportSupermove(Ability, name="Support Supermove"):
    range: int
    rounds: int

    def added_actions(self) -> Iterator[Action]:
        yield Bestow(self)

    def sheet_text(self) -> Iterator[str]:
        yield from (*moves.summary(self.gear), *moves.written(self.gear))


class Bestow(Action):
    supportive = True

    def __init__(self, ability: SupportSupermove) -> None:
        self.ability, self.move = ability, ability.gear
        self.name, self.takes = ability.gear.name, dict(ability.gear.terms)
        self.aimed = not any(name in self.takes for name in _EVERYONE)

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
        return self.refusal(plan.battle, plan.unit) or (None if self._served(plan) else "no effect")

    def _served(self, plan: Plan) -> list[Unit]:
        battle, unit, takes = plan.battle, plan.unit, self.takes
        crew, served = moves.team(battle, unit, self.move), [unit, *battle.allies(unit)]
        if "Self Only" in takes:
            served = crew
        elif "Global Area" in takes:
            served += [foe for foe in battle.enemies(unit) if foe.fighting]
        elif self.aimed:
            target = next(each for each in served if each.id == plan.order.target)
            near = [each for each in served if each.zone.distance(target.zone) <= 1]
            served = near if "Line Area" in takes else [target]
        if "Exclude Self" in takes:
            served = [each for each in served if all(each is not user for user in crew)]
        if "Bio Only" in takes or "Mech Only" in takes:
            served = [u for u in served if battle.has(u, Flag.PILOTLESS) == ("Bio Only" in takes)]
        return served

    def _amount(self, plan: Plan) -> int:
        crew = moves.team(plan.battle, plan.unit, self.move)
        helps = "Side Effects Only" not in self.takes
        return helps * len(crew) * moves.power(self.move.number(POWER))

    def _restores(self, plan: Plan) -> tuple[int, int]:
        """Threshold and Energy."""
        amount, instead = self._amount(plan), "Restore MP" in self.takes
        return amount * (not instead), amount * (instead or "Also Restore MP" in self.takes)

    def remarks(self, plan: Plan) -> Iterator[str]:
        amounts = zip(self._restores(plan), ("Threshold", "Energy"), strict=True)
        gifts = (*(f"up to {n} {what}" for n, what in amounts if n), *moves.written(self.move))
        yield f"For {', '.join(unit.id for unit in self._served(plan))}: {', '.join(gifts)}"
        yield moves.cost_in_words(plan.battle, plan.unit, self.move)

    def perform(self, plan: Plan) -> Flow[None]:
        battle, lead, served = plan.battle, plan.unit, self._served(plan)
        moves.unleash(battle, lead, self.move)
        remedies = [c for c in moves.clauses(battle.armoury, self.move) if isinstance(c, Remedy)]
        remedies.sort(key=lambda each: not isinstance(each, Cure))  # A status may bar mending.
        threshold, energy = self._restores(plan)
        for unit in served:
            for remedy in remedies:
                remedy.treat(battle, unit)
            restore(battle, unit, self.name, threshold, energy)
            amount = max(1, min(unit.capacity, threshold))
            for name, choice in self.move.terms:
                if issubclass(Condition.registry.get(name, Condition), Boon):
                    unit.effects = tuple(
                        e for e in unit.effects if (e.name, e.subject) != (name, choice)
                    )
                    lasting = Until.TURN_BEGINS, lead.id, self.ability.rounds
                    battle.afflict(unit, Effect(name, *lasting, amount, subject=choice))
        yield from moves.take_its_toll(battle, lead, self.move)


class Remedy(Clause):
    def treat(self, battle: Battle, unit: Unit) -> None:
        raise NotImplementedError


class Cure(Remedy, name="Cure"):
    def treat(self, battle: Battle, unit: Unit) -> None:
        unit.lift(*STATUSES, Shaken.name, Suppressed.name)


class Uncripple(Remedy, name="Uncripple"):
    def treat(self, battle: Battle, unit: Unit) -> None:
        unit.lift(Broken.name)
        if unit.maimed and not battle.has(unit, Flag.OWN_MAIMS):
            battle.emit(Restored(unit.id, self.name, repaired=unit.maimed))
            unit.maimed = ()


class Repair(Remedy, name="Repair Benefit"):
    levels: int

    def treat(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, self.levels * unit.level_size)


class RepairPlus(Repair, name="Repair Plus"):
    pass


class LifeUp(Remedy, name="LifeUp"):
    def treat(self, battle: Battle, unit: Unit) -> None:
        set_shields(battle, unit, shields(unit) + unit.level_size)


class Boon(Condition):
    """A benefit that lingers. Any Attribute among its entry's numbers is raised by that much."""

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        for stat in Stat.EVASION, Stat.ARMOR, Stat.ACCURACY, Stat.PENETRATION:
            if stat in self.entry.numbers:
                yield self.gives(stat, self.entry.number(stat))


class AttackUp(Boon, name="AttackUp"):
    pass


class Temper(Boon, name="Temper"):
    pass


class HitUp(Boon, name="HitUp"):
    pass


class EvadeUp(Boon, name="EvadeUp"):
    pass


class Protect(Boon, name="Protect"):
    pass


class WisdomUp(Boon, name="WisdomUp"):
    bonus: int

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        return systems + self.bonus


class Shield(Boon, name="Shield Benefit"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.weapon.type == self.effect.subject:
            yield self.gives(Stat.HALVED)


class Unity(Boon, name="Unity"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE)


class Forcefield(Boon, name="Forcefield"):
    damage: int

    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.REDUCTION, self.damage)


class MachineSoul(Boon, name="Machine Soul"):
    threshold = energy = 0

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, self.threshold, self.energy)


class OrganicSoul(MachineSoul, name="Organic Soul"):
    pass


class LastingReply(Boon, name="Lasting Reply"):
    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.HALVED)


class HeldReply(LastingReply, name="Held Reply"):
    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        self.end(battle, unit)


class Revive(Boon, name="Revive"):
    def survives_with(self, battle: Battle, unit: Unit) -> int:
        return self.effect.amount
