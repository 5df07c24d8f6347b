"""Timing windows: who is offered which reactions, and how an option is paid for (p. 44)."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from attrs import field

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.classes import define
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.counts import counts_owned_by
from ggg_tui.rules.events import AccuracyTested, Cancelled, Used
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Option, Outlook, distinct
from ggg_tui.rules.orders import PASS, Answer
from ggg_tui.rules.requests import ASK_AGAIN, Flow, SeatRequest
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Strike

NOT_ON_OFFER = "not on offer"


class Timing(StrEnum):
    FORMATION = "formation"
    POWER = "power"
    TARGETED = "targeted"
    ROLLED = "rolled"
    INCOMING = "incoming"
    AFTERMATH = "aftermath"


class Case(NamedTuple):
    """One way that an attack could go, up to just before its Damage."""

    ways: int
    victim: str
    damage: Spread
    answers: list[Option]  # What the victim could then do, if it is the asking seat's.


@define
class Moment:
    """What a timing window is about. Only `cases`, `defenses` and `strike` can reach a secret."""

    timing: Timing
    source: str = ""
    cause: str = ""
    outlook: Outlook = field(factory=dict)  # If nobody reacts.
    tests: tuple[AccuracyTested, ...] = ()
    # Once an attack is rolled: for each of its targets, the ways that it could go. It is given a
    # seat, and the modifier of a reroll or None for the roll as it stands.
    cases: Callable[[str, Modifier | None], list[list[Case]]] | None = field(default=None, eq=False)
    # For a unit under attack: its Active Defenses that could still be used. Some may be secret.
    defenses: Callable[[str], list[str]] = field(default=lambda unit: [], eq=False)
    strike: Strike | None = field(default=None, eq=False)  # Of the attack, once it is rolled.
    target: str = ""  # The unit that a blow is about to land on, unless another steps in.


@define
class Reaction(SeatRequest):
    """One prompt with all of a seat's options. The answer is an option's id, or `PASS`."""

    moment: Moment
    options: list[Option]
    unit: str  # The one that a pass is said for.

    @property
    def legal(self) -> list[Option]:
        return [option for option in self.options if option.refusal is None]

    @property
    def timely(self) -> list[Option]:
        """The legal options, less those that are on offer only because any time will do."""
        return [o for o in self.options if (o.urgent or o.outlook) and o.refusal is None]

    def key(self, option: Option) -> str:
        """What tells an option from the same one in another window of the attack."""
        return f"{self.moment.target}:{option.id}"

    def decider(self, answer: Answer) -> str:
        option = find_option(self.options, answer)
        return option.unit.id if option else self.unit

    def why_not(self, answer: Answer) -> str | None:
        return None if answer == PASS else refusal_among(self.options, answer)


def find_option(options: Sequence[Option], answer: Answer) -> Option | None:
    """The option with this id, among these or under one of them."""
    for option in options:
        if option.id == answer:
            return option
    under = (each for option in options if option.more for each in option.more())
    return next((option for option in under if option.id == answer), None)


def refusal_among(options: Sequence[Option], answer: Answer) -> str | None:
    option = find_option(options, answer)
    return option.refusal if option else NOT_ON_OFFER


def priced(battle: Battle, option: Option) -> Option:
    """Set the option's real Energy cost and who pays for it, and return it."""
    unit = option.unit
    if option.energy:
        option.energy = battle.price(unit, option.energy)
        option.energy_payer = battle.energy_source(unit)
    if option.genre and unit.origin:
        option.genre_payer = genre_payer(battle, unit, option.name)
    return option


def genre_payer(battle: Battle, unit: Unit, power: str) -> Unit:
    """Who pays for one of the unit's Powers. In a Combined Unit each pilot pays for their own."""
    if not unit.origin:
        return unit
    aboard = (unit, *battle.passengers(unit))
    knowing = [each for each in aboard if _knows(battle, each, power)] or [unit]
    return max(knowing, key=lambda pilot: pilot.genre > 0)


def _knows(battle: Battle, unit: Unit, power: str) -> bool:
    return any(s.id == unit.id and s.sheet.find(power) for s in battle.setup.starters)


Offers = Callable[[Unit], list[Option]]  # Gives the options that one unit has in a window.


def offers_of(hook: Callable[..., Iterable[Option]], battle: Battle, *about: object) -> Offers:
    """The `offers` for a window that calls one `offer_*` hook, with `about` after the unit."""

    def offers(unit: Unit) -> list[Option]:
        found: list[Option] = []
        for ability in battle.kit(unit)[hook]:
            found += getattr(ability, hook.__name__)(battle, unit, *about)
        return found

    return offers


def offers_by_seat(
    battle: Battle,
    affected: Unit,
    offers: Offers,
    slots: Container[str] = (),
    silenced: Side | None = None,
    passed: Container[str] = (),
) -> dict[str, list[Option]]:
    """The options of each seat that has not passed, the affected unit's first."""
    by_seat: dict[str, list[Option]] = {}
    units, initiative = battle.state.units, battle.state.initiative
    in_order = map(units.__getitem__, _asking_order(affected.id, initiative, tuple(units)))
    for unit in battle.reachable(affected, list(in_order)):
        if unit.fate is None and unit.seat not in passed and unit.side is not silenced:
            options = by_seat.setdefault(unit.seat, [])
            if (found := offers(unit)) and unit.body is not Body.PASSENGER:
                options += distinct([priced(battle, o) for o in found if o.slot not in slots])
    return by_seat


@battle_cache(64)
def _asking_order(affected: str, initiative: tuple[str, ...], ids: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys((affected, *initiative, *ids)))


def open_window(
    battle: Battle,
    affected: Unit,
    offers: Offers,
    moment: Callable[[], Moment],
    slots: set[str] | None = None,
    silenced: Side | None = None,
    always: Sequence[Unit] = (),
) -> Flow[None]:
    """Ask each seat that has an option, the affected unit's first, until all have passed.

    The seats of the units in `always` are asked even if they have none.
    """
    slots = set() if slots is None else slots
    passed: set[str] = set()
    while battle.opens_windows:
        by_seat = offers_by_seat(battle, affected, offers, slots, silenced, passed)
        for seat, options in by_seat.items():
            if not options and not always:
                continue
            bound = [unit for unit in always if unit.seat == seat]
            if not bound and all(option.refusal for option in options):
                continue
            first = options[0].unit if options else bound[0]
            answer = yield Reaction(seat, moment(), options, first.id)
            if answer is ASK_AGAIN:
                break
            if answer == PASS:
                passed.add(seat)
                continue
            chosen = find_option(options, answer)
            assert chosen
            if chosen.slot:
                slots.add(chosen.slot)
            yield from use_option(battle, chosen, moment)
            passed.clear()  # Things have changed, so those who passed may think again.
            break
        else:
            return


@define
class PaidPower:
    """A Power that has been paid for, and may yet be cancelled."""

    option: Option
    otherwise: Outlook
    cancelled: bool = False


def use_option(
    battle: Battle, option: Option, moment: Callable[[], Moment] | None = None
) -> Flow[bool]:
    """Pay for an option and carry it out. Returns False if it was cancelled."""
    unit = option.unit
    (option.energy_payer or unit).energy -= option.energy
    (option.genre_payer or unit).genre -= option.genre
    if option.once:
        option.once.add(unit)
    battle.reveal(unit, option.name)
    battle.emit(Used(unit.id, option.name, option.detail, option.energy, option.genre))
    if option.genre and (yield from _is_cancelled(battle, option, moment)):
        battle.emit(Cancelled(unit.id, option.name))
        return False
    yield from run([option.run()])
    pool_uses(battle, unit)
    battle.end_lapsed_conditions()
    return True


def pool_uses(battle: Battle, piece: Unit) -> None:
    """Share the counts of limited uses among the pieces that come from one entry (p. 117)."""
    if not piece.owner:
        return
    alike = [each for each in battle.pieces(battle[piece.owner]) if each.origin == piece.origin]
    pooled: dict[str, int] = {}
    names = {gear.name for gear in piece.sheet.gear}
    for each in alike:
        for key, count in counts_owned_by(each, names).items():
            pooled[key] = max(count, pooled.get(key, 0))
    for each in alike:
        each.uses = {**each.uses, **pooled}


def _is_cancelled(
    battle: Battle, option: Option, moment: Callable[[], Moment] | None
) -> Flow[bool]:
    """Whether a Power that has been paid for is fumbled by its user, or countered."""
    user, power = option.unit, PaidPower(option, moment().outlook if moment else {})
    for ability in battle.kit(user)[Ability.on_power_paid]:
        if not power.cancelled:
            yield from run([ability.on_power_paid(battle, user, power)])
    on_power = offers_of(Ability.offer_on_power, battle, power)

    def offers(unit: Unit) -> list[Option]:
        return [] if power.cancelled else on_power(unit)

    def declared() -> Moment:
        outlook = option.outlook() if option.outlook else {}
        return Moment(Timing.POWER, option.unit.id, option.name, outlook)

    yield from open_window(battle, option.unit, offers, declared)
    return power.cancelled
