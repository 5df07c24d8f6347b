"""Edits to Damage, Maims, Energy, Genre Points and Tension.

A unit's numbers are changed by an amount, and not set to one. So an edit that has to wait does
not wipe out what the Action does in the meantime.
"""

from enum import StrEnum

from ggg_tui.common.classes import frozen
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import can_be_maimed, pay_threshold
from ggg_tui.rules.edits.base import THE_GM, Edit, UnitEdit, When, why_not_a_body
from ggg_tui.rules.events import Edited
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.requests import Request
from ggg_tui.rules.sheet import LEVELS, MAIMABLE, Area, Tier
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction

MOST_GENRE, MOST_TENSION = 20, 50
MOST_CHANGE = 1000


class Gauge(StrEnum):
    """A number that the GM can set. Each value is the name of a field of `Unit`."""

    DAMAGE = "damage"
    ENERGY = "energy"
    GENRE = "genre"

    @property
    def label(self) -> str:
        return "Genre Points" if self is Gauge.GENRE else self.title()

    def of(self, unit: Unit) -> int:
        return int(getattr(unit, self))

    def most(self, unit: Unit) -> int:
        if self is Gauge.GENRE:
            return max(MOST_GENRE, unit.genre)
        return unit.capacity if self is Gauge.DAMAGE else unit.sheet.attributes.energy

    def why_not(self, unit: Unit) -> str | None:
        """Why the unit has no such number of its own."""
        if self is Gauge.DAMAGE:
            return why_not_a_body(unit)
        if unit.owner:
            return "it uses its owner's"
        if unit.body is Body.UNMANNED:
            return "it has no pilot"
        if self is Gauge.ENERGY:
            return why_not_a_body(unit)
        return "a Grunt has none" if unit.sheet.tier is Tier.GRUNT else None


def _when_mending(request: Request) -> When:
    """A choice or a roll may be about the very Levels that a repair would give back."""
    return When.NOW if isinstance(request, Reaction | Turn) else When.LATER


def own_maims(battle: Battle, unit: Unit) -> Ability | None:
    """The ability that decides the unit's Maims, if its lost Levels do not."""
    return next((each for each in battle.kit(unit).abilities if Flag.OWN_MAIMS in each.flags), None)


def _mend(battle: Battle, unit: Unit, damage: int) -> str:
    """Lower the unit's Damage to this. Returns words for any Areas that it repairs."""
    before, regained, unit.damage = unit.maimed, unit.damage - damage, damage
    if areas := own_maims(battle, unit):
        areas.on_threshold_restored(battle, unit, THE_GM, regained)
    elif unit.body is Body.MECHA:
        unit.maimed = before[: unit.levels_lost]
    repaired = " and ".join(area.title() for area in before if area not in unit.maimed)
    return f", which repairs its {repaired}" if repaired else ""


@frozen
class ChangeGauge(UnitEdit):
    """Raises or lowers a number, as far as its limits. More Damage has its usual results."""

    gauge: Gauge
    by: int

    def result(self, unit: Unit) -> int:
        return max(0, min(self.gauge.most(unit), self.gauge.of(unit) + self.by))

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if abs(self.by) > MOST_CHANGE:
            return f"the most that it can change by is {MOST_CHANGE}"
        now = self.gauge.of(unit)
        same = f"the unit already has {now} {self.gauge.label}"
        return self.gauge.why_not(unit) or (same if self.result(unit) == now else None)

    def when(self, battle: Battle, request: Request) -> When:
        if self.gauge is Gauge.DAMAGE:
            return _when_mending(request) if self.by < 0 else When.LATER
        return When.NOW if self.by > 0 else When.LATER  # The Action may have yet to be paid for.

    def apply(self, battle: Battle) -> Trigger:
        unit = battle[self.unit]
        before, after = self.gauge.of(unit), self.result(unit)
        words = f"changes {{unit}}'s {self.gauge.label} from {before} to {after}"
        if self.gauge is not Gauge.DAMAGE:
            setattr(unit, self.gauge, after)
        elif after < before:
            words += _mend(battle, unit, after)
        self.tell(battle, words)
        is_hurt = self.gauge is Gauge.DAMAGE and after > before
        return pay_threshold(battle, unit, after - before, THE_GM) if is_hurt else None


@frozen
class ChangeMaim(UnitEdit):
    """Maims an Area, repairs one, or does both. Damage moves to keep one Maim for each Level.

    If each Area has its own Threshold, a Maim fills it with Damage, and a repair empties it.
    """

    maim: Area | None = None
    repair: Area | None = None

    def damage(self, battle: Battle, unit: Unit) -> int:
        """The Damage that the unit is left with."""
        if areas := own_maims(battle, unit):
            mended = areas.area_damage(battle, unit, self.repair)[0] if self.repair else 0
            taken, most = areas.area_damage(battle, unit, self.maim) if self.maim else (0, 0)
            return unit.damage - mended + max(bool(self.maim), most - taken)
        if self.maim and self.repair:
            return unit.damage
        lost = unit.levels_lost * unit.level_size
        return lost + unit.level_size if self.maim else max(0, lost - 1)

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if reason := why_no_maims(battle, unit):
            return reason
        if not (self.maim or self.repair) or self.maim not in (None, *MAIMABLE):
            return "there is no such Area"
        if self.maim in unit.maimed:
            return "that Area is already Maimed"
        if self.repair and self.repair not in unit.maimed:
            return "that Area is not Maimed"
        if own_maims(battle, unit):
            return "that would destroy it" if self.damage(battle, unit) >= unit.capacity else None
        return "it is in its last Level" if unit.level == LEVELS and not self.repair else None

    def when(self, battle: Battle, request: Request) -> When:
        return When.LATER if self.maim else _when_mending(request)

    def apply(self, battle: Battle) -> Trigger:
        unit = battle[self.unit]
        before, after = unit.damage, self.damage(battle, unit)
        if areas := own_maims(battle, unit):
            return self._apply_by_area(battle, areas, after)
        maim, repair = (str(area).title() for area in (self.maim, self.repair))
        if not self.repair:
            self.tell(battle, f"Maims {{unit}}'s {maim}, at the cost of a Level")
            return pay_threshold(battle, unit, after - before, THE_GM, self.maim)
        swapped = (self.maim if area is self.repair else area for area in unit.maimed)
        unit.maimed, unit.damage = tuple(filter(None, swapped)), after
        if self.maim:
            self.tell(battle, f"moves {{unit}}'s Maim from its {repair} to its {maim}")
        else:
            self.tell(battle, f"repairs {{unit}}'s {repair}, and lowers its Damage to {after}")
        return None

    def _apply_by_area(self, battle: Battle, areas: Ability, damage: int) -> Trigger:
        unit = battle[self.unit]
        maim, repair = (str(area).title() for area in (self.maim, self.repair))
        words = f"moves {{unit}}'s Maim from its {repair} to its {maim}"
        if not (self.maim and self.repair):
            words = f"Maims {{unit}}'s {maim}" if self.maim else f"repairs {{unit}}'s {repair}"
        if self.repair:
            mended = areas.area_damage(battle, unit, self.repair)[0]
            areas.on_area_repaired(battle, unit, self.repair)
            unit.damage -= mended
            unit.maimed = tuple(area for area in unit.maimed if area is not self.repair)
        self.tell(battle, f"{words}, which leaves it with {damage} Damage")
        return pay_threshold(battle, unit, damage - unit.damage, THE_GM, self.maim)


def why_no_maims(battle: Battle, unit: Unit) -> str | None:
    if unit.body is not Body.MECHA or not can_be_maimed(battle, unit):
        return why_not_a_body(unit) or "it cannot be Maimed"
    return None


@frozen
class SetTension(Edit):
    """Sets the Tension, which goes on rising from there."""

    tension: int

    def why_not(self, battle: Battle) -> str | None:
        if not 0 <= self.tension <= MOST_TENSION:
            return f"Tension goes from 0 to {MOST_TENSION}"
        return f"it is already {self.tension}" if self.tension == battle.state.tension else None

    def when(self, battle: Battle, request: Request) -> When:
        return When.NOW

    def apply(self, battle: Battle) -> None:
        before, battle.state.tension = battle.state.tension, self.tension
        battle.emit(Edited(f"changes the Tension from +{before} to +{self.tension}"))
