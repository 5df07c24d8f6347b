"""The operations that an Episode offers."""

from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from ggg_tui.builder.recipes import random_build
from ggg_tui.common.floats import float_sum
from ggg_tui.common.rng import Rng
from ggg_tui.data.operation import Operation
from ggg_tui.data.operation_file import is_maimable
from ggg_tui.play.fairness import why_unfair
from ggg_tui.play.generator import Force, Plan, make_operation, skirmish_tables
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.season.additions import drawn_briefings
from ggg_tui.season.battles import enemies, rivals, veterans
from ggg_tui.season.battles.veterans import Graded
from ggg_tui.season.effects.map_changes import BLOCKADE_PERCENT
from ggg_tui.season.map.route import BATTLES, Risk, Stop, StopKind
from ggg_tui.season.map.travel import open_stops
from ggg_tui.season.progress.hardships import factor, hardship
from ggg_tui.season.refit import battle_sheet
from ggg_tui.season.run import Rival, Run, Terms

STRENGTH = {Risk.LOW: 0.75, Risk.MEDIUM: 1.0, Risk.HIGH: 1.3}
BOSS_STRENGTH = {Risk.LOW: 0.85, Risk.HIGH: 1.32}  # Far apart, since the Base must be protected.
LAST_STRENGTH = 1.12  # A further factor on the Season's last battle.
FINALE_XP = 3
HUNT_STRENGTH = 1.5  # A hunt ends as soon as its Rival runs, so the enemy is stronger.
USUAL_SQUAD, TEAMWORK = 3, 0.6  # A larger squad is more than the sum of its ratings.
BAND = 10  # The points on either side of a campaign's `wins` that a risk label promises.
ATTEMPTS = 12
KINDS_OF_GRUNT = 3  # In one battle.
ENEMIES_A_PILOT = 2  # At most. The rest of the budget promotes the Grunts.


class Offer(NamedTuple):
    terms: Terms
    operation: Operation
    stop: Stop
    veterans: tuple[str, ...] = ()  # What the promoted enemies have, in sentences.


def offers(run: Run) -> list[Offer]:
    """This Episode's battles that the squad can reach, the safest first."""
    stops = sorted(open_stops(run, run.battle_column), key=lambda stop: stop.risk.rank)
    return [offer_at(run, stop) for stop in stops if stop.kind in BATTLES]


def offer_at(run: Run, stop: Stop) -> Offer:
    """The operation at a stop of the map, for the squad as it is now."""
    return _Planner(run, stop).offer()


def xp_at(stop: Stop) -> int:
    """The XP for a victory at this stop."""
    return FINALE_XP if stop.kind is StopKind.BOSS else stop.risk.rank


def usual_wins(run: Run, stop: Stop) -> float | None:
    """The share of such battles that the AI wins at rank 0, if the campaign states it."""
    if stop.kind is StopKind.BOSS:
        wins = dict(zip((Risk.LOW, Risk.HIGH), run.setting.boss_wins, strict=False))
    else:
        wins = dict(zip(Risk, run.setting.wins, strict=False))
    return wins.get(stop.risk)


def band_at(run: Run, stop: Stop) -> tuple[int, int] | None:
    """The least and the most percent of wins that a stop's risk label stands for."""
    if (wins := usual_wins(run, stop)) is None or run.content.homebrew.house_rules:
        return None  # The campaign's figures were measured by the book.
    percent = round(100 * wins)
    return max(0, percent - BAND), min(100, percent + BAND)


def stated_wins(run: Run, stop: Stop) -> str:
    """What a stop's risk label means, in words, or ""."""
    if not (band := band_at(run, stop)):
        return ""
    battles = "Boss battles" if stop.kind is StopKind.BOSS else "operations"
    rank = " at rank 0" if run.rank else ""
    return f"The AI wins {band[0]}-{band[1]}% of {stop.risk}-risk {battles}{rank}."


def rival_at(run: Run, stop: Stop) -> Rival | None:
    """The Rival who would be met at a stop. One that is due joins any but the safer Boss battle."""
    episode, at_large = run.route.episode_of(stop), [each for each in run.rivals if not each.gone]
    due = next((each for each in at_large if 0 < each.due <= episode), None)
    if stop.kind is StopKind.HUNT:
        return due or min(at_large, key=lambda each: each.due, default=None)
    return None if stop.kind is StopKind.BOSS and stop.risk is Risk.LOW else due


def mission_at(run: Run, stop: Stop) -> str:
    """The mission at a stop. A hunt with no Rival left to hunt is a rout."""
    return "rout" if stop.kind is StopKind.HUNT and not rival_at(run, stop) else stop.mission


def circumstance_at(run: Run, stop: Stop) -> str:
    """The Circumstance at a stop, or "". Half of the operations with no Boss have one."""
    if stop.kind is StopKind.BOSS:
        return ""
    rng, mission = Rng(run.seed, "circumstance", run.arc, stop.place), mission_at(run, stop)
    known = skirmish_tables(run.content)["circumstance"]
    suited = [each for each in run.setting.circumstances if mission in known[each]["missions"]]
    return rng.one_of(suited) if suited and rng.between(1, 2) == 1 else ""


class _Planner:
    """Makes the operation at one stop."""

    def __init__(self, run: Run, stop: Stop) -> None:
        self.run, self.setting, self.content = run, run.setting, run.content
        self.stop, self.risk, self.rival = stop, stop.risk, rival_at(run, stop)
        self.finale = run.boss_battle if stop.kind is StopKind.BOSS else None
        self.mission = mission_at(run, stop)
        self.circumstance = circumstance_at(run, stop)

    def offer(self) -> Offer:
        """The first fair operation drawn, or else the last. The campaign's own enemies go first."""
        run, squad = self.run, [battle_sheet(member) for member in self.run.living]
        for attempt in range(2 * ATTEMPTS):
            rng = Rng(run.seed, "operation", run.arc, self.stop.place, attempt)
            plan, kinds = self._plan(rng, from_recipes=attempt >= ATTEMPTS)
            operation = make_operation(self.content, rng, plan, squad)
            is_new = self.finale or all(each.terms.name != operation.name for each in run.battles)
            if is_new and why_unfair(self.content, operation.to_setup()) is None:
                break
        if self.finale:
            ground = operation.briefing.rpartition("\n\n")[2]
            words = f"{self.finale.words}\n\n{ground}"
            operation = evolve(operation, name=self.finale.title, briefing=words)
        if self.rival and (words := rivals.return_words(run, self.rival)):
            operation = evolve(operation, briefing=f"{operation.briefing}\n\n{words}")
        fielded = {each.sheet.name for each in operation.enemies}
        grades = tuple(veterans.described([kind for kind in kinds if kind.plain.name in fielded]))
        if grades:
            operation = evolve(operation, briefing=f"{operation.briefing} {' '.join(grades)}")
        xp = max(0, xp_at(self.stop) + hardship(run, "victory_xp"))
        rival = self.rival.name if self.rival else ""
        terms = Terms(operation.name, self.risk, xp, self._reward(), rival)
        return Offer(terms, operation, self.stop, grades)

    def _title(self) -> str:
        """The pattern for the operation's name. Each Episode takes the next of its mission's."""
        run, mission = self.run, self.stop.mission
        written: list[str] = skirmish_tables(self.content)["mission"][mission]["season_titles"]
        bosses_before = run.arc - 1
        turn = run.route.episode_of(self.stop) - bosses_before
        return Rng(run.seed, "titles", mission).shuffled(written)[turn % len(written)]

    def _reward(self) -> dict[str, int]:
        run, reward = self.run, dict(self.stop.reward)
        if "scrap" in reward:
            reward["scrap"] = round(reward["scrap"] * factor(run, "pay"))
        if reward and len(run.living) < run.founders and self.risk is not Risk.LOW:
            reward["recruit"] = 1
        return reward

    def _unit(self, name: str, tier: Tier) -> Sheet:
        return enemies.in_arc(self.content, self.setting, name, tier, self.run.unit_arc)

    def _threat(self, name: str, tier: Tier) -> float:
        return enemies.threat(self.content, self.setting, name, tier)

    def _grunts(self, rng: Rng) -> list[str]:
        """The kinds of Grunt in the battle. The first is the target of a Maim mission."""
        names = rng.shuffled(self.setting.grunts)
        if self.mission == "maim":
            names.sort(key=lambda name: not is_maimable(self._unit(name, Tier.GRUNT)))
        return names[:KINDS_OF_GRUNT]

    def _share(self) -> float:
        """The enemy's strength as a share of the squad's, whatever the mission."""
        run, setting = self.run, self.setting
        if self.finale:
            share = setting.boss_strength[run.arc - 1] * BOSS_STRENGTH.get(self.risk, 1)
            share *= LAST_STRENGTH if run.arc == run.last_arc else 1
        else:
            share = setting.strength[run.arc - 1] * STRENGTH[self.risk]
        if run.route.episode_of(self.stop) == run.episode:
            share *= 1 + run.boons.get("blockade", 0) * BLOCKADE_PERCENT / 100
        share *= factor(run, "escorts" if self.finale else "enemies")
        share *= setting.squad_factors.get(run.squad, 1)
        return share * setting.open_intents_factor if run.open_intents else share

    def _budget(self) -> float:
        """The threat of all the enemy. It takes no account of parts and Prototypes."""
        run = self.run
        # A death thins the enemy by only half as much as it thins the squad.
        ratings = float_sum(member.rating for member in run.living)
        budget = self._share() * fmean((run.founding, ratings))
        budget *= (fmean((run.founders, len(run.living))) / USUAL_SQUAD) ** TEAMWORK
        hunting = self.mission == "leader" and not self.finale
        tables = skirmish_tables(self.content)
        budget *= HUNT_STRENGTH if hunting else tables["mission"][self.mission]["strength"]
        if self.circumstance:
            budget *= tables["circumstance"][self.circumstance]["strength"]
        return float(budget)

    def _boss(self, rng: Rng, budget: float, *, from_recipes: bool) -> Graded:
        assert self.finale
        name = self.finale.boss
        if from_recipes:
            sheet = random_build(self.content, rng, Tier.BOSS, self.run.unit_arc, name=name).sheet
        else:
            sheet = self._unit(name, Tier.BOSS)
        return veterans.promoted_boss(Graded(sheet, self.finale.threat), budget)

    def _plan(self, rng: Rng, *, from_recipes: bool) -> tuple[Plan, list[Graded]]:
        run, setting, share, budget = self.run, self.setting, self._share(), self._budget()
        allies: list[Sheet] = []
        if self.finale and self.risk is Risk.LOW:
            allies.append(self._unit(setting.base, Tier.PC))
            budget += share * self._threat(setting.base, Tier.PC)
        bosses = [self._boss(rng, budget, from_recipes=from_recipes)] if self.finale else []
        named = [boss.sheet for boss in bosses]
        budget -= float_sum(boss.threat for boss in bosses)
        if self.rival:
            named.append(rivals.rival_now(run, self.rival))
            budget -= self._threat(self.rival.name, Tier.RIVAL)
        while budget < -share * (ally := self._threat(setting.ally, Tier.PC)) / 2:
            allies.append(self._unit(setting.ally, Tier.PC))
            budget += share * ally
        kinds = [
            Graded(self._unit(n, Tier.GRUNT), self._threat(n, Tier.GRUNT))
            for n in self._grunts(rng)
        ]
        if from_recipes:
            built = random_build(
                self.content, rng, Tier.GRUNT, run.unit_arc, name=kinds[0].plain.name
            )
            kinds = [kinds[0]._replace(plain=built.sheet)]
        most = max(1, ENEMIES_A_PILOT * len(run.living) - len(named))
        kinds = veterans.promoted(kinds, budget, most)
        leader = named.pop(0) if self.mission == "leader" else None
        force = Force(
            tuple(kind.sheet for kind in kinds),
            veterans.count_for(budget, kinds),
            leader,
            tuple(named),
            tuple(kind.call_sign for kind in kinds),
        )
        plan = Plan(
            self.mission,
            rng.one_of(setting.landscapes),
            force,
            tuple(allies),
            self.circumstance,
            self._unit(setting.mook, Tier.GRUNT) if setting.mook else None,
            drawn_briefings(setting, self.mission, rng),
            {self.stop.mission: self._title()},
        )
        return plan, [*bosses, *kinds]
