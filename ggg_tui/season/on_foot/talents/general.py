"""General Traits (pp. 31-33)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve

from ggg_tui.season.asking import Flow, Option
from ggg_tui.season.crew import Member, Span
from ggg_tui.season.on_foot.attempts import RALLIED, UNHINDERED, Attempt, Edge, Lead, Roll, Test
from ggg_tui.season.on_foot.foot_match import ARMED, Fighter, FootMatch
from ggg_tui.season.on_foot.talent import Talent
from ggg_tui.season.on_foot.talents.kinds import Knack, Once
from ggg_tui.season.on_foot.test_options import CHOSEN, TOGETHER
from ggg_tui.season.scene import Rescue, Scene


class AnimalPerson(Knack, name="Animal Person"):
    on = (("animal", "empathy"),)


class Intimidating(Knack, name="Intimidating"):
    on = (("Intimidation",), ("fright",))


class MakeDo(Talent, name="Make Do"):
    copes_with = "improvised"


class Performer(Knack, name="Performer"):
    on = (("Presence", "show"),)


class DangerInstinct(Knack, name="Danger Instinct"):
    on = (("awareness", "ambush"),)


class Gamer(Knack, name="Gamer"):
    on = (("game",),)


class Jaded(Knack, name="Jaded"):
    on = (("willpower", "horror"),)


class Shrewd(Knack, name="Shrewd"):
    on = (("resources", "officials"),)


class Streetwise(Knack, name="Streetwise"):
    on = (("resources", "street"),)


class SuperiorImmuneSystem(Knack, name="Superior Immune System"):
    on = (("willpower", "poison"),)


class WeaponExpertise(Knack, name="Weapon Expertise"):
    on = (("weapons",), ("Firearms", ARMED))


class Alluring(Knack, name="Alluring"):
    on = (("charm",),)


class LivingDatabase(Knack, name="Living Database"):
    on = (("lore",),)


class Polyglot(Talent, name="Polyglot"):
    dn: int

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if attempt.has("language"):
            first = Attempt(self.member, Test.of("Intellect"))
            lead = Lead(first, lambda result: int(result >= self.dn), self.name)
            yield evolve(attempt, lead=lead, by=f"by {self.name}", price=self.trait.entry.text)


class Ingenious(Once, name="Ingenious"):
    advantages: int

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh and attempt.test.skill:
            yield self.way(attempt.plus(Edge(self.name, self.advantages)))


class HardWorkAndGuts(Once, name="Hard Work and Guts"):
    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh:
            yield self.way(attempt, unhindered=True)

    def spend(self) -> None:
        super().spend()
        self.member.use(Span.SCENE, UNHINDERED)


class JackOfAllTrades(Once, name="Jack of all Trades"):
    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh and attempt.test.skill and not attempt.training:
            yield self.way(attempt.plus(Edge(self.name)))

    def spent_on(self, scene: Scene, attempt: Attempt, roll: Roll) -> None:
        self.spend()
        self.member.use(Span.SCENE, attempt.test.skill)

    def edges(self, attempt: Attempt) -> Iterator[Edge]:
        untrained = attempt.skilled and not attempt.training
        if untrained and self.member.used(Span.SCENE, attempt.test.skill):
            yield Edge(self.name)


class Substitute(Once):
    attribute: ClassVar[str]

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh:
            yield self.way(attempt, instead=self.attribute)

    def spent_on(self, scene: Scene, attempt: Attempt, roll: Roll) -> None:
        if roll.passed:
            self.spend()


class Genius(Substitute, name="Genius"):
    attribute = "intellect"


class SpiritOfSteel(Substitute, name="Spirit of Steel"):
    attribute = "willpower"


class SecondChance(Once):
    def applies(self, attempt: Attempt) -> bool:
        return True

    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Roll:
        raise NotImplementedError

    def rescues(self, attempt: Attempt, failed: Roll) -> Iterator[Rescue]:
        def act(scene: Scene) -> Roll:
            self.spend()
            scene.say(f"{self.member.name}: {self.name}.", "notice")
            return self.outcome(scene, attempt, failed)

        if self.fresh and self.applies(attempt):
            yield Rescue(self.name, self.trait.entry.text, act)


class CommonSense(SecondChance, name="Common Sense"):
    def applies(self, attempt: Attempt) -> bool:
        return attempt.has(CHOSEN)

    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Roll:
        return Roll(failed.result, passed=False, void=True)


class Gumshoe(SecondChance, name="Gumshoe"):
    def applies(self, attempt: Attempt) -> bool:
        return attempt.has("awareness")

    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Roll:
        return Roll(max(failed.result, attempt.test.dn), passed=True)


class Lucky(SecondChance, name="Lucky"):
    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Roll:
        return scene.throw(attempt.plus(Edge(self.name)))


class HereAllAlong(Once, name="I was Here all Along"):
    dn: int
    advantages: int

    def aids(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh and not attempt.has(TOGETHER):
            tries = (Attempt(self.member, Test.of(s, self.dn)) for s in ("Stealth", "Deception"))
            first = max(tries, key=lambda each: each.chance)
            # With no DN of its own it has no second chance, and so the odds stay exact.
            first = evolve(first, test=evolve(first.test, dn=0))
            lead = Lead(first, lambda result: self.advantages * (result >= self.dn), self.name)
            yield self.way(attempt, lead=lead, by=f"with {self.member.name} there all along")


class Leadership(Once, name="Leadership"):
    step: int

    def aids(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh:
            first = Attempt(self.member, Test.of("Speeches"))
            lead = Lead(first, lambda result: result // self.step, self.name)
            yield self.way(attempt, lead=lead, by=f"with {self.member.name}'s {self.name}")

    def moves(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        speech = match.attempt(fighter, Test.of("Speeches"))
        others = [each.member for each in match.side(ours=True) if each is not fighter]
        if self.fresh and others:
            yield self.move(speech, lambda: self._rally(match, speech, others), 2.0 * len(others))

    def _rally(self, match: FootMatch, speech: Attempt, others: list[Member]) -> Flow[None]:
        self.spend()
        count = (yield from match.scene.test(speech)).result // self.step
        for member in others:
            member.use(Span.SCENE, RALLIED, count)
        match.scene.say(f"The others have {count:+} on every Test.", "good")


class PsychicPower(Talent, name="Psychic Power"):
    price: int

    def miracle_price(self, amount: int) -> int:
        return self.price
