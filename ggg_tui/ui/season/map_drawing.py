"""Draws an Arc's map: a column for each step, a row for each lane, and the ways between."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.season.battles.aftermath import reward_now
from ggg_tui.season.map.route import BATTLES, COLUMNS, COLUMNS_AN_EPISODE, Risk, Stop, StopKind
from ggg_tui.season.map.travel import is_odd_scene, is_on_the_way, known_kind, next_stops
from ggg_tui.season.run import Result, Run, Stage
from ggg_tui.ui.kit.text import clickable, fit, row, text

LEAST_LANE_ROWS = 2
RISK_TONES = {Risk.LOW: "good", Risk.MEDIUM: "notice", Risk.HIGH: "alarm"}
RESULT_MARKS = {
    Result.VICTORY: ("✓", "good"),
    Result.RETREAT: ("←", "notice"),
    Result.DEFEAT: ("✗", "alarm"),
}
_SHORT_NAMES = {
    StopKind.UNKNOWN: "?",
    StopKind.WORKSHOP: "Repair",
    StopKind.INFIRMARY: "Medics",
    StopKind.TRAINING: "Train",
    StopKind.INTELLIGENCE: "Intel",
}
_MISSION_NAMES = {"base": "Raid"}
_PRIZES = {"prototype": "Prototype", "part": "+1 part", "tuning": "Tuning", "standing": "{}"}
_PRIZES |= {"xp": "Extra XP", "ally": "An ally", "sabotage": "Sabotage"}
_BUS_JOINTS = {
    # By whether the joint has a line from above, to below, from the left and to the right.
    (False, True, True, False): "╮",
    (True, False, True, False): "╯",
    (True, False, True, True): "┴",
    (True, True, True, True): "┼",
}


def stop_name(run: Run, stop: Stop, width: int = 99) -> str:
    """What the map calls a stop, in a form that fits this width."""
    kind = known_kind(run, stop)
    if is_odd_scene(run, stop):
        return "Odd"
    if kind is StopKind.OPERATION:
        return _MISSION_NAMES.get(stop.mission, stop.mission.title())
    if kind is StopKind.BOSS:
        return run.boss_battle.boss if len(run.boss_battle.boss) <= width else "Boss"
    return kind.title() if len(kind) <= width else _SHORT_NAMES[kind]


def _prize(run: Run, stop: Stop) -> str:
    reward = reward_now(run, stop.reward) if run.living else stop.reward
    words = (words for key, words in _PRIZES.items() if key in reward)
    return next(words, "Scrap" if stop.reward else "").format(run.setting.standing)


def stop_summary(run: Run, stop: Stop) -> Text:
    """A stop's name, with a battle's risk and prize."""
    line = text(stop_name(run, stop), "strong")
    if stop.kind in BATTLES:
        prize = f", {words}" if (words := _prize(run, stop)) else ""
        line = Text.assemble(line, (f" ({stop.risk} risk{prize})", RISK_TONES[stop.risk]))
    return line


def map_rows(run: Run, lane_rows: int = LEAST_LANE_ROWS) -> int:
    return 1 + lane_rows * (1 + max(stop.lane for stop in run.route.stops))


class MapDrawing:
    """The map at one size, with the ways that lead on from the cursor picked out.

    An arrow points at each stop that can be taken now. With no cursor, a click opens nothing.
    """

    def __init__(
        self, run: Run, cursor: Stop | None, width: int, lane_rows: int = LEAST_LANE_ROWS
    ) -> None:
        self.run, self.route, self.cursor, self.lane_rows = run, run.route, cursor, lane_rows
        self.gap = lane_rows + 1
        self.label_width = (width - 1 - self.gap * (COLUMNS - 1)) // COLUMNS
        self.step = self.label_width + self.gap
        self.lanes = 1 + max(stop.lane for stop in self.route.stops)
        self._next = next_stops(run) if run.stage is not Stage.BATTLE else []
        starts = [cursor] if cursor else self._next
        self._onward = [each for start in starts for each in (start, *self.route.reachable(start))]
        self._open = [*self._next, *(each for s in self._next for each in self.route.reachable(s))]
        self._open += (
            s for s in self.route.stops if s.column > run.column and is_on_the_way(run, s)
        )

    def lines(self) -> Iterator[Text]:
        yield Text.assemble(" ", *map(self._episode_title, range(0, COLUMNS, COLUMNS_AN_EPISODE)))
        at = {stop.place: stop for stop in self.route.stops}
        for lane in range(self.lanes):
            for y in range(self.lane_rows):
                line = Text(" ")
                for column in range(COLUMNS):
                    stop, below = at.get((column, lane)), at.get((column, lane + 1))
                    if y == 0 and stop in self._next:
                        line = line[:-1] + text("►", "key")
                    line += self._label(stop, y) if stop else " " * self.label_width
                    line += self._ways(stop, below, y) if stop and stop.leads_to else " " * self.gap
                line.rstrip()
                yield line

    def _episode_title(self, column: int) -> Text:
        episode = self.route.episode_of(self.route.column(column)[0])
        title = text(f"Episode {episode}", "heading" if episode == self.run.episode else "faint")
        width = self.step * COLUMNS_AN_EPISODE
        if column + COLUMNS_AN_EPISODE < COLUMNS:
            return fit(title, width)
        return row(title, text(f" {self.run.boss_battle.boss}", "enemy"), width - self.gap)

    def _tone(self, stop: Stop) -> str:
        if stop is self.cursor:
            return "badge.acting"
        if stop.place in self.route.visited:
            return "squad"
        if stop in self._next:
            return "key"
        return "" if stop in self._open else "line"

    def _label(self, stop: Stop, y: int) -> Text:
        """One of a stop's rows: its name, then what else there is room to say."""
        width = self.label_width
        if y == 0:
            name = text(stop_name(self.run, stop, width), self._tone(stop))
            rest = width - name.cell_len
            way = "─" * rest if stop.leads_to else " " * rest
            if self.cursor:
                name = clickable(name, item=self.route.stops.index(stop))
            return name + text(way, self._way_tone(stop, stop.lane))
        notes = self._notes(stop)
        return fit(notes[y - 1] if y <= len(notes) else "", width)

    def _notes(self, stop: Stop) -> list[Text]:
        if stop is self.route.here:
            return [text("here", "squad")]
        if stop.place in self.route.visited:
            results = {each.episode: each.result for each in self.run.battles}
            result = results.get(self.route.episode_of(stop)) if stop.kind in BATTLES else None
            return [text(*RESULT_MARKS[result]) if result else text("✓", "squad")]
        if stop not in self._open:
            return []
        if stop.kind in BATTLES:
            risk = text(stop.risk.title(), RISK_TONES[stop.risk])
            return [risk, text(_prize(self.run, stop), "faint")]
        return [text("byway", "genre")] if stop.opened_by else []

    def _way_tone(self, stop: Stop, lane: int) -> str:
        visited = self.route.visited
        if stop.place in visited and (stop.column + 1, lane) in visited:
            return "squad"
        return "strong" if stop in self._onward else "line"

    def _ways(self, stop: Stop, below: Stop | None, y: int) -> Text:
        """One row of the gap after a stop, with its ways and those of the stop below."""
        if stop.column == COLUMNS - 2:
            return self._ways_to_boss(stop, y)
        if y == 0:
            return text("─" * self.gap, self._way_tone(stop, stop.lane))
        cells = [Text(" ") for _ in range(self.gap)]
        if stop.lane + 1 in stop.leads_to:
            cells[y] = text("╲", self._way_tone(stop, stop.lane + 1))
        if below and stop.lane in below.leads_to:
            x = self.lane_rows - y
            cells[x] = text("╱" if cells[x].plain == " " else "╳", self._way_tone(below, stop.lane))
        return Text.assemble(*cells)

    def _ways_to_boss(self, stop: Stop, y: int) -> Text:
        """Every lane leads to each approach to the Boss, so they all join one upright line."""
        half, tone = self.gap // 2, self._way_tone(stop, stop.leads_to[0])
        goes_down, goes_on = stop.lane < self.lanes - 1, stop.lane in stop.leads_to
        if y:
            return text(("│" if goes_down else " ").rjust(half + 1).ljust(self.gap), "strong")
        joint = _BUS_JOINTS.get((stop.lane > 0, goes_down, True, goes_on), "┼")
        return text("─" * half, tone) + text(
            joint.ljust(self.gap - half, "─" if goes_on else " "), "strong"
        )
