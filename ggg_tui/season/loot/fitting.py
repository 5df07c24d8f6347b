"""The options that fit a part to a Gear, and what a part's option says of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from attrs import evolve

from ggg_tui.builder.draft import OVER_LIMIT
from ggg_tui.data.codex import weapon_numbers
from ggg_tui.rules.sheet import EQUIPMENT, Area
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.resources import SCRAP_WORTH
from ggg_tui.season.loot import appraisal
from ggg_tui.season.loot.parts import (
    TUNED_ACCURACY,
    TUNED_PENETRATION,
    TUNED_THRESHOLD,
    Part,
    areas_for,
    clash,
)
from ggg_tui.season.loot.usability import Usability
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene

KEEP = "Keep it in the hold"
LEGEND = Message("Mean Damage in six Turns against this campaign's enemies.", "faint")
UNMEASURED = Message("Its rule is not one that mean Damage can measure.", "faint")
CROWDING = 0.005  # The worth lost for each UP beside a part, since one Maim would take them all.
CLEAR_GAIN = 0.8  # The worth from which a fitting counts as a good one.
MOST_APPRAISED = 4  # In the search for a part that helps. Each takes a model fight for each Gear.
SPARE, UNUSABLE = "a spare against Maims", "has no use for its rule now"


class Fitting(NamedTuple):
    """One place for a part."""

    member: Member
    part: Part  # In its Area.
    replaced: Part | None

    @property
    def parts(self) -> tuple[Part, ...]:
        """The member's parts afterwards."""
        return *(each for each in self.member.parts if each is not self.replaced), self.part

    @property
    def neighbours(self) -> dict[str, int]:
        """The Gear's own gear in that Area, with the UP of each."""
        own = (gear for gear in self.member.draft.sheet.gear if gear.kind in EQUIPMENT)
        here = (gear for gear in own if gear.area is self.part.gear.area and not gear.lock)
        return {gear.name: gear.cost for gear in here if gear.cost}

    def refusal(self, run: Run) -> str | None:
        if self.replaced and self.replaced.label == self.part.label:
            return "it has one"
        problem = clash(run.content, self.member.draft.sheet, self.parts)
        limit = problem and OVER_LIMIT.fullmatch(problem)
        if not limit:
            return problem
        return "it has one" if limit[1].startswith("Copies") else f"it has its limit of {limit[1]}"

    def is_usable(self, run: Run) -> bool:
        """Whether the Gear has what the part's rule needs."""
        if appraisal.is_measured(run.content, self.part):
            return True
        rule = run.content.entries[self.part.gear.name]
        return self.member.sheet.name in Usability(run).users(rule)

    def worth(self, run: Run) -> float:
        member = self.member
        gain = appraisal.worth(run, member, self.parts) - appraisal.worth(run, member, member.parts)
        if not self.is_usable(run):
            gain -= appraisal.UP_WORTH * self.part.gear.cost
        return gain - CROWDING * sum(self.neighbours.values())

    def summary(self, run: Run) -> Message:
        words, tone = self.change(run)
        return Message(f"{self.member.sheet.name}: {words}.", tone)

    def change(self, run: Run) -> Message:
        """What it would change: in numbers, and in words where the model fight cannot tell."""
        member, is_usable = self.member, self.is_usable(run)
        before, after = (appraisal.with_these(run, member, p) for p in (member.parts, self.parts))
        others = appraisal.unmeasured_gains(run, member, self.part) if is_usable else [UNUSABLE]
        changes = ", ".join(filter(None, (appraisal.changes(before, after), *others)))
        swap = f", in place of {self.replaced.label}" if self.replaced else ""
        words = f"{changes or SPARE}{swap}"
        worth = self.worth(run)
        return Message(words, "good" if worth >= CLEAR_GAIN else "bad" if worth < 0 else "")


def _fittings(run: Run, member: Member, part: Part) -> list[Fitting]:
    fitted = {each.gear.area: each for each in member.parts}
    return [Fitting(member, part.at(a), fitted.get(a)) for a in areas_for(run.content, part)]


def _best_fitting(run: Run, member: Member, part: Part) -> Fitting:
    """The best legal place for a part on one Gear or, if there is none, the first."""
    every = _fittings(run, member, part)
    # Free Areas differ only in what is beside the part, so the least crowded stands for them all.
    free = sorted((e for e in every if not e.replaced), key=lambda e: sum(e.neighbours.values()))
    places = *free[:1], *(each for each in every if each.replaced)
    legal = [each for each in places if not each.refusal(run)]
    return max(legal, key=lambda each: each.worth(run), default=every[0])


def fits_anyone(run: Run, part: Part) -> bool:
    places = (each for member in run.living for each in _fittings(run, member, part))
    return not all(each.refusal(run) for each in places)


def _worths(run: Run, part: Part) -> Iterator[float]:
    """What a new part is worth in its best place, on each Gear that can fit it."""
    best = (_best_fitting(run, member, part) for member in run.living)
    return (each.worth(run) for each in best if not each.refusal(run))


def is_gain(run: Run, part: Part) -> bool:
    """Whether a new part would clearly help some Gear."""
    return any(worth >= CLEAR_GAIN for worth in _worths(run, part))


def first_gain(run: Run, parts: Iterable[Part]) -> Part | None:
    """The first of the first few parts that helps some Gear, or else the first that fits one."""
    few = list(islice((part for part in parts if fits_anyone(run, part)), MOST_APPRAISED))
    return next(chain((part for part in few if is_gain(run, part)), few), None)


def part_worth(run: Run, part: Part) -> float:
    """What a new part is worth to the squad: in its best place, or else as Scrap."""
    return max([SCRAP_WORTH * part.scrap, *_worths(run, part)])


def description(run: Run, part: Part) -> Iterator[Message]:
    """A part's numbers and its rule."""
    gear = part.in_battle
    if gear.weapon:
        yield Message(f"{weapon_numbers(gear.weapon)}.")
    if not (gear.weapon and gear.weapon.custom):
        yield Message(run.content.entries[gear.name].text)
    if part.tuned and gear.weapon:
        better = f"+{TUNED_ACCURACY} Accuracy and +{TUNED_PENETRATION} Penetration"
        yield Message(f"Tuned: that includes {better}.", "good")
    elif part.tuned:
        yield Message(f"Tuned: its Gear has +{TUNED_THRESHOLD} Threshold in each Level.", "good")


def part_details(run: Run, part: Part) -> tuple[Message, ...]:
    """A part's description, and what it would do for each Gear."""
    gears: dict[Message, list[str]] = {}  # Those for which it would do the same share a line.
    for member in run.living:
        best = _best_fitting(run, member, part)
        reason = best.refusal(run)
        change = Message(f"no, {reason}", "faint") if reason else best.change(run)
        gears.setdefault(change, []).append(member.sheet.name)
    lines = list(description(run, part))
    for (words, tone), names in gears.items():
        lines.append(Message(f"{', '.join(names)}: {words}.", tone))
    return (*lines, LEGEND if appraisal.is_measured(run.content, part) else UNMEASURED)


def numbered(options: Iterable[Option]) -> list[Option]:
    """The options, with a number after each label that repeats, since answers go by label."""
    seen, found = Counter[str](), []
    for option in options:
        seen[option.label] += 1
        count = seen[option.label]
        found.append(evolve(option, label=f"{option.label} #{count}") if count > 1 else option)
    return found


def take_off(run: Run, member: Member, part: Part) -> None:
    member.parts = tuple(each for each in member.parts if each is not part)
    run.hold.append(part)


def _fit(scene: Scene, part: Part, holder: Member | None, place: Fitting) -> None:
    run, member = scene.run, place.member
    if holder:
        take_off(run, holder, part)
    run.hold.remove(part)
    if place.replaced:
        take_off(run, member, place.replaced)
        scene.say(f"{place.replaced.label} goes to the hold.")
    member.parts += (place.part,)
    scene.say(f"{part.label} is fitted to {member.sheet.name}'s {_area_name(place)}.", "good")


def _area_name(place: Fitting) -> str:
    area = place.part.gear.area
    return "outer mount" if area is Area.OTHER else area.title()


def fit_options(scene: Scene, part: Part, holder: Member | None = None) -> Iterator[Option]:
    """For each Gear, the option that fits a part from the hold, or from `holder`'s Gear."""
    run, lost = scene.run, 0.0
    if holder:
        rest = [each for each in holder.parts if each is not part]
        lost = appraisal.worth(run, holder, holder.parts) - appraisal.worth(run, holder, rest)

    def option(place: Fitting) -> Option:
        label, act = _area_name(place).capitalize(), partial(_fit, scene, part, holder, place)
        if reason := place.refusal(run):
            return Option(label, refusal=reason)
        beside = ", ".join(place.neighbours)
        details = [place.summary(run), *([Message(f"Beside {beside}.")] if beside else [])]
        note = "swap" if place.replaced else "" if beside else "empty"
        return Option(label, act, note, details=tuple(details), worth=place.worth(run) - lost)

    for member in (each for each in run.living if each is not holder):
        label, best = f"Fit to {member.sheet.name}", _best_fitting(run, member, part)
        if reason := best.refusal(run):
            yield Option(label, refusal=reason)
        else:
            areas = tuple(map(option, _fittings(run, member, part)))
            yield Option(label, details=(best.summary(run),), under=areas)


def offer_to_fit(scene: Scene, part: Part) -> Flow[None]:
    """Ask where to fit a part that has just come into the hold."""
    later = Message(f"It can be fitted later, or broken up for {part.scrap} Scrap.")
    keep = Option(KEEP, details=(later,), worth=0.1)
    yield from ask(part.label, [*fit_options(scene, part), keep], KEEP)
