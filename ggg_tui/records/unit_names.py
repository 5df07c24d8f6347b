"""What units are called in a sentence."""

import re
from collections import defaultdict
from collections.abc import Mapping

from rich.text import Text

from ggg_tui.data.pilot import UNNAMED
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.state import Unit

_WORD = re.compile(rf"[\w{CORE_MARK}]+")
# A unit called Onyx has the tag `on`. Such a word is a tag only where a name could stand.
_ENGLISH = {"a", "an", "as", "at", "be", "by", "do", "go", "if", "in", "is", "it", "no", "of"}
_ENGLISH |= {"on", "or", "so", "to", "up"}
_BEFORE_A_NAME = (" by ", " for ", " with ", " to ", " on ", " against ", " finish ")
_AFTER_A_NAME = ("'s ", " was quicker", " is out of ", " is in a Duel")


class UnitNames:
    """Each unit's name. Twins get the number in their tag, or else the whole tag."""

    def __init__(self, units: Mapping[str, Unit]) -> None:
        self._units = units
        self._tags_by_name: dict[str, list[str]] = defaultdict(list)
        for unit in units.values():
            self._tags_by_name[unit.name].append(unit.id)

    def plain(self, tag: str) -> str:
        name = self._units[tag].name
        if tag.endswith(CORE_MARK) and tag[:-1] in self._units:
            return f"{self.plain(tag[:-1])}'s Core"
        twins = self._tags_by_name[name]
        if len(twins) == 1:
            return name
        numbers = [twin for twin in twins if twin[1:].isdigit()]  # A hidden unit has none.
        numbered = tag in numbers and all(twin[0] == tag[0] for twin in numbers)
        return f"{name} #{tag[1:]}" if numbered else f"{name} ({tag})"

    def after_tag(self, tag: str) -> str:
        """The name where it follows the tag, which it need not repeat."""
        return self.plain(tag).removesuffix(f" ({tag})")

    def __call__(self, tag: str) -> Text:
        """The name in its side's colour."""
        return Text.assemble((self.plain(tag), self._units[tag].side))

    def pilot(self, tag: str) -> Text:
        """The name of the unit's pilot, or of the unit if its pilot has none."""
        unit = self._units[tag]
        name = unit.sheet.pilot.name if unit.sheet.pilot else UNNAMED
        if name in (UNNAMED, unit.sheet.name):
            return self(tag.removesuffix(CORE_MARK))
        is_twin = len(self._tags_by_name[unit.name]) > 1
        return Text.assemble(
            (f"{name} ({tag.removesuffix(CORE_MARK)})" if is_twin else name, unit.side)
        )

    def within(self, words: str) -> str:
        """Words of the engine's or the AI's, with names in place of tags."""

        def named(found: re.Match[str]) -> str:
            word, before, after = found[0], words[: found.start()], words[found.end() :]
            if word not in self._units:
                return word
            ends_a_phrase = before.endswith(_BEFORE_A_NAME) and after[:1] in ("", ",")
            is_tag = word not in _ENGLISH or ends_a_phrase or after.startswith(_AFTER_A_NAME)
            return self.plain(word) if is_tag else word

        return _WORD.sub(named, words)
