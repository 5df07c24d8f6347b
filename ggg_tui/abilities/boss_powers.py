"""Boss Powers (p. 117)."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.amendments import amendment
from ggg_tui.abilities.powers import Power
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Blow, Strike
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.modifiers import Stat
from ggg_tui.rules.odds import Spread, certain, dice_sum
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit


class ThatWillNotWorkAgain(Power, name="That will not Work Again"):
    purpose = Purpose.DEFENCE
    armor: int

    def _scar(self, strike: Strike) -> str:
        return f"{self.name}:{strike.attacker.id}:{strike.cause}"

    def damaged(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if isinstance(blow, Strike):
            unit.count(self._scar(blow))

    def on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.target is not unit:
            return
        armor = self.gives(Stat.ARMOR_BONUS, self.armor)
        if not unit.used(self._scar(strike)):
            yield from self.amend(unit, strike, armor)
            return

        def mend() -> Flow[None]:
            if unit.fate is None:
                restore(battle, unit, self.name, (yield from systems_test(battle, unit, self.name)))

        def adapt() -> None:
            strike.add(armor)
            strike.afterwards.append(mend)

        def outlook() -> Outlook:
            damage = strike.result_with(armor).damage
            if damage >= unit.left:
                return {unit.id: certain(damage)}
            # The Power's own Genre Point is gone by the time of the Test.
            mended = dice_sum(1).shifted(unit.systems - 1)
            nets = (max(damage - amount, -unit.damage) for amount, _ in mended.ways)
            return {unit.id: Spread.mix(map(certain, nets))}

        option = amendment(self, unit, strike, self.purpose)
        yield evolve(option, genre=1, run=adapt, outlook=outlook)
