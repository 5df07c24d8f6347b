"""Scars, and the workshop that mends them."""

import pytest
from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.rules import events as ev
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Fate
from ggg_tui.season import effects, scars
from ggg_tui.season.loot import workshop
from ggg_tui.season.loot.catalogue import drawn_parts
from ggg_tui.season.progress.morgue import morgue
from ggg_tui.season.scenes.scene import Scene
from tests.season.campaigning import begun, decide, start_battle
from tests.season.on_foot import Playing, pilot, scene_of


@pytest.mark.parametrize(
    ("weapon", "duel", "by_strike", "cause"),
    [("Beam", False, True, "Beam"), ("Melee", True, True, "Duel"), ("Beam", False, False, "Other")],
)
def test_a_destroyed_gear_brings_a_fitting_scar_to_its_next_battle(weapon, duel, by_strike, cause):
    def destroyed(state):
        own, *_, foe = state.units
        state.units[own].fate = Fate.DESTROYED
        began = [ev.DuelBegan(foe, own)] if duel else []
        return (
            *began,
            ev.Fired(foe, "Gun", weapon, ()),
            ev.Damaged(own, 40, foe, "Gun", 0, by_strike),
        )

    run = decide(season := begun(), amend=destroyed)
    (name,), *others = (member.scars for member in run.crew)
    assert (scars.known(run)[name].group, others) == (cause, [[], []])
    assert f"Scars: {name}" in morgue(run)
    assert start_battle(season).record.setup.starters[0].sheet.find(name).public


def test_a_gear_has_two_different_scars_at_most():
    scene = scene_of(rei := pilot())
    for _ in range(3):
        scars.add(scene.run, rei, "Duel")
    assert len(set(rei.scars)) == len(rei.scars) == 2
    assert scars.is_valid(scene.run, rei)
    for rei.scars in ["Cut Cables"] * 2, ["ECS"], list(scars.known(scene.run))[:3]:
        assert not scars.is_valid(scene.run, rei)


def test_mend_takes_the_pilots_scar_then_anothers_and_then_pays():
    scene = scene_of(rei := pilot(), kai := pilot(name="Kai"))
    for member in rei, kai:
        effects.apply(scene, {"scar": 1}, member)
    seen = []
    for _ in range(3):
        effects.apply(scene, effects.effective({"mend": 1}, effects.Target(scene.run, kai)), kai)
        seen.append((len(rei.scars), len(kai.scars), scene.run.scrap))
    assert seen == [(1, 0, 10), (0, 0, 10), (0, 0, 17)]


TUNE = "Tune a Weapon or a part"


def visit(run, scrap):
    run.scrap = scrap
    return Playing(workshop.play(Scene(run)))


@pytest.mark.parametrize(
    ("bought", "hardship", "price"),
    [
        ((), 0, 10),
        ((), 50, 15),
        (("Sciences (Adept)",), 0, 9),
        (("Craftsmanship (Amateur: Cooking)",), 0, 10),
        (("Craftsmanship (Adept)",), 0, 8),
        (("Craftsmanship (Master)", "Masterwork Tool (Craftsmanship)"), 0, 5),
    ],
)
def test_the_price_of_mending(bought, hardship, price):
    run = scene_of(rei := pilot(*bought)).run
    rei.scars, run.hardships = ["Cut Cables"], {"mending": hardship}
    assert "Mend a scar > Gear: Cut Cables" not in visit(run, price - 1).options
    visit(run, price).choose("Mend a scar > Gear: Cut Cables")
    assert (rei.scars, run.scrap) == ([], 0)


def test_a_tuned_weapon_goes_into_battle_and_takes_the_bench():
    run = (season := begun()).run
    old = next(gear for gear in run.crew[0].sheet.gear if gear.weapon)
    playing = visit(run, 50).choose(f"{TUNE} > Kagutsuchi > {old.name}")
    assert list(playing.options) == ["Leave"]
    assert f"{TUNE} > Kagutsuchi > {old.name}" not in visit(run, 50).options
    new = start_battle(season).record.setup.starters[0].sheet.find(old.name).weapon
    accuracy, penetration = old.weapon.accuracy + 1, old.weapon.penetration + 2
    assert new == evolve(old.weapon, accuracy=accuracy, penetration=penetration)


def test_a_fitted_part_is_tuned():
    run = begun().run
    part = next(drawn_parts(run, Rng(1), "a test", "Upgrade")).at(Area.LEGS)
    run.crew[0].parts = (part,)
    before = run.crew[0].sheet.attributes.threshold
    visit(run, 50).choose(f"{TUNE} > Kagutsuchi > {part.label}")
    assert run.crew[0].sheet.attributes.threshold == before + 1


def test_a_squad_with_no_scrap_can_let_out_the_bench_once():
    playing = visit(run := scene_of(pilot()).run, 0).choose("Let out the bench")
    assert (run.scrap, list(playing.options)) == (5, ["Leave"])
