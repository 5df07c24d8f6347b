"""The Packages that serve the squad: Supportive, Protective, Director, Controller (pp. 49, 50)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.abilities.choices import choose_several
from ggg_tui.abilities.keywords import reload, spent_weapons
from ggg_tui.abilities.powers import FriendlyPower, HostilePower, NextAttack, Power
from ggg_tui.abilities.support import support_upgrades
from ggg_tui.rules.acting import grant_once
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.arithmetic import D10, half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round, run
from ggg_tui.rules.consequence_kinds import ENERGY, Cost
from ggg_tui.rules.counts import Count, Counts
from ggg_tui.rules.damage import deal_damage, drain, restore
from ggg_tui.rules.dice import roll_die
from ggg_tui.rules.hooks import Condition, Trigger
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.stakes import repairs_to
from ggg_tui.rules.state import Body, Effect, Unit, Until
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.turn import Grant


class GotYourBack(FriendlyPower, name="Got your Back"):
    guards_allies = True
    any_time = True
    purpose = Purpose.DEFENSE
    evasion: int
    armor: int

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        ally, effect, bonuses = strike.target, self.effect(unit), _defense_bonuses(self)

        def cover() -> None:
            ally.gain(effect)
            strike.add(*bonuses)

        if ally in self.recipients(battle, unit) and effect not in ally.effects:
            once = self.round_limit_on(battle, ally)
            for option in self.modifying_options(unit, strike, *bonuses):
                yield evolve(option, run=cover, subject=ally, once=once)


def _defense_bonuses(ability: GotYourBack | GotYourBackEffect) -> list[Modifier]:
    gives = ability.gives
    return [gives(Stat.EVASION_BONUS, ability.evasion), gives(Stat.ARMOR_BONUS, ability.armor)]


class GotYourBackEffect(Condition, name="Got your Back"):
    given_by_gm = True
    evasion: int
    armor: int

    def defending(self, attack: Attack) -> Iterable[Modifier]:
        return _defense_bonuses(self)


class GuidingHand(FriendlyPower, name="Guiding Hand"):
    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return [ally for ally in battle.allies(unit) if ally.body is not Body.CORE]


class GuidingHandEffect(NextAttack, name="Guiding Hand"):
    given_by_gm = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE)


class RetroactivelyPrepared(Power, name="Retroactively Prepared"):
    purpose = Purpose.RECOVERY

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for upgrade in support_upgrades(battle, unit):
            yield self.offer(unit, partial(upgrade.uses_spent.add, unit, -1), upgrade.gear)


class ComeAtMeBro(Power, name="Come at Me Bro"):
    works_in_core = False
    purpose = Purpose.DEFENSE

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def challenge() -> None:
            for ally in battle.allies(unit):
                ally.remove_effects(self.name)
            unit.gain(for_a_round(self.name, unit, battle.state.round))

        barred = None if battle.allies(unit) else "no Ally to guard"
        barred = "already in force" if unit.effect(self.name) else barred
        yield self.offer(unit, challenge, barred=barred)


class ComeAtMeBroEffect(Condition, name="Come at Me Bro"):
    answered = Counts[int, str](label="")  # By the challenge's Round, and the foe's identity.
    guards_allies = True

    def _answers(self, battle: Battle, aftermath: Aftermath) -> Count:
        return self.answered.of(self.effect.amount, battle.identity(aftermath.attacker))

    def foresee_reply(self, battle: Battle, unit: Unit, aftermath: Aftermath) -> Grant | None:
        provoked = aftermath.strikes and any(map(aftermath.was_against, battle.allies(unit)))
        if provoked and not self._answers(battle, aftermath).get(unit):
            return Grant(self.name, ATTACK, target=aftermath.attacker.id)
        return None

    def on_any_offensive_action(
        self, battle: Battle, unit: Unit, aftermath: Aftermath
    ) -> Flow[None]:
        if grant := self.foresee_reply(battle, unit, aftermath):
            yield from grant_once(battle, unit, grant, self._answers(battle, aftermath))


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

        def outlook() -> Outlook:
            return {**blow.outlook(), foe.id: certain(min(blow.damage, unit.left))}

        if foe.on_field:
            once = self.used_against.of(battle.identity(foe))
            retaliate = partial(blow.afterwards.append, share)
            yield evolve(self.offer(unit, retaliate, foe, once=once), outlook=outlook)


class TakeOneForTheTeam(Power, name="Take One for the Team"):
    guards_allies = True
    purpose = Purpose.DEFENSE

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
            yield evolve(self.offer(unit, step_in, blow.bearer, slot=self.name), outlook=outlook)


class SquadPower(Power):
    """A Power that helps up to `most` of the squad. Its user chooses if more could use it."""

    most: int

    def candidates(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return squad

    def apply(self, battle: Battle, unit: Unit, member: Unit) -> Trigger:
        raise NotImplementedError

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        squad = self.candidates(battle, [unit, *battle.allies(unit)])

        def help_squad() -> Flow[None]:
            chosen = yield from choose_several(self.name, unit, squad, self.most)
            yield from run(self.apply(battle, unit, member) for member in chosen)

        yield self.offer(unit, help_squad, barred=None if squad else "nobody needs it")


class LastDitchEffort(SquadPower, name="Last Ditch Effort"):
    purpose = Purpose.RECOVERY
    once_an_operation = True

    def candidates(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return [member for member in squad if not member.owner and spent_weapons(battle, member)]

    def apply(self, battle: Battle, unit: Unit, member: Unit) -> None:
        for weapon in spent_weapons(battle, member):
            reload(battle, member, weapon)


class StrengthInUnion(SquadPower, name="Strength in Union"):
    guards_allies = True
    any_time = True
    purpose = Purpose.RECOVERY
    once_an_operation = True

    def candidates(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return sorted((member for member in squad if member.damage), key=lambda member: member.left)

    def apply(self, battle: Battle, unit: Unit, member: Unit) -> Flow[None]:
        die = yield from roll_die(battle, unit, self.name, outlook=repairs_to(member))
        restore(battle, member, self.name, die)

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        victim = blow.bearer

        def outlook() -> Outlook:
            repairs = (min(victim.damage, die) for die in range(1, D10 + 1))
            return {victim.id: Spread.mix(certain(blow.damage - amount) for amount in repairs)}

        def repair(help_squad: Callable[[], Trigger]) -> Flow[None]:
            with blow.updating_defenses():
                yield from run([help_squad()])

        if victim.damage and victim in (unit, *battle.allies(unit)):
            for option in self.offer_on_turn(battle, unit):
                yield evolve(option, run=partial(repair, option.run), outlook=outlook)


class OnTheDouble(SquadPower, name="On the Double!"):
    def candidates(self, battle: Battle, squad: list[Unit]) -> list[Unit]:
        return [member for member in squad if not member.effect(self.name)]

    def apply(self, battle: Battle, unit: Unit, member: Unit) -> None:
        battle.add_effect(member, Effect(self.name, Until.ACTED))


class OnTheDoubleEffect(Condition, name="On the Double!"):
    given_by_gm = True

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(extra=pace.extra + 1) if pace.usual else pace


class ConfusionInTheRanks(Power, name="Confusion in the Ranks"):
    purpose = Purpose.DEFENSE
    once_an_operation = True

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def confuse() -> None:
            for foe in battle.present:
                if foe.side is not unit.side and not foe.owner:
                    foe.gain(for_a_round(self.name, unit))

        yield self.offer(unit, confuse)


class ConfusionInTheRanksEffect(Condition, name="Confusion in the Ranks"):
    given_by_gm = True
    personal = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)

    def piece_attacking(self, attack: Attack) -> Iterator[Modifier]:
        # The effect is on their owner, so that pieces launched later are confused too.
        return self.attacking(attack)


class Exhaustion(Power, name="Exhaustion"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def exhaust(foe: Unit) -> Flow[None]:
            drain(battle, foe, self.name, (yield from roll_die(battle, unit, self.name)))

        for foe in (foe for foe in battle.enemies(unit) if foe.fighting):
            barred = None if foe.energy else "it has no Energy"
            option = self.offer(unit, partial(exhaust, foe), foe, barred=barred)
            option.foresee = partial(self._foresee, foe)
            yield option

    def _foresee(self, foe: Unit) -> Iterator[Cost]:
        yield Cost(foe.id, self.name, ENERGY, min(D10, foe.energy), exact=False)


class TheWeakestLink(HostilePower, name="The Weakest Link"):
    pass


class TheWeakestLinkEffect(Condition, name="The Weakest Link"):
    given_by_gm = True

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ARMOR_HALVED)
