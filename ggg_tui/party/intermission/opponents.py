"""The people whom pilots face in a Contest or a Match. Each is only a pilot's sheet."""

from collections.abc import Iterable
from pathlib import Path

from attrs import define, field

from ggg_tui.common.errors import InputError
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.pilot import ATTRIBUTES, LEVELS, PilotSheet, Skill
from ggg_tui.data.unit_file import read_build
from ggg_tui.party.model import unused_name
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.crew import Member
from ggg_tui.season.scenes.cast import cast, foes

COMBAT = "Combat"
UNTRAINED = "untrained"
COMBAT_LEVELS = (UNTRAINED, *(name for name, level in LEVELS.items() if not level.specialised))
MOST_RANK = 30
_PLAIN_RANK = 4  # A Professional's.


@define(eq=False)
class Opponent(Member):
    """Someone with no Gear and no Genre Points, whose numbers need obey no build rule."""

    own: PilotSheet = field(kw_only=True)

    @property
    def pilot(self) -> PilotSheet:
        return self.own

    @property
    def genre(self) -> int:
        return 0


def opponent(content: Content, pilot: PilotSheet) -> Opponent:
    made = Opponent({}, own=pilot)
    made.content = content
    return made


def ready_made(content: Content) -> list[PilotSheet]:
    """The foes of the Seasons' Matches."""
    return [each.pilot for each in foes(content, tuple(cast(content)["foe"]))]


def stranger(name: str = "Stranger") -> PilotSheet:
    return PilotSheet(name, "Professional", dict.fromkeys(ATTRIBUTES, _PLAIN_RANK), {})


def pilot_of_unit(content: Content, name: str) -> PilotSheet:
    """The pilot of the unit that a name or a path means."""
    file = library.unit_finder(content, Path())(name)
    build = read_build(content, file.values(), file.path)
    if build.pilot is None:
        raise InputError(f"{build.sheet.name} has no pilot.")
    return build.pilot


def with_rank(pilot: PilotSheet, attribute: str, rank: int) -> PilotSheet:
    ranks = {name: pilot.attribute(name) for name in ATTRIBUTES} | {attribute: rank}
    return pilot._replace(natural=ranks, enhancements={})


def combat_level(pilot: PilotSheet) -> str:
    return skill.choice if (skill := pilot.skill(COMBAT)) else UNTRAINED


def with_combat(content: Content, pilot: PilotSheet, level: str) -> PilotSheet:
    others = tuple(skill for skill in pilot.skills if skill.name != COMBAT)
    combat = () if level == UNTRAINED else (Skill(content.of_kind(Kind.SKILL)[COMBAT], level),)
    return pilot._replace(skills=(*combat, *others))


def renamed_apart(pilot: PilotSheet, taken: Iterable[str]) -> PilotSheet:
    """The sheet, with a number after its name if that is taken."""
    return pilot._replace(name=unused_name(pilot.name, taken))
