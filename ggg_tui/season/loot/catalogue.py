"""The parts that a run can come by without salvage: from a Scene, or at the market."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.mid_scene_upgrade import gear_choices
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.library import shipped_units
from ggg_tui.rules.sheet import Gear, Kind, Tier
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.loot.parts import Part, can_be_part, part_of
from ggg_tui.season.run import Run

KINDS = {"Weapon": Kind.WEAPON, "Upgrade": Kind.UPGRADE}


@per_content
def _entries(content: Content) -> dict[str, list[Part]]:
    """Each entry that can be a part, once for each choice that it takes."""
    found: dict[str, list[Part]] = {}
    for entry in (each for kind in KINDS.values() for each in content.of_kind(kind).values()):
        for gear in gear_choices(content.rulebook, entry):
            if can_be_part(content, gear):
                found.setdefault(entry.name, []).append(Part(gear, ""))
    return found


def part_names(content: Content) -> list[str]:
    """What a Scene may name for its part: a kind, a Weapon type or an entry."""
    return [*KINDS, *content.weapon_types, *_entries(content)]


@per_content
def catalogue(content: Content, campaign: Campaign) -> dict[str, list[Part]]:
    """The parts by name: the rulebook's, and the shipped and the campaign's enemies' own."""
    shipped = content.shipped(Kind.WEAPON) | content.shipped(Kind.UPGRADE)
    found = {name: parts for name, parts in _entries(content).items() if name in shipped}
    sheets = *shipped_units(content).values(), *(f.build.sheet for f in campaign.units.values())
    for sheet in (each for each in sheets if each.tier is not Tier.PC):
        for gear in sheet.gear:
            if can_be_part(content, gear) and gear.name not in found:
                part = part_of(gear, sheet.name)
                found[part.gear.name] = [part]
    return dict(sorted(found.items()))


def _is_of(gear: Gear, sort: str) -> bool:
    return (
        not sort or gear.kind is KINDS.get(sort) or bool(gear.weapon and gear.weapon.type == sort)
    )


def drawn_parts(run: Run, rng: Rng, origin: str, sort: str = "") -> Iterator[Part]:
    """Parts in a random order, no two of a name. `sort` is one of `part_names`, or "" for any."""
    every = catalogue(run.content, run.setting).values()
    fitting = [parts for parts in every if _is_of(parts[0].gear, sort)]
    for parts in rng.shuffled(fitting) or [_entries(run.content)[sort]]:
        yield evolve(rng.one_of(parts), origin=origin)
