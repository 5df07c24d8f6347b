"""Finds the smallest changes to an operation that bring the squad's chance to an aim.

for tuning in tune(Request(OperationDocument.open(content, "Six Wings"), aim=0.6, seed=1)):
    show(tuning.progress)  # Leaving the loop cancels the search.
changed = document.edited(*tuning.offers[0].edits)
"""

from collections.abc import Generator, Sequence
from functools import partial
from itertools import count

from attrs import evolve, frozen

from ggg_tui.builder.operation_document import Edit, OperationDocument
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.data.operation import Operation
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.estimate import WinTally
from ggg_tui.play.parallel import worker_count, worker_pool
from ggg_tui.play.roster import Entrant, readied
from ggg_tui.play.simulation import BattleResult, Trial
from ggg_tui.play.tuning.candidates import Candidates
from ggg_tui.play.tuning.change import Change, edits_of, sentence
from ggg_tui.play.tuning.search import Budget, Search, reaches
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import Sheet

MOST_JOBS = 32  # More would find no battle to play in a batch.


@frozen
class Request:
    """What to tune, for whom, and to what chance. It can be sent to another process."""

    document: OperationDocument
    aim: float  # From 0 to 1.
    seed: int
    squad: tuple[Sheet, ...] = ()  # By default, the operation's own.
    variants: tuple[str, ...] = ()  # As well as the operation's own.
    open_intents: bool = False
    battles: int | None = None  # By default, as many as take about a minute on two cores.
    entrants: tuple[Entrant, ...] = ()  # If the squad is a party: how each of them starts.

    def operation(self, edits: Sequence[Edit] = ()) -> Operation:
        found = self.document.operation(*edits).with_rule_sets(*self.variants)
        return evolve(found, squad=self.squad or found.squad)

    def setup(self, edits: Sequence[Edit] = ()) -> Setup:
        setup = self.operation(edits).to_setup().with_intents(open=self.open_intents)
        return readied(self.document.content, setup, self.entrants) if self.entrants else setup


@frozen
class Offer:
    """Some changes, and the squad's chance with them in all the battles that had them."""

    changes: tuple[Change, ...]
    chance: WinTally
    reaches: bool

    @property
    def text(self) -> str:
        return sentence(self.changes)

    @property
    def size(self) -> int:
        return sum(change.size for change in self.changes)

    @property
    def edits(self) -> tuple[Edit, ...]:
        return edits_of(self.changes)


@frozen
class Tuning:
    """What a search has found so far."""

    aim: float
    now: WinTally  # Of the operation as it is.
    offers: tuple[Offer, ...]  # Those that reach the aim, smallest first, and then the nearest.
    battles: int
    errors: tuple[BattleResult, ...]
    progress: float  # It is 1 only at the end.

    @property
    def is_at_aim(self) -> bool:
        return bool(self.now.battles) and reaches(self.now, self.aim)


def tune(request: Request, jobs: int | None = None) -> Generator[Tuning]:
    """Search, and yield what is known after each battle. Closing the generator cancels it.

    The same request gives the same results with any number of processes. A screen must run this
    as `in_background(tune, request)`.
    """
    operation = request.operation()
    if operation.versus:
        raise InputError(f"{operation.name} is a versus map, whose players choose both sides")
    candidates = Candidates(request.document, operation, request.setup)
    budget = Budget(len(operation.squad), request.battles)
    search = Search(request.aim, budget, candidates.changes, candidates.is_sound)
    # Far from the seeds that people give, so that `ggg sim` checks the advice on fresh ones.
    seeds, errors = count(Rng(request.seed, "tune").between(10**10, 10**11)), list[BattleResult]()
    play = partial(_play, operation.content, {})
    with worker_pool(play, worker_count(jobs, MOST_JOBS)) as results:
        for plans in search.batches():
            setups = {plan: candidates.setup(search.changes(plan)) for plan in dict.fromkeys(plans)}
            battles = [(setups[plan], next(seeds)) for plan in plans]
            for plan, result in zip(plans, results(battles), strict=True):
                search.record(plan, result)
                errors += [result] if result.error else []
                yield _so_far(search, errors, min(0.99, budget.spent))
            if len(errors) == budget.battles:
                raise InputError(f"{operation.name}: a trial battle failed: {errors[0].error}")
    yield _so_far(search, errors, 1)


def _play(content: Content, known: dict[Sheet, Sheet], battle: tuple[Setup, int]) -> BattleResult:
    # Equal sheets become one object, since the AI's caches would compare them at every look-up.
    setup, seed = battle
    starters = (evolve(s, sheet=known.setdefault(s.sheet, s.sheet)) for s in setup.starters)
    setup = evolve(setup, starters=tuple(starters))
    return Trial(content, setup, DEFAULT_LEVEL, DEFAULT_LEVEL).play(seed)


def _so_far(search: Search, errors: Sequence[BattleResult], progress: float) -> Tuning:
    aim, now = search.aim, search.tallies[()]
    tallies = {plan: search.tallies[plan] for plan in search.finalists}
    offers = [
        Offer(search.changes(plan), tally, reaches(tally, aim))
        for plan, tally in tallies.items()
        if tally.battles and abs(tally.share - aim) < abs(now.share - aim)
    ]
    offers.sort(key=lambda o: (not o.reaches, o.size * o.reaches, abs(o.chance.share - aim)))
    return Tuning(aim, now, tuple(offers), search.budget.battles, tuple(errors), progress)
