"""The screens that brief an Episode's operation and fight it."""

from collections.abc import Callable

from ggg_tui.play.finishing import Finish
from ggg_tui.play.match import Match
from ggg_tui.records.crash_report import Input
from ggg_tui.records.record import NOTHING_AHEAD, Ahead, SeatAnswer
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import Unit
from ggg_tui.season.battles.aftermath import must_win, standing_cost
from ggg_tui.season.battles.offers import Offer
from ggg_tui.season.battles.rivals import has_ejected
from ggg_tui.season.loot import salvage
from ggg_tui.season.run import Result, Run
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.salvage_text import Carried
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus.briefing import Briefing
from ggg_tui.ui.season.input_log import restart_season_log
from ggg_tui.ui.season.screen import offer_to_catch_up


def can_end_the_season(run: Run) -> bool:
    """Whether a defeat in this Episode's battle would be the last."""
    return must_win(run) or standing_cost(run, Result.DEFEAT) >= run.standing


def stakes(run: Run) -> str:
    """What the player stands to lose in this Episode's battle."""
    if must_win(run):
        return "Anything but victory ends the Season."
    retreat, defeat = (
        f"lowers {run.setting.standing} by {cost}" if cost < run.standing else "ends the Season"
        for cost in (standing_cost(run, Result.RETREAT), standing_cost(run, Result.DEFEAT))
    )
    words = f"A retreat {retreat}. Defeat or conceding {defeat}."
    return f"{words} Either loses any pilot who is knocked out." if run.setting.ruthless else words


def withdrawals(run: Run) -> dict[Finish, str]:
    """The ways out of this Episode's battle that the Season survives, with the price of each."""
    if must_win(run):
        return {}
    results = {Finish.RETREAT: Result.RETREAT, Finish.CONCEDE: Result.DEFEAT}
    costs = {finish: standing_cost(run, result) for finish, result in results.items()}
    name = run.setting.standing
    return {each: f"costs {cost} {name}" for each, cost in costs.items() if cost < run.standing}


class SeasonBriefing(Briefing):
    switches_intents = False  # The run has chosen for all its battles.

    def __init__(self, season: Season, offer: Offer, setup: Setup) -> None:
        super().__init__(setup, ())
        self.season, self.offer = season, offer

    def launch(self) -> None:
        self.game.push_over_base(SeasonBattle(self.season, self.season.accept(self.offer)))


class SeasonBattle(BattleScreen):
    def __init__(self, season: Season, match: Match) -> None:
        super().__init__(match)
        self.season, self.stakes = season, stakes(season.run)
        self.offer.withdrawals = withdrawals(season.run)

    def carried(self, unit: Unit) -> Carried:
        run, starter = self.season.run, self.match.record.setup.starter(unit.id)
        if run.episode == run.episodes or not starter or starter.side is not Side.ENEMY:
            return None
        return {part.label: part.gear.area for part in salvage.carried(self.content, unit)}

    def restart_input_log(self, save: Callable[[], str], *inputs: Input) -> None:
        restart_season_log(self.game, self.season, save, *inputs)

    @property
    def save_error(self) -> str | None:
        return super().save_error or self.season.error

    def respond(self, act: Callable[[], object]) -> None:
        if not self._stop_if_overtaken():
            super().respond(act)

    def answer(self, answer: SeatAnswer, ahead: Ahead = NOTHING_AHEAD) -> None:
        if self.season.error:
            self.season.flush()
        super().answer(answer, ahead)

    def _stop_if_overtaken(self) -> bool:
        """Close the battle if another copy of the game has played on, and say whether it has."""
        save = self.match.save
        if save is None or not (save.overtaken or self.season.overtaken):
            return False
        self.workers.cancel_node(self)
        save.discard()
        offer_to_catch_up(self.game, self.season)
        return True

    def conclude(self) -> None:
        if not self._stop_if_overtaken():
            run, sequel = self.season.run, ""
            if run.terms and has_ejected(run, self.match.record):
                sequel = f"{run.terms.rival} gets away in the Core."
            self.season.settle(self.match)
            self.game.push_over_base(
                Debrief(self.match, self.viewer, in_season=True, sequel=sequel)
            )
