"""The screen on which the GM calls a Test, with its exact odds."""

from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from attrs import evolve
from rich.text import Text

from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet
from ggg_tui.party.intermission.called_test import (
    MOST_ADVANTAGES,
    MOST_DN,
    MOST_HELPERS,
    MOST_TRIES,
    CalledTest,
    Roller,
)
from ggg_tui.party.intermission.opponents import MOST_RANK, with_rank
from ggg_tui.season.on_foot.attempts import Attempt, named_tests
from ggg_tui.season.on_foot.test_options import explain
from ggg_tui.season.prompts import Option
from ggg_tui.season.spans import KNOCKED_OUT
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.text import GUTTER, Line, columns, ruled, text
from ggg_tui.ui.party.base import number_line
from ggg_tui.ui.party.intermission import opponents
from ggg_tui.ui.party.intermission.forms import (
    FilteredList,
    Form,
    ListOf,
    opening,
    tick,
    value,
)
from ggg_tui.ui.season.holdings import styled
from ggg_tui.ui.season.option_menu import option_note

_LONGEST_FRACTION, _LADDER = 10**4, (5, 10, 15, 20)
_NO_STEP = "None"
_DN = "5 is easy in fiction, 10 is for experts, 15 is astonishing and 20 is absurd. With 0, only "
_DN += "the result matters."
_GIVEN = "One for each circumstance. Skills, Traits and injuries are counted already."
_TRIES = "More than one makes it an Extended Test."
_HELP = "Each helper rolls first. 5 or less is a Disadvantage, 6 removes one, 11 gives an "
_HELP += "Advantage and 16 gives two."
_OPPOSED = "A Contested Test: both roll, the higher wins, and a tie is rolled again."
_MIXED = "A Mixed Test: this must be passed first, and then gives an Advantage."
PutRoller = Callable[[Roller], object]


def _exactly(chance: Fraction) -> str:
    """Such as `70% (7/10)`. Only a certainty is called 0% or 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    share = f"{min(99.9, max(0.1, float(chance) * 100)):.1f}".removesuffix(".0")
    return f"{share}% ({chance})" if chance.denominator <= _LONGEST_FRACTION else f"{share}%"


class TestingForm(Form[CalledTest]):
    heading, menu_title = "Call a Test", "The Test"
    kept_as = "next_test"

    def fit_to(self, keys: Collection[str]) -> None:
        terms = self.terms
        who = terms.pilot.who if str(terms.pilot.who) in keys else self.scene.party.present[0].key
        others = set(keys) - {who}
        opposed = terms.opposed
        if opposed and isinstance(opposed.who, str):
            others, opposed = others - {opposed.who}, opposed if opposed.who in others else None
        helpers = tuple(key for key in terms.helpers if key in others)
        if (who, opposed, helpers) != (terms.pilot.who, terms.opposed, terms.helpers):
            self.change(pilot=evolve(terms.pilot, who=who), opposed=opposed, helpers=helpers)

    def form_lines(self) -> Iterator[Item]:
        terms, scene = self.terms, self.scene
        member = scene.party.member(str(terms.pilot.who))

        def number(label: str, name: str, allowed: range, words: str) -> Item:
            def put(n: int) -> None:
                self.change(**{name: n})

            return number_line(self, label, getattr(terms, name), allowed, put, self.about(words))

        def turn_pilot(by: int) -> None:
            keys = (each.key for each in scene.party.present)
            self.change(pilot=evolve(terms.pilot, who=cycled(member.key, keys, by)))

        yield Item(text("Make the Test", "strong"), self.start, detail=self.about(""))
        out = f"{member.name} is knocked out." if KNOCKED_OUT.get(member) else ""
        yield dial("Pilot", value(scene.label(member), "squad"), turn_pilot, self.about(out))
        yield from self._roller_lines(terms.pilot, lambda each: self.change(pilot=each))
        if not terms.opposed:
            yield number("DN", "dn", range(MOST_DN + 1), _DN)
            yield number("Tries", "tries", range(1, MOST_TRIES + 1), _TRIES)
        yield from self._opposed_lines()
        helpers = ", ".join(scene.party.member(key).name for key in terms.helpers)
        pick = self.opens(ListOf, self.heading, "Who helps?", self._helpers)
        alone = None if any(self._helpers()) else "nobody else"
        yield Item("Help", pick, opening(helpers), alone, detail=self.about(_HELP))
        pick = partial(self._pick_test, terms.pilot, self._put_first_step, _NO_STEP)
        yield Item("A step before", pick, opening(terms.first_step), detail=self.about(_MIXED))
        if terms.first_step:
            yield number("  Its DN", "first_dn", range(1, MOST_DN + 1), _MIXED)
        yield self.tags_line(lambda: self.terms.tags, lambda tags: self.change(tags=tags))
        own = {theme.kind: theme.words for theme in member.pilot.themes}
        yield self.themes_line(terms.themes, lambda kinds: self.change(themes=kinds), own)
        yield Item("Clear", self._clear, detail=self.about("Keep only the pilot and the Test."))

    def _clear(self) -> None:
        self.terms = CalledTest(Roller(self.terms.pilot.who, self.terms.pilot.test))
        self.menu.cursor = 0

    def _put_first_step(self, name: str) -> None:
        self.change(first_step="" if name == _NO_STEP else name)

    def _roller_lines(self, roller: Roller, put: PutRoller, indent: str = "") -> Iterator[Item]:
        attempt = roller.attempt(self.scene, frozenset())

        def put_test(name: str) -> None:
            put(evolve(roller, test=name, attribute=""))

        def turn_attribute(by: int) -> None:
            chosen = cycled(attempt.attribute, ATTRIBUTES, by)
            usual = named_tests(self.content)[roller.test].attribute
            if attempt.test.skill:
                put(evolve(roller, attribute="" if chosen == usual else chosen))
            else:
                put_test(chosen.title())

        def put_count(name: str, count: int) -> None:
            counts: dict[str, Any] = {name: count}
            put(evolve(roller, **counts))

        about = self.about("An Attribute, a Skill, or one of a Skill's Specialties.")
        pick = partial(self._pick_test, roller, put_test)
        yield Item(f"{indent}Test", pick, opening(roller.test), detail=about)
        shown = value(f"{attempt.attribute.title()} {attempt.flat_bonus}")
        about = self.about("Any Attribute may go with a Skill.")
        yield dial(f"{indent}Attribute", shown, turn_attribute, about)
        for name in "advantages", "disadvantages":
            label, allowed = f"{indent}{name.title()}", range(MOST_ADVANTAGES + 1)
            count, about = getattr(roller, name), self.about(_GIVEN)
            yield number_line(self, label, count, allowed, partial(put_count, name), about)

    def _pick_test(self, roller: Roller, put: Callable[[str], object], *also: str) -> None:
        def take(name: str) -> None:
            self.game.back()
            put(name)

        def detail(attempt: Attempt, width: int) -> Iterator[Line]:
            yield from styled(explain(attempt))
            yield from ("", *opponents.sheet_lines(attempt.member.pilot, width))

        def lines() -> Iterator[Item]:
            yield from (Item(name, partial(take, name)) for name in also)
            for name, test in named_tests(self.content).items():
                attempt = Roller(roller.who, name).attempt(self.scene, self.terms.tags)
                net = attempt.dice.net
                note = text(f"{net:+} " if net else "", "good" if net > 0 else "bad")
                note += text(f"{test.attribute.title()[:3]} {attempt.flat_bonus:2}", "faint")
                skill = text(f"  {test.skill}" if test.specialty else "", "faint")
                yield Item(
                    name, partial(take, name), note, detail=partial(detail, attempt), aside=skill
                )

        self.app.push_screen(FilteredList(self.heading, "Which Test?", lines))

    def _opposed_lines(self) -> Iterator[Item]:
        opposed = self.terms.opposed
        pick = self.opens(ListOf, self.heading, "Opposed by whom?", self._opposers)
        name = opposed.member(self.scene).name if opposed else ""
        yield Item("Opposed by", pick, opening(name), detail=self.about(_OPPOSED))
        if opposed is None:
            return
        yield from self._roller_lines(opposed, lambda each: self.change(opposed=each), "  ")
        if isinstance(sheet := opposed.who, PilotSheet):
            attribute = opposed.attempt(self.scene, frozenset()).attribute

            def put(rank: int) -> None:
                self.change(opposed=evolve(opposed, who=with_rank(sheet, attribute, rank)))

            rank, about = sheet.attribute(attribute), self.about("What they add to their dice.")
            label = f"  {attribute.title()} rank"
            yield number_line(self, label, rank, range(MOST_RANK + 1), put, about)

    def _opposers(self) -> Iterator[Item]:
        pilot = self.terms.pilot

        def oppose(who: str | PilotSheet | None) -> None:
            self.change(opposed=Roller(who, pilot.test, pilot.attribute) if who else None)

        def close_and_oppose(key: str | None) -> None:
            self.game.back()
            oppose(key)

        yield Item(
            "Nobody", partial(close_and_oppose, None), detail=Explained("The Test has a DN.")
        )
        for member in (each for each in self.scene.party.present if each.key != pilot.who):
            label, detail = self.scene.label(member), partial(opponents.sheet_lines, member.pilot)
            yield Item(text(label, "squad"), partial(close_and_oppose, member.key), detail=detail)
        yield from opponents.choice_lines(self, oppose)

    def _helpers(self) -> Iterator[Item]:
        terms = self.terms
        busy = terms.pilot.who, terms.opposed and terms.opposed.who
        for member in (each for each in self.scene.party.present if each.key not in busy):
            helps = member.key in terms.helpers
            others = tuple(key for key in terms.helpers if key != member.key)
            act = partial(self.change, helpers=others if helps else (*others, member.key))
            item = tick(self.scene.label(member), helps, act, self.about(_HELP))
            item.refusal = f"{MOST_HELPERS} at most" if len(others) >= MOST_HELPERS else None
            yield item

    # The odds.

    def forecast(self, width: int) -> Iterator[Line]:
        terms, scene = self.terms, self.scene
        called, *others = terms.options(scene)
        verb = "win" if terms.opposed else "pass"
        odds = (
            f"No DN: {called.note}"
            if called.chance is None
            else f"{_exactly(called.chance)} to {verb}"
        )
        yield ruled(odds, width)
        yield from styled(called.details)
        if others:
            yield from ("", ruled("Other methods", width))
            yield from map(_odds_row, others)
        if self.wide:
            yield from self._comparisons(width)

    def _comparisons(self, width: int) -> Iterator[Line]:
        terms, scene = self.terms, self.scene

        def unaided(label: str, other: CalledTest) -> Text:
            return _odds_row(Option(label, chance=other.plain(scene).chance))

        each = (width - GUTTER) // 2
        pilots, dns = [ruled("Each pilot, unaided", each)], [ruled("Other DNs, unaided", each)]
        for member in scene.party.present:
            if not (terms.opposed and terms.opposed.who == member.key):
                other = evolve(terms, pilot=evolve(terms.pilot, who=member.key))
                pilots.append(unaided(scene.label(member), other))
        dns += (unaided(f"DN {dn}", evolve(terms, dn=dn)) for dn in _LADDER)
        shown = [pilots] * bool(terms.dn or terms.opposed) + [dns] * (not terms.opposed)
        yield ""
        yield from columns(*((lines, each) for lines in shown))


def _odds_row(option: Option) -> Text:
    """The odds come first, so that a long label can wrap."""
    return option_note(option) + text(option.label)
