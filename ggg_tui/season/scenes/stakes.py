"""What a Scene's choice puts at stake: in words for the player, and as a worth."""

from collections.abc import Container, Iterable, Iterator

from attrs import evolve

from ggg_tui.season import effects
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.story import FLAG
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run
from ggg_tui.season.scenes import story
from ggg_tui.season.scenes.cast import foes
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_types import Choice


def for_pilot(scene: Scene, choice: Choice, member: Member, helper: Member | None = None) -> Choice:
    """The choice as this pilot would take it now, with no gain or loss that would do nothing."""
    run, cost = scene.run, choice.cost
    target = effects.Target(story.with_promises(run), member, scene.other(member, helper))
    both = [{**listed, **story.repeated(run, listed)} for listed in (choice.gain, choice.loss)]
    reasons = [why for listed in both for why in effects.why_replaced(listed, target, cost)]
    if not reasons:
        return choice
    gain, loss = (effects.effective(listed, target, cost) for listed in both)
    return evolve(choice, gain=gain, loss=loss, replaced=tuple(dict.fromkeys(reasons)))


def terms_of(choice: Choice, openers: Iterable[tuple[str, str]]) -> Iterator[Message]:
    """The lines for what opens a choice and what it costs. `openers` are from `needs.opener`."""
    if reasons := dict.fromkeys(reason for _, reason in openers):
        yield Message(f"Opened by {' and '.join(reasons)}.", "notice")
    if choice.cost:
        either = ", win or lose" if choice.foes or choice.tests else ""
        yield Message(f"Costs {choice.cost} Scrap{either}.", "bad")


def stakes_of(run: Run, choice: Choice, without: Container[str] = ()) -> Iterator[Message]:
    """The lines for what a choice wins and loses, each once, leaving out the effects named."""
    is_risky = choice.foes or choice.tests
    won, lost = (
        list(story.foretold(run, {key: n for key, n in listed.items() if key not in without}))
        for listed in (choice.gain, choice.loss)
    )
    if choice.mecha:
        (lost if is_risky else won).append(Message("A mecha attacks the pilot on foot", "bad"))
    yield from _labelled("Either way: ", (line for line in won if line in lost))
    yield from _labelled("Win: " if is_risky else "", (line for line in won if line not in lost))
    yield from _labelled("Lose: ", (line for line in lost if line not in won))
    if choice.tests and "dangerous" in choice.tags:
        points = "2 that a try" if choice.tests[0].tries > 1 else "point that the roll"
        yield Message(f"Dangerous: 1 Damage for each {points} falls short.", "bad")
    if FLAG in choice.gain or FLAG in choice.loss:
        yield Message("This will be remembered.", "faint")
    if choice.replaced:
        *others, last = choice.replaced
        reasons = f"{', '.join(others)} and {last}" if others else last
        yield Message(f"Stakes changed, since {reasons}.", "faint")


def _labelled(label: str, lines: Iterable[Message]) -> Iterator[Message]:
    """These lines as sentences, the first after the label and the rest under the first."""
    for place, (words, tone) in enumerate(lines):
        yield Message(f"{' ' * len(label) if place else label}{words}.", tone)


def heading_of(run: Run, choice: Choice) -> str:
    """The sentence that names a choice's Test or Match."""
    if choice.foes:
        who = ", ".join(foe.name for foe in foes(run.content, choice.foes))
        edge = {0: "", 1: ". You have Surprise", -1: ". They may have Surprise"}[choice.surprise]
        return f"A Match against {who}{edge}."
    if choice.tests:
        names = (f"{t.name} ({t.specialty})" if t.specialty else t.name for t in choice.tests)
        return f"{', then '.join(names)}: {choice.tests[0].target}."
    return "No Test."


def expected_worth(run: Run, choice: Choice, chance: float) -> float:
    gain, loss = story.worth(run, choice.gain), story.worth(run, choice.loss)
    return chance * gain + (1 - chance) * loss + effects.worth({"bill": choice.cost})
