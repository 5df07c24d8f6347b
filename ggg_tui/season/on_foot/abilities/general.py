"""General Traits (pp. 31-33)."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve

from ggg_tui.rules.counts import Counts
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.abilities.bases import SingleUse, SituationalAdvantage
from ggg_tui.season.on_foot.attempts import CHOSEN, Advantage, Attempt, PreRoll, Roll
from ggg_tui.season.on_foot.foot_match import ARMED, Fighter, FootMatch
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.on_foot.test_options import TOGETHER
from ggg_tui.season.prompts import Flow, Option
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import LEADERSHIP, UNHINDERED, Span


class AnimalPerson(SituationalAdvantage, name="Animal Person"):
    on = (("animal", "empathy"),)


class Intimidating(SituationalAdvantage, name="Intimidating"):
    on = (("Intimidation",), ("fright",))


class MakeDo(PilotAbility, name="Make Do"):
    ignored_hindrance = "improvised"


class Performer(SituationalAdvantage, name="Performer"):
    on = (("Presence", "show"),)


class DangerInstinct(SituationalAdvantage, name="Danger Instinct"):
    on = (("awareness", "ambush"),)


class Gamer(SituationalAdvantage, name="Gamer"):
    on = (("game",),)


class Jaded(SituationalAdvantage, name="Jaded"):
    on = (("willpower", "horror"),)


class Shrewd(SituationalAdvantage, name="Shrewd"):
    on = (("resources", "officials"),)


class Streetwise(SituationalAdvantage, name="Streetwise"):
    on = (("resources", "street"),)


class SuperiorImmuneSystem(SituationalAdvantage, name="Superior Immune System"):
    on = (("willpower", "poison"),)


class WeaponExpertise(SituationalAdvantage, name="Weapon Expertise"):
    on = (("weapons",), ("Firearms", ARMED))


class Alluring(SituationalAdvantage, name="Alluring"):
    on = (("charm",),)


class LivingDatabase(SituationalAdvantage, name="Living Database"):
    on = (("lore",),)


class Polyglot(PilotAbility, name="Polyglot"):
    dn: int

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if attempt.has("language"):
            first = Attempt.of(self.member, "Intellect")
            pre_roll = PreRoll(first, lambda result: 1 if result >= self.dn else 0, self.name)
            yield self.alternative(attempt, pre_roll=pre_roll)


class Ingenious(SingleUse, name="Ingenious"):
    advantages: int

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available and attempt.test.skill:
            yield self.alternative(attempt.plus(Advantage(self.name, self.advantages)))


class HardWorkAndGuts(SingleUse, name="Hard Work and Guts"):
    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available:
            yield self.alternative(attempt, unhindered=True)

    def spend(self) -> None:
        super().spend()
        UNHINDERED.add(self.member)


class JackOfAllTrades(SingleUse, name="Jack of all Trades"):
    picked_up = Counts[str](Span.SCENE)  # By the Skill's name.

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available and attempt.test.skill and not attempt.skill_advantages:
            yield self.alternative(attempt.plus(Advantage(self.name)))

    def spent_on(self, scene: Scene, attempt: Attempt, roll: Roll) -> None:
        self.spend()
        self.picked_up.of(attempt.test.skill).add(self.member)

    def modifiers(self, attempt: Attempt) -> Iterator[Advantage]:
        untrained = attempt.skilled and not attempt.skill_advantages
        if untrained and self.picked_up.of(attempt.test.skill).get(self.member):
            yield Advantage(self.name)


class Substitute(SingleUse):
    """Replaces a Test's Attribute. It is spent only when the Test is passed."""

    attribute: ClassVar[str]

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available:
            yield self.alternative(attempt, other_attribute=self.attribute)

    def spent_on(self, scene: Scene, attempt: Attempt, roll: Roll) -> None:
        if roll.passed:
            self.spend()


class Genius(Substitute, name="Genius"):
    attribute = "intellect"


class SpiritOfSteel(Substitute, name="Spirit of Steel"):
    attribute = "willpower"


class SecondChance(SingleUse):
    """Offered after a failed Test, whose roll it replaces with `outcome`."""

    def applies(self, attempt: Attempt) -> bool:
        return True

    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Roll | Flow[Roll]:
        raise NotImplementedError

    def second_chances(self, scene: Scene, attempt: Attempt, failed: Roll) -> Iterator[Option]:
        def act() -> Roll | Flow[Roll]:
            self.spend()
            scene.say(f"{self.member.name}: {self.name}.", "notice")
            return self.outcome(scene, attempt, failed)

        if self.available and self.applies(attempt):
            yield Option(self.name, act, details=(self.rule,), worth=1)


class CommonSense(SecondChance, name="Common Sense"):
    def applies(self, attempt: Attempt) -> bool:
        return attempt.has(CHOSEN)

    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Roll:
        return Roll(failed.result, passed=False, withdrawn=True)


class Gumshoe(SecondChance, name="Gumshoe"):
    def applies(self, attempt: Attempt) -> bool:
        return attempt.has("awareness")

    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Roll:
        return Roll(max(failed.result, attempt.test.dn), passed=True)


class Lucky(SecondChance, name="Lucky"):
    def outcome(self, scene: Scene, attempt: Attempt, failed: Roll) -> Flow[Roll]:
        return scene.throw(attempt.plus(Advantage(self.name)))


class HereAllAlong(SingleUse, name="I was Here all Along"):
    dn: int
    advantages: int

    def aided_attempts(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available and not attempt.has(TOGETHER):
            tries = (Attempt.of(self.member, s, self.dn) for s in ("Stealth", "Deception"))
            first = max(tries, key=lambda each: each.chance)
            # A roll with no DN is offered no second chance, so the odds shown stay exact.
            first = evolve(first, test=evolve(first.test, dn=0))
            pre_roll = PreRoll(
                first, lambda result: self.advantages if result >= self.dn else 0, self.name
            )
            method = f"with {self.member.name} there all along"
            yield self.alternative(attempt, pre_roll=pre_roll, method=method)


class Leadership(SingleUse, name="Leadership"):
    step: int

    def aided_attempts(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available:
            first = Attempt.of(self.member, "Speeches")
            pre_roll = PreRoll(first, lambda result: result // self.step, self.name)
            method = f"with {self.member.name}'s {self.name}"
            yield self.alternative(attempt, pre_roll=pre_roll, method=method)

    def match_actions(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        speech = match.attempt_at(fighter, "Speeches")
        others = [each.member for each in match.side(fighter.ours) if each is not fighter]
        if self.available and others:
            worth = 2.0 * len(others)
            yield self.match_action(speech, lambda: self._rally(match, speech, others), worth)

    def _rally(self, match: FootMatch, speech: Attempt, others: list[Member]) -> Flow[None]:
        self.spend()
        count = (yield from match.scene.test(speech)).result // self.step
        for member in others:
            LEADERSHIP.add(member, count)
        match.scene.say(f"The others have {count:+} on every Test.", "good")


class PsychicPower(PilotAbility, name="Psychic Power"):
    price: int

    def miracle_price(self, amount: int) -> int:
        return self.price
