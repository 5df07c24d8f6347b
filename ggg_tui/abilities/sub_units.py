"""Sub Units: a second pilot, a Pack of spare gear, or a small machine of its own (p. 71)."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.abilities import pieces
from ggg_tui.abilities.modifier_options import if_damage_changes
from ggg_tui.abilities.pieces import ACTED, pieces_from
from ggg_tui.rules.acting import grant_once
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import ENERGY, Consequence, Cost, SideEffect
from ggg_tui.rules.counts import Count, Counts
from ggg_tui.rules.damage import drain
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Sheet, set_lock
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.turn import Grant


class Assistant(Ability, name="Assistant"):
    """A second pilot, who acts when ordered to, or else after the first."""

    acted = Counts[str, int](label="")  # By its name, and Round.

    def _this_round(self, battle: Battle) -> Count:
        return self.acted.of(self.gear.choice, battle.state.round)

    def _act(self, battle: Battle, unit: Unit) -> Flow[None]:
        grant = Grant(self.name, may_move=False, crew=True, support=False, systems=0)
        yield from grant_once(battle, unit, grant, self._this_round(battle))

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        act = partial(self._act, battle, unit)
        detail = f"{self.gear.choice}, act first".lstrip(", ")
        barred = "already used" if self._this_round(battle).get(unit) else None
        yield Option(unit, self.name, Purpose.CREW, act, detail, barred=barred)

    def on_before_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        if not self._this_round(battle).get(unit):
            battle.reveal(unit, self.name)
            yield from self._act(battle, unit)


class ExpansionPack(Ability, name="Expansion Pack"):
    answers_attacks = True

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        lock = set_lock(self.gear.choice)
        halved = self.gives(Stat.HALVED)

        def purge() -> None:
            blow.reduce(halved)
            unit.unlocked = tuple(each for each in unit.unlocked if each != lock)

        if blow.bearer is unit and lock in unit.unlocked:
            option = Option(unit, self.name, Purpose.DEFENSE, purge, self.gear.choice, costly=True)
            option.outlook = lambda: {unit.id: blow.reduced_by(halved)}
            gone = f"loses {', '.join(g.label for g in unit.sheet.set_named(self.gear.choice))}"
            option.foresee = lambda: [SideEffect(unit.id, self.name, gone, hinders=True)]
            yield from if_damage_changes(option, blow)


def sidekick_sheet(owner: Sheet, name: str) -> Sheet:
    build = dict(owner.builds).get(name, "Agile")
    return pieces.piece_sheet(name, build, owner, owner.enhancements, owner.set_named(name))


class SidekickOwner(Ability):
    """An ability that has Sidekicks. Each acts when ordered to, or else after its owner."""

    printed = 1  # How many of them a printed sheet has boxes for.

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.gear.choice, self.printed, sidekick_sheet(sheet, self.gear.choice))

    def build_sidekick(self, battle: Battle, unit: Unit) -> Unit:
        sheet = sidekick_sheet(unit.sheet, self.gear.choice)
        return pieces.build_piece(battle, unit, Body.SIDEKICK, self.gear.label, sheet)

    def _on_field(self, battle: Battle, unit: Unit) -> list[Unit]:
        return [p for p in pieces_from(battle, unit, self.gear.label) if p.fate is None]

    def _act_first(self, battle: Battle, piece: Unit) -> Flow[None]:
        if (yield from pieces.command(battle, piece, piece.sheet.name)):
            ACTED.of(battle.state.round).add(piece)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for piece in self._on_field(battle, unit):
            act = partial(self._act_first, battle, piece)
            barred = "already used" if ACTED.of(battle.state.round).get(piece) else None
            yield Option(piece, piece.sheet.name, Purpose.CREW, act, "act first", barred=barred)
            for ability in battle.kit(piece)[Ability.offer_on_turn]:
                yield from ability.offer_on_turn(battle, piece)

    def on_before_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        for piece in self._on_field(battle, unit):
            if not ACTED.of(battle.state.round).get(piece):
                yield from pieces.command(battle, piece, piece.sheet.name)


class Sidekick(SidekickOwner, name="Sidekick"):
    def piece(self, battle: Battle, unit: Unit) -> Unit | None:
        return next(iter(pieces_from(battle, unit, self.gear.label)), None)

    def _deploy(self, battle: Battle, unit: Unit, zone: Zone) -> None:
        pieces.launch(battle, self.piece(battle, unit) or self.build_sidekick(battle, unit), zone)

    def _deployments(self, battle: Battle, unit: Unit, launchers: list[Unit]) -> Iterator[Option]:
        piece = self.piece(battle, unit)
        if unit.body is Body.MECHA and (piece is None or piece.fate is Fate.STOWED):
            zones = (zone for each in launchers for zone in pieces.launch_zones(battle, each))
            for zone in dict.fromkeys(zones):
                deploy = partial(self._deploy, battle, unit, zone)
                yield Option(unit, self.name, Purpose.COMMAND, deploy, self.gear.choice, zone=zone)

    def offer_in_formation(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        return self._deployments(battle, unit, [unit])

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        bases = [each for each in (unit, *battle.allies(unit)) if battle.has(each, Flag.BASE)]
        yield from self._deployments(battle, unit, bases)
        yield from super().offer_on_turn(battle, unit)

    def added_actions(self) -> Iterator[Action]:
        yield Repair(self)


class Repair(Action):
    """The Action that rebuilds and launches a destroyed Sidekick."""

    supportive = True
    entry = "Repair"
    repairs = Count("Repaired")

    def __init__(self, sidekick: Sidekick) -> None:
        self.name = f"{self.entry} {sidekick.gear.choice}"
        self.sidekick = sidekick

    def _energy(self, battle: Battle, unit: Unit) -> int:
        """The price of a repair: 1 Energy for each time that the Sidekick has been destroyed."""
        piece = self.sidekick.piece(battle, unit)
        return battle.price(unit, 1 + self.repairs.get(piece)) if piece else 0

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        piece = self.sidekick.piece(battle, unit)
        return None if piece and pieces.is_broken(piece) else "not broken"

    def check(self, plan: Plan) -> str | None:
        energy = self._energy(plan.battle, plan.unit)
        return f"needs {energy} Energy" if energy > plan.unit.energy else None

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        yield Cost(plan.unit.id, self.name, ENERGY, self._energy(plan.battle, plan.unit))
        yield SideEffect(plan.unit.id, self.name, "launches it again")

    def perform(self, plan: Plan) -> Flow[None]:
        battle, unit = plan.battle, plan.unit
        piece = self.sidekick.piece(battle, unit)
        assert piece
        drain(battle, unit, self.name, self._energy(battle, unit))
        self.repairs.add(piece)
        yield from pieces.relaunch(self.sidekick.name, battle, piece, unit)
