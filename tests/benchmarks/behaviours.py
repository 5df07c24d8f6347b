"""Each Boss Archetype played with a Boss's Behaviours, and then without, on the same seeds.

python -m tests.benchmarks.behaviours [BATTLES] [ARCHETYPE]... [--intents hidden] [--against shared]
    [--even] [--seed FIRST] [--jobs N]
"""

from argparse import ArgumentParser
from functools import cache, partial
from statistics import fmean, stdev

from attrs import evolve

from ggg_tui.common.memory import UNWATCHED, tune_gc
from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.gm import LEVELS
from ggg_tui.gm.behaviours.boss_tactics import BossTactics
from ggg_tui.gm.behaviours.bosses import BOSS_BEHAVIOURS, BossBehaviour
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.estimate import Z95
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial
from tests.content import CONTENT, read_unit

BODIES = (
    ("Dynamic", "threshold", "armor", "Show me your Resolve", "Constrict"),
    ("Destroyer", "threshold", "accuracy", "That will not Work Again", "Wormhole Assault"),
    ("Dynamic", "threshold", "accuracy", "Come Forth, my Minions", "Telekinetic Strike"),
    ("Shield", "penetration", "accuracy", "I Believe This is Yours (Beam)", "G-Leeches"),
)
SQUADS = (
    ("Kagutsuchi", "Queen Minerva"),
    ("Penderecki", "Paladin", "Bravery"),
    ("Halcyon", "Falconer"),
)
ESCORTS = ((), ("Rotarum X1",))
# A Boss that always loses, or always wins, cannot show a gain in wins. So `--even` deals points to
# its Attributes in turn: those of its body against that squad, alone or escorted, plus those of its
# Archetype. They are fitted so that the plain Boss wins a little under half of its battles.
BODY_POINTS = (
    ((10, 9), (7, 4), (2, -2)),
    ((29, 25), (30, 29), (26, 22)),
    ((6, 4), (16, 12), (9, 7)),
    ((9, 7), (14, 9), (6, -2)),
)
ARCHETYPE_POINTS = {
    "Adaptive Field": -2,
    "All Become One": 3,
    "Payback": -7,
    "Afterimages": 1,
    "Hypersonic Striker": 2,
    "Bloodlust": 0,
    "Nanoskin Shell": -4,
    "G-Charge Field": -2,
    "Juggernaut": -8,
    "Bullet Hell": -9,
}
ATTRIBUTES = "evasion", "accuracy", "threshold", "armor", "penetration", "energy"


class VeteranWithout(Veteran):
    def __init__(self, *kinds):
        self.kinds = kinds

    def behaviours(self, battle, unit):
        found = super().behaviours(battle, unit)
        return [each for each in found if not isinstance(each, self.kinds)]


LEVELS["plain"] = VeteranWithout(BossBehaviour, BossTactics)
LEVELS["shared"] = VeteranWithout(BossBehaviour)


@cache
def setup_for(archetype, body, squad, escort, even):
    chassis, cheap, dear, power, weapon = BODIES[body]
    boss = {"name": "Boss", "tier": "boss", "chassis": chassis, "powers": [power]}
    boss["archetypes"] = ["Adaptive Field (Melee)" if archetype == "Adaptive Field" else archetype]
    boss |= {"enhancements": {cheap: 5, dear: 5}, "areas": {"other": [weapon]}}
    if even:
        each, odd = divmod(BODY_POINTS[body][squad][escort] + ARCHETYPE_POINTS[archetype], 6)
        bonus = {name: each + 1 if n < odd else each for n, name in enumerate(ATTRIBUTES)}
        boss |= {"fiat": "An even battle", "bonus": bonus}
    find = partial(find_unit, CONTENT)
    enemies = [read_unit(CONTENT, boss, "boss"), *map(find, ESCORTS[escort])]
    return open_field(CONTENT, list(map(find, SQUADS[squad])), enemies).to_setup()


def play(archetype, level, intents, even, seed):
    """A finished match. Any 24 seeds in a row have every body, squad and escort."""
    setup = setup_for(archetype, seed % 4, seed % 3, seed // 12 % 2, even)
    setup = evolve(setup, open_intents=intents == "open")
    match = Trial(CONTENT, setup, "veteran", level).match(seed)
    match.keeps_checkpoints = False
    match.run()
    return match


def outcome(match):
    """Whether the Boss won, and the share of Threshold that its side has left over the squad's."""

    def share(side):
        starters = [each for each in match.record.setup.starters if each.side == side]
        units = (match.battle[each.id] for each in starters)
        left = sum(unit.left for unit in units if unit.fighting)
        return left / sum(4 * each.sheet.attributes.threshold for each in starters)

    return match.outcome.winner == "enemy", share("enemy") - share("squad")


def both(archetype, against, intents, even, seed):
    return [outcome(play(archetype, level, intents, even, seed)) for level in ("veteran", against)]


def gain(pairs, which):
    """The mean gain within the pairs, with its 95% interval."""
    gains = [100 * (own[which] - plain[which]) for own, plain in pairs]
    return f"{fmean(gains):+5.1f} ±{Z95 * stdev(gains) / len(gains) ** 0.5:3.1f}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="?", type=int, default=240)
    parser.add_argument("archetypes", nargs="*")
    parser.add_argument("--intents", choices=("open", "hidden"), default="open")
    parser.add_argument(
        "--against",
        choices=("plain", "shared"),
        default="plain",
        help="a Boss with no Behaviour, or with only the one that all Bosses share",
    )
    parser.add_argument("--even", action="store_true", help="bodies that match the squads")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    args = parser.parse_args()
    if unknown := set(args.archetypes) - set(ARCHETYPE_POINTS if args.even else BOSS_BEHAVIOURS):
        parser.error(f"no such Archetype, or none fitted for --even: {', '.join(sorted(unknown))}")
    tune_gc(UNWATCHED)
    # Like battles are played together, which keeps their matchups in the caches.
    seeds = sorted(range(args.seed, args.seed + args.battles), key=lambda seed: seed % 24)
    print(f"{'':20}Wins with, without, gain    Margin gain")
    for name in args.archetypes or (ARCHETYPE_POINTS if args.even else BOSS_BEHAVIOURS):
        job = partial(both, name, args.against, args.intents, args.even)
        pairs = list(in_parallel(job, seeds, args.jobs))
        own, other = (fmean(pair[n][0] for pair in pairs) for n in (0, 1))
        print(
            f"{name:20}{own:6.0%}{other:6.0%}    {gain(pairs, 0)}    {gain(pairs, 1)}", flush=True
        )
