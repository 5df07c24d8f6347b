"""Anomalies (p. 36): free, and each with a drawback."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season.on_foot.abilities.bases import Immunity, SingleUse, SituationalAdvantage
from ggg_tui.season.on_foot.attempts import Advantage, Attempt
from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.prompts import Flow, Option
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import Span


class Aerial(PilotAbility, name="Aerial"):
    cover = 1

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if attempt.has("height"):
            yield evolve(attempt, certain=True, method="by flying")

    def adjust_damage(self, amount: int, tags: frozenset[str]) -> int:
        return 2 * amount


class Cyborg(SituationalAdvantage, Immunity, name="Cyborg"):
    on = (("empathy",), ("awareness", "lies"))
    advantages = -1
    against = frozenset({"vacuum", "poison", "hunger"})


class Nightmare(SingleUse, name="Nightmare"):
    span = Span.SCENE

    def modifiers(self, attempt: Attempt) -> Iterator[Advantage]:
        if attempt.has("empathy") and not attempt.tags & {"Intimidation", "fright"}:
            yield Advantage(self.name, -1)

    def match_actions(self, match: FootMatch, fighter: Fighter) -> Iterator[Option]:
        glare = match.attempt_at(fighter, "Presence", 0, "fright")

        def terrify() -> Flow[None]:
            self.spend()
            result = (yield from match.scene.test(glare)).result
            for foe in match.foes(fighter):
                nerve = yield from match.scene.test(match.attempt_at(foe, "Willpower"))
                yield from match.damage(foe, result - nerve.result)

        if self.available:
            yield self.match_action(glare, terrify, 2.0 * len(match.foes(fighter)))


class Reanimating(PilotAbility, name="Reanimating"):
    def scene_ends(self, scene: Scene) -> None:
        if deep_wounds := [taken for taken in self.member.layers()[1:] if taken]:
            self.times_used.add(self.member, len(deep_wounds))
            self.member.heal(*range(LAYERS))
            scene.say(f"{self.member.name} knits back together, painfully.", "notice")

    def modifiers(self, attempt: Attempt) -> Iterator[Advantage]:
        yield Advantage(self.name, -self.times_used.get(self.member))


class Technobane(SingleUse, name="Technobane"):
    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        if self.available and attempt.has("machine"):
            yield self.alternative(attempt, certain=True)

    def modifiers(self, attempt: Attempt) -> Iterator[Advantage]:
        kit = {each.name for each in self.member.traits if each.entry.group == "equipment"}
        gadgets = (each for each in self.member.abilities if each.name in kit)
        helped = any(modifier.source in kit for modifier in attempt.extra)
        helped = helped or any(list(each.modifiers(attempt)) for each in gadgets)
        if helped or attempt.tags & {"equipment", "Electronics", "Vehicles"}:
            yield Advantage(self.name, -1)


class Wild(PilotAbility, name="Wild"):
    def modifiers(self, attempt: Attempt) -> Iterator[Advantage]:
        if attempt.tags & {"awareness", "Survival", "animal"}:
            yield Advantage(self.name)
        elif attempt.tags & {"intellect", "resources"}:
            yield Advantage(self.name, -1)
