"""Saves, Seasons and remembered results under copies and house rules."""

import shutil

import pytest
from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.data import library
from ggg_tui.data.homebrew import with_packs
from ggg_tui.data.operation import open_field
from ggg_tui.play import results, threat
from ggg_tui.play.difficulty import usual_encounter
from ggg_tui.play.editing import new_unit
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.playable import why_unplayable
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.rules.edits.course import SetInitiative
from ggg_tui.rules.grid import Zone
from ggg_tui.season import new_run
from ggg_tui.season.progress import morgue
from ggg_tui.season.run import Stage
from ggg_tui.season.season import Season
from tests.content import CONTENT
from tests.edit_soak import PEOPLE
from tests.homebrew_pack import install
from tests.invariants import machines
from tests.pack_rules import WHALING, install_rules, under
from tests.staging import staged


@pytest.fixture
def whaling():
    return install(WHALING, "whaling")


def duel(content):
    sides = ([library.find_unit(content, name)] for name in ("Pequod", "Bravery"))
    return open_field(content, *sides).to_setup()


def test_a_save_goes_on_unchanged_without_its_pack(whaling, tmp_path):
    setup = duel(with_packs(CONTENT, ["Whaling"]))
    match = Match.begin(CONTENT, setup, machines("veteran", "veteran"), 1, tmp_path)
    for _ in range(12):
        match.advance()
    shutil.rmtree(whaling)
    shutil.copy(match.save.path, copy := tmp_path / "copy.jsonl")
    resumed = Match.resume(with_packs(CONTENT), copy)
    match.run()
    resumed.run()
    assert resumed.record.steps == match.record.steps
    assert resumed.content.entries["Gravagne Field"].cost == 7
    record = save_format.load(copy).record
    assert first_difference(CONTENT, record) is None
    told = "\n".join(report(CONTENT, Replay(record)))
    assert "House rules: Whaling" in told
    assert "Barbed Harpoon" in told


def test_a_save_with_a_number_past_its_limit_cannot_be_played():
    setup = library.first_operation(under('["Extending Punch"]\nnumbers = { step = 1 }')).to_setup()
    (rule,) = setup.homebrew.house_rules
    homebrew = evolve(setup.homebrew, house_rules=(evolve(rule, numbers=(("step", 0),)),))
    record = Match.begin(CONTENT, evolve(setup, homebrew=homebrew), solo_seats()).record
    assert "step must be from 1 to 20" in why_unplayable(CONTENT, record)


def test_only_house_rules_rule_out_a_best_result(whaling):
    for packs, counts in ([], True), (["Whaling"], False):
        setup = library.first_operation(with_packs(CONTENT, packs)).to_setup()
        match = Match.begin(CONTENT, setup, solo_seats())
        assert (results.orders_to_spare(match) is not None) == counts


def test_a_difficulty_depends_on_house_rules_and_on_the_copies_in_use(whaling):
    def keys(*packs):
        content = with_packs(CONTENT, packs)
        shipped = usual_encounter(library.first_operation(content))
        return shipped.key, shipped._replace(setup=duel(content)).key

    shipped, own = keys()
    assert shipped == usual_encounter(library.first_operation(CONTENT)).key
    assert {shipped, own}.isdisjoint(keys("Whaling"))
    gear = WHALING["rules/gear.toml"].replace("armor = 8", "armor = 9")
    install({"rules/gear.toml": gear}, "whaling")
    assert keys()[0] == shipped
    assert keys()[1] != own


def test_a_threat_rating_is_remembered_apart():
    content = under("[Extreme]\nnumbers = { dn = 5 }")
    sheet = library.shipped_unit(content, "Paladin")
    by_the_book = threat.measured_rating(CONTENT, sheet)
    assert threat.measured_rating(content, sheet) is None
    assert threat.rating(content, sheet) == by_the_book
    threat.remember(content, sheet, 9.5)
    assert (threat.rating(content, sheet), threat.rating(CONTENT, sheet)) == (9.5, by_the_book)


def test_a_unit_that_the_gm_adds_from_a_pack_outlasts_the_pack(whaling, tmp_path):
    setup = library.first_operation(with_packs(CONTENT)).to_setup()
    match = staged(setup, seats=PEOPLE, folder=tmp_path)
    pequod = library.units(match.content)["Pequod"]
    match.answer(new_unit(match, pequod, "gm", Zone(5, 0)))
    match.answer(SetInitiative("p2", match.battle.state.actor.id))
    shutil.rmtree(whaling)
    resumed = Match.resume(with_packs(CONTENT), match.save.path)
    assert resumed.decision.unit.sheet == pequod
    resumed.answer(resumed.hint().answer)
    assert first_difference(CONTENT, resumed.record) is None


def new_season(content, **keys):
    squad = [new_run.load_unit(content, name) for name in ("Pequod", "Paladin")]
    return new_run.create(content, "hiryu", squad, 1, **keys)


def test_a_season_goes_on_unchanged_without_its_pack(whaling, tmp_path):
    season = Season.begin(new_season(with_packs(CONTENT, ["Whaling"])), tmp_path)
    shutil.rmtree(whaling)
    run = Season.resume(CONTENT, season.file.folder).run
    assert run.crew[0].sheet == season.run.crew[0].sheet
    assert run.content.entries["Radiant Fist"].weapon.accuracy == 3
    assert morgue.heading(run).endswith("House rules: Whaling")
    run.stage = Stage.OVER
    assert not run.counts
    assert not morgue.best([run])


def test_the_daily_run_takes_no_house_rules_and_no_needless_copies(whaling):
    install_rules('[Shell]\ncopy_of = "ECS"')
    run = new_season(with_packs(CONTENT), daily=True)
    assert [gear.name for gear in run.homebrew.copies] == ["Barbed Harpoon", "Blubber Plating"]
    assert run.counts
    with pytest.raises(InputError, match="takes no house rules"):
        new_season(with_packs(CONTENT, ["Whaling"]), daily=True)
