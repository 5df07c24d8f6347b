"""What an Area's Extras do for the attacks that are made with it. Tough is in `wounds`."""

from collections.abc import Iterator, Sequence

from ggg_tui.abilities.spreading import foes_near_target, with_extra_targets
from ggg_tui.abilities.statuses import Burning, inflict
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Face, Gamble, Modifier, Stat
from ggg_tui.rules.orders import SUPPRESS, Dial
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Strike
from ggg_tui.rules.targeting import Use
from ggg_tui.rulesets.hit_locations.rules.layout import Extra, Quality, layout_of, seat_of
from ggg_tui.rulesets.hit_locations.rules.pilot_actions import Brains

CALLED_SHOT = "called shot"
SURE_HIT_RANK = 2  # The rank of Advanced from which it cannot fail.

_LAST_USED = Counts[Area](Extra.AIM)  # The Round.


def rank(battle: Battle, unit: Unit, area: Area, quality: Quality, extra: Extra) -> int:
    """An Area's rank in an Extra, or 0 if the Area is lost or lacks the Quality in use."""
    layout = layout_of(unit.sheet)
    if layout is None or quality not in layout[area].qualities:
        return 0
    ranks = layout[area].rank(extra)
    return ranks if ranks and area not in battle.kit(unit).lost else 0


def per_rank(battle: Battle, extra: Extra) -> int:
    """What each rank of an Extra is worth."""
    return battle.rulebook.number(extra, "each")


def aim_bonus(battle: Battle, unit: Unit, area: Area, quality: Quality) -> int:
    """The Aim Extra's bonus, which grows for each whole Round that the Area is not used."""
    if not rank(battle, unit, area, quality, Extra.AIM):
        return 0
    idle = battle.state.round - 1 - _LAST_USED.of(area).get(unit)
    return max(0, min(battle.rulebook.number(Extra.AIM, "limit"), idle))


def reset_aim(battle: Battle, unit: Unit, area: Area) -> None:
    _LAST_USED.of(area).set(unit, battle.state.round)


def _rank(use: Use, extra: Extra) -> int:
    return rank(use.battle, use.unit, seat_of(use.gear), Quality.ATTACK, extra)


def _may_call(use: Use, target: str) -> bool:
    studied = any((e.name, e.other) == (Brains.name, target) for e in use.unit.effects)
    return studied or use.order.action == SUPPRESS or bool(_rank(use, Extra.ADVANCED))


def called_shot(attack: Attack) -> Area | None:
    """The Area that an attack is called on, if it may be called on this target."""
    called = attack.use.order.dial(CALLED_SHOT)
    return Area(called.lower()) if called and _may_call(attack.use, attack.target.id) else None


def _larger_by(attack: Attack) -> int:
    """The attacker's Size less the target's."""
    ours, theirs = layout_of(attack.attacker.sheet), layout_of(attack.target.sheet)
    return ours.size - theirs.size if ours and theirs and attack.target.body is not Body.CORE else 0


class Extras(Ability, name="Extras"):
    def splash(self, use: Use) -> int:
        return _rank(use, Extra.SPLASH) * per_rank(use.battle, Extra.SPLASH)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        use, unit, larger = attack.use, attack.attacker, _larger_by(attack)
        layout, area = layout_of(unit.sheet), use.gear.area
        unfit = layout and area in MAIMABLE and Quality.ATTACK not in layout[area].qualities
        unfit = unfit and not unit.origin  # Its partners' Weapons go wherever they had them.
        aim = aim_bonus(attack.battle, unit, seat_of(use.gear), Quality.ATTACK)
        is_sure = _rank(use, Extra.ADVANCED) >= SURE_HIT_RANK
        modifiers = (
            ("No Attack Quality", Stat.ADVANTAGE, -1 if unfit else 0),
            (Extra.FAST, Stat.ACCURACY, _rank(use, Extra.FAST)),
            (Extra.AIM, Stat.ACCURACY, aim),
            (Extra.STRONG, Stat.PENETRATION, _rank(use, Extra.STRONG)),
            (Extra.SPLASH, Stat.ADDED, self.splash(use)),
            (Extra.ADVANCED, Stat.SURE_HIT, 1 if is_sure else 0),
            (Extra.SIZE, Stat.PENETRATION if larger > 0 else Stat.ACCURACY, abs(larger)),
        )
        return (Modifier(source, stat, amount) for source, stat, amount in modifiers if amount)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if (larger := -_larger_by(attack)) > 0:
            yield Modifier(Extra.SIZE, Stat.REDUCTION, larger)

    def attack_gamble(self, attack: Attack) -> Gamble | None:
        faces = min(D10, _rank(attack.use, Extra.SPRAY) * per_rank(attack.battle, Extra.SPRAY))
        twice = Face("it hits twice", (Modifier(Extra.SPRAY, Stat.DOUBLED),))
        return Gamble(Extra.SPRAY, (Face(),) * (D10 - faces) + (twice,) * faces) if faces else None

    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        more = _rank(use, Extra.AREA)
        return with_extra_targets(use, targets, foes_near_target(use), more) if more else targets

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        if _may_call(use, use.order.target):
            yield Dial(CALLED_SHOT, "Called shot", ("", *(area.title() for area in MAIMABLE)))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        burn = _rank(use, Extra.BURN)
        for each in forecasts if burn else ():
            for attack, damage in each.victims():
                victim, chance = attack.target.id, damage.at_least(1)
                yield SideEffect(victim, Extra.BURN, Burning.name, chance, True, amount=burn)

    def on_strike_resolved(self, strike: Strike) -> None:
        if strike.dealt and (burn := _rank(strike.use, Extra.BURN)):
            inflict(strike.battle, strike.attacker, strike.bearer, Burning.name, burn)

    def on_action_end(self, plan: Plan) -> None:
        if plan.action.rolls_accuracy:
            reset_aim(plan.battle, plan.unit, seat_of(plan.use.gear))
