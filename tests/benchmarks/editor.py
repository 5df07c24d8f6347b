"""The editor's keys on a small and a large operation, beside a bare app and a battle.

    python -m tests.benchmarks.editor

A repaint is timed on a real pseudo-terminal, from the key to the end of its first burst of output.
"""

from statistics import median
from time import perf_counter

from ggg_tui.builder.editor.map_edits import map_text
from ggg_tui.data.operation import MAX_SIDE
from ggg_tui.data.operation_file import MAX_ZONES
from ggg_tui.rules.grid import Field, Zone
from tests.benchmarks.responsiveness import BARE, DOWN, LEFT, RIGHT, SIZES, UP, data_folder
from tests.terminal import GGG, Terminal

BURST, PAUSE = 0.02, 0.1
MOVES = (DOWN, LEFT, LEFT, UP, UP, RIGHT, RIGHT, DOWN) * 3


def largest():
    """The largest map, with as many enemies as there may be."""
    field = Field(tuple(("..~.#" * 12)[y % 5 :][:MAX_ZONES] for y in range(MAX_ZONES)))
    top = f'name = "Vast"\nsquad = ["Paladin"]\ndeploy = "A1-B9"\nmap = """\n{map_text(field)}"""\n'
    zones = (Zone(34 + n % 6 * 3, 16 + n // 6 * 2) for n in range(MAX_SIDE))
    return top + "".join(f'\n[[enemy]]\nunit = "Bravery"\nzone = "{zone}"\n' for zone in zones)


def repaint(terminal, key):
    began = perf_counter()
    assert terminal.press(key).read(5), f"{key!r} changed nothing"
    terminal.until_quiet(BURST)
    seconds = terminal.last - began
    terminal.until_quiet(PAUSE)
    return seconds


def show(what, terminal, keys, between=""):
    times = []
    for key in keys:
        times.append(repaint(terminal, key))
        if between:
            repaint(terminal, between)
    print(f"  {what}: {1000 * median(times):.1f} ms, at worst {1000 * max(times):.0f}", flush=True)


def main():
    with data_folder() as folder:
        (folder / "vast.toml").write_text(largest())
        for size in SIZES:
            print("x".join(map(str, size)))
            with Terminal(*BARE, size=size) as terminal:
                terminal.expect("Ready").until_quiet(0.5)
                show("The bare app", terminal, (DOWN, UP) * 12)
            with Terminal(*GGG, "play", "Glory at the Gate", "--seed", "1", size=size) as terminal:
                terminal.expect("help").until_quiet(1)
                while b"place" not in terminal.output:
                    terminal.press("\r").until_quiet(0.7)
                show("A battle, moving a unit at deployment", terminal, (LEFT, RIGHT) * 12)
            for name, which in ("Glory at the Gate", "12x8"), (str(folder / "vast.toml"), "52x52"):
                with Terminal(*GGG, "edit", name, size=size) as terminal:
                    terminal.expect("help").until_quiet(1.5)
                    show(f"{which}, moving the cursor", terminal, MOVES)
                    repaint(terminal, "5" + LEFT)
                    show(f"{which}, painting", terminal, "\r" * 8, between=LEFT)
                    show(f"{which}, undoing", terminal, "z" * 8)


if __name__ == "__main__":
    main()
