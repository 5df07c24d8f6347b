"""What comes in mid-battle: reinforcements, a Boss's stages, hazards and new Terrain (p. 108)."""

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import Count
from ggg_tui.rules.events import Arrived, HazardCame, TerrainChanged
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Starter
from ggg_tui.rules.state import BEATEN, Fate, Patch, Unit, current_setup

_NEW_STAGE = Count("New stage")  # Counted until Initiative has been rolled again for it.


def arrive(battle: Battle, starter: Starter, zone: Zone) -> Unit:
    """Bring a unit in at the nearest Zone with no enemy. It acts last until the next roll."""
    state = battle.state
    unit = state.units[starter.id] = Unit.fresh(starter)
    held = {enemy.zone for enemy in battle.enemies(unit)}
    free = [each for each in battle.field.around(zone, 2) if each not in held] or [zone]
    unit.zone, unit.fate = min(free, key=zone.distance), None
    if unit.id not in state.initiative:
        state.initiative += (unit.id,)
    battle.emit(Arrived(unit.id, unit.zone))
    return unit


def arrive_out_of_turn(battle: Battle, starter: Starter, zone: Zone) -> None:
    """Bring a unit in at any moment. It declares soon, and the next Round rolls Initiative anew."""
    _NEW_STAGE.add(arrive(battle, starter, zone))


def reinforce(battle: Battle) -> bool:
    """Bring in the units due this Round. Returns whether Initiative must be rolled again."""
    state, fresh = battle.state, False
    for starter in battle.setup.starters:
        cue, fate = starter.cue, battle[starter.id].fate
        if _NEW_STAGE.get(battle[starter.id]):
            _NEW_STAGE.clear(battle[starter.id])
            fresh = True
        if fate is Fate.AWAITED and 0 < cue.round <= state.round:
            arrive(battle, starter, starter.zone)
            fresh = fresh or not cue.every
        elif fate in BEATEN and cue.every and state.round % cue.every == 0:
            arrive(battle, starter, starter.zone)
    return fresh


def bring_in_next_stages(battle: Battle) -> None:
    for starter in battle.setup.starters:
        before = starter.cue.after
        if before and battle[starter.id].fate is Fate.AWAITED and battle[before].fate in BEATEN:
            arrive_out_of_turn(battle, starter, battle[before].zone)


def is_new_stage(unit: Unit) -> bool:
    """Whether the unit has arrived out of turn in this Round, as a Boss's next stage does."""
    return bool(_NEW_STAGE.get(unit))


def change_terrain(battle: Battle, zones: tuple[Zone, ...], terrain: Terrain) -> None:
    """Give Zones another Terrain, for the rest of the battle."""
    battle.state.terrain = battle.field.with_terrain(zones, terrain).rows
    battle.setup = current_setup(battle.setup, battle.state)
    battle.emit(TerrainChanged(terrain, zones))


def update_hazards(battle: Battle) -> None:
    state = battle.state
    now = [Patch(h.terrain, h.zones, "") for h in battle.setup.hazards if h.is_on(state.round)]
    for patch in now:
        if patch not in state.patches:
            battle.emit(HazardCame(patch.name, patch.zones))
    state.patches = (*now, *(patch for patch in state.patches if patch.clock))
