"""The screen on which the GM awards a battle's XP, and says what it leaves to the party."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rich.text import Text

from ggg_tui.common.caches import local_cache
from ggg_tui.common.errors import InputError
from ggg_tui.party import awards, recording
from ggg_tui.party.awards import Award
from ggg_tui.party.battles import linked_file
from ggg_tui.party.last_battle import Grade
from ggg_tui.party.model import Method, Party, PartyMember
from ggg_tui.party.party_file import PartyFile
from ggg_tui.records.record import Record
from ggg_tui.rules.battle import Battle
from ggg_tui.season.refit import unsellable
from ggg_tui.season.spans import Span
from ggg_tui.ui.battle.party_text import METHODS, condition
from ggg_tui.ui.battle.result_text import result_table
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item, cycled, dial
from ggg_tui.ui.kit.question import MAX_PATH, Question, TextQuestion
from ggg_tui.ui.kit.text import Line, ruled, text

MOST_EXTRA_XP = 50
_GRADES = {grade: f"{grade.name.title()}, {grade.value} XP" for grade in Grade}
_ENDS = {Span.EPISODE: "the Episode ends", Span.ARC: "the Arc ends", Span.SCENE: "it goes on"}
_REPAIRS = {False: "are repaired", True: "keep Damage"}
_ABOUT = {
    "method": "Individual grades each Episode. Planned shares out a fixed sum for each Arc.",
    "intermission": "Bland: the PCs drifted. Spicy: somebody grew, and a plot moved. "
    "Hot: nothing will be the same.",
    "operation": "Bland: all went to plan. Spicy: a retreat, or a forced hand. "
    "Hot: a long fight, barely won.",
    "ends": "An Episode's end renews Genre Points and heals two Layers. An Arc's heals the third, "
    "and puts new gear on sale. If the Episode goes on, only the first Layer heals, "
    "and its Intermission is graded later.",
    "keeps_damage": "A Gear that is not repaired starts its next battle with its Damage and "
    "Maims. A wreck comes back on its last Level.",
    "keeps_wounds": "By the rulebook, each Layer of Plot Armor heals when its span ends.",
    "xp": "Give this pilot more or less than the others.",
    "core": "The Core was destroyed. The pilot dies, or lives with a full third Layer.",
    "record": "Nothing is written until you record it.",
    "correct": "This replaces what the battle gave before. Nothing is paid twice. What has been "
    "bought since is kept, and any XP that it now lacks is owed.",
    "keep": "The party keeps the battle as it was recorded, and is not asked about it again.",
    "pass": "The party stays as it is, and is not asked about this battle again.",
}


class AwardScreen(Chooser):
    menu_title = "The GM decides"
    turning = "turn"

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record, self.link = record, awards.link_of(record)
        self.heading = f"{self.link.name}: after {record.setup.name}"
        self.file: PartyFile | None = None
        self.award: Award | None = None
        self._was_recorded = False
        self._ending = recording.ending_of(record)
        self._results = local_cache(self._results_table)

    def _read(self) -> tuple[Party, Award]:
        self.file = self.file or linked_file(self.content, self.link)
        party = self.file.read()
        is_recorded = self.link.battle in party.battles
        if not self.award or is_recorded != self._was_recorded:  # Another terminal may record it.
            self.award, self._was_recorded = Award.usual(party, self.record), is_recorded
        return party, self.award

    def items(self) -> Iterator[Item]:
        try:
            party, award = self._read()
        except InputError as error:
            about = Explained(f"{error}\n\nThe battle is saved, and can be recorded later.")
            yield Item("Try again", lambda: None, text("not read", "notice"), detail=about)
            words = f"The path or the name of {self.link.name}."
            ask = self.opens(TextQuestion, "The party's file", words, self._find, "", MAX_PATH)
            yield Item("Find the party's file", ask, detail=about)
            return
        line, last = party.battles.get(self.link.battle), party.correctable(self.link.battle)
        has_new_ending = last and last.ending != self._ending
        if line and not has_new_ending:
            about = Explained(line, "This battle has been recorded already.")
            yield Item(text("Go to the party", "strong"), self._leave, detail=about)
        if last:
            yield from self._correction_items(party, award)
        elif not line:
            yield from self._first_items(party, award)
        if has_new_ending:
            keep = partial(self._write, partial(recording.keep_old_ending, record=self.record))
            about = Explained(_ABOUT["keep"], line)
            yield Item("Keep the old ending", keep, final=True, detail=about)

    def _correction_items(self, party: Party, award: Award) -> Iterator[Item]:
        """The time that passed after the battle stays as it was, so it has no lines."""
        assert party.last_battle
        label = text("Correct the record", "strong")
        yield Item(label, self._record, final=True, detail=self._explained("correct"))
        yield from self._grade_items(award)
        yield self._dial("Gears", "keeps_damage", _REPAIRS)
        for member in (each for each in party.members if each.key in party.last_battle.member):
            yield from self._member_items(party, award, member)

    def _grade_items(self, award: Award) -> Iterator[Item]:
        if award.method is Method.INDIVIDUAL:
            later = Item(
                "Intermission", lambda: None, "", "at the end", detail=self._explained("ends")
            )
            graded = self._dial("Intermission", "intermission", _GRADES)
            yield graded if award.grades_intermission else later
            yield self._dial("Operation", "operation", _GRADES)

    def _first_items(self, party: Party, award: Award) -> Iterator[Item]:
        label = text("Record it", "strong")
        yield Item(label, self._record, final=True, detail=self._explained("record"))
        yield self._dial("Method", "method", METHODS)
        yield from self._grade_items(award)
        yield self._dial("Then", "ends", _ENDS)
        yield self._dial("Gears", "keeps_damage", _REPAIRS)
        yield self._dial("Pilots", "keeps_wounds", {False: "heal in time", True: "keep wounds"})
        for member in party.living:
            yield from self._member_items(party, award, member)
        words = "It will give no XP, and leave no wound or debt."
        ask = self.opens(Question, "Do not count this battle?", words, "do not count", self._pass)
        yield Item("Do not count it", ask, detail=Explained(_ABOUT["pass"]))

    def _dial(self, label: str, name: str, choices: dict[Any, str]) -> Item:
        value = getattr(self.award, name)

        def turn(by: int) -> None:
            setattr(self.award, name, cycled(value, choices, by))

        return dial(label, text(choices[value], "notice"), turn, self._explained(name))

    def _member_items(self, party: Party, award: Award, member: PartyMember) -> Iterator[Item]:
        key, xp = member.key, award.xp_for(party, self.record, member.key)

        def turn_xp(by: int) -> None:
            if xp + by >= 0:
                award.extra_xp[key] = min(MOST_EXTRA_XP, award.extra_xp.get(key, 0) + by)

        def turn_fate(by: int) -> None:
            award.dead ^= {key}

        name, gain = text(member.sheet.name, "squad"), 0 if key in award.dead else xp
        yield dial(name, text(f"+{gain} XP", "good"), turn_xp, self._explained("xp"))
        if key in awards.lost_cores(self.record):
            fate = text("dies", "alarm") if key in award.dead else text("survives", "notice")
            yield dial("  Its pilot", fate, turn_fate, self._explained("core"))

    def _explained(self, topic: str) -> Callable[[int], Iterator[Line]]:
        return partial(self._outlook, _ABOUT[topic])

    def _outlook(self, about: str, width: int) -> Iterator[Line]:
        """A line's explanation, over the party as it would be once the battle is recorded."""
        yield from (text(about, "faint"), "")
        try:
            before, award = self._read()
            assert self.file
            after = self.file.copy()
            self._change()(after)
        except InputError as error:
            yield text(str(error), "notice")
            return
        if award.method is Method.PLANNED:
            yield f"The plan is {before.xp_per_arc} XP over {before.episodes_per_arc} Episodes."
        yield ruled(f"Next: {after.when}", width)
        for old, new in zip(before.members, after.members, strict=False):
            if not (old.death and new.death):
                gained = (f"  {old.xp} → {new.xp} XP", "good")
                yield Text.assemble((f"{new.player}: ", "faint"), (new.sheet.name, "squad"), gained)
                yield from (Text("  ") + line for line in condition(new))
                for label, *_ in sorted(unsellable(new.sheet) - unsellable(old.sheet)):
                    yield text(f"  Keeps its {label}, and pays UP for it", "notice")
                for label, *_ in sorted(unsellable(old.sheet) - unsellable(new.sheet)):
                    yield text(f"  Loses its {label}, and has its UP back", "notice")
        if self.wide:
            yield from ("", ruled("The battle", width), *self._results(width))

    def _results_table(self, width: int) -> list[Line]:
        rulebook = self.content.under(self.record.setup.homebrew).rulebook
        battle = Battle(self.record.setup, rulebook, self.record.latest.copy())
        return list(result_table(battle, self.record.events(), width))

    def _find(self, typed: str) -> None:
        file = PartyFile.find(self.content, typed)
        file.read()
        self.file = file

    def _change(self) -> Callable[[Party], None]:
        """What the GM's decisions do to the party."""
        party, award = self._read()
        is_correction = party.correctable(self.link.battle)
        change = recording.correct_battle if is_correction else recording.record_battle
        return partial(change, record=self.record, award=award)

    def _record(self) -> None:
        self._write(self._change())

    def _pass(self) -> None:
        self._write(partial(recording.pass_over, record=self.record))

    def _write(self, change: Callable[[Party], object]) -> None:
        assert self.file
        self.file.change(change)
        self._leave()

    def _leave(self) -> None:
        assert self.file
        self.game.open_party(self.file.path)
