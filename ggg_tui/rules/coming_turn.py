"""One enemy's coming Turn, as the other side can foresee it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property

from attrs import evolve, field

from ggg_tui.common.classes import frozen
from ggg_tui.rules import changes
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import Change, Changes, setting
from ggg_tui.rules.consequence_kinds import Harm
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.danger import NO_RISK, DamageRisk
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone, between
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.intents import foiling_reason, why_foiled
from ggg_tui.rules.odds import odds
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.orders import ASSIST, ENGAGE, Intent
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Unit
from ggg_tui.rules.threats import Arsenal, can_reach, strongest_shots
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.views import has_secrets

_HARMFUL = (Purpose.OFFENSE, Purpose.COMMAND)


@frozen(eq=False)
class Coming:
    """What an enemy will do before a unit's next Turn, or at worst could do."""

    unit: Unit
    intent: Intent | None = None
    weapon: str = ""
    cause: str = ""  # The entry behind harm that takes no Action.
    foiled: str = ""  # Why its order cannot be carried out.
    risks: Mapping[str, DamageRisk] = field(
        factory=dict
    )  # By the victim's id, if the attack is made.
    # False if it has declared nothing. `risks` is then its worst Attack on the unit asked about.
    is_sure: bool = True
    unseen: bool = False  # It has hidden entries, so it may do more than this.
    extras: tuple[str, ...] = ()  # The Powers and pieces that it is known to be able to add.
    stated: Consequences | None = None  # Of its declared attack, Aim or charge.
    changes: Changes = field(factory=dict)  # What it does that bears on later attacks.
    # The chances that an attack of ours stops it first, by the way in which it does.
    stops: Mapping[str, float] = field(factory=dict)
    expected: Mapping[str, DamageRisk] | None = (
        None  # `risks` with the `stops` counted, if it has any.
    )

    @property
    def may_do_more(self) -> bool:
        return self.unseen or bool(self.extras)

    @property
    def next_shot(self) -> Forecast | None:
        """What an Aim or a charge leads to, a Turn later."""
        return self.stated.next_shot if self.stated else None

    def conditions_on(self, unit: str) -> list[str]:
        """The Conditions that its declared attack may leave on the unit with this id."""
        effects = self.stated.side_effects if self.stated and unit in self.risks else ()
        return [e.effect for e in effects if e.unit == unit and e.effect in Condition.registry]

    def risk_to(self, unit: str) -> DamageRisk:
        """The risk to the unit with this id, counting the chance that the attack is stopped."""
        return (self.risks if self.expected is None else self.expected).get(unit, NO_RISK)

    def limited_to(self, units: Container[str]) -> Coming:
        """The Turn without its risks to other units, such as a Core that is yet to be ejected."""
        if all(victim in units for victim in self.risks):
            return self
        return evolve(self, risks={key: each for key, each in self.risks.items() if key in units})

    @classmethod
    def mix(cls, cases: Sequence[tuple[Coming, int]]) -> Coming:
        """The Turn if it is one of these, each as likely as its weight."""
        first = cases[0][0]
        if all(each is first for each, _ in cases):
            return first
        made = [(each, ways) for each, ways in cases if not each.foiled]
        if not made:
            return first
        total, stops = sum(ways for _, ways in cases), dict[str, float]()
        for each, ways in cases:
            if each.foiled:
                stops[each.foiled] = stops.get(each.foiled, 0) + ways / total
        expected = _mixed_risks(cases) if stops else None
        return evolve(made[0][0], risks=_mixed_risks(made), stops=stops, expected=expected)


def _mixed_risks(cases: Sequence[tuple[Coming, int]]) -> dict[str, DamageRisk]:
    victims = dict.fromkeys(victim for each, _ in cases for victim in each.risks)
    return {
        key: DamageRisk.mix([(each.risk_to(key), ways) for each, ways in cases]) for key in victims
    }


class Source:
    """One way in which an enemy may do harm on its Turn. `battle` is as that Turn begins."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit
        self._known: dict[object, Coming] = {}

    @cached_property
    def _bare(self) -> Coming:
        """The Turn with nothing in it but what the unit may add to its Action."""
        unit = self.unit
        offers = () if unit.owner else Turn(unit.seat, self.battle, unit).offers
        extras = (each.name for each in offers if each.purpose in _HARMFUL and not each.refusal)
        return Coming(unit, unseen=has_secrets(unit), extras=tuple(dict.fromkeys(extras)))

    def foresee(self, focus: str, changed: Changes) -> Coming:
        """The Turn after these changes. It is worked out again only for those that bear on it."""
        focus, relevant = self._bearing(focus, changed)
        if (key := (focus, *relevant)) not in self._known:
            battle, unit = self._after(relevant)
            if unit.fate:
                self._known[key] = Coming(unit, self.unit.intent, foiled=unit.fate)
            else:
                self._known[key] = self._work_out(battle, unit, focus)
        return self._known[key]

    def _after(self, changed: Iterable[tuple[str, Change]]) -> tuple[Battle, Unit]:
        battle = changes.changed(self.battle, [(self.unit.id, changes.UNCHANGED), *changed])
        battle.end_lapsed_conditions(unit := battle[self.unit.id])
        return battle, unit

    def _bearing(self, focus: str, changed: Changes) -> tuple[str, Iterable[tuple[str, Change]]]:
        """The unit asked about, if the answer depends on it, and the changes that it depends on."""
        return "", changed.items()

    def _work_out(self, battle: Battle, unit: Unit, focus: str) -> Coming:
        raise NotImplementedError

    def _zones(self, unit: str, change: Change) -> tuple[Zone, Zone]:
        """Where a unit is without a change, and with it."""
        return self.battle[unit].zone, change.zone or self.battle[unit].zone


class DeclaredOrder(Source):
    """A declared order."""

    def __init__(self, battle: Battle, unit: Unit, intent: Intent) -> None:
        super().__init__(battle, unit)
        self.intent = intent
        turn, target = Turn(unit.seat, battle, unit), battle.state.units.get(intent.order.target)
        self._involved = {unit.id, unit.duel, *((target.id, target.duel) if target else ())}
        action = turn.actions.get(intent.order.action)
        self._steps = list(turn.routes(action)) if action and intent.is_attack else []
        self._watched = self._watched_zones(target.zone if target else None)

    def _watched_zones(self, aim: Zone | None) -> set[Zone]:
        """The Zones in which a unit is caught in the area, or may screen the target."""
        if self.intent.zones or aim is None:
            return set(self.intent.zones)
        return set().union(*(between(step, aim) for step in self._steps))

    def _bearing(self, focus: str, changed: Changes) -> tuple[str, Iterable[tuple[str, Change]]]:
        if not self._involved.isdisjoint(changed):  # Then the line of fire may be another.
            return "", changed.items()
        screens = (
            (key, change)
            for key, change in changed.items()
            if not self._watched.isdisjoint(self._zones(key, change))
        )
        return "", tuple(screens)

    @cached_property
    def foiling_areas(self) -> list[Area]:
        """The Areas whose Maim would foil the order, unless it is foiled already."""

        def is_foiled(*lost: Area) -> bool:
            battle, unit = self._after([(self.unit.id, setting(maimed=self.unit.maimed + lost))])
            return why_foiled(Turn(unit.seat, battle, unit)) is not None

        whole = (area for area in MAIMABLE if area not in self.unit.maimed)
        return [] if is_foiled() else list(filter(is_foiled, whole))

    def can_reach(self, unit: str, changed: Changes) -> bool:
        """Whether the attack would be tested against a unit. It is quicker than `foresee`."""
        battle, attacker = self._after(changed.items())
        return can_reach(Turn(attacker.seat, battle, attacker), battle[unit])

    def _work_out(self, battle: Battle, unit: Unit, focus: str) -> Coming:
        order = self.intent.order
        found = evolve(self._bare, intent=self.intent, weapon=order.weapon)
        turn = Turn(unit.seat, battle, unit)
        action = turn.actions.get(order.action)
        is_plain = action and not (action.offensive or action.supportive or action.hostile)
        if is_plain:
            return evolve(found, foiled=why_foiled(turn) or "")
        if not (shots := strongest_shots(turn)):
            return evolve(found, foiled=foiling_reason(turn))
        plan, forecasts = shots[0]
        lasting = order.action in (ASSIST, ENGAGE) or not plan.action.offensive
        after = changes.differences(battle, changes.tried(turn, plan.order, 1)) if lasting else {}
        after = changes.combined(after, _absorbed(battle, forecasts))
        return evolve(found, risks=_risks(forecasts), changes=after, stated=Consequences(plan))


class UndeclaredAction(Source):
    """An Action that the enemy is free to choose: its own, or one of its pieces'."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        super().__init__(battle, unit)
        self._arsenals: dict[object, Arsenal] = {}
        self._radius = self._arsenal(self._turn(battle, unit)).radius

    def _turn(self, battle: Battle, unit: Unit) -> Turn:
        return Turn(unit.seat, battle, unit, Grant(unit.origin) if unit.owner else None)

    def _arsenal(self, turn: Turn) -> Arsenal:
        unit = turn.unit
        key = unit.effects, unit.maimed, unit.level, unit.zone, unit.duel
        if key not in self._arsenals:
            self._arsenals[key] = Arsenal(turn)
        return self._arsenals[key]

    def _bearing(self, focus: str, changed: Changes) -> tuple[str, Iterable[tuple[str, Change]]]:
        if self.unit.id in changed:
            return focus, changed.items()
        away = self.unit.zone.distance
        distance = away(self._zones(focus, changed.get(focus, changes.UNCHANGED))[1])
        if distance > self._radius:
            return "", ()
        near = (each for each in changed.items() if min(map(away, self._zones(*each))) <= distance)
        return focus, tuple(near)

    def _work_out(self, battle: Battle, unit: Unit, focus: str) -> Coming:
        turn = self._turn(battle, unit)
        worst = self._arsenal(turn).worst(turn, battle[focus]) if focus else None
        weapon, risks = (worst.attack.use.gear.name, _risks([worst])) if worst else ("", {})
        return evolve(self._bare, weapon=weapon, risks=risks, is_sure=False)


class PositionHarm(Source):
    """An ability that harms the enemy's foes for where they stand, such as Bullet Hell."""

    def __init__(self, battle: Battle, unit: Unit, ability: Ability) -> None:
        super().__init__(battle, unit)
        self.ability = ability

    def _work_out(self, battle: Battle, unit: Unit, focus: str) -> Coming:
        foes = battle.enemies(unit)
        stated = (c for foe in foes for c in self.ability.foresee_foe_position(battle, unit, foe))
        risks = {each.unit: risk_of(each) for each in stated if isinstance(each, Harm)}
        return Coming(unit, cause=self.ability.name, risks=risks)


def risk_of(harm: Harm) -> DamageRisk:
    return DamageRisk(harm.damage.at_least(1), harm.damage)


def _risks(forecasts: Sequence[Forecast]) -> dict[str, DamageRisk]:
    found = {}
    for each in forecasts:
        odds = each.odds
        found[each.target.id] = DamageRisk(
            odds.hits / odds.damage.total, odds.damage, each.maim, each.rout
        )
        if odds.strays and (ally := each.attack.bystander):
            found[ally.id] = DamageRisk(odds.strays / odds.damage.total, odds.stray_damage)
    return found


def _absorbed(battle: Battle, forecasts: Sequence[Forecast]) -> Changes:
    """What an attack is expected to use up of its targets' Shields, or the like."""
    found = {}
    for shot in forecasts:
        for each in battle.kit(shot.target)[Ability.taking_damage]:
            if isinstance(each, Condition) and each.absorbs:
                rest = tuple(m for m in shot.profile.modifiers if m.source != each.name)
                bare = odds(shot.profile._replace(modifiers=rest).numbers()).damage
                if used := round(bare.mean - shot.odds.damage.mean):
                    worn = evolve(each.effect, amount=max(0, each.effect.amount - used))
                    found[shot.target.id] = Change(gained=(worn,), lost=(each.effect,))
    return found


def sources(battle: Battle, unit: Unit, *, acts: bool = True) -> list[Source]:
    """The ways in which the unit may do harm on the Turn that it is beginning, in their order.

    Without `acts`, an Action that it has not declared is left out.
    """
    kit = battle.kit(unit)
    found: list[Source] = [PositionHarm(battle, unit, a) for a in kit[Ability.foresee_foe_position]]
    if unit.intent and not unit.intent.foiled:
        found.append(DeclaredOrder(battle, unit, unit.intent))
    elif acts and not unit.intent:
        found.append(UndeclaredAction(battle, unit))
    pieces = (piece for piece in battle.pieces(unit) if piece.on_field)
    return found + [UndeclaredAction(battle, piece) for piece in pieces]
