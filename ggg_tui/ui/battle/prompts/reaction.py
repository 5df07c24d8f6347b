"""The prompts for timing windows: reactions, and the preparations before the first Round."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rich.text import Text

from ggg_tui.gm.reactions import reaction_gain
from ggg_tui.play.ahead import is_hostile, later_options
from ggg_tui.play.reflexes import Prediction, Settings, high_stakes_options, predict
from ggg_tui.records.narration import Narrator
from ggg_tui.records.record import Ahead, SeatAnswer
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option, Outlook, Purpose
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
    Timing.POWER: "{source} uses {cause}",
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


class _Offer(NamedTuple):
    """An option of this window or of a later one, with what it leads to."""

    window: Reaction
    option: Option
    result: Prediction

    @property
    def key(self) -> str:
        return self.window.key(self.option)


class ReactionPrompt(Prompt):
    """Offers each reaction, with the result with it and without it.

    An enemy's attack asks only once, so its prompt also lists the reactions of its later windows.
    """

    def __init__(
        self, host: PromptHost, battle: Battle, reaction: Reaction, settings: Settings
    ) -> None:
        self.moment = moment = reaction.moment
        super().__init__(host, battle, moment.source, Menu("React?", []))
        self._reaction = reaction
        self._passing = predict(reaction, None, battle, *settings)
        self._subject = next(iter(moment.outlook), "")
        self._grouped = _untimely_groups(reaction)
        single = (o for o in reaction.options if not o.more and o.name not in self._grouped)
        now = [_Offer(reaction, o, predict(reaction, o, battle, *settings)) for o in single]
        later = [self._later_offer(*each) for each in later_options(reaction, battle, settings)]
        self._offers = sorted(now + later, key=lambda each: each.option.refusal is not None)
        pressing = high_stakes_options(reaction, battle, settings)
        markable = {reaction.key(each) for each in pressing} | {each.key for each in later}
        self._markable = markable if is_hostile(reaction, battle) and len(markable) > 1 else set()
        self._marked: list[str] = []
        if self._markable:
            self.menu.title = "React? Choose one or more"
        self._refresh()

    def _later_offer(self, window: Reaction, option: Option) -> _Offer:
        assert option.outlook
        changed, passing = option.outlook(), self._passing
        others = {key: each for key, each in passing.automatic.items() if key not in changed}
        return _Offer(window, option, Prediction({**passing.outlook, **changed}, others))

    def _refresh(self) -> None:
        summary = outlook_summary(self._passing.outlook, self._subject, wide=self.host.wide)
        first = Item("Pass", partial(self._answer, None), summary, final=True, answers=(PASS,))
        first.detail = partial(self._detail, None)
        if self._marked:
            first.label, first.note = "Only those added", ""
        headings = [each for each in self._reaction.options if each.more and any(each.more())]
        self.menu.items = [first, *map(self._item, self._offers), *map(self._heading, headings)]
        self.menu.items += map(self._group, self._grouped.values())

    def _answer(self, chosen: _Offer | None) -> None:
        """Use the chosen line and the marked ones. Those of later windows are answered ahead."""
        marked = [each for each in self._offers if each.key in self._marked]
        wanted = [chosen, *marked] if chosen else marked
        first = next((each for each in wanted if each.window is self._reaction), None)
        ahead = Ahead(use=tuple(dict.fromkeys(each.key for each in wanted if each is not first)))
        self.host.answer(first.option.id if first else PASS, ahead)

    def _mark(self, key: str) -> None:
        if key in self._marked:
            self._marked.remove(key)
        else:
            self._marked.append(key)
        self._refresh()

    def _heading(self, option: Option) -> Item:
        item = options.submenu_item(self, option, _label(option))
        item.aside = text(" other", "faint")
        return item

    def _group(self, forms: list[Option]) -> Item:
        """One line for the forms of a reaction, whichever of the seat's units would use it."""
        (heading,) = options.option_items(self, forms)
        items = options.option_forms(self, forms)
        for item, option in zip(items, forms, strict=True):
            item.label = joined((text(option.unit.id, option.unit.side), text(item.label)))
        heading.act = partial(self.open_menu, forms[0].name, items)
        return heading

    def _item(self, offer: _Offer) -> Item:
        option, target = offer.option, offer.window.moment.target
        is_later = offer.window is not self._reaction
        label, form = _label(option), text(f" {option.detail}".rstrip(), "faint")
        if is_later and target not in ("", option.unit.id, option.detail):
            form += text(f" for {target}", "faint")
        if sum(other.option.name == option.name for other in self._offers) > 1:
            label, form = label + form, Text()
        if offer.key in self._marked:
            label = text("■ ", "good") + label
        subject = next(iter(offer.window.moment.outlook), "")
        summary = outlook_summary(offer.result.outlook, subject, wide=self.host.wide)
        if option.purpose is Purpose.ESCAPE:
            summary = "retreats"
        act = options.option_action(self, option, partial(self._answer, offer))
        note = options.marked_note(summary, self.battle, option, self._drawn(offer))
        detail = partial(self._detail, offer)
        item = Item(label, act, note, option.refusal, final=True, detail=detail, aside=form)
        item.zone, item.hint = option.zone, option.title
        item.answers = (offer.key if is_later else option.id,)
        return item

    def _drawn(self, offer: _Offer) -> Outlook:
        """The Damage that an offer brings on units of its own side which passing would spare."""
        outlook, side = offer.result.outlook, offer.option.unit.side
        spared = (key for key in outlook if key not in self._passing.outlook)
        return {key: outlook[key] for key in spared if self.battle[key].side is side}

    def suggest(self, answer: SeatAnswer) -> str:
        """Point at an answer. If that is to pass for now, point at the best later reaction."""
        later = (each for each in self._offers if each.window is not self._reaction)
        gains = {o.key: reaction_gain(o.option, o.window.moment, self.battle) for o in later}
        best = max(gains, key=gains.__getitem__, default="")
        return super().suggest(best if answer == PASS and best and gains[best] > 0 else answer)

    def _detail(self, offer: _Offer | None, width: int) -> Iterator[Line]:
        moment, battle = self.moment, self.battle
        title = partial(_TITLES[moment.timing].format, cause=moment.cause)
        # Damage from Terrain or a Condition has no source.
        named = title(source=moment.source and UnitNames(battle.state.units).plain(moment.source))
        yield ruled(named if len(named) <= width - 3 else title(source=moment.source), width)
        narrator = Narrator(battle.setup, battle.state, brief=True)
        yield from (Text.assemble(*narrator.test(test)) for test in moment.tests)
        if moment.timing is Timing.POWER:
            yield from sheets.rule(self.host.content, moment.cause)
        label = "Without" if offer else "As it is, "
        yield from _result_lines(label, self._passing, battle)
        if not offer:
            yield from self._remaining_defenses()
        else:
            option, after = offer.option, offer.result.outlook
            yield from _result_lines("With", offer.result, battle)
            if offer.window is not self._reaction:
                yield self._when(offer.window)
            elif len(after) > len(moment.outlook) and moment.timing is Timing.ROLLED:
                yield "A new roll may go to either side of the Duel."
            yield from options.consequence_lines(battle, option)
            for line in options.explanation(self.host.content, option):
                yield text(line, "faint")

    def _when(self, window: Reaction) -> str:
        """When a reaction of a later window is used."""
        if window.moment.timing is Timing.AFTERMATH:
            return "It is used after the attack, if it still can be."
        if defense := self._passing.automatic.get(window.moment.target):
            return f"That is without {defense}, which comes first. It is used if still needed."
        return "It is used as the blow lands, if it is still needed."

    def _remaining_defenses(self) -> Iterator[Text]:
        """The known Active Defenses that could still change what passing leads to."""
        for key, spread in self._passing.outlook.items():
            unit, counted = self.battle[key], self._passing.automatic.get(key, "")
            in_the_menu = self.moment.timing is Timing.INCOMING and unit.seat == self._reaction.seat
            known = (name for name in self.moment.defenses(key) if unit.sheet.find(name))
            names = [name for name in known if name != counted]
            if names and spread.most > 0 and not in_the_menu:
                name = UnitNames(self.battle.state.units).plain(key)
                yield text(f"? {name} may still answer: {', '.join(names)}", "notice")

    def board_view(self) -> BoardView:
        subject = self._subject
        view = BoardView(self.battle, self.unit, subject)
        if subject:
            view.cursor = self.battle[subject].zone
            view.expected_damage = self._passing.outlook[subject].mean
        return self.with_zone_marks(view)

    def commands(self) -> Commands:
        commands, place = super().commands(), self.menu.cursor - 1
        if 0 <= place < len(self._offers) and (key := self._offers[place].key) in self._markable:
            verb = "drop" if key in self._marked else "add"
            commands["switch"] = Command(partial(self._mark, key), verb, "Use this line as well")
        give_up = partial(self.host.answer, PASS)
        return commands | {"back": Command(give_up, "pass", "Pass", final=True)}


def _untimely_groups(reaction: Reaction) -> dict[str, list[Option]]:
    """By name, the reactions with several forms that are on offer only because any time will do."""
    by_name: dict[str, list[Option]] = {}
    for option in reaction.options:
        by_name.setdefault(option.name, []).append(option)
    return {
        name: forms
        for name, forms in by_name.items()
        if len(forms) > 1 and not any(each.urgent or each.outlook for each in forms)
    }


def _label(option: Option) -> Text:
    parts = text(option.unit.id, option.unit.side), options.price(option), text(option.name)
    return joined(filter(None, parts))


def _result_lines(label: str, result: Prediction, battle: Battle) -> Iterator[Text]:
    notes = {key: f"after {names}" for key, names in result.automatic.items()}
    return outlook_lines(label, result.outlook, battle, notes)
