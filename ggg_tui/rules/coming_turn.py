"""One enemy's coming Turn, as the other side can foresee it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import evolve, field

from ggg_tui.common.classes import frozen
from ggg_tui.rules import changes
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import Change, Changes
from ggg_tui.rules.consequence_kinds import Harm
from ggg_tui.rules.danger import NO_RISK, Risk
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.intents import why_foiled
from ggg_tui.rules.orders import ASSIST, ENGAGE, Intent
from ggg_tui.rules.state import Unit
from ggg_tui.rules.threats import strongest_shots, worst_attack
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.views import has_secrets


@frozen(eq=False)
class Coming:
    """What an enemy will do before a unit's next Turn, or at worst could do."""

    unit: Unit
    intent: Intent | None = (
        None  # With none, `risks` holds its worst Attack on the unit asked about.
    )
    weapon: str = ""
    cause: str = ""  # The entry behind a further Action, or behind harm that takes no Action.
    foiled: str = ""  # Why its order cannot be carried out.
    # By the victim's id, if the attack is made. A shot into a Duel may have two.
    risks: Mapping[str, Risk] = field(factory=dict)
    is_sure: bool = True  # False if it is free to do something else.
    unseen: bool = False  # It has hidden entries, so it may do more than this.
    changes: Changes = field(factory=dict)  # What it does that bears on later attacks.
    # The chances that an attack of ours stops it first, by the way in which it does.
    stops: Mapping[str, float] = field(factory=dict)
    expected: Mapping[str, Risk] | None = None  # `risks` with the `stops` counted, if it has any.

    def risk_to(self, unit: str) -> Risk:
        """The risk to the unit with this id, counting the chance that the attack is stopped."""
        return (self.risks if self.expected is None else self.expected).get(unit, NO_RISK)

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


def _mixed_risks(cases: Sequence[tuple[Coming, int]]) -> dict[str, Risk]:
    victims = dict.fromkeys(victim for each, _ in cases for victim in each.risks)
    return {key: Risk.mix([(each.risk_to(key), ways) for each, ways in cases]) for key in victims}


class Source:
    """One way in which an enemy may do harm on its Turn. `battle` is as that Turn begins."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit
        self._known: dict[object, Coming] = {}

    def foresee(self, focus: str, changed: Changes) -> Coming:
        """The Turn after these changes. It is worked out again only for those that bear on it."""
        relevant = tuple(each for each in changed.items() if self._depends_on(*each, focus))
        key = relevant, self._asked_about(focus)
        if key not in self._known:
            battle = changes.changed(self.battle, [(self.unit.id, changes.UNCHANGED), *relevant])
            unit = battle[self.unit.id]
            battle.end_lapsed_conditions(unit)
            if unit.fate:
                self._known[key] = Coming(unit, unit.intent, foiled=unit.fate)
            else:
                self._known[key] = self._work_out(battle, unit, battle[focus])
        return self._known[key]

    def _asked_about(self, focus: str) -> str:
        return focus

    def _depends_on(self, unit: str, change: Change, focus: str) -> bool:
        return True

    def _work_out(self, battle: Battle, unit: Unit, focus: Unit) -> Coming:
        raise NotImplementedError


class Declared(Source):
    """A declared order."""

    def __init__(self, battle: Battle, unit: Unit, intent: Intent) -> None:
        super().__init__(battle, unit)
        self.intent = intent
        target = battle.state.units.get(intent.order.target)
        self._involved = {unit.id, unit.duel, *((target.id, target.duel) if target else ())}
        # Anyone in this box could screen the target, or be caught in the area.
        step = max(map(unit.zone.distance, self._steps()))
        spots = [*battle.field.around(unit.zone, step), *intent.zones]
        spots += [target.zone] if target else []
        self._columns = range(min(z.x for z in spots), max(z.x for z in spots) + 1)
        self._rows = range(min(z.y for z in spots), max(z.y for z in spots) + 1)

    def _steps(self) -> list[Zone]:
        turn = Turn(self.unit.seat, self.battle, self.unit)
        action = turn.actions.get(self.intent.order.action)
        return list(turn.routes(action)) if action else [self.unit.zone]

    def _asked_about(self, focus: str) -> str:
        return ""

    def _depends_on(self, unit: str, change: Change, focus: str) -> bool:
        if not self.intent.is_attack:
            return unit in (self.unit.id, self.intent.order.target)
        if unit in self._involved or self.intent.order.target in (change.get("duel"), focus):
            return True
        zones = self.battle[unit].zone, change.get("zone")
        return any(
            isinstance(z, Zone) and z.x in self._columns and z.y in self._rows for z in zones
        )

    def _work_out(self, battle: Battle, unit: Unit, focus: Unit) -> Coming:
        order = self.intent.order
        found = Coming(unit, self.intent, order.weapon, unseen=has_secrets(unit))
        turn = Turn(unit.seat, battle, unit)
        action = turn.actions.get(order.action)
        if action and not (action.offensive or action.supportive or action.hostile):
            return evolve(found, foiled=turn.refusal(action) or "")
        shots = strongest_shots(turn)
        if not shots:
            return evolve(found, foiled=why_foiled(turn) or "")
        plan, forecasts = shots[0]
        lasting = order.action in (ASSIST, ENGAGE) or not plan.action.offensive
        after = changes.of_order(turn, plan.order, 1) if lasting else {}
        return evolve(found, risks=_risks(forecasts), changes=changes.without_damage(after))


class Undeclared(Source):
    """An Action that the enemy is free to choose: its own, or one of its pieces'."""

    def __init__(self, battle: Battle, unit: Unit, grant: Grant | None = None) -> None:
        super().__init__(battle, unit)
        self.grant = grant

    def _work_out(self, battle: Battle, unit: Unit, focus: Unit) -> Coming:
        cause = self.grant.cause if self.grant else ""
        found = Coming(unit, cause=cause, is_sure=False, unseen=has_secrets(unit))
        unit.intent = None
        worst = worst_attack(Turn(unit.seat, battle, unit, self.grant), focus)
        return (
            evolve(found, weapon=worst.attack.use.gear.name, risks=_risks([worst]))
            if worst
            else found
        )


class Standing(Source):
    """An ability that harms the enemy's foes for where they stand, such as Bullet Hell."""

    def __init__(self, battle: Battle, unit: Unit, ability: Ability) -> None:
        super().__init__(battle, unit)
        self.ability = ability

    def _asked_about(self, focus: str) -> str:
        return ""

    def _work_out(self, battle: Battle, unit: Unit, focus: Unit) -> Coming:
        foes = battle.enemies(unit)
        stated = (c for foe in foes for c in self.ability.foresee_foe_position(battle, unit, foe))
        risks = {each.unit: risk_of(each) for each in stated if isinstance(each, Harm)}
        return Coming(unit, cause=self.ability.name, risks=risks)


def risk_of(harm: Harm) -> Risk:
    return Risk(harm.damage.at_least(1), harm.damage)


def _risks(forecasts: Sequence[Forecast]) -> dict[str, Risk]:
    found = {}
    for each in forecasts:
        odds = each.odds
        found[each.target.id] = Risk(
            odds.hits / odds.damage.total, odds.damage, each.maim, each.rout
        )
        if odds.strays and (ally := each.attack.bystander):
            found[ally.id] = Risk(odds.strays / odds.damage.total, odds.stray_damage)
    return found


def sources(battle: Battle, unit: Unit) -> list[Source]:
    """The ways in which the unit may do harm on the Turn that it is beginning, in their order."""
    kit = battle.kit(unit)
    found: list[Source] = [Standing(battle, unit, a) for a in kit[Ability.foresee_foe_position]]
    if unit.intent and not unit.intent.foiled:
        found.append(Declared(battle, unit, unit.intent))
    elif not unit.intent:
        found.append(Undeclared(battle, unit))
    pieces = (piece for piece in battle.pieces(unit) if piece.on_field)
    return found + [Undeclared(battle, piece, Grant(piece.origin)) for piece in pieces]
