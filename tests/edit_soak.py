"""Random battles in which the GM makes random edits at random prompts.

    python -m tests.edit_soak [BATTLES] [--first SEED] [--table-dice]

After every answer the invariants hold, and the players' view has no secret in it. Each battle's
save loads whole, verifies, is narrated, and resumes at a random step just as it stood there.
With real dice, the prompts for those take edits too, and seats change who rolls.
"""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve

from ggg_tui.data.library import shipped_operations, shipped_units
from ggg_tui.data.rule_sets import installed
from ggg_tui.gm.chance import chance_to_win
from ggg_tui.play.editing import new_unit
from ggg_tui.play.match import Match
from ggg_tui.play.undo import take_back, undo_points
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.record import GAME_ROLLS, Seat, Throw
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.rules.edits.course import TESTS, CallTest, EndBattle, SetInitiative
from ggg_tui.rules.edits.effects import (
    GiveAdvantages,
    GiveCondition,
    LiftCondition,
    TradeDisadvantages,
    givable_conditions,
)
from ggg_tui.rules.edits.field import (
    CallIn,
    FireSurprise,
    MoveUnit,
    RemoveUnit,
    SetDuel,
    SetTerrain,
)
from ggg_tui.rules.edits.numbers import ChangeGauge, ChangeMaim, Gauge, SetTension
from ggg_tui.rules.events import Edited, Revealed
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.requests import IllegalAnswerError
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Fate
from ggg_tui.rules.views import hidden_entries
from ggg_tui.ui.battle import dice_text
from tests.content import CONTENT
from tests.invariants import check, check_words_kept
from tests.soak import advance_biased, random_setup

PEOPLE = Seat("player", "Aki"), Seat("gm", "Ben")
AT_THE_TABLE = tuple(evolve(seat, table_dice=True) for seat in PEOPLE)
MOST_ANSWERS = 120  # Then the GM ends the battle, wherever it stands.
# The chances of an edit. The middle of an Action is rarer, and has more to go wrong.
BETWEEN_ACTIONS, IN_AN_ACTION = 0.3, 0.45
ASK_THE_AI = 0.25  # After an edit: whether the veteran and the chance to win can read the battle.


@cache
def _library():
    return list(shipped_units(CONTENT).values())


def random_edit(rng, match):
    """Any edit, legal or not. Those that the prompt is about are the likeliest units."""
    battle, decision = match.battle, match.decision
    involved = [getattr(decision, name, "") for name in ("subject", "unit")]
    involved += [getattr(getattr(decision, "moment", None), n, "") for n in ("source", "target")]
    ids = [getattr(each, "id", each) for each in involved if each]
    unit = battle[rng.choice([*ids, *ids, *battle.state.units])]
    foe = rng.choice(battle.present)
    zone = rng.choice([rng.choice(battle.field.zones), foe.zone])
    areas = [None, None, *Area, *unit.maimed]
    held = [effect.name for effect in unit.effects] or ["Shaken"]
    awaited = [u.id for u in battle.state.units.values() if u.fate is Fate.AWAITED] or [unit.id]
    gauge = ChangeGauge(unit.id, rng.choice(list(Gauge)), rng.randint(-12, 12))
    name, kind = rng.choice(list(givable_conditions(battle.rulebook).items()))
    other, damage = foe.id if kind.foe_as else "", rng.randint(0, 9) * kind.needs_damage
    weapon = rng.choice([*battle.kit(unit).weapons, "?"]) if kind.needs_weapon else ""
    condition = GiveCondition(unit.id, name, rng.randint(0, 2), other, weapon, damage)
    edits = [
        *[gauge] * 3,
        ChangeGauge(unit.id, Gauge.DAMAGE, rng.randint(-30, 20)),
        ChangeMaim(unit.id, rng.choice(areas), rng.choice(areas)),
        ChangeMaim(unit.id, rng.choice(areas), rng.choice([None, *unit.maimed])),
        SetTension(rng.randint(-1, 12)),
        *[condition] * 2,
        SetDuel(unit.id, rng.choice(["", foe.id, foe.id])),
        FireSurprise(rng.randint(-1, len(battle.setup.surprises))),
        *[LiftCondition(unit.id, rng.choice(held))] * 2,
        GiveAdvantages(unit.id, rng.randint(-7, 7)),
        TradeDisadvantages(unit.id, rng.randint(0, 3)),
        CallIn(rng.choice(awaited), zone),
        *[MoveUnit(unit.id, zone)] * 2,
        RemoveUnit(unit.id, rng.choice(list(Fate))),
        SetTerrain(rng.choice(list(Terrain)), zone, unit.zone),
        *[SetInitiative(unit.id, rng.choice(["", *battle.state.initiative]))] * 2,
        CallTest(unit.id, rng.choice(TESTS), 2, 10, rng.randint(-4, 4), rng.random() < 0.3),
        None,
    ]
    if edit := rng.choice(edits):
        return edit
    sheet = rng.choice([rng.choice(_library()), rng.choice(battle.setup.starters).sheet])
    return new_unit(match, sheet, rng.choice(PEOPLE).id, zone, allied=rng.random() < 0.5)


def _setup(rng, seed):
    if seed % 3 == 0:
        operation = rng.choice(list(shipped_operations(CONTENT).values()))
        return operation.to_setup().with_intents(open=rng.random() < 0.5)
    return random_setup(seed, tuple(name for name in installed() if rng.random() < 0.2))


def _try_edit(match, edit):
    """Give an edit. It is logged, or else it is refused and changes nothing."""
    before, steps = match.battle.state.copy(), len(match.record.steps)
    try:
        match.answer(edit)
    except IllegalAnswerError:
        assert (match.battle.state, len(match.record.steps)) == (before, steps), edit
        return False
    step = match.record.steps[-1]
    assert step.seat == "gm"
    assert any(isinstance(event, Edited) for event in step.events), edit
    return True


def _check(match):
    battle, steps = match.battle, match.record.steps
    is_set = any(isinstance(step.answer, SetTension) for step in steps)
    check(battle, match.referee.at_checkpoint, tension_is_set=is_set)
    assert not (match.referee.at_checkpoint and match.referee.waiting)
    seen = match.view_of("player")
    for unit in battle.state.units.values():
        secrets = {gear.name for gear in hidden_entries(unit) if unit.side is Side.ENEMY}
        starters = (s for s in (*seen.setup.starters, *seen.state.added) if s.id == unit.id)
        for sheet in seen[unit.id].sheet, *(starter.sheet for starter in starters):
            assert not secrets & {gear.name for gear in sheet.gear}, unit.id
    if isinstance(steps[-1].answer, SetTension | CallTest | GiveAdvantages):
        assert not any(isinstance(event, Revealed) for event in steps[-1].events)


def _check_save(rng, match, folder):
    record = match.record
    loaded = save_format.load(match.save.path)
    assert not loaded.torn, f"the save is torn after step {len(loaded.record.steps)}"
    assert loaded.record == record, "the save does not hold the whole record"
    assert (difference := first_difference(CONTENT, loaded.record)) is None, difference
    assert "The GM " in "".join(report(CONTENT, Replay(loaded.record))) or not record.edit_count
    # Each edit that had to wait is made or dropped, in a sentence of its own.
    told = [event.words for event in record.events() if isinstance(event, Edited)]
    assert len(told) == record.edit_count + sum("which waits" in words for words in told)

    cut = rng.randint(1, len(record.steps))
    path = Path(folder) / "cut.jsonl"
    path.write_bytes(save_format.all_lines(evolve(record, steps=record.steps[:cut])))
    resumed = Match.resume(CONTENT, path)
    assert resumed.notices == []
    resumed.save = None
    for step in record.steps[cut:]:
        for seat in step.seats:
            resumed.reseat(seat)
        if step.answer is not None:
            resumed.answer(step.answer, by_hand=False, why=step.why)
        assert resumed.record.steps[-1].events == step.events, "the resumed battle differs"


def _throw(rng, match):
    """Answer a roll of real dice, once its prompt has been put into words for the players."""
    roll, seen = match.roll, match.view_of("player")
    if not (unseen := dice_text.is_unseen(roll, match.battle, seen)):
        list(dice_text.needs(roll, seen, [], 40))
    assert dice_text.purpose(roll, seen, unseen=unseen)
    faces = tuple(rng.randint(1, roll.dice.sides) for _ in range(roll.count))
    match.answer(Throw(faces) if rng.random() < 0.8 else GAME_ROLLS)


def play_edited(seed, most_answers=MOST_ANSWERS, seats=PEOPLE):
    """Play and check one battle. Returns its record, and the edits by kind and by prompt."""
    rng, made = Random(f"edits/{seed}"), Counter()
    with TemporaryDirectory() as folder:
        match = Match.begin(CONTENT, _setup(rng, seed), seats, seed, Path(folder))
        for _ in range(most_answers):
            if (decision := match.referee.request) is None:
                break
            if seats is AT_THE_TABLE and rng.random() < 0.04:
                match.reseat(evolve(rng.choice(seats), table_dice=rng.random() < 0.7))
            chance = BETWEEN_ACTIONS if match.referee.at_checkpoint else IN_AN_ACTION
            if (roll := rng.random()) < 0.02 and (points := undo_points(match)):
                take_back(match, rng.choice(points[:3]), fresh_dice=rng.random() < 0.5)
            elif roll < chance:
                if _try_edit(match, edit := random_edit(rng, match)):
                    made[type(edit).__name__, type(decision).__name__] += 1
                    if match.decision and rng.random() < ASK_THE_AI:
                        assert match.decision.why_not(match.hint().answer) is None
                        assert 0 <= chance_to_win(match.view_of("player")) <= 1
            elif match.roll:
                _throw(rng, match)
            else:
                advance_biased(match)
            _check(match)
        while match.roll:
            _throw(rng, match)
        if match.decision:
            made["EndBattle", type(match.decision).__name__] += 1
            assert _try_edit(match, EndBattle(rng.choice([None, *Side])))
            assert match.outcome
            _check(match)
        check_words_kept(match.record.events())
        _check_save(rng, match, folder)
    return match.record, made


def main(arguments=None):
    parser = ArgumentParser(prog="python -m tests.edit_soak")
    parser.add_argument("battles", type=int, nargs="?", default=500)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--table-dice", action="store_true")
    args = parser.parse_args(arguments)
    made, failures = Counter(), {}
    for seed in range(args.first, args.first + args.battles):
        try:
            made += play_edited(seed, seats=AT_THE_TABLE if args.table_dice else PEOPLE)[1]
        except Exception:
            failures[seed] = traceback.format_exc()
    causes = {"".join(text.splitlines()[-3:-1])[:150]: seed for seed, text in failures.items()}
    for seed in causes.values():
        print(f"seed {seed}\n{failures[seed][-1500:]}")
    for place in 0, 1:
        totals = Counter()
        for key, count in made.items():
            totals[key[place]] += count
        print(dict(totals.most_common()))
    print(f"{args.battles} battles, {made.total()} edits, {len(failures)} failed")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
