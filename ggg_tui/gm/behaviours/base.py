"""What makes one unit fight differently from another: a set of leanings on the GM's scores."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ggg_tui.gm.worth import GENRE
from ggg_tui.rules.orders import ENGAGE

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ggg_tui.gm.ideas import Idea
    from ggg_tui.gm.options import OptionSearch, Prospect
    from ggg_tui.gm.survey import Front, Survey
    from ggg_tui.rules.actions.base import Plan
    from ggg_tui.rules.battle import Battle
    from ggg_tui.rules.grid import Zone
    from ggg_tui.rules.odds import Spread
    from ggg_tui.rules.state import Unit
    from ggg_tui.rules.turn import Turn


class Behaviour:
    """It keeps no state. A unit may have several, and their leanings add up or multiply."""

    # Factors, where 1 changes nothing.

    def interest(self, survey: Survey, front: Front) -> float:
        """On the worth of harming this foe."""
        return 1.0

    def caution(self, survey: Survey) -> float:
        return 1.0

    def thrift(self, unit: Unit) -> float:
        """On the price of Energy."""
        return 1.0

    def reserve(self, unit: Unit) -> float:
        """On the price of a Genre Point."""
        return 1.0

    # Amounts, on the scale of `worth`.

    def ground(self, survey: Survey, zone: Zone) -> float:
        """For ending the Turn here."""
        return 0.0

    def fuelled(self, survey: Survey, zone: Zone) -> float:
        """For spending Energy on the Move to here."""
        return 0.0

    def wish_to_duel(self, survey: Survey, front: Front) -> float:
        return 0.0

    def urge(self, survey: Survey, plan: Plan) -> float:
        """For this order."""
        if plan.order.action != ENGAGE:
            return 0.0
        return self.wish_to_duel(survey, survey.front(plan.battle[plan.order.target]))

    def pain(self, battle: Battle, unit: Unit, damage: Spread, plain: float) -> float:
        """What Damage to itself costs, where anyone else would reckon it at `plain`."""
        return plain

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        """Think again about an option of its own Turn."""
        extra = (self.reserve(survey.unit) - 1) * prospect.option.genre
        return prospect._replace(gain=prospect.gain - extra * GENRE) if extra else prospect

    # What only it would think of.

    def ideas(self, turn: Turn, survey: Survey) -> Iterable[Idea]:
        return ()

    def prospects(self, search: OptionSearch) -> Iterable[Prospect]:
        """Among the options whose purpose is a tactic."""
        return ()

    # Yes or no.

    def stirs(self, survey: Survey) -> bool:
        """Whether it would Move or take cover even with a good shot at hand."""
        return False

    def flees(self, unit: Unit) -> bool:
        return False

    def ruthlessness(self, unit: Unit) -> float:
        """Its interest in Cores. With any, it shoots at them and spares nobody."""
        return 0.0

    def reason(self, survey: Survey, plan: Plan) -> str:
        """Its motive for an order, if it had one that the enemy may know."""
        return ""
