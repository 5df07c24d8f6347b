import pytest

from ggg_tui.builder.pilot_recipes import with_learned
from ggg_tui.common.errors import InputError
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.library import shipped_units
from ggg_tui.data.pilot_file import read_skill, read_trait
from ggg_tui.season.refit import unspent
from tests.content import CONTENT
from tests.season.campaigning import at_episode, begun


def bench_at(episode):
    season = at_episode(episode)
    return season.refit(season.run.crew[0])


CHANGES = {
    "an Enhancement": lambda d: d.with_value(("pilot", "enhancements", "resources"), 1),
    "a Skill": lambda d: with_learned(d, read_skill(CONTENT, "Stealth (Adept)")),
    "a better Skill": lambda d: with_learned(d, read_skill(CONTENT, "Combat (Master)")),
    "a better Deathblow": lambda d: with_learned(d, read_trait(CONTENT, "Finisher (3)")),
    "a better small Weapon": lambda d: d.with_value(("custom", "Head Vulcans", "accurate"), 1),
    "an Upgrade": lambda d: d.adding(("areas", "legs"), "Jury Rig"),
    "a Power": lambda d: d.adding(("powers",), "G-Buster"),
    "a Theme": lambda d: d.with_value(("pilot", "bane"), "Shy"),
    "an Anomaly": lambda d: with_learned(d, read_trait(CONTENT, "Cyborg")),
    "selling a Weapon": lambda d: d.removing(("areas", "arms"), 0),
    "selling an Enhancement": lambda d: d.with_value(("enhancements", "energy"), 1),
    "a lesser Skill": lambda d: with_learned(d, read_skill(CONTENT, "Combat (Adept)")),
    "another Specialty": lambda d: with_learned(
        d, read_skill(CONTENT, "Combat (Expert: Firearms)")
    ),
    "a lesser Weapon": lambda d: d.with_value(("custom", "Beam Rifle", "accurate"), 1),
    "another Chassis": lambda d: d.with_value(("chassis",), "Eagle"),
}


@pytest.mark.parametrize(("episode", "allowed"), [(3, 6), (4, 8)])
def test_powers_and_themes_wait_for_the_arcs_end_and_nothing_is_ever_sold(episode, allowed):
    bench = bench_at(episode)
    found = [name for name, change in CHANGES.items() if not bench.why_not(change(bench.draft))]
    assert found == list(CHANGES)[:allowed]


def test_an_anomaly_may_be_taken_before_the_first_episode():
    bench = bench_at(1)
    assert bench.why_not(CHANGES["an Anomaly"](bench.draft)) is None


def test_a_purchase_can_be_taken_back_until_the_episode_begins():
    bench = bench_at(2)
    before = unspent(bench.member)
    bench.buy(CHANGES["an Enhancement"](bench.draft))
    assert unspent(bench.member) == (before[0], before[1] - 1)
    bench.undo()
    assert unspent(bench.member) == before
    with pytest.raises(InputError, match="cannot be sold"):
        bench.change(CHANGES["selling a Weapon"](bench.draft))


@pytest.mark.parametrize("episode", [2, 4])
def test_the_crew_chief_spends_by_the_same_rules(episode):
    season = at_episode(episode)
    before = [unspent(member) for member in season.run.living]
    season.spend_for_all()
    assert [unspent(member) for member in season.run.living] != before
    for member in season.run.living:
        bench = season.refit(member)
        assert bench.why_not_from(bench.baseline, member.draft) is None


@pytest.mark.parametrize("name", ["Nine Billion", "Kagutsuchi", "Queen Minerva", "Penderecki"])
def test_no_ready_gear_starts_in_debt_or_at_the_limit_of_enhancements(name):
    member = begun(squad=(name, "Castor")).run.crew[0]
    draft, printed = member.draft, shipped_units(CONTENT)[name]
    up, enhancements, _ = BuildRules(CONTENT, draft.sheet, draft.allowance).budget()
    assert up.used <= up.most
    assert enhancements.used < enhancements.most
    assert set(member.sheet.gear) == set(printed.gear)


def test_the_hangars_odds_are_against_a_grunt_of_the_campaign():
    bench = bench_at(1)
    assert bench.enemy.name in bench.run.setting.grunts
