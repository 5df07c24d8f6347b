"""What a search has found, in words."""

from collections.abc import Iterator
from textwrap import wrap

from ggg_tui.play.estimate import WinTally
from ggg_tui.play.tuning import Request, Tuning
from ggg_tui.play.tuning.change import listed
from ggg_tui.play.tuning.search import TOLERANCE
from ggg_tui.rules.setup import intents_word

_POINTS = f"{100 * TOLERANCE:.0f} points"


def chance_text(chance: WinTally) -> str:
    return f"{chance.share:.0%} ±{100 * chance.error:.0f}"


def conditions(request: Request) -> str:
    """Who played, and under what rules."""
    operation = request.operation()
    rules = [f"{intents_word(request.open_intents)} intents", *operation.variants]
    return f"{listed([sheet.name for sheet in operation.squad])}, with {listed(rules)}"


def verdict(tuning: Tuning) -> Iterator[str]:
    """The chance as it is, and why there is no offer that reaches the aim, if there is none."""
    now, points = tuning.now, _POINTS
    yield f"As it is, the squad wins {chance_text(now)}. The aim is {tuning.aim:.0%}."
    if tuning.progress < 1:
        yield "The search was stopped before it had finished."
    elif tuning.is_at_aim:
        yield f"That is within {points} of the aim, so nothing needs to change."
    elif not any(offer.reaches for offer in tuning.offers):
        did = f"came within {points} of the aim" if tuning.offers else "brought it any nearer"
        yield f"Nothing that was tried {did}."


def report(tuning: Tuning, width: int) -> Iterator[str]:
    yield from verdict(tuning)
    reaching, points = sum(offer.reaches for offer in tuning.offers), _POINTS
    for index, offer in enumerate(tuning.offers):
        if index == reaching:
            yield f"\n{'Near, but not within ' + points if reaching else 'The nearest'}:"
        elif index == 0:
            yield f"\n{'Any one of these reaches' if reaching > 1 else 'This reaches'} the aim:"
        head = f"{index + 1}. {chance_text(offer.chance):>8}  "
        yield from wrap(offer.text, width, initial_indent=head, subsequent_indent=" " * len(head))
