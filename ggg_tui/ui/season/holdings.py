"""What a run holds and has in store: Prototypes, scars, friends, hardships and the next Boss."""

from collections.abc import Collection, Iterable, Iterator

from rich.text import Text

from ggg_tui.season import effects, scars
from ggg_tui.season.loot import prototypes
from ggg_tui.season.progress import run_changes
from ggg_tui.season.prompts import Message
from ggg_tui.season.refit import debt_words
from ggg_tui.season.run import Run, Stage, StoryLine
from ggg_tui.season.scenes import story
from ggg_tui.ui.art.areas import side_by_side
from ggg_tui.ui.art.figures import LARGEST, PICTURE, emblem
from ggg_tui.ui.kit.text import Line, ruled, text, wrapped

Sections = dict[str, list[Line]]  # The lines under each heading.
COMING_BATTLE, BOSS = "For the coming battle", "The Boss"
IN_STORE, DEBTS = "In store", "In debt"
_LEAST_ROWS = 3  # A heading is not worth showing with fewer.


def styled(lines: Iterable[Message | StoryLine]) -> Iterator[Text]:
    return (text(line.words, line.tone) for line in lines)


def prototype_names(run: Run, width: int) -> Text:
    """The Prototypes held, with a count of any that do not fit in this width."""
    names = run.prototypes
    for shown in range(len(names), 0, -1):
        rest = f", {len(names) - shown} more" if shown < len(names) else ""
        line = text(f"{', '.join(names[:shown])}{rest}", "energy")
        if line.cell_len <= width:
            return line
    return text(f"Prototypes: {len(names) or 'none'}", "faint")


def _prototype(run: Run, name: str) -> Text:
    rule = prototypes.entry(run, name)
    price = f" Its price: {rule.price}" if rule.price else ""
    return Text.assemble(
        (name, "energy"), (f" ({rule.group}) ", "faint"), rule.text, (price, "bad")
    )


def coming_battle(run: Run) -> list[Line]:
    """The boons and banes that wait for the next battle."""
    lines: list[Line] = [*styled(effects.described(run.boons, run))]
    lines += styled(story.awaited(run, now=True))
    lines += _friends(run) if run.ends_an_arc else ()
    for member in run.living:
        own = {name: n for name, n in member.boons.items() if name != "genre"}
        lines += (text(f"{member.name}: {w}", t) for w, t in effects.described(own, run))
    return lines


def _friends(run: Run) -> list[Line]:
    return [text(f"{name} comes to every Boss battle.", "good") for name in run.friends]


def debts(run: Run) -> list[Line]:
    return [text(words, "bad") for member in run.living if (words := debt_words(member))]


def _sections(run: Run) -> Sections:
    friends = [] if run.ends_an_arc else _friends(run)
    loose = [*(part.label for part in run.hold), *(each["name"] for each in run.captured)]
    scarred = ((member, name) for member in run.living for name in member.scars)
    sections: Sections = {
        "Prototypes": [_prototype(run, name) for name in run.prototypes]
        or [text("None yet. Each one bends a rule for the whole squad.", "faint")],
        COMING_BATTLE: coming_battle(run),
        IN_STORE: [*friends, *styled(story.awaited(run, now=False))],
        DEBTS: debts(run),
        "Scars": [text(f"{m.sheet.name}, {scars.described(run, n)}", "bad") for m, n in scarred],
        "In the hold": [", ".join(loose)] if loose else [],
        "Hardships and quirks": [*styled(run_changes.of_run(run).described(run.setting))],
    }
    if run.stage is Stage.OVER:
        del sections[COMING_BATTLE], sections[IN_STORE], sections[DEBTS]
    else:
        finale = run.boss_battle
        sections[BOSS] = [Text.assemble((finale.boss, "enemy"), ". ", (finale.words, "thought"))]
    return {heading: lines for heading, lines in sections.items() if lines}


def boss_picture(run: Run, width: int, height: int) -> list[Text]:
    """This Arc's Boss beside its words, or nothing if they do not fit."""
    finale = run.boss_battle
    if run.stage is Stage.OVER or height <= PICTURE[1]:
        return []
    figure = emblem(run.content, finale.boss, min(LARGEST[0], width // 2), height - 1)
    picture = figure.mirrored().lines if figure else []
    about = text(finale.boss, "enemy"), text(finale.words, "thought")
    words = wrapped(about, width - (figure.width + 1 if figure else 0))
    lines = [ruled(BOSS, width), *side_by_side(picture, words)]
    return lines if len(lines) <= height else []


def holdings(run: Run, width: int) -> Iterator[Line]:
    """All of it, for a page."""
    for heading, lines in _sections(run).items():
        yield from (ruled(heading, width), *lines, "")


def holdings_panel(
    run: Run, width: int, height: int, without: Collection[str] = ()
) -> Iterator[Text]:
    """All of it, and then as much of the end of the story as makes up this height."""
    for heading, lines in _sections(run).items():
        if heading in without:
            continue
        drawn = list(wrapped([ruled(heading, width), *lines], width, hang=1))
        height -= len(drawn)
        yield from drawn
    told: list[Text] = []
    for line in styled(reversed(run.story)):
        if len(more := [*wrapped([line], width, hang=1), *told]) >= height:
            break
        told = more
    if told and height >= _LEAST_ROWS:
        yield from (ruled("Lately", width), *told)
