"""The GM's twists. Each is announced in one Round and takes effect in the next."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.choices import choose
from ggg_tui.rules.arrivals import arrive
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.dice import roll_dice
from ggg_tui.rules.events import HazardCame, Told
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.roll_terms import ForOther
from ggg_tui.rules.setup import Setup, Side, Starter
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Effect, Fate, Patch, Unit
from ggg_tui.rulesets.gunbare.rules.mothership import prepare

TWIST, REINFORCEMENTS = "Twist", "Reinforcements"
STORM, DEBRIS = "Radiation Storm", "Debris Field"
_TERRAINS = {STORM: Terrain.EXTREME, DEBRIS: Terrain.DIFFICULT}


class AllOutAssault(Condition, name="All-Out Assault"):
    penetration: int

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.PENETRATION, self.penetration)


class FocusFire(Condition, name="Focus Fire"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.attacker.side is not attack.target.side:
            yield self.gives(Stat.ADVANTAGE)


_D6 = (REINFORCEMENTS, REINFORCEMENTS, STORM, DEBRIS, AllOutAssault.name, FocusFire.name)


def has_a_gm(setup: Setup) -> bool:
    """Whether only the squad has PCs. If not, no twist may favour a side."""
    sides = {starter.side for starter in setup.starters if starter.sheet.tier is Tier.PC}
    return sides == {Side.SQUAD} and not setup.versus


def _fighters(battle: Battle, side: Side) -> list[Unit]:
    return [u for u in battle.present if u.side is side and u.fighting and u.on_field]


def _reserve(battle: Battle) -> Starter | None:
    """The next unit that Reinforcements would bring, if any is left."""
    called = (starter for starter in battle.setup.starters if starter.cue.called)
    return next((each for each in called if battle[each.id].fate is Fate.AWAITED), None)


class Gunbare(Ability, name="Gunbare"):
    def on_round_start(self, battle: Battle) -> Flow[None]:
        for side in Side if battle.state.round == 1 else ():
            yield from prepare(battle, side)
        for unit in battle.present:
            unit.remove_effects(AllOutAssault.name, FocusFire.name)
        if omen := battle.state.omen:
            battle.state.omen = None
            _apply_twist(battle, omen)
        if all(_fighters(battle, side) for side in Side):
            yield from _announce(battle)


def _announce(battle: Battle) -> Flow[None]:
    """Roll the next Round's twist. A GM may choose another."""
    gm, reserve = has_a_gm(battle.setup), _reserve(battle)
    table = [t if t != REINFORCEMENTS or reserve else AllOutAssault.name for t in _D6]
    table = table if gm else list(_TERRAINS)
    candidates = _fighters(battle, Side.SQUAD)
    if not gm:
        candidates += _fighters(battle, Side.ENEMY)
    terms = ForOther("The face picks the Twist.")  # The table could tell of a reserve.
    (die,) = yield from roll_dice(battle, 1, TWIST, len(table), terms=terms)
    name = table[die - 1]
    if gm:
        choices = {each: each for each in (name, *table)}
        name = yield from choose(TWIST, _fighters(battle, Side.ENEMY)[0], choices)
    omen = Effect(name)
    if name in _TERRAINS:
        terms = ForOther(
            "The face picks the unit that it falls on.", tuple(u.name for u in candidates)
        )
        (place,) = yield from roll_dice(battle, 1, TWIST, len(candidates), terms=terms)
        omen = evolve(omen, zones=_zones_covered(battle, name, candidates[place - 1].zone))
    elif name == FocusFire.name:
        omen = evolve(omen, other=min(candidates, key=lambda unit: unit.left).id)
    elif name == REINFORCEMENTS and reserve:
        omen = evolve(omen, zones=(reserve.zone,))
    battle.state.omen = omen
    battle.emit(Told("", f"Next Round: {name} {omen.other}".strip()))


def _zones_covered(battle: Battle, name: str, centre: Zone) -> tuple[Zone, ...]:
    """The Zones that a twist covers. A storm is a cross, so that one step leads out of it."""
    zones = battle.field.around(centre, 1)
    return tuple(z for z in zones if name == DEBRIS or z.x == centre.x or z.y == centre.y)


def _apply_twist(battle: Battle, omen: Effect) -> None:
    battle.emit(Told("", f"{TWIST}: {omen.name}", loud=True))
    if terrain := _TERRAINS.get(omen.name):
        battle.state.patches += (Patch(terrain, omen.zones, ""),)
        battle.emit(HazardCame(terrain, omen.zones))
    elif omen.name == REINFORCEMENTS:
        if reserve := _reserve(battle):
            arrive(battle, reserve, reserve.zone)
    else:
        for unit in [battle[omen.other]] if omen.other else _fighters(battle, Side.ENEMY):
            battle.add_effect(unit, Effect(omen.name))
