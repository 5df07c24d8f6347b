"""The difficulty of each shipped operation with its own squad and open intents.

    python -m tools.difficulties [--write]

`--write` ships the results. Run it after any change to the rules, the AI, a unit or an operation.
"""

import sys

from ggg_tui.data.library import shipped_operations
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.packs import load_content
from ggg_tui.play.difficulty import FILE, Difficulty, measure, usual_encounter, write_results

if __name__ == "__main__":
    content, results = load_content(), {}
    for name, operation in shipped_operations(content).items():
        encounter = usual_encounter(operation)
        *_, result = measure(encounter, Difficulty(), jobs=None)
        print(f"{name}: {result.grade}, {result.wins} of {result.battles}", flush=True)
        results[encounter.key] = result
    if "--write" in sys.argv:
        write_results(BASE_PACK / FILE, results)
