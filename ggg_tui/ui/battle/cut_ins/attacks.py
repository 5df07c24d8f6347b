"""`AttackSoFar`: what is known of an attack from its events so far, and its captions."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import define, field
from rich.text import Text

from ggg_tui.abilities.synchro_attack import partner_weapons
from ggg_tui.rules import events as ev
from ggg_tui.rules.arithmetic import Result
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.sheet import Weapon
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.battle.cut_ins.shots import REMOTE, DrawShot, shot_for, together
from ggg_tui.ui.kit.text import joined, text


@define
class AttackSoFar:
    fired: ev.Fired
    partners: dict[str, str]  # The Weapon that each lends to a Synchro Attack.
    tests: dict[str, ev.AccuracyTested] = field(factory=dict)  # These three are by target.
    strikes: dict[str, ev.Struck] = field(factory=dict)
    defenses: dict[str, str] = field(factory=dict)

    @property
    def is_area(self) -> bool:
        return len(self.fired.zones) > 1 or len(self.tests) > 1

    def shot(self, battle: Battle) -> DrawShot:
        fired, attacker = self.fired, battle[self.fired.unit]
        own = _known_weapon(attacker, fired.weapon)
        is_remote = attacker.body is Body.REMOTE or (own and REMOTE in own.keywords)
        lent = (_known_weapon(battle[key], name) for key, name in self.partners.items())
        types = REMOTE if is_remote else fired.type, *(each.type for each in lent if each)
        return partial(together, [shot_for(each, self.is_area) for each in types])

    def _test(self, target: str) -> ev.AccuracyTested:
        """The target's Test, or the first if a shot has strayed onto it."""
        return self.tests.get(target) or next(iter(self.tests.values()))

    def dice(self, target: str) -> list[tuple[int, bool]]:
        """Each die's face, and whether it counts."""
        test = self._test(target)
        roll, faces = test.roll, test.dice or (test.roll.die,)
        kept = faces.index(roll.die) if roll.die in faces else 0
        dice = [(face, nth == kept or roll.added > 0) for nth, face in enumerate(faces)]
        return [*dice, (roll.extra, True)] if roll.extra else dice

    def needed(self, target: str) -> str:
        """What the dice must show, after any defense that has been used."""
        latest = self.strikes.get(target) or self._test(target)
        result = latest.result
        least = result.evasion - result.total + latest.roll.total
        is_sure = least <= 1 or (result.hit and result.total < result.evasion)
        return "sure hit" if is_sure else f"needs {least}+"

    def caption(self, target: str) -> Text:
        """The dice against the number needed, and the result once it is known."""
        dice = (
            text(f"[{face}]", "heading") if counts else text(str(face), "faint")
            for face, counts in self.dice(target)
        )
        parts = [joined(dice), text(self.needed(target))]
        if strike := self.strikes.get(target):
            parts.append(verdict(strike.result))
        return joined(parts, "  ")

    def tally(self) -> Text:
        """The results so far of an attack on several targets, by tag."""
        if len(self.tests) < 2:
            return Text()
        return joined((Text.assemble(tag, " ", self._brief(tag)) for tag in self.tests), "  ")

    def _brief(self, target: str) -> Text:
        if (strike := self.strikes.get(target)) is None:
            return text("?", "faint")
        damage = strike.result.damage
        return text(f"-{damage}", "alarm") if damage else text(verdict(strike.result).plain.lower())


def _known_weapon(unit: Unit, name: str) -> Weapon | None:
    gear = unit.sheet.find(name)
    return gear.weapon if gear else None


def verdict(result: Result) -> Text:
    if result.damage:
        return text(f"{'HIT' if result.hit else 'GRAZED'} for {result.damage}", "alarm")
    return text("BLOCKED" if result.hit else "MISS", "strong")


def this_turn(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """The events since the Turn began, the latest first."""
    for event in reversed(events):
        if isinstance(event, ev.TurnBegan):
            return
        yield event


def latest_attack(events: Sequence[ev.Event], attacker: str) -> AttackSoFar | None:
    """The last attack that a unit has rolled in this Turn, if any."""
    found: AttackSoFar | None = None
    partners: dict[str, str] = {}
    for event in reversed(list(this_turn(events))):
        match event:
            case ev.Acted() if event.unit == attacker:
                partners = partner_weapons(event.order)
            case ev.Fired() if event.unit == attacker:
                found, partners = AttackSoFar(event, partners), {}
            case ev.AccuracyTested() if found and event.unit == attacker:
                found.tests[event.target] = event
            case ev.Struck() if found and event.unit == attacker:
                found.strikes[event.target] = event
            case ev.Used() if found and event.unit not in found.strikes:
                found.defenses[event.unit] = event.name
    return found if found and found.tests else None
