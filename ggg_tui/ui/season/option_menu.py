"""A Scene's tree of options as a menu, and the fighters of its Match as lines."""

from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text

from ggg_tui.records.attack_text import percent
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot import match_chance
from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch
from ggg_tui.season.prompts import Message, Option, Prompt, default_option
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.text import Line, row, ruled, text
from ggg_tui.ui.season.cards import plot_armor
from ggg_tui.ui.season.screen import column_width, two_columns

NOTE_TONES = {r"\+?\d+(?= Scrap)": "heading", "^Prototype": "energy", "^bargain": "good"}
NOT_NOW = Option("Not now", details=(Message("Nothing is bought, sold or scrapped."),))


class OptionMenu:
    """Walks a `Menu` through a prompt's options. `answer` gets those on the path to a choice."""

    def __init__(
        self, menu: Menu, prompt: Callable[[], Prompt | None], answer: Callable[..., object]
    ) -> None:
        self._menu, self._prompt, self._answer = menu, prompt, answer
        self.opened: list[tuple[Option, int]] = []  # The open submenus, and their menu lines.
        self.reset()

    def reset(self) -> None:
        """Go to the default option of the prompt as it now is."""
        self.opened = []
        self._menu.disarm()
        self._point_at_default()

    def _point_at_default(self) -> None:
        options = self.options
        self._menu.cursor = options.index(default_option(options)) if options else 0

    @property
    def title(self) -> str:
        if self.opened:
            return self.opened[-1][0].label
        return prompt.title if (prompt := self._prompt()) else ""

    @property
    def options(self) -> tuple[Option, ...]:
        """The open menu's options. A list in which all have a price gains a way to decline."""
        if not self.opened:
            return prompt.options if (prompt := self._prompt()) else ()
        opened = self.opened[-1][0]
        is_costly = opened.listing and default_option(opened.under).priced
        return (*opened.under, NOT_NOW) if is_costly else opened.under

    @property
    def current(self) -> Option | None:
        return next(iter(self.options[self._menu.cursor :]), None)

    def items(self, details: Callable[[Option, int], Iterator[Line]]) -> Iterator[Item]:
        options = self.options
        for place, option in enumerate(options):
            yield Item(
                text(f"  {option.label}") if option.owner else option.label,
                partial(self._take, option, place),
                option_note(option),
                option.refusal,
                final=len(options) > 1 and not (option.under or option is NOT_NOW),
                detail=partial(details, option),
                aside=_aside(option),
            )

    def _take(self, option: Option, place: int) -> None:
        if option is NOT_NOW:
            self.close()
        elif option.under:
            self.opened.append((option, place))
            self._point_at_default()
        else:
            self._answer(*self.opened, (option, place))

    def close(self) -> None:
        """Leave the innermost submenu."""
        self._menu.cursor = self.opened.pop()[1]


def _aside(option: Option) -> Text:
    if option.best is option:
        return text(
            "  at a price" if option.priced and "Scrap" not in option.note + option.label else "",
            "notice",
        )
    best = option.best
    return text(f"  {best.owner or best.label}" if best.chance else "", "faint")


def option_note(option: Option) -> Text:
    """An option's note and odds. A submenu shows the odds of its default option."""
    odds = Text()
    if (chance := option.best.chance) is not None:
        tone = "good" if chance >= 0.7 else "notice" if chance >= 0.4 else "bad"
        about = " about" if option.best.estimated else ""
        odds = text(f"{about} {percent(float(chance)):>4}", tone)
    note = text(option.note, "faint")
    note.highlight_words(["★"], "genre")
    for pattern, tone in NOTE_TONES.items():
        note.highlight_regex(pattern, tone)
    return Text.assemble(note, odds, (" ▸" if option.under else "  ", "faint"))


def match_rows(match: FootMatch | None) -> int:
    if match is None:
        return 0
    ours = sum(each.ours for each in match.fighters)
    return 1 + max(ours, len(match.fighters) - ours)


def match_lines(match: FootMatch, width: int, whose: str = "") -> Iterator[Text]:
    """A heading with the first side's chance, which `whose` may name, over the two sides."""
    ours, theirs = (
        [fighter_line(each, column_width(width)) for each in match.fighters if each.ours == side]
        for side in (True, False)
    )
    title = "Match" if match.over else f"Match, Tension {match.tension}"
    if match.waiting:
        title += f": {whose}{match_chance.in_words(match_chance.chance_now(match, match.waiting))}"
    yield ruled(title, width)
    yield from two_columns(ours, theirs, width)


def fighter_line(fighter: Fighter, width: int) -> Text:
    if fighter.out:
        return text(f"{fighter.name}: {'gone' if fighter.escaped else 'defeated'}", "faint")
    name = fighter.name if fighter.body == BODY else f"{fighter.name}'s vehicle"
    defense = (f"Def {fighter.member.pilot.defense:<2} ", "faint")
    numbers = Text.assemble(defense, plot_armor(fighter.member, fighter.body))
    return row(text(name, "squad" if fighter.ours else "enemy"), numbers, width)
