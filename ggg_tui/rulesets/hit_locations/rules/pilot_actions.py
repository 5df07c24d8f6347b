"""Pilot actions: one each Round, in addition to the mecha's Action."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.abilities.spreading import foes_within
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.cores import has_pilot
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Reach
from ggg_tui.rules.views import hidden_entries


class AttributeChange(Condition):
    """A pilot action that changes one Attribute for a Round."""

    stat: Stat
    amount: int

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(self.stat, self.amount)


class Face(AttributeChange, name="Face"):
    stat = Stat.EVASION


class Hands(AttributeChange, name="Hands"):
    stat = Stat.ACCURACY


class Guts(AttributeChange, name="Guts"):
    stat = Stat.ACCURACY


class Feet(AttributeChange, name="Feet"):
    stat = Stat.EVASION


class Brains(Condition, name="Brains"):
    """Held by a pilot who has studied `effect.other`, and may call shots on it."""

    personal = True


class PilotAction(Ability, name="Pilot Action"):
    range: int

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if unit.body is not Body.MECHA or not has_pilot(unit):
            return
        foes = [foe for foe in foes_within(battle, unit, Reach(0, self.range)) if foe.fighting]
        friends = [a for a in battle.allies(unit) if a.zone.distance(unit.zone) <= self.range]
        for kind in Brains, Face, Hands, Guts, Feet:
            for other in [unit, *friends] if kind in (Guts, Feet) else foes:
                act = partial(
                    _study if kind is Brains else _change_attribute, kind.name, battle, unit, other
                )
                yield Option(
                    unit,
                    kind.name,
                    Purpose.TACTIC,
                    act,
                    other,
                    once=self.used_in_round.of(battle.state.round),
                    menu=self.name,
                )


def _change_attribute(name: str, battle: Battle, unit: Unit, other: Unit) -> None:
    other.remove_effects(name)
    other.gain(for_a_round(name, unit))


def _study(name: str, battle: Battle, unit: Unit, foe: Unit) -> None:
    if hidden := hidden_entries(foe):
        battle.reveal(foe, hidden[0].name)
    unit.gain(for_a_round(name, unit, other=foe.id))
