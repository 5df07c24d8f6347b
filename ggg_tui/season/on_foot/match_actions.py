"""What a pilot may do on a Turn of a Match."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from ggg_tui.season.on_foot.abilities.deathblows import Deathblow
from ggg_tui.season.on_foot.attempts import DISRUPTION, Advantage, Attempt
from ggg_tui.season.on_foot.foot_match import NO_ACTION, Condition, Fighter, FootMatch
from ggg_tui.season.on_foot.test_options import explain, option_for, own_alternatives
from ggg_tui.season.prompts import Flow, Message, Option, played

DISRUPTION_STEP = 5
_CALLING = Message("It joins this Turn's attack. Each after the first is a Disadvantage.")
_DELAYING = Message("Act later in this Round, and keep that place.")
_DISRUPTING = Message(
    "Half Damage, and a Disadvantage on the foe for a Round: one more for each 5 over."
)


def turn(match: FootMatch, fighter: Fighter) -> Iterator[Option]:
    """A pilot's menu. Deathblows are called one at a time, since six would make 63 mixes."""
    ready = [t for t in fighter.member.abilities if isinstance(t, Deathblow) and t.left]
    called = [each for each in ready if each.name in fighter.deathblows_called]
    yield from _attacks(match, fighter, called)
    if special := tuple(_special(match, fighter, called)):
        yield Option("Special attacks", under=special, listing=True)
    yield from (_call(match, fighter, deathblow, called) for deathblow in ready)
    if called:
        return
    if targets := match.targets(fighter):
        yield Option("Disrupt", under=tuple(_disruptions(match, fighter, targets)))
    yield from (_search(match, fighter, each) for each in match.foes(fighter) if each.hidden_dn)
    for ability in fighter.member.abilities:
        yield from ability.match_actions(match, fighter)
    later = [each for each in match.to_act if not each.out]
    if later and fighter not in match.delayed:
        waits = (
            Option(f"After {each.name}", partial(match.delay, fighter, each), worth=-1)
            for each in later
        )
        yield Option(
            "Delay Initiative", under=tuple(waits), details=(_DELAYING,), listing=True, worth=-1
        )
    if fighter.escape:
        yield Option("Get clear", fighter.escape, worth=9)
    give_in = partial(match.give_in, fighter.ours)
    yield Option("Give in", give_in, details=(Message("The Match is lost."),), worth=-1)


def _search(match: FootMatch, fighter: Fighter, sought: Fighter) -> Option:
    attempt, label = match.search_attempt(fighter, sought), f"Search for {sought.name}"
    return option_for(attempt, lambda _: match.search(fighter, sought), label=label)


def _call(
    match: FootMatch, fighter: Fighter, deathblow: Deathblow, called: list[Deathblow]
) -> Option:
    def toggle() -> str:
        fighter.deathblows_called ^= {deathblow.name}
        return NO_ACTION

    if deathblow in called:
        return Option(f"Take back {deathblow.name}", toggle, details=(deathblow.rule,), worth=-2)
    worth = max((a.worth for a in _attacks(match, fighter, [*called, deathblow])), default=-1)
    name, details = deathblow.name, (deathblow.rule, _CALLING)
    return Option(f"Call {name}", toggle, f"{deathblow.left} left", details=details, worth=worth)


def _possible_attacks(
    match: FootMatch, fighter: Fighter, called: Sequence[Deathblow]
) -> Iterator[tuple[str, list[Fighter], Attempt]]:
    """Each attack's label, targets and roll. An attack on all foes faces the best cover."""

    def ease(attack: Attempt) -> tuple[int, int]:
        return attack.dice.net, -attack.test.dn

    def adjusted(attack: Attempt) -> Attempt:
        for deathblow in called:
            attack = deathblow.adjust_attack(attack)
        return attack.plus(Advantage("several Deathblows", -max(0, len(called) - 1)))

    attacks = {foe: adjusted(match.attack(fighter, foe)) for foe in match.targets(fighter)}
    if attacks and any(deathblow.strikes_all for deathblow in called):
        yield "every foe", list(attacks), min(attacks.values(), key=ease)
    else:
        yield from ((foe.name, [foe], attack) for foe, attack in attacks.items())


def _attacks(match: FootMatch, fighter: Fighter, called: Sequence[Deathblow]) -> Iterator[Option]:
    for whom, targets, attack in _possible_attacks(match, fighter, called):
        yield attack_option(match, fighter, targets, attack, called, f"Attack {whom}")


def _special(match: FootMatch, fighter: Fighter, called: Sequence[Deathblow]) -> Iterator[Option]:
    found: dict[str, list[Option]] = {}
    for whom, targets, attack in _possible_attacks(match, fighter, called):
        for alternative in own_alternatives(attack):
            option = attack_option(match, fighter, targets, alternative, called, whom)
            found.setdefault(alternative.method.removeprefix("by "), []).append(option)
    alone = len(match.targets(fighter)) == 1
    for name, options in found.items():
        yield evolve(options[0], label=name) if alone else Option(name, under=tuple(options))


def attack_option(
    match: FootMatch,
    fighter: Fighter,
    targets: Sequence[Fighter],
    attempt: Attempt,
    called: Sequence[Deathblow],
    label: str,
) -> Option:
    def amount(result: int, target: Fighter) -> int:
        damage = max(0, result - target.member.pilot.defense)
        for deathblow in called:
            damage = deathblow.damage(damage)
        return damage

    def strike() -> Flow[None]:
        result = yield from _roll_attack(match, fighter, attempt, *targets)
        for target in targets:
            dealt = yield from match.hit(target, result, amount(result, target))
            for deathblow in called if dealt else ():
                yield from played(deathblow.on_damage(match, fighter, target, dealt))
        for deathblow in called:
            deathblow.after_attack(fighter, result)

    results = attempt.results.chances().items()
    mean = float(sum(share * amount(result, each) for result, share in results for each in targets))
    rules = (Message(f"{each.name} ({each.left} left): {each.rule.words}") for each in called)
    worth = mean - 10 * attempt.penalty + 0.5 * len(called) - 0.01 * targets[0].left
    note, details = f"~{mean:.0f} Damage", (*explain(attempt), *rules)
    return Option(
        label, strike, note, attempt.chance, details, worth=worth, priced=bool(attempt.penalty)
    )


def _roll_attack(
    match: FootMatch, fighter: Fighter, attempt: Attempt, *targets: Fighter
) -> Flow[int]:
    """Roll an attack and return its result. A Miracle's price may cause a Willpower Test."""
    member = fighter.member
    before, left = member.broken(), member.plot_armor()
    roll = yield from match.test(fighter, attempt, *targets)
    if member.plot_armor() < left:
        yield from match.test_willpower(fighter, before)
    return roll.result


def _disruptions(match: FootMatch, fighter: Fighter, foes: list[Fighter]) -> Iterator[Option]:
    def disrupt(foe: Fighter, attempt: Attempt) -> Flow[None]:
        surplus = (yield from _roll_attack(match, fighter, attempt, foe)) - foe.member.pilot.defense
        if surplus >= 0:
            yield from match.damage(foe, surplus // 2)
            count = 1 + surplus // DISRUPTION_STEP
            disrupted = Advantage("Disruption", -count)
            foe.conditions.append(Condition(disrupted, fighter))
            match.scene.say(
                f"{foe.name} is Disrupted: {-count:+} on every Test.", "bad" if foe.ours else "good"
            )

    for foe in foes:
        attempt = match.attack(fighter, foe, DISRUPTION)
        for alternative in attempt, *own_alternatives(attempt):
            option = option_for(alternative, partial(disrupt, foe), _DISRUPTING, label=foe.name)
            yield evolve(option, worth=0)
