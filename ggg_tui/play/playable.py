"""Checks that this version of the game can continue a saved battle."""

from ggg_tui.data.content import Content
from ggg_tui.data.rule_sets import NOT_INSTALLED, missing_from
from ggg_tui.gm import LEVELS
from ggg_tui.play.bots import is_bot_name
from ggg_tui.play.reflex_settings import Reflex
from ggg_tui.records.record import Record
from ggg_tui.rules.edits.field import AddUnit
from ggg_tui.rules.sheet import Gear, Kind

_KEYWORDS = (Kind.KEYWORD, Kind.OPTIONAL)


def why_unplayable(content: Content, record: Record) -> str | None:
    if missing := missing_from(record.setup):
        return NOT_INSTALLED.format(missing[0])
    content = content.under(record.setup.homebrew)
    for homebrew, fault in content.unsound.items():
        return f'this version cannot follow its "{homebrew.name}": {fault}'
    sheets = [unit.sheet for unit in record.latest.units.values()]
    sheets += [starter.sheet for starter in record.setup.everyone]  # Some have yet to arrive.
    sheets += [starter.sheet for starter in record.latest.added]
    sheets += [step.answer.sheet for step in record.steps if isinstance(step.answer, AddUnit)]
    gear = {item for sheet in sheets for item in sheet.gear}
    unknown = [item.name for item in (*gear, *record.setup.rules) if not _is_known(content, item)]
    levels = (seat.ai for seat in record.seats if seat.ai and not is_bot_name(seat.ai))
    unknown += [level for level in levels if level not in LEVELS]
    reflexes = (reflex for seat in record.seats for reflex in seat.reflexes.values())
    unknown += [reflex for reflex in reflexes if reflex not in tuple(Reflex)]
    return f'this version has no "{min(unknown)}"' if unknown else None


def _is_known(content: Content, gear: Gear) -> bool:
    words = (
        (gear.weapon.type, *gear.weapon.keywords, *gear.weapon.shown_keywords)
        if gear.weapon
        else ()
    )
    known = content.rulebook.entries
    if not all(word in known and known[word].kind in _KEYWORDS for word in words):
        return False
    if gear.weapon and gear.weapon.custom:
        return True
    entry = known.get(gear.original)
    return entry is not None and (entry.kind, not entry.weapon) == (gear.kind, not gear.weapon)
