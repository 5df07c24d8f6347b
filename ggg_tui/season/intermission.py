"""Drawing the written Scenes, and playing one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from ggg_tui.common.rng import Rng
from ggg_tui.data.pilot import Theme, themes_of
from ggg_tui.season import effects
from ggg_tui.season.asking import Flow, Option, Said, ask
from ggg_tui.season.crew import Member, Span
from ggg_tui.season.on_foot import match_actions
from ggg_tui.season.on_foot.attempts import Attempt
from ggg_tui.season.on_foot.foot_match import FootMatch
from ggg_tui.season.on_foot.test_options import CHOSEN, all_attempts, option_for, plain_attempt
from ggg_tui.season.run import Run
from ggg_tui.season.scene import Scene
from ggg_tui.season.scripts import Choice, Script, foes, scripts

SCENES = 2  # In each Intermission.
THEME = {"genre": 1}
STAND_IN = "the crew chief"  # For {other}, when a pilot is the last one left.


def draw_agenda(run: Run) -> list[str]:
    """One of the campaign's own Scenes while there are any, and then anyone's."""
    deck = Rng(run.seed, "scenes").shuffled(list(scripts(run.content, run.held).values()))
    deck = [each for each in deck if each.title not in run.seen]
    own = [each.title for each in deck if each.campaign == run.campaign][:1]
    return [*own, *(each.title for each in deck if not each.campaign)][:SCENES]


def play(scene: Scene, script: Script) -> Flow[None]:
    scene.say(script.words.format(base=scene.run.setting.home))
    offered = (_offer(scene, choice) for choice in script.choices)
    yield from ask("What do you do?", filter(None, offered))


def _theme(run: Run, member: Member, choice: Choice) -> str:
    """One that it plays to, and has not had a Genre Point for in this Episode."""
    own = (t.words for t in member.pilot.themes if _counts_as(run, member, t) in choice.themes)
    return next((theme for theme in own if not member.used(Span.EPISODE, theme)), "")


def _counts_as(run: Run, member: Member, theme: Theme) -> str:
    """The sample whose choices it plays to. One is drawn each Episode if the player named none."""
    if theme.sample:
        return theme.sample
    return Rng(run.seed, member.name, theme.kind, run.episode).one_of(
        themes_of(run.content, theme.kind)
    )


def _offer(scene: Scene, choice: Choice) -> Option | None:
    run = scene.run
    suited = [m for m in scene.able if any(t.sample in choice.themes for t in m.pilot.themes)]
    crew = suited if choice.only else scene.able
    if not crew:
        return None
    stakes = tuple(_stakes(choice, scene.run))
    if choice.foes:
        teams = [[each] for each in crew] if choice.alone else [crew]
        options, note = [_fight(scene, choice, team) for team in teams], "Match"
    elif choice.tests:
        options = [option for member in crew for option in _tries(scene, choice, member)]
        note = "Mixed" if len(choice.tests) > 1 else choice.tests[0].name
    else:
        matters = any(effects.EFFECTS[name].personal for name in choice.gain)
        crew = crew if matters else [each for each in crew if _theme(run, each, choice)] or crew[:1]
        options, note = [_simply(scene, choice, member) for member in crew], ""
    note = " ".join(filter(None, (note, "★" * any("★" in each.note for each in options))))
    if len(options) == 1:
        return evolve(
            options[0], label=choice.label, note=note, details=stakes + options[0].details
        )
    under = tuple(evolve(each, details=each.details + stakes[1:]) for each in options)
    return Option(choice.label, note=note, details=stakes, under=under)


def _stakes(choice: Choice, run: Run) -> Iterator[Said]:
    if choice.foes:
        who = ", ".join(foe.name for foe in foes(run.content, choice.foes))
        edge = ("", ". You have Surprise", ". They may have Surprise")[choice.surprise]
        yield Said(f"A Match against {who}{edge}.", "strong")
    elif choice.tests:
        names = (t.name + f" ({t.specialty})" * bool(t.specialty) for t in choice.tests)
        yield Said(f"{', then '.join(names)}: {choice.tests[0].target}.", "strong")
    else:
        yield Said("No Test.", "strong")
    tested = bool(choice.foes or choice.tests)
    for label, listed in ("Win: " * tested, choice.gain), ("Lose: ", choice.loss):
        yield from (
            Said(f"{label}{words}.", tone) for words, tone in effects.described(listed, run)
        )
    if choice.tests and "dangerous" in choice.tags:
        points = "2 that a try" if choice.tests[0].tries > 1 else "point that the roll"
        yield Said(f"Dangerous: 1 Damage for each {points} falls short.", "bad")


def _starred(run: Run, option: Option, choice: Choice, team: Sequence[Member]) -> Option:
    """With the Genre Points that the Themes would earn."""
    themes = [(member, theme) for member in team if (theme := _theme(run, member, choice))]
    earned = (Said(f"★ {member.name} plays to {theme}.", "genre") for member, theme in themes)
    return evolve(
        option,
        note=" ".join(filter(None, (option.note, "★" * bool(themes)))),
        details=(*option.details, *earned),
        worth=option.worth + effects.worth(THEME) * len(themes),
    )


def _expected(choice: Choice, chance: float) -> float:
    return chance * effects.worth(choice.gain) + (1 - chance) * effects.worth(choice.loss)


def _simply(scene: Scene, choice: Choice, member: Member) -> Option:
    act = partial(_conclude, scene, choice, [member], won=True)
    return _starred(
        scene.run, Option(member.name, act, worth=_expected(choice, 1)), choice, [member]
    )


def _tries(scene: Scene, choice: Choice, member: Member) -> Iterator[Option]:
    def attempt(alternative: Attempt) -> Flow[None]:
        roll = yield from scene.test(alternative)
        if roll.withdrawn:
            scene.say(f"{member.name} thinks better of it, just in time.")
            scene.run.setbacks += 1
            return
        _conclude(scene, choice, [member], won=roll.passed)
        if "dangerous" in choice.tags:
            scene.hurt(member, roll.shortfall, choice.tags)

    tests = [evolve(test, tags=test.tags | {CHOSEN}) for test in choice.tests]
    for alternative in all_attempts(plain_attempt(member, tests), scene.able):
        option = option_for(alternative, attempt)
        worth = _expected(choice, float(alternative.chance)) - alternative.penalty
        yield _starred(scene.run, evolve(option, worth=worth), choice, [member])


def _fight(scene: Scene, choice: Choice, team: list[Member]) -> Option:
    match = FootMatch(scene, team, foes(scene.run.content, choice.foes), choice.tags)

    def fight() -> Flow[None]:
        won = yield from match.play(partial(match_actions.turn, match), choice.surprise)
        _conclude(scene, choice, team, won=won)

    ours, theirs = match.side(ours=True), match.side(ours=False)
    blows = [match.attack(each, theirs[0]) for each in ours]
    hits = Said(f"To hit: {', '.join(f'{b.member.name} {float(b.chance):.0%}' for b in blows)}.")
    # A guess for the autopilot alone: the player is shown only what is exact.
    guess = min(0.9, 0.75 * float(sum(blow.chance for blow in blows)) / len(theirs))
    option = Option(team[0].name, fight, details=(hits,), worth=_expected(choice, guess) - 0.2)
    return _starred(scene.run, option, choice, team)


def _conclude(scene: Scene, choice: Choice, team: Sequence[Member], *, won: bool) -> None:
    run, first = scene.run, team[0]
    other = next((each.name for each in run.living if each is not first), STAND_IN)
    words = choice.won if won else choice.lost
    words = words.format(pilot=first.name, other=other, base=run.setting.home)
    words = words[:1].upper() + words[1:]
    scene.say(words)
    run.tell(f"{scene.title}. {words}")
    run.setbacks += not won
    for member in team:
        if theme := _theme(run, member, choice):
            member.use(Span.EPISODE, theme)
            effects.add(member.boons, "genre", 1)
            scene.say(f"{member.name} plays to {theme}: +1 Genre Point.", "genre")
            run.themed = True
    effects.apply(scene, choice.gain if won else choice.loss, first, choice.tags)
