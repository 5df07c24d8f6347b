"""A Match that the GM sets up, and in which the GM chooses for the opponents too."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve, frozen

from ggg_tui.data.pilot import THEMES, PilotSheet
from ggg_tui.party.intermission import upkeep
from ggg_tui.party.intermission.called_test import THE_GM
from ggg_tui.party.intermission.opponents import opponent
from ggg_tui.party.intermission.table_scene import TableScene
from ggg_tui.records.sentences import listed
from ggg_tui.season.on_foot import genre_powers, match_powers
from ggg_tui.season.on_foot.attempts import DISRUPTION, Advantage, Attempt, Roll
from ggg_tui.season.on_foot.foot_match import NO_ACTION, Condition, Fighter, FootMatch
from ggg_tui.season.prompts import Flow, Message, Option

MOST_ON_A_SIDE = 6


class TableMatch(FootMatch):
    """Every Turn is asked for, and the GM may step in at any of them."""

    scene: TableScene
    last_round = 99
    is_stopped = False

    @property
    def over(self) -> bool:
        return self.is_stopped or super().over

    def is_played(self, fighter: Fighter) -> bool:
        return True

    def lookout(self) -> None:
        """The GM says who is Surprised, after any Test to notice."""

    def roll_initiative(self, fighter: Fighter, bonus: int, cause: str) -> Flow[int]:
        result = yield from super().roll_initiative(fighter, bonus, cause)
        self.scene.say(f"{fighter.name}, {cause}: [{result - bonus}]+{bonus} = {result}", "faint")
        return result

    def announce_round(self) -> None:
        order = ", ".join(each.name for each in self.order if not each.out)
        self.scene.say(f"Round {self.tension}: {order}", "strong")

    def test(self, fighter: Fighter, attempt: Attempt, *targets: Fighter) -> Flow[Roll]:
        if targets:
            verb = "tries to Disrupt" if attempt.has(DISRUPTION) else "attacks"
            words = f"{fighter.name} {verb} {_names(targets)} {attempt.method}".strip()
            called = sorted(fighter.deathblows_called)
            self.scene.say(f"{words}, calling {listed(called)}." if called else f"{words}.")
        return super().test(fighter, attempt, *targets)

    def turn(self, fighter: Fighter) -> Iterator[Option]:
        yield from match_powers.turn(self, fighter)
        words = f"{fighter.name} does something else."
        details = (Message("The Turn passes with no attack."),)
        yield Option("Something else", partial(self.scene.say, words), details=details, worth=-1)
        details = (Message("Give an Advantage, mark Damage, take someone out or end the Match."),)
        under = tuple(self._gm_options(fighter))
        yield Option("The GM steps in", under=under, details=details, listing=True, worth=-1)

    def _gm_options(self, fighter: Fighter) -> Iterator[Option]:
        def give(amount: int, words: str) -> str:
            fighter.conditions.append(Condition(Advantage(THE_GM, amount), fighter))
            self.scene.say(f"The GM gives {fighter.name} {words}.", "notice")
            return NO_ACTION

        for amount, words in (1, "an Advantage"), (-1, "a Disadvantage"):
            about = Message(f"On {fighter.name}'s Tests, until the start of their next Turn.")
            yield Option(f"Give {words}", partial(give, amount, words), details=(about,))
        standing = [each for each in self.fighters if not each.out]
        for label, act, about in (
            ("Mark Damage", self._mark_damage, upkeep.MARKING),
            ("Take out", self._take_out, Message("They flee, yield or are pulled away.")),
        ):
            under = tuple(Option(e.name, partial(act, e), details=(about,)) for e in standing)
            yield Option(label, under=under, details=(about,), listing=True)
        yield Option("End the Match", self._stop, details=(Message("Neither side wins."),))

    def _mark_damage(self, fighter: Fighter) -> Flow[str]:
        yield from self.damage(
            fighter, (yield from upkeep.ask_for_damage(self.scene, fighter.name))
        )
        return NO_ACTION

    def _take_out(self, fighter: Fighter) -> str:
        fighter.out = fighter.escaped = True
        self.scene.say(f"{fighter.name} is out of the Match.", "notice")
        return NO_ACTION

    def _stop(self) -> None:
        self.is_stopped = True


@frozen
class CalledMatch:
    side_a: tuple[str, ...] = ()  # Members' keys.
    side_b: tuple[str, ...] = ()
    opponents: tuple[PilotSheet, ...] = ()  # On side B too.
    surprise: int = 0  # 1 if side A has it, and -1 if side B does.
    tags: frozenset[str] = frozenset()
    themes: tuple[str, ...] = THEMES

    @property
    def refusal(self) -> str | None:
        for side, size in ("A", len(self.side_a)), ("B", len(self.side_b) + len(self.opponents)):
            if not size:
                return f"side {side} is empty"
            if size > MOST_ON_A_SIDE:
                return f"side {side} has over {MOST_ON_A_SIDE}"
        return None

    def with_side(self, key: str, side: str) -> "CalledMatch":
        """The Match with a member on side `A` or `B`, or else out of it."""
        side_a, side_b = ([k for k in keys if k != key] for keys in (self.side_a, self.side_b))
        {"A": side_a, "B": side_b}.get(side, []).append(key)
        return evolve(self, side_a=tuple(side_a), side_b=tuple(side_b))

    def match(self, scene: TableScene) -> TableMatch:
        ours, theirs = ([*map(scene.party.member, keys)] for keys in (self.side_a, self.side_b))
        others = [opponent(scene.run.content, each) for each in self.opponents]
        return TableMatch(scene, ours, [*theirs, *others], self.tags | scene.tags)

    def play(self, scene: TableScene) -> Flow[None]:
        match, scene.stakes = self.match(scene), genre_powers.Stakes(self.themes)
        scene.say(f"A Match: {_names(match.side(True))} v {_names(match.side(False))}", "heading")
        yield from match.play(match.turn, self.surprise)
        standing = [ours for ours in (True, False) if match.side(ours)]
        if len(standing) == 1 and not match.called_off:
            winners = [each for each in match.fighters if each.ours == standing[0]]
            scene.say(f"The Match goes to {_names(winners)}.", "strong")
        else:
            scene.say("The Match ends with no winner.", "strong")


def _names(fighters: Sequence[Fighter]) -> str:
    return listed([each.name for each in fighters]).plain
