"""Threat ratings: one measured number for a unit's strength, on which a Grunt is about 1.

A side's chance is `ours^k / (ours^k + theirs^k)`, where each is the sum of its units' ratings.
The ratings and `k` are fitted to battles between random teams.
"""

import json
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from math import exp, log
from pathlib import Path
from statistics import median
from typing import Any

from attrs import evolve

from ggg_tui.common.caches import process_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.data import files
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.library import shipped_units
from ggg_tui.data.paths import home
from ggg_tui.records import codec
from ggg_tui.rules.homebrew import Homebrew
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.rules.voice import Voice

LATE_WEIGHT = 0.5  # The share of its rating that a unit counts for if it arrives late.
MIN_RATING, MAX_RATING = 0.05, 60.0


@per_content
def shipped_ratings(content: Content) -> dict[str, Any]:
    return content.read("threat.toml", {"steepness": float, "ratings": {"*": float}})


def _own_file() -> Path:
    return home() / "threat.json"


def _own_ratings() -> dict[str, float]:
    """The ratings measured on this computer, by sheet digest. A damaged file counts as empty."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads(_own_file().read_bytes())["ratings"].items()
        return {key: float(value) for key, value in stored if MIN_RATING <= value <= MAX_RATING}
    return {}


@process_cache(1024)
def _digest(sheet: Sheet, homebrew: Homebrew) -> str:
    silent = codec.write(evolve(sheet, voice=Voice(), art=None))
    terms = silent | codec.write(homebrew.used_by([sheet]))
    return blake2b(json.dumps(terms).encode(), digest_size=10).hexdigest()


def _shipped_rating(content: Content, sheet: Sheet) -> float | None:
    """A shipped unit's rating, which was measured with no house rules."""
    if shipped_units(content).get(sheet.name) != sheet:
        return None
    return float(shipped_ratings(content)["ratings"].get(sheet.name, 0)) or None


def measured_rating(content: Content, sheet: Sheet) -> float | None:
    """A unit's rating, if it has been measured under the content's house rules."""
    if not content.homebrew.house_rules and (shipped := _shipped_rating(content, sheet)):
        return shipped
    own = _own_ratings()
    return own.get(_digest(sheet, content.homebrew)) if own else None


def _known_rating(content: Content, sheet: Sheet) -> float | None:
    return measured_rating(content, sheet) or _shipped_rating(content, sheet)


def rating(content: Content, sheet: Sheet) -> float:
    """A unit's measured rating, or else its Tier's median, scaled by its Arc."""
    if known := _known_rating(content, sheet):
        return known
    return usual_rating(content, sheet.tier) * (0.8 + 0.2 * sheet.arc)


@per_content
def usual_rating(content: Content, tier: Tier) -> float:
    peers = (each for each in shipped_units(content).values() if each.tier is tier)
    return median(filter(None, map(partial(_shipped_rating, content), peers)))


def win_chance(ours: float, theirs: float, steepness: float) -> float:
    return 1 / (1 + exp(max(-30, min(30, steepness * log(theirs / ours)))))


def strength(content: Content, setup: Setup, side: Side) -> float:
    """The sum of a side's ratings. An unrated ally, such as a convoy, counts for nothing."""
    due = (each for each in setup.starters if each.side is side and not each.cue.called)
    armed = (each for each in due if not each.allied or _known_rating(content, each.sheet))
    return float_sum(rating(content, s.sheet) * (LATE_WEIGHT if s.cue.round else 1) for s in armed)


def remember(content: Content, sheet: Sheet, value: float) -> None:
    ratings = _own_ratings() | {_digest(sheet, content.homebrew): value}
    files.replace(_own_file(), json.dumps({"format": 1, "ratings": ratings}))
