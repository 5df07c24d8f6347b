"""Runs a user's bot on copies, so that it can neither see secrets nor alter the match.

This prevents accidents. It is no sandbox: a bot is Python code in the game's own process.
"""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from typing import Any

from attrs import evolve

from ggg_tui.common.caches import local_cache
from ggg_tui.common.errors import InputError, one_line
from ggg_tui.common.names import clipped, printable
from ggg_tui.gm.bot import Bot, Choice, Decision
from ggg_tui.records import codec
from ggg_tui.records.record import SeatAnswer, Step, Throw
from ggg_tui.rules.answers import legal_answers, variations
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.kept_die import DiePick
from ggg_tui.rules.options import HEADING, Option
from ggg_tui.rules.orders import Order, Placement
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Moment, Reaction


class BotError(InputError):
    """A user's bot raised an exception or gave an illegal answer. The match is unchanged."""


class IsolatedBot(Bot):
    """Gives one seat's bot copies of its decisions, and checks its answers."""

    def __init__(self, name: str, make: Callable[[], Bot], rulebook: Rulebook) -> None:
        self.name = name
        self._make = local_cache(make)
        # The match's own rulebook caches every unit's abilities, the secret ones too.
        entries = {
            name: evolve(entry, numbers=dict(entry.numbers), templates=dict(entry.templates))
            for name, entry in rulebook.entries.items()
        }
        self._rulebook = Rulebook(entries)

    def answer(self, decision: Decision) -> Choice:
        """Ask the bot. While it picks from `answers()`, offer it the variations of its pick."""
        request = decision.request
        first: Order | Placement | None = None
        if isinstance(request, Formation):
            first = request.default
        offered: list[Order | Placement] = []
        while True:
            copy = self._copy_decision(decision, offered)
            choice = self._ask(copy, request)
            answer = choice.answer
            if isinstance(answer, str) or answer == (copy.draft or first) or not copy.was_listed:
                return choice
            if offered and answer not in offered:
                return choice
            first = first or answer
            offered = [answer, *variations(request, first, answer)]
            if len(offered) == 1:
                return choice

    def _copy_decision(self, decision: Decision, offered: list[Order | Placement]) -> Decision:
        """The decision on a copy of its view. `offered` is a draft and its variations, if any."""
        view = self._copy_view(decision.view)
        request = _copy_request(decision.request, view)
        if offered:
            return Decision(request, view, decision.noise, list(offered), offered[0])
        if isinstance(request, Turn):  # Listed from a second copy, as the bot may change its view.
            answers = legal_answers(request.within(self._copy_view(view)))
            return Decision(request, view, decision.noise, answers)
        return Decision(request, view, decision.noise, list(legal_answers(request)))

    def _copy_view(self, view: Battle) -> Battle:
        """A copy that shares only immutable data with the view."""
        state = view.state.copy()
        for unit in state.units.values():
            unit.uses, unit.memo = dict(unit.uses), (None, None)
        return Battle(view.setup, self._rulebook, state)

    def _ask(self, decision: Decision, request: SeatRequest) -> Choice:
        try:
            with redirect_stdout(sys.stderr):  # A bot's prints must not spoil `--json`.
                given = self._make().answer(decision)
        except (Exception, SystemExit) as error:
            raise BotError(f"{self.name} raised {printable(clipped(one_line(error)))}") from error
        answer, why = given if isinstance(given, Choice) else (given, "")
        plain = _as_saved(answer)
        reason = "that is not an answer" if plain is None else request.why_not(plain)
        if plain is None or reason:
            raise BotError(f"{self.name} answered {printable(clipped(repr(answer)))}: {reason}")
        return Choice(plain, printable(clipped(str(why))))


def _as_saved(answer: Any) -> SeatAnswer | None:
    """The answer as a save would give it back, or None if a seat could not give it."""
    try:
        plain = codec.read(json.loads(json.dumps(codec.write(Step(answer=answer)))), Step).answer
    except Exception:
        return None
    return (
        plain if isinstance(answer, type(plain)) and not isinstance(plain, Edit | Throw) else None
    )


def _copy_request(request: SeatRequest, view: Battle) -> SeatRequest:
    """The request with its units taken from the view, and its functions' results worked out."""
    match request:
        case Turn() | Declaration():
            return request.within(view)
        case Reaction(moment=now):
            moment = Moment(now.timing, now.source, now.cause, dict(now.outlook), now.tests)
            options = [_copy_option(each, view) for each in request.options]
            return evolve(request, moment=moment, options=options)
        case Formation():
            options = [_copy_option(each, view) for each in request.options]
            return evolve(request, allowed=dict(request.allowed), options=options)
        case DiePick():
            outcomes = {choice: request.outcomes(choice) for choice in request.choices}
            return deepcopy(evolve(request, outcomes=deepcopy(outcomes).__getitem__))
        case Pick():
            return deepcopy(request)
    raise TypeError(f"cannot copy a {type(request).__name__}")


def _copy_option(option: Option, view: Battle) -> Option:
    """A copy of an option that can be weighed, but not carried out."""
    usable = option.refusal in (None, HEADING)
    children = (
        [_copy_option(each, view) for each in option.more()] if option.more and usable else []
    )
    return evolve(
        option,
        unit=view[option.unit.id],
        energy_payer=option.energy_payer and view[option.energy_payer.id],
        genre_payer=option.genre_payer and view[option.genre_payer.id],
        run=lambda: None,
        foresee=None,
        outlook=dict(option.outlook()).copy if option.outlook and usable else None,
        more=children.copy if option.more else None,
    )
