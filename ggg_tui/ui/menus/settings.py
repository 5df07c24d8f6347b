"""The settings: how the game looks, how fast it moves, when it asks, and its keys."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text

from ggg_tui.data.library import first_operation
from ggg_tui.ui.battle.board import board_picture
from ggg_tui.ui.battle.board_view import Mark
from ggg_tui.ui.battle.cards import card
from ggg_tui.ui.battle.reaction_settings import ReactionDefaults
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.palette import THEMES
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.settings import TEMPOS, Settings
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.briefing import opening_view
from ggg_tui.ui.menus.keys import KeysMenu

_THEME = "Hangar and void are dark, daylight is light, and terminal has your own sixteen colours."
_COLOUR_BLIND = "No meaning rests on red against green."
_ASCII = "For a font that lacks the boxes, stars and arrows."
_ANIMATION = "How long moves, cut-ins and banners are shown. Any key skips them at any speed."
_UNLOCK = "Seasons ask for no win and no feat first. Your records are kept as they are."


class SettingsMenu(Chooser):
    heading = "Settings"
    menu_title = "Kept for every game"
    verb = "change"

    def __init__(self) -> None:
        super().__init__()
        self._scene = scene = opening_view(self.content, first_operation(self.content).to_setup())
        scene.actor, scene.subject = (scene.battle.present[end].id for end in (0, -1))
        scene.mark(scene.battle.field.around(scene.battle[scene.actor].zone, 1), Mark.STEP)

    def items(self) -> Iterator[Item]:
        game, arrow = self.game, text("▸", "faint")
        theme = self._dial("Theme", "theme", THEMES, _THEME)
        if game.few_colours:
            theme.refusal = "NO_COLOR is set" if game.no_color else "only 16 colours here"
        yield theme
        yield self._dial("Colour-blind palette", "colour_blind", (False, True), _COLOUR_BLIND)
        yield self._dial("Plain ASCII glyphs", "ascii", (False, True), _ASCII)
        yield self._dial("Animation", "animation", list(TEMPOS), _ANIMATION)
        about = Explained("Which reactions you are asked about, and which look after themselves.")
        yield Item("Reactions", self.opens(ReactionDefaults), arrow, detail=about)
        about = Explained("Give any command another key.")
        yield Item("Keys", self.opens(KeysMenu), arrow, detail=about)
        yield self._dial("Open every rank and squad", "unlock_all", (False, True), _UNLOCK)
        words = "Every setting goes back to its default, the reactions and keys too."
        defaults = Settings(reactions={}, keys={}, real_dice={})
        restore = partial(game.change_settings, **defaults._asdict())
        ask = self.opens(Question, "Restore the defaults?", words, "restore", restore)
        yield Item("Restore the defaults", ask, detail=Explained(words))

    def _dial(self, label: str, name: str, values: Sequence[object], about: str) -> Item:
        now = getattr(self.game.settings, name)
        shown = ("on" if now else "off") if isinstance(now, bool) else now

        def turn(by: int) -> None:
            self.game.change_settings(**{name: cycled(now, values, by)})

        note = text(shown, "faint" if now == values[0] else "notice")
        detail = Explained(about) if name == "unlock_all" else partial(self._preview, label, about)
        return dial(label, note, turn, detail)

    def _preview(self, label: str, about: str, width: int) -> Iterator[Line]:
        scene, tones = self._scene, ("good", "notice", "alarm", "genre")
        yield from (ruled(label, width), about, "")
        yield from board_picture(self.content, scene, width, self.size.height - 15)
        yield ""
        yield from card(scene.battle, scene.battle[scene.subject], min(width, 44), 5)[:2]
        words = ("■ Sound", "■ Hurt", "■ Failing", "★ Genre")
        yield Text("  ").join(map(text, words, tones))
