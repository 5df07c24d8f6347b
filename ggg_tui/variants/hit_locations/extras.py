"""What an Area's Extras do for the attacks that are made with it. Tough is in `wounds`."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.attack import SUPPRESS, Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Strike
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Face, Gamble, Modifier, Stat
from ggg_tui.rules.orders import Dial
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Use
from ggg_tui.variants.hit_locations.layout import Extra, Quality, layout_of, seat_of
from ggg_tui.variants.hit_locations.pilot_actions import Brains
from ggg_tui.variants.spreading import beside_the_target, spread
from ggg_tui.variants.statuses import Burning, inflict

CALLED = "called shot"
SURE = 2  # The rank of Advanced from which it cannot fail.


def rank(unit: Unit, area: Area, quality: Quality, extra: Extra) -> int:
    """An Extra helps only with what its Area has the Quality for."""
    layout = layout_of(unit.sheet)
    if layout is None or area in unit.maimed or quality not in layout[area].qualities:
        return 0
    return layout[area].rank(extra)


def each_rank(battle: Battle, extra: Extra) -> int:
    return battle.armoury.entries[extra].number("each")


def rested(battle: Battle, unit: Unit, area: Area, quality: Quality) -> int:
    """What Aim has built up in the whole Rounds since the Area was last used."""
    idle = battle.state.round - 1 - unit.used(f"{Extra.AIM}:{area}")
    most = battle.armoury.entries[Extra.AIM].number("limit")
    return max(0, min(most, idle)) * bool(rank(unit, area, quality, Extra.AIM))


def note_use(battle: Battle, unit: Unit, area: Area) -> None:
    unit.uses = {**unit.uses, f"{Extra.AIM}:{area}": battle.state.round}


def _rank(use: Use, extra: Extra) -> int:
    return rank(use.unit, seat_of(use.gear), Quality.ATTACK, extra)


def _larger_by(attack: Attack) -> int:
    ours, theirs = layout_of(attack.attacker.sheet), layout_of(attack.target.sheet)
    return ours.size - theirs.size if ours and theirs and attack.target.body is not Body.CORE else 0


class Extras(Ability, name="Extras"):
    def splash(self, use: Use) -> int:
        return _rank(use, Extra.SPLASH) * each_rank(use.battle, Extra.SPLASH)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        use, unit, larger = attack.use, attack.attacker, _larger_by(attack)
        layout, area = layout_of(unit.sheet), use.gear.area
        unfit = layout and area in MAIMABLE and Quality.ATTACK not in layout[area].qualities
        aim = rested(attack.battle, unit, seat_of(use.gear), Quality.ATTACK)
        modifiers = (
            Modifier("No Attack Quality", Stat.ADVANTAGE, -bool(unfit)),
            Modifier(Extra.FAST, Stat.ACCURACY, _rank(use, Extra.FAST)),
            Modifier(Extra.AIM, Stat.ACCURACY, aim),
            Modifier(Extra.STRONG, Stat.PENETRATION, _rank(use, Extra.STRONG)),
            Modifier(Extra.SPLASH, Stat.ADDED, self.splash(use)),
            Modifier(Extra.ADVANCED, Stat.SURE_HIT, int(_rank(use, Extra.ADVANCED) >= SURE)),
            Modifier(Extra.SIZE, Stat.PENETRATION if larger > 0 else Stat.ACCURACY, abs(larger)),
        )
        return (modifier for modifier in modifiers if modifier.amount)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if (larger := -_larger_by(attack)) > 0:
            yield Modifier(Extra.SIZE, Stat.REDUCTION, larger)

    def attack_die(self, attack: Attack) -> Gamble | None:
        lucky = min(D10, _rank(attack.use, Extra.SPRAY) * each_rank(attack.battle, Extra.SPRAY))
        twice = Face("it hits twice", (Modifier(Extra.SPRAY, Stat.DOUBLED),))
        return Gamble(Extra.SPRAY, (Face(),) * (D10 - lucky) + (twice,) * lucky) if lucky else None

    def targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        more = _rank(use, Extra.AREA)
        return spread(use, targets, beside_the_target(use), more) if more else targets

    def dials(self, use: Use) -> Iterator[Dial]:
        studied = any(
            (e.name, e.other) == (Brains.name, use.order.target) for e in use.unit.effects
        )
        if _rank(use, Extra.ADVANCED) or studied or use.order.action == SUPPRESS:
            yield Dial(CALLED, "Called shot", ("", *(area.title() for area in MAIMABLE)))

    def remarks(self, use: Use) -> Iterator[str]:
        yield from [f"If it does Damage: {Burning.name}"] * bool(_rank(use, Extra.BURN))

    def struck(self, strike: Strike) -> None:
        if strike.dealt and (burn := _rank(strike.use, Extra.BURN)):
            inflict(strike.battle, strike.attacker, strike.bearer, Burning.name, burn)

    def performed(self, plan: Plan) -> None:
        if plan.action.rolls_accuracy:
            note_use(plan.battle, plan.unit, seat_of(plan.use.gear))
