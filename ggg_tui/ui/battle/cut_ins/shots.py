"""What each type of Weapon looks like on its way to the target."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin

from attrs import evolve

from ggg_tui.rules.setup import Side
from ggg_tui.ui.art.figure import Point
from ggg_tui.ui.battle.cut_ins.canvas import Canvas

DrawShot = Callable[[Canvas, Point, float], None]  # It is given where it ends, and its progress.
_BEAM_PAINTS = {Side.SQUAD: "pink", Side.ENEMY: "green"}


def _muzzle(canvas: Canvas) -> Point:
    return canvas.lead.right, canvas.lead.chest[1]


def _along(canvas: Canvas, end: Point, share: float, arc: float = 0) -> tuple[float, float]:
    """The place that is a share of the way from the muzzle to the end, on a curve `arc` high."""
    x, y = _muzzle(canvas)
    return x + (end[0] - x) * share, y + (end[1] - y) * share - arc * sin(pi * share)


def _shares(canvas: Canvas, end: Point, start: float, stop: float) -> list[float]:
    """A share of the way for each column between two shares."""
    length = max(1, end[0] - canvas.lead.right)
    return [step / length for step in range(length + 1) if start <= step / length <= stop]


def beam(canvas: Canvas, end: Point, progress: float, radius: int = 1) -> None:
    glow = _BEAM_PAINTS[canvas.lead.unit.side]
    for share in _shares(canvas, end, 0, 1.3 * progress):
        x, y = _along(canvas, end, share)
        reach = min(radius, 1 + int(x - canvas.lead.right) // 2)
        for off in range(-reach, reach + 1):
            canvas.paint(x, round(y) + off, "strong" if 2 * abs(off) <= reach else glow, "━")
    x, y = _muzzle(canvas)
    canvas.put(x, y - 4, " ╱", f"paint.{glow}")
    canvas.put(x, y + 4, " ╲", f"paint.{glow}")
    canvas.lead.left -= 1


def wide_beam(canvas: Canvas, end: Point, progress: float) -> None:
    beam(canvas, end, progress, radius=3)


def bullets(canvas: Canvas, end: Point, progress: float, spread: int = 2) -> None:
    for nth, off in enumerate((0, -1, 1, 0, 1, -1)):
        if 0 < (share := 1.25 * progress - 0.17 * nth) <= 1:
            x, y = _along(canvas, end, share)
            canvas.put(x - 2, y + off * spread * min(1, 2 * share), "─━", "paint.orange")
            canvas.put(x, y + off * spread * min(1, 2 * share), "●", "paint.yellow")
    x, y = _muzzle(canvas)
    for off, flash in (-2, " ╱"), (0, "█►"), (2, " ╲"):
        canvas.put(x, y + off, flash, "paint.yellow")
    canvas.put(x - 4 * progress, y - 5 + 2 * progress, "°", "paint.sand", behind=True)  # A casing.
    canvas.lead.left -= round(10 * progress) % 2


def barrage(canvas: Canvas, end: Point, progress: float) -> None:
    bullets(canvas, end, progress, spread=5)


def missiles(canvas: Canvas, end: Point, progress: float) -> None:
    high = min(8, _muzzle(canvas)[1])
    for nth, arc in enumerate((high, -4, high / 3)):
        tip = min(1, progress * (1.1 - 0.12 * nth))
        for share in _shares(canvas, end, 0, tip):
            smoke = "≈" if tip - share < 0.25 else "∙" if tip - share < 0.5 else "·"
            canvas.put(*_along(canvas, end, share, arc), smoke, "faint", behind=True)
        x, y = _along(canvas, end, tip, arc)
        canvas.put(x - 2, y, "*", "paint.orange")
        canvas.put(x - 1, y, "━►", "strong")


def blade(canvas: Canvas, end: Point, progress: float) -> None:
    """The lead closes in, and cuts."""
    lead, target = canvas.lead, canvas.subject
    start = lead.left
    lead.left += round(max(0, target.left - lead.right - 1) * min(1, 1.6 * progress))
    for nth, row in enumerate(range(lead.top + 2, canvas.height, 4)):
        tail = "─" * min(lead.left - start + 2, 9 + 5 * (nth % 2))
        canvas.put(lead.left + 2 - len(tail), row, tail, lead.unit.side, behind=True)
    if progress > 0.5:
        glow, swept = _BEAM_PAINTS[lead.unit.side], min(1, 2.5 * (progress - 0.4))
        for step in range(round(24 * swept)):
            angle = pi * (step / 24 - 0.5)
            x, y = lead.right - 2 + 8 * cos(angle), lead.chest[1] + 1 + 7 * sin(angle)
            canvas.paint(x, y, "strong", ")")
            canvas.paint(x - 1, y, glow, ")")


def remotes(canvas: Canvas, end: Point, progress: float) -> None:
    """Small craft fly out, and fire from all round."""
    x, y = _muzzle(canvas)
    reach, flown = min(14, len(canvas.gap) + 2), min(1, 2 * progress)
    for back, off, ray in (0.6, -5, "╲"), (1, 0, "─"), (0.6, 6, "╱"):
        post = end[0] - reach * back, end[1] + off
        if progress > 0.5:
            for step in range(1, round(reach * back)):
                share = step / (reach * back)
                canvas.put(post[0] + step, post[1] - off * share, ray, "paint.cyan")
        canvas.put(x + (post[0] - x) * flown - 1, y + (post[1] - y) * flown, "◆►", "strong")


def waves(canvas: Canvas, end: Point, progress: float) -> None:
    """Rings of force, for a Weapon of no known type."""
    for nth in range(3):
        if 0 < (share := progress - 0.2 * nth) <= 1:
            x, y = _along(canvas, end, share)
            size = 2 + round(4 * share)
            for off in range(-size, size + 1):
                canvas.paint(x - 2 * (off / size) ** 2, y + off, "violet" if nth else "strong", ")")


def together(shots: Sequence[DrawShot], canvas: Canvas, end: Point, progress: float) -> None:
    """The lead's shot with its partners', which converge from above it and below."""
    for nth, shot in enumerate(shots[1:]):
        beside = evolve(canvas.lead, top=canvas.lead.top + (5 if nth % 2 else -5))
        shot(evolve(canvas, lead=beside), end, progress)
    shots[0](canvas, end, progress)


REMOTE = "Remote"
_SHOTS: dict[str, DrawShot] = {
    "Beam": beam,
    "Ballistic": bullets,
    "Missile": missiles,
    "Melee": blade,
    REMOTE: remotes,
}
_AREA_SHOTS: dict[str, DrawShot] = _SHOTS | {
    "Beam": wide_beam,
    "Ballistic": barrage,
    "Melee": waves,
}


def shot_for(weapon_type: str, is_area: bool) -> DrawShot:
    return (_AREA_SHOTS if is_area else _SHOTS).get(weapon_type, waves)
