import shutil

import pytest
from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.data.entry_copies import as_gear
from ggg_tui.data.reading import FileError
from ggg_tui.data.validate_sheet import is_valid_gear
from ggg_tui.rules.sheet import Kind
from ggg_tui.season import effects, new_run
from ggg_tui.season.loot import prototypes
from ggg_tui.season.loot.usability import prototype_gear
from ggg_tui.season.progress.morgue import morgue
from ggg_tui.season.run import REWARD, Reward
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.sheets import gear_rules
from tests.content import CONTENT
from tests.homebrew_pack import install_lens
from tests.season.campaigning import SQUAD, begun, start_battle
from tests.skirmish import Skirmish, at, grunt, gunner

ENTRIES = CONTENT.of_kind(Kind.PROTOTYPE)


def on_offer(run, **keys):
    return prototypes.offer(run, Rng(1), 999, **keys)


def opened(season, kind=prototypes.USUAL):
    season.run.rewards = [Reward(kind)]
    season.open(REWARD)
    return [option.label for option in season.prompt.options]


def test_every_entry_has_a_line_and_numbers_that_a_save_accepts():
    assert {entry.group for entry in ENTRIES.values()} <= set(prototypes.LINES)
    assert [name for name, entry in ENTRIES.items() if not is_valid_gear(as_gear(entry))] == []
    assert not is_valid_gear(evolve(as_gear(ENTRIES["Fever Pitch"]), numbers=(("tension", 0),)))


def test_a_run_opens_with_a_choice_of_three_or_scrap():
    squad = [new_run.load_unit(CONTENT, name) for name in SQUAD]
    season = Season(new_run.create(CONTENT, "hiryu", squad, 1))
    season.open(REWARD)
    *names, scrap = (option.label for option in season.prompt.options)
    season.answer((names[1],))
    assert (len(set(names)), scrap, season.run.prototypes) == (3, "Take 20 Scrap", [names[1]])
    assert f"Prototypes: {names[1]}." in morgue(season.run)


def test_scrap_can_be_taken_instead_and_what_was_passed_over_does_not_come_back():
    season, shown = begun(), []
    for _ in range(5):
        *names, scrap = opened(season)
        season.answer((scrap,))
        shown += names
    assert (len(set(shown)), season.run.scrap, season.run.prototypes) == (15, 10 + 5 * 20, [])


def test_a_great_offer_states_each_price():
    season = begun()
    opened(season, prototypes.GREAT)
    prices = [
        d.words for option in season.prompt.options for d in option.details if d.tone == "bad"
    ]
    assert [words.startswith("Its price: ") for words in prices] == [True] * 3


def test_only_what_the_squad_lacks_and_can_use_is_offered():
    run = begun().run
    assert {"Moth Light", "Kite String"}.isdisjoint(on_offer(run))
    prototypes.give(run, "Little Sister")
    assert {"Moth Light", "Kite String", "Little Sister"} - set(on_offer(run)) == {"Little Sister"}


def test_a_beam_that_only_a_remote_fires_is_of_no_use_to_the_beams_line():
    assert prototypes.users(begun(squad=("Falconer", "Kagutsuchi")).run, "Heliostat") == [
        "Kagutsuchi"
    ]


def test_one_gears_remote_serves_all_that_stand_near_it():
    run = begun(squad=("Falconer", "Kagutsuchi")).run
    assert prototypes.users(run, "Scapegoat") == ["Falconer", "Kagutsuchi"]
    assert prototypes.users(run, "Nesting Doll") == ["Falconer"]


def test_a_lone_survivor_is_offered_nothing_that_needs_an_ally():
    run, team = begun().run, {"Squad Link", "Second's Sight", "Gestalt Link", "Hammer and Anvil"}
    assert team <= {*on_offer(run), *on_offer(run, great=True)}
    for member in run.crew[1:]:
        member.death = "lost"
    assert team.isdisjoint({*on_offer(run), *on_offer(run, great=True)})


def test_what_a_price_makes_useless_is_warned_of_and_then_not_offered():
    run = begun().run
    run.prototypes = ["Scavenger Arms"]
    assert "leave Scavenger Arms with nothing" in str(prototypes.details(run, "Aegis Lattice"))
    run.prototypes = ["Aegis Lattice"]
    assert {"Scavenger Arms", "Phalanx Field"}.isdisjoint(on_offer(run))


def test_offers_and_the_autopilot_lean_towards_the_lines_held():
    def places():
        return sum(prototypes.offer(run, Rng(n), 999).index("Still Water") for n in range(40))

    run = begun().run
    before, worth = places(), prototypes.worth(run, "Still Water")
    run.prototypes = ["Cold Open", "Kill Marks", "Rising Pulse"]
    assert places() < 0.7 * before
    assert prototypes.worth(run, "Still Water") > worth


def test_the_effect_owes_a_choice_or_gives_one_of_a_line():
    run = begun().run
    effects.apply(Scene(run), {"prototype": "Energy"}, run.crew[0])
    effects.apply(Scene(run), {"prototype": 1}, run.crew[0])
    assert (prototypes.held_lines(run), run.rewards) == (["Energy"], [Reward(prototypes.USUAL)])


def test_every_gear_has_a_prototype_but_only_one_has_a_weapon():
    season = begun()
    season.run.prototypes = ["Cold Open", "Little Sister"]
    setup = start_battle(season).record.setup
    holders = [[s.name for s in setup.starters if s.sheet.find(n)] for n in season.run.prototypes]
    assert holders == [list(SQUAD), ["Kagutsuchi"]]


def test_gear_keeps_the_numbers_that_it_was_saved_with():
    old = evolve(as_gear(ENTRIES["Burning Glass"]), numbers=(("range", 1),))
    s = Skirmish(A=at("B2", evolve(gunner(), gear=(*gunner().gear, old))), x=at("C2", grunt()))
    assert s.attack("Gun", "x", 3).x.damage == 3 + 2
    assert "at Range 1 or more" in str(list(gear_rules(CONTENT, old)))


@pytest.mark.parametrize("held", [["Perpetual Motion"], ["Cold Open", "Cold Open"]])
def test_a_run_with_unknown_or_repeated_prototypes_is_refused(tmp_path, held):
    season = begun(folder=tmp_path)
    season.run.prototypes = held
    season.save()
    with pytest.raises(FileError, match="damaged"):
        Season.resume(CONTENT, season.file.folder)


def test_a_run_keeps_a_packs_copy_which_works_under_its_own_name(tmp_path):
    folder = install_lens()
    assert "Lighthouse Lens" not in prototypes.catalogue(begun(daily=True).run)
    season = begun(folder=tmp_path / "runs")
    prototypes.give(season.run, "Lighthouse Lens")
    season.save()
    shutil.rmtree(folder)
    run = Season.resume(CONTENT, season.file.folder).run
    (lens,) = prototype_gear(run)
    s = Skirmish(A=at("B2", evolve(gunner(), gear=(*gunner().gear, lens))), x=at("D2", grunt()))
    assert "Lighthouse Lens" in [each.source for each in s.forecast("Gun", "x").profile.modifiers]
    assert "halve Armor from Range 2." in str(list(gear_rules(CONTENT, lens)))
    assert "Burning Glass" not in on_offer(run)


def test_two_packs_may_use_one_name():
    install_lens()
    install_lens(folder="waves")
    assert {"Lighthouse Lens", "waves's Lighthouse Lens"} <= set(prototypes.catalogue(begun().run))


def test_a_runs_first_offer_is_of_three_lines():
    run = begun().run
    for seed in range(20):
        assert len({ENTRIES[name].group for name in prototypes.offer(run, Rng(seed), 3)}) == 3
