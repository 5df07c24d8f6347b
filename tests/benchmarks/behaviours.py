"""Each Boss Archetype played with a Boss's Behaviours, and then without, on the same seeds.

python -m tests.benchmarks.behaviours [BATTLES] [ARCHETYPE]... [--intents hidden] [--against shared]
    [--even]
"""

from argparse import ArgumentParser
from functools import cache, partial
from statistics import fmean, stdev

from attrs import evolve

from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.gm import LEVELS
from ggg_tui.gm.behaviours.boss_tactics import BossTactics
from ggg_tui.gm.behaviours.bosses import BOSS_BEHAVIOURS, BossBehaviour
from ggg_tui.gm.veteran import Veteran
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
# With `--even`, what each body adds to all its Attributes. A body that always loses cannot show a
# gain in wins. These were fitted to the plain Boss alone, so that it wins about 35% with each.
EVEN_BONUSES = {
    "Bloodlust": (-1, 5, 2, 1),
    "Adaptive Field": (0, 4, 1, 1),
    "Afterimages": (0, 5, 1, 1),
    "All Become One": (0, 5, 2, 1),
    "Payback": (-1, 2, 0, -1),
    "Hypersonic Striker": (0, 5, 2, 1),
}
ATTRIBUTES = "evasion", "armor", "threshold", "energy", "accuracy", "penetration"


class VeteranWithout(Veteran):
    def __init__(self, *kinds):
        self.kinds = kinds

    def behaviours(self, battle, unit):
        found = super().behaviours(battle, unit)
        return [each for each in found if not isinstance(each, self.kinds)]


LEVELS["plain"] = VeteranWithout(BossBehaviour, BossTactics)
LEVELS["shared"] = VeteranWithout(BossBehaviour)


@cache
def setup_for(archetype, body, squad, escort, bonus=0):
    chassis, cheap, dear, power, weapon = body
    boss = {"name": "Boss", "tier": "boss", "chassis": chassis, "powers": [power]}
    boss["archetypes"] = ["Adaptive Field (Melee)" if archetype == "Adaptive Field" else archetype]
    boss |= {"enhancements": {cheap: 5, dear: 5}, "areas": {"other": [weapon]}}
    if bonus:
        boss |= {"fiat": "An even battle", "bonus": dict.fromkeys(ATTRIBUTES, bonus)}
    enemies = [read_unit(CONTENT, boss, "boss"), *map(partial(find_unit, CONTENT), escort)]
    return open_field(CONTENT, list(map(partial(find_unit, CONTENT), squad)), enemies).to_setup()


def outcome(archetype, level, intents, even, seed):
    """Whether the Boss won, and the share of Threshold that its side has left over the squad's."""
    picks = BODIES[seed % 4], SQUADS[seed % 3], ESCORTS[seed // 12 % 2]
    bonus = EVEN_BONUSES[archetype][seed % 4] if even else 0
    setup = evolve(setup_for(archetype, *picks, bonus), open_intents=intents == "open")
    match = Trial(CONTENT, setup, "veteran", level).match(seed)
    match.run()

    def share(side):
        starters = [each for each in match.record.setup.starters if each.side == side]
        units = (match.battle[each.id] for each in starters)
        left = sum(unit.left for unit in units if unit.fighting)
        return left / sum(4 * each.sheet.attributes.threshold for each in starters)

    return match.outcome.winner == "enemy", share("enemy") - share("squad")


def both(archetype, against, intents, even, seed):
    return [outcome(archetype, level, intents, even, seed) for level in ("veteran", against)]


def gain(pairs, which):
    gains = [100 * (own[which] - plain[which]) for own, plain in pairs]
    return f"{fmean(gains):+5.1f} ±{1.96 * stdev(gains) / len(gains) ** 0.5:3.1f}"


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
    args = parser.parse_args()
    if args.even and set(args.archetypes) - set(EVEN_BONUSES):
        parser.error(f"--even is fitted only for {', '.join(EVEN_BONUSES)}")
    seeds = range(args.seed, args.seed + args.battles)
    print(f"{'':20}Wins with, without, gain    Margin gain")
    for name in args.archetypes or (EVEN_BONUSES if args.even else BOSS_BEHAVIOURS):
        pairs = list(in_parallel(partial(both, name, args.against, args.intents, args.even), seeds))
        own, other = (fmean(pair[n][0] for pair in pairs) for n in (0, 1))
        print(
            f"{name:20}{own:6.0%}{other:6.0%}    {gain(pairs, 0)}    {gain(pairs, 1)}", flush=True
        )
