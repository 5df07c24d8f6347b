"""Which prompt goes with which decision."""

from __future__ import annotations

from collections.abc import Mapping

from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction, Timing
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.battle.prompts.formation import FormationPrompt
from ggg_tui.ui.battle.prompts.pick import PickPrompt
from ggg_tui.ui.battle.prompts.preparation import Preparation
from ggg_tui.ui.battle.prompts.reaction import ReactionPrompt
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu


def prompt_for(
    host: PromptHost, decision: SeatRequest, view: Battle, *settings: Mapping[str, str]
) -> Prompt:
    """`settings` are the seat's for its reactions."""
    match decision:
        case Turn():
            return TurnMenu(host, decision.within(view))
        case Reaction() if decision.moment.timing is Timing.FORMATION:
            return Preparation(host, view, decision)
        case Reaction():
            return ReactionPrompt(host, view, decision, settings)
        case Pick():
            return PickPrompt(host, view, decision, str(Veteran().pick(decision, view).answer))
    assert isinstance(decision, Formation)
    return FormationPrompt(host, view, decision)
