"""Runs brought to any point, with battles that end as a test says."""

from ggg_tui.records.record import Step
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Body, Ending, Outcome, Phase
from ggg_tui.rules.turn import Turn
from ggg_tui.season import bonds, new_run, scars
from ggg_tui.season.loot.parts import areas_for, clash
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.map.travel import next_stops
from ggg_tui.season.run import STORY, Stage
from ggg_tui.season.season import Season
from tests.content import CONTENT

SQUAD = ("Kagutsuchi", "Queen Minerva", "Penderecki")


def begun(campaign="hiryu", seed=1, folder=None, squad=SQUAD, **keys):
    run = new_run.create(
        CONTENT, campaign, [new_run.load_unit(CONTENT, name) for name in squad], seed, **keys
    )
    run.rewards = []  # Without the opening choice of a Prototype.
    return Season.begin(run, folder)


def start_battle(season, place=0):
    """Straight into a battle, with no Intermission."""
    season.run.stage, season.run.route.visited = Stage.CHOICE, []
    return season.accept(season.offers()[place])


def in_a_scene(season, title=None):
    """Begin the Episode, and go to a Scene: the one with this title, or the one that is drawn."""
    season.run.rewards = []
    season.begin_episode()
    if title:
        season.run.agenda = [title]
        season.open(STORY)
    else:
        season.go(next(s for s in next_stops(season.run) if s.kind is StopKind.SCENE))
    return season


def at_the_first_turn(season):
    """The Episode's battle, with the AI's answers until a person has an order to give."""
    match = start_battle(season)
    while not isinstance(match.decision, Turn) or match.level_for(match.decision):
        match.answer((match.automatic() or match.hint()).answer)
    return match


def core_of(state, tag, **fields):
    core = state.units[tag + CORE_MARK] = state.units[tag].copy()
    core.id, core.body, core.fate = tag + CORE_MARK, Body.CORE, None
    for name, value in fields.items():
        setattr(core, name, value)
    return core


def decide(season, match=None, winner=Side.SQUAD, amend=lambda state: (), place=0):
    """`amend` changes the last state, and may give the battle's events."""
    match = match or start_battle(season, place)
    state = match.battle.state.copy()
    state.phase, state.round, state.outcome = Phase.OVER, 5, Outcome(winner, Ending.ROUT)
    events = amend(state)
    match.record.steps.append(Step(events=events if isinstance(events, tuple) else (), state=state))
    season.settle(match)
    return season.run


def at_episode(episode, *arguments, **keys):
    season = begun(*arguments, **keys)
    while season.run.episode < episode:
        decide(season)
    season.run.boons = {}
    return season


def well_travelled(episode=2, **keys):
    """A run that has one of everything to show: Prototypes, a part, a scar, a bond and a wound."""
    season = at_episode(episode, **keys)
    run, (first, second, *_) = season.run, season.run.crew
    reward = run.rewards[0]
    run.rewards, run.scrap, run.friends = [], 34, ["Silver Mask"]
    run.prototypes = ["Burning Glass", "Squad Link"]
    run.hold = list(reward.parts[1:3])
    fitted = (reward.parts[0].at(areas_for(CONTENT, reward.parts[0])[0]),)
    first.parts = () if clash(CONTENT, first.sheet, fitted) else fitted
    scars.add(run, second)
    bonds.change(run, first, second, bonds.STEP)
    second.wounds = {"body": [second.layer_size, 2, 0]}
    return season, reward


def at_a_stop(season, kind):
    """Begin the Episode, and go to its first stop, which is made one of this kind."""
    season.begin_episode()
    stop = next_stops(season.run)[0]
    stop.kind, stop.hides = kind, None
    season.go(stop)
    return season
