"""Sets up a party's battles, and finds the saves of those that it has not recorded."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data.content import Content
from ggg_tui.data.paths import home
from ggg_tui.data.reading import MAX_NAME, FileError
from ggg_tui.party.folder import party_index, path_of, reference_to
from ggg_tui.party.last_battle import LastBattle
from ggg_tui.party.model import PartyMember
from ggg_tui.party.party_file import PartyFile
from ggg_tui.party.recording import ending_of
from ggg_tui.play.roster import Entrant, Roster
from ggg_tui.records.crash_report import input_log
from ggg_tui.records.folder import MAX_LINE, continued, saves_folder, saves_in
from ggg_tui.records.save_format import MAX_LINE_BYTES, load
from ggg_tui.rules.edits.course import TakenBack
from ggg_tui.rules.setup import PartyLink, Readiness
from ggg_tui.season.battles.aftermath import LEAST_XP
from ggg_tui.season.refit import battle_sheet, unspent

RECENT_SAVES = 200  # Older ones are not searched for a party's battles.


def roster(file: PartyFile) -> Roster:
    """Those of a party who are present. Raises `InputError` if they cannot go to battle."""
    party = file.read()
    party.check_ready()
    return Roster(party.name, reference_to(file.path), tuple(map(_entrant, party.present)))


def _entrant(member: PartyMember) -> Entrant:
    readiness = Readiness(
        damage=member.damage,
        maimed=member.maimed,
        genre=member.genre - member.sheet.starting_genre,
        injury=sum(member.layers()),
        up=unspent(member)[0] + LEAST_XP,
    )
    return Entrant(member.key, member.player, battle_sheet(member), readiness)


def linked_file(content: Content, link: PartyLink) -> PartyFile:
    """The file of a battle's party: where it was, or else the data folder's of that name."""
    path = path_of(link.file)
    if input_log.reproduced_seed and not path.resolve().is_relative_to(home().resolve()):
        raise FileError(path, "a crash report may not change it")
    if not path.exists() and len(moved := party_index(content).meanings(link.name)) == 1:
        path = moved[0].path
    return PartyFile(content, path)


class OpenBattle(NamedTuple):
    """A saved battle that its party has not recorded as it now stands."""

    path: Path
    operation: str
    is_over: bool
    is_correction: bool = False  # It was recorded, and the GM has since taken back its end.


def open_battles(file: PartyFile) -> list[OpenBattle]:
    """The latest save of each battle that this party has begun and not recorded."""
    found: dict[str, OpenBattle] = {}
    for key, battle in _saved_battles(reference_to(file.path)):
        found.setdefault(key, battle)
    party = file.read()
    battles = [battle for key, battle in found.items() if key not in party.battles]
    for key, battle in found.items():
        if (last := party.correctable(key)) and _has_new_ending(battle.path, last):
            battles.insert(0, battle._replace(is_correction=True))
    return battles


def _has_new_ending(path: Path, last: LastBattle) -> bool:
    """Whether the GM's undo has changed a battle's end. A rematch alone is no correction."""
    with suppress(InputError, OSError):
        record = load(path).record
        if any(isinstance(step.answer, TakenBack) for step in record.steps):
            return not record.latest.outcome or ending_of(record) != last.ending
    return False


def _saved_battles(reference: str) -> Iterator[tuple[str, OpenBattle]]:
    saves = saves_in(saves_folder())
    earlier_parts = continued(saves)
    for save in saves[:RECENT_SAVES]:
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            with save.path.open("rb") as lines:
                lines.readline(MAX_LINE)
                second = lines.readline(MAX_LINE_BYTES)
            if b'"party"' in second and save.path not in earlier_parts:
                link = json.loads(second)["setup"]["party"]
                if link["file"] == reference:
                    name = printable(save.battle[0])[:MAX_NAME]
                    is_over = "outcome" in (save.progress or ())
                    yield str(link["battle"]), OpenBattle(save.path, name, is_over)
