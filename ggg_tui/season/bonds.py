"""Bonds and feuds: how each pair of pilots stands, and what changes that. A House rule."""

from collections.abc import Iterator, Mapping

from ggg_tui.abilities.relationships import LAST_STEP, Bond, Feud
from ggg_tui.common.rng import Rng
from ggg_tui.rules.sheet import Gear, Kind
from ggg_tui.season.bond_lines import BOND, EASED, FEUD, STEPS, shipped_bond_lines
from ggg_tui.season.crew import Member
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run

STEP = 4  # Points. A bond's are above 0, and a feud's below.
MOST_POINTS = LAST_STEP * STEP
HELPED, LET_DOWN = 2, -2  # For a Test that two pilots pass together, or fail.


def _key(run: Run, one: Member, other: Member) -> str:
    """The pair's key in `run.bonds`: their places in the crew, since names may repeat."""
    return "-".join(map(str, sorted(map(run.crew.index, (one, other)))))


def points(run: Run, one: Member, other: Member) -> int:
    return run.bonds.get(_key(run, one, other), 0)


def step(run: Run, one: Member, other: Member) -> int:
    """The step of the pair's bond, or below 0 that of their feud."""
    return int(points(run, one, other) / STEP)


def step_name(number: int) -> str:
    return f"{Bond.name if number > 0 else Feud.name} {abs(number)}" if number else "no bond"


def _capped(total: int) -> int:
    return max(-MOST_POINTS, min(MOST_POINTS, total))


def points_for_steps(run: Run, one: Member, other: Member, steps: int) -> int:
    """The points that move a pair by exactly this many steps, keeping any part of a next one."""
    now, goal = points(run, one, other), (step(run, one, other) + steps) * STEP
    return steps * STEP if now * steps >= 0 else goal - now


def step_after(run: Run, one: Member, other: Member, steps: int) -> int:
    return _capped((step(run, one, other) + steps) * STEP) // STEP


def change(run: Run, one: Member, other: Member, amount: int, why: str = "") -> Message | None:
    """Add points to a pair. If that changes their step, return the line that tells of it."""
    before = step(run, one, other)
    total = _capped(points(run, one, other) + amount)
    run.bonds[_key(run, one, other)] = total
    if (after := step(run, one, other)) == before:
        return None
    kind = BOND if (after or before) > 0 else FEUD
    grew = after * before < 0 or abs(after) > abs(before)
    sources = shipped_bond_lines(run.content), *(each.bond_lines for each in run.setting.additions)
    key = STEPS[abs(after) - 1] if grew else EASED
    suitable = [line for lines in sources for line in lines[kind, key]]
    place = list(run.bonds).index(_key(run, one, other))  # So that pairs get different lines.
    words = (
        Rng(run.seed, "bonds")
        .shuffled(suitable)[place % len(suitable)]
        .format(pilot=one.name, other=other.name)
    )
    now = step_name(after) if after else f"The {kind} is over"
    return Message(f"{why} {words} ({now}.)".lstrip(), "good" if after > before else "notice")


def standings(run: Run, member: Member) -> Iterator[tuple[Member, int]]:
    """Each living pilot with whom this one has a bond or a feud, and its step."""
    for other in run.living:
        if other is not member and (number := step(run, member, other)):
            yield other, number


def summary(run: Run, member: Member) -> str:
    """A pilot's bonds and feuds, such as `Bond 2 with Rei, Feud 1 with Kaji`."""
    return ", ".join(f"{step_name(n)} with {other.name}" for other, n in standings(run, member))


def gear(run: Run, member: Member, crew: Mapping[str, Member]) -> Iterator[Gear]:
    """A pilot's bonds and feuds as gear. `crew` has each pilot, by unit id."""
    ids = {each: key for key, each in crew.items()}
    for name, sign in (Bond.name, 1), (Feud.name, -1):
        steps = {o: n * sign for o, n in standings(run, member) if n * sign > 0 and o in ids}
        if steps:
            choice = ", ".join(f"{other.name} {n}" for other, n in steps.items())
            numbers = tuple((ids[other], n) for other, n in steps.items())
            yield Gear(name, Kind.CIRCUMSTANCE, choice=choice, public=True, numbers=numbers)


def is_valid(run: Run) -> bool:
    pairs = {_key(run, one, other) for one in run.crew for other in run.crew if one is not other}
    return all(key in pairs and abs(n) <= MOST_POINTS for key, n in run.bonds.items())
