"""Which reactions a person is asked about, and which look after themselves."""

from __future__ import annotations

from collections.abc import Mapping

from ggg_tui.gm.reactions import merit
from ggg_tui.play.habits import DEFENSES, KEEP_DIE, POWERS, Reflex, reflex_for
from ggg_tui.rules.armoury import Kit
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Decision, Pick, Topic
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Moment, Reaction, Timing
from ggg_tui.sheets.catalogue import ACTIVE_DEFENSES

REACTIONS = (
    *(Ability.on_power, Ability.on_target, Ability.on_roll, Ability.on_hit, Ability.on_blow),
    Ability.on_aftermath,
)
SWING = 0.3  # How far an option must move the chance of a Level or a kill to be worth a prompt.


def settable(view: Battle, seat: str) -> dict[str, str]:
    """A seat's reactions, each with its kind."""
    found = {}
    for unit in (unit for unit in view.present if unit.seat == seat):
        held = Kit(a for g in unit.sheet.gear for a in view.armoury.abilities(g))
        for ability in (ability for hook in REACTIONS for ability in held[hook]):
            found[ability.name] = DEFENSES if ability.entry.group in ACTIVE_DEFENSES else POWERS
    return dict(sorted(found.items())) | {KEEP_DIE: KEEP_DIE}


def _kind(option: Option) -> str:
    return DEFENSES if option.purpose is Purpose.ACTIVE_DEFENSE else POWERS


def answer_by_reflex(decision: Decision, view: Battle, *settings: Mapping[str, str]) -> str | None:
    """The answer that a person's settings give for them, or None if they must be asked."""
    if isinstance(decision, Pick) and decision.topic is Topic.KEEP_DIE:
        asked = reflex_for(KEEP_DIE, KEEP_DIE, *settings) is Reflex.ASK
        return None if asked else decision.choices[0]
    if isinstance(decision, Pick) and decision.topic is Topic.MAIM:
        sheet = view[decision.subject].sheet
        matters = (
            sheet.unseen
            or wanted_area(view, view[decision.subject])
            or any(gear.area in decision.choices for gear in sheet.gear)
        )
        return None if matters else decision.choices[0]
    if isinstance(decision, Turn):
        turn = decision.within(view)
        return PASS if turn.idle and all(option.refusal for option in turn.options) else None
    if not isinstance(decision, Reaction):
        return None
    moment = decision.moment
    reflexes = [(reflex_for(o.name, _kind(o), *settings), o) for o in decision.legal]
    automatic = [(merit(o, moment, view), o.id) for reflex, o in reflexes if reflex is Reflex.AUTO]
    if automatic and max(automatic)[0] > 0:
        return max(automatic)[1]
    for reflex, option in reflexes:
        if reflex is Reflex.ASK or (reflex is Reflex.STAKES and high_stakes(option, moment, view)):
            return None
    return PASS


def high_stakes(option: Option, moment: Moment, view: Battle) -> bool:
    """Whether it could save a Level or a life, make a kill, or rescue a finisher that missed."""
    if moment.timing is Timing.FORMATION:
        return True
    if option.outlook is None or (moment.timing is Timing.POWER and not moment.outlook):
        return option.urgent
    now, then = moment.outlook, option.outlook()
    missed = any(not test.result.hit for test in moment.tests)
    for unit in (view[unit_id] for unit_id in {**now, **then}):
        if unit.owner:  # A Remote or a Sidekick is there to be lost.
            continue
        kill = _chance(then, unit, unit.left) - _chance(now, unit, unit.left)
        level = _chance(then, unit, unit.left_in_level) - _chance(now, unit, unit.left_in_level)
        if option.purpose is Purpose.ESCAPE or option.costly:
            level = 0
        if unit.side is option.unit.side:
            if min(kill, level) <= -SWING:
                return True
        elif kill >= SWING or (
            (missed or moment.timing is Timing.AFTERMATH) and level >= 2 * SWING
        ):
            return True
    return False


def _chance(outlook: Outlook, unit: Unit, damage: int) -> float:
    return outlook[unit.id].at_least(damage) if unit.id in outlook else 0
