"""What the enemy will do before a unit's next Turn, as things stand or after an order.

It knows only what its battle shows, so given a seat's view it reveals no secret.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import islice
from typing import NamedTuple

from ggg_tui.rules import changes
from ggg_tui.rules.actions.other import BOOST, DISENGAGE, MANEUVER, MULTIPLE
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import Change, Changes, combined, setting
from ggg_tui.rules.coming_turn import Coming, DeclaredOrder, Source, risk_of, sources
from ggg_tui.rules.consequence_kinds import THRESHOLD, Harm, When
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.damage import attackers_maims, can_be_maimed
from ggg_tui.rules.danger import NO_RISK, DamageRisk, add_risks
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.intents import declares
from ggg_tui.rules.next_turn import end_turn, pass_turns, repaired, restore_damage
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Body, Effect, Fate, Phase, Unit, Until
from ggg_tui.rules.stated import of_turn_end
from ggg_tui.rules.turn import Turn

Cases = Sequence[tuple[Change, int]]  # The ways that an attack may leave a unit, with weights.
_DURING_THE_ORDER = (When.MOVE, When.ATTACK, When.ACTION, When.REPRISAL)


class WayOut(NamedTuple):
    """A Zone in which a declared attack misses a unit."""

    zone: Zone
    action: str  # The Action that it takes to get there, or "" if a Move will do.


class Incoming:
    """The coming Turns of one side's enemies. Make one for each decision, and ask it often."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self.battle = battle
        self.side = side
        self.sources: list[Source] = []  # In the order in which they come.
        self.before: dict[str, int] = {}  # For each of our units, how many come before its Turn.
        later, state = repaired(battle, side), battle.state
        count, actor = len(state.initiative), state.actor
        if actor and actor.side is not side and state.phase is Phase.BEGINNING:
            self._add(battle, actor)
            count -= 1
        # A passenger of ours may take the controls as its Turn begins.
        turns = pass_turns(later, lambda each: each.side is not side or bool(each.origin))
        for unit in islice(turns, count):
            if unit.side is side:
                self.before[unit.id] = len(self.sources)
            elif actor is None or unit.id != actor.id:
                self._add(later, unit)

    def _add(self, battle: Battle, unit: Unit) -> None:
        if unit.fighting:
            then = battle.fork()
            self._restore_controls(then)
            restore_damage(then, self.battle, self.side)
            # An attack that is declared as the battle opens waits for its target's first Turn.
            acts = bool(self.battle.state.round) or not declares(battle, unit)
            self.sources += sources(then, then[unit.id], acts=acts)

    def _restore_controls(self, then: Battle) -> None:
        """Put each Unison of ours back under its present id, in the form that it has by then."""
        for now in self.battle.present:
            unit = then[now.id]
            if now.side is self.side and now.fighting and unit.body is Body.PASSENGER and unit.dock:
                pilot = then[unit.dock]
                for ability in then.kit(unit)[Ability.on_before_turn]:
                    ability.on_before_turn(then, unit)
                unit.sheet, unit.unlocked = pilot.sheet, pilot.unlocked

    def now(self, unit: Unit) -> "Prospect":
        """What comes if the unit stays as it is."""
        return self.given(unit, {})

    def at(self, unit: Unit, zone: Zone) -> "Prospect":
        """What comes if the unit stands in this Zone."""
        return self.given(unit, changes.of_standing(self.battle, unit, zone))

    def given(self, unit: Unit, changed: Changes) -> "Prospect":
        """What comes to the unit after these changes, such as a whole formation."""
        cases = [(combined(changed, ending), ways) for ending, ways in self._idle_cases]
        return Prospect(self, unit, cases)

    @cached_property
    def _idle_cases(self) -> list[tuple[Changes, int]]:
        return self._cases(self.battle)

    @cached_property
    def _ended(self) -> Battle:
        """The battle as `sources` take the present Turn to end."""
        return _after_turn_end(self.battle, self.side, D10)

    @cached_property
    def _ending_faces(self) -> dict[int, int]:
        """A face for each way that the Turn's end may go, such as a Stealth Field's Test."""
        ends = [_after_turn_end(self.battle, self.side, face) for face in range(1, D10 + 1)]
        return _first_faces([changes.differences(self._ended, each) for each in ends])

    def _cases(self, later: Battle) -> list[tuple[Changes, int]]:
        """The ways in which a later state of this Turn may differ once the Turn has ended."""
        actor = later.state.actor
        if not (actor and actor.effects and later.kit(actor)[Ability.on_turn_end]):
            return [(changes.differences(self.battle, later), 1)]
        faces = self._ending_faces.items()
        ends = ((_after_turn_end(later, self.side, face), ways) for face, ways in faces)
        return [(changes.differences(self._ended, each), ways) for each, ways in ends]

    def after(self, turn: Turn, order: Order, stated: Consequences | None = None) -> "Prospect":
        """What comes after a legal order, over every way that its dice can fall."""
        stated = stated or Consequences(turn.plan(order))
        plan, unit = stated.plan, turn.unit
        faces = {1: 1}  # What an order does on the lowest roll, it does for certain.
        if order.action == MANEUVER:
            systems = turn.battle.systems(plan.unit) if plan.systems is None else plan.systems
            results = (max(0, face + systems) for face in range(1, D10 + 1))
            faces = _first_faces([result // MULTIPLE for result in results])
        trials = [(changes.tried(turn, order, face), ways) for face, ways in faces.items()]
        later = trials[0][0]
        host = later[later[unit.id].dock or unit.id]
        if plan.action.withdraws and later.passengers(host):
            # It has Combined, which changes whose Turns are to come, so nothing can be reused.
            return Incoming(later, unit.side).now(host)
        cases = [(each, ways * n) for trial, ways in trials for each, n in self._cases(trial)]
        on_foes = (each for each in stated.forecasts if each.target.side is not unit.side)
        struck = {each.target.id: self._outcomes(each, stated) for each in on_foes}
        return Prospect(self, unit, cases, struck, stated)

    def _declared(self, foe: str) -> DeclaredOrder | None:
        own = (each for each in self.sources if each.unit.id == foe)
        return next((s for s in own if isinstance(s, DeclaredOrder) and s.intent.is_attack), None)

    def foiling_areas(self, foe: Unit) -> list[Area]:
        """The Areas whose Maim would foil the attack that the foe has declared."""
        source = self._declared(foe.id)
        return source.foiling_areas if source else []

    def way_out(self, turn: Turn, foe: Unit) -> WayOut | None:
        """The nearest Zone where the foe's declared attack misses the unit, by a Move if it can."""
        source, unit = self._declared(foe.id), turn.unit
        if source is None:
            return None
        energy, ways = turn.battle.energy_source(unit).energy, dict[Zone, str]()
        for name, needs in (MANEUVER, ""), (BOOST, BOOST), (DISENGAGE, DISENGAGE):
            action = turn.actions[name]
            routes = () if turn.refusal(action) else turn.routes(action).values()
            paid = (route for route in routes if route.energy <= energy)
            for route in sorted(paid, key=lambda route: (len(route.path), route.energy)):
                ways.setdefault(route.path[-1], needs)
        for zone, needs in ways.items():
            if not source.can_reach(unit.id, changes.of_standing(self.battle, unit, zone)):
                return WayOut(zone, needs)
        return None

    def _outcomes(self, attack: Forecast, stated: Consequences) -> Cases:
        """The ways in which an attack of ours may change what its target can do."""
        foe, battle, spread = attack.target, self.battle, attack.odds.damage
        maims = can_be_maimed(battle, foe) and not battle.has(foe, Flag.OWN_MAIMS)
        hurts = spread.at_least(1) - attack.destroy
        with_damage = tuple(
            Effect(each.effect, Until.ACTED, amount=each.amount, other=attack.attack.attacker.id)
            for each in stated.side_effects
            if each.unit == foe.id and battle.rulebook.condition_class(each.effect)
            if hurts - 1e-9 <= each.chance <= spread.at_least(1)
        )
        ways: Counter[Change] = Counter()
        for damage, count in spread.ways:
            level = min(foe.levels, 1 + (foe.damage + damage) // foe.level_size)
            suppressing = bool(attack.numbers.suppressing)
            chooses = attackers_maims(damage, level - foe.level, suppressing=suppressing)
            change = changes.UNCHANGED
            if damage >= foe.left and not attack.has_last_stand:
                change = setting(fate=Fate.DESTROYED)
            elif level > foe.level and foe.sheet.has_boss_levels:
                change = setting(damage=(level - 1) * foe.level_size)
            elif level > foe.level and maims and chooses and (areas := self.foiling_areas(foe)):
                change = setting(maimed=(*foe.maimed, areas[0]))
            ways[change._replace(gained=with_damage) if 0 < damage < foe.left else change] += count
        return list(ways.items())


def _after_turn_end(battle: Battle, side: Side, face: int) -> Battle:
    later = repaired(battle, side)
    if later.state.actor:
        end_turn(later, later.state.actor, face)
    return later


def _first_faces(results: Sequence[object]) -> dict[int, int]:
    """The first face of a die that gives each of these results, with how many faces give it."""
    return Counter(results.index(each) + 1 for each in results)


class Prospect:
    """The enemy's coming Turns, and what they add up to for one unit before its own next Turn."""

    def __init__(
        self,
        incoming: Incoming,
        unit: Unit,
        cases: Sequence[tuple[Changes, int]],
        struck: Mapping[str, Cases] | None = None,
        stated: Consequences | None = None,
    ) -> None:
        self.incoming = incoming
        self.cases = cases
        self.struck = struck or {}
        self.stated = stated  # Of the order that comes first, if one does.
        self.unit = cases[0][0].get(unit.id, changes.UNCHANGED).applied_to(unit)
        self.count = incoming.before.get(unit.turn_owner, len(incoming.sources))
        self._runs = [(list(self._run(changed)), ways) for changed, ways in cases]

    def _run(self, changed: Changes) -> Iterator[Coming]:
        for source in self.incoming.sources:
            foe, focus = source.unit.id, self.unit.id
            if foe in self.struck:
                cases = ((combined(changed, {foe: c}), ways) for c, ways in self.struck[foe])
                coming = Coming.mix([(source.foresee(focus, c), ways) for c, ways in cases])
            else:
                coming = source.foresee(focus, changed)
            changed = combined(changed, coming.changes)
            yield coming.limited_to(self.incoming.battle.state.units)

    @cached_property
    def turns(self) -> list[Coming]:
        """A Round of enemy Turns, in Initiative order. The first `count` precede the unit's."""
        columns = zip(*([(each, ways) for each in run] for run, ways in self._runs), strict=True)
        return [Coming.mix(column) for column in columns]

    @cached_property
    def ground(self) -> list[Harm]:
        """The Damage that the unit takes for ending its Turn where it stands."""
        battle, action = self.incoming.battle, self.stated.plan.order.action if self.stated else ""
        acts = battle.state.actor and battle.state.actor.id == self.unit.turn_owner
        stated = of_turn_end(battle, self.unit, action) if acts else ()
        harms = (each for each in stated if isinstance(each, Harm) and each.unit == self.unit.id)
        return [each for each in harms if each.damage.least >= 0 and each.damage.most]

    @cached_property
    def least(self) -> DamageRisk:
        """The sum of what is sure to come. Its `rout` is the chance of destruction."""
        return self._total(only_sure=True)

    @cached_property
    def most(self) -> DamageRisk:
        """The sum if every enemy that is free to choose makes its worst Attack on the unit."""
        free = any(each.risks and not each.is_sure for each in self.turns[: self.count])
        return self._total(only_sure=False) if free else self.least

    @cached_property
    def means(self) -> tuple[float, float]:
        """The mean Damage of `least` and of `most`, which is far quicker to find."""
        ground, turns = sum(harm.damage.mean for harm in self.ground), self.turns[: self.count]
        means = [(each.risk_to(self.unit.id).damage.mean, each.is_sure) for each in turns]
        return ground + sum(m for m, sure in means if sure), ground + sum(m for m, _ in means)

    @property
    def may_be_worse(self) -> bool:
        """Whether hidden entries or known Powers could make it worse than `most`."""
        live = (each for each in self.turns[: self.count] if each.may_do_more)
        return any(each.extras or not each.intent or self._is_aimed_at(each) for each in live)

    def _is_aimed_at(self, each: Coming) -> bool:
        assert each.intent
        named = each.intent.order.target == self.unit.id and not each.intent.zones
        return named or self.unit.id in each.risks or self.unit.zone in each.intent.zones

    @cached_property
    def _price(self) -> Spread:
        """The Threshold that the order itself takes from the unit, less what it repairs."""
        harms = self.stated.harms if self.stated else ()
        costs = self.stated.costs if self.stated else ()
        paid = sum(c.amount for c in costs if (c.unit, c.resource) == (self.unit.id, THRESHOLD))
        own = (
            each.damage
            for each in harms
            if each.unit == self.unit.id and each.when in _DURING_THE_ORDER
        )
        return reduce(Spread.plus, own, certain(paid))

    def _total(self, *, only_sure: bool) -> DamageRisk:
        unit, totals = self.unit, []
        for run, ways in self._runs:
            counted = (each for each in run[: self.count] if each.is_sure or not only_sure)
            risks = [*map(risk_of, self.ground), *(each.risk_to(unit.id) for each in counted)]
            risks = [risk for risk in risks if risk is not NO_RISK]
            totals.append((add_risks(self.incoming.battle, unit, risks, self._price), ways))
        return DamageRisk.mix(totals)
