"""The effect that gives a Prototype."""

from ggg_tui.common.rng import Rng
from ggg_tui.season.effects.base import EFFECTS, Effect, Gain
from ggg_tui.season.loot import prototypes
from ggg_tui.season.run import Reward


def _find(gain: Gain) -> None:
    """Give one of the named line. With no line, or none there of any use, owe a choice."""
    run = gain.run
    rng = Rng(run.seed, "prototype of a line", run.episode, len(run.prototypes))
    for name in prototypes.offer(run, rng, 1, gain.name) if gain.name else ():
        prototypes.give(run, name)
        gain.scene.say(f"A Prototype, {name}: {prototypes.entry(run, name).text}", "good")
        return
    run.rewards += [Reward(prototypes.USUAL)] * gain.n
    gain.scene.say("A choice of Prototypes.", "good")


EFFECTS["prototype"] = Effect(
    "A choice of Prototypes",
    prototypes.WORTH,
    _find,
    lasts=True,
    reports=True,
    named_words="A Prototype of the {name} line",
    names=lambda pack: prototypes.LINES,
)
