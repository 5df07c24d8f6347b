"""The functions of the public API. They share their code with `ggg odds` and `ggg sim`."""

from collections.abc import Iterable
from fractions import Fraction
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from ggg_tui.builder.what_if import WhatIf
from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data import library, rule_sets
from ggg_tui.data.content import Content
from ggg_tui.data.homebrew import with_packs
from ggg_tui.data.operation import MAX_SIDE, Operation
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.gm.bot import Bot
from ggg_tui.packs import load_content
from ggg_tui.play.bots import find_ai
from ggg_tui.play.match import Match
from ggg_tui.play.operation_choice import choose_operation
from ggg_tui.play.simulation import Trial
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.sheet import Sheet

Name = str | PathLike[str]  # A name as a command takes it, or the path of a .toml file.
_book = process_cache(1)(load_content)


class Odds(NamedTuple):
    """The exact odds of one attack, with no reaction spent."""

    hit: Fraction
    damage: dict[int, Fraction]  # The chance of each amount.
    mean: float
    level: float  # The chance that the defender loses a Threshold Level.
    destroy: float


def load_unit(name: Name) -> Sheet:
    """The sheet of a shipped unit, of one of the player's, or of a file."""
    return library.find_unit(_content(), _name(name, "a unit"))


def load_operation(name: Name) -> Operation:
    """A shipped operation, one of the player's, or the one in a file."""
    return library.find_operation(_content(), _name(name, "an operation"))


def odds(
    attacker: Name | Sheet,
    defender: Name | Sheet,
    *,
    weapon: str,
    range: int,
    tension: int = 1,
    action: str = ATTACK,
    moved: bool = False,
    aimed: bool = False,
    trade: bool = False,
    defender_damage: int = 0,
    variants: Iterable[str] = (),
    packs: Iterable[str] = (),
) -> Odds:
    """The odds of one attack on a bare plain. The keywords are the options of `ggg odds`."""
    content = _content(packs)
    ours, theirs = _sheets(content, [attacker, defender])
    question = WhatIf(
        content,
        ours,
        theirs,
        weapon,
        range,
        tension=tension,
        action=action,
        moved=moved,
        aimed=aimed,
        trade=trade,
        defender_damage=defender_damage,
        variants=_variants(variants),
    )
    _, forecast = question.check_and_forecast()
    damage = forecast.odds.damage
    return Odds(forecast.odds.hit, damage.chances(), damage.mean, forecast.level, forecast.destroy)


def start(
    operation: Name | Operation | None = None,
    *,
    seed: int | None = None,
    squad_ai: str | Bot | type[Bot] = DEFAULT_LEVEL,
    enemy_ai: str | Bot | type[Bot] = DEFAULT_LEVEL,
    squad: Iterable[Name | Sheet] = (),
    against: Iterable[Name | Sheet] = (),
    difficulty: str = "fair",
    variants: Iterable[str] = (),
    save_dir: Name | None = None,
    intents: str = "hidden",
    packs: Iterable[str] = (),
) -> Match:
    """A match between two AIs, ready to `run`. The keywords are the options of `ggg sim`."""
    seed = fresh_seed() if seed is None else seed
    if not isinstance(seed, int):
        raise InputError(f"seed takes a whole number, not {seed!r}")
    if intents not in ("open", "hidden"):
        raise InputError(f'intents takes "open" or "hidden", not {intents!r}')
    if not isinstance(operation, Operation | None):
        operation = _name(operation, "an operation")
    content = _content(packs)
    _check_named(content, [operation])
    ours, theirs = _sheets(content, squad), _sheets(content, against)
    chosen = choose_operation(content, operation, ours, theirs, seed, difficulty)
    setup = chosen.with_rule_sets(*_variants(variants)).to_setup()
    setup = setup.with_intents(open=intents == "open")
    folder = None if save_dir is None else Path(save_dir)
    return Trial(content, setup, find_ai(squad_ai), find_ai(enemy_ai), folder).match(seed)


def _content(packs: Iterable[str] = ()) -> Content:
    return with_packs(_book(), [packs] if isinstance(packs, str) else packs)


def _check_named(content: Content, given: Iterable[object]) -> None:
    """Refuse what is loaded already, since it has the book's numbers and not the house rules'."""
    if content.homebrew.house_rules and any(isinstance(each, Sheet | Operation) for each in given):
        raise InputError("with packs, give each unit and operation by its name or its path")


def _name(given: object, what: str) -> str:
    if not isinstance(given, str | PathLike):
        raise InputError(f"{what} is needed, or its name or path, not {type(given).__name__}")
    return str(fspath(given))


def _sheets(content: Content, units: Iterable[Name | Sheet]) -> list[Sheet]:
    listed = [units] if isinstance(units, str | Sheet | Operation) else list(units)
    if len(listed) > MAX_SIDE:
        raise InputError(f"a side has {MAX_SIDE} units at most")
    _check_named(content, listed)
    return [
        unit if isinstance(unit, Sheet) else library.find_unit(content, _name(unit, "a unit"))
        for unit in listed
    ]


def _variants(names: Iterable[str]) -> tuple[str, ...]:
    return rule_sets.typed([names] if isinstance(names, str) else list(names))
