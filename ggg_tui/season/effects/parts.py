"""The effect that gives a part."""

from itertools import islice

from ggg_tui.common.rng import Rng
from ggg_tui.season.effects.base import EFFECTS, Effect, Gain
from ggg_tui.season.loot.catalogue import drawn_parts, part_names
from ggg_tui.season.loot.parts import NEW_PART
from ggg_tui.season.run import Reward


def _give_parts(gain: Gain) -> None:
    run, origin = gain.run, gain.scene.title or f"Episode {gain.run.episode}"
    rng = Rng(run.seed, "part", run.episode, origin, len(run.rewards))
    parts = tuple(islice(drawn_parts(run, rng, origin, gain.name), gain.n))
    run.rewards.append(Reward(NEW_PART, parts=parts))
    gain.scene.say(f"For the hold: {', '.join(part.label for part in parts)}.", "good")


EFFECTS.update(
    part=Effect(
        "A part for the hold",
        2,
        _give_parts,
        lasts=True,
        reports=True,
        named_words="A part for the hold: {name}",
        names=lambda pack: part_names(pack.content),
    )
)
