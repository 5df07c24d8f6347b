"""Today's AI against the veteran of an earlier commit, with the same squad on both sides.

    python -m tests.benchmarks.yardstick [BATTLES] [--level LEVEL] [--commit COMMIT] [--seed SEED]

The earlier commit runs in a process of its own. It follows each battle on its own engine, so the
two must play by the same rules.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from functools import cache, partial
from pathlib import Path

from ggg_tui.data.operation import GM, PLAYER
from ggg_tui.play.simulation import Trial
from ggg_tui.records import codec
from ggg_tui.records.record import StepAnswer
from tests.benchmarks.checkout import checkout_of
from tests.benchmarks.mirrors import mirror_for, report
from tests.content import CONTENT

COMMIT = "f6873ca"  # The last one whose AI has no chance to win.


@cache
def earlier_veteran(checkout):
    program = Path(__file__).with_name("yardstick_seat.py").read_text()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", program], cwd=checkout, text=True, **pipes)


def winner(checkout, level, number):
    """Whether today's AI won, or None for a draw. Each seed is played from both sides."""
    seed, swapped = divmod(number, 2)
    setup, other = mirror_for(seed), earlier_veteran(checkout)
    match = Trial(CONTENT, setup, level, level).match(seed)
    message = {"setup": codec.write(setup), "seed": seed, "answers": []}
    while match.decision:
        if match.decision.seat == (PLAYER if swapped else GM):
            print(json.dumps(message), file=other.stdin, flush=True)
            answer = codec.read(json.loads(other.stdout.readline()), StepAnswer | None)
            message = {"answers": []}
        else:
            answer = match.automatic().answer
        message["answers"].append(codec.write(answer))
        match.answer(answer, by_hand=False)
    return None if match.winner == "draw" else match.winner == ("enemy" if swapped else "squad")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="?", type=int, default=400)
    parser.add_argument("--level", default="veteran")
    parser.add_argument("--commit", default=COMMIT)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with checkout_of(args.commit) as folder:
        title = f"{args.level} beats the veteran of {args.commit}"
        report(title, partial(winner, folder, args.level), args.battles, args.seed, args.jobs)
