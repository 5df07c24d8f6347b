"""Miracles (pp. 27-30). What each can do is in `content/pilots.toml`."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pilot import Skill, specialties
from ggg_tui.rules.sheet import Kind
from ggg_tui.rules.skill_dice import miracle_price
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot.attempts import Advantage, Attempt, Roll
from ggg_tui.season.on_foot.pilot_ability import MIRACLE, PilotAbility
from ggg_tui.season.on_foot.test_options import help_attempt, with_help
from ggg_tui.season.prompts import Flow
from ggg_tui.season.scenes.scene import Scene

ETHER_DRIVE = "Ether Drive"


class Miracle(PilotAbility, name=MIRACLE):
    @property
    def title(self) -> str:
        return self.name

    @property
    def payer(self) -> str:
        """Whose Plot Armor takes the Miracle's price: the pilot's body, or an Ether Drive."""
        return BODY

    @property
    def skill(self) -> Skill:
        skill = self.member.pilot.skill(self.name)
        assert skill
        return skill

    def uses(self) -> dict[str, Any]:
        """The usable Specialties. There are none while the third Layer has Damage (p. 95)."""
        return {} if self.member.layers()[-1] else specialties(self.member.content, self.name)

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        fitting = (name for name, use in self.uses().items() if attempt.tags & {*use["on"]})
        found = [self._with_miracle(attempt, name) for name in fitting]
        if found:
            yield max(found, key=lambda changed: changed.results.mean)
        yield from self._helps(attempt)

    def aided_attempts(self, attempt: Attempt) -> Iterator[Attempt]:
        return self._helps(attempt)

    def _helps(self, attempt: Attempt) -> Iterator[Attempt]:
        """`attempt` with this Miracle's Help, which works even where ordinary Help cannot."""
        helper = help_attempt(self.member, attempt.test)
        for name, use in self.uses().items():
            reaches = attempt.member is not self.member or use.get("oneself")
            if reaches and any(tag.startswith("help") and helper.has(tag) for tag in use["on"]):
                aided = evolve(self._with_miracle(helper, name), method=self.title)
                yield with_help(attempt, aided)

    def _with_miracle(self, attempt: Attempt, specialty: str) -> Attempt:
        use, name = self.uses()[specialty], self.skill.name
        modifiers = (
            Advantage(name, self.skill.advantages(specialty)),
            Advantage(specialty, -use.get("disadvantages", 0)),
        )
        changed = evolve(attempt.plus(*modifiers), method=f"by {self.title}", pay=self._pay)
        if "attribute" in use:
            changed = evolve(changed, other_attribute=use["attribute"], skilled=False)
        prices = map(self._price, (changed.results.least, changed.results.most))
        least, most = (self.member.adjust_damage(price, of=self.payer) for price in prices)
        amount = f"{least} to {most}" if most > least else least
        who = "the pilot" if self.payer == BODY else f"the {self.name}"
        return evolve(changed, price=f"It does {who} {amount} Damage.", penalty=0.03 * most)

    def _price(self, result: int) -> int:
        amount = miracle_price(result)
        for ability in self.member.abilities:
            amount = ability.miracle_price(amount)
        return amount

    def _pay(self, scene: Scene, roll: Roll) -> Flow[int]:
        return scene.hurt(self.member, self._price(roll.result), of=self.payer)


def _drive_name(specialty: str) -> str:
    return f"{ETHER_DRIVE} ({specialty})"


@per_content
def proxy_names(content: Content) -> tuple[str, ...]:
    """What may have Plot Armor beside a pilot's body: a Trait, or one kind of Ether Drive."""
    uses = (use for name in content.of_kind(Kind.MIRACLE) for use in specialties(content, name))
    return (*content.of_kind(Kind.TRAIT), *map(_drive_name, uses))


class EtherDrive(Miracle, name=ETHER_DRIVE):
    @property
    def title(self) -> str:
        return _drive_name(self.skill.specialty)

    @property
    def payer(self) -> str:
        return self.title

    def _with_miracle(self, attempt: Attempt, specialty: str) -> Attempt:
        test = evolve(attempt.test, tags=attempt.test.tags | {"equipment"})
        return super()._with_miracle(evolve(attempt, test=test), specialty)

    @property
    def skill(self) -> Skill:
        name, _, specialty = self.trait.choice.partition(": ")
        return Skill(self.member.content.of_kind(Kind.MIRACLE)[name], "Amateur", specialty)

    def uses(self) -> dict[str, Any]:
        skill, works = self.skill, self.member.plot_armor(self.payer) > 0
        if not works:
            return {}
        return {skill.specialty: specialties(self.member.content, skill.name)[skill.specialty]}
