"""Deleting a rule set's folder removes it whole, and the rest of the game goes on working."""

import shutil

import pytest
from attrs import evolve

from ggg_tui.cli import run_command
from ggg_tui.data.library import shipped_operations
from ggg_tui.data.rule_sets import installed
from ggg_tui.play.match import Match
from ggg_tui.records.folder import save_paths
from ggg_tui.records.replay import Replay
from ggg_tui.records.save_file import SaveFile
from ggg_tui.rules.state import Patch
from tests.content import CONTENT
from tests.invariants import machines
from tests.rulesets.driver import ROOT, run_all
from tests.season.campaigning import at_episode
from tests.staging import staged
from tests.sweeps import sampled


def copy_without(rule_set, folder):
    for part in "ggg_tui", "content", "saves":
        shutil.copytree(ROOT / part, folder / part)
    shutil.rmtree(folder / rule_set.folder.parent.relative_to(ROOT))
    return folder


def saved_battle(operation, rule_set, folder):
    """A few steps of a battle, in which the rule set's Zone effects lie under every unit."""
    record = evolve(staged(operation.to_setup(), seats=machines()).record, steps=[])
    state = record.start
    present = [unit for unit in state.units.values() if unit.fate is None]
    zones, clock = tuple(unit.zone for unit in present), present[-1].id
    state.patches = tuple(Patch(name, zones, clock) for name in rule_set.zone_effects)
    match = Match(CONTENT, record, SaveFile(folder, record))
    for _ in range(12):
        match.advance()
    match.save.flush()
    (path,) = save_paths(folder)
    first = Replay(Match.resume(CONTENT, path).record).moments[0].state
    assert [patch.name for patch in first.patches] == list(rule_set.zone_effects)
    return path


@pytest.mark.parametrize("name", sampled(installed(), 1))
def test_the_game_works_without_a_rule_sets_folder(name, tmp_path, capsys):
    rule_set = installed()[name]
    others = [each for each in installed().values() if each is not rule_set]
    with_others = ["--variant", ",".join(each.name for each in others)]
    quickly = ["-n", "1", "--seed", "1", "--jobs", "1", "--squad-ai", "random", "--json"]
    operations = shipped_operations(CONTENT).values()
    (showcase,) = (each for each in operations if name in each.variants)
    save = saved_battle(showcase, rule_set, tmp_path / "battle")
    season = at_episode(2, folder=tmp_path / "seasons", variants=(name,)).file.folder

    ran = run_all(
        copy_without(rule_set, tmp_path / "copy"),
        operations=["list", "operations"],
        entries=["rules", rule_set.title],
        check=["check", "content"],
        battle=["sim", "Mitsurugi Shore", *quickly, *with_others],
        season=["sim", "--season", "hiryu", *quickly],
        hangar=["hangar", "Kagutsuchi", ["!up"]],
        page=["hangar", "Kagutsuchi", [others[0].title]],
        option=["sim", "Mitsurugi Shore", "--variant", name],
        saved_battle=["resume", str(save)],
        saved_season=["resume", str(season)],
        report=["replay", str(save), "--text"],
        watch=["replay", str(save), ["!x tab enter escape escape right right"]],
    )

    refused = {"entries", "option", "saved_battle", "saved_season"}
    assert {key for key, each in ran.items() if each.status} == refused, ran
    listed = [each.name for each in operations if each.name in ran["operations"].text]
    assert listed == [each.name for each in operations if each is not showcase]
    offered = [each for each in installed().values() if each.title in ran["hangar"].text]
    assert offered == others
    assert ran["option"].text.startswith(f'no variant is called "{name}"')
    needs = 'it needs the rule set "{}", which is not installed'
    assert ran["saved_battle"].text.endswith(needs.format(rule_set.title))
    assert ran["saved_season"].text.endswith(needs.format(name))
    run_command(["replay", str(save), "--text"])
    assert ran["report"].text == capsys.readouterr().out
    assert showcase.name in ran["watch"].text
