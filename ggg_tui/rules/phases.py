"""The state machine (p. 96). Each phase is a function that returns the next one."""

from collections.abc import Callable

from attrs import evolve

from ggg_tui.rules.acting import carry_out
from ggg_tui.rules.arrivals import bring_in_next_stages, is_new_stage, reinforce, update_hazards
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.conditions import Delaying
from ggg_tui.rules.deployment import enter_formation, roll_initiative
from ggg_tui.rules.edits.base import Edit, apply_waiting
from ggg_tui.rules.events import ActionLost, Ended, RoundBegan, TurnBegan
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.intents import check_intent, declare, wait_for_targets
from ggg_tui.rules.objectives import close_objectives, update_objectives
from ggg_tui.rules.orders import CONCEDE, PASS, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Body, Outcome, Phase, Unit, Until
from ggg_tui.rules.surprises import fire_for_the_round, fire_those_due
from ggg_tui.rules.teamwork import concede, has_delayed, make_trades
from ggg_tui.rules.turn import turn_of
from ggg_tui.rules.victory import break_tie, out_of_time, outcome
from ggg_tui.rules.windows import use_option


def play(battle: Battle, edits: list[Edit] | None = None) -> Flow[None]:
    """Run a battle from any checkpoint to its end.

    A GM's `edits` may be added to at any time. Each is made before the next phase begins.
    """
    state = battle.state
    staged = any(starter.cue.after for starter in battle.setup.starters)
    while state.phase is not Phase.OVER:
        if not edits:
            following = _PHASES[state.phase](battle)
            state.phase = following if isinstance(following, Phase) else (yield from following)
            if state.phase is Phase.ACTION:  # An order has been given, and nothing has changed.
                continue
        if edits:
            yield from apply_waiting(battle, edits)
        if staged:
            bring_in_next_stages(battle)
        if battle.setup.surprises and state.round and not state.outcome:
            fire_those_due(battle)
        if battle.setup.objectives and state.round and not state.outcome:
            update_objectives(battle)
        if result := state.outcome or outcome(battle):
            _finish(battle, result)


def _finish(battle: Battle, result: Outcome) -> None:
    result = break_tie(battle, result)
    close_objectives(battle, won=result.winner is Side.SQUAD)
    battle.state.outcome, battle.state.phase, battle.state.order = result, Phase.OVER, None
    battle.emit(Ended(result))


def _begin_round(battle: Battle) -> Flow[Phase]:
    state = battle.state
    if result := out_of_time(battle):
        state.outcome = result
        return Phase.OVER
    advance_round(battle)
    if battle.setup.surprises:
        fire_for_the_round(battle)
    if reinforced := reinforce(battle):
        yield from roll_initiative(battle)
    yield from prepare_round(battle)
    if battle.setup.open_intents:
        yield from declare(battle, map(battle.__getitem__, state.initiative))
        if reinforced or state.round == 1:
            wait_for_targets(battle)
    return Phase.UPKEEP


def advance_round(battle: Battle) -> None:
    """Go on to the next Round, with its Tension and its hazards."""
    state = battle.state
    if state.round > 0:
        state.tension += 1
    state.round += 1
    state.turn = 0
    battle.emit(RoundBegan(state.round, state.tension))
    if battle.setup.hazards or state.patches:
        update_hazards(battle)


def prepare_round(battle: Battle) -> Flow[None]:
    """Apply the battle's own rules for a new Round, and the agreed trades of Initiative."""
    own = (ability for gear in battle.setup.rules for ability in battle.rulebook.abilities(gear))
    yield from run(ability.on_round_start(battle) for ability in own)
    make_trades(battle)


def _actor(battle: Battle) -> Unit:
    return battle[battle.state.initiative[battle.state.turn]]


def _acting_with(battle: Battle, unit: Unit) -> list[Unit]:
    """The unit and its pieces, whose Turn this is. A passenger's Turn counts for nobody."""
    return [] if unit.body is Body.PASSENGER else [unit, *battle.pieces(unit)]


def upkeep(battle: Battle) -> Flow[Phase]:
    """Begin the Turn of the unit that is next in the Initiative order."""
    # A fallen unit keeps its place, so that what it did "for a Round" still ends on time.
    unit, state = _actor(battle), battle.state
    if has_delayed(battle, unit):  # Its Turn has begun once already.
        if unit.fate is None:
            battle.emit(TurnBegan(unit.id))
        return Phase.BEGINNING
    if held := unit.effect(Delaying.name):
        battle.emit(ActionLost(unit.id, f"it waited in vain for {held.other}"))
    count_down(battle, Until.TURN_BEGINS, unit)
    if state.patches:
        state.patches = tuple(patch for patch in state.patches if patch.clock != unit.id)
    if unit.fate is not None:
        return Phase.END
    battle.emit(TurnBegan(unit.id))
    battle.end_lapsed_conditions()
    for ability in battle.kit(unit)[Ability.on_before_turn]:
        ability.on_before_turn(battle, unit)
        battle.end_lapsed_conditions()
    for piece in _acting_with(battle, unit):
        abilities = battle.kit(piece)[Ability.on_turn_start]
        yield from run(a.on_turn_start(battle, piece) for a in abilities if piece.fate is None)
    return Phase.BEGINNING


def _beginning(battle: Battle) -> Flow[Phase]:
    unit = _actor(battle)
    if unit.fate is not None:
        return Phase.END
    if unit.intent and (yield from check_intent(battle, unit)):
        return Phase.BEGINNING  # What the foil set off may have ended the Turn, or the battle.
    turn = turn_of(battle, unit, checkpoint=True)
    answer = yield turn
    if isinstance(answer, Order):
        battle.state.order = answer
        return Phase.ACTION
    if answer == CONCEDE:
        concede(battle, unit)
    elif answer == PASS:
        if turn.idle:  # A passenger may also just sit still.
            battle.emit(ActionLost(unit.id, "already spent"))
    else:
        option = turn.option(answer)
        assert option
        yield from use_option(battle, option)
        if _actor(battle) is not unit:  # It has delayed its Initiative.
            return Phase.UPKEEP
        if not option.takes_action:
            return Phase.BEGINNING
    unit.effects = tuple(effect for effect in unit.effects if effect.until is not Until.ACTED)
    return Phase.END


def _action(battle: Battle) -> Flow[Phase]:
    unit, order = _actor(battle), battle.state.order
    assert order
    yield from carry_out(turn_of(battle, unit), order)
    battle.state.order = None
    return Phase.END


def _end(battle: Battle) -> Flow[Phase]:
    unit, state = _actor(battle), battle.state
    if unit.body is not Body.PASSENGER:
        for ability in battle.kit(unit)[Ability.on_before_turn_end]:
            if unit.fate is None and outcome(battle) is None:
                yield from run([ability.on_before_turn_end(battle, unit)])
    yield from turn_end_triggers(battle, unit)
    unit.intent = None
    if battle.setup.open_intents and outcome(battle) is None:
        yield from declare(battle, [unit, *filter(is_new_stage, battle.present)])
    count_down(battle, Until.TURN_ENDS, unit)
    if state.turn + 1 == len(state.initiative):
        return Phase.ROUND
    state.turn += 1
    return Phase.UPKEEP


def turn_end_triggers(battle: Battle, unit: Unit) -> Flow[None]:
    """Carry out what the abilities of the unit and of its pieces do as its Turn ends."""
    for piece in _acting_with(battle, unit):
        if piece.fate is None:
            abilities = battle.kit(piece)[Ability.on_turn_end]
            yield from run(a.on_turn_end(battle, piece) for a in abilities if piece.fate is None)


def count_down(battle: Battle, moment: Until, clock: Unit) -> None:
    """Take a Turn off each effect that this unit's Turns time, and end those that run out."""
    for unit in battle.state.units.values():
        for effect in unit.effects:
            if effect.until is moment and effect.clock == clock.id:
                unit.lose(effect)
                if effect.left > 1:
                    unit.gain(evolve(effect, left=effect.left - 1))


_PHASES: dict[Phase, Callable[[Battle], Phase | Flow[Phase]]] = {
    Phase.INITIATIVE: roll_initiative,
    Phase.FORMATION: enter_formation,
    Phase.ROUND: _begin_round,
    Phase.UPKEEP: upkeep,
    Phase.BEGINNING: _beginning,
    Phase.ACTION: _action,
    Phase.END: _end,
}
