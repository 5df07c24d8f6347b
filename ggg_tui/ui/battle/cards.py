"""A unit's name, numbers and statuses: as a card, a line or a tag."""

from collections.abc import Iterable

from rich.text import Text

from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import plot_armor_left
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.sheet import Kind, Tier, set_name
from ggg_tui.rules.state import Body, Effect, Unit
from ggg_tui.ui.battle import gauges
from ggg_tui.ui.battle.boss_text import boss_panel
from ggg_tui.ui.kit.text import Line, clickable, fit, joined, packed, plural, row, text, wrapped

WIDE, WIDE_LINE = 36, 26  # The widths from which a card, and a unit's one line, say more.
BOSS_ROWS, NARROW_BOSS_ROWS = 8, 4


def name(unit: Unit, words: str = "") -> Text:
    """A unit's tag and name, or other words for it, in its side's colour."""
    words = words or unit.name
    return Text.assemble((f" {unit.id} ", f"badge.{unit.side}"), " ", (words, unit.side))


def log_name(battle: Battle, unit: Unit) -> str:
    """A unit's name as the log has it, to follow its tag."""
    return UnitNames(battle.state.units).after_tag(unit.id)


def _short_name(battle: Battle, unit: Unit) -> str:
    """A unit's name without its owner's, which its tag already shows."""
    if unit.owner:
        return unit.sheet.name
    return "Core" if unit.body is Body.CORE else log_name(battle, unit)


def statuses(battle: Battle, unit: Unit, pictured: bool = False) -> list[Text]:
    """What is out of the ordinary about a unit: its fate, Maims, effects and so on.

    If it is `pictured`, its picture shows the Maims, and there is room for names.
    """
    found = [text(unit.fate.title(), "alarm")] if unit.fate else []
    kit = battle.kit(unit)
    if unit.maimed and unit.fate is None and not pictured and Flag.OWN_MAIMS not in kit.flags:
        found.append(text(f"{'/'.join(area.title() for area in unit.maimed)} Maimed", "alarm"))
    facts = [line for each in kit[Ability.status_text] for line in each.status_text(battle, unit)]
    if unit.duel:
        facts.append(f"Duel: {log_name(battle, battle[unit.duel]) if pictured else unit.duel}")
    if unit.dock:
        facts.append(f"Part of {unit.dock}" if unit.body is Body.PASSENGER else "Docked")
    elif aboard := "+".join(each.id for each in battle.passengers(unit)):
        facts.append(f"Combined with {aboard}")
    facts += filter(None, map(set_name, unit.unlocked))
    if unit.body is Body.UNMANNED:
        facts.append("No pilot")
    if unit.fate is None:
        facts += (f"Zone: {rule}" for rule in battle.zone_rules(unit.zone)[1:])
    if unit.injury:
        facts.append(f"Plot Armor {plot_armor_left(unit)}")
    described = {each.name for each in kit[Ability.status_text] if isinstance(each, Condition)}
    facts += dict.fromkeys(_effect(each) for each in unit.effects if each.name not in described)
    found += (text(fact, "notice") for fact in facts)
    return found


def _effect(effect: Effect) -> str:
    """An effect's name, with its subject if it has one, such as the Weapon that is charged."""
    named = effect.subject and not effect.other
    return f"{effect.name} ({effect.subject})" if named else effect.name


def notes(
    battle: Battle, unit: Unit, width: int, boss_rows: int, pictured: bool = False
) -> list[Text]:
    """The lines under a unit's numbers. If it is `pictured`, its picture says what is unseen."""
    found = statuses(battle, unit, pictured)
    if unit.sheet.unseen and not pictured:
        found.append(text(f"{plural(unit.sheet.unseen, 'entry', 'entries')} unseen", "faint"))
    if held := [gear.name for gear in battle.kit(unit).gear if gear.kind is Kind.PROTOTYPE]:
        names = text(", ".join(held), "faint")
        found.append(
            names if names.cell_len <= width else text(plural(len(held), "Prototype"), "faint")
        )
    lines = boss_panel(battle, unit, width, boss_rows) if boss_rows else []
    return [*lines, *wrapped(packed(found, width, ", ") if found else (), width, hang=1)]


def _rank(unit: Unit, width: int) -> str:
    level = f"Level {unit.level} " if unit.sheet.has_boss_levels else ""
    tier = f"{unit.sheet.tier.title()} " if width >= WIDE and unit.sheet.tier is not Tier.PC else ""
    return "" if unit.owner else tier + level


def _labelled(values: Iterable[tuple[str, int]], between: str) -> Text:
    return joined((Text.assemble((f"{k} ", "faint"), str(n)) for k, n in values), between)


def numbers(battle: Battle, unit: Unit, width: int, expected_damage: float) -> list[Text]:
    """A line of a unit's Threshold, and one of its Energy, Evasion and Armor."""
    left = f"{unit.left}/{unit.capacity}"
    bar = gauges.threshold_bar(unit, width - len(left) - 1, expected_damage)
    return [row(bar, left, width), _energy_and_defenses(battle, unit, width)]


def _energy_and_defenses(battle: Battle, unit: Unit, width: int) -> Text:
    """The fullest form of the line that fits."""
    own, source = battle.attributes(unit), battle.energy_source(unit)
    energy = gauges.energy(source, brief=width <= WIDE)
    forms = ("Evasion", "Armor", "  "), ("Evasion", "Armor", " "), ("Ev", "Ar", " ")
    lines = (_labelled([(ev, own.evasion), (ar, own.armor)], gap) for ev, ar, gap in forms)
    return row(energy, next((each for each in lines if len(energy) + len(each) < width), ""), width)


def place_and_offense(battle: Battle, unit: Unit, zone: Zone, width: int) -> Text:
    own = battle.attributes(unit)
    offense = _labelled([("Accuracy", own.accuracy), ("Penetration", own.penetration)], "  ")
    place = f"{zone} {battle.field.terrain(zone)}"
    place = place if len(place) + len(offense) < width else str(zone)
    return row(text(place, "faint"), offense, width)


def card(battle: Battle, unit: Unit, width: int, expected_damage: float = 0) -> list[Text]:
    rank_and_genre = Text.assemble((_rank(unit, width), "faint"), gauges.genre(unit.genre))
    words = (_short_name if width < WIDE else log_name)(battle, unit)
    lines = [
        row(name(unit, words), rank_and_genre, width),
        *numbers(battle, unit, width, expected_damage),
        *notes(battle, unit, width, BOSS_ROWS if width >= WIDE else NARROW_BOSS_ROWS),
    ]
    return [clickable(line, unit=unit.id) for line in lines]


def heading(unit: Unit, remark: Line, width: int, words: str = "") -> Text:
    """A rule from a unit's name to its rank, its Genre Points and a remark, as far as they fit."""
    parts = text(_rank(unit, width).strip(), "faint"), gauges.genre(unit.genre), text(remark)
    title, ends = name(unit, words), list(filter(None, parts))
    while ends and title.cell_len + joined(ends, "  ").cell_len + 3 > width:
        del ends[0]
    end = Text.assemble(" ", joined(ends, "  ")) if ends else Text()
    rule = (" " + "─" * width)[: max(0, width - title.cell_len - end.cell_len)]
    return fit(Text.assemble(title, (rule, "line"), end), width)


def list_line(battle: Battle, unit: Unit, width: int) -> Text:
    left = f" {unit.left:>2}/{unit.capacity}"
    gauge = Text.assemble(gauges.level_pips(unit), left)
    label = text(f"{unit.id} {_short_name(battle, unit)}", unit.side)
    gauge = (
        gauge
        if width >= WIDE_LINE and label.cell_len + gauge.cell_len < width
        else gauges.level_pips(unit)
    )
    return clickable(row(label, gauge, width), unit=unit.id)


def one_line(unit: Unit, width: int) -> Text:
    badge = text(f" {unit.id} ", f"badge.{unit.side}")
    left = joined((badge, gauges.level_pips(unit), f"{unit.left}/{unit.capacity}"))
    right = joined((text(f"{unit.energy}EN", "energy"), gauges.genre(unit.genre)))
    return clickable(row(left, right, width), unit=unit.id)


def tag(unit: Unit) -> Text:
    return clickable(Text.assemble((unit.id, unit.side), gauges.level_pips(unit)), unit=unit.id)
