"""What every Supermove has: who takes part, whether they can, and what they pay."""

from collections.abc import Iterator

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.names import fold
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.consequence_kinds import NEXT_ACTION, Consequence, Cost
from ggg_tui.rules.counts import Count
from ggg_tui.rules.events import Told
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.rulebook import Rulebook, overrides
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Body, Effect, Unit, Until
from ggg_tui.rulesets.supermoves.rules.will import ESCALATION, Will, escalation, price, will

LEVEL, POWER, PARTNER = "level", "power", "partner"  # The numbers and a term of a move's gear.
LEAST_POWER = 3


def power(level: int) -> int:
    """The Damage or healing of a Power Level. It doubles every two Levels."""
    return round(LEAST_POWER * 2 ** (level / 2))


class Clause(Ability):
    """A benefit or a limitation. Its gear is the move, whose terms hold its choices."""

    @property
    def choices(self) -> list[str]:
        return self.gear.terms_of(self.name)

    def why_not(self, battle: Battle, unit: Unit, *, leads: bool) -> str | None:
        """The reason why this participant cannot use the move, if any."""
        return None

    def after_move(self, battle: Battle, unit: Unit) -> Trigger:
        """Apply what the move does to a participant once it is over."""
        return None

    def consequence(self, unit: Unit) -> Consequence:
        """What `after_move` would do to the unit."""
        raise NotImplementedError


@battle_cache(256)
def clauses(rulebook: Rulebook, move: Gear) -> list[Clause]:
    """A move's benefits and limitations."""
    kinds = (Ability.registry.get(name, Ability) for name in dict(move.terms))
    return [kind(rulebook.entries[kind.name], move) for kind in kinds if issubclass(kind, Clause)]


class Combo(Ability, name="Combo"):
    """A partner's share in the move that its gear's choice names."""

    range: int


def partners(battle: Battle, lead: Unit, move: Gear) -> list[tuple[str, Unit | None]]:
    """Each partner that a move names, with the nearest squadmate that fits, if any."""

    def takes_part(ally: Unit, name: str) -> bool:
        shares = (gear.choice for gear in ally.sheet.gear if gear.name == Combo.name)
        return fold(ally.sheet.name) == fold(name) and fold(move.name) in map(fold, shares)

    found: list[tuple[str, Unit | None]] = []
    for name in move.terms_of(PARTNER):
        taken = {unit.id for _, unit in found if unit}
        free = (a for a in battle.squadmates(lead) if a.id not in taken and takes_part(a, name))
        found.append((name, min(free, key=lambda a: a.zone.distance(lead.zone), default=None)))
    return found


def team(battle: Battle, lead: Unit, move: Gear) -> list[Unit]:
    """The leader of a move, and those of its partners that are present."""
    return [lead, *(unit for _, unit in partners(battle, lead, move) if unit)]


def why_not(battle: Battle, lead: Unit, move: Gear, *, ignore_will: bool = False) -> str | None:
    """The reason why the leader and its partners cannot use a move now, if any."""
    most = battle.rulebook.number(Combo.name, "range")
    for name, partner in partners(battle, lead, move):
        if partner is None:
            return f"needs {name}"
        if partner.zone.distance(lead.zone) > most or partner.dock:
            return f"{partner.id} is too far"
        if battle.has(partner, Flag.NO_ACTION):
            return f"{partner.id}'s Action is spent"
        if move.weapon and battle.has(partner, Flag.NO_OFFENSE):
            return f"{partner.id} is pinned down"
        if reason := why_not_ready(battle, partner, move, leads=False, ignore_will=ignore_will):
            return f"{partner.id}: {reason}"
    return why_not_ready(battle, lead, move, leads=True, ignore_will=ignore_will)


def why_not_ready(
    battle: Battle, unit: Unit, move: Gear, *, leads: bool, ignore_will: bool = False
) -> str | None:
    """The reason why one participant cannot use a move now, if any."""
    level = move.number(LEVEL)
    if unit.body is not Body.MECHA:
        return "needs a pilot"
    for clause in clauses(battle.rulebook, move):
        if reason := clause.why_not(battle, unit, leads=leads):
            return reason
    if level < escalation(unit):
        return f"{ESCALATION} is {escalation(unit)}"
    cost = price(battle, unit, level)
    return None if ignore_will or cost <= will(unit) else f"needs {cost} {Will.name}"


def times_led(move: Gear) -> Count:
    """The count of how often a unit has used this Supermove as its leader."""
    return Count(move.name)


def declare(battle: Battle, lead: Unit, move: Gear) -> None:
    """Announce a move, spend each participant's Will, and commit the partners' Actions."""
    level, crew = move.number(LEVEL), team(battle, lead, move)
    paid = price(battle, lead, level)
    names = " and ".join(unit.name for unit in crew)
    battle.emit(Told(lead.id, f"{names}: {move.name}! Level {level}, {paid} Will", loud=True))
    times_led(move).add(lead)
    for unit in crew:
        Will.points.add(unit, -price(battle, unit, level))
        Will.last_level.set(unit, level)
        if unit is not lead:
            battle.add_effect(unit, Effect(Committed.name, Until.ACTED))


def after_effects(rulebook: Rulebook, move: Gear) -> list[Clause]:
    """The clauses that do something to the participants once the move is over."""
    return [each for each in clauses(rulebook, move) if overrides(type(each), Clause.after_move)]


def apply_after_effects(battle: Battle, lead: Unit, move: Gear) -> Flow[None]:
    for unit in team(battle, lead, move):
        due = after_effects(battle.rulebook, move)
        yield from run(clause.after_move(battle, unit) for clause in due if unit.fate is None)


def clause_labels(move: Gear, *, only_choices: bool = False) -> Iterator[str]:
    """A move's benefits and limitations as a sheet lists them, or only those with a choice."""
    for name, choice in move.terms:
        if name != PARTNER and (choice or not only_choices):
            yield f"{name} ({choice})" if choice else name


def summary(move: Gear) -> Iterator[str]:
    level, others = move.number(POWER), ", ".join(move.terms_of(PARTNER))
    yield f"Level {move.number(LEVEL)}, Power Level {level} ({power(level)})"
    if others:
        yield f"With {others}"


def costs(battle: Battle, lead: Unit, move: Gear) -> Iterator[Consequence]:
    """What the move would cost each participant, and do to them afterwards."""
    for unit in team(battle, lead, move):
        yield Cost(unit.id, move.name, Will.name, price(battle, unit, move.number(LEVEL)))
        if unit is not lead:
            yield Cost(unit.id, move.name, NEXT_ACTION)
        yield from (clause.consequence(unit) for clause in after_effects(battle.rulebook, move))
