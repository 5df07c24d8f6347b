"""The screen on which the GM sets up a Match."""

from collections.abc import Collection, Iterator
from functools import partial

from ggg_tui.data.pilot import PilotSheet
from ggg_tui.party.intermission.called_match import MOST_ON_A_SIDE, CalledMatch
from ggg_tui.party.intermission.opponents import renamed_apart
from ggg_tui.party.model import PartyMember
from ggg_tui.season.on_foot import match_chance
from ggg_tui.season.spans import KNOCKED_OUT
from ggg_tui.ui.kit.menu import Item, cycled, dial
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.party.intermission import opponents
from ggg_tui.ui.party.intermission.forms import Form, ListOf, opening, value
from ggg_tui.ui.season.option_menu import fighter_line

_SIDES = {"A": "side A", "B": "side B", "": "out"}
_SURPRISE = {0: "none", 1: "side A has it", -1: "side B has it"}
_MOST_WIDTH = 52


class MatchForm(Form[CalledMatch]):
    heading, menu_title = "Run a Match", "Who fights?"
    kept_as = "next_match"

    def fit_to(self, keys: Collection[str]) -> None:
        if not (self.menu.items or self.terms.side_a):  # As it opens, the party is one side.
            able = [m.key for m in self.scene.party.present if m in self.scene.able]
            self.terms = CalledMatch(tuple(able[:MOST_ON_A_SIDE]), (), self.terms.opponents)
            self.menu.cursor = 1 + len(keys) + len(self.terms.opponents)
        for key in {*self.terms.side_a, *self.terms.side_b}.difference(keys):
            self.terms = self.terms.with_side(key, "")

    def form_lines(self) -> Iterator[Item]:
        terms = self.terms
        yield Item(
            text("Begin", "strong"), self.start, refusal=terms.refusal, detail=self.about("")
        )
        yield from map(self._member_line, self.scene.party.present)
        about = self.about("Enter changes their name and numbers, or removes them.")
        for place, pilot in enumerate(terms.opponents):
            edit = self.opens(ListOf, self.heading, "An opponent", partial(self._opponent, place))
            yield Item(value(pilot.name, "enemy"), edit, opening("side B"), detail=about)
        pick = self.opens(
            ListOf, self.heading, "Who?", partial(opponents.choice_lines, self, self._add)
        )
        full = f"{MOST_ON_A_SIDE} at most" if len(terms.opponents) >= MOST_ON_A_SIDE else None
        about = self.about("A ready-made foe, a unit's pilot, or someone to give numbers to.")
        yield Item("Add an opponent", pick, refusal=full, detail=about)
        about = self.about("That side acts once before Initiative, with an Advantage.")
        yield dial("Surprise", value(_SURPRISE[terms.surprise]), self._turn_surprise, about)
        yield self.tags_line(lambda: self.terms.tags, lambda tags: self.change(tags=tags))
        yield self.themes_line(terms.themes, lambda kinds: self.change(themes=kinds), {})

    def _member_line(self, member: PartyMember) -> Item:
        terms = self.terms
        side = "A" if member.key in terms.side_a else "B" if member.key in terms.side_b else ""

        def turn(by: int) -> None:
            self.terms = terms.with_side(member.key, cycled(side, _SIDES, by))

        words = "Put pilots on both sides to set them against each other."
        words = f"{member.name} is knocked out." if KNOCKED_OUT.get(member) else words
        shown = value(_SIDES[side], "strong" if side else "faint")
        return dial(text(self.scene.label(member), "squad"), shown, turn, self.about(words))

    def _turn_surprise(self, by: int) -> None:
        self.change(surprise=cycled(self.terms.surprise, _SURPRISE, by))

    def _add(self, pilot: PilotSheet) -> None:
        self._put(len(self.terms.opponents), pilot)

    def _put(self, place: int, pilot: PilotSheet) -> None:
        before, after = self.terms.opponents[:place], self.terms.opponents[place + 1 :]
        taken = (
            each.name for each in (*(m.pilot for m in self.scene.party.present), *before, *after)
        )
        self.change(opponents=(*before, renamed_apart(pilot, taken), *after))

    def _opponent(self, place: int) -> Iterator[Item]:
        def remove() -> None:
            self.game.back()
            self.change(opponents=listed[:place] + listed[place + 1 :])

        listed = self.terms.opponents
        for pilot in listed[place : place + 1]:  # None, while the list closes after `remove`.
            yield from opponents.number_lines(
                self, pilot, partial(self._put, place), self.about("")
            )
            yield Item("Remove", remove)

    def forecast(self, width: int) -> Iterator[Line]:
        match, width = self.terms.match(self.scene), min(width, _MOST_WIDTH)
        for ours, title in (True, "Side A"), (False, "Side B"):
            yield ruled(title, width)
            yield from [fighter_line(each, width) for each in match.side(ours)] or [
                text("Nobody yet.", "faint")
            ]
        if not self.terms.refusal:
            chance = match_chance.in_words(match_chance.chance_before(match, self.terms.surprise))
            yield from ("", text(f"Side A is {chance} by plain attacks.", "strong"))
