"""The reward of a Prototype: one of three, or Scrap instead."""

from functools import partial

from ggg_tui.common.rng import Rng
from ggg_tui.season.effects.resources import SCRAP_WORTH
from ggg_tui.season.loot import prototypes
from ggg_tui.season.progress.hardships import hardship
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Reward
from ggg_tui.season.scenes.scene import Scene

CHOICES = 3
SCRAP, GREAT_SCRAP = 20, 30  # For taking none.
_WORDS = "The engineers can make one of these work. It is fitted to every Gear, for good."
_GREAT_WORDS = "Something in the wreck is still running. Each of these has a price, paid for good."


def choose_prototype(scene: Scene, reward: Reward) -> Flow[None]:
    run, great = scene.run, reward.kind == prototypes.GREAT
    rng = Rng(run.seed, reward.kind, run.episode, len(run.prototypes), len(run.rewards))
    names = prototypes.offer(run, rng, max(1, CHOICES + hardship(run, "prototypes")), great=great)
    run.prototypes_offered += names
    scrap = GREAT_SCRAP if great else SCRAP

    def take_scrap() -> None:
        run.scrap += scrap

    options = [
        Option(
            name,
            partial(prototypes.give, run, name),
            note=prototypes.entry(run, name).group,
            details=prototypes.details(run, name),
            worth=prototypes.worth(run, name),
            emblem=prototypes.emblem(run, name),
        )
        for name in names
    ]
    sold = (Message(f"+{scrap} Scrap, and no Prototype."),)
    options.append(
        Option(
            f"Take {scrap} Scrap",
            take_scrap,
            details=sold,
            worth=scrap * SCRAP_WORTH,
            priced=True,
            emblem="Scrap",
        )
    )
    scene.say(_GREAT_WORDS if great else _WORDS)
    yield from ask("Choose one", options)
