"""The special rules of the named Missile Weapons (p. 78)."""

from collections.abc import Iterator

from ggg_tui.abilities.hindering import HinderingOnDamage, Snare, Snaring
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.damage import drain
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import ASSIST, Dial
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike
from ggg_tui.rules.targeting import Use


class AntiAirMissiles(Ability, name="Anti-Air Missiles"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.battle.has(attack.target, Flag.AIRBORNE):
            yield self.gives(Stat.FULL_SURPLUS)


class Bombardment(Ability, name="Bombardment"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.DAMAGE_DICE)


class Jammed(Snare, name="Jammed"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        # A forecast may have Moved it clear.
        if not self.should_end(attack.battle, attack.attacker):
            yield self.gives(Stat.NO_TENSION)


class InterferenceCloud(Snaring, name="Interference Cloud"):
    inflicts = (Jammed.name,)


class GeniusMissile(Ability, name="Genius Missile"):
    shots_at = Counts[str](label="")  # By the target's id.

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        members = attack.battle.members(attack.target)
        shots = sum(self.shots_at.of(member).get(attack.attacker) for member in members)
        yield self.gives(Stat.ADVANTAGE, shots)

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        for target in targets:
            self.shots_at.of(target.id).add(use.unit)


class MicroMissiles(Ability, name="Micro Missiles"):
    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        if use.order.action != ASSIST:  # An Assist has to roll (p. 98).
            yield Dial(self.name, "Take a 10 for the roll")

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.order.dial(self.name):
            yield self.gives(Stat.FIXED_DIE)


class NegaGRounds(HinderingOnDamage, name="Nega-G Rounds"):
    inflicts = ("Energy drained",)

    def on_strike_resolved(self, strike: Strike) -> None:
        for blow in strike.wounds:
            drain(strike.battle, blow.bearer, self.name, blow.dealt)
