"""Large capitals, three rows high."""

_LETTERS = {
    "A": ("▄▀▀▄", "█▄▄█", "█  █"),
    "C": ("▄▀▀▀", "█   ", "▀▄▄▄"),
    "D": ("█▀▀▄", "█  █", "█▄▄▀"),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"),
    "F": ("█▀▀▀", "█▀▀ ", "█   "),
    "I": ("▀█▀", " █ ", "▄█▄"),
    "O": ("▄▀▀▄", "█  █", "▀▄▄▀"),
    "R": ("█▀▀▄", "█▄▄▀", "█  █"),
    "T": ("▀▀█▀▀", "  █  ", "  █  "),
    "V": ("█   █", "▀▄ ▄▀", " ▀▄▀ "),
    "W": ("█   █", "█ ▄ █", "▀▄▀▄▀"),
    "Y": ("▀▄ ▄▀", "  █  ", "  █  "),
}


def large(word: str) -> list[str]:
    """The three rows of a word in large capitals."""
    return [" ".join(row) for row in zip(*(_LETTERS[letter] for letter in word), strict=True)]
