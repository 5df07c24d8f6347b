"""The prompt that edits an order: its step, its target, its kind of Action and its dials."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.gm.advice import Adviser
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.arithmetic import why_not_trade
from ggg_tui.rules.attack import TRADE
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Dial, Order
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.ui.battle import forecasts
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost, direction_commands
from ggg_tui.ui.battle.prompts.plans import plan_detail, plan_in_full, plan_note, plan_view
from ggg_tui.ui.kit.chooser import PAGE
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text


class OrderEditor(Prompt):
    steers_on_map = True

    def __init__(
        self, host: PromptHost, adviser: Adviser, order: Order, *, is_ahead: bool = False
    ) -> None:
        self.is_ahead = is_ahead
        self.turn = turn = adviser.turn
        footer = "Digits change the attack." if order.weapon else "Arrows or a click set the Move."
        menu = Menu(order.weapon or order.action, [], pointed=False, footer=footer)
        super().__init__(host, turn.battle, turn.unit.id, menu)
        self.adviser = adviser
        self.order = order
        self._stepped = False  # A step that the player chose is kept for as long as it is legal.
        self._aiming = self._has_area  # Whether the arrows move the aim, and not the step.
        self._clicked: Zone | None = None
        self._set(order)

    def _set(self, order: Order) -> None:
        had_area, self.order = self._has_area, order
        if had_area != self._has_area:
            self._aiming = self._has_area
        if not self.is_ahead:
            self.menu.items = list(self._items())

    def _items(self) -> Iterator[Item]:
        yield from self._action_items()
        yield from self._dial_items()
        if not self.order.weapon:
            yield from self._target_items()

    def prepare(self) -> Iterator[None]:
        self.menu.items = []
        for item in self._items():
            self.menu.items.append(item)
            if item.note:  # Only a line with a forecast takes long.
                yield

    @property
    def _has_area(self) -> bool:
        """Whether the order has an area to aim. A charge has none until it is fired."""
        order = self.order
        fires = order.weapon and not self.turn.actions[order.action].prepares
        return bool(fires and self._use().shape)

    def _use(self) -> Use:
        return _held_use(self.adviser, self.order)

    def _proposed(self, action: str, target: str) -> Order:
        """The order for an Action and a target. It keeps the player's step and aim if legal."""
        order = self.adviser.against(action, self.order.weapon, target).order
        kept = order.moving(self.order.to)
        if self.order.zone and target == self.order.target:
            kept = evolve(kept, zone=self.order.zone)
        keeps = self._stepped or self.order.zone
        return kept if keeps and not self.turn.why_not(kept) else order

    def _as_action(self, action: Action) -> Order:
        """The order for another Action. An area keeps its Zones, which are slow to choose again."""
        if self._has_area and action.rolls_accuracy:
            same = evolve(self.order, action=action.name)
            partners = (
                self.adviser.best(action.name, same.weapon).order.dials if action.genre else ()
            )
            for key, value in partners:
                same = same.turned(key, value)
            if not self.turn.why_not(same):
                return same
        return self._proposed(action.name, self.order.target)

    def _action_items(self) -> Iterator[Item]:
        for action in self.turn.actions.values():
            if action.offensive and self.order.weapon:
                chosen = action.name == self.order.action
                order = self.order if chosen else self._as_action(action)
                judged = self.turn.judge(order)
                stars = text(" ★" * action.genre, "genre")
                item = Item(_radio(action.name, chosen), partial(self._set, order), aside=stars)
                if isinstance(judged, Plan):
                    item.note = plan_note(judged)
                else:
                    item.refusal = judged
                yield item

    def _dial_items(self) -> Iterator[Item]:
        plan = self.turn.judge(self.order)
        if isinstance(plan, str):
            return
        dials = self.turn.dials(self.order)
        for dial in dials:
            value = self.order.dial(dial.key)
            note = text(value or "off", "strong" if value else "faint")
            yield Item(dial.label, partial(self._turn_dial, dial), note)
        for shot in forecasts.forecasts(plan)[:1]:
            if (reason := why_not_trade(shot.numbers)) and all(d.key != TRADE for d in dials):
                yield Item("Trade for dice", lambda: None, refusal=reason)

    def _turn_dial(self, dial: Dial) -> None:
        """Turn a dial to its next legal setting."""
        index = dial.values.index(self.order.dial(dial.key))
        values = dial.values[index + 1 :] + dial.values[:index]
        turned = (self.order.turned(dial.key, value) for value in values)
        orders = [self._without_stale_dials(order, dial.key) for order in turned]
        if legal := [order for order in orders if not self.turn.why_not(order)]:
            self._set(legal[0])
        elif orders:
            self.host.error = f"{dial.label}: {self.turn.why_not(orders[0])}"

    def _targets(self) -> list[str]:
        return self.adviser.targets(self.order.action, self.order.weapon)

    def _target_items(self) -> Iterator[Item]:
        for target in self._targets():
            refusal = self.adviser.against(self.order.action, "", target).refusal
            label = _radio(f"{self.battle[target].name} ({target})", target == self.order.target)
            yield Item(label, partial(self._aim_at, target), refusal=refusal)

    def _aim_at(self, target: str) -> None:
        order = self._proposed(self.order.action, target)
        kept = evolve(order, dials=self.order.dials)
        self._set(order if order.weapon or self.turn.why_not(kept) else kept)

    def _cycle_target(self, by: int) -> None:
        targets = self._targets()
        self._aim_at(targets[(targets.index(self.order.target) + by) % len(targets)])

    def _steps(self) -> list[Zone]:
        return list(self.turn.routes(self.turn.actions[self.order.action]))

    def _step_to(self, zone: Zone) -> None:
        if zone in self.battle.field:
            self._stepped = True
            self._amend(self.order.moving(None if zone == self.turn.unit.zone else zone))

    def _aim_to(self, zone: Zone) -> None:
        if zone in self.battle.field:
            self._amend(evolve(self.order, zone=zone))

    def _amend(self, order: Order) -> None:
        self._set(self._without_stale_dials(order))

    def _without_stale_dials(self, order: Order, kept: str = "") -> Order:
        """An order with each dial that no longer applies turned off, except for `kept`."""
        for key, _ in order.dials:
            if key != kept and key in self.turn.stale_dials(order):
                order = order.turned(key, "")
        return order

    def _confirm(self) -> None:
        if reason := self.turn.why_not(self.order):
            self.host.error = f"Not possible: {reason}"
        else:
            self.host.answer(self.order)

    def _toggle_aiming(self) -> None:
        self._aiming = not self._aiming

    @property
    def _step(self) -> Zone:
        return self.order.to or self.turn.unit.zone

    def commands(self) -> Commands:
        commands = {"confirm": Command(self._confirm, "confirm")}
        if self._aiming:
            commands |= direction_commands(self._use().aim, self._aim_to, "aim")
        else:
            commands |= direction_commands(self._step, self._step_to, "step")
        if len(self._targets()) > 1:
            commands["next"] = Command(partial(self._cycle_target, 1), "target")
            commands["previous"] = Command(partial(self._cycle_target, -1))
        if self._has_area:
            commands["switch"] = Command(self._toggle_aiming, "step" if self._aiming else "aim")
        moves = {"page_up": -PAGE, "page_down": PAGE, "wheel_up": -2, "wheel_down": 2}
        return commands | {name: Command(partial(self.menu.move, by)) for name, by in moves.items()}

    def clicked(self, zone: Zone) -> None:
        """Aim at, target or step to a Zone. A second click on it confirms the order."""
        again, self._clicked = zone == self._clicked, zone
        there = [target for target in self._targets() if self.battle[target].zone == zone]
        before = self.order
        if self._aiming:
            self._aim_to(zone)
            before = evolve(before, zone=before.zone or self.battle[before.target].zone)
        elif there:
            self._aim_at(before.target if before.target in there else there[0])
            self._set(before if before.target in there else self.order)
        else:
            self._step_to(zone)
        if again and self.order == before:
            self._confirm()

    def board_view(self) -> BoardView:
        order, view = self.order, plan_view(self.turn, self.order)
        under = BoardView(self.battle)
        if order.weapon:
            least, most = self._use().reach
            around = self.battle.field.around(self._step, most)
            under.mark((zone for zone in around if zone.distance(self._step) >= least), Mark.RANGE)
        if not self._aiming:
            legal = (zone for zone in self._steps() if not self.turn.why_not(order.moving(zone)))
            under.mark(legal, Mark.STEP)
        view.marks = under.marks | view.marks
        targeted = self._use().aim if order.weapon else None
        lost = self.turn.why_not(order) and order.to and not self._aiming
        view.cursor = self._step if lost or targeted is None else targeted
        return view

    def detail(self, width: int) -> Iterable[Line]:
        return plan_detail(self.host, self.turn, self.order, width, sums=True)

    def in_full(self, width: int) -> Iterable[Line]:
        return plan_in_full(self.host, self.turn, self.order, width)


@battle_cache(64)  # One key asks many times, and an area is slow to work out.
def _held_use(adviser: Adviser, order: Order) -> Use:
    battle, unit = adviser.turn.battle, adviser.turn.unit
    return Use(battle, unit, battle.kit(unit).weapons[order.weapon], order, Stance.HELD)


def _radio(label: str, chosen: bool) -> Text:
    return Text.assemble(("◉ ", "key"), (label, "strong")) if chosen else text(f"○ {label}")
