"""The Behaviour of a unit while it declares a Turn that its foes will have time to answer."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from ggg_tui.gm.attack_scores import FRIENDLY_FIRE_WEIGHT, score_attack
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.declared_attacks import FutureAttack
from ggg_tui.gm.dials import with_best_dials
from ggg_tui.gm.matchups import Matchup, Shot
from ggg_tui.gm.scored_orders import ScoredOrder, with_best_move
from ggg_tui.gm.survey import Foe, RatedUnit, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import BOOST, DISENGAGE
from ggg_tui.rules.grid import Terrain, Zone, distances_from
from ggg_tui.rules.movement import routes
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

# The share of an attack that is lost if one step would slip it, and if only a whole Action would.
STEP_SLIP, ACTION_SLIP = 0.9, 0.4
COVER_SLIP = 0.15  # The share lost if Defensive Terrain is within a step of its target.
TRUSTING_SLIPS = 2  # The GM starts at a third of those shares. So many slips take it to 3/5.
MIN_OVERKILL_FACTOR = 0.25  # Target factor of a foe that its Allies are set to destroy twice over.
FOCUS_PRIORITY = 0.5  # Added to the target factor of a foe that Allies will hurt but not destroy.
AREA_AIMS = 2  # Places for an area attack that are scored exactly.


def _shot_with(attacks: Matchup, weapon: str) -> Shot | None:
    return next((shot for shot in attacks.shots if shot.band.weapon == weapon), None)


class DeclaringBehaviour(Behaviour):
    """Prefers attacks that are hard to slip, at foes that its Allies will not finish anyway.

    Unlike other Behaviours, one is made for each decision.
    """

    def __init__(self, turn: Turn, earlier: Collection[str]) -> None:
        self.turn = turn
        self.earlier = earlier  # The ids of the units that act before the declared Turn.
        slips = turn.battle.state.slips
        self.wariness = (1 + slips) / (1 + TRUSTING_SLIPS + slips)
        self._ways_out: dict[tuple[str, str], list[Zone]] = {}
        self._holds: dict[tuple[str, str, str], float] = {}

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        promised = 0.0
        for ally in survey.battle.squadmates(survey.unit):
            intent = ally.intent if ally.id in self.earlier else None
            if intent and (intent.order.target == foe.unit.id or foe.unit.zone in intent.zones):
                attacks = survey.matchup(RatedUnit(survey.battle, ally), foe)
                shot = _shot_with(attacks, intent.order.weapon)
                promised += shot.damage.mean if shot else 0
        share = promised / foe.unit.left
        if share >= 1:
            return max(MIN_OVERKILL_FACTOR, 1 / share**2)
        # One Move can slip all of a focused fire, so a wary GM spreads it.
        return 1 + FOCUS_PRIORITY * (1 - self.wariness) if promised else 1

    def has_zone_bonus(self, survey: Survey) -> bool:
        return False

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        if not plan.action.rolls_accuracy:
            return 0.0
        lost = 0.0
        for foe in (survey.foe(u) for u in plan.use.targets() if u.side is not plan.unit.side):
            if shot := _shot_with(foe.my_attacks, plan.order.weapon):
                lost += (1 - self.holds(plan, foe.unit)) * foe.damage_score(shot.damage)
        return -lost

    def holds(self, plan: Plan, foe: Unit) -> float:
        """The share of an attack on this foe that is expected to survive the foe's answer."""
        if plan.use.shape:
            return self._share_within(foe, plan.use.zones())
        key = plan.order.action, plan.order.weapon, foe.id
        if key not in self._holds:
            attack = FutureAttack(
                self.turn, [Order(key[0], None, *key[1:], dials=plan.order.dials)]
            )
            self._holds[key] = self._share_left(
                foe, lambda zone: attack.plan_with(foe.id, zone) is None
            )
        return self._holds[key]

    def _share_within(self, foe: Unit, area: Collection[Zone]) -> float:
        return self._share_left(foe, lambda zone: zone not in area)

    def _share_left(self, foe: Unit, escapes: Callable[[Zone], bool]) -> float:
        if foe.turn_owner not in self.earlier:
            return 1.0
        steps = self._zones_after(foe, ATTACK)
        if any(map(escapes, steps)):
            return 1 - STEP_SLIP * self.wariness
        further = self._zones_after(foe, DISENGAGE if foe.duel else BOOST)
        if any(escapes(zone) for zone in further if zone not in steps):
            return 1 - ACTION_SLIP * self.wariness
        has_cover = Terrain.DEFENSIVE in map(self.turn.battle.field.terrain, steps)
        return 1 - COVER_SLIP * self.wariness if has_cover else 1.0

    def _zones_after(self, foe: Unit, name: str) -> list[Zone]:
        """Where the Action of this name can take the foe, the furthest from the attacker first."""
        if (foe.id, name) not in self._ways_out:
            turn, ranges = (
                Turn(foe.seat, self.turn.battle, foe),
                distances_from(self.turn.unit.zone),
            )
            action = turn.actions[name]
            pace = turn.pace(action)._replace(rush=0)  # A rush leads only towards its foes.
            ways = {} if turn.refusal(action) else routes(turn.battle, foe, pace)
            paid_for = [zone for zone, route in ways.items() if route.energy <= foe.energy]
            self._ways_out[foe.id, name] = sorted(paid_for, key=ranges.__getitem__, reverse=True)
        return self._ways_out[foe.id, name]

    def extra_orders(self, turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
        """The best Blast, laid over the Zones where its targets can go."""
        shots = (s for foe in survey.foes for s in foe.my_attacks.shots if s.band.aim_margin)
        shot = max(shots, key=lambda each: each.net_damage, default=None)
        if shot is None or shot.band.action != ATTACK:
            return
        band, origin = shot.band, turn.unit.zone
        worth: dict[Zone, float] = defaultdict(float)
        targets: dict[Zone, str] = {}
        for foe in survey.foes:
            for aim in turn.battle.field.around(foe.unit.zone, band.aim_margin):
                if origin.distance(aim) <= band.most + survey.me.profile.speed:
                    covered = turn.battle.field.around(aim, band.aim_margin)
                    share = self._share_within(foe.unit, covered)
                    worth[aim] += share * foe.priority * foe.value_per_damage
                    targets[aim] = foe.unit.id
        for each in survey.our_side[1:]:
            for aim in turn.battle.field.around(each.unit.zone, band.aim_margin):
                worth[aim] -= FRIENDLY_FIRE_WEIGHT * each.value_per_damage
        aims = sorted((aim for aim in targets if worth[aim] > 0), key=lambda aim: -worth[aim])
        drafts = (Order(ATTACK, None, band.weapon, targets[aim], aim) for aim in aims)
        plans = (with_best_move(turn, survey, draft) for draft in drafts)
        for plan in islice(filter(None, plans), AREA_AIMS):
            yield with_best_dials(turn, survey, score_attack(survey, plan))
