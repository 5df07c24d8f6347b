"""Edits to a unit's Conditions, and to the dice of its next attack (p. 90)."""

from typing import ClassVar

from attrs import evolve

from ggg_tui.common.classes import frozen
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import GmsCall, TradedForDn, advantages_text
from ggg_tui.rules.edits.base import UnitEdit, When, why_not_a_body
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.requests import Request
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import Kind
from ggg_tui.rules.skill_dice import DN_PER_TRADE
from ggg_tui.rules.state import Effect, Phase, Unit, Until

MOST_TURNS, MOST_ADVANTAGES, MOST_DAMAGE = 9, 6, 99


def givable_conditions(rulebook: Rulebook) -> dict[str, type[Condition]]:
    """The Conditions that the GM can give, by name. A pack's copies are among them."""
    kinds = ((name, rulebook.condition_class(name)) for name in sorted(rulebook.entries))
    return {
        n: each for n, each in kinds if each and issubclass(each, Condition) and each.given_by_gm
    }


def why_not_a_foe(battle: Battle, unit: Unit, other: str) -> str | None:
    foe = battle.state.units.get(other)
    is_foe = foe and foe.on_field and foe.side is not unit.side
    return None if is_foe else "it needs a foe on the field"


@frozen
class GiveCondition(UnitEdit):
    name: str
    turns: int = 0  # How many of the unit's Turns it lasts through. At 0, until it is lifted.
    # Each of these is only for a Condition that needs it.
    other: str = ""
    weapon: str = ""
    damage: int = 0

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if (kind := givable_conditions(battle.rulebook).get(self.name)) is None:
            return "that condition cannot be given"
        if not 0 <= self.turns <= MOST_TURNS:
            return f"it can last up to {MOST_TURNS} Turns"
        if (bool(self.other), bool(self.weapon)) != (bool(kind.foe_as), kind.needs_weapon):
            return "that is not what the condition is about"
        if not 0 <= self.damage <= MOST_DAMAGE * kind.needs_damage:
            return "its Damage is out of range"
        if reason := why_not_a_body(unit):
            return reason
        no_foe = why_not_a_foe(battle, unit, self.other) if self.other else None
        return no_foe or self._why_it_lapses(battle.fork())

    def _why_it_lapses(self, trial: Battle) -> str | None:
        self._give(trial)
        trial.end_lapsed_conditions(trial[self.unit])
        if trial[self.unit].effect(self.name):
            return None
        if self.weapon:
            return "that Weapon cannot reach it"
        return "it would end at once" if self.other else "it needs the gear, in working order"

    def _give(self, battle: Battle) -> None:
        unit, state = battle[self.unit], battle.state
        effect = Effect(self.name, amount=self.damage, other=self.other, subject=self.weapon)
        if self.turns:
            is_ending = state.phase is Phase.END and state.actor is battle[unit.turn_owner]
            left = self.turns + is_ending
            effect = evolve(effect, until=Until.TURN_ENDS, clock=unit.turn_owner, left=left)
        unit.remove_effects(self.name)
        unit.gain(givable_conditions(battle.rulebook)[self.name].as_given(effect, unit))

    def apply(self, battle: Battle) -> None:
        self._give(battle)
        kind = givable_conditions(battle.rulebook)[self.name]
        about = f" {kind.foe_as} {{other}}" if self.other else ""
        about += f", with {self.damage} Damage to come" if self.damage else ""
        turns = "one Turn" if self.turns == 1 else f"{self.turns} Turns"
        lasting = f"for {turns}" if self.turns else "until it is lifted"
        self.tell(battle, f"gives {{unit}} the condition {self.name}{about}, {lasting}", self.other)
        if self.weapon:
            battle.reveal(battle[self.unit], self.weapon)
        elif battle.rulebook.entries[self.name].kind is Kind.UPGRADE:  # Only its owner has a mode.
            battle.reveal(battle[self.unit], self.name)


@frozen
class LiftCondition(UnitEdit):
    """Ends any effect on a unit, whatever put it there."""

    name: str

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        return None if unit.effect(self.name) else "the unit does not have that condition"

    def apply(self, battle: Battle) -> None:
        battle[self.unit].remove_effects(self.name)
        self.tell(battle, f"lifts {self.name} from {{unit}}")


@frozen
class NextAttackEdit(UnitEdit):
    """Sets the amount of a Condition that the unit's next attack spends. At 0, it is lifted."""

    amount: int

    condition: ClassVar[str]
    amounts: ClassVar[range]

    @classmethod
    def current(cls, unit: Unit) -> int:
        return effect.amount if (effect := unit.effect(cls.condition)) else 0

    def words(self) -> str:
        raise NotImplementedError

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if self.amount not in self.amounts:
            return f"it goes from {self.amounts[0]} to {self.amounts[-1]}"
        same = f"it is already {self.amount}" if self.amount == self.current(unit) else None
        return why_not_a_body(unit) or same

    def when(self, battle: Battle, request: Request) -> When:
        return When.NOW

    def apply(self, battle: Battle) -> None:
        unit = battle[self.unit]
        unit.remove_effects(self.condition)
        if self.amount:
            unit.gain(Effect(self.condition, amount=self.amount))
        self.tell(battle, self.words() if self.amount else f"lifts {self.condition} from {{unit}}")


@frozen
class GiveAdvantages(NextAttackEdit):
    """Gives Advantages, or below 0 Disadvantages."""

    condition = GmsCall.name
    amounts = range(-MOST_ADVANTAGES, MOST_ADVANTAGES + 1)

    def words(self) -> str:
        return f"gives {{unit}} {advantages_text(self.amount)} on its next attack"


@frozen
class TradeDisadvantages(NextAttackEdit):
    """Trades up to this many pairs of Disadvantages for a higher DN."""

    condition = TradedForDn.name
    amounts = range(MOST_ADVANTAGES // 2 + 1)

    def words(self) -> str:
        traded = f"up to {2 * self.amount} Disadvantages on {{unit}}'s next attack"
        return f"trades {traded}, at +{DN_PER_TRADE} DN for each pair"
