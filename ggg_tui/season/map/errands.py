"""Errands: the places that the squad may visit between Scenes."""

from collections.abc import Callable, Iterable

from attrs import frozen

from ggg_tui.season.loot import hold, quartermaster
from ggg_tui.season.on_foot import healing, stores
from ggg_tui.season.prompts import Flow, Option, ask
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene

LEAVE = "Leave"


@frozen
class Errand:
    """A place to visit, which offers its options until the player leaves."""

    name: str
    options: Callable[[Scene], Iterable[Option]]
    about: str
    refusal: Callable[[Run], str | None] = lambda run: None  # Why there is nothing to do there.
    notice: str = ""  # Shown beside its name when there is something to do.


def visit(errand: Errand, scene: Scene) -> Flow[None]:
    """Offer an errand's options until the player leaves."""
    scene.title = errand.name
    scene.say(errand.about)
    leave = Option(LEAVE, lambda: LEAVE, worth=0.3)
    while (yield from ask(errand.name, [*errand.options(scene), leave], LEAVE)) != LEAVE:
        pass


FIRST_AID = Errand(
    "First Aid",
    healing.treatments,
    "First Aid heals a Layer of Plot Armor now. Left alone, a second Layer heals after the "
    "Episode, and a third after the Arc.",
    lambda run: None if any(healing.treatments(Scene(run))) else "nobody to treat",
    "someone is hurt",
)
HOLD = Errand(
    "The hold",
    hold.hold_options,
    "A fitted part costs no UP, and each Area takes one. Fit, move and swap them freely, or break "
    "them up for Scrap.",
    hold.why_not_visit,
)
QUARTERMASTER = Errand(
    quartermaster.NAME,
    quartermaster.options,
    "Scrap buys one tuning and a few supplies in each Episode, at half as much again as a market "
    "asks. In the last Episode, the whole storeroom is open.",
    quartermaster.why_not_visit,
    "Scrap to spend",
)
STORES = Errand(
    "Stores",
    stores.loan_requests,
    "A pilot may Test Resources to borrow Equipment until the Episode ends. Each loan makes "
    "the next harder, and one refusal is final.",
)
