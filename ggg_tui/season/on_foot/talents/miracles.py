"""Miracles (pp. 27-30). What each can do is in `content/pilots.toml`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ggg_tui.data.pilot import Skill, specialties
from ggg_tui.rules.skill_dice import miracle_price
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot.attempts import Attempt, Edge, Roll
from ggg_tui.season.on_foot.talent import MIRACLE, Talent
from ggg_tui.season.on_foot.test_options import helped, helping
from ggg_tui.season.scene import Scene


class Miracle(Talent, name=MIRACLE):
    @property
    def title(self) -> str:
        return self.name

    @property
    def bearer(self) -> str:
        """What takes the price."""
        return BODY

    @property
    def skill(self) -> Skill:
        skill = self.member.pilot.skill(self.name)
        assert skill
        return skill

    def uses(self) -> dict[str, Any]:
        """None, while the third Layer has any Damage (p. 95)."""
        return {} if self.member.layers()[-1] else specialties(self.name)

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        fitting = (name for name, use in self.uses().items() if attempt.tags & {*use["on"]})
        found = [self._worked(attempt, name) for name in fitting]
        if found:
            yield max(found, key=lambda way: way.results.mean)
        yield from self._helps(attempt)

    def aids(self, attempt: Attempt) -> Iterator[Attempt]:
        return self._helps(attempt)

    def _helps(self, attempt: Attempt) -> Iterator[Attempt]:
        """A Miracle's Help needs no invitation."""
        helper = helping(self.member, attempt.test)
        for name, use in self.uses().items():
            reaches = attempt.member is not self.member or use.get("oneself")
            if reaches and any(tag.startswith("help") and helper.has(tag) for tag in use["on"]):
                yield helped(attempt, evolve(self._worked(helper, name), by=self.title))

    def _worked(self, attempt: Attempt, specialty: str) -> Attempt:
        use, name = self.uses()[specialty], self.skill.name
        edges = (
            Edge(name, self.skill.advantages(specialty)),
            Edge(specialty, -use.get("disadvantages", 0)),
        )
        way = evolve(attempt.plus(*edges), by=f"by {self.title}", pay=self._pay)
        if "attribute" in use:
            way = evolve(way, instead=use["attribute"], skilled=False)
        prices = map(self._price, (way.results.least, way.results.most))
        least, most = (self.member.harm(price, of=self.bearer) for price in prices)
        amount = f"{least} to {most}" if most > least else least
        who = "the pilot" if self.bearer == BODY else f"the {self.name}"
        return evolve(way, price=f"It does {who} {amount} Damage.", toll=0.03 * most)

    def _price(self, result: int) -> int:
        amount = miracle_price(result)
        for talent in self.member.talents:
            amount = talent.miracle_price(amount)
        return amount

    def _pay(self, scene: Scene, roll: Roll) -> None:
        scene.hurt(self.member, self._price(roll.result), of=self.bearer)


class EtherDrive(Miracle, name="Ether Drive"):
    @property
    def title(self) -> str:
        return f"{self.name} ({self.skill.specialty})"

    @property
    def bearer(self) -> str:
        return self.title

    def _worked(self, attempt: Attempt, specialty: str) -> Attempt:
        test = evolve(attempt.test, tags=attempt.test.tags | {"equipment"})
        return super()._worked(evolve(attempt, test=test), specialty)

    @property
    def skill(self) -> Skill:
        name, _, specialty = self.trait.choice.partition(": ")
        return Skill(name, "Amateur", specialty)

    def uses(self) -> dict[str, Any]:
        skill, works = self.skill, self.member.plot_armor(self.bearer) > 0
        return {skill.specialty: specialties(skill.name)[skill.specialty]} if works else {}
