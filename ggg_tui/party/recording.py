"""Writes a finished battle into its party, and corrects the last one that was written.

Both work out each member's result, and apply only its difference from the result before. So a
correction pays nothing twice, and keeps whatever has happened to the member since.
"""

from hashlib import blake2b

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import clipped
from ggg_tui.party.awards import Award, fighters, link_of, lost_cores
from ggg_tui.party.last_battle import LastBattle, MemberResult
from ggg_tui.party.model import Method, Party, PartyMember
from ggg_tui.records.record import Record
from ggg_tui.records.statistics import tally
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import LEVELS, MAIMABLE
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.season import refit
from ggg_tui.season.battles.aftermath import how_killed, mid_scene_upgrades
from ggg_tui.season.crew import BODY, wounded
from ggg_tui.season.spans import Span

_RESULTS = {Side.SQUAD: "victory", Side.ENEMY: "defeat", None: "draw"}


def ending_of(record: Record) -> str:
    """A digest of all that a party takes from a finished battle."""
    facts: list[object] = [_result_words(record), sorted(lost_cores(record))]
    for key, mecha in fighters(record).items():
        pilot, gear = _pilot(record, mecha), [each.label for each in mid_scene_upgrades(mecha)]
        facts += [key, _kills(record, mecha), pilot.injury, pilot.genre, gear]
        facts += [_is_wreck(mecha), mecha.damage, sorted(map(str, mecha.maimed))]
    return blake2b(repr(facts).encode(), digest_size=4).hexdigest()


def record_battle(party: Party, record: Record, award: Award) -> None:
    """Apply a finished battle to its party. Raises `InputError` if that has been done before."""
    _check_unrecorded(party, record)
    planned_xp = award.xp(party) if award.method is Method.PLANNED else None
    last = LastBattle(link_of(record).battle, party.when, award.ends, award.keeps_wounds)
    last.planned_xp, last.member = planned_xp, {m.key: _no_result(m) for m in party.living}
    _apply(party, last, record, award, healed=[])
    party.method = award.method
    party.end(award.ends, keeps_wounds=award.keeps_wounds)
    last.arc, last.episode, party.last_battle = party.arc, party.episode, last


def correct_battle(party: Party, record: Record, award: Award) -> None:
    """Put this ending and award in place of those that the party's last battle had."""
    last = _correctable(party, record)
    since = Span.EPISODE if party.episode > last.episode else None
    since = Span.ARC if party.arc > last.arc else since
    healed = [*(() if last.keeps_wounds else last.ends.ended), *(since.ended if since else ())]
    dead = [member for member in party.members if member.death]
    _apply(party, last, record, award, healed)
    for revived in (member for member in dead if not member.death):
        revived.end(last.ends, keeps_wounds=last.keeps_wounds)
        if since:
            revived.end(since)


def keep_old_ending(party: Party, record: Record) -> None:
    """Leave the last battle as it was recorded, so that this ending is not offered again."""
    _correctable(party, record).ending = ending_of(record)


def pass_over(party: Party, record: Record) -> None:
    """Note a battle that is to change nothing, so that it is not offered again."""
    _check_unrecorded(party, record)
    _add_to_history(party, record, party.when, "not counted")


def _check_unrecorded(party: Party, record: Record) -> None:
    if link_of(record).battle in party.battles:
        raise InputError(f"{party.name} has recorded this battle already.")


def _correctable(party: Party, record: Record) -> LastBattle:
    if last := party.correctable(link_of(record).battle):
        return last
    raise InputError(f"This is not the last battle that {party.name} recorded.")


def _result_words(record: Record) -> str:
    state = record.latest
    assert state.outcome
    return f"{_RESULTS[state.outcome.winner]} in Round {state.round}"


def _add_to_history(party: Party, record: Record, when: str, worth: str) -> None:
    name = " ".join(clipped(record.setup.name).split())
    party.battles[link_of(record).battle] = f"{when}: {name}, {_result_words(record)}, {worth}"


def _no_result(member: PartyMember) -> MemberResult:
    """The result of a battle that leaves a member as it is."""
    return MemberResult(
        genre_points=member.genre,
        wounds_before=list(member.layers()),
        wounds=list(member.layers()),
        damage=member.damage,
    )


def _apply(
    party: Party, last: LastBattle, record: Record, award: Award, healed: list[Span]
) -> None:
    """Replace the results in `last` with this record's. The `healed` spans' Layers stay so."""
    _add_to_history(party, record, last.when, f"{award.xp(party)} XP")
    last.ending, last.keeps_damage = ending_of(record), award.keeps_damage
    last.intermission, last.operation = award.intermission, award.operation
    fought, cores = fighters(record), lost_cores(record)
    for member in (each for each in party.members if each.key in last.member):
        key, old = member.key, last.member[member.key]
        new = last.member[key] = evolve(old, died=key in award.dead & cores.keys())
        new.xp = 0 if new.died else award.xp_for(party, record, key)
        new.extra_xp = award.extra_xp.get(key, 0)
        member.earn(max(-member.xp, new.xp - old.xp))  # What it has spent beyond that is owed.
        if new.died and not old.died:
            member.death = f"{how_killed(cores[key], record)} in {last.when}"
        elif old.died and not new.died:
            member.death = ""
        if mecha := fought.get(key):
            new.kills, new.genre_points = _kills(record, mecha), _pilot(record, mecha).genre
            member.kills = max(0, member.kills + new.kills - old.kills)
            if party.when == last.when:  # The end of the Episode renews them.
                member.set_genre(max(0, member.genre + new.genre_points - old.genre_points))
            new.wounds = wounded(old.wounds_before, _injury(record, mecha), member.layer_size)
            _change_wounds(member, old.wounds, new.wounds, healed)
            new.gear = _change_gear(member, old.gear, mecha)
            new.damage = _damage(member, mecha) if award.keeps_damage else 0
            if member.damage == old.damage:  # Or else the GM has set it since.
                maimed = tuple(area for area in mecha.maimed if area in MAIMABLE)
                member.damage, member.maimed = new.damage, maimed if new.damage else ()


def _pilot(record: Record, mecha: Unit) -> Unit:
    """The unit that a Gear's pilot ended the battle in: its Core, or else itself."""
    return record.latest.units.get(mecha.id + CORE_MARK, mecha)


def _kills(record: Record, mecha: Unit) -> int:
    return tally(record.events(), record.latest)[mecha.id].kills


def _injury(record: Record, mecha: Unit) -> int:
    starter = record.setup.starter(mecha.id)
    assert starter
    return max(0, _pilot(record, mecha).injury - starter.readiness.injury)


def _is_wreck(mecha: Unit) -> bool:
    return mecha.fate is Fate.DESTROYED or mecha.body is Body.UNMANNED


def _damage(member: PartyMember, mecha: Unit) -> int:
    last_level = (LEVELS - 1) * member.sheet.attributes.threshold
    return last_level if _is_wreck(mecha) else min(mecha.damage, member.most_damage)


def _change_wounds(member: PartyMember, old: list[int], new: list[int], healed: list[Span]) -> None:
    member.wounds[BODY] = [
        now if span in healed else max(0, min(member.layer_size, now + after - before))
        for span, now, before, after in zip(Span, member.layers(), old, new, strict=True)
    ]


def _change_gear(member: PartyMember, old: list[str], mecha: Unit) -> list[str]:
    """Give a member this unit's Mid-Scene Upgrades in place of `old`. Returns those that it has."""
    gained = {gear.label: gear for gear in mid_scene_upgrades(mecha)}
    kept = [label for label in old if label in gained]
    for label in (*(each for each in old if each not in gained), *gained):
        before = member.draft
        held = next((g for g in before.sheet.gear if g.label == label and not g.lock), None)
        if label not in gained and held:
            refit.uninstall(member, held)
        elif label not in old and all(each[0] != label for each in refit.unsellable(before.sheet)):
            refit.install(member, gained[label])
        if member.draft.read_error:  # The sheet has been rebuilt since, and has no place for it.
            member.draft = before
        elif label in gained and member.values != before.values:
            kept.append(label)
    return kept
