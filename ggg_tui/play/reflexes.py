"""Decides which reactions a person is asked about, and answers the rest for them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.entry_file import ACTIVE_DEFENSES
from ggg_tui.gm.reactions import best_die, reaction_gain
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.reflex_settings import DEFENSES, KEEP_DIE, POWERS, Reflex, reflex_for
from ggg_tui.records.record import Ahead
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.kept_die import DiePick
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Pick, SeatRequest, Topic
from ggg_tui.rules.rulebook import Kit
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import has_secrets, hidden_entries
from ggg_tui.rules.windows import Moment, Reaction, Timing

Settings = Sequence[Mapping[str, str]]
REACTION_HOOKS = (
    Ability.offer_on_power,
    Ability.offer_before_roll,
    Ability.offer_after_roll,
    Ability.offer_on_hit,
    Ability.offer_before_damage,
    Ability.offer_in_aftermath,
)
MIN_SWING = 0.3  # How far an option must move the chance of a Level or a kill to be worth a prompt.


def reactions_of(view: Battle, seat: str) -> dict[str, str]:
    """A seat's reactions, each with its kind."""
    found = {}
    for unit in (unit for unit in view.present if unit.seat == seat):
        held = Kit(a for g in unit.sheet.gear for a in view.rulebook.abilities(g))
        for ability in (ability for hook in REACTION_HOOKS for ability in held[hook]):
            found[ability.name] = DEFENSES if ability.entry.group in ACTIVE_DEFENSES else POWERS
    return dict(sorted(found.items())) | {KEEP_DIE: KEEP_DIE}


def _kind(option: Option) -> str:
    return DEFENSES if option.purpose is Purpose.ACTIVE_DEFENSE else POWERS


def answer_by_reflex(
    decision: SeatRequest,
    view: Battle,
    *settings: Mapping[str, str],
    watched: bool = False,
    ahead: Ahead | None = None,
) -> str | None:
    """The answer that a person's settings give for them, or None if they must be asked.

    A seat is `watched` if people on the other side would see it being handed the keyboard.
    `ahead` is what the person has settled, if this attack has already asked them.
    """
    if isinstance(decision, DiePick):
        asked = reflex_for(KEEP_DIE, KEEP_DIE, *settings) is Reflex.ASK
        return None if asked else best_die(decision, view)
    if isinstance(decision, Pick) and decision.topic is Topic.MAIM:
        return _answer_maim(decision, view, ahead)
    if isinstance(decision, Turn):
        turn = decision.within(view)
        return PASS if turn.idle and all(option.refusal for option in turn.options) else None
    if not isinstance(decision, Reaction):
        return None
    if decision.moment.timing is Timing.FORMATION and watched:
        return None
    return _answer_reaction(decision, view, settings, watched, ahead)


def _answer_maim(pick: Pick, view: Battle, ahead: Ahead | None) -> str | None:
    victim = view[pick.subject]
    if ahead:
        chosen = (area for unit, area in ahead.maims if unit == victim.id and area in pick.choices)
        return str(next(chosen, None) or Veteran().pick(pick, view).answer)
    matters = (
        has_secrets(victim)  # Not being asked would say that the Areas are empty.
        or wanted_area(view, victim)
        or any(gear.area in pick.choices for gear in victim.sheet.gear)
    )
    return None if matters else pick.choices[0]


def _answer_reaction(
    reaction: Reaction, view: Battle, settings: Settings, watched: bool, ahead: Ahead | None
) -> str | None:
    moment = reaction.moment
    # A prompt for a hidden entry would give it away, so by default it is automatic.
    hidden = [option for option in reaction.legal if watched and _is_hidden(option)]
    known = [option for option in reaction.legal if option not in hidden]
    if best := _best_automatic(known, moment, view, settings):
        return best.id
    hidden_settings = *settings, {POWERS: Reflex.AUTO}
    if any(_should_ask(option, reaction, view, hidden_settings) for option in hidden):
        return None
    if pressing := [option for option in known if _should_ask(option, reaction, view, settings)]:
        if ahead is None or any(_reflex(option, settings) is Reflex.ASK for option in pressing):
            return None
        if best := _best_as_settled(pressing, reaction, view, ahead):
            return best.id
    best = _best_automatic(hidden, moment, view, hidden_settings)
    return best.id if best else PASS


def _best_as_settled(
    options: list[Option], reaction: Reaction, view: Battle, ahead: Ahead
) -> Option | None:
    """The option to use in place of a second prompt: a chosen one, or one that was never shown."""
    moment = reaction.moment

    def gain(option: Option) -> float:
        return reaction_gain(option, moment, view)

    def may_use(option: Option) -> bool:
        if reaction.key(option) in ahead.skip:
            return ahead.rescue and _saves_a_unit(option, moment, view)
        has_lasting_price = option.costly or option.purpose is Purpose.UPGRADE
        return not has_lasting_price or _saves_a_unit(option, moment, view)

    chosen = [option for option in options if reaction.key(option) in ahead.use]
    worthwhile = (option for option in options if may_use(option) and gain(option) > 0)
    return max(chosen or worthwhile, key=gain, default=None)


def _saves_a_unit(option: Option, moment: Moment, view: Battle) -> bool:
    now, then = moment.outlook, option.outlook() if option.outlook else moment.outlook
    ours = (view[key] for key in now if view[key].side is option.unit.side)
    return any(_chance(now, u, u.left) - _chance(then, u, u.left) >= MIN_SWING for u in ours)


def high_stakes_options(reaction: Reaction, view: Battle, settings: Settings) -> list[Option]:
    """The options that may be worth a prompt, once the window's automatic defense is used."""
    moment = reaction.moment
    weighed = [option for option in reaction.legal if option.outlook]
    if defense := _best_automatic(weighed, moment, view, settings):
        assert defense.outlook
        moment = evolve(moment, outlook=defense.outlook())
    asked = (option for option in weighed if _reflex(option, settings) is Reflex.STAKES)
    return [option for option in asked if is_high_stakes(option, moment, view)]


def _is_hidden(option: Option) -> bool:
    unseen = {gear.name for gear in hidden_entries(option.unit)}
    from_reserve = option.gear is not None and option.unit.secret
    return option.name in unseen or from_reserve


def _reflex(option: Option, settings: Settings) -> Reflex:
    return reflex_for(option.name, _kind(option), *settings)


def _best_automatic(
    options: Iterable[Option], moment: Moment, view: Battle, settings: Settings
) -> Option | None:
    automatic = (option for option in options if _reflex(option, settings) is Reflex.AUTO)
    gains = [(reaction_gain(option, moment, view), option.id, option) for option in automatic]
    best = max(gains, key=lambda each: each[:2], default=None)
    return best[2] if best and best[0] > 0 else None


def _should_ask(option: Option, reaction: Reaction, view: Battle, settings: Settings) -> bool:
    reflex = _reflex(option, settings)
    if reflex is not Reflex.STAKES:
        return reflex is Reflex.ASK
    moment = reaction.moment
    if not is_high_stakes(option, moment, view):
        return False
    if option.reroll is None:
        return True
    # The automatic defenses that follow may leave nothing worth asking about.
    now, then = (predict(reaction, each, view, *settings).outlook for each in (None, option))
    return is_high_stakes(evolve(option, outlook=lambda: then), evolve(moment, outlook=now), view)


class Prediction(NamedTuple):
    """What an answer to a reaction prompt leads to."""

    outlook: Outlook
    automatic: dict[str, str]  # By unit, the automatic defenses that `outlook` includes.


def predict(
    reaction: Reaction, option: Option | None, view: Battle, *settings: Mapping[str, str]
) -> Prediction:
    """The result of an option, or with None of passing, after the seat's automatic defenses."""
    moment = reaction.moment
    if moment.cases is None or (option and option.reroll is None):
        plain = moment.outlook if option is None else option.outlook() if option.outlook else {}
        return Prediction(plain, {})
    outlook: dict[str, Spread] = {}
    used: dict[str, set[str]] = {}
    for cases in moment.cases(reaction.seat, option.reroll if option else None):
        results = []
        for case in cases:
            hit = Moment(Timing.INCOMING, outlook={case.victim: case.damage})
            best, damage = _best_automatic(case.answers, hit, view, settings), case.damage
            if best and best.outlook:
                damage = best.outlook()[case.victim]
                used.setdefault(case.victim, set()).add(best.name)
            results.append((case, damage))
        for victim in dict.fromkeys(case.victim for case in cases):
            own = [(dealt if c.victim == victim else certain(0), c.ways) for c, dealt in results]
            outlook[victim] = Spread.weighted(own)
    return Prediction(outlook, {key: " or ".join(sorted(names)) for key, names in used.items()})


def is_high_stakes(option: Option, moment: Moment, view: Battle) -> bool:
    """Whether an option could save a Level or a unit, make a kill, or redo a decisive miss."""
    if moment.timing is Timing.FORMATION:
        return True
    if moment.timing is Timing.POWER and not moment.outlook:
        return False  # It decides no Damage yet, and the attack that it prepares may still ask.
    if option.outlook is None:
        return option.urgent
    now, then = moment.outlook, option.outlook()
    missed = any(not test.result.hit for test in moment.tests)
    second_chance = missed or moment.timing is Timing.AFTERMATH
    for unit in (view[unit_id] for unit_id in {**now, **then}):
        if unit.owner:  # A Remote or a Sidekick is there to be lost.
            continue
        kill = _chance(then, unit, unit.left) - _chance(now, unit, unit.left)
        level = _chance(then, unit, unit.left_in_level) - _chance(now, unit, unit.left_in_level)
        if option.purpose is Purpose.ESCAPE or option.costly:
            level = 0
        if unit.side is option.unit.side:
            if min(kill, level) <= -MIN_SWING:
                return True
        elif kill >= MIN_SWING or (second_chance and level >= 2 * MIN_SWING):
            return True
    return False


def _chance(outlook: Outlook, unit: Unit, damage: int) -> float:
    return outlook[unit.id].at_least(damage) if unit.id in outlook else 0
