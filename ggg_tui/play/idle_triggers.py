"""Finds the surprises that can never fire, and those that could fire only as the battle ends."""

from collections.abc import Iterator

from ggg_tui.data.content import Content
from ggg_tui.data.goals import counted_names
from ggg_tui.data.surprise_text import cause_text
from ggg_tui.play.deadlines import BestCase
from ggg_tui.rules.setup import Cause, Setup, Side, Starter, Surprise, Task, When
from ggg_tui.rules.victory import LAST_ROUND, last_round


def idle_triggers(content: Content, setup: Setup) -> list[str]:
    """A sentence for each. Like a warning of a deadline, none is ever false."""
    if not setup.surprises:
        return []
    checker, warnings = _Checker(content, setup), []
    for place, surprise in enumerate(setup.surprises):
        name = surprise.title or counted_names(each.name for each in surprise.starters)
        cause = cause_text(surprise.cause, setup)
        label = f"{name or 'The surprise'} ({cause[0].lower()}{cause[1:]})"
        if why := checker.why_never(place):
            warnings.append(f"{label} can never fire: {why}")
        elif why := checker.why_too_late(surprise):
            warnings.append(f"{label} fires only as the battle ends: {why}")
    return warnings


def _sets_a_goal(surprise: Surprise) -> bool:
    return bool(surprise.drops) or any(each.must_be_met for each in surprise.objectives)


class _Checker:
    def __init__(self, content: Content, setup: Setup) -> None:
        self._setup, self._best = setup, BestCase(content, setup)
        self._goals_may_change = any(map(_sets_a_goal, setup.surprises))
        self._end = setup.time_limit or LAST_ROUND if self._goals_may_change else last_round(setup)
        self._possible: set[int] = set()  # The places of the surprises that could fire.
        places = [n for n, each in enumerate(setup.surprises) if not self._why_not(each.cause)]
        while found := [n for n in places if n not in self._possible and not self._is_waiting(n)]:
            self._possible.update(found)

    def why_never(self, place: int) -> str:
        if place in self._possible:
            return ""
        why = self._why_not(self._setup.surprises[place].cause)
        return why or "it waits for a unit or a goal from another surprise that can never fire"

    def _is_waiting(self, place: int) -> bool:
        """Whether the surprise needs something that none of the possible ones brings."""
        setup, surprise = self._setup, self._setup.surprises[place]
        brought = (each for n in self._possible for each in setup.surprises[n].starters)
        units = {each.id for each in (*setup.starters, *brought, *surprise.starters)}
        owners = [None] * len(setup.objectives)
        by_number = [*owners, *(n for n, s in enumerate(setup.surprises) for _ in s.objectives)]
        given = [by_number[n] in (None, *self._possible) for n in surprise.cause.objectives]
        known = [key in units for key in surprise.cause.units]
        named = all(units.issuperset(each.units) for each in surprise.objectives)
        return not (named and any(given or [True]) and any(known or [True]))

    def _why_not(self, cause: Cause) -> str:
        """Why the cause could not come about, whatever the other surprises do."""
        over = f"the battle is over when Round {self._end} ends"
        if cause.when is When.ROUND and cause.number > self._end:
            return over
        if cause.when is When.REACH:
            runners = [s for s in self._best.setup.starters if s.id in cause.units]
            firsts = (
                self._best.first_in(each, cause.zones) for each in runners or self._best.squad
            )
            if (first := min(firsts)) > LAST_ROUND:
                return "nobody that it names can get there"
            if first > self._end:
                return f"nobody can get there before Round {first}, and {over}"
        if cause.when is When.MET:
            tasks = {self._setup.all_objectives[number].task for number in cause.objectives}
            if tasks <= {Task.ESCAPE, Task.PROTECT}:
                return "that objective is met only once the battle is over"
        if cause.when is When.ROUT and not any(map(_leads_the_enemy, self._hidden())):
            leaders = (each for each in self._decisive() if each.side is Side.ENEMY)
            if (leader := next(leaders, None)) and not self._goals_may_change:
                return f"the battle is over as soon as its leader {leader.name} is gone"
        return ""

    def _hidden(self) -> tuple[Starter, ...]:
        return self._setup.everyone[len(self._setup.starters) :]

    def _decisive(self) -> Iterator[Starter]:
        """The leaders whose fall ends the battle, as its goals first stand."""
        setup = self._setup
        followed = {each.cue.after for each in setup.everyone}
        for each in setup.starters:
            counts = each.side is Side.SQUAD or not setup.has_tasks
            if each.leader and counts and each.id not in followed:
                yield each

    def why_too_late(self, surprise: Surprise) -> str:
        """Why its units or Terrain would come to nothing. Last words are never too late."""
        setup, cause = self._setup, surprise.cause
        if self._goals_may_change or not (surprise.starters or surprise.terrain):
            return ""
        needed = {number for number, each in enumerate(setup.objectives) if each.must_be_met}
        if cause.when is When.MET and needed and needed <= set(cause.objectives):
            return "that wins it; give the trigger an objective of its own"
        fallen = [each for each in self._decisive() if each.id in cause.units]
        is_sure = cause.when is When.FALLS or (cause.when is When.FLEES and not cause.units[1:])
        if is_sure and fallen and not any(each.leader for each in self._hidden()):
            return f"{fallen[0].name} is a leader; bring a new `leader`, or add an objective"
        return ""


def _leads_the_enemy(starter: Starter) -> bool:
    return starter.leader and starter.side is Side.ENEMY
