"""Edits to the course of a battle: Initiative, Tests, taking answers back, and the ending."""

from ggg_tui.common.classes import frozen
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import advantages_text
from ggg_tui.rules.cores import leave
from ggg_tui.rules.dice import roll_dice
from ggg_tui.rules.edits.base import Edit, UnitEdit, When
from ggg_tui.rules.edits.effects import MOST_ADVANTAGES
from ggg_tui.rules.edits.numbers import own_maims, why_no_maims
from ggg_tui.rules.events import Edited, Told
from ggg_tui.rules.requests import Flow, Request
from ggg_tui.rules.roll_terms import ForTest
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.rules.skill_dice import DN_PER_TRADE, SkillDice
from ggg_tui.rules.state import Ending, Fate, Outcome, Phase, State, Unit
from ggg_tui.rules.teamwork import postpone_turn

ENDS_THE_BATTLE = "ends the battle"
SYSTEMS = "Systems"
TESTS = (SYSTEMS, "Fitness", "Intellect", "Empathy", "Awareness", "Willpower", "Resources")
MOST_MODIFIER, MOST_DN = 30, 50


@frozen
class SetInitiative(UnitEdit):
    """Puts a unit just before another in the Initiative order, or else last.

    The Round goes on from the unit whose Turn it is. If that Turn is just beginning, it gives way
    to a unit that is put before it, and can itself be put later.
    """

    before: str = ""

    def order(self, state: State) -> tuple[str, ...]:
        order = [key for key in state.initiative if key != self.unit]
        order.insert(order.index(self.before) if self.before else len(order), self.unit)
        return tuple(order)

    def turn(self, state: State) -> int:
        """The place in the new order from which the Round goes on."""
        actor, order = state.actor, self.order(state)
        if actor is None or actor.id == self.unit:
            return state.turn
        gives_way = actor.id == self.before and _is_beginning(state)
        return order.index(self.unit if gives_way else actor.id)

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        state, actor = battle.state, battle.state.actor
        if unit.id not in state.initiative:
            return "it acts with its owner"
        if self.before == unit.id or self.before not in ("", *state.initiative):
            return "there is no such place"
        order = self.order(state)
        if order == state.initiative:
            return "the unit is already there"
        if actor is unit and (order.index(unit.id) < state.turn or not _is_beginning(state)):
            return "its Turn has begun"
        displaced = actor and state.phase is Phase.BEGINNING and order[self.turn(state)] != actor.id
        if actor and displaced and (actor.origin or (actor.intent and actor.intent.foiled)):
            return "the Turn under way must be finished first"
        return None

    def apply(self, battle: Battle) -> None:
        state, actor = battle.state, battle.state.actor
        state.initiative, state.turn = self.order(state), self.turn(state)
        if actor and state.actor is not actor and state.phase is Phase.BEGINNING:
            postpone_turn(battle, actor)
        place = "just before {other}" if self.before else "last"
        self.tell(battle, f"puts {{unit}} {place} in the Initiative order", self.before)


def _is_beginning(state: State) -> bool:
    return state.phase in (Phase.UPKEEP, Phase.BEGINNING)


@frozen
class CallTest(UnitEdit):
    """Rolls a Test (p. 90). What comes of it is up to the GM."""

    name: str = SYSTEMS
    modifier: int = 0
    dn: int = 10
    advantages: int = 0  # Below 0, Disadvantages.
    traded: bool = False  # Advantages for dice, or Disadvantages for DN.

    @property
    def _pairs_for_dn(self) -> int:
        return max(0, -self.advantages) // 2 if self.traded else 0

    @property
    def dice(self) -> SkillDice:
        net = self.advantages + 2 * self._pairs_for_dn
        return SkillDice(net, self.traded and net > 0)

    @property
    def final_dn(self) -> int:
        return self.dn + DN_PER_TRADE * self._pairs_for_dn

    @property
    def why_not_trade(self) -> str | None:
        if abs(self.advantages) < 2:
            return "it takes two to trade"
        is_odd = self.advantages > 0 and self.advantages % 2
        return "all Advantages must go, in pairs" if is_odd else None

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if self.name not in TESTS:
            return "there is no such Test"
        fits = abs(self.modifier) <= MOST_MODIFIER and abs(self.advantages) <= MOST_ADVANTAGES
        if not (fits and 0 < self.dn <= MOST_DN):
            return "its numbers are out of range"
        return self.why_not_trade if self.traded else None

    def when(self, battle: Battle, request: Request) -> When:
        return When.ASIDE

    def apply(self, battle: Battle) -> Flow[None]:
        dice, dn = self.dice, self.final_dn
        terms = f" with {advantages_text(self.advantages)}" if self.advantages else ""
        if self.traded:
            terms += f", traded for DN {dn}" if self._pairs_for_dn else ", traded for dice"
        self.tell(battle, f"has {{unit}} Test {self.name} against DN {self.dn}{terms}")
        test = ForTest(self.modifier, dn, dice)
        faces = yield from roll_dice(battle, dice.number, self.name, unit=self.unit, terms=test)
        result = dice.read(faces) + self.modifier
        verb, working = "passes" if result >= dn else "fails", f"{dice.shown(faces)} on {dice}"
        words = f"{verb} with {result} against DN {dn} ({working}, {self.modifier:+})"
        battle.emit(Told(self.unit, words))


@frozen
class TakenBack(Edit):
    """Stands in a save for answers that the GM has undone. It may skip their dice."""

    answers: int
    skipped_dice: int = 0

    def why_not(self, battle: Battle) -> str | None:
        return "nothing is taken back" if self.answers < 1 or self.skipped_dice < 0 else None

    def when(self, battle: Battle, request: Request) -> When:
        return When.ASIDE

    def apply(self, battle: Battle) -> None:
        battle.state.dice_rolled += self.skipped_dice
        what = "the last answer" if self.answers == 1 else f"the last {self.answers} answers"
        fresh = ", and calls for fresh dice" if self.skipped_dice else ""
        battle.emit(Edited(f"takes back {what}{fresh}"))


@frozen
class EndBattle(Edit):
    winner: Side | None  # None is a draw.

    def why_not(self, battle: Battle) -> str | None:
        return None

    def when(self, battle: Battle, request: Request) -> When:
        return When.LATER if battle.state.phase is Phase.INITIATIVE else When.INSTEAD

    def apply(self, battle: Battle) -> None:
        battle.emit(Edited(ENDS_THE_BATTLE))
        battle.state.outcome = Outcome(self.winner, Ending.CALLED)
        for unit in battle.present:
            unit.intent = None
            if unit.fate is None:  # It may have left with another.
                _settle_damage(battle, unit)


def _settle_damage(battle: Battle, unit: Unit) -> None:
    """Finish what a blow had begun: the Maims that it was owed, or taking the unit out."""
    if unit.left <= 0:
        leave(battle, unit, Fate.DISABLED)
    elif not why_no_maims(battle, unit) and not own_maims(battle, unit):
        whole = tuple(area for area in MAIMABLE if area not in unit.maimed)
        unit.maimed += whole[: max(0, unit.levels_lost - len(unit.maimed))]
