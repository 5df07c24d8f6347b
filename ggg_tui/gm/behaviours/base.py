"""`Behaviour`: the adjustments to the veteran's scores that make one unit fight unlike another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ggg_tui.gm.values import GENRE_VALUE

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ggg_tui.gm.bot import Choice
    from ggg_tui.gm.option_search import OptionSearch, ScoredOption
    from ggg_tui.gm.scored_orders import ScoredOrder
    from ggg_tui.gm.survey import Foe, Survey
    from ggg_tui.rules.actions.base import Plan
    from ggg_tui.rules.battle import Battle
    from ggg_tui.rules.grid import Zone
    from ggg_tui.rules.odds import Spread
    from ggg_tui.rules.requests import Pick
    from ggg_tui.rules.state import Unit
    from ggg_tui.rules.turn import Turn


class Behaviour:
    """Adjusts the scores of one unit, `survey.unit`. A subclass overrides only what it changes.

    A unit may have several Behaviours: their factors multiply and their bonuses add. A bonus is in
    score, where a whole Grunt is worth 1 and a Genre Point 0.15. Units share their Behaviours, so
    a Behaviour keeps no state.
    """

    def for_copy(self, name: str) -> Behaviour:
        """The Behaviour for a pack's copy, of this name, of the gear that it comes with."""
        return self

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        """Factor on the score of harming one of `survey.foes`. Above 1, the unit prefers it."""
        return 1.0

    def caution_factor(self, survey: Survey) -> float:
        """Factor on the unit's fear of being attacked. At 0 it ignores danger."""
        return 1.0

    def declared_factor(self, survey: Survey) -> float:
        """Factor on what its side loses to declared attacks. Above 1, it sooner stops to defend."""
        return 1.0

    def energy_price_factor(self, unit: Unit) -> float:
        """Factor on what the unit thinks Energy is worth. Below 1, it spends more freely."""
        return 1.0

    def genre_price_factor(self, unit: Unit) -> float:
        """Factor on what the unit thinks a Genre Point is worth. Above 1, it saves them."""
        return 1.0

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        """Score added for ending the Turn in this Zone."""
        return 0.0

    def has_zone_bonus(self, survey: Survey) -> bool:
        """Whether `zone_bonus` may be other than 0 just now. If not, no Zone is asked about."""
        return True

    def energy_move_bonus(self, survey: Survey) -> float:
        """Score added for a Move that spends Energy."""
        return 0.0

    def duel_bonus(self, survey: Survey, foe: Foe) -> float:
        """Score added for Engaging this foe."""
        return 0.0

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        """Score added for giving this order."""
        return 0.0

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        """The score lost by taking this Damage, in place of `usual`. Repairs are negative."""
        return usual

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        """An option of the unit's own Turn, with its gain or its reason changed.

        This default charges for `genre_price_factor`, so a subclass that changes both calls it.
        """
        extra_points = (self.genre_price_factor(survey.unit) - 1) * scored.option.genre
        if extra_points:
            return scored._replace(gain=scored.gain - extra_points * GENRE_VALUE)
        return scored

    def adjust_declaration(self, survey: Survey, scored: ScoredOrder) -> ScoredOrder:
        """One of the best few orders that the unit could declare, with its score changed.

        The other methods count in that score too, and can tell by `survey.declaring`.
        """
        return scored

    def extra_orders(self, turn: Turn, survey: Survey) -> Iterable[ScoredOrder]:
        """Orders that the usual search would not find, or would underrate."""
        return ()

    def extra_options(self, search: OptionSearch) -> Iterable[ScoredOption]:
        """Options that the usual search skips, such as those whose purpose is `TACTIC`."""
        return ()

    def pick(self, pick: Pick, view: Battle) -> Choice | None:
        """The unit's answer to a choice inside an Action, or None for the usual one."""
        return None

    def wants_to_move(self, survey: Survey) -> bool:
        """Whether to score plain Moves and Maneuvers even when the unit has a good attack."""
        return False

    def wants_to_flee(self, survey: Survey) -> bool:
        """Whether to take an option that leaves the battle."""
        return False

    def core_priority(self, unit: Unit) -> float:
        """Factor on the score of harming an enemy Core. At 0 the unit spares pilots and Cores."""
        return 0.0

    def reason(self, survey: Survey, plan: Plan) -> str:
        """The reason that the log gives for this order, or "" for the usual one. Foes read it."""
        return ""
