"""Where the squad may go next on the map, and what it knows of the stops ahead."""

from ggg_tui.season.crew import Member
from ggg_tui.season.map.route import Stop, StopKind
from ggg_tui.season.run import Run

SCOUTS = ("Investigation", "Danger Instinct", "Gumshoe", "Psychic Power")  # Skills and Traits.


def pilot_with(run: Run, *names: str) -> Member | None:
    """A living pilot who has one of these Skills or Traits."""

    def has_one(member: Member) -> bool:
        own = {skill.name for skill in member.pilot.skills} | {
            trait.name for trait in member.traits
        }
        return not own.isdisjoint(names)

    return next(filter(has_one, run.living), None)


def is_on_the_way(run: Run, stop: Stop) -> bool:
    """Whether the squad can reach a stop ahead with no shortcut."""
    if stop in run.route.reachable(run.route.here) or pilot_with(run, stop.opened_by):
        return True
    return stop.column == run.battle_column and "intel" in run.boons


def next_stops(run: Run) -> list[Stop]:
    """The stops that the squad may go to now."""
    return open_stops(run, run.column)


def open_stops(run: Run, column: int) -> list[Stop]:
    """The stops of a column that the squad can still reach."""
    stops = run.route.column(column)
    return [stop for stop in stops if run.route.shortcuts or is_on_the_way(run, stop)]


def stops_ahead(run: Run) -> list[Stop]:
    """The stops in later columns that the ordinary ways lead to."""
    return [stop for stop in run.route.reachable(run.route.here) if stop.column > run.column]


def enter(run: Run, stop: Stop) -> None:
    """Move the squad to a stop, and use up a shortcut if it takes one."""
    if run.route.here is not stop:
        if run.route.shortcuts and not is_on_the_way(run, stop):
            run.route.shortcuts -= 1
        run.route.visited.append(stop.place)


def is_seen(run: Run, stop: Stop) -> bool:
    """Whether the squad knows what a stop hides."""
    return bool(run.route.scouted or stop.place in run.route.visited or pilot_with(run, *SCOUTS))


def known_kind(run: Run, stop: Stop) -> StopKind:
    """A stop's kind, as far as the squad knows. A scout sees what an unknown one hides."""
    return stop.hides if stop.hides and is_seen(run, stop) else stop.kind


def is_odd_scene(run: Run, stop: Stop) -> bool:
    """Whether the squad knows that an unknown stop hides only a Scene."""
    return stop.kind is StopKind.UNKNOWN and not stop.hides and is_seen(run, stop)
