"""The Actions that every unit has (pp. 98, 99)."""

from ggg_tui.rules.actions.base import Action
from ggg_tui.rules.actions.offensive import Aim, Assist, Engage, OffensiveAction, Suppress
from ggg_tui.rules.actions.other import Boost, Delay, Disengage, Dock, Maneuver, Micromanage
from ggg_tui.rules.actions.talk_down import TalkDown

_OFFENSIVE = OffensiveAction(), Suppress(), Assist(), Engage(), Aim()
_OTHER = Boost(), Maneuver(), Micromanage(), Disengage(), Delay(), Dock(), TalkDown()
ACTIONS: dict[str, Action] = {action.name: action for action in (*_OFFENSIVE, *_OTHER)}
