"""A run's Rivals: how one gets away, what it learns, and how it is rebuilt for its return."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.builder.draft import Draft
from ggg_tui.builder.recipes import buy_one, grown
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.records.record import Record
from ggg_tui.rules import events as ev
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Gear, Sheet, Tier
from ggg_tui.rules.state import Fate, State
from ggg_tui.season.battles.enemies import first_draft
from ggg_tui.season.battles.rival_answers import (
    AREAS,
    DUELS,
    RANGE,
    REMOTES,
    Answer,
    shipped_answers,
)
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.crew import Member
from ggg_tui.season.progress.hardships import hardship
from ggg_tui.season.run import Rival, Run

ESCAPE_XP = 5  # For each time that a Rival has got away.
ABSENCE = 2  # The Episodes before a Rival is back.
LONG_RANGE = 5


class Fitted(NamedTuple):
    """The gear with which a Rival answers a tactic."""

    tactic: str
    gear: Gear


def first_rivals(content: Content, campaign: Campaign) -> list[Rival]:
    drafts = {name: first_draft(content, campaign, name, Tier.RIVAL) for name in campaign.rivals}
    return [Rival(name, draft.values) for name, draft in drafts.items()]


def rival_now(run: Run, rival: Rival) -> Sheet:
    """A Rival's present sheet. Its answers are bought first, and are no secret."""
    draft, fitted = _with_answers(run, rival)
    if xp := draft.build.xp:
        draft = grown(Rng(rival.name), draft, run.unit_arc, xp)
    shown = [each.gear for each in fitted]
    gear = (evolve(each, public=True) if each in shown else each for each in draft.sheet.gear)
    return evolve(draft.sheet, gear=tuple(gear))


def return_words(run: Run, rival: Rival) -> str:
    """What a briefing says of a Rival that has got away before, or else ""."""
    if not rival.escapes:
        return ""
    nemesis = rival.values.get("temperament", {}).get("nemesis")
    words = f"{rival.name} is back, stronger{f', and wants {nemesis}' if nemesis else ''}."
    for tactic, gear in _with_answers(run, rival)[1]:
        what = f"{tactic} Weapons" if tactic in run.content.weapon_types else tactic
        words += f" New, to answer your {what}: {gear.label}."
    return words


def _answers(run: Run, tactic: str) -> list[Answer]:
    known = (*run.setting.answers, *shipped_answers(run.content))
    return [each for each in known if each.to == tactic]


def _with_answers(run: Run, rival: Rival) -> tuple[Draft, list[Fitted]]:
    """A Rival with its XP, and what that buys against each tactic, the latest first."""
    xp = max(member.draft.build.xp for member in run.living)
    xp += ESCAPE_XP * rival.escapes + hardship(run, "rival_xp")
    draft, fitted = Draft(run.content, rival.values).with_value(("xp",), xp or None), []
    for tactic in reversed(rival.lessons):
        had = draft.sheet.gear
        draft = buy_one(draft, (line for each in _answers(run, tactic) for line in each.gear))
        fitted += [Fitted(tactic, gear) for gear in draft.sheet.gear if gear not in had]
    return draft, fitted


def settle(run: Run, record: Record, crew: dict[str, Member]) -> None:
    """Finish the Rival of a battle for good, or let it get away with a grudge and a lesson."""
    assert run.terms
    name, state, rival_id = run.terms.rival, record.latest, _rival_id(run, record)
    rival = next((each for each in run.rivals if each.name == name), None)
    if rival is None or rival_id is None:
        return
    if _is_beaten(state, rival_id):
        rival.gone = True
        run.tell(f"{name} will not be back.", "good")
        return
    rival.escapes, rival.due = rival.escapes + 1, run.episode + ABSENCE
    dealt: Counter[str] = Counter()
    for event in record.events():
        if isinstance(event, ev.Damaged) and event.unit == rival_id and event.source:
            dealt[state.units[event.source].turn_owner] += event.amount
    nemesis = next((crew[key] for key, _ in dealt.most_common() if key in crew), None)
    if nemesis:
        temperament = rival.values.get("temperament", {}) | {"nemesis": nemesis.draft.sheet.name}
        rival.values = rival.values | {"temperament": temperament}
    grudge = f", and will remember {nemesis.name}" if nemesis else ""
    escape = (
        f"{name} has fallen, but gets away in the Core"
        if has_ejected(run, record)
        else f"{name} gets away"
    )
    run.tell(f"{escape}{grudge}.", "notice")
    if (tactic := _what_beat(record, rival_id)) and (answers := _answers(run, tactic)):
        rival.lessons.append(tactic)
        run.tell(f"{name} {answers[0].words}.", "notice")


def _rival_id(run: Run, record: Record) -> str | None:
    enemies = (each for each in record.setup.starters if each.side is Side.ENEMY)
    return next((each.id for each in enemies if run.terms and each.name == run.terms.rival), None)


def has_ejected(run: Run, record: Record) -> bool:
    """Whether the battle's Rival has lost its Gear, and got away in the Core."""
    key, state = _rival_id(run, record), record.latest
    return key is not None and key + CORE_MARK in state.units and not _is_beaten(state, key)


def _is_beaten(state: State, rival_id: str) -> bool:
    """Whether a Rival is beaten for good. One whose Core is still flying has got away."""
    last = state.units.get(rival_id + CORE_MARK, state.units[rival_id])
    return last.fate in (Fate.DESTROYED, Fate.DISABLED)


def _what_beat(record: Record, unit: str) -> str:
    """The way of attacking that did most of the harm to a unit, or else the worst Weapon type."""
    by_type: Counter[str] = Counter()
    by_way: Counter[str] = Counter()
    for damage, weapon_type, way in _hits(record, unit):
        by_type[weapon_type] += damage
        by_way[way] += damage
    decisive = (way for way, damage in by_way.items() if way and 2 * damage > by_way.total())
    return next(decisive, max(by_type, key=by_type.__getitem__, default=""))


def _hits(record: Record, unit: str) -> Iterator[tuple[int, str, str]]:
    """The Damage, the Weapon type and any special way of each attack that hurt a unit."""
    zones = {starter.id: starter.zone for starter in record.setup.starters}
    fired: dict[str, ev.Fired] = {}
    for event in record.events():
        match event:
            case ev.Deployed() | ev.Arrived():
                zones[event.unit] = event.zone
            case ev.Moved():
                zones[event.unit] = event.path[-1]
            case ev.Fired():
                fired[event.unit] = event
            case ev.Struck() if event.target == unit and event.result.damage:
                attacker, shot = record.latest.units[event.unit], fired[event.unit]
                if attacker.side is not Side.SQUAD:
                    continue
                ways = {
                    REMOTES: bool(attacker.owner),
                    AREAS: len(shot.zones) > 1,
                    DUELS: any(each.source == Melee.name for each in event.modifiers),
                    RANGE: zones[unit].distance(zones.get(event.unit, zones[unit])) >= LONG_RANGE,
                }
                yield event.result.damage, shot.type, next((w for w in ways if ways[w]), "")
