"""Finding a unit's attacks. Remembered matchups rank them, and only the best get a forecast."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ggg_tui.gm.appraisal import PATIENCE, appraise, assistance, pinning, tuned
from ggg_tui.gm.ideas import Idea, steps
from ggg_tui.gm.matchups import Punch, at_tension
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.attack import ASSISTING
from ggg_tui.rules.conditions import Aiming, aim_bonus
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.state import Body
from ggg_tui.rules.turn import Turn

MOST_FORECASTS = 4
DOUBT = 1.25  # How far an estimate may fall short of the truth.
TRIES = 3  # Steps to try before a shot is given up as screened or forbidden.
FEEBLE = 4  # With a shot of less Damage than this, it thinks of joining guns with an Ally.


class Lead(NamedTuple):
    """An attack that may be worth a forecast."""

    estimate: float
    front: Front
    punch: Punch
    action: str


class AttackSearch:
    def __init__(self, turn: Turn, survey: Survey) -> None:
        self.turn = turn
        self.survey = survey
        self.steps = steps(turn, survey, turn.actions[ATTACK])
        self._longest = max(zone.distance(turn.unit.zone) for _, zone in self.steps)
        self._free = bool(turn.battle.kit(turn.unit)[Ability.allows_backing_away])

    def ideas(self, wanted: int = 1) -> list[Idea]:
        """The best attacks, at most one for each Action, Weapon and target."""
        found: list[Idea] = []
        floor = self.steps[0][0]
        for lead in sorted(self._leads(), key=lambda lead: -lead.estimate):
            scores = sorted((each.score for each in found), reverse=True)[wanted - 1 :]
            hopeless = scores and floor + DOUBT * lead.estimate + 0.005 < scores[0]
            if hopeless or len(found) >= MOST_FORECASTS + wanted - 1:
                break
            ways = (appraise(self.survey, plan) for plan in self._plans(lead))
            if best := max(ways, key=lambda way: way.score, default=None):
                found.append(best)
        found.sort(key=lambda each: -each.score)
        if found:
            found += self._twists(found[0])
            found.sort(key=lambda each: -each.score)
        return [tuned(self.turn, self.survey, each) for each in found[:wanted]]

    def _fronts(self) -> list[Front]:
        survey, battle, grant = self.survey, self.turn.battle, self.turn.grant
        if grant and grant.target:
            return [survey.front(battle[grant.target])]
        keenness = max((each.ruthlessness(survey.unit) for each in survey.behaviours), default=0)
        if not keenness:
            return survey.fronts
        cores = [survey.front(foe) for foe in battle.enemies(survey.unit) if foe.body is Body.CORE]
        for front in cores:
            front.interest = keenness
        return [*survey.fronts, *cores]

    def _leads(self) -> Iterator[Lead]:
        survey, unit = self.survey, self.turn.unit
        aim = unit.effect(Aiming.name)
        for front in self._fronts():
            foe = front.foe
            distance = unit.zone.distance(foe.zone)
            # What passes, such as an Assist or a net, is no part of a matchup.
            lift = 1.15 if unit.effects or foe.effects else 1.0
            readied: set[str] = set()
            for punch, damage, toll, _ in front.mine.shots:
                action = punch.action
                if not action or punch.weapon in readied:
                    continue
                if action not in (ATTACK, ENGAGE, SUPPRESS, AIM):
                    readied.add(punch.weapon)  # One band is enough, and any Range will do.
                elif distance - self._longest > punch.most + punch.slack:
                    continue
                value = lift * front.harm(damage) - toll * survey.me.sting * 0.8
                if aim and (aim.subject, aim.other) == (punch.weapon, foe.id):
                    yield Lead(1.6 * value + 0.02, front, punch, ATTACK)
                    continue
                if punch.area:
                    value += self._company(front, punch, damage.mean)
                if action == ENGAGE and unit.duel == foe.id:
                    action = ATTACK
                elif action == ENGAGE:
                    value += survey.duel_edge(foe) + self._eagerness(front)
                if action == ATTACK and damage.mean < FEEBLE / 2 and not aim:
                    bonus = aim_bonus(survey.battle.armoury).amount
                    aimed = at_tension(punch, survey.tension + 1, bonus + 1)
                    if aimed.mean > 2 * damage.mean + 0.5:
                        prepared = PATIENCE * front.harm(aimed)
                        yield Lead(prepared, front, punch, AIM)
                        # What passes may have made the Aim needless, so the Attack is tried first.
                        value = max(value, lift * prepared) if lift > 1 else value
                yield Lead(value if punch.ready else PATIENCE * value, front, punch, action)

    def _eagerness(self, front: Front) -> float:
        return sum(each.wish_to_duel(self.survey, front) for each in self.survey.behaviours)

    def _company(self, front: Front, punch: Punch, damage: float) -> float:
        span = 2 * punch.slack or max(2, punch.most)
        near = (f for f in self.survey.fronts if f.foe.zone.distance(front.foe.zone) <= span)
        return sum(0.8 * damage * other.figure.sting for other in near if other is not front)

    def _aims(self, lead: Lead) -> list[Zone]:
        """Where to aim an area, the fullest of enemies and emptiest of friends first."""
        survey, centre, slack = self.survey, lead.front.foe.zone, lead.punch.slack
        if not slack or lead.action not in (ATTACK, SUPPRESS):
            return [centre]
        stakes = [(front.foe.zone, front.figure.sting) for front in survey.fronts]
        stakes += [(friend.unit.zone, -1.2 * friend.sting) for friend in survey.friends]
        stakes += [(survey.unit.zone, -0.01)]
        stakes = [stake for stake in stakes if stake[0].distance(centre) <= 2 * slack]

        def rank(aim: Zone) -> tuple[float, int]:
            caught = sum(stake for zone, stake in stakes if zone.distance(aim) <= slack)
            return -caught, aim.distance(centre)

        return sorted(self.turn.battle.field.around(centre, slack), key=rank)

    def _plans(self, lead: Lead) -> Iterator[Plan]:
        """From the best step that allows it, and standing still if that might be better."""
        turn, punch, foe = self.turn, lead.punch, lead.front.foe
        home = turn.unit.zone
        anywhere = turn.actions[lead.action].prepares
        for aim in self._aims(lead):
            most = min(punch.most, 99 if self._free else home.distance(aim))
            fit = [z for _, z in self.steps if anywhere or punch.least <= z.distance(aim) <= most]
            if not fit:
                continue
            draft = Order(lead.action, None, punch.weapon, foe.id, None if aim == foe.zone else aim)
            judged = (turn.judge(draft.moving(None if z == home else z)) for z in fit)
            first = next((p for p in islice(judged, TRIES) if isinstance(p, Plan)), None)
            if first:
                yield first
            if home in fit[1:] and (first is None or first.order.to):
                still = turn.judge(draft)
                if isinstance(still, Plan):
                    yield still
            return

    def _twists(self, best: Idea) -> Iterator[Idea]:
        """The best Attack, made as a Suppress, an Assist or with partners, where that may pay."""
        if best.order.action in (ATTACK, AIM):
            for order in self._twisted(best.order):
                if isinstance(judged := self.turn.judge(order), Plan):
                    yield appraise(self.survey, judged)

    def _twisted(self, order: Order) -> Iterator[Order]:
        turn, survey = self.turn, self.survey
        front = survey.front(turn.battle[order.target])
        shot = next(shot for shot in front.mine.shots if shot.punch.weapon == order.weapon)
        if pinning(survey, front, shot.damage.mean / 2) or wanted_area(turn.battle, front.foe):
            yield Order(SUPPRESS, order.to, order.weapon, order.target, order.zone)
        if shot.punch.area:
            return
        worse = at_tension(shot.punch, survey.tension, ASSISTING.amount)
        loss = front.figure.sting * (shot.damage.mean - worse.mean)
        helps = ((assistance(survey, f.unit, front), f.unit.id) for f in survey.friends)
        gain, ally = max(helps, default=(0.0, ""))
        if gain > 0.8 * loss:
            yield Order(ASSIST, order.to, order.weapon, order.target, dials=((ALLY, ally),))
        if shot.damage.mean < FEEBLE and turn.unit.genre and survey.friends:
            for action in turn.actions.values():
                if action.genre and not turn.refusal(action):
                    drafts = action.drafts_against(turn.battle, turn.unit, order.target)
                    yield from (d.moving(order.to) for d in drafts if d.weapon == order.weapon)


def attack_ideas(turn: Turn, survey: Survey, wanted: int = 1) -> list[Idea]:
    if all(turn.refusal(turn.actions[name]) for name in (ATTACK, SUPPRESS, ENGAGE, AIM)):
        return []
    return AttackSearch(turn, survey).ideas(wanted)
