"""The base of the screens that set up a Test or a Match, and the lists that their lines open."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar, cast

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.common.names import fold
from ggg_tui.data.pilot import THEMES
from ggg_tui.party.intermission.called_match import CalledMatch
from ggg_tui.party.intermission.called_test import CalledTest
from ggg_tui.party.intermission.session import Intermission
from ggg_tui.party.intermission.table_scene import TableScene
from ggg_tui.party.model import Party
from ggg_tui.season.on_foot.test_options import TOGETHER
from ggg_tui.season.scenes.scenes_file import TAGS
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Detail, Item, cycled, dial
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, fit, text
from ggg_tui.ui.kit.text_box import TextBox, TextScreen
from ggg_tui.ui.party.base import PartyMenu
from ggg_tui.ui.party.intermission.view import View

T = TypeVar("T", CalledTest, CalledMatch)
MOST_TYPED, VALUE_WIDTH = 40, 20
CIRCUMSTANCES = {
    "dangerous": "A failure does Damage: one for each point short.",
    "improvised": "The wrong tools: a Disadvantage.",
    "language": "A strange language: a Disadvantage.",
    "dark": "The dark: a Disadvantage.",
    "urgent": "There is no time to call on Assets or Resources.",
    "armed": "A Match is fought with Firearms, and not by Brawling.",
    "outdoors": "An Armored Land Vehicle fights for its owner.",
}
_FOR_TRAITS = "It matters only to the Traits and Miracles that depend on it."
_THEME_CHOICES = (THEMES, *((kind,) for kind in THEMES), ())
_POWERS = (
    "A Genre Power costs a Genre Point, and must draw on a Theme that has not counted in this "
    "Episode. Say which Theme is at work."
)


def value(words: str, style: str = "strong") -> Text:
    """A line's value, cut so as to leave room for its label."""
    return fit(text(words, style), min(VALUE_WIDTH, text(words).cell_len))


def opening(words: str) -> Text:
    """The value of a line that opens a list."""
    return Text.assemble(value(words) if words else text("none", "faint"), (" ▸", "faint"))


class Form(PartyMenu, Generic[T]):
    """Edits the terms that the session keeps as `kept_as`, with their odds beside them."""

    kept_as: ClassVar[str]

    def __init__(self, session: Intermission) -> None:
        super().__init__(session.file)
        self._session, self._drawn = session, DrawCache()
        self._party: Party | None = None
        self._view = View(self, session)

    def body(self) -> ComposeResult:
        yield from (*super().body(), self._view.people)

    def redraw(self) -> None:
        self._view.lay_out()
        self._view.people.display = self._view.is_roomy
        super().redraw()

    @property
    def terms(self) -> T:
        return cast(T, getattr(self._session, self.kept_as))

    @terms.setter
    def terms(self, terms: T) -> None:
        setattr(self._session, self.kept_as, terms)

    def change(self, **terms: Any) -> None:
        self.terms = evolve(self.terms, **terms)

    def lines(self, party: Party) -> Iterable[Item]:
        if party is not self._party:
            self._party, self.scene = party, TableScene(party)
        if not party.present:
            return [Item("Nobody is present", self.game.back)]
        self.fit_to({member.key for member in party.present})
        return self.form_lines()

    def fit_to(self, keys: Collection[str]) -> None:
        """Make the terms name only these members, since the file may have changed."""
        raise NotImplementedError

    def form_lines(self) -> Iterator[Item]:
        raise NotImplementedError

    def forecast(self, width: int) -> Iterator[Line]:
        raise NotImplementedError

    def about(self, words: str) -> Detail:
        """The details of a line: the forecast, and then these words."""

        def detail(width: int) -> Iterator[Line]:
            self._drawn.keep_for(self.scene, self.terms)
            yield from self._drawn((width, self.wide), lambda: list(self.forecast(width)))
            yield from ("", text(words, "faint")) if words else ()

        return detail

    def start(self) -> None:
        self.close_and(lambda _: self._session.start(self.terms.play))

    def tags_line(
        self, tags: Callable[[], frozenset[str]], put: Callable[[frozenset[str]], object]
    ) -> Item:
        def lines() -> Iterator[Item]:
            for tag in dict.fromkeys(
                (*CIRCUMSTANCES, *(each for each in TAGS if each != TOGETHER))
            ):
                about = self.about(CIRCUMSTANCES.get(tag, _FOR_TRAITS))
                yield tick(tag, tag in tags(), partial(put, tags() ^ {tag}), about)

        act = self.opens(ListOf, self.heading, "Circumstances", lines)
        about = self.about("Danger, the dark, and whatever else a Trait or a Miracle depends on.")
        return Item("Circumstances", act, opening(", ".join(sorted(tags()))), detail=about)

    def themes_line(
        self,
        kinds: tuple[str, ...],
        put: Callable[[tuple[str, ...]], object],
        own: Mapping[str, str],
    ) -> Item:
        """The line that says when Genre Powers are offered. `own` has any words for each kind."""
        shown = (
            "any Theme" if kinds[1:] else own.get(kinds[0], kinds[0].title()) if kinds else "none"
        )

        def turn(by: int) -> None:
            put(cycled(kinds, _THEME_CHOICES, by))

        return dial("Genre Powers", value(shown), turn, self.about(_POWERS))


def tick(label: str, is_on: bool, act: Callable[[], object], detail: Detail) -> Item:
    return Item(f"{'■' if is_on else '□'} {label}", act, detail=detail)


class ListOf(Chooser):
    """A menu whose lines come from the form behind it."""

    turning = "turn"

    def __init__(self, heading: str, title: str, lines: Callable[[], Iterable[Item]]) -> None:
        super().__init__()
        self.heading, self.menu.title, self._lines = heading, title, lines

    def items(self) -> Iterable[Item]:
        return self._lines()


class FilteredList(TextScreen, ListOf):
    """A long list, which typing narrows. Labels that begin with what is typed come first."""

    def __init__(self, heading: str, title: str, lines: Callable[[], Iterable[Item]]) -> None:
        super().__init__(heading, title, lines)
        self._all, self._typed = list(lines()), ""
        self._input = TextBox(
            placeholder="Type to narrow the list", max_length=MOST_TYPED, compact=True
        )
        self.menu.numbered, self.menu.footer = False, ""

    def body(self) -> ComposeResult:
        heading, chooser = super().body()
        yield from (heading, self._input, chooser)

    def items(self) -> list[Item]:
        if (typed := fold(self._input.value)) != self._typed:
            self._typed, self.menu.cursor = typed, 0
        found = [each for each in self._all if typed in fold(f"{each.label}{each.aside}")]
        self.menu.footer = "" if found else "Nothing has that in its name."
        return sorted(found, key=lambda each: not fold(str(each.label)).startswith(typed))

    def on_input_changed(self) -> None:
        self.redraw()

    def commands(self) -> Commands:
        def choose() -> None:
            self.redraw()  # Enter may arrive before the news of the last letter.
            self.menu.choose()

        return super().commands() | {"confirm": Command(choose, "choose")}
