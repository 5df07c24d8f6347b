"""The workshop, a stop on the map: it mends scars, and does one other job. A House rule."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.season import scars
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.resources import price_worth
from ggg_tui.season.loot import tuning
from ggg_tui.season.map.errands import LEAVE
from ggg_tui.season.map.travel import pilot_with
from ggg_tui.season.on_foot.attempts import Attempt
from ggg_tui.season.on_foot.healing import AT_BASE
from ggg_tui.season.progress.hardships import factor
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene

TITLE = "The Workshop"
ABOUT = "Mend scars, and tune one Weapon or fitted part. A pilot's Craftsmanship lowers the prices."
MENDING, TUNING, WAGES = 10, 12, 5  # In Scrap.
PERCENT_AN_ADVANTAGE, MOST_PERCENT = 20, 50  # Off the prices, for a pilot's skill at Repairs.
MOST_LISTED = 3  # The scars that are described before their list is opened.
KINDRED_SKILLS, KINDRED_PERCENT = ("Electronics", "Sciences"), 10


def discount(run: Run) -> tuple[int, Member | None]:
    """The percentage off every price, and the pilot who earns it."""

    def advantages(member: Member) -> int:
        modifiers = Attempt.of(member, "Repairs", 0, AT_BASE).modifiers
        return sum(each.amount for each in modifiers if each.amount > 0)

    if count := advantages(best := max(run.living, key=advantages)):
        return min(MOST_PERCENT, PERCENT_AN_ADVANTAGE * count), best
    helper = pilot_with(run, *KINDRED_SKILLS)
    return KINDRED_PERCENT if helper else 0, helper


def worth(run: Run) -> float:
    """The value of a visit to the autopilot."""
    mendable = min(sum(len(member.scars) for member in run.living), run.scrap // MENDING)
    return 0.7 + 0.5 * mendable + (0.6 if run.scrap >= TUNING else 0)


def prospect(run: Run) -> str:
    """What the squad's Scrap would pay for there."""
    percent_off, scarred = discount(run)[0], sum(len(member.scars) for member in run.living)
    tune, mend = _price(TUNING, percent_off), _price(MENDING * factor(run, "mending"), percent_off)
    jobs = ["a tuning"] if run.scrap >= tune else []
    if mended := min(scarred, (run.scrap - tune if jobs else run.scrap) // mend):
        jobs.append(f"mending {mended} of your scars")
    if not jobs:
        return f"A tuning costs {tune} Scrap, and you have {run.scrap}."
    return f"Your {run.scrap} Scrap would pay for {' and '.join(jobs)}."


def _price(usual: float, percent_off: int) -> int:
    return max(1, round(usual * (100 - percent_off) / 100))


class Workshop:
    """One visit."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.run = scene, scene.run
        self.percent_off, mechanic = discount(self.run)
        self.is_bench_free = True
        scene.say(
            "A gantry, a furnace and a foreman who has seen worse. She will mend whatever you can "
            "pay for, and has one bench free for the day."
        )
        if mechanic:
            scene.say(f"{mechanic.name} lends a hand: {self.percent_off}% off.", "good")

    def options(self) -> list[Option]:
        living = self.run.living
        mends = [self._mending(member, name) for member in living for name in member.scars]
        listed = tuple(line for each in mends for line in each.details)
        about = (Message("One Weapon or fitted part is made better for good."),)
        tunings = [tuning.heading(m.sheet.name, self._tunings(m), "all tuned") for m in living]
        wages = Message(f"The bench earns {WAGES} Scrap, and so tunes nothing today.")
        letting = Option("Let out the bench", self._let_bench, f"+{WAGES} Scrap", details=(wages,))
        jobs = (
            evolve(tuning.heading("Tune a Weapon or a part", tunings, ""), details=about),
            evolve(letting, worth=price_worth(self.run, WAGES), priced=True),
        )
        return [
            evolve(tuning.heading("Mend a scar", mends, "no scars"), details=listed[:MOST_LISTED]),
            *(job if self.is_bench_free else evolve(job, refusal="bench taken") for job in jobs),
            Option(LEAVE, lambda: LEAVE),
        ]

    def _priced(self, option: Option, usual: float, act: Callable[[], None]) -> Option:
        """The option with a price: its note, its refusal, and its worth less the Scrap."""
        run, price = self.run, _price(usual, self.percent_off)

        def buy() -> None:
            run.scrap -= price
            act()

        short = f"{price} Scrap: {price - run.scrap} short" if price > run.scrap else None
        worth = option.worth - price_worth(run, price)
        return evolve(
            option, act=buy, note=f"{price} Scrap", refusal=short, worth=worth, priced=True
        )

    def _mending(self, member: Member, name: str) -> Option:
        details = (Message(scars.described(self.run, name), "bad"),)
        option = Option(f"{member.sheet.name}: {name}", details=details, worth=scars.WORTH)
        usual = MENDING * factor(self.run, "mending")
        return self._priced(option, usual, lambda: self.scene.tell(scars.mend(member, name)))

    def _let_bench(self) -> None:
        self.is_bench_free = False
        self.run.scrap += WAGES
        self.scene.say(f"A farmer's harvester has the bench: +{WAGES} Scrap.", "good")

    def _tunings(self, member: Member) -> Iterator[Option]:
        def at_the_bench(tune: Callable[[], None]) -> None:
            self.is_bench_free = False
            tune()

        for option in tuning.options(self.scene, member):
            yield self._priced(option, TUNING, partial(at_the_bench, option.act))


def play(scene: Scene) -> Flow[None]:
    scene.title = TITLE
    workshop = Workshop(scene)
    while (yield from ask(f"You have {scene.run.scrap} Scrap", workshop.options(), LEAVE)) != LEAVE:
        pass
