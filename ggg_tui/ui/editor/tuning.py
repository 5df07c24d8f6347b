"""The page that searches for changes which bring the squad's chance to an aim."""

from collections.abc import Iterator
from contextlib import aclosing, suppress
from functools import partial

from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import fresh_seed
from ggg_tui.play.background import in_background
from ggg_tui.play.tuning import Offer, Request, Tuning, tune
from ggg_tui.play.tuning.report import chance_text, verdict
from ggg_tui.rules.setup import intents_word
from ggg_tui.ui.editor.pages import EditorPage, EditorState, Row, dial_row, escaped
from ggg_tui.ui.kit.text import text, wrapped

USUAL_AIM, AIM_STEP = 65, 5
BAR = 10  # The width of the progress bar.
_WORKERS = "tuning"


class Tuner(EditorPage):
    """It keeps its last offers, so that after an undo another of them can be tried."""

    title = "Tune"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.aim = USUAL_AIM
        self._request: Request | None = None
        self._found: Tuning | None = None
        self._is_searching = False
        self.focus = "search"

    @property
    def _is_current(self) -> bool:
        """Whether the last search was for the operation and the aim as they now are."""
        return self._request is not None and self._request == self._wanted(self._request.seed)

    def _wanted(self, seed: int) -> Request:
        state, party = self.state, self.state.party
        return Request(
            state.session.document,
            self.aim / 100,
            seed,
            tuple(party.sheets) if party else (),
            open_intents=state.open_intents,
            entrants=party.entrants if party else (),
        )

    def depends_on(self) -> object:
        return self.aim, self.state.open_intents, id(self._found), self._is_searching

    def stop_if_unwanted(self) -> None:
        if self._is_searching and not (self._is_current and self.state.page is self):
            self._stop()

    def rows(self) -> Iterator[Row]:
        found = self._found if self._is_current else None
        about = "The squad's chance to win. From 65% is Fair, and from 35% is Hard."
        yield dial_row("Aim", f"{self.aim}%", self._turn_aim, about)
        about = "A human GM's are hidden, and the AI's are open. The odds and play follow this."
        yield dial_row("Intents", intents_word(self.state.open_intents), self._turn_intents, about)
        if self._is_searching:
            done = round(BAR * found.progress) if found else 0
            bar = Text.assemble(("█" * done, "good"), ("░" * (BAR - done), "faint"))
            about = f"Trial battles: {found.battles if found else 0:,}. It takes about a minute."
            yield Row("Stop", self._stop, bar, about=about, key="search")
        else:
            about = "Tries the changes that a GM would make, and offers the three smallest."
            about = " ".join(verdict(found)) if found else about
            yield Row("Search again" if found else "Search", self._start, about=about, key="search")
        for offer in found.offers if found else ():
            chance = text(chance_text(offer.chance), "good" if offer.reaches else "notice")
            apply, about = partial(self._apply, offer), escaped(offer.text)
            yield Row(text(offer.text, "strong"), apply, chance, about=about, key=offer.text)

    def offers_in_full(self, width: int) -> Iterator[Text]:
        for offer in self._found.offers if self._found and self._is_current else ():
            yield from wrapped(["", text(chance_text(offer.chance), "strong"), offer.text], width)

    def _turn_aim(self, by: int) -> None:
        self.aim = max(AIM_STEP, min(100 - AIM_STEP, self.aim + by * AIM_STEP))

    def _turn_intents(self, by: int) -> None:
        self.state.open_intents = not self.state.open_intents

    def _start(self) -> None:
        state = self.state
        request = self._wanted(fresh_seed())
        if request.operation().versus:
            raise InputError("A versus map cannot be tuned, since its players choose both sides.")
        self._request, self._found = request, None
        if state.screen.game.works_in_background:
            self._is_searching = True
            state.screen.run_worker(self._search(request), group=_WORKERS, exclusive=True)

    def _stop(self) -> None:
        self._is_searching = False
        self.state.screen.workers.cancel_group(self.state.screen, _WORKERS)

    async def _search(self, request: Request) -> None:
        screen, shown = self.state.screen, -1
        with suppress(OSError):  # No process could be started.
            async with aclosing(in_background(tune, request)) as results:
                async for found in results:
                    if (percent := int(100 * found.progress)) != shown:
                        self._found, shown = found, percent
                        self.focus = self._pointed_offer  # The offers may have changed places.
                        screen.redraw()
        self._is_searching = False
        if shown < 100:
            screen.error = "The search failed. `ggg tune` on the saved file will say why."
        elif self._found and self._found.offers:
            self.focus = self._pointed_offer or self._found.offers[0].text
        screen.redraw()

    @property
    def _pointed_offer(self) -> str:
        """The text of the offer under the cursor, if it is still offered."""
        offered = [offer.text for offer in self._found.offers] if self._found else []
        return self.row.key if self.row and self.row.key in offered else ""

    def _apply(self, offer: Offer) -> None:
        self.state.apply(offer.edits)
        self.state.close()
        self.state.tell("{} {undo} takes it back.", offer.text)
