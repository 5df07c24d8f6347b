"""The prompt for the small choices inside an Action: a Maim, mercy, a die, repairs, consent."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.kept_die import DiePick, KeptDie
from ggg_tui.rules.requests import NO, YES, Pick, Topic
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.forecasts import span
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.battle.prompts.maim import MaimMenu, Maims
from ggg_tui.ui.battle.salvage_text import MERCY
from ggg_tui.ui.kit.menu import Explained, Item, Menu
from ggg_tui.ui.kit.text import Line, ruled, text

_TITLES = {
    Topic.MAIM: "Maim which Area of {subject}?",
    Topic.SPARE: "Spare {subject}?",
    Topic.KEEP_DIE: "Keep which die?",
    Topic.MICROMANAGE: "Restore what?",
    Topic.CONSENT: "Join {subject}'s {cause}?",
    Topic.TRADE: "Trade Initiative with {subject}?",
    Topic.OTHER: "{cause}",
}
_LABELS = {
    (Topic.SPARE, YES): "Disable it, and spare the pilot",
    (Topic.SPARE, NO): "Destroy it",
    (Topic.CONSENT, YES): "Join",
    (Topic.CONSENT, NO): "Stay out of it",
    (Topic.TRADE, YES): "Trade, from the next Round",
    (Topic.TRADE, NO): "Keep your place",
}


class PickPrompt(Prompt):
    def __init__(self, host: PromptHost, battle: Battle, pick: Pick) -> None:
        self.request = pick
        self.subject = battle[pick.subject]
        title = _TITLES[pick.topic].format(subject=self.subject.name, cause=pick.cause)
        suggested = str(Veteran().pick(pick, battle).answer)
        menu = Menu(pick.question or title, [], pick.choices.index(suggested))
        choices = *pick.choices, *pick.refused
        if pick.topic is Topic.MAIM:
            side, carried = battle[pick.unit].side, host.carried(self.subject)
            maims = Maims(host.content, battle, self.subject, side, carried)
            menu, choices = MaimMenu(menu.title, maims, Area(suggested)), tuple(map(str, MAIMABLE))
        super().__init__(host, battle, pick.unit, menu)
        menu.items = [self._item(choice) for choice in choices]

    def _item(self, choice: str) -> Item:
        pick = self.request
        item = Item("", partial(self.host.answer, choice), "", pick.why_not(choice), final=True)
        item.answers = (choice,)
        if isinstance(self.menu, MaimMenu):
            item.label, item.detail = choice.title(), partial(self.menu.maims.cost, [Area(choice)])
        elif isinstance(pick, DiePick):
            item.label, item.detail = choice, partial(self._die_detail, pick, choice)
            item.note = f"{pick.subject}: {_kept_die_text(pick.outcomes(choice)[pick.subject])}"
        else:
            item.label = _LABELS.get((pick.topic, choice)) or pick.notes.get(choice, choice)
            item.entry = choice if choice in self.host.content.optional else pick.cause
            item.zone = pick.zones.get(choice)
            spares = (pick.topic, choice) == (Topic.SPARE, YES)
            if spares and self.host.carried(self.subject) is not None:
                item.detail = Explained(MERCY)
        return item

    def _die_detail(self, pick: DiePick, die: str, width: int) -> Iterator[Line]:
        yield ruled(f"Keeping the {die}", width)
        for key, outcome in pick.outcomes(die).items():
            unit = self.battle[key]
            ally = "Ally " if unit.side is self.battle[pick.unit].side else ""
            name = text(f"{ally}{unit.name} ({key})", unit.side)
            yield Text.assemble(name, f": {_kept_die_text(outcome)}")
        yield text("That is before any defense or other reaction.", "faint")

    def board_view(self) -> BoardView:
        actor = self.battle.state.actor
        view = BoardView(self.battle, actor.id if actor else "", self.subject.id)
        view.cursor = self.subject.zone
        return self.with_zone_marks(view)


def _kept_die_text(die: KeptDie) -> str:
    """What keeping a die does, for the end of its line."""
    parts = [f"{span(die.damage)} Dmg" if die.hit or die.damage.most else "misses"]
    if die.strays:
        parts[0] += " to your Ally"
    if die.adds_a_die:
        parts.append("and a d10")
    if die.maims and not die.strays:
        parts.append("your Maim" if die.attacker_first else "their Maim")
    if die.backfires:
        parts.append("backfires")
    return ", ".join(parts)
