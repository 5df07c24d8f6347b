"""What a Rival may buy to answer what beat it, and the reader of those tables."""

from attrs import fields_dict, frozen

from ggg_tui.builder.draft import Draft, entry_of
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import Table
from ggg_tui.rules.sheet import EQUIPMENT, Area

DUELS, RANGE, AREAS, REMOTES = "Duels", "Range", "area attacks", "Remotes"
_FILE = "answers.toml"


@frozen
class Answer:
    """One way to answer a tactic."""

    to: str  # The tactic.
    words: str  # They follow the Rival's name.
    gear: tuple[str, ...]  # Lines of a unit file, the best first.


def tactics(content: Content) -> tuple[str, ...]:
    """All that a Rival can learn to answer."""
    return (*content.weapon_types, DUELS, RANGE, AREAS, REMOTES)


def read_answers(content: Content, top: Table) -> list[Answer]:
    """The `[[answers]]` of a file."""
    answers = []
    for table in top.tables("answers", fields_dict(Answer)):
        table.require("to", "words", "gear")
        gear = table.nonblank_names("gear")
        for line in gear:
            if problem := _why_not_gear(content, line):
                table.note("gear", problem)
        tactic = table.one_of("to", tactics(content), "tactic")
        answers.append(Answer(tactic, table.line("words"), tuple(gear)))
    return answers


def _why_not_gear(content: Content, line: str) -> str | None:
    entry = entry_of(content, line)
    if entry and entry.kind not in EQUIPMENT:
        return f"{entry.name} is not an Upgrade or a Weapon"
    return Draft.blank(content).adding(("areas", Area.OTHER.value), line).read_error


@per_content
def shipped_answers(content: Content) -> list[Answer]:
    top = Table(content.read(_FILE, {"answers": [dict]}), None, [])
    answers = read_answers(content, top)
    top.raise_problems(content.base / _FILE)
    return answers
