"""Many battles of random legal play, with the invariants checked after every answer.

    python -m tests.soak [BATTLES] [--first SEED] [--jobs N]

It fails on any exception, on a save that does not come back whole, and on any Archetype, Feature,
Upgrade, Weapon or Power that took effect in none of the battles (see `tests/effects.py`).
"""

import os
import sys
import traceback
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve, field, frozen

from ggg_tui.data.library import shipped_operations
from ggg_tui.data.operation import PlacedUnit
from ggg_tui.gm.random_play import RandomBot
from ggg_tui.play.match import Match
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.rules.grid import Environment, Zone
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.sheet import Tier
from tests.content import CONTENT, read_unit
from tests.effects import in_effect, tallied
from tests.invariants import play_checked
from tests.random_build import random_build
from tests.random_designs import with_designs

TIERS = (Tier.PC, Tier.PC, Tier.RIVAL, Tier.GRUNT, Tier.BOSS)
SAVE_EVERY = 10  # Even, since only plain random play can be resumed by the game itself.
REDRAWS = 8


def _combining(rng, names):
    """For each of a side's units, the Combination that it must have."""
    kind = rng.choice(["God Combination", "Unison Combination", "Component Unit"])
    if kind == "God Combination":
        return [[f"{kind} ({', '.join(names)})"] for _ in names]
    if kind == "Component Unit":
        return [[f"{kind} ({names[1]})"], *([] for _ in names[1:])]
    return [[f"{kind} ({', '.join(n for n in names if n != name)})"] for name in names]


def random_side(rng, names, variants=()):
    names = names[: rng.randint(1, len(names))]
    if len(names) > 1 and rng.random() < 0.25:
        builds = [(Tier.PC, other) for other in _combining(rng, names)]
    else:
        builds = [(rng.choice(TIERS), ()) for _ in names]
    return [
        read_unit(CONTENT, with_designs(rng, values, names) if variants else values, name)
        for name, (tier, other) in zip(names, builds, strict=True)
        for values in [random_build(rng, name, tier, rng.randint(1, 4), other)]
    ]


def random_setup(seed, variants=()):
    """A shipped map in any environment, with random legal builds, and intents open or hidden."""
    rng = Random(seed)
    operation = rng.choice(
        [each for each in shipped_operations(CONTENT).values() if not each.variants]
    )
    ground = evolve(operation.field, environment=rng.choice([Environment.LAND, *Environment]))
    theirs = random_side(rng, ["Xenon", "Yarrow", "Zephyr"], variants)
    enemies = tuple(PlacedUnit(sheet, Zone(8, 2 + n)) for n, sheet in enumerate(theirs))
    ours = random_side(rng, ["Alder", "Birch", "Cedar"], variants)
    # Its objectives and triggers name the units that have just been replaced.
    rout = evolve(operation, field=ground, enemies=enemies, allies=(), objectives=(), time_limit=0)
    rout = evolve(rout, triggers=())
    return rout.with_rule_sets(*variants).to_setup(ours).with_intents(open=rng.random() < 0.5)


def advance_biased(match):
    """Give one random answer, with a bias towards a unit's own Powers and Weapons.

    Even odds spend most Genre Points on the default Powers, and seldom follow a Setup Power with
    the attack that it was for.
    """
    if (decision := match.decision) is None:
        return False
    view, rng = (
        match.view_of(decision.seat),
        Random(f"{match.record.seed}/{len(match.record.steps)}"),
    )
    options = {option.id: option for option in getattr(decision, "options", ())}
    powers = {key: CONTENT.entries[option.name] for key, option in options.items() if option.genre}
    own = [key for key in powers if not powers[key].implied and not options[key].refusal]
    answer = rng.choice(own) if own and rng.random() < 0.3 else None
    for _ in range(0 if answer else REDRAWS):
        answer = RandomBot().decide(decision, view, rng.getrandbits(64)).answer
        if isinstance(answer, Order):
            if answer.action == ATTACK and answer.weapon != "Slam":
                break
        elif not (isinstance(answer, str) and answer in powers):
            break
    match.answer(answer, by_hand=False)
    return True


def round_trip(record):
    """Assert that a record's save loads and verifies, and resumes from halfway to the same end."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "battle.jsonl"
        path.write_bytes(save_format.all_lines(record))
        loaded = save_format.load(path).record
        assert loaded == record, "the save does not hold the whole record"
        assert (difference := first_difference(CONTENT, loaded)) is None, difference
        half = record.steps[: 1 + len(record.steps) // 2]
        path.write_bytes(save_format.all_lines(evolve(record, steps=half)))
        resumed = Match.resume(CONTENT, path)
        resumed.run()
        assert resumed.record.steps == record.steps, "the resumed battle goes differently"


@frozen
class Findings:
    failures: dict = field(factory=dict)  # A traceback for each seed.
    effects: dict = field(factory=dict)  # For each entry, the first seed in which it took effect.

    @property
    def idle(self):
        return sorted(tallied() - self.effects.keys())


def soak(seeds):
    found = Findings()
    for seed in seeds:
        try:
            advance = advance_biased if seed % 2 else Match.advance
            record = play_checked(random_setup(seed), seed, advance=advance).record
            if seed % SAVE_EVERY == 0:
                round_trip(record)
            found.effects.update(dict.fromkeys(in_effect(record, found.idle), seed))
        except Exception:
            found.failures[seed] = traceback.format_exc()
    return found


def _soak_in_parallel(seeds, jobs):
    found = Findings()
    with ProcessPoolExecutor(jobs) as pool:
        for part in pool.map(soak, [seeds[job::jobs] for job in range(jobs)]):
            found.failures.update(part.failures)
            for name, seed in part.effects.items():
                found.effects[name] = min(seed, found.effects.get(name, seed))
    return found


def main(arguments=None):
    parser = ArgumentParser(prog="python -m tests.soak")
    parser.add_argument("battles", type=int, nargs="?", default=1000)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args(arguments)
    seeds = range(args.first, args.first + args.battles)
    found = _soak_in_parallel(seeds, args.jobs) if args.jobs > 1 else soak(seeds)

    causes = {text.splitlines()[-1][:40]: seed for seed, text in found.failures.items()}
    for seed in causes.values():
        print(f"seed {seed}\n{found.failures[seed][-900:]}")
    saved = sum(seed % SAVE_EVERY == 0 for seed in seeds)
    print(f"{len(seeds)} battles, {saved} of them saved and resumed, {len(found.failures)} failed")
    print(f"{len(found.effects)} of {len(tallied())} entries took effect")
    slowest = sorted(found.effects.items(), key=lambda item: (-item[1], item[0]))[:5]
    print("Last to do so:", "; ".join(f"{name} (seed {seed})" for name, seed in slowest))
    if found.idle:
        print("Never took effect:", "; ".join(found.idle))
    return int(bool(found.failures or found.idle))


if __name__ == "__main__":
    sys.exit(main())
