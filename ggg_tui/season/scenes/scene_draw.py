"""Draws the Scene for a stop."""

from functools import partial

from ggg_tui.common.rng import Rng
from ggg_tui.season.map.route import WRITTEN_STOPS, StopKind
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene_types import Script
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.season.scenes.story_units import rival_at_large

FIRST_GAP = 1  # At most this many Scenes come before a run's first chain.
GAP = 2  # The Scenes between one chain and the next.
CHAIN_EPISODES = 3  # With fewer to play, no chain is opened, since it would seldom be finished.
OWN_SHARE = 0.4  # How often a Scene outside the chains is one of the campaign's own.


def scene_for(run: Run, kind: StopKind) -> str:
    """The title of the Scene to play at a stop of this kind, or "" if none is left."""
    if kind not in WRITTEN_STOPS:
        return next_scene(run, unknown=kind is StopKind.UNKNOWN) or ""
    written = scripts(run.content, run.held).values()
    deck = Rng(run.seed, kind).shuffled([s for s in written if s.stop == kind and _suits(run, s)])
    if unseen := [each.title for each in deck if each.title not in run.seen]:
        return min(unseen, key=partial(_staleness, run))
    return deck[run.episode % len(deck)].title


def _staleness(run: Run, title: str) -> int:
    """0 for a Scene that recent runs have not shown, and more the later one showed it."""
    return run.stale.index(title) + 1 if title in run.stale else 0


def next_scene(run: Run, *, unknown: bool = False) -> str | None:
    """The title of the Scene for this stop, or None if all have been seen. It changes nothing.

    An unknown stop takes an ordinary Scene only if none of its own is left.
    """
    written = scripts(run.content, run.held)
    told = [t for t in run.seen if t not in written or written[t].stop not in WRITTEN_STOPS]
    rng, stop = Rng(run.seed, "scenes", len(told)), StopKind.UNKNOWN if unknown else ""
    deck = rng.shuffled([s for s in written.values() if s.title not in run.seen and _suits(run, s)])
    own_first = rng.next() < OWN_SHARE
    in_a_chain = [title in written and bool(written[title].chain) for title in told]
    first_gap = Rng(run.seed, "first chain").between(0, FIRST_GAP)
    first_is_due = not any(in_a_chain) and len(told) >= first_gap
    chain_is_due = not any(in_a_chain[-GAP:]) if any(in_a_chain) else first_is_due
    if run.episodes - run.episode < CHAIN_EPISODES - 1:
        first_is_due = chain_is_due = False

    def order(script: Script) -> tuple[object, ...]:
        return (
            script.stop != stop,
            not (script.chain and (script.when.after or first_is_due)),
            not script.when.after,
            script.opens_a_chain != chain_is_due,
            _staleness(run, script.title),
            bool(script.campaign) != (own_first or script.opens_a_chain),
        )

    deck = [each for each in deck if each.stop in ("", stop)]
    return min(deck, key=order).title if deck else None


def _suits(run: Run, script: Script) -> bool:
    return (
        script.campaign in ("", run.campaign)
        and script.arc <= run.arc
        and script.when.holds(run.flags)
        and (rival_at_large(run) is not None or not script.needs_a_rival)
    )
