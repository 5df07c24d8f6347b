"""The table of Episode ideas (pp. 111, 112)."""

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import FileError
from ggg_tui.party.intermission.table_scene import D100, TableScene
from ggg_tui.season.prompts import Flow

FILE = "episode-ideas.toml"


@per_content
def episode_ideas(content: Content) -> dict[int, str]:
    """Each idea, by its roll on a d100."""
    written = content.read(FILE, {"idea": {"*": str}})["idea"]
    if set(written) != {str(roll) for roll in range(1, D100 + 1)}:
        raise FileError(content.base / FILE, f"idea: needs one for each roll from 1 to {D100}")
    return {int(roll): words for roll, words in written.items()}


def roll_an_idea(scene: TableScene) -> Flow[None]:
    roll = yield from scene.roll_d100("An Episode idea")
    scene.say(f"Episode idea {roll}", "heading")
    scene.say(episode_ideas(scene.run.content)[roll])
