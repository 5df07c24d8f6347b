"""What the drawings of units and of faces share: their colours, their rows and their checks."""

from collections.abc import Collection, Iterator

PAINTS = (
    "white", "grey", "slate", "red", "crimson", "orange", "yellow", "sand", "brown",
    "olive", "green", "teal", "cyan", "blue", "navy", "violet", "pink",
)  # fmt: skip
EMPTY_PIXEL = "."


def letters_in(drawing: str) -> Iterator[tuple[tuple[int, int], str]]:
    """The column, the row and the letter of each pixel that is not empty."""
    for y, row in enumerate(drawing.split()):
        yield from (((x, y), letter) for x, letter in enumerate(row) if letter != EMPTY_PIXEL)


def mistake_in(drawing: str, letters: Collection[str], width: int, height: int) -> str | None:
    """What is wrong with a drawing that may use these letters, and be this large."""
    rows, used = drawing.split(), set(drawing) - {" ", EMPTY_PIXEL}
    if unknown := sorted(used - set(letters)):
        return f"has {unknown[0]!r}, and a pixel is one of {EMPTY_PIXEL}{''.join(letters)}"
    if not used:
        return "is empty"
    if len(rows) > height or max(map(len, rows)) > width:
        return f"is larger than the limit of {width} pixels across and {height} down"
    return None
