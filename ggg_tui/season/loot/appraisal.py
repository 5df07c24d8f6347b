"""What parts do for a Gear, in a model fight of six Turns with the campaign's enemies."""

from collections.abc import Container, Iterator, Sequence
from math import log
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from ggg_tui.abilities.pieces import piece_sheet
from ggg_tui.abilities.remotes import Remote
from ggg_tui.common.caches import process_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.data.content import Content
from ggg_tui.data.entry_file import ACTIVE_DEFENSES
from ggg_tui.gm.matchups import UNREADY_RATE, Shot, matchup
from ggg_tui.gm.profiles import UnitProfile, model_battle, profile_of
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.setup import Setup, Side, Starter
from ggg_tui.rules.sheet import LEVELS, Gear, Kind, Sheet, Tier
from ggg_tui.rules.state import Body, State
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.season.battles import enemies
from ggg_tui.season.crew import Member
from ggg_tui.season.loot.parts import Part, areas_for
from ggg_tui.season.loot.usability import prototype_gear
from ggg_tui.season.run import Run

TURNS = ((7, 3), (4, 3), (2, 5), (1, 5), (3, 7), (1, 7))  # The Range and the Tension of each.
USES = {"One-Shot": 1, "Technique": 2, "Slow": 3}  # In those Turns, of a Weapon with this keyword.
REMOTE_SHOTS = 3  # Any Damage destroys a Remote, so it does not last the fight.
AREA_TARGETS = 1.4  # The enemies that the Gear's area Weapon catches, on average.
DEFENDED = 3  # The attacks that an Active Defense is paid for.
GRUNTS = 3  # The kinds that it is fought with, beside one Rival.
SPARE_DAMAGE = 15  # Added to both sides of a comparison, so that small numbers do not rule it.
WORTH = 10  # On the autopilot's scale, of a Gear that fights `e` times as well.
SPARE_WORTH = 0.35  # Of one more Weapon or defense to fall back on after a Maim.
UP_WORTH = 0.18  # Of each UP of an Upgrade that the model fight does not use.
# What each group of Upgrades that the model fight does not use gives a Gear.
ABILITIES = {
    "support": "a Support Action",
    "special_mode": "a Special Mode",
    "aid_another": "a way to help its Allies",
}


class Appraisal(NamedTuple):
    """How a Gear fares in the model fight, on average."""

    dealt: float
    taken: float
    threshold: int  # In all its Levels.

    @property
    def worth(self) -> float:
        ratio = (self.dealt + SPARE_DAMAGE) / (self.taken + SPARE_DAMAGE)
        return WORTH * log(ratio * self.threshold)


@process_cache(512)
def _profile(content: Content, sheet: Sheet) -> UnitProfile:
    starter = Starter("a", sheet.name, sheet, Side.SQUAD, "", Zone(0, 0))
    setup = Setup("", Field((".",)), (starter,))
    battle = Battle(setup, content.rulebook, State.opening(setup))
    return profile_of(battle, battle["a"])


class _Fired(NamedTuple):
    shot: Shot
    distance: int
    tension: int
    targets: float

    @property
    def damage(self) -> float:
        """Its mean Damage for each Turn that it takes, less what it does to its user."""
        band, mean = self.shot.band, self.shot.damage.mean
        net = max(0, self.targets * mean - band.self_damage - band.recoil * mean)
        return net if band.ready else net * UNREADY_RATE


class _Plan(NamedTuple):
    damage: float
    shots: tuple[_Fired, ...]


class _Remote(NamedTuple):
    profile: UnitProfile
    energy: int  # For each Action that it is given.


def _remote(content: Content, sheet: Sheet) -> _Remote | None:
    """The Remote of a Gear's Remote Weapon. It can have only one."""
    for gear in sheet.gear:
        if gear.weapon and Remote.name in gear.weapon.keywords and not gear.lock:
            piece = piece_sheet(gear.name, gear.choice, sheet, sheet.attributes, [gear])
            key = _profile(content, sheet).key._replace(sheet=piece, body=Body.REMOTE)
            return _Remote(UnitProfile(key), content.entries[Remote.name].number("energy"))
    return None


@process_cache(512)
def _weapon_profiles(content: Content, sheet: Sheet) -> tuple[UnitProfile, ...]:
    """A profile for each Weapon alone, so that a new part leaves the others' shots cached."""
    rest = tuple(gear for gear in sheet.gear if not gear.weapon)
    weapons = (gear for gear in sheet.gear if gear.weapon)
    return tuple(_profile(content, evolve(sheet, gear=(*rest, gear))) for gear in weapons)


def _in_reach(
    armed: Sequence[UnitProfile], target: UnitProfile, turn: tuple[int, int], area_targets: float
) -> list[_Fired]:
    """The shots of these profiles that one Move puts in Range, the best first."""
    (distance, tension), found = turn, []
    for attacker in armed:
        for shot in matchup(attacker, target, tension).shots:
            band = shot.band
            nearest = min(max(distance, band.least), band.most)
            if band.action and abs(nearest - distance) <= attacker.speed + band.aim_margin:
                found.append(_Fired(shot, nearest, tension, area_targets if band.is_area else 1))
    return sorted((each for each in found if each.damage), key=lambda each: -each.damage)


def _best_plan(
    content: Content,
    sheet: Sheet,
    target: UnitProfile,
    area_targets: float = 1,
    remote: _Remote | None = None,
) -> _Plan:
    """The shots that do most Damage, with the attacker's Energy and its Weapons' limited uses."""
    armed = _weapon_profiles(content, sheet)
    weapons = ((gear.name, gear.weapon.keywords) for gear in sheet.gear if gear.weapon)
    limits = {name: USES[word] for name, words in weapons for word in words if word in USES}
    # Each Action's possible shots, with the Energy that the Action itself costs.
    actions = [(_in_reach(armed, target, turn, area_targets), 0) for turn in TURNS]
    if remote:
        shots = (_in_reach([remote.profile], target, turn, area_targets) for turn in TURNS)
        actions += [(each, remote.energy) for each in shots if each][:REMOTE_SHOTS]
    # The best plan for each Energy left and list of limited shots.
    plans: dict[tuple[int, tuple[str, ...]], _Plan] = {(sheet.attributes.energy, ()): _Plan(0, ())}
    for possible, surcharge in actions:
        earlier, plans = plans, dict(plans)
        for fired in possible:
            band, damage = fired.shot.band, fired.damage
            name, price = band.weapon, band.energy + surcharge
            for (energy, used), plan in earlier.items():
                if price <= energy and used.count(name) != limits.get(name):
                    key = energy - price, tuple(sorted((*used, name))) if name in limits else used
                    if key not in plans or plans[key].damage < plan.damage + damage:
                        plans[key] = _Plan(plan.damage + damage, (*plan.shots, fired))
            if not price and name not in limits:
                break  # The rest are weaker, and no cheaper.
    return max(plans.values(), key=lambda plan: plan.damage)


def _taken(content: Content, foe: UnitProfile, own: UnitProfile) -> float:
    """The Damage of the foe's best plan, less what Active Defenses stop."""
    battle, plan, stopped = model_battle(foe, own), _best_plan(content, foe.key.sheet, own), []
    attacker, target = battle["a"], battle["b"]
    target.energy = own.key.sheet.attributes.energy
    for fired in plan.shots if battle.kit(target)[Ability.active_defense_gamble] else ():
        band, whole = fired.shot.band, fired.shot.damage.mean
        gear = battle.kit(attacker).weapons[band.weapon]
        use = Use(battle, attacker, gear, Order(ATTACK, None, gear.name, "b"), Stance.HELD)
        defended = (
            fmean(band.damage(fired.tension, added=face.modifiers).mean for face in gamble.faces)
            for gamble in Attack(battle, use, attacker, target, fired.distance)
            .active_defenses()
            .values()
        )
        stopped.append(fired.damage * (1 - min(defended, default=whole) / whole))
    return plan.damage - float_sum(sorted(stopped)[-DEFENDED:])


@process_cache(256)
def _mean_dealt(content: Content, sheet: Sheet, foes: tuple[Sheet, ...]) -> float:
    remote = _remote(content, sheet)
    plans = (
        _best_plan(content, sheet, _profile(content, foe), AREA_TARGETS, remote) for foe in foes
    )
    return fmean(plan.damage for plan in plans)


@process_cache(256)
def _mean_taken(content: Content, sheet: Sheet, foes: tuple[Sheet, ...]) -> float:
    own = _profile(content, sheet)
    return fmean(_taken(content, _profile(content, foe), own) for foe in foes)


@process_cache(256)
def _appraise(content: Content, sheet: Sheet, foes: tuple[Sheet, ...]) -> Appraisal:
    # Each half leaves out the gear that it never uses, so that more sheets share its result.
    used = [gear for gear in sheet.gear if not _is_in(content, gear, ABILITIES)]
    armed = tuple(gear for gear in used if not _is_in(content, gear, ACTIVE_DEFENSES))
    unarmed = tuple(gear for gear in used if not gear.weapon)
    return Appraisal(
        _mean_dealt(content, evolve(sheet, gear=armed), foes),
        _mean_taken(content, evolve(sheet, gear=unarmed), foes),
        LEVELS * sheet.attributes.threshold,
    )


def _is_in(content: Content, gear: Gear, groups: Container[str]) -> bool:
    return gear.kind is Kind.UPGRADE and content.entries[gear.name].group in groups


def _foes(run: Run) -> tuple[Sheet, ...]:
    setting = run.setting
    tiers = dict.fromkeys(setting.grunts[:GRUNTS], Tier.GRUNT)
    tiers |= dict.fromkeys(setting.rivals[:1], Tier.RIVAL)
    return tuple(
        enemies.in_arc(run.content, setting, *each, run.unit_arc) for each in tiers.items()
    )


def appraise(run: Run, sheet: Sheet) -> Appraisal:
    prototypes = (gear for gear in prototype_gear(run) if not gear.weapon)
    return _appraise(run.content, evolve(sheet, gear=(*sheet.gear, *prototypes)), _foes(run))


def with_these(run: Run, member: Member, parts: Sequence[Part]) -> Appraisal:
    """How a member's Gear would fare with these parts, in whichever Areas."""
    unplaced = tuple(part.at(areas_for(run.content, part)[0]) for part in parts)
    return appraise(run, member.sheet_with(unplaced))


def is_measured(content: Content, part: Part) -> bool:
    """Whether the model fight uses this part."""
    return bool(part.gear.weapon) or _is_in(content, part.gear, (*ACTIVE_DEFENSES, "module"))


def unmeasured_gains(run: Run, member: Member, part: Part) -> Iterator[str]:
    """What a new part gives a Gear that the model fight's numbers do not show."""
    content, gear = run.content, part.in_battle
    if not is_measured(content, part):
        yield f"gains {ABILITIES.get(content.entries[gear.name].group, 'its rule')}"
    if not gear.weapon:
        return
    armed = evolve(member.sheet, gear=(gear,))
    remote, foe = _remote(content, armed), _profile(content, _foes(run)[0])
    old = matchup(_profile(content, member.sheet), foe, 1).shots
    new = matchup(remote.profile if remote else _profile(content, armed), foe, 1).shots
    had, has = (max((shot.band.most for shot in each), default=0) for each in (old, new))
    if remote:
        yield "gains a Remote to draw fire"
    elif has > had:
        yield f"reach {had} → {has}"
    if any(shot.band.is_area for shot in new) and not any(shot.band.is_area for shot in old):
        yield "gains an area attack"
    if any(shot.band.hinders or shot.band.lingering for shot in new):
        yield "can weaken what it hits"


def worth(run: Run, member: Member, parts: Sequence[Part]) -> float:
    """The worth of a member's Gear with these parts. Only the difference of two has a meaning."""
    unmeasured = (
        SPARE_WORTH if is_measured(run.content, part) else UP_WORTH * part.gear.cost
        for part in parts
    )
    return with_these(run, member, parts).worth + float_sum(unmeasured)


def changes(before: Appraisal, after: Appraisal) -> str:
    """The numbers that differ, in words, or "" if none does."""
    names = "deals", "takes", "Threshold"
    pairs = zip(names, map(round, before), map(round, after), strict=True)
    return ", ".join(f"{name} {old} → {new}" for name, old, new in pairs if old != new)
