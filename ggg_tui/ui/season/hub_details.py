"""The details beside the hub's menu: the news, the squad, and what XP will buy."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.data import face
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.season import bonds, scars
from ggg_tui.season.crew import Member
from ggg_tui.season.map.travel import next_stops
from ggg_tui.season.on_foot import favours
from ggg_tui.season.progress import morgue
from ggg_tui.season.refit import debt_words, purchases
from ggg_tui.season.run import Run, Stage
from ggg_tui.ui.art.areas import side_by_side
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.hangar.pilot_sheet import attribute_ranks, pilot_lines
from ggg_tui.ui.kit.text import Line, packed, ruled, text, wrapped
from ggg_tui.ui.season import cards
from ggg_tui.ui.season.holdings import COMING_BATTLE, DEBTS, coming_battle, debts, styled
from ggg_tui.ui.season.map_drawing import stop_summary

_INTRODUCTION = (
    "Each Episode is two stops, a battle and the hangar. Lost battles wear down your {}. "
    "A pilot whose Core is destroyed is gone for good."
)


def news(run: Run, width: int) -> Iterator[Line]:
    """What has just been bought or fought, or else what the next battle holds."""
    if run.stage is Stage.HANGAR and (bought := list(_purchase_lines(run))):
        yield from (ruled("Bought", width), *bought)
    elif run.stage in (Stage.HANGAR, Stage.OVER) and run.battles:
        battle = run.battles[-1]
        yield from (ruled(f"Episode {battle.episode}", width), *styled(run.report(battle)))
    elif run.stage is Stage.HANGAR:
        yield from (ruled(morgue.heading(run), width), run.setting.blurb)
        yield from styled(run.story)  # What its rank and its squad began with.
        yield text(f"\n{_INTRODUCTION.format(run.setting.standing)}", "faint")
    elif run.stage is not Stage.OVER:
        yield from _next_battle(run, width)
    if run.stage is Stage.HANGAR and (owed := debts(run)):
        yield from (ruled(DEBTS, width), *owed)
    if run.stage is Stage.OVER:
        yield text(f"\n{run.ending}", "strong")
    else:
        span = "Episode" if run.ends_an_arc else "Arc"
        yield text(f"\nThis {span} ends with a Boss: {run.boss_battle.boss}.", "notice")


def _purchase_lines(run: Run) -> Iterator[Line]:
    for member in run.living:
        if bought := ", ".join(purchases(member)):
            yield Text.assemble((member.draft.sheet.name, "squad"), f": {bought}")


def _next_battle(run: Run, width: int) -> Iterator[Line]:
    yield ruled(COMING_BATTLE, width)
    yield from coming_battle(run) or [text("Nothing out of the ordinary.", "faint")]
    if run.stage is Stage.INTERMISSION and favours.debt_due(run):
        yield text("\nA favour is being called in.", "notice")


def ways_on(run: Run, width: int) -> Iterator[Line]:
    yield from (ruled("The map", width), "The Arc's stops and operations, and its Boss.")
    if run.stage is not Stage.BATTLE:
        yield from (
            text("\nNext, one of:", "faint"),
            *(stop_summary(run, s) for s in next_stops(run)),
        )


def spending(run: Run, member: Member, colour: bool, with_card: bool, width: int) -> Iterator[Line]:
    yield cards.title(run, member, width)
    yield text(_sale_notice(run, member), "notice")
    if with_card:
        yield from _card(run, member, width, colour)
    else:
        yield from pilot_lines(member.pilot)


def _card(run: Run, member: Member, width: int, colour: bool) -> list[Text]:
    return cards.member_card(run, member, width, cards.DOUBLED[1] - 2, colour)


def _sale_notice(run: Run, member: Member) -> str:
    if owed := debt_words(member):
        return owed
    draft = member.draft
    _, enhancements, powers = BuildRules(run.content, draft.sheet, draft.allowance).budget()
    if powers.used < powers.most:
        return "The pilot may pick a new Power, for no UP. New gear and Enhancements are on sale."
    if enhancements.used >= enhancements.most:
        return "New gear is on sale. The Gear has all the Enhancements that this Arc allows."
    return "New gear and Enhancements are on sale."


def squad_notes(run: Run, width: int) -> Iterator[Line]:
    yield from (ruled("The squad", width), "Each pilot's sheet, and each Gear's.")
    for member in run.crew:
        notes = [f"has borrowed {each}" for each in member.loans]
        notes += [f"owes {n} Debt for {name}" for name, n in member.debts.items()]
        notes += filter(None, [bonds.summary(run, member)])
        notes += [
            f"scar of {scars.described(run, name).removesuffix('.')}" for name in member.scars
        ]
        for note in [member.death] if member.death else notes:
            yield text(f"{member.name}: {note}.", "notice")


def sheets(run: Run, colour: bool, width: int) -> Iterator[Line]:
    for member in run.living:
        yield cards.title(run, member, width)
        room = width - face.SIZE - 1
        ranks = packed(attribute_ranks(member.pilot), room, "  ", hang="")
        about = *ranks, *pilot_lines(member.pilot)
        beside = wrapped([*about, text(member.pilot.backstory, "faint")], room)
        yield from side_by_side(cards.portrait(member, colour), beside)
        yield from cards.lasting(run, member)
        for part in member.parts:
            yield text(f"Part: {part.label}, in the {part.gear.area.title()}", "good")
        yield from (*outline(run.content, member.sheet, width), "")
