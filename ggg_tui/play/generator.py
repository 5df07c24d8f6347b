"""Operations made from a seed: a map, an objective, and enemies from the rulebook's recipes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import evolve, field, frozen

from ggg_tui.builder.recipes import XP_PER_ARC, random_build
from ggg_tui.common.errors import InputError
from ggg_tui.common.floats import float_sum
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.goals import default_goal
from ggg_tui.data.library import shipped_unit
from ggg_tui.data.operation import MAX_SIDE, Operation, PlacedUnit
from ggg_tui.data.operation_file import is_maimable
from ggg_tui.data.reading import Table
from ggg_tui.play.circumstances import CIRCUMSTANCES, Materials
from ggg_tui.play.fairness import why_unfair
from ggg_tui.play.landscapes import HEIGHT, LANDSCAPE_KEYS, WIDTH, generate_field, read_landscape
from ggg_tui.play.threat import LATE_WEIGHT, rating
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Cue, Objective, Task
from ggg_tui.rules.sheet import MAIMABLE, Sheet, Tier

# The enemy's threat as a share of the squad's.
DIFFICULTIES = {"easy": 0.6, "fair": 0.9, "hard": 1.2, "brutal": 1.6}
MISSIONS = "rout", "leader", "base", "defend", "escort", "reach", "maim", "decoy"
ATTEMPTS = 40
MOOK = "Drone"
MAIM_TARGET = "Test Frame"
DEPLOY = tuple(Zone(x, y) for y in range(1, HEIGHT - 1) for x in range(3))
WEST = tuple(Zone(0, y) for y in range(HEIGHT))
EAST = tuple(Zone(WIDTH - 1, y) for y in range(2, HEIGHT - 2))


@per_content
def skirmish_tables(content: Content) -> dict[str, Any]:
    """The missions, landscapes and Circumstances that generated operations are made of."""
    mission = {"titles": [str], "season_titles": [str], "words": str, "strength": float}
    schema = {"landscape": dict, "mission": dict.fromkeys(MISSIONS, mission)}
    circumstance = {"words": str, "missions": [(MISSIONS, "mission")], "strength": float}
    schema["circumstance"] = dict.fromkeys(CIRCUMSTANCES, circumstance)
    values = content.read("skirmish.toml", schema)
    table = Table(values["landscape"], None, [], "landscape.")
    found = {name: read_landscape(table.table(name, LANDSCAPE_KEYS)) for name in table.values}
    table.raise_problems(content.base / "skirmish.toml")
    return values | {"landscape": found}


@frozen
class Force:
    """The enemy units of a generated operation."""

    grunts: tuple[Sheet, ...]
    strength: float  # As a number of these Grunts, without the leader.
    leader: Sheet | None = None
    others: tuple[Sheet, ...] = ()  # These come too, whatever the strength.
    call_signs: tuple[str, ...] = ()  # Of the Grunts, in place of their names.

    def grunt(self, number: int, zone: Zone) -> PlacedUnit:
        """The Grunt with this number, when the kinds are taken in turn."""
        kind = number % len(self.grunts)
        name = self.call_signs[kind] if self.call_signs else ""
        return PlacedUnit(self.grunts[kind], zone, name=name)


@frozen
class Plan:
    """What an operation is generated from."""

    mission: str
    landscape: Mapping[str, Any]
    force: Force
    allies: tuple[Sheet, ...] = ()
    circumstance: str = ""  # The planner pays for it, by its `strength`.
    mook: Sheet | None = None  # For a Mook Screen, in place of the Drone.
    briefings: Mapping[str, str] = field(factory=dict)  # By mission, in place of the usual words.
    titles: Mapping[str, str] = field(factory=dict)  # By mission, in place of a drawn one.


def skirmish(
    content: Content, seed: int, squad: Sequence[Sheet], difficulty: str = "fair"
) -> Operation:
    """A fair operation for a squad, against random builds."""
    arc = max(sheet.arc for sheet in squad)
    tables, threat = skirmish_tables(content), partial(rating, content)
    budget = DIFFICULTIES[difficulty] * float_sum(map(threat, squad))

    def plan(rng: Rng) -> Plan:
        mission = rng.one_of(list(tables["mission"]))
        grunts = tuple(random_build(content, rng, Tier.GRUNT, arc).sheet for _ in range(2))
        left, leader = budget * tables["mission"][mission]["strength"], None
        if mission == "leader":
            boss = random_build(content, rng, Tier.BOSS, arc).sheet
            rival = random_build(content, rng, Tier.RIVAL, arc, XP_PER_ARC * (arc - 1)).sheet
            leader = next((each for each in (boss, rival) if threat(each) <= left), grunts[0])
            left -= threat(leader)
        force = Force(grunts, left / threat(grunts[0]), leader)
        return Plan(mission, rng.one_of(list(tables["landscape"].values())), force)

    return generate(content, ("skirmish", seed), squad, plan)


def generate(
    content: Content, seed: tuple[object, ...], squad: Sequence[Sheet], plan: Callable[[Rng], Plan]
) -> Operation:
    """The first fair operation, of those made from successive random plans."""
    reason = None
    for attempt in range(ATTEMPTS):
        rng = Rng(*seed, attempt)
        operation = make_operation(content, rng, plan(rng), squad)
        if (reason := why_unfair(content, operation.to_setup())) is None:
            return operation
    raise InputError(f"no fair battle can be made for this squad: {reason}")


def make_operation(content: Content, rng: Rng, plan: Plan, squad: Sequence[Sheet]) -> Operation:
    """The operation for a plan, with no check that it is fair."""
    return _OperationMaker(content, rng, plan).operation(squad)


def _is_maimable_grunt(sheet: Sheet) -> bool:
    return sheet.tier is Tier.GRUNT and is_maimable(sheet)


class _OperationMaker:
    def __init__(self, content: Content, rng: Rng, plan: Plan) -> None:
        self.content = content
        self.rng = rng
        self.plan = plan
        front = rng.shuffled([Zone(x, y) for x in (8, 9, 10) for y in range(HEIGHT)])
        self._enemy_zones = sorted(front, key=lambda zone: (zone.x + zone.y) % 2)
        self.enemies = list(self._enemies())
        self.allies = [
            PlacedUnit(sheet, Zone(0, (1, 6, 2, 5)[index % 4]))
            for index, sheet in enumerate(plan.allies)
        ]

    def _enemy_zone(self, number: int) -> Zone:
        return self._enemy_zones[number % len(self._enemy_zones)]

    def _enemies(self) -> Iterator[PlacedUnit]:
        force, rng = self.plan.force, self.rng
        if force.leader:
            leader_zone = Zone(9, rng.between(3, 4))
            # Swap the leader's Zone to the end, so that it is the last to be used again.
            zones, index = self._enemy_zones, self._enemy_zones.index(leader_zone)
            zones[index], zones[-1] = zones[-1], zones[index]
            yield PlacedUnit(force.leader, leader_zone, leader=True)
        halves = min(2 * (MAX_SIDE - 2), round(max(0, force.strength) / LATE_WEIGHT))
        whole, late = divmod(max(halves, 0 if force.leader or force.others else 2), 2)
        for number in range(whole):
            yield force.grunt(number, self._enemy_zone(number))
        for number, sheet in enumerate(force.others, whole):
            yield PlacedUnit(sheet, self._enemy_zone(number))
        if late:
            entrance = Zone(WIDTH - 1, rng.between(0, HEIGHT - 1))
            yield evolve(force.grunt(-1, entrance), cue=Cue(round=rng.between(4, 5)))

    def _objectives(self) -> Iterator[Objective]:
        rng, mission = self.rng, self.plan.mission
        middle = rng.between(3, 4)
        if mission == "base":
            base = shipped_unit(self.content, "Field HQ")
            self.enemies.append(PlacedUnit(base, Zone(WIDTH - 1, middle)))
            yield Objective(Task.DESTROY, (base.name,))
        elif mission == "defend":
            relay = shipped_unit(self.content, "Relay")
            self.allies.append(PlacedUnit(relay, Zone(0, middle)))
            yield Objective(Task.DEFEND, (relay.name,), rounds=rng.between(6, 7))
        elif mission == "escort":
            convoy = shipped_unit(self.content, "Convoy")
            self.allies.append(PlacedUnit(convoy, Zone(0, middle)))
            yield Objective(Task.ESCORT, (convoy.name,), EAST)
        elif mission == "reach":
            yield Objective(Task.REACH, zones=(Zone(WIDTH - 2, rng.one_of((1, HEIGHT - 2))),))
        elif mission == "maim" and _is_maimable_grunt(self.enemies[0].sheet):
            self.enemies[0] = evolve(self.enemies[0], name=MAIM_TARGET)
            yield Objective(Task.MAIM, (MAIM_TARGET,), area=rng.one_of(MAIMABLE))
        elif mission == "decoy":
            present = (each.sheet for each in self.enemies if not each.cue.round)
            threshold = sum(sheet.attributes.threshold for sheet in present)
            yield Objective(Task.DRAW_FIRE, rounds=5, damage=round(1.5 * threshold / 5) * 5)
        else:
            return
        if mission not in ("defend", "escort"):
            yield Objective(Task.ESCAPE, zones=WEST)

    def operation(self, squad: Sequence[Sheet]) -> Operation:
        rng, objectives = self.rng, [*self._objectives(), Objective(Task.PROTECT, optional=True)]
        # A Maim mission whose target cannot be Maimed becomes a rout.
        kind = self.plan.mission if len(objectives) > 1 or self.plan.force.leader else "rout"
        mission, landscape = skirmish_tables(self.content)["mission"][kind], self.plan.landscape
        occupied = (each.zone for each in (*self.enemies, *self.allies))
        goal_zones = (zone for objective in objectives for zone in objective.zones)
        ground = generate_field(rng, landscape, [*DEPLOY, *occupied, *goal_zones])
        words = {"place": rng.one_of(landscape["places"]), "leader": self.enemies[0].call_sign}
        briefing = self.plan.briefings.get(kind, mission["words"])
        for key, value in words.items():
            briefing = briefing.replace(f"{{{key}}}", value)
        operation = Operation(
            self.content,
            self.plan.titles.get(kind, rng.one_of(mission["titles"])).format(**words),
            ground,
            tuple(squad),
            DEPLOY,
            enemies=tuple(self.enemies),
            goal=default_goal(objectives, self.enemies),
            briefing=f"{briefing}\n\n{landscape['words']}",
            allies=tuple(self.allies),
            objectives=tuple(objectives),
        )
        return self._with_circumstance(operation) if self.plan.circumstance else operation

    def _with_circumstance(self, operation: Operation) -> Operation:
        name, mook = self.plan.circumstance, self.plan.mook or shipped_unit(self.content, MOOK)
        words = skirmish_tables(self.content)["circumstance"][name]["words"]
        operation = CIRCUMSTANCES[name](operation, Materials(self.rng, mook))
        return evolve(operation, briefing=f"{operation.briefing} {words}")
