"""The chances to react that are still to come after an attack's roll."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.damage import incoming_moment, reactions_to
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import Route
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.state import Unit
from ggg_tui.rules.windows import Moment, Offers, Reaction, Timing, offers_by_seat, offers_of


def later_windows(reaction: Reaction) -> Iterator[Reaction]:
    """What the same seat would be asked later in this attack, if nothing changed until then."""
    strike, seat = reaction.moment.strike, reaction.seat
    if strike is None:
        return
    volley, battle, use = strike.volley, strike.battle, strike.use

    def window(affected: Unit, offers: Offers, moment: Moment) -> Reaction:
        options = offers_by_seat(battle, affected, offers, silenced=use.silenced).get(seat, [])
        return Reaction(seat, moment, options, reaction.unit)

    rolled = reaction.moment.timing is Timing.ROLLED
    for each in volley.strikes if rolled else volley.strikes[volley.strikes.index(strike) + 1 :]:
        trial = each if each.settled else each.with_roll(each.roll)
        yield window(trial.target, partial(reactions_to, trial), incoming_moment(trial))
    plan = Plan(battle, ACTIONS[ATTACK], use.order, use.unit, Route((use.unit.zone,)), use.stance)
    plan.volley = volley
    aftermath = Aftermath(plan)
    offers = offers_of(Ability.offer_in_aftermath, battle, aftermath)
    yield window(volley.strikes[0].intended, offers, aftermath.moment())
