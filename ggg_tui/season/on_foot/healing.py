"""Healing Tests (p. 91), in the infirmary between Scenes."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.rules.cores import LAYER_DNS
from ggg_tui.rules.counts import Counts
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import Attempt, Roll, Test
from ggg_tui.season.on_foot.test_options import (
    TOGETHER,
    all_attempts,
    attempts_without_skill,
    option_for,
)
from ggg_tui.season.prompts import Flow, Message, Option
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import Span

AT_BASE = "base"  # A tag.
_TREATED = Counts[str](Span.ARC)  # By the Layer's name.
_ONCE = Message("Each Layer can be treated once an Arc.", "faint")


def layer_name(layer: int) -> str:
    return f"{('first', 'second', 'third')[layer]} Layer"


def healing_test(content: Content, layer: int, *tags: str) -> Test:
    return Test.of(content, "First Aid", LAYER_DNS[layer], AT_BASE, *tags)


def treat(scene: Scene, attempt: Attempt, patient: Member, layer: int) -> Flow[Roll]:
    """Make a Healing Test on one Layer, which uses up that Layer's treatment for the Arc."""
    _TREATED.of(layer_name(layer)).add(patient)
    roll = yield from scene.test(attempt)
    if roll.passed:
        patient.heal(layer)
    words = "is healed" if roll.passed else "will have to mend by itself"
    scene.say(f"{patient.name}'s {layer_name(layer)} {words}.", "good" if roll.passed else "bad")
    return roll


def treatments(scene: Scene) -> Iterator[Option]:
    """The infirmary's menu: each Layer that can be treated, and what Traits offer."""
    crew = scene.run.living
    for patient in crew:
        for layer, taken in enumerate(patient.layers()):
            if taken and not _TREATED.of(layer_name(layer)).get(patient):
                yield from _treatment(scene, patient, layer)
        for ability in patient.abilities:
            yield from ability.treatments(scene)


def _treatment(scene: Scene, patient: Member, layer: int) -> Iterator[Option]:
    """The option for one Layer. Other pilots may treat it; the patient cannot use First Aid."""
    others = [member for member in scene.run.living if member is not patient]
    test = healing_test(scene.run.content, layer, TOGETHER, *scene.tags)
    act = partial(treat, scene, patient=patient, layer=layer)
    alternatives = [each for medic in others for each in all_attempts(Attempt(medic, test), others)]
    options = [option_for(each, act, _ONCE) for each in alternatives]
    for each in attempts_without_skill(Attempt(patient, test)):
        option = option_for(each, act, _ONCE)
        options.append(evolve(option, label=option.key, owner=""))
    hopeless = None if any(each.chance for each in options) else f"nobody can reach DN {test.dn}"
    yield Option(f"{patient.name}: {layer_name(layer)}", refusal=hopeless, under=tuple(options))
