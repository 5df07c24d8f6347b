"""Edits to a unit's Conditions, and to the dice of its next attack (p. 90)."""

from typing import ClassVar

from ggg_tui.common.classes import frozen
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import GmsCall, TradedForDn, advantages_text
from ggg_tui.rules.edits.base import UnitEdit, When, why_not_a_body
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.requests import Request
from ggg_tui.rules.skill_dice import DN_PER_TRADE
from ggg_tui.rules.state import Effect, Phase, Unit, Until

MOST_TURNS, MOST_ADVANTAGES = 9, 6


def givable_conditions() -> dict[str, type[Condition]]:
    """The Conditions that the GM can give, by name."""
    kinds = sorted(Condition.registry.items())
    return {name: each for name, each in kinds if issubclass(each, Condition) and each.given_by_gm}


@frozen
class GiveCondition(UnitEdit):
    name: str
    turns: int = 0  # How many of the unit's Turns it lasts through. At 0, until it is lifted.

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if self.name not in givable_conditions():
            return "that condition cannot be given"
        if not 0 <= self.turns <= MOST_TURNS:
            return f"it can last up to {MOST_TURNS} Turns"
        return why_not_a_body(unit)

    def apply(self, battle: Battle) -> None:
        unit, state = battle[self.unit], battle.state
        effect, lasting = Effect(self.name), "until it is lifted"
        if self.turns:
            is_ending = state.phase is Phase.END and state.actor is battle[unit.turn_owner]
            effect = Effect(self.name, Until.TURN_ENDS, unit.turn_owner, self.turns + is_ending)
            lasting = "for one Turn" if self.turns == 1 else f"for {self.turns} Turns"
        unit.remove_effects(self.name)
        unit.gain(givable_conditions()[self.name].as_given(effect, unit))
        self.tell(battle, f"gives {{unit}} the condition {self.name}, {lasting}")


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
