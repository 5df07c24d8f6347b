"""The pictures of a surprise: someone speaking, and a change of goal."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.data.face import SIZE
from ggg_tui.data.pilot import UNNAMED
from ggg_tui.records.narration.surprises import GoalNews, speaker_of, words_of
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Spoke
from ggg_tui.ui.art.faces import face_by_name, face_lines
from ggg_tui.ui.art.figures import whole_figure
from ggg_tui.ui.kit.lettering import large
from ggg_tui.ui.kit.text import GUTTER, centred, columns, fit, padded, ruled, text, wrapped

CARD_ROWS = 1 + SIZE // 2  # A heading, and a face.
_LONGEST_LINE = 76  # Columns of speech, beyond which it is hard to read.
_RADIO = (
    "╭────────────╮",
    "│            │",
    "│   SOUND    │",
    "│    ONLY    │",
    "│ ▁▃▆▂▇▄▂▅▃▁ │",
    "│            │",
    "╰────────────╯",
)


def speech_card(
    content: Content,
    battle: Battle,
    event: Spoke,
    progress: float,
    width: int,
    height: int,
    is_plain: bool,
) -> list[Text]:
    """A line beside its speaker's picture, if both fit. `progress` is how much has been said."""
    words = words_of(event)
    name = speaker_of(event, UnitNames(battle.state.units)) if event.speaker else ""
    room = min(_LONGEST_LINE, width - SIZE - GUTTER)
    is_pictured = bool(event.speaker) and len(list(wrapped([words], room))) < height - 1
    rows = list(wrapped([text(words, "speech")], room if is_pictured else width))
    rows = [
        *[Text()] * max(0, (min(height, CARD_ROWS) - 1 - len(rows)) // 2),
        *_said(rows, progress),
    ]
    if is_pictured:
        rows = list(columns((_portrait(content, battle, event, is_plain), SIZE), (rows, room)))
    return padded([ruled(name, width, ""), *rows], height)


def _said(rows: list[Text], progress: float) -> Iterator[Text]:
    left = round(progress * sum(map(len, rows)))
    for row in rows:
        yield row[: max(0, left)]
        left -= len(row)


def _portrait(content: Content, battle: Battle, event: Spoke, is_plain: bool) -> list[Text]:
    """The pilot's face. A unit that is its own pilot, or has none, is pictured whole."""
    if not event.source:
        return [text(line, "notice") for line in _RADIO]
    unit = battle[event.source]
    pilot = unit.sheet.pilot
    if pilot and pilot.name not in (UNNAMED, unit.sheet.name):
        return face_lines(content, face_by_name(content, pilot.name), 0, 1, not is_plain)
    return whole_figure(content, unit, SIZE, SIZE // 2).lines


def goal_card(news: Sequence[GoalNews], width: int, height: int, is_plain: bool) -> list[Text]:
    """What the squad must now do, under large letters if there is room for them."""
    rows: list[Text] = []
    for each in news:
        for row in wrapped([str(each)], width - 2):
            line = centred(row, width)
            rows.append(
                text(fit(line, width), "badge.acting") if each.is_new else text(line, "faint")
            )
    is_main = any(each.is_new and each.is_main for each in news)
    word = "NEW GOAL" if is_main else "BONUS" if news[-1].is_new else "CALLED OFF"
    letters = [] if is_plain else [centred(text(line, "heading"), width) for line in large(word)]
    if not letters or letters[0].cell_len > width or len(letters) + len(rows) >= height:
        letters = [centred(text(f"★ ★ ★  {word}  ★ ★ ★", "heading"), width)]
    gap = [Text()] * min(1, height - len(letters) - len(rows) - 1)
    return padded([ruled("", width), *letters, *gap, *rows], height)
