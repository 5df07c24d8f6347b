"""Records the frames that animate a battle, with no screen and no waiting."""

from ggg_tui.records.voices import Voices
from ggg_tui.rules.setup import Side
from ggg_tui.rules.views import view
from ggg_tui.ui.battle.animation import Animator
from tests.content import CONTENT
from tests.staging import from_skirmish

NARROW, WIDE = (36, 12), (97, 16)


class Film:
    """Each event of a match from now on, with its Round and its frames, as the squad sees them."""

    def __init__(self, match, is_timed=False, battle=None):
        self.match, self.events, self.takes = match, list(match.record.events()), []
        self.animator = Animator(CONTENT, Voices(CONTENT, match.record), is_timed)
        self._battle = battle
        match.on_event = self.watch

    @classmethod
    def of(cls, skirmish, is_timed=False):
        film = cls(from_skirmish(skirmish), is_timed, skirmish.battle)
        skirmish.battle.emit = film.watch
        return film

    def watch(self, event):
        self.events.append(event)
        battle = view(self._battle or self.match.battle, Side.SQUAD).fork()
        frames = list(self.animator.frames(self.events, battle))
        self.takes.append((event, battle.state.round, frames))

    def pictures(self, kind, size=NARROW, is_plain=False, nth=-1):
        """The text of each frame of the cut-in for an event of this kind."""
        frames = [frames for event, _, frames in self.takes if isinstance(event, kind)][nth]
        drawn = (frame.cut_in(*size, is_plain) for frame in frames)
        return ["".join(line.plain.rstrip() + "\n" for line in lines) for lines in drawn]

    def still(self, kind, size=NARROW, is_plain=False, nth=-1):
        return self.pictures(kind, size, is_plain, nth)[-1]
