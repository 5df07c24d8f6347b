"""Leaving a screen or the game while something is not saved."""

from collections.abc import Callable, Sequence

from ggg_tui.data import unsaved
from ggg_tui.data.unsaved import Saver
from ggg_tui.ui.kit.app import BaseApp
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command


class NotSaved(Question):
    """Asks what to do about writes that have failed again. Enter never loses anything."""

    def __init__(
        self, failed: Sequence[Saver], again: Callable[[], None], go: Callable[[], object]
    ) -> None:
        def discard() -> None:
            for saver in failed:
                saver.discard()
            go()

        warnings = "\n".join(saver.warning for saver in failed)
        words = f"{warnings}\n\nPut that right and try again, or lose what is not saved."
        super().__init__("Leave without saving?", words, "try again", again)
        self.answers["delete"] = Command(discard, "discard and leave", "Leave without saving")


def leave(
    game: BaseApp, go: Callable[[], object], only: Sequence[Saver | None] | None = None
) -> None:
    """Retry the failed writes, then call `go`, or ask first if one of them fails again.

    If `only` is given, the failures of other savers do not count.
    """

    def again() -> None:
        leave(game, go, only)
        if isinstance(game.screen, NotSaved):
            game.screen.error = "It has failed again."

    if failed := [saver for saver in unsaved.retry() if only is None or saver in only]:
        game.push_screen(NotSaved(failed, again, go))
    else:
        go()


def quit_game(game: BaseApp) -> None:
    """Exit, or ask about what is unsaved. Asked twice, it exits, so Ctrl+C always works."""
    if isinstance(game.screen, NotSaved):
        game.exit()
    else:
        leave(game, game.exit)
