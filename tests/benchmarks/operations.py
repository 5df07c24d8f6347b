"""How often the veteran wins each shipped operation with its own squad, as `ggg sim` would say.

python -m tests.benchmarks.operations [BATTLES] [--write]
"""

import json
import sys

from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Summary, Trial
from ggg_tui.sheets.library import shipped_operations
from ggg_tui.sheets.places import shipped

if __name__ == "__main__":
    battles = next((int(n) for n in sys.argv[1:] if n.isdecimal()), 100)
    lines = [
        "# Written by `python -m tests.benchmarks.operations --write`.",
        f"battles = {battles}",
    ]
    lines += ["", "[wins]"]
    for name, operation in shipped_operations().items():
        trial = Trial(operation.muster(), "veteran", "veteran")
        summary = Summary(list(in_parallel(trial.play, range(1, battles + 1))))
        print(name, summary.wins, summary.rounds, *summary.errors[:1], flush=True)
        lines.append(f"{json.dumps(name)} = {summary.wins['squad']}")
    if "--write" in sys.argv:
        (shipped("content") / "difficulty.toml").write_text(
            "\n".join(lines) + "\n", encoding="utf-8"
        )
