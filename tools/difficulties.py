"""The difficulty of each shipped operation with its own squad and open intents.

    python -m tools.difficulties [--write] [--jobs N]

`--write` ships the results. Run it after any change to the rules, the AI, a unit or an operation.
"""

from argparse import ArgumentParser

from ggg_tui.data.library import shipped_operations
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.packs import load_content
from ggg_tui.play.difficulty import FILE, Difficulty, measure, usual_encounter, write_results

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    content, results = load_content(), {}
    for name, operation in shipped_operations(content).items():
        encounter = usual_encounter(operation)
        *_, result = measure(encounter, Difficulty(), args.jobs)
        basis = f"{result.wins} of {result.battles}, and {result.share:.0%} adjusted for luck"
        print(f"{name}: {result.grade}, {basis}", flush=True)
        results[encounter.key] = result
    if args.write:
        write_results(BASE_PACK / FILE, results)
