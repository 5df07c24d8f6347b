"""The effects that give a part, or tune one."""

from ggg_tui.common.rng import Rng
from ggg_tui.season.effects.base import EFFECTS, Effect, Gain, Limit, Target
from ggg_tui.season.loot import fitting
from ggg_tui.season.loot.catalogue import drawn_parts, part_names
from ggg_tui.season.loot.parts import NEW_PART, TUNING, tunable_weapons
from ggg_tui.season.run import Reward


def _give_parts(gain: Gain) -> None:
    run, origin = gain.run, gain.scene.title or f"Episode {gain.run.episode}"
    rng = Rng(run.seed, "part", run.episode, origin, len(run.rewards))
    drawn = [*drawn_parts(run, rng, origin, gain.name)]
    shares = (drawn[place :: gain.n] for place in range(min(gain.n, len(drawn))))
    parts = tuple(fitting.first_gain(run, share) or share[0] for share in shares)
    run.rewards.append(Reward(NEW_PART, parts=parts))
    gain.scene.say(f"For the hold: {', '.join(part.label for part in parts)}.", "good")


def _room_to_tune(target: Target) -> int:
    crew = target.run.living
    parts = [part for member in crew for part in member.parts if not part.tuned]
    weapons = [g for m in crew for g in tunable_weapons(m.draft.sheet) if g.name not in m.tuned]
    return len(parts) + len(weapons)


def _owe_tunings(gain: Gain) -> None:
    gain.run.rewards += [Reward(TUNING)] * gain.n


EFFECTS.update(
    tuning=Effect(
        "Tuning: improve {n} of your Weapons or parts",
        2,
        _owe_tunings,
        lasts=True,
        limit=Limit(_room_to_tune, "nothing is left to tune"),
    ),
    part=Effect(
        "A part for the hold",
        2,
        _give_parts,
        lasts=True,
        reports=True,
        named_words="A part for the hold: {name}",
        names=lambda pack: part_names(pack.content),
    ),
)
