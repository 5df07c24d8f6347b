"""The Packages that serve the squad: Supportive, Protective, Director, Controller (pp. 49, 50)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.abilities.choices import choose_several
from ggg_tui.abilities.keywords import reload, spent_weapons
from ggg_tui.abilities.powers import FriendlyPower, HostilePower, NextAttack, Power
from ggg_tui.abilities.support import supports
from ggg_tui.rules.acting import grant_once
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.arithmetic import D10, half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round, run
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.damage import deal_damage, drain, restore
from ggg_tui.rules.dice import roll_die
from ggg_tui.rules.hooks import Condition, Trigger
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Effect, Unit, Until
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.turn import Grant


class GotYourBack(FriendlyPower, name="Got your Back"):
    guards_allies = True
    any_time = True
    purpose = Purpose.DEFENCE
    evasion: int
    armor: int

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        ally, effect, bonuses = strike.target, self.effect(unit), _bracing(self)

        def cover() -> None:
            ally.gain(effect)
            strike.add(*bonuses)

        if ally in self.recipients(battle, unit) and effect not in ally.effects:
            for option in self.amend(unit, strike, *bonuses):
                yield evolve(option, run=cover, subject=ally, once=self.once_for(battle, ally))


def _bracing(ability: GotYourBack | Braced) -> list[Modifier]:
    gives = ability.gives
    return [gives(Stat.EVASION_BONUS, ability.evasion), gives(Stat.ARMOR_BONUS, ability.armor)]


class Braced(Condition, name="Got your Back"):
    evasion: int
    armor: int

    def defending(self, attack: Attack) -> Iterable[Modifier]:
        return _bracing(self)


class GuidingHand(FriendlyPower, name="Guiding Hand"):
    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return [ally for ally in battle.allies(unit) if ally.body is not Body.CORE]


class Guided(NextAttack, name="Guiding Hand"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE)


class RetroactivelyPrepared(Power, name="Retroactively Prepared"):
    purpose = Purpose.RECOVERY

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for upgrade in supports(battle, unit):
            yield self.offer(unit, partial(upgrade.spent.add, unit, -1), upgrade.gear)


class ComeAtMeBro(Power, name="Come at Me Bro"):
    works_in_core = False
    purpose = Purpose.DEFENCE

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def challenge() -> None:
            for ally in battle.allies(unit):
                ally.remove_effects(self.name)
            unit.gain(for_a_round(self.name, unit, battle.state.round))

        option = self.offer(unit, challenge)
        option.barred = None if battle.allies(unit) else "no Ally to guard"
        option.barred = "already in force" if unit.effect(self.name) else option.barred
        yield option


class Challenging(Condition, name="Come at Me Bro"):
    answered = Counts[int, str](label="")  # By the challenge's Round, and the foe's identity.
    guards_allies = True

    def on_any_offensive_action(
        self, battle: Battle, unit: Unit, aftermath: Aftermath
    ) -> Flow[None]:
        foe = aftermath.attacker
        answers = self.answered.of(self.effect.amount, battle.identity(foe))
        provoked = aftermath.strikes and any(map(aftermath.was_against, battle.allies(unit)))
        if provoked and not answers.get(unit):
            yield from grant_once(battle, unit, Grant(self.name, ATTACK, target=foe.id), answers)


class Martyr(Power, name="Martyr"):
    answers_attacks = True
    used_against = Counts[str](label="")  # By the foe's identity.

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        foe = blow.source
        if blow.bearer is not unit or foe is None or foe.side is unit.side:
            return

        def share() -> Flow[None]:
            lost = blow.lost if blow.bearer is unit else 0  # An Ally may have stepped in since.
            return deal_damage(battle, foe, lost, self.name, unit)

        if foe.on_field:
            option = self.offer(unit, lambda: blow.afterwards.append(share), foe)
            option.once = self.used_against.of(battle.identity(foe))
            option.outlook = lambda: {
                **blow.outlook(),
                foe.id: certain(min(blow.damage, unit.left)),
            }
            yield option


class TakeOneForTheTeam(Power, name="Take One for the Team"):
    guards_allies = True
    purpose = Purpose.DEFENCE

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        shared = self.gives(Stat.SHARED)

        def share() -> Blow:
            whole = blow.damage_to_target(m for m in blow.modifiers if m != shared)
            return blow.passed_to(unit, half(whole), self.name)

        def step_in() -> None:
            blow.add(shared)
            blow.share = share

        def outlook() -> Outlook:
            return {blow.bearer.id: blow.spread_with(shared), **share().outlook()}

        if isinstance(blow, Strike) and blow.bearer in battle.allies(unit) and unit.on_field:
            yield evolve(self.offer(unit, step_in, blow.bearer), slot=self.name, outlook=outlook)


class SquadPower(Power):
    """Serves a few of the squad, who are chosen only when there are more than that."""

    most: int

    def in_need(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return squad

    def serve(self, battle: Battle, unit: Unit, member: Unit) -> Trigger:
        raise NotImplementedError

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        squad = self.in_need(battle, [unit, *battle.allies(unit)])

        def rally() -> Flow[None]:
            chosen = yield from choose_several(self.name, unit, squad, self.most)
            yield from run(self.serve(battle, unit, member) for member in chosen)

        yield evolve(self.offer(unit, rally), barred=None if squad else "nobody needs it")


class LastDitchEffort(SquadPower, name="Last Ditch Effort"):
    purpose = Purpose.RECOVERY
    once_an_operation = True

    def in_need(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return [member for member in squad if not member.owner and spent_weapons(battle, member)]

    def serve(self, battle: Battle, unit: Unit, member: Unit) -> None:
        for weapon in spent_weapons(battle, member):
            reload(battle, member, weapon)


class StrengthInUnion(SquadPower, name="Strength in Union"):
    guards_allies = True
    any_time = True
    purpose = Purpose.RECOVERY
    once_an_operation = True

    def in_need(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return sorted((member for member in squad if member.damage), key=lambda member: member.left)

    def serve(self, battle: Battle, unit: Unit, member: Unit) -> Flow[None]:
        restore(battle, member, self.name, (yield from roll_die(battle, unit, self.name)))

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        victim = blow.bearer

        def outlook() -> Outlook:
            mended = (min(victim.damage, die) for die in range(1, D10 + 1))
            return {victim.id: Spread.mix(certain(blow.damage - amount) for amount in mended)}

        def mend(rally: Callable[[], Trigger]) -> Flow[None]:
            with blow.updating_defenses():
                yield from run([rally()])

        if victim.damage and victim in (unit, *battle.allies(unit)):
            for option in self.offer_on_turn(battle, unit):
                yield evolve(option, run=partial(mend, option.run), outlook=outlook)


class OnTheDouble(SquadPower, name="On the Double!"):
    def in_need(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return [member for member in squad if not member.effect(self.name)]

    def serve(self, battle: Battle, unit: Unit, member: Unit) -> None:
        battle.add_effect(member, Effect(self.name, Until.ACTED))


class Doubling(Condition, name="On the Double!"):
    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(extra=pace.extra + bool(pace.usual))


class ConfusionInTheRanks(Power, name="Confusion in the Ranks"):
    purpose = Purpose.DEFENCE
    once_an_operation = True

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def confuse() -> None:
            for foe in battle.present:
                if foe.side is not unit.side and not foe.owner:
                    foe.gain(for_a_round(self.name, unit))

        yield self.offer(unit, confuse)


class Confused(Condition, name="Confusion in the Ranks"):
    personal = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)

    def piece_attacking(self, attack: Attack) -> Iterator[Modifier]:
        """Through their owner, so that those launched later are confused too."""
        return self.attacking(attack)


class Exhaustion(Power, name="Exhaustion"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def exhaust(foe: Unit) -> Flow[None]:
            drain(battle, foe, self.name, (yield from roll_die(battle, unit, self.name)))

        for foe in (foe for foe in battle.enemies(unit) if foe.fighting):
            option = self.offer(unit, partial(exhaust, foe), foe)
            yield evolve(option, barred=None if foe.energy else "it has no Energy")


class TheWeakestLink(HostilePower, name="The Weakest Link"):
    pass


class Weakened(Condition, name="The Weakest Link"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ARMOR_HALVED)
