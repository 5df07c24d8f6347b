"""Plays whole Seasons with no screen."""

from pathlib import Path

from attrs import frozen

from ggg_tui.data.content import Content
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.match import Match
from ggg_tui.records.statistics import kept_and_foiled
from ggg_tui.rules.events import Event
from ggg_tui.season import new_run
from ggg_tui.season.campaign import campaign_by_key, ready_squads
from ggg_tui.season.errands import INFIRMARY, Errand
from ggg_tui.season.run import BattleResult, Stage
from ggg_tui.season.season import REWARD, STORY, Season
from ggg_tui.season.season_rules import season_rules


def step(season: Season, *, keeps_checkpoints: bool = True) -> Match | None:
    """Advance the Season by one step, with the best answer on average or the safest operation.

    Returns the match, if the step was a battle.
    """
    run = season.run
    if season.prompt:
        season.answer(season.prompt.best)
    elif run.rewards:
        season.open(REWARD)
    elif run.stage is Stage.HANGAR:
        season.spend_for_all()
        for rules in season_rules(run.variants):
            for errand in rules.errands:
                _run_errand(season, errand)
        season.begin_episode()
    elif run.stage is Stage.INTERMISSION:
        season.open(STORY)
    else:
        if run.stage is Stage.CHOICE:
            _run_errand(season, INFIRMARY)
        match = season.accept(season.offers()[0]) if run.stage is Stage.CHOICE else season.battle()
        match.keeps_checkpoints = keeps_checkpoints
        match.run()
        season.settle(match)
        return match
    return None


def _run_errand(season: Season, errand: Errand) -> None:
    if errand.refusal(season.run):
        return
    season.open(errand.name)
    while season.prompt:
        step(season)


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


@frozen
class SeasonTrial:
    """The settings for simulated Seasons, one for each seed."""

    content: Content
    campaign: str
    episodes: int = 6
    squad: tuple[str, ...] = ()  # With none, the seeds take the ready squads in turn.
    squad_ai: str = DEFAULT_LEVEL
    enemy_ai: str = DEFAULT_LEVEL
    folder: Path | None = None
    variants: tuple[str, ...] = ()
    open_intents: bool = True

    def season(self, seed: int) -> Season:
        drafts = [new_run.load_unit(self.content, name) for name in self._squad(seed)[1]]
        run = new_run.create(
            self.content, self.campaign, drafts, seed, self.episodes, variants=self.variants
        )
        run.open_intents = self.open_intents
        season = Season.begin(run, self.folder)
        season.ai_levels = self.squad_ai, self.enemy_ai
        return season

    def _squad(self, seed: int) -> tuple[str, list[str]]:
        ready = list(ready_squads(campaign_by_key(self.content, self.campaign)).items())
        return (", ".join(self.squad), [*self.squad]) if self.squad else ready[seed % len(ready)]

    def play(self, seed: int) -> SeasonResult:
        events: list[Event] = []
        try:
            season = self.season(seed)
            while season.run.stage is not Stage.OVER:
                if match := step(season, keeps_checkpoints=self.folder is not None):
                    events += match.record.events()
        except Exception as error:  # One broken run must not lose the others.
            return SeasonResult(seed, error=f"{type(error).__name__}: {error}")
        run = season.run
        deaths = len(run.crew) - len(run.living)
        squad, (kept, foiled) = self._squad(seed)[0], kept_and_foiled(events)
        return SeasonResult(
            seed, squad, run.won, deaths, tuple(run.battles), kept=kept, foiled=foiled
        )
