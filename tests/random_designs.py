"""Random designs for the optional rules. They ignore every budget, so that all of them turn up."""

from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.rulesets.gunbare import designs as gunbare
from ggg_tui.rulesets.hit_locations.rules.layout import Quality
from ggg_tui.rulesets.supermoves import move_designs
from tests.content import CONTENT, read_unit


def with_designs(rng, values, side):
    """A unit file's values, with random designs added. `side` names its combo partners."""
    sheet = read_unit(CONTENT, values, "")
    if rng.random() < 0.2:
        return values
    others = [name for name in side if name != sheet.name]
    moves = {f"{sheet.name} Move {n}": _move(rng, sheet, others) for n in (1, 2)}
    clad = rng.choice(list(CONTENT.in_group("clad")))
    sets = [name for name, entry in CONTENT.in_group("weapon set").items() if entry.section == clad]
    weapons = list(gunbare.moddable(CONTENT, sheet))
    return values | {
        "fiat": "soak",
        "archetypes": [*values.get("archetypes", ()), clad],
        "supermove": moves,
        "combos": [f"{name} Move {n}" for name in others for n in (1, 2)],
        "hit_locations": _layout(rng, side),
        "gunbare": {
            "systems": [
                rng.choice(among).name for among in gunbare.sections(CONTENT, clad).values()
            ],
            "sets": rng.sample(sets, rng.randint(0, 2)),
            "mods": [
                f"{mod} ({w})" for w in weapons for mod in rng.sample([*CONTENT.in_group("mod")], 2)
            ],
        },
    }


def _move(rng, sheet, others):
    kind = rng.choice((*move_designs.TYPES, move_designs.SUPPORT))
    fits = ("", "support" if kind == move_designs.SUPPORT else "attack")

    def some(group, most):
        entries = [each for each in CONTENT.in_group(group).values() if each.section in fits]
        for entry in rng.sample(entries, rng.randint(0, most)):
            if choices := move_designs.choices_for(entry, sheet):
                yield f"{entry.name} ({rng.choice(choices)})"
            elif not entry.choice:
                yield entry.name

    return {
        "type": kind,
        "level": rng.randint(1, 2),
        "power": rng.randint(0, 4),
        "area": rng.choice(MAIMABLE).value,
        "partners": others[:1] if rng.random() < 0.25 else [],
        "benefits": list(some("benefit", 4)),
        "limitations": list(some("limitation", 1)),
    }


def _layout(rng, side):
    shares = rng.sample(rng.choice([(1, 1, 4, 4), (2, 2, 3, 3), (1, 2, 3, 4)]), 4)
    parts = {
        area.value: {
            "locations": locations,
            "qualities": [str(each) for each in rng.sample(list(Quality), rng.randint(1, 3))],
            "extras": [
                f"{e} ({rng.randint(1, 2)})" for e in rng.sample([*CONTENT.in_group("extra")], 3)
            ],
        }
        for area, locations in zip(MAIMABLE, shares, strict=True)
    }
    return parts | {"relationships": [f"{rng.choice(side)} (3)", "Xenon (2)", "Tea"]}
