"""The base of a run's screens, and the lines of text that they share."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from math import ceil

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.data.pilot import ATTRIBUTES
from ggg_tui.records.save_file import OVERTAKEN
from ggg_tui.season.crew import BODY, Member
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import EPISODES_AN_ARC, MOST_STANDING, Result, Run, StoryLine
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.gauges import genre
from ggg_tui.ui.kit.app import BaseApp
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.text import Line, fit, joined, packed, row, ruled, text, wrapped
from ggg_tui.ui.menus.help import SEASONS

LAYER_CELLS = 3
MIN_HEIGHT_FOR_CARDS, CARD_ROWS = 36, 12
FULL_NAMES_WIDTH = 35  # A card this wide has room for the Attributes in full, on two lines.
_MARKS = {
    Result.VICTORY: ("✓", "good"),
    Result.RETREAT: ("←", "notice"),
    Result.DEFEAT: ("✗", "alarm"),
}


def styled(lines: Iterable[Message | StoryLine]) -> Iterator[Text]:
    return (text(line.words, line.tone) for line in lines)


def episode_track(run: Run) -> Text:
    """A mark for each Episode. Those with a Boss are squares, and a lull is a dot."""
    results = {each.episode: each.result for each in run.battles}

    def mark(episode: int) -> Text:
        if episode in results:
            return text(*_MARKS[results[episode]])
        if episode < run.episode:
            return text("·", "faint")
        now = episode == run.episode and not run.ending
        hollow, filled = "□■" if episode % EPISODES_AN_ARC == 0 else "○●"
        return text(filled, "key") if now else text(hollow, "faint")

    return text("─", "line").join(map(mark, range(1, run.episodes + 1)))


def plot_armor(member: Member, of: str = BODY) -> Text:
    """A bar for Plot Armor. The third Layer is on the left, so it empties as Threshold does."""
    size, layers = member.layer_size, member.layers(of)
    tone = "alarm" if layers[2] else "notice" if layers[1] else "good"
    cells = (ceil(LAYER_CELLS * (size - taken) / size) for taken in reversed(layers))
    bar = joined(Text.assemble(("■" * n, tone), ("·" * (LAYER_CELLS - n), "line")) for n in cells)
    return Text.assemble(bar, (f" {member.plot_armor(of):2}", "faint"))


def two_columns(left: list[Text], right: list[Text], width: int) -> Iterator[Text]:
    for a, b in zip_longest(left, right, fillvalue=""):
        yield Text.assemble(fit(a, column_width(width)), "  ", b)


def column_width(width: int) -> int:
    return min(52, (width - 2) // 2)


def _member_line(member: Member, width: int) -> Text:
    name, stars = text(member.name, "squad"), genre(member.genre) if member.genre else ""
    return Text.assemble(row(name, plot_armor(member), width - 5), " ", fit(stars, 4))


def name_with_player(run: Run, member: Member) -> str:
    """A pilot's name, after their player's if the run has several players."""
    several = len({each.player for each in run.crew}) > 1
    return f"{member.player}: {member.name}" if several else member.name


def offer_to_catch_up(game: BaseApp, season: Season) -> None:
    """Close the screens of a Season that another copy has played on, and offer to reopen it."""
    assert season.file
    season.discard()
    game.back_to_base()
    if game.has_base:
        game.back()
    words = "The Season has moved on from what this screen showed, so nothing was changed."
    resume = partial(game.resume, season.file.folder)
    game.push_screen(Question(OVERTAKEN.removesuffix("."), words, "catch up", resume))


class SeasonScreen(Chooser):
    """A run's menu screen, with the Season's progress above it and the squad below."""

    help_topic = SEASONS

    def __init__(self, season: Season) -> None:
        super().__init__()
        self.season = season
        self.run = season.run

    def body(self) -> ComposeResult:
        _, chooser = super().body()
        yield Panel(self._header, id="header")
        yield from (chooser, Panel(self.squad, id="squad"))

    def respond(self, act: Callable[[], object]) -> None:
        if self.season.overtaken:
            offer_to_catch_up(self.game, self.season)
        else:
            super().respond(act)

    def _header(self, width: int, height: int) -> Iterator[Line]:
        run, setting = self.run, self.run.setting
        where = f"  Episode {run.episode} of {run.episodes}, Arc {run.arc}"
        where += f", rank {run.rank}" if run.rank else ""
        tone = "alarm" if run.standing <= 2 else "good"
        pips = ("◆" * run.standing, tone), ("◇" * (MOST_STANDING - run.standing), "faint")
        standing = Text.assemble((f"{setting.standing} ", "faint"), *pips)
        yield row(Text.assemble((setting.name, "heading"), where), standing, width)
        if self.season.error:
            yield text(fit(f"NOT SAVED. {self.season.error}", width), "banner")
        else:
            yield row(text(self.heading, "strong"), episode_track(run), width)

    def redraw(self) -> None:
        self.query_one("#squad").styles.height = self.squad_rows
        super().redraw()

    @property
    def _shows_cards(self) -> bool:
        return self.wide and self.size.height >= MIN_HEIGHT_FOR_CARDS

    @property
    def squad_rows(self) -> int:
        return CARD_ROWS if self._shows_cards else self.brief_squad_rows

    @property
    def brief_squad_rows(self) -> int:
        return 1 + (len(self.run.living) + 1) // 2

    def squad(self, width: int, height: int) -> Iterator[Line]:
        crew = self.run.living
        if height >= CARD_ROWS:
            card_width = (width + 2) // max(2, len(crew)) - 2
            cards = (_card(self.run, member, card_width) for member in crew)
            for parts in zip_longest(*cards, fillvalue=Text()):
                yield joined((fit(part, card_width) for part in parts), "  ")
            return
        lines = [_member_line(member, column_width(width)) for member in crew]
        yield ruled("Plot Armor and Genre Points", width)
        yield from two_columns(lines[::2], lines[1::2], width)


def _card(run: Run, member: Member, width: int) -> Iterator[Text]:
    pilot = member.pilot
    yield ruled(text(name_with_player(run, member), "squad"), width)
    yield Text.assemble(("Plot Armor ", "faint"), plot_armor(member), " ", genre(member.genre))
    labels = {n: n.title() if width >= FULL_NAMES_WIDTH else n[:3].title() for n in ATTRIBUTES}
    numbers = (Text.assemble((f"{labels[n]} ", "faint"), str(pilot.attribute(n))) for n in labels)
    yield from packed(numbers, width, hang="")
    yield from wrapped([text(", ".join(map(str, pilot.themes)), "genre")], width)
    yield from wrapped([", ".join(map(str, pilot.skills))], width)
    yield from wrapped([text(", ".join(map(str, member.traits)), "faint")], width)
