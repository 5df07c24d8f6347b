"""The workshop, a stop on the map: it mends scars, and does one other job. A House rule."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.data.codex import weapon_numbers
from ggg_tui.rules.sheet import Sheet
from ggg_tui.season import scars
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.resources import price_worth
from ggg_tui.season.loot import appraisal, fitting
from ggg_tui.season.loot.parts import TUNED_THRESHOLD, Part, tunable_weapons, with_tuning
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
MENDING, PART_TUNING, WEAPON_TUNING, WAGES = 10, 10, 12, 5  # In Scrap.
PERCENT_AN_ADVANTAGE, MOST_PERCENT = 20, 50  # Off the prices, for a pilot's skill at Repairs.
MOST_LISTED = 3  # The scars that are described before their list is opened.
BROWSING_WORTH = 0.01  # Above leaving's, so that the cursor starts on the jobs.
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
    return 0.7 + 0.5 * mendable + (0.6 if run.scrap >= WEAPON_TUNING else 0)


def _heading(label: str, options: Iterable[Option], if_none: str) -> Option:
    """A line that opens a list of jobs, the best first. Opening it costs nothing."""
    under = fitting.numbered(sorted(options, key=lambda job: (bool(job.refusal), -job.worth)))
    if not under:
        return Option(label, refusal=if_none)
    best = under[0]
    worth = max(best.worth, BROWSING_WORTH)
    return evolve(best, label=label, under=tuple(under), listing=True, priced=False, worth=worth)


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
        tunings = [_heading(m.sheet.name, self._tunings(m), "all tuned") for m in living]
        wages = Message(f"The bench earns {WAGES} Scrap, and so tunes nothing today.")
        letting = Option("Let out the bench", self._let_bench, f"+{WAGES} Scrap", details=(wages,))
        jobs = (
            evolve(_heading("Tune a Weapon or a part", tunings, ""), details=about),
            evolve(letting, worth=price_worth(self.run, WAGES), priced=True),
        )
        return [
            evolve(_heading("Mend a scar", mends, "no scars"), details=listed[:MOST_LISTED]),
            *(job if self.is_bench_free else evolve(job, refusal="bench taken") for job in jobs),
            Option(LEAVE, lambda: LEAVE),
        ]

    def _priced(self, option: Option, usual: float, act: Callable[[], None]) -> Option:
        """The option with a price: its note, its refusal, and its worth less the Scrap."""
        run, price = self.run, max(1, round(usual * (100 - self.percent_off) / 100))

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
        for part in (each for each in member.parts if not each.tuned):
            parts = tuple(evolve(p, tuned=True) if p is part else p for p in member.parts)
            changed = member.sheet_with(parts)
            yield self._tuning(
                member, part, changed, PART_TUNING, partial(setattr, member, "parts", parts)
            )
        for gear in tunable_weapons(member.draft.sheet):
            if gear.name not in member.tuned:
                names = *member.tuned, gear.name
                changed, part = with_tuning(member.sheet, (gear.name,)), Part(gear, "")
                yield self._tuning(
                    member, part, changed, WEAPON_TUNING, partial(setattr, member, "tuned", names)
                )

    def _tuning(
        self, member: Member, part: Part, changed: Sheet, price: int, fit: Callable[[], None]
    ) -> Option:
        def tune() -> None:
            fit()
            self.is_bench_free = False
            self.scene.tell(Message(f"{changed.name}'s {part.label} is tuned.", "good"))

        old, new = part.gear.weapon, evolve(part, tuned=True).in_battle.weapon
        if old and new:
            lines = [
                Message(f"Now: {weapon_numbers(old)}."),
                Message(f"Tuned: {weapon_numbers(new)}.", "good"),
            ]
        else:
            lines = [Message(f"Tuned: +{TUNED_THRESHOLD} Threshold in each Level.", "good")]
        before, after = (appraisal.appraise(self.run, each) for each in (member.sheet, changed))
        if words := appraisal.changes(before, after):
            lines += Message(f"{changed.name}: {words}."), fitting.LEGEND
        option = Option(part.label, details=tuple(lines), worth=after.worth - before.worth)
        return self._priced(option, price, tune)


def play(scene: Scene) -> Flow[None]:
    scene.title = TITLE
    workshop = Workshop(scene)
    while (yield from ask(f"You have {scene.run.scrap} Scrap", workshop.options(), LEAVE)) != LEAVE:
        pass
