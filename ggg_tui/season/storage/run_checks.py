"""The checks on a run that was read from a file, which anyone may have changed."""

from collections.abc import Iterator

from ggg_tui.builder.draft import Draft
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.play.generator import skirmish_tables
from ggg_tui.rules.sheet import LAYERS, Tier
from ggg_tui.season import bonds, scars
from ggg_tui.season.battles.rival_answers import tactics
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import EFFECTS
from ggg_tui.season.loot import hold, prototypes
from ggg_tui.season.loot.rewards import REWARDS
from ggg_tui.season.map import travel
from ggg_tui.season.map.route import (
    BATTLES,
    COLUMNS,
    COLUMNS_AN_EPISODE,
    MOST_LANES,
    SERVICES,
    STOPS_AN_EPISODE,
    StopKind,
)
from ggg_tui.season.map.stops import STOPS
from ggg_tui.season.progress import hardships
from ggg_tui.season.progress.run_changes import RENEWED_EFFECTS
from ggg_tui.season.run import (
    LENGTHS,
    MAX_UNITS,
    MOST_FRIENDS,
    MOST_STANDING,
    REWARD,
    STOP,
    Run,
    Stage,
)
from ggg_tui.season.scenes import story_units
from ggg_tui.season.scenes.cast import cast
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.season.season_rules import season_rules

MAX_BOON, MAX_RATING, MAX_XP = 50, 10, 500
MOST_REWARDS = 100


def is_valid(run: Run, activity: str) -> bool:
    """Whether a run can be played on, with this activity open. A bad sheet raises."""
    return all(_run_checks(run)) and all(_route_checks(run)) and all(_place_checks(run, activity))


def _route_checks(run: Run) -> Iterator[object]:
    route, missions = run.route, skirmish_tables(run.content)["mission"]
    places = {stop.place for stop in route.stops}
    yield route.arc == run.arc and run.boss_battle and 0 <= route.shortcuts <= MAX_BOON
    yield len(places) == len(route.stops)
    yield {column for column, _ in places} == set(range(COLUMNS)) and places >= {*route.visited}
    for stop in route.stops:
        is_last, fights = stop.column == COLUMNS - 1, stop.kind in BATTLES
        ends_episode = stop.column % COLUMNS_AN_EPISODE == STOPS_AN_EPISODE
        yield 0 <= stop.lane < MOST_LANES and is_last == (stop.kind is StopKind.BOSS)
        yield ends_episode == (fights or stop.kind is StopKind.LULL)
        yield is_last or 0 < len(route.after(stop)) == len(stop.leads_to)
        yield not stop.hides or (stop.kind is StopKind.UNKNOWN and stop.hides in SERVICES)
        if fights:
            has_leader = stop.kind is not StopKind.OPERATION
            yield stop.mission in missions and (stop.mission == "leader") == has_leader
        yield _are_effects(stop.reward)


def _place_checks(run: Run, activity: str) -> Iterator[object]:
    """Yield the checks that the stage, the place on the map and what is open all agree."""
    stage, here = run.stage, run.route.here
    yield 0 <= run.stops_made <= STOPS_AN_EPISODE
    yield all(column <= run.column for column, _ in run.route.visited)
    if stage is Stage.OVER:
        return
    yield activity != REWARD or run.rewards
    yield stage is not Stage.HANGAR or not run.stops_made
    at = travel.known_kind(run, here) if here and here.column == run.column else None
    if stage is Stage.INTERMISSION:
        yield run.stops_made + max(1, len(run.agenda)) <= STOPS_AN_EPISODE
        yield (at and STOPS[at].play) if activity == STOP else (run.agenda or not at)
    elif at is StopKind.LULL:
        yield stage is Stage.CHOICE and len(run.agenda) == 1 and activity != STOP
    else:
        yield not run.agenda and activity != STOP and (stage is Stage.BATTLE or not at)
    if stage is Stage.BATTLE and not at:
        yield any(stop.kind in BATTLES for stop in travel.next_stops(run))


def _are_effects(boons: dict[str, int]) -> bool:
    return all(EFFECTS[name].takes_numbers and 0 <= n <= MAX_BOON for name, n in boons.items())


def _run_checks(run: Run) -> Iterator[object]:
    yield not run.held or scripts(run.content, run.held)
    yield run.episodes in LENGTHS
    yield 1 <= run.episode <= run.episodes and 0 <= run.standing <= MOST_STANDING
    yield 0 < run.founders <= MAX_UNITS and 0 < run.founding <= MAX_RATING * run.founders
    yield 0 <= run.head_start < MAX_ARC
    yield max(len(run.crew), len(run.rivals)) <= MAX_UNITS
    yield run.scrap >= 0 and set(run.every_battle) <= set(RENEWED_EFFECTS)
    yield len(run.rewards) <= MOST_REWARDS and all(each.kind in REWARDS for each in run.rewards)
    yield all(0 <= each.promised <= len(each.parts) for each in run.rewards)
    yield all(0 <= battles <= len(run.battles) for battles in run.flags.values())
    yield len(run.supplies) <= MOST_REWARDS
    yield len(run.friends) <= MOST_FRIENDS
    yield all(story_units.friend(run, name) for name in run.friends)
    yield hardships.are_valid(run)
    yield prototypes.is_valid(run)
    yield bonds.is_valid(run) and all(scars.is_valid(run, member) for member in run.crew)
    yield from hold.checks(run)
    yield run.living or run.stage is Stage.OVER
    yield all(each.is_valid(run) for each in season_rules(run.variants))
    yield 0 <= run.terms.xp <= MAX_BOON if run.terms else run.stage is not Stage.BATTLE
    yield all(
        map(_are_effects, (run.boons, run.every_battle, run.terms.reward if run.terms else {}))
    )
    for rival in run.rivals:
        rival.values = (draft := Draft.normalized(run.content, rival.values)).values
        yield draft.sheet.name == rival.name and 0 <= rival.escapes <= run.episodes
        yield len(rival.lessons) <= rival.escapes and set(rival.lessons) <= set(
            tactics(run.content)
        )
    for member in run.crew:
        yield from _member_checks(member)


def _member_checks(member: Member) -> Iterator[object]:
    member.draft = Draft.normalized(member.content, member.values)
    member.owned = member.owned and Draft.normalized(member.content, member.owned).values
    yield member.abilities is not None and 0 < member.rating <= MAX_RATING
    yield member.draft.sheet.tier is Tier.PC and member.draft.build.xp <= MAX_XP
    yield not member.owned or Draft(member.content, member.owned).build.pilot
    yield all(abs(n) <= MAX_BOON for n in member.boons.values())
    yield member.boons.get("dents", 0) >= 0
    yield all(member.draft.sheet.find(name) for name in member.tuned)
    for layers in member.wounds.values():
        yield len(layers) == LAYERS and all(abs(n) <= MAX_BOON for n in layers)
    yield all(name in cast(member.content)["favour"] and n > 0 for name, n in member.debts.items())
