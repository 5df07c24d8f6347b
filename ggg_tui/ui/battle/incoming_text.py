"""The enemy's coming Turns in words, and the page that gives them in full."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from ggg_tui.common.classes import frozen
from ggg_tui.records import wording
from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.coming_turn import Coming
from ggg_tui.rules.consequence_kinds import Harm, SideEffect
from ggg_tui.rules.danger import DamageRisk
from ggg_tui.rules.incoming import Prospect, WayOut
from ggg_tui.rules.intents import of_foil
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.state import Phase, Unit
from ggg_tui.rules.turn import NOBODY_THERE
from ggg_tui.ui.battle.forecasts import span
from ggg_tui.ui.kit.text import Line, joined, ruled, text

IDLE = 2  # The rank of a Turn with no attack.
LEAST_CHANGE = 0.05  # A smaller change of Damage would be shown as 0.0.


@frozen(eq=False)
class Comparison:
    """What comes with the choice under the cursor, beside what comes as things stand."""

    chosen: Prospect
    standing: Prospect
    names: UnitNames
    way_out: Callable[[str], WayOut | None]  # From the declared attack of the enemy with this id.
    others: Sequence[Prospect] = ()  # For the rest of a formation.


class TurnWords(NamedTuple):
    """The words for one coming Turn. A pair is its long form and then its short one."""

    unit: Unit
    deed: tuple[str, str]
    victim: tuple[Text, Text]
    figures: Text
    note: tuple[Text, Text]
    rank: int  # The lowest are the last to be left out.


def _pair(long: str, short: str, role: str) -> tuple[Text, Text]:
    return text(long, role), text(short, role)


def _victims(each: Coming, shown: Comparison) -> list[str]:
    """The ids of those of our side that it may hit: its one target first, or else our unit."""
    battle, unit, intent = shown.chosen.incoming.battle, shown.chosen.unit, each.intent
    first = intent.order.target if intent and not intent.zones else unit.id
    ours = (key for key in each.risks if battle[key].side is unit.side)
    return sorted(ours, key=lambda key: key != first)


def _harm(each: Coming, shown: Comparison) -> float:
    return sum(each.risks[key].damage.mean for key in _victims(each, shown))


def _deed(each: Coming) -> tuple[str, str]:
    if each.intent is None:
        what = each.cause or each.weapon
        return (what, what) if each.is_sure else (f"may use {what}" if what else "", what)
    action = each.intent.order.action
    if action == ATTACK:
        return each.weapon, each.weapon
    return f"{action} with {each.weapon}" if each.weapon else action, action


def _victim(each: Coming, shown: Comparison) -> tuple[Text, Text]:
    order, unit = each.intent.order if each.intent else None, shown.chosen.unit
    victims = _victims(each, shown)
    if not victims and order and order.target and not order.zone:
        victims = [order.target]
    if not victims:
        place = str(order.zone) if order and order.zone else ""
        return text(place), text(place)
    first, more = victims[0], f"+{len(victims) - 1}" if len(victims) > 1 else ""
    side = shown.chosen.incoming.battle[first].side
    role = f"badge.{side}" if first == unit.id else side
    long = Text.assemble((shown.names.plain(first), role), f" {more}" if more else "")
    if order and order.zone:
        long.append(" (area)", "faint")
    return long, Text.assemble((first, role), more)


def _figures(each: Coming, risk: DamageRisk) -> Text:
    mean = f"~{risk.damage.mean:.1f}{'+' if each.may_do_more else ''}"
    if each.is_sure:
        return Text.assemble(f"{percent(risk.hit):>4} ", (f"{mean:5}", "strong"))
    return Text.assemble(("0 to ", "faint"), f"{mean:5}")


def _moves_first(each: Coming, chosen: Prospect) -> bool:
    """Whether the unit still has a Move to make before this Turn comes."""
    state = chosen.incoming.battle.state
    acts = state.actor is not None and state.actor.id == chosen.unit.turn_owner
    is_choosing = chosen.stated is not None or (acts and state.phase is Phase.BEGINNING)
    return is_choosing or each in chosen.turns[chosen.count :]


def _way_out_note(each: Coming, way: WayOut) -> tuple[Text, Text]:
    assert each.intent
    zone, action = way
    go = f"{action or 'move'} to {zone}"
    if each.intent.zones:
        long, short = f"{go} to get clear", f"{zone} is clear"
    elif each.unseen:
        long, short = f"a {action or 'Move'} to {zone} may foil it", f"{zone} may foil"
    else:
        long, short = f"{go} to foil it", f"{zone} foils it"
    return _pair(long, go if action else short, "notice")


def _note(each: Coming, before: Coming, shown: Comparison) -> tuple[Text, Text]:
    unit, name = shown.chosen.unit, shown.names.plain(shown.chosen.unit.id)
    if each.foiled:
        why = shown.names.within(wording.reason(each.foiled))
        word = "foiled" if before.foiled else "FOILED"
        word += "?" if each.unseen else ":"  # A hidden entry may add Range.
        brief = "area empty" if each.foiled == NOBODY_THERE else each.foiled
        stated = of_foil(shown.chosen.incoming.battle, each.unit)
        if causes := ", ".join(dict.fromkeys(result.cause for result in stated)):
            why += f"; sets off {causes}"
        return _pair(f"{word} {why}", f"{word} {brief}", "good")
    if each.stops:
        ways = ", ".join(f"{why} {percent(chance)}" for why, chance in each.stops.items())
        in_all = percent(sum(each.stops.values()))
        return _pair(f"you stop it: {ways}", f"{in_all} to stop", "good")
    if unit.id in before.risks and unit.id not in each.risks:
        return _pair("you are out of its reach", "you're clear", "good")
    if before.foiled and each.risks:
        return _pair("no longer foiled", "unfoiled", "alarm")
    change = _harm(each, shown) - _harm(before, shown)
    if change <= -LEAST_CHANGE:
        return _pair(f"blunted by {-change:.1f}", f"blunted {-change:.1f}", "good")
    if change >= LEAST_CHANGE:
        return _pair(f"worse by {change:.1f}", f"worse {change:.1f}", "notice")
    may_leave = each.intent and unit.id in each.risks and _moves_first(each, shown.chosen)
    if may_leave and (way := shown.way_out(each.unit.id)):
        return _way_out_note(each, way)
    if shot := each.next_shot:
        then = f"then ~{shot.odds.damage.mean:.1f}"
        return _pair(f"{then} a Turn later", then, "faint")
    if each.is_sure:
        return Text(), Text()
    if each.risks and not shown.chosen.incoming.battle.state.round:
        return _pair(f"acts before {name}", "acts first", "notice")
    if each.risks:
        return _pair("declares nothing", "undeclared", "faint")
    if each.unseen:
        return _pair(f"no Weapon seen so far reaches {name}", "unseen Weapons?", "faint")
    return _pair(f"cannot reach {name}", f"cannot reach {unit.id}", "faint")


def turn_words(shown: Comparison) -> Iterator[TurnWords]:
    """The words for each coming Turn, in Initiative order."""
    chosen, unit, blank = shown.chosen, shown.chosen.unit, (Text(), Text())
    for place, (each, before) in enumerate(zip(chosen.turns, shown.standing.turns, strict=True)):
        if not each.is_sure and place >= chosen.count:
            note = _pair(f"acts after {shown.names.plain(unit.id)}", "acts later", "faint")
            yield TurnWords(each.unit, ("", ""), blank, Text(), note, IDLE)
        elif each.risks or before.risks or not each.cause:
            on_unit = unit.id in each.risks or unit.id in before.risks
            is_attack = each.risks or each.weapon or (each.unseen and not each.intent)
            rank = 0 if on_unit or _is_spoilt(each, before) else 1 if is_attack else IDLE
            victims = _victims(each, shown)
            figures = _figures(each, each.risks[victims[0]]) if victims else Text()
            note = _note(each, before, shown)
            yield TurnWords(each.unit, _deed(each), _victim(each, shown), figures, note, rank)


def _is_spoilt(each: Coming, before: Coming) -> bool:
    return bool(each.stops or (each.foiled and not before.foiled))


def _chances(label: str, least: float, most: float) -> Text:
    is_exact = percent(least) == percent(most)
    figure = percent(most) if is_exact else f"{100 * least:.0f}-{most:.0%}"  # Not "0->99%".
    return Text.assemble(f"{label} ", (figure, "alarm" if most >= 0.5 else "strong"))


def _total_parts(shown: Comparison, *, brief: bool) -> list[Text]:
    """The Damage that the unit can expect, and its chances of a Maim and of destruction."""
    chosen = shown.chosen
    least, most, more = chosen.least, chosen.most, "+" if chosen.may_be_worse else ""
    if not most.damage.most:
        return [text("nothing known" if more else "nothing", "notice" if more else "good")]
    low, high = f"{least.damage.mean:.1f}", f"{most.damage.mean:.1f}"
    if low != high and brief:
        low, high = f"{least.damage.mean:.0f}", f"{most.damage.mean:.0f}"
    start = "~" if low == high else f"~{low}-" if least.damage.most else "0 to ~"
    figure = f"{start}{high}{more}"
    parts = [Text.assemble((figure, "strong"), "" if brief else " Damage")]
    if most.maim:
        parts.append(_chances("Maim", least.maim, most.maim))
    if most.rout:
        parts.append(_chances("lost" if brief else "destroyed", least.rout, most.rout))
    return parts


def _conditions(chosen: Prospect) -> list[Text]:
    """The Conditions that the attacks before the unit's next Turn may leave on it."""
    turns, key = chosen.turns[: chosen.count], chosen.unit.id
    names = dict.fromkeys(name for each in turns for name in each.conditions_on(key))
    return [text(name, "notice") for name in names]


def _is_enemy_acting(chosen: Prospect) -> bool:
    """Whether an enemy is in the middle of an Action, which the list no longer counts."""
    state = chosen.incoming.battle.state
    is_enemys = state.actor is not None and state.actor.side is not chosen.unit.side
    return is_enemys and state.phase is Phase.ACTION


def total_forms(shown: Comparison) -> list[Text]:
    """The Incoming line, in its forms from the longest to the shortest."""
    unit, was = shown.chosen.unit, shown.standing.means[1]
    place = f" at {unit.zone}" if unit.zone != shown.standing.unit.zone else ""
    changed = abs(was - shown.chosen.means[1]) >= LEAST_CHANGE
    long, brief = (_total_parts(shown, brief=each) for each in (False, True))
    conditions = _conditions(shown.chosen)
    word = "Still to come" if _is_enemy_acting(shown.chosen) else "Incoming"
    forms = [
        (f"{word} on {shown.names.plain(unit.id)}{place}: ", long + conditions),
        (f"{word} on {unit.id}{place}: ", brief + conditions),
        (f"{word}: ", brief + conditions),
        (f"{unit.id}: ", brief + conditions),
        (f"{word}: ", brief),
    ]
    lines = [Text.assemble((start, "heading"), joined(rest, ", ")) for start, rest in forms]
    if changed:
        return [lines[0] + text(f" (was ~{was:.1f})", "faint"), *lines]
    return lines


def other_lines(shown: Comparison) -> Iterator[Text]:
    """The harm that no Turn of the enemy's brings, and the danger to the rest of a formation."""
    for harm in shown.chosen.ground:
        mean = f"~{harm.damage.mean:.1f}"
        yield Text.assemble("   ", (harm.cause, "notice"), " as its Turn ends ", (mean, "strong"))
    means = ((each.unit.id, each.means[1]) for each in shown.others)
    if exposed := [f"{key} ~{mean:.1f}" for key, mean in means if mean >= LEAST_CHANGE]:
        yield text(f"Also in reach: {', '.join(exposed)}", "notice")


def attack_page(shown: Comparison, width: int) -> Iterator[Line]:
    """Every coming Turn in full: each victim's odds, and each way that there is to spoil it."""
    chosen, names = shown.chosen, shown.names
    yield total_forms(shown)[0]
    if chosen.most.damage.most:
        damage = f"{chosen.least.damage.least}-{chosen.most.damage.most}"
        yield text(f"The Damage may be {damage}, before any defense or reaction of yours.", "faint")
    yield from other_lines(shown)
    for place, (each, before) in enumerate(zip(chosen.turns, shown.standing.turns, strict=True)):
        yield ""
        if place == chosen.count:
            yield from (text(f"{names.plain(chosen.unit.id)} takes its Turn here.", "good"), "")
        yield ruled(Text.assemble((each.unit.id, each.unit.side), " ", names(each.unit.id)), width)
        yield from _in_full(each, before, shown)


def _foil_effects(each: Coming, shown: Comparison) -> Iterator[str]:
    """Words for each thing that foiling a declared attack would set off."""
    for result in of_foil(shown.chosen.incoming.battle, each.unit) if each.intent else ():
        start = f"{result.cause} on {shown.names.plain(result.unit)}"
        if isinstance(result, Harm):
            yield f"{start}: {span(result.damage)} Damage"
        elif isinstance(result, SideEffect):
            yield f"{start}: {result.effect}"


def _in_full(each: Coming, before: Coming, shown: Comparison) -> Iterator[Line]:
    names, intent, deed = shown.names, each.intent, _deed(each)[0]
    if intent and intent.zones:
        yield f"{deed} on {', '.join(map(str, intent.zones))}"
    elif deed:
        victim = _victim(each, shown)[0]
        start = deed if each.is_sure else f"At worst, {each.weapon}"
        yield Text.assemble(start, " on " if victim else "", victim)
    for victim_id, risk in each.risks.items():
        figures = f": {percent(risk.hit)} to hit, ", (f"~{risk.damage.mean:.1f}", "strong")
        yield Text.assemble("  ", names(victim_id), *figures, f" Damage ({span(risk.damage)})")
        if conditions := each.conditions_on(victim_id):
            yield text(f"  It may be left {' and '.join(conditions)}.", "notice")
    if note := _note(each, before, shown)[0]:
        yield text(f"  {note.plain[0].upper()}{note.plain[1:]}.", str(note.style))
    if intent and (areas := shown.chosen.incoming.foiling_areas(each.unit)):
        listed = " or ".join(area.title() for area in areas)
        yield text(f"  A Maim of its {listed} foils it.", "notice")
    yield from (
        text(f"  If it is foiled, {words}.", "genre") for words in _foil_effects(each, shown)
    )
    if each.extras:
        yield text(f"  It may also use {', '.join(each.extras)}.", "faint")
    if each.unseen:
        yield text("  It has entries that you have not seen, so it may do more.", "faint")
