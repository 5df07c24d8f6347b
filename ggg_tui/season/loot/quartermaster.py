"""The quartermaster (a House rule): a small, dear stock that travels with the squad."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.common.rng import Rng
from ggg_tui.season import effects
from ggg_tui.season.loot import fitting, tuning, wares
from ggg_tui.season.loot.parts import TUNING
from ggg_tui.season.loot.wares import Ware
from ggg_tui.season.prompts import Message, Option
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene

NAME, OVERTIME = "Quartermaster", "Overtime in the hangar"
MARKUP = 50  # The percentage that it adds to a market's prices.
TUNING_PRICE = 16  # Before that.
SERVICES = 2  # Beside the cheapest. The last Episode has them all.
_OVERTIME_WORDS = "The night shift will take one Weapon or fitted part to pieces, for a price."


def _stock(scene: Scene) -> Iterator[Ware]:
    """A tuning, and some of the market's common services that leave nothing lasting."""
    run, gain = scene.run, {TUNING: 1}
    details = Message(_OVERTIME_WORDS), *effects.described(gain, run)
    worth, tune = partial(effects.worth, gain), partial(tuning.choose, scene)
    yield Ware(OVERTIME, TUNING_PRICE, lambda: details, worth, tune, emblem="Upgrade")
    supplies = [
        each
        for each in wares.services(run, Rng(run.seed, "quartermaster", run.episode))
        if not each.needs and not any(effects.EFFECTS[name].lasts for name in each.gain)
    ]
    cheapest = min(supplies, key=lambda each: each.cost, default=None)
    for place, service in enumerate(supplies):
        if place < SERVICES or service is cheapest or run.episode == run.episodes:
            yield wares.of_service(scene, service, run.living[0])


def _unsold(scene: Scene) -> list[tuple[Ware, int]]:
    """Each ware that is left in this Episode, with its price."""
    left = (ware for ware in _stock(scene) if ware.label not in scene.run.supplies)
    return [(ware, wares.price(scene.run, ware.price, -MARKUP)) for ware in left]


def options(scene: Scene) -> list[Option]:
    sold = scene.run.supplies.append
    return fitting.numbered(
        wares.on_sale(scene, ware, price, partial(sold, ware.label))
        for ware, price in _unsold(scene)
    )


def why_not_visit(run: Run) -> str | None:
    affordable = any(price <= run.scrap for _, price in _unsold(Scene(run)))
    return None if affordable else "too little Scrap"
