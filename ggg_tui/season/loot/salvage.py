"""Salvage (a House rule): what is left of the enemy after a win, and the choice among it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from attrs import evolve

from ggg_tui.builder.draft import Values
from ggg_tui.common.caches import local_cache
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.records.record import Record
from ggg_tui.rules.events import Maimed
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area, Gear, Kind, Tier
from ggg_tui.rules.state import BEATEN, SPARED, Fate, Unit
from ggg_tui.season.effects.resources import SCRAP_WORTH
from ggg_tui.season.loot import capture, fitting, hold
from ggg_tui.season.loot.appraisal import is_measured
from ggg_tui.season.loot.catalogue import drawn_parts
from ggg_tui.season.loot.parts import SALVAGE, Part, can_be_part, part_of
from ggg_tui.season.progress.hardships import hardship
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Reward, Run
from ggg_tui.season.scenes.scene import Scene

CHOICES = 3
STRIPPED_SCRAP = 14  # For taking no part.
BOSS_WEAPON_UP, BOSS_WEAPON_PENETRATION = 8, 7  # The value of a cut-down one, and its most.
STORES, STORED = "the enemy's stores", 8  # Their name, and the parts in them.
MOST_RUINED = 5  # That are named.


def _cut_down(gear: Gear) -> Gear:
    """A Boss Weapon as a custom Weapon: it keeps its numbers, and loses its own rule."""
    assert gear.weapon
    weapon = evolve(
        gear.weapon,
        penetration=min(gear.weapon.penetration, BOSS_WEAPON_PENETRATION),
        keywords=tuple(word for word in gear.weapon.keywords if word != "Remote"),
        custom=True,
    )
    return Gear(gear.name, Kind.WEAPON, Area.OTHER, cost=BOSS_WEAPON_UP, weapon=weapon)


def _as_bought(content: Content, gear: Gear) -> Gear:
    """Gear that is public only if it is a Module. A Rival's answers are public on its sheet."""
    return evolve(gear, public=not gear.weapon and content.entries[gear.name].group == "module")


def carried(content: Content, unit: Unit) -> list[Part]:
    """The parts that a unit carries, whole or not. For a unit in a view, only those known."""
    gear = (_cut_down(g) if g.kind is Kind.BOSS_WEAPON and g.weapon else g for g in unit.sheet.gear)
    loose = (_as_bought(content, each) for each in gear if can_be_part(content, each))
    found = (part_of(each, unit.sheet.name) for each in loose)
    return [part for part in found if can_be_part(content, part.gear)]


def is_ruined(unit: Unit, part: Part) -> bool:
    return part.gear.area in unit.maimed


def _whole(content: Content, units: Iterable[Unit]) -> list[Part]:
    return [part for unit in units for part in carried(content, unit) if not is_ruined(unit, part)]


def _best_of(run: Run, unit: Unit) -> Part | None:
    """What a spared unit gives: its best whole part, tuned, or else its best ruined one, mended."""
    tuned = [evolve(part, tuned=True) for part in _whole(run.content, [unit])]
    return max(
        tuned or carried(run.content, unit), key=partial(fitting.part_worth, run), default=None
    )


def _distinct(parts: Iterable[Part]) -> Iterator[Part]:
    seen = set()
    for part in parts:
        if part.gear.name not in seen:
            seen.add(part.gear.name)
            yield part


def _fought(record: Record) -> Iterator[Unit]:
    """The enemies that came to the battle, less the Maims of each one's finishing blow."""
    maims = {(event.unit, event.area) for event in record.events() if isinstance(event, Maimed)}
    for starter in record.setup.starters:
        unit = record.latest.units[starter.id].copy()
        unit.maimed = tuple(area for area in unit.maimed if (unit.id, area) in maims)
        if starter.side is Side.ENEMY and unit.fate is not Fate.AWAITED:
            yield unit


def salvage_of(run: Run, record: Record) -> Reward:
    """All that a won battle leaves. `on_offer` narrows it down."""
    content, rng = run.content, Rng(run.seed, "salvage", run.episode)
    fought = list(_fought(record))
    spared = [unit for unit in fought if unit.fate in SPARED]
    leaders = [unit for unit in fought if unit.fate in BEATEN and unit.sheet.tier is not Tier.GRUNT]
    best = (_best_of(run, unit) for unit in spared)
    promised = list(_distinct(part for part in best if part and fitting.fits_anyone(run, part)))
    wrecks = (
        *rng.shuffled(_whole(content, leaders)),
        *rng.shuffled(_whole(content, (unit for unit in fought if unit.fate in BEATEN))),
        *rng.shuffled(_whole(content, fought)),
    )
    lost = (part for unit in fought for part in carried(content, unit) if is_ruined(unit, part))
    left = {part.gear.name for part in _whole(content, fought)}
    ruined = [part for part in _distinct(lost) if part.gear.name not in left]
    gone = {part.gear.name for part in ruined}
    stores = (part for part in drawn_parts(run, rng, STORES) if part.gear.name not in gone)
    parts = tuple(_distinct((*promised, *wrecks, *islice(stores, STORED))))
    given = {part.gear.name for part in promised}
    names = [f"{p.label} in the {p.gear.area.title()}" for p in ruined if p.gear.name not in given]
    machines = {u.sheet.name: u.sheet for u in spared if capture.can_be_captured(content, u.sheet)}
    captured = tuple(capture.captured_gear(content, sheet) for sheet in machines.values())
    return Reward(SALVAGE, tuple(names[:MOST_RUINED]), parts, captured, len(promised))


def _kind(content: Content, part: Part) -> str:
    if part.gear.weapon:
        return "Weapon"
    return "defense or Module" if is_measured(content, part) else "ability"


def on_offer(run: Run, reward: Reward) -> list[Part]:
    """The parts to choose from: those promised, then gains of different kinds, then the rest.

    The stores add a gain only if no wreck has one, so that what was ruined is still a loss.
    """
    kind, is_gain = partial(_kind, run.content), local_cache(partial(fitting.is_gain, run))
    count, offered = max(1, CHOICES + hardship(run, "salvage")), [*reward.parts[: reward.promised]]
    wrecks = [part for part in reward.parts if part.origin != STORES]
    stores = [part for part in reward.parts if part.origin == STORES]

    def add(parts: list[Part], is_wanted: Callable[[Part], bool], room: int = count) -> None:
        for part in parts:
            if len(offered) < room and part not in offered and is_wanted(part):
                offered.append(part)

    def is_new_gain(part: Part) -> bool:
        return kind(part) not in map(kind, offered) and is_gain(part)

    add(wrecks, is_new_gain)
    add(wrecks, is_gain)
    if not any(map(is_gain, offered)):
        add(stores, is_gain, len(offered) + 1)
    add(wrecks, partial(fitting.fits_anyone, run))
    add(stores, is_new_gain)
    add(stores, partial(fitting.fits_anyone, run))
    return offered[:count]


def choose(scene: Scene, reward: Reward) -> Flow[None]:
    run, parts = scene.run, on_offer(scene.run, reward)
    scene.say("The recovery crews have time to bring one thing home.")
    if reward.names:
        scene.say(f"Ruined by Maims: {', '.join(reward.names)}.", "bad")
    for part in (part for part in parts if part.tuned):
        scene.say(f"{part.origin} was spared, and gives up its best.", "good")

    def take(part: Part) -> Flow[None]:
        run.hold.append(part)
        run.tell(f"Salvaged from {part.origin}: {part.label}.", "good")
        yield from fitting.offer_to_fit(scene, part)

    def tow(captured: Values) -> Flow[None]:
        run.captured.append(captured)
        run.tell(f"{captured['name']} is towed home.", "good")
        yield from hold.offer_to_board(scene, captured)

    def strip() -> None:
        run.scrap += STRIPPED_SCRAP
        run.tell(f"The wrecks were stripped for {STRIPPED_SCRAP} Scrap.")

    options = [
        Option(
            part.label,
            partial(take, part),
            part.origin,
            details=fitting.part_details(run, part),
            worth=fitting.part_worth(run, part),
            emblem=part.emblem,
        )
        for part in parts
    ]
    for captured in reward.captured:
        about, worth = hold.captured_details(run, captured), hold.captured_worth(run, captured)
        act = partial(tow, captured)
        options.append(
            Option(
                captured["name"],
                act,
                "a whole Gear",
                details=about,
                worth=worth,
                emblem=capture.emblem(captured),
            )
        )
    about = (Message(f"No part. You have {run.scrap} Scrap."),)
    note, worth = f"+{STRIPPED_SCRAP} Scrap", STRIPPED_SCRAP * SCRAP_WORTH
    options.append(
        Option(
            "Strip the wrecks", strip, note, details=about, worth=worth, priced=True, emblem="Scrap"
        )
    )
    yield from ask("Take one", fitting.numbered(options))


def fit_new_part(scene: Scene, reward: Reward) -> Flow[None]:
    """Put the parts that a Scene gave in the hold, and offer to fit each."""
    for part in reward.parts:
        scene.run.hold.append(part)
        scene.told += (
            Message(f"{part.label}, from {part.origin}."),
            *fitting.description(scene.run, part),
        )
        yield from fitting.offer_to_fit(scene, part)
