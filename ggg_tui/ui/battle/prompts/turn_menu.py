"""The menu that opens a Turn: Weapons first, each with the best shot that it has."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from attrs import define, field
from rich.text import Text

from ggg_tui.gm.advice import Adviser, Proposal, Worth
from ggg_tui.records.attack_text import percent
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.actions.other import BOOST, MANEUVER, MICROMANAGE
from ggg_tui.rules.actions.talk_down import TALK_DOWN, talk_down_chance
from ggg_tui.rules.conditions import has_aimed
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rules.threats import is_far_out_of_reach
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost, Submenu
from ggg_tui.ui.battle.prompts.options import option_items
from ggg_tui.ui.battle.prompts.order_editor import OrderEditor
from ggg_tui.ui.battle.prompts.plans import plan_detail, plan_in_full, plan_note, plan_view
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.text import Line, ruled, text

TOP_ACTIONS = (BOOST, MANEUVER, MICROMANAGE)
RARE_PURPOSES = (Purpose.TEAMWORK, Purpose.ESCAPE)
MIN_TALK_DOWN = 0.1  # The chance from which Talk Down is not left under "More".
TOP_PURPOSES = (Purpose.COMMAND, Purpose.CREW, Purpose.FORM)


@define
class _CachedTurn(Turn):
    """A Turn that judges each order once. Nothing changes while it waits for a person."""

    _judged: dict[Order, Plan | str] = field(factory=dict, init=False, repr=False)

    def judge(self, order: Order) -> Plan | str:
        if order not in self._judged:
            self._judged[order] = super().judge(order)
        return self._judged[order]

    def plans(self, draft: Order) -> Iterator[Plan]:
        return iter(()) if is_far_out_of_reach(self, draft) else super().plans(draft)


def _title(turn: Turn) -> str:
    unit, grant = turn.unit, turn.grant
    if grant and grant.crew:
        return f"{grant.cause}, aboard {unit.name}"
    return f"{grant.cause}: {unit.name}" if grant and grant.cause not in unit.name else unit.name


def _label(action: Action) -> str:
    return action.gear.name if action.gear else action.name


class TurnMenu(Prompt):
    def __init__(self, host: PromptHost, turn: Turn) -> None:
        super().__init__(host, turn.battle, turn.unit.id, Menu(_title(turn), []))
        self.turn = turn = _CachedTurn(
            turn.seat, turn.battle, turn.unit, turn.grant, checkpoint=turn.checkpoint
        )
        self.adviser = Adviser(turn)
        self._proposals: list[Proposal] = []  # For the first lines of the menu.
        self._pointless: list[Item] = []
        for gear in () if turn.idle or (turn.grant and turn.grant.crew) else self._weapons():
            self._add(self._weapon_item(gear, proposal := self._weapon_proposal(gear)), proposal)
        rare = []
        for action in (a for a in turn.actions.values() if not (a.offensive or turn.idle)):
            proposal = self.adviser.best(action.name)
            if self._is_top_level(action, proposal):
                self._add(self._action_item(proposal), proposal)
            else:
                rare.append(self._action_item(proposal))
        self.menu.items += self._other_items(rare)
        self.menu.cursor = self._suggestion()

    def _plan(self, order: Order) -> Plan:
        plan = self.turn.judge(order)
        assert isinstance(plan, Plan), plan
        return plan

    def _add(self, item: Item, proposal: Proposal) -> None:
        self.menu.items.append(item)
        self._proposals.append(proposal)

    def _weapons(self) -> list[Gear]:
        unit = self.turn.unit
        kit = self.battle.kit(unit)
        working, out_of_use = kit.weapons, (*unit.maimed, *kit.lost)
        lost = (g for g in unit.sheet.gear if g.area in out_of_use and unit.fighting)
        names = {gear.name for gear in lost} | set(working)
        # A Remote's line is its orders. Of two copies in different forms, the one worn shows.
        names -= {option.name for option in self.turn.options if option.purpose in TOP_PURPOSES}
        carried = {g.name: g for g in unit.sheet.gear if g.weapon and g.name in names}
        return [working.get(name, gear) for name, gear in carried.items()]

    def _weapon_proposal(self, gear: Gear) -> Proposal:
        return self.adviser.for_weapon(gear.name)

    def _weapon_item(self, gear: Gear, proposal: Proposal) -> Item:
        order, item = proposal.order, self._action_item(proposal)
        use = Use(self.battle, self.turn.unit, gear, order, Stance.HELD)
        cost = f" {use.energy}EN" if use.energy else ""
        item.label = gear.name
        item.aside = Text.assemble((f" {use.reach}", "faint"), (cost, "energy"))
        if not proposal.refusal:
            item.note = plan_note(self._plan(order))
        else:  # Beside a Weapon's name, "too far: Range 6" would read as the Weapon's own Range.
            item.refusal = proposal.refusal.replace("too far: Range", "foe at Range")
        if has_aimed(use):
            item.aside = text(" aimed", "notice")
        return item

    def _is_top_level(self, action: Action, proposal: Proposal) -> bool:
        """Whether an Action is listed in this menu just now, and not in its "More" submenu."""
        unit, grant = self.turn.unit, self.turn.grant
        if self.turn.intent or (grant and (grant.crew or grant.action)):
            return not self.turn.refusal(action)
        if action.name == TALK_DOWN:
            return (
                not proposal.refusal
                and talk_down_chance(self.turn.plan(proposal.order)) >= MIN_TALK_DOWN
            )
        if action.supportive:
            return not self.turn.refusal(action)
        timely = (unit.duel or unit.dock) and not action.postpones and not proposal.refusal
        return action.name in TOP_ACTIONS or bool(timely)

    def _action_item(self, proposal: Proposal) -> Item:
        order, host = proposal.order, self.host
        action = self.turn.actions[order.action]
        choice = action.gear.choice if action.gear else ""
        item = Item(
            _label(action),
            lambda: host.open(OrderEditor(host, self.adviser, order)),
            text(f"to {order.to}" if order.to else "", "faint"),
            proposal.refusal,
            detail=lambda width: plan_detail(host, self.turn, order, width, sums=host.wide),
            aside=text(f" ({choice})" if choice else "", "faint"),
        )
        if order.action == TALK_DOWN and not proposal.refusal:
            item.note = f"{order.target} {percent(talk_down_chance(self.turn.plan(order)))}"
        if not proposal.refusal:
            item.note = plan_note(self._plan(order), item.note)
        if not proposal.refusal and self._has_nothing_to_edit(order):
            item.act, item.final = partial(self.host.answer, order), True
        if proposal.worth is Worth.POINTLESS:
            self._pointless.append(item)
        return item

    def _has_nothing_to_edit(self, order: Order) -> bool:
        """Whether an order is one of a crew's with no choice of Move, target or dial."""
        turn = self.turn
        if not (turn.grant and turn.grant.crew) or order.target or turn.dials(order):
            return False
        return len(turn.routes(turn.actions[order.action])) == 1

    def _other_items(self, rare: list[Item]) -> Iterator[Item]:
        free = [option for option in self.turn.options if not (option.genre or option.menu)]
        rare_options = [option for option in free if option.purpose in RARE_PURPOSES]
        yield from self._option_items([option for option in free if option.purpose in TOP_PURPOSES])
        if systems := [o for o in free if o.purpose not in RARE_PURPOSES + TOP_PURPOSES]:
            yield self._submenu("Systems", self._option_items(systems))
        for title in dict.fromkeys(option.menu for option in self.turn.options if option.menu):
            items = self._option_items([o for o in self.turn.options if o.menu == title])
            yield items[0] if len(items) == 1 else self._submenu(title, items)
        powers = self._option_items([option for option in self.turn.options if option.genre])
        attacks = self._power_attacks()
        if powers or attacks:
            yield self._submenu("Genre Powers", powers, attacks)
        if more := rare + self._option_items(rare_options):
            yield self._submenu("More", more)
        if self.turn.may_pass:
            label = "Pass: this Action is spent" if self.turn.idle else "Pass"
            act = partial(self.host.answer, PASS)
            yield Item(label, act, final=True, detail=self._pass_detail, answers=(PASS,))

    def _pass_detail(self, width: int) -> Iterator[Line]:
        yield ruled("Pass", width)
        if self.turn.idle:
            yield "There is no Action this Turn, but what is listed here can still be used."
        else:
            yield "Go on without this Action."

    @property
    def _working_weapons(self) -> list[str]:
        return list(self.battle.kit(self.turn.unit).weapons)

    def _power_attacks(self) -> list[Action]:
        """The Genre Powers that are ordered as attacks."""
        may_attack = self._working_weapons and not self.turn.may_pass
        return [action for action in self.turn.actions.values() if action.genre and may_attack]

    def _power_attack_item(self, action: Action) -> Item:
        shots = (self.adviser.best(action.name, weapon) for weapon in self._working_weapons)
        best = max(shots, key=lambda shot: shot.rank)
        item = self._action_item(best)
        stars = text("★" * action.genre, "genre")
        item.note = stars if item.refusal else plan_note(self._plan(best.order), stars)
        return item

    def _is_possible(self, attack: Action) -> bool:
        return any(self.adviser.is_possible(attack.name, each) for each in self._working_weapons)

    def _option_items(self, options: list[Option]) -> list[Item]:
        return list(option_items(self, options))

    def _submenu(self, title: str, items: list[Item], attacks: Sequence[Action] = ()) -> Item:
        """The line for a submenu. Its `attacks` are slow to score, so that waits until it opens."""
        lines = [(item.label, not item.refusal) for item in items]
        lines += [(_label(action), self._is_possible(action)) for action in attacks]

        def detail(width: int) -> Iterator[Line]:
            yield ruled(title, width)
            yield Text(", ").join(text(label, "" if ready else "faint") for label, ready in lines)

        def submenu() -> Prompt:
            return self.open_menu(title, [*items, *map(self._power_attack_item, attacks)])

        count = sum(1 for _, ready in lines if ready)
        note = text(f"{count} of {len(lines)} ▸", "faint")
        answers = tuple(answer for item in items for answer in item.answers)
        return Submenu(title, submenu, note, detail=detail, answers=answers)

    def suggest(self, answer: SeatAnswer) -> str:
        if not isinstance(answer, Order):
            return super().suggest(answer)
        self.host.open(OrderEditor(self.host, self.adviser, answer))
        return f"{answer.action} with {answer.weapon}" if answer.weapon else answer.action

    def _suggestion(self) -> int:
        """The line to start on. If nothing is worth doing, it is the Pass, where there is one."""
        best = self.adviser.first_choice(self._proposals)
        if best is None or (best.worth is Worth.POINTLESS and self.turn.may_pass):
            return len(self.menu.items) - 1
        return self._proposals.index(best)

    def is_pointless(self, item: Item) -> bool:
        options = [option for option in self.turn.options if option.id in item.answers]
        if options:
            return all(each.purpose is Purpose.ESCAPE or not each.urgent for each in options)
        return any(item is each for each in self._pointless)

    @property
    def _order(self) -> Order | None:
        place = self.menu.cursor
        return self._proposals[place].order if place < len(self._proposals) else None

    def likely_next(self, last: str) -> Iterator[Prompt]:
        yield from super().likely_next(last)
        if self._order and not self.turn.why_not(self._order):
            yield OrderEditor(self.host, self.adviser, self._order, is_ahead=True)

    def board_view(self) -> BoardView:
        return plan_view(self.turn, self._order) if self._order else super().board_view()

    def in_full(self, width: int) -> Iterable[Line]:
        if self._order:
            return plan_in_full(self.host, self.turn, self._order, width)
        return self.detail(width)
