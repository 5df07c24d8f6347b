"""Damage with no roll, as Systems, mods and the Mothership deal it."""

from collections.abc import Iterator, Sequence

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Harm, direct_harm
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Outlook
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow

Hits = Sequence[tuple[Unit, int]]


def deal(battle: Battle, source: Unit, hits: Hits, cause: str) -> Flow[None]:
    """Deal each target its Damage, in order."""
    for target, amount in hits:
        yield from deal_damage(battle, target, amount, cause, source)


def harms_of(battle: Battle, hits: Hits, cause: str, chance: float = 1) -> Iterator[Harm]:
    """What `deal` would do, if it happens with this chance."""
    for target, amount in hits:
        yield direct_harm(battle, target, certain(amount).with_chance(chance), cause)


def outlook_of(battle: Battle, hits: Hits) -> Outlook:
    """The Damage that each target would take, after its own reductions."""
    return {u.id: certain(Blow(battle, u, amount, "", None).damage) for u, amount in hits}
