"""The hold: where parts are fitted, moved and broken up, and captured Gears are boarded."""

from collections.abc import Iterator
from functools import partial

from attrs import asdict

from ggg_tui.builder.draft import Draft, Values
from ggg_tui.common.names import fold
from ggg_tui.data.printout import starting_attributes
from ggg_tui.rules.sheet import Kind
from ggg_tui.season import refit
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.resources import SCRAP_WORTH
from ggg_tui.season.loot import appraisal, capture, fitting
from ggg_tui.season.loot.parts import Part, can_be_part, clash, part_checks
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Run, Stage
from ggg_tui.season.scenes.scene import Scene

CAPTURED_SCRAP = 12  # For breaking up a captured Gear.
SWITCHING_COST = 1.0  # In worth, for what the model fight cannot see in a pilot's own Gear.
SCAR_WORTH = 1.0
MOST_HELD = 500


def why_not_visit(run: Run) -> str | None:
    anything = run.hold or run.captured or any(member.parts for member in run.living)
    return None if anything else "no parts yet"


def checks(run: Run) -> Iterator[object]:
    """Yield the checks on the parts and captured Gears of a run that was read from a file."""
    yield len(run.hold) + len(run.captured) <= MOST_HELD
    for parts in run.hold, *(m.parts for m in run.crew), *(r.parts for r in run.rewards):
        yield from part_checks(run.content, parts)
    yield not any(clash(run.content, each.draft.sheet, each.parts) for each in run.crew)
    for captured in run.captured, *(each.captured for each in run.rewards):
        yield all(capture.is_valid(run.content, each) for each in captured)


def hold_options(scene: Scene) -> list[Option]:
    """The loose parts, the captured Gears, and then the fitted parts."""
    run = scene.run
    loose = (_loose_part(scene, part) for part in run.hold)
    captured = (_captured(scene, each) for each in run.captured)
    fitted = (_fitted_part(scene, member, part) for member in run.living for part in member.parts)
    return fitting.numbered([*loose, *captured, *fitted])


def _break_up(scene: Scene, label: str, scrap: int) -> None:
    scene.run.scrap += scrap
    scene.say(f"{label} is broken up for {scrap} Scrap. You have {scene.run.scrap}.")


def _loose_part(scene: Scene, part: Part) -> Option:
    run = scene.run

    def scrap() -> None:
        run.hold.remove(part)
        _break_up(scene, part.label, part.scrap)

    about = (Message("It is gone for good. A market would pay more for it."),)
    note, worth = f"+{part.scrap} Scrap", part.scrap * SCRAP_WORTH
    scrapping = Option("Scrap it", scrap, note, details=about, worth=worth, priced=True)
    under = (*fitting.fit_options(scene, part), scrapping)
    details = (*fitting.part_details(run, part), Message(f"From {part.origin}.", "faint"))
    return Option(
        part.label,
        note="loose",
        details=details,
        under=under,
        listing=True,
        worth=1,
        emblem=part.emblem,
    )


def _fitted_part(scene: Scene, member: Member, part: Part) -> Option:
    run, name = scene.run, member.sheet.name

    def take_off() -> None:
        fitting.take_off(run, member, part)
        scene.say(f"{part.label} goes to the hold.")

    rest = [each for each in member.parts if each is not part]
    without, fitted = (appraisal.with_these(run, member, each) for each in (rest, member.parts))
    gain, loss = appraisal.changes(without, fitted), appraisal.changes(fitted, without)
    does = (Message(f"With it, {name}: {gain}.", "good"), fitting.LEGEND) if gain else ()
    cost = (Message(f"{name}: {loss}.", "bad"),) if loss else ()
    under = (
        Option("Take it off", take_off, details=cost, worth=-1),
        *fitting.fit_options(scene, part, member),
    )
    details = (*fitting.description(run, part), *does, Message(f"From {part.origin}.", "faint"))
    note = f"{name}, {part.gear.area.title()}"
    return Option(
        part.label,
        note=note,
        details=details,
        under=under,
        listing=True,
        worth=0.5,
        emblem=part.emblem,
    )


# Captured Gears.


def _switched(run: Run, member: Member, captured: Values) -> tuple[Draft, Draft]:
    """The member in a captured Gear: as it comes, and once the crew chief has spent its UP."""
    bare = capture.boarded(member, captured, [each.sheet.name for each in run.crew])
    return bare, refit.with_up_spent(run, member.name, bare)


def _boarding_worth(run: Run, member: Member, captured: Values) -> float:
    sheets = member.sheet_with(()), _switched(run, member, captured)[1].sheet
    old, new = (appraisal.appraise(run, sheet).worth for sheet in sheets)
    return new - old - SWITCHING_COST + SCAR_WORTH * len(member.scars)


def _boarding_summary(run: Run, member: Member, captured: Values) -> Message:
    sheets = member.sheet_with(()), _switched(run, member, captured)[1].sheet
    changes = appraisal.changes(*(appraisal.appraise(run, sheet) for sheet in sheets))
    return Message(f"In place of {member.sheet.name}: {changes or 'much the same'}.")


def captured_worth(run: Run, captured: Values) -> float:
    boardings = (_boarding_worth(run, member, captured) for member in run.living)
    return max([CAPTURED_SCRAP * SCRAP_WORTH, *boardings])


def captured_details(run: Run, captured: Values) -> tuple[Message, ...]:
    sheet = Draft(run.content, captured).sheet
    numbers = asdict(starting_attributes(run.content, sheet)).items()
    gear = [each.label for each in sheet.gear if can_be_part(run.content, each)]
    return (
        Message(f"{sheet.chassis}: {', '.join(f'{k.title()} {n}' for k, n in numbers)}."),
        Message(f"It has {', '.join(gear) or 'no gear'}."),
        Message(f"A pilot can switch to it, or it breaks up for {CAPTURED_SCRAP} Scrap."),
        *(_boarding_summary(run, member, captured) for member in run.living),
        fitting.LEGEND,
    )


def _kept_part(member: Member) -> Part | None:
    """The part that a pilot's old Gear leaves. What was just bought is refunded, not kept."""
    return capture.best_part(member.content, member.as_owned.sheet)


def _lost_combinations(run: Run, member: Member) -> Iterator[Message]:
    """A warning for each Combination in the squad that needs this member's Gear."""
    needed, upgrades = fold(member.sheet.name), run.content.of_kind(Kind.UPGRADE).values()
    combinations = {entry.name for entry in upgrades if entry.group == "combination"}
    held = (gear for each in run.living for gear in each.sheet.gear if gear.name in combinations)
    for name in dict.fromkeys(gear.name for gear in held if needed in map(fold, gear.choices)):
        yield Message(f"The squad's {name} needs {member.sheet.name}, and is lost.", "alarm")


def _board(scene: Scene, member: Member, captured: Values) -> None:
    run, old = scene.run, member.draft.sheet
    bare, built = _switched(run, member, captured)
    run.captured.remove(captured)
    run.hold += filter(None, (*member.parts, _kept_part(member)))
    member.parts, member.scars, member.tuned = (), [], ()
    member.owned, member.draft = bare.values, built
    words = f"{member.name} leaves {old.name}, and boards {built.sheet.name}."
    run.tell(words, "good")
    scene.say(words, "good")


def _boarding_options(scene: Scene, captured: Values) -> Iterator[Option]:
    run = scene.run
    for member in run.living:
        old, best = member.sheet.name, _kept_part(member)
        kept = f"Its {best.gear.name} and its parts go" if best else "Its parts go"
        details = (
            _boarding_summary(run, member, captured),
            Message(f"{old} is broken up for good, scars and all. {kept} to the hold.", "bad"),
            *_lost_combinations(run, member),
            Message(
                "The pilot keeps their XP, and the Powers that suit it. The crew chief spends the "
                "spare UP, which you can change in the hangar."
            ),
        )
        yield Option(
            f"Board it: {member.name}",
            partial(_board, scene, member, captured),
            details=details,
            refusal=None if run.stage is Stage.HANGAR else "between Episodes",
            worth=_boarding_worth(run, member, captured),
            priced=True,
        )


def _captured(scene: Scene, captured: Values) -> Option:
    run, name = scene.run, captured["name"]

    def scrap() -> None:
        run.captured.remove(captured)
        _break_up(scene, name, CAPTURED_SCRAP)

    note, worth = f"+{CAPTURED_SCRAP} Scrap", CAPTURED_SCRAP * SCRAP_WORTH
    scrapping = Option("Scrap it", scrap, note, worth=worth, priced=True)
    under = (*_boarding_options(scene, captured), scrapping)
    details = captured_details(run, captured)
    return Option(
        name,
        note="a whole Gear",
        details=details,
        under=under,
        listing=True,
        worth=1,
        emblem=capture.emblem(captured),
    )


def offer_to_board(scene: Scene, captured: Values) -> Flow[None]:
    """Ask what to do with a Gear that has just been captured."""
    later = (Message("It can be boarded between any two Episodes."),)
    options = *_captured(scene, captured).under, Option(fitting.KEEP, details=later, worth=0.1)
    yield from ask(captured["name"], options, fitting.KEEP)
