"""The minds: one conduct for each Tier, and more for a temperament and each Boss Archetype."""

from __future__ import annotations

from functools import lru_cache

from ggg_tui.gm.conduct.base import Conduct
from ggg_tui.gm.conduct.bosses import ARCHETYPES
from ggg_tui.gm.conduct.grunts import Grunt
from ggg_tui.gm.conduct.objectives import Dutiful
from ggg_tui.gm.conduct.rivals import Rival
from ggg_tui.gm.conduct.survivors import Castaway, Partner
from ggg_tui.gm.conduct.teamwork import Teammate
from ggg_tui.gm.conduct.temperament import Tempered
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.sheet import Sheet, Temperament, Tier
from ggg_tui.rules.state import Body, Unit

_TIERS: dict[Tier, tuple[Conduct, ...]] = {
    Tier.GRUNT: (Teammate(), Grunt()),
    Tier.PC: (Teammate(),),
    Tier.RIVAL: (Teammate(), Rival()),
    Tier.BOSS: (),
}
_DUTIFUL = Dutiful()
_CASTAWAY = (Castaway(),)


def conducts_of(battle: Battle, unit: Unit) -> tuple[Conduct, ...]:
    """The most particular comes last."""
    if unit.body is not Body.MECHA:
        return _CASTAWAY if unit.body is Body.CORE else ()
    tasked = battle.setup.objectives or battle.setup.time_limit
    return (*_of_sheet(unit.sheet), _DUTIFUL) if tasked else _of_sheet(unit.sheet)


@lru_cache(maxsize=256)
def _of_sheet(sheet: Sheet) -> tuple[Conduct, ...]:
    own = [ARCHETYPES[gear.name] for gear in sheet.gear if gear.name in ARCHETYPES]
    tempered = [Tempered()] * (sheet.temperament != Temperament())
    return (*_TIERS[sheet.tier], *[Partner()] * Partner.suits(sheet), *tempered, *own)
