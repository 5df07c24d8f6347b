"""Every kind of edit, by the name that a save gives it."""

from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.edits.course import CallTest, EndBattle, SetInitiative, TakenBack
from ggg_tui.rules.edits.effects import (
    GiveAdvantages,
    GiveCondition,
    LiftCondition,
    TradeDisadvantages,
)
from ggg_tui.rules.edits.field import (
    AddUnit,
    CallIn,
    FireSurprise,
    MoveUnit,
    RemoveUnit,
    SetDuel,
    SetTerrain,
)
from ggg_tui.rules.edits.numbers import ChangeGauge, ChangeMaim, SetTension

_KINDS: tuple[type[Edit], ...] = (
    *(ChangeGauge, ChangeMaim, SetTension),
    *(GiveCondition, LiftCondition, GiveAdvantages, TradeDisadvantages),
    *(AddUnit, CallIn, FireSurprise, MoveUnit, SetDuel, RemoveUnit, SetTerrain),
    *(SetInitiative, CallTest, TakenBack, EndBattle),
)
EDITS = {kind.__name__: kind for kind in _KINDS}
