"""Healing Tests (p. 91), in the infirmary between Scenes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.rules.cores import LAYER_DNS
from ggg_tui.season.asking import Flow, Option, Said
from ggg_tui.season.crew import Member, Span
from ggg_tui.season.on_foot.attempts import Attempt, Roll, Test
from ggg_tui.season.on_foot.test_options import TOGETHER, all_ways, option_for, stand_ins
from ggg_tui.season.scene import Scene

AT_BASE = "base"  # A tag.
_ONCE = Said("Each Layer can be treated once an Arc.", "faint")


def layer_name(layer: int) -> str:
    return f"{('first', 'second', 'third')[layer]} Layer"


def healing_test(layer: int, *tags: str) -> Test:
    return Test.of("First Aid", LAYER_DNS[layer], AT_BASE, *tags)


def treat(scene: Scene, attempt: Attempt, patient: Member, layer: int) -> Flow[Roll]:
    patient.use(Span.ARC, layer_name(layer))
    roll = yield from scene.test(attempt)
    if roll.passed:
        patient.heal(layer)
    words = "is healed" if roll.passed else "will have to mend by itself"
    scene.say(f"{patient.name}'s {layer_name(layer)} {words}.", "good" if roll.passed else "bad")
    return roll


def treatments(scene: Scene) -> Iterator[Option]:
    crew = scene.run.living
    for patient in crew:
        for layer, taken in enumerate(patient.layers()):
            if taken and not patient.used(Span.ARC, layer_name(layer)):
                yield from _who_treats(scene, patient, layer)
        yield from (cure for talent in patient.talents for cure in talent.cures(scene))


def _who_treats(scene: Scene, patient: Member, layer: int) -> Iterator[Option]:
    """A pilot cannot treat their own wounds, but can pay a doctor or work a Miracle."""
    others = [member for member in scene.run.living if member is not patient]
    test, act = healing_test(layer, TOGETHER), partial(treat, scene, patient=patient, layer=layer)
    ways = [way for medic in others for way in all_ways(Attempt(medic, test), others)]
    options = [option_for(way, act, _ONCE) for way in ways]
    for way in stand_ins(Attempt(patient, test)):
        option = option_for(way, act, _ONCE)
        options.append(evolve(option, label=option.key, owner=""))
    hopeless = None if any(each.chance for each in options) else f"nobody can reach DN {test.dn}"
    yield Option(f"{patient.name}: {layer_name(layer)}", refusal=hopeless, under=tuple(options))
