"""Shows what will hit a unit: arrows and areas on the map, or the Damage in every Zone."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial

from rich.text import Text

from ggg_tui.abilities.charging import CHARGE, Charged
from ggg_tui.common.caches import local_cache
from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import setting
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.incoming import Incoming, Prospect, WayOut
from ggg_tui.rules.orders import AIM, ATTACK, Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle import arrows
from ggg_tui.ui.battle.arrows import Arrow, ArrowKind, Point, Strokes
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.forecasts import consequences
from ggg_tui.ui.battle.incoming_list import attack_list
from ggg_tui.ui.battle.incoming_text import Comparison, attack_page
from ggg_tui.ui.battle.tiles import MARK_GLYPHS
from ggg_tui.ui.kit.text import Line

MOST_ARROWS = 8  # With more, only those that bear on the chosen units are drawn.
_STEP, _THREAT = (MARK_GLYPHS[Mark.STEP], "squad"), (MARK_GLYPHS[Mark.THREAT], "alarm")


class _Answers:
    """What is worked out for one moment of a battle, and kept while a cursor moves."""

    def __init__(self, battle: Battle, side: Side, question: object) -> None:
        self.battle = battle
        self.side = side
        self.question = question
        self.forget()

    def forget(self) -> None:
        """Drop all that is worked out. It lies in a cycle, so it would wait long to be freed."""
        vars(self).pop("incoming", None)
        self.turn: Turn | None = None  # The one whose orders are compared.
        self.compare = local_cache(self._compare)
        self.prospects: dict[tuple[str, Zone], Prospect] = {}  # By a unit's id, and its Zone.
        self.deployed = local_cache(self._deployed)
        self.way_out = local_cache(self._way_out)
        self.by_zone = local_cache(self._by_zone)
        self.zone_figures = local_cache(self._zone_figures)
        self.lines = local_cache(attack_list)

    @cached_property
    def incoming(self) -> Incoming:
        return Incoming(self.battle, self.side)

    @cached_property
    def names(self) -> UnitNames:
        return UnitNames(self.battle.state.units)

    def unit_in(self, view: BoardView) -> Unit | None:
        """The unit of our side that is examined or acts, or else the one whose Turn is next."""
        battle, state = self.battle, self.battle.state
        chosen = (view.subject, view.actor) if view.tried else (view.actor, view.subject)
        waiting = *state.initiative[state.turn :], *state.initiative
        for key in (*(chosen if self.question else ()), *waiting):
            unit = state.units.get(key)
            if unit and unit.side is self.side and unit.fate is None:
                return battle[unit.dock] if unit.body is Body.PASSENGER and unit.dock else unit
        return None

    def for_view(self, view: BoardView) -> Comparison | None:
        """What comes with the order, the Zone or the formation that a view shows."""
        unit, state = self.unit_in(view), self.battle.state
        if unit is None or state.outcome or not state.initiative:
            return None
        if self.question is None:  # The view's order, if it has one, has already been given.
            return self.compare(unit.id, None)
        if view.order:
            self.turn, order = view.order
            return self.compare(self.turn.unit.id, order)
        if view.tried and unit.id == view.actor:
            return self.compare(unit.id, view.tried)
        if state.unplaced and view.moved:
            return self.deployed(unit.id, tuple(view.moved.items()))
        return self.compare(unit.id, None)

    def _compare(self, unit_id: str, choice: Order | Zone | None) -> Comparison:
        """What comes to a unit after an order, in a Zone, or as things stand."""
        if choice is None:
            chosen = self.incoming.now(self.battle[unit_id])
        elif isinstance(choice, Order):
            assert self.turn
            plan = self.turn.legal(choice)
            chosen = self.incoming.after(self.turn, choice, consequences(plan) if plan else None)
        else:
            chosen = self.at(unit_id, choice)
        standing = chosen if choice is None else self.compare(unit_id, None).chosen
        return Comparison(chosen, standing, self.names, partial(self.way_out, unit_id))

    def _deployed(self, unit_id: str, zones: tuple[tuple[str, Zone], ...]) -> Comparison:
        """What comes to each unit of a formation before its first Turn."""
        placed = {key: setting(zone=zone) for key, zone in zones}
        found = {key: self.incoming.given(self.battle[key], placed) for key in (unit_id, *placed)}
        chosen = found.pop(unit_id)
        return Comparison(chosen, chosen, self.names, lambda _: None, list(found.values()))

    def at(self, unit_id: str, zone: Zone) -> Prospect:
        if (unit_id, zone) not in self.prospects:
            self.prospects[unit_id, zone] = self.incoming.at(self.battle[unit_id], zone)
        return self.prospects[unit_id, zone]

    def _way_out(self, unit_id: str, foe: str) -> WayOut | None:
        unit = self.battle[unit_id]
        is_asked = self.turn and self.turn.unit.id == unit_id
        turn = self.turn if self.turn and is_asked else Turn(unit.seat, self.battle, unit)
        return self.incoming.way_out(turn, self.battle[foe])

    def _by_zone(self, unit_id: str, zones: tuple[Zone, ...]) -> dict[Zone, Prospect]:
        """What comes to a unit in each of these Zones in which anything does."""
        found = {zone: self.at(unit_id, zone) for zone in zones}
        return {zone: each for zone, each in found.items() if each.means[1] >= 0.5}

    def _zone_figures(
        self, unit_id: str, zones: tuple[Zone, ...], width: int, height: int
    ) -> Strokes:
        drawn: dict[Point, tuple[str, str]] = {}
        for zone, each in self.by_zone(unit_id, zones).items():
            low, high = map(round, each.means)
            figure = f"~{high}" if low == high else f"{low}-{high}" if width > 5 else f"≤{high}"
            role = "alarm" if high >= each.unit.left_in_level else "strong"
            left, y = zone.x * width + (width - 4) // 2, zone.y * height + (height - 1) // 2
            signs = enumerate(f"{figure:^4}", left)
            drawn |= {(x, y): (sign, role) for x, sign in signs if sign != " "}
        return drawn


class IncomingOverlay:
    """Adds the enemy's coming Turns to each view of the map, and lists them."""

    def __init__(self) -> None:
        self.shows_every_zone = False
        self._answers: _Answers | None = None

    def toggle(self) -> None:
        self.shows_every_zone = not self.shows_every_zone

    def lines(self, view: BoardView, width: int, height: int, key: str) -> list[Text]:
        """The list for a view that has been through `draw`. `key` is the one that opens `page`."""
        if self._answers and (shown := self._answers.for_view(view)):
            return self._answers.lines(shown, width, height, key)
        return []

    def page(self, view: BoardView) -> Callable[[int], Iterable[Line]]:
        shown = self._answers and self._answers.for_view(view)
        return partial(attack_page, shown) if shown else lambda _: ["No enemy has a Turn to come."]

    def draw(self, view: BoardView, side: Side, question: object) -> None:
        """Add to a view. What is worked out is kept for as long as `question` is being asked.

        With None the battle is running, and the list is renewed only once a Turn.
        """
        answers = self._answers = self._answers_for(view.battle, side, question)
        if (unit := answers.unit_in(view)) is None or view.battle.state.outcome:
            return
        if shown := answers.for_view(view) if question else None:
            _mark_charged_shots(view, unit)
        if shown and self.shows_every_zone:
            _draw_figures(view, answers, unit, view.battle.field.zones)
            view.banner = _legend(shown, answers.by_zone(unit.id, view.battle.field.zones))
        elif shown and unit.id in view.moved and view.battle.state.unplaced:
            allowed = tuple(zone for zone, mark in view.marks.items() if mark is Mark.STEP)
            _draw_figures(view, answers, unit, allowed)
            view.banner = _maim_warning(shown)
        else:
            _draw_intents(view, unit, shown)

    def work_ahead(self, view: BoardView) -> Iterator[None]:
        """Work out every Zone, the nearest first, before it is asked for. It yields after each."""
        answers = self._answers
        if answers and answers.question and (unit := answers.unit_in(view)):
            zones = sorted(view.battle.field.zones, key=unit.zone.distance)
            for zone in zones if answers.for_view(view) else ():
                if (unit.id, zone) not in answers.prospects:
                    answers.at(unit.id, zone)
                    yield

    def _answers_for(self, battle: Battle, side: Side, question: object) -> _Answers:
        old = self._answers
        if old and old.side is side and old.question is question:
            then, now = old.battle.state, battle.state
            if question or (then.round, then.turn) == (now.round, now.turn):
                return old
        if old:
            old.forget()
        # A view may share its state with the battle, which goes on when nothing is being asked.
        return _Answers(battle if question else battle.fork(), side, question)


def _draw_figures(view: BoardView, answers: _Answers, unit: Unit, zones: tuple[Zone, ...]) -> None:
    taken = _occupied(view)
    view.strokes = partial(answers.zone_figures, unit.id, tuple(z for z in zones if z not in taken))
    bare = (z for z in answers.by_zone(unit.id, zones) if view.marks.get(z) in (None, Mark.RANGE))
    view.mark(list(bare), Mark.THREAT)


def _occupied(view: BoardView) -> frozenset[Zone]:
    return frozenset(view.moved.get(each.id, each.zone) for each in view.battle.present)


def _maim_warning(shown: Comparison) -> str:
    """A warning for those being deployed who could lose an Area before their first Turn."""
    risks = ((each.unit.id, each.most.maim) for each in (shown.chosen, *shown.others))
    named = [f"{shown.names.plain(key)} {percent(chance)}" for key, chance in risks if chance]
    return f"Could be Maimed before acting: {', '.join(named)}" if named else ""


def _legend(shown: Comparison, by_zone: Mapping[Zone, Prospect]) -> str:
    unit, turns = shown.chosen.unit, shown.chosen.turns
    start = "Mean Damage" if by_zone else "No known Damage"
    words = f"{start} to {shown.names.plain(unit.id)} before its next Turn"
    return words + ("; foes may do more" if any(each.may_do_more for each in turns) else "")


def _draw_intents(view: BoardView, unit: Unit, shown: Comparison | None) -> None:
    """Draw an arrow for each declared attack, and mark the Zones of those that cover an area."""
    battle, chosen = view.battle, (unit.id, view.subject)
    # Examining a Zone moves nobody, so the arrows stay as they are.
    prospect = shown and (shown.standing if view.tried else shown.chosen)
    foiled = {each.unit.id for each in prospect.turns if each.foiled} if prospect else set()
    found: list[tuple[bool, Arrow]] = []
    covered: set[Zone] = set()
    for foe in _attackers(battle, unit):
        assert foe.intent
        order, is_foiled = foe.intent.order, foe.id in foiled or foe.intent.foiled
        end = order.zone or view.moved.get(order.target, battle[order.target].zone)
        on_unit = order.target == unit.id or view.moved.get(unit.id, unit.zone) in foe.intent.zones
        waits = order.action in (AIM, CHARGE)
        role = "faint" if is_foiled or waits else "alarm" if on_unit else "notice"
        line = ArrowKind.FOILED if is_foiled else ArrowKind.LATER if waits else ArrowKind.ATTACK
        matters = on_unit or foe.id in chosen or order.target in chosen
        found.append((matters, Arrow(view.moved.get(foe.id, foe.zone), end, role, line)))
        covered.update(foe.intent.zones)
    found.sort(key=lambda pair: (pair[0], pair[1].kind is ArrowKind.ATTACK))
    drawn = [arrow for matters, arrow in found if matters or len(found) <= MOST_ARROWS]
    lines = partial(arrows.strokes, battle.field, tuple(drawn[-MOST_ARROWS:]), _occupied(view))
    beside = _mark_areas(view, covered)

    def strokes(width: int, height: int) -> Strokes:
        x, y = width // 2, (height - 1) // 2
        signs = {(zone.x * width + x, zone.y * height + y): each for zone, each in beside.items()}
        return {**signs, **lines(width, height)}

    view.strokes = strokes


def _mark_areas(view: BoardView, zones: Iterable[Zone]) -> dict[Zone, tuple[str, str]]:
    """Mark the Zones of area attacks. Returns a second sign for those that have two marks."""
    beside, taken = {}, _occupied(view)
    for zone in zones:
        mark = view.marks.get(zone)
        if mark in (None, Mark.RANGE, Mark.STEP):
            view.marks[zone] = Mark.THREAT
        if mark not in (None, Mark.RANGE, Mark.THREAT) and zone not in taken:
            beside[zone] = _STEP if mark is Mark.STEP else _THREAT
    return beside


def _attackers(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """The units that have declared an order with a Weapon, and still have something to aim at."""
    for foe in battle.present:
        order = foe.intent.order if foe.intent and foe.fighting else None
        if order and order.weapon and (order.zone or battle[order.target].on_field):
            yield foe


def _mark_charged_shots(view: BoardView, unit: Unit) -> None:
    """Mark all that an enemy's charged Weapon can reach, unless it has declared its Turn."""
    battle = view.battle
    for foe in (foe for foe in battle.enemies(unit) if foe.effects and not foe.intent):
        charge = foe.effect(Charged.name)
        if charge and (gear := battle.kit(foe).weapons.get(charge.subject)):
            order = Order(ATTACK, weapon=gear.name, target=unit.id)
            reach = Use(battle, foe, gear, order, Stance.HELD).reach.most
            for zone in battle.field.around(foe.zone, reach):
                view.marks.setdefault(zone, Mark.THREAT)
            view.banner = f"{foe.name} has charged {gear.name}: Range {reach} on its next Turn"
