"""Events as lines of text. Each style is the name of a role, which the screen colours."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from ggg_tui.abilities.charging import CHARGE
from ggg_tui.data.goals import objective_text
from ggg_tui.records import attack_text
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.actions.other import BOOST, MANEUVER, MICROMANAGE
from ggg_tui.rules.arithmetic import Roll
from ggg_tui.rules.deployment import INITIATIVE
from ggg_tui.rules.modifiers import Stat, in_force
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Ending, Fate, Outcome, State
from ggg_tui.rules.teamwork import DELAY_INITIATIVE

Part = str | Text | tuple[str, str]

ENDINGS = {
    Ending.ROUT: "{loser} has no unit left in the fight",
    Ending.BASE_LOST: "{loser} has lost its Base Unit",
    Ending.LEADER_FELL: "{loser}'s leader has fallen",
    Ending.LEADER_FLED: "{loser}'s leader has fled",
    Ending.TIME: "the last Round is over",
    Ending.ON_THRESHOLD: "{loser} has less Threshold left",
    Ending.CONCEDED: "{loser} has conceded",
    Ending.OBJECTIVE_MET: "the objective is met",
    Ending.OBJECTIVE_FAILED: "the objective has failed",
    Ending.OUT_OF_TIME: "time has run out",
}
_FATES = {
    Fate.DESTROYED: (" is destroyed", "alarm"),
    Fate.DISABLED: (" is disabled", "alarm"),
    Fate.RETREATED: (" retreats from the field", "notice"),
    Fate.ROUTED: (" is forced to retreat", "alarm"),
    Fate.STOOD_DOWN: (" stands down", "notice"),
    Fate.STOWED: (" is recalled", "faint"),
}


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def winner_text(outcome: Outcome, setup: Setup) -> str:
    return _sentence(f"{setup.name_of(outcome.winner)} wins" if outcome.winner else "a draw")


def ending_text(outcome: Outcome, setup: Setup) -> str:
    loser = setup.name_of(outcome.winner.other) if outcome.winner else "each side"
    words = ENDINGS[outcome.ending]
    allies = (starter for starter in setup.starters if starter.allied)
    if outcome.ending is Ending.ROUT and any(ally.side is not outcome.winner for ally in allies):
        words = "{loser} has none of its own units left, and allies cannot fight on alone"
    return _sentence(words.format(loser=loser))


class Narrator:
    """Turns events into log lines. `brief` uses tags for names, and shortens attacks."""

    def __init__(self, setup: Setup, state: State, brief: bool = False) -> None:
        self.setup = setup
        self.units = state.units
        self.brief = brief
        self._dice: dict[str, tuple[int, ...]] = {}

    def tell(self, events: Iterable[ev.Event]) -> Iterator[Text]:
        for event in events:
            if parts := self._parts(event):
                yield Text.assemble(*parts)

    def who(self, unit_id: str) -> tuple[str, str]:
        unit = self.units[unit_id]
        return unit.id if self.brief else f"{unit.name} ({unit.id})", unit.side

    def _parts(self, event: ev.Event) -> list[Part] | None:
        return self._flow(event) or self._attack(event) or self._damage(event) or self._rules(event)

    def _flow(self, event: ev.Event) -> list[Part] | None:
        match event:
            case ev.RoundBegan():
                return [(f"── Round {event.round}, Tension +{event.tension} ──", "heading")]
            case ev.Deployed() if not self.brief or self.units[event.unit].owner:
                return [self.who(event.unit), f" deploys at {event.zone}"]
            case ev.Reasoned():
                return [self.who(event.unit), (f" › {event.why}", "thought")]
            case ev.Acted():
                return self._acted(event)
            case ev.ActionLost():
                return [self.who(event.unit), (f" cannot act: {event.reason}", "notice")]
            case ev.Moved():
                cost = f" for {event.energy} Energy" if event.energy else ""
                return [self.who(event.unit), (f" moves to {event.path[-1]}{cost}", "faint")]
            case ev.DuelBegan():
                return [self.who(event.unit), " and ", self.who(event.other), (" Duel", "notice")]
            case ev.Ended(outcome=outcome):
                won = winner_text(outcome, self.setup)
                return [(won, "heading"), " ", ending_text(outcome, self.setup)]
            case ev.InitiativeTraded():
                return [self.who(event.unit), " and ", self.who(event.other), " trade Initiative"]
            case ev.Combined():
                takes_controls = (" takes the controls, with ", "notice")
                return [self.who(event.unit), takes_controls, self.who(event.other)]
            case ev.Reloaded():
                return [" ", self.who(event.unit), (f": {event.weapon} reloaded", "good")]
            case ev.Arrived():
                return [self.who(event.unit), (f" arrives at {event.zone}", "notice")]
            case ev.HazardCame():
                return [(f"{len(event.zones)} Zones become {event.terrain}", "notice")]
            case ev.ObjectiveSettled():
                words = objective_text(self.setup.objectives[event.place], self.setup)
                return [(f"Done: {words}", "good") if event.met else (f"Failed: {words}", "alarm")]
            case ev.Conceded():
                return [self.who(event.unit), (" signals a surrender", "notice")]
        return None

    def _acted(self, event: ev.Acted) -> list[Part] | None:
        order, action = event.order, ACTIONS.get(event.order.action)
        if self.brief and order.action in (ATTACK, BOOST, MANEUVER, MICROMANAGE):
            return None
        if order.action == CHARGE:  # The target is left out: the shot may go elsewhere.
            return [self.who(event.unit), " charges ", (order.weapon, "strong")]
        parts: list[Part] = [self.who(event.unit), ": ", (order.action, "strong")]
        if order.target and order.target != event.unit:
            parts += [
                " on " if action is None or action.offensive or action.hostile else " for ",
                self.who(order.target),
            ]
        elif order.zone:
            parts.append(f" on {order.zone}")
        if order.weapon:
            parts.append(f" with {order.weapon}")
        if order.dials and not self.brief:
            parts.append((f" ({', '.join(f'{k}: {v}' for k, v in order.dials)})", "faint"))
        return parts

    def _attack(self, event: ev.Event) -> list[Part] | None:
        match event:
            case ev.Fired() if self.brief:
                area = f" on {len(event.zones)} Zones" if len(event.zones) > 1 else ""
                return [self.who(event.unit), f" uses {event.weapon}{area}"]
            case ev.AccuracyTested():
                self._dice[event.target] = event.dice
                return None if self.brief else ["  ", *self.test(event)]
            case ev.Struck():
                return self._struck_briefly(event) if self.brief else self._struck(event)
        return None

    def test(self, event: ev.AccuracyTested) -> list[Part]:
        odds = f" (had {attack_text.percent(event.chance)}, ~{event.mean:.1f} Damage)"
        return [*self.roll(event), " ", self.who(event.target), (odds, "faint")]

    def roll(self, event: ev.AccuracyTested) -> list[Part]:
        result, kept = event.result, event.roll.total
        verb = "strays" if result.strayed else "hits" if result.hit else "misses"
        return [
            self._faces(event.dice, event.roll),
            f"{result.total - kept:+} = {result.total} v {result.evasion}: ",
            (verb, "strong"),
        ]

    def _faces(self, dice: tuple[int, ...], roll: Roll) -> Text:
        row = f"[{('+' if roll.added else ' ').join(map(str, dice))}]" if len(dice) > 1 else ""
        extra = f"+{roll.extra}" if roll.extra else ""
        return Text.assemble((row, "faint"), (f"{roll.die + roll.added}{extra}", "dice"))

    def _struck_briefly(self, event: ev.Struck) -> list[Part]:
        result, kept = event.result, event.roll.total
        parts: list[Part] = [
            " ",
            self._faces(self._dice.pop(event.target, ()), event.roll),
            f"{result.total - kept:+} v {result.evasion} ",
            "hits " if result.hit else ("misses ", "faint"),
            self.who(event.target),
        ]
        if result.hit or result.damage:
            parts += [
                ": ",
                (f"{attack_text.damage_sum(result)} Dmg", "bad" if result.damage else "faint"),
            ]
            causes = attack_text.late_causes(event.modifiers)
            if causes and "→" in attack_text.damage_sum(result):
                parts.append((f" ({causes})", "faint"))
        return parts

    def _struck(self, event: ev.Struck) -> list[Part]:
        result, mods = event.result, in_force(event.modifiers)
        dice = ", ".join(attack_text.terms(mods, [Stat.ADVANTAGE]))
        accuracy = " ".join(attack_text.terms(mods, attack_text.ACCURACY))
        evasion = " ".join(attack_text.terms(mods, attack_text.EVASION)) or "0 Evasion"
        lines = [
            f"Accuracy: {accuracy} = {result.total} with the die, v {evasion}"
            + (f". Advantages: {dice}" if dice else "")
        ]
        if result.hit:
            lines.append(
                f"Damage: {' '.join(attack_text.terms(mods, attack_text.PENETRATION))} "
                f"+{result.surplus} surplus, "
                f"v {' '.join(attack_text.terms(mods, attack_text.ARMOR)) or '0 Armor'}"
            )
        if notes := attack_text.notes(mods):
            lines.append("; ".join(notes))
        detail = "".join(f"    {line}\n" for line in lines)
        if not result.hit and not result.damage:
            return [(detail, "faint"), "  ", self.who(event.target), " is not hit"]
        amount = (f"{attack_text.damage_sum(result)} Damage", "bad" if result.damage else "faint")
        return [(detail, "faint"), "  ", amount, " to ", self.who(event.target)]

    def _damage(self, event: ev.Event) -> list[Part] | None:
        match event:
            case ev.Damaged(by_strike=False):
                amount = (f"{event.amount} Damage", "bad")
                return [" ", self.who(event.unit), " takes ", amount, f": {event.cause}"]
            case ev.LevelLost() if event.level < LEVELS:
                return self._level_lost(event)
            case ev.Maimed():
                chosen = not (self.brief or event.called)
                choice = f", by {self.units[event.chooser].name}'s choice" if chosen else ""
                return [" ", self.who(event.unit), (f": {event.words}", "alarm"), choice]
            case ev.Restored():
                return self._restored(event)
            case ev.PilotHurt():
                hurt = f"'s pilot is hurt: {event.left} Plot Armor left"
                return [" ", self.who(event.unit), (hurt, "bad")]
            case ev.Ejected():
                return [" ", self.who(event.unit), ("'s Core ejects", "notice")]
            case ev.Left():
                return [" ", self.who(event.unit), _FATES[event.fate]]
        return None

    def _level_lost(self, event: ev.LevelLost) -> list[Part] | None:
        boss = self.units[event.unit].sheet.has_boss_levels
        if self.brief and not boss and not event.genre:
            return None
        entered = (f" enters Level {event.level + 1}", "alarm" if boss else "")
        gain = ", +1 Genre Point" if event.genre else ""
        return [" ", self.who(event.unit), entered, (gain, "genre")]

    def _restored(self, event: ev.Restored) -> list[Part]:
        amounts = {"Threshold": event.threshold, "Energy": event.energy}
        gains = [f"{amount:+} {name}" for name, amount in amounts.items() if amount]
        gains += [f"{area.title()} repaired" for area in event.repaired]
        tone = "good" if event.threshold or event.energy > 0 else "faint"
        return [" ", self.who(event.unit), (f" {', '.join(gains)}", tone), f": {event.cause}"]

    def _rules(self, event: ev.Event) -> list[Part] | None:
        match event:
            case ev.SystemsTested() if not (self.brief and event.cause == INITIATIVE):
                against = f" v {event.dn}" if event.dn else ""
                test = f"{event.systems:+} = {event.die + event.systems}{against}"
                die = (str(event.die), "dice")
                return [" ", self.who(event.unit), f" {event.cause}: ", die, test]
            case ev.DiceRolled() if not (self.brief and event.cause == INITIATIVE):
                faces = (" ".join(map(str, event.faces)), "dice")
                return [" ", self.who(event.unit), f" {event.cause}: d{event.sides} shows ", faces]
            case ev.Used() if event.name == DELAY_INITIATIVE:
                delay = f" delays its Initiative, to act after {event.detail}"
                return [self.who(event.unit), delay]
            case ev.Used():
                name = (event.name, "genre" if event.genre else "energy")
                detail = f" ({event.detail})" if event.detail else ""
                cost = f" for {event.energy} Energy" if event.energy and not self.brief else ""
                return [self.who(event.unit), " uses ", name, detail, (cost, "faint")]
            case ev.Cancelled():
                return [" ", self.who(event.unit), (f"'s {event.name} is cancelled", "notice")]
            case ev.Triggered():
                return [" ", self.who(event.unit), (f": {event.name} takes effect", "notice")]
            case ev.Told(source=""):
                return [(event.words, "notice")]
            case ev.Told():
                words = (f": {event.words}", "genre" if event.loud else "")
                return [" ", self.who(event.source), words]
            case ev.Affected():
                change = f": {event.name}" if event.gained else f": {event.name} ends"
                return [" ", self.who(event.unit), (change, "notice" if event.gained else "faint")]
            case ev.Revealed():
                return [" ", self.who(event.unit), (f" shows {event.name}", "notice")]
        return None
