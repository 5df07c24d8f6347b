"""Anomalies (p. 36): free, and each with a drawback."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season.asking import Flow, Option
from ggg_tui.season.crew import Span
from ggg_tui.season.on_foot.attempts import Attempt, Edge, Test
from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch
from ggg_tui.season.on_foot.talent import Talent
from ggg_tui.season.on_foot.talents.kinds import Knack, Once, Proof
from ggg_tui.season.scene import Scene


class Aerial(Talent, name="Aerial"):
    guard = 1

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if attempt.has("height"):
            yield evolve(attempt, certain=True, by="by flying")

    def harm(self, amount: int, tags: frozenset[str]) -> int:
        return 2 * amount


class Cyborg(Knack, Proof, name="Cyborg"):
    on = (("empathy",), ("awareness", "lies"))
    advantages = -1
    against = frozenset({"vacuum", "poison", "hunger"})


class Nightmare(Once, name="Nightmare"):
    span = Span.SCENE

    def edges(self, attempt: Attempt) -> Iterator[Edge]:
        if attempt.has("empathy") and not attempt.tags & {"Intimidation", "fright"}:
            yield Edge(self.name, -1)

    def moves(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        glare = match.attempt(fighter, Test.of("Presence", 0, "fright"))

        def terrify() -> Flow[None]:
            self.spend()
            result = (yield from match.scene.test(glare)).result
            for foe in match.foes(fighter):
                nerve = yield from match.scene.test(match.attempt(foe, Test.of("Willpower")))
                yield from match.damage(foe, result - nerve.result)

        if self.fresh:
            yield self.move(glare, terrify, 2.0 * len(match.foes(fighter)))


class Reanimating(Talent, name="Reanimating"):
    def scene_ends(self, scene: Scene) -> None:
        if deep := sum(map(bool, self.member.layers()[1:])):
            self.member.use(Span.EPISODE, self.name, deep)
            self.member.heal(*range(LAYERS))
            scene.say(f"{self.member.name} knits back together, painfully.", "notice")

    def edges(self, attempt: Attempt) -> Iterator[Edge]:
        yield Edge(self.name, -self.member.used(Span.EPISODE, self.name))


class Technobane(Once, name="Technobane"):
    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.fresh and attempt.has("machine"):
            yield self.way(attempt, certain=True)

    def edges(self, attempt: Attempt) -> Iterator[Edge]:
        kit = {each.name for each in self.member.traits if each.entry.group == "equipment"}
        gadgets = (each for each in self.member.talents if each.name in kit)
        helped = any(edge.source in kit for edge in attempt.extra) or attempt.has("equipment")
        helped = helped or any(edge for each in gadgets for edge in each.edges(attempt))
        if helped or attempt.tags & {"Electronics", "Vehicles"}:
            yield Edge(self.name, -1)


class Wild(Talent, name="Wild"):
    def edges(self, attempt: Attempt) -> Iterator[Edge]:
        if attempt.tags & {"awareness", "Survival", "animal"}:
            yield Edge(self.name)
        elif attempt.tags & {"intellect", "resources"}:
            yield Edge(self.name, -1)
