"""The market (a House rule): a stop that sells parts, Prototypes and services, and buys parts."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.resources import SCRAP_WORTH
from ggg_tui.season.loot import fitting, prototypes, wares
from ggg_tui.season.loot.catalogue import drawn_parts
from ggg_tui.season.loot.parts import Part
from ggg_tui.season.loot.wares import Ware
from ggg_tui.season.map.errands import HOLD, LEAVE, visit
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Run
from ggg_tui.season.scenes import needs
from ggg_tui.season.scenes.scene import Scene

TITLE, ORIGIN = "Market", "the market"
SERVICES = 2  # Beside one that only some pilots can get.
PROTOTYPE_PRICES = 38, 48
USUAL_PRICE, LEAST_PRICE = 22, 9  # Of a part, and of most services.
BARGAIN, RESALE = 0.6, 0.5  # The shares of a part's price that a bargain costs, and a sale pays.
HAGGLING_PERCENT, WEALTH_PERCENT = 10, 10  # Off every price. Haggling's is for each Advantage.
WELL_CONNECTED = 6  # The Resources that bring out one more part.
CONTACTS = ("Fame", "Organization", "Ally", "Streetwise", "Shrewd")  # They find a second Prototype.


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


def prospect(run: Run) -> str:
    """What the squad's Scrap would buy there, at the usual prices."""
    percent_off = sum(percent for _, percent in _discounts(run))
    part, least, most = (wares.price(run, n, percent_off) for n in (USUAL_PRICE, *PROTOTYPE_PRICES))
    if run.scrap >= most:
        enough = "a Prototype"
    else:
        enough = "a part" if run.scrap >= part else "a service, or perhaps a bargain"
    prices = f"Most parts cost about {part} Scrap, and a Prototype {least} to {most}."
    if run.scrap < wares.price(run, LEAST_PRICE, percent_off):
        return f"{prices} You have {run.scrap}."
    return f"{prices} Your {run.scrap} would buy {enough}."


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
        return wares.price(self.run, usual, self.percent_off)

    # The stock.

    def _parts(self) -> Iterator[Ware]:
        """A Weapon, an Upgrade, a tuned part and a bargain. Each helps a Gear, if it can."""
        run, names = self.run, set[str]()

        def draw(sort: str) -> Iterator[Part]:
            drawn = drawn_parts(run, self._rng(f"part {len(names)}"), ORIGIN, sort)
            new = (part for part in drawn if part.gear.name not in names)
            if part := fitting.first_gain(run, new):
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
        services = wares.services(self.run, self._rng("services"))
        for service in [each for each in services if not each.needs][:SERVICES]:
            yield wares.of_service(self.scene, service, self.run.living[0])
        for service in services:
            if service.needs and (opener := _opener(self.run, service.needs)):
                self.scene.say(f"{opener[1]} turns up one more offer: {service.label}.", "good")
                yield wares.of_service(self.scene, service, opener[0])
                break

    # The menu.

    def _on_sale(self, ware: Ware) -> Option:
        return wares.on_sale(
            self.scene, ware, self.price(ware.price), partial(self.stock.remove, ware)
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
        return fitting.numbered([*map(self._on_sale, self.stock), self._selling(), hold, leave])


def play(scene: Scene) -> Flow[None]:
    scene.title = TITLE
    market = Market(scene)
    while (yield from ask(f"You have {scene.run.scrap} Scrap", market.options(), LEAVE)) != LEAVE:
        pass
