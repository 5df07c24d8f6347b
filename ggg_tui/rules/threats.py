"""The Zones that enemies could attack with their next Action."""

from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import end_duel
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn


def threats(battle: Battle, unit: Unit) -> dict[Zone, list[str]]:
    """For each Zone, the enemies whose next Action could attack the unit if it stood there."""
    found = {}
    for zone in battle.field.zones:
        trial = battle.fork()
        target = trial[unit.id]
        if zone != target.zone:
            end_duel(trial, target)
            target.zone, target.dock = zone, ""
        if foes := [foe.id for foe in trial.enemies(target) if can_attack(trial, foe, target)]:
            found[zone] = foes
    return found


def can_attack(battle: Battle, foe: Unit, target: Unit) -> bool:
    """Whether the foe, if it were its Turn, would have a legal Attack on the target."""
    turn = Turn(foe.seat, battle, foe)
    if turn.refusal(ACTIONS[ATTACK]):
        return False
    drafts = (Order(ATTACK, weapon=name, target=target.id) for name in battle.kit(foe).weapons)
    return any(any(turn.plans(draft)) for draft in drafts)
