"""What a battle's screen does for a human GM."""

from collections.abc import Callable
from functools import partial

from ggg_tui.common.errors import InputError
from ggg_tui.data.operation import GM
from ggg_tui.play.editing import would_end
from ggg_tui.play.match import Match
from ggg_tui.play.undo import take_back
from ggg_tui.records.narration import Narrator
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.edits.course import CallTest
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.windows import Reaction
from ggg_tui.ui.battle.base_screen import BaseBattleScreen
from ggg_tui.ui.battle.edits.menu import GmMenu
from ggg_tui.ui.battle.edits.newcomers import Newcomers
from ggg_tui.ui.battle.edits.surprises import SurpriseList
from ggg_tui.ui.battle.gm_choices import HandoversOff, remember_choices
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.header import seat_badge
from ggg_tui.ui.battle.prompts.examine import Examine
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, joined, text


class EditingScreen(BaseBattleScreen):
    """The part of the screen of a battle being played that opens the GM's menu and makes edits."""

    match: Match
    is_private = False  # Whether the players have been sent away from the screen.
    # Whether handovers are off, and the GM has said on this screen that nobody else can see it.
    shows_secrets = False

    def go_on(self, *, undone: bool = False) -> None:
        """Close every prompt, show what has happened, and ask again."""
        raise NotImplementedError

    @property
    def gm_menu(self) -> GmMenu | None:
        return next((each for each in self.prompts if isinstance(each, GmMenu)), None)

    def edit_commands(self) -> Commands:
        if menu := self.gm_menu:
            return {"edit": Command(partial(self._close, menu)), "undo": Command(menu.open_undo)}
        return {"edit": Command(self._open_menu, "GM")} if self.record.takes_edits else {}

    def _close(self, menu: GmMenu) -> None:
        del self.prompts[self.prompts.index(menu) :]

    def _open_menu(self) -> None:
        """Open it on the unit that is being examined, or else the one that the prompt is about."""
        prompt, decision = self.prompts[-1], self.match.decision
        likely = [self.board_view.subject] if isinstance(prompt, Examine) else []
        if isinstance(decision, Reaction):
            likely += decision.moment.target, decision.unit
        elif isinstance(decision, Pick):
            likely.append(decision.subject)
        present = [unit.id for unit in prompt.battle.present]
        unit = next(key for key in (*likely, self.board_view.actor, *present) if key in present)
        self.open(GmMenu(self, self.prompts[0].battle, unit))

    def edit(self, edit: Edit) -> None:
        if reason := edit.why_not(self.match.battle):
            raise InputError(f"That cannot be done: {reason}.")
        if would_end(self.match, edit):
            words = "This ends the battle. You can still undo it from the debrief."
            give = partial(self._give, edit)
            self.app.push_screen(Question("End the battle?", words, "end it", give))
        else:
            self._give(edit)

    def _give(self, edit: Edit) -> None:
        self.skipping.clear()
        self.match.answer(edit)
        self._announce()
        self.go_on()

    def take_back(self, step: int, fresh_dice: bool) -> None:
        take_back(self.match, step, fresh_dice=fresh_dice)
        self._announce()
        self.go_on(undone=True)

    def _announce(self, *, result: bool = False) -> None:
        """Show the log's sentence for the edit that has just been given, or a Test's result."""
        battle, step = self.match.battle, self.record.steps[-1]
        lines = list(Narrator(battle.setup, battle.state, brief=True).tell(step.events))
        self.news = lines[-1 if result or isinstance(step.answer, CallTest) else 0].plain

    def _in_private(self, act: Callable[[], object]) -> None:
        """Do something that shows the GM's secrets, once the players have looked away."""
        if self.is_private or not self.match.hands_over:
            act()
        else:
            badge = seat_badge(self.record, GM)
            self.app.push_screen(Handover(badge, act, may_decline=True, closes_first=True))

    def choose_newcomer(self, chosen: Callable[[Sheet | str], None]) -> None:
        self._in_private(self.opens(Newcomers, self.match, chosen))

    def choose_surprise(self) -> None:
        self._in_private(self.opens(SurpriseList, self.match, self.edit))

    def toggle_handovers(self) -> None:
        def toggle() -> None:
            self._switch_handovers()
            self.go_on()

        self._in_private(toggle)

    def _switch_handovers(self) -> None:
        self.match.toggle_handovers()
        self.shows_secrets = not self.match.hands_over
        off = "Handovers are off. The players can follow with ggg watch."
        self.news = off if self.shows_secrets else "Handovers are on."
        remember_choices(self.game, self.record.seats)

    def ask_who_is_looking(self) -> bool:
        """If the battle has opened with handovers off, ask first. Returns whether it does."""
        if self.match.hands_over or self.shows_secrets or self.match.outcome:
            return False
        show_secrets = partial(setattr, self, "shows_secrets", True)
        self.app.push_screen(HandoversOff(show_secrets, self._switch_handovers))
        return True

    def header_badge(self) -> Line:
        badge = super().header_badge()
        return (
            joined((text(" Secrets shown ", "banner"), badge), " ") if self.shows_secrets else badge
        )
