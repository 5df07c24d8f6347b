"""The editor's header, and what it says under and beside the map."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from ggg_tui.builder.editor.layout import TRIGGER, Layout
from ggg_tui.builder.editor.session import NEW_NAME, EditingSession
from ggg_tui.common.names import printable
from ggg_tui.data.goals import briefing_notes, objective_text
from ggg_tui.data.surprise_text import gm_notes
from ggg_tui.play.difficulty import Difficulty
from ggg_tui.play.tuning.report import chance_text
from ggg_tui.rules.setup import Setup, intents_word
from ggg_tui.ui.editor import summaries
from ggg_tui.ui.editor.checks import Checked, worded
from ggg_tui.ui.editor.pages import EditorState
from ggg_tui.ui.kit.text import Line, clickable, joined, row, text


def header(session: EditingSession, odds: Line, width: int) -> Text:
    name = printable(session.path.name) if session.path else "no file yet"
    status = text("unsaved", "notice") if session.unsaved else text(name, "faint")
    title = text(session.name or "No name", "heading")
    if session.unsaved:  # A long name must not push that word out.
        title.truncate(width - cell_len(str(odds)) - status.cell_len - 3, overflow="ellipsis")
    return row(joined([title, status], "  "), odds, width)


def odds(state: EditorState, result: Difficulty, has_failed: bool) -> Text:
    """The squad's chance, from the trial battles so far, and the intents that they had."""
    chance = f"{'party' if state.party else 'squad'} wins {chance_text(result)}"
    if not result.battles:
        line = text("its trial battles failed" if has_failed else "measuring the odds", "faint")
    elif not result.rated:
        line = text(f"{chance} so far", "faint")
    else:
        line = Text.assemble((result.grade, "strong"), f": {chance}")
    return Text.assemble(line, (f", {intents_word(state.open_intents)} intents", "faint"))


def under_the_cursor(state: EditorState) -> Text:
    zone, piece = state.cursor, state.piece
    line = Text.assemble((f"{zone} ", "heading"), state.layout.field.terrain(zone).value)
    if piece:
        others = len(state.layout.pieces_in(zone)) - 1
        line += Text.assemble("  ", (summaries.piece_line(piece), "strong"))
        key = state.screen.game.keymap.hint_label("next")
        line += text(f"  +{others} ({key})" if others else "", "faint")
    return line


def problems(checked: Checked) -> Iterator[Text]:
    """A line for each mistake or warning. A click on one opens their page."""
    lines = [text(f"✗ {worded(each)}", "alarm") for each in checked.mistakes]
    lines += [text(f"! {each}", "notice") for each in checked.warnings]
    return (clickable(line, command="details") for line in lines)


def next_step(session: EditingSession) -> str:
    """What a playable operation might want next. It names keys in braces."""
    layout: Layout = session.layout
    if {*"".join(layout.field.rows)} == {"."}:
        return "Next: paint some Terrain with 1-5, or roll a landscape under Map."
    if not [*layout.tables((TRIGGER,)), *summaries.secrets(layout)]:
        return "Next: press 0, and hide a surprise from the players."
    if session.name == NEW_NAME:
        return "Next: press C, and give it a name and a briefing."
    return "{test_fight} plays it, and {tune} tunes it to a chance of your choosing."


def overview(setup: Setup) -> Iterator[Text]:
    """What the players are told, and then what they are not."""

    def line(label: str, words: str, role: str = "") -> Text:
        return Text.assemble((f"{label:8}", "faint"), (words, role))

    if not setup.has_tasks:
        yield line("Goal", setup.goal, "strong")
    for each in setup.objectives:
        yield line("Bonus" if each.optional else "Goal", objective_text(each, setup), "strong")
    yield from (line("Also", note) for note in briefing_notes(setup))
    for note in gm_notes(setup):
        yield line("Secret", f"{note.cause}: {' '.join(note.effects)}", "genre")
