"""What a Scene's choice puts at stake: in words for the player, and as a worth."""

from collections.abc import Iterable, Iterator

from ggg_tui.season import effects
from ggg_tui.season.effects.resources import without_late_xp
from ggg_tui.season.effects.story import FLAG
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import MOST_STANDING, Run
from ggg_tui.season.scenes import story
from ggg_tui.season.scenes.cast import foes
from ggg_tui.season.scenes.scene_types import Choice


def stakes_of(run: Run, choice: Choice, openers: Iterable[tuple[str, str]]) -> Iterator[Message]:
    """The lines for a choice. The first names its Test. `openers` are from `needs.opener`."""
    yield Message(_heading(run, choice), "strong")
    if reasons := dict.fromkeys(reason for _, reason in openers):
        yield Message(f"Opened by {' and '.join(reasons)}.", "notice")
    is_risky = choice.foes or choice.tests
    if choice.cost:
        either = ", win or lose" if is_risky else ""
        yield Message(f"Costs {choice.cost} Scrap{either}.", "bad")
    for label, listed in ("Win: " if is_risky else "", choice.gain), ("Lose: ", choice.loss):
        for words, tone in story.foretold(run, listed):
            yield Message(f"{label}{words}.", tone)
    if without_late_xp(run, choice.gain) != choice.gain:
        yield Message("This is the last Episode: XP can no longer be spent.", "notice")
    if "standing" in choice.gain and run.standing == MOST_STANDING:
        words = f"No room for more {run.setting.standing}: {MOST_STANDING} is the most."
        yield Message(words, "notice")
    if choice.mecha:
        yield Message(f"{'Lose: ' if is_risky else ''}A mecha attacks the pilot on foot.", "bad")
    if choice.tests and "dangerous" in choice.tags:
        points = "2 that a try" if choice.tests[0].tries > 1 else "point that the roll"
        yield Message(f"Dangerous: 1 Damage for each {points} falls short.", "bad")
    if FLAG in choice.gain or FLAG in choice.loss:
        yield Message("This will be remembered.", "faint")


def _heading(run: Run, choice: Choice) -> str:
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
