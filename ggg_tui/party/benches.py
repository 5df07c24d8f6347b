"""The hangar's workbenches for a party's member: one to spend XP, and one to build freely."""

from collections.abc import Iterator

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.builder.workbench import Workbench
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data.custom_weapons import MAX_UP
from ggg_tui.party.folder import reference_to
from ggg_tui.party.model import Party, PartyMember, why_not_member
from ggg_tui.party.party_file import PartyFile
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.refit import Advancement, draft_source, unsellable


def _write_sheet(file: PartyFile, seen: PartyMember, draft: Draft) -> PartyMember:
    """Give a member a new sheet, unless the file's is no longer the one that was `seen`."""

    def write(party: Party) -> None:
        member = party.member(seen.key)
        if member.bare_values != seen.bare_values:
            raise InputError("its sheet has changed in the file. Leave the hangar, and come back")
        before = len(member.problems)
        member.rebuild(draft.values)
        if len(member.problems) > before:
            raise InputError(member.problems[0])

    file.change(write)
    return file.read().member(seen.key)


class PartyRefit(Advancement):
    """Spends a member's XP by the rulebook (p. 103). Each purchase is written at once."""

    member: PartyMember

    def __init__(self, file: PartyFile, key: str) -> None:
        party = file.read()
        is_new = party.arc == party.episode == 1
        between = party.between_arcs
        super().__init__(party.as_run(), party.member(key), is_new=is_new, between_arcs=between)
        self.file, self._kept = file, self.draft.values

    @property
    def unsaved(self) -> bool:
        return self.draft.values != self._kept

    @property
    def source(self) -> str:
        return draft_source(reference_to(self.file.path), self.member.key, self.member.values)

    def keep(self) -> None:
        self.member, self._kept = (
            _write_sheet(self.file, self.member, self.draft),
            self.draft.values,
        )

    def gear_problems(self, changed: Draft) -> Iterator[str]:
        yield from super().gear_problems(changed)
        if self.between_arcs:
            return
        old, new = self.baseline.sheet, changed.sheet
        powers = {gear.label for gear in (*new.gear, *new.dormant) if gear.kind is Kind.POWER}
        if {label for label, *_ in unsellable(new) - unsellable(old)} - powers:
            yield "between Arcs only"
        costs = {fold(gear.name): gear.cost for gear in old.gear}
        for name, design in self.baseline.get(("custom",), {}).items():
            if changed.get(("custom", name)) != design and costs.get(fold(name), 0) >= MAX_UP:
                yield f"between Arcs only, since {name} costs {MAX_UP} UP"


class PartyRebuild(Workbench):
    """Builds a new member, or a member's whole sheet again (p. 103). `keep` writes it."""

    def __init__(self, file: PartyFile, key: str | None = None) -> None:
        party = file.read()
        self.file, self.member = file, None if key is None else party.member(key)
        blank = Draft.blank(file.content).values | {"arc": party.arc, "xp": party.newcomer_xp}
        draft = self.member.draft if self.member else Draft(file.content, blank)
        super().__init__(file.content, UnitDocument(draft))

    @property
    def source(self) -> str:
        key = self.member.key if self.member else ""
        return draft_source(
            "rebuild", reference_to(self.file.path), key, self.document.draft.values
        )

    def change(self, changed: Draft) -> None:
        if not changed.read_error:
            old, new = self.draft.build, changed.build
            if why_not_member(new.sheet):
                raise InputError("Not possible: a party's member is a PC with a pilot")
            if (old.xp, old.sheet.arc) != (new.xp, new.sheet.arc):
                raise InputError("Not possible: the party's screen sets the Arc and XP")
        super().change(changed)

    def keep(self) -> None:
        """Write the sheet into the party. Raises `InputError` if it breaks a build rule."""
        if self.member:
            self.member = _write_sheet(self.file, self.member, self.draft)
        else:
            self.member = self.file.change(lambda party: party.add(self.draft))
            self._history.append(self.member.draft)  # It may have been renamed.
        self.document = UnitDocument(self.draft)
        self.store_draft()
