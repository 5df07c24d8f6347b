"""Plays a written Scene."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from ggg_tui.season import effects
from ggg_tui.season.crew import Member
from ggg_tui.season.effects.pilots import STEPS, previews
from ggg_tui.season.on_foot import genre_powers, match_chance, match_powers
from ggg_tui.season.on_foot.attempts import CHOSEN, Attempt
from ggg_tui.season.on_foot.foot_match import FootMatch
from ggg_tui.season.on_foot.mecha_attack import MechaAttack, worst_attack
from ggg_tui.season.on_foot.test_options import all_attempts, option_for, plain_attempt
from ggg_tui.season.on_foot.themes import unused_theme, use_theme
from ggg_tui.season.progress.hardships import hardship
from ggg_tui.season.prompts import Flow, Message, Option, ask, default_option
from ggg_tui.season.run import Run
from ggg_tui.season.scenes import needs, story, story_units
from ggg_tui.season.scenes.cast import foes
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_types import Choice, Script
from ggg_tui.season.scenes.stakes import expected_worth, for_pilot, heading_of, stakes_of, terms_of

THEME_REWARD = {"genre": 1}
MATCH_WOUNDS = 0.2  # What the autopilot expects the Damage of a Match to cost.
STAND_IN = "the crew chief"  # For {other}, when a pilot is the last one left.
Way = tuple[Choice, Option]  # One way of taking a choice, and the choice as it then stands.


def play(scene: Scene, script: Script) -> Flow[None]:
    run = scene.run
    scene.say(story.fill(run, script.words))
    for recall in script.recalls:
        if recall.when.holds(run.flags):
            scene.say(story.fill(run, recall.words))
    choices = [choice for choice in script.choices if choice.when.holds(run.flags)]
    if script.flag:
        run.remember(script.flag)
    yield from ask("What do you do?", filter(None, map(partial(_choice_option, scene), choices)))
    story.change_boss(run)


def _choice_option(scene: Scene, choice: Choice) -> Option | None:
    """The option for a choice, with each way of taking it, or None if no pilot may."""
    run = scene.run
    suited = [m for m in scene.able if any(t.sample in choice.themes for t in m.pilot.themes)]
    crew = suited if choice.only else scene.able
    openers = {each: needs.opener(run, each, choice.needs) for each in crew}
    crew = [each for each in crew if openers[each] or not choice.needs]
    if not crew:
        return None
    choice = _at_this_rank(run, choice)
    ways = list(_ways(scene, choice, crew))
    note = _kind_of_test(choice)
    if choice.needs and not note:
        note = next(name for name, _ in filter(None, openers.values()))
    if choice.cost:
        note = f"{note}, {choice.cost} Scrap".removeprefix(", ")
        held = f"only {run.scrap}" if run.scrap else "no"
        short = f"The squad has {held} Scrap." if run.scrap < choice.cost else None
        ways = [(own, evolve(each, priced=True, refusal=short)) for own, each in ways]
    if any("★" in each.note for _, each in ways):
        note = f"{note} ★".lstrip()
    heading = Message(heading_of(run, choice), "strong")
    terms = tuple(terms_of(choice, filter(None, openers.values())))
    # A way's own details tell of its bond or feud, with the other pilot's name.
    if len(ways) == 1:
        ((own, only),) = ways
        details = heading, *terms, *stakes_of(run, own, STEPS), *only.details
        return evolve(only, label=choice.label, note=note, details=details)
    under = tuple(
        evolve(each, details=(*each.details, *terms, *stakes_of(run, own, STEPS)))
        for own, each in ways
    )
    default = default_option(under)
    usual = next(own for (own, _), each in zip(ways, under, strict=True) if each is default)
    details = heading, *terms, *stakes_of(run, usual)
    return Option(choice.label, note=note, details=details, refusal=under[0].refusal, under=under)


def _kind_of_test(choice: Choice) -> str:
    if choice.tests:
        return "Mixed" if len(choice.tests) > 1 else choice.tests[0].name
    return "Match" if choice.foes else ""


def _ways(scene: Scene, choice: Choice, crew: list[Member]) -> Iterator[Way]:
    """Each way in which these pilots may take a choice."""
    if choice.foes:
        party = crew if choice.only else [*crew, *(m for m in scene.able if m not in crew)]
        for team in [[each] for each in crew] if choice.alone else [party]:
            own = for_pilot(scene, choice, team[0])
            yield own, _match_option(scene, own, team)
    elif choice.tests:
        for member in crew:
            yield from _test_ways(scene, choice, member)
        yield from _arrival_ways(scene, choice)
    else:
        owns = {member: for_pilot(scene, choice, member) for member in crew}
        gains = (name for own in owns.values() for name in own.gain)
        if not (choice.mecha or any(effects.EFFECTS[name].personal for name in gains)):
            crew = [m for m in crew if unused_theme(scene.run, m, choice.themes)] or crew[:1]
        yield from ((owns[m], _untested_option(scene, owns[m], m)) for m in crew)


def _at_this_rank(run: Run, choice: Choice) -> Choice:
    """The choice, with the run's hardship added to what each of its Tests must reach."""
    more = hardship(run, "dn")
    tests = (
        evolve(test, dn=max(1, test.dn + more))
        if test.against is None
        else evolve(test, against=max(0, test.against + more))
        for test in choice.tests
    )
    return evolve(choice, tests=tuple(tests)) if more else choice


def _attack_on(scene: Scene, choice: Choice, member: Member) -> MechaAttack | None:
    if choice.mecha is None:
        return None
    sheet = story_units.met_on_foot(scene.run, choice.mecha, scene.title)
    return worst_attack(sheet, member, choice.tags)


def _under_fire(option: Option, attack: MechaAttack | None) -> Option:
    """The option, with the forecast of any attack that a failure would bring."""
    if attack is None:
        return option
    harm = float(1 - (option.chance or 0)) * attack.taken.mean * effects.worth({"injury": 1})
    details = (*option.details, *attack.forecast())
    return evolve(option, details=details, worth=option.worth + harm)


def _with_themes(run: Run, option: Option, choice: Choice, team: Sequence[Member]) -> Option:
    """The option, marked with the Genre Points that the team's Themes would earn by it."""
    themes = [
        (member, theme) for member in team if (theme := unused_theme(run, member, choice.themes))
    ]
    earned = (Message(f"★ {member.name} plays to {theme}.", "genre") for member, theme in themes)
    return evolve(
        option,
        note=f"{option.note} ★".lstrip() if themes else option.note,
        details=(*option.details, *earned),
        worth=option.worth + effects.worth(THEME_REWARD) * len(themes),
    )


def _untested_option(scene: Scene, choice: Choice, member: Member) -> Option:
    attack = _attack_on(scene, choice, member)

    def act() -> Flow[None]:
        if attack:
            yield from attack.roll(scene)
        _conclude(scene, choice, [member], won=True)

    details = tuple(previews(scene, choice, member))
    option = Option(member.name, act, details=details, worth=expected_worth(scene.run, choice, 1))
    return _with_themes(scene.run, _under_fire(option, attack), choice, [member])


def _plain_attempt(choice: Choice, member: Member) -> Attempt:
    return plain_attempt(member, [evolve(test, tags=test.tags | {CHOSEN}) for test in choice.tests])


def _test_ways(scene: Scene, choice: Choice, member: Member) -> Iterator[Way]:
    plain = _plain_attempt(choice, member)
    for attempt in all_attempts(plain, scene.able):
        own = for_pilot(scene, choice, member, attempt.helper)
        yield own, _with_themes(scene.run, _test_option(scene, own, attempt), own, [member])
    for attempt in genre_powers.attempts(scene, plain, choice.themes):
        own = for_pilot(scene, choice, member, attempt.helper)
        yield own, _test_option(scene, own, attempt)


def _arrival_ways(scene: Scene, choice: Choice) -> Iterator[Way]:
    for user in genre_powers.arrivals(scene, choice.themes):
        if not choice.needs or needs.opener(scene.run, user.member, choice.needs):
            own = for_pilot(scene, choice, user.member)
            attempt = genre_powers.on_arrival(user, _plain_attempt(choice, user.member))
            yield own, evolve(_test_option(scene, own, attempt), owner="")


def _set_stakes(scene: Scene, choice: Choice) -> None:
    gain, loss = story.worth(scene.run, choice.gain), story.worth(scene.run, choice.loss)
    scene.stakes = genre_powers.Stakes(choice.themes, gain, loss)
    scene.at_stake = tuple(stakes_of(scene.run, choice))


def _test_option(scene: Scene, choice: Choice, alternative: Attempt) -> Option:
    member = alternative.member
    attack = _attack_on(scene, choice, member)

    def attempt(alternative: Attempt) -> Flow[None]:
        _set_stakes(scene, choice)
        roll = yield from scene.test(alternative)
        if roll.withdrawn:
            scene.say(f"{member.name} thinks better of it, just in time.")
            scene.run.setbacks += 1
            return
        if attack and not roll.passed:
            yield from attack.roll(scene)
        _conclude(scene, choice, [member], won=roll.passed)
        if "dangerous" in choice.tags:
            yield from scene.hurt(member, roll.shortfall, choice.tags)

    option = option_for(alternative, attempt, *previews(scene, choice, member, alternative.helper))
    worth = expected_worth(scene.run, choice, float(alternative.chance)) - alternative.penalty
    return _under_fire(evolve(option, worth=worth), attack)


def _match_option(scene: Scene, choice: Choice, team: list[Member]) -> Option:
    match = FootMatch(scene, team, foes(scene.run.content, choice.foes), choice.tags)

    def fight() -> Flow[None]:
        _set_stakes(scene, choice)
        won = yield from match.play(partial(match_powers.turn, match), choice.surprise)
        if match.called_off:
            scene.run.setbacks += 1
        else:
            _conclude(scene, choice, team, won=won)

    chance = match_chance.chance_before(match, choice.surprise)
    details = *match_chance.explain(match, choice.surprise), *previews(scene, choice, team[0])
    worth = expected_worth(scene.run, choice, float(chance)) - MATCH_WOUNDS
    option = Option(team[0].name, fight, "", chance, details, worth=worth, estimated=True)
    return _with_themes(scene.run, option, choice, team)


def _conclude(scene: Scene, choice: Choice, team: Sequence[Member], *, won: bool) -> None:
    run, first = scene.run, team[0]
    other = paired.name if (paired := scene.other(first)) else STAND_IN
    words = story.fill(run, choice.won if won else choice.lost, pilot=first.name, other=other)
    scene.say(words)
    run.tell(f"{scene.title}. {words}")
    if choice.cost:
        effects.apply(scene, {"bill": choice.cost}, first)
    if not won:
        run.setbacks += 1
    for member in team:
        if theme := unused_theme(run, member, choice.themes):
            use_theme(run, member, theme, THEME_REWARD["genre"])
            scene.say(f"{member.name} plays to {theme}: +1 Genre Point.", "genre")
    effects.apply(scene, choice.gain if won else choice.loss, first, choice.tags)
