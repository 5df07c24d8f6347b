"""The Powers that every PC and Rival has (p. 45), but for Mid-Scene Upgrade and Synchro Attack."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.abilities.powers import AnyTimePower, Power
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.modifiers import Stat
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.sheet import ARCHETYPES, EQUIPMENT, POWERS, Kind, is_reserve, set_lock
from ggg_tui.rules.state import Fate, Unit
from ggg_tui.rules.strikes import Blow, Volley
from ggg_tui.rules.views import has_secrets
from ggg_tui.rules.volley import reroll

_SCANNED = Counts[str]("Scanned")  # On the unit that was scanned, by topic.


class DataScanner(AnyTimePower, name="Data Scanner"):
    purpose = Purpose.INTELLIGENCE
    SCANS = (("Archetypes", ARCHETYPES), ("Upgrades and Weapons", EQUIPMENT), ("Powers", POWERS))

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        units = battle.state.units.values()
        foes = [u for u in units if u.secret and u.side is not unit.side and u.fate is None]
        hidden = any(map(has_secrets, foes))
        for topic, kinds in self.SCANS:
            option = self.offer(unit, partial(self._scan, battle, foes, topic, kinds), topic)
            if not hidden:
                option.barred = "nothing is hidden"
            elif all(_SCANNED.of(topic).get(foe) for foe in foes):
                option.barred = "already scanned"
            yield option

    def _scan(self, battle: Battle, foes: list[Unit], topic: str, kinds: tuple[Kind, ...]) -> None:
        for foe in foes:
            _SCANNED.of(topic).add(foe)
            # Its other forms and its Packs are there to be seen. What a Power may bring is not.
            from_powers = {set_lock(gear.choice) for gear in foe.sheet.gear if gear.kind in POWERS}
            for gear in foe.sheet.gear:
                absent = is_reserve(gear.lock) or gear.lock in from_powers
                if gear.kind in kinds and (gear.lock in foe.unlocked or not absent):
                    battle.reveal(foe, gear.name)


class LiveAnotherDay(Power, name="Live Another Day"):
    purpose = Purpose.ESCAPE
    any_time = True

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        yield self.offer(unit, lambda: leave(battle, unit, Fate.RETREATED))

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        if blow.bearer is unit:
            for option in self.offer_on_turn(battle, unit):
                option.outlook = lambda: {unit.id: certain(0)}
                yield option


class Reroll(Power):
    """A Power that has an Accuracy Test rolled again, with Advantages or Disadvantages."""

    advantage: int

    def may_reroll(self, unit: Unit, volley: Volley) -> bool:
        raise NotImplementedError

    def offer_after_roll(self, battle: Battle, unit: Unit, volley: Volley) -> Iterator[Option]:
        if self.may_reroll(unit, volley) and volley.dice_needed:
            modifier = self.gives(Stat.ADVANTAGE, self.advantage)
            option = self.offer(unit, lambda: reroll(volley, modifier))
            option.slot, option.reroll = option.id, modifier
            option.outlook = lambda: volley.outlook_before_roll(modifier)
            yield option


class NotSoFast(Reroll, name="Not so Fast"):
    guards_allies = True
    purpose = Purpose.DEFENSE

    def may_reroll(self, unit: Unit, volley: Volley) -> bool:
        return volley.attacker.side is not unit.side and any(
            strike.target.side is unit.side and strike.target is not unit and strike.result.hit
            for strike in volley.strikes
        )


class TryAgain(Reroll, name="Try Again"):
    def may_reroll(self, unit: Unit, volley: Volley) -> bool:
        return unit.id in (volley.attacker.id, volley.attacker.owner)
