"""Plays whole Seasons on the autopilot, and sums up each."""

from pathlib import Path

from attrs import frozen

from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.match import Match
from ggg_tui.records.statistics import kept_and_foiled
from ggg_tui.rules.events import Event
from ggg_tui.season import autopilot, new_run
from ggg_tui.season.campaign_list import campaign_by_key
from ggg_tui.season.progress.squads import Squad, all_squads, set_rank_and_squad
from ggg_tui.season.run import BattleResult, Run, Stage
from ggg_tui.season.season import Season

BEST, RANDOM = "best", "random"


def _parts(run: Run) -> set[tuple[str, str]]:
    """The name and origin of each part that the squad has now."""
    fitted = (part for member in run.crew for part in member.parts)
    return {(part.gear.name, part.origin) for part in (*run.hold, *fitted)}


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
    parts: int = 0  # Those that it gained, whether or not it kept them.
    prototypes: tuple[str, ...] = ()  # Without any that it began with.
    scenes: tuple[str, ...] = ()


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
    party: new_run.Veterans | None = None  # In place of either.

    def season(self, seed: int) -> Season:
        ready, content, campaign = self._ready_squad(seed), self.content, self.campaign
        if self.party:
            run = new_run.create_for(
                content, campaign, self.party, seed, self.episodes, self.variants
            )
        else:
            drafts = [new_run.load_unit(content, n) for n in (ready.units if ready else self.squad)]
            run = new_run.create(
                content, campaign, drafts, seed, self.episodes, variants=self.variants
            )
        run.open_intents, run.simulated = self.open_intents, True
        set_rank_and_squad(run, self.rank, ready)
        season = Season.begin(run, self.folder)
        season.ai_levels = self.squad_ai, self.enemy_ai
        return season

    def _ready_squad(self, seed: int) -> Squad | None:
        if self.squad or self.party:
            return None
        campaign = campaign_by_key(self.content, self.campaign)
        return all_squads(campaign)[
            self.ready or list(campaign.squads)[seed % len(campaign.squads)]
        ]

    def step(self, season: Season, rng: Rng | None) -> Match | None:
        return autopilot.step(season, rng, keeps_checkpoints=self.folder is not None)

    def play(self, seed: int) -> SeasonResult:
        events: list[Event] = []
        try:
            season = self.season(seed)
            given, parts = len(season.run.prototypes), _parts(season.run)
            own_parts = len(parts)
            rng = Rng(seed, "choices") if self.choices == RANDOM else None
            while season.run.stage is not Stage.OVER:
                if match := self.step(season, rng):
                    events += match.record.events()
                parts |= _parts(season.run)
        except Exception as error:  # One broken run must not lose the others.
            return SeasonResult(seed, error=f"{type(error).__name__}: {error}")
        run = season.run
        deaths = len(run.crew) - len(run.living)
        squad = run.squad or run.party or ", ".join(self.squad)
        kept, foiled = kept_and_foiled(events)
        return SeasonResult(
            seed,
            squad,
            run.won,
            deaths,
            tuple(run.battles),
            kept=kept,
            foiled=foiled,
            last_episode=run.episode,
            parts=len(parts) - own_parts,
            prototypes=tuple(run.prototypes[given:]),
            scenes=tuple(run.seen),
        )
