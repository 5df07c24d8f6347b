"""A Match: a fight on foot (pp. 93, 94)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import define, evolve, field

from ggg_tui.season.asking import Flow, Option, ask
from ggg_tui.season.crew import BODY, Member
from ggg_tui.season.on_foot.attempts import ATTACK, HINDRANCES, Attempt, Edge, Test, willpower_tests
from ggg_tui.season.scene import Scene

AMBUSH_DN = 10
LAST_ROUND = 20
IN_A_MATCH, ARMED = "in a Match", "armed"  # Tags.
NO_ACTION = "no Action"  # What an option gives if the Turn goes on after it.


class Mark(NamedTuple):
    """An edge that lasts until the next Turn of the one who made it."""

    edge: Edge
    maker: Fighter
    incoming: bool  # On attacks against the holder, and not on the holder's own Tests.


@define(eq=False)
class Fighter:
    member: Member
    ours: bool
    body: str = BODY  # Or the Proxy that takes the Damage.
    out: bool = False
    marks: list[Mark] = field(factory=list)
    called: set[str] = field(factory=set)  # The Deathblows for this Turn's attack.
    hidden: int = 0  # The DN to find it.
    shield: int = 0  # Disadvantages on attacks against its side.
    holding: bool = False  # Whether this Turn was spent on the shield.
    escape: Callable[[], Flow[None]] | None = None  # A foe must do it, and a pilot may.

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def left(self) -> int:
        return self.member.plot_armor(self.body)


class FootMatch:
    def __init__(
        self, scene: Scene, ours: Sequence[Member], theirs: Sequence[Member], tags: frozenset[str]
    ) -> None:
        self.scene = scene
        self.tags = tags | {IN_A_MATCH}
        self.tension = 1
        self.fighters = [self._enter(member, member in ours) for member in (*ours, *theirs)]
        self.order: list[Fighter] = []  # Of Initiative.
        self.to_act: list[Fighter] = []  # In this Round.
        self.waited: set[Fighter] = set()  # Those who have delayed their Initiative in it.
        self.upkeep: list[Callable[[Fighter], Flow[None]]] = []  # As each Turn begins.

    def _enter(self, member: Member, ours: bool) -> Fighter:
        proxies = (talent.name for talent in member.talents if talent.is_proxy(self.tags))
        body = next((name for name in proxies if member.plot_armor(name)), BODY)
        return Fighter(member, ours, body)

    def side(self, ours: bool) -> list[Fighter]:
        return [each for each in self.fighters if each.ours == ours and not each.out]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return self.side(not fighter.ours)

    @property
    def over(self) -> bool:
        return not (self.side(ours=True) and self.side(ours=False))

    def play(self, turn: Callable[[Fighter], Iterator[Option]], surprise: int = 0) -> Flow[bool]:
        """`surprise` is 1 if the squad has it, and -1 if the foes do. Says if the squad won."""
        self.scene.match = self
        if surprise > 0 or (surprise and not (yield from self._sees_it_coming())):
            self.scene.say("Surprise!", "notice")
            for fighter in self.side(surprise > 0):
                fighter.marks.append(Mark(Edge("Surprise"), fighter, incoming=False))
                yield from self._act(fighter, turn)
                fighter.marks = [mark for mark in fighter.marks if mark.edge.source != "Surprise"]
        self.order = self._ranked(
            {f: self.scene.d10() + f.member.genre * f.ours for f in self.fighters}
        )
        while not self.over and self.tension <= LAST_ROUND:
            self.scene.say(f"Round {self.tension}", "heading")
            self.to_act, self.waited = list(self.order), set()
            while self.to_act:
                fighter = self.to_act.pop(0)
                if fighter not in self.waited:
                    yield from self._begin_turn(fighter)
                yield from self._act(fighter, turn)
            self.tension += 1
        if not self.over:
            self.scene.say("It has gone on too long, and the squad breaks off.", "bad")
        return not self.side(ours=False)

    def _sees_it_coming(self) -> Flow[bool]:
        test = Test.of("Awareness", AMBUSH_DN, "ambush")
        lookouts = (self.attempt(each, test) for each in self.side(ours=True))
        return (yield from self.scene.test(max(lookouts, key=lambda each: each.chance))).passed

    def _ranked(self, results: dict[Fighter, int]) -> list[Fighter]:
        """Highest first. Those who tie roll a bare d10 among themselves (p. 97)."""
        ranked: list[Fighter] = []
        for result in sorted(set(results.values()), reverse=True):
            tied = [each for each in results if results[each] == result]
            ranked += self._ranked({each: self.scene.d10() for each in tied}) if tied[1:] else tied
        return ranked

    def delay(self, fighter: Fighter, other: Fighter) -> None:
        """Drop back in Initiative, to just after one who has yet to act in this Round."""
        self.order.remove(fighter)
        for fighters in self.order, self.to_act:
            fighters.insert(fighters.index(other) + 1, fighter)
        self.waited.add(fighter)

    def _begin_turn(self, fighter: Fighter) -> Flow[None]:
        for each in self.fighters:
            each.marks = [mark for mark in each.marks if mark.maker is not fighter]
        for effect in list(self.upkeep):
            if not (fighter.out or self.over):
                yield from effect(fighter)

    def _act(self, fighter: Fighter, turn: Callable[[Fighter], Iterator[Option]]) -> Flow[None]:
        if fighter.out or self.over:
            return
        fighter.holding = False
        if fighter.ours:
            while (yield from ask(f"{fighter.name}'s Turn", turn(fighter))) == NO_ACTION:
                pass
            if fighter in self.to_act:
                return
            fighter.called.clear()
        else:
            yield from self._foe_acts(fighter)
        fighter.shield = max(0, fighter.shield - (not fighter.holding))

    def _foe_acts(self, foe: Fighter) -> Flow[None]:
        """Foes spread their attacks, and take turns on each pilot."""
        seen = [each for each in self.foes(foe) if not each.hidden]
        if foe.escape:
            yield from foe.escape()
        elif seen:
            target = seen[(self.fighters.index(foe) + self.tension) % len(seen)]
            roll = yield from self.scene.test(self.attack(foe, target))
            yield from self.hit(target, roll.result, roll.result - target.member.pilot.defense)
        else:
            sought = self.foes(foe)[0]
            search = self.attempt(foe, Test.of("Awareness", sought.hidden))
            if (yield from self.scene.test(search)).passed:
                self.scene.say(f"{sought.name} is found.", "bad")
                sought.hidden = 0

    def attempt(self, fighter: Fighter, test: Test) -> Attempt:
        edges = (mark.edge for mark in fighter.marks if not mark.incoming)
        # The dark makes it no harder to stay standing.
        tags = self.tags.difference(HINDRANCES) if test.attribute == "willpower" else self.tags
        return Attempt(fighter.member, evolve(test, tags=test.tags | tags)).plus(*edges)

    def attack(self, fighter: Fighter, target: Fighter, kind: str = ATTACK) -> Attempt:
        specialty = "Firearms" if ARMED in self.tags else "Brawling"
        test = evolve(Test.of(specialty, target.member.pilot.defense, kind), bonus=self.tension)
        return self.attempt(fighter, test).plus(*self._cover(target))

    def _cover(self, target: Fighter) -> Iterator[Edge]:
        if target.body == BODY:
            yield from (Edge(each.name, -each.guard) for each in target.member.talents)
        else:
            yield Edge(target.body, -1)
        yield Edge("a shield", -max(each.shield for each in self.side(target.ours)))
        yield from (mark.edge for mark in target.marks if mark.incoming)

    def hit(self, target: Fighter, result: int, amount: int) -> Flow[int]:
        """The Damage of an attack with this result, which may have missed."""
        dealt = yield from self.damage(target, amount)
        if not dealt and result >= target.member.pilot.defense:
            self.scene.say(f"{target.name} is only grazed, and takes no Damage.")
        return dealt

    def damage(self, target: Fighter, amount: int, *tags: str) -> Flow[int]:
        """Gives the Damage done."""
        before = target.member.broken(target.body)
        amount = self.scene.hurt(target.member, max(0, amount), frozenset(tags), target.body)
        if amount and target.body == BODY:
            yield from self.stay_up(target, before)
        elif not target.left and amount:
            self._defeat(target)
        return amount

    def stay_up(self, target: Fighter, broken_before: list[int]) -> Flow[None]:
        for test in willpower_tests(target.member, broken_before):
            if not (yield from self.scene.test(self.attempt(target, test))).passed:
                self._defeat(target)
                break

    def _defeat(self, target: Fighter) -> None:
        target.out = True
        self.scene.say(f"{target.name} is defeated.", "alarm" if target.ours else "good")

    def give_in(self) -> None:
        for fighter in self.side(ours=True):
            fighter.out = True
