"""What a rank or a ready squad changes in a run: hardships, and effects at set times."""

from collections.abc import Iterator

from attrs import field, frozen

from ggg_tui.common.rng import Rng
from ggg_tui.data.pack import Pack
from ggg_tui.data.reading import Table
from ggg_tui.season import effects
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.effects import Effects
from ggg_tui.season.progress import hardships
from ggg_tui.season.progress.hardships import HARDSHIPS
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scenes_file import BATTLE_EFFECTS, MOST_EFFECT, read_effects

KEYS = ("start", "every_battle", *HARDSHIPS)
RENEWED_EFFECTS = (*BATTLE_EFFECTS, "morale")  # They change only the next battle.


@frozen
class RunChanges:
    """One rank's hardship, or one squad's start and quirk."""

    hardships: dict[str, int] = field(factory=dict)
    start: Effects = field(factory=dict)
    every_battle: dict[str, int] = field(factory=dict)

    def described(self, setting: Campaign) -> Iterator[Message]:
        """Each change as a sentence."""
        for name, value in self.start.items():
            who = "one pilot, " if effects.EFFECTS[name].personal else ""
            for words, tone in effects.described_in({name: value}, setting):
                yield Message(f"{words} ({who}at the start).", tone)
        for words, tone in effects.described_in(self.every_battle, setting):
            yield Message(f"{words} (every battle).", tone)
        for words, tone in hardships.described(self.hardships, setting):
            yield Message(f"{words}.", tone)

    def apply(self, run: Run, source: str) -> None:
        """Change a new run. An effect for one pilot falls on one that `source` draws."""
        for name, amount in self.hardships.items():
            hardships.add(run, name, amount)
        for name, amount in self.every_battle.items():
            run.every_battle[name] = min(MOST_EFFECT, run.every_battle.get(name, 0) + amount)
        scene, told_before = Scene(run, source), len(run.story)
        effects.apply(scene, self.start, Rng(run.seed, "start", source).one_of(run.living))
        del run.story[told_before:]  # Some effects tell the story what they say in the Scene too.
        for words, tone in scene.told:
            run.tell(f"{source}. {words}", tone)


def read_changes(pack: Pack, table: Table) -> RunChanges:
    rules = ((name, HARDSHIPS[name]) for name in table.values if name in HARDSHIPS)
    numbers = {name: table.number(name, rule.least, rule.most) for name, rule in rules}
    renewed = table.table("every_battle", RENEWED_EFFECTS)
    every_battle = {name: renewed.number(name, 1, MOST_EFFECT) for name in renewed.values}
    return RunChanges(numbers, read_effects(pack, table, "start"), every_battle)


def of_run(run: Run) -> RunChanges:
    """All that a run's rank and squad still change."""
    return RunChanges(run.hardships, every_battle=run.every_battle)


def prepare_battle(run: Run) -> None:
    """Renew the effects of every battle, for the next one."""
    effects.apply(Scene(run), run.every_battle, run.living[0])
