"""The foes and the favours in `cast.toml`."""

from typing import Any

from ggg_tui.data import pilot_file
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import Table
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import named_tests


@per_content
def cast(content: Content) -> dict[str, Any]:
    """The foes that a Match may name, and the favours that Assets ask."""
    favour = {"test": (named_tests(content), "test"), "asks": [str]}
    values = content.read("cast.toml", {"foe": dict, "favour": {"*": favour}})
    table = Table(values["foe"], None, [], "foe.")
    for name in table.values:
        pilot_file.read_pilot(content, table.table(name, pilot_file.KEYS))
    table.raise_problems(content.base / "cast.toml")
    return values


def foes(content: Content, names: tuple[str, ...]) -> list[Member]:
    def numbered(place: int, name: str) -> str:
        return f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name

    known, gear = cast(content)["foe"], {"name": "Foe", "chassis": "Dynamic"}
    pilots = (known[name] | {"name": numbered(n, name)} for n, name in enumerate(names))
    return [Member.of(content, gear | {"pilot": pilot}) for pilot in pilots]
