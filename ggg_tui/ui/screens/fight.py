"""A battle being played. It asks a person when one is needed, and otherwise lets the match run."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

from textual import events, work

from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.match import Match
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.requests import Decision, Formation, Pick
from ggg_tui.rules.threats import threats
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction
from ggg_tui.ui.battle.animation import frames
from ggg_tui.ui.battle.scene import Mark, Scene
from ggg_tui.ui.prompts.base import Prompt
from ggg_tui.ui.prompts.examine import Examine
from ggg_tui.ui.prompts.formation import FormationPrompt
from ggg_tui.ui.prompts.pick import PickPrompt
from ggg_tui.ui.prompts.reaction import ReactionPrompt
from ggg_tui.ui.prompts.turn_menu import TurnMenu
from ggg_tui.ui.screens.base import Command, Commands
from ggg_tui.ui.screens.battlefield import Battlefield
from ggg_tui.ui.screens.debrief import Debrief
from ggg_tui.ui.screens.page import Page
from ggg_tui.ui.screens.reflexes import Reflexes
from ggg_tui.ui.text import Line, ruled, text


class Fight(Battlefield):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        people = [seat.id for seat in match.seats.values() if not seat.ai]
        self.viewer = people[0] if people else next(iter(match.seats))
        self.prompts: list[Prompt] = []
        self.scene = Scene(self._snapshot())
        self._told = list(match.record.events())
        self._untold: deque[tuple[Event, Battle | None]] = deque()
        self._skipping = asyncio.Event()
        self._threats: dict[str, dict[Zone, list[str]]] | None = None
        match.watcher = self._witness

    def on_mount(self) -> None:
        self.complaint = " ".join(self.match.notices)
        self._play_on()

    # The match.

    def _snapshot(self) -> Battle:
        return self.match.view_of(self.viewer).fork()

    def _witness(self, event: Event) -> None:
        shown = self.game.tempo and not self._skipping.is_set()
        self._untold.append((event, self._snapshot() if shown else None))

    def answer(self, answer: SeatAnswer) -> None:
        self.prompts.clear()
        self._skipping.clear()
        self.match.answer(answer)
        self._play_on()

    @work(exclusive=True)
    async def _play_on(self) -> None:
        match = self.match
        await self._tell()
        while choice := await asyncio.to_thread(match.automatic):
            match.answer(choice.answer, by_hand=False, why=choice.why)
            await self._tell()
        if match.decision is None:
            self.game.begin(Debrief(match, self.viewer))
        else:
            self._threats = None if self._threats is None else {}
            self.prompts = [self._prompt_for(match.decision)]
            self.redraw()

    async def _tell(self) -> None:
        while self._untold:
            event, battle = self._untold.popleft()
            self._told.append(event)
            for frame in frames(event, battle) if battle else ():
                if not self._skipping.is_set():
                    self.scene = frame.scene
                    self.redraw()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(
                            self._skipping.wait(), frame.seconds * self.game.tempo
                        )
        battle = self._snapshot()
        self.scene = Scene(battle, battle.state.actor.id if battle.state.actor else "")
        self.redraw()

    def _prompt_for(self, decision: Decision) -> Prompt:
        battle = self.match.view_of(decision.seat)
        match decision:
            case Turn():
                return TurnMenu(self, decision.within(battle))
            case Reaction():
                return ReactionPrompt(self, battle, decision)
            case Pick():
                return PickPrompt(self, battle, decision, str(Veteran().pick(decision, battle)[0]))
        assert isinstance(decision, Formation)
        return FormationPrompt(self, battle, decision)

    # Keys and clicks.

    def open(self, prompt: Prompt) -> None:
        self.prompts.append(prompt)

    def commands(self) -> Commands:
        if not self.prompts:
            return {"quit": Command(self.game.back)}
        prompt = self.prompts[-1]
        commands = prompt.commands()
        if len(self.prompts) > 1:
            commands["back"] = Command(self.prompts.pop, "back")
        looking = isinstance(prompt, Examine)
        return commands | {
            "details": Command(self._show_details, "" if looking else "details"),
            "examine": Command(self.prompts.pop) if looking else Command(self._examine, "examine"),
            "threats": Command(self._toggle_threats, "threats"),
            "log": Command(self.show_log, "log"),
            "quit": Command(self.game.back, "leave"),
            "reflexes": Command(self._show_reflexes, "reactions"),
        }

    def on_key(self, event: events.Key) -> None:
        self._skipping.set()

    def on_mouse_down(self) -> None:
        self._skipping.set()

    def pick(self, place: int) -> None:
        if self.prompts:
            self.prompts[-1].pick(place)

    def clicked(self, zone: Zone) -> None:
        if self.prompts:
            self.prompts[-1].clicked(zone)

    def _show_details(self) -> None:
        self.app.push_screen(Page("Details", self.prompts[-1].in_full))

    def _examine(self) -> None:
        battle, scene = self.prompts[-1].battle, self.scene
        start = battle[scene.subject].zone if scene.subject else scene.focus or Zone(0, 0)
        self.open(Examine(self, battle, scene.actor, start))

    def _toggle_threats(self) -> None:
        self._threats = {} if self._threats is None else None

    def _show_reflexes(self) -> None:
        self.app.push_screen(Reflexes(self.match, self.viewer))

    # Drawing.

    def redraw(self) -> None:
        if self.prompts:
            self.scene = self.prompts[-1].scene()
            self._overlay_threats()
        if self.match.save and self.match.save.error:
            self.scene.banner = f"NOT SAVED. {self.match.save.error}"
        super().redraw()

    def _overlay_threats(self) -> None:
        if self._threats is None:
            return
        scene, battle = self.scene, self.scene.battle
        ours = [unit for unit in battle.present if unit.seat == self.viewer]
        unit = next((u for u in ours if u.id in (scene.actor, scene.subject)), next(iter(ours)))
        if unit.id not in self._threats:
            self._threats[unit.id] = threats(battle, unit)
        for zone, foes in self._threats[unit.id].items():
            scene.marks[zone], scene.labels[zone] = Mark.THREAT, f"!{len(foes)}"
        unseen = ", or more: some are unseen" * any(u.sheet.unseen for u in battle.enemies(unit))
        scene.banner = f"!N: that many enemies could attack {unit.id} there{unseen}"

    def whose(self) -> Line:
        decision, actor = self.match.decision, self.scene.battle.state.actor
        seat = decision.seat if self.prompts and decision else actor.seat if actor else self.viewer
        side = self.match.record.setup.side_of(seat)
        return text(f" {self.match.seats[seat].name} ", f"badge.{side}")

    def told(self) -> Sequence[Event]:
        return self._told

    def menu_lines(self, width: int, height: int) -> Iterable[Line]:
        if self.prompts:
            return self.prompts[-1].menu.lines(width, height)
        actor = self.scene.battle.state.actor
        return ruled(actor.name if actor else "", width), text(" Any key skips ahead.", "faint")

    def detail_lines(self, width: int) -> Iterable[Line]:
        return self.prompts[-1].detail(width) if self.prompts else ()
