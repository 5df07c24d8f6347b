"""A rule set from an installed package: the manual's example, and one that uses every part."""

import json
import re
import tomllib

from tests.rulesets.driver import ROOT, run_all

PARTS = """
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.season.season_rules import SeasonRules
from ggg_tui.ui.hangar.pages import HangarPage
from medals import Medals


class Proud(Behaviour):
    def reason(self, survey, plan):
        return "for the medal"


class Ceremonies(SeasonRules):
    counters = ("ceremonies",)

    def episode_ends(self, run):
        run.counters["ceremonies"] += 1


class MedalsPage(HangarPage):
    def items(self):
        yield self.number("Medals won", ("medals",), 0, 9, 0, "")


class WithParts(Medals):
    behaviours = "parts:BEHAVIOURS"
    season_rules = "parts:Ceremonies"
    hangar_page = "parts:MedalsPage"


BEHAVIOURS, RULE_SET = {"Decorated": Proud()}, WithParts()
"""
UNIT = (ROOT / "content/units/kagutsuchi.toml").read_text("utf-8").replace("Kagutsuchi", "Hero")


def install(folder, **more_points):
    """Write the manual's package into a folder, as pip would leave it."""
    page = (ROOT / "docs/writing-rule-sets.md").read_text("utf-8")
    files = dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", page, re.DOTALL))
    ((group, points),) = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"].items()
    lines = (f"{name} = {value}" for name, value in (points | more_points).items())
    files["medals-1.dist-info/entry_points.txt"] = "\n".join((f"[{group}]", *lines))
    files["medals-1.dist-info/METADATA"] = "Name: medals\nVersion: 1\n"
    files["parts.py"] = PARTS
    files |= {f"{count}.toml": f"medals = {count}\n{UNIT}" for count in (2, 3)}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_the_manuals_rule_set_reads_its_key_checks_it_and_changes_the_odds(tmp_path):
    odds = ["odds", "2.toml", "Bravery", "--weapon", "Beam Rifle", "--range", "2"]
    ran = run_all(
        install(tmp_path),
        entry=["rules", "Decorated"],
        legal=["check", "2.toml"],
        illegal=["check", "3.toml"],
        off=odds,
        on=[*odds, "--variant", "medals"],
        hangar=["hangar", "2.toml", ["!up"]],
    )
    assert {key for key, each in ran.items() if each.status} == {"illegal"}, ran
    assert "+1 Accuracy for each medal." in ran["entry"].text
    assert "built for medals" in ran["legal"].text
    assert "too many medals for its Arc" in ran["illegal"].text
    assert "Decorated: +2 Accuracy" in ran["on"].text
    assert "Decorated" not in ran["off"].text
    assert "Medals" not in ran["hangar"].text  # It has no page.


def test_an_outside_rule_set_brings_its_ai_its_season_rules_and_its_page(tmp_path):
    once = ["--variant", "medals", "-n", "1", "--seed", "1", "--jobs", "1", "--save-dir"]
    ran = run_all(
        install(tmp_path, medals="parts:RULE_SET"),
        battle=["sim", "--squad", "2.toml", "--against", "Power", *once, "battles"],
        season=["sim", "--season", "hiryu", "--squad-ai", "random", *once, "seasons"],
        hangar=["hangar", "2.toml", ["Medals"]],
    )
    assert not any(each.status for each in ran.values()), ran
    (battle,), (season,) = tmp_path.glob("battles/*.jsonl"), tmp_path.glob("seasons/**/run.json")
    assert "for the medal" in battle.read_text("utf-8")
    run = json.loads(season.read_text("utf-8"))["run"]
    assert run["ceremonies"] == run["episode"] - 1 > 0
    assert re.search(r"Medals won.*2", ran["hangar"].text)


def test_two_rule_sets_may_not_share_a_name(tmp_path):
    ran = run_all(install(tmp_path, twin="parts:RULE_SET"), entry=["rules", "Decorated"])
    assert ran["entry"].status
    assert ran["entry"].text == 'parts adds a second rule set "medals"'


def test_a_rule_set_may_not_take_the_name_of_anothers_entry(tmp_path):
    with (install(tmp_path) / "medals/content/entries.toml").open("a", encoding="utf-8") as file:
        file.write('[Heat]\ntext = "Warm."\n')
    ran = run_all(tmp_path, entry=["rules", "Decorated"])
    assert ran["entry"].status
    assert ran["entry"].text.endswith("entries.toml: Heat: gunbare has this entry too")
