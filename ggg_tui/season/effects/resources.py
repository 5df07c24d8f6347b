"""The effects on the squad's standing and its Scrap, and on one pilot's XP."""

from ggg_tui.season.effects.base import EFFECTS, UNLIMITED, Effect, Gain, Limit
from ggg_tui.season.effects.boons import WHILE_XP_COUNTS
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.map.travel import known_kind, stops_ahead
from ggg_tui.season.run import MOST_STANDING, Run

SCRAP_WORTH = 0.12  # The value of 1 Scrap to the autopilot.
AMPLE_SCRAP = 25  # With more than this, each Scrap is worth less to it.


def price_worth(run: Run, price: int) -> float:
    """What paying a price is worth to the autopilot. Scrap is no use after the last Episode."""
    if run.episode == run.episodes:
        return price * SCRAP_WORTH / 4
    return price * SCRAP_WORTH * min(1, AMPLE_SCRAP / max(1, run.scrap))


def _can_spend_scrap(run: Run) -> bool:
    """Whether a market or a workshop may still come."""
    shops = StopKind.MARKET, StopKind.WORKSHOP
    return run.episode < run.episodes or any(known_kind(run, s) in shops for s in stops_ahead(run))


def _raise_standing(gain: Gain) -> None:
    gain.run.standing = min(MOST_STANDING, gain.run.standing + gain.n)


def _lower_standing(gain: Gain) -> None:
    gain.run.standing = max(1, gain.run.standing - gain.n)


def _earn(gain: Gain) -> None:
    gain.run.scrap += gain.n


def _pay(gain: Gain) -> None:
    gain.run.scrap = max(0, gain.run.scrap - gain.n)


def _practise(gain: Gain) -> None:
    draft = gain.member.draft
    gain.member.draft = draft.with_value(("xp",), draft.build.xp + gain.n)


EFFECTS.update(
    practice=Effect(
        "+{n} XP for this pilot alone", 0.3, _practise, personal=True, limit=WHILE_XP_COUNTS
    ),
    standing=Effect(
        "+{n} {standing}",
        1.5,
        _raise_standing,
        limit=Limit(
            lambda target: MOST_STANDING - target.run.standing,
            f"{MOST_STANDING} is the most {{standing}}",
        ),
    ),
    disgrace=Effect(
        "-{n} {standing}",
        -1.5,
        _lower_standing,
        limit=Limit(
            lambda target: target.run.standing - 1, "a Scene never takes the last {standing}"
        ),
    ),
    scrap=Effect(
        "+{n} Scrap",
        SCRAP_WORTH,
        _earn,
        limit=Limit(
            lambda target: UNLIMITED if _can_spend_scrap(target.run) else 0,
            "there is nowhere left to spend Scrap",
        ),
    ),
    bill=Effect(
        "-{n} Scrap",
        -SCRAP_WORTH,
        _pay,
        limit=Limit(
            lambda target: target.run.scrap if _can_spend_scrap(target.run) else 0,
            "Scrap cannot pay for it",
        ),
    ),
)
