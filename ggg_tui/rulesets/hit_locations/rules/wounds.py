"""Where each hit lands, Burning Out, and routing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ggg_tui.abilities.combinations import in_unison_with
from ggg_tui.common.caches import battle_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.damage import can_be_maimed, last_stand
from ggg_tui.rules.dice import roll_dice
from ggg_tui.rules.events import Maimed, Told
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Face, Gamble, Modifier, Stat
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.roll_terms import ForOther
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rulesets.hit_locations.rules.extras import Extras, called_shot
from ggg_tui.rulesets.hit_locations.rules.layout import (
    LAYOUT,
    Extra,
    Layout,
    Wounds,
    adjusted,
    after_hit,
    burned_out,
    laid_out,
    layout_of,
)
from ggg_tui.rulesets.hit_locations.rules.qualities import guarded_area

LOCATION, BURNED_OUT = "Location", "Burned Out"
_SHORT = dict(zip(MAIMABLE, ("Head", "Tor", "Arm", "Leg"), strict=True))


class Locations(Ability, name=LAYOUT):
    flags = frozenset({Flag.OWN_MAIMS})
    routs_at: int
    damage_in = Counts[Area](label="")

    @property
    def layout(self) -> Layout:
        return laid_out(self.gear)

    def wounds(self, battle: Battle, unit: Unit, damage: int) -> tuple[Wounds, Wounds]:
        """Each Area's wounds and pool. The wounds are adjusted to add up to `damage`."""
        pools = self._pool_layout(battle, unit).pools(unit.capacity)
        return adjusted({a: self.damage_in.of(a).get(unit) for a in pools}, pools, damage), pools

    def _pool_layout(self, battle: Battle, unit: Unit) -> Layout:
        """The layout that sets the pools. A Unison uses its first member's in every form."""
        if not (others := in_unison_with(battle, unit)):
            return self.layout
        team = {each.id for each in (unit, *others)}
        first = next(each for each in battle.state.units.values() if each.id in team)
        return layout_of(first.sheet) or self.layout

    def _store(self, battle: Battle, unit: Unit, wounds: Wounds) -> None:
        for each in unit, *in_unison_with(battle, unit):
            for area, damage in wounds.items():
                self.damage_in.of(area).set(each, damage)

    def _can_rout(self, battle: Battle, unit: Unit) -> bool:
        """Whether the unit can be routed. One with a last stand cannot."""
        return not any(battle.kit(unit).call(Ability.survives_with, battle, unit))

    def defense_gamble(self, attack: Attack) -> Gamble | None:
        battle, unit = attack.battle, attack.target
        if unit.body is not Body.MECHA:
            return None
        chosen = guarded_area(unit) or called_shot(attack)
        areas, lost = [chosen] if chosen else self.layout.die, battle.kit(unit).lost
        tough = {a: 0 if a in lost else self.layout[a].rank(Extra.TOUGH) for a in self.layout}
        target = (
            self._target_state(battle, unit, _splash(attack))
            if can_be_maimed(battle, unit)
            else None
        )
        if not (target or chosen) and len(set(tough.values())) == 1:
            areas = [Area.TORSO]  # No face would differ.
        faces = {area: _face(area, tough[area], target) for area in set(areas)}
        return Gamble(LOCATION, tuple(faces[area] for area in areas))

    def foresee_maims(self, battle: Battle, unit: Unit, damage: Spread) -> tuple[float, float]:
        target = self._target_state(battle, unit, splash=0)
        faces = [_face(area, 0, target) for area in self.layout.die]
        maim = float_sum(damage.at_least(face.maims_at) for face in faces if face.maims_at)
        rout = float_sum(damage.at_least(face.routs_at) for face in faces if face.routs_at)
        return maim / len(faces), rout / len(faces)

    def _target_state(self, battle: Battle, unit: Unit, splash: int) -> _TargetState:
        wounds, pools = self.wounds(battle, unit, unit.damage)
        return _TargetState(
            tuple(wounds.items()),
            tuple(pools.items()),
            unit.maimed,
            splash,
            most=unit.left if last_stand(battle, unit) is None else unit.left - 1,
            routs_at=self.routs_at if self._can_rout(battle, unit) else 0,
        )

    def _place(self, blow: Blow) -> Flow[tuple[Area, int]]:
        """The Area that a blow lands on, and how much of its Damage Splashes."""
        unit, area = blow.bearer, blow.area
        if isinstance(blow, Strike):
            if blow.target is unit and LOCATION in blow.faces:
                return Area(blow.faces[LOCATION].label.lower()), _splash(blow.attack)
            area = guarded_area(unit)
        if area is None or area not in MAIMABLE:
            sides = len(self.layout.die)
            areas = tuple(each.title() for each in self.layout.die)
            terms = ForOther(faces=areas, roller=unit.id)
            (die,) = yield from roll_dice(blow.battle, 1, LOCATION, sides, terms=terms)
            area = self.layout.die[die - 1]
            blow.battle.emit(Told(unit.id, f"{LOCATION}: d{sides} shows {die}, {area.title()}"))
        return area, 0

    def on_threshold_lost(self, blow: Blow) -> Flow[None]:
        battle, unit = blow.battle, blow.bearer
        if not (blow.lost and unit.left and can_be_maimed(battle, unit)):
            return
        area, splash = yield from self._place(blow)
        before, pools = self.wounds(battle, unit, unit.damage - blow.lost)
        self._store(battle, unit, wounds := after_hit(before, pools, area, blow.lost, splash))
        for each in burned_out(wounds, pools):
            if each not in unit.maimed:
                unit.maimed += (each,)
                battle.emit(Maimed(unit.id, each, unit.id, BURNED_OUT))
        if len(unit.maimed) >= self.routs_at and self._can_rout(battle, unit):
            leave(battle, unit, Fate.ROUTED, blow.source)

    def on_threshold_restored(self, battle: Battle, unit: Unit, cause: str, threshold: int) -> None:
        if unit.body is Body.MECHA:
            wounds, pools = self.wounds(battle, unit, unit.damage)
            self._store(battle, unit, wounds)
            unit.maimed = tuple(a for a in unit.maimed if a in burned_out(wounds, pools))

    def area_damage(self, battle: Battle, unit: Unit, area: Area) -> tuple[int, int]:
        wounds, pools = self.wounds(battle, unit, unit.damage)
        return wounds[area], pools[area]

    def on_area_repaired(self, battle: Battle, unit: Unit, area: Area) -> None:
        self._store(battle, unit, self.wounds(battle, unit, unit.damage)[0] | {area: 0})

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if unit.fate is None and unit.body is Body.MECHA and can_be_maimed(battle, unit):
            wounds, pools = self.wounds(battle, unit, unit.damage)
            yield " ".join(f"{_SHORT[a]} {pools[a] - wounds[a] or '✗'}" for a in pools)

    def area_text(self, battle: Battle, unit: Unit, area: Area) -> Iterator[str]:
        wounds, pools = self.wounds(battle, unit, unit.damage)
        yield f"{pools[area] - wounds[area]}/{pools[area]}"

    def sheet_text(self) -> Iterator[str]:
        return self.layout.lines()


class _TargetState(NamedTuple):
    """All that decides what a hit would cost its target, as a key for the cache."""

    wounds: tuple[tuple[Area, int], ...]
    pools: tuple[tuple[Area, int], ...]
    maimed: tuple[Area, ...]
    splash: int
    most: int  # The Threshold that it can lose.
    routs_at: int  # At 0, it fights to the end.


@battle_cache(1 << 12)
def _face(area: Area, tough: int, target: _TargetState | None) -> Face:
    """A face of the location die, with the Damage at which it would Maim and rout."""
    modifiers = (Modifier(Extra.TOUGH, Stat.REDUCTION, tough),) if tough else ()
    if target is None:
        return Face(area.title(), modifiers)
    wounds, pools, maimed, maims_at = dict(target.wounds), dict(target.pools), {*target.maimed}, 0
    for damage in range(1, target.most + 1):
        after = after_hit(wounds, pools, area, damage, target.splash)
        lost = maimed.union(burned_out(after, pools))
        if not maims_at and lost != maimed:
            maims_at = damage
        if 0 < target.routs_at <= len(lost):
            return Face(area.title(), modifiers, maims_at, damage)
    return Face(area.title(), modifiers, maims_at)


def _splash(attack: Attack) -> int:
    extras = (each for each in attack.use.unit_kit.abilities if isinstance(each, Extras))
    return sum(each.splash(attack.use) for each in extras)
