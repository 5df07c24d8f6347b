"""A Match: a fight on foot (pp. 93, 94)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import define, evolve, field

from ggg_tui.season.crew import BODY, Member
from ggg_tui.season.on_foot.attempts import (
    ATTACK,
    HINDRANCES,
    Advantage,
    Attempt,
    Roll,
    Test,
    willpower_tests,
)
from ggg_tui.season.prompts import Flow, Option, Prompt, carry_out
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import KNOCKED_OUT

AMBUSH_DN = 10
LAST_ROUND = 20
IN_A_MATCH, ARMED = "in a Match", "armed"  # Tags.
NO_ACTION = "no Action"  # Returned by an option that does not end the Turn.
SURPRISE = Advantage("Surprise")


class Condition(NamedTuple):
    """Advantages or Disadvantages that last until their creator's next Turn."""

    modifier: Advantage
    creator: Fighter
    incoming: bool = False  # It applies to attacks on the fighter, not to the fighter's Tests.


@define(eq=False)
class Fighter:
    """A pilot or a foe, with the state that lasts only for one Match."""

    member: Member
    ours: bool
    body: str = BODY  # Or the Proxy that takes the Damage.
    out: bool = False
    escaped: bool = False  # It is out because it left.
    loses_turn: bool = False
    conditions: list[Condition] = field(factory=list)
    deathblows_called: set[str] = field(factory=set)  # The Deathblows for this Turn's attack.
    hidden_dn: int = 0  # The DN to find the fighter, or 0 if the fighter is in sight.
    shield: int = 0  # Disadvantages on attacks against its side.
    holding_shield: bool = False  # Whether this Turn was spent on the shield.
    escape: Callable[[], Flow[None]] | None = None  # Gets clear of gas. Foes always try it.

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def left(self) -> int:
        return self.member.plot_armor(self.body)


class FootMatch:
    last_round = LAST_ROUND

    def __init__(
        self, scene: Scene, ours: Sequence[Member], theirs: Sequence[Member], tags: frozenset[str]
    ) -> None:
        self.scene = scene
        self.tags = tags | {IN_A_MATCH}
        self.tension = 1
        self.fighters = [self._enter(member, member in ours) for member in (*ours, *theirs)]
        self.order: list[Fighter] = []  # The Initiative order.
        self.to_act: list[Fighter] = []  # Those who have yet to act in this Round.
        self.delayed: set[Fighter] = set()  # Those who have delayed their Initiative this Round.
        self.surprising: list[Fighter] = []  # Those who have yet to act with Surprise.
        self.waiting: Fighter | None = None  # The pilot whose menu is open.
        self.called_off = False  # The last pilot left, so it was neither won nor lost.
        self.turn_start_effects: list[Callable[[Fighter], Flow[None]]] = []

    def _enter(self, member: Member, ours: bool) -> Fighter:
        proxies = (ability.name for ability in member.abilities if ability.is_proxy(self.tags))
        body = next((name for name in proxies if member.plot_armor(name)), BODY)
        return Fighter(member, ours, body)

    def side(self, ours: bool) -> list[Fighter]:
        return [each for each in self.fighters if each.ours == ours and not each.out]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return self.side(not fighter.ours)

    def targets(self, fighter: Fighter) -> list[Fighter]:
        """The foes who are in sight."""
        return [each for each in self.foes(fighter) if not each.hidden_dn]

    def is_pilot(self, fighter: Fighter) -> bool:
        """Whether a fighter is one of the crew, who at a GM's table may be on either side."""
        return fighter.member in self.scene.run.crew

    def is_played(self, fighter: Fighter) -> bool:
        """Whether a fighter's Actions are asked for."""
        return fighter.ours

    @property
    def over(self) -> bool:
        return not (self.side(ours=True) and self.side(ours=False))

    def play(self, turn: Callable[[Fighter], Iterator[Option]], surprise: int = 0) -> Flow[bool]:
        """Play the Match, and return whether the squad won.

        `turn` gives a pilot's menu. `surprise` is 1 if the squad has it, and -1 if the foes do.
        """
        self.scene.match = self
        lookout = self.lookout() if surprise < 0 else None
        if surprise and not (lookout and (yield from self.scene.test(lookout)).passed):
            self.scene.say("Surprise!", "notice")
            self.surprising = self.side(surprise > 0)
            while self.surprising:
                fighter = self.surprising.pop(0)
                bonus = Condition(SURPRISE, fighter)
                fighter.conditions.append(bonus)
                yield from self._act(fighter, turn)
                fighter.conditions.remove(bonus)
        bonuses = {each: self.initiative_bonus(each) for each in self.fighters}
        self.order = yield from self._ranked(bonuses)
        while not self.over and self.tension <= self.last_round:
            self.announce_round()
            self.to_act, self.delayed = list(self.order), set()
            while self.to_act:
                fighter = self.to_act.pop(0)
                if fighter not in self.delayed:
                    yield from self._begin_turn(fighter)
                yield from self._act(fighter, turn)
            self.tension += 1
        if not self.over:
            self.scene.say("It has gone on too long, and the squad breaks off.", "bad")
        return not self.side(ours=False)

    def announce_round(self) -> None:
        self.scene.say(f"Round {self.tension}", "heading")

    def initiative_bonus(self, fighter: Fighter) -> int:
        return fighter.member.genre if self.is_pilot(fighter) else 0

    def lookout(self) -> Attempt | None:
        """The squad's best attempt to notice an ambush, if it gets one."""
        squad = self.side(ours=True)
        lookouts = (self.attempt_at(each, "Awareness", AMBUSH_DN, "ambush") for each in squad)
        return max(lookouts, key=lambda each: each.chance)

    def roll_initiative(self, fighter: Fighter, bonus: int, cause: str) -> Flow[int]:
        return (yield from self.scene.roll_die(f"{fighter.name}, {cause}")) + bonus

    def _ranked(
        self, bonuses: dict[Fighter, int], cause: str = "Initiative"
    ) -> Flow[list[Fighter]]:
        """Roll Initiative, and give the fighters highest first. Ties roll a bare d10 (p. 97)."""
        results, ranked = {}, []
        for fighter, bonus in bonuses.items():
            results[fighter] = yield from self.roll_initiative(fighter, bonus, cause)
        for result in sorted(set(results.values()), reverse=True):
            tied = [each for each in results if results[each] == result]
            if tied[1:]:
                tied = yield from self._ranked(dict.fromkeys(tied, 0), "to break the tie")
            ranked += tied
        return ranked

    def delay(self, fighter: Fighter, other: Fighter) -> None:
        """Move `fighter` to just after `other`, who has yet to act in this Round."""
        self.order.remove(fighter)
        for fighters in self.order, self.to_act:
            fighters.insert(fighters.index(other) + 1, fighter)
        self.delayed.add(fighter)

    def _begin_turn(self, fighter: Fighter) -> Flow[None]:
        for each in self.fighters:
            each.conditions = [c for c in each.conditions if c.creator is not fighter]
        for effect in list(self.turn_start_effects):
            if not (fighter.out or self.over):
                yield from effect(fighter)

    def _act(self, fighter: Fighter, turn: Callable[[Fighter], Iterator[Option]]) -> Flow[None]:
        if fighter.out or self.over:
            return
        fighter.holding_shield = False
        if fighter.loses_turn:
            fighter.loses_turn = False
        elif self.is_played(fighter):
            while (yield from self._ask(fighter, turn)) == NO_ACTION:
                if fighter.out or self.over:
                    return
            if fighter in self.to_act:
                return
            fighter.deathblows_called.clear()
        else:
            yield from self._foe_acts(fighter)
        if not fighter.holding_shield:
            fighter.shield = max(0, fighter.shield - 1)

    def _ask(self, fighter: Fighter, turn: Callable[[Fighter], Iterator[Option]]) -> Flow[object]:
        self.waiting = fighter
        chosen = yield Prompt(f"{fighter.name}'s Turn", tuple(turn(fighter)))
        self.waiting = None
        return (yield from carry_out(chosen))

    def test(self, fighter: Fighter, attempt: Attempt, *targets: Fighter) -> Flow[Roll]:
        """Make a Test, which the other side's pilots may interrupt, but for its `targets`."""
        pilots = [each.member for each in self.foes(fighter) if each not in targets]
        return self.scene.test_of_foe(attempt, pilots)

    def _foe_acts(self, foe: Fighter) -> Flow[None]:
        """Take a foe's Turn: escape, attack the pilots in rotation, or seek a hidden one."""
        seen = self.targets(foe)
        if foe.escape:
            yield from foe.escape()
        elif seen:
            target = seen[(self.fighters.index(foe) + self.tension) % len(seen)]
            roll = yield from self.test(foe, self.attack(foe, target), target)
            yield from self.hit(target, roll.result, roll.result - target.member.pilot.defense)
        else:
            yield from self.search(foe, self.foes(foe)[0])

    def search_attempt(self, fighter: Fighter, sought: Fighter) -> Attempt:
        return self.attempt_at(fighter, "Awareness", sought.hidden_dn)

    def search(self, fighter: Fighter, sought: Fighter) -> Flow[None]:
        if (yield from self.test(fighter, self.search_attempt(fighter, sought))).passed:
            self.scene.say(f"{sought.name} is found.", "bad" if sought.ours else "good")
            sought.hidden_dn = 0

    def attempt(self, fighter: Fighter, test: Test) -> Attempt:
        modifiers = (c.modifier for c in fighter.conditions if not c.incoming)
        # Hindrances such as darkness never apply to a Willpower Test.
        tags = self.tags.difference(HINDRANCES) if test.attribute == "willpower" else self.tags
        return Attempt(fighter.member, evolve(test, tags=test.tags | tags)).plus(*modifiers)

    def attempt_at(self, fighter: Fighter, name: str, dn: int = 0, *tags: str) -> Attempt:
        return self.attempt(fighter, Test.of(fighter.member.content, name, dn, *tags))

    def attack(self, fighter: Fighter, target: Fighter, kind: str = ATTACK) -> Attempt:
        specialty = "Firearms" if ARMED in self.tags else "Brawling"
        test = Test.of(self.scene.run.content, specialty, target.member.pilot.defense, kind)
        test = evolve(test, bonus=self.tension)
        return self.attempt(fighter, test).plus(*self._cover(target))

    def _cover(self, target: Fighter) -> Iterator[Advantage]:
        if target.body == BODY:
            yield from (Advantage(each.name, -each.cover) for each in target.member.abilities)
        else:
            yield Advantage(target.body, -1)
        yield Advantage("a shield", -max(each.shield for each in self.side(target.ours)))
        yield from (c.modifier for c in target.conditions if c.incoming)

    def hit(self, target: Fighter, result: int, amount: int) -> Flow[int]:
        """Deal an attack's Damage, report a hit that dealt none, and return the amount dealt."""
        dealt = yield from self.damage(target, amount)
        if not dealt and result >= target.member.pilot.defense:
            self.scene.say(f"{target.name} is only grazed, and takes no Damage.")
        return dealt

    def damage(self, target: Fighter, amount: int, *tags: str) -> Flow[int]:
        """Deal Damage, which may defeat the target, and return the amount dealt."""
        before = target.member.broken(target.body)
        hurt = self.scene.hurt(target.member, max(0, amount), frozenset(tags), target.body)
        amount = yield from hurt
        if amount and target.body == BODY:
            yield from self.test_willpower(target, before)
        elif not target.left and amount:
            self._defeat(target)
        return amount

    def test_willpower(self, target: Fighter, broken_before: list[int]) -> Flow[None]:
        """Make the Willpower Tests that Damage has caused. A failure defeats the target."""
        for test in willpower_tests(target.member, broken_before):
            if not (yield from self.test(target, self.attempt(target, test))).passed:
                self._defeat(target)
                break

    def _defeat(self, target: Fighter) -> None:
        target.out = True
        self.scene.say(f"{target.name} is defeated.", "alarm" if target.ours else "good")

    def join(self, member: Member, ours: bool = True) -> None:
        """Bring a pilot into the Match, last in the order."""
        KNOCKED_OUT.clear(member)
        fighter = self._enter(member, ours)
        self.fighters.insert(len([each for each in self.fighters if each.ours]), fighter)
        for fighters in (self.order, self.to_act) if self.order else ():
            fighters.append(fighter)

    def escape(self, fighter: Fighter) -> None:
        fighter.out = fighter.escaped = True
        self.called_off = self.over
        self.scene.say(f"{fighter.name} is suddenly not there.", "notice")

    def give_in(self, ours: bool = True) -> None:
        for fighter in self.side(ours):
            fighter.out = True
