"""Genre Themes in Scenes: which of a pilot's suit a choice, and the Genre Point that each gives."""

from collections.abc import Container

from ggg_tui.common.rng import Rng
from ggg_tui.data.pilot import Theme, themes_of
from ggg_tui.rules.counts import Counts
from ggg_tui.season.crew import Member
from ggg_tui.season.run import Run
from ggg_tui.season.spans import Span

_USED = Counts[str](Span.EPISODE)  # By the Theme's words.


def unused_theme(run: Run, member: Member, samples: Container[str]) -> str:
    """A Theme of the pilot's among these that has given nothing in this Episode, or ""."""
    own = (t.words for t in member.pilot.themes if _sample_theme(run, member, t) in samples)
    return next((theme for theme in own if not is_used(member, theme)), "")


def is_used(member: Member, theme: str) -> bool:
    """Whether a Theme has earned a Genre Point, or paid for a Power, in this Episode."""
    return bool(_USED.of(theme).get(member))


def use_theme(run: Run, member: Member, theme: str, genre: int) -> None:
    """Use up a Theme for the Episode, and change the pilot's Genre Points by `genre`."""
    _USED.of(theme).add(member)
    member.boons["genre"] = member.boons.get("genre", 0) + genre
    run.themed = True


def _sample_theme(run: Run, member: Member, theme: Theme) -> str:
    """The sample Theme that a Theme counts as. If the player named none, each Episode draws one."""
    if theme.sample:
        return theme.sample
    rng = Rng(run.seed, member.name, theme.kind, run.episode)
    return rng.one_of(themes_of(run.content, theme.kind))
