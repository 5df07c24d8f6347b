"""Sentences for Rounds, Turns, declarations and Actions."""

from ggg_tui.abilities.charging import CHARGE
from ggg_tui.abilities.synchro_attack import SynchroAttack, partner_weapons
from ggg_tui.data.goals import objective_text
from ggg_tui.records import wording, working
from ggg_tui.records.narration.attacks import tell_unlanded_attack
from ggg_tui.records.narration.passage import Passage
from ggg_tui.records.outcome_text import ending_text, winner_text
from ggg_tui.records.sentences import Part, listed
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions import other
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.actions.talk_down import TALK_DOWN
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, ON, SUPPRESS, Intent, Order


def tell_flow(log: Passage, event: ev.Event) -> None:
    match event:
        case ev.RoundBegan():
            _begin_turn(log, "")
            log.line(f"── Round {event.round}, Tension +{event.tension} ──", style="heading")
        case ev.TurnBegan():
            _begin_turn(log, event.unit)
        case ev.Deployed() if not log.brief or log.units[event.unit].owner:
            log.say(event.unit, "deploys at", str(event.zone))
        case ev.Arrived():
            log.say(event.unit, "arrives at", str(event.zone), style="notice")
        case ev.InitiativeTraded():
            log.say(event.unit, "trades Initiative with", log.who(event.other))
        case ev.Combined():
            log.say(event.unit, "takes the controls, Combined with", log.who(event.other))
        case ev.HazardCame(zones=zones):
            ground = f"{len(zones)} Zones become" if zones[1:] else "A Zone becomes"
            terrain = event.terrain.removesuffix(" Terrain")
            log.line(f"{ground} {terrain} Terrain.", style="notice")
        case ev.ObjectiveSettled():
            words = objective_text(log.setup.objectives[event.place], log.setup)
            result, style = ("met", "good") if event.met else ("failed", "alarm")
            log.line(f"Objective {result}: {words}.", style=style)
        case ev.Conceded():
            log.say(event.unit, "signals a surrender", style="notice")
        case ev.Ended(outcome=outcome):
            _begin_turn(log, "")
            won = winner_text(outcome, log.setup), "heading"
            log.line(won, " ", ending_text(outcome, log.setup))


def tell_turn(log: Passage, event: ev.Event) -> None:
    match event:
        case ev.Reasoned() if not log.brief:
            why = f"{log.who.plain(event.unit)} › {log.who.within(event.why)}"
            log.notes.append(working.note("Why", (why, "thought")))
        case ev.Declared(intent=intent) if not log.brief:  # The screen lists those that stand.
            tell_unlanded_attack(log, is_over=True)
            log.line(log.who(event.unit), " declares ", *_plan(log, intent), ".", style="faint")
        case ev.Kept() if event.intent.is_attack:
            log.kept = event.unit
        case ev.Foiled():
            _foiled(log, event)
        case ev.Acted():
            log.acted, log.harm, log.used = event, {}, event.order.action
            if dials := _dials(event.order):
                log.note("Order", log.who.within(dials))
        case ev.ActionLost():
            why = log.who.within(wording.reason(event.reason))
            log.say(event.unit, f"loses its Action: {why}", style="notice").closed = True
        case ev.Moved():
            _moved(log, event)


def _begin_turn(log: Passage, unit: str) -> None:
    tell_unlanded_attack(log, is_over=True)
    log.place_notes()
    log.actor, log.kept, log.used, log.harm = unit, "", "", {}
    if log.sentences:
        log.sentences[-1].closed = True


def _plan(log: Passage, intent: Intent) -> list[Part]:
    """What was declared, as a noun: `an attack on Kagutsuchi with Drill`."""
    order = intent.order
    plan: list[Part] = ["an attack" if order.action == ATTACK else order.action]
    if intent.zones[1:]:
        plan.append(f" on {len(intent.zones)} Zones at {order.zone}")
    elif order.target or order.zone:
        plan += [" on ", log.who(order.target) if order.target else str(order.zone)]
    return [*plan, f" with {order.weapon}"] if order.weapon else plan


def _foiled(log: Passage, event: ev.Foiled) -> None:
    order, why = event.intent.order, log.who.within(wording.reason(event.reason))
    last = log.sentences[-1] if log.sentences else None
    if last and last.unit == event.unit and last.clauses[-1].verb.endswith(why):
        last.clauses.pop()  # `ActionLost` gave the same reason.
        if not last.clauses:
            log.notes = log.sentences.pop().notes + log.notes
    target: list[Part] = [" on ", log.who(order.target)] if order.target else []
    what = f"{order.weapon} attack" if order.weapon else order.action
    log.line(log.who(event.unit), f"'s {what}", *target, " is ", ("foiled", "good"), f": {why}.")


def _moved(log: Passage, event: ev.Moved) -> None:
    verb = "moves to"
    if log.acted and (log.acted.unit, log.acted.order.action) == (event.unit, other.BOOST):
        verb, log.acted = "Boosts to", None
    if event.energy:
        log.note("Cost", f"{event.energy} Energy for the Move")
    log.say(event.unit, verb, str(event.path[-1]))


def tell_action(log: Passage) -> None:
    acted, log.acted = log.acted, None
    if acted and (clause := _action(log, acted.unit, acted.order)):
        log.say(acted.unit, str(clause[0]), *clause[1:])


def _action(log: Passage, unit: str, order: Order) -> list[Part]:
    """A verb and its object, or nothing if the attack's own sentence says it all."""
    named = order.target and order.target != unit
    target: Part = log.who(order.target) if named else str(order.zone or "")
    helped = order.dial(ALLY) or order.dial(other.SCAN)
    second: Part = log.who(helped) if helped in log.units else "an Ally"
    partners = listed([log.who(key) for key in partner_weapons(order) if key in log.units])
    mending: list[Part] = ["scans", second] if helped else ["Micromanages its systems"]
    held = order.dial(other.HELD) or "Action"
    clauses: dict[str, list[Part]] = {
        ATTACK: [],
        ENGAGE: ["Engages", target],
        SUPPRESS: ["attacks to Suppress"],
        ASSIST: ["attacks to Assist", second],
        AIM: ["Aims", order.weapon, " at ", target],
        CHARGE: ["charges", order.weapon],  # The shot may go to another target.
        TALK_DOWN: ["tries to talk", target, " down"],
        SynchroAttack.name: ["makes a", (order.action, "genre"), " with ", partners],
        other.BOOST: ["holds its ground"],
        other.MANEUVER: ["Maneuvers"],
        other.MICROMANAGE: mending,
        other.DISENGAGE: ["Disengages"],
        other.DOCK: ["Docks with", target] if named else ["Docks"],
        other.DELAY: ["holds its", held, " until ", target, " acts"],
    }
    usual: list[Part] = ["uses", (order.action, "strong")]
    return clauses.get(order.action, [*usual, " on ", target] if target else usual)


def _dials(order: Order) -> str:
    """An order's further choices, such as `with Experimental Reactor`."""
    return ", ".join(f"with {k}" if v == ON else f"{k}: {v}" for k, v in order.dials)
