"""A sentence of the log, which grows by a clause as each event follows from the last."""

import re
from collections.abc import Iterator, Sequence

from attrs import define, field
from rich.text import Text

Part = str | Text | tuple[str, str]
MOST_CLAUSES = 3
_SINGULAR_ENDING = re.compile(r"((?<=ss)e)?s\b")


def listed(items: Sequence[str | Text], last: str = " and ", between: str = ", ") -> Text:
    """The items as `a, b and c`."""
    texts = [Text.assemble(item) for item in items]
    return Text(last).join([Text(between).join(texts[:-1]), texts[-1]] if texts[1:] else texts)


@define
class Clause:
    verb: str
    objects: list[Text]
    style: str = ""

    def text(self, is_plural: bool) -> Text:
        verb = _SINGULAR_ENDING.sub("", self.verb, count=1) if is_plural else self.verb
        rest = (" ", listed(self.objects)) if self.objects else ()
        return Text.assemble(verb, *rest, style=self.style)


@define(eq=False)
class Sentence:
    """A subject and what it does. With no clauses, the subject is the whole line."""

    subject: Text
    unit: str = ""  # The subject's id, if it is a unit.
    clauses: list[Clause] = field(factory=list)
    notes: list[Text] = field(factory=list)  # The arithmetic and the AI's reasons.
    speech: list[Text] = field(factory=list)
    closed: bool = False
    is_plural: bool = False

    def has_room_for(self, unit: str) -> bool:
        is_full = self.closed or self.speech or len(self.clauses) >= MOST_CLAUSES
        return unit == self.unit and not is_full

    def add(self, verb: str, *parts: Part, style: str = "") -> None:
        """Add a clause. One with the same verb as the last only adds its object."""
        objects = [Text.assemble(*parts)] if parts else []
        last = self.clauses[-1] if self.clauses else None
        if last and (last.verb, last.style) == (verb, style):
            last.objects += (each for each in objects if each not in last.objects)
        else:
            self.clauses.append(Clause(verb, objects, style))

    def lines(self, with_notes: bool) -> Iterator[Text]:
        if self.clauses:
            has_lists = any(len(clause.objects) > 1 for clause in self.clauses)
            said = listed(
                [each.text(self.is_plural) for each in self.clauses],
                ", and " if has_lists else " and ",
            )
            yield Text.assemble(self.subject, " ", said, ".")
        else:
            yield self.subject
        yield from self.speech
        yield from self.notes if with_notes else ()
