"""The Finishing Move: one stronger, named attack in each battle."""

from collections.abc import Iterator, Sequence

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import USE, Consequence, Cost
from ggg_tui.rules.events import Told
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import ATTACK, ENGAGE, Dial
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Use
from ggg_tui.rulesets.hit_locations.rules.layout import Quality, layout_of, seat_of

FINISHER = "finisher"


class FinishingMove(Ability, name="Finishing Move"):
    """The Finishing Move. Its gear's choice is the name that the player gave it."""

    round: int
    penetration: int

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.gear.label)

    def _is_ready(self, battle: Battle, unit: Unit) -> bool:
        fresh = unit.body is Body.MECHA and unit.fate is None and not self.times_used.get(unit)
        return fresh and battle.state.round >= self.round

    def _locations(self, use: Use) -> int:
        """The locations of the Weapon's Area, or 0 if that Area cannot Attack."""
        layout, area = layout_of(use.unit.sheet), seat_of(use.gear)
        able = layout and area in layout.having(Quality.ATTACK) and area not in use.unit_kit.lost
        return layout[area].locations if layout and able else 0

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        attacks = use.order.action in (ATTACK, ENGAGE)
        if attacks and self._is_ready(use.battle, use.unit) and self._locations(use):
            yield Dial(FINISHER, self.gear.choice, costly=True)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.order.dial(FINISHER):
            yield self.gives(Stat.ADVANTAGE)
            yield self.gives(Stat.PENETRATION, self.penetration * self._locations(attack.use))

    def on_attack_declared(self, volley: Volley) -> None:
        if volley.use.order.dial(FINISHER):
            self.times_used.add(volley.attacker)
            volley.battle.emit(Told(volley.attacker.id, f"{self.gear.choice.upper()}!", loud=True))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if use.order.dial(FINISHER):
            yield Cost(use.unit.id, self.name, USE)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if self._is_ready(battle, unit):
            yield "Finisher ready"
