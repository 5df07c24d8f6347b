"""What a player goes on to do with a file that has loaded."""

from argparse import Namespace
from contextlib import suppress

from attrs import evolve

from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.builder.workbench import Workbench
from ggg_tui.cli import check
from ggg_tui.common.rng import Rng
from ggg_tui.data.reading import FileError
from ggg_tui.play.match import Match
from ggg_tui.play.reflex_settings import POWERS, reflex_for
from ggg_tui.play.spectator import Spectator
from ggg_tui.play.verification import first_difference
from ggg_tui.records import codec, save_format, save_index
from ggg_tui.records.follower import Follower
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.rules.battle import Battle
from ggg_tui.season import autopilot
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.map.stops import STOPS
from ggg_tui.season.progress import morgue
from ggg_tui.season.progress.collection import collections
from ggg_tui.season.progress.profile import Profile
from ggg_tui.season.run import Stage
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.sheets import whole_sheet
from ggg_tui.ui.kit.keymap import KEYS, Keymap
from ggg_tui.ui.kit.palette import palette
from ggg_tui.ui.kit.settings import read_file
from ggg_tui.ui.paper.pages import operation_pages, unit_page
from ggg_tui.ui.season import records
from tests.content import CONTENT
from tests.invariants import machines
from tests.paper import print_both_ways
from tests.season.campaigning import decide

ANSWERS = 8
MOST_STEPS = 200  # Of a run, before its next battle.


def play(match):
    """The AI answers for people too."""
    for _ in range(ANSWERS):
        if not match.advance() and match.decision:
            match.answer(match.hint().answer, by_hand=False)


def fight(setup, folder):
    match = Match.begin(CONTENT, setup, machines("veteran", "random"), 1, folder)
    play(match)
    try:
        again = Match.resume(CONTENT, match.save.path)
    except FileError as error:
        raise AssertionError(f"its battle's save is refused: {error}") from error
    assert again.record == match.record, "its battle's save is not whole"


def unit(path, build):
    assert check.run(CONTENT, Namespace(names=[str(path)], rate=False, json=False)) == (
        not build.legal
    )
    print_both_ways([unit_page(CONTENT, build, for_players=each) for each in (False, True)])
    bench = Workbench.open(CONTENT, str(path))
    if build.legal:
        fight(bench.test_fight(), path.parent)
    changed = bench.draft.with_value(("description",), "Changed.")
    bench.document.save(changed, path)
    assert UnitDocument.open(CONTENT, path).draft.build == changed.build, (
        "it is saved as another unit"
    )


def operation(path, loaded):
    assert check.run(CONTENT, Namespace(names=[str(path)], rate=False, json=False)) == 0
    setup = loaded.to_setup()
    print_both_ways(operation_pages(loaded))
    fight(setup, path.parent)


def load_save(path):
    assert all(save.status for save in save_index.list_saves(path.parent))
    return save_format.load(path)


def save(path, loaded):
    replay = Replay(loaded.record)
    list(report(CONTENT, replay))
    for place in range(min(ANSWERS, len(replay.moments))):
        list(replay.events_leading_to(place))
    battle = Battle(loaded.record.setup, CONTENT.rulebook, replay.final)
    for each in battle.state.units.values():
        list(whole_sheet(CONTENT, battle, each, None, 60))
    watched = Follower(list, save=path).record
    assert watched == loaded.record, "it is followed as another battle"
    assert Spectator(CONTENT, watched).battle.state.units
    first_difference(CONTENT, evolve(loaded.record, steps=loaded.record.steps[:2]))
    with suppress(FileError):  # It can only be watched.
        match = Match.resume(CONTENT, path)
        match.save = None
        play(match)
        list(report(CONTENT, Replay(match.record)))


def run(path, season):
    morgue.morgue(season.run)
    for _ in range(2):
        if season.prompt or season.run.stage in (Stage.HANGAR, Stage.INTERMISSION):
            autopilot.step(season)
        elif season.run.stage is not Stage.OVER:
            fighting = season.run.stage is Stage.BATTLE
            match = season.battle() if fighting else season.accept(season.offers()[-1])
            assert not save_format.load(match.save.path).torn
            while match.decision and match.decision.why_not("concede"):
                match.answer(match.hint().answer, by_hand=False)
            if match.decision:
                match.answer("concede", by_hand=False)
            if match.outcome:
                season.settle(match)
            break
    Season.resume(CONTENT, path.parent)


def holdings(path, season):
    """Read every choice that handles what the run holds, and win its next battle."""
    now, rng = season.run, Rng(1, "fuzz")
    for kind in () if now.stage is Stage.OVER else (StopKind.MARKET, StopKind.WORKSHOP):
        STOPS[kind].worth(now)
        next(STOPS[kind].play(Scene(Season.resume(CONTENT, path.parent).run)))
    for _ in range(MOST_STEPS):
        is_at_battle = now.stage in (Stage.CHOICE, Stage.BATTLE) and not season.due
        if now.stage is Stage.OVER or (is_at_battle and not season.prompt):
            break
        autopilot.step(season, rng)
    if now.stage is Stage.CHOICE and (offers := season.offers()):
        assert all(map(season.setup_for, offers[1:]))
        decide(season, season.accept(offers[0]))
    run(path, season)


def profile(path, runs):
    found, known = Profile(runs), list(campaigns(CONTENT).values())
    assert codec.read(codec.write(found.stale), list[str]) == found.stale
    lines = list(records.feats_page(known, found.past, 80))
    for campaign in known:
        lines += records.ranks_page(campaign, found.past, 80)
    for collection in collections(CONTENT, found.past):
        lines += records.collection_page(collection, 80)
    assert lines


def load_settings(path):
    """A file with mistakes counts as refused, though the rest of it must still be fit for use."""
    chosen, problems = read_file(path)
    if problems:
        settings(path, chosen)
        raise FileError(path, *problems)
    return chosen


def settings(path, chosen):
    keymap = Keymap(chosen.keys)
    assert [name for name in KEYS if keymap.conflicts(name)] == []
    assert all(map(keymap.hint_label, KEYS))
    assert palette(chosen.theme, chosen.colour_blind).roles
    assert all(reflex_for(name, POWERS, chosen.reactions) for name in chosen.reactions)
