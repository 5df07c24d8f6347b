"""A small battle with scripted dice, so that a rules test reads like a turn at the table.

    s = Skirmish(A=at("B2", gunner), x=at("D2", mecha()))
    s.attack("Rifle", "x", 7, "x/ECS", 3)
    assert s.x.damage == 2

Upper-case ids are the squad and lower-case ids the enemy. They act in the order given.
"""

from itertools import groupby

from attrs import evolve

from ggg_tui.data.library import find_unit
from ggg_tui.data.rule_sets import switch_on
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.grid import Environment, Field, Zone
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Dice, Pick
from ggg_tui.rules.setup import Setup, Side, Starter
from ggg_tui.rules.state import Phase, State
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction
from tests.content import CONTENT, read_unit

AREAS = ("core", "head", "torso", "arms", "legs", "other")


def mecha(chassis="Dynamic", **keys):
    """A sheet, from the keys of a unit file. Areas may be given directly: `arms=["ECS"]`.

    Dynamic is Evasion 9, Armor 4, Threshold 8, Energy 6, Accuracy 2, Penetration 4.
    """
    areas = {area: keys.pop(area) for area in AREAS if area in keys}
    return read_unit(
        CONTENT, {"name": "Test", "chassis": chassis, "areas": areas, "fiat": "test"} | keys, "test"
    )


def armed(kind, chassis="Dynamic", sheet=None, **purchases):
    """A mecha with one custom Weapon, called "Gun", in its Arms. `sheet` holds other keys."""
    return mecha(
        chassis, arms=["Gun"], custom={"Gun": {"type": kind, **purchases}}, **(sheet or {})
    )


def gunner(kind="Beam", gun=None, **keys):
    """A Dynamic with a +6 Accuracy "Gun" in its Arms. `gun` holds other purchases.

    Against another Dynamic at Tension 1 its surplus equals the die (2 + 6 + 1 - 9), and its
    own Penetration cancels the Armor. So the Beam's Damage is the die.
    """
    accurate = 5 if kind in ("Melee", "Ballistic") else 6
    return armed(kind, sheet=keys, **{"accurate": accurate} | (gun or {}))


def grunt(chassis="Dynamic", **keys):
    """A mecha with no pilot, no Powers and Systems 0."""
    return mecha(chassis, tier="grunt", **keys)


def at(zone, sheet, **state):
    """A unit in a Zone. `state` sets fields of the Unit, such as `damage=5` or `genre=0`."""
    return Zone.parse(zone), find_unit(CONTENT, sheet) if isinstance(sheet, str) else sheet, state


def order(action, weapon="", target="", to=None, zone=None, dials=None):
    made = Order(action, to and Zone.parse(to), weapon, target, zone and Zone.parse(zone))
    for key, value in (dials or {}).items():
        made = made.turned(key, value)
    return made


class Skirmish:
    """A battle that a test plays by script. Its units are attributes, by id."""

    def __init__(
        self,
        terrain=None,
        tension=1,
        size=(14, 9),
        environment="Land",
        formation=False,
        mission=lambda setup: setup,
        variants=(),
        finale="",
        intents=False,
        **units,
    ):
        """Set up the battle. `terrain` maps Zones to map characters, such as `{"C2": "~"}`.

        With `formation`, it opens on what may be done before the first Round. `mission` amends
        the Setup: see `tests/missions.py`. `variants` are the optional rule sets to switch on.
        With `intents`, enemy Grunts and Bosses are asked to declare: see `declare`.
        """
        cells = {Zone.parse(zone): glyph for zone, glyph in (terrain or {}).items()}
        rows = ("".join(cells.get((x, y), ".") for x in range(size[0])) for y in range(size[1]))
        starters = tuple(
            Starter(key, sheet.name, sheet, side, seat, zone, secret=fields.get("secret", False))
            for key, (zone, sheet, fields) in units.items()
            for side, seat in [(Side.SQUAD, "player") if key.isupper() else (Side.ENEMY, "gm")]
        )
        setup = mission(Setup("Test", Field(tuple(rows), Environment(environment)), starters))
        setup = switch_on(CONTENT, evolve(setup, open_intents=intents), variants, finale)
        state = State.opening(setup)
        present = tuple(key for key in units if state.units[key].fate is None)
        state.phase, state.initiative, state.tension = Phase.ROUND, present, tension
        if formation:
            state.phase = Phase.FORMATION
        for key, (_, _, fields) in units.items():
            for name, value in fields.items():
                setattr(state.units[key], name, value)
        self.events = []
        self.prompts = []  # Every Reaction and Pick that the last `play` met.
        self.offered = set()  # The ids of the legal reactions among them.
        self.battle = Battle(setup, CONTENT.rulebook, state, self.events.append)
        self.referee = Referee(self.battle)

    def __getattr__(self, unit_id):
        return self.battle[unit_id]

    def __getitem__(self, unit_id):
        return self.battle[unit_id]

    @property
    def state(self):
        return self.battle.state

    @property
    def turn(self):
        assert isinstance(self.referee.request, Turn), self.referee.request
        return self.referee.request

    def play(self, *script):
        """Give these answers, and go on until a unit is asked for an order.

        Numbers are dice, one each. A reaction or a pick that the script's next answer does
        not fit is passed, or takes its default. Every answer must be used.
        """
        script, self.prompts, self.offered = list(script), [], set()
        while (request := self.referee.request) is not None:
            if isinstance(request, Dice):
                dice = next(groupby(script, lambda each: isinstance(each, int)), (False, ()))
                faces = tuple(dice[1])[: request.count] if dice[0] else ()
                assert len(faces) == request.count, f"{request}, with {script} left"
                del script[: request.count]
                self.referee.answer(faces)
            elif isinstance(request, Reaction | Pick):
                self.prompts.append(request)
                self.offered |= {option.id for option in getattr(request, "legal", ())}
                default = PASS if isinstance(request, Reaction) else request.choices[0]
                fits = script and isinstance(script[0], str) and not request.why_not(script[0])
                self.referee.answer(script.pop(0) if fits else default)
            elif script:
                assert not isinstance(script[0], int), f"dice left over: {script}"
                self.referee.answer(script.pop(0))
            else:
                break
        assert not script, f"the battle ended with {script} left"
        return self

    def act(self, action, *script, **parts):
        return self.play(order(action, **parts), *script)

    def attack(self, weapon, target, *script, action="Attack", **parts):
        return self.act(action, *script, weapon=weapon, target=target, **parts)

    def declare(self, action, weapon="", target="", **parts):
        assert isinstance(self.referee.request, Declaration), self.referee.request
        return self.act(action, weapon=weapon, target=target, **parts)

    def wait(self, turns=1):
        """Spend Turns on a Micromanage that rolls too low to do anything."""
        for _ in range(turns):
            assert self.turn.unit.systems < 4
            self.act("Micromanage", 1)
        return self

    def why_not(self, action, weapon="", target="", **parts):
        return self.turn.why_not(order(action, weapon, target, **parts))

    def forecast(self, weapon, target, action="Attack", **parts):
        """The forecast for the named target of a legal order."""
        plan = self.turn.judge(order(action, weapon, target, **parts))
        assert not isinstance(plan, str), plan
        return next(each for each in forecast(plan.use) if each.target.id == target)

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
