"""Counts the prompts that each enemy attack raises for a person with the default settings.

python -m tests.prompt_counts [BATTLES]
"""

import sys
from collections import Counter, defaultdict

from ggg_tui.data.library import shipped_operations
from ggg_tui.data.rule_sets import installed
from ggg_tui.gm import LEVELS
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.rules.events import Acted, TurnBegan
from ggg_tui.rules.requests import Pick, Topic
from ggg_tui.rules.setup import Side
from ggg_tui.rules.windows import Reaction
from tests.content import CONTENT
from tests.soak import random_setup


def setup_for(seed):
    """Shipped operations and random builds by turns, with the rule sets on in a third of them."""
    rules = tuple(installed()) if seed % 3 == 2 else ()
    if seed % 2:
        return random_setup(seed, rules)
    operations = list(shipped_operations(CONTENT).values())
    chosen = operations[seed // 2 % len(operations)].with_rule_sets(*rules)
    return chosen.to_setup().with_intents(open=True)


def prompts_by_attack(setup, seed, level="recruit"):
    """For each enemy Action, the reaction prompts and choices of Maim that came during it."""
    match = Match.begin(CONTENT, setup, solo_seats(level), seed)
    asked, acting = defaultdict(list), {}  # `acting` has this Turn's Actions, the latest last.

    def note(event):
        if isinstance(event, TurnBegan):
            acting.clear()
        elif isinstance(event, Acted):
            acting.pop(event.unit, None)
            acting[event.unit] = event.unit, len(match.record.steps)

    match.on_event = note
    while match.run() or (decision := match.decision):
        maim = isinstance(decision, Pick) and decision.topic is Topic.MAIM
        if acting and (maim or isinstance(decision, Reaction)):
            source = "" if maim else decision.moment.source
            action = acting.get(source) or list(acting.values())[-1]
            if match.battle[action[0]].side is Side.ENEMY:
                asked[action].append("maim" if maim else decision.moment.timing.value)
        player = LEVELS["veteran" if isinstance(decision, Reaction | Pick) else level]
        match.answer(player.decide(decision, match.view_of(decision.seat), seed).answer)
    return list(asked.values())


def counts(seeds):
    """How many attacks raised each number of reaction prompts, and each number of Maim prompts."""
    attacks = [each for seed in seeds for each in prompts_by_attack(setup_for(seed), seed)]
    maims = Counter(each.count("maim") for each in attacks)
    reactions = Counter(len(each) - each.count("maim") for each in attacks)
    return reactions, maims


if __name__ == "__main__":
    found = counts(range(int(sys.argv[1]) if sys.argv[1:] else 100))
    for kind, counted in zip(("Reaction prompts", "Choices of Maim"), found, strict=True):
        print(f"{kind}:", ", ".join(f"{n} in {counted[n]} attacks" for n in sorted(counted) if n))
