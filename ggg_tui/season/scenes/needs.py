"""What a Scene's choice may need, and which of those things a pilot has."""

from collections.abc import Iterator

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pilot import skills_and_miracles, specialties
from ggg_tui.rules.sheet import Kind, is_reserve
from ggg_tui.season.crew import Member
from ggg_tui.season.loot import prototypes
from ggg_tui.season.run import Run

_NOT_OWNED = (Kind.ACTION, Kind.TERRAIN, Kind.CONDITION, Kind.CIRCUMSTANCE, Kind.TERM, Kind.THEME)


@per_content
def possible_needs(content: Content) -> tuple[str, ...]:
    names = [each.name for each in content.every_entry if each.kind not in _NOT_OWNED]
    names += (each for name in skills_and_miracles(content) for each in specialties(content, name))
    return (*names, *prototypes.LINES)


def _owned(run: Run, member: Member) -> Iterator[tuple[str, str]]:
    """Each name that the pilot answers to, with the words that say why."""
    pilot, sheet = member.pilot, member.sheet
    yield pilot.nature, f"{member.name}'s {pilot.nature} Nature"
    for skill in pilot.skills:
        trained = (name for name in specialties(run.content, skill.name) if skill.advantages(name))
        yield from ((name, f"{member.name}'s {name}") for name in (skill.name, *trained))
    yield from ((trait.name, f"{member.name}'s {trait.name}") for trait in member.traits)
    for name in sheet.chassis, run.content.rulebook.original(sheet.chassis):
        yield name, f"{sheet.name}'s {sheet.chassis} chassis"
    for gear in sheet.gear:
        names = (
            [gear.weapon.type, *gear.weapon.keywords, *gear.weapon.shown_keywords]
            if gear.weapon
            else []
        )
        for name in () if is_reserve(gear.lock) else (gear.name, gear.original, *names):
            yield name, f"{sheet.name}'s {gear.name}"
    for held, line in zip(run.prototypes, prototypes.held_lines(run), strict=True):
        yield from ((name, f"the squad's {held}") for name in (held, line))


def opener(run: Run, member: Member, needs: tuple[str, ...]) -> tuple[str, str] | None:
    """The first of these needs that the pilot meets, with what meets it, or None."""
    return next((each for each in _owned(run, member) if each[0] in needs), None) if needs else None
