"""All that a Season remembers, as plain data."""

from __future__ import annotations

from collections import Counter
from enum import StrEnum

from attrs import define, field, frozen

from ggg_tui.builder.draft import Values
from ggg_tui.data.content import Content
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.records.codec import Prose
from ggg_tui.rules.homebrew import NO_HOMEBREW, Homebrew
from ggg_tui.rules.setup import ARC, SEASON
from ggg_tui.season.campaign import Campaign, Finale
from ggg_tui.season.crew import Member
from ggg_tui.season.loot.parts import Part
from ggg_tui.season.map.route import (
    COLUMNS_AN_EPISODE,
    EPISODES_AN_ARC,
    STOPS_AN_EPISODE,
    Risk,
    Route,
)
from ggg_tui.season.storage.held_packs import Held, held_campaign

LENGTHS = (6, 12)
STANDING, MOST_STANDING = 4, 5
STARTING_SCRAP = 10
OWN_RANKS, MOST_RANKS = 10, 30  # A campaign's own, and with those that packs add.
MAX_UNITS = 20  # Of the crew, the fallen included, and of the Rivals.
MOST_FRIENDS = 3  # A further one takes the place of the first.
STORY, STOP, REWARD = "story", "stop", "reward"  # The activities that are no errand.


class Stage(StrEnum):
    """The parts of an Episode, in order. The hangar comes first, to spend the last one's XP."""

    HANGAR = "hangar"
    INTERMISSION = "intermission"
    CHOICE = "choice"
    BATTLE = "battle"
    OVER = "over"


class Result(StrEnum):
    VICTORY = "victory"
    RETREAT = "retreat"
    DEFEAT = "defeat"


@frozen
class Terms:
    """An operation's name, its risk and what a victory earns."""

    name: str
    risk: Risk
    xp: int
    reward: dict[str, int] = field(factory=dict)
    rival: str = ""


@frozen
class BattleResult:
    """The result of one battle."""

    episode: int
    terms: Terms
    result: Result
    rounds: int
    bonuses: int = 0  # The side objectives that were met.
    enemies: tuple[str, ...] = ()  # The name of each kind of enemy.

    @property
    def headline(self) -> StoryLine:
        tone = "good" if self.result is Result.VICTORY else "bad"
        words = f"{self.terms.name}: {self.result} in Round {self.rounds}."
        return StoryLine(self.episode, words, tone)


@frozen
class StoryLine:
    """One line of the run's story."""

    episode: int
    words: str
    tone: str = ""


@frozen
class Reward:
    """A choice that the run is owed. `rewards.REWARDS` knows each kind."""

    kind: str
    names: tuple[str, ...] = ()  # What there is to choose from, if the kind settles that early.
    parts: tuple[Part, ...] = ()
    captured: tuple[Values, ...] = ()  # Enemy Gears, each as a unit file with no pilot.
    promised: int = 0  # How many of `parts`, from the first, are sure to be offered.


@define
class Rival:
    """A recurring enemy."""

    name: str
    values: Values
    escapes: int = 0
    due: int = 0  # The Episode from which it comes looking for the squad.
    gone: bool = False
    lessons: list[str] = field(factory=list)  # The tactics that have beaten it, oldest first.


@define
class Run:
    """The state of one Season."""

    campaign: str
    episodes: int
    crew: list[Member]  # The dead too.
    founding: float  # The total threat rating of the first squad.
    founders: int  # The size of the first squad.
    seed: int = field(default=0, init=False)  # Saved apart, since it is a large number.
    content: Content = field(init=False, eq=False, repr=False)  # Not saved.
    held: Held = field(default=(), init=False, repr=False)  # Saved apart, since it is long.
    started: str = ""
    daily: bool = False
    episode: int = 1
    stage: Stage = Stage.HANGAR
    standing: int = STANDING
    scrap: int = STARTING_SCRAP
    rank: int = 0
    squad: str = ""  # The name of its ready squad, if it began with one.
    hardships: dict[str, int] = field(factory=dict)  # Read them through `season.hardships`.
    every_battle: dict[str, int] = field(factory=dict)  # The effects that its rank and squad renew.
    deeds: dict[str, int] = field(factory=dict)  # The best that any battle has shown, for feats.
    simulated: bool = False  # The autopilot began it, so the profile ignores it.
    party: str = ""  # The name of the party that began it, if any. The profile ignores it too.
    head_start: int = 0  # The Arcs by which the enemy starts ahead, to match a party.
    rewards: list[Reward] = field(factory=list)
    hold: list[Part] = field(factory=list)  # The parts that are not fitted.
    captured: list[Values] = field(factory=list)
    supplies: list[str] = field(factory=list)  # Bought from the quartermaster in this Episode.
    prototypes: list[str] = field(factory=list)
    prototypes_offered: list[str] = field(factory=list)  # As rewards, whether taken or not.
    route: Route = field(factory=Route)
    stops_made: int = 0  # In this Episode.
    agenda: list[str] = field(factory=list)  # The titles of the Scenes to play before going on.
    seen: list[str] = field(factory=list)
    stale: list[str] = field(factory=list)  # The Scenes that recent runs showed, the latest last.
    flags: dict[str, int] = field(factory=dict)  # Each with how many battles had gone before it.
    friends: list[str] = field(factory=list)  # The units that come to every Boss battle.
    bonds: dict[str, int] = field(factory=dict)  # Read them through `season.bonds`.
    dice: int = 0  # How many have been rolled in this Intermission.
    themed: bool = False  # Whether a Theme has been played in this Episode.
    setbacks: int = 0  # The Scenes that have gone badly in this Episode.
    boons: dict[str, int] = field(factory=dict)  # For the next battle.
    terms: Terms | None = None
    rivals: list[Rival] = field(factory=list)
    battles: list[BattleResult] = field(factory=list)
    story: list[StoryLine] = field(factory=list)
    won: bool = False
    ending: Prose = ""
    variants: tuple[str, ...] = ()
    homebrew: Homebrew = NO_HOMEBREW  # That of `content`.
    open_intents: bool = True
    counters: Counter[str] = field(factory=Counter, init=False)  # Kept by the rule sets.

    @property
    def setting(self) -> Campaign:
        return held_campaign(self.content, self.held, self.campaign)

    @property
    def counts(self) -> bool:
        """Whether the run can open ranks and squads."""
        return not (self.simulated or self.party or self.homebrew.house_rules)

    @property
    def living(self) -> list[Member]:
        return [member for member in self.crew if not member.death]

    @property
    def arc(self) -> int:
        return (self.episode - 1) // EPISODES_AN_ARC + 1

    @property
    def unit_arc(self) -> int:
        """The Arc for which enemies, allies and recruits are built."""
        return min(MAX_ARC, self.arc + self.head_start)

    @property
    def last_arc(self) -> int:
        return self.episodes // EPISODES_AN_ARC

    @property
    def column(self) -> int:
        """The map's column that the squad is at, or is about to choose from."""
        if self.stage in (Stage.HANGAR, Stage.INTERMISSION):
            return self.battle_column - STOPS_AN_EPISODE + self.stops_made
        return self.battle_column

    @property
    def battle_column(self) -> int:
        """The map's column with this Episode's operations."""
        return (self.episode - 1) % EPISODES_AN_ARC * COLUMNS_AN_EPISODE + STOPS_AN_EPISODE

    @property
    def boss_battle(self) -> Finale:
        """The battle that ends this Arc."""
        return next(each for each in self.setting.finales if each.title == self.route.finale)

    @property
    def opens_an_arc(self) -> bool:
        return self.episode % EPISODES_AN_ARC == 1

    @property
    def ends_an_arc(self) -> bool:
        return self.episode % EPISODES_AN_ARC == 0

    @property
    def finale(self) -> str:
        """What this Episode's battle ends: `SEASON`, `ARC` or "" for neither."""
        if self.episode == self.episodes:
            return SEASON
        return ARC if self.ends_an_arc else ""

    def report(self, fought: BattleResult) -> list[StoryLine]:
        """What the story tells of a battle. If its headline is gone, the whole Episode."""
        told = [each for each in self.story if each.episode == fought.episode]
        return told[told.index(fought.headline) :] if fought.headline in told else told

    def tell(self, words: str, tone: str = "") -> None:
        """Add a line to the story."""
        self.story.append(StoryLine(self.episode, words, tone))

    def remember(self, flag: str) -> None:
        self.flags.setdefault(flag, len(self.battles))

    def end(self, words: str, *, won: bool = False) -> None:
        self.stage, self.won, self.ending = Stage.OVER, won, words
