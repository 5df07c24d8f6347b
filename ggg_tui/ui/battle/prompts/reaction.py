"""The prompts for timing windows: reactions, and the preparations before the first Round."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.play.reflexes import Prediction, Settings, predict
from ggg_tui.records.narration import Narrator
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.windows import Reaction, Timing
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.forecasts import outlook_lines, outlook_summary
from ggg_tui.ui.battle.prompts import options
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, joined, ruled, text

_TITLES = {
    Timing.POWER: "{source} declares {cause}",
    Timing.TARGETED: "{source} takes aim with {cause}",
    Timing.ROLLED: "{source} has rolled for {cause}",
    Timing.INCOMING: "{cause} is about to land",
    Timing.AFTERMATH: "{source} has attacked with {cause}",
}


class PreparationPrompt(Prompt):
    """Offers what can be done before Round 1: launching units, choosing forms and Combining."""

    def __init__(self, host: PromptHost, battle: Battle, reaction: Reaction) -> None:
        begin = partial(host.answer, PASS)
        items = [Item(text("Begin", "strong"), begin, detail=_begin_detail, answers=(PASS,))]
        super().__init__(host, battle, reaction.unit, Menu("Before Round 1", items))
        for unit in dict.fromkeys(option.unit.id for option in reaction.options):
            own = [option for option in reaction.options if option.unit.id == unit]
            for item in options.option_items(self, own):
                item.label = Text.assemble((unit, battle[unit].side), " ", item.label)
                items.append(item)


def _begin_detail(width: int) -> Iterator[Line]:
    yield ruled("Last preparations", width)
    yield "What is listed here costs nothing now. Enter begins the battle as you stand."


class ReactionPrompt(Prompt):
    """Offers each reaction, with the result with it and without it."""

    def __init__(
        self, host: PromptHost, battle: Battle, reaction: Reaction, settings: Settings
    ) -> None:
        self._passing = passing = predict(reaction, None, battle, *settings)
        self._results = {o.id: predict(reaction, o, battle, *settings) for o in reaction.options}
        self._seat = reaction.seat
        self.moment = moment = reaction.moment
        super().__init__(host, battle, moment.source, Menu("React?", []))
        self._subject = next(iter(moment.outlook), "")
        summary = outlook_summary(passing.outlook, self._subject, wide=self.host.wide)
        detail = partial(self._detail, None)
        items = [Item("Pass", self._pass, summary, final=True, detail=detail, answers=(PASS,))]
        single = (option for option in reaction.options if not option.more)
        self._options = sorted(single, key=lambda option: option.refusal is not None)
        headings = [option for option in reaction.options if option.more and any(option.more())]
        self.menu.items = [*items, *map(self._item, self._options), *map(self._heading, headings)]

    def _pass(self) -> None:
        self.host.answer(PASS)

    def _heading(self, option: Option) -> Item:
        item = options.submenu_item(self, option, _label(option))
        item.aside = text(" other", "faint")
        return item

    def _item(self, option: Option) -> Item:
        label, form = _label(option), text(f" {option.detail}".rstrip(), "faint")
        if sum(other.name == option.name for other in self._options) > 1:
            label, form = label + form, Text()
        summary = outlook_summary(
            self._results[option.id].outlook, self._subject, wide=self.host.wide
        )
        detail = partial(self._detail, option)
        act = options.option_action(self, option)
        note = options.marked_note(summary, self.battle, option)
        item = Item(label, act, note, option.refusal, final=True, detail=detail)
        item.aside, item.zone, item.answers = form, option.zone, (option.id,)
        item.hint = option.title
        return item

    def _detail(self, option: Option | None, width: int) -> Iterator[Line]:
        moment, battle = self.moment, self.battle
        yield ruled(_TITLES[moment.timing].format(source=moment.source, cause=moment.cause), width)
        narrator = Narrator(battle.setup, battle.state, brief=True)
        yield from (Text.assemble(*narrator.test(test)) for test in moment.tests)
        if moment.timing is Timing.POWER:
            yield from sheets.rule(self.host.content, moment.cause)
        label = "Without" if option else "As it is"
        yield from _result_lines(label, self._passing, battle)
        if not option:
            yield from self._remaining_defenses()
        else:
            after = self._results[option.id].outlook
            yield from _result_lines("With", self._results[option.id], battle)
            if len(after) > len(moment.outlook) and moment.timing is Timing.ROLLED:
                yield "A new roll may go to either side of the Duel."
            yield from options.consequence_lines(battle, option)
            for line in options.explanation(self.host.content, option):
                yield text(line, "faint")

    def _remaining_defenses(self) -> Iterator[Text]:
        """The known Active Defenses that could still change what passing leads to."""
        for key, spread in self._passing.outlook.items():
            unit, counted = self.battle[key], self._passing.automatic.get(key, "")
            in_the_menu = self.moment.timing is Timing.INCOMING and unit.seat == self._seat
            known = (name for name in self.moment.defenses(key) if unit.sheet.find(name))
            names = [name for name in known if name != counted]
            if names and spread.most > 0 and not in_the_menu:
                yield text(f"? {key} may still answer: {', '.join(names)}", "notice")

    def board_view(self) -> BoardView:
        subject = self._subject
        view = BoardView(self.battle, self.unit, subject)
        if subject:
            view.cursor = self.battle[subject].zone
            view.expected_damage = self._passing.outlook[subject].mean
        return self.with_zone_marks(view)

    def commands(self) -> Commands:
        return {**super().commands(), "back": Command(self._pass, "pass", "Pass", final=True)}


def _label(option: Option) -> Text:
    parts = text(option.unit.id, option.unit.side), options.price(option), text(option.name)
    return joined(filter(None, parts))


def _result_lines(label: str, result: Prediction, battle: Battle) -> Iterator[Text]:
    notes = {key: f"after {names}" for key, names in result.automatic.items()}
    return outlook_lines(label, result.outlook, battle, notes)
