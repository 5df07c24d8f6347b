"""Plays the battles that the chance to win is fitted to, and keeps their positions in a folder.

python -m tools.chance_battles FOLDER BATCHES [--first N] [--jobs N]

A batch depends only on its number, and one that is already in the folder is not played again.
Every fourth is held out of the fit: it has operations and squads that no other batch has.
"""

import pickle
from argparse import ArgumentParser
from contextlib import suppress
from functools import cache, partial
from math import exp, log
from pathlib import Path
from random import Random
from typing import NamedTuple

from attrs import evolve

from ggg_tui.builder.recipes import XP_PER_ARC, random_build
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import Rng
from ggg_tui.data.library import shipped_operations, shipped_units
from ggg_tui.data.operation import open_field
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.packs import load_content
from ggg_tui.play import threat
from ggg_tui.play.generator import skirmish
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import State
from ggg_tui.season.autopilot import step
from ggg_tui.season.campaign import why_not_join
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.run import Stage
from ggg_tui.season.simulation import SeasonTrial

CONTENT = load_content()
REPEATS = 3  # Battles of each operation. The first costs the most, as it fills the caches.
BUILDS = 60  # Random builds of each Tier and Arc, for the fit and again for the held-out batches.
RULE_SET_SHARE = 0.15  # Of the battles: those under an optional rule set.
OFF_BOOK_SHARE = 0.15  # Those that one side opens with weak or random orders.
TIME_LIMIT_SHARE = 0.08  # Those that are given a time limit, which few operations have.
LONG_BATTLE = 12  # The Round after which fewer positions are kept.


class Played(NamedTuple):
    """A finished battle, and some of the positions that it went through."""

    kind: str
    operation: str  # Shared by the battles of one shipped operation, or of one Season.
    held_out: bool
    setup: Setup
    states: list[State]
    result: float  # 1 if the squad won, 0 if it lost, and 0.5 for a draw.


@cache
def build(tier, arc, number, held_out):
    xp = 0 if tier in (Tier.GRUNT, Tier.BOSS) else XP_PER_ARC * (arc - 1)
    return random_build(CONTENT, Rng("chance", tier, arc, number, held_out), tier, arc, xp).sheet


@cache
def rating(sheet):
    return threat.rating(CONTENT, sheet)


class Batch:
    """Some battles of every kind. Every third batch has a whole Season too."""

    def __init__(self, number):
        self.number, self.rng, self.held_out = number, Random(number), number % 4 == 3
        roster = list(shipped_units(CONTENT).values())
        self.pcs = self._share([sheet for sheet in roster if sheet.tier is Tier.PC])
        self.roster = self.pcs + [sheet for sheet in roster if sheet.tier is not Tier.PC]

    def _share(self, things):
        """The third of these that is held out, or else the rest."""
        return [each for n, each in enumerate(things) if (n % 3 == 1) == self.held_out]

    def _build(self, tier, arc=1):
        return build(tier, arc, self.rng.randrange(BUILDS), self.held_out)

    def _pc(self):
        return self.rng.choice(self.pcs) if self.rng.random() < 0.5 else self._build(Tier.PC)

    def _any_build(self, arc):
        return self._build(self.rng.choices(list(Tier), (4, 4, 1, 1))[0], arc)

    def _match_for(self, team, draw, sizes):
        """A team of drawn units that is about as strong as this one."""

        def strength(sheets):
            return sum(map(rating, sheets))

        wanted, pool = strength(team) * exp(self.rng.gauss(0, 0.1)), [draw() for _ in range(6)]
        teams = [self.rng.sample(pool, size) for size in sizes for _ in range(2)]
        return min(teams, key=lambda each: abs(log(strength(each) / wanted)))

    def shipped(self):
        operation = self.rng.choice(self._share(list(shipped_operations(CONTENT).values())))
        sizes = range(1, min(4, len(operation.deploy)) + 1)
        return evolve(operation, squad=tuple(self._match_for(operation.squad, self._pc, sizes)))

    def skirmish(self):
        squad = [self._pc() for _ in range(self.rng.randint(1, 3))]
        difficulty = self.rng.choice(("fair", "hard", "hard", "brutal"))
        return skirmish(CONTENT, self.rng.getrandbits(32), squad, difficulty)

    def roster_teams(self):
        squad = [self.rng.choice(self.pcs) for _ in range(self.rng.randint(1, 3))]
        draw = partial(self.rng.choice, self.roster)
        return open_field(CONTENT, squad, self._match_for(squad, draw, range(1, 6)))

    def built_teams(self):
        draw = partial(self._any_build, self.rng.choice((1, 1, 2, 3)))
        squad = [draw() for _ in range(self.rng.randint(1, 3))]
        return open_field(CONTENT, squad, self._match_for(squad, draw, range(1, 6)))

    def mirror(self):
        squad = [self.rng.choice((self._pc(), self._any_build(1))) for _ in range(4)]
        squad = squad[: self.rng.randint(1, 4)]
        return open_field(CONTENT, squad, squad)

    def battles(self, make):
        rng, operation = self.rng, make()
        if rng.random() < RULE_SET_SHARE:
            operation = operation.with_rule_sets(rng.choice(sorted(CONTENT.rule_sets)))
        name = operation.name if make == self.shipped else f"{self.number}/{rng.getrandbits(32)}"
        basic = operation.to_setup()
        for _ in range(REPEATS):
            setup = basic.with_intents(open=rng.random() < 0.5)
            if operation.versus and not setup.open_intents and rng.random() < 0.5:
                setup = evolve(setup, versus=True)
            elif rng.random() < TIME_LIMIT_SHARE:
                setup = evolve(setup, time_limit=rng.randint(7, 14))
            match = Trial(CONTENT, setup, DEFAULT_LEVEL, DEFAULT_LEVEL).match(rng.getrandbits(32))
            first = self._open_badly(match) if rng.random() < OFF_BOOK_SHARE else 0
            match.run()
            yield self._played(make.__name__, name, match, first)

    def _open_badly(self, match):
        """Give a seat to a weak bot for some Rounds. Returns the first step after them."""
        seat, rounds = self.rng.choice(list(match.seats.values())), self.rng.randint(1, 4)
        match.reseat(evolve(seat, ai=self.rng.choice(("random", "recruit"))))
        while match.battle.state.round <= rounds and match.advance():
            pass
        match.reseat(seat)
        return len(match.record.steps)

    def season(self):
        able = [sheet.name for sheet in self.pcs if not why_not_join(sheet)]
        squad = tuple(self.rng.sample(able, 3))
        campaign = self.rng.choice(sorted(campaigns(CONTENT)))
        trial = SeasonTrial(CONTENT, campaign, squad=squad, open_intents=self.rng.random() < 0.7)
        season = trial.season(self.number)
        while season.run.stage is not Stage.OVER:
            if match := step(season):
                yield self._played("season", f"Season {self.number}", match, 0)

    def _played(self, kind, operation, match, first):
        """Keep about two positions a Round.

        Whether one is kept must not depend on what came after it. A fixed number from each battle
        would favour the positions that ended quickly, and make the fit too sure of itself.
        """
        setup = match.record.setup
        states = [] if first else [State.opening(setup)]
        for each in match.record.steps[first:]:
            if (state := each.state) and not state.outcome:
                share = 2 / len(setup.starters) / (1 if state.round <= LONG_BATTLE else 3)
                if self.rng.random() < share:
                    states.append(state)
        for state in states:
            for unit in state.units.values():
                unit.memo = None, None
        result = {Side.SQUAD: 1.0, Side.ENEMY: 0.0, None: 0.5}[match.outcome.winner]
        return Played(kind, operation, self.held_out, setup, states, result)

    def play(self):
        kinds = self.shipped, self.skirmish, self.built_teams
        for make in (*kinds, *kinds, self.roster_teams, self.roster_teams, self.mirror):
            with suppress(InputError):  # No fair skirmish can be made for some squads.
                yield from self.battles(make)
        if self.number % 3 == 0:
            yield from self.season()


def play_batch(folder, number):
    path = folder / f"{number:04}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps([tuple(played) for played in Batch(number).play()]))
    return path


def load(path):
    return [Played(*fields) for fields in pickle.loads(path.read_bytes())]


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("batches", type=int)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    numbers = range(args.first, args.first + args.batches)
    for path in in_parallel(partial(play_batch, args.folder), numbers, args.jobs):
        print(path, flush=True)


if __name__ == "__main__":
    main()
