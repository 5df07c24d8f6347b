"""Equipment (pp. 37-39). The Ether Drive is with the Miracles."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season.on_foot.abilities.bases import Immunity, SingleUse, SituationalAdvantage
from ggg_tui.season.on_foot.attempts import Advantage, Attempt, PreRoll
from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch
from ggg_tui.season.on_foot.healing import AT_BASE, healing_test, layer_name, treat
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.on_foot.test_options import explain
from ggg_tui.season.prompts import Flow, Option
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import Span


class FirstAidNanomachines(PilotAbility, name="First-Aid Nanomachines"):
    doses: int

    def treatments(self, scene: Scene) -> Iterator[Option]:
        member = self.member
        taken = self.times_used.get(member)

        def dose(attempt: Attempt, layer: int) -> Flow[None]:
            self.times_used.add(member)
            roll = yield from treat(scene, attempt, member, layer)
            if taken and not roll.passed:
                yield from scene.hurt(member, half(roll.shortfall))

        for layer in range(LAYERS):
            if member.layers()[layer] and taken < self.doses:
                attempt = Attempt(member, healing_test(self.member.content, layer, "equipment"))
                yield Option(
                    f"{member.name}: nanomachines, {layer_name(layer)}",
                    partial(dose, attempt, layer),
                    chance=attempt.chance,
                    details=(*explain(attempt), self.rule),
                    worth=float(attempt.chance) - (0.4 if taken else 0),
                )


class OmniCounter(PilotAbility, name="Omni-Counter"):
    rough: int
    exact: int

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        def advantages_for(result: int) -> int:
            return sum(1 for dn in (self.rough, self.exact) if result >= dn)

        if attempt.has("unseen"):
            pre_roll = PreRoll(Attempt.of(self.member, "Electronics"), advantages_for, self.name)
            yield self.alternative(attempt, pre_roll=pre_roll)


class BodySuit(Immunity, name="Body Suit"):
    cover = 1
    against = frozenset({"vacuum", "heat", "cold"})


class EnergyShield(SingleUse, name="Energy Shield"):
    step: int

    def match_actions(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        attempt = match.attempt_at(fighter, "Electronics")
        if self.available:
            yield self.match_action(attempt, partial(self._raise, match, fighter, attempt))
        elif fighter.shield:
            yield Option("Hold the shield", partial(setattr, fighter, "holding_shield", True))

    def _raise(self, match: FootMatch, fighter: Fighter, attempt: Attempt) -> Flow[None]:
        self.spend()
        fighter.shield = 1 + (yield from match.scene.test(attempt)).result // self.step
        fighter.holding_shield = True
        side = "the squad" if fighter.ours else f"{fighter.name}'s side"
        match.scene.say(f"Attacks on {side} have {-fighter.shield:+}.", "good")


class MasterworkTool(SituationalAdvantage, name="Masterwork Tool"):
    def applies(self, attempt: Attempt) -> bool:
        return attempt.has(self.trait.choice)


class DigitalAide(SituationalAdvantage, name="Digital Aide"):
    on = (("Electronics",),)


class InvisibilityDevice(SingleUse, name="Invisibility Device"):
    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available and attempt.has("Stealth"):
            yield self.alternative(attempt.plus(Advantage(self.name)))

    def match_actions(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        if self.available:
            attempt = match.attempt_at(fighter, "Camouflage").plus(Advantage(self.name))
            yield self.match_action(attempt, partial(self._vanish, match, fighter, attempt))

    def _vanish(self, match: FootMatch, fighter: Fighter, attempt: Attempt) -> Flow[None]:
        self.spend()
        fighter.hidden_dn = (yield from match.scene.test(attempt)).result
        match.scene.say(f"{fighter.name} vanishes.", "good")


class PersonalFacility(SituationalAdvantage, name="Personal Facility"):
    def applies(self, attempt: Attempt) -> bool:
        return any(attempt.has(AT_BASE, skill) for skill in self.trait.choice.split(", "))


class IcarusArmor(SituationalAdvantage, name="Icarus-Class Powered Armor"):
    cover = 1
    on = (("Athletics",),)


class ArmoredLandVehicle(SituationalAdvantage, name="Armored Land Vehicle"):
    on = (("Driving",),)

    def is_proxy(self, tags: frozenset[str]) -> bool:
        return "outdoors" in tags


class BackupBodies(SingleUse, name="Backup Bodies"):
    span = Span.ARC

    def treatments(self, scene: Scene) -> Iterator[Option]:
        def wake() -> None:
            self.spend()
            self.member.heal(*range(LAYERS))
            scene.say(f"{self.member.name} wakes up in a new body.", "good")

        if self.available and any(self.member.layers()):
            label = f"{self.member.name}: a new body"
            yield Option(label, wake, details=(self.rule,), worth=self.member.layers()[-1])


class ChemicalWeapon(SingleUse, name="Miniature Chemical Weapon"):
    rounds: int
    dn: int
    escape: int

    def match_actions(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        if self.available:
            escape, worth = self._escape_attempt(match, fighter), 2.0 * len(match.foes(fighter))
            yield self.match_action(escape, partial(self._throw, match, fighter.ours), worth)

    def _escape_attempt(self, match: FootMatch, fighter: Fighter) -> Attempt:
        return match.attempt_at(fighter, "Running", self.escape)

    def _throw(self, match: FootMatch, ours: bool) -> Flow[None]:
        self.spend()
        match.scene.say("Gas fills the air.", "notice")
        caught = {each: self.rounds for each in match.fighters if not each.out}

        def flee(fighter: Fighter) -> Flow[None]:
            if (yield from match.scene.test(self._escape_attempt(match, fighter))).passed:
                caught[fighter] = 0

        def choke(fighter: Fighter) -> Flow[None]:
            fighter.escape = partial(flee, fighter) if caught.get(fighter) else None
            if fighter.escape:
                caught[fighter] -= 1
                attempt = match.attempt_at(fighter, "Willpower", self.dn, "poison")
                roll = yield from match.scene.test(attempt)
                yield from match.damage(fighter, roll.shortfall, "poison")

        for fighter in match.side(ours):
            yield from flee(fighter)
        match.turn_start_effects.append(choke)
