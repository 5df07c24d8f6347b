from collections import Counter

import pytest

from ggg_tui.rules import events as ev
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Fate
from ggg_tui.season import bonds, effects
from ggg_tui.season.progress.morgue import morgue
from ggg_tui.season.scenes.scene import Scene
from tests.season.campaigning import begun, decide, start_battle
from tests.season.on_foot import pilot, scene_of, words
from tests.season.test_intermission import choice, play


@pytest.mark.parametrize(
    ("points", "effect", "step", "told"),
    [
        (0, {"bond": 1}, 1, "(Bond 1.)"),
        (-3, {"bond": 1}, 1, "(Bond 1.)"),
        (7, {"bond": 1}, 2, "(Bond 2.)"),
        (7, {"feud": 1}, 0, "(The bond is over.)"),
        (-4, {"bond": 1}, 0, "(The feud is over.)"),
        (4, {"feud": 2}, -1, "(Feud 1.)"),
        (8, {"bond": 5}, 3, "(Bond 3.)"),
    ],
)
def test_an_effect_moves_a_pair_by_whole_steps_and_the_story_tells_it(points, effect, step, told):
    scene = scene_of(rei := pilot(), kai := pilot(name="Kai"))
    bonds.change(scene.run, rei, kai, points)
    effects.apply(scene, effect, rei)
    assert bonds.step(scene.run, kai, rei) == step
    assert scene.run.story[-1].words.endswith(told)


def test_a_pilot_who_is_alone_forms_nothing():
    scene = scene_of(rei := pilot())
    effects.apply(scene, {"bond": 1}, rei)
    assert scene.run.bonds == {}


def test_the_other_pilot_varies_from_scene_to_scene():
    run = scene_of(*(pilot(name=name) for name in "ABCD")).run
    drawn = Counter(Scene(run, f"Scene {n}").other(run.crew[0]).name for n in range(60))
    assert set(drawn) == set("BCD")


@pytest.mark.parametrize("who", "ABC")
def test_the_choice_the_text_and_the_effect_all_name_the_same_pilot(who):
    crew = {name: pilot(name=name) for name in "ABC"}
    scene, playing = play(choice(won="{other} smiles.", gain={"bond": 1}), *crew.values())
    shown = dict(playing.options[f"Try > {who}"].details)
    playing.choose(f"Try > {who}")
    ((other, step),) = bonds.standings(scene.run, crew[who])
    assert f"With {other.name}: no bond → Bond 1." in shown
    assert (f"{other.name} smiles." in words(scene), step) == (True, 1)


@pytest.mark.parametrize(("die", "points"), [(9, 2), (1, -2)])
def test_help_counts_and_the_helper_is_the_other_pilot(die, points):
    crew = pilot(), pilot(name="Kai"), pilot("Humanistics (Master)", name="Ada", intellect=3)
    offered = choice("Law", tags=["together"], won="{other} sighs.")
    scene, playing = play(offered, *crew, dice=[4, 4, die, die])
    playing.choose("Try > Rei, with Ada's Help")
    assert (scene.run.bonds, "Ada sighs." in words(scene)) == ({"0-2": points}, True)
    assert "Ada, to Help with " in words(scene)


def assist(a, b, foe):
    return [ev.Acted(a, Order("Assist", target=foe, dials=(("ally", b),)))]


def synchro(a, b, foe):
    return [ev.Acted(a, Order("Synchro Attack", target=foe, dials=((f"with {b}", "Gun"),)))]


def sacrifice(a, b, foe):
    return [ev.Acted(foe, Order("Attack", target=b)), ev.Used(a, "Sacrifice")]


def guard(a, b, foe):
    return [ev.Triggered(a, "Guardian Maneuver"), ev.Affected(b, "Guardian Maneuver")]


def stray(a, b, foe):
    return [ev.Damaged(b, 3, a, "Gun", 9)]


def kill(others_share):
    def events(a, b, foe):
        first, last = (
            ev.Damaged(foe, n, by, "Gun", 0)
            for by, n in ((b, others_share), (a, 20 - others_share))
        )
        return [first, last, ev.Left(foe, Fate.DESTROYED, a)]

    return events


@pytest.fixture(scope="module")
def battle():
    return start_battle(begun())


def after(battle, *deeds, before=()):
    ids = [each.id for each in battle.record.setup.starters]
    foe = next(each.id for each in battle.record.setup.starters if each.side is Side.ENEMY)
    events = tuple(event for deed in deeds for event in deed(*ids[:2], foe))
    season = begun()
    season.run.bonds.update(before)
    season.run.terms = season.offers()[0].terms
    try:
        return decide(season, battle, amend=lambda state: events)
    finally:
        battle.record.steps.pop()


@pytest.mark.parametrize(
    ("deeds", "points"),
    [
        ([assist], 1),
        ([synchro], 2),
        ([sacrifice], 2),
        ([guard], 2),
        ([kill(4)], 0),
        ([kill(5)], 1),
        ([kill(11)], 1),
        ([kill(12)], -3),
        ([stray, assist], -2),
        ([synchro] * 5, 4),
    ],
)
def test_what_a_battle_does_to_a_pair(battle, deeds, points):
    assert after(battle, *deeds).bonds == ({"0-1": points} if points else {})


def test_a_shared_kill_feeds_a_feud(battle):
    assert after(battle, kill(5), before={"0-1": -4}).bonds == {"0-1": -5}


def test_a_feud_is_told_with_its_cause_and_goes_into_the_next_battle_and_the_morgue(battle):
    run = after(battle, stray, stray)
    one, other, _ = run.crew
    assert any(line.words.startswith(f"{one.name} shot {other.name}.") for line in run.story)
    assert f"Feud 1 with {other.name}" in morgue(run)
    season = begun()
    season.run.bonds = run.bonds
    first, second, third = start_battle(season).record.setup.starters[:3]
    assert first.sheet.find("Feud").numbers == ((second.id, 1),)
    assert (third.sheet.find("Feud"), first.sheet.find("Bond")) == (None, None)


@pytest.mark.parametrize("tampered", [{"0-0": 4}, {"0-9": 4}, {"0-1": 13}])
def test_bonds_that_play_could_not_give_are_invalid(tampered):
    run = scene_of(pilot(), pilot(name="Kai")).run
    run.bonds = {"0-1": -12}
    assert bonds.is_valid(run)
    run.bonds = tampered
    assert not bonds.is_valid(run)
