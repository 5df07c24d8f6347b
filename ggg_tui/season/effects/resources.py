"""The effects on the squad's standing and its Scrap, and on one pilot's XP."""

from ggg_tui.season.effects.base import EFFECTS, Effect, Gain, Limit, Target
from ggg_tui.season.effects.boons import WHILE_XP_COUNTS
from ggg_tui.season.run import MOST_STANDING, Run

SCRAP_WORTH = 0.12  # The value of 1 Scrap to the autopilot.
AMPLE_SCRAP = 25  # With more than this, each Scrap is worth less to it.


def price_worth(run: Run, price: int) -> float:
    """What paying a price is worth to the autopilot. Scrap is no use after the last Episode."""
    if run.episode == run.episodes:
        return price * SCRAP_WORTH / 4
    return price * SCRAP_WORTH * min(1, AMPLE_SCRAP / max(1, run.scrap))


def _room_for_standing(target: Target) -> int:
    """Standing no longer matters in the last Episode, whose battle must be won."""
    run = target.run
    return MOST_STANDING - run.standing if run.episode < run.episodes else 0


def _room_for_disgrace(target: Target) -> int:
    run = target.run
    return run.standing - 1 if run.episode < run.episodes else 0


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
        limit=Limit(_room_for_standing, "more {standing} would be of no use"),
    ),
    disgrace=Effect(
        "-{n} {standing}",
        -1.5,
        _lower_standing,
        limit=Limit(_room_for_disgrace, "{standing} cannot fall now"),
    ),
    scrap=Effect("+{n} Scrap", SCRAP_WORTH, _earn),
    bill=Effect(
        "-{n} Scrap",
        -SCRAP_WORTH,
        _pay,
        limit=Limit(lambda target: target.run.scrap, "the squad is short of Scrap"),
    ),
)
