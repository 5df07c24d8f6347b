"""The screen that sets a Season up: the squad, the players, the length and the seed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from attrs import define
from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data.content import Content
from ggg_tui.data.library import units
from ggg_tui.party.party_file import PartyFile
from ggg_tui.play.lobby import MAX_SEAT_NAME
from ggg_tui.season import new_run
from ggg_tui.season.campaign import LEAST_SQUAD, MOST_SQUAD, why_not_join
from ggg_tui.season.campaign_list import campaign_by_key
from ggg_tui.season.progress import unlocks
from ggg_tui.season.progress.ranks import ladder
from ggg_tui.season.progress.squads import Squad, all_squads, may_play_daily, set_rank_and_squad
from ggg_tui.season.run import LENGTHS, OWN_RANKS, Run
from ggg_tui.season.season import Season
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_list import caught_up_profile, listed_runs
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.hangar.house_rules import HouseRulesSwitch
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.question import TextQuestion, ask_for_a_seed
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.help import SEASONS
from ggg_tui.ui.menus.intents import intents_item
from ggg_tui.ui.menus.party_choice import party_choice_item
from ggg_tui.ui.menus.variants import Names, variants_item
from ggg_tui.ui.season.hub import SeasonHub
from ggg_tui.ui.season.start_details import line_up, lock_notice, quirks, rank_details

MIN_HEIGHT_FOR_PICTURES = 32
_DAILY = "Everyone who plays today's seed meets the same Scenes. The day is Greenwich's."
_PARTY = (
    "A GM's party can go in place of a squad, with its XP, wounds and debts. Its file does not "
    "change. The enemy grows with it, and the run opens no rank or squad."
)


@define
class SeasonOptions:
    """The choices for a new Season that the command line has made."""

    seed: int | None = None
    daily: bool = False
    episodes: int = LENGTHS[0]
    squad: tuple[str, ...] = ()
    variants: Names = ()
    open_intents: bool = True
    rank: int = 0
    ready: str = ""  # A ready squad's name, in place of `squad`.
    party: new_run.Veterans | None = None  # In place of either.


class NewSeason(Chooser):
    menu_title = "Muster"
    help_topic = SEASONS

    def __init__(self, campaign: str, options: SeasonOptions) -> None:
        super().__init__()
        self.campaign, self.setting = campaign, campaign_by_key(self.content, campaign)
        self.squads = all_squads(self.setting)
        self.heading = f"A Season of {self.setting.name}"
        self.seed = fresh_seed() if options.seed is None else options.seed
        self.seed_is_chosen = options.seed is not None
        self.rank = min(options.rank, len(ladder(self.setting)))
        self.daily, self.episodes = options.daily, options.episodes
        self.ready = (
            None if options.squad else self.squads[options.ready or next(iter(self.squads))]
        )
        self.squad = list(self.ready.units if self.ready else options.squad)
        self.ready = self.ready or self._plain_squad()
        self.players, self.variants = [new_run.SOLO], options.variants
        self.open_intents, self.party = options.open_intents, options.party
        self._profile = caught_up_profile(listed_runs(self.content))
        self._past, self._asked_rank = self._profile.past, self.rank
        self.menu.footer = self._profile.problem
        known = units(self.content).items()
        eligible = {name: each for name, each in known if not why_not_join(each)}
        self._listed = list(dict.fromkeys((*options.squad, *eligible)))
        others = {
            *options.squad,
            *(n for each in self.squads.values() for n in each.units),
        } - eligible.keys()
        self._units = eligible | {n: new_run.load_unit(self.content, n).sheet for n in others}
        self._house_rules = HouseRulesSwitch(self, self._reread)

    def _reread(self, content: Content) -> None:
        """Show each unit with its new numbers. Begin says so if one is no longer legal."""
        listed = units(content)
        for name in self._units:
            with suppress(InputError):
                self._units[name] = listed.get(name) or new_run.load_unit(content, name).sheet

    def items(self) -> Iterator[Item]:
        def line(label: str, act: Callable[[], None], value: object) -> Item:
            return Item(label, act, text(str(value), "notice"), detail=self._summary)

        def dial_line(label: str, turn: Callable[[int], None], value: object) -> Item:
            return dial(label, text(str(value), "notice"), turn, self._summary)

        begin = text("Begin", "strong")
        yield Item(begin, self._begin, refusal=self._why_not_begin, detail=self._summary)
        squad = text(
            self.ready.name if self.ready else "your own", "faint" if self._is_locked else "notice"
        )
        party = party_choice_item(self, self.party.party if self.party else "", self._take, _PARTY)
        yield party if self.party else dial("Squad", squad, self._turn_squad, self._summary)
        hardships = partial(rank_details, self.setting, self.rank, self._open_rank)
        yield dial("Rank", text(str(self.rank), "notice"), self._turn_rank, hardships)
        yield dial_line("Episodes", self._turn_length, self.episodes)
        daily = text("yes", "notice") if self.daily else text("no", "faint")
        if not self.party:
            yield Item("The daily run", self._toggle_daily, daily, detail=Explained(_DAILY))
        yield line("Seed", self._ask_for_a_seed, self._seed)
        if self.party:
            yield from (variants_item(self, self), *self._house_rules.items(), intents_item(self))
            return
        yield dial_line("Players", self._turn_players, len(self.players))
        for place, name in enumerate(self.players if len(self.players) > 1 else ()):
            yield line(f"  Seat {place + 1}", partial(self._ask_for_a_name, place), name)
        yield from (
            variants_item(self, self),
            *self._house_rules.items(),
            intents_item(self),
            party,
        )
        for name in self._choosable:
            sheet = self._units[name]
            tick = ("■ ", "squad") if name in self.squad else ("□ ", "faint")
            toggle, detail = partial(self._toggle, name), partial(outline, self.content, sheet)
            yield Item(Text.assemble(tick, name), toggle, detail=detail)

    @property
    def _seed(self) -> int:
        return new_run.daily_seed() if self.daily else self.seed

    def _is_open(self, squad: Squad) -> bool:
        return self.game.settings.unlock_all or unlocks.is_open(squad, self._past)

    @property
    def _is_locked(self) -> bool:
        return self.ready is not None and not self._is_open(self.ready)

    @property
    def _open_rank(self) -> int:
        if self.game.settings.unlock_all:
            return len(ladder(self.setting))
        return unlocks.open_rank(self._past, self.setting)

    @property
    def _choosable(self) -> list[str]:
        """The units for a squad of the player's own: the listed ones, and those of open squads."""
        opened = (n for each in self.squads.values() if self._is_open(each) for n in each.units)
        return list(dict.fromkeys((*self._listed, *opened)))

    @property
    def _why_not_begin(self) -> str | None:
        if self.party:
            return None
        if self._is_locked:
            return "the squad is locked"
        if self.daily and self.rank > OWN_RANKS:
            return f"daily ranks end at {OWN_RANKS}"
        if self.daily and self.ready and not may_play_daily(self.setting, self.ready):
            return "not a daily squad"
        if not LEAST_SQUAD <= len(self.squad) <= MOST_SQUAD:
            return f"take {LEAST_SQUAD} to {MOST_SQUAD} units"
        return "too many players" if len(self.players) > len(self.squad) else None

    def _take(self, file: PartyFile | None) -> None:
        veterans = file.read().veterans() if file else None
        if veterans:
            new_run.check_veterans(veterans)
            self.daily = False
        self.party, self.menu.cursor = veterans, 0

    def _new_run(self) -> Run:
        content, campaign, seed = self.content, self.campaign, self._seed
        if self.party:
            return new_run.create_for(
                content, campaign, self.party, seed, self.episodes, self.variants
            )
        drafts = [new_run.load_unit(content, name) for name in self.squad]
        return new_run.create(
            content, campaign, drafts, seed, self.episodes, self.players, self.variants, self.daily
        )

    def _begin(self) -> None:
        run = self._new_run()
        run.open_intents = self.open_intents
        if not (self.daily or self.seed_is_chosen):
            run.stale = self._profile.stale
        set_rank_and_squad(run, self.rank, None if self.party else self.ready)
        self.game.push_over_base(SeasonHub(Season.begin(run, seasons_folder())))

    def _turn_squad(self, by: int) -> None:
        self.ready = self.squads[cycled(self.ready.name if self.ready else "", self.squads, by)]
        self.squad = list(self.ready.units)

    def _turn_rank(self, by: int) -> None:
        if not (highest := max(self._open_rank, self._asked_rank, self.rank)):
            raise InputError(f"Win a Season of {self.setting.name} to open rank 1.")
        self.rank = cycled(self.rank, range(highest + 1), by)

    def _turn_length(self, by: int) -> None:
        self.episodes = cycled(self.episodes, LENGTHS, by)

    def _toggle_daily(self) -> None:
        self.daily = not self.daily

    def _toggle(self, name: str) -> None:
        if name in self.squad:
            self.squad.remove(name)
        else:
            self.squad.append(name)
        self.squad = [each for each in self.squad if each in self._choosable]
        self.ready = self._plain_squad()

    def _plain_squad(self) -> Squad | None:
        """The ready squad with the chosen units. One with a quirk is taken only by its name."""
        plain = (each for each in self.squads.values() if each.feat is None)
        return next((each for each in plain if {*each.units} == {*self.squad}), None)

    def _turn_players(self, by: int) -> None:
        most = max(1, min(MOST_SQUAD, len(self.squad)))
        count = cycled(len(self.players), range(1, most + 1), by)
        self.players = [f"Player {n + 1}" for n in range(count)] if count > 1 else [new_run.SOLO]

    def _ask_for_a_seed(self) -> None:
        def accept(seed: int) -> None:
            self.seed, self.seed_is_chosen, self.daily = seed, True, False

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

    def _party_summary(self, party: new_run.Veterans, width: int) -> Iterator[Line]:
        yield ruled(party.party, width)
        if self.size.height >= MIN_HEIGHT_FOR_PICTURES:
            yield from line_up(self.content, [member.sheet for member in party.members], width)
        for member in party.members:
            career = f", {member.name}, {member.draft.build.xp} XP"
            yield Text.assemble(
                (member.sheet.name, "squad"), career, (f" ({member.player})", "notice")
            )
        yield text(f"\n{_PARTY}", "faint")

    def _summary(self, width: int) -> Iterator[Line]:
        if self.party:
            yield from self._party_summary(self.party, width)
            return
        yield ruled(self.ready.name if self.ready else "Your own squad", width)
        if self.ready and self._is_locked:
            yield from lock_notice(self.ready, self._past)
        if self.size.height >= MIN_HEIGHT_FOR_PICTURES:
            yield from line_up(
                self.content, [self._units[n] for n in self.squad[:MOST_SQUAD]], width
            )
        for place, name in enumerate(self.squad):
            sheet = self._units[name]
            assert sheet.pilot
            owner = f" ({self.players[place % len(self.players)]})" if len(self.players) > 1 else ""
            yield Text.assemble((sheet.name, "squad"), f", {sheet.pilot.name}", (owner, "notice"))
        if self.ready and self.ready.feat:
            yield from quirks(self.ready, self.setting)
            return
        arcs = "two Arcs, in about an hour" if self.episodes == LENGTHS[0] else "four Arcs"
        yield f"\n{self.episodes} Episodes make {arcs}. A Boss ends each Arc."
        count = sum(map(self._is_open, self.squads.values()))
        ranks = f", and ranks up to {self._open_rank}" if self._open_rank else ""
        yield text(f"Open to you: {count} of {len(self.squads)} squads{ranks}.", "good")
        yield text(
            "\nEnter on a unit takes it or leaves it. Those that you build in the hangar "
            "are here too. The enemy is matched to whoever goes.",
            "faint",
        )
