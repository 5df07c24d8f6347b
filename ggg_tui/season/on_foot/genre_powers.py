"""The default Genre Powers in a Scene (p. 102). `match_powers` has those of a Match's Turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from ggg_tui.builder.pilot_recipes import TRAITS, pp_left
from ggg_tui.data import pilot_rules
from ggg_tui.data.pilot import Trait
from ggg_tui.rules.sheet import Kind, Tier
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import CHOSEN, Advantage, Attempt, Roll
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.on_foot.themes import use_theme
from ggg_tui.season.prompts import Message, Option
from ggg_tui.season.spans import KNOCKED_OUT

if TYPE_CHECKING:
    from ggg_tui.season.scenes.scene import Scene

DATA_ANALYST, LIVE_ANOTHER_DAY = "Data Analyst", "Live Another Day"
MID_SCENE_UPGRADE, NOT_SO_FAST = "Mid-Scene Upgrade", "Not so Fast"
SYNCHRO_ATTACK, TRY_AGAIN = "Synchro Attack", "Try Again"
POINT_WORTH = 0.6  # Of a Genre Point to the autopilot. A Power costs one, and forgoes another.
WORTH_OF_A_PP = 0.04
MOST_UPGRADES = 2  # The Traits that are listed for one Test.
_BOUGHT_LATER = ("general", "equipment", "deathblow")  # Groups of Traits.


class Stakes(NamedTuple):
    """The Themes of the choice being played, and what winning and losing are worth."""

    themes: tuple[str, ...] = ()
    gain: float = 0
    loss: float = 0


class Payer(NamedTuple):
    """A pilot who may use a Power now, and the Theme that it would draw on."""

    scene: Scene
    member: Member
    theme: str

    @property
    def price(self) -> str:
        return f"{self.member.name} spends a Genre Point, and gains none for {self.theme}."

    def spend(self, power: str) -> None:
        use_theme(self.scene.run, self.member, self.theme, -1)
        self.scene.say(f"{self.member.name} draws on {self.theme}: {power}!", "genre")

    def option(self, power: str, act: Callable[[], object], rule: str, gain: float = 0) -> Option:
        """The option to pay for a Power and then `act`. `gain` is its worth before its price."""

        def use() -> object:
            self.spend(power)
            return act()

        details = Message(rule), Message(self.price, "notice")
        return Option(power, use, details=details, worth=gain - 2 * POINT_WORTH, priced=True)

    def attempt(
        self, power: str, shown: Attempt, method: str, begin: Callable[[], Attempt]
    ) -> Attempt:
        """A way to make a Test by a Power. Once it is paid for, `begin` gives what to roll."""

        def prepare() -> Attempt:
            self.spend(power)
            return begin()

        price = f"{self.price} {shown.price}".rstrip()
        penalty = shown.penalty + POINT_WORTH
        return evolve(shown, method=method, price=price, penalty=penalty, prepare=prepare)


def payer(scene: Scene, member: Member, themes: Sequence[str]) -> Payer | None:
    """The pilot as a user of Powers, if they have a Genre Point and an unused Theme of these.

    A pilot has three Themes, which makes the limit of three Powers in an Intermission.
    """
    theme = scene.unused_theme(member, themes) if themes and member in scene.run.crew else ""
    return Payer(scene, member, theme) if theme and member.genre else None


# Before a Test.


def attempts(
    scene: Scene, plain: Attempt, themes: Sequence[str], allies: Sequence[Member] = ()
) -> Iterator[Attempt]:
    """The ways in which the pilot's Powers could improve on a Test. By default all may join in."""
    if user := payer(scene, plain.member, themes):
        joint = (synchro_attack(user, plain, other) for other in allies or scene.able)
        best = max(filter(None, joint), key=lambda each: each.chance, default=None)
        upgrades = sorted(_upgrades(user, plain), key=lambda each: (-each.chance, each.penalty))
        found = filter(None, (best, *upgrades[:MOST_UPGRADES]))
        yield from (each for each in found if each.improves_on(plain))


def arrivals(scene: Scene, themes: Sequence[str]) -> Iterator[Payer]:
    """The pilots who are knocked out, and could come back by Live Another Day."""
    absent = (each for each in scene.run.living if each not in scene.able)
    return filter(None, (payer(scene, each, themes) for each in absent))


def on_arrival(user: Payer, plain: Attempt) -> Attempt:
    """The attempt of a pilot who comes back to make it."""

    def come_back() -> Attempt:
        KNOCKED_OUT.clear(user.member)
        return plain

    method = f"{user.member.name}, by {LIVE_ANOTHER_DAY}"
    return user.attempt(LIVE_ANOTHER_DAY, plain, method, come_back)


def synchro_attack(user: Payer, plain: Attempt, other: Member) -> Attempt | None:
    """The attempt with another pilot's ranks in its Skill added, if they have any."""
    ranks = evolve(plain, member=other).skill_advantages
    if other is plain.member or not ranks:
        return None
    joint = evolve(
        plain.plus(Advantage(f"{other.name}'s {plain.test.skill}", ranks)), partner=other
    )
    return user.attempt(
        SYNCHRO_ATTACK, joint, f"by {SYNCHRO_ATTACK} with {other.name}", lambda: joint
    )


def new_traits(member: Member, skill: str = "") -> Iterator[PilotAbility]:
    """The Traits that a pilot with no debt lacks, at their cheapest. Some are for one `skill`."""
    if pp_left(member.draft) < 0:
        return
    owned = {trait.name for trait in member.traits}
    choices = {"": "", "rank": "1"} | ({"skill": skill} if skill else {})
    for entry in member.content.of_kind(Kind.TRAIT).values():
        if entry.group in _BOUGHT_LATER and entry.choice in choices and entry.name not in owned:
            yield PilotAbility.registry[entry.name](member, Trait(entry, choices[entry.choice]))


def could_buy(member: Member, trait: Trait) -> bool:
    """Whether a Trait would break no build rule once there were the PP for it."""
    pilot, arc, xp = member.pilot, member.draft.sheet.arc, member.draft.build.xp + trait.cost
    grown = pilot._replace(traits=(*pilot.traits, trait))
    before, after = (set(pilot_rules.problems(each, Tier.PC, arc, xp)) for each in (pilot, grown))
    return after <= before


def purchase_words(trait: Trait) -> str:
    return f"The pilot keeps {trait}, and must pay {trait.cost} PP for it before anything else."


def buy(scene: Scene, member: Member, trait: Trait) -> None:
    member.draft = member.draft.adding(TRAITS, str(trait))
    scene.tell(Message(f"{member.name} turns out to have {trait}, for {trait.cost} PP.", "good"))


def _upgrades(user: Payer, plain: Attempt) -> Iterator[Attempt]:
    def begin(trait: Trait, rolled: Attempt) -> Attempt:
        buy(user.scene, user.member, trait)
        return rolled

    for ability in new_traits(user.member, plain.test.skill):
        trait, ways = ability.trait, [(each, each) for each in ability.alternatives(plain)]
        if modifiers := tuple(ability.modifiers(plain)):  # Once it is bought, it adds them itself.
            ways.append((plain.plus(*modifiers), plain))
        for shown, rolled in ways if ways and could_buy(user.member, trait) else ():
            shown = evolve(shown, price=purchase_words(trait), penalty=WORTH_OF_A_PP * trait.cost)
            method = f"by {MID_SCENE_UPGRADE}: {trait.name}"
            yield user.attempt(MID_SCENE_UPGRADE, shown, method, partial(begin, trait, rolled))


# After a roll.


def second_chances(scene: Scene, attempt: Attempt, failed: Roll) -> Iterator[Option]:
    """What Powers could do about a pilot's failed Test."""
    themes, gain, loss = scene.stakes
    if not (user := payer(scene, attempt.member, themes)):
        return
    at_stake = gain - loss if attempt.has(CHOSEN) else 0
    again = evolve(attempt.plus(Advantage(TRY_AGAIN)), earlier_steps=())
    rule, worth = "Roll the Test again, with an Advantage.", float(again.chance) * at_stake
    option = user.option(TRY_AGAIN, partial(scene.throw, again), rule, worth)
    yield evolve(option, chance=again.chance)
    if attempt.test.against is not None and (chance := attempt.interruption_chance(failed.result)):
        rule, worth = "The other side rolls again, at a Disadvantage.", float(chance) * at_stake
        option = user.option(NOT_SO_FAST, partial(scene.interrupt, attempt, failed), rule, worth)
        yield evolve(option, chance=chance)
    if attempt.has(CHOSEN):
        rule = "Slip out of the Scene, with no loss and no Damage."
        gone = Roll(failed.result, passed=False, withdrawn=True)
        yield user.option(LIVE_ANOTHER_DAY, lambda: gone, rule, -loss)


def interruptions(scene: Scene, attempt: Attempt, pilots: Iterable[Member]) -> Iterator[Option]:
    """Not so Fast for each of these pilots, against a Test that a foe has passed."""
    again = attempt.plus(Advantage(NOT_SO_FAST, -1))
    for user in filter(None, (payer(scene, each, scene.stakes.themes) for each in pilots)):
        rule = f"{attempt.member.name} rolls again, at a Disadvantage."
        option = user.option(NOT_SO_FAST, partial(scene.throw, again), rule)
        yield evolve(option, label=f"{user.member.name}: {NOT_SO_FAST}", chance=1 - again.chance)
