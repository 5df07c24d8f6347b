"""Which ranks and squads a player's runs have opened, and what one run has added."""

from collections.abc import Iterator, Sequence

from ggg_tui.data.content import Content
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress.feats import Feat
from ggg_tui.season.progress.profile import PastRun, Profile, run_key
from ggg_tui.season.progress.ranks import ladder
from ggg_tui.season.progress.squads import Squad, locked_squads
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run

NEAREST = 2  # How many of the feats still to do a run's ending names.


def open_rank(runs: Sequence[PastRun], campaign: Campaign) -> int:
    """The highest rank that is open: one above the highest that has been won."""
    won = (run.rank + 1 for run in runs if run.won and run.campaign == campaign.key)
    return max(0, min(len(ladder(campaign)), max(won, default=0)))


def is_open(squad: Squad, runs: Sequence[PastRun]) -> bool:
    return squad.feat is None or squad.feat.is_done(runs)


def feat_line(feat: Feat, runs: Sequence[PastRun]) -> str:
    """A feat's words, and how near the runs have come."""
    return feat.words if feat.is_done(runs) else f"{feat.words} ({feat.progress(runs)} so far)"


def news(content: Content, profile: Profile, run: Run) -> Iterator[Message]:
    """What a run opened that the runs begun before it had not, and what is nearest now."""
    if (own := profile.runs.get(run_key(run))) is None:
        return
    runs = profile.past
    before = runs[: runs.index(own)]
    after = [*before, own]
    known = campaigns(content)
    played = known.get(run.campaign)
    if played and (rank := open_rank(after, played)) > open_rank(before, played):
        yield _rank_news(played, rank)
    locked: list[tuple[str, Feat]] = []
    for campaign in known.values():
        for squad in locked_squads(campaign):
            assert squad.feat
            name = f"{squad.name}, in {campaign.name}"
            if is_open(squad, after) and not is_open(squad, before):
                yield Message(f"Opened: {name}. {squad.feat.words}: done.", "good")
            elif not is_open(squad, runs):
                locked.append((name, squad.feat))
    locked.sort(key=lambda each: -each[1].progress(runs) / each[1].needed)
    for name, feat in locked[:NEAREST]:
        yield Message(f"Nearest: {name}. {feat_line(feat, runs)}.", "notice")


def _rank_news(campaign: Campaign, rank: int) -> Message:
    name, changes = ladder(campaign)[rank - 1]
    words = " ".join(each.words for each in changes.described(campaign))
    return Message(f"Opened: rank {rank} of {campaign.name}, {name}. {words}", "good")
