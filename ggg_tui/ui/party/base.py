"""The base of the screens that show a party's file, and the kinds of line that change it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ggg_tui.data.reading import FileError
from ggg_tui.party.intermission.table_scene import whole_number
from ggg_tui.party.model import Party
from ggg_tui.party.party_file import PartyFile
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Detail, Item, dial
from ggg_tui.ui.kit.question import Question, TextQuestion
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import Line, text
from ggg_tui.ui.menus.help import TABLE
from ggg_tui.ui.menus.party_choice import mistakes

_MOST_TYPED = 8


def number_line(
    screen: GameScreen,
    label: str,
    now: int,
    allowed: range,
    put: Callable[[int], object],
    detail: Detail,
) -> Item:
    """A line for a number. Left and right change it, and Enter asks for it."""
    item = dial(
        label, text(str(now), "strong"), lambda by: put(_clamped(now + by, allowed)), detail
    )
    item.act = _asks_number(screen, label.strip(), str(now), allowed, put)
    return item


def _clamped(number: int, allowed: range) -> int:
    return max(allowed[0], min(allowed[-1], number))


def _asks_number(
    screen: GameScreen, heading: str, value: str, allowed: range, put: Callable[[int], object]
) -> Callable[[], object]:
    def accept(typed: str) -> None:
        put(whole_number(typed, allowed))

    words = f"A whole number from {allowed[0]} to {allowed[-1]}."
    return screen.opens(TextQuestion, heading, words, accept, value, _MOST_TYPED)


class PartyMenu(Chooser):
    """A menu that is drawn from the file as it is now. Each change is written at once."""

    help_topic = TABLE
    turning = "turn"

    def __init__(self, file: PartyFile) -> None:
        super().__init__()
        self.file = file

    @property
    def has_colour(self) -> bool:
        return not self.game.get_line_filters()

    def lines(self, party: Party) -> Iterable[Item]:
        raise NotImplementedError

    def items(self) -> list[Item]:
        try:
            return list(self.lines(self.file.read()))
        except FileError as error:
            found = list(mistakes(error))
            return [Item("Read it again", lambda: None, detail=lambda width: found)]

    def details(self, width: int) -> Iterator[Line]:
        if self.news:
            yield text(self.news, "good")
        yield from super().details(width)

    def number(
        self,
        label: str,
        get: Callable[[Party], int],
        put: Callable[[Party, int], object],
        allowed: range,
        detail: Detail,
    ) -> Item:
        """As `number_line`, for a number in the party's file."""

        def turn(by: int) -> None:  # From the file's value, which may be newer than the screen's.
            self.file.change(lambda party: put(party, _clamped(get(party) + by, allowed)))

        value = get(self.file.read())
        item = dial(label, text(str(value), "strong"), turn, detail)
        item.act = self.asks_number(label.strip(), str(value), put, allowed)
        return item

    def asks_number(
        self, heading: str, value: str, put: Callable[[Party, int], object], allowed: range
    ) -> Callable[[], object]:
        def write(number: int) -> None:
            self.file.change(lambda party: put(party, number))

        return _asks_number(self, heading, value, allowed, write)

    def asks_text(
        self, heading: str, words: str, value: str, put: Callable[[Party, str], object], limit: int
    ) -> Callable[[], object]:
        def accept(typed: str) -> None:
            self.file.change(lambda party: put(party, " ".join(typed.split())))

        return self.opens(TextQuestion, heading, words, accept, value, limit)

    def asks_first(
        self, heading: str, words: str, verb: str, change: Callable[[Party], object]
    ) -> Callable[[], object]:
        return self.opens(Question, heading, words, verb, partial(self.file.change, change))
