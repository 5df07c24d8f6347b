"""The Mothership's six calls."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.choices import choose
from ggg_tui.abilities.keywords import reload, spent_weapons
from ggg_tui.abilities.spreading import foes_within, throw
from ggg_tui.abilities.statuses import Bound, Crippled, Scrambled, Shredded, SystemsJammed, inflict
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.consequence_kinds import USE, Consequence, Cost, SideEffect, recharge
from ggg_tui.rules.damage import restore
from ggg_tui.rules.events import Told
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Condition, Trigger
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import end_duel, force_move
from ggg_tui.rules.odds import certain
from ggg_tui.rules.orders import Dial, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier, set_lock, set_name
from ggg_tui.rules.state import Body, Effect, Unit
from ggg_tui.rules.targeting import Reach
from ggg_tui.rulesets.gunbare.rules.bands import ZONES_PER_BAND
from ggg_tui.rulesets.gunbare.rules.clads import cool, heat
from ggg_tui.rulesets.gunbare.rules.hits import Hits, deal, harms_of

MOTHERSHIP = "Mothership"
WEAPON_SET = "weapon set"  # The group of entries.
ANYWHERE = Reach(0, 99)
_PREPARE = f"What shall the {MOTHERSHIP} prepare?"


class Call(Condition):
    """A prepared call: a Condition on each of the side's PCs, until one of them makes it."""

    hostile = True
    aimed = False  # At one enemy.

    def added_actions(self) -> Iterator[Action]:
        yield CallAction(self)

    def status_text(self, battle: Battle, unit: Unit) -> tuple[str, ...]:
        return ()  # The menu shows it, and every panel of the squad need not.

    def may_be_aimed_at(self, battle: Battle, foe: Unit) -> bool:
        return foe.fighting

    def dials_for(self, plan: Plan) -> Iterator[Dial]:
        yield from ()

    def hits(self, plan: Plan) -> Hits:
        """The Damage that the call deals to each target."""
        return ()

    def consequences(self, plan: Plan) -> Iterator[Consequence]:
        """What `resolve` would do."""
        yield from harms_of(plan.battle, self.hits(plan), self.name)

    def resolve(self, plan: Plan) -> Trigger:
        """Carry out the call."""
        return deal(plan.battle, plan.unit, self.hits(plan), self.name)


class CallAction(Action):
    """The Action of making a prepared call."""

    supportive = True

    def __init__(self, call: Call) -> None:
        self.call, self.name = call, call.name
        self.hostile = call.hostile

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if unit.body is Body.MECHA else "needs a pilot"

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        if not self.call.aimed:
            return iter([Order(self.name)])
        foes = foes_within(battle, unit, ANYWHERE)
        return (Order(self.name, target=f.id) for f in foes if self.call.may_be_aimed_at(battle, f))

    def dials(self, plan: Plan) -> Iterator[Dial]:
        return self.call.dials_for(plan)

    def check(self, plan: Plan) -> str | None:
        fits = any(d.target == plan.order.target for d in self.drafts(plan.battle, plan.unit))
        if fits:
            return None
        return "choose an enemy" if self.call.aimed else "it takes no target"

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        yield Cost(plan.unit.id, self.name, USE)
        yield from self.call.consequences(plan)

    def perform(self, plan: Plan) -> Flow[None]:
        for unit in plan.battle.present:
            if unit.side is plan.unit.side:
                unit.remove_effects(self.name)
        plan.battle.emit(Told(plan.unit.id, f"{MOTHERSHIP}: {self.name}", loud=True))
        yield from run([self.call.resolve(plan)])


class MassDriver(Call, name="Mass Driver"):
    aimed = True
    damage: int

    def hits(self, plan: Plan) -> Hits:
        return [(plan.battle[plan.order.target], self.damage)]


class MissileMassacre(Call, name="Missile Massacre"):
    damage: int

    def hits(self, plan: Plan) -> Hits:
        return [(foe, self.damage) for foe in foes_within(plan.battle, plan.unit, ANYWHERE)]


class MemeticProjection(Call, name="Memetic Projection"):
    aimed = True
    inflicts = (SystemsJammed, Scrambled, Crippled, Shredded, Bound)

    def consequences(self, plan: Plan) -> Iterator[Consequence]:
        for each in self.inflicts:
            yield SideEffect(plan.order.target, self.name, each.name, hinders=True)

    def resolve(self, plan: Plan) -> None:
        for each in self.inflicts:
            inflict(plan.battle, plan.unit, plan.battle[plan.order.target], each.name)


class GravHarpoons(Call, name="Grav Harpoons"):
    PULL = "pull"

    def dials_for(self, plan: Plan) -> Iterator[Dial]:
        yield Dial(self.PULL, "Pull them in")

    def consequences(self, plan: Plan) -> Iterator[Consequence]:
        effect = "pulled in" if plan.order.dial(self.PULL) else "thrown back"
        for foe in foes_within(plan.battle, plan.unit, ANYWHERE):
            yield SideEffect(foe.id, self.name, effect)

    def resolve(self, plan: Plan) -> None:
        zones = -ZONES_PER_BAND if plan.order.dial(self.PULL) else ZONES_PER_BAND
        for foe in foes_within(plan.battle, plan.unit, ANYWHERE):
            throw(plan.battle, foe, plan.unit.zone, zones)


class ArmoryShot(Call, name="Armory Shot"):
    hostile = False

    def consequences(self, plan: Plan) -> Iterator[Consequence]:
        unit = plan.unit
        yield SideEffect(unit.id, self.name, "reloads, cools and takes up any stowed Weapons")
        yield recharge(plan.battle, unit, certain(unit.sheet.attributes.energy), self.name)

    def resolve(self, plan: Plan) -> None:
        battle, unit = plan.battle, plan.unit
        entries = (battle.rulebook.entries.get(gear.name) for gear in unit.sheet.gear)
        sets = [set_lock(entry.name) for entry in entries if entry and entry.group == WEAPON_SET]
        if stowed := [lock for lock in sets if lock not in unit.unlocked]:
            unit.unlocked = (*(lock for lock in unit.unlocked if lock not in sets), stowed[0])
            battle.emit(Told(unit.id, f"takes up {set_name(stowed[0])}"))
        for weapon in spent_weapons(battle, unit):
            reload(battle, unit, weapon)
        restore(battle, unit, self.name, energy=unit.sheet.attributes.energy)
        cool(battle, unit, heat(unit), self.name)


class IsolationSubstructure(Call, name="Isolation Substructure"):
    aimed = True
    rounds: int

    def may_be_aimed_at(self, battle: Battle, foe: Unit) -> bool:
        return foe.fighting and not battle.has(foe, Flag.BASE)

    def consequences(self, plan: Plan) -> Iterator[Consequence]:
        foe, here = plan.order.target, plan.unit.zone
        yield SideEffect(foe, self.name, Isolated.name, zone=here)
        yield SideEffect(plan.unit.id, self.name, Isolated.name)

    def resolve(self, plan: Plan) -> None:
        battle, unit, foe = plan.battle, plan.unit, plan.battle[plan.order.target]
        for each in (unit, foe) if unit.duel != foe.id else ():
            end_duel(battle, each)
        force_move(battle, foe, unit.zone)
        effect = battle.for_turns(unit, Isolated.name, self.rounds)
        for one, other in (unit, foe), (foe, unit):
            battle.add_effect(one, evolve(effect, other=other.id))


class Isolated(Condition, name="Isolated"):
    flags = frozenset({Flag.IMMOBILE})

    def isolated_with(self) -> str:
        return self.effect.other

    def why_not_order(self, plan: Plan) -> str | None:
        elsewhere = plan.action.offensive and plan.order.target != self.effect.other
        return f"{self.name} with {self.effect.other}" if elsewhere else None

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.id != self.effect.other:
            yield self.gives(Stat.NO_DAMAGE)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.attacker.id != self.effect.other:
            yield self.gives(Stat.NO_DAMAGE)

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        other = battle[self.effect.other]
        return not (unit.on_field and other.on_field) or other.zone != unit.zone


CALLS = (
    MassDriver,
    MissileMassacre,
    MemeticProjection,
    GravHarpoons,
    ArmoryShot,
    IsolationSubstructure,
)


def prepare(battle: Battle, side: Side) -> Flow[None]:
    """Ask a side which calls to prepare, at most one of each kind."""
    pcs = (u for u in battle.present if u.side is side and u.sheet.tier is Tier.PC)
    crew = [unit for unit in pcs if not (unit.allied or unit.owner)]
    if not crew:
        return
    entries = battle.rulebook.entries
    massacre_damage = entries[MissileMassacre.name].number("damage") * len(battle.enemies(crew[0]))
    left = [entries[call.name] for call in CALLS]
    if massacre_damage > entries[MassDriver.name].number("damage"):
        left[0], left[1] = left[1], left[0]  # The first choice is the default.
    for _ in range(entries[MOTHERSHIP].number("prepared")):
        choices = {each.name: f"{each.name} ({each.section})" for each in left}
        name = yield from choose(MOTHERSHIP, crew[0], choices, question=_PREPARE)
        left = [each for each in left if each.section != entries[name].section]
        battle.emit(Told(crew[0].id, f"the {MOTHERSHIP} prepares {name}"))
        for unit in crew:
            unit.gain(Effect(name))
