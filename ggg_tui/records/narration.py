"""Events as plain sentences. Each style is the name of a role, which the screen colours."""

import re
from collections.abc import Callable, Iterator, Sequence

from attrs import define, field
from rich.text import Text

from ggg_tui.abilities.charging import CHARGE
from ggg_tui.abilities.synchro_attack import SynchroAttack, partner_weapons
from ggg_tui.data.goals import objective_text
from ggg_tui.records import wording, working
from ggg_tui.records.attack_text import percent
from ggg_tui.records.outcome_text import ending_text, winner_text
from ggg_tui.records.sentences import Part, Sentence, listed
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions import other
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.actions.talk_down import TALK_DOWN
from ggg_tui.rules.deployment import INITIATIVE
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, ON, SUPPRESS, Intent, Order
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import BEATEN, State
from ggg_tui.rules.teamwork import DELAY_INITIATIVE

Speech = Callable[[int], Text | None]  # The line spoken at the event with this index, if any.
_SHARED_VERB = re.compile(r"(?<=^leaves it) |(?<=^loses) |(?<=^has) |(?<=^is) ")  # Said once.
_NAMED_WITHIN = 3  # An entry is revealed at most this many events before its use is told.


class Narrator:
    """Turns events into log lines. `brief` leaves out the arithmetic and the AI's reasons."""

    def __init__(self, setup: Setup, state: State, brief: bool = False) -> None:
        self.setup = setup
        self.units = state.units
        self.brief = brief
        self.who = UnitNames(state.units)

    def tell(
        self,
        events: Sequence[ev.Event],
        speech: Speech | None = None,
        start: int = 0,
        stop: int | None = None,
    ) -> Iterator[Text]:
        """The lines for the events from `start` to `stop`."""
        passage = _Passage(self)
        for index in range(start, len(events) if stop is None else stop):
            event = events[index]
            if not _is_named_next(event, events, index):
                passage.add(event)
            if speech and (line := speech(index)):
                passage.speak(line)
        for sentence in passage.finished(is_over=stop is not None and stop < len(events)):
            yield from sentence.lines(with_notes=not self.brief)

    def test(self, event: ev.AccuracyTested) -> list[Part]:
        """An Accuracy Test whose attack has yet to land."""
        odds = f" ({percent(event.chance)} shot)", "faint"
        return ["Rolled ", *self.roll(event), " ", self.who(event.target), odds]

    def roll(self, event: ev.AccuracyTested) -> list[Part]:
        result, kept = event.result, event.roll.total
        verb = "strays from" if result.strayed else "hits" if result.hit else "misses"
        total = f"{result.total - kept:+} = {result.total} against {result.evasion} Evasion: "
        return [(str(kept), "dice"), total, (verb, "strong")]


def _is_named_next(event: ev.Event, events: Sequence[ev.Event], index: int) -> bool:
    """Whether the event reveals an entry that is about to be named anyway."""
    if not isinstance(event, ev.Revealed):
        return False
    for later in events[index + 1 : index + 1 + _NAMED_WITHIN]:
        match later:
            case ev.Used(name=name) | ev.Triggered(name=name) | ev.Fired(weapon=name):
                names = [name]
            case ev.Acted(order=order) | ev.Declared(intent=Intent(order=order)):
                names = [order.action, order.weapon]
            case _:
                names = []
        if event.name in names:
            return True
    return False


@define
class _Volley:
    tests: dict[str, ev.AccuracyTested] = field(factory=dict)  # By target.
    sentence: Sentence | None = None


class _Passage:
    """The sentences for a run of events, and what is known of the Action under way."""

    def __init__(self, narrator: Narrator) -> None:
        self.setup, self.units = narrator.setup, narrator.units
        self.brief, self.who = narrator.brief, narrator.who
        self.sentences: list[Sentence] = []
        self.notes: list[Text] = []  # They wait for the sentence that they explain.
        self.actor = ""
        self.acted: ev.Acted | None = None  # An Action that is told after its Move.
        self.kept = ""  # The unit that is making the attack which it declared.
        self.fired: ev.Fired | None = None  # An attack that may still be answered.
        self.volleys: dict[str, _Volley] = {}  # Each unit's latest attack.
        self.unlanded: ev.Struck | None = None  # Another unit may yet take its Damage.
        self.harm: dict[str, Sentence] = {}  # The sentence that told of a unit's latest Damage.
        self.left: dict[str, int] = {}  # Threshold, after that Damage.
        self.used = ""

    def add(self, event: ev.Event) -> None:
        if not isinstance(event, ev.Moved | ev.Revealed):
            self._tell_action()
        for tell in self._flow, self._turn, self._attack, self._damage, self._rules:
            tell(event)

    def speak(self, line: Text) -> None:
        self._tell_action()
        if self.sentences:
            self.sentences[-1].speech.append(line)

    def finished(self, is_over: bool) -> list[Sentence]:
        self._tell_action()
        self._tell_unlanded_attack(is_over)
        self._place_notes()
        return self.sentences

    # Making sentences.

    def _line(self, *parts: Part, style: str = "") -> Sentence:
        self.sentences.append(Sentence(Text.assemble(*parts, style=style)))
        self._place_notes()
        return self.sentences[-1]

    def _say(self, unit: str, verb: str, *parts: Part, style: str = "") -> Sentence:
        """Add a clause to the last sentence if that is about the unit, or else begin a new one."""
        if not (self.sentences and self.sentences[-1].has_room_for(unit)):
            self._line(self.who(unit)).unit = unit
        self._place_notes()
        self.sentences[-1].add(verb, *parts, style=style)
        return self.sentences[-1]

    def _follow(self, unit: str, by_attack: str, by_itself: str, style: str = "alarm") -> None:
        """Tell what came of a unit's Damage, in the sentence that told of the Damage."""
        sentence = self.harm.get(unit)
        is_attack = sentence is not None and sentence.unit != unit
        if sentence is None or (is_attack and not by_attack):
            self._say(unit, by_itself, style=style)
            return
        words = by_attack if is_attack else by_itself
        verb, *rest = _SHARED_VERB.split(words, maxsplit=1)
        sentence.add(verb, *rest, style=style)
        sentence.closed = True
        self._place_notes(sentence)

    def _note(self, label: str, words: str) -> None:
        self.notes.append(working.note(label, words))

    def _place_notes(self, sentence: Sentence | None = None) -> None:
        if self.sentences:
            notes = (sentence or self.sentences[-1]).notes
            notes += (note for note in self.notes if note not in notes)
            self.notes = []

    def _roll_note(self, unit: str, cause: str, words: str) -> None:
        if cause == INITIATIVE:
            if not self.brief and not self.sentences:
                self._line("The units roll for Initiative.")
        elif cause != self.used:
            words += f", for {cause}"
        self._note("Roll", f"{self.who.plain(unit)}: {words}")
        if self.sentences and (cause == INITIATIVE or self.sentences[-1].unit == unit):
            self._place_notes()

    def _begin_turn(self, unit: str) -> None:
        self._tell_unlanded_attack(is_over=True)
        self._place_notes()
        self.actor, self.kept, self.used, self.harm = unit, "", "", {}
        if self.sentences:
            self.sentences[-1].closed = True

    # The events, by family.

    def _flow(self, event: ev.Event) -> None:
        match event:
            case ev.RoundBegan():
                self._begin_turn("")
                self._line(f"── Round {event.round}, Tension +{event.tension} ──", style="heading")
            case ev.TurnBegan():
                self._begin_turn(event.unit)
            case ev.Deployed() if not self.brief or self.units[event.unit].owner:
                self._say(event.unit, "deploys at", str(event.zone))
            case ev.Arrived():
                self._say(event.unit, "arrives at", str(event.zone), style="notice")
            case ev.InitiativeTraded():
                self._say(event.unit, "trades Initiative with", self.who(event.other))
            case ev.Combined():
                self._say(event.unit, "takes the controls, Combined with", self.who(event.other))
            case ev.HazardCame():
                count = (
                    "A Zone becomes"
                    if len(event.zones) == 1
                    else f"{len(event.zones)} Zones become"
                )
                self._line(
                    f"{count} {event.terrain.removesuffix(' Terrain')} Terrain.", style="notice"
                )
            case ev.ObjectiveSettled():
                words = objective_text(self.setup.objectives[event.place], self.setup)
                result, style = ("met", "good") if event.met else ("failed", "alarm")
                self._line(f"Objective {result}: {words}.", style=style)
            case ev.Conceded():
                self._say(event.unit, "signals a surrender", style="notice")
            case ev.Ended(outcome=outcome):
                self._begin_turn("")
                won = winner_text(outcome, self.setup), "heading"
                self._line(won, " ", ending_text(outcome, self.setup))

    def _turn(self, event: ev.Event) -> None:
        match event:
            case ev.Reasoned() if not self.brief:
                why = f"{self.who.plain(event.unit)} › {self.who.within(event.why)}"
                self.notes.append(working.note("Why", (why, "thought")))
            case ev.Declared(intent=intent) if intent.is_attack or not self.brief:
                self._tell_unlanded_attack(is_over=True)
                self._line(
                    self.who(event.unit), " declares ", *self._plan(intent), ".", style="faint"
                )
            case ev.Kept() if event.intent.is_attack:
                self.kept = event.unit
            case ev.Foiled():
                self._foiled(event)
            case ev.Acted():
                self.acted, self.harm, self.used = event, {}, event.order.action
                if dials := _dials(event.order):
                    self._note("Order", self.who.within(dials))
            case ev.ActionLost():
                why = self.who.within(wording.reason(event.reason))
                self._say(event.unit, f"loses its Action: {why}", style="notice").closed = True
            case ev.Moved():
                self._moved(event)

    def _plan(self, intent: Intent) -> list[Part]:
        """What was declared, as a noun: `an attack on Kagutsuchi with Drill`."""
        order = intent.order
        plan: list[Part] = ["an attack" if order.action == ATTACK else order.action]
        if intent.zones[1:]:
            plan.append(f" on {len(intent.zones)} Zones at {order.zone}")
        elif order.target or order.zone:
            plan += [" on ", self.who(order.target) if order.target else str(order.zone)]
        return [*plan, f" with {order.weapon}"] if order.weapon else plan

    def _foiled(self, event: ev.Foiled) -> None:
        order, why = event.intent.order, self.who.within(wording.reason(event.reason))
        last = self.sentences[-1] if self.sentences else None
        if last and last.unit == event.unit and last.clauses[-1].verb.endswith(why):
            last.clauses.pop()  # `ActionLost` gave the same reason.
            if not last.clauses:
                self.notes = self.sentences.pop().notes + self.notes
        target: list[Part] = [" on ", self.who(order.target)] if order.target else []
        what = f"{order.weapon} attack" if order.weapon else order.action
        self._line(
            self.who(event.unit), f"'s {what}", *target, " is ", ("foiled", "good"), f": {why}."
        )

    def _moved(self, event: ev.Moved) -> None:
        verb = "moves to"
        if self.acted and (self.acted.unit, self.acted.order.action) == (event.unit, other.BOOST):
            verb, self.acted = "Boosts to", None
        if event.energy:
            self._note("Cost", f"{event.energy} Energy for the Move")
        self._say(event.unit, verb, str(event.path[-1]))

    def _tell_action(self) -> None:
        acted, self.acted = self.acted, None
        if acted and (clause := self._action(acted.unit, acted.order)):
            self._say(acted.unit, str(clause[0]), *clause[1:])

    def _action(self, unit: str, order: Order) -> list[Part]:
        """A verb and its object, or nothing if the attack's own sentence says it all."""
        named = order.target and order.target != unit
        target: Part = self.who(order.target) if named else str(order.zone or "")
        helped = order.dial(ALLY) or order.dial(other.SCAN)
        second: Part = self.who(helped) if helped in self.units else "an Ally"
        partners = listed([self.who(key) for key in partner_weapons(order) if key in self.units])
        mending: list[Part] = ["scans", second] if helped else ["Micromanages its systems"]
        clauses: dict[str, list[Part]] = {
            ATTACK: [],
            ENGAGE: ["Engages", target],
            SUPPRESS: ["fires to Suppress"],
            ASSIST: ["fires to Assist", second],
            AIM: ["Aims", order.weapon, " at ", target],
            CHARGE: ["charges", order.weapon],  # The shot may go to another target.
            TALK_DOWN: ["tries to talk", target, " down"],
            SynchroAttack.name: ["makes a", (order.action, "genre"), " with ", partners],
            other.BOOST: ["holds its ground"],
            other.MANEUVER: ["Maneuvers"],
            other.MICROMANAGE: mending,
            other.DISENGAGE: ["Disengages"],
            other.DOCK: ["Docks with", target] if named else ["Docks"],
            other.DELAY: [
                "holds its",
                order.dial(other.HELD) or "Action",
                " until ",
                target,
                " acts",
            ],
        }
        usual: list[Part] = ["uses", (order.action, "strong")]
        return clauses.get(order.action, [*usual, " on ", target] if target else usual)

    def _attack(self, event: ev.Event) -> None:
        match event:
            case ev.Fired():
                self.fired, self.harm = event, {}
                self.volleys[event.unit] = _Volley()
            case ev.AccuracyTested():
                self.volleys.setdefault(event.unit, _Volley()).tests[event.target] = event
            case ev.Struck():
                self._struck(event)
            case ev.DuelBegan():
                pair = self.who(event.unit), " and ", self.who(event.other)
                self._line(*pair, (" are now in a Duel.", "notice"))
            case ev.Reloaded():
                self._say(event.unit, "reloads", event.weapon, style="good")

    def _struck(self, event: ev.Struck) -> None:
        result, target = event.result, self.who(event.target)
        volley = self.volleys.setdefault(event.unit, _Volley())
        if volley.sentence is None:
            lead = "As declared, " if self.kept == event.unit else ""
            volley.sentence = self._line(lead, self.who(event.unit), f"'s {event.weapon}")
            volley.sentence.is_plural = wording.is_plural(event.weapon)
            self.kept = "" if lead else self.kept
        sentence, self.unlanded = volley.sentence, event if result.damage else None
        if result.damage:
            verb = "hits" if result.hit else "grazes"
            sentence.add(verb, target, " for ", (str(result.damage), "bad"))
        elif result.hit:
            sentence.add("glances off", target)
        else:
            sentence.add("strays wide of" if result.strayed else "misses", target)
        if len(volley.tests) <= 1:  # With several targets, "its head" could be anyone's.
            self.fired = None
            self.harm |= {event.target: sentence} if result.hit or result.damage else {}
        elif not self.brief:
            sentence.notes.append(working.note("Target", target))
        if not self.brief:
            sentence.notes += working.strike(event, volley.tests.get(event.target))

    def _tell_unlanded_attack(self, is_over: bool) -> None:
        fired, self.fired = self.fired, None
        if fired and not self.volleys[fired.unit].sentence:
            sentence = self._say(fired.unit, "attacks with", fired.weapon)
            if is_over:
                sentence.add("finds nobody there")

    def _damaged(self, event: ev.Damaged) -> None:
        struck, self.unlanded = self.unlanded, None
        self.left[event.unit] = event.left
        amount = str(event.amount), "bad"
        if event.by_strike:
            return
        is_stand_in = struck and (struck.unit, struck.weapon) == (event.source, event.cause)
        if struck and is_stand_in and (sentence := self.volleys[struck.unit].sentence):
            place = " in ", self.who(struck.target), "'s place"
            taken = Text.assemble(self.who(event.unit), *place, " for ", amount)
            sentence.clauses[-1].objects[-1] = taken
            self.harm.pop(struck.target, None)
        else:
            cause = wording.cause(self.who.within(event.cause))
            self.harm[event.unit] = self._say(event.unit, "takes", amount, f" Damage from {cause}")

    def _damage(self, event: ev.Event) -> None:
        match event:
            case ev.Damaged():
                self._damaged(event)
            case ev.LevelLost() if event.level < LEVELS and self.left.get(event.unit, 1):
                self._level_lost(event)
            case ev.Maimed():
                if not event.called:
                    self._note(
                        "Maim", f"{event.area.title()}, chosen by {self.who.plain(event.chooser)}"
                    )
                self._follow(event.unit, *wording.maim(event))
            case ev.Left():
                style = "alarm" if event.fate in BEATEN else "notice"
                self._follow(event.unit, *wording.FATES[event.fate], style)
            case ev.Restored():
                self._restored(event)
            case ev.PilotHurt():
                hurt = f" is hurt, and has {event.left} Plot Armor left.", "bad"
                self._line(self.who.pilot(event.unit), hurt)
            case ev.Ejected():
                self._say(event.core, "ejects", style="notice")

    def _level_lost(self, event: ev.LevelLost) -> None:
        unit, level = self.units[event.unit], event.level + 1
        goes_past = self.left.get(unit.id, unit.capacity) <= (LEVELS - level) * unit.level_size
        if unit.sheet.has_boss_levels and not goes_past:
            self._follow(unit.id, f"drives it to Level {level}", f"enters Level {level}")
        if event.genre:
            self._note(
                "Genre", f"{self.who.plain(unit.id)} gains a Point for losing Level {event.level}"
            )
            self._place_notes(self.harm.get(unit.id))

    def _restored(self, event: ev.Restored) -> None:
        unit, cause = event.unit, "" if event.cause == self.used else f" through {event.cause}"
        if event.threshold:
            self._say(unit, "recovers", f"{event.threshold} Threshold{cause}", style="good")
        for area in event.repaired:
            self._say(unit, "repairs", f"its {area}", style="good")
        if event.energy and cause and unit == self.actor and not event.threshold:
            self._note("Energy", f"{event.energy:+} for {self.who.plain(unit)}{cause}")
            self._place_notes()  # Upkeep comes every Turn, and would crowd the log.
        elif event.energy > 0:
            self._say(unit, "recovers", f"{event.energy} Energy{cause}", style="good")
        elif event.energy:
            self._say(unit, "loses", f"{-event.energy} Energy to {event.cause}")

    def _rules(self, event: ev.Event) -> None:
        match event:
            case ev.SystemsTested():
                if event.dn:
                    verb = "passes" if event.die + event.systems >= event.dn else "fails"
                    self._say(event.unit, verb, f"its {event.cause} Test")
                self._roll_note(event.unit, event.cause, working.systems_test(event))
            case ev.DiceRolled():
                faces = listed([str(face) for face in event.faces]).plain
                self._roll_note(event.unit, event.cause, f"{faces} on a d{event.sides}")
            case ev.Used():
                self._used(event)
            case ev.Cancelled():
                self._line(self.who(event.unit), (f"'s {event.name} is cancelled.", "notice"))
            case ev.Triggered():
                self._line(self.who(event.unit), (f"'s {event.name} takes effect.", "notice"))
            case ev.Told(source=""):
                self._line(f"{event.words}.", style="notice")
            case ev.Told() if event.words.endswith(", nothing"):
                self._note("Roll", f"{self.who.plain(event.source)} {wording.told(event.words)}")
            case ev.Told():
                style = "genre" if event.loud else ""
                self._say(event.source, wording.told(event.words), style=style).closed = True
            case ev.Affected() if event.name not in wording.IMPLIED_CONDITIONS:
                if not event.gained:
                    self._line(self.who(event.unit), f"'s {event.name} ends.", style="faint")
                elif event.name != self.used:
                    self._follow(event.unit, *wording.condition(event.name), "notice")
            case ev.Revealed():
                self._say(event.unit, "reveals", event.name, style="notice")

    def _used(self, event: ev.Used) -> None:
        name = event.name, "genre" if event.genre else "energy"
        prices = {"Energy": event.energy, "Genre": event.genre}
        if paid := " and ".join(f"{amount} {kind}" for kind, amount in prices.items() if amount):
            self._note("Cost", f"{paid} for {event.name}")
        verbs = {
            ON: "switches on",
            "off": "switches off",
            "accepted": "accepts",
            "refused": "refuses",
        }
        answering = self.fired and self.units[self.fired.unit].side != self.units[event.unit].side
        verb = "answers with" if answering else "uses"
        is_told, self.used = event.name == self.used and not event.detail, event.name
        if is_told:  # As the Action of the same name.
            return
        if event.name == DELAY_INITIATIVE:
            self._say(event.unit, "waits to act after", self.who.within(event.detail))
        elif event.detail in verbs:
            self._say(event.unit, verbs[event.detail], name)
        elif event.detail in self.units:
            self._say(event.unit, verb, name, " on ", self.who(event.detail))
        else:
            detail = f" ({self.who.within(event.detail)})" if event.detail else ""
            self._say(event.unit, verb, name, detail)
        # An area attack is one sentence, which comes after every target's answer to it.
        if answering and self.fired and (attack := self.volleys[self.fired.unit].sentence):
            self.sentences.insert(self.sentences.index(attack), self.sentences.pop())


def _dials(order: Order) -> str:
    """An order's further choices, such as `with Experimental Reactor`."""
    return ", ".join(f"with {k}" if v == ON else f"{k}: {v}" for k, v in order.dials)
