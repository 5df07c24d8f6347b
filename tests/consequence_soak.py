"""Plays out the orders and options of seeded battles, and holds each to its consequences.

    python -m tests.consequence_soak [BATTLES] [--first SEED] [--prototypes]

Each is played on a copy of the battle, with random choices: once with nobody reacting, and once
more for each enemy reaction that was on offer.
"""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from random import Random

from attrs import evolve

from ggg_tui.data.library import shipped_operations
from ggg_tui.play.match import Match
from ggg_tui.rules import events as ev
from ggg_tui.rules.acting import carry_out
from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.consequence_kinds import (
    DESTROYED,
    ENERGY,
    GAINS_A_POINT,
    GENRE_POINT,
    NEXT_ACTION,
    PLOT_ARMOR,
    SPOILS,
    THRESHOLD,
    When,
)
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.phases import play
from ggg_tui.rules.requests import Dice, Pick, Topic
from ggg_tui.rules.state import Fate
from ggg_tui.rules.stated import OptionConsequences, stakes
from ggg_tui.rules.threats import best_attack
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import view
from ggg_tui.rules.windows import Reaction, use_option
from tests.abilities.prototypes.fitting import with_prototypes
from tests.content import CONTENT
from tests.invariants import machines
from tests.soak import advance_biased, random_setup

RULE_SETS = [(), ("gunbare",), (), ("supermoves",), (), ("hit-locations",)]
NEXT_TURN = ev.TurnBegan | ev.RoundBegan | ev.Ended
MOST_ANSWERS = 150  # Random play can go on for long, with nothing new to show.


def battle_setup(seed):
    """Every seventh is a shipped operation. The rest have random builds, half with no secrets."""
    if seed % 7 == 6:
        return Random(seed).choice(list(shipped_operations(CONTENT).values())).to_setup()
    setup = random_setup(seed, RULE_SETS[seed % len(RULE_SETS)])
    if seed // len(RULE_SETS) % 2:
        return setup
    return evolve(setup, starters=tuple(evolve(each, secret=False) for each in setup.starters))


def decisions(seed, prototypes=False):
    """Each Turn of a battle, on a copy, with the answer that was given."""
    setup = with_prototypes(battle_setup(seed), seed) if prototypes else battle_setup(seed)
    match = Match.begin(CONTENT, setup, machines(), seed)
    for _ in range(MOST_ANSWERS):
        asked = match.decision
        turn = asked.within(match.battle.fork()) if isinstance(asked, Turn) else None
        if not advance_biased(match):
            return
        if turn:
            yield turn, next(s.answer for s in reversed(match.record.steps) if s.answer)


class Trial:
    """One playing of an answer, to the end of its Turn. An enemy may use `reaction` once."""

    def __init__(self, turn, answer, seed, reaction=None):
        self.turn = turn = turn.within(turn.battle.fork())
        self.rng, self.reaction = Random(seed), reaction
        self.events, self.after = [], None
        self.offered = []  # Each enemy's id, with its reaction's name or None for an Action.
        turn.battle.emit = self._note
        with suppress(StopIteration):
            flow, request = self._start(answer)
            while self.after is None:
                request = flow.send(self._answer(request))
        self.after = self.after or turn.battle.state.units

    def _start(self, answer):
        turn = self.turn
        if isinstance(answer, Order) and turn.checkpoint:
            flow = play(turn.battle)
            next(flow)
            return flow, flow.send(answer)
        if isinstance(answer, Order):
            flow = carry_out(turn, answer)
        else:
            flow = use_option(turn.battle, turn.matching_offer(answer))
        return flow, next(flow)

    def _note(self, event):
        if isinstance(event, NEXT_TURN) and self.after is None:
            self.after = self.turn.battle.state.copy().units
        elif self.after is None:
            self.events.append(event)

    def _answer(self, request):
        if isinstance(request, Dice):
            return tuple(self.rng.randint(1, request.sides) for _ in range(request.count))
        if isinstance(request, Pick):
            # The odds are for the die that the game proposes.
            keeps = request.topic is Topic.KEEP_DIE
            return request.choices[0] if keeps else self.rng.choice(request.choices)
        battle, actor = self.turn.battle, self.turn.unit
        if isinstance(request, Turn) and request.grant and request.unit.side is not actor.side:
            if self._is_chosen((request.unit.id, None)):
                shot = best_attack(battle, request.unit, evolve(request.grant, target=actor.id))
                return shot.attack.use.order if shot else PASS
        elif isinstance(request, Reaction):
            for option in (each for each in request.timely if each.unit.side is not actor.side):
                if self._is_chosen((option.unit.id, option.name)):
                    return option.id
        elif not isinstance(request, Turn):
            raise StopIteration  # A declaration, which comes once the Turn is over.
        return PASS

    def _is_chosen(self, key):
        if key in self.offered:
            return False
        self.offered.append(key)
        return key == self.reaction

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def is_spoilt(found, trial):
    """Whether the Move's Damage cost a Level, which the order must have stated."""
    for event in trial.events:
        if isinstance(event, ev.Fired):
            break
        if isinstance(event, ev.Maimed | ev.Left) and event.unit == found.unit.id:
            return any(each.effect == SPOILS for each in found.side_effects)
    return False


def at_stake(found, key):
    total = found.totals.get(key, certain(0))
    return stakes(found.battle, found.battle[key], total, found.blows_to(key))


def effects(found):
    return {(each.unit, each.effect) for each in found.side_effects}


def check_damage(found, trial):
    most, taken, lost = Counter(), Counter(), Counter()
    for each in found.harms:
        most[each.unit, each.cause] += max(0, each.damage.most)
    shots = {each.target.id: each for each in getattr(found, "forecasts", ())}
    for event in trial.happened(ev.Struck):
        if shot := shots.get(event.target):
            assert event.result.damage in dict(shot.odds.damage.ways), event
    # A price of all but 1 Threshold takes back what was just repaired.
    mended = Counter()
    for event in trial.happened(ev.Restored):
        mended[event.unit] += event.threshold
    for each in (each for each in found.costs if each.resource == THRESHOLD):
        most[each.unit, each.cause] += each.amount + mended[each.unit]
        lost[each.unit] -= mended[each.unit]
    placed = {each.unit for each in trial.happened(ev.Deployed)}  # In a Zone that was chosen later.
    for event in (each for each in trial.happened(ev.Damaged) if each.unit not in placed):
        taken[event.unit, event.cause] += event.amount
        lost[event.unit] += event.amount
        assert taken[event.unit, event.cause] <= most[event.unit, event.cause], event
        assert lost[event.unit] <= found.totals.get(event.unit, certain(0)).most, event
    for event in trial.happened(ev.Maimed):
        shot, before = shots.get(event.unit), found.battle[event.unit].maimed
        undoes_repair = len(trial.after[event.unit].maimed) <= len(before)
        assert at_stake(found, event.unit).maim or (shot and shot.maim) or undoes_repair, event
    for event in trial.happened(ev.LevelLost):
        unit = found.battle[event.unit]
        is_new = event.level >= unit.level and trial.after[unit.id].fate is None
        if unit.sheet.has_boss_levels and is_new:
            assert (unit.id, f"Level {event.level + 1}") in effects(found), event
    for event in trial.happened(ev.Left):
        unit = found.battle.state.units.get(event.unit)
        if unit and event.fate in (Fate.DESTROYED, Fate.ROUTED) and unit.on_field:
            shot = shots.get(unit.id)
            fatal = at_stake(found, unit.id).fatal or (shot and shot.rout)
            assert fatal or (unit.id, DESTROYED) in effects(found), event
    return [cause for _, cause in taken]


def check_costs(found, trial):
    battle = found.battle
    whole = not trial.happened(ev.ActionLost | ev.Cancelled | ev.Left)
    for unit in battle.present:
        later = trial.after[unit.id]
        if later.fate or later.origin or later.body != unit.body:
            continue
        paid = Counter({ENERGY: unit.energy - later.energy, GENRE_POINT: unit.genre - later.genre})
        paid[PLOT_ARMOR] = later.injury - unit.injury
        drains = {each.cause for each in found.side_effects}
        for event in trial.events:
            if isinstance(event, ev.Restored) and battle.energy_source(battle[event.unit]) is unit:
                paid[ENERGY] += event.energy if event.energy > 0 or event.cause in drains else 0
            elif isinstance(event, ev.LevelLost) and event.unit == unit.id:
                paid[GENRE_POINT] += event.genre
            elif isinstance(event, ev.Told) and event.words.startswith(GAINS_A_POINT):
                if event.source == unit.id:
                    assert (unit.id, GAINS_A_POINT) in effects(found), event
                    paid[GENRE_POINT] += 1
            elif event == ev.Affected(unit.id, Committed.name):
                paid[NEXT_ACTION] = 1
        for resource in ENERGY, GENRE_POINT, NEXT_ACTION, PLOT_ARMOR:
            costs = [c for c in found.costs if (c.unit, c.resource) == (unit.id, resource)]
            assert paid[resource] <= sum(c.amount for c in costs), (unit.id, resource, paid)
            if whole and resource == GENRE_POINT and isinstance(found, Consequences):
                assert paid[resource] >= sum(c.amount for c in costs if c.exact), (unit.id, paid)


def check_conditions(found, trial):
    for event in trial.happened(ev.Affected):
        if event.gained and event.name != Committed.name:
            stated = (each for each in found.side_effects if each.unit == event.unit)
            # An Action may be named for its Condition, as Defend is for Defending.
            assert any(event.name in e.effect or event.name.startswith(e.cause) for e in stated), (
                event
            )
    for event in trial.happened(ev.ActionLost):
        assert event.unit != found.unit.id or "in vain" in event.reason, event


def flagged(found, key):
    """The Responses that stand for a reaction, or for a granted Action if it has no name."""
    unit, name = key
    own = (each for each in found.responses if each.unit in (unit, unit.removesuffix(CORE_MARK)))
    return [r for r in own if (r.cause.startswith(name) if name else r.purpose is Purpose.OFFENSE)]


def check_reaction(found, trial, responses):
    """Assert that the Damage which a reaction bears on is within the result stated for it."""
    (foe, name), actor = trial.reaction, found.unit.id
    outlooks = [each.outlook() for each in responses]
    causes = {name, *(each.cause for each in found.harms if each.when is When.ATTACK)}
    net = Counter()
    for event in trial.happened(ev.Damaged):
        sent_back = event.source == foe and (event.cause == name or event.by_strike)
        if sent_back or (event.source == actor != event.unit and event.cause in causes):
            net[event.unit] += event.amount
    for event in trial.happened(ev.Restored):
        net[event.unit] -= event.threshold if event.cause == name else 0
    assert net[actor] <= max(each.most_back for each in responses), (trial.reaction, net)
    # Some only make a defense possible, which is not then used, and a Power may be fumbled.
    prepares = any(each.purpose in (Purpose.UPGRADE, Purpose.RECOVERY) for each in responses)
    prepares = prepares or trial.happened(ev.Cancelled)
    for key in {key for outlook in outlooks for key in outlook} - {actor}:
        stated = [outlook[key].most for outlook in outlooks if key in outlook]
        plain = found.totals.get(key, certain(0)).most
        # A guard in an area has its own Damage too, and it may be a later blow that is answered.
        later = any(h.unit == key and h.when in (When.REPRISAL, When.ACTION) for h in found.harms)
        own = plain if prepares or later or any(r.target != key for r in responses) else 0
        own += sum(h.damage.most for h in found.harms if h.unit == key and h.when is When.CHOSEN)
        assert net[key] <= max(stated) + own or net[key] <= own, (trial.reaction, key, net)


def check_answer(turn, answer, seed):
    """Returns the causes of the Damage, and the names of the reactions, that were checked."""
    seen = turn.within(view(turn.battle, turn.unit.side))
    if isinstance(answer, Order):
        found = Consequences(seen.judge(answer))
    elif answer := next((each for each in seen.offers if each.id == answer), None):
        found = OptionConsequences(seen.battle, answer, answer.outlook and answer.outlook())
    else:
        return []

    def is_unseen(trial):
        shown = (turn.battle[each.unit] for each in trial.happened(ev.Revealed))
        return any(unit.side is not turn.unit.side for unit in shown)

    trial = Trial(turn, answer, seed)
    if is_unseen(trial) or is_spoilt(found, trial):
        return []
    checked = check_damage(found, trial)
    check_costs(found, trial)
    if isinstance(answer, Order):
        check_conditions(found, trial)
    for key in trial.offered:
        again = Trial(turn, answer, seed, key)
        if not is_unseen(again):
            assert flagged(found, key), f"{key} was not flagged"
            check_reaction(found, again, flagged(found, key))
            checked.append(key[1] or "a granted Action")
    return checked


def check(seeds, failures=None, prototypes=False):
    """Counts what was checked. A failure is raised, or added to `failures` if that is given."""
    checked = Counter()
    for seed in seeds:
        for nth, (turn, answer) in enumerate(decisions(seed, prototypes)):
            try:
                checked.update(["answers", *check_answer(turn, answer, f"{seed}/{nth}")])
            except Exception:
                if failures is None:
                    raise
                failures.append(f"seed {seed}, {turn.unit.id}: {answer}\n{traceback.format_exc()}")
    return checked


def main(arguments=None):
    parser = ArgumentParser(prog="python -m tests.consequence_soak")
    parser.add_argument("battles", type=int, nargs="?", default=2000)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--prototypes", action="store_true", help="Give each squad some.")
    args, failures = parser.parse_args(arguments), []
    checked = check(range(args.first, args.first + args.battles), failures, args.prototypes)
    for failure in failures:
        lines = failure.splitlines()
        print(lines[0], lines[-1], sep="\n  ")
    print(f"{checked.pop('answers')} answers in {args.battles} battles, {len(failures)} failed")
    print("Checked:", ", ".join(f"{name} {count}" for name, count in checked.most_common()))
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
