"""Threshold, its Levels, Maiming and repair (p. 100)."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.cores import destroy
from ggg_tui.rules.events import Damaged, LevelLost, Maimed, Restored
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.options import Option
from ggg_tui.rules.requests import Flow, Pick, Topic
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE, Area, Tier
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.windows import Moment, Timing, open_window


def deal_damage(
    battle: Battle, unit: Unit, amount: int, cause: str, source: Unit | None = None
) -> Flow[None]:
    """Deal direct Damage, which Evasion, Armor and Active Defenses cannot stop."""
    return resolve_blow(Blow(battle, unit, amount, cause, source))


def resolve_blow(blow: Blow) -> Flow[None]:
    """Offer the reactions to a blow that needs no roll, and land it."""
    if blow.amount <= 0 or not blow.target.on_field:
        return
    _reveal_defenses(blow)
    if blow.damage:
        yield from react_to(blow)
    yield from land(blow)


def _reveal_defenses(blow: Blow) -> None:
    for modifier in blow.modifiers:
        reveal_if_effective(blow, modifier)


def reveal_if_effective(blow: Blow, modifier: Modifier) -> bool:
    """Whether one of the target's last steps changes this blow. If so, reveal its source."""
    without = blow.damage_to_target(m for m in blow.modifiers if m != modifier)
    changes = blow.damage_to_target(blow.modifiers) != without
    if changes:
        blow.battle.reveal(blow.target, modifier.source)
    return changes


def reactions_to(blow: Blow, unit: Unit) -> list[Option]:
    """The options that one unit has against a blow."""
    battle, kit = blow.battle, blow.battle.kit(unit)
    on_hit, before_damage = kit[Ability.offer_on_hit], kit[Ability.offer_before_damage]
    found: list[Option] = []
    if on_hit and blow.bearer.on_field and isinstance(blow, Strike) and blow.result.hit:
        for ability in on_hit:
            found += ability.offer_on_hit(battle, unit, blow)
    if before_damage and blow.bearer.on_field and blow.damage:
        for ability in before_damage:
            found += ability.offer_before_damage(battle, unit, blow)
    return found


def incoming_moment(blow: Blow) -> Moment:
    source = blow.source.id if blow.source else ""
    found = Moment(Timing.INCOMING, source, blow.cause, blow.outlook())
    found.strike, found.target = blow.strike, blow.target.id
    if isinstance(blow, Strike):
        found.tests, found.defenses = (blow.report(),), blow.volley.defenses
    return found


def react_to(blow: Blow) -> Flow[None]:
    offers, moment = partial(reactions_to, blow), partial(incoming_moment, blow)
    yield from open_window(blow.battle, blow.target, offers, moment, blow.slots, blow.silenced)


def land(blow: Blow) -> Flow[None]:
    """Deal a blow's Damage, now that nothing more can change it."""
    battle, victim, source = blow.battle, blow.bearer, blow.source
    damage = blow.damage if victim.on_field else 0
    share = blow.share() if blow.share and victim.on_field else None
    blows = [] if blow.final else [blow]
    if victim is not blow.target:
        blows.append(blow.to_bearer(blow.damage_to_target(blow.modifiers)))
        _reveal_defenses(blows[-1])
    for each in blows:
        if each.target.on_field:
            kit = battle.kit(each.target)
            yield from run(kit.call(Ability.on_before_damage, battle, each.target, each))
    if damage:
        blow.dealt = damage
        yield from lose_threshold(blow)
        yield from run(battle.kit(victim).call(Ability.on_damage_taken, battle, victim, blow))
        if source is not None and source is not victim:
            yield from run(battle.kit(source).call(Ability.on_damage_dealt, battle, source, blow))
    if share:
        blow.shared = share
        yield from resolve_blow(share)
    yield from run(action() for action in blow.afterwards)
    battle.end_lapsed_conditions()


def pay_threshold(
    battle: Battle, unit: Unit, amount: int, cause: str, area: Area | None = None
) -> Flow[None]:
    """Lose Threshold as a price. Nothing reduces it, and nobody takes it in the unit's place."""
    if unit.fate is None and amount > 0:
        price = Blow(battle, unit, amount, cause, None)
        price.dealt, price.area = amount, area
        yield from lose_threshold(price)


def lose_threshold(blow: Blow) -> Flow[None]:
    """Take `blow.dealt` off the Threshold."""
    battle, unit = blow.battle, blow.bearer
    lost_before, overflow = unit.levels_lost, blow.dealt - unit.left
    before, unit.damage = unit.damage, min(unit.capacity, unit.damage + blow.dealt)
    if overflow >= 0 and (stand := last_stand(battle, unit)):
        unit.damage -= stand.survives_with(battle, unit)
        stand.times_used.add(unit)
        stand.announce(battle, unit)
    blow.lost = max(0, unit.damage - before)
    if unit.side is Side.ENEMY:
        battle.state.dealt += blow.lost
    source = blow.source.id if blow.source else ""
    told = isinstance(blow, Strike) and unit is blow.target
    battle.emit(Damaged(unit.id, blow.dealt, source, blow.cause, unit.left, told))

    if unit.body is Body.MECHA:
        for nth, level in enumerate(range(lost_before + 1, unit.levels_lost + 1)):
            _lose_level(battle, unit, level, source)
            if can_be_maimed(battle, unit) and not battle.has(unit, Flag.OWN_MAIMS):
                yield from _maim(blow, nth, unit.levels_lost - lost_before)
        yield from run(battle.kit(unit).call(Ability.on_threshold_lost, blow))
    if unit.left == 0:
        yield from destroy(blow, overflow)


def can_be_maimed(battle: Battle, unit: Unit) -> bool:
    return unit.sheet.tier is not Tier.BOSS and not battle.has(unit, Flag.NEVER_MAIMED)


def last_stand(battle: Battle, unit: Unit) -> Ability | None:
    """The ability that would keep the unit from being destroyed, if it has one unspent."""
    for ability in battle.kit(unit)[Ability.survives_with]:
        able = unit.body in (Body.MECHA, Body.CORE) and not ability.times_used.get(unit)
        if able and ability.survives_with(battle, unit):
            return ability
    return None


def earns_genre(pilot: Unit, level: int) -> bool:
    """Whether losing this Level gives a Genre Point, as it does a PC or a Rival (pp. 100, 116)."""
    return level > pilot.deepest and pilot.sheet.tier in (Tier.PC, Tier.RIVAL)


def _lose_level(battle: Battle, unit: Unit, level: int, source: str) -> None:
    before = unit.genre
    for pilot in (unit, *battle.passengers(unit)) if unit.origin else (unit,):
        if earns_genre(pilot, level):
            pilot.genre += 1
        pilot.deepest = max(pilot.deepest, level)
    battle.emit(LevelLost(unit.id, level, unit.genre - before, source))


def attacker_maims_first(damage: int, *, suppressing: bool) -> bool:
    """Whether this much Damage gives the attacker the choice of the first Maim."""
    return suppressing or damage % 2 == 0


def attackers_maims(damage: int, maims: int, *, suppressing: bool = False) -> int:
    """How many of the Maims from this much Damage the attacker chooses. The sides take turns."""
    is_first = attacker_maims_first(damage, suppressing=suppressing)
    return (maims + 1) // 2 if is_first else maims // 2


def _chooser(blow: Blow, damage: int, nth: int) -> Unit:
    """Who chooses the Maim for the `nth` Level that a blow takes, from 0. The sides take turns."""
    unit, source = blow.bearer, blow.source
    attackers_turn = attacker_maims_first(damage, suppressing=blow.suppressing) == (nth % 2 == 0)
    return source if source and source.side is not unit.side and attackers_turn else unit


def _later_maims(blow: Blow, nth: int, levels: int, seat: str) -> Iterator[str]:
    """The id of a unit for each further Maim that the seat may choose in this blow's attack."""
    for later in range(nth + 1, levels):
        if _chooser(blow, blow.dealt, later).seat == seat:
            yield blow.bearer.id
    strikes = blow.strike.volley.strikes if blow.strike else []
    for strike in strikes[strikes.index(blow.strike) + 1 :] if blow.strike in strikes else ():
        unit, damage = strike.bearer, strike.damage
        usual = can_be_maimed(blow.battle, unit) and not blow.battle.has(unit, Flag.OWN_MAIMS)
        if usual and unit.body is Body.MECHA and unit.left_in_level <= damage < unit.left:
            lost = (unit.damage + damage) // unit.level_size - unit.levels_lost
            count = sum(_chooser(strike, damage, n).seat == seat for n in range(lost))
            # A defense may yet change the Damage, and with it who chooses.
            yield from [unit.id] * (max(1, count) if unit.seat == seat else count)


def _maim(blow: Blow, nth: int, levels: int) -> Flow[None]:
    """Maim an Area for the `nth` of the Levels that a blow takes, from 0."""
    battle, unit, area = blow.battle, blow.bearer, blow.area
    whole = tuple(each for each in MAIMABLE if each not in unit.maimed)
    if unit.left == 0 or not whole:
        unit.maimed += whole[:1]
        return
    chooser = _chooser(blow, blow.dealt, nth)
    if area not in whole:
        refused = {str(each): "already Maimed" for each in unit.maimed}
        pick = Pick(chooser.seat, Topic.MAIM, chooser.id, unit.id, whole, refused=refused)
        pick.later = tuple(_later_maims(blow, nth, levels, chooser.seat))
        area = Area((yield from pick.ask()))
    assert area
    unit.maimed += (area,)
    battle.emit(Maimed(unit.id, area, chooser.id))


def repairable(battle: Battle, unit: Unit) -> int:
    """The most Threshold that the unit can get back."""
    return 0 if battle.has(unit, Flag.NO_REPAIRS) else unit.damage


def restore(battle: Battle, unit: Unit, cause: str, threshold: int = 0, energy: int = 0) -> None:
    """Give back Threshold and Energy. Regaining a Level repairs the latest Maim."""
    if unit.fate is not None:
        return
    kit, source = battle.kit(unit), battle.energy_source(unit)
    threshold = min(threshold, repairable(battle, unit))
    most = 0 if source.body is Body.UNMANNED else source.sheet.attributes.energy
    energy = max(-source.energy, min(energy, most - source.energy))
    if not threshold and not energy:
        return
    unit.damage -= threshold
    source.energy += energy
    maimed = unit.maimed
    if unit.body is Body.MECHA and Flag.OWN_MAIMS not in kit.flags:
        unit.maimed = maimed[: unit.levels_lost]
    for ability in kit[Ability.on_threshold_restored] if threshold else ():
        ability.on_threshold_restored(battle, unit, cause, threshold)
    repaired = tuple(area for area in maimed if area not in unit.maimed)
    battle.emit(Restored(unit.id, cause, threshold, energy, repaired))


def drain(battle: Battle, unit: Unit, cause: str, energy: int) -> None:
    restore(battle, unit, cause, energy=-energy)
