"""Equipment (pp. 37-39). The Ether Drive is with the Miracles."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season.asking import Flow, Option
from ggg_tui.season.crew import Span
from ggg_tui.season.on_foot.attempts import Attempt, Edge, Lead, Test
from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch
from ggg_tui.season.on_foot.healing import AT_BASE, healing_test, layer_name, treat
from ggg_tui.season.on_foot.talent import Talent
from ggg_tui.season.on_foot.talents.kinds import Knack, Once, Proof
from ggg_tui.season.on_foot.test_options import explained
from ggg_tui.season.scene import Scene


class FirstAidNanomachines(Talent, name="First-Aid Nanomachines"):
    doses: int

    def cures(self, scene: Scene) -> Iterator[Option]:
        member = self.member
        taken = member.used(Span.EPISODE, self.name)

        def dose(attempt: Attempt, layer: int) -> Flow[None]:
            member.use(Span.EPISODE, self.name)
            roll = yield from treat(scene, attempt, member, layer)
            if taken and not roll.passed:
                scene.hurt(member, half(roll.short))

        for layer in range(LAYERS):
            if member.layers()[layer] and taken < self.doses:
                attempt = Attempt(member, healing_test(layer, "equipment"))
                yield Option(
                    f"{member.name}: nanomachines, {layer_name(layer)}",
                    partial(dose, attempt, layer),
                    chance=attempt.chance,
                    details=(*explained(attempt), self.rule),
                    worth=float(attempt.chance) - 0.4 * bool(taken),
                )


class OmniCounter(Talent, name="Omni-Counter"):
    rough: int
    exact: int

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        def gives(result: int) -> int:
            return (result >= self.rough) + (result >= self.exact)

        if attempt.has("unseen"):
            lead = Lead(Attempt(self.member, Test.of("Electronics")), gives, self.name)
            yield evolve(attempt, lead=lead, by=f"by {self.name}", price=self.trait.entry.text)


class BodySuit(Proof, name="Body Suit"):
    guard = 1
    against = frozenset({"vacuum", "heat", "cold"})


class EnergyShield(Once, name="Energy Shield"):
    step: int

    def moves(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        attempt = match.attempt(fighter, Test.of("Electronics"))
        if self.fresh:
            yield self.move(attempt, partial(self._raise, match, fighter, attempt))
        elif fighter.shield:
            yield Option("Hold the shield", partial(setattr, fighter, "holding", True))

    def _raise(self, match: FootMatch, fighter: Fighter, attempt: Attempt) -> Flow[None]:
        self.spend()
        fighter.shield = 1 + (yield from match.scene.test(attempt)).result // self.step
        fighter.holding = True
        match.scene.say(f"Attacks on the squad have {-fighter.shield:+}.", "good")


class MasterworkTool(Knack, name="Masterwork Tool"):
    def applies(self, attempt: Attempt) -> bool:
        return attempt.has(self.trait.choice)


class DigitalAide(Knack, name="Digital Aide"):
    on = (("Electronics",),)


class InvisibilityDevice(Once, name="Invisibility Device"):
    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh and attempt.has("Stealth"):
            yield self.way(attempt.plus(Edge(self.name)))

    def moves(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        if self.fresh:
            attempt = match.attempt(fighter, Test.of("Camouflage")).plus(Edge(self.name))
            yield self.move(attempt, partial(self._vanish, match, fighter, attempt))

    def _vanish(self, match: FootMatch, fighter: Fighter, attempt: Attempt) -> Flow[None]:
        self.spend()
        fighter.hidden = (yield from match.scene.test(attempt)).result
        match.scene.say(f"{fighter.name} vanishes.", "good")


class PersonalFacility(Knack, name="Personal Facility"):
    def applies(self, attempt: Attempt) -> bool:
        return any(attempt.has(AT_BASE, skill) for skill in self.trait.choice.split(", "))


class IcarusArmor(Knack, name="Icarus-Class Powered Armor"):
    guard = 1
    on = (("Athletics",),)


class ArmoredLandVehicle(Knack, name="Armored Land Vehicle"):
    on = (("Driving",),)

    def is_proxy(self, tags: frozenset[str]) -> bool:
        return "outdoors" in tags


class BackupBodies(Once, name="Backup Bodies"):
    span = Span.ARC

    def cures(self, scene: Scene) -> Iterator[Option]:
        def wake() -> None:
            self.spend()
            self.member.heal(*range(LAYERS))
            scene.say(f"{self.member.name} wakes up in a new body.", "good")

        if self.fresh and any(self.member.layers()):
            label = f"{self.member.name}: a new body"
            yield Option(label, wake, details=(self.rule,), worth=self.member.layers()[-1])


class ChemicalWeapon(Once, name="Miniature Chemical Weapon"):
    rounds: int
    dn: int
    escape: int

    def moves(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        if self.fresh:
            dash, worth = self._dash(match, fighter), 2.0 * len(match.foes(fighter))
            yield self.move(dash, partial(self._throw, match), worth)

    def _dash(self, match: FootMatch, fighter: Fighter) -> Attempt:
        return match.attempt(fighter, Test.of("Running", self.escape))

    def _throw(self, match: FootMatch) -> Flow[None]:
        self.spend()
        match.scene.say("Gas fills the air.", "notice")
        caught = {each: self.rounds for each in match.fighters if not each.out}

        def flee(fighter: Fighter) -> Flow[None]:
            if (yield from match.scene.test(self._dash(match, fighter))).passed:
                caught[fighter] = 0

        def choke(fighter: Fighter) -> Flow[None]:
            fighter.escape = partial(flee, fighter) if caught.get(fighter) else None
            if fighter.escape:
                caught[fighter] -= 1
                test = match.attempt(fighter, Test.of("Willpower", self.dn, "poison"))
                yield from match.damage(
                    fighter, (yield from match.scene.test(test)).short, "poison"
                )

        for fighter in match.side(ours=True):
            yield from flee(fighter)
        match.upkeep.append(choke)
