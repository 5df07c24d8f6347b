"""The favours that Assets call in (p. 35)."""

from attrs import evolve

from ggg_tui.season import effects
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import Attempt
from ggg_tui.season.on_foot.test_options import option_for, own_alternatives
from ggg_tui.season.prompts import Flow, Message, Option, ask
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.cast import cast
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import ASSET_CLOSED

FAVOUR_DNS = (5, 10, 12, 15)  # By Debt.


def debt_due(run: Run) -> tuple[Member, str] | None:
    """A pilot and the Asset that they owe, if the squad has made no stop in this Episode."""
    owed = ((member, asset) for member in run.living for asset in member.debts)
    return next(owed, None) if run.stops_made == 0 else None


def favour(scene: Scene, member: Member, asset: str) -> Flow[None]:
    """Ask the pilot to do the Asset's favour or to refuse it. Either way the Debt is cleared."""
    debt = min(member.debts[asset], len(FAVOUR_DNS))
    written = cast(scene.run.content)["favour"][asset]
    scene.say(written["asks"][debt - 1].format(pilot=member.name))

    def do_favour(chosen: Attempt) -> Flow[None]:
        roll = yield from scene.test(chosen)
        if not roll.passed:
            ASSET_CLOSED.of(asset).add(member)
            yield from scene.hurt(member, roll.shortfall)
        words = "is square again" if roll.passed else f"fails, and {asset} is closed for the Arc"
        scene.say(f"{member.name} {words}.", "good" if roll.passed else "bad")
        effects.apply(scene, price, member, frozenset())

    def refuse() -> None:
        member.estranged.append(asset)
        scene.say(f"{member.name} has lost {asset} for good.", "bad")
        scene.run.tell(scene.told[-1].words, "bad")

    price = effects.effective({"doubt": 1} if debt > 2 else {}, effects.Target(scene.run, member))
    attempt = Attempt.of(member, written["test"], FAVOUR_DNS[debt - 1])
    risks = [Message(f"Lose: 1 Damage for each point short, and no {asset} for the Arc.", "bad")]
    risks += [Message(f"Either way: {w}.", t) for w, t in effects.described(price, scene.run)]
    options = [
        evolve(option_for(each, do_favour, *risks, label="Do the favour"), note=attempt.test.name)
        for each in (attempt, *own_alternatives(attempt))
    ]
    lost = (Message(f"{asset} is lost for good.", "bad"),)
    options.append(Option("Refuse", refuse, details=lost, worth=-1))
    yield from ask(f"{debt} Debt for {asset}", options)
    del member.debts[asset]
