"""Draws the Scene for a stop."""

from ggg_tui.common.rng import Rng
from ggg_tui.season.map.route import WRITTEN_STOPS, StopKind
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene_types import Script
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.season.scenes.story_units import rival_at_large

FIRST_GAP = 1  # At most this many Scenes come before a run's first chain.
GAP = 2  # The Scenes between one chain and the next.
OWN_SHARE = 0.4  # How often a Scene outside the chains is one of the campaign's own.


def scene_for(run: Run, kind: StopKind) -> str:
    """The title of the Scene to play at a stop of this kind, or "" if none is left."""
    if kind not in WRITTEN_STOPS:
        return next_scene(run, unknown=kind is StopKind.UNKNOWN) or ""
    written = scripts(run.content, run.held).values()
    own = [each for each in written if each.stop == kind and _may_appear(run, each)]
    return Rng(run.seed, kind).shuffled(own)[run.episode % len(own)].title


def next_scene(run: Run, *, unknown: bool = False) -> str | None:
    """The title of the Scene for this stop, or None if all have been seen. It changes nothing.

    An unknown stop takes an ordinary Scene only if none of its own is left.
    """
    written = scripts(run.content, run.held)
    rng = Rng(run.seed, "scenes", len(run.seen))
    deck = rng.shuffled([each for each in written.values() if _may_appear(run, each)])
    own_first = rng.next() < OWN_SHARE
    in_a_chain = [title in written and bool(written[title].chain) for title in run.seen]
    first_gap = Rng(run.seed, "first chain").between(0, FIRST_GAP)
    first_is_due = not any(in_a_chain) and len(run.seen) >= first_gap
    chain_is_due = not any(in_a_chain[-GAP:]) if any(in_a_chain) else first_is_due
    staleness = {title: place for place, title in enumerate(run.stale, 1)}

    def order(script: Script) -> tuple[object, ...]:
        return (
            script.unknown != unknown,
            not (script.chain and (script.when.after or first_is_due)),
            not script.when.after,
            script.opens_a_chain != chain_is_due,
            staleness.get(script.title, 0),
            bool(script.campaign) != (own_first or script.opens_a_chain),
        )

    deck = [each for each in deck if not each.stop and (unknown or not each.unknown)]
    return min(deck, key=order).title if deck else None


def _may_appear(run: Run, script: Script) -> bool:
    return (
        script.campaign in ("", run.campaign)
        and script.title not in run.seen
        and script.arc <= run.arc
        and script.when.holds(run.flags)
        and (rival_at_large(run) is not None or not script.needs_a_rival)
    )
