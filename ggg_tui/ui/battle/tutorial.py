"""The battle screen of a tutorial mission, with the coaching under its menus."""

from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.data.goals import briefing_notes
from ggg_tui.data.missions import Mission, missions
from ggg_tui.gm.advice import Proposal
from ggg_tui.play.results import best_results
from ggg_tui.play.tutorial import MissionMatch
from ggg_tui.records.crash_report import Input
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle.prompts.base import Prompt
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.kit.lettering import large
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, centred, ruled, text, wrapped

# Where the last mission leads: the label of a menu line, and its route.
NEXT_STEPS = {"A first operation": "Quick battle", "A Season": "Season"}
_NO_ANSWER = "The answer is out of reach from here. Start again, and ask sooner."


def _lettering(word: str, role: str, width: int) -> list[Line]:
    return ["", *(centred(text(line, role), width) for line in large(word))]


class MissionMenu(TurnMenu):
    """A Turn's menu that gives nothing away: it starts at the top, and proposes plain orders."""

    def _weapon_proposal(self, gear: Gear) -> Proposal:
        return self.adviser.best(ATTACK, gear.name)

    def _add(self, item: Item, proposal: Proposal) -> None:
        if not (proposal.order.weapon or proposal.refusal):
            plans = self.turn.plans(proposal.order.moving(None))
            proposal = Proposal(min(plans, key=self._plainness).order, proposal.score)
            item = self._action_item(proposal)
        super()._add(item, proposal)

    def _plainness(self, plan: Plan) -> tuple[int, ...]:
        """A sort key that puts standing still first, and then one step straight at the enemy."""
        unit, to = self.turn.unit, plan.order.to
        if to is None:
            return ()
        gap = min(to.distance(foe.zone) for foe in self.battle.enemies(unit))
        return len(plan.route.path), abs(to.y - unit.zone.y), gap

    def _suggestion(self) -> int:
        return next((place for place, item in enumerate(self.menu.items) if not item.refusal), 0)


class MissionScreen(BattleScreen):
    extra_rows = 3
    offers_to_finish = False
    match: MissionMatch

    def __init__(self, mission: Mission, *, briefed: bool = False) -> None:
        super().__init__(MissionMatch(self.game.content, mission))
        self.mission = mission
        self._briefed = briefed
        self._coaching = Text()

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Panel(lambda width, _: wrapped([self._coaching], width), id="coaching")

    def restart_input_log(self, save: Callable[[], str], *inputs: Input) -> None:
        """Keep the input log from the title, since a save would not open as a mission."""

    def _coach(self, heading: str, words: str, role: str = "heading") -> None:
        self._coaching = Text.assemble((f"{heading} ", role), self.game.keymap.fill_in(words))

    def _prompt_for(self, decision: SeatRequest, battle: Battle) -> Prompt:
        if not self._briefed:
            self._coach(f"{self.mission.topic}.", self.mission.setup.briefing)
            return self._menu_of("Briefing", [Item("Begin", self._begin, detail=self._goal)])
        if step := self.match.step:
            self._coach("Coach:", step.maim_coach if isinstance(decision, Pick) else step.coach)
        if isinstance(decision, Turn):
            return MissionMenu(self, decision.within(battle))
        return super()._prompt_for(decision, battle)

    def _menu_of(self, title: str, items: list[Item]) -> Prompt:
        battle = self._snapshot()
        return Prompt(self, battle, self.mission.setup.starters[0].id, Menu(title, items))

    def _goal(self, width: int) -> Iterator[Line]:
        setup = self.mission.setup
        yield ruled("Goal", width)
        yield text(f"{setup.goal}.", "strong")
        yield from briefing_notes(setup)
        yield self.game.keymap.fill_in("If you are stuck, press {hint} for a hint.")

    def _begin(self) -> None:
        assert self.match.decision
        self._briefed = True
        self._ask(self.match.decision)

    def _give_hint(self) -> None:
        answer, step = self.match.winning_answer(), self.match.step
        if not self._briefed:
            self._begin()
        if answer is None:
            self._coach("Hint:", _NO_ANSWER, "notice")
            return
        del self.prompts[1:]
        words = self.prompts[0].suggest(answer)
        if isinstance(answer, Order):
            words += f" on {self.match.battle[answer.target].name}" if answer.target else ""
            words += f" {'from' if answer.target else 'to'} {answer.to}" if answer.to else ""
        self._coach(f"Hint: {words}.", step.why if step else "", "good")

    def conclude(self) -> None:
        """Stay on the last position, with the verdict and a menu of where to go."""
        won, every = self.match.won, missions(self.content)
        again = Item("Try again", self._again)
        if not won:
            items = [again]
        elif later := every[every.index(self.mission) + 1 :]:
            items = [Item(f"Next: {later[0].topic}", partial(self._play, later[0]))]
        else:
            items = [Item(label, partial(self._leave_for, to)) for label, to in NEXT_STEPS.items()]
        if won:
            self.match.save_win()
            self.error = best_results.warning
        title = "Mission complete" if won else "Mission failed"
        word, role = ("VICTORY", "good") if won else ("DEFEAT", "alarm")
        items.append(Item("All missions", self.game.back))
        for item in items:
            item.detail = partial(_lettering, word, role)
        self._coach(f"{title}.", self.match.verdict, role)
        self._recap = []
        self.prompts = [self._menu_of(title, items)]
        self.redraw()

    def _play(self, mission: Mission, *, briefed: bool = False) -> None:
        self.game.back()
        self.app.push_screen(MissionScreen(mission, briefed=briefed))

    def _again(self) -> None:
        self._play(self.mission, briefed=True)

    def _leave_for(self, route: str) -> None:
        self.game.back_to_base()
        self.game.open_route(route)

    def commands(self) -> Commands:
        commands = super().commands()
        dropped = ["autopilot", "seats", "reflexes"]
        dropped += ["hint", "undo", "threats"] if self.match.outcome else []
        commands = {name: each for name, each in commands.items() if name not in dropped}
        first = {"hint": commands["hint"]} if "hint" in commands else {}
        keys = self.game.keymap.changeable
        # A player may have given this key to a command of battle, as the two meet nowhere else.
        if self.prompts and all(keys.get(name) != keys["rematch"] for name in commands):
            hint = "restart" if self._briefed and len(self.prompts) == 1 else ""
            first["rematch"] = Command(self._again, hint, "Start the mission again")
        if self.match.outcome or not self._briefed:
            first["back"] = Command(self.game.back, "missions")
        return first | commands
