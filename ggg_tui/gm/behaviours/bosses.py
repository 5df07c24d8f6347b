"""One conduct for each Boss Archetype, which changes with the Boss's Level."""

from __future__ import annotations

from attrs import evolve

from ggg_tui.abilities import boss_archetypes
from ggg_tui.abilities.boss_archetypes import open_type, payback_share
from ggg_tui.abilities.weapon_types import WEAPON_TYPES
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.options import Prospect
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.gm.worth import remaining
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DISENGAGE, MANEUVER, MICROMANAGE
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.odds import Spread, systems_results
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import ENGAGE
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

ARCHETYPES: dict[str, Behaviour] = {}
USUAL_TEST = systems_results(
    1
).mean  # The result of a Systems Test, for a foe with one Genre Point.


class Archetype(Behaviour):
    name: str
    # What being in each Level is worth. Damage that wakes the next one hurts that much less.
    gifts: tuple[float, float, float, float] = (0, 0.1, 0.2, 0.3)

    def __init_subclass__(cls, name: str) -> None:
        cls.name = name
        ARCHETYPES[name] = cls()

    def entry(self, survey: Survey) -> Entry:
        return survey.battle.armoury.entries[self.name]

    def pain(self, battle: Battle, unit: Unit, damage: Spread, plain: float) -> float:
        gained = 0.0
        for amount, ways in damage.ways:
            if amount < unit.left:
                level = max(0, unit.damage + amount) // unit.level_size
                gained += ways * (self.gifts[level] - self.gifts[unit.level - 1])
        return plain - gained / damage.total

    def motive(self, survey: Survey, plan: Plan) -> str:
        return ""

    def is_known(self, unit: Unit) -> bool:
        return not unit.secret or self.name in unit.seen

    def reason(self, survey: Survey, plan: Plan) -> str:
        return self.motive(survey, plan) if self.is_known(survey.unit) else ""

    def owned(self, prospect: Prospect) -> bool:
        return prospect.option.name == self.name


def _nearest(survey: Survey, zone: Zone) -> int:
    return min((zone.distance(f.foe.zone) for f in survey.fronts if f.foe.fighting), default=0)


def _target(plan: Plan) -> Unit | None:
    return plan.battle.state.units.get(plan.order.target) if plan.action.offensive else None


def _acts_first(option: Option, piece: Unit) -> bool:
    return option.unit is piece and option.purpose is Purpose.CREW and not option.refusal


class Bloodlust(Archetype, name="Bloodlust"):
    """It closes in while asleep, so as to be in arm's reach on waking."""

    gifts = (0, 0.3, 0.55, 0.75)

    def caution(self, survey: Survey) -> float:
        return 0.3

    def ground(self, survey: Survey, zone: Zone) -> float:
        return -0.03 * survey.unit.level * max(0, _nearest(survey, zone) - 1)

    def stirs(self, survey: Survey) -> bool:
        return survey.unit.level > 1

    def wish_to_duel(self, survey: Survey, front: Front) -> float:
        return 0.1 * (survey.unit.level - 1)

    def urge(self, survey: Survey, plan: Plan) -> float:
        return -1.0 if plan.order.action == DISENGAGE else super().urge(survey, plan)

    def motive(self, survey: Survey, plan: Plan) -> str:
        if survey.unit.level == 1 or survey.unit.duel:
            return ""
        return "its blood is up" if plan.order.action == ENGAGE else "hunting for a Duel"


class AdaptiveField(Archetype, name="Adaptive Field"):
    """It goes first for whoever carries its open type, and at last opens the type least feared."""

    gifts = (0, 0.3, 0.35, 0.4)

    def _feared(self, survey: Survey, front: Front, kind: str) -> float:
        """How much more this foe would do with that type open than with none."""
        now = open_type(survey.unit)
        plain = {
            shot.punch.type: shot.net
            * (1 if shot.punch.type == now or survey.unit.level == 1 else 2)
            for shot in reversed(front.theirs.shots)
        }
        return max(0, plain.get(kind, 0) - max(plain.values(), default=0) / 2)

    def interest(self, survey: Survey, front: Front) -> float:
        return 1 + min(0.6, 0.2 * self._feared(survey, front, open_type(survey.unit)))

    def thrift(self, unit: Unit) -> float:
        return 0.4 if unit.level >= 3 else 1.0

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        if not self.owned(prospect):
            return prospect
        fear = {
            kind: sum(self._feared(survey, f, kind) for f in survey.fronts) for kind in WEAPON_TYPES
        }
        spared = fear[open_type(survey.unit)] - fear[prospect.option.subject_name]
        why = "opening the type that it fears least"
        return Prospect(spared * survey.me.sting, prospect.option, why)

    def motive(self, survey: Survey, plan: Plan) -> str:
        foe = _target(plan)
        feared = foe and self._feared(survey, survey.front(foe), open_type(survey.unit))
        return f"{plan.order.target} can pierce its field" if feared else ""


class Afterimages(Archetype, name="Afterimages"):
    """Only area Weapons see through it, so their owners go first, and it needs no cover."""

    gifts = (0, 0.25, 0.45, 0.6)

    def interest(self, survey: Survey, front: Front) -> float:
        return 1 + 0.15 * survey.unit.level * front.theirs.blasts

    def caution(self, survey: Survey) -> float:
        return 0.5 if survey.unit.level == 1 else 0.25

    def motive(self, survey: Survey, plan: Plan) -> str:
        foe = _target(plan)
        sees = foe and survey.unit.level > 1 and survey.front(foe).theirs.blasts
        return f"{plan.order.target}'s Blasts see through it" if sees else ""


class AllBecomeOne(Archetype, name="All Become One"):
    """It keeps minions about it, and eats one only when the meal is worth more than the gun."""

    LARDER = 0.05  # What a minion is worth as a meal to come.

    def caution(self, survey: Survey) -> float:
        fed = survey.friends or any(not piece.fate for piece in survey.battle.pieces(survey.unit))
        return 0.3 if fed else 1.0

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        option, unit = prospect.option, survey.unit
        if option.purpose is Purpose.COMMAND and option.zone and unit.level > 1:
            return prospect._replace(gain=prospect.gain + self.LARDER)
        if not self.owned(prospect):
            return prospect
        meal, pressed = survey.battle[option.target], survey.incoming(unit.zone) >= unit.left / 3
        # Only in the last Level does a meal pay for the next minion.
        gain = prospect.gain if pressed or unit.level == LEVELS else 0.0
        if gain > 0 and meal.owner:
            offers = Turn(unit.seat, survey.battle, unit).offers
            if last := next((o for o in offers if _acts_first(o, meal)), None):
                return Prospect(gain, last, f"one last errand for {meal.id}")
        return Prospect(gain, option, f"{meal.id} is worth more as food")


class BulletHell(Archetype, name="Bullet Hell"):
    """Its storm does the killing, so it keeps its foes inside it and itself alive."""

    gifts = (0, 0.35, 0.9, 1.4)

    def _storm(self, survey: Survey, zone: Zone) -> float:
        entry = self.entry(survey)
        dns = entry.numbers["dn"]
        assert isinstance(dns, tuple)
        # Asleep, it takes its place for the Level to come.
        damage = dns[max(0, survey.unit.level - 2)] - USUAL_TEST
        radius, total = entry.number("range"), 0.0
        for front in survey.fronts:
            spare = radius - zone.distance(front.foe.zone)
            # A foe on the rim will step out before the storm comes.
            total += damage * front.figure.sting * min(1, max(0, 0.4 + 0.2 * spare))
        return total

    def ground(self, survey: Survey, zone: Zone) -> float:
        return self._storm(survey, zone) * (0.5 if survey.unit.level == 1 else 1)

    def caution(self, survey: Survey) -> float:
        return (0.3, 0.6, 1.2, 2.5)[survey.unit.level - 1]

    def stirs(self, survey: Survey) -> bool:
        return survey.unit.level > 1

    def motive(self, survey: Survey, plan: Plan) -> str:
        nearer = self._storm(survey, plan.unit.zone) > self._storm(survey, survey.unit.zone)
        return "keeping its foes inside the storm" * nearer


class GChargeField(Archetype, name="G-Charge Field"):
    """The field mends and covers it for nothing, and unspent Genre Points strengthen it."""

    gifts = (0, 0.25, 0.5, 0.6)

    def caution(self, survey: Survey) -> float:
        return 0.5 if survey.unit.level < 3 else 0.2

    def reserve(self, unit: Unit) -> float:
        return (1.5, 2, 2.5, 3)[unit.level - 1]

    def urge(self, survey: Survey, plan: Plan) -> float:
        free = (MICROMANAGE, MANEUVER)[: survey.unit.level - 1]
        return -0.1 if plan.order.action in free else 0.0

    def ground(self, survey: Survey, zone: Zone) -> float:
        hurt = (each for each in survey.friends if each.unit.damage and survey.unit.level > 1)
        return sum(2 * each.sting for each in hurt if zone.distance(each.unit.zone) <= 1)

    def motive(self, survey: Survey, plan: Plan) -> str:
        gathers = self.ground(survey, plan.unit.zone) > self.ground(survey, survey.unit.zone)
        return "drawing its Allies into the field" * gathers


class Juggernaut(Archetype, name="Juggernaut"):
    """Whatever does not finish a Level is forgotten by its next Turn."""

    gifts = (0, 0.2, 0.2, 0.2)

    def pain(self, battle: Battle, unit: Unit, damage: Spread, plain: float) -> float:
        if unit.level == 1:
            return super().pain(battle, unit, damage, plain)
        # A dent still counts where another foe's hit may finish the Level this Round.
        dent = 0.3 * plain if plain < 0 or len(battle.enemies(unit)) > 1 else 0
        breaks = damage.at_least(unit.left_in_level)
        return dent + breaks * remaining(battle, unit) / (LEVELS + 1 - unit.level)

    def _at_risk(self, survey: Survey, zone: Zone) -> bool:
        unit = survey.unit
        return unit.level > 1 and 1.2 * survey.incoming(zone) >= unit.left_in_level

    def caution(self, survey: Survey) -> float:
        return 1.0 if self._at_risk(survey, survey.unit.zone) else 0.2

    def thrift(self, unit: Unit) -> float:
        return 0.1 if unit.level >= 3 else 1.0

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        if prospect.option.purpose is not Purpose.DEFENCE:
            return prospect
        if self._at_risk(survey, survey.unit.zone):
            why = "bracing for the one big blow" if self.is_known(survey.unit) else prospect.why
            return Prospect(2 * prospect.gain + 0.1, prospect.option, why)
        return prospect._replace(gain=0)

    def motive(self, survey: Survey, plan: Plan) -> str:
        guards = plan.order.action == MANEUVER and self._at_risk(survey, survey.unit.zone)
        return "guarding against the one big blow" * guards


class NanoskinShell(Archetype, name="Nanoskin Shell"):
    """Behind a fresh shell it has nothing to fear. A Level's shell grows only once."""

    def _shell(self, unit: Unit) -> int:
        return boss_archetypes.NanoskinShell.buffer.get(unit) if unit.level > 1 else 0

    def pain(self, battle: Battle, unit: Unit, damage: Spread, plain: float) -> float:
        # Mending back to the first Level would put the shell to sleep.
        sleeps = self._shell(unit) and unit.damage + damage.least < unit.level_size
        return 0.0 if sleeps else plain

    def caution(self, survey: Survey) -> float:
        unit = survey.unit
        bare = unit.level == LEVELS and self._shell(unit) < survey.incoming(unit.zone)
        return 1.0 if bare else 0.2

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        unit = survey.unit
        safe = self._shell(unit) >= survey.incoming(unit.zone) > 0
        return (
            prospect._replace(gain=0)
            if safe and prospect.option.purpose is Purpose.DEFENCE
            else prospect
        )

    def motive(self, survey: Survey, plan: Plan) -> str:
        return "its shell will take the answer" * bool(self._shell(survey.unit) and plan.order.to)


class Payback(Archetype, name="Payback"):
    """Each hit that it takes is a hit that it lands, so it stands in the open."""

    gifts = (0, 0.15, 0.35, 0.6)

    def pain(self, battle: Battle, unit: Unit, damage: Spread, plain: float) -> float:
        if damage.least < 0 or damage.at_least(unit.left):
            return super().pain(battle, unit, damage, plain)
        hurt = evolve(unit, damage=unit.damage + round(damage.mean))
        share = payback_share(hurt, battle.armoury.entries[self.name])
        return super().pain(battle, unit, damage, plain) * max(0, 1 - share)

    def caution(self, survey: Survey) -> float:
        return (0.3, 0.1, 0, 0)[survey.unit.level - 1]

    def ground(self, survey: Survey, zone: Zone) -> float:
        return 0.004 * payback_share(survey.unit, self.entry(survey)) * survey.incoming(zone)

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        shields = prospect.option.purpose is Purpose.DEFENCE and survey.unit.level >= 3
        return prospect._replace(gain=0) if shields else prospect

    def motive(self, survey: Survey, plan: Plan) -> str:
        exposed = survey.incoming(plan.unit.zone) > survey.incoming(survey.unit.zone)
        return "inviting a hit" * (exposed and survey.unit.level > 1)


class HypersonicStriker(Archetype, name="Hypersonic Striker"):
    """Once awake it never stands still, and at the last it burns Energy to be harder yet to hit."""

    gifts = (0, 0.25, 0.3, 0.5)

    def _blur(self, survey: Survey, zone: Zone) -> float:
        """What one Disadvantage on every attack against it is worth."""
        return 0.2 * survey.incoming(zone) * survey.me.sting * survey.care

    def ground(self, survey: Survey, zone: Zone) -> float:
        moves = survey.unit.level > 1 and zone != survey.unit.zone
        return 0.004 + 0.3 * self._blur(survey, survey.unit.zone) if moves else 0.0

    def fuelled(self, survey: Survey, zone: Zone) -> float:
        # By the danger that it leaves, or the most dangerous Zone would seem the best.
        return self._blur(survey, survey.unit.zone) if survey.unit.level == LEVELS else 0.0

    def thrift(self, unit: Unit) -> float:
        return 0.2 if unit.level == LEVELS else 1.0

    def caution(self, survey: Survey) -> float:
        return 0.4

    def motive(self, survey: Survey, plan: Plan) -> str:
        return "never standing still" * (survey.unit.level > 1 and plan.order.to is not None)
