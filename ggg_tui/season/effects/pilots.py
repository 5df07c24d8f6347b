"""The effects on bonds, feuds and scars."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ggg_tui.abilities.relationships import LAST_STEP
from ggg_tui.season import bonds, scars
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.base import EFFECTS, Effect, Gain, Limit, Target
from ggg_tui.season.prompts import Message
from ggg_tui.season.scenes.scene import Scene

if TYPE_CHECKING:
    from ggg_tui.season.scenes.scene_types import Choice

STEPS = {"bond": 1, "feud": -1}  # The way in which each effect moves a pair.


def _relate(sign: int, gain: Gain) -> None:
    run, one, other = gain.run, gain.member, gain.scene.other(gain.member)
    if other:
        amount = bonds.points_for_steps(run, one, other, sign * gain.n)
        gain.scene.tell(bonds.change(run, one, other, amount))


def _steps_left(sign: int, target: Target) -> int:
    run, member, other, _ = target
    return LAST_STEP - sign * bonds.step(run, member, other) if other else 0


def previews(
    scene: Scene, choice: Choice, member: Member, helper: Member | None = None
) -> Iterator[Message]:
    """The line that names the other pilot in a choice's bond or feud, if it has one."""
    run, other = scene.run, scene.other(member, helper)
    if other is None:
        return
    won = " if won" if choice.tests or choice.foes else ""
    outcomes = [
        bonds.step_name(bonds.step_after(run, member, other, STEPS[key] * int(listed[key]))) + when
        for when, listed in ((won, choice.gain), (" if lost", choice.loss))
        for key in listed
        if key in STEPS
    ]
    if outcomes:
        now = bonds.step_name(bonds.step(run, member, other))
        yield Message(f"With {other.name}: {now} → {', '.join(outcomes)}.", "notice")


def _scar(gain: Gain) -> None:
    for _ in range(min(gain.n, scars.MOST_SCARS)):
        gain.scene.tell(scars.add(gain.run, gain.member))


def _mend(gain: Gain) -> None:
    for _ in range(gain.n):
        if scarred := next((each for each in (gain.member, *gain.run.living) if each.scars), None):
            gain.scene.tell(scars.mend(scarred, scarred.scars[0]))


_lasting = partial(Effect, personal=True, lasts=True, reports=True)
EFFECTS.update(
    bond=_lasting(
        "Bond +{n} between two pilots",
        1.2,
        partial(_relate, STEPS["bond"]),
        limit=Limit(partial(_steps_left, STEPS["bond"]), "no bond can grow"),
    ),
    feud=_lasting(
        "Feud +{n} between two pilots",
        -0.7,
        partial(_relate, STEPS["feud"]),
        limit=Limit(partial(_steps_left, STEPS["feud"]), "no feud can grow"),
    ),
    scar=_lasting(
        "The pilot's Gear gains {n} scar, until it is mended",
        -1.2,
        _scar,
        limit=Limit(
            lambda target: scars.MOST_SCARS - len(target.member.scars),
            f"a Gear has at most {scars.MOST_SCARS} scars",
        ),
    ),
    mend=_lasting(
        "{n} scar is mended",
        0.9,
        _mend,
        limit=Limit(
            lambda target: sum(len(each.scars) for each in target.run.living),
            "there is no scar to mend",
        ),
    ),
)
