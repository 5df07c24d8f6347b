"""The operations that an Episode offers."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from ggg_tui.builder.recipes import random_build
from ggg_tui.common.floats import float_sum
from ggg_tui.common.rng import Rng
from ggg_tui.data.operation import Operation
from ggg_tui.play.fairness import why_unfair
from ggg_tui.play.generator import Force, Plan, make_operation, skirmish_tables
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.season import enemies
from ggg_tui.season.campaign import Finale
from ggg_tui.season.refit import battle_sheet
from ggg_tui.season.run import MOST_STANDING, Risk, Rival, Run, Terms

STRENGTH = {Risk.LOW: 0.85, Risk.MEDIUM: 1.0, Risk.HIGH: 1.15}
FINALE_XP = 3
HUNT_STRENGTH = (
    1.2  # The enemy's strength in a hunt for a Rival, which ends as soon as the Rival runs.
)
USUAL_SQUAD, TEAMWORK = 3, 0.35  # A larger squad is more than the sum of its ratings.
ATTEMPTS = 12
_REWARDS: dict[Risk, list[dict[str, int]]] = {
    Risk.LOW: [{}],
    Risk.MEDIUM: [{"intel": 1}, {"ally": 1}, {"sabotage": 3}, {"surprise": 1, "cover": 1}],
    Risk.HIGH: [{"standing": 1}, {"morale": 1, "intel": 1}, {"xp": 2}],
}


class Offer(NamedTuple):
    terms: Terms
    operation: Operation


def offers(run: Run) -> list[Offer]:
    """The operations on offer, safest first: two of the three risks, or all with intelligence."""
    rng = Rng(run.seed, "offers", run.episode)
    kept = rng.shuffled(list(Risk))[: 3 if run.boons.get("intel") else 2]
    # Dealt before any is left out, so that intelligence adds one and changes none.
    missions = dict(zip(Risk, dict.fromkeys(rng.shuffled(run.setting.missions)), strict=False))
    hunted = rng.one_of(list(Risk))
    return [
        _Planner(run, risk, missions[risk], hunt=risk is hunted).offer()
        for risk in Risk
        if risk in kept
    ]


def finale(run: Run) -> Finale:
    """The Boss battle that ends the present Arc."""
    rng, last = Rng(run.seed, "finales"), run.episode == run.episodes
    fitting = [each for each in run.setting.finales if bool(each.victory) == last]
    if last:
        earlier = {each.boss for each in run.setting.finales[: run.arc - 1]}
        return rng.one_of([each for each in fitting if each.boss not in earlier] or fitting)
    return fitting[run.arc - 1]


class _Planner:
    """Makes the operation that an Episode offers at one risk."""

    def __init__(self, run: Run, risk: Risk, mission: str, *, hunt: bool) -> None:
        self.run, self.risk, self.setting, self.content = run, risk, run.setting, run.content
        self.finale = finale(run) if run.ends_an_arc else None
        at_large = [each for each in run.rivals if not each.gone]
        due = next((each for each in at_large if 0 < each.due <= run.episode), None)
        self.rival: Rival | None = due if not self.finale or risk is Risk.HIGH else None
        self.mission = "leader" if self.finale else mission
        if hunt and not self.finale and (unmet := [each for each in at_large if not each.due]):
            self.rival, self.mission = due or unmet[0], "leader"
        elif hunt and due and not self.finale:
            self.mission = "leader"

    def offer(self) -> Offer:
        """The first fair operation drawn, or else the last. The campaign's own enemies go first."""
        run, squad = self.run, [battle_sheet(member) for member in self.run.living]
        for attempt in range(2 * ATTEMPTS):
            rng = Rng(run.seed, "operation", run.episode, self.risk, attempt)
            plan = self._plan(rng, from_recipes=attempt >= ATTEMPTS)
            operation = make_operation(self.content, rng, plan, squad)
            if why_unfair(self.content, operation.to_setup()) is None:
                break
        if self.finale:
            ground = operation.briefing.rpartition("\n\n")[2]
            words = f"{self.finale.words}\n\n{ground}"
            operation = evolve(operation, name=self.finale.title, briefing=words)
        xp = FINALE_XP if self.finale else self.risk.rank
        rival = self.rival.name if self.rival else ""
        return Offer(Terms(operation.name, self.risk, xp, self._reward(), rival), operation)

    def _reward(self) -> dict[str, int]:
        run = self.run
        if run.episode == run.episodes:
            return {}
        if len(run.living) < run.founders and self.risk is not Risk.LOW:
            return {"recruit": 1}
        full = run.standing == MOST_STANDING
        useful = [each for each in _REWARDS[self.risk] if not (full and "standing" in each)]
        return dict(Rng(run.seed, "reward", run.episode, self.risk).one_of(useful))

    def _unit(self, name: str, tier: Tier) -> Sheet:
        return enemies.in_arc(self.content, self.setting, name, tier, self.run.arc)

    def _threat(self, names: Sequence[str], tier: Tier) -> float:
        return fmean(enemies.threat(self.content, self.setting, name, tier) for name in names)

    def _plan(self, rng: Rng, *, from_recipes: bool) -> Plan:
        run, setting = self.run, self.setting
        share = setting.strength[run.arc - 1] * STRENGTH[self.risk]
        if run.open_intents:
            share *= setting.open_intents_factor
        # A death thins the enemy by only half as much as it thins the squad.
        budget = share * fmean((run.founding, float_sum(member.rating for member in run.living)))
        budget *= (fmean((run.founders, len(run.living))) / USUAL_SQUAD) ** TEAMWORK
        hunting = self.mission == "leader" and not self.finale
        missions = skirmish_tables(self.content)["mission"]
        budget *= HUNT_STRENGTH if hunting else missions[self.mission]["strength"]
        named: list[Sheet] = []
        if self.finale:
            named.append(self._unit(self.finale.boss, Tier.BOSS))
            budget -= self.finale.threat
        if self.rival:
            named.append(enemies.rival_now(run, self.rival))
            budget -= self._threat([self.rival.name], Tier.RIVAL)
        allies: list[Sheet] = []
        if self.finale and self.risk is Risk.LOW:
            allies.append(self._unit(setting.base, Tier.PC))
        while budget < -share * (ally := self._threat([setting.ally], Tier.PC)) / 2:
            allies.append(self._unit(setting.ally, Tier.PC))
            budget += share * ally
        names = rng.shuffled(setting.grunts)[:2]
        grunts = tuple(self._unit(name, Tier.GRUNT) for name in names)
        if from_recipes:
            grunts = (random_build(self.content, rng, Tier.GRUNT, run.arc, name=names[0]).sheet,)
            if self.finale:
                boss = random_build(self.content, rng, Tier.BOSS, run.arc, name=self.finale.boss)
                named[0] = boss.sheet
        leader = named.pop(0) if self.mission == "leader" else None
        force = Force(grunts, budget / self._threat(names, Tier.GRUNT), leader, tuple(named))
        return Plan(self.mission, rng.one_of(setting.landscapes), force, tuple(allies))
