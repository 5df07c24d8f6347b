"""The hangar during a Season (p. 103): nothing is sold, and new gear waits for the Arc's end."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any

from attrs import asdict, evolve

from ggg_tui.abilities.mid_scene_upgrade import MidSceneUpgrade
from ggg_tui.builder.draft import Draft, Slot
from ggg_tui.builder.pilot_recipes import pp_left, with_pp_spent
from ggg_tui.builder.recipes import grown
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.builder.workbench import SEASON_SOURCE, Workbench
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import Rng
from ggg_tui.data import build_rules
from ggg_tui.data.pilot import LEVELS, PilotSheet
from ggg_tui.data.rule_sets import installed
from ggg_tui.rules.sheet import MAIMABLE, Gear, Kind, Sheet, is_reserve
from ggg_tui.season.crew import Member
from ggg_tui.season.run import Run
from ggg_tui.season.season_rules import season_rules

GROWING_WEAPON = 4  # A custom Weapon of up to this cost may be improved in mid-Arc.


def unspent(member: Member) -> tuple[int, int]:
    """UP and PP. The first is below 0 while a Mid-Scene Upgrade is unpaid."""
    build = member.draft.build
    return (
        build_rules.STARTING_UP + build.xp - build_rules.up_spent(member.content, build.sheet),
        pp_left(member.draft),
    )


def purchases(member: Member) -> Iterator[str]:
    """What has been bought since the last battle."""
    if not member.owned or member.owned == member.values:
        return
    old, new = Draft(member.content, member.owned), member.draft
    was, pilot = old.build.pilot, member.pilot
    assert was
    before = asdict(old.sheet.enhancements) | dict(was.enhancements)
    for name, n in (asdict(new.sheet.enhancements) | dict(pilot.enhancements)).items():
        if n > before[name]:
            yield f"{name.title()} +{n - before[name]}"
    had_gear = (*old.sheet.gear, *old.sheet.dormant)
    yield from dict.fromkeys(
        g.label for g in (*new.sheet.gear, *new.sheet.dormant) if g not in had_gear
    )
    had = (*was.skills, *was.traits)
    yield from (str(each) for each in (*pilot.skills, *pilot.traits) if each not in had)


def passed_over(member: Member) -> bool:
    """It is out of debt, and has been given no new gear or Power since the last battle."""
    before = member.as_owned.sheet
    return unspent(member)[0] >= 0 and _carried(before) == _carried(member.draft.sheet)


def fielded(member: Member) -> Sheet:
    """A Gear in debt is given no more on credit."""
    sheet = member.draft.sheet
    own = (gear for gear in sheet.gear if not is_reserve(gear.lock))
    paid_for = tuple(gear for gear in own if gear.name != MidSceneUpgrade.name)
    return evolve(sheet, gear=paid_for) if unspent(member)[0] < 0 else sheet


def install(member: Member, gear: Gear) -> None:
    """What a Mid-Scene Upgrade brought stays, and is paid for before anything else."""
    draft = member.draft
    areas = build_rules.allowed_areas(member.content, gear, draft.sheet.tier)
    area = min(areas, key=lambda a: len(draft.get(("areas", a.value), [])) + (a not in MAIMABLE))
    member.draft = draft.adding(("areas", area.value), gear.label)


def _spent(run: Run, member: Member) -> Draft:
    rng, draft = Rng(run.seed, member.name, run.episode), member.draft
    if unspent(member)[0] > 0 or (run.opens_an_arc and run.arc > 1):
        draft = grown(rng, draft, run.arc, draft.build.xp, new_gear=run.opens_an_arc)
    return with_pp_spent(rng, draft)


def spend_for(run: Run, member: Member) -> None:
    """As the autopilot would."""
    member.draft = _spent(run, member)


def has_yet_to_spend(run: Run, member: Member) -> bool:
    """Whether nothing has been bought since the last battle, though something could be."""
    if max(unspent(member)) <= 0 or any(purchases(member)):
        return False
    return _spent(run, member).values != member.draft.values


class Refit(Workbench):
    def __init__(self, run: Run, member: Member, keep: Callable[[], object]) -> None:
        super().__init__(run.content, UnitDocument(member.draft))
        self.run, self.member, self._keep = run, member, keep
        self.floor = member.as_owned

    @property
    def unsaved(self) -> bool:
        return self.draft.values != self.member.values

    @property
    def source(self) -> str:
        """A draft is offered only for the same unit, at the same point of the same run."""
        point = self.run.started, self.run.seed, self.run.episode, self.member.values
        return SEASON_SOURCE + sha256(json.dumps(point, sort_keys=True).encode()).hexdigest()

    @property
    def warning(self) -> str | None:
        """Debt is no fault, and the budget shows it."""
        return self.floor.newly_broken(self.draft)

    @property
    def on_offer(self) -> tuple[str, ...]:
        return self.run.variants

    @property
    def variants(self) -> tuple[str, ...]:
        return self.run.variants

    def owned(self, slot: Slot) -> Any:
        return self.floor.get(slot)

    def why_not_from(self, before: Draft, changed: Draft) -> str | None:
        return (
            changed.read_error or self._against_the_season(changed) or before.newly_broken(changed)
        )

    def change(self, changed: Draft) -> None:
        if reason := changed.read_error or self._against_the_season(changed):
            raise InputError(f"Not possible: {reason}")
        super().change(changed)

    def store_draft(self) -> None:
        """A legal change goes into the run. A Weapon that is half designed is only a draft."""
        if not self.floor.newly_broken(self.draft):
            self.member.draft = self.draft
            self._keep()
        super().store_draft()

    def _against_the_season(self, changed: Draft) -> str | None:
        old, new = self.floor.build, changed.build
        assert old.pilot
        assert new.pilot
        reasons = (*self._gear(changed), *self._pilot(old.pilot, new.pilot))
        return next(iter(reasons), None)

    def _gear(self, changed: Draft) -> Iterator[str]:
        old, new, mid_arc = self.floor.sheet, changed.sheet, not self.run.opens_an_arc
        if (old.name, old.chassis) != (new.name, new.chassis):
            yield "a Gear keeps its name and its Chassis"
        if _any_lower(asdict(old.enhancements), asdict(new.enhancements)):
            yield "an Enhancement cannot be sold"
        had, has = _carried(old), _carried(new)
        yield from (f"{label} cannot be sold" for label, *_ in sorted(had - has))
        if has - had and mid_arc:
            yield "on sale between Arcs"
        for rules in season_rules(installed()):  # A unit may bring designs for one that is off.
            yield from rules.refit_problems(self.run, old, new)
        for name, design in self.floor.get(("custom",), {}).items():
            now, weapon = changed.get(("custom", name), {}), old.find(name)
            if now != design and (now.get("type") != design["type"] or _any_lower(design, now)):
                yield f"{name} can only be added to"
            elif now != design and weapon and weapon.cost > GROWING_WEAPON and mid_arc:
                yield "a Weapon of 5 UP grows only between Arcs"

    def _pilot(self, old: PilotSheet, new: PilotSheet) -> Iterator[str]:
        if (old.name, old.nature) != (new.name, new.nature):
            yield "a pilot keeps their name and their Nature"
        if _any_lower(old.enhancements, new.enhancements):
            yield "an Enhancement cannot be sold"
        for skill in old.skills:
            now = new.skill(skill.name)
            if now is None or now.cost < skill.cost:
                yield f"{skill.name} cannot be unlearned"
            elif skill.specialty not in ("", now.specialty) and LEVELS[now.level].specialised:
                yield f"its Specialty stays {skill.specialty}"
        for trait in old.traits:
            ranked = trait.entry.choice == "rank"
            kept = (
                t == trait or (ranked and t.name == trait.name and t.cost > trait.cost)
                for t in new.traits
            )
            if not any(kept):
                yield f"{trait.name} cannot be sold"
        gained = (trait for trait in new.traits if trait not in old.traits)
        if self.run.episode > 1 and any(trait.entry.group == "anomaly" for trait in gained):
            yield "an Anomaly is there from the start, or never"
        if not ({*old.themes} <= {*new.themes} or self.run.opens_an_arc):
            yield "Themes change between Arcs"


def _carried(sheet: Sheet) -> set[tuple[str, str, str]]:
    """The gear that cannot be sold. A rule set's free designs may be changed at any time."""
    own = (gear for gear in sheet.gear if not is_reserve(gear.lock))
    bought = (gear for gear in sheet.dormant if gear.cost or gear.kind is not Kind.OPTIONAL)
    return {(g.label, g.area, g.lock) for g in own} | {(g.label, "", g.lock) for g in bought}


def _any_lower(old: Any, new: Any) -> bool:
    return any(not isinstance(n, str) and new.get(key, 0) < n for key, n in old.items())
