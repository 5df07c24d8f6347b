"""What a unit may say in a battle. The engine carries it on the sheet, and never reads it."""

from ggg_tui.common.classes import frozen


@frozen
class VoiceLine:
    moment: str
    words: str
    when: str = ""  # A situation that must hold.


@frozen
class Voice:
    themes: tuple[str, ...] = ()  # The sample Genre Themes of its pilot.
    lines: tuple[VoiceLine, ...] = ()  # Its own.
