"""The market (a House rule): a stop that sells parts, Prototypes and services, and buys parts."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.season import effects
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.resources import SCRAP_WORTH, price_worth, without_late_xp
from ggg_tui.season.loot import fitting, prototypes
from ggg_tui.season.loot.catalogue import drawn_parts
from ggg_tui.season.loot.parts import Part
from ggg_tui.season.map.errands import HOLD, LEAVE, visit
from ggg_tui.season.progress.hardships import factor
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import MOST_STANDING, Run
from ggg_tui.season.scenes import needs
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_types import Service
from ggg_tui.season.scenes.scripts import scenes_files

TITLE, ORIGIN = "Market", "the market"
SERVICES = 2  # Beside one that only some pilots can get.
PROTOTYPE_PRICES = 30, 40
BARGAIN, RESALE = 0.6, 0.5  # The shares of a part's price that a bargain costs, and a sale pays.
HAGGLING_PERCENT, WEALTH_PERCENT = 10, 10  # Off every price. Haggling's is for each Advantage.
WELL_CONNECTED = 6  # The Resources that bring out one more part.
CONTACTS = ("Fame", "Organization", "Ally", "Streetwise", "Shrewd")  # They find a second Prototype.


class Ware(NamedTuple):
    """One thing on sale. Its details and worth change with the squad, so they are functions."""

    label: str
    price: int  # Before any discount.
    details: Callable[[], tuple[Message, ...]]
    worth: Callable[[], float]
    give: Callable[[], Any]  # It may return a Flow.
    note: str = ""
    emblem: str = "Service"


def stop_worth(run: Run) -> float:
    """The value of a visit to the autopilot."""
    return min(0.5 + 0.05 * run.scrap, 4)


def _opener(run: Run, wanted: tuple[str, ...]) -> tuple[Member, str] | None:
    """The first pilot who has one of these, with the words that say which."""
    found = ((member, needs.opener(run, member, wanted)) for member in run.living)
    return next(((member, opener[1]) for member, opener in found if opener), None)


def _discounts(run: Run) -> Iterator[tuple[str, int]]:
    """What takes something off every price, and the percentage."""

    def haggling(member: Member) -> int:
        skill = member.pilot.skill("Diplomacy")
        return skill.advantages("Haggling") if skill else 0

    if haggling(haggler := max(run.living, key=haggling)):
        yield f"{haggler.name}'s Haggling", HAGGLING_PERCENT * haggling(haggler)
    if wealthy := _opener(run, ("Wealth",)):
        yield wealthy[1], WEALTH_PERCENT


class Market:
    """One visit: its stock, which the seed and the stop decide, and its prices."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.run = scene, scene.run
        discounts = list(_discounts(self.run))
        self.percent_off = sum(percent for _, percent in discounts)
        scene.say("Dealers follow every war. These have set up in an old railway station.")
        if discounts:
            causes = " and ".join(cause for cause, _ in discounts)
            scene.say(f"Prices are {self.percent_off}% lower, thanks to {causes}.", "good")
        self.stock = [*self._parts(), *self._prototypes(), *self._services()]

    def _rng(self, what: str) -> Rng:
        run = self.run
        return Rng(run.seed, "market", what, run.episode, *run.route.visited[-1:])

    def price(self, usual: float) -> int:
        return max(1, round(usual * factor(self.run, "prices") * (100 - self.percent_off) / 100))

    # The stock.

    def _parts(self) -> Iterator[Ware]:
        """A Weapon, an Upgrade, a tuned part and a bargain, each of which some Gear can fit."""
        run, names = self.run, set[str]()

        def draw(sort: str) -> Iterator[Part]:
            drawn = drawn_parts(run, self._rng(f"part {len(names)}"), ORIGIN, sort)
            new = (part for part in drawn if part.gear.name not in names)
            for part in islice((part for part in new if fitting.fits_anyone(run, part)), 1):
                names.add(part.gear.name)
                yield part

        yield from (self._part(part) for sort in ("Weapon", "Upgrade") for part in draw(sort))
        yield from (self._part(evolve(part, tuned=True)) for part in draw(""))
        for part in draw(""):
            yield self._part(part)._replace(price=round(BARGAIN * part.price), note="bargain")
        richest = max(run.living, key=lambda member: member.pilot.attribute("resources"))
        if richest.pilot.attribute("resources") >= WELL_CONNECTED:
            for part in draw(""):
                self.scene.say(f"{richest.name}'s Resources bring out {part.label}.", "good")
                yield self._part(part)

    def _part(self, part: Part) -> Ware:
        def give() -> Flow[None]:
            self.run.hold.append(part)
            self.run.tell(f"Bought at the market: {part.label}.", "good")
            yield from fitting.offer_to_fit(self.scene, part)

        details = partial(fitting.part_details, self.run, part)
        return Ware(
            part.label,
            part.price,
            details,
            partial(fitting.part_worth, self.run, part),
            give,
            emblem=part.emblem,
        )

    def _prototypes(self) -> Iterator[Ware]:
        run, rng, contact = self.run, self._rng("Prototypes"), _opener(self.run, CONTACTS)
        names = prototypes.offer(run, rng, 2 if contact else 1)
        if contact and len(names) > 1:
            self.scene.say(f"{contact[1]} opens a back room, with {names[1]} in it.", "good")
        for name in names:
            details = partial(prototypes.details, run, name)
            worth = partial(prototypes.worth, run, name)
            give = partial(prototypes.give, run, name)
            yield Ware(
                name,
                rng.between(*PROTOTYPE_PRICES),
                details,
                worth,
                give,
                "Prototype",
                prototypes.emblem(run, name),
            )

    def _services(self) -> Iterator[Ware]:
        run = self.run
        written = [each for file in scenes_files(run.content, run.held) for each in file.services]
        local = (
            s for s in self._rng("services").shuffled(written) if s.campaign in ("", run.campaign)
        )
        common, special = list[Ware](), list[Ware]()
        for service in local:
            if "standing" in service.gain and run.standing == MOST_STANDING:
                continue
            if not without_late_xp(run, service.gain):
                continue
            if not service.needs:
                common.append(self._service(service, run.living[0]))
            elif not special and (opener := _opener(run, service.needs)):
                self.scene.say(f"{opener[1]} turns up one more offer: {service.label}.", "good")
                special.append(self._service(service, opener[0]))
        yield from (*common[:SERVICES], *special)

    def _service(self, service: Service, member: Member) -> Ware:
        details = Message(service.words), *effects.described(service.gain, self.run)
        give = partial(effects.apply, self.scene, service.gain, member)
        return Ware(
            service.label, service.cost, lambda: details, partial(effects.worth, service.gain), give
        )

    # The menu.

    def _buying(self, ware: Ware, label: str) -> Option:
        run, price = self.run, self.price(ware.price)

        def buy() -> Any:
            run.scrap -= price
            self.stock = [each for each in self.stock if each is not ware]
            self.scene.say(f"{ware.label}: {price} Scrap.")
            return ware.give()

        refusal = None if price <= run.scrap else f"{price} Scrap: {price - run.scrap} short"
        worth = ware.worth() - price_worth(run, price)
        note = f"{price} Scrap"
        return Option(label, buy, note, None, ware.details(), refusal, worth=worth, priced=True)

    def _on_sale(self, ware: Ware) -> Option:
        """A ware's line. It is a heading, so that a stray key buys nothing."""
        buying = self._buying(ware, "Buy it")
        note = f"{ware.note}  {buying.note}".strip()
        return evolve(
            buying,
            label=ware.label,
            note=note,
            under=(buying,),
            listing=True,
            priced=False,
            emblem=ware.emblem,
        )

    def _selling(self) -> Option:
        run = self.run

        def offer(part: Part) -> Option:
            price = int(RESALE * part.price)

            def sell() -> None:
                run.hold.remove(part)
                run.scrap += price
                self.scene.say(f"{part.label} is sold for {price} Scrap.")

            worth = price * SCRAP_WORTH - fitting.part_worth(run, part) + 0.2
            details = fitting.part_details(run, part)
            return Option(
                part.label, sell, f"+{price} Scrap", None, details, worth=worth, priced=True
            )

        about = (Message("The dealers pay half its price for a part that is loose in the hold."),)
        under = tuple(fitting.numbered(map(offer, run.hold)))
        refusal = None if under else "none loose"
        return Option("Sell a part", details=about, refusal=refusal, under=under, listing=True)

    def _hold(self) -> Flow[None]:
        yield from visit(HOLD, self.scene)
        self.scene.title = TITLE

    def options(self) -> list[Option]:
        about = (Message("Fit, move or take off parts, and come back."),)
        hold = Option(
            HOLD.name, self._hold, details=about, refusal=HOLD.refusal(self.run), worth=-1
        )
        leave = Option(
            LEAVE, lambda: LEAVE, details=(Message("The stock does not keep."),), worth=0.1
        )
        wares = map(self._on_sale, self.stock)
        return fitting.numbered([*wares, self._selling(), hold, leave])


def play(scene: Scene) -> Flow[None]:
    scene.title = TITLE
    market = Market(scene)
    while (yield from ask(f"You have {scene.run.scrap} Scrap", market.options(), LEAVE)) != LEAVE:
        pass
