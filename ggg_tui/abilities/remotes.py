"""Remote Weapons: pieces on the map that act when their owner orders it (pp. 74, 76, 121)."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from ggg_tui.abilities import pieces
from ggg_tui.abilities.keywords import WEAPON_DELAYS
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import DESTROYED, Consequence, SideEffect
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import Count, Counts
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import SUPPRESS
from ggg_tui.rules.sheet import Gear, Sheet
from ggg_tui.rules.state import Body, Effect, Fate, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Use


def _find_remote(battle: Battle, owner: Unit, gear: Gear) -> Unit | None:
    return next(iter(pieces.pieces_from(battle, owner, gear.name)), None)


def _remote_sheet(owner: Sheet, gear: Gear) -> Sheet:
    return pieces.piece_sheet(gear.name, gear.choice, owner, owner.attributes, [gear])


def _orders_this_round(battle: Battle, gear: Gear) -> Count:
    return Counts[int](gear.name).of(battle.state.round)


def _already_acted(battle: Battle, owner: Unit, gear: Gear) -> str | None:
    """Refuse to retrieve or replace a Remote after it acts, or nothing could shoot back at it."""
    return "it has acted this Turn" if _orders_this_round(battle, gear).get(owner) else None


def _launch_options(battle: Battle, owner: Unit, gear: Gear, verb: str) -> Iterator[Option]:
    def deploy(zone: Zone) -> None:
        piece = _find_remote(battle, owner, gear)
        if piece is None:
            sheet = _remote_sheet(owner.sheet, gear)
            piece = pieces.build_piece(battle, owner, Body.REMOTE, gear.name, sheet)
        emplace(battle, piece)
        pieces.launch(battle, piece, zone)

    for zone in pieces.launch_zones(battle, owner) if owner.body is Body.MECHA else ():
        run = partial(deploy, zone)
        yield Option(owner, gear.name, Purpose.COMMAND, run, verb, zone=zone)


class Remote(Ability, name="Remote"):
    energy: int

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.gear.name, piece=_remote_sheet(sheet, self.gear))

    def why_not_attack(self, use: Use) -> str | None:
        return None if use.unit.body is Body.REMOTE else "only its Remote fires it"

    def _retrieve(self, battle: Battle, piece: Unit) -> None:
        delays = tuple(e for e in piece.effects if e.name in WEAPON_DELAYS)
        leave(battle, piece, Fate.STOWED)
        piece.effects = delays  # Otherwise retrieving it would end the delay.

    def offer_in_formation(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        piece = _find_remote(battle, unit, self.gear)
        if piece is None or piece.fate is Fate.STOWED:
            yield from _launch_options(battle, unit, self.gear, "deploy")

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        yield from self.offer_in_formation(battle, unit)
        piece = _find_remote(battle, unit, self.gear)
        if piece is None or piece.fate is not None:
            return
        option = partial(Option, unit, self.gear.name, Purpose.COMMAND)
        order = partial(pieces.command, battle, piece, self.name)
        this_turn = _orders_this_round(battle, self.gear)
        yield option(order, "act for Energy", energy=self.energy, once=this_turn)
        spent = "its Action is spent" if battle.has(unit, Flag.NO_ACTION) else None
        yield option(order, "act in your place", takes_action=True, barred=spent)
        far = "too far" if unit.zone.distance(piece.zone) > 1 else None
        barred = far or _already_acted(battle, unit, self.gear)
        yield option(partial(self._retrieve, battle, piece), "retrieve", barred=barred)


class Emplaced(Condition, name="Emplaced"):
    flags = frozenset({Flag.IMMOBILE})


def emplace(battle: Battle, piece: Unit) -> None:
    """Make a Remote immobile if its Weapon is a fixed one."""
    if any(Flag.IMMOBILE in battle.rulebook.weapon_kit(gear).flags for gear in piece.sheet.gear):
        piece.gain(Effect(Emplaced.name))


class SentryTurret(Ability, name="Sentry Turret"):
    flags = frozenset({Flag.IMMOBILE, Flag.NO_ROLL})

    def why_not_attack(self, use: Use) -> str | None:
        return None if use.order.action == SUPPRESS else "it can only Suppress"

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FIXED_DIE)


class SuicideSwarm(Ability, name="Suicide Swarm"):
    replacement: int

    def on_attack_end(self, volley: Volley) -> None:
        if volley.attacker.fate is None:
            leave(volley.battle, volley.attacker, Fate.DESTROYED)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield SideEffect(use.unit.id, self.name, DESTROYED, hinders=True)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        piece = _find_remote(battle, unit, self.gear)
        if piece and pieces.is_broken(piece):
            barred = _already_acted(battle, unit, self.gear)
            for option in _launch_options(battle, unit, self.gear, "replace"):
                yield evolve(option, energy=self.replacement, barred=barred)
