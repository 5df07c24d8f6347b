"""Applies a finished battle to its run: deaths, injuries, Rivals, XP and the Season's end."""

from copy import copy

from ggg_tui.records.record import Record
from ggg_tui.records.statistics import tally
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.events import Conceded, Left
from ggg_tui.rules.setup import Side, Starter
from ggg_tui.rules.sheet import Gear, Tier, is_reserve
from ggg_tui.rules.state import Fate, Unit
from ggg_tui.season import bond_deeds, effects, new_run, refit, scars
from ggg_tui.season.battles import rivals
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.boons import add_boon
from ggg_tui.season.loot import prototypes
from ggg_tui.season.loot.salvage import salvage_of
from ggg_tui.season.map.route_maker import make_route
from ggg_tui.season.progress import feat_counts
from ggg_tui.season.progress.hardships import hardship
from ggg_tui.season.progress.morgue import BONUS_POINTS
from ggg_tui.season.progress.run_changes import prepare_battle
from ggg_tui.season.run import MAX_UNITS, BattleResult, Result, Reward, Run, Stage, Terms
from ggg_tui.season.scenes import story
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.season_rules import season_rules
from ggg_tui.season.spans import Span

STANDING_COSTS = {Result.RETREAT: 1, Result.DEFEAT: 2}  # In standing.
LEAST_XP = 2  # For an Episode: 1 for its Intermission and 1 for its Operation.
KEPT_BOONS = "xp", "recruit"  # They are paid as the Episode ends.


def settle(run: Run, record: Record) -> None:
    state, terms = record.latest, run.terms
    assert terms
    squad = dict(zip(run.living, record.setup.starters, strict=False))
    result = _result(record, list(squad.values()))
    bonuses = sum(record.setup.objectives[place].optional for place in state.met)
    foes = _enemy_kinds(run, record)
    run.battles.append(BattleResult(run.episode, terms, result, state.round, bonuses, foes))
    feat_counts.note_battle(run, record)
    run.story.append(run.battles[-1].headline)
    if bonuses:
        run.tell(f"Bonus met: {BONUS_POINTS * bonuses} more score.", "good")
    for member, starter in squad.items():
        _update_member(run, member, starter, record)
    crew = {starter.id: member for member, starter in squad.items()}
    bond_deeds.settle(run, record, crew)
    rivals.settle(run, record, crew)
    if cost := standing_cost(run, result):
        run.standing = max(0, run.standing - cost)
        run.tell(f"The {result} costs {cost} {run.setting.standing}.", "bad")
    if not _end_if_over(run, result):
        if result is Result.VICTORY:
            run.rewards.append(salvage_of(run, record))
            if run.ends_an_arc:
                run.rewards.append(Reward(prototypes.GREAT))
        _next_episode(run, terms, result)


def _enemy_kinds(run: Run, record: Record) -> tuple[str, ...]:
    """The name of each kind of enemy in a battle. A promoted Grunt's is without its grade."""
    grunts, kinds = run.setting.grunts, set()
    for sheet in (each.sheet for each in record.setup.starters if each.side is Side.ENEMY):
        plain = sheet.name.rpartition(" ")[0]
        is_promoted = sheet.tier is Tier.GRUNT and plain in grunts and sheet.name not in grunts
        kinds.add(plain if is_promoted else sheet.name)
    return tuple(sorted(kinds))


def standing_cost(run: Run, result: Result) -> int:
    """The standing that this result costs. Failing to beat a Boss costs one more."""
    if result is Result.VICTORY:
        return 0
    cost = STANDING_COSTS[result] + hardship(run, "defeats")
    return cost + 1 if run.ends_an_arc else cost


def must_win(run: Run) -> bool:
    """Whether even a retreat from this Episode's battle would end the run."""
    return run.episode == run.episodes or standing_cost(run, Result.RETREAT) >= run.standing


def _result(record: Record, squad: list[Starter]) -> Result:
    """Victory, retreat or defeat. Conceding is a defeat, and a draw counts as a retreat."""
    state = record.latest
    assert state.outcome
    if state.outcome.winner is Side.SQUAD:
        return Result.VICTORY
    conceded = any(isinstance(event, Conceded) for event in record.events())
    withdrew = any(state.units[starter.id].fate is Fate.RETREATED for starter in squad)
    retreated = (withdrew and not conceded) or not state.outcome.winner
    return Result.RETREAT if retreated else Result.DEFEAT


def _update_member(run: Run, member: Member, starter: Starter, record: Record) -> None:
    state = record.latest
    mecha, core = state.units[starter.id], state.units.get(starter.id + CORE_MARK)
    member.kills += tally(record.events(), state)[starter.id].kills
    member.wound((core or mecha).injury - starter.readiness.injury)
    if death := core and _cause_of_death(run, core, record):
        member.death = f"{death} in Episode {run.episode}"
        run.tell(f"{member.name} is gone, {member.death}.", "alarm")
        return
    if member.layers()[-1] and (core or mecha).injury > starter.readiness.injury:
        run.tell(f"{member.name} is badly hurt, and will be until the Arc ends.", "bad")
    if mecha.fate is Fate.DESTROYED and run.episode < run.episodes:
        run.tell(*scars.add(run, member, scars.cause_of_loss(record, mecha.id)))
    for gear in mid_scene_upgrades(mecha):
        refit.install(member, gear)
        run.tell(f"{mecha.name} keeps its {gear.name}, and must pay {gear.cost} UP for it.")


def mid_scene_upgrades(mecha: Unit) -> list[Gear]:
    """The gear that a unit has gained in its battle."""
    return [g for g in mecha.sheet.gear if is_reserve(g.lock) and g.lock in mecha.unlocked]


def how_killed(core: Unit, record: Record) -> str:
    """How a pilot died whose Core was destroyed."""
    exits = (e for e in record.events() if isinstance(e, Left) and e.unit == core.id)
    killer = next((record.latest.units[each.source].name for each in exits if each.source), "")
    return f"killed by {killer}" if killer else "lost with the Core"


def _cause_of_death(run: Run, core: Unit, record: Record) -> str:
    """How the pilot of this Core died, or "". A ruthless enemy kills the disabled if it wins."""
    if core.fate is Fate.DESTROYED:
        return how_killed(core, record)
    lost = run.battles[-1].result is not Result.VICTORY
    left = core.fate is Fate.DISABLED and lost and run.setting.ruthless
    return "left senseless on the field" if left else ""


def _end_if_over(run: Run, result: Result) -> bool:
    if not run.living:
        run.end("Nobody came home.")
    elif run.episode == run.episodes:
        last = run.boss_battle
        won = result is Result.VICTORY
        run.end(last.victory if won else f"{last.boss} could not be stopped.", won=won)
    elif not run.standing:
        run.end(run.setting.collapse)
    if run.stage is Stage.OVER:
        story.add_endings(run)
    return run.stage is Stage.OVER


def pass_lull(run: Run) -> None:
    """End an Episode that had no operation. What was gained for a battle waits for the next."""
    kept = [(member, member.boons) for member in run.living]
    run.tell("The Episode passes with no battle, and the enemy uses the time.", "notice")
    add_boon(run.boons, "blockade", 1)
    _rest(run)
    for member, boons in kept:
        member.boons = boons
    _end_episode(run, 0)


def _rest(run: Run) -> None:
    Scene(run).close()
    for member in run.living:
        member.rest(Span.EPISODE)
        if run.ends_an_arc:
            member.rest(Span.ARC)


def reward_now(run: Run, reward: effects.Effects) -> effects.Effects:
    """What a victory's reward would come to, once its battle has used up the squad's boons."""
    after, first = copy(run), run.living[0]
    after.boons = {name: n for name, n in run.boons.items() if name in KEPT_BOONS}
    return effects.effective(reward, effects.Target(after, first, Scene(run).other(first)))


def _next_episode(run: Run, terms: Terms, result: Result) -> None:
    scene, won = Scene(run), result is Result.VICTORY
    _rest(run)
    run.boons = {name: run.boons[name] for name in KEPT_BOONS if name in run.boons}
    effects.apply(scene, reward_now(run, terms.reward) if won else {"ambush": 1}, run.living[0])
    for message in scene.told:
        run.tell(*message)
    prepare_battle(run)
    _end_episode(run, terms.xp if won else 1)


def _end_episode(run: Run, for_battle: int) -> None:
    """Award XP by the Individual Method (p. 109), and go on to the next Episode."""
    for_scenes, bonus = 1 + sum((run.themed, not run.setbacks)), run.boons.pop("xp", 0)
    xp, sources = for_scenes + for_battle + bonus, f"{for_scenes} for the Intermission"
    sources += f", {for_battle} for the Operation" if for_battle else ""
    sources += f", and {bonus} as a bonus" if bonus else ""
    run.tell(f"{xp} XP: {sources}.", "good")
    for member in run.living:
        member.earn(xp, run.ends_an_arc)
    run.episode, run.stage, run.terms = run.episode + 1, Stage.HANGAR, None
    run.dice, run.themed, run.setbacks, run.stops_made = 0, False, 0, 0
    run.supplies = []
    if run.opens_an_arc:
        run.route = make_route(run)
        story.change_boss(run)
    for rules in season_rules(run.variants):
        rules.episode_ends(run)
    if run.boons.pop("recruit", 0) and len(run.crew) < MAX_UNITS:
        member = new_run.recruit(run)
        run.tell(f"{member.name} reports for duty, with {member.draft.sheet.name}.", "good")
