"""The numbers that feats are judged by, counted from a battle's record or from a run."""

from collections import Counter

from ggg_tui.records.record import Record
from ggg_tui.records.statistics import kept_and_foiled
from ggg_tui.rules.events import DuelBegan, Fired, LevelLost, Maimed, Struck
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import SPARED, Body
from ggg_tui.season.map.route import EPISODES_AN_ARC, Risk
from ggg_tui.season.run import Result, Run


def note_battle(run: Run, record: Record) -> None:
    """Keep each number of this battle that is the run's best so far."""
    for name, n in of_battle(record).items():
        if n > run.deeds.get(name, 0):
            run.deeds[name] = n


def of_battle(record: Record) -> Counter[str]:
    state, events = record.latest, list(record.events())
    foes = {key for key, unit in state.units.items() if unit.side is Side.ENEMY}
    deeds, levels_lost, hits = Counter(foils=kept_and_foiled(events)[1]), 0, set[str]()
    for event in events:
        match event:
            case Fired():
                hits = set()
            case Struck(unit, target, result=result) if unit not in foes and target in foes:
                if result.hit:
                    hits.add(target)
                deeds["targets"] = max(deeds["targets"], len(hits))
                deeds["damage"] = max(deeds["damage"], result.damage)
                if state.units[unit].body in (Body.REMOTE, Body.SIDEKICK):
                    deeds["remote_damage"] += result.damage
            case Maimed(unit) if unit in foes:
                deeds["maims"] += 1
            case DuelBegan(unit) if unit not in foes:
                deeds["duels"] += 1
            case LevelLost(unit) if unit not in foes and state.units[unit].body is Body.MECHA:
                levels_lost += 1
    deeds["spared"] = sum(state.units[key].fate in SPARED for key in foes)
    if state.outcome and state.outcome.winner is Side.SQUAD:
        deeds["comeback"] = levels_lost
    return deeds


def of_run(run: Run) -> dict[str, int]:
    """The best of a run's battles, and the numbers of the run as a whole, less any that is 0."""
    won = [each for each in run.battles if each.result is Result.VICTORY]
    whole = {
        "victories": len(won),
        "bosses": sum(each.episode % EPISODES_AN_ARC == 0 for each in won),
        "risks": sum(each.terms.risk is Risk.HIGH for each in won),
        "rivals": sum(each.gone for each in run.rivals),
        "deaths": len(run.crew) - len(run.living),
        "kills": max((member.kills for member in run.crew), default=0),
        "prototypes": len(run.prototypes),
    }
    return run.deeds | {name: n for name, n in whole.items() if n}
