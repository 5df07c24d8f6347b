"""The GM's bookkeeping: Plot Armor, Genre Points, loans and the end of a Scene."""

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.party.intermission.table_scene import TableScene
from ggg_tui.party.model import MOST_GENRE, PartyMember
from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot import healing, stores
from ggg_tui.season.on_foot.themes import is_used, use_theme
from ggg_tui.season.prompts import Flow, Message, Option, Prompt, ask, carry_out
from ggg_tui.season.spans import KNOCKED_OUT, Span

MOST_DAMAGE = 99
MARKING = Message("Traits may change the Damage. Each Layer that it breaks is a Willpower Test.")
Lines = Callable[[TableScene, PartyMember], Iterator[Option]]


def _for_each_pilot(
    scene: TableScene, lines: Lines, note: Callable[[PartyMember], str], about: Message
) -> Iterator[Option]:
    for member in scene.party.present:
        under = tuple(lines(scene, member))
        yield Option(
            scene.label(member), note=note(member), details=(about,), under=under, listing=True
        )


# Plot Armor.


def plot_armor(scene: TableScene) -> Flow[None]:
    about = Message("Mark Damage, or heal it with no roll.")
    yield from ask("Whose Plot Armor?", _for_each_pilot(scene, _wound_options, _armor_left, about))


def _armor_left(member: PartyMember) -> str:
    return f"{member.plot_armor()} of {member.plot_armor_size}"


def ask_for_damage(scene: TableScene, name: str) -> Flow[int]:
    return scene.ask_number(f"Damage to {name}", "How much?", range(1, MOST_DAMAGE + 1))


def _wound_options(scene: TableScene, member: PartyMember) -> Iterator[Option]:
    name, taken = member.name, sum(member.layers())

    def report() -> None:
        scene.say(f"{name} has {_armor_left(member)} Plot Armor.", "faint")

    def mark() -> Flow[None]:
        amount = yield from ask_for_damage(scene, name)
        scene.say(f"The GM marks {amount} Damage on {name}", "heading")
        yield from scene.hurt(member, amount)
        report()

    def heal_points() -> Flow[None]:
        amount = yield from scene.ask_number(f"Healing {name}", "How much?", range(1, taken + 1))
        scene.say(f"The GM heals {amount} of {name}'s Damage", "heading")
        layers = member.wounds[BODY]
        for layer in reversed(range(LAYERS)):
            healed = min(amount, layers[layer])
            layers[layer], amount = layers[layer] - healed, amount - healed
        report()

    def heal(what: str, *layers: int) -> None:
        scene.say(f"The GM heals {name}'s {what}", "heading")
        member.heal(*layers)
        report()

    def revive() -> None:
        KNOCKED_OUT.clear(member)
        scene.say(f"{name} comes round", "heading")

    unhurt = None if taken else "unhurt"
    yield Option("Mark Damage", mark, details=(MARKING,))
    about = Message("The deepest Damage heals first.")
    yield Option("Heal some Damage", heal_points, details=(about,), refusal=unhurt)
    for layer, (span, damage) in enumerate(zip(Span, member.layers(), strict=True)):
        if damage:
            what = healing.layer_name(layer)
            about = Message(f"It heals at the end of the {span.title()}.")
            yield Option(
                f"Heal the {what}", partial(heal, what, layer), str(damage), details=(about,)
            )
    yield Option("Heal it all", partial(heal, "Plot Armor in full", *range(LAYERS)), refusal=unhurt)
    if KNOCKED_OUT.get(member):
        yield Option("Bring round", revive, details=(Message("They are no longer knocked out."),))


def healing_tests(scene: TableScene) -> Flow[None]:
    yield from _ask_under(scene, "A Healing Test", healing.treatments(scene))


def equipment_tests(scene: TableScene) -> Flow[None]:
    yield from _ask_under(scene, "An Equipment Test", stores.loan_requests(scene))


def _ask_under(scene: TableScene, heading: str, options: Iterator[Option]) -> Flow[None]:
    chosen = yield Prompt(heading, tuple(options))
    scene.say(heading, "heading")
    yield from carry_out(chosen)


# Genre Points.


def genre_points(scene: TableScene) -> Flow[None]:
    about = Message("Award a Genre Point for a Theme that was played well, or spend one.")
    pilots = _for_each_pilot(scene, _genre_options, lambda member: f"★{member.genre}", about)
    yield from ask("Whose Genre Points?", pilots)


def _genre_options(scene: TableScene, member: PartyMember) -> Iterator[Option]:
    def change(by: int, theme: str) -> None:
        if theme:
            use_theme(scene.run, member, theme, by)
        else:
            member.set_genre(member.genre + by)
        verb, why = ("gains", " for ") if by > 0 else ("spends", " through ")
        words = f"{member.name} {verb} a Genre Point{why + theme if theme else ''}"
        scene.say(f"{words}, and has {member.genre}.", "genre")

    def options(by: int, verb: str, refusal: str | None) -> Iterator[Option]:
        for theme in member.pilot.themes:
            used = is_used(member, theme.words)
            details = [Message(f"{theme.kind.title()}: {theme}", "strong"), Message(theme.text)]
            details += [Message("It has counted once already in this Episode.", "notice")] * used
            act, note = partial(change, by, theme.words), "used" if used else ""
            label, worth = f"{verb}: {theme}", -1 if used else 0
            yield Option(label, act, note, details=tuple(details), refusal=refusal, worth=worth)
        yield Option(f"{verb}, with no Theme", partial(change, by, ""), refusal=refusal, worth=-1)

    yield from options(1, "Award", f"{MOST_GENRE} at most" if member.genre >= MOST_GENRE else None)
    yield from options(-1, "Spend", None if member.genre else "has none")


def end_scene(scene: TableScene) -> None:
    hurt = [member for member in scene.party.present if member.layers()[0]]
    scene.say("The Scene ends", "heading")
    scene.close()
    for member in hurt:
        scene.say(f"{member.name}'s {healing.layer_name(0)} heals.", "good")
