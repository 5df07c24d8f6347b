"""Placing each hit, Burning Out, and the rout."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Blow, Strike
from ggg_tui.rules.cores import leave
from ggg_tui.rules.damage import can_be_maimed
from ggg_tui.rules.dice import roll_row
from ggg_tui.rules.events import Maimed, Told
from ggg_tui.rules.hooks import Ability, Flag
from ggg_tui.rules.modifiers import Face, Gamble, Modifier, Stat
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.variants.hit_locations.extras import CALLED, Extras
from ggg_tui.variants.hit_locations.layout import (
    LAYOUT,
    Extra,
    Layout,
    Wounds,
    burned_out,
    evened,
    laid_out,
    struck,
)
from ggg_tui.variants.hit_locations.qualities import Defending

LOCATION, BURNED_OUT = "Location", "Burned Out"
_SHORT = dict(zip(MAIMABLE, ("Head", "Tor", "Arm", "Leg"), strict=True))


class Locations(Ability, name=LAYOUT):
    flags = frozenset({Flag.OWN_MAIMS})
    routs_at: int

    @property
    def layout(self) -> Layout:
        return laid_out(self.gear)

    def wounds(self, unit: Unit, damage: int) -> tuple[Wounds, Wounds]:
        """With its pools. Other rules set Damage as a whole, so the counts are evened to that."""
        pools = self.layout.pools(unit.capacity)
        return evened({a: unit.used(f"{self.name}:{a}") for a in pools}, pools, damage), pools

    def _keep(self, unit: Unit, wounds: Wounds) -> None:
        unit.uses = {**unit.uses, **{f"{self.name}:{area}": n for area, n in wounds.items()}}

    def _can_rout(self, battle: Battle, unit: Unit) -> bool:
        """One with a last stand fights to the end."""
        return not any(each.survives(battle, unit) for each in battle.kit(unit)[Ability.survives])

    def defence_die(self, attack: Attack) -> Gamble | None:
        battle, unit = attack.battle, attack.target
        if unit.body is not Body.MECHA:
            return None
        guard = unit.effect(Defending.name)
        chosen = guard.subject if guard else attack.use.order.dial(CALLED)
        areas = [area for area in MAIMABLE if area.title() == chosen] or self.layout.die
        if not can_be_maimed(battle, unit) and len({self._tough(a) for a in areas}) == 1:
            areas = [Area.TORSO if len(areas) > 1 else areas[0]]  # No face would differ.
        faces = {area: self._face(attack, area) for area in dict.fromkeys(areas)}
        return Gamble(LOCATION, tuple(faces[area] for area in areas))

    def _tough(self, area: Area) -> int:
        return self.layout[area].rank(Extra.TOUGH)

    def _face(self, attack: Attack, area: Area) -> Face:
        battle, unit = attack.battle, attack.target
        tough = self._tough(area) * (area not in unit.maimed)
        modifiers = (Modifier(Extra.TOUGH, Stat.REDUCTION, tough),) * bool(tough)
        if not can_be_maimed(battle, unit):
            return Face(area.title(), modifiers)
        (wounds, pools), splash = self.wounds(unit, unit.damage), _splash(attack)
        lost, routs = len(burned_out(wounds, pools)), self._can_rout(battle, unit)
        maims_at = 0
        for damage in range(1, unit.left + 1):
            count = len(burned_out(struck(wounds, pools, area, damage, splash), pools))
            maims_at = maims_at or damage * (count > lost)
            if count >= self.routs_at and routs:
                return Face(area.title(), modifiers, maims_at, damage)
        return Face(area.title(), modifiers, maims_at)

    def wounded(self, blow: Blow) -> Flow[None]:
        battle, unit = blow.battle, blow.bearer
        if not (blow.lost and unit.left and can_be_maimed(battle, unit)):
            return
        aimed = isinstance(blow, Strike) and blow.intended is unit and LOCATION in blow.faces
        area = Area(blow.faces[LOCATION].label.lower()) if aimed else blow.area
        if area is None:
            (die,) = yield from roll_row(battle, 1, LOCATION, len(self.layout.die))
            area = self.layout.die[die - 1]
            battle.emit(Told(unit.id, f"{LOCATION}: d10 shows {die}, {area.title()}"))
        before, pools = self.wounds(unit, unit.damage - blow.lost)
        splash = _splash(blow.attack) if aimed and isinstance(blow, Strike) else 0
        self._keep(unit, wounds := struck(before, pools, area, blow.lost, splash))
        for each in burned_out(wounds, pools):
            if each not in unit.maimed:
                unit.maimed += (each,)
                battle.emit(Maimed(unit.id, each, unit.id, BURNED_OUT))
        if len(unit.maimed) >= self.routs_at and self._can_rout(battle, unit):
            leave(battle, unit, Fate.ROUTED, blow.source)

    def restored(self, battle: Battle, unit: Unit, cause: str, threshold: int) -> None:
        if unit.body is Body.MECHA:
            wounds, pools = self.wounds(unit, unit.damage)
            self._keep(unit, wounds)
            unit.maimed = tuple(a for a in unit.maimed if a in burned_out(wounds, pools))

    def status(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if unit.fate is None and unit.body is Body.MECHA and can_be_maimed(battle, unit):
            wounds, pools = self.wounds(unit, unit.damage)
            yield " ".join(f"{_SHORT[a]} {pools[a] - wounds[a] or '✗'}" for a in pools)

    def particulars(self) -> Iterator[str]:
        return self.layout.lines()


def _splash(attack: Attack) -> int:
    extras = (each for each in attack.use.held.abilities if isinstance(each, Extras))
    return sum(each.splash(attack.use) for each in extras)
