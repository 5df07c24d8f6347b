"""Sentences for Powers, Upgrades, effects and Tests."""

from ggg_tui.common.faces import dice_words
from ggg_tui.records import wording, working
from ggg_tui.records.narration.passage import Passage
from ggg_tui.records.sentences import listed
from ggg_tui.rules import events as ev
from ggg_tui.rules.deployment import INITIATIVE
from ggg_tui.rules.orders import ON
from ggg_tui.rules.teamwork import DELAY_INITIATIVE


def tell_ability(log: Passage, event: ev.Event) -> None:
    match event:
        case ev.SystemsTested():
            if event.dn:
                verb = "passes" if event.die + event.systems >= event.dn else "fails"
                log.say(event.unit, verb, f"its {event.cause} Test")
            _roll_note(log, event.unit, event.cause, working.systems_test(event))
        case ev.DiceRolled():
            faces = listed([str(face) for face in event.faces]).plain
            _roll_note(log, event.unit, event.cause, f"{faces} on a d{event.sides}")
        case ev.DiceTyped():
            dice = dice_words(len(event.faces), event.sides)
            shown = " ".join(map(str, event.faces)), "dice"
            log.line(
                (f"{event.roller} rolls {dice} at the table: ", "faint"), shown, (".", "faint")
            )
        case ev.Used():
            _used(log, event)
        case ev.Cancelled():
            log.line(log.who(event.unit), (f"'s {event.name} is cancelled.", "notice"))
        case ev.Triggered():
            log.line(log.who(event.unit), (f"'s {event.name} takes effect.", "notice"))
        case ev.Told(source=""):
            log.line(f"{event.words}.", style="notice")
        case ev.Told() if event.words.endswith(", nothing"):
            log.note("Roll", f"{log.who.plain(event.source)} {wording.told(event.words)}")
        case ev.Told():
            style = "genre" if event.loud else ""
            log.say(event.source, wording.told(event.words), style=style).closed = True
        case ev.Affected() if event.name not in wording.IMPLIED_CONDITIONS:
            if not event.gained:
                log.line(log.who(event.unit), f"'s {event.name} ends.", style="faint")
            elif event.name != log.used:
                log.follow(event.unit, *wording.condition(event.name), "notice")
        case ev.Revealed():
            log.say(event.unit, "reveals", event.name, style="notice")


def _used(log: Passage, event: ev.Used) -> None:
    name = event.name, "genre" if event.genre else "energy"
    prices = {"Energy": event.energy, "Genre": event.genre}
    if paid := " and ".join(f"{amount} {kind}" for kind, amount in prices.items() if amount):
        log.note("Cost", f"{paid} for {event.name}")
    verbs = {
        ON: "switches on",
        "off": "switches off",
        "accepted": "accepts",
        "refused": "refuses",
    }
    answering = log.fired and log.units[log.fired.unit].side != log.units[event.unit].side
    verb = "answers with" if answering else "uses"
    is_told, log.used = event.name == log.used and not event.detail, event.name
    if is_told:  # As the Action of the same name.
        return
    if event.name == DELAY_INITIATIVE:
        log.say(event.unit, "waits to act after", log.who.within(event.detail))
    elif event.detail in verbs:
        log.say(event.unit, verbs[event.detail], name)
    elif event.detail in log.units:
        log.say(event.unit, verb, name, " on ", log.who(event.detail))
    else:
        detail = f" ({log.who.within(event.detail)})" if event.detail else ""
        log.say(event.unit, verb, name, detail)
    # An area attack is one sentence, which comes after every target's answer to it.
    if answering and log.fired and (attack := log.volleys[log.fired.unit].sentence):
        log.sentences.insert(log.sentences.index(attack), log.sentences.pop())


def _roll_note(log: Passage, unit: str, cause: str, words: str) -> None:
    if cause == INITIATIVE:
        if not log.brief and not log.sentences:
            log.line("The units roll for Initiative.")
    elif cause != log.used:
        words += f", for {cause}"
    log.note("Roll", f"{log.who.plain(unit)}: {words}")
    if log.sentences and (cause == INITIATIVE or log.sentences[-1].unit == unit):
        log.place_notes()
