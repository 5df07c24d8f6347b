"""Feats: the conditions on a player's runs that open squads (House)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ggg_tui.data.reading import Table
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.progress.profile import PastRun
from ggg_tui.season.run import OWN_RANKS

MOST = 1000
Count = Callable[[Sequence[PastRun], "Feat"], int]


def _best(runs: Sequence[PastRun], feat: "Feat") -> int:
    return max((run.deeds.get(feat.kind, 0) for run in runs), default=0)


def _total(runs: Sequence[PastRun], feat: "Feat") -> int:
    return sum(run.deeds.get(feat.kind, 0) for run in runs)


def _scenes(runs: Sequence[PastRun], _: "Feat") -> int:
    return len({title for run in runs for title in run.scenes})


def _ranks_won(runs: Sequence[PastRun], feat: "Feat") -> list[int]:
    return [run.rank for run in runs if run.won and run.campaign == feat.campaign.key]


# For each kind of feat: its words, and how far some runs have got. `feat_counts` has the numbers.
KINDS: dict[str, tuple[str, Count]] = {
    "maims": ("Maim the enemy {n} time{s} in one battle", _best),
    "foils": ("Foil {n} declared attack{s} in one battle", _best),
    "duels": ("Start {n} Duel{s} in one battle", _best),
    "damage": ("Deal {n} Damage with one hit", _best),
    "targets": ("Hit {n} of the enemy with one attack", _best),
    "remote_damage": ("Deal {n} Damage with Remotes and Sidekicks in one battle", _best),
    "spared": ("Spare {n} of the enemy in one battle", _best),
    "comeback": ("Win a battle in which your side loses {n} Threshold Level{s}", _best),
    "bosses": ("Win {n} Boss battle{s} in one run", _best),
    "risks": ("Win {n} high-risk operation{s} in one run", _best),
    "rivals": ("Beat {n} Rival{s} for good in one run", _best),
    "deaths": ("Lose {n} pilot{s} in one run", _best),
    "kills": ("Make {n} kill{s} with one pilot in one run", _best),
    "prototypes": ("Hold {n} Prototype{s} in one run", _best),
    "victories": ("Win {n} battle{s}, over all your runs", _total),
    "scenes": ("Play {n} different Scene{s}, over all your runs", _scenes),
    "wins": ("Win {n} Season{s} of {campaign}", lambda runs, feat: len(_ranks_won(runs, feat))),
    "rank": (
        "Win a Season of {campaign} at rank {n} or above",
        lambda runs, feat: max(_ranks_won(runs, feat), default=0),
    ),
}


class Feat(NamedTuple):
    """A number that the player must reach, in a run of any campaign unless its words name one."""

    kind: str
    needed: int
    campaign: Campaign

    @property
    def words(self) -> str:
        plural = "" if self.needed == 1 else "s"
        return KINDS[self.kind][0].format(n=self.needed, s=plural, campaign=self.campaign.name)

    def progress(self, runs: Sequence[PastRun]) -> int:
        return min(self.needed, KINDS[self.kind][1](runs, self))

    def is_done(self, runs: Sequence[PastRun]) -> bool:
        return self.progress(runs) == self.needed


def read_feat(squad: Table, campaign: Campaign) -> Feat | None:
    table = squad.table("feat", KINDS)
    if len(table.values) > 1:
        squad.note("feat", "takes only one condition")
    for kind in table.values:
        return Feat(kind, table.number(kind, 1, OWN_RANKS if kind == "rank" else MOST), campaign)
    return None
