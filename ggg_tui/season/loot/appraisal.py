"""What parts do for a Gear, in a model fight of six Turns with the campaign's enemies."""

from collections.abc import Container, Sequence
from math import log
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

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
from ggg_tui.rules.state import State
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.season.battles import enemies
from ggg_tui.season.crew import Member
from ggg_tui.season.loot.parts import Part, areas_for
from ggg_tui.season.run import Run

TURNS = ((6, 3), (4, 3), (2, 5), (1, 5), (3, 7), (1, 7))  # The Range and the Tension of each.
USES = {"One-Shot": 1, "Technique": 2, "Slow": 3}  # In those Turns, of a Weapon with this keyword.
DEFENDED = 3  # The attacks that an Active Defense is paid for.
GRUNTS = 3  # The kinds that it is fought with, beside one Rival.
SPARE_DAMAGE = 15  # Added to both sides of a comparison, so that small numbers do not rule it.
WORTH = 10  # On the autopilot's scale, of a Gear that fights `e` times as well.
SPARE_WORTH = 0.35  # Of one more Weapon or defense to fall back on after a Maim.
UP_WORTH = 0.15  # Of each UP of an Upgrade that the model fight does not use.


class Appraisal(NamedTuple):
    """How a Gear fares in the model fight, on average."""

    dealt: float
    taken: float
    threshold: int  # In all its Levels.

    @property
    def worth(self) -> float:
        ratio = (self.dealt + SPARE_DAMAGE) / (self.taken + SPARE_DAMAGE)
        return WORTH * log(ratio * self.threshold)


@process_cache(256)
def _profile(content: Content, sheet: Sheet) -> UnitProfile:
    starter = Starter("a", sheet.name, sheet, Side.SQUAD, "", Zone(0, 0))
    setup = Setup("", Field((".",)), (starter,))
    battle = Battle(setup, content.rulebook, State.opening(setup))
    return profile_of(battle, battle["a"])


class _Fired(NamedTuple):
    shot: Shot
    distance: int
    tension: int

    @property
    def damage(self) -> float:
        """Its mean Damage for each Turn that it takes, less what it does to its user."""
        band, mean = self.shot.band, self.shot.damage.mean
        net = max(0, mean - band.self_damage - band.recoil * mean)
        return net if band.ready else net * UNREADY_RATE


class _Plan(NamedTuple):
    damage: float
    shots: tuple[_Fired, ...]


def _in_reach(attacker: UnitProfile, target: UnitProfile, turn: tuple[int, int]) -> list[_Fired]:
    """The shots that one Move puts in Range, the best first."""
    distance, tension = turn
    shots = matchup(attacker, target, tension).shots
    fired = (_Fired(s, min(max(distance, s.band.least), s.band.most), tension) for s in shots)
    near = (f for f in fired if f.damage and abs(f.distance - distance) <= attacker.speed)
    return sorted(near, key=lambda each: -each.damage)


def _best_plan(attacker: UnitProfile, target: UnitProfile) -> _Plan:
    """The shots that do most Damage, with the attacker's Energy and its Weapons' limited uses."""
    sheet = attacker.key.sheet
    weapons = ((gear.name, gear.weapon.keywords) for gear in sheet.gear if gear.weapon)
    limits = {name: USES[word] for name, words in weapons for word in words if word in USES}
    # The best plan for each Energy left and list of limited shots.
    plans: dict[tuple[int, tuple[str, ...]], _Plan] = {(sheet.attributes.energy, ()): _Plan(0, ())}
    for turn in TURNS:
        earlier, plans = plans, dict(plans)
        for fired in _in_reach(attacker, target, turn):
            name, price, damage = fired.shot.band.weapon, fired.shot.band.energy, fired.damage
            for (energy, used), plan in earlier.items():
                if price <= energy and used.count(name) != limits.get(name):
                    key = energy - price, tuple(sorted((*used, name))) if name in limits else used
                    if key not in plans or plans[key].damage < plan.damage + damage:
                        plans[key] = _Plan(plan.damage + damage, (*plan.shots, fired))
            if not price and name not in limits:
                break  # The rest are weaker, and no cheaper.
    return max(plans.values(), key=lambda plan: plan.damage)


def _taken(foe: UnitProfile, own: UnitProfile) -> float:
    """The Damage of the foe's best plan, less what Active Defenses stop."""
    battle, plan, stopped = model_battle(foe, own), _best_plan(foe, own), []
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
    own = _profile(content, sheet)
    return fmean(_best_plan(own, _profile(content, foe)).damage for foe in foes)


@process_cache(256)
def _mean_taken(content: Content, sheet: Sheet, foes: tuple[Sheet, ...]) -> float:
    return fmean(_taken(_profile(content, foe), _profile(content, sheet)) for foe in foes)


@process_cache(256)
def _appraise(content: Content, sheet: Sheet, foes: tuple[Sheet, ...]) -> Appraisal:
    # Each half leaves out the gear that it never uses, so that more sheets share its result.
    armed = tuple(gear for gear in sheet.gear if not _is_in(content, gear, ACTIVE_DEFENSES))
    unarmed = tuple(gear for gear in sheet.gear if not gear.weapon)
    return Appraisal(
        _mean_dealt(content, evolve(sheet, gear=armed), foes),
        _mean_taken(content, evolve(sheet, gear=unarmed), foes),
        LEVELS * sheet.attributes.threshold,
    )


def _is_in(content: Content, gear: Gear, groups: Container[str]) -> bool:
    return gear.kind is Kind.UPGRADE and content.entries[gear.name].group in groups


def appraise(run: Run, sheet: Sheet) -> Appraisal:
    setting = run.setting
    tiers = dict.fromkeys(setting.grunts[:GRUNTS], Tier.GRUNT)
    tiers |= dict.fromkeys(setting.rivals[:1], Tier.RIVAL)
    foes = (enemies.in_arc(run.content, setting, *each, run.arc) for each in tiers.items())
    return _appraise(run.content, sheet, tuple(foes))


def with_these(run: Run, member: Member, parts: Sequence[Part]) -> Appraisal:
    """How a member's Gear would fare with these parts, in whichever Areas."""
    unplaced = tuple(part.at(areas_for(run.content, part)[0]) for part in parts)
    return appraise(run, member.sheet_with(unplaced))


def is_measured(content: Content, part: Part) -> bool:
    """Whether the model fight uses this part."""
    return bool(part.gear.weapon) or _is_in(content, part.gear, (*ACTIVE_DEFENSES, "module"))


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
