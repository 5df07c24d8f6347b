"""Lists the legal answers to a request. docs/api.md gives the rule for each kind.

An order's dials and a Placement's units combine in too many ways for one list, so `variations`
lists their changes one at a time.
"""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.rules.actions.base import Action
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.options import HEADING, Option
from ggg_tui.rules.orders import CONCEDE, PASS, Order, Placement
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction


def legal_answers(request: SeatRequest) -> Iterator[Order | Placement | str]:
    """Each legal answer once, apart from its `variations`. Orders and defaults come first."""
    match request:
        case Turn():
            for action in request.actions.values():
                candidates = () if request.refusal(action) else _candidates(request, action)
                yield from (order for order in candidates if request.why_not(order) is None)
            yield from _option_ids(request.options)
            yield from (word for word in (PASS, CONCEDE) if request.why_not(word) is None)
        case Declaration():
            yield from dict.fromkeys(request.drafts())
            yield PASS
        case Reaction():
            yield PASS
            yield from _option_ids(request.options)
        case Pick():
            yield from request.choices
        case Formation():
            yield request.default
            yield from variations(request, request.default, request.default)
            yield from _option_ids(request.options)
        case _:
            raise TypeError(f"cannot list the answers to a {type(request).__name__}")


def variations(
    request: SeatRequest, first: Order | Placement, draft: Order | Placement
) -> Iterator[Order | Placement]:
    """The legal ways to turn one dial of `draft`, or move one unit, that is still as in `first`."""
    match request, first, draft:
        case Turn() as turn, Order() as first, Order() as draft:
            for dial in turn.dials(draft):
                if draft.dial(dial.key) == first.dial(dial.key):
                    turned = dict.fromkeys(draft.turned(dial.key, each) for each in dial.values)
                    yield from (each for each in turned if each != draft and not turn.why_not(each))
        case Formation(allowed=allowed), Placement() as first, Placement(zones):
            for unit, zone in (pair for pair in zones if pair in first.zones):
                others = (each for each in dict.fromkeys(allowed[unit]) if each != zone)
                yield from (Placement(tuple((dict(zones) | {unit: z}).items())) for z in others)


def _option_ids(options: list[Option]) -> Iterator[str]:
    """The ids of the options that can be used, those under a heading included."""
    found = {option.id: option for option in options}
    for heading in options:
        for option in heading.more() if heading.more and heading.refusal == HEADING else ():
            found.setdefault(option.id, option)
    return (key for key, option in found.items() if option.refusal is None)


def _candidates(turn: Turn, action: Action) -> Iterator[Order]:
    """Each draft of an Action after each Move, and each aim of an area Weapon. Some are illegal."""
    drafts = list(dict.fromkeys(turn.drafts(action)))
    aims_freely = action.rolls_accuracy and turn.intent is None
    for zone in turn.routes(action):
        to = None if zone == turn.unit.zone else zone
        yield from (draft.moving(to) for draft in drafts)
        for weapon in turn.battle.kit(turn.unit).weapons if aims_freely else ():
            yield from _area_attacks(turn, Order(action.name, to, weapon, zone=zone), drafts)


def _area_attacks(turn: Turn, attack: Order, drafts: list[Order]) -> Iterator[Order]:
    """An area Weapon aimed at each Zone in Range: with no target, and with each that it covers."""
    battle, use = turn.battle, turn.plan(attack).use
    origin, targeted = use.unit.zone, [each for each in drafts if each.weapon == attack.weapon]
    for zone in battle.field.around(origin, use.reach.most) if use.shape else ():
        aimed = evolve(attack, zone=zone)
        yield aimed
        shape = turn.plan(aimed).use.shape  # It may depend on where it is aimed.
        covered = set(shape.covers(battle.field, origin, zone) if shape else ()) - {zone}
        for draft in targeted:
            if battle[draft.target].zone in covered:
                yield evolve(draft, to=attack.to, zone=zone)
