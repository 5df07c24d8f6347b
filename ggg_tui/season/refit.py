"""Spending XP in the hangar (p. 103): nothing is sold. New gear after any Episode is House."""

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
from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data import build_rules
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.pilot import LEVELS, PilotSheet
from ggg_tui.data.rule_sets import installed
from ggg_tui.rules.sheet import MAIMABLE, Area, Gear, Kind, Label, Sheet, Tier, is_reserve
from ggg_tui.season.battles.enemies import in_arc
from ggg_tui.season.crew import Member
from ggg_tui.season.loot.parts import Part, can_be_part, with_parts, with_tuning
from ggg_tui.season.run import Run
from ggg_tui.season.season_rules import season_rules

SAVED_UP = 7  # In mid-Arc, the crew chief buys gear only with this much, and so saves for the best.


def _up_left(draft: Draft) -> int:
    spent = BuildRules(draft.content, draft.sheet).up_spent()
    return build_rules.STARTING_UP + draft.build.xp - spent


def unspent(member: Member) -> tuple[int, int]:
    """The member's unspent UP and PP. UP is negative while a Mid-Scene Upgrade is unpaid."""
    return _up_left(member.draft), pp_left(member.draft)


def owed(member: Member) -> tuple[int, int]:
    """The UP and the PP that a member has yet to pay for Mid-Scene Upgrades."""
    (up, pp), (free_up, free_pp) = unspent(member), member.forgiven
    return max(0, -up - free_up), max(0, -pp - free_pp)


def debt_words(
    member: Member, cause: str = "a Mid-Scene Upgrade", power: str = "that Power"
) -> str:
    """What a Gear and its pilot owe and what that blocks, or ""."""
    up, pp = owed(member)
    debts = (member.draft.sheet.name, up, "UP", "in battle"), (member.name, pp, "PP", "in Scenes")
    return " ".join(
        f"{who} owes {debt} {points} for {cause}. Until XP pays that, {who} can spend "
        f"no {points} and cannot use {power} {where}."
        for who, debt, points, where in debts
        if debt
    )


def purchases(member: Member) -> Iterator[str]:
    """What has been bought since the last battle."""
    if not member.owned or member.owned == member.values:
        return
    old, new = member.as_owned, member.draft
    was, pilot = old.build.pilot, member.pilot
    assert was
    before = asdict(old.sheet.enhancements) | dict(was.enhancements)
    for name, n in (asdict(new.sheet.enhancements) | dict(pilot.enhancements)).items():
        if n > before[name]:
            yield f"{name.title()} +{n - before[name]}"
    had_gear = (*old.sheet.gear, *old.sheet.dormant)
    has_gear = (*new.sheet.gear, *new.sheet.dormant)
    yield from dict.fromkeys(gear.label for gear in has_gear if gear not in had_gear)
    had = (*was.skills, *was.traits)
    yield from (str(each) for each in (*pilot.skills, *pilot.traits) if each not in had)


def battle_sheet(member: Member) -> Sheet:
    """The sheet that a member fights with. A Gear in debt loses its Mid-Scene Upgrade."""
    sheet = member.sheet
    own = (gear for gear in sheet.gear if not is_reserve(gear.lock))
    paid_for = tuple(gear for gear in own if gear.name != MidSceneUpgrade.name)
    return evolve(sheet, gear=paid_for) if owed(member)[0] else sheet


def install(member: Member, gear: Gear) -> None:
    """Add a Mid-Scene Upgrade's gear to a member for good. It is paid for before all else."""
    draft = member.draft
    areas = build_rules.allowed_areas(member.content, gear, draft.sheet.tier)

    def crowding(area: Area) -> int:
        items = len(draft.get(("areas", area.value), []))
        return items if area in MAIMABLE else items + 1

    member.draft = draft.adding(("areas", min(areas, key=crowding).value), gear.label)


def uninstall(member: Member, gear: Gear) -> None:
    """Take a piece of gear out of its Area."""
    slot = ("areas", gear.area.value)
    names = [fold(Label.parse(line).name) for line in member.draft.get(slot, [])]
    if fold(gear.name) in names:
        member.draft = member.draft.removing(slot, names.index(fold(gear.name)))


def write_off_debt(member: Member) -> None:
    """Make a part of the cheapest gear that covers what a new Gear has overspent, if any."""
    draft, debt = member.draft, -_up_left(member.draft)
    pieces = (g for g in draft.sheet.gear if can_be_part(member.content, g) and g.cost >= debt > 0)
    if gear := min(pieces, key=lambda g: (g.cost, g.weapon is not None), default=None):
        uninstall(member, gear)
        member.parts = (Part(gear, f"{draft.sheet.name}'s builders"),)


def with_up_spent(run: Run, name: str, draft: Draft) -> Draft:
    """A Gear with its UP spent, and its Powers picked, by the crew chief. `name` is its pilot's."""
    new_gear = run.opens_an_arc or _up_left(draft) >= SAVED_UP
    rng = Rng(run.seed, name, run.episode)
    return grown(rng, draft, max(run.arc, draft.sheet.arc), draft.build.xp, new_gear=new_gear)


def _auto_spent(run: Run, member: Member) -> Draft:
    draft = with_up_spent(run, member.name, member.draft)
    return with_pp_spent(Rng(run.seed, member.name, "pilot", run.episode), draft)


def spend_for(run: Run, member: Member) -> None:
    """Spend a member's UP and PP as the autopilot would."""
    member.draft = _auto_spent(run, member)


def has_yet_to_spend(run: Run, member: Member) -> bool:
    """Whether nothing has been bought since the last battle, though something could be."""
    if max(unspent(member)) <= 0 or any(purchases(member)):
        return False
    return _auto_spent(run, member).values != member.draft.values


class Advancement(Workbench):
    """The hangar's workbench for spending a member's XP. It sells nothing that they own."""

    def __init__(self, run: Run, member: Member, *, is_new: bool, between_arcs: bool) -> None:
        """`is_new` says that no Episode has been played."""
        super().__init__(run.content, UnitDocument(member.draft))
        self.run, self.member = run, member
        self.is_new, self.between_arcs = is_new, between_arcs
        self.baseline = member.as_owned

    @property
    def sheet(self) -> Sheet:
        return with_parts(with_tuning(self.draft.sheet, self.member.tuned), self.member.parts)

    @property
    def unsaved(self) -> bool:
        return self.draft.values != self.member.values

    @property
    def warning(self) -> str | None:
        """The first rule that these changes break. Debt is left to the budget to show."""
        return self.baseline.newly_broken(self.draft)

    def owned(self, slot: Slot) -> Any:
        return self.baseline.get(slot)

    def why_not_from(self, before: Draft, changed: Draft) -> str | None:
        return changed.read_error or self._problem(changed) or before.newly_broken(changed)

    def change(self, changed: Draft) -> None:
        if reason := changed.read_error or self._problem(changed):
            raise InputError(f"Not possible: {reason}")
        super().change(changed)

    def keep(self) -> None:
        """Make the draft the member's own, and save that."""
        raise NotImplementedError

    def store_draft(self) -> None:
        """Keep a legal change. An illegal one, such as half a Weapon, is only a draft."""
        try:
            if not self.baseline.newly_broken(self.draft):
                self.keep()
        finally:
            super().store_draft()

    def _problem(self, changed: Draft) -> str | None:
        old, new = self.baseline.build, changed.build
        assert old.pilot
        assert new.pilot
        reasons = (*self.gear_problems(changed), *self._pilot_problems(old.pilot, new.pilot))
        return next(iter(reasons), None)

    def gear_problems(self, changed: Draft) -> Iterator[str]:
        old, new = self.baseline.sheet, changed.sheet
        if (old.name, old.chassis) != (new.name, new.chassis):
            yield "a Gear keeps its name and its Chassis"
        if _any_lower(asdict(old.enhancements), asdict(new.enhancements)):
            yield "an Enhancement cannot be sold"
        sold = unsellable(old) - unsellable(new)
        yield from (f"{label} cannot be sold" for label, *_ in sorted(sold))
        for rules in season_rules(installed()):  # A unit may bring designs for one that is off.
            yield from rules.refit_problems(self.run, old, new)
        for name, design in self.baseline.get(("custom",), {}).items():
            now = changed.get(("custom", name), {})
            if now != design and (now.get("type") != design["type"] or _any_lower(design, now)):
                yield f"{name} can only be added to"

    def _pilot_problems(self, old: PilotSheet, new: PilotSheet) -> Iterator[str]:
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
        if not self.is_new and any(trait.entry.group == "anomaly" for trait in gained):
            yield "an Anomaly is there from the start, or never"
        if not ({*old.themes} <= {*new.themes} or self.between_arcs):
            yield "Themes change between Arcs"


class Refit(Advancement):
    """The hangar's workbench for one member of a run."""

    def __init__(self, run: Run, member: Member, save: Callable[[], object]) -> None:
        super().__init__(run, member, is_new=run.episode == 1, between_arcs=run.opens_an_arc)
        self._save = save
        grunt = run.setting.grunts[0]
        self.enemy = in_arc(run.content, run.setting, grunt, Tier.GRUNT, run.unit_arc)

    @property
    def source(self) -> str:
        return draft_source(self.run.started, self.run.seed, self.run.episode, self.member.values)

    @property
    def allowed_rule_sets(self) -> tuple[str, ...]:
        return self.run.variants

    @property
    def variants(self) -> tuple[str, ...]:
        return self.run.variants

    def keep(self) -> None:
        self.member.draft = self.draft
        self._save()


def draft_source(*point: object) -> str:
    """A key for a unit at one point of its career, so that only its own drafts are offered."""
    return SEASON_SOURCE + sha256(json.dumps(point, sort_keys=True).encode()).hexdigest()


def unsellable(sheet: Sheet) -> set[tuple[str, str, str]]:
    """The gear that cannot be sold. A rule set's free designs may be changed at any time."""
    own = (gear for gear in sheet.gear if not is_reserve(gear.lock))
    bought = (gear for gear in sheet.dormant if gear.cost or gear.kind is not Kind.OPTIONAL)
    return {(g.label, g.area, g.lock) for g in own} | {(g.label, "", g.lock) for g in bought}


def _any_lower(old: Any, new: Any) -> bool:
    return any(not isinstance(n, str) and new.get(key, 0) < n for key, n in old.items())
