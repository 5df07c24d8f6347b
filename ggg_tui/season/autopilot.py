"""The autopilot: makes a Season's choices with no screen."""

from collections.abc import Sequence

from ggg_tui.common.rng import Rng
from ggg_tui.play.match import Match
from ggg_tui.season import effects
from ggg_tui.season.battles.aftermath import reward_now
from ggg_tui.season.battles.offers import offer_at, usual_wins, xp_at
from ggg_tui.season.map.errands import FIRST_AID, HOLD, QUARTERMASTER, Errand
from ggg_tui.season.map.route import BATTLES, Risk, Stop
from ggg_tui.season.map.stops import STOPS
from ggg_tui.season.map.travel import known_kind, next_stops
from ggg_tui.season.prompts import AnswerPath, Option, Prompt
from ggg_tui.season.run import MOST_STANDING, Run, Stage
from ggg_tui.season.season import Season
from ggg_tui.season.season_rules import season_rules

# The chance of losing a battle of each risk, in a campaign that does not state its `wins`.
LOSS_CHANCES = {Risk.LOW: 0.1, Risk.MEDIUM: 0.22, Risk.HIGH: 0.38}
LOSS_WORTH = -7.0  # With full standing.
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
            prepare_for_battle(season)
            return _fight(season, season.accept(offer_at(run, stop)), keeps_checkpoints)
        season.go(stop)
    return None


def prepare_for_battle(season: Season) -> None:
    """Take whatever first aid and supplies are worth having."""
    _run_errand(season, FIRST_AID)
    _run_errand(season, QUARTERMASTER)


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
    won = WIN_WORTH + effects.worth(reward_now(run, stop.reward))
    won += effects.worth({"xp": xp_at(stop)})
    lost, wins = LOSS_WORTH * MOST_STANDING / max(1, run.standing - 1), usual_wins(run, stop)
    chance = LOSS_CHANCES[stop.risk] if wins is None else 1 - wins
    return (1 - chance) * won + chance * lost
