"""The cut-ins' animations. Each function draws the canvas at one instant."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import cos, hypot, pi, sin, tau

from attrs import evolve

from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.ui.art.figure import Figure, Point
from ggg_tui.ui.battle.cut_ins.canvas import Canvas, PlacedFigure
from ggg_tui.ui.battle.cut_ins.shots import DrawShot

_FIRE = "strong", "yellow", "orange", "red"
_RAYS = "─╲│╱"
_DIE_WIDTH = 6


def _scatter(x: int, y: int) -> float:
    """A share that looks random, and is always the same for a place."""
    return sin(12.9898 * x + 78.233 * y) * 43758.5453 % 1


def _fireball(canvas: Canvas, centre: Point, radius: float, hollow: float = 0) -> None:
    """A ball of fire, with this share of its middle burnt out."""
    reach = range(-int(radius) - 1, int(radius) + 2)
    for x, y in product(reach, reach):
        share = hypot(x, y) / radius + 0.3 * _scatter(x, y) - 0.1
        if hollow <= max(0, share) < 1:
            canvas.paint(centre[0] + x, centre[1] + y, _FIRE[int(max(0, share) * len(_FIRE))], "*")


def _ring(centre: Point, radius: float, count: int) -> Iterator[tuple[float, float, str]]:
    """Places around a centre, each with the glyph that points away from it."""
    for nth in range(count):
        angle = tau * nth / count
        ray = _RAYS[round(4 * angle / pi) % len(_RAYS)]
        yield centre[0] + 1.4 * radius * cos(angle), centre[1] + radius * sin(angle), ray


def _rays(canvas: Canvas, centre: Point, radius: float, role: str, count: int = 8) -> None:
    for x, y, ray in _ring(centre, radius, count):
        canvas.put(x, y, ray, role, behind=True)


def _speed_lines(canvas: Canvas, progress: float) -> None:
    taken = {x for placed in canvas.figures for x in range(placed.left - 1, placed.right + 1)}
    for y, nth in product(range(0, canvas.height, 2), range(canvas.width // 24 + 1)):
        start = round((_scatter(nth + 1, y) - 0.6 * progress) % 1 * (canvas.width + 12)) - 12
        glyph, role = ("━", "genre") if _scatter(y, nth) > 0.6 else ("─", "line")
        for x in set(range(start, start + 8)) - taken:
            canvas.put(x, y, glyph, role, behind=True)


def _label(canvas: Canvas, words: str, role: str) -> None:
    """Write a result over the subject's head."""
    canvas.write(canvas.subject.chest[0], canvas.subject.top - 3, f" {words} ", role)


def _front(placed: PlacedFigure) -> Point:
    """Where a shot meets a figure."""
    return placed.left + placed.figure.width // 4, placed.chest[1]


def roll(dice: Sequence[tuple[int, bool]], needed: str, canvas: Canvas, progress: float) -> None:
    """The dice tumble and land. Each is a face, and whether it counts."""
    gap, landed = canvas.gap, progress == 1
    shown = sorted(dice, key=lambda die: not die[1])[: max(1, (len(gap) + 2) // _DIE_WIDTH)]
    middle, floor = gap.start + len(gap) // 2, max(0, canvas.lead.chest[1] // 2 * 2 - 2)
    for nth, (face, counts) in enumerate(shown):
        x = middle + _DIE_WIDTH * nth - _DIE_WIDTH * (len(shown) - 1) // 2
        y = floor if landed else max(0, floor - 2 * round(2 * _scatter(nth, int(9 * progress))))
        face = face if landed else 1 + int(D10 * _scatter(face + nth, int(99 * progress)))
        role = "heading" if landed and counts else "faint"
        box = ("╭───╮", f"│{face:>2} │", "╰───╯") if landed else (" ╱ ╲ ", f"<{face:^3}>", " ╲ ╱ ")
        for row, words in enumerate(box):
            canvas.write(x, y + 2 * row, words, role)
    canvas.write(middle, floor + 6, needed, "strong")


def fire(shot: DrawShot, hits: bool, canvas: Canvas, progress: float) -> None:
    """The shot flies. A target that it misses slips back, and leaves a shadow where it stood."""
    target = canvas.subject
    end = _front(target) if hits else (target.right + 3, max(0, target.top - 3))
    shot(canvas, end, progress)
    if not hits and progress > 0.4:
        stripes = {(x, y): pixel for (x, y), pixel in target.figure.pixels.items() if y % 2}
        shadow = evolve(target.figure, pixels=stripes).tinted("line")
        canvas.figures.insert(0, evolve(target, figure=shadow, left=target.left - 2))
        target.left += 3


def miss(shot: DrawShot, words: str, canvas: Canvas, progress: float) -> None:
    fire(shot, False, canvas, 1)
    _label(canvas, words, "mark.miss")


def block(shot: DrawShot, words: str, canvas: Canvas, progress: float) -> None:
    """The shot breaks on a shield."""
    target = canvas.subject
    x, y, reach = target.left - 2, target.chest[1], min(7, target.figure.height // 2 + 1)
    shot(canvas, (x - 1, y), 1)
    for off in range(-reach, reach + 1):
        canvas.paint(
            x + 3 * (off / reach) ** 2, y + off, "strong" if progress < 0.6 else "cyan", "("
        )
    for side, spark in (-1, "╲"), (1, "╱"):
        canvas.put(x - 1 - 2 * progress, y + side * (2 + 2 * progress), spark, "paint.yellow")
    _label(canvas, words, "mark.miss")


def hit(shot: DrawShot, before: Unit, damage: int, canvas: Canvas, progress: float) -> None:
    """The target reels in a burst that grows with the Damage."""
    target = canvas.subject
    target.figure = canvas.drawn(before)  # A Boss changes shape in a cut-in of its own.
    size = target.figure.height * (0.2 + 0.2 * min(1, damage / before.level_size))
    centre = target.left, target.chest[1]
    shot(canvas, centre, 1)
    _rays(canvas, centre, size + 1 + 2 * progress, "paint.yellow")
    _fireball(canvas, centre, 1 + size * (1.5 - 0.5 * progress))
    if progress <= 0.5:
        target.figure = target.figure.tinted("strong")
    _label(canvas, f"-{damage}", "mark.hit")
    target.left += 2 if progress < 1 else 1


def maim(area: Area, canvas: Canvas, progress: float) -> None:
    """The Area flashes. If it is lost, it is torn off and lands on the ground behind."""
    target, unit = canvas.subject, canvas.subject.unit
    part = canvas.drawn(evolve(unit, maimed=())).only(area)
    xs, ys = zip(*part.pixels or [(part.width // 2, part.height // 2)], strict=True)
    wound = target.left + sum(xs) // len(xs), target.top + sum(ys) // len(ys)
    flown = max(0, progress - 0.2) / 0.8
    left, top = target.left, target.top
    if area in unit.maimed:
        clear = -max(xs) - 2 if target is canvas.lead else part.width - min(xs) + 1
        left += round(flown * max(-left - min(xs), min(clear, canvas.width - left - max(xs) - 1)))
        top += round((part.height - 1 - max(ys)) * flown**2 - 5 * sin(pi * flown))
    else:
        part = part.tinted("alarm")
    canvas.figures.append(PlacedFigure(unit, part if flown else part.tinted("strong"), left, top))
    if 0 < flown < 0.6:
        _fireball(canvas, wound, 2.5 + 4 * flown, 1.3 * flown)
    elif flown:
        _fireball(canvas, wound, 1.6)
    _rays(canvas, wound, 3 + 3 * flown, "paint.yellow")


def explode(before: Unit, canvas: Canvas, progress: float) -> None:
    """Light breaks out of the subject, and it blows apart and leaves a wreck."""
    target, whole = canvas.subject, canvas.drawn(before)
    centre, size = target.chest, max(4, 0.6 * whole.width)
    if progress < 0.3:
        target.figure = whole.tinted("strong") if progress > 0.15 else whole
        for radius in range(3, 5 + round(30 * progress)):
            _rays(canvas, centre, radius, "paint.yellow")
        return
    blown = (progress - 0.3) / 0.7
    target.figure = _blown_apart(whole, blown)
    if progress < 1:
        _fireball(canvas, centre, size * (0.6 + 0.7 * blown), max(0, 1.6 * blown - 0.6))
        _rays(canvas, centre, size * (1 + blown), "paint.orange", 16)
        return
    _fireball(canvas, (centre[0], canvas.height - 2), 0.35 * size)
    for nth, y in enumerate(range(canvas.height - 8, target.top - 2, -2)):
        canvas.put(centre[0] - 1 + nth, y, "▒▒░" if nth < 2 else "░░ ░", "faint", behind=True)


def _blown_apart(whole: Figure, share: float) -> Figure:
    """A figure's pixels, on their way to a heap on the ground."""
    pixels = {}
    for (x, y), pixel in whole.pixels.items():
        luck, off = _scatter(x, y), x - whole.width / 2
        rest = whole.height - 1 - max(0, 4 * luck - abs(off) / 3)
        rise = 12 * luck * sin(pi * share)
        pixels[round(x + off * luck * share), round(y + (rest - y) * share**2 - rise)] = pixel
    return evolve(whole, pixels=pixels)


def sweep_in(canvas: Canvas, progress: float) -> None:
    """The lead and its partners sweep in."""
    for nth, placed in enumerate(reversed(canvas.figures)):
        late = max(0, 1 - progress / min(0.9, 0.45 + 0.2 * nth))
        placed.left -= round(late**2 * placed.right)
        if 0 < late < 0.4:
            placed.figure = placed.figure.tinted("strong")
    _speed_lines(canvas, progress)


def power_up(canvas: Canvas, progress: float) -> None:
    """The lead and its partners sweep in, and blaze."""
    sweep_in(canvas, progress)
    if progress > 0.45:
        for x, y, _ in _ring(canvas.lead.chest, 3 + 5 * progress, 10):
            canvas.put(x, y, "★", "heading", behind=True)


def transform(before: Unit, canvas: Canvas, progress: float) -> None:
    """A Boss shudders, and a line of light climbs it and leaves its new shape below."""
    boss, old = canvas.subject, canvas.drawn(before)
    if progress < 0.3:
        boss.figure = old.tinted("alarm") if progress > 0.15 else old
        boss.left += round(20 * progress) % 3 - 1
        _rays(canvas, boss.chest, 18 - 30 * progress, "alarm", 16)
        return
    risen = min(1, (progress - 0.3) / 0.5)
    edge = round(boss.figure.height * (1 - risen))
    pixels = {point: each for point, each in old.tinted("slate").pixels.items() if point[1] < edge}
    pixels |= {point: each for point, each in boss.figure.pixels.items() if point[1] >= edge}
    boss.figure = evolve(boss.figure, pixels=pixels)
    if risen < 1:
        for x in range(boss.left - 3, boss.right + 3):
            canvas.paint(x, boss.top + edge, "strong", "━")
    else:
        for radius in range(round(10 * progress), canvas.width // 3, 3):
            _rays(canvas, boss.chest, radius, "alarm", 16)


def foil(canvas: Canvas, progress: float) -> None:
    """The lead's line of fire falls short, and the word is stamped across it."""
    lead, gap = canvas.lead, canvas.gap[:30]
    y, middle = lead.chest[1], gap.start + len(gap) // 2
    if progress < 0.5:
        canvas.put(gap.start, y, "┄" * round(len(gap) * progress * 1.6) + "►", lead.unit.side)
        return
    lead.figure, lead.left = lead.figure.tinted("slate"), lead.left - 1
    _rays(canvas, (middle, y), 2 + 4 * progress, "good", 12)
    canvas.write(middle, y, " FOILED ", "mark.mend")
