"""What the market and the quartermaster share: wares, services, prices and a ware's menu line."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.season import effects
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.resources import price_worth
from ggg_tui.season.progress.hardships import factor
from ggg_tui.season.prompts import Message, Option
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_types import Service
from ggg_tui.season.scenes.scripts import scenes_files
from ggg_tui.season.scenes.story import with_promises


class Ware(NamedTuple):
    """One thing on sale. Its details and worth change with the squad, so they are functions."""

    label: str
    price: int  # Before any discount.
    details: Callable[[], tuple[Message, ...]]
    worth: Callable[[], float]
    give: Callable[[], Any]  # It may return a Flow.
    note: str = ""
    emblem: str = "Service"


def price(run: Run, usual: float, percent_off: int) -> int:
    return max(1, round(usual * factor(run, "prices") * (100 - percent_off) / 100))


def _gain(scene: Scene, service: Service, member: Member) -> effects.Effects:
    """What a service would give now."""
    target = effects.Target(with_promises(scene.run), member, scene.other(member))
    return effects.effective(service.gain, target, service.cost)


def _is_useful(run: Run, service: Service) -> bool:
    """Whether a service has an effect that can still do the squad some good."""
    return not service.gain.keys().isdisjoint(_gain(Scene(run), service, run.living[0]))


def services(run: Run, rng: Rng) -> list[Service]:
    """The services that this squad could use, in a random order."""
    written = [each for file in scenes_files(run.content, run.held) for each in file.services]
    local = (each for each in rng.shuffled(written) if each.campaign in ("", run.campaign))
    return [each for each in local if _is_useful(run, each)]


def of_service(scene: Scene, service: Service, member: Member) -> Ware:
    gain = partial(_gain, scene, service, member)
    return Ware(
        service.label,
        service.cost,
        lambda: (Message(service.words), *effects.described(gain(), scene.run)),
        lambda: effects.worth(gain()),
        lambda: effects.apply(scene, gain(), member),
    )


def on_sale(scene: Scene, ware: Ware, cost: int, sold: Callable[[], None]) -> Option:
    """A ware's line. It is a heading, so that a stray key buys nothing."""
    run = scene.run

    def buy() -> Any:
        run.scrap -= cost
        sold()
        scene.say(f"{ware.label}: {cost} Scrap.")
        return ware.give()

    note, worth = f"{cost} Scrap", ware.worth() - price_worth(run, cost)
    refusal = None if cost <= run.scrap else f"{note}: {cost - run.scrap} short"
    buying = Option("Buy it", buy, note, None, ware.details(), refusal, worth=worth, priced=True)
    return evolve(
        buying,
        label=ware.label,
        note=f"{ware.note}  {note}".strip(),
        under=(buying,),
        listing=True,
        priced=False,
        emblem=ware.emblem,
    )
