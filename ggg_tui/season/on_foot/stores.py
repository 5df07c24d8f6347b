"""Equipment Tests (p. 92): borrowing a piece of Equipment until the Episode ends."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.builder.pilot_recipes import ways_to_buy
from ggg_tui.data.pilot import Skill, Trait
from ggg_tui.rules.counts import Count
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import Attempt
from ggg_tui.season.on_foot.test_options import explain
from ggg_tui.season.prompts import Flow, Message, Option
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import Span

DNS = {3: 5, 5: 10, 7: 15, 10: 20}  # By cost. A house rule's other costs round up.
_REFUSED = Count(Span.EPISODE, "refused by the stores")


def loan_requests(scene: Scene) -> Iterator[Option]:
    """The stores' menu: for each pilot, the Equipment that they could ask to borrow."""
    traits = scene.run.content.of_kind(Kind.TRAIT).values()
    stock = [entry for entry in traits if entry.group == "equipment"]
    for member in scene.run.living:
        owned = {trait.name for trait in member.traits}
        wanted = (_request(scene, member, entry) for entry in stock if entry.name not in owned)
        refusal = "refused already" if _REFUSED.get(member) else None
        note = f"Resources {member.pilot.attribute('resources')}"
        yield Option(member.name, note=note, under=tuple(wanted), refusal=refusal, listing=True)


def _request(scene: Scene, member: Member, entry: Entry) -> Option:
    dn = next((dn for cost, dn in DNS.items() if entry.cost <= cost), max(DNS.values()))
    attempt = Attempt.of(member, "Resources", dn, "officials")

    def borrow(kind: Skill | Trait) -> Flow[None]:
        if (yield from scene.test(attempt)).passed:
            member.loans.append(str(kind))
            scene.say(f"{member.name} signs for {kind}.", "good")
        else:
            _REFUSED.add(member)
            scene.say(f"{member.name} will get nothing more this Episode.", "bad")

    known = [skill.name for skill in member.pilot.skills if not skill.is_miracle]
    kinds = list(ways_to_buy(scene.run.content, entry, known if len(known) > 1 else ()))
    details = (Message(entry.text), *explain(attempt))
    option = Option(entry.name, partial(borrow, kinds[0]), chance=attempt.chance, details=details)
    if len(kinds) == 1:
        return option
    each_kind = (evolve(option, label=kind.choice, act=partial(borrow, kind)) for kind in kinds)
    return evolve(option, under=tuple(each_kind), listing=True)
