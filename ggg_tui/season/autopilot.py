"""Plays whole Seasons with no screen."""

from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.match import Match
from ggg_tui.records.statistics import kept_and_foiled
from ggg_tui.rules.events import Event
from ggg_tui.season import effects, new_run
from ggg_tui.season.campaign import campaign_by_key
from ggg_tui.season.errands import FIRST_AID, HOLD, Errand
from ggg_tui.season.offers import offer_at, xp_at
from ggg_tui.season.prompts import AnswerPath, Option, Prompt
from ggg_tui.season.route import BATTLES, Risk, Stop
from ggg_tui.season.run import MOST_STANDING, BattleResult, Run, Stage
from ggg_tui.season.season import Season
from ggg_tui.season.season_rules import season_rules
from ggg_tui.season.squads import Squad, all_squads, set_rank_and_squad
from ggg_tui.season.stops import STOPS
from ggg_tui.season.travel import known_kind, next_stops

BEST, RANDOM = "best", "random"
# The chance of losing an operation of each risk, and what a loss is worth with full standing.
LOSS_CHANCES, LOSS_WORTH = {Risk.LOW: 0.1, Risk.MEDIUM: 0.22, Risk.HIGH: 0.38}, -7.0
WIN_WORTH = 2.0  # That of any victory's salvage.
LATER = 0.9  # The factor on a stop's worth for each step until it.


def step(season: Season, rng: Rng | None = None, *, keeps_checkpoints: bool = True) -> Match | None:
    """Advance the Season by one step: the best on average or, with `rng`, one taken at random.

    Returns the match, if the step was a battle.
    """
    run = season.run
    if prompt := season.prompt:
        season.answer(_any_answer(prompt.options, rng) if rng else prompt.best)
    elif season.due:
        season.open(season.due)
    elif run.stage is Stage.HANGAR:
        if run.hold or run.captured:
            _run_errand(season, HOLD)
        season.spend_for_all()
        for rules in season_rules(run.variants):
            for errand in rules.errands:
                _run_errand(season, errand)
        season.begin_episode()
    elif run.stage is Stage.BATTLE:
        return _fight(season, season.battle(), keeps_checkpoints)
    else:
        stop = rng.one_of(next_stops(run)) if rng else best_stop(run)
        if stop.kind in BATTLES:
            _run_errand(season, FIRST_AID)
            return _fight(season, season.accept(offer_at(run, stop)), keeps_checkpoints)
        season.go(stop)
    return None


def _any_answer(options: Sequence[Option], rng: Rng) -> AnswerPath:
    """A random path. Each choice is as likely as another, however many ways it has."""
    option = rng.one_of([each for each in options if any(Prompt("", (each,)).answers())])
    return option.key, *(_any_answer(option.under, rng) if option.under else ())


def _fight(season: Season, match: Match, keeps_checkpoints: bool) -> Match:
    match.keeps_checkpoints = keeps_checkpoints
    match.run()
    season.settle(match)
    return match


def _run_errand(season: Season, errand: Errand) -> None:
    if errand.refusal(season.run):
        return
    season.open(errand.name)
    while season.prompt:
        step(season)


def best_stop(run: Run) -> Stop:
    """The next stop on the way to the Boss whose stops are worth the most."""
    route, totals = run.route, dict[tuple[int, int], float]()
    for stop in sorted(route.stops, key=lambda each: -each.column):
        later = max((totals[each.place] for each in route.after(stop)), default=0)
        totals[stop.place] = _worth(run, stop) + LATER * later
    return max(next_stops(run), key=lambda stop: totals[stop.place])


def _worth(run: Run, stop: Stop) -> float:
    if stop.kind not in BATTLES:
        return STOPS[known_kind(run, stop)].worth(run)
    won = WIN_WORTH + effects.worth(stop.reward) + effects.worth({"xp": xp_at(stop)})
    lost, chance = LOSS_WORTH * MOST_STANDING / max(1, run.standing - 1), LOSS_CHANCES[stop.risk]
    return (1 - chance) * won + chance * lost


@frozen
class SeasonResult:
    """The result of one simulated Season."""

    seed: int
    squad: str = ""
    won: bool = False
    deaths: int = 0
    battles: tuple[BattleResult, ...] = ()
    error: str = ""
    kept: int = 0  # Declared attacks that were made.
    foiled: int = 0
    last_episode: int = 0


@frozen
class SeasonTrial:
    """The settings for simulated Seasons, one for each seed."""

    content: Content
    campaign: str
    episodes: int = 6
    squad: tuple[str, ...] = ()  # With none, the seeds take the squads that need no feat.
    squad_ai: str = DEFAULT_LEVEL
    enemy_ai: str = DEFAULT_LEVEL
    folder: Path | None = None
    variants: tuple[str, ...] = ()
    open_intents: bool = True
    choices: str = BEST
    rank: int = 0
    ready: str = ""  # A ready squad's name, in place of `squad`.

    def season(self, seed: int) -> Season:
        ready = self._ready_squad(seed)
        drafts = [
            new_run.load_unit(self.content, n) for n in (ready.units if ready else self.squad)
        ]
        run = new_run.create(
            self.content, self.campaign, drafts, seed, self.episodes, variants=self.variants
        )
        run.open_intents, run.simulated = self.open_intents, True
        set_rank_and_squad(run, self.rank, ready)
        season = Season.begin(run, self.folder)
        season.ai_levels = self.squad_ai, self.enemy_ai
        return season

    def _ready_squad(self, seed: int) -> Squad | None:
        if self.squad:
            return None
        campaign = campaign_by_key(self.content, self.campaign)
        return all_squads(campaign)[
            self.ready or list(campaign.squads)[seed % len(campaign.squads)]
        ]

    def play(self, seed: int) -> SeasonResult:
        events: list[Event] = []
        try:
            season = self.season(seed)
            rng = Rng(seed, "choices") if self.choices == RANDOM else None
            while season.run.stage is not Stage.OVER:
                if match := step(season, rng, keeps_checkpoints=self.folder is not None):
                    events += match.record.events()
        except Exception as error:  # One broken run must not lose the others.
            return SeasonResult(seed, error=f"{type(error).__name__}: {error}")
        run = season.run
        deaths = len(run.crew) - len(run.living)
        squad, (kept, foiled) = run.squad or ", ".join(self.squad), kept_and_foiled(events)
        return SeasonResult(
            seed,
            squad,
            run.won,
            deaths,
            tuple(run.battles),
            kept=kept,
            foiled=foiled,
            last_episode=run.episode,
        )
