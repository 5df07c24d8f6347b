"""The menu of ways to finish a battle that is all but decided."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ggg_tui.play.finishing import Finish
from ggg_tui.play.match import Match
from ggg_tui.play.results import orders_to_spare
from ggg_tui.ui.kit.menu import Detail, Item
from ggg_tui.ui.kit.text import Line, plural, text

_WITHDRAWING = {
    Finish.RETREAT: "Each unit leaves by Live Another Day if it can. The rest Maneuver until they "
    "may Retreat, and can be lost meanwhile. If none gets away, it is a defeat.",
    Finish.CONCEDE: "Your units leave at once. Your side loses, unless another seat fights on.",
}


def odds(chance: float) -> str:
    """A chance near 0 or 1 in words, which never claim that it is certain."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _playing_out(match: Match) -> str:
    whose = "everyone's" if len(match.people) > 1 else "your"
    words = f"The AI plays {whose} units at speed. Any key stops it, and so does a comeback."
    if (spare := orders_to_spare(match)) is None:
        return words
    if spare < 1:
        return f"{words} A win this way sets no best result."
    return f"{words} A win can still be a best result if it takes at most {plural(spare, 'order')}."


def finish_items(
    match: Match,
    withdrawals: Mapping[Finish, str],
    stakes: str,
    choose: Callable[[Finish | None], object],
) -> Iterator[Item]:
    """The menu's lines. `withdrawals` has the price of each that is offered."""

    at_stake = [text(stakes, "notice")] if stakes else []

    def detail(*lines: Line) -> Detail:
        return lambda _: lines

    yield Item("Fight on", partial(choose, None), detail=detail("You give the orders.", *at_stake))
    abouts = {each: detail(*at_stake, words) for each, words in _WITHDRAWING.items()}
    abouts[Finish.PLAY_OUT] = detail(_playing_out(match), *at_stake)
    for finish, price in {Finish.PLAY_OUT: "at speed", **withdrawals}.items():
        note = text(price, "notice")
        yield Item(finish, partial(choose, finish), note, final=True, detail=abouts[finish])
