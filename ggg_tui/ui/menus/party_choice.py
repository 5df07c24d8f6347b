"""The menu lines that list parties, and the screen that chooses one for a battle or a Season."""

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.data.reading import FileError
from ggg_tui.party.party_file import PartyFile, listed_parties
from ggg_tui.ui.battle.party_text import party_lines
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.question import MAX_PATH, TextQuestion
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import Line, text

Take = Callable[[PartyFile], object]


def party_item(name: str, file: PartyFile, take: Take) -> Item:
    """The line for a party. Its file is read only when the cursor is on it."""

    def detail(width: int) -> Iterator[Line]:
        try:
            yield from party_lines(file.read(), width)
        except FileError as error:
            yield from mistakes(error)

    return Item(text(name, "squad"), partial(take, file), detail=detail)


def mistakes(error: FileError) -> Iterator[Line]:
    yield text("Its file cannot be read:", "notice")
    yield from str(error).splitlines()


def file_item(screen: GameScreen, take: Take) -> Item:
    """The line that asks for the path of a party outside the data folder."""

    def accept(typed: str) -> None:
        file = PartyFile.find(screen.content, typed)
        file.read()
        screen.app.call_later(screen.respond, partial(take, file))

    words = "The path of a party's .toml file."
    ask = screen.opens(TextQuestion, "Another file", words, accept, "", MAX_PATH)
    return Item("Another file", ask, detail=Explained("A party may be kept anywhere."))


class PartyChoice(Chooser):
    """Chooses a party, or none. If `take` raises `InputError`, it stays and shows the reason."""

    heading = "Choose a party"
    menu_title = "Parties"

    def __init__(self, take: Callable[[PartyFile | None], object]) -> None:
        super().__init__()
        self._take, self._parties = take, listed_parties(self.content)

    def items(self) -> Iterator[Item]:
        for name, file in self._parties.items():
            yield party_item(name, file, self._choose)
        about = Explained("To make a party, choose GM's table on the title screen.")
        yield Item("No party", partial(self._choose, None), detail=about)
        yield file_item(self, self._choose)

    def _choose(self, file: PartyFile | None) -> None:
        self._take(file)
        self.game.back()


def party_choice_item(
    screen: GameScreen, chosen: str, take: Callable[[PartyFile | None], object], about: str
) -> Item:
    note = text(f"{chosen or 'none'} ▸", "notice" if chosen else "faint")
    return Item("Party", screen.opens(PartyChoice, take), note, detail=Explained(about))
