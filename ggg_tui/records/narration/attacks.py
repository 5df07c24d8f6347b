"""Sentences for attacks, and for the Damage and repairs that follow."""

from rich.text import Text

from ggg_tui.records import wording, working
from ggg_tui.records.narration.passage import Passage, ToldVolley
from ggg_tui.rules import events as ev
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import BEATEN


def tell_attack(log: Passage, event: ev.Event) -> None:
    match event:
        case ev.Fired():
            log.fired, log.harm = event, {}
            log.volleys[event.unit] = ToldVolley()
        case ev.AccuracyTested():
            log.volleys.setdefault(event.unit, ToldVolley()).tests[event.target] = event
        case ev.Struck():
            _struck(log, event)
        case ev.DuelBegan():
            pair = log.who(event.unit), " and ", log.who(event.other)
            log.line(*pair, (" are now in a Duel.", "notice"))
        case ev.Reloaded():
            log.say(event.unit, "reloads", event.weapon, style="good")


def _struck(log: Passage, event: ev.Struck) -> None:
    result, target = event.result, log.who(event.target)
    volley = log.volleys.setdefault(event.unit, ToldVolley())
    if volley.sentence is None:
        lead = "As declared, " if log.kept == event.unit else ""
        weapon = f"'s {event.weapon}"
        is_named_for_it = weapon in log.who.plain(event.unit)  # As a Remote is.
        volley.sentence = log.line(lead, log.who(event.unit), "" if is_named_for_it else weapon)
        volley.sentence.is_plural = wording.is_plural(event.weapon)
        log.kept = "" if lead else log.kept
    sentence, log.unlanded = volley.sentence, event if result.damage else None
    if result.damage:
        verb = "hits" if result.hit else "grazes"
        sentence.add(verb, target, " for ", (str(result.damage), "bad"))
    elif result.hit:
        sentence.add("glances off", target)
    else:
        sentence.add("strays wide of" if result.strayed else "misses", target)
    if len(volley.tests) <= 1:  # With several targets, "its head" could be anyone's.
        log.fired = None
        log.harm |= {event.target: sentence} if result.hit or result.damage else {}
    elif not log.brief:
        sentence.notes.append(working.note("Target", target))
    if not log.brief:
        sentence.notes += working.strike(event, volley.tests.get(event.target))


def tell_unlanded_attack(log: Passage, is_over: bool) -> None:
    fired, log.fired = log.fired, None
    if fired and not log.volleys[fired.unit].sentence:
        sentence = log.say(fired.unit, "attacks with", fired.weapon)
        if is_over:
            sentence.add("finds nobody there")


def tell_damage(log: Passage, event: ev.Event) -> None:
    match event:
        case ev.Damaged():
            _damaged(log, event)
        case ev.LevelLost() if event.level < LEVELS and log.left.get(event.unit, 1):
            _level_lost(log, event)
        case ev.Maimed():
            if not event.called:
                log.note("Maim", f"{event.area.title()}, chosen by {log.who.plain(event.chooser)}")
            log.follow(event.unit, *wording.maim(event))
        case ev.Left():
            style = "alarm" if event.fate in BEATEN else "notice"
            log.follow(event.unit, *wording.FATES[event.fate], style)
        case ev.Restored():
            _restored(log, event)
        case ev.PilotHurt():
            _pilot_hurt(log, event)
        case ev.Ejected():
            log.say(event.core, "ejects", style="notice")


def _damaged(log: Passage, event: ev.Damaged) -> None:
    struck, log.unlanded = log.unlanded, None
    log.left[event.unit] = event.left
    amount = str(event.amount), "bad"
    if event.by_strike:
        return
    is_stand_in = struck and (struck.unit, struck.weapon) == (event.source, event.cause)
    if struck and is_stand_in and (sentence := log.volleys[struck.unit].sentence):
        place = " in ", log.who(struck.target), "'s place"
        taken = Text.assemble(log.who(event.unit), *place, " for ", amount)
        sentence.clauses[-1].objects[-1] = taken
        log.harm.pop(struck.target, None)
    else:
        cause = wording.cause(log.who.within(event.cause))
        log.harm[event.unit] = log.say(event.unit, "takes", amount, f" Damage from {cause}")


def _level_lost(log: Passage, event: ev.LevelLost) -> None:
    unit, level = log.units[event.unit], event.level + 1
    goes_past = log.left.get(unit.id, unit.capacity) <= (LEVELS - level) * unit.level_size
    if unit.sheet.has_boss_levels and not goes_past:
        log.follow(unit.id, f"drives it to Level {level}", f"enters Level {level}")
    if event.genre:
        log.note("Genre", f"{log.who.plain(unit.id)} gains a Point for losing Level {event.level}")
        log.place_notes(log.harm.get(unit.id))


def _pilot_hurt(log: Passage, event: ev.PilotHurt) -> None:
    pilot, left = log.who.pilot(event.unit), f"{event.left} Plot Armor left"
    last = log.sentences[-1] if log.sentences else None
    if last and last.unit == event.unit and last.clauses[-1].verb == "ejects":
        last.add("ejects", "with ", pilot, (f" hurt ({left})", "bad"), style="notice")
    else:
        log.line(pilot, (f" is hurt, and has {left}.", "bad"))


def _restored(log: Passage, event: ev.Restored) -> None:
    unit, cause = event.unit, "" if event.cause == log.used else f" through {event.cause}"
    if event.threshold:
        both = f" and {event.energy} Energy" if event.energy > 0 else ""
        log.say(unit, "recovers", f"{event.threshold} Threshold{both}{cause}", style="good")
    for area in event.repaired:
        log.say(unit, "repairs", f"its {area}", style="good")
    if event.energy and cause and unit == log.actor and not event.threshold:
        # Upkeep comes every Turn, and would crowd the log.
        log.note("Energy", f"{event.energy:+} for {log.who.plain(unit)}{cause}")
    elif event.energy > 0 and not event.threshold:
        log.say(unit, "recovers", f"{event.energy} Energy{cause}", style="good")
    elif event.energy < 0:
        log.say(unit, "loses", f"{-event.energy} Energy to {event.cause}")
