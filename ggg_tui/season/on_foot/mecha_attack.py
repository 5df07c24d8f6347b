"""A mecha's attack on a pilot who is on foot (p. 103)."""

from collections.abc import Iterator

from attrs import frozen

from ggg_tui.rules.odds import Spread
from ggg_tui.rules.sheet import Sheet, Weapon
from ggg_tui.rules.skill_dice import SkillDice
from ggg_tui.season.crew import Member
from ggg_tui.season.prompts import Flow, Message
from ggg_tui.season.scenes.scene import Scene

TENSION = 1  # As in the first Round of a Match.
_UNARMED = "its fists", Weapon("Melee", 0, 1)


@frozen
class MechaAttack:
    """One attack at an Advantage. Its Damage is the excess over Defense, plus Penetration."""

    attacker: str
    weapon: str
    accuracy: int  # With the Weapon's, and Tension.
    penetration: int
    target: Member
    tags: frozenset[str]

    @property
    def dice(self) -> SkillDice:
        return SkillDice(1 - sum(ability.cover for ability in self.target.abilities))

    def damage(self, face: int) -> int:
        """The Damage for this face of the die, before the pilot's Traits."""
        excess = face + self.accuracy - self.target.pilot.defense
        return max(0, excess + self.penetration) if excess >= 0 else 0

    @property
    def taken(self) -> Spread:
        """The Damage after the pilot's Traits, with a miss as 0."""
        spread = self.dice.spread.mapped(self.damage)
        return spread.mapped(lambda n: n and max(0, self.target.adjust_damage(n, self.tags)))

    def forecast(self) -> Iterator[Message]:
        target, taken, defense = self.target, self.taken, self.target.pilot.defense
        hit = float(self.dice.at_least(defense - self.accuracy))
        roll = f"{self.dice} {self.accuracy:+} v Defense {defense}"
        yield Message(f"{self.attacker} attacks with {self.weapon}: {roll}.", "bad")
        harm = f"{taken.least} to {taken.most} Damage, mean {taken.mean:.1f}"
        left = f"{target.name} has {target.plot_armor()} Plot Armor"
        yield Message(f"  {hit:.0%} to hit. {harm}. {left}.", "bad")

    def roll(self, scene: Scene) -> Flow[None]:
        dice, defense = self.dice, self.target.pilot.defense
        faces = yield from scene.roll_dice(dice, f"{self.attacker}, {self.weapon}")
        result = dice.read(faces) + self.accuracy
        roll = f"[{dice.shown(faces)}]{self.accuracy:+} = {result} v {defense}"
        outcome = "hit" if result >= defense else "missed"
        scene.say(f"{self.attacker}, {self.weapon}: {roll}, {outcome}", "faint")
        if amount := self.damage(dice.read(faces)):
            yield from scene.hurt(self.target, amount, self.tags)


def worst_attack(sheet: Sheet, target: Member, tags: frozenset[str]) -> MechaAttack:
    """The attack with whichever of the unit's Weapons would hurt the pilot most."""
    own = sheet.attributes
    weapons = [(gear.name, gear.weapon) for gear in sheet.gear if gear.weapon and not gear.lock]
    attacks = (
        MechaAttack(
            sheet.name,
            name,
            own.accuracy + weapon.accuracy + TENSION,
            own.penetration + weapon.penetration,
            target,
            tags,
        )
        for name, weapon in weapons or [_UNARMED]
    )
    return max(attacks, key=lambda attack: attack.taken.mean)
