"""The screen that sets a Season up: the squad, the players, the length and the seed."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import define
from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data.library import units
from ggg_tui.play.lobby import MAX_SEAT_NAME
from ggg_tui.season import new_run
from ggg_tui.season.campaign import (
    LEAST_SQUAD,
    MOST_SQUAD,
    campaign_by_key,
    ready_squads,
    why_not_join,
)
from ggg_tui.season.folders import seasons_folder
from ggg_tui.season.run import LENGTHS
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.question import TextQuestion, ask_for_a_seed
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.help import SEASONS
from ggg_tui.ui.menus.intents import intents_item
from ggg_tui.ui.menus.variants import Names, variants_item
from ggg_tui.ui.season.hub import SeasonHub

_DAILY = "Everyone who plays today's seed meets the same Scenes. The day is Greenwich's."


@define
class SeasonOptions:
    """The choices for a new Season that the command line has made."""

    seed: int | None = None
    daily: bool = False
    episodes: int = LENGTHS[0]
    squad: tuple[str, ...] = ()
    variants: Names = ()
    open_intents: bool = True


class NewSeason(Chooser):
    menu_title = "Muster"
    help_topic = SEASONS

    def __init__(self, campaign: str, options: SeasonOptions) -> None:
        super().__init__()
        self.campaign, self.setting = campaign, campaign_by_key(self.content, campaign)
        self.squads = ready_squads(self.setting)
        self.heading = f"A Season of {self.setting.name}"
        self.seed = fresh_seed() if options.seed is None else options.seed
        self.daily, self.episodes = options.daily, options.episodes
        self.squad = list(options.squad) or list(next(iter(self.squads.values())))
        self.players, self.variants = [new_run.SOLO], options.variants
        self.open_intents = options.open_intents
        known = units(self.content).items()
        eligible = {name: each for name, each in known if not why_not_join(each)}
        named = {name: new_run.load_unit(self.content, name).sheet for name in options.squad}
        self._units = named | eligible

    def items(self) -> Iterator[Item]:
        def line(label: str, act: Callable[[], None], value: object) -> Item:
            return Item(label, act, text(str(value), "notice"), detail=self._summary)

        def dial_line(label: str, turn: Callable[[int], None], value: object) -> Item:
            return dial(label, text(str(value), "notice"), turn, self._summary)

        begin = text("Begin", "strong")
        yield Item(begin, self._begin, refusal=self._why_not_begin, detail=self._summary)
        yield dial_line("Squad", self._turn_squad, self._preset or "your own")
        yield dial_line("Episodes", self._turn_length, self.episodes)
        daily = text("yes", "notice") if self.daily else text("no", "faint")
        yield Item("The daily run", self._toggle_daily, daily, detail=Explained(_DAILY))
        yield line("Seed", self._ask_for_a_seed, self._seed)
        yield dial_line("Players", self._turn_players, len(self.players))
        for place, name in enumerate(self.players if len(self.players) > 1 else ()):
            yield line(f"  Seat {place + 1}", partial(self._ask_for_a_name, place), name)
        yield variants_item(self, self)
        yield intents_item(self)
        for name, sheet in self._units.items():
            tick = ("■ ", "squad") if name in self.squad else ("□ ", "faint")
            toggle, detail = partial(self._toggle, name), partial(outline, self.content, sheet)
            yield Item(Text.assemble(tick, name), toggle, detail=detail)

    @property
    def _seed(self) -> int:
        return new_run.daily_seed() if self.daily else self.seed

    @property
    def _preset(self) -> str:
        """The name of the campaign's ready-made squad that has the chosen units, if any."""
        squads = self.squads.items()
        return next((name for name, each in squads if {*each} == {*self.squad}), "")

    @property
    def _why_not_begin(self) -> str | None:
        if not LEAST_SQUAD <= len(self.squad) <= MOST_SQUAD:
            return f"take {LEAST_SQUAD} to {MOST_SQUAD} units"
        return "too many players" if len(self.players) > len(self.squad) else None

    def _begin(self) -> None:
        drafts = [new_run.load_unit(self.content, name) for name in self.squad]
        run = new_run.create(
            self.content,
            self.campaign,
            drafts,
            self._seed,
            self.episodes,
            self.players,
            self.variants,
            self.daily,
        )
        run.open_intents = self.open_intents
        self.game.push_over_base(SeasonHub(Season.begin(run, seasons_folder())))

    def _turn_squad(self, by: int) -> None:
        self.squad = list(self.squads[cycled(self._preset, self.squads, by)])

    def _turn_length(self, by: int) -> None:
        self.episodes = cycled(self.episodes, LENGTHS, by)

    def _toggle_daily(self) -> None:
        self.daily = not self.daily

    def _toggle(self, name: str) -> None:
        if name in self.squad:
            self.squad.remove(name)
        else:
            self.squad.append(name)

    def _turn_players(self, by: int) -> None:
        most = max(1, min(MOST_SQUAD, len(self.squad)))
        count = cycled(len(self.players), range(1, most + 1), by)
        self.players = [f"Player {n + 1}" for n in range(count)] if count > 1 else [new_run.SOLO]

    def _ask_for_a_seed(self) -> None:
        def accept(seed: int) -> None:
            self.seed, self.daily = seed, False

        words = "The same seed, squad and choices make the same Season."
        self.app.push_screen(ask_for_a_seed(words, self._seed, accept))

    def _ask_for_a_name(self, place: int) -> None:
        def accept(name: str) -> None:
            others = [*self.players[:place], *self.players[place + 1 :], "GM"]
            if fold(name) in map(fold, others):
                raise InputError("Another seat has that name.")
            self.players[place] = name

        name = self.players[place]
        self.app.push_screen(TextQuestion("Name", "Who sits here?", accept, name, MAX_SEAT_NAME))

    def _summary(self, width: int) -> Iterator[Line]:
        yield ruled(self._preset or "Your own squad", width)
        for place, name in enumerate(self.squad):
            sheet = self._units[name]
            assert sheet.pilot
            owner = f" ({self.players[place % len(self.players)]})" if len(self.players) > 1 else ""
            yield Text.assemble((sheet.name, "squad"), f", {sheet.pilot.name}", (owner, "notice"))
        arcs = "two Arcs, in about an hour" if self.episodes == LENGTHS[0] else "four Arcs"
        yield f"\n{self.episodes} Episodes make {arcs}. A Boss ends each Arc."
        yield text(
            "\nEnter on a unit takes it or leaves it. Those that you build in the hangar "
            "are here too. The enemy is matched to whoever goes, but two is harder than four.",
            "faint",
        )
